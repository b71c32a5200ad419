// Bringing the data of 0.1.0 and 0.2.0 up to format 3.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { DIST, folder, put, ROOT, repository, scratch, tree } from "../support/files.mjs";
import { secondRelease } from "../support/release.mjs";
import { isFrozen, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const withHistory = secondRelease ? test : test.skip;
const OLD = secondRelease && join(secondRelease, "dist");
/** Reads cannot change what a kill leaves behind. */
const WRITES = "^(?:open|writeFile|fsync|close|link|unlink|mkdir|rename) ";

for (const format of ["format-1", "format-2"]) {
  test(`${format} survives a kill at each file operation of its migration`, async () => {
    const world = new World();
    const reset = () => {
      rmSync(world.data, { recursive: true, force: true });
      cpSync(join(ROOT, "test", "fixtures", format, "data"), world.data, { recursive: true });
    };
    const chatOf = async (id) =>
      Object.assign(await world.chat({ cwd: "/", hooks: false }), { id });
    const [linked, fresh] = [await chatOf("linked-chat"), await chatOf("new")];
    const state = async () => ({
      snapshot: await linked.start("resume"),
      greeting: await fresh.start("startup"),
      stored: await world.ok("export", "--json", "--dir", "/"),
    });
    const trace = put(join(scratch(), "trace"), "");
    reset();
    await world.maintain({ fault: { trace, only: WRITES } });
    const expected = await state();
    assert.doesNotMatch(expected.snapshot, /older format/);
    const operations = readFileSync(trace, "utf8").trim().split("\n");
    assert.ok(operations.filter((each) => each.startsWith("link")).length >= 2);
    for (const [index, operation] of operations.entries()) {
      reset();
      await world.maintain({ fault: { code: "CRASH", only: WRITES, at: index + 1 } });
      await world.maintain();
      assert.deepEqual(await state(), expected, operation);
    }
  });
}

withHistory("a 0.2.0 server that writes in the middle of the migration loses nothing", async () => {
  const world = new World({ dist: OLD });
  repository(world.project);
  const chat = await world.tracking([user("Before"), rule("Pending before")], { elicits: false });
  const server = await world.server({ dist: DIST, fault: { code: "STOP", only: "^link .*rules" } });
  await until(() => isFrozen(server.child.pid));
  await chat.record(user("During"), rule("Pending during"));
  server.child.kill("SIGCONT");
  await server.close();
  await chat.refused("newer_format", "record", { items: [rule("Too late")] });
  await chat.record(user("After"));
  world.dist = DIST;
  assert.deepEqual(inForce(await chat.compact()), [
    "Pending before",
    "Pending during",
    "Before",
    "During",
    "After",
  ]);
});

withHistory(
  "a 0.2.0 server cannot start a second project for a folder that has one in format 3",
  async () => {
    const world = new World();
    repository(world.project);
    await world.ok("add", "--project", "Tabs");
    const chat = await world.chat({ dist: OLD });
    await chat.refused("newer_format", "start", { title: "Old", items: [user("Old")] });
    assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
  },
);

withHistory("an overfull list of 0.2.0's is cut to size, and keeps every item", async () => {
  const world = new World({ dist: OLD });
  const long = (n) => user(`${n} ${"語".repeat(480)}`);
  const chat = await world.tracking(Array.from({ length: 20 }, (_, n) => long(n)));
  await world.ok("drop", ...Array.from({ length: 15 }, (_, n) => `t1.${n + 1}`));
  world.dist = DIST;
  await chat.connect();
  assert.equal((await chat.items({ history: true })).length, 20);
  assert.ok(Buffer.byteLength(await chat.compact()) < 9500);
});

withHistory(
  "under an older installed plugin, no command changes the store, and doctor says why",
  async () => {
    const plugins = folder(scratch(), "plugins");
    const world = new World({ dist: OLD, data: join(plugins, "data", "intent-loop-intent-loop") });
    const cache = folder(plugins, "cache", "intent-loop", "intent-loop");
    cpSync(OLD, join(cache, "0.2.0", "dist"), { recursive: true });
    const list = put(join(world.base, "list.md"), "- Spaces");
    await world.tracking([user("Keep the API"), rule("Pending")], { elicits: false });
    world.dist = DIST;
    const before = tree(world.data);
    for (const words of [
      ["add", "--project", "Tabs"],
      ["drop", "t1.1"],
      ["close"],
      ["import", "--yes", list],
      ["config", "notices", "off"],
      ["forget", "--yes", "t1"],
      ["forget", "--yes", "--project"],
      ["forget", "--yes", "--all"],
    ]) {
      const { status, stderr } = await world.cli(words);
      assert.equal(status, 1, `${words}`);
      assert.match(stderr, /still has Intent Loop 0\.2\.0.*`intent-loop install`/);
    }
    assert.match((await world.cli(["doctor"])).stdout, /PROBLEM version: .*older.*install/s);
    assert.deepEqual(texts((await world.ok("show", "--json")).tasks[0].items), ["Keep the API"]);
    await world.maintain();
    assert.deepEqual(tree(world.data), before);
    cpSync(DIST, join(cache, "0.3.0", "dist"), { recursive: true });
    await world.ok("add", "--project", "Tabs");
  },
);

test.run();
