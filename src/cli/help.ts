import type { Command } from "./command.ts";

function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function overview(commands: Command[]): string {
  return [
    "Intent Loop keeps your requirements in force in long Codex chats.",
    "",
    "Usage: intent-loop COMMAND [ARGUMENTS]",
    "",
    ...columns(commands.map(({ name, summary }) => [name, summary])),
    "",
    "Example: intent-loop show",
    "Each command has --help. Exit status: 0 done, 1 a problem, 2 wrong usage, 3 not confirmed.",
  ].join("\n");
}

export function helpFor({ name, usage, summary, details, flags, example }: Command): string {
  const rows = Object.entries(flags).map(([flag, help]): [string, string] => [`--${flag}`, help]);
  const options = rows.length ? [...columns(rows), ""] : [];
  const about = [`${summary}.`, ...(details ? [details] : [])];
  return [
    `Usage: intent-loop ${name} ${usage}`.trim(),
    "",
    ...about,
    "",
    ...options,
    `Example: intent-loop ${example}`,
  ].join("\n");
}
