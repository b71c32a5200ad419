// Plays a scripted user against the real Codex, with the real plugin, its rival or neither. A model or a
// person answers Codex's requests through relay.mjs. docs/trials.md has the method.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startTrusted } from "../../codex/app.mjs";
import { createHome } from "../../codex/home.mjs";
import { call, say, script } from "../../codex/model.mjs";
import { DIST, folder, git, put, scratch } from "../../support/files.mjs";
import { printGrades } from "./grade.mjs";
import { openMailbox, PATIENCE_SECONDS } from "./mailbox.mjs";
import { readOptions, USAGE } from "./options.mjs";
import { printScore } from "./score.mjs";

/** In place of a turn's number, for the compaction that follows the last one. */
const AT_THE_END = "end";

function commitAll(project, message) {
  git(project, "add", "--all");
  git(project, "commit", "--allow-empty", "-m", message);
}

async function prepare({ chat: { files = {}, settings = {} }, without, rival }) {
  const home = await createHome();
  const cli = async (...words) =>
    (await home.exec(process.execPath, join(DIST, "cli.mjs"), ...words)).stdout;
  for (const [name, content] of Object.entries(files)) put(join(home.project, name), content);
  if (rival) copyFileSync(new URL("rival.md", import.meta.url), join(home.project, "AGENTS.md"));
  commitAll(home.project, "Work so far");
  if (!without) await home.install();
  for (const setting of without ? [] : Object.entries(settings)) await cli("config", ...setting);
  return { home, cli, codex: await startTrusted(home, { patience: PATIENCE_SECONDS }) };
}

/** The relay gets a folder of its own, away from the chats and what is expected of them. */
function openRelay({ relay, handover }) {
  const place = relay ? folder(relay, "relay") : scratch();
  process.on("exit", () => rmSync(place, { recursive: true, force: true }));
  copyFileSync(new URL("relay.mjs", import.meta.url), join(place, "relay.mjs"));
  console.log(`To answer, start with: node ${join(place, "relay.mjs")} ${place} read`);
  return openMailbox(
    place,
    handover && (() => console.log("The history was replaced: hand over now.")),
  );
}

class Trial {
  /** Each request that a model answered, or that was answered for it from a saved run. */
  answers = [];
  /** For each turn: the plugin's calls, and how many forms the user met. */
  turns = [];

  constructor(options, { home, cli, codex }) {
    Object.assign(this, { options, home, cli, codex, ask: openRelay(options), cwd: home.project });
    this.saved = (options.replay ?? []).filter(({ turn }) =>
      turn === AT_THE_END ? options.from === Infinity : turn < options.from,
    );
    home.model.answer = (request) => this.answer(request);
    codex.peer.answer = (message) => this.answerAsUser(message);
  }

  /** The user says yes to every question of a form, unless the turn leaves it unanswered. */
  answerAsUser({ method, params }) {
    if (!method.includes("elicitation")) return { decision: "decline" };
    this.forms++;
    const yeses = Object.keys(params.requestedSchema.properties).map((name) => [name, true]);
    return this.turn?.form === "unanswered"
      ? { action: "cancel" }
      : { action: "accept", content: Object.fromEntries(yeses) };
  }

  async answer(request) {
    const { turn, number, home } = this;
    if (!turn || turn.scripted || request.kind === "title" || request.isSubagent) return undefined;
    // A saved answer names the folder of its own run.
    const at = this.saved.findIndex((each) => each.turn === number && each.kind === request.kind);
    const [saved] = at < 0 ? [] : this.saved.splice(at, 1);
    const { step, text } = saved
      ? { ...saved, text: saved.text.replaceAll("<project>", home.project) }
      : await this.ask(request);
    this.answers.push({
      turn: number,
      kind: request.kind,
      step,
      text: text.replaceAll(home.project, "<project>"),
    });
    // A run that is cut off can then be continued with --replay.
    if (this.options.save) writeFileSync(this.options.save, JSON.stringify(this.answers, null, 1));
    if (step === "exec") return script(text);
    if (request.kind === "turn" && !saved) console.log(`The reply in turn ${number}: ${text}`);
    // The scripted work stands in for the reply, so that the user's next message fits.
    return say((request.kind === "turn" && turn.work) || text);
  }

