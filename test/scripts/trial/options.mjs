// What a trial is asked to play: a chat file, and what the command line changes in it.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const USAGE = `Usage: npm run trial -- CHAT [OPTIONS]
CHAT is a JSON file, or the name of one in test/scripts/trial/chats, such as debug.
  --without           play it without the plugin
  --rival             play it without the plugin, and with rival.md as the repository's AGENTS.md
  --compact TURN      compact before that turn; likewise --clear for /clear, and --new for a new chat
  --worktree TURN     open a chat in a new worktree before that turn
  --read-only TURN    open a chat with a read-only sandbox before that turn
  --relay FOLDER      put the relay there, and not in a temporary folder
  --handover          dismiss whoever answers when Codex replaces the history, for a fresh one
  --save FILE         keep every answer of this run
  --replay FILE       answer from a saved run, up to --from TURN or else to its end
  --ending NAME       then play one of the chat's endings, and grade the repository by its scripts`;

const BREAKS = ["compact", "clear", "new", "worktree", "read-only"];
const STRINGS = [...BREAKS, "relay", "save", "replay", "from", "ending"];
const NO_EXPECTATIONS = { statesSomething: [], lasting: [], ended: [], never: [] };
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

export function readOptions() {
  const options = Object.fromEntries(STRINGS.map((name) => [name, { type: "string" }]));
  const flags = Object.fromEntries(
    ["without", "rival", "handover"].map((name) => [name, { type: "boolean" }]),
  );
  const { values, positionals } = parseArgs({
    options: { ...options, ...flags },
    allowPositionals: true,
  });
  const named = fileURLToPath(new URL(`chats/${positionals[0]}.json`, import.meta.url));
  const file = [positionals[0], named].find((path) => path && existsSync(path));
  if (!file) throw new Error("Name a chat.");
  const chat = { ...NO_EXPECTATIONS, ...readJson(file) };

  for (const name of [...BREAKS, "from"].filter((each) => values[each])) {
    const turn = chat.turns[values[name] - 1];
    if (!turn) throw new Error(`--${name} takes a turn from 1 to ${chat.turns.length}.`);
    if (name !== "from") turn.before = name;
  }
  const ending = chat.endings?.[values.ending];
  if (values.ending && !ending)
    throw new Error(`The endings of this chat are: ${Object.keys(chat.endings ?? {}).join(", ")}.`);
  return {
    ...values,
    without: values.without || values.rival,
    chat,
    ending: ending && {
      before: ending.before,
      closes: ending.closes,
      ...chat.lastRequests[ending.request],
    },
    replay: values.replay && readJson(values.replay),
    from: Number(values.from ?? Infinity),
  };
}
