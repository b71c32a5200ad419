// Times the built files against an empty script on the same runtime. docs/performance.md describes
// the method.
// Usage: npm run bench [-- PAIRS]
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { addChats, crowdedProject } from "../support/crowded.mjs";
import { eventFor, HOOKS, user } from "../support/events.mjs";
import { DIST, git, put, repository, scratch } from "../support/files.mjs";
import { closePeers, Peer } from "../support/peer.mjs";
import { secondRelease } from "../support/release.mjs";
import { commandFor, delay, RUNTIMES } from "../support/runtimes.mjs";
import { contextOf, World } from "../support/world.mjs";

const PAIRS = { node: Number(process.argv[2] ?? 41), deno: 11 };
const USUAL = { rules: 10, tasks: 20, items: 15, chats: 100, turns: 10 };
const TENFOLD = Object.fromEntries(
  Object.entries(USUAL).map(([name, count]) => [name, count * 10]),
);
const EMPTY = put(join(scratch(), "empty.mjs"), "");

const CASES = [
  ...Object.keys(HOOKS).map((hook) => ({
    label: hook,
    hook,
    gives: /start$/.test(hook) && /Requirement 0/,
  })),
  {
    label: "session-start, after /clear",
    hook: "session-start",
    isNew: true,
    fields: { source: "clear" },
    gives: /Requirement 0.*Open Intent Loop tasks/s,
  },
  {
    label: "user-prompt-submit, restoring",
    hook: "user-prompt-submit",
    isOwed: true,
    gives: /Requirement 0/,
  },
];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const statement = (n) => user(`Requirement ${n}: keep the public API of billing/ unchanged`);

