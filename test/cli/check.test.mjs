// `intent-loop check`: running the user's commands, and the verdict.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, folder, git } from "../support/files.mjs";
import { RUNTIMES, run, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const results = ({ items }) => items.map(({ result }) => result);
const commands = (items) => items.flatMap(({ id, command }) => (command ? `${id} ${command}` : []));
const isRunning = (pid) =>
  existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));

/** A task with one item for each command. */
async function checkedBy(all, options) {
  const world = new World(options);
  const chat = await world.tracking(all.map((_, at) => user(`Item ${at + 1}`)));
  for (const [at, command] of all.entries())
    await world.ok("check", "--set", `t1.${at + 1}`, command);
  const verdict = async (...flags) => {
    const { status, stdout } = await world.cli(["check", "--json", ...flags]);
    return { status, ...JSON.parse(stdout) };
  };
  const pidIn = (name) => Number(readFileSync(join(world.project, name), "utf8"));
  return { world, chat, verdict, pidIn };
}

test("it reads like a test runner, and tells a command's result from the agent's word", async () => {
  const { world, chat } = await checkedBy([
    "true",
    "seq 100; printf '\\033[2Jsecret-%s' output; exit 3",
  ]);
  await chat.record(user("Claimed"), user("Nobody looked"), agent("A guess"), rule("Tabs"));
  const claim = (id) => ({ id, check: "met", note: "I looked" });
  await chat.ok("record", { updates: ["t1.2", "t1.3"].map(claim) });
  const { status, stdout } = await world.cli(["check"]);
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^met +t1\.1 constraint: Item 1\n +\$ true \(Exit status 0\)\nbroken +t1\.2 /m,
  );
  assert.match(
    stdout,
    /\| 100\n +\| \\u\{1b\}\[2Jsecret-output\nmet +t1\.3 .*\n +The agent's check/,
  );
  assert.doesNotMatch(stdout, /\| 50\n|A guess/);
  assert.match(stdout, /\n5 items: 2 met, 1 broken, 2 unchecked\.\n$/);
  assert.deepEqual(filesHolding(world.data, "secret-output"), []);

  await chat.ok("record", { updates: [claim("t1.2")] });
  const [, item] = await chat.items();
  assert.deepEqual([item.check.result, item.commandCheck.result], ["met", "broken"]);
  const page = (await world.ok("report")).match(/^Wrote (.*)$/m)[1];
  const views = [
    await world.ok("show"),
    await world.ok("export", "--pr"),
    readFileSync(page, "utf8"),
  ];
  for (const view of views) assert.match(view, /Check by command, .*broken.*The agent.*s check/s);
  assert.match(views[2], /Not checked \(2\).*Nobody looked.*Tabs/s);
  const closed = await chat.ok("close");
  assert.deepEqual([closed.broken, closed.brokenByCommand], [["t1.2"], ["t1.2"]]);
  assert.match(await world.ok("close", "t1"), /Broken, by your command: t1\.2/);
});

test("only --strict fails what is unchecked or unknown, and a broken claim always fails", async () => {
  const { chat, verdict } = await checkedBy(["true"]);
  const statuses = async () => [(await verdict()).status, (await verdict("--strict")).status];
  assert.deepEqual(await statuses(), [0, 0]);
  await chat.record(user("Second"));
  const seen = [await statuses()];
  for (const check of ["unknown", "met", "broken"]) {
    await chat.updateWith({ id: "t1.2", check, note: "Evidence" });
    seen.push(await statuses());
  }
  assert.deepEqual(seen, [
    [0, 1],
    [0, 1],
    [0, 0],
    [1, 1],
  ]);
});

