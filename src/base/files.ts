// @hook-section Hashing and storage

import type { Stats, WriteFileOptions } from "node:fs";
import {
  dirname,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "./builtins.ts";

export const OWNER_ONLY = { file: 0o600, folder: 0o700 };

export type Fault = NodeJS.ErrnoException;

/** An error that carries a code and no content, so it is safe to log. */
export const fault = (code: string): Fault => Object.assign(new Error(), { code });

export const codeOf = (error: unknown): string => (error as Fault).code ?? (error as Fault).name;
export const stat = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });
export const namesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder) : [];
export const readText = (file: string): string =>
  existsSync(file) ? readFileSync(file, "utf8").trim() : "";

/** A hook writes every file through this function. Only you can read them. */
export function writePrivate(
  file: string,
  text: string,
  options?: WriteFileOptions & object,
): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { mode: 0o600, ...options });
}

/** Waits for a change to a value that never changes, which is how JavaScript sleeps. */
export const sleep = (milliseconds: number): unknown =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** Every file under a folder, by relative path with forward slashes. Links are not followed. */
export function filesUnder(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const within = (name: string): string[] =>
    filesUnder(`${folder}/${name}`).map((file) => `${name}/${file}`);
  return entries.flatMap((entry) => (entry.isDirectory() ? within(entry.name) : entry.name)).sort();
}
