import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");

const base = realpathSync(mkdtempSync(join(tmpdir(), "intent-loop-")));
process.on("exit", () => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));

/** A new empty folder, removed when the process ends. */
export const scratch = () => mkdtempSync(join(base, "s"));

export function folder(...parts) {
  mkdirSync(join(...parts), { recursive: true });
  return join(...parts);
}

export function put(path, content) {
  folder(dirname(path));
  writeFileSync(path, content);
  return path;
}

/** Every file under a folder, by relative path. */
export function tree(root) {
  const names = statSync(root, { throwIfNoEntry: false })
    ? readdirSync(root, { recursive: true }).sort()
    : [];
  const files = names.filter((name) => statSync(join(root, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(root, name), "utf8")]));
}

export const filesHolding = (root, text) =>
  Object.entries(tree(root))
    .filter(([name, content]) => name.includes(text) || content.includes(text))
    .map(([name]) => name);

export function git(cwd, ...args) {
  const config = [
    "user.name=Test",
    "user.email=test@example.invalid",
    "protocol.file.allow=always",
    "init.defaultBranch=main",
  ];
  const options = {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { PATH: process.env.PATH, HOME: base },
  };
  return execFileSync("git", [...config.flatMap((setting) => ["-c", setting]), ...args], options);
}

export function repository(...parts) {
  const path = folder(...parts);
  git(path, "init");
  git(path, "commit", "--allow-empty", "-m", "Start");
  return path;
}
