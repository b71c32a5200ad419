import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import type { Checks } from "../../core/items/checks.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { forkNote } from "../../core/items/task.ts";
import { minute } from "../../core/items/text.ts";
import {
  checkLines,
  describe,
  itemMatches,
  matches,
  present,
  type ShownItem,
} from "../../core/render/present.ts";
import { writeSnapshot } from "../../core/render/snapshot.ts";
import { summarizeRules, summarizeTask } from "../../core/render/summarize.ts";
import { HOW_TO_READ, HOW_TO_RECORD } from "../../core/render/wording.ts";
import { type Contents, holdsData, readRules } from "../../operations/items/read-list.ts";
import { projectsToAdopt } from "../../operations/migration/adopt.ts";
import { type Activity, IDLE_DAYS } from "../../operations/project/activity.ts";
import { projectsOnceAt } from "../../operations/project/relink.ts";
import { Work } from "../check/work.ts";
import { atMostOne, type Command, JSON_FLAG, type Options, WHERE_FLAGS } from "../command.ts";
import { isShared, sharedFileDifferences } from "../export/differences.ts";
import { say, sayJson } from "../terminal.ts";
import { reportProblems, Workspace } from "../workspace.ts";

const HOW_TO_BEGIN = `Nothing is recorded for this project yet. To begin:
  in Codex, say: $intent-loop:intent track this task
  or here, run:  intent-loop add --project "Never force-push"
If this folder was moved or copied, run this first: intent-loop relink OLD_PATH`;
const ON_IDLE = `idle for ${IDLE_DAYS} days. --all shows them, and \`intent-loop close --idle\` closes them.`;
const ON_PENDING = "A pending item holds only in its task. To make it a rule for every chat:";
const ON_KEPT_APART = "More is stored under another name of this folder. To see or export it, add";

/** These names are a public contract. */
interface ShownTask extends Pick<Task, "id" | "title" | "status" | "copyOf"> {
  otherWorktree: boolean;
  current?: true;
  idle?: true;
  items: ShownItem[];
}

interface Listing {
  rules: ShownItem[];
  tasks: ShownTask[];
}

function sayHowToBegin({ store, here }: Workspace): void {
  say(HOW_TO_BEGIN);
  const root = here.repository?.root;
  if (!root || !projectsOnceAt(store, root).length) return;
  say("\nAn earlier folder at this path had rules or tasks, which are kept apart.", "bold");
  say(`If it was this same project, bring them here: intent-loop relink ${root}`);
}

/** What the hooks would give, without the lines that depend on a chat. */
function showSnapshot(workspace: Workspace, options: Options): void {
  const current = workspace.currentTask(options.task);
  const summary = current && summarizeTask(current);
  const task = summary ? { ...summary, id: current.id } : null;
  const rules = summarizeRules(readRules(workspace.here));
  const opening = [
    task ? `Intent Loop${task.title}. This replaces earlier Intent Loop notes.` : "Intent Loop.",
    HOW_TO_READ,
  ];
  const snapshot =
    task || rules.digest
      ? writeSnapshot(opening, { rules, task }, task ? [HOW_TO_RECORD] : [])
      : "";
  if (options.json) sayJson({ snapshot });
  else say(snapshot || "There is no rule and no open task, so the model is given no snapshot.");
}

function list(contents: Contents, activity: Activity, work: Work, options: Options): Listing {
  const history = !!options.history;
  const open = contents.tasks.filter(({ status }) => status === "open");
  const current = activity.current() ?? (open.length === 1 ? open[0]?.id : undefined);
  const isShown = (item: Item): boolean =>
    (history || isLive(item)) && itemMatches(options.search, item);
  const itemsOf = ({ items }: ItemList, checks?: Map<string, Checks>): ShownItem[] =>
    items.filter(isShown).map((item) => present(item, { history, checks }));
  const show = (task: Task): ShownTask => ({
    id: task.id,
    title: task.title,
    status: task.status,
    copyOf: task.copyOf,
    otherWorktree: !activity.isHere(task),
    current: task.id === current ? true : undefined,
    idle: task.status === "open" && activity.isIdle(task) ? true : undefined,
    items: itemsOf(task, work.checksOf(task, contents.rules)),
  });
  const tasks = options.project ? [] : history || options.task ? contents.tasks : open;
  // A rule's check is about the work on one task: the one that is named, or else the current one.
  const checked = contents.tasks.find(({ id }) => id === (options.task ?? current));
  return {
    rules: itemsOf(contents.rules, work.checksOf(checked, contents.rules)),
    tasks: tasks
      .map(show)
      .filter((task) => task.items.length || matches(options.search, task.title)),
  };
}