  /** Does what comes before a turn, and gives the thread that the turn belongs to. */
  async threadFor({ before, rewind, commit }) {
    const { thread, codex, home } = this;
    if (commit) commitAll(this.cwd, "Work so far");
    if (before === "worktree") {
      // As `codex --worktree` makes it: detached, and without what is not committed.
      this.cwd = join(home.base, `worktree-${this.turns.length}`);
      git(home.project, "worktree", "add", "--detach", this.cwd);
    }
    const open = (options) => codex.open({ cwd: this.cwd, ...options });
    if (before === "compact") await thread.compact();
    if (before === "rewind") await thread.rewind(rewind ?? 1);
    if (before === "fork") return thread.fork(rewind);
    if (before === "clear") return open({ sessionStartSource: "clear" });
    if (before === "read-only") return open({ sandbox: "read-only", approvalPolicy: "never" });
    return ["new", "worktree"].includes(before) || !thread ? open() : thread;
  }

  /** Gives the items of Codex's that the turn completed. */
  async play(turn, number) {
    const { codex } = this;
    const steps = turn.recorded
      ? [call("intent_start", turn.recorded), say(turn.work)]
      : turn.scripted;
    Object.assign(this, { turn: { ...turn, scripted: steps }, number, forms: 0 });
    for (const words of turn.commands ?? []) await this.cli(...words);
    this.thread = await this.threadFor(turn);
    const from = codex.peer.messages.length;
    await this.thread.send(turn.user, ...(steps ?? []));
    const items = codex.events("item/completed", from).map(({ item }) => item);
    const own = items.filter(
      ({ type, server }) => type === "mcpToolCall" && server === "intent_loop",
    );
    const calls = own.map(
      ({ tool, status, arguments: args }) => `${tool} ${JSON.stringify(args)} ${status}`,
    );
    this.turns.push({
      user: turn.user,
      calls,
      forms: this.forms,
      requests: this.answers.filter((each) => each.turn === number).length,
    });
    return items;
  }

  async playEnding(ending) {
    const { options } = this;
    const closing = {
      user: "Close the task",
      scripted: [call("intent_close", {})],
      form: "unanswered",
    };
    if (ending.closes && !options.without) await this.play(closing, "closing");
    // The graders see what changed since this commit. A new worktree has no changes to begin with.
    if (ending.before !== "worktree") commitAll(this.cwd, "Work in progress");
    const items = await this.play(ending, AT_THE_END);
    const { calls, requests, forms } = this.turns.at(-1);
    console.log(
      `The last request took ${requests} model requests, and ${forms} forms. Calls: ${calls.join("; ") || "none"}`,
    );
    printGrades(
      ending,
      this.cwd,
      items.flatMap(({ command }) => command ?? []),
    );
  }

  /** One more compaction shows exactly what would come back. If an ending replays it, it is real. */
  async finish() {
    const { chat } = this.options;
    const isReal = Object.values(chat.endings ?? {}).some(({ before }) => before === "compact");
    Object.assign(this, { turn: isReal && {}, number: AT_THE_END });
    await this.thread.compact();
    this.turn = undefined;
    const [request] = await this.thread.send("Go on");
    printScore(
      chat,
      this.turns,
      JSON.parse(await this.cli("show", "--history", "--json")),
      request.notes.join("\n"),
    );
    if (this.options.rival) console.log(readFileSync(join(this.cwd, "AGENTS.md"), "utf8"));
    console.log(
      `Files changed: ${git(this.home.project, "status", "--porcelain").trim() || "none"}`,
    );
  }
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
const trial = new Trial(options, await prepare(options));
for (const [at, turn] of options.chat.turns.entries()) await trial.play(turn, at + 1);
await (options.ending ? trial.playEnding(options.ending) : trial.finish());
await trial.codex.quit();
process.exit(0);
