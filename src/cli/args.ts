import { parseArgs } from "node:util";
import editDistance from "damerau-levenshtein";
import { type Command, misuse, type Options } from "./command.ts";

/** The name that a word was probably meant to be. Swapping neighbours counts as one edit. */
export function closest(word: string, names: string[]): string | undefined {
  const ranked = names
    .map((name) => ({ name, edits: editDistance(word.toLowerCase().slice(0, 40), name).steps }))
    .sort((a, b) => a.edits - b.edits);
  return (
    ranked.find(({ name, edits }) => edits <= (name.length > 4 ? 2 : 1))?.name ??
    names.find((name) => word.length > 1 && name.startsWith(word))
  );
}

type Arguments = { args: string[]; options: Options };

/** The flags whose value may be empty, which takes a reason or a context away. */
const MAY_BE_EMPTY = ["why", "context"];

const looksLikeFlag = (word: string): boolean => /^--?[a-zA-Z][\w-]*(?:=|$)/.test(word);

/** Marks text such as "- a list" or "--force is banned", so that it is not taken for flags. */
const TEXT_MARK = "\0";

function protect(word: string): string {
  if (word === "-y" || word === "--" || !word.startsWith("-")) return word;
  return looksLikeFlag(word) ? word.replace(/^--?/, "--") : TEXT_MARK + word;
}

export function readArguments(command: Command, words: string[]): Arguments {
  const takesValue = new Map(
    Object.keys(command.flags).map((flag) => [flag.split(" ")[0] as string, flag.includes(" ")]),
  );
  const known = [...takesValue].map(([name, hasValue]) => [
    name,
    { type: hasValue ? "string" : "boolean", ...(name === "yes" && { short: "y" }) },
  ]);
  const { tokens } = parseArgs({
    args: words.map(protect),
    options: Object.fromEntries(known),
    strict: false,
    tokens: true,
  });
  const help = `\`intent-loop ${command.name} --help\``;
  const args: string[] = [];
  const options: Options = {};
  for (const token of tokens) {
    if (token.kind === "positional") args.push(words[token.index] as string);
    if (token.kind !== "option") continue;
    const { name, inlineValue } = token;
    const value = inlineValue || token.value === undefined ? token.value : words[token.index + 1];
    if (!takesValue.has(name)) {
      const near = closest(name, [...takesValue.keys()]);
      const advice = near ? `Did you mean --${near}?` : `See ${help}.`;
      throw misuse(`${command.name} has no flag --${name}. ${advice}`);
    }
    if (!takesValue.get(name) && value !== undefined) throw misuse(`--${name} takes no value.`);
    const isMissing =
      value === undefined ||
      (!value && !MAY_BE_EMPTY.includes(name)) ||
      (!inlineValue && /^--[\w-]+$/.test(value));
    if (takesValue.get(name) && isMissing)
      throw misuse(`--${name} needs a value, as ${help} shows.`);
    options[name] = value ?? "yes";
  }
  requireCount(command, args.length);
  return { args, options };
}

function requireCount(command: Command, count: number): void {
  const { name, usage, example } = command;
  const [least, most] = command.count ?? [0, 0];
  if (count >= least && count <= most) return;
  const excess = most
    ? "Too many arguments. Put text that has spaces in quotes."
    : `${name} takes flags only.`;
  const problem = count < least ? "An argument is missing." : excess;
  throw misuse(`${problem}\nUsage: intent-loop ${name} ${usage}\nExample: intent-loop ${example}`);
}
