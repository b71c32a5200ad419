// Runs one of the user's commands, exactly as they typed it, and ends everything that it started.

import { type ChildProcess, spawn } from "node:child_process";
import { codeOf } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { bestEffort } from "../../base/retry.ts";
import { withoutColours } from "../../core/items/text.ts";
import { IS_WINDOWS, runProgram } from "../codex/programs.ts";

const KEPT = { characters: 8000, lines: 20 };
/** A process that has left the command's group may hold its output open for ever. */
const LAST_OUTPUT_MS = 500;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const NOT_FOUND = IS_WINDOWS ? 9009 : 127;

export interface Ran {
  /** `unknown` if it was interrupted, which is no result. */
  result: "met" | "broken" | "unknown";
  /** How it ended, in fixed words. */
  note: string;
  /** The last lines of its output. */
  output: string[];
}

function endAll(child: ChildProcess): void {
  const { pid } = child;
  if (!pid) return;
  if (!IS_WINDOWS) bestEffort(() => process.kill(-pid, "SIGKILL"));
  // If its children cannot be ended, the check still must not wait for them.
  else if (runProgram("taskkill", ["/pid", `${pid}`, "/t", "/f"]).status !== 0) child.kill();
}

function endingOf(status: number | null, signal: string | null): Omit<Ran, "output"> {
  if (status === null) return { result: "broken", note: `Ended by ${signal}` };
  const hint = status === NOT_FOUND ? ": a program was not found" : "";
  return { result: status === 0 ? "met" : "broken", note: `Exit status ${status}${hint}` };
}

const lastLines = (output: string): string[] =>
  output.trim()
    ? withoutColours(output)
        .trimEnd()
        .split(/\r\n|\r|\n/)
        .slice(-KEPT.lines)
    : [];

export async function runCommand(command: string, folder: string, seconds: number): Promise<Ran> {
  let output = "";
  let ending: Omit<Ran, "output"> | undefined;
  const stop = (result: Ran["result"], note: string): void => {
    ending ??= { result, note };
    endAll(child);
  };
  const interrupt = (): void => stop("unknown", "Interrupted");
  // Before it starts, or an early Ctrl+C would leave it running.
  for (const signal of SIGNALS) bestEffort(() => process.on(signal, interrupt));
  // In a process group of its own, it and its children can be ended together.
  const child = spawn(command, {
    shell: true,
    cwd: folder,
    env: host.env,
    detached: !IS_WINDOWS,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const streams = [child.stdout, child.stderr];
  for (const stream of streams)
    stream.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT.characters);
    });
  let timer = setTimeout(() => stop("broken", `Timed out after ${seconds} s`), seconds * 1000);

  await new Promise<void>((done) => {
    child.on("close", () => done());
    child.on("error", (error) => {
      stop("broken", `It could not be started (${codeOf(error)})`);
      done();
    });
    child.on("exit", (status, signal) => {
      ending ??= endingOf(status, signal);
      // On Windows the id of a process that has ended may be another's already.
      if (!IS_WINDOWS) endAll(child);
      clearTimeout(timer);
      timer = setTimeout(done, LAST_OUTPUT_MS);
    });
  });
  clearTimeout(timer);
  for (const signal of SIGNALS) bestEffort(() => process.off(signal, interrupt));
  for (const stream of streams) stream.destroy();
  return { ...(ending as Omit<Ran, "output">), output: lastLines(output) };
}
