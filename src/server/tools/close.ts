import * as v from "valibot";
import { closeTask } from "../../ledger/project.ts";
import { ifPossible } from "../../store/publish.ts";
import { changeChat, requireTask } from "../call.ts";
import { firstPage } from "../page.ts";
import { defineTool, listed, named, shown, token } from "./tool.ts";

export const close = defineTool({
  name: "intent_close",
  description: "Close this chat's task, only when the user says so. It is no longer restored or offered. Returns the criteria still open.",
  input: v.strictObject({ token }),
  effect: "writes",
  parentOnly: true,
  run(_, call) {
    const task = closeTask(call.project, requireTask(call));
    // The link has lapsed already. Removing it keeps the task from coming back here if another chat reopens it.
    ifPossible(() => changeChat(call, { link: undefined }));
    const open = task.items.filter(({ kind, status }) => kind === "criterion" && status === "open");
    const items = firstPage(shown(call, open));
    if (items.length < open.length)
      call.warnings.push(`${open.length - items.length} more criteria are open. Read them with intent_show and task.`);
    return {
      fields: { task: { id: task.id, title: task.title, status: task.status }, items },
      lines: [`Closed ${named(task)}`, ...listed(items).map((line) => `Still open: ${line}`)],
    };
  },
});
