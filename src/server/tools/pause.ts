import * as v from "valibot";
import { setPaused } from "../../operations/chat/pause.ts";
import { refuseInGoalTurn, turnToNote } from "../caller/authority.ts";
import { defineTool, token } from "./tool.ts";

export const pause = defineTool({
  name: "intent_pause",
  description: "Pause or resume restoring in this chat.",
  input: v.strictObject({ paused: v.boolean(), token }),
  effect: "writes",
  parentOnly: true,
  async run({ paused }, { chat, caller }) {
    if (paused) refuseInGoalTurn(chat, caller);
    const line = paused
      ? "Paused. The hooks write and restore nothing in this chat."
      : "Intent Loop is on in this chat.";
    const turn = turnToNote(chat, caller, paused);
    return { chat: setPaused(chat, paused, turn), fields: { paused }, lines: [line] };
  },
});
