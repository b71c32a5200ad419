import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { eventFor, HOOKS, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, git, put, repository, scratch, tree } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const JOBS = {
  "session-start": {
    kind: "start",
    gives: ["Never force-push", "Keep the API", "Ship it"],
    lines: 475,
  },
  "user-prompt-submit": {
    kind: "prompt",
    gives: ["Never force-push", "Keep the API", "Ship it"],
    lines: 475,
    hashed: true,
  },
  "subagent-start": { kind: "helper", gives: ["Never force-push", "Keep the API"], lines: 320 },
  "post-compact": { kind: "recovery", gives: [], lines: 160 },
  stop: { kind: "result", gives: [], lines: 160, hashed: true },
  "session-end": { kind: "end", gives: [], lines: 160 },
};

for (const [hook, job] of Object.entries(JOBS)) {
  for (const runtime of RUNTIMES) {
    test(`${hook}, alone in a folder, does its job on ${runtime}`, async () => {
      const world = new World({ runtime });
      const chat = await world.tracking([
        rule("Never force-push"),
        user("Keep the API"),
        user("Ship it", { kind: "goal" }),
      ]);
      await chat.hook("post-compact");
      world.dist = scratch();
      cpSync(join(DIST, "hooks", `${hook}.mjs`), join(world.dist, "hooks", `${hook}.mjs`));
      const [before, store] = [world.candidates().length, tree(join(world.data, "store"))];
      assert.deepEqual(inForce(await chat.hook(hook)), job.gives);
      const added = world.candidates().slice(before);
      assert.deepEqual(
        added.map(({ kind, hash }) => [kind, /^[\da-f]{24}$/.test(hash)]),
        [[job.kind, !!job.hashed]],
      );
      assert.deepEqual(tree(join(world.data, "store")), store);
    });
  }

  test(`${hook} is short, says what it does, and imports only built-ins that it uses`, () => {
    const source = readFileSync(join(DIST, "hooks", `${hook}.mjs`), "utf8");
    const code = source.split("\n").filter((line) => !/^\s*($|\/\/|\/?\*)/.test(line));
    assert.ok(source.trimEnd().split("\n").length <= job.lines);
    assert.match(
      source,
      /^\/\*!\n \* Intent Loop: [^/]+.+?\n \* Reads: .+?\n \* Writes: .+?\n \* Never: /s,
    );
    const imports = [...source.matchAll(/^import \{([^}]+)\} from "(.+)";$/gm)];
    assert.deepEqual(
      imports.map(([, , module]) => module),
      ["node:crypto", "node:fs", "node:path"],
    );
    for (const name of imports.flatMap(([, names]) => names.match(/\w+/g)))
      assert.match(source, new RegExp(`\\b${name}(\\.native)?\\(`));
    const uses = code.filter((line) => line.includes("transcript_path"));
    for (const line of uses)
      assert.match(line, /basename\(`\$\{event.transcript_path\}`|transcript_path === null/);
    assert.equal(
      /compares the transcript's name/.test(source),
      uses.length > 0,
      "the header says so",
    );
    assert.equal(
      /HEAD.* config/.test(source.split("*/")[0]),
      /\/config`/.test(source),
      "and of git's config",
    );
    assert.doesNotMatch(code.join("\n"), /\bvar\b|\b384\b|\de\d/, "it reads as the source does");
  });
}

test("a shared function has the same text in every hook", () => {
  const texts = new Map();
  for (const hook of Object.keys(JOBS)) {
    const source = readFileSync(join(DIST, "hooks", `${hook}.mjs`), "utf8");
    const declared = source.matchAll(/^function (\w+)\(.*?^\}$/gms);
    const arrows = source.matchAll(/^const (\w+) = \(.*?;$/gms);
    for (const [text, name] of [...declared, ...arrows]) {
      assert.equal(text, texts.get(name) ?? text, `${name} in ${hook}`);
      texts.set(name, text);
    }
  }
  assert.ok(texts.has("runHook") && texts.has("writeSnapshot"), "the functions were found");
  assert.ok(texts.has("hmac") && texts.has("namesIn"), "so were the arrow functions");
});

test("no hook touches the transcript", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const trace = put(join(scratch(), "trace"), "");
  // The fault injector sees only the data folder, so the transcript is put there.
  const transcript_path = put(join(world.data, `rollout-${chat.id}_2.jsonl`), "private");
  for (const hook of Object.keys(HOOKS)) {
    await world.hook(hook, eventFor(hook, chat.id, world.project, { transcript_path }), {
      fault: { trace },
    });
  }
  assert.match(readFileSync(trace, "utf8"), /readFile .*key\.json/);
  assert.doesNotMatch(readFileSync(trace, "utf8"), /rollout/);
});

test("a prompt candidate holds a keyed hash, the event and the length", async () => {
  const [one, other] = [await new World().keyed(), await new World().keyed()];
  const send = (world, prompt) =>
    world.hook(
      "user-prompt-submit",
      eventFor("user-prompt-submit", "chat", world.project, { prompt }),
    );
  for (const [world, prompt] of [
    [one, "yes"],
    [one, "yes"],
    [one, "nope"],
    [other, "yes"],
  ])
    await send(world, prompt);
  const [first, same, different] = one.candidates();
  assert.deepEqual(Object.keys(first), [
    "kind",
    "event",
    "hash",
    "length",
    "seen",
    "worktree",
    "at",
  ]);
  assert.deepEqual([first.length, different.length], [3, 4]);
  assert.equal(first.hash, same.hash);
  assert.notEqual(first.hash, different.hash);
  assert.notEqual(first.hash, other.candidates()[0].hash);
});

test("SessionEnd hashes a message if there is one, whatever the reason", async () => {
  const world = await new World().keyed();
  const chat = await world.chat({ hooks: false });
  await chat.hook("stop", { last_assistant_message: "Bye" });
  await chat.hook("session-end", { last_assistant_message: "Bye", reason: "unheard of" });
  const [stop, end] = world.candidates();
  assert.deepEqual([end.kind, end.hash], ["end", stop.hash]);
});

test("a full chat leaves no prompt, reply, token, chat id or path, and only private files", async () => {
  const world = new World();
  const cwd = repository(world.base, "confidential-client");
  const chat = await world.tracking([user("Keep the API")], { cwd });
  await chat.prompt("my private prompt");
  await chat.hook("stop", { last_assistant_message: "my private reply" });
  await chat.compact();
  await world.hook("stop", '{"prompt": my private prompt}');
  for (const hook of Object.keys(HOOKS)) await chat.hook(hook);
  const token = chat.greeting.split(" ").at(-1);
  for (const secret of ["private", token, chat.id, chat.turn, "confidential-client"])
    assert.deepEqual(filesHolding(world.data, secret), []);
  assert.equal(filesHolding(world.data, "Keep the API").length, 1);
  for (const file of Object.keys(tree(world.data)))
    assert.equal(statSync(join(world.data, file)).mode & 0o777, 0o600, file);
  assert.equal(statSync(world.data).mode & 0o777, 0o700);
  assert.equal(git(cwd, "status", "--porcelain", "--ignored"), "");
});

test.run();
