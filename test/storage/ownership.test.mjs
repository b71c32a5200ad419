// Intent Loop deletes and overwrites only what it wrote, and says where erased words remain.
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { HOOKS, rule, user } from "../support/events.mjs";
import { filesHolding, put, tree } from "../support/files.mjs";
import { isFrozen, seeded, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World, YES } from "../support/world.mjs";

const age = (path, days) =>
  utimesSync(path, ...Array(2).fill(new Date(Date.now() - days * 86_400_000)));

test("a folder that is not ours is refused by the commands and the server, and left as it is", async () => {
  const world = new World();
  for (const name of [
    "store/cart.js",
    "key.json",
    "candidates/cv.txt",
    "failures/report.json",
    "old.tmp",
  ]) {
    age(put(join(world.data, name), '{"mine":true}'), 90);
  }
  const before = tree(world.data);
  for (const words of [
    ["forget", "--all", "--yes"],
    ["forget", "--project", "--yes"],
    ["add", "--project", "Tabs"],
    ["doctor", "--set-aside"],
  ]) {
    const { status, stdout, stderr } = await world.cli(words);
    assert.equal(status, 1, words.join(" "));
    assert.match(stdout + stderr, /another program's files/, words.join(" "));
  }
  const chat = await world.chat({ hooks: false });
  await chat.refused("not_ours", "start", { title: "New" });
  await chat.peer.close();
  assert.deepEqual(tree(world.data), before);
});

const FOREIGN_NAMES = [
  "notes.txt",
  "Icon\r",
  ".DS_Store",
  "1.old.jsonl",
  "2.backup.tmp",
  "old.tmp",
  "mine.damaged",
  "log.jsonl",
  "Stop.json.bak",
  "t1 2/notes.txt",
  "erasing-mine/a",
  "set-aside-mine/key.json",
];

test("foreign files planted throughout outlast every command, hook and server", async () => {
  const random = seeded(12);
  const world = new World();
  const planted = new Map();
  const plant = () => {
    const folders = [
      world.data,
      ...readdirSync(world.data, { recursive: true }).map((name) => join(world.data, name)),
    ];
    for (const path of folders.filter(
      (each) => statSync(each).isDirectory() && !/ 2|-mine/.test(each),
    )) {
      const file = join(path, FOREIGN_NAMES[Math.floor(random() * FOREIGN_NAMES.length)]);
      planted.set(file, `mine ${random()}`);
      age(put(file, planted.get(file)), 90);
    }
  };
  const chat = await world.tracking([user("One"), user("Two"), rule("Tabs")]);
  const steps = [
    async () => {
      for (const hook of Object.keys(HOOKS)) await chat.hook(hook);
    },
    () => world.hook("stop", "not JSON"),
    () =>
      chat.connect().then(() => chat.record(user("Three"), rule("Spaces", { replaces: ["p1"] }))),
    () => chat.ok("forget", { id: "t1.1" }),
    () => world.ok("forget", "--yes", "p1"),
    () => chat.ok("start", { title: "Second" }),
    () => world.ok("forget", "--yes", "t1"),
    () => writeFileSync(world.fileOf("t2"), "damaged"),
    () => world.cli(["doctor", "--set-aside"]),
    () => world.ok("forget", "--project", "--yes"),
    () => world.ok("add", "--new", "Third", "Item"),
    () => world.ok("forget", "--all", "--yes"),
    () => world.cli(["doctor", "--set-aside"]).then(() => rmSync(join(world.data, "key.json"))),
    () => world.ok("forget", "--all", "--yes"),
  ];
  for (const [index, step] of steps.entries()) {
    plant();
    await step();
    for (const [file, content] of planted)
      assert.equal(
        existsSync(file) && readFileSync(file, "utf8"),
        content,
        `${file} after step ${index}`,
      );
  }
  assert.ok(planted.size > 100);
  assert.deepEqual(filesHolding(world.data, '"items"'), []);
});

for (const words of [["t1.1"], ["t1"], ["--project"], ["--all"]]) {
  test(`forget ${words} names the copies that others made of a file`, async () => {
    const world = new World();
    await world.ok("add", "--new", "Title", 'The "BLUEBIRD" launch');
    const file = world.fileOf("t1");
    cpSync(dirname(file), `${dirname(file)} 2`, { recursive: true });
    cpSync(file, `${file}~`);
    const output = await world.ok("forget", "--yes", ...words);
    const left = filesHolding(world.data, "BLUEBIRD");
    assert.deepEqual([left.length, left.filter((name) => !output.includes(name))], [2, []]);
  });
}

test("on a full disk a task is still erased, and for an item the file is named", async () => {
  const world = new World();
  await world.ok("add", "--new", "Title", "BLUEBIRD");
  const fault = { code: "ENOSPC", only: "^writeFile", times: 1e9 };
  const { status, stderr } = await world.cli(["forget", "--yes", "t1.1"], { fault });
  assert.equal(status, 1);
  assert.ok(stderr.includes(`is still in ${world.fileOf("t1")}`));
  assert.equal((await world.cli(["forget", "--yes", "t1"], { fault })).status, 0);
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
});

test("links to forgotten tasks go, and a pause stays", async () => {
  const world = new World();
  const chats = [await world.tracking(), await world.tracking(), await world.tracking()];
  await chats[2].ok("pause", { paused: true });
  const count = () => readdirSync(join(world.data, "store", "chats")).length;
  await world.ok("forget", "--yes", "t1");
  assert.equal(count(), 2);
  await world.ok("forget", "--all", "--yes");
  assert.deepEqual([count(), await chats[2].start("resume")], [1, ""]);
});

test("a chat that links while everything is erased never gets a later chat's task", async () => {
  const world = new World();
  const slow = await world.chat({ fault: { code: "STOP", only: "^mkdir .*chats" } });
  await slow.connect();
  const starting = slow.call("start", { title: "Of A", items: [user("Of A")] });
  await until(() => isFrozen(slow.peer.child.pid));
  await world.ok("forget", "--all", "--yes");
  slow.peer.child.kill("SIGCONT");
  await starting;
  await world.tracking([user("Of B")]);
  assert.deepEqual([inForce(await slow.compact()), await slow.items()], [[], []]);
});

test("a yes to erasing a rule never erases a later one", async () => {
  const world = new World();
  const chat = await world.tracking([rule("The first")]);
  let answer;
  chat.answer = new Promise((resolve) => (answer = resolve));
  const forgetting = chat.call("forget", { id: "p1" });
  await until(() => chat.asked.length === 2);
  await world.ok("forget", "--all", "--yes");
  await world.ok("add", "--project", "A later one");
  answer(YES);
  assert.deepEqual(
    [(await forgetting).error.code, inForce((await world.chat()).greeting)],
    ["not_found", ["A later one"]],
  );
});

test.run();
