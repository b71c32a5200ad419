import { type Command, misuse, type Options } from "./command.ts";

/** Edits between two words; swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number): number => (i < 0 ? j + 1 : j < 0 ? i + 1 : (rows[i]?.[j] as number));
  for (let i = 0; i < a.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? at(i - 2, j - 2) + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i] === b[j] ? 0 : 1), swap));
    }
  }
  return at(a.length - 1, b.length - 1);
}

export function closest(word: string, names: string[]): string | undefined {
  const ranked = names.map((name) => ({ name, edits: distance(word.toLowerCase().slice(0, 40), name) })).sort((a, b) => a.edits - b.edits);
  return (
    ranked.find(({ name, edits }) => edits <= (name.length > 4 ? 2 : 1))?.name ??
    names.find((name) => word.length > 1 && name.startsWith(word))
  );
}

/** Whether each of a command's flags takes a value. */
const flagsOf = (command: Command): Map<string, boolean> =>
  new Map(Object.keys(command.flags).map((flag) => [flag.split(" ")[0] as string, flag.includes(" ")]));

export function parseArgs(command: Command, words: string[]): { args: string[]; options: Options } {
  const flags = flagsOf(command);
  const [rest, args, options] = [[...words], [] as string[], {} as Options];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, inline] = (word === "-y" ? "--yes" : word).match(/^--?([a-zA-Z][\w-]*)(?:=(.*))?$/s) ?? [];
    if (word === "--") args.push(...rest.splice(0));
    else if (!name) args.push(word);
    else if (!flags.has(name)) {
      const near = closest(name, [...flags.keys()]);
      throw misuse(
        `${command.name} has no flag --${name}. ${near ? `Did you mean --${near}?` : `See \`intent-loop ${command.name} --help\`.`}`,
      );
    } else if (flags.get(name)) {
      options[name] = inline ?? (rest[0]?.match(/^--[\w-]+$/) ? undefined : rest.shift());
      if (!options[name]) throw misuse(`--${name} needs a value, as \`intent-loop ${command.name} --help\` shows.`);
    } else if (inline === undefined) options[name] = "yes";
    else throw misuse(`--${name} takes no value.`);
  }
  const [min, max] = command.count;
  if (args.length < min || args.length > max) {
    const excess = max ? "Too many arguments. Put text that has spaces in quotes." : `${command.name} takes flags only.`;
    const problem = args.length < min ? "An argument is missing." : excess;
    throw misuse(`${problem}\nUsage: intent-loop ${command.name} ${command.usage}\nExample: intent-loop ${command.example}`);
  }
  return { args, options };
}