test("rules are checked with no task too, in the worktree's top folder", async () => {
  const world = new World();
  git(world.project, "init");
  await world.ok("add", "--project", '$(touch text) `touch text`; touch text "');
  await world.ok("check", "--set", "p1", "test -d .git");
  const { status, stdout } = await world.cli(["check", "--json"], {
    cwd: folder(world.project, "sub"),
  });
  assert.deepEqual(
    [status, JSON.parse(stdout).task, results(JSON.parse(stdout))],
    [0, null, ["met"]],
  );
  assert.equal(existsSync(join(world.project, "text")), false);
  assert.match(await world.ok("show"), /Check by command, [^(]*: met/);
  await world.ok("check", "--set", "p1", "false");
  assert.doesNotMatch(await world.ok("show"), /Check by command/, "that was another command's");
  await world.ok("check", "--unset", "p1");
  assert.doesNotMatch(await world.ok("show"), /Command/);
});

for (const runtime of RUNTIMES) {
  test(`a command that hangs, floods, reads, is missing or leaves a child (${runtime})`, async () => {
    const all = [
      "trap '' TERM; sleep 100 & echo $! > hung; wait",
      "yes flood",
      "cat; read line",
      "no-such-program",
      "sleep 100 & echo $! > left",
    ];
    const { world, verdict, pidIn } = await checkedBy(all, { runtime });
    const { status, items } = await verdict("--timeout", "3");
    assert.deepEqual(
      [status, ...items.map(({ note }) => note)],
      [
        1,
        "Timed out after 3 s",
        "Timed out after 3 s",
        "Exit status 1",
        "Exit status 127: a program was not found",
        "Exit status 0",
      ],
    );
    assert.ok(items[1].output.length < 200);
    await until(() => !isRunning(pidIn("hung")) && !isRunning(pidIn("left")), "their end", 10);
    assert.equal((await world.ok("show")).match(/Check by command/g).length, 5);
  });

  test(`Ctrl+C ends the command, keeps earlier results and starts no more (${runtime})`, async () => {
    const all = ["true", "sleep 100 & echo $! > pid; wait", "touch later"];
    const { world, pidIn } = await checkedBy(all, { runtime });
    const input = async (_, child) => {
      await until(() => existsSync(join(world.project, "pid")) && pidIn("pid"));
      child.kill("SIGINT");
    };
    const { status, stdout } = await world.cli(["check"], { input });
    assert.deepEqual([status, existsSync(join(world.project, "later"))], [130, false]);
    assert.match(stdout, /Interrupted\. 3 items: 1 met, 1 unknown, 1 unchecked/);
    await until(() => !isRunning(pidIn("pid")), "its end", 10);
    assert.equal((await world.ok("show")).match(/Check by command/g).length, 1);
  });
}

test("a terminal shows which command is running", async () => {
  const { world } = await checkedBy(["true"]);
  const command = `"${process.execPath}" "${join(DIST, "cli.mjs")}" check`;
  const options = { cwd: world.project, env: { PLUGIN_DATA: world.data } };
  const { stdout } = await run("script", ["-qec", command, "/dev/null"], options);
  assert.match(stdout, /Running t1\.1 \(1 of 1\)\.\.\./);
});

test("a command follows its item through a correction, a fork and a promotion", async () => {
  const { world, chat } = await checkedBy(["make test"]);
  const { revision } = chat;
  const { warnings } = await chat.ok("record", {
    items: [user("Reworded", { replaces: ["t1.1"] })],
  });
  assert.match(warnings[0], /The old command still applies to t1\.2: make test/);
  const fork = await chat.fork();
  await fork.ok("sync", { revision: chat.revision });
  assert.deepEqual(commands(await fork.items()), ["t2.2 make test"]);
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(commands(await chat.items()), ["t1.1 make test"]);
  await world.ok("promote", "t1.1");
  assert.match(await world.ok("replace", "p1", "Once more"), /still applies to p2/);
  await chat.record(user("From a chat", { replaces: ["p2"] }));
  assert.deepEqual(commands(await chat.items()), ["p3 make test"]);
});

test("no call brings back a command that the user took away, or whose item has ended", async () => {
  const { world, chat } = await checkedBy(["make one", "make two"]);
  const correction = user("Reworded", { replaces: ["t1.1"] });
  await chat.record(correction);
  await world.ok("check", "--unset", "t1.3");
  await chat.record(correction);
  await world.ok("drop", "t1.2");
  await chat.record(agent("Something else", { replaces: ["t1.2"] }));
  await world.ok("add", "--project", "A rule");
  await world.ok("check", "--set", "p1", "make three");
  chat.answer = { action: "cancel" };
  const exception = user("Not in this task", { replaces: ["p1"] });
  await chat.record(exception);
  await world.ok("check", "--unset", "t1.5");
  await chat.record(exception);
  assert.deepEqual(commands(await chat.items()), ["p1 make three"]);
  const { status, stderr } = await world.cli(["check", "--set", "t1.1", "false"]);
  assert.deepEqual([status, /t1\.1 is replaced by t1\.3/.test(stderr)], [1, true]);
});

test("the user's newest command outlasts a rewind and a confirmation, or its loss is named", async () => {
  const { world, chat } = await checkedBy(["make old"]);
  const { revision } = chat;
  await chat.record(user("Reworded", { replaces: ["t1.1"] }));
  await world.ok("check", "--set", "t1.2", "make new");
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(commands(await chat.items()), ["t1.1 make new"]);

  await world.ok("add", "--project", "A rule");
  chat.answer = { action: "cancel" };
  await chat.record(rule("Another", { replaces: ["p1"] }));
  await world.ok("check", "--set", "p1", "make rule");
  await world.ok("confirm", "t1.3");
  const { warnings } = await chat.ok("record", {
    items: [user("Another", { replaces: ["t1.1"] })],
  });
  assert.match(warnings.join(), /command of t1\.1 no longer runs: make new/);
  assert.deepEqual(commands(await chat.items()), ["p2 make rule"]);
});

test("a command that an export leaves out is named", async () => {
  const { world, chat } = await checkedBy(["make lint", "make done", "make more"]);
  await world.ok("accept", "t1.2");
  await chat.say("Item 1", user("Item 1", { standing: true }));
  const { stderr } = await world.cli(["export", "--into", "CI.md"]);
  assert.match(
    stderr,
    /1 rule said in passing.*p1 .*: make lint.*t1\.2 was accepted.*: make done/s,
  );
});

test("a rule's command still fails once its task is closed, and under a pending exception", async () => {
  const world = new World();
  const chat = await world.tracking([], { elicits: false });
  await chat.say("Always lint", user("Always lint", { standing: true }));
  await world.ok("check", "--set", "p1", "false");
  await chat.record(user("Never lint", { replaces: ["p1"] }));
  assert.equal((await world.cli(["check"])).status, 1);
  await world.ok("close", "t1");
  await world.ok("export", "--into", "CI.md");
  for (const flags of [["--strict"], ["--file", "CI.md"]])
    assert.equal((await world.cli(["check", ...flags])).status, 1);
});

test("a credential in a command gets a warning, and forget erases the command", async () => {
  const { world } = await checkedBy(["true"]);
  const secret = `ghp_${"aB3dE6gH9".repeat(4)}`;
  assert.match(
    await world.ok("check", "--set", "t1.1", `TOKEN=${secret} true`),
    /seems to hold a credential/,
  );
  await world.ok("replace", "t1.1", "Reworded");
  await world.ok("check");
  await world.ok("forget", "t1.2", "--yes");
  assert.deepEqual(filesHolding(world.data, secret), []);
});

test("no tool takes a command, and wrong usage says what to do", async () => {
  const { world, chat } = await checkedBy(["true"]);
  await chat.refused("bad_arguments", "record", { items: [user("X", { command: "touch ran" })] });
  await chat.refusedUpdate("bad_arguments", {
    id: "t1.1",
    status: "open",
    command: "touch ran",
  });
  const wrong = [
    [["--set", "t1.1"], /Give the command too/],
    [["--set", "t1.1", "npm", "test"], /in quotes/],
    [["--set", "t1.1", "a\nb"], /one line/],
    [["--set", "t1.1", " "], /must not be empty/],
    [["--set", "t1", "true"], /t1 is a task/],
    [["--timeout", "soon"], /number of seconds/],
    [["t1"], /--task/],
  ];
  for (const [words, message] of wrong) {
    const { status, stderr } = await world.cli(["check", ...words]);
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
  assert.deepEqual(commands(await chat.items()), ["t1.1 true"]);
});

test.run();
