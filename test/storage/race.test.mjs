// RACE_ITEMS and RACE_SEED give a longer or another run.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventFor, user } from "../support/events.mjs";
import { filesHolding } from "../support/files.mjs";
import { delay, isFrozen, RUNTIMES, seeded, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const ITEMS = Number(process.env.RACE_ITEMS ?? 40);
const SEED = Number(process.env.RACE_SEED ?? 1);

test("eight writers, killed and frozen at random, lose and double nothing while hooks keep answering", async () => {
  const random = seeded(SEED);
  const world = new World({ runtime: "node" });
  const reader = await world.tracking([user("First")]);
  const writers = [];
  for (let n = 0; n < 8; n++) {
    writers.push(await world.chat({ runtime: RUNTIMES[n % 2] }));
    await writers[n].ok("start", { task: "t1" });
  }
  const [acknowledged, counts] = [new Map(), { kills: 0, freezes: 0, reads: 0 }];
  let running = true;

  // An item whose writer died is not sent again, so that a retry cannot hide a loss.
  const write = async (chat, writer) => {
    for (let [sent, done] = [0, 0]; done < ITEMS; sent++) {
      const text = `Writer ${writer}, item ${sent}`;
      const reply = await chat.call("record", { items: [user(text)] });
      assert.equal(reply.error, undefined);
      if (reply.died) await chat.connect();
      else done += !!acknowledged.set(text, reply.items[0].id);
    }
  };
  const disturb = async () => {
    while (running) {
      const { child } = writers[Math.floor(random() * 8)].peer;
      const [kills, pause] = [random() < 0.3, random() * 500];
      counts[kills ? "kills" : "freezes"]++;
      child.kill(kills ? "SIGKILL" : "SIGSTOP");
      if (!kills) setTimeout(() => child.kill("SIGCONT"), pause);
      await delay(90);
    }
  };
  const read = async () => {
    for (let newest = 0; running; counts.reads++) {
      const known = acknowledged.size;
      const snapshot = await reader.start("resume");
      const total = inForce(snapshot).length + Number(snapshot.match(/(\d+) more of/)?.[1] ?? 0);
      assert.ok(
        total > known && total >= newest,
        "a hook sees every write acknowledged before it started",
      );
      newest = total;
    }
  };
  await Promise.all([
    Promise.all(writers.map(write)).finally(() => (running = false)),
    disturb(),
    read(),
  ]);

  const items = await reader.items({ history: true });
  const stored = new Map(items.map(({ text, id }) => [text, id]));
  assert.deepEqual([stored.size, new Set(stored.values()).size], [items.length, items.length]);
  for (const [text, id] of acknowledged) assert.equal(stored.get(text), id);
  assert.ok(
    acknowledged.size === 8 * ITEMS && Object.values(counts).every(Boolean),
    JSON.stringify(counts),
  );
  await reader.record(user("Last"));
  assert.equal(readdirSync(join(world.fileOf("t1"), "..")).length, 1);
});

for (const only of [
  "^open .*t1/.*tmp",
  "^writeFile \\d",
  "^fsync",
  "^link .*t1/",
  "^unlink .*t1/",
]) {
  (process.platform === "linux" ? test : test.skip)(
    `a writer frozen before ${only} blocks nobody and brings no erased text back`,
    async () => {
      const world = new World();
      const [chat, sleeper] = [await world.tracking([user("BLUEBIRD")]), await world.chat()];
      await sleeper.ok("start", { task: "t1" });
      await sleeper.connect({ fault: { code: "STOP", only } });
      const waiting = sleeper.record(user("From the sleeper"));
      await until(() => isFrozen(sleeper.peer.child.pid));
      await chat.ok("forget", { id: "t1.1" });
      for (const text of ["One", "Two", "Three"]) await chat.record(user(text));
      assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
      sleeper.peer.child.kill("SIGCONT");
      await waiting;
      assert.deepEqual(texts(await chat.items()).sort(), [
        "From the sleeper",
        "One",
        "Three",
        "Two",
      ]);
      assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
    },
  );
}

test("racing first runs agree on one key", async () => {
  for (let round = 0; round < 5; round++) {
    const world = new World();
    // The hooks wait on their input, and get it together.
    const gate = delay(700);
    const input = (stdin) =>
      gate.then(() => stdin.end(JSON.stringify(eventFor("session-start", "chat", "/"))));
    await Promise.all(
      Array.from({ length: 8 }, (_, n) =>
        world.hook("session-start", input, { runtime: RUNTIMES[n % 2] }),
      ),
    );
    assert.deepEqual(readdirSync(world.data).sort(), ["candidates", "key.json"]);
    assert.deepEqual(
      [readdirSync(join(world.data, "candidates")).length, world.candidates().length],
      [1, 8],
    );
  }
});

test("a server that is trimming the log of uses loses nothing that a hook adds meanwhile", async () => {
  const world = new World();
  const chat = await world.tracking();
  const log = world.usesLog();
  appendFileSync(log, readFileSync(log, "utf8").repeat(500));
  const server = await world.server({ fault: { code: "STOP", only: "^writeFile .*uses" } });
  await until(() => isFrozen(server.child.pid));
  await chat.prompt();
  const withPrompt = readFileSync(log, "utf8");
  server.child.kill("SIGCONT");
  await server.close();
  assert.deepEqual(
    [readFileSync(log, "utf8"), readdirSync(join(log, "..")).length],
    [withPrompt, 1],
  );
});

test("a listing that misses a file as it is replaced hides no rule", async () => {
  const world = new World();
  await world.ok("add", "--project", "Keep the API");
  const fault = { code: "EMPTY", only: "^readdir .*/rules$" };
  const event = eventFor("session-start", "chat", world.project);
  assert.deepEqual(inForce(await world.hook("session-start", event, { fault })), ["Keep the API"]);
  assert.match((await world.cli(["show"], { fault })).stdout, /Keep the API/);
});

test("racing starts get tasks of their own", async () => {
  const world = new World({ runtime: "node" });
  const chats = await Promise.all(Array.from({ length: 6 }, () => world.chat({ hooks: false })));
  await Promise.all(chats.map((chat) => chat.connect()));
  const replies = await Promise.all(
    chats.map((chat, n) => chat.ok("start", { title: "Same", items: [user(`Item ${n}`)] })),
  );
  assert.equal(new Set(replies.map(({ task }) => task.id)).size, 6);
  for (const [n, chat] of chats.entries())
    assert.deepEqual(texts(await chat.items()), [`Item ${n}`]);
});

test("four servers record 50 items each, and all 200 survive", async () => {
  const world = new World({ runtime: "node" });
  const first = await world.tracking();
  const write = async (writer) => {
    const chat = await world.chat();
    await chat.ok("start", { task: "t1" });
    for (let n = 0; n < 50; n++) await chat.record(user(`${writer} ${n}`));
  };
  await Promise.all([..."abcd"].map(write));
  const items = await first.items();
  assert.deepEqual(
    [items.length, new Set(texts(items)).size, items.at(-1).id],
    [200, 200, "t1.200"],
  );
});

test.run();
