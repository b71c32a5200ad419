// A shared file and the store never disagree in silence.
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { filesHolding, folder, git, put, repository } from "../support/files.mjs";
import { secondRelease } from "../support/release.mjs";
import { assert, test } from "../support/suite.mjs";
import { partsOf, texts, World } from "../support/world.mjs";

const withHistory = secondRelease ? test : test.skip;
const FILE = "AGENTS.md";
const read = (world) => readFileSync(join(world.project, FILE), "utf8");
const write = (world, text) => put(join(world.project, FILE), text);
const edit = (world, from, to) => write(world, read(world).replace(from, to));
const rulesOf = async (world) => texts((await world.ok("show", "--json")).rules);
const sync = (world, file = FILE) => world.ok("import", "--project", "--sync", "--yes", file);
const exportTo = (world, ...flags) => world.cli(["export", ...flags, "--into", FILE]);
const newChat = async (world, source) => partsOf((await world.chat({ source })).greeting ?? "");
/** The words of the command that a message names. */
const commandIn = (text, name) => text.match(`intent-loop (${name} [^\`\n]*)`)[1].split(" ");

async function exported(...rules) {
  const world = new World();
  repository(world.project);
  await world.ok(
    "import",
    "--project",
    "--yes",
    put(join(world.base, "list"), `- ${rules.join("\n- ")}\n`),
  );
  await world.ok("export", "--into", FILE);
  return world;
}

test("an export keeps a teammate's rule, and the sync that it names keeps the changes made here", async () => {
  const world = await exported("Use tabs", "No eval");
  write(world, `Prose by hand.\n\n${read(world).replace("eval\n", "eval\n- Sign commits\n")}`);
  await world.ok("replace", "p1", "Use spaces");
  const before = read(world);
  const { status, stdout, stderr } = await exportTo(world);
  assert.deepEqual([status, read(world)], [1, before]);
  assert.match(stdout, /Line 9 is new: .*Sign commits/);
  const preview = await world.ok(...commandIn(stderr, "import"), "--yes");
  assert.match(preview, /stay ended:\n {2}p1 .*Use tabs/);
  assert.match((await exportTo(world)).stdout, /No longer in it:\n.*Use tabs\n$/);
  assert.deepEqual(await rulesOf(world), ["No eval", "Use spaces", "Sign commits"]);
});

const CHANGES = {
  "a deleted line": [/.*No eval\n/, "", /Taken out of the file: p2/],
  "a new reason": ["eval\n", "eval\n  - Why: it is unsafe\n", /is new: .*unsafe/],
  "what cannot be imported": ["eval\n", `eval\n- ${"word ".repeat(120)}\n`, /Line 7 cannot/],
  "a merge conflict": ["eval\n", "eval\n<<<<<<< a\n- A\n=======\n- B\n>>>>>>> b\n", /Line 7/],
};
for (const [name, [from, to, message]] of Object.entries(CHANGES)) {
  test(`only --force overwrites ${name}`, async () => {
    const world = await exported("Use tabs", "No eval");
    const original = read(world);
    const changed = readFileSync(edit(world, from, to), "utf8");
    const { status, stdout, stderr } = await exportTo(world);
    assert.deepEqual([status, read(world)], [1, changed]);
    assert.match(stdout + stderr, message);
    assert.deepEqual([(await exportTo(world, "--force")).status, read(world)], [0, original]);
  });
}

test("a task's own ticks, renaming and closing are no one else's change; a teammate's tick is", async () => {
  const world = new World();
  const goals = ["Ship it", "Test it"].map((text) => user(text, { kind: "goal" }));
  const chat = await world.tracking(goals);
  await world.ok("export", "--into", FILE);
  await chat.update("t1.1", "done");
  await world.ok("rename", "t1", "Release");
  edit(world, "[ ] **Goal:** Test", "[x] **Goal:** Test");
  assert.match((await exportTo(world)).stdout, /:\n {2}Its box has changed: t1.2 .*\n$/);
  await world.ok("import", "--sync", "--yes", FILE);
  await world.ok("export", "--into", FILE);
  assert.match(read(world), /Task: Release\n\n- \[x\] .*Ship it\n- \[x\] .*Test it/);
  assert.equal((await exportTo(world, "--pr")).status, 1);
  await world.ok("close", "t1");
  assert.match(await world.ok("export", "--into", FILE), /No longer in it:\n.*Ship it/);
  assert.doesNotMatch(read(world), /Task/);
});