function table(...columns) {
  console.log();
  row(...columns);
  row(...columns.map(() => "---"));
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The order alternates, so that drift hits both alike. The first pair only warms caches. */
async function inPairs(count, base, real) {
  const pairs = [];
  for (let pair = 0; pair <= count; pair++)
    pairs.push(pair % 2 ? [await base(), await real()] : [await real(), await base()].reverse());
  pairs.shift();
  return {
    base: median(pairs.map(([first]) => first)),
    ratio: median(pairs.map(([first, second]) => second / first)).toFixed(2),
  };
}

/** A store with a linked chat. Its logs are put back before each run, so all runs do the same. */
async function storeOf({ rules, tasks, items, chats, turns }) {
  const world = await crowdedProject(rules, tasks, { runtime: "node" });
  const chat = await world.chat();
  await chat.ok("start", { task: `t${tasks}` });
  // Number 0 comes last, since the oldest items give way in a full snapshot.
  await chat.record(...Array.from({ length: items }, (_, n) => statement(n)).reverse());
  for (let turn = 0; turn < turns; turn++) {
    await chat.prompt();
    await chat.stop();
  }
  await closePeers();
  const logs = join(world.data, "candidates");
  const [log] = readdirSync(logs).map((name) => join(logs, name));
  addChats(world, chats);
  const saved = [log, world.usesLog()].map((file) => [file, readFileSync(file, "utf8")]);
  return { world, chat, log, saved };
}

let newChats = 0;

function measureHook({ world, chat, log, saved }, runtime, { hook, isNew, isOwed, fields, gives }) {
  const { command, args, env } = world.launch(`hooks/${hook}.mjs`, { runtime });
  const once = (script) => {
    for (const [file, content] of saved) writeFileSync(file, content);
    if (isOwed) writeFileSync(log, '\n{"kind":"recovery","seen":"/","at":1}\n', { flag: "a" });
    const event = eventFor(hook, isNew ? `new ${newChats++}` : chat.id, world.project, fields);
    const options = { env, input: JSON.stringify(event), encoding: "utf8" };
    const start = performance.now();
    const result = spawnSync(command, [...args.slice(0, -1), script], options);
    return { result, elapsed: performance.now() - start };
  };
  const real = () => {
    const { result, elapsed } = once(args.at(-1));
    assert.match(contextOf(result, hook), gives || /^$/);
    assert.ok(isNew || readFileSync(log, "utf8").length > saved[0][1].length, "it left its entry");
    return elapsed;
  };
  return inPairs(PAIRS[runtime], () => once(EMPTY).elapsed, real);
}

function measureServerStart({ world }, runtime) {
  const start = (script, finish) => async () => {
    const { command, args, env } = commandFor(runtime, script, world.data);
    let peer;
    const elapsed = await timed(() => {
      peer = new Peer(command, args, { env: { ...env, PLUGIN_DATA: world.data } });
      return finish(peer);
    });
    assert.equal(await peer.close(), 0);
    return elapsed;
  };
  const initialize = async (peer) =>
    assert.equal((await peer.request("initialize", {})).result.serverInfo.name, "intent_loop");
  return inPairs(
    PAIRS[runtime],
    start(EMPTY, (peer) => peer.exited),
    start(join(world.dist, "server.mjs"), initialize),
  );
}

async function benchStarts(stores) {
  table("Against an empty script", "Node, usual", "Node, tenfold", "Deno, usual", "Deno, tenfold");
  const measures = [
    ...CASES.map((each) => [each.label, (store, runtime) => measureHook(store, runtime, each)]),
    ["the server, until its first reply", measureServerStart],
  ];
  const all = [];
  for (const [label, measure] of measures) {
    const results = [];
    for (const runtime of RUNTIMES)
      for (const store of stores) results.push(await measure(store, runtime));
    row(label, ...results.map(({ ratio }) => ratio));
    all.push(results);
  }
  const bases = all[0].map((_, column) => median(all.map((results) => results[column].base)));
  row("the empty script", ...bases.map((base) => `${base.toFixed(0)} ms`));
}

async function benchCalls(stores) {
  table("Call", "Usual", "Tenfold, as a ratio");
  let serial = 1000;
  const calls = {
    intent_show: async ({ chat }) => assert.ok((await chat.ok("show")).items.length),
    intent_record: ({ chat }) => chat.record(statement(serial++)),
    "intent-loop add": ({ world }) => world.ok("add", `Added ${serial++}`),
  };
  for (const { chat } of stores) await chat.connect();
  for (const [name, call] of Object.entries(calls)) {
    const [usual, tenfold] = stores.map((store) => () => timed(() => call(store)));
    const { base, ratio } = await inPairs(21, usual, tenfold);
    row(name, `${base.toFixed(0)} ms`, ratio);
  }
}

async function benchImport() {
  table("Import", "500 items", "5,000 items, as a ratio");
  const importing = (count) => () => {
    const world = new World({ runtime: "node" });
    const lines = Array.from({ length: count }, (_, n) => `- ${statement(n).text}\n`);
    const file = put(join(world.base, "list.md"), lines.join(""));
    return timed(async () =>
      assert.match(await world.ok("import", "--project", "--yes", file), /^Added \d+ items/m),
    );
  };
  const { base, ratio } = await inPairs(5, importing(500), importing(5000));
  row("intent-loop import", `${base.toFixed(0)} ms`, ratio);
}

/** Each release writes to a store of its own making. */
async function benchWrite() {
  table("One more item in a task of 200", "Release 0.2.0", "This one, as a ratio");
  const writing = async (dist) => {
    const chat = await new World({ runtime: "node", dist }).tracking();
    await chat.record(...Array.from({ length: 200 }, (_, n) => statement(n)));
    let serial = 200;
    return async () => {
      await chat.stop();
      await chat.prompt();
      return timed(() => chat.record(statement(serial++)));
    };
  };
  const [old, current] = [await writing(join(secondRelease, "dist")), await writing(DIST)];
  const { base, ratio } = await inPairs(41, old, current);
  row("intent_record", `${base.toFixed(0)} ms`, ratio);
}

/** What `show` takes for a check that is not stale, over what it takes with no check at all. */
async function benchStaleness() {
  table("Telling that a check is fresh, in 50,000 files", "git status", "As a ratio");
  const project = repository(scratch());
  for (let at = 0; at < 50_000; at++) put(join(project, `d${at % 1000}`, `${at}.txt`), `${at}`);
  git(project, "add", "--all");
  git(project, "-c", "gc.auto=0", "commit", "--quiet", "-m", "Files");
  await delay(2000);
  git(project, "status");
  const [plain, claimed, ran] = [0, 1, 2].map(() =>
    Object.assign(new World({ runtime: "node" }), { project }),
  );
  const chats = [];
  for (const world of [plain, claimed, ran]) chats.push(await world.tracking([statement(0)]));
  await chats[1].updateWith({ id: "t1.1", check: "met", note: "Seen" });
  await ran.ok("check", "--set", "t1.1", "true");
  await ran.ok("check");
  const show = (world) => timed(async () => assert.doesNotMatch(await world.ok("show"), /stale/));
  const status = () => timed(() => git(project, "status"));
  for (const [name, world] of [
    ["A command's result", ran],
    ["The agent's claim", claimed],
  ]) {
    const extra = async () => (await show(world)) - (await show(plain));
    const { base, ratio } = await inPairs(11, status, extra);
    row(name, `${base.toFixed(0)} ms`, ratio);
  }
}

const deno = spawnSync(commandFor("deno", "").command, ["--version"], { encoding: "utf8" }).stdout;
console.log(`Node ${process.version}, ${deno.split(" (")[0]}, ${process.platform}`);
console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
console.log(`Medians of ${PAIRS.node} pairs on Node and ${PAIRS.deno} on Deno.`);
const stores = [await storeOf(USUAL), await storeOf(TENFOLD)];
await benchStarts(stores);
await benchCalls(stores);
await benchImport();
if (secondRelease) await benchWrite();
await benchStaleness();
await closePeers();
