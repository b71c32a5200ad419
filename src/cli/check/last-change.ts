// The server starts no process, so an agent's claim has only its time. This finds from the disk's
// own times whether the work has changed since.
import type { Stats } from "node:fs";
import { existsSync, lstatSync, readdirSync } from "../../base/builtins.ts";
import { bestEffort } from "../../base/retry.ts";
import { git, isGarbled } from "./git.ts";

const statOf = (path: string): Stats | undefined => bestEffort(() => lstatSync(path));
const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Git names no file in a folder that was emptied, but the folder's time still tells of it. */
function emptyFolders(top: string, path: string): string[] {
  const entries = bestEffort(() => readdirSync(`${top}/${path}`, { withFileTypes: true })) ?? [];
  if (!entries.length) return [path];
  const folders = entries.filter((entry) => entry.isDirectory() && entry.name !== ".git");
  return folders.flatMap(({ name }) => emptyFolders(top, `${path}/${name}`));
}

/**
 * When a file that git does not ignore was last written, or a name beside one came or went. That is
 * how a deletion shows, so the arrival of an ignored file counts too: it could hide one.
 */
export function lastChangeIn(top: string): number {
  const list = (...flags: string[]): string[] =>
    git(top, "ls-files", "-z", "--others", "--exclude-standard", ...flags);
  const files = list("--cached").map((path) => path.replace(/\/$/, ""));
  const untracked = list("--directory").filter((path) => path.endsWith("/"));
  const folders = new Set([
    "",
    ...untracked.flatMap((path) => emptyFolders(top, path.slice(0, -1))),
  ]);
  let last = 0;
  for (const file of files) {
    for (let up = parentOf(file); !folders.has(up); up = parentOf(up)) folders.add(up);
    const found = statOf(`${top}/${file}`);
    if (!found && isGarbled(file)) return Infinity;
    if (!found?.isDirectory()) last = Math.max(last, found?.ctimeMs ?? 0);
    else if (existsSync(`${top}/${file}/.git`))
      last = Math.max(last, lastChangeIn(`${top}/${file}`));
  }
  for (const folder of folders) last = Math.max(last, statOf(`${top}/${folder}`)?.mtimeMs ?? 0);
  return Math.floor(last);
}
