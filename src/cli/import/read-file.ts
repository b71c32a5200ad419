// Reads the file or the pipe that `import` is given, and no more of it than its limit.

import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { Refusal } from "../../base/refusal.ts";
import { looksLikeJson } from "../export/backup.ts";
import { badFile, type Decoded, decodeText, encodingOf } from "./decode.ts";

const MOST_MEGABYTES = { list: 1, backup: 50 };
const MEGABYTE = 1_000_000;

/** Shorter than a megabyte only at the end of the input. */
function readMegabyte(descriptor: number): Buffer {
  const part = Buffer.allocUnsafe(MEGABYTE);
  let length = 0;
  while (length < MEGABYTE) {
    const count = readSync(descriptor, part, length, MEGABYTE - length, null);
    if (!count) break;
    length += count;
  }
  return part.subarray(0, length);
}

/** `size` is 0 for a pipe, whose size shows only as it is read. */
function readWithinLimit(descriptor: number, size: number): Decoded {
  const start = readMegabyte(descriptor);
  const encoding = encodingOf(start);
  if (start.length < MEGABYTE) return decodeText(start, encoding);
  const opening = new TextDecoder(encoding).decode(start);
  const kind = looksLikeJson(opening) && opening.includes('"intentLoopBackup"') ? "backup" : "list";
  const most = MOST_MEGABYTES[kind];
  const parts = [start];
  let total = start.length;
  while (Math.max(size, total) <= most * MEGABYTE) {
    const part = readMegabyte(descriptor);
    if (!part.length) return decodeText(Buffer.concat(parts), encoding);
    parts.push(part);
    total += part.length;
  }
  throw badFile(`The file is too large: a ${kind} may be at most ${most} MB. Split the file.`);
}

export function readFile(file: string): Decoded {
  if (file === "-") return readWithinLimit(host.input, 0);
  const found = stat(file);
  if (!found?.isFile())
    throw new Refusal(
      "bad_file",
      `${file} is not a file. Give the path of a list or a backup, or - to read a pipe.`,
    );
  const descriptor = openSync(file, "r");
  try {
    return readWithinLimit(descriptor, found.size);
  } finally {
    closeSync(descriptor);
  }
}
