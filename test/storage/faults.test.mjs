// Lists the file operations of a call, then repeats the call on a fresh copy with a fault at each
// of them in turn.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventFor, rule, user } from "../support/events.mjs";
import { filesHolding, put, scratch, tree } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const OLD = ["BLUEBIRD", "Keep the API"];
const FAULTS = {
  crash: { code: "CRASH" },
  "ENOSPC once": { code: "ENOSPC" },
  "lasting EACCES": { code: "EACCES", times: 6 },
  "passing EPERM": { code: "EPERM", times: 3, passes: true },
};
const CALLS = {
  record: {
    tool: "record",
    args: { items: [user("New", { replaces: ["t1.2"] })] },
    after: ["BLUEBIRD", "New"],
  },
  "forget an item": { tool: "forget", args: { id: "t1.1" }, after: ["Keep the API"], erases: true },
  "forget a task": { tool: "forget", args: { id: "t1" }, after: [], erases: true },
  start: { tool: "start", args: { title: "Second", items: [user("New")] }, after: ["New"] },
};

async function sweep({ tool, args }, fault, verify) {
  const world = new World();
  const chat = await world.tracking(OLD.map((text) => user(text)));
  const [healthy, pristine, trace] = [chat.peer, scratch(), put(join(scratch(), "trace"), "")];
  cpSync(world.data, pristine, { recursive: true });
  const attempt = async (fault) => {
    rmSync(world.data, { recursive: true });
    cpSync(pristine, world.data, { recursive: true });
    await chat.connect({ fault });
    const reply = await chat.call(tool, args);
    await chat.peer.close();
    chat.peer = healthy;
    return reply;
  };
  // The start-up sweep of the logs is not part of the call.
  const only = "key\\.json|store|^\\w+ \\d";
  await attempt({ trace, only });
  const operations = readFileSync(trace, "utf8").trim().split("\n");
  // A kill or a full disk can change only what a write does. Any fault meets each file once.
  const isWrite = (operation) => !/^(?:stat|readdir|readFile) /.test(operation);
  const matters = (operation, index) =>
    isWrite(operation) ||
    (!["CRASH", "ENOSPC"].includes(fault.code) && operations.indexOf(operation) === index);
  assert.ok(operations.some((operation) => operation.startsWith("link")));
  for (const [index, operation] of operations.entries()) {
    if (!matters(operation, index)) continue;
    const reply = await attempt({ ...fault, only, at: index + 1 });
    await verify({ world, chat, reply }).catch((error) => {
      error.message = `At ${index + 1}, ${operation}, with ${JSON.stringify(reply)}: ${error.message}`;
      throw error;
    });
  }
}

for (const [callName, call] of Object.entries(CALLS)) {
  for (const [faultName, fault] of Object.entries(FAULTS)) {
    test(`${callName}, with ${faultName} at each operation: old or new, a truthful reply, and a safe retry`, () =>
      sweep(call, fault, async ({ world, chat, reply }) => {
        const state = texts(await chat.items());
        const isNew = `${state}` === `${call.after}`;
        assert.deepEqual(state, isNew ? call.after : OLD);
        if (fault.passes) assert.equal(reply.error, undefined);
        if (reply.error?.code === "not_erased") assert.ok(isNew);
        else if (reply.error?.code === "partly_saved")
          assert.match(reply.error.message, /^Task t\d was (saved|erased)/);
        else if (!reply.died) assert.equal(isNew, !reply.error);
        if (reply.died) assert.deepEqual(inForce(await chat.start("resume")), state);
        if (reply.died || reply.error) await chat.call(call.tool, call.args);
        const { items, tasks } = await chat.ok("show");
        assert.deepEqual(texts(items), call.after);
        assert.ok(tasks.length <= 2);
        if (call.erases) assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
      }));
  }
}

test("a call that spans the rules and the task says which was saved, and a retry finishes it", async () => {
  const chat = await new World().tracking();
  const items = [rule("Tabs"), user("Keep the API")];
  await chat.connect({ fault: { code: "ENOSPC", only: "^link .*tasks" } });
  assert.match(
    await chat.refused("partly_saved", "record", { items }),
    /project rules were saved.*ENOSPC/,
  );
  assert.deepEqual(
    (await chat.record(...items)).map(({ id, pending }) => pending ?? id),
    ["p1", "t1.1"],
  );
});

test("a file held by a virus scanner is retried a few times, then reported as not saved", async () => {
  const world = new World();
  const chat = await world.tracking([user("Old")]);
  await chat.connect({ fault: { code: "EPERM", only: "^link", times: 3 } });
  await chat.record(user("After three"));
  const before = tree(join(world.data, "store"));
  await chat.connect({ fault: { code: "EPERM", only: "^link", times: 1e9 } });
  assert.match(
    await chat.refused("not_saved", "record", { items: [user("Never")] }),
    /^Not saved.*intact/,
  );
  assert.deepEqual(
    [tree(join(world.data, "store")), texts(await chat.items())],
    [before, ["Old", "After three"]],
  );
});

for (const code of ["ENOTSUP", "EPERM", "ENOSYS"]) {
  test(`a file system without hard links (${code}) is named as the cause, and nothing is left behind`, async () => {
    const fault = { code, only: "^link", times: 1e9 };
    const [used, fresh] = [new World(), new World()];
    const [old, first] = [
      await used.tracking([user("Old")]),
      await fresh.chat({ hooks: false, fault }),
    ];
    await old.connect({ fault });
    for (const chat of [old, first])
      assert.match(await chat.refused("not_saved", "start", { title: "New" }), /hard links/);
    assert.deepEqual(
      [tree(fresh.data), filesHolding(used.data, "New"), texts(await old.items())],
      [{}, [], ["Old"]],
    );
  });
}

test("a crash while the key is made leaves no half key", async () => {
  for (let at = 1; at <= 8; at++) {
    const world = new World();
    const { command, args, env } = world.launch("hooks/session-start.mjs", {
      fault: { code: "CRASH", at },
    });
    assert.equal(
      (
        await run(command, args, {
          env,
          input: JSON.stringify(eventFor("session-start", "chat", "/")),
        })
      ).status,
      null,
    );
    assert.deepEqual(inForce(await (await world.tracking([user("Works")])).compact()), ["Works"]);
  }
});

test("forgetting also reaches a draft that a crash left in another file's folder", async () => {
  const world = new World();
  const chat = await world.tracking([user("BLUEBIRD")]);
  for (const [tool, args] of [
    ["start", { title: "Second", items: [user("BLUEBIRD")] }],
    ["record", { items: [rule("BLUEBIRD")] }],
  ]) {
    await chat.connect({ fault: { code: "CRASH", only: "^link .*projects" } });
    assert.ok((await chat.call(tool, args)).died);
  }
  assert.equal(filesHolding(world.data, "BLUEBIRD").length, 3);
  await world.ok("forget", "--yes", "t1.1");
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
  await chat.connect({});
  assert.equal((await chat.ok("start", { title: "Second" })).task.id, "t2");
});

test("a link that was made but is reported as failed makes no second task", async () => {
  const chat = await new World().chat({ fault: { code: "EEXIST", only: "^link .*tasks" } });
  await chat.ok("start", { title: "Once" });
  assert.deepEqual(
    (await chat.ok("show")).tasks.map(({ id }) => id),
    ["t1"],
  );
});

test.run();
