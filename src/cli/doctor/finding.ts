/** One thing that `doctor` looked at. Every problem has a remedy, and so has a mere note. */
export type Finding = { check: string; detail: string } & (
  | { ok: true; remedy?: string }
  | { ok: false; remedy: string }
);

export const REINSTALL = "Run `intent-loop install`.";

export function fine(check: string, detail: string, remedy?: string): Finding {
  return { check, ok: true, detail, remedy };
}

export function problem(check: string, detail: string, remedy: string): Finding {
  return { check, ok: false, detail, remedy };
}