test("show and doctor name a difference in either direction, from any folder and worktree", async () => {
  const world = await exported("Use tabs");
  const notes = async () => {
    const { stdout } = await world.cli(["doctor", "--json"], { env: { PATH: "" } });
    return JSON.parse(stdout).checks.filter(({ check }) => check === "shared file");
  };
  assert.deepEqual(await notes(), []);
  assert.doesNotMatch(await world.ok("show"), /AGENTS/);
  git(world.project, "add", FILE);
  git(world.project, "commit", "-m", "Rules");
  await world.ok("replace", "p1", "Use spaces");
  edit(world, "tabs\n", "tabs\n- Sign commits\n");
  const [incoming, outgoing] = await notes();
  assert.match(incoming.detail, /^AGENTS.md differs .* 1 new/);
  assert.match(outgoing.detail, /lacks p2 .* still has p1/);

  git(world.project, "worktree", "add", "../other");
  const { stdout } = await world.cli(["show"], { cwd: folder(world.base, "other", "src") });
  assert.match(stdout, /\n\n\.\.\/AGENTS.md differs from what is stored: it lacks p2/);
  await world.ok(...commandIn(incoming.remedy, "import"), "--yes");
  await world.ok(...commandIn(outgoing.remedy, "export"));
  assert.deepEqual(await notes(), []);
});

test("text around the block that a sync took in is neither exported nor dropped", async () => {
  const world = await exported("Use tabs");
  write(world, `Be brief.\n\n${read(world)}`);
  await world.ok("import", "--sync", "--yes", FILE);
  await world.ok("add", "--project", "No eval");
  await world.ok(...commandIn(await world.ok("show"), "export"));
  assert.equal(read(world).match(/Be brief/g).length, 1);
  assert.match(await world.ok("import", "--sync", "--block", FILE), /Nothing to change/);
  await world.ok("drop", "t1.1");
  assert.match(await world.ok("show"), /still has t1.1, .* out of the file yourself/);
});

test("a file that is gone is named until it is forgotten, and then holds no item", async () => {
  const world = await exported("Use tabs", "No eval");
  renameSync(join(world.project, FILE), join(world.project, "rules.md"));
  await sync(world, "rules.md");
  await world.ok(...commandIn(await world.ok("show"), "import"), "--yes");
  assert.deepEqual(filesHolding(world.data, FILE), []);
  put(join(world.project, "rules.md"), "- Use tabs\n");
  assert.match(await sync(world, "rules.md"), /No eval/);
});

test("new chats are told of every ended rule that a shared file still has, until it is rewritten", async () => {
  const shared = [1, 2, 3, 4, 5, 6, 7].map((n) => `Shared ${n}`);
  const world = await exported(...shared);
  await world.ok("replace", "p1", "Newer");
  await world.ok("drop", "p2", "p3", "p4", "p5", "p6", "p7");
  const later = put(join(world.base, "later"), "- A\n- B\n- C\n- D\n- E\n- F\n");
  await world.ok("import", "--project", "--yes", later);
  await world.ok("drop", "p9", "p10", "p11", "p12", "p13", "p14");
  for (const source of ["startup", "clear"])
    assert.deepEqual((await newChat(world, source)).ended.sort(), shared);
  await world.ok("export", "--into", FILE);
  assert.deepEqual(await newChat(world, "startup"), { inForce: ["Newer"], ended: [] });
});

test("two files of one name are two files, and an item stays while either has it or it is your own", async () => {
  const world = new World();
  repository(world.project);
  const company = put(
    join(repository(world.base, "company"), FILE),
    "- Sign commits\n- Use tabs\n",
  );
  await world.ok("add", "--project", "No eval", "--why", "it is unsafe");
  await sync(world, "../company/AGENTS.md");
  await sync(world, write(world, "- Use tabs\n- No eval\n"));
  assert.match(await world.ok("show"), /p1 .*it is unsafe/);
  assert.match(
    await sync(world, write(world, "- Use spaces\n")),
    /since .*company\/AGENTS.md has it: p3/,
  );
  assert.deepEqual(await rulesOf(world), ["No eval", "Sign commits", "Use tabs", "Use spaces"]);
  await sync(world, put(company, "- Sign commits\n"));
  assert.deepEqual(await rulesOf(world), ["No eval", "Sign commits", "Use spaces"]);
  assert.doesNotMatch(await world.ok("show"), /differs/);
});

