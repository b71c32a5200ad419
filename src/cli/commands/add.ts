import { Refusal } from "../../base/refusal.ts";
import { isRule, listIdOf, type TaskId } from "../../core/items/ids.ts";
import { ExactItem, NewItem } from "../../core/items/input.ts";
import { findItem, isConfirmedRule } from "../../core/items/list.ts";
import { type ItemRequest, withIds } from "../../core/items/request.ts";
import { type Item, Kind } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { MASK } from "../../core/mask/mask.ts";
import { kindLabelled } from "../../core/render/lines.ts";
import { applyRequest, type Outcome } from "../../operations/items/apply-request.ts";
import { openTask } from "../../operations/items/open-and-close.ts";
import { readList, readTask } from "../../operations/items/read-list.ts";
import { idFollower, resolveRequest } from "../../operations/items/resolve-request.ts";
import {
  atMostOne,
  type Command,
  EXACT_FLAG,
  misuse,
  type Options,
  WHERE_FLAGS,
} from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { checkTaskId, checkTitle, requireOpen, Workspace } from "../workspace.ts";
import { howToContinue, sayOtherChanges } from "./item-status.ts";

const WORD_FLAGS = {
  "why TEXT": "The reason",
  "context TEXT": "What it refers to, if it cannot stand alone",
  ...EXACT_FLAG,
};

export const TARGET_FLAGS = {
  "task ID": "To this task (default: the one used last)",
  "new TITLE": "To a new task with this title",
};

/** Takes a kind by its name, or by the label that `show` prints. */
export function kindOf({ kind }: Options): Kind | undefined {
  return kind ? validate(Kind, kindLabelled(kind) ?? kind.toLowerCase(), "--kind") : undefined;
}

/** The item that the flags describe, with `fields` on top. */
function checkItem(fields: object, { why, context, amends, exact }: Options): NewItem {
  const item = { basis: "user", why, context, amends, ...fields };
  return validate(exact ? ExactItem : NewItem, item, "The item");
}

function report({ items, written, warnings }: Outcome, item: NewItem): void {
  sayAll(items.map(itemLine));
  sayOtherChanges(written, [...items.map(({ id }) => id), ...(item.replaces ?? [])]);
  sayAll(warnings, "dim");
  if (warnings.some((warning) => warning.includes(MASK)))
    say("If it is no credential, replace the item with --exact.", "dim");
}

/** What the person adds as a rule needs no other warrant. `isPassing` leaves it unconfirmed. */
function requestFor(
  workspace: Workspace,
  task: TaskId | undefined,
  item: NewItem,
  isPassing: boolean,
): ItemRequest {
  const asked = withIds({ items: [item], updates: [] }, idFollower(workspace.here));
  const warrant = isPassing ? "proof" : "yes";
  const { items } = resolveRequest(workspace.writer(), task, asked);
  return { items: items.map((it) => (it.standing ? { ...it, warrant } : it)), updates: [] };
}

/** Saves an item in a task, or with none in the rules. */
function save(
  workspace: Workspace,
  task: TaskId | undefined,
  item: NewItem,
  isPassing: boolean,
): void {
  if (task) requireOpen(readTask(workspace.here, task));
  const request = requestFor(workspace, task, item, isPassing);
  report(applyRequest(workspace.writer(), task, request), item);
}

/** The item that an id leads to, and its task unless it is a rule. */
function findNamed(workspace: Workspace, given: string): { old: Item; task?: TaskId } {
  const [id = ""] = workspace.itemIds([given]);
  const old = findItem(readList(workspace.here, listIdOf(id)), id);
  return { old, task: isRule(id) ? undefined : listIdOf(id) };
}

export const add: Command = {
  name: "add",
  usage: "[--project] TEXT",
  count: [1, 1],
  summary: "Add a requirement to a task, or a rule to the project",
  details: "A running chat learns of it at its next prompt.",
  flags: {
    project: "As a confirmed rule, for every chat in the project",
    ...TARGET_FLAGS,
    standing: "As a rule said in passing: a chat may change it, and `export --into` leaves it out",
    "kind KIND":
      'constraint (default), goal, criterion ("done when"), preference, rejected ("ruled out") or question',
    "amends ID": "It changes part of this item: both hold, and the new one wins",
    ...WORD_FLAGS,
    ...WHERE_FLAGS,
  },
  example: 'add --project "Never force-push"',
  run([text], options) {
    atMostOne(options, "project", "task", "new");
    atMostOne(options, "amends", "new");
    const scope = options.project ? "project" : "task";
    atMostOne(options, "project", "standing");
    const standing = options.standing ? true : undefined;
    const item = checkItem(
      { text, kind: kindOf(options) ?? "constraint", scope, standing },
      options,
    );
    const title = options.new && checkTitle(options.new);
    const workspace = new Workspace(
      options,
      options.project || standing || title ? "create" : undefined,
    );
    if (title) {
      const request = requestFor(workspace, undefined, item, !!standing);
      const opened = openTask(workspace.writer(), { title }, request);
      say(`Started ${taskName(opened.task)}. ${howToContinue(opened.task)}`);
      return report(opened, item);
    }
    if (item.amends) {
      const { old, task } = findNamed(workspace, item.amends);
      const amendment = { ...item, kind: options.kind ? item.kind : old.kind };
      const isPassing = !options.project && (!!standing || !isConfirmedRule(old));
      return save(workspace, options.task ? checkTaskId(options.task) : task, amendment, isPassing);
    }
    if (options.project || standing)
      return save(workspace, options.task && checkTaskId(options.task), item, !!standing);
    const task = workspace.currentTask(options.task);
    if (!task) {
      throw new Refusal(
        "no_task",
        'No task is open here. Add --project for a rule for every chat, or --new "TITLE" to start a task.',
      );
    }
    save(workspace, task.id, item, false);
    if (!options.task) say(`Added to ${taskName(task)}. Use --task for another.`, "dim");
  },
};

export const replace: Command = {
  name: "replace",
  usage: "ID [TEXT]",
  count: [1, 2],
  summary: "Correct an item; the old wording is listed as no longer in force",
  details:
    'Its words, kind, reason and context stay unless you give others. --why "" takes the reason away.',
  flags: { "kind KIND": "Another kind", ...WORD_FLAGS, ...WHERE_FLAGS },
  example: 'replace t1.2 "Keep the public API of billing/ unchanged"',
  run([given = "", text], options) {
    const workspace = new Workspace(options);
    const { old, task } = findNamed(workspace, given);
    if (
      text === undefined &&
      [options.kind, options.why, options.context].every((flag) => flag === undefined)
    )
      throw misuse("Give the new text, or --kind, --why or --context.");
    const fields = {
      text: text ?? old.text,
      kind: kindOf(options) ?? old.kind,
      replaces: [old.id],
    };
    // Words that are kept are not masked a second time.
    const item = checkItem(
      fields,
      text === undefined && old.exact ? { ...options, exact: "yes" } : options,
    );
    // An agent's reason for its guess does not become the user's.
    const why = item.why ?? (old.basis === "user" ? old.why : undefined);
    const context = item.context ?? old.context;
    save(workspace, task, { ...item, why, context }, !!old.passing);
  },
};
