// The line that carries an item's command in an export. The command stands in a code span, in which
// Markdown changes nothing.
import { ShellCommand } from "../../core/items/commands.ts";
import { validate } from "../../core/items/validate.ts";

export const COMMAND_LABEL = /^(?:\*\*|__)?Check command(?::(?:\*\*|__)?|(?:\*\*|__):)/i;

export function commandLineOf(command: string): string {
  const runs = command.match(/`+/g) ?? [];
  const fence = "`".repeat(Math.max(0, ...runs.map(({ length }) => length)) + 1);
  const padding = runs.length ? " " : "";
  return `- **Check command:** ${fence}${padding}${command}${padding}${fence}`;
}

/** `lines` are the file's own, since spaces matter. @throws If they hold no sound command. */
export function commandIn(lines: string[]): string {
  const rest = lines
    .join("\n")
    .replace(/^[\s>]*(?:[-*+]|\d+[.)])\s+/, "")
    .replace(COMMAND_LABEL, "")
    .trim();
  return validate(ShellCommand, rest.match(/^(`+)(?!`)(.*[^`])\1$/s)?.[2] ?? rest, "its command");
}
