// What a sync of a shared file would find, and the commands that bring the two sides together.
import { basename } from "../../base/builtins.ts";
import { changedCommands } from "../../core/items/file-commands.ts";
import { isTask } from "../../core/items/list.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { noteOn } from "../../core/items/sources.ts";
import type { Options } from "../command.ts";
import { type Batch, plan } from "../import/plan.ts";
import type { Placed } from "../import/statements.ts";
import type { Workspace } from "../workspace.ts";
import { sourceOf, withPast } from "./source.ts";

export interface Comparison {
  batches: Batch[];
  /** Statements that the store lacks, has in other words, or has only as said in passing. */
  added: Placed[];
  /** Items in force that the file has lost, or whose box it has changed. */
  gone: Item[];
  ticked: Item[];
  /** Items whose command the file has changed or taken away. */
  newCommands: Item[];
  /** The command that takes those changes in. */
  sync: string;
}

function quoted(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command about a file, for the same project and data as the one that is running. */
export function commandLine(words: string[], file: string, { dir, data }: Options): string {
  const [name = "", ...flags] = words;
  const where = [...(dir ? ["--dir", dir] : []), ...(data ? ["--data", data] : [])];
  const path = file.startsWith("-") ? `./${file}` : file;
  return ["intent-loop", name, ...where, ...flags, path].map(quoted).join(" ");
}

/** The rules and the open tasks that are kept in step with a file. */
export const listsSharing = (workspace: Workspace, lists: ItemList[], file: string): ItemList[] => {
  const source = sourceOf(workspace, file);
  return lists.filter((list) => noteOn(list, source) && !(isTask(list) && list.status !== "open"));
};

/** Statements go where the last sync sent them. `outside` is given if they are only the block's. */
export function compare(
  workspace: Workspace,
  sharing: ItemList[],
  file: string,
  { statements, outside }: { statements: Placed[]; outside?: Set<string> },
  options: Options,
): Comparison {
  const from = sourceOf(workspace, file);
  const notes = sharing.map((list) => noteOn(list, from));
  const kind = notes[0]?.kind;
  const source = { ...withPast(workspace, from, file, { kind, path: from.file?.path }), outside };
  const taker = sharing.find((_, at) => notes[at]?.all);
  const target = !taker ? {} : isTask(taker) ? { task: taker.id } : { project: "yes" };
  const batches = plan(workspace, statements, source, target, `Imported from ${basename(file)}`);
  const differences = batches.map(({ difference }) => difference);
  const commands = differences.flatMap((difference) => changedCommands(difference, source));
  const flags = [
    ...(commands.length ? ["--with-commands"] : []),
    ...(!taker ? [] : isTask(taker) ? ["--task", taker.id] : ["--project"]),
    ...(kind ? ["--kind", kind] : []),
    ...(outside?.size ? ["--block"] : []),
  ];
  return {
    batches,
    added: differences.flatMap(({ added, kept, confirmed }) => [
      ...added.map(({ statement }) => statement),
      ...([...kept.keys()] as Placed[]).filter((it) => confirmed.includes(kept.get(it) as Item)),
    ]),
    gone: differences.flatMap(({ gone, released }) => [...gone, ...released]),
    // Without a note of the boxes, one that is clear may only be older than the work.
    ticked: batches.flatMap(({ list, difference }) =>
      difference.ticked
        .filter(({ status }) => status === "done" || noteOn(list, source))
        .map(({ item }) => item),
    ),
    newCommands: commands.flatMap(({ item }) => item ?? []),
    sync: commandLine(["import", "--sync", ...flags], file, options),
  };
}
