// Repeated rewinds, forks and side chats in the real Codex CLI. Only the model is scripted: like a real one, it reads
// the revision out of the request that it gets.
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { tree } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { afterCompaction, newest, record, sync, syncedTexts, tracking } from "./chats.mjs";
import { IS_OLD } from "./home.mjs";
import { call } from "./model.mjs";

test("two rewinds in a row, with and without a sync between, and then one over the task's start", async () => {
  const { codex, chat } = await tracking(user("One"));
  for (const text of ["Two", "Three", "Four"]) await chat.send(text, record(user(text)));
  await chat.rewind(1);
  assert.deepEqual(syncedTexts((await chat.send("Again", sync))[1]), ["One", "Two", "Three"]);
  await chat.rewind(1);
  await chat.send("The model ignores the request");
  await chat.rewind(2);
  assert.deepEqual(syncedTexts((await chat.send("Again", sync))[1]), ["One", "Two"]);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["One", "Two"]);
  // The pinned Codex says how many compactions are left. An older one cannot be taken back past
  // one.
  await chat.rewind(chat.turns.length - 1);
  const synced = syncedTexts((await chat.send("From the top", sync))[1]);
  if (!IS_OLD) {
    assert.deepEqual(synced, []);
    assert.doesNotMatch(await afterCompaction(chat), /One|t1/);
  }
  await codex.quit();
});

test("a rewind over the start of the task leaves no task", async () => {
  const { codex, chat, cli } = await tracking(user("One"));
  await chat.rewind(1);
  assert.match((await chat.send("Never mind", sync))[1].outputs.at(-1), /task\W+null/);
  assert.doesNotMatch((await afterCompaction(chat)) + (await cli("show")), /One|t1/);
  await codex.quit();
});

test("a rewind to a compaction, where no revision is left, and one over it", async () => {
  const { codex, chat } = await tracking(user("One"));
  await chat.send("Two", record(user("Two")));
  await chat.compact();
  await chat.send("Three", record(user("Three")));
  await chat.rewind(1);
  const [asked, answered] = await chat.send("Again", sync);
  assert.doesNotMatch(asked.developer, /revision \d/);
  assert.deepEqual(syncedTexts(answered), ["One", "Two"]);
  await chat.rewind(3);
  assert.deepEqual(syncedTexts((await chat.send("Again", sync))[1]), ["One"]);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["One"]);
  await codex.quit();
});

test("a revision that never was changes nothing, and a model that never syncs is warned", async () => {
  const { home, codex, chat } = await tracking(user("One"));
  await chat.send("Two", record(user("Two")));
  await chat.rewind(1);
  const before = tree(join(home.data, "store"));
  assert.match(
    (await chat.send("Again", call("intent_sync", { revision: 99 })))[1].outputs.at(-1),
    /never given revision 99/,
  );
  assert.deepEqual(tree(join(home.data, "store")), before);
  assert.match(newest((await chat.send("Go on"))[0]), /intent_sync\(\{revision\}\)/);
  for (const _ of ["first", "second"])
    assert.match(await afterCompaction(chat), /"Two".*Ask the user before acting/s);
  await chat.send("They are right", call("intent_sync", {}));
  assert.doesNotMatch(await afterCompaction(chat), /Ask the user before acting/);
  await codex.quit();
});

test("a fork, and a fork of that, each get the task as it was at the cut; the parent is untouched", async () => {
  const { codex, chat } = await tracking(user("One"));
  await chat.send("Two", record(user("Two", { replaces: ["t1.1"] })));
  await chat.send("Three", record(user("Three")));
  /**
   * An older Codex does not tell the hooks of a fork, so its first call is what brings the request.
   */
  const meet = async (fork) => {
    const requests = await fork.send(
      "In the fork",
      ...(IS_OLD ? [call("intent_show", {})] : []),
      sync,
    );
    assert.match(IS_OLD ? requests[1].outputs.at(-1) : newest(requests[0]), /intent_sync/);
    return syncedTexts(requests.at(-1));
  };
  const fork = await chat.fork(1);
  assert.deepEqual(await meet(fork), ["Two"]);
  await fork.send("Four", record(user("Four")));
  await fork.send("Five", record(user("Five")));
  const second = await fork.fork(1);
  assert.deepEqual(await meet(second), ["Two", "Four"]);
  assert.match(
    await afterCompaction(second),
    /task t3 .*t3\.2 constraint: "Two".*t3\.1 "One" \(replaced by t3\.2\)/s,
  );
  assert.deepEqual(inForce(await afterCompaction(fork)), ["Two", "Four", "Five"]);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Two", "Three"]);
  await codex.quit();
});

test("in a side chat the task stays in force, and no task is made", async () => {
  const { codex, chat, cli } = await tracking(user("Keep the API"), rule("Tabs"));
  await afterCompaction(chat);
  const side = await chat.side();
  const [request, shown] = await side.send("A question", call("intent_show", {}));
  assert.deepEqual(inForce(request.notes[0]), ["Tabs", "Keep the API"]);
  assert.doesNotMatch(request.notes.slice(1).join("\n"), /replaces|no open task|intent_sync/);
  assert.match(shown.outputs.at(-1), /Keep the API/);
  const restored = await afterCompaction(side);
  if (IS_OLD) assert.match(restored, /- t1 "Billing"/);
  else assert.deepEqual(inForce(restored), ["Tabs", "Keep the API"]);
  assert.equal(JSON.parse(await cli("show", "--history", "--json")).tasks.length, 1);
  await codex.quit();
});

test("a side chat that has a transcript reads the task too, and makes no copy", async () => {
  const { codex, chat, cli } = await tracking(user("Keep the API"));
  const side = await chat.keptSide();
  const [, synced] = await side.send("A question", sync);
  assert.deepEqual(syncedTexts(synced), ["Keep the API"]);
  assert.deepEqual(inForce(await afterCompaction(side)), ["Keep the API"]);
  assert.equal(JSON.parse(await cli("show", "--history", "--json")).tasks.length, 1);
  await codex.quit();
});

test("a fork made straight after a compaction sees no revision, and still gets the task", async () => {
  const { codex, chat } = await tracking(user("Keep the API"));
  await chat.compact();
  const [, synced] = await (await chat.fork()).send(
    "Go on",
    call(IS_OLD ? "intent_show" : "intent_sync", {}),
  );
  assert.deepEqual(syncedTexts(synced), ["Keep the API"]);
  await codex.quit();
});

test.run();
