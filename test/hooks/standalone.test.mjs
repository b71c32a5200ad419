import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { eventFor, HOOKS, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, git, repository, scratch, tree } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const JOBS = {
  "session-start": { kind: "start", gives: ["Never force-push", "Keep the API", "Ship it"], lines: 250 },
  "user-prompt-submit": { kind: "prompt", gives: ["Never force-push", "Keep the API", "Ship it"], lines: 250, hashed: true },
  "subagent-start": { kind: "helper", gives: ["Never force-push", "Keep the API"], lines: 250 },
  "post-compact": { kind: "recovery", gives: [], lines: 175 },
  stop: { kind: "result", gives: [], lines: 175, hashed: true },
  "session-end": { kind: "end", gives: [], lines: 175 },
};

for (const [hook, job] of Object.entries(JOBS)) {
  for (const runtime of RUNTIMES) {
    test(`${hook}, alone in a folder, does its job on ${runtime}`, async () => {
      const world = new World({ runtime });
      const chat = await world.tracking([rule("Never force-push"), user("Keep the API"), user("Ship it", { kind: "goal" })]);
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
    assert.ok(source.split("\n").length - 1 <= job.lines && Buffer.byteLength(source) <= 12_000);
    assert.match(source, /^\/\*!\n \* Intent Loop: .+\n \* Reads: .+\n \* Writes: .+\n \* Never: /);
    const imports = [...source.matchAll(/^import \{ (.+) \} from "(.+)";$/gm)];
    assert.deepEqual(
      imports.map(([, , module]) => module),
      ["node:crypto", "node:fs", "node:path"],
    );
    for (const name of imports.flatMap(([, names]) => names.split(", "))) assert.match(source, new RegExp(`\\b${name}\\(`));
    assert.doesNotMatch(source, /transcript_path/);
  });
}

test("a prompt candidate holds a keyed hash, the event and the length", async () => {
  const [one, other] = [new World(), new World()];
  const send = (world, prompt) => world.hook("user-prompt-submit", eventFor("user-prompt-submit", "chat", world.project, { prompt }));
  for (const [world, prompt] of [
    [one, "yes"],
    [one, "yes"],
    [one, "nope"],
    [other, "yes"],
  ])
    await send(world, prompt);
  const [first, same, different] = one.candidates();
  assert.deepEqual(Object.keys(first), ["kind", "event", "hash", "length", "seen", "at"]);
  assert.deepEqual([first.length, different.length], [3, 4]);
  assert.equal(first.hash, same.hash);
  assert.notEqual(first.hash, different.hash);
  assert.notEqual(first.hash, other.candidates()[0].hash);
});

test("SessionEnd hashes a message if there is one, whatever the reason", async () => {
  const world = new World();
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
  for (const file of Object.keys(tree(world.data))) assert.equal(statSync(join(world.data, file)).mode & 0o777, 0o600, file);
  assert.equal(statSync(world.data).mode & 0o777, 0o700);
  assert.equal(git(cwd, "status", "--porcelain", "--ignored"), "");
});

test.run();