function printItems(items: ShownItem[]): void {
  for (const item of items) {
    say(`  ${describe(item)}`, isLive(item) ? undefined : "dim");
    for (const { line, isBroken } of checkLines(item))
      say(`      ${line}`, isBroken ? "red" : "dim");
    for (const { at, change, basis, note, undone } of item.history ?? []) {
      const what = { open: "reopened", undone: "rewound" }[change as string] ?? change;
      const who = undone ? `${basis}, undone` : basis;
      say(`      ${minute(at)}  ${what} (${who})${note ? `: ${note}` : ""}`, "dim");
    }
  }
}

/** The current task leads. Idle ones are only counted, unless something asks for them. */
function print({ rules, tasks }: Listing, options: Options): void {
  const showsAll = options.all || options.history || options.task || options.search;
  const folded = showsAll ? [] : tasks.filter(({ idle }) => idle);
  const shown = tasks
    .filter(({ idle }) => showsAll || !idle)
    .reverse()
    .sort((a, b) => Number(!a.current) - Number(!b.current));
  if (rules.length) say("Project rules", "bold");
  printItems(rules);
  for (const [index, task] of shown.entries()) {
    let heading = `Task ${task.id}: ${task.title}${forkNote(task)}`;
    if (task.current && tasks.length > 1) heading += " (current)";
    if (task.status === "closed") heading += " (closed)";
    if (task.otherWorktree) heading += " (another worktree)";
    if (index || rules.length) say();
    say(heading, "bold");
    printItems(task.items);
    if (!task.items.length) say("  No items.", "dim");
  }
  if (folded.length) say(`\n${plural(folded.length, "open task")} not shown, ${ON_IDLE}`, "dim");
  const pending = shown.flatMap(({ items }) => items).find((item) => item.pending);
  if (pending) say(`\n${ON_PENDING} intent-loop confirm ${pending.id}`, "dim");
}

export const show: Command = {
  name: "show",
  usage: "[--task ID] [--all] [--history] [--search WORDS] [--snapshot]",
  count: [0, 1],
  summary: "Show the project's rules and open tasks",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    all: `Also the tasks that have been idle for ${IDLE_DAYS} days`,
    history: "Also ended items and closed tasks, with every change",
    "search WORDS": "Only items that hold all these words",
    snapshot: "The exact text that a chat linked to the task is given",
    ...JSON_FLAG,
    ...WHERE_FLAGS,
  },
  example: "show --task t1 --history",
  run([positional], given) {
    const options: Options = { task: positional, ...given };
    atMostOne(options, "project", "task");
    for (const other of ["project", "history", "search"]) atMostOne(options, "snapshot", other);
    const workspace = new Workspace(options);
    if (options.snapshot) return showSnapshot(workspace, options);
    const contents = workspace.contents(options.task);
    const work = new Work(workspace);
    const listing = list(contents, workspace.activity(), work, options);
    const differences = isShared(contents) ? sharedFileDifferences(workspace, options) : [];
    if (options.json) {
      sayJson({
        rules: listing.rules.filter(({ standing }) => !standing),
        standing: listing.rules.filter(({ standing }) => standing),
        tasks: listing.tasks,
        ...(differences.length && { differences }),
        problems: contents.problems,
      });
      return reportProblems(contents);
    }
    print(listing, options);
    for (const caveat of work.caveats) say(`\n${caveat}`, "dim");
    if (!holdsData(contents)) sayHowToBegin(workspace);
    else if (![listing.rules, listing.tasks, contents.problems].some((part) => part.length)) {
      const nothing = options.search ? "Nothing matches." : "Nothing is in force.";
      say(options.history ? nothing : `${nothing} Add --history to include what has ended.`);
    }
    for (const { detail, remedy } of differences) say(`\n${detail}. ${remedy}`, "bold");
    for (const id of projectsToAdopt(workspace.store, workspace.here, workspace.folder))
      say(`\n${ON_KEPT_APART} --project-id ${id}`, "dim");
    return reportProblems(contents);
  },
};
