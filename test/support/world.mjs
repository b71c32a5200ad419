// The hooks, the server and the CLI around one data folder, called in the order that Codex calls
// them. They run in this process, unless a test names a `runtime` or needs a process to kill.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CONTINUE, eventFor, HOOKS, metaFor } from "./events.mjs";
import { DIST, folder, scratch, tree } from "./files.mjs";
import { runCliHere, runHookHere, ServerHere } from "./in-process.mjs";
import { Peer } from "./peer.mjs";
import { commandFor, DENO, DENO_ENV, run } from "./runtimes.mjs";

export const YES = { action: "accept", content: { confirm: true } };
export const TROUBLE =
  "Intent Loop: something failed, so items may be missing. Run `intent-loop doctor`.";
export const OUTDATED =
  "Intent Loop: nothing is restored until `intent-loop install` upgrades its data.";
/** Two full lists, and the lines around them. */
const MOST_CONTEXT_BYTES = 20_500;
const NOTICE =
  /^$|^Intent Loop:(?:[ ,;]|[pt]?\d+(?:\.\d+)?|restored|items?|rules?|of|and|more|recorded|pending|confirmed|ended|marked done|reopened|renamed|checked|started|continued|closed|erased|copied|undid changes|to)+$/;
const PRELOAD = ["--import", new URL("./preload.mjs", import.meta.url).href];

/** Checks what holds for every run of a hook, and gives the context that it printed. */
export function contextOf({ status, stdout, stderr }, hook) {
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  const { hookSpecificOutput, systemMessage = "", ...rest } = JSON.parse(stdout);
  if (![TROUBLE, OUTDATED].includes(systemMessage))
    assert.match(systemMessage, NOTICE, "a notice holds only ids and counts");
  assert.deepEqual(rest, CONTINUE);
  if (!hookSpecificOutput) return "";
  assert.deepEqual(Object.keys(hookSpecificOutput), ["hookEventName", "additionalContext"]);
  assert.equal(hookSpecificOutput.hookEventName, HOOKS[hook].hook_event_name);
  assert.ok(Buffer.byteLength(hookSpecificOutput.additionalContext) <= MOST_CONTEXT_BYTES);
  return hookSpecificOutput.additionalContext;
}

const QUOTED = '"(?:[^"\\\\]|\\\\.)*"';
const ITEM_LINE = new RegExp(
  `^ *- (?:p|t\\d+\\.)\\d+[a-z\\d. ]*(?:\\[context: ${QUOTED}\\])?:? ?(${QUOTED})`,
  "gm",
);

/** The item texts in a snapshot. */
export function partsOf(snapshot) {
  const texts = (part = "") =>
    [...part.matchAll(ITEM_LINE)].map(([, quoted]) => JSON.parse(quoted));
  const [inForce, ended] = snapshot.split(/^No longer in force/m);
  return { inForce: texts(inForce), ended: texts(ended) };
}

export const inForce = (snapshot) => partsOf(snapshot).inForce;
export const texts = (items) => items.map(({ text }) => text);

export class World {
  /** How far ahead the processes' clocks run. */
  hoursAhead = 0;
  /** What the last hook showed the user. */
  notice = undefined;
  /** More variables for each program. */
  env = {};

  constructor({ runtime, dist = DIST, data } = {}) {
    this.base = scratch();
    Object.assign(this, {
      runtime,
      dist,
      data: data ?? join(this.base, "data"),
      project: folder(this.base, "project"),
    });
  }

