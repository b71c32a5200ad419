import { hmac } from "../../base/hash.ts";
import type { NewItem } from "../../core/items/input.ts";
import { openChat } from "../chat/chat.ts";
import { logCall } from "../chat/log-call.ts";
import { startInChat } from "../chat/write-in-chat.ts";
import { applyRequest } from "../items/apply-request.ts";
import { findProject } from "../project/find-project.ts";
import { openStore } from "./data-folder.ts";

const RULE: NewItem = {
  text: "Never force-push",
  kind: "constraint",
  basis: "user",
  warrant: "yes",
};
const KEPT = "Keep the public API of billing/ unchanged";
const ITEMS: NewItem[] = [
  { text: KEPT, kind: "constraint", basis: "user" },
  { text: "Plan only, no edits", kind: "constraint", basis: "user" },
  { text: "Implement the plan", kind: "goal", basis: "user", replaces: ["t1.2"] },
];

/** What every hook that gives context must give of the sample. */
export const SAMPLE_TEXTS = [RULE.text, KEPT];

/** Fills a new data folder with a rule and a task, for a chat that has yet to be given them. */
export function storeSample(data: string, folder: string, session: string): void {
  const store = openStore(data);
  const here = findProject(store, folder);
  applyRequest({ here, key: store.key, at: Date.now() }, undefined, { items: [RULE], updates: [] });
  const id = hmac(store.key, session);
  const unlinked = openChat(store, { id, byToken: false, locate: () => here });
  const request = { items: ITEMS, updates: [] };
  const { chat, written } = startInChat(unlinked, { title: "Sample task" }, request);
  logCall(unlinked, chat, { written });
}
