// Each folder in fixtures/ was written by the built server and hooks, and is never regenerated:
// every later release must open it whole. expected.json is what they listed. Formats 1 and 2 are of
// a project at "/". Format 3 knows a project by its folder's inode, so that one is relinked.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { ROOT } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, World } from "../support/world.mjs";

const FIXTURE = join(ROOT, "test", "fixtures", "format-1");
const expected = JSON.parse(readFileSync(join(FIXTURE, "expected.json"), "utf8"));

for (const runtime of RUNTIMES) {
  test(`format 1 opens whole on ${runtime}, and can be written to`, async () => {
    const world = new World({ runtime });
    cpSync(join(FIXTURE, "data"), world.data, { recursive: true });
    const chatOf = async (id) =>
      Object.assign(await world.chat({ cwd: "/", hooks: false }), { id });
    const [linked, paused, fresh] = await Promise.all(
      ["linked-chat", "paused-chat", "new-chat"].map(chatOf),
    );

    assert.match(await linked.prompt(), /Not shown: .*an older format/);
    await world.maintain();
    assert.deepEqual(partsOf(await linked.prompt()), {
      inForce: [
        "Never force-push",
        "Use spaces",
        "Polling for status",
        "請求APIを変更しない 😀",
        "Postgres is used",
        "Implement the plan",
        "Tests pass",
      ],
      ended: ["Small commits", "Plan only, no edits", "Use tabs", "Rename the table"],
    });
    assert.equal(await paused.start("resume"), "");
    assert.deepEqual(inForce(await fresh.start("startup")), ["Never force-push", "Use tabs"]);

    assert.deepEqual(
      { items: await linked.items({ history: true }), closed: await linked.items({ task: "t2" }) },
      expected,
    );
    const { tasks, problems } = await world.ok("show", "--history", "--json", "--dir", "/");
    assert.deepEqual(
      [tasks.map(({ title, status }) => `${title}, ${status}`), problems],
      [["Billing migration, open", "Old work, closed"], []],
    );

    assert.deepEqual(
      (await linked.record(user("New"), rule("New"))).map(({ id }) => id),
      ["t1.12", "p4"],
    );
    assert.equal((await fresh.ok("start", { title: "New" })).task.id, "t4");
  });
}

for (const runtime of RUNTIMES) {
  test(`format 2 opens whole on ${runtime}, and can be written to and rewound`, async () => {
    const fixture = join(ROOT, "test", "fixtures", "format-2");
    const { snapshot, revision, ...lists } = JSON.parse(
      readFileSync(join(fixture, "expected.json"), "utf8"),
    );
    const world = new World({ runtime });
    cpSync(join(fixture, "data"), world.data, { recursive: true });
    const chatOf = async (id) =>
      Object.assign(await world.chat({ cwd: "/", hooks: false }), { id, transcript: undefined });
    const [linked, fork, paused] = await Promise.all(
      ["linked-chat", "forked-chat", "paused-chat"].map(chatOf),
    );

    const early = await linked.start("resume");
    const pending = snapshot.inForce.filter((text) => !inForce(early).includes(text));
    assert.deepEqual(pending, ["Use spaces"], "only an unconfirmed rule waits for the migration");
    assert.match(early, /Not shown: .*an older format/);
    await world.maintain();
    assert.deepEqual(partsOf(await linked.start("resume")), snapshot);
    assert.equal(await paused.start("resume"), "");
    const found = {
      items: await linked.items({ history: true }),
      fork: await fork.items({ history: true }),
      closed: await linked.items({ task: "t3" }),
    };
    assert.deepEqual(found, lists);
    assert.equal(await world.ok("config", "track"), "track always\n");

    await linked.rewind();
    assert.deepEqual((await linked.ok("sync", { revision: revision - 1 })).undone, ["t1.13"]);
    assert.deepEqual(
      (await linked.record(user("The password is Winter2031!"), user("New"))).map(({ id }) => id),
      ["t1.9", "t1.14"],
    );
  });
}

for (const runtime of RUNTIMES) {
  test(`format 3 opens whole on ${runtime}, and can be written to and rewound`, async () => {
    const fixture = join(ROOT, "test", "fixtures", "format-3");
    const { snapshot, revision, ...lists } = JSON.parse(
      readFileSync(join(fixture, "expected.json"), "utf8"),
    );
    const world = new World({ runtime });
    cpSync(join(fixture, "data"), world.data, { recursive: true });
    await world.ok("relink", "--yes", readdirSync(join(world.data, "store", "projects"))[0]);
    const chatOf = async (id) =>
      Object.assign(await world.chat({ hooks: false }), { id, transcript: undefined });
    const [linked, fork, paused] = await Promise.all(
      ["linked-chat", "forked-chat", "paused-chat"].map(chatOf),
    );

    const context = await linked.start("resume");
    assert.deepEqual([partsOf(context), /standing: true/.test(context)], [snapshot, true]);
    assert.equal(await paused.start("resume"), "");
    const found = {
      items: await linked.items({ history: true }),
      fork: await fork.items({ history: true }),
      closed: await linked.items({ task: "t1", history: true }),
      standing: await linked.items({ standing: true }),
    };
    assert.deepEqual(found, lists);
    assert.match(await world.ok("show"), /AGENTS\.md was shared/);
    assert.equal((await world.cli(["check", "--task", "t2"])).status, 1);

    await linked.rewind();
    assert.deepEqual((await linked.ok("sync", { revision })).undone, ["t1.5"]);
    assert.equal((await linked.record(user("New")))[0].id, "t2.7");
  });
}

test.run();
