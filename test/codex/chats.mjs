// A tracked chat in the real Codex, and the moves of a scripted model.
import { join } from "node:path";
import { DIST } from "../support/files.mjs";
import { YES } from "../support/world.mjs";
import { startCodex } from "./app.mjs";
import { trustedHome } from "./home.mjs";
import { call } from "./model.mjs";

/** A chat of two turns, the second of which starts task t1. The user says yes to every rule. */
export async function tracking(...items) {
  const home = await trustedHome();
  const codex = await startCodex(home);
  codex.peer.answer = () => YES;
  const chat = await codex.open();
  await codex.serverReady();
  await chat.send("Hello");
  await chat.send("Track this", call("intent_start", { title: "Billing", items }));
  const cli = async (...words) => (await home.exec("node", join(DIST, "cli.mjs"), ...words)).stdout;
  return { home, codex, chat, cli };
}

export const record = (...items) => call("intent_record", { items });

/** Calls intent_sync with the last revision in the conversation. */
export function sync({ body }) {
  const conversation = JSON.stringify(body.input.filter(({ tools }) => !tools));
  const revision = [...conversation.matchAll(/revision\W{1,6}(\d+)/g)].at(-1)?.[1];
  return call("intent_sync", revision ? { revision: Number(revision) } : {});
}

/** The texts in the `items` of a request's last tool result. */
export function syncedTexts({ outputs }) {
  const result = JSON.parse(outputs.at(-1));
  const reply = JSON.parse(
    (typeof result === "string" ? result : result.map(({ text }) => text).join("")).match(
      /\{.*\}/s,
    )[0],
  );
  return reply.items.map(({ text }) => text);
}

export const newest = ({ notes }) => notes.at(-1) ?? "";

/** What the plugin says in the first request after a compaction. */
export async function afterCompaction(chat) {
  await chat.compact();
  return (await chat.send("Go on"))[0].notes.join("\n");
}

export const spawnHelper = () =>
  call(
    "spawn_agent",
    { task_name: "look", message: "Look around", fork_turns: "none" },
    "collaboration",
  );
