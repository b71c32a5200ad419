/** One thing that `doctor` looked at. Every problem has a remedy. */
export type Finding = { check: string; detail: string } & ({ ok: true } | { ok: false; remedy: string });

export const fine = (check: string, detail: string): Finding => ({ check, ok: true, detail });
export const problem = (check: string, detail: string, remedy: string): Finding => ({ check, ok: false, detail, remedy });
