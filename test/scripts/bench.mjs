// Times the built files against an empty script on the same runtime. docs/performance.md describes
// the method.
// Usage: npm run bench [-- PAIRS]
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addChats, crowdedProject } from "../support/crowded.mjs";
import { eventFor, HOOKS, rule, user } from "../support/events.mjs";
import { put, repository, scratch } from "../support/files.mjs";
import { closePeers, Peer } from "../support/peer.mjs";
import { commandFor, delay, RUNTIMES } from "../support/runtimes.mjs";
import { contextOf, World } from "../support/world.mjs";

const PAIRS = Number(process.argv[2] ?? 101);
/**
 * Hooks on Node are close to their target, so they get more pairs, and on Deno, with none, fewer.
 */
const HOOK_PAIRS = { node: PAIRS * 3, deno: Math.ceil(PAIRS / 2), memory: 5 };
/** The prompt hook trims a log that has more entries than this. */
const LONGEST_LOG = 64;
/** It trims the log of uses when that has more bytes than this. */
const LONGEST_USES = 7000;
const TARGETS = { hook: 1.35, megabytes: 10, server: 1.5, crowded: 2 };
const EMPTY = put(join(scratch(), "empty.mjs"), "");
const PEAK = ["--require", fileURLToPath(new URL("peak.cjs", import.meta.url))];
const KINDS = {
  "session-start": "start",
  "user-prompt-submit": "prompt",
  "post-compact": "recovery",
  stop: "result",
  "session-end": "end",
  "subagent-start": "helper",
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const statements = (from, to) =>
  Array.from({ length: to - from }, (_, n) =>
    user(`Requirement ${from + n}: keep the public API of billing/ unchanged`),
  );
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const missed = [];

function table(title, ...columns) {
  console.log(`\n${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
}

/**
 * Alternates which of the two goes first, so that drift hits both alike. The first pair warms
 * caches and is dropped.
 */
async function inPairs(count, empty, real) {
  const pairs = [];
  for (let pair = 0; pair <= count; pair++)
    pairs.push(pair % 2 ? [await empty(), await real()] : [await real(), await empty()].reverse());
  pairs.shift();
  const of = (pick) => median(pairs.map(pick));
  return {
    empty: of(([base]) => base),
    ratio: of(([base, own]) => own / base),
    extra: of(([base, own]) => own - base),
  };
}

/** A project with a rule and a linked chat. */
async function scenario(items, tasks, prompts) {
  const world = new World();
  repository(world.project);
  const other = await world.chat();
  for (let task = 1; task < tasks; task++)
    await other.ok("start", { title: `Task ${task}`, items: statements(0, 1) });
  const chat = await world.tracking([rule("Never force-push")]);
  await chat.record(...statements(0, items));
  return withLog(world, chat, prompts);
}

/** 500 rules, tasks that each hold a pending rule, and ten chats for each task. */
async function crowded(tasks) {
  const world = await crowdedProject(500, tasks);
  const chat = await world.chat();
  await chat.ok("start", { task: `t${tasks}`, items: statements(0, 10) });
  const setting = await withLog(world, chat, 10_000);
  addChats(world, tasks * 10);
  return setting;
}

/** Gives a chat a past. Its log is put back before each run, so every run does the same work. */
async function withLog(world, chat, prompts) {
  const logs = join(world.data, "candidates");
  const read = () =>
    readdirSync(logs).map((name) => [join(logs, name), readFileSync(join(logs, name), "utf8")]);
  const before = new Map(read());
  await chat.prompt();
  await chat.hook("stop");
  const [log, content] = read().find(([file, text]) => text !== before.get(file));
  await closePeers();
  // The lines of one real turn are repeated, up to the longest that a log gets.
  const turn = content.slice(before.get(log).length);
  const entries = (text) => text.split("\n").filter(Boolean).length;
  const room = Math.floor((LONGEST_LOG - entries(content)) / entries(turn));
  const history = content + turn.repeat(Math.min(prompts - 2, room));
  // An unlinked chat's log is found by its being new.
  const known = new Set(readdirSync(logs));
  await world.hook("session-start", eventFor("session-start", "new", world.project));
  const newLog = join(
    logs,
    readdirSync(logs).find((name) => !known.has(name)),
  );
  return { world, chat, log, newLog, history, ...usesAfter(world, prompts) };
}

/** The project's log of uses after that many prompts, up to the longest that it gets. */
function usesAfter(world, prompts) {
  const usesLog = world.usesLog();
  const content = readFileSync(usesLog, "utf8");
  const last = `\n${content.trim().split("\n").at(-1)}\n`;
  const room = Math.floor((LONGEST_USES - content.length) / last.length) - 1;
  return { usesLog, uses: content + last.repeat(Math.max(0, Math.min(prompts, room))) };
}

const CASES = [
  ...Object.keys(HOOKS).map((hook) => ({
    label: hook,
    hook,
    gives: /start$/.test(hook) && /Requirement 0/,
  })),
  {
    label: "session-start, unlinked",
    hook: "session-start",
    session: "new",
    gives: /Open Intent Loop tasks/,
  },
  {
    label: "session-start, after /clear",
    hook: "session-start",
    session: "new",
    fields: { source: "clear" },
    gives: /Open Intent Loop tasks/,
  },
  {
    label: "user-prompt-submit, restoring",
    hook: "user-prompt-submit",
    owed: true,
    gives: /Requirement 0/,
  },
];

function measureHook(
  { world, chat, log, newLog, history, usesLog, uses },
  runtime,
  { hook, session = chat.id, fields, owed, gives },
  flags,
) {
  const input = JSON.stringify(eventFor(hook, session, world.project, fields));
  const { command, args, env } = world.launch(`hooks/${hook}.mjs`, { runtime, flags });
  const once = (script) => {
    writeFileSync(log, history + (owed ? '\n{"kind":"recovery","seen":"/","at":1}\n' : ""));
    writeFileSync(newLog, "");
    writeFileSync(usesLog, uses);
    const start = performance.now();
    const result = spawnSync(command, [...args.slice(0, -1), script], {
      env,
      input,
      encoding: "utf8",
    });
    return { result, figure: flags ? Number(result.stderr) / 1000 : performance.now() - start };
  };
  const real = () => {
    const startedAt = Date.now();
    const { result, figure } = once(args.at(-1));
    assert.match(contextOf(flags ? { ...result, stderr: "" } : result, hook), gives || /^$/);
    const written = readFileSync(session === chat.id ? log : newLog, "utf8");
    const { kind, at } = JSON.parse(written.trim().split("\n").at(-1));
    assert.equal(kind, KINDS[hook]);
    assert.ok(at >= startedAt);
    return figure;
  };
  return inPairs(HOOK_PAIRS[flags ? "memory" : runtime], () => once(EMPTY).figure, real);
}

async function benchHooks(title, setting) {
  table(title, "Hook", "Node", "Node, extra peak memory", "Deno");
  const bases = { node: [], deno: [] };
  for (const each of CASES) {
    const [node, deno] = [
      await measureHook(setting, "node", each),
      await measureHook(setting, "deno", each),
    ];
    const memory = await measureHook(setting, "node", each, PEAK);
    bases.node.push(node.empty);
    bases.deno.push(deno.empty);
    if (node.ratio > TARGETS.hook || memory.extra > TARGETS.megabytes)
      missed.push(`${each.label} (${title})`);
    row(each.label, node.ratio.toFixed(2), `${memory.extra.toFixed(1)} MB`, deno.ratio.toFixed(2));
  }
  row(
    "the empty script",
    `${median(bases.node).toFixed(0)} ms`,
    "",
    `${median(bases.deno).toFixed(0)} ms`,
  );
}

/** What any hook pays before it does anything of its own. */
async function benchFloor() {
  const source =
    'import "node:fs"; import "node:path"; import { createHmac } from "node:crypto"; createHmac("sha256", "key").digest(); process.exit(0);';
  const floor = put(join(scratch(), "floor.mjs"), source);
  table("Importing the three built-ins and computing one HMAC", "Runtime", "Ratio");
  for (const runtime of RUNTIMES) {
    const timed = (script) => () => {
      const { command, args, env } = commandFor(runtime, script);
      const start = performance.now();
      assert.equal(spawnSync(command, args, { env, input: "" }).status, 0);
      return performance.now() - start;
    };
    row(runtime, (await inPairs(PAIRS, timed(EMPTY), timed(floor))).ratio.toFixed(2));
  }
}

async function benchServer({ world }) {
  table("Server start to the reply to initialize", "Runtime", "Ratio");
  for (const runtime of RUNTIMES) {
    const timed = (script, finish) => async () => {
      const { command, args, env } = commandFor(runtime, script, world.data);
      const start = performance.now();
      const peer = new Peer(command, args, { env: { ...env, PLUGIN_DATA: world.data } });
      await finish(peer);
      const elapsed = performance.now() - start;
      assert.equal(await peer.close(), 0);
      return elapsed;
    };
    const initialize = async (peer) =>
      assert.equal((await peer.request("initialize", {})).result.serverInfo.name, "intent_loop");
    const { ratio } = await inPairs(
      PAIRS,
      timed(EMPTY, (peer) => peer.exited),
      timed(join(world.dist, "server.mjs"), initialize),
    );
    if (runtime === "node" && ratio > TARGETS.server) missed.push("server start");
    row(runtime, ratio.toFixed(2));
  }
}

async function benchWrites() {
  const WRITES = 21;
  table("One intent_record call, median round trip", "Items in the task", "Node", "Deno");
  const chats = await Promise.all(RUNTIMES.map((runtime) => new World({ runtime }).tracking()));
  let stored = 0;
  for (const size of [100, 1000, 5000]) {
    const medians = [];
    for (const chat of chats) {
      await chat.record(...statements(stored, size - WRITES));
      const times = [];
      for (const item of statements(size - WRITES, size)) {
        const start = performance.now();
        await chat.record(item);
        times.push(performance.now() - start);
      }
      assert.equal((await chat.items({ query: `t1.${size} Requirement` })).at(-1).id, `t1.${size}`);
      medians.push(`${median(times).toFixed(0)} ms`);
    }
    stored = size;
    row(size, ...medians);
  }
}

async function benchCrowding(few, many) {
  table(
    "500 rules: 2,000 tasks and 20,000 chats over 20 tasks and 200 chats",
    "Operation",
    "With 20 tasks",
    "Ratio",
  );
  let serial = 0;
  const show = async ({ chat }) => assert.ok((await chat.ok("show")).items.length);
  // A starting server tidies the data folder, and answers a ping only when that is done.
  const restart = async ({ chat }) => {
    await closePeers();
    await chat.connect();
    await delay(10);
    await chat.peer.request("ping", {});
  };
  const compare = async (name, operation, prepare) => {
    const timed = (setting) => async () => {
      await prepare?.(setting);
      const start = performance.now();
      await operation(setting);
      return performance.now() - start;
    };
    const { empty, ratio } = await inPairs(PAIRS, timed(few), timed(many));
    if (ratio > TARGETS.crowded) missed.push(`${name} with 2,000 tasks`);
    row(name, `${empty.toFixed(0)} ms`, ratio.toFixed(2));
  };
  await compare("intent_show, as a server's first call", show, restart);
  await closePeers();
  for (const { chat } of [few, many]) await chat.connect();
  await compare("intent_show", show);
  await compare("intent-loop add", ({ world }) => world.ok("add", `Added ${serial++}`));
}

const { command: deno } = commandFor("deno", "");
console.log(
  `Node ${process.version}, ${spawnSync(deno, ["--version"], { encoding: "utf8" }).stdout.split(" (")[0]}, ${process.platform}`,
);
console.log(
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB. Medians of ${PAIRS} pairs; for hooks, ${HOOK_PAIRS.node} on Node and ${HOOK_PAIRS.deno} on Deno.`,
);
await benchHooks("10 items, 1 task, 10 earlier prompts", await scenario(10, 1, 10));
const large = await scenario(1000, 1000, 10_000);
await benchHooks("1,000 items, 1,000 tasks, 10,000 earlier prompts", large);
const [few, many] = [await crowded(20), await crowded(2000)];
await benchHooks("500 rules, 2,000 tasks with a pending rule each, 20,000 chats", many);
await benchCrowding(few, many);
await benchFloor();
await benchServer(large);
await benchWrites();
await closePeers();
console.log(
  missed.length ? `\nNode targets missed: ${missed.join("; ")}` : "\nEvery Node target is met.",
);
