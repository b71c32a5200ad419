import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOOKS, rule, user } from "../support/events.mjs";
import { tree } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, TROUBLE, texts, World } from "../support/world.mjs";

function spoil(file, change) {
  const content = change(readFileSync(file, "utf8"));
  writeFileSync(file, content);
  return () => assert.equal(readFileSync(file, "utf8"), content);
}

const DAMAGE = {
  emptied: () => "",
  "cut in its first line": (text) => text.slice(0, 60),
  "cut after its first line": (text) => text.slice(0, text.indexOf("\n") + 1),
  "cut near its end": (text) => text.slice(0, -20),
  zeroed: (text) => "\0".repeat(text.length),
  "garbled into other valid JSON": (text) => text.replaceAll("Keep", "Drop"),
  "overwritten with null": () => "null\nnull\n",
};

for (const [name, change] of Object.entries(DAMAGE)) {
  test(`a task file that is ${name} is reported and kept, and hides nothing else`, async () => {
    const world = new World();
    const [other, chat] = [
      await world.tracking([user("Sound")]),
      await world.tracking([user("Keep the API"), rule("Tabs")]),
    ];
    const isKept = spoil(world.fileOf("t2"), change);
    for (const [tool, args] of Object.entries({
      show: {},
      record: { items: [user("More")] },
      forget: { id: "t2" },
      close: {},
    })) {
      assert.match(await chat.refused("damaged", tool, args), /t2\/\d+\.jsonl is damaged.*doctor/);
    }
    const snapshot = await chat.compact();
    assert.match(snapshot, /"Tabs".*("Keep the API"|items in an unreadable file)/s);
    assert.doesNotMatch(snapshot, /Drop|undefined/);
    const { items, tasks, warnings } = await other.ok("show");
    assert.deepEqual(texts(items), ["Sound", "Tabs"]);
    assert.equal(tasks.length, 1);
    assert.match(warnings[0], /Task t2/);
    assert.match((await world.chat()).greeting, /- t1 "The task"/);
    assert.equal((await chat.ok("start", { title: "Afresh" })).task.id, "t3");
    isKept();
  });
}

test("damaged rules are reported and kept, and the task goes on", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API"), rule("Tabs")]);
  const isKept = spoil(world.fileOf("rules"), DAMAGE.emptied);
  await chat.refused("damaged", "record", { items: [rule("More")] });
  await chat.record(user("More"));
  assert.match((await chat.ok("show")).warnings[0], /rules are not shown.*damaged/);
  assert.match(await chat.compact(), /items in an unreadable file.*Keep the API/s);
  isKept();
});

for (const name of ["chats/\\w+", "places/\\w+", "t1"]) {
  test(`damage in ${name} gives a notice that points to doctor, even with notices off`, async () => {
    const world = new World();
    const chat = await world.tracking([user("Keep the API")]);
    await world.ok("config", "notices", "off");
    spoil(world.fileOf(name), DAMAGE.zeroed);
    for (const run of [() => chat.compact(), () => chat.prompt()])
      assert.deepEqual([inForce(await run()), world.notice], [[], TROUBLE]);
    assert.match((await world.cli(["doctor"])).stdout, /jsonl is damaged/);
  });
}

const KEY_LOSSES = {
  deleted: (file) => rmSync(file),
  emptied: (file) => writeFileSync(file, ""),
  "changed by one digit": (file) =>
    spoil(file, (text) => text.replace(/.(?="\}$)/, (digit) => (digit === "0" ? "1" : "0"))),
};

for (const [name, lose] of Object.entries(KEY_LOSSES)) {
  test(`a key that is ${name} is reported and never replaced`, async () => {
    const world = new World();
    const chat = await world.tracking([user("Keep the API")]);
    const file = join(world.data, "key.json");
    const key = readFileSync(file);
    lose(file);
    const before = tree(world.data);
    assert.match(
      await chat.refused("damaged", "start", { title: "New" }),
      /key\.json is (missing|damaged)/,
    );
    assert.match((await world.cli(["show"])).stderr, /key\.json is (missing|damaged)/);
    for (const hook of Object.keys(HOOKS)) assert.equal(await chat.hook(hook), "");
    assert.equal(Object.keys(tree(join(world.data, "failures"))).length, 6);
    await chat.start("resume");
    assert.equal(world.notice, TROUBLE);
    rmSync(join(world.data, "failures"), { recursive: true });
    assert.deepEqual(tree(world.data), before);
    writeFileSync(file, key);
    assert.deepEqual(inForce(await chat.compact()), ["Keep the API"]);
  });
}

test("a newer format is refused with advice to upgrade, and is not set aside", async () => {
  for (const fileIn of [(world) => world.fileOf("t1"), (world) => join(world.data, "key.json")]) {
    const world = new World();
    const chat = await world.tracking([user("Keep the API")]);
    const isKept = spoil(fileIn(world), (text) => text.replaceAll('"format":4', '"format":5'));
    assert.match(
      await chat.refused("newer_format", "record", { items: [user("More")] }),
      /Upgrade/,
    );
    assert.deepEqual(inForce(await chat.compact()), []);
    assert.match((await world.cli(["doctor", "--set-aside"])).stdout, /newer Intent Loop/);
    isKept();
  }
});

test("a read-only data folder is named as that, and not as a race", async () => {
  // On a read-only disk, Node's recursive mkdir fails with ENOENT.
  const fault = { code: "ENOENT", only: "^mkdir .*store", times: Infinity };
  const { status, stderr } = await new World().cli(["add", "--project", "Tabs"], { fault });
  assert.deepEqual([status, /read-only/.test(stderr)], [1, true], stderr);
});

test.run();
