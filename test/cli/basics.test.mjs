import { existsSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { DIST, put, tree } from "../support/files.mjs";
import { RUNTIMES, run, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { texts, World } from "../support/world.mjs";

const COMMANDS =
  "install uninstall show check promote add replace accept drop confirm close reopen rename config forget relink export import report audit doctor".split(
    " ",
  );

test("every command is listed, and has help with an example", async () => {
  const world = new World();
  const overview = await world.ok();
  for (const name of COMMANDS) {
    assert.match(overview, new RegExp(`^  ${name} `, "m"));
    assert.match(
      await world.ok(name, "--help"),
      new RegExp(`^Usage: intent-loop ${name}.*^Example: intent-loop ${name}`, "ms"),
    );
  }
  assert.match(await world.ok("--version"), /^\d+\.\d+\.\d+\n$/);
});

test("wrong usage exits with 2 and says what to do; a refusal exits with 1", async () => {
  const world = new World();
  const cases = [
    [["shwo"], 2, /Did you mean show\?/],
    [["docter"], 2, /Did you mean doctor\?/],
    [["list"], 2, /Did you mean show\?/],
    [["show", "--histroy"], 2, /Did you mean --history\?/],
    [["show", "--search"], 2, /needs a value/],
    [["add", "two", "words"], 2, /quotes/],
    [["add", "--project", "--kind", "law", "Tabs"], 2, /kind must be/],
    [["add", "--project", "--task", "t1", "Tabs"], 2, /only one of/],
    [["add", "--project", "x".repeat(501)], 2, /at most 500/],
    [["drop", "1"], 2, /item id such as/],
    [["drop", "t1"], 2, /intent-loop close t1/],
    [["export", "team.md"], 2, /flags only.*--out/s],
    [["export", "--out", "backup.json"], 2, /Add --json/],
    [["forget"], 2, /Give one of/],
    [["install", "--runtime", "bun"], 2, /"node" \| "deno"/],
    [["add", "Tabs"], 1, /--project.*--new/],
    [["drop", "p1"], 1, /no item p1/],
    [["import", "missing.md"], 1, /is not a file/],
    [["audit"], 1, /not installed/],
  ];
  for (const [words, expected, pattern] of cases) {
    const { status, stdout, stderr } = await world.cli(words);
    assert.deepEqual([status, stdout], [expected, ""], words.join(" "));
    assert.match(stderr, pattern);
  }
  assert.equal(
    JSON.parse((await world.cli(["show", "t9", "--json"])).stdout).error.code,
    "not_found",
  );
  assert.equal(existsSync(world.data), false);
});

test("an empty store says how to begin, and looking at it creates nothing", async () => {
  const world = new World();
  assert.match(await world.ok("show"), /To begin:.*\$intent-loop:intent.*intent-loop add/s);
  assert.deepEqual(await world.ok("show", "--json"), {
    rules: [],
    standing: [],
    tasks: [],
    problems: [],
  });
  assert.ok(!existsSync(world.data));
});

test("without a terminal nothing prompts, even with a yes on stdin", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  const before = tree(world.data);
  for (const words of [
    ["forget", "p1"],
    ["forget", "--project"],
    ["forget", "--all"],
    ["import", put(join(world.base, "list.md"), "- New")],
  ]) {
    const { status, stderr } = await world.cli(words, { input: "y\n" });
    assert.equal(status, 3);
    assert.match(stderr, /--yes/);
  }
  assert.deepEqual(tree(world.data), before);
});

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, long output is whole, and a closed pipe ends it quietly`, async () => {
    const world = new World({ runtime });
    await world.ok(
      "import",
      "--project",
      "--yes",
      put(
        join(world.base, "list.md"),
        Array.from({ length: 3000 }, (_, n) => `- ${n} ${"x".repeat(200)}`).join("\n"),
      ),
    );
    assert.equal((await world.ok("show", "--json")).rules.length, 3000);
    const { status, stderr } = await world.cli(["show"], {
      input: (_, child) => child.stdout.once("data", () => child.stdout.destroy()),
    });
    assert.deepEqual([status, stderr], [0, ""]);
  });
}

test("stored text cannot send escape codes", async () => {
  const world = new World();
  const hostile = "a\x1b[2J\x1b]0;title\x07\x9b31m\u202eb";
  await world.tracking([user(hostile, { why: hostile })], { title: hostile });
  for (const words of [
    ["show", "--history"],
    ["show", "--json"],
    ["show", "--snapshot"],
    ["export"],
    ["export", "--json"],
    ["forget", "t1"],
    [hostile],
  ]) {
    const { stdout, stderr } = await world.cli(words);
    assert.match(stdout + stderr, /title/);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  }
});

// util-linux's `script` gives the command a real terminal.
const terminalTest =
  process.platform === "linux" && existsSync("/usr/bin/script") ? test : test.skip;

terminalTest("a slow command shows its progress on a terminal, and only there", async () => {
  const world = new World();
  for (const title of ["One", "Two"]) await world.ok("add", "--new", title, "An item");
  const slowClock = put(
    join(world.base, "slow.cjs"),
    "let now = 0; performance.now = () => (now += 2000);",
  );
  const command = `"${process.execPath}" -r "${slowClock}" "${join(DIST, "cli.mjs")}" show`;
  const options = { cwd: world.project, env: { PLUGIN_DATA: world.data } };
  const onTerminal = await run("/usr/bin/script", ["-qec", command, "/dev/null"], options);
  assert.match(onTerminal.stdout, /Reading tasks: 0 of 2.*An item/s);
  assert.equal((await run("/bin/sh", ["-c", command], options)).stderr, "");
});

terminalTest("in a terminal it asks first, and honours NO_COLOR", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  const inTerminal = (words, env, answer) => {
    const input = async (stdin, child) => {
      let screen = "";
      child.stdout.on("data", (text) => (screen += text));
      if (answer) await until(() => screen.includes("[y/N]")).then(() => stdin.write(answer));
    };
    const command = `"${process.execPath}" "${join(DIST, "cli.mjs")}" ${words}`;
    return run("/usr/bin/script", ["-qec", command, "/dev/null"], {
      cwd: world.project,
      env: { PLUGIN_DATA: world.data, ...env },
      input,
    });
  };
  assert.ok((await inTerminal("show")).stdout.includes("\x1b[1mProject rules"));
  assert.match((await inTerminal("show", { NO_COLOR: "1" })).stdout, /^Project rules\r\n/);
  assert.deepEqual(
    [
      (await inTerminal("forget p1", {}, "\n")).status,
      (await world.ok("show", "--json")).rules.length,
    ],
    [3, 1],
  );
  assert.deepEqual(
    [
      (await inTerminal("forget p1", {}, "y\n")).status,
      (await world.ok("show", "--json")).rules.length,
    ],
    [0, 0],
  );
});

terminalTest(
  "promote asks about each rule said in passing, and a no or Enter leaves one as it is",
  async () => {
    const world = new World();
    await world.ok("add", "--new", "Work", "--standing", "Yes");
    for (const text of ["No", "Later"]) await world.ok("add", "--standing", text);
    const command = `"${process.execPath}" "${join(DIST, "cli.mjs")}" promote`;
    const options = { cwd: world.project, env: { PLUGIN_DATA: world.data }, input: "y\nn\n\n" };
    await run("/usr/bin/script", ["-qec", command, "/dev/null"], options);
    const { rules, standing } = await world.ok("show", "--json");
    assert.deepEqual([texts(rules), texts(standing)], [["Yes"], ["No", "Later"]]);
  },
);

test.run();
