/*!
 * Intent Loop: SubagentStart. Runs when the agent starts a helper. Gives it the project rules and the task's constraints and rejections.
 * Reads:  the event on stdin; PLUGIN_DATA; .git pointers at or above the chat's folder.
 * Writes: in PLUGIN_DATA only: the time; the key, once; an error code if it fails.
 * Never:  writes an item, reads a transcript, uses the network or starts a process.
 */
import { EMPTY, joinSnapshot } from "../intent/snapshot.ts";
import { leave, runHook } from "./common/run-hook.ts";
import { readNotes } from "./context/notes.ts";

runHook("SubagentStart", (event, chat) => {
  const { rules, task } = readNotes(chat, event.cwd);
  leave(chat, { kind: "helper" });
  if (!rules.total && !task?.firm) return;
  //! Constraints and rejections are a task's first lines. Its goals are the parent's to hand out.
  const firm = task ? { ...task, lines: task.lines.slice(0, task.firm), total: task.firm, lifted: [], hidden: "" } : EMPTY;
  return joinSnapshot({ ...rules, lifted: [] }, firm, ["You are a helper in this chat: keep to these while you do your part."]);
});
