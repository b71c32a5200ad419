// Finds where erased words still are: in other items, and in files that others made in the store.
import { readFileSync } from "../../base/builtins.ts";
import { filesUnder, namesIn, stat } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import { textsIn } from "../../core/items/remove-items.ts";
import type { ItemList } from "../../core/items/schema.ts";
import { OUR_NAMES, type Project } from "../../store/engine/paths.ts";
import { isOurFolder } from "../../store/engine/remove.ts";
import { readContents } from "../items/read-list.ts";

const NAMED = 10;
const LARGEST_SEARCHED_BYTES = 200_000_000;

function named(things: string[]): string {
  return (
    things.slice(0, NAMED).join(", ") +
    (things.length > NAMED ? ` and ${things.length - NAMED} more` : "")
  );
}

/** Other items are the user's to erase, so they are named and left. */
export function copiesInItems(here: Project, isCopy: (text: string) => boolean): string[] {
  const { rules, tasks, problems } = readContents(here);
  const idsIn = (list: ItemList): string[] =>
    list.items.filter((item) => textsIn(item).some(isCopy)).map(({ id }) => id);
  const ids = [rules, ...tasks].flatMap(idsIn);
  for (const task of tasks) {
    const texts = [
      task.title,
      ...(task.history ?? []).map(({ title }) => title),
      ...(task.checks ?? []).map(({ note }) => note),
    ];
    if (texts.some((text) => text && isCopy(text))) ids.push(task.id);
  }
  return [
    ...problems.map((problem) => `Not searched for copies. ${problem}`),
    ...(ids.length
      ? [`The same words are also in ${named(ids)}. Forget those too if they must go.`]
      : []),
  ];
}

/** Files in or beside the store that are no value's: copies, and what was set aside. */
function strayFiles(data: string): string[] {
  const isLive = (path: string): boolean => {
    const folders = path.split("/");
    return OUR_NAMES.numbered.test(folders.pop() as string) && folders.every(isOurFolder);
  };
  const stores = namesIn(data).filter(
    (name) => name.startsWith("store") || OUR_NAMES.oldStore.test(name),
  );
  const paths = stores.flatMap((name) =>
    stat(`${data}/${name}`)?.isDirectory()
      ? filesUnder(`${data}/${name}`).map((file) => `${name}/${file}`)
      : name,
  );
  return paths.filter((path) => !isLive(path)).map((path) => `${data}/${path}`);
}

/**
 * Such files were not written by Intent Loop, or were kept on purpose, so they are named and left.
 */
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
  return files.length
    ? [`A copy is still in ${named(files)}. Delete that yourself if it must go.`]
    : [];
}
