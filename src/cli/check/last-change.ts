// The server starts no process, so an agent's claim has only its time. This finds from the disk's
// own times whether the work has changed since.
import type { Stats } from "node:fs";
import { existsSync, lstatSync, readdirSync } from "../../base/builtins.ts";
import { bestEffort } from "../../base/retry.ts";
import { git, isGarbled } from "./git.ts";

/** Whether the work has changed after a time. */
export type ChangeTest = (at: number) => boolean;

/** A new file and its folder get their times one after the other. */
const SAME_MOMENT_MS = 50;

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
 * A folder's time says when a name in it last came or went, which is how a deletion shows. It is no
 * change if that was the arrival of a file that git ignores.
 */
function testFolder(path: string, isIgnored: (name: string) => boolean): ChangeTest {
  const changedAt = statOf(path)?.mtimeMs ?? 0;
  const arrivedSince = (name: string, at: number): boolean => {
    const found = isIgnored(name) ? statOf(`${path}/${name}`) : undefined;
    return !!found && found.birthtimeMs > at && found.ctimeMs > changedAt - SAME_MOMENT_MS;
  };
  return (at) =>
    Math.floor(changedAt) > at && !readdirSync(path).some((name) => arrivedSince(name, at));
}

export function readChanges(top: string): ChangeTest {
  const list = (...flags: string[]): string[] =>
    git(top, "ls-files", "-z", "--others", "--exclude-standard", ...flags);
  const files = new Set(list("--cached").map((path) => path.replace(/\/$/, "")));
  const untracked = list("--directory").filter((path) => path.endsWith("/"));
  const folders = new Set([
    "",
    ...untracked.flatMap((path) => emptyFolders(top, path.slice(0, -1))),
  ]);
  const lostAFile = new Set<string>();
  const tests: ChangeTest[] = [];
  let newest = 0;
  for (const file of files) {
    for (let up = parentOf(file); !folders.has(up); up = parentOf(up)) folders.add(up);
    const found = statOf(`${top}/${file}`);
    if (!found && isGarbled(file)) return () => true;
    if (!found) lostAFile.add(parentOf(file));
    else if (!found.isDirectory()) newest = Math.max(newest, Math.floor(found.ctimeMs));
    else if (existsSync(`${top}/${file}/.git`)) tests.push(readChanges(`${top}/${file}`));
  }
  for (const folder of folders) {
    const isIgnored = (name: string): boolean => {
      const path = folder ? `${folder}/${name}` : name;
      return !lostAFile.has(folder) && !files.has(path) && !folders.has(path);
    };
    tests.push(testFolder(`${top}/${folder}`, isIgnored));
  }
  return (at) => newest > at || tests.some((hasChanged) => hasChanged(at));
}
