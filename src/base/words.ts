// Wording

/** Such as "1 item" and "2 items". */
export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A length in UTF-8 bytes. Encoding takes time, and plain ASCII has one byte to a character. */
export function byteLength(text: string): number {
  // The pattern finds any character outside printable ASCII, which runs from space to tilde.
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** A length in Unicode code points, which is what the limits on text count. */
export const characterCount = (text: string): number => [...text].length;