  /** What a program is given in this process, or undefined if it takes a real one. */
  #here({ runtime = this.runtime, dist = this.dist, fault, flags } = {}) {
    if (runtime || dist !== DIST || flags || ["CRASH", "STOP"].includes(fault?.code)) return;
    return { env: { ...this.env, PLUGIN_DATA: this.data }, hoursAhead: this.hoursAhead, fault };
  }

  /** `fault` is as in faults.mjs, and `flags` are Node's. */
  launch(file, { runtime = this.runtime ?? "node", dist = this.dist, fault, flags = [] } = {}) {
    const preload = fault || this.hoursAhead ? PRELOAD : [];
    const { command, args, env } = commandFor(runtime, join(dist, file), this.data, [
      ...preload,
      ...flags,
    ]);
    const knobs = preload.length
      ? { FAULT: JSON.stringify(fault ?? {}), HOURS_AHEAD: `${this.hoursAhead}` }
      : {};
    return { command, args, env: { ...env, ...knobs, ...this.env, PLUGIN_DATA: this.data } };
  }

  async hook(name, event, options) {
    const { command, args, env } = this.launch(`hooks/${name}.mjs`, options);
    const isEvent = Object.getPrototypeOf(event) === Object.prototype;
    const [input, here] = [isEvent ? JSON.stringify(event) : event, this.#here(options)];
    const result = await (here
      ? runHookHere(name, { ...here, input })
      : run(command, args, { env, cwd: this.base, input }));
    assert.equal(result.inputError, undefined);
    this.notice = JSON.parse(result.stdout).systemMessage;
    return contextOf(result, name);
  }

  async server({ args: more = [], elicits = true, ...options } = {}) {
    const { command, args, env } = this.launch("server.mjs", options);
    const here = this.#here(options);
    const peer = here
      ? new ServerHere(more, here)
      : new Peer(command, [...args, ...more], { env, cwd: this.base });
    const capabilities = elicits ? { elicitation: { form: {}, url: {} } } : {};
    await peer.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities,
      clientInfo: { name: "test", version: "0" },
    });
    return peer;
  }

  /** Starts a server and waits for it to end, by when it has migrated and swept the store. */
  async maintain(options) {
    const server = await this.server(options);
    await server.request("ping");
    await server.close();
  }

  /** Makes the key, as the first chat's start does, and leaves no log. */
  async keyed() {
    await this.ok("config", "notices", "on");
    return this;
  }

  /** A chat that has started and had its first prompt, unless `hooks` is false. */
  async chat({ cwd = this.project, hooks = true, source = "startup", ...options } = {}) {
    const chat = new Chat(this, cwd, options);
    if (hooks) {
      chat.greeting = await chat.start(source);
      await chat.prompt();
    }
    return chat;
  }

  /** A chat that tracks a task with these items. */
  async tracking(items = [], { title = "The task", ...options } = {}) {
    const chat = await this.chat(options);
    await chat.ok("start", { title, items });
    return chat;
  }

  cli(words, { cwd = this.project, env: more, ...options } = {}) {
    const { args, env } = this.launch("cli.mjs", { ...options, runtime: "node" });
    const deno = [
      "run",
      "--no-config",
      "--no-prompt",
      "--allow-read",
      "--allow-write",
      "--allow-env",
      ...(words[0] === "check" ? ["--allow-run"] : []),
      args.at(-1),
    ];
    const [command, lead] = this.runtime === "deno" ? [DENO, deno] : [process.execPath, args];
    const path = words[0] === "check" && { PATH: process.env.PATH };
    const setting = {
      cwd,
      env: { ...DENO_ENV, ...env, HOME: this.base, ...path, ...more },
      input: options.input,
    };
    const here = this.#here(options);
    return here
      ? runCliHere(words, { ...here, ...setting })
      : run(command, [...lead, ...words], setting);
  }

  /** Runs the CLI, requires success, and gives its output. */
  async ok(...words) {
    const { status, stdout, stderr } = await this.cli(words);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    return words.includes("--json") ? JSON.parse(stdout) : stdout;
  }

  candidates() {
    const logs = Object.values(tree(join(this.data, "candidates")));
    return logs.flatMap((log) => log.split("\n").filter(Boolean)).map((line) => JSON.parse(line));
  }

  /** The log of uses, in a world with one project. */
  usesLog() {
    const uses = join(this.data, "uses");
    return join(uses, readdirSync(uses)[0]);
  }

  /** The newest revision of the value whose folder ends with `name`, such as `t1` or `rules`. */
  fileOf(name) {
    const path = readdirSync(this.data, { recursive: true }).find((each) =>
      new RegExp(`${name}/\\d+\\.jsonl$`).test(each),
    );
    return join(this.data, path);
  }
}

