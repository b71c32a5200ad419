// Decides where a file's statements go, and how each list there differs from them.
import { groupBy, isTask, NO_RULES } from "../../core/items/list.ts";
import { type Difference, mergeWithFile } from "../../core/items/match-file.ts";
import { type ItemList, LIMITS, type Task } from "../../core/items/schema.ts";
import { hasMark, marksOf, noteOn, type Source } from "../../core/items/sources.ts";
import { taskName } from "../../core/items/task.ts";
import { fold, shorten } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";
import type { Target } from "../../operations/items/import-and-export.ts";
import { readRules, readTasks } from "../../operations/items/read-list.ts";
import type { Options } from "../command.ts";
import { checkTitle, requireOpen, type Workspace } from "../workspace.ts";
import { badLine } from "./decode.ts";
import type { Placed, Section } from "./statements.ts";

export interface Batch {
  name: string;
  target: Target;
  /** The list as it is now. For a new task it is empty. */
  list: ItemList;
  difference: Difference<Placed>;
}

const asTitle = (text: string): string =>
  shorten(mask(fold(text.slice(0, LIMITS.raw))), LIMITS.title);

function nameOf(target: Target): string {
  if ("title" in target) return `a new task ${JSON.stringify(target.title)}`;
  return isTask(target.list)
    ? `task ${taskName(target.list)}`
    : "the project rules, for every chat";
}

/** Looks each target up once, and gives the same one for all the keys that reach the same list. */
function targetCache(): (key: string, find: () => Target) => Target {
  const known = new Map<string, Target>();
  return (key, find) => {
    const found = known.get(key) ?? find();
    const target = ("list" in found && known.get(found.list.id)) || found;
    known.set(key, target);
    if ("list" in target) known.set(target.list.id, target);
    return target;
  };
}

/**
 * A flag overrides the file's headings. Without either, statements go to the task that took this
 * file before, or to the current one, or to a new one named `fallback`.
 */
export function plan(
  workspace: Workspace,
  statements: Placed[],
  source: Source,
  options: Options,
  fallback: string,
): Batch[] {
  const once = targetCache();
  const activity = workspace.activity();
  const hasFlag = options.project || options.task || options.new;
  // Oldest first, as an export lists them. With a flag, none is looked for.
  const tasks = hasFlag ? [] : [...readTasks(workspace.here, () => {})].reverse();
  const open = tasks.filter(({ status }) => status === "open");
  const hasSource = (list: ItemList): boolean =>
    !!noteOn(list, source) || list.items.some((item) => hasMark(item, marksOf(source)));
  const compare = (list: ItemList, own: Placed[]): Difference<Placed> =>
    mergeWithFile(list, own, source, workspace.store.key);
  const rules = (): Target => once("p", () => ({ list: readRules(workspace.here) }));
  const chosen = (): Target => {
    if (options.new) return { title: checkTitle(options.new) };
    const task = open.findLast(hasSource) ?? workspace.currentTask(options.task);
    return task ? { list: requireOpen(task) } : { title: asTitle(fallback) };
  };
  const sections = new Set(statements.map(({ section }) => section));
  const titlesInFile = new Set(
    [...sections].map((each) => each && "title" in each && asTitle(each.title)),
  );
  const titled = (title: string, nth: number): Target => {
    const namesakes = open.filter((task) => task.title === title);
    // A task that was renamed here has its old title in the file until the next export.
    const wasRenamed = (task: Task): boolean =>
      !titlesInFile.has(task.title) && !!task.history?.some((old) => old.title === title);
    const task = [
      ...namesakes.filter((each) => activity.isHere(each) || hasSource(each)),
      ...open.filter((each) => wasRenamed(each) && hasSource(each)),
    ][nth];
    return task ? { list: task } : { title };
  };
  const targetOf = (section?: Section): Target => {
    if (options.project) return rules();
    if (hasFlag || !section) return once("chosen", chosen);
    if ("rules" in section) return rules();
    const title = asTitle(section.title);
    return once(`${section.nth} ${title}`, () => titled(title, section.nth));
  };

  const groups = groupBy(statements, ({ section }) => targetOf(section));
  // A list that the file no longer mentions may still hold items from it.
  const earlier = open.filter(hasSource).map((list) => once(list.id, () => ({ list })));
  const reached = hasFlag ? [targetOf()] : [rules(), ...earlier];
  for (const target of reached)
    if (!groups.has(target) && "list" in target && hasSource(target.list)) groups.set(target, []);

  // A task that was closed here does not start again unless the file has something new for it.
  const closed = tasks.filter(
    (task) => source.mirrors && task.status === "closed" && hasSource(task),
  );
  const closedWith = (title: string, own: Placed[]): Target | undefined => {
    const list = closed.findLast(
      (task) => task.title === title && !compare(task, own).added.length,
    );
    return list && { list };
  };

  return [...groups].map(([planned, own]) => {
    const target = ("title" in planned && closedWith(planned.title, own)) || planned;
    const list = "list" in target ? target.list : { ...NO_RULES, id: "t0" };
    const difference = compare(list, own);
    const excess = difference.added[LIMITS.items - list.items.length];
    const name = nameOf(target);
    const tooMany = `would take ${name} past ${LIMITS.items} items. Import fewer.`;
    if (excess) throw badLine(excess.statement.line, tooMany);
    return { name, target, list, difference };
  });
}
