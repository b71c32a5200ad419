import { Buffer } from "node:buffer";

export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

export const byteLength = (text: string): number => Buffer.byteLength(text);

/** A length in Unicode code points, which is what the limits on text count. */
export const characterCount = (text: string): number => [...text].length;

/** Such as "a, b and 3 more". */
export function firstFew(names: string[], most: number): string {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
