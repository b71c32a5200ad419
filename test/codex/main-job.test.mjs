// The real Codex CLI. Only the model is scripted.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { filesHolding, git, put, tree } from "../support/files.mjs";
import { until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { startCodex, startTrusted } from "./app.mjs";
import { afterCompaction, record, spawnHelper, tracking } from "./chats.mjs";
import { createHome, trustedHome } from "./home.mjs";
import { call, overflowing, say } from "./model.mjs";

const REQUIREMENT = 'Keep the "public" API of billing/ unchanged, naïve 日本語 too';
const QUOTED = JSON.stringify(REQUIREMENT);
const track = () => call("intent_start", { title: "Billing", items: [user(REQUIREMENT)] });
const copies = (request) => request.developer.split(QUOTED).length - 1;

test("a requirement comes back after manual and automatic compaction and after resume, and nothing private is kept", async () => {
  const home = await createHome("my #1 café");
  await home.install();
  const codex = await startTrusted(home);
  const chat = await codex.open();
  const [first, afterStart] = await chat.send(
    "$intent-loop:intent PRIVATE-PROMPT",
    track(),
    say("PRIVATE-REPLY"),
  );
  assert.match(first.all, /Silence is not acceptance/, "the Skill loads");
  assert.match(afterStart.outputs[0], /basis\W+user/);
  assert.doesNotMatch(afterStart.outputs[0], /warnings/);
  assert.equal(copies((await chat.send("An ordinary prompt"))[0]), 0);

  await chat.compact();
  await chat.compact();
  assert.equal(copies((await chat.send("After two manual compactions"))[0]), 1);

  const from = home.model.requests.length;
  await chat.send("A long turn", overflowing(call("intent_show", {})));
  const [, summary, next] = home.model.requests.slice(from);
  assert.deepEqual(
    [summary.kind, next.kind, next.outputs, copies(next)],
    ["compaction", "turn", [], 1],
  );

  await chat.compact();
  await codex.quit();
  const again = await startCodex(home);
  assert.equal(copies((await (await again.resume(chat.id)).send("After resuming"))[0]), 1);
  await again.quit();

  const runs = [codex, again].flatMap((app) => app.events("hook/completed").map(({ run }) => run));
  assert.deepEqual(
    runs.filter(({ status }) => status !== "completed"),
    [],
  );
  const logs = Object.values(tree(join(home.data, "candidates"))).join("");
  for (const kind of ["start", "prompt", "recovery", "result", "end"])
    assert.ok(logs.includes(`"kind":"${kind}"`), kind);
  assert.deepEqual(tree(join(home.data, "failures")), {});

  const token = first.notes[0].split(" ").at(-1);
  assert.ok(!JSON.stringify(codex.events("item/completed")).includes(token));
  for (const secret of ["PRIVATE", "ordinary prompt", token, home.project, chat.id])
    assert.deepEqual(filesHolding(home.data, secret), []);
  assert.equal(git(home.project, "status", "--porcelain", "--ignored"), "");
});

test("a first-ever chat whose server is late is tracked on the user's word, and restored", async () => {
  const home = await trustedHome();
  const gate = join(home.base, "gate");
  // This `node` holds the server back until the gate exists, and runs everything else at once.
  rmSync(join(home.bin, "node"));
  const wait = `case "$1" in *server.mjs) until [ -e '${gate}' ]; do sleep 0.1; done;; esac`;
  chmodSync(
    put(join(home.bin, "node"), `#!/bin/sh\n${wait}\nexec '${process.execPath}' "$@"\n`),
    0o755,
  );
  const codex = await startCodex(home);
  const chat = await codex.open();
  const [first] = await chat.send("Hello");
  assert.match(first.notes[0], /^Intent Loop token/, "the hook has made the key by itself");
  assert.ok(!first.all.includes("intent_record"), "there was no server yet");
  put(gate, "");
  const isReady = ({ name, status }) => name === "intent_loop" && status === "ready";
  await until(() => codex.events("mcpServer/startupStatus/updated").some(isReady), "the server");
  const [, afterStart] = await chat.send("Track this", track());
  assert.match(afterStart.outputs[0], /basis\W+user/);
  assert.doesNotMatch(afterStart.outputs[0], /warnings/);
  await chat.compact();
  assert.equal(copies((await chat.send("Go on"))[0]), 1);
  await codex.quit();
});

test("a snapshot of 16 kB reaches the main agent and a subagent whole", async () => {
  const long = (name, count) =>
    Array.from({ length: count }, (_, n) => `${name} ${n} ${"x".repeat(480)}`);
  const [rules, items] = [long("Rule", 15), long("Item", 16)];
  const { home, codex, chat } = await tracking(...rules.map((text) => rule(text)));
  await chat.send("More", record(...items.map((text) => user(text))));
  const snapshot = await afterCompaction(chat);
  assert.ok(snapshot.length > 16_000, `${snapshot.length} bytes`);
  assert.deepEqual(inForce(snapshot), [...rules, ...items]);

  await chat.send("Delegate", spawnHelper);
  const helper = await until(
    () => home.model.requests.find(({ isSubagent }) => isSubagent),
    "the helper",
  );
  assert.deepEqual(inForce(helper.notes.at(-1)), [...rules, ...items]);
  assert.match(helper.notes.at(-1), /You are a helper/);
  await codex.quit();
});

test("codex exec records and resumes, and the token is not on screen", async () => {
  const home = await trustedHome();
  home.model.steps.push(track());
  const { stdout, stderr } = await home.codex("exec", "Track this");
  const token = home.model.requests[0].notes[0].split(" ").at(-1);
  assert.equal(token.length, 99);
  assert.ok(!(stdout + stderr).includes(token));
  assert.match(stdout + stderr, /intent_start/);
  await home.codex("exec", "resume", "--last", "Go on");
  assert.equal(copies(home.model.requests.at(-1)), 1);
  await home.codex("exec", "An unrelated script");
  assert.equal(copies(home.model.requests.at(-1)), 0);
});

test("with the hooks declined a turn completes, and the reply points to /hooks", async () => {
  const home = await createHome();
  await home.install();
  const codex = await startCodex(home);
  const chat = await codex.open();
  assert.match(
    (await chat.send("Track this", track()))[1].outputs[0],
    /Nothing will be restored.*\/hooks/,
  );
  await chat.compact();
  assert.deepEqual([(await chat.send("Go on"))[0].notes, codex.events("hook/completed")], [[], []]);
  await codex.quit();
});

test("with the plugin disabled a turn completes, and nothing is written", async () => {
  const home = await trustedHome();
  const config = join(home.codexHome, "config.toml");
  writeFileSync(
    config,
    readFileSync(config, "utf8").replace(
      /(intent-loop@intent-loop"\]\s+enabled = )true/,
      "$1false",
    ),
  );
  assert.match((await home.codex("exec", "Hello")).stdout, /Done\./);
  assert.deepEqual([home.model.requests[0].notes, tree(home.data)], [[], {}]);
});

test.run();
