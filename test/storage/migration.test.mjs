// Bringing the data of earlier releases up to the current format.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { leftToDo } from "../../src/operations/migration/migrate.ts";
import { rule, standing, user } from "../support/events.mjs";
import { DIST, put, repository, scratch, tree } from "../support/files.mjs";
import { chatNamed, claimFixture, copyFixture } from "../support/fixtures.mjs";
import { Peer } from "../support/peer.mjs";
import { firstRelease, secondRelease, thirdRelease } from "../support/release.mjs";
import { isFrozen, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const withHistory = thirdRelease ? test : test.skip;
const inRelease = (release) => new World({ dist: join(release, "dist") });
const inNewChat = async (world) => inForce((await world.chat()).greeting);
/** Reads cannot change what a kill leaves behind, and nor can closing or syncing a file. */
const WRITES = "^(?:open|writeFile|link|unlink|mkdir|rename) ";

for (const format of [1, 2, 3]) {
  test(`format ${format} survives a kill at each file operation of its migration`, async () => {
    const world = new World();
    const state = async () => {
      await claimFixture(world, format);
      const [linked, fresh] = [
        await chatNamed(world, "linked-chat"),
        await chatNamed(world, "new"),
      ];
      return {
        snapshot: await linked.start("resume"),
        greeting: (await fresh.start("startup")).replace(/token.*/, ""),
        stored: await world.ok("export", "--json"),
        settings: await world.ok("config"),
      };
    };
    const trace = put(join(scratch(), "trace"), "");
    copyFixture(world, format);
    await world.maintain({ runtime: "node", fault: { trace, only: WRITES } });
    const expected = await state();
    assert.match(expected.snapshot, /Never force-push/);
    const operations = readFileSync(trace, "utf8").trim().split("\n");
    assert.ok(operations.filter((each) => each.startsWith("link")).length >= 6);
    for (const [index, operation] of operations.entries()) {
      copyFixture(world, format);
      await world.maintain({ fault: { code: "CRASH", only: WRITES, at: index + 1 } });
      await world.maintain();
      assert.deepEqual(await state(), expected, operation);
    }
  });
}

test("once it is done, a server's start reads no stored value but the settings, and writes nothing", async () => {
  const world = new World();
  copyFixture(world, 3);
  await world.maintain();
  const [before, trace] = [tree(world.data), put(join(scratch(), "trace"), "")];
  await world.maintain({ fault: { trace, only: "store/(?:chats|places|projects)/" } });
  assert.deepEqual([readFileSync(trace, "utf8"), tree(world.data)], ["", before]);
});

test("a migration that was frozen while another finished undoes no later write", async () => {
  const world = new World();
  copyFixture(world, 2);
  const { command, args, env } = world.launch("server.mjs", {
    fault: { code: "STOP", only: "^link .*tasks/t1" },
  });
  const server = new Peer(command, args, { env });
  server.request("initialize", {});
  await until(() => isFrozen(server.child.pid));
  await world.ok("add", "--task", "t1", "Afterwards");
  await world.ok("drop", "p1");
  const expected = await world.ok("export", "--json");
  server.child.kill("SIGCONT");
  await server.close();
  assert.deepEqual(await world.ok("export", "--json"), expected);
});

withHistory("a server of an older release writes nothing once the data is upgraded", async () => {
  for (const release of [firstRelease, secondRelease, thirdRelease]) {
    const world = inRelease(release);
    const chat = await world.tracking([user("Before")]);
    await world.maintain({ dist: DIST });
    const before = tree(world.data);
    assert.ok((await chat.call("start", { title: "Too late" })).error);
    assert.deepEqual(tree(world.data), before);
  }
});

withHistory(
  "standing items become rules with their date, amendments and command, and each once",
  async () => {
    const world = inRelease(thirdRelease);
    world.hoursAhead = -72;
    await world.ok("add", "--project", "Tabs");
    const first = await world.tracking([
      standing("Ask first"),
      standing("Declined"),
      standing("tabs."),
      standing("Lifted"),
    ]);
    await first.record(user("dev tools are fine", { amends: "t1.1" }));
    await world.ok("check", "--set", "t1.1", "make deps");
    first.answer = { action: "accept", content: { confirm: false } };
    await first.ok("record", { promote: ["t1.2"] });
    await (await first.fork()).ok("sync", { revision: first.revision });
    await first.update("t1.4", "dropped");
    await world.tracking([standing("ask first")]);
    Object.assign(world, { dist: DIST, hoursAhead: 0 });
    const { standing: passing, rules, tasks } = await world.ok("show", "--json");
    assert.deepEqual(
      [texts(rules), texts(passing)],
      [["Tabs"], ["Ask first", "dev tools are fine"]],
    );
    const said = new Date(Date.now() - 72 * 3_600_000).toLocaleDateString("sv");
    assert.deepEqual(
      [passing[0].said, passing[0].command, passing[1].amends],
      [said, "make deps", "p2"],
    );
    assert.deepEqual(
      tasks.map(({ items }) => texts(items)),
      [["Declined"], ["Declined"], []],
    );
    await world.ok("drop", "t1.1");
    assert.deepEqual(await inNewChat(world), ["Tabs"]);
  },
);

withHistory("what had no yes stays where it held, and install names an ending", async () => {
  const world = inRelease(thirdRelease);
  for (const text of ["Tabs", "Sign commits", "Gone"]) await world.ok("add", "--project", text);
  await world.ok("drop", "p3");
  const chat = await world.tracking([rule("Spaces", { replaces: ["p1"] })], { elicits: false });
  await chat.update("p2", "dropped");
  await chat.update("p3", "open");
  const { revision } = chat;
  await chat.record(rule("Rewound later"));
  const taskless = await world.chat({ elicits: false });
  await taskless.record(rule("Of the chat"));
  world.dist = DIST;
  await chat.connect();
  assert.deepEqual(await inNewChat(world), ["Tabs", "Sign commits"]);
  assert.deepEqual(inForce(await taskless.compact()), ["Tabs", "Sign commits", "Of the chat"]);
  await chat.rewind();
  const { items } = await chat.ok("sync", { revision });
  assert.deepEqual(
    items.map(({ text, pending, replaces }) => [text, pending, replaces]),
    [
      ["Gone", true, undefined],
      ["Spaces", true, ["p1"]],
    ],
  );
  assert.match(
    leftToDo(world.data).join(),
    /^A chat asked to end the rule "Sign commits".*drop p2 /,
  );
});

withHistory(
  "a project that is named by its path waits for a call in its folder, and is counted",
  async () => {
    const world = inRelease(firstRelease);
    repository(world.project);
    await world.ok("add", "--project", "Tabs");
    world.dist = DIST;
    await world.maintain();
    assert.match(leftToDo(world.data).join(), /named by their paths: 1\./);
    const chat = await world.chat();
    assert.deepEqual([inForce(chat.greeting), texts(await chat.items())], [[], ["Tabs"]]);
    assert.deepEqual([inForce(await chat.prompt()), leftToDo(world.data)], [["Tabs"], []]);
  },
);

withHistory(
  "damaged rules are left as they are, and their project is upgraded once they are set aside",
  async () => {
    const world = inRelease(thirdRelease);
    await world.tracking([rule("Tabs"), standing("Ask first")]);
    const file = world.fileOf("rules");
    writeFileSync(file, "torn");
    world.dist = DIST;
    assert.match((await world.cli(["show"])).stderr, /is damaged.*older Intent Loop/s);
    assert.equal(readFileSync(file, "utf8"), "torn");
    await world.cli(["doctor", "--set-aside"]);
    assert.deepEqual(await inNewChat(world), ["Ask first"]);
  },
);

withHistory("an old file that is copied back later is named, and upgraded on request", async () => {
  const world = inRelease(thirdRelease);
  await world.tracking([user("Keep the API")]);
  const [file, saved] = [world.fileOf("t1"), join(scratch(), "saved")];
  cpSync(file, saved);
  world.dist = DIST;
  await world.maintain();
  cpSync(saved, join(dirname(file), "9.jsonl"));
  assert.match((await world.cli(["show"])).stderr, /older Intent Loop.*intent-loop install/);
  await world.cli(["doctor", "--set-aside"]);
  assert.match(await world.ok("show"), /Keep the API/);
});

test.run();
