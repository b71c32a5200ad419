import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "./files.mjs";

/** The binary itself: the package's launcher would put a Node process in between. */
const denoPackages = join(ROOT, "node_modules", "@deno");
export const DENO =
  process.env.DENO_UNDER_TEST ??
  readdirSync(denoPackages)
    .map((name) => join(denoPackages, name, "deno"))
    .find(existsSync);
export const DENO_ENV = { DENO_NO_UPDATE_CHECK: "1", DENO_DIR: scratch() };
export const RUNTIMES = ["node", "deno"];

/**
 * How to run a bundle. Deno gets no network or subprocess permission, and may write only to `data`.
 */
export function commandFor(runtime, file, data, nodeFlags = []) {
  if (runtime === "node") return { command: process.execPath, args: [...nodeFlags, file], env: {} };
  const permissions = [
    "--allow-read",
    ...(data ? [`--allow-write=${data}`] : []),
    "--allow-env=PLUGIN_DATA",
  ];
  return {
    command: DENO,
    args: ["run", "--no-config", "--no-prompt", ...permissions, file],
    env: DENO_ENV,
  };
}

/**
 * Runs a process to its end. `input` is what to send, or a function that writes to stdin itself.
 */
export function run(command, args, { input = "", ...options } = {}) {
  const child = spawn(command, args, { timeout: 120_000, ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", (error) => (output.inputError = error.code));
  if (typeof input === "function") input(child.stdin, child);
  else child.stdin.end(input);
  return new Promise((done, fail) =>
    child.on("error", fail).on("close", (status) => done({ status, ...output })),
  );
}

export const delay = (ms) => new Promise((done) => setTimeout(done, ms));

/** Whether SIGSTOP has taken hold of a process. */
export const isFrozen = (pid) => /^State:\s+T/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));

/** Waits for a condition. The limit only keeps a broken test from hanging. */
export async function until(condition, what = "a condition", seconds = 60) {
  for (let tries = 0; tries < seconds * 100; tries++) {
    const result = await condition();
    if (result) return result;
    await delay(10);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A seeded generator of numbers in [0, 1). */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The local date, some days from now. */
export const today = (days = 0) =>
  new Date(Date.now() + days * 86_400_000).toLocaleDateString("sv");
