import type { Command } from "./command.ts";

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

export function overview(commands: Command[]): string {
  return `Intent Loop keeps your requirements in force in long Codex chats.

Usage: intent-loop COMMAND [ARGUMENTS]

${columns(commands.map(({ name, summary }) => [name, summary]))}

Example: intent-loop show
Each command has --help. Exit status: 0 done, 1 a problem, 2 wrong usage, 3 not confirmed.`;
}

export function helpFor({ name, usage, summary, details, flags, example }: Command): string {
  const paragraphs = [
    `Usage: intent-loop ${name} ${usage}`.trim(),
    details ? `${summary}.\n${details}` : `${summary}.`,
    columns(Object.entries(flags).map(([flag, help]) => [`--${flag}`, help])),
    `Example: intent-loop ${example}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}
