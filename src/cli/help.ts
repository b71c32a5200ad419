import type { Command } from "./command.ts";

function columns(rows: [string, string][], least: number = 0): string {
  const width = Math.max(least, ...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

export function overview(groups: Record<string, Command[]>): string {
  const width = Math.max(
    ...Object.values(groups)
      .flat()
      .map(({ name }) => name.length),
  );
  const sections = Object.entries(groups).map(([heading, commands]) => {
    const rows = commands.map(({ name, summary }): [string, string] => [name, summary]);
    return `${heading}\n${columns(rows, width)}`;
  });
  return `Intent Loop keeps your requirements in force, in this Codex chat and the next.

Usage: intent-loop COMMAND [ARGUMENTS]

${sections.join("\n\n")}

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
