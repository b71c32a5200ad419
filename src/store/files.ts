import type { Stats, WriteFileOptions } from "node:fs";
import { dirname, mkdirSync, statSync, writeFileSync } from "./builtins.ts";

export const OWNER_ONLY = { file: 0o600, folder: 0o700 };

export type Fault = NodeJS.ErrnoException;

/** An error that carries a code and no content, so it is safe to log. */
export function fault(code: string): Fault {
  return Object.assign(new Error(), { code });
}

/** Undefined only if nothing is there. Unlike `existsSync`, it throws when it cannot tell. */
export function stat(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

export function writePrivate(file: string, content: string, options?: WriteFileOptions & object): void {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, content, { mode: OWNER_ONLY.file, ...options });
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
