// Plays a scripted user against the real Codex and the real plugin. A model or a person answers
// Codex's requests through relay.mjs. docs/trials.md has the method.
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { startTrusted } from "../../codex/app.mjs";
import { createHome } from "../../codex/home.mjs";
import { call, say, script } from "../../codex/model.mjs";
import { DIST, git, put, scratch } from "../../support/files.mjs";
import { YES } from "../../support/world.mjs";
import { openMailbox, PATIENCE_SECONDS } from "./mailbox.mjs";
import { printScore } from "./score.mjs";

const USAGE = `Usage: npm run trial -- CHAT [--compact TURN] [--clear TURN] [--handover]
CHAT is a JSON file, or the name of one in test/scripts/trial/chats, such as debug.
--compact and --clear act before that turn. With --handover, the relay dismisses whoever answers
each time that Codex replaces the history, so that a fresh one can take over.`;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function readRequest() {
  const options = {
    compact: { type: "string" },
    clear: { type: "string" },
    handover: { type: "boolean" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const file = [positionals[0], here(`chats/${positionals[0]}.json`)].find(
    (path) => path && existsSync(path),
  );
  if (!file) throw new Error("Name a chat.");
  const chat = {
    statesSomething: [],
    lasting: [],
    ended: [],
    never: [],
    ...JSON.parse(readFileSync(file, "utf8")),
  };
  for (const action of ["compact", "clear"].filter((name) => values[name])) {
    const turn = chat.turns[values[action] - 1];
    if (!turn) throw new Error(`--${action} takes a turn from 1 to ${chat.turns.length}.`);
    turn.before = action;
  }
  return { chat, handover: values.handover };
}

async function prepare({ files = {}, settings = {} }) {
  const home = await createHome();
  const cli = async (...words) =>
    (await home.exec(process.execPath, join(DIST, "cli.mjs"), ...words)).stdout;
  for (const [name, content] of Object.entries(files)) put(join(home.project, name), content);
  git(home.project, "add", ".");
  git(home.project, "commit", "--allow-empty", "-m", "Work so far");
  await home.install();
  for (const setting of Object.entries(settings)) await cli("config", ...setting);
  const codex = await startTrusted(home, { patience: PATIENCE_SECONDS });
  codex.peer.answer = ({ method }) =>
    method.includes("elicitation") ? YES : { decision: "decline" };
  return { home, cli, codex };
}

/** Does what comes before a turn, and gives the thread that the turn belongs to. */
async function threadFor({ before, rewind }, thread, codex) {
  if (before === "compact") await thread.compact();
  if (before === "rewind") await thread.rewind(rewind ?? 1);
  if (before === "fork") return thread.fork(rewind);
  return before === "clear" ? codex.open({ sessionStartSource: "clear" }) : thread;
}

async function play(chat, handover) {
  const { home, cli, codex } = await prepare(chat);
  // The relay gets a folder of its own, away from the chats and what is expected of them.
  const folder = scratch();
  copyFileSync(here("relay.mjs"), join(folder, "relay.mjs"));
  const ask = openMailbox(
    folder,
    handover && (() => console.log("The history was replaced: hand over now.")),
  );
  console.log(`To answer, start with: node ${join(folder, "relay.mjs")} ${folder} read`);

  let turn;
  home.model.answer = async (request) => {
    if (!turn || turn.recorded || request.kind === "title" || request.isSubagent) return undefined;
    const { step, text } = await ask(request);
    if (step === "exec") return script(text);
    if (request.kind === "turn" && !turn.work) console.log(`The reply: ${text}`);
    // The scripted work stands in for the reply, so that the user's next message fits.
    return say((request.kind === "turn" && turn.work) || text);
  };

  const calls = [];
  let thread = await codex.open();
  for (const next of chat.turns) {
    thread = await threadFor(next, thread, codex);
    turn = next;
    const from = codex.peer.messages.length;
    await thread.send(
      turn.user,
      ...(turn.recorded ? [call("intent_start", turn.recorded), say(turn.work)] : []),
    );
    const items = codex.events("item/completed", from).map(({ item }) => item);
    const own = items.filter(
      ({ type, server }) => type === "mcpToolCall" && server === "intent_loop",
    );
    calls.push(
      own.map(({ tool, status, arguments: args }) => `${tool} ${JSON.stringify(args)} ${status}`),
    );
  }

  // One more compaction, scripted, shows exactly what would come back.
  turn = undefined;
  await thread.compact();
  const [request] = await thread.send("Go on");
  await codex.quit();
  printScore(
    chat,
    calls,
    JSON.parse(await cli("show", "--history", "--json")),
    request.notes.join("\n"),
  );
  console.log(`Files changed: ${git(home.project, "status", "--porcelain").trim() || "none"}`);
}

let request;
try {
  request = readRequest();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
await play(request.chat, request.handover);
process.exit(0);
