// Decides where a file's statements go, and how each list there differs from them.
import { isTask, NO_RULES } from "../../core/items/list.ts";
import { compareWithFile, type Difference, type Source } from "../../core/items/match-file.ts";
import { type ItemList, LIMITS, type Task } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { fold, shorten } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";
import type { Target } from "../../operations/items/import-and-export.ts";
import { readRules, readTasks } from "../../operations/items/read-list.ts";
import type { Options } from "../command.ts";
import { activityOf, checkTitle, currentTask, requireOpen, type Workspace } from "../workspace.ts";
import { badLine } from "./decode.ts";
import type { Placed } from "./statements.ts";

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

/** The lists that an import can reach, each read once. */
class Targets {
  readonly #known = new Map<string, Target>();
  #open: Task[] | undefined;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  once(key: string, make: () => Target): Target {
    if (this.#known.has(key)) return this.#known.get(key) as Target;
    const made = make();
    const target = ("list" in made && this.#known.get(made.list.id)) || made;
    this.#known.set(key, target);
    if ("list" in target) this.#known.set(target.list.id, target);
    return target;
  }

  /** Oldest first, as an export lists them. */
  open(): Task[] {
    this.#open ??= [...readTasks(this.#workspace.here, () => {})]
      .filter(({ status }) => status === "open")
      .reverse();
    return this.#open;
  }

  rules(): Target {
    return this.once("p", () => ({ list: readRules(this.#workspace.here) }));
  }

  titled(title: string, nth: number, isWanted: (task: Task) => boolean): Target {
    return this.once(`${nth} ${title}`, () => {
      const task = this.open().filter((each) => each.title === title && isWanted(each))[nth];
      return task ? { list: task } : { title };
    });
  }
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
  const targets = new Targets(workspace);
  const activity = activityOf(workspace);
  const hasSource = ({ items }: ItemList): boolean =>
    items.some(({ sources }) => !!source.id && sources?.includes(source.id));
  const chosen = (): Target =>
    targets.once("chosen", () => {
      if (options.new) return { title: checkTitle(options.new) };
      const earlier = options.task ? undefined : targets.open().findLast(hasSource);
      const task = earlier ?? currentTask(workspace, options.task);
      return task ? { list: requireOpen(task) } : { title: asTitle(fallback) };
    });
  const targetOf = ({ section }: Pick<Placed, "section">): Target => {
    if (options.task || options.new) return chosen();
    if (options.project || (section && "rules" in section)) return targets.rules();
    return section
      ? targets.titled(
          asTitle(section.title),
          section.nth,
          (task) => activity.isHere(task) || hasSource(task),
        )
      : chosen();
  };

  const groups = new Map<Target, Placed[]>();
  for (const statement of statements) {
    const target = targetOf(statement);
    if (!groups.has(target)) groups.set(target, []);
    groups.get(target)?.push(statement);
  }
  // A list that the file no longer mentions may still hold items from it.
  const reached =
    options.project || options.task || options.new
      ? [targetOf({})]
      : [
          targets.rules(),
          ...targets
            .open()
            .filter(hasSource)
            .map((list) => targets.once(list.id, () => ({ list }))),
        ];
  for (const target of reached)
    if (!groups.has(target) && "list" in target && hasSource(target.list)) groups.set(target, []);

  return [...groups].map(([target, own]) => {
    const list = "list" in target ? target.list : { ...NO_RULES, id: "t0" };
    const difference = compareWithFile(list, own, source, workspace.store.key);
    const excess = difference.added[LIMITS.items - list.items.length];
    if (excess)
      throw badLine(
        excess.statement.line,
        `would take ${nameOf(target)} past ${LIMITS.items} items. Import fewer.`,
      );
    return { name: nameOf(target), target, list, difference };
  });
}
