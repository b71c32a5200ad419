// Says where the shared files of a project and its store differ, for `show` and `doctor`.
import { isAbsolute, relative, resolve } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { firstFew, plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { idsOf } from "../../core/items/ids.ts";
import { isInForce, isTask } from "../../core/items/list.ts";
import { statusOf } from "../../core/items/match-file.ts";
import type { Item, ItemList, SharedFile } from "../../core/items/schema.ts";
import { hasMark, isOutsideBlock, shareable } from "../../core/items/sources.ts";
import type { Contents } from "../../operations/items/read-list.ts";
import type { Options } from "../command.ts";
import { readBlock, readDocument, textOf } from "../import/document.ts";
import type { Workspace } from "../workspace.ts";
import { type Comparison, commandLine, compare } from "./compare.ts";
import { topOf } from "./source.ts";

/** These names are a public contract. */
export interface FileDifference {
  path: string;
  detail: string;
  remedy: string;
}

type Advice = Omit<FileDifference, "path">;

const IDS_NAMED = 10;

const some = (items: Item[]): string => firstFew(idsOf(items), IDS_NAMED);

function exportCommand(
  sharing: ItemList[],
  flags: string[],
  file: string,
  options: Options,
): string {
  const [task, another] = sharing.filter(isTask);
  const scope = another ? ["--all"] : task ? ["--task", task.id] : ["--project"];
  return commandLine(["export", ...scope, ...flags], file, options);
}

function changesInFile(
  { added, gone, ticked, newCommands, sync }: Comparison,
  file: string,
): Advice[] {
  const changes = [
    added.length && `has ${plural(added.length, "new or changed statement")}`,
    gone.length && `no longer has ${some(gone)}`,
    ticked.length && `has another box for ${some(ticked)}`,
    newCommands.length && `has another check command for ${some(newCommands)}`,
  ].filter(Boolean);
  const detail = `${file} differs from what is stored: it ${changes.join(", and ")}`;
  return changes.length ? [{ detail, remedy: `To take that in, run: ${sync}` }] : [];
}

/** The items in force that an export would add to the file, or write otherwise. */
function notExported(
  { batches, gone, ticked, newCommands }: Comparison,
  lists: ItemList[],
): Item[] {
  const inFile = batches.flatMap(({ difference: { kept, otherWording, added } }) => [
    ...[...kept]
      .filter(([it, item]) => !otherWording.has(it) && statusOf(it) === item.status)
      .filter(([it, item]) => it.command === item.command)
      .map(([, item]) => item),
    ...added.flatMap(({ replaces }) => replaces ?? []),
  ]);
  const accountedFor = new Set(idsOf([...inFile, ...gone, ...ticked, ...newCommands]));
  return lists
    .flatMap((list) => shareable(list).items)
    .filter((it) => isInForce(it) && !accountedFor.has(it.id));
}

function examine(
  workspace: Workspace,
  rules: ItemList,
  sharing: ItemList[],
  note: SharedFile,
  file: string,
  options: Options,
): Advice[] {
  if (!stat(file)?.isFile()) {
    const write = exportCommand(sharing, ["--into"], file, options);
    const forget = commandLine(["import", "--sync"], file, options);
    const remedy = `To write it again, run \`${write}\`. To forget it, run \`${forget}\`.`;
    return [{ detail: `${file} was shared, and is not there`, remedy }];
  }
  const block = readBlock(file, note);
  if (note.block && !block) {
    const remedy = `To write it again, run: ${exportCommand(sharing, ["--into"], file, options)}`;
    return [{ detail: `${file} differs from what is stored: its block is gone`, remedy }];
  }
  const document = (note.block && block) || readDocument(textOf(file), note);
  const comparison = compare(workspace, sharing, file, document, options);

  // A file that someone wrote by hand is not meant to hold all the rules.
  const isExport = !!block || document.statements.every(({ section }) => section);
  const source = { mirrors: true, outside: block?.outside };
  const isOutside = (item: Item): boolean =>
    hasMark(item, [note.id]) && isOutsideBlock(item, source);
  // A task that only took in the text around the block is no part of the export.
  const tasks = sharing.filter(
    (list) => isTask(list) && list.items.some((it) => hasMark(it, [note.id]) && !isOutside(it)),
  );
  const lists = isExport ? [rules, ...tasks] : [];
  const missing = notExported(comparison, lists).filter((item) => !isOutside(item));
  const outside = sharing
    .flatMap(({ items }) => items)
    .filter((it) => !isLive(it) && isOutside(it));
  const ended = comparison.batches
    .flatMap(({ difference }) => [...difference.endedHere.values()])
    .filter((item) => !isOutside(item));
  const byHand = isExport ? outside : ended;

  const advice = changesInFile(comparison, file);
  const changes = [
    missing.length && `lacks ${some(missing)} as now in force`,
    isExport && ended.length && `still has ${some(ended)}, which ended here`,
  ].filter(Boolean);
  if (changes.length) {
    const write = exportCommand(tasks, block ? ["--into"] : ["--force", "--out"], file, options);
    advice.push({
      detail: `${file} differs from what is stored: it ${changes.join(", and ")}`,
      remedy: `${advice.length ? "After the sync" : "To write that out"}, run: ${write}`,
    });
  }
  if (byHand.length) {
    advice.push({
      detail: `${file} differs from what is stored: it still has ${some(byHand)}, which ended here`,
      remedy: `Take that out of the file yourself, then run: ${comparison.sync}`,
    });
  }
  return advice;
}

export const isShared = ({ rules, tasks }: Contents): boolean =>
  [rules, ...tasks].some(({ files }) => files);

export function sharedFileDifferences(workspace: Workspace, options: Options): FileDifference[] {
  // A project that is named by its id has no folder to look in.
  if (!workspace.here.repository) return [];
  const { rules, tasks, problems } = workspace.contents();
  if (problems.length) return [];
  const lists = [rules, ...tasks.filter(({ status }) => status === "open")];
  const notes = new Map(lists.flatMap(({ files = [] }) => files).map((note) => [note.id, note]));
  return [...notes.values()].flatMap((note) => {
    const { id, path } = note;
    const file = isAbsolute(path) ? path : relative(".", resolve(topOf(workspace), path));
    const sharing = lists.filter(({ files }) => files?.some((each) => each.id === id));
    try {
      return examine(workspace, rules, sharing, note, file, options).map((it) => ({ path, ...it }));
    } catch (error) {
      const detail = `${file} could not be compared with what is stored`;
      return { path, detail, remedy: (error as Error).message };
    }
  });
}
