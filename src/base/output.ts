import { writeSync } from "./builtins.ts";
import { type Fault, sleep } from "./files.ts";

/** Writes all of `text` to a descriptor, waiting out a full pipe. False if the reader has gone. */
export function writeAll(descriptor: number, text: string): boolean {
  let bytes = new TextEncoder().encode(text);
  while (bytes.length) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      const { code } = error as Fault;
      if (code === "EPIPE" || code === "ECONNRESET") return false;
      if (code !== "EAGAIN") throw error;
      sleep(2);
    }
  }
  return true;
}
