// Finds where erased words still are: in other items, and in files that others made in the store.
import { readFileSync } from "../../base/builtins.ts";
import { filesUnder, namesIn, stat } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import { firstFew } from "../../base/words.ts";
import { idsOf } from "../../core/items/ids.ts";
import { textsIn } from "../../core/items/remove-items.ts";
import type { Task } from "../../core/items/schema.ts";
import { OUR_NAMES, type Project } from "../../store/engine/paths.ts";
import { isOurFolder } from "../../store/engine/remove.ts";
import { readContents } from "../items/read-list.ts";

const NAMED = 10;
const LARGEST_SEARCHED_BYTES = 200_000_000;

/** Other items are the user's to erase, so they are named and left. */
export function copiesInItems(here: Project, isCopy: (text: string) => boolean): string[] {
  const { rules, tasks, problems } = readContents(here);
  const items = [rules, ...tasks].flatMap((list) => list.items);
  const holdsCopy = ({ title, history = [], checks = [] }: Task): boolean => {
    const texts = [title, ...history.map((old) => old.title), ...checks.map(({ note }) => note)];
    return texts.some((text) => text && isCopy(text));
  };
  const ids = [
    ...idsOf(items.filter((item) => textsIn(item).some(isCopy))),
    ...idsOf(tasks.filter(holdsCopy)),
  ];
  const warnings = problems.map((problem) => `Not searched for copies. ${problem}`);
  const named = firstFew(ids, NAMED);
  if (named)
    warnings.push(`The same words are also in ${named}. Forget those too if they must go.`);
  return warnings;
}

/** Files in or beside the store that are no value's: copies, and what was set aside. */
function strayFiles(data: string): string[] {
  const isLive = (path: string): boolean => {
    const folders = path.split("/");
    return OUR_NAMES.numbered.test(folders.pop() as string) && folders.every(isOurFolder);
  };
  const stores = namesIn(data).filter(
    (name) => name.startsWith("store") || OUR_NAMES.setAsideStore.test(name),
  );
  const paths = stores.flatMap((name) =>
    stat(`${data}/${name}`)?.isDirectory()
      ? filesUnder(`${data}/${name}`).map((file) => `${name}/${file}`)
      : name,
  );
  return paths.filter((path) => !isLive(path)).map((path) => `${data}/${path}`);
}

/** Stray files are not ours, or were kept on purpose, so they are named and left. */
export function copiesInFiles(data: string, texts: string[]): string[] {
  const spellings = texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  const holdsCopy = (file: string): boolean => {
    const found = stat(file);
    const content =
      found?.isFile() && found.size < LARGEST_SEARCHED_BYTES ? readFileSync(file, "utf8") : "";
    return spellings.some((text) => content.includes(text));
  };
  const files = bestEffort(() =>
    strayFiles(data).filter((file) => bestEffort(() => holdsCopy(file)) ?? true),
  );
  if (!files) return ["The data folder could not be searched for copies of the same words."];
  if (!files.length) return [];
  return [`A copy is still in ${firstFew(files, NAMED)}. Delete that yourself if it must go.`];
}

export function copiesOfCommand(here: Project, command: string): string[] {
  const { rules, tasks } = readContents(here);
  const ids = idsOf(
    [rules, ...tasks].flatMap(({ items }) => items).filter((item) => item.command === command),
  );
  if (!ids.length) return [];
  return [
    `The same command is still on ${ids.join(", ")}. \`intent-loop check --unset ID\` erases it there.`,
  ];
}