test("amendments move to a new wording, those said in passing too, and the preview names those that end", async () => {
  const world = new World();
  await sync(world, write(world, "- Support Node 18\n- No eval\n"));
  await world.ok("add", "--amends", "p1", "Except on Windows");
  await world.ok("add", "--amends", "p3", "Unless asked");
  await world.ok("add", "--amends", "p2", "But in tests");
  await world.ok("add", "--standing", "--amends", "p1", "And not in CI");
  write(world, "- Support Node 18.\n");
  const { status, stdout } = await world.cli(["import", "--project", "--sync", FILE]);
  assert.equal(status, 3);
  assert.match(
    stdout,
    /move to the new wording:\n {2}p3 .*\n {2}p4 .*\n {2}p6 .*\n.*end with.*\n {2}p5 /,
  );
  await sync(world);
  const { rules, standing } = await world.ok("show", "--json");
  assert.deepEqual(
    [...rules, ...standing].map((rule) => [rule.id, rule.text, rule.amends, !!rule.standing]),
    [
      ["p7", "Support Node 18.", undefined, false],
      ["p8", "Except on Windows", "p7", false],
      ["p9", "Unless asked", "p8", false],
      ["p10", "And not in CI", "p7", true],
    ],
  );
});

test("a teammate's amendment of a rule that was dropped here brings the rule back, and says so", async () => {
  const world = await exported("Use tabs");
  await world.ok("drop", "p1");
  edit(world, "tabs\n", "tabs\n  - **Amendment, constraint:** Not in YAML\n");
  assert.match(await sync(world), /brings back p1/);
  assert.deepEqual(await rulesOf(world), ["Use tabs", "Not in YAML"]);
});

test("a sync of your own export leaves an --exact rule as it is", async () => {
  const world = new World();
  const words = "The test password is Xk2vv91qZ7";
  await world.ok("add", "--project", "--exact", words, "--why", "password: Zq81kkT0x2");
  await world.ok("export", "--into", FILE);
  assert.match(await sync(world), /Nothing to change/);
  await world.ok("export", "--into", FILE);
  assert.deepEqual(await rulesOf(world), [words]);
});

test("the path is relative, is in no backup, and is erased with the project", async () => {
  for (const scope of ["--project", "--all"]) {
    const world = await exported("Use tabs");
    assert.equal(filesHolding(world.data, `"${FILE}"`).length, 1);
    assert.deepEqual(filesHolding(world.data, world.project), []);
    assert.doesNotMatch(JSON.stringify(await world.ok("export", "--json")), /AGENTS/);
    await world.ok("forget", "p1", "--yes");
    await world.ok("forget", scope, "--yes");
    assert.deepEqual(filesHolding(world.data, FILE), []);
  }
});

async function inRelease(release, world, ...commands) {
  for (const words of commands) {
    const { status, stderr } = await world.cli([...words, "--data", world.data], {
      dist: join(release, "dist"),
    });
    assert.equal(status, 0, stderr);
  }
}

withHistory(
  "what 0.2.0 synced or exported is ended by no sync, as its files cannot be told apart",
  async () => {
    const world = new World();
    repository(world.project);
    const company = put(
      join(repository(world.base, "company"), FILE),
      "- Sign commits\n- No eval\n",
    );
    await inRelease(
      secondRelease,
      world,
      ["add", "--project", "Be brief"],
      ["export", "--into", "team.md"],
      ["import", "--project", "--sync", "--yes", company],
    );
    await sync(world, write(world, "- Use tabs\n"));
    await sync(world, put(company, "- Sign commits\n"));
    assert.deepEqual(await rulesOf(world), ["Be brief", "Sign commits", "No eval", "Use tabs"]);
  },
);

test.run();
