import * as v from "valibot";
import { taskName } from "../../intent/render.ts";
import { openCriteria } from "../../intent/sheet.ts";
import { closeTask } from "../../ledger/project.ts";
import { ifPossible } from "../../store/publish.ts";
import { changeChat, requireTask } from "../call.ts";
import { firstPage } from "../page.ts";
import { defineTool, listed, shown, token } from "./tool.ts";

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
    const open = openCriteria(task);
    const items = firstPage(shown(call, open));
    if (items.length < open.length)
      call.warnings.push(`${open.length - items.length} more criteria are open. Read them with intent_show and task.`);
    return {
      fields: { task: { id: task.id, title: task.title, status: task.status }, items },
      lines: [`Closed ${taskName(task)}`, ...listed(items).map((line) => `Still open: ${line}`)],
    };
  },
});
