// Decides where a file's statements go and which of them are new, then stores them.

import { record } from "../../intent/record.ts";
import { taskName } from "../../intent/render.ts";
import { LIMITS, type Sheet, type Task } from "../../intent/schema.ts";
import { canBeDone, isInForce } from "../../intent/sheet.ts";
import { changeStatus } from "../../intent/status.ts";
import { clean } from "../../intent/text.ts";
import { changeRules, changeTask, createTask, readRules } from "../../ledger/project.ts";
import { noteUse } from "../../ledger/recent.ts";
import { ifPossible } from "../../store/publish.ts";
import type { Options } from "../command.ts";
import { checkTitle, chooseTask, openTasks, requireOpen, type Workspace } from "../workspace.ts";
import { badLine } from "./decode.ts";
import type { Statement } from "./markdown.ts";

/** The rules, a stored task, or the title of a task to start. */
type Target = { rules: Sheet } | { task: Task } | { title: string };

export interface Batch {
  name: string;
  target: Target;
  statements: Statement[];
}

const nameOf = (target: Target): string =>
  "rules" in target
    ? "the project rules, for every chat"
    : "task" in target
      ? `task ${taskName(target.task)}`
      : `a new task ${JSON.stringify(target.title)}`;

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** A flag overrides the file's headings. Without either, statements go to the only open task, or a new one named `fallback`. */
function targeter(workspace: Workspace, options: Options, fallback: string): (statement: Statement) => Target {
  const rules = once(() => ({ rules: readRules(workspace.project) }));
  const open = once(() => openTasks(workspace, () => {}));
  const titled = (title: string): Target => {
    const task = open().find((each) => each.title === title);
    return task ? { task } : { title };
  };
  const chosen = once((): Target => {
    const task = options.new ? undefined : chooseTask(workspace, options.task);
    return task ? { task: requireOpen(task) } : { title: options.new ? checkTitle(options.new) : fallback };
  });
  return ({ isRule, taskTitle, line }) => {
    if (options.task || options.new) return chosen();
    if (options.project || isRule) return rules();
    if (!taskTitle) return chosen();
    const title = clean(taskTitle.slice(0, LIMITS.raw));
    if ([...title].length > LIMITS.title)
      throw badLine(line, `is under a task title of over ${LIMITS.title} characters. Shorten the heading.`);
    return titled(title);
  };
}

export function plan(workspace: Workspace, statements: Statement[], options: Options, fallback: string): Batch[] {
  const targetOf = targeter(workspace, options, fallback);
  const batches = new Map<string, Batch & { known: Set<string>; room: number }>();
  const identity = ({ kind, text }: { kind: string; text: string }): string => `${kind} ${text}`;
  for (const statement of statements) {
    const target = targetOf(statement);
    const name = nameOf(target);
    if (!batches.has(name)) {
      const items = "rules" in target ? target.rules.items : "task" in target ? target.task.items : [];
      const inForce = items.filter(isInForce);
      batches.set(name, { name, target, statements: [], known: new Set(inForce.map(identity)), room: LIMITS.items - items.length });
    }
    const batch = batches.get(name);
    if (!batch || batch.known.has(identity(statement.draft))) continue;
    batch.known.add(identity(statement.draft));
    if (batch.statements.push(statement) > batch.room)
      throw badLine(statement.line, `would take ${name} past ${LIMITS.items} items. Import fewer.`);
  }
  return [...batches.values()].filter((batch) => batch.statements.length);
}

/** One write for each batch. */
export function store({ project, worktree }: Workspace, { target, statements }: Batch): void {
  const at = Date.now();
  const fill = <S extends Sheet>(empty: S): S => {
    const drafts = statements.map(({ draft }) => draft);
    const { sheet, ids } = record(empty, drafts, { at });
    const ticked = ids.filter((_, index) => statements[index]?.ticked && canBeDone(statements[index].draft.kind));
    return ticked.reduce((current, id) => changeStatus(current, { id, status: "done", basis: "user" }, { at }), sheet);
  };
  if ("rules" in target) return void changeRules(project, fill);
  const task =
    "task" in target ? changeTask(project, target.task.id, fill) : createTask(project, { ...target, worktree, startedAt: at }, fill);
  ifPossible(() => noteUse(project, task, at));
}
