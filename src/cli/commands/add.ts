import { Refusal } from "../../base/refusal.ts";
import { isRule, type ListId, listIdOf } from "../../core/items/ids.ts";
import { ExactItem, NewItem } from "../../core/items/input.ts";
import { findItem } from "../../core/items/list.ts";
import { ItemIdSchema, Kind } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { MASK } from "../../core/mask/mask.ts";
import { kindLabelled } from "../../core/render/lines.ts";
import { findStanding } from "../../core/standing/reach.ts";
import { applyRequest, type Outcome } from "../../operations/items/apply-request.ts";
import { openTask } from "../../operations/items/open-and-close.ts";
import { readList, readTask } from "../../operations/items/read-list.ts";
import {
  atMostOne,
  type Command,
  EXACT_FLAG,
  misuse,
  type Options,
  WHERE_FLAGS,
} from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { checkTitle, requireOpen, Workspace } from "../workspace.ts";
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

/** Saves an item in a list that is known from an id. */
function saveIn(workspace: Workspace, list: ListId, item: NewItem): void {
  const task = isRule(list) ? undefined : readTask(workspace.here, list);
  // A standing item is read by other chats even when its task is closed.
  const joined = item.amends ?? item.replaces?.[0];
  if (task && !(joined && findStanding([task], joined))) requireOpen(task);
  report(applyRequest(workspace.writer(), task?.id, { items: [item], updates: [] }), item);
}

export const add: Command = {
  name: "add",
  usage: "[--project] TEXT",
  count: [1, 1],
  summary: "Add a requirement to a task, or a rule to the project",
  details: "A running chat learns of it at its next prompt.",
  flags: {
    project: "As a rule for every chat in the project",
    ...TARGET_FLAGS,
    standing: "It is about the whole repository, so chats on other work read it too",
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
    const workspace = new Workspace(options, options.project || title ? "create" : undefined);
    if (title) {
      const opened = openTask(workspace.writer(), { title }, { items: [item], updates: [] });
      say(`Started ${taskName(opened.task)}. ${howToContinue(opened.task)}`);
      return report(opened, item);
    }
    if (options.project) return saveIn(workspace, "p", item);
    if (item.amends && !options.task) {
      const { kind } = findItem(readList(workspace.here, listIdOf(item.amends)), item.amends);
      return saveIn(workspace, listIdOf(item.amends), options.kind ? item : { ...item, kind });
    }
    const task = workspace.currentTask(options.task);
    if (!task) {
      throw new Refusal(
        "no_task",
        'No task is open here. Add --project for a rule for every chat, or --new "TITLE" to start a task.',
      );
    }
    saveIn(workspace, task.id, item);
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
  run([given, text], options) {
    const id = validate(ItemIdSchema, given, "The id");
    const workspace = new Workspace(options);
    const old = findItem(readList(workspace.here, listIdOf(id)), id);
    if (
      text === undefined &&
      [options.kind, options.why, options.context].every((flag) => flag === undefined)
    )
      throw misuse("Give the new text, or --kind, --why or --context.");
    const fields = { text: text ?? old.text, kind: kindOf(options) ?? old.kind, replaces: [id] };
    // Words that are kept are not masked a second time.
    const item = checkItem(
      fields,
      text === undefined && old.exact ? { ...options, exact: "yes" } : options,
    );
    // An agent's reason for its guess does not become the user's.
    const why = item.why ?? (old.basis === "user" ? old.why : undefined);
    const context = item.context ?? old.context;
    const scope = isRule(id) ? "project" : "task";
    saveIn(workspace, listIdOf(id), { ...item, why, context, scope });
  },
};
