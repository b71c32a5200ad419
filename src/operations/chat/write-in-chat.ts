// What a chat's calls do to its task, with the revisions that let a rewind undo it.
import { bestEffort } from "../../base/retry.ts";
import type { TaskId } from "../../core/items/ids.ts";
import type { ItemRequest } from "../../core/items/request.ts";
import type { Task } from "../../core/items/schema.ts";
import { applyRequest, type Outcome } from "../items/apply-request.ts";
import { closeTask, type Opened, type Opening, openTask } from "../items/open-and-close.ts";
import { readTasks, taskIds } from "../items/read-list.ts";
import { changeTask, type ListChange, latest, type Writer } from "../items/write-list.ts";
import type { Chat } from "./chat.ts";
import { beginPeriod, isInPeriod, lastRevision, writerOf } from "./periods.ts";

/** What came of a request, and the chat as it was left. */
export type ChatOutcome = Outcome & { chat: Chat };

/** A repeated start finds the task that it made, even if it was cut short before linking. */
export function findRepeat(chat: Chat, title?: string): TaskId | undefined {
  const ids = [...new Set([chat.task, taskIds(chat.here)[0]])].filter((id) => id !== undefined);
  const isOurs = (task: Task): boolean => task.id === chat.task || task.startedBy === chat.id;
  const tasks = [...readTasks(chat.here, () => {}, ids)];
  return tasks.find((task) => task.status === "open" && task.title === title && isOurs(task))?.id;
}

/** A change to the rules raises the chat's revision too, so that a rewind can place it in time. */
function raiseRevision(chat: Chat, writer: Writer, { written }: Outcome): Chat {
  const [{ task }, { chatRevision = 0 }] = [chat, writer];
  if (!written.some(({ before, after }) => after.id === "p" && before !== after)) return chat;
  if (!task) return bestEffort(() => beginPeriod(chat, undefined, chatRevision)) ?? chat;
  if ((latest(written, task)?.revision ?? 0) >= chatRevision) return chat;
  // An edit that gives a new object is written, though nothing in it has changed.
  const touch = (stored: Task): Task => (stored.revision < chatRevision ? { ...stored } : stored);
  bestEffort(() => changeTask(writer, task, touch));
  return chat;
}

/** Links a chat to a new or a stored task, and carries out a request there. */
export function startInChat(
  chat: Chat,
  opening: Opening,
  request: ItemRequest,
  onlyAdds?: boolean,
): Opened & { chat: Chat } {
  const id = opening.id ?? findRepeat(chat, opening.title);
  const staysLinked = !!id && id === chat.task && isInPeriod(chat);
  const after = lastRevision(chat);
  const writer = { ...writerOf(chat), onlyAdds, chatRevision: after + 1 };
  let linked = chat;
  const link = (task: Task): void => {
    if (!staysLinked) linked = beginPeriod(chat, task.id, task.revision);
  };
  const resolved = { ...opening, id, after: staysLinked ? undefined : after };
  const opened = openTask(writer, resolved, request, link);
  return { ...opened, chat: raiseRevision(linked, writer, opened) };
}

export function recordInChat(chat: Chat, request: ItemRequest, onlyAdds: boolean): ChatOutcome {
  // A chat that comes back from another project takes its task up again, at a higher revision.
  if (chat.task && !isInPeriod(chat))
    return startInChat(chat, { id: chat.task }, request, onlyAdds);
  const writer = { ...writerOf(chat), onlyAdds, chatRevision: lastRevision(chat) + 1 };
  const outcome = applyRequest(writer, chat.task, request);
  return { ...outcome, chat: raiseRevision(chat, writer, outcome) };
}

export function closeInChat(chat: Chat, task: TaskId): { chat: Chat; written: ListChange<Task> } {
  const written = closeTask(writerOf(chat), task);
  // The link has lapsed already. Removing it keeps the task away if another chat reopens it.
  const unlinked = bestEffort(() => beginPeriod(chat, undefined, written.after.revision));
  return { written, chat: unlinked ?? { ...chat, task: undefined } };
}