class Chat {
  id = randomUUID();
  turn = randomUUID();
  /** What the user answers when asked, and what they were asked. */
  answer = YES;
  asked = [];
  /** More of Codex's turn metadata, and the transcript's path. */
  meta = {};
  transcript = `/nowhere/rollout-${this.id}.jsonl`;
  /** The newest revision that a reply has carried. */
  revision = undefined;

  constructor(world, cwd, options) {
    Object.assign(this, { world, cwd, options });
  }

  hook(name, fields) {
    return this.world.hook(
      name,
      eventFor(name, this.id, this.cwd, {
        turn_id: this.turn,
        transcript_path: this.transcript,
        ...fields,
      }),
    );
  }

  start(source) {
    return this.hook("session-start", { source, turn_id: undefined });
  }

  prompt(prompt = "carry on") {
    this.turn = randomUUID();
    return this.hook("user-prompt-submit", { prompt });
  }

  async compact() {
    await this.hook("post-compact");
    return this.start("compact");
  }

  /** Esc Esc, then the next prompt. Gives what the start said. */
  async rewind() {
    this.transcript = `/nowhere/rollout-${this.id}_${randomUUID()}.jsonl`;
    const context = await this.start("resume");
    await this.prompt();
    return context;
  }

  /**
   * A fork that has had its first prompt. `fields` can make it a side chat, or an older Codex's.
   */
  async fork({ source = "fork", ...fields } = {}) {
    const fork = Object.assign(new Chat(this.world, this.cwd, this.options), fields);
    fork.meta = { ...this.meta, forked_from_thread_id: this.id };
    fork.greeting = await fork.start(source);
    await fork.prompt();
    return fork;
  }

  /** Ends the turn, and gives the notice that the user sees. */
  async stop() {
    await this.hook("stop");
    return this.world.notice;
  }

  async connect(options = this.options) {
    this.peer = await this.world.server(options);
    this.peer.answer = ({ params }) => {
      this.asked.push(params);
      return this.answer;
    };
  }

  /**
   * The tool's `structuredContent`, with the text for the screen as `screen`. `thread` makes it a
   * subagent's call.
   */
  async call(tool, args = {}, thread = this.id) {
    if (!this.peer) await this.connect();
    const params = {
      name: `intent_${tool}`,
      arguments: args,
      _meta: metaFor(this.id, this.cwd, this.turn, thread, this.meta),
    };
    const { result, error, died } = await this.peer.request("tools/call", params);
    if (died) return { died };
    assert.equal(error, undefined);
    assert.equal(!!result.isError, "error" in result.structuredContent);
    this.revision = result.structuredContent.revision ?? this.revision;
    return Object.defineProperty(result.structuredContent, "screen", {
      value: result.content[0].text,
    });
  }

  async ok(...call) {
    const reply = await this.call(...call);
    assert.deepEqual([reply.error, reply.died], [undefined, undefined]);
    return reply;
  }

  async refused(code, ...call) {
    const { error } = await this.call(...call);
    assert.equal(error?.code, code);
    return error.message;
  }

  async record(...items) {
    const recorded = [];
    for (let at = 0; at < items.length; at += 20)
      recorded.push(...(await this.ok("record", { items: items.slice(at, at + 20) })).items);
    return recorded;
  }

  /** The user sends `message`, and the model records some items with that as their proof. */
  async say(message, ...items) {
    await this.prompt(message);
    return this.ok("record", { items, message });
  }

  /** One update. The reply has its item as `item`. */
  async updateWith(update) {
    const reply = await this.ok("record", { updates: [update] });
    return Object.assign(reply, { item: reply.updated[0] });
  }

  update(id, status, basis = "user") {
    return this.updateWith({ id, status, basis });
  }

  refusedUpdate(code, update, thread) {
    return this.refused(code, "record", { updates: [update] }, thread);
  }

  /** Every page of intent_show. */
  async items(args = {}) {
    const items = [];
    let cursor;
    do {
      const page = await this.ok("show", { ...args, cursor });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }
}
