import * as v from "valibot";
import { appendCandidate, OWED } from "../../store/candidates.ts";
import { notSaved } from "../../store/problems.ts";
import { changeChat } from "../call.ts";
import { defineTool, token } from "./tool.ts";

export const pause = defineTool({
  name: "intent_pause",
  description: "Pause or unpause Intent Loop in this chat, only when the user says so. While paused, its hooks write and restore nothing.",
  input: v.strictObject({ paused: v.boolean(), token }),
  effect: "writes",
  parentOnly: true,
  run({ paused }, call) {
    if (paused) changeChat(call, { paused });
    else if (call.state.paused) {
      // The chat may have been compacted unseen, so the debt is noted before the pause ends.
      try {
        appendCandidate(call.data, call.caller.chat, { kind: "sync", seen: OWED });
      } catch (error) {
        throw notSaved(call.data, error);
      }
      changeChat(call, { paused: undefined, unpausedIn: call.caller.turn });
    }
    return {
      fields: { paused },
      lines: [paused ? "Paused. The hooks write and restore nothing in this chat." : "Intent Loop is on in this chat."],
    };
  },
});
