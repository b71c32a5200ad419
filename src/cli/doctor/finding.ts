/** One thing that `doctor` looked at. Every problem has a remedy, and so has a mere note. */
export type Finding = { check: string; detail: string } & (
  | { ok: true; remedy?: string }
  | { ok: false; remedy: string }
);

export const fine = (check: string, detail: string): Finding => ({ check, ok: true, detail });
export const problem = (check: string, detail: string, remedy: string): Finding => ({
  check,
  ok: false,
  detail,
  remedy,
});
