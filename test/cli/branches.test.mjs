// A shared file has many versions in git, and a person makes copies. Only a change is a change.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, put, repository } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { partsOf, texts, World } from "../support/world.mjs";

const FILE = "AGENTS.md";

/** Two rules that were exported and committed, and the branch `old` at that commit. */
async function shared() {
  const world = new World();
  const path = join(repository(world.project), FILE);
  const team = {
    world,
    git: (...words) => git(world.project, ...words),
    commit: () => [team.git("add", "--all"), team.git("commit", "-m", "Rules")],
    publish: async () => [await world.ok("export", "--into", FILE), team.commit()],
    edit: (from, to) => put(path, readFileSync(path, "utf8").replace(from, to)),
    sync: (...flags) => world.ok("import", "--sync", "--yes", ...flags, FILE),
    items: async () => (await world.ok("show", "--json")).rules,
    rules: async () => texts(await team.items()),
  };
  await world.ok("add", "--project", "Use tabs");
  await world.ok("add", "--project", "--kind", "criterion", "Tests pass");
  await team.publish();
  await world.ok("check", "--set", "p2", "make one");
  await team.publish();
  team.git("branch", "old");
  return team;
}

const CHANGES = {
  "a new rule": ["add", "--project", "No eval"],
  "a new wording": ["replace", "p1", "Use spaces"],
  "a new reason": ["replace", "p1", "--why", "they are small"],
  "a lifted rule": ["drop", "p2"],
  "a new command": ["check", "--set", "p2", "make two"],
};
for (const [name, words] of Object.entries(CHANGES)) {
  test(`a branch that is behind undoes nothing: ${name}`, async () => {
    const team = await shared();
    await team.world.ok(...words);
    await team.publish();
    const expected = await team.items();
    for (const branch of ["old", "main", "old"]) {
      team.git("switch", branch);
      assert.doesNotMatch(await team.world.ok("show"), /import --sync/);
      await team.sync("--with-commands");
      assert.deepEqual(await team.items(), expected, branch);
    }
    await team.world.ok("export", "--into", FILE);
    assert.equal(team.git("diff", "main", "--", FILE), "");
  });
}

test("on such a branch, what a teammate did there is still taken in", async () => {
  const team = await shared();
  await team.world.ok("add", "--project", "No eval");
  await team.publish();
  team.git("switch", "old");
  team.edit("Use tabs", "Sign commits");
  team.commit();
  await team.sync();
  assert.deepEqual(await team.rules(), ["Tests pass", "No eval", "Sign commits"]);
});

test("a teammate's deletion is one, even if it leaves the file as it once was", async () => {
  const team = await shared();
  await team.world.ok("add", "--project", "No eval");
  await team.publish();
  team.git("revert", "--no-edit", "HEAD");
  assert.match(await team.sync(), /To drop.*No eval/s);
});

test("a teammate can bring a lifted rule back", async () => {
  const team = await shared();
  await team.world.ok("drop", "p1");
  await team.publish();
  team.git("revert", "--no-edit", "HEAD");
  assert.match(await team.sync(), /brings back p1/);
});

test("an export that git was told to throw away takes no rule with it", async () => {
  const team = await shared();
  await team.world.ok("add", "--project", "No eval");
  await team.world.ok("export", "--into", FILE);
  team.git("checkout", FILE);
  assert.match(await team.sync(), /Nothing to change/);
});

for (const [where, from, to] of [
  ["outside the block", /$/, "\nA note.\n"],
  ["inside the block", "## Project rules\n\n", "$&- Be brief\n"],
]) {
  test(`nor does it once the file has been edited again ${where}`, async () => {
    const team = await shared();
    await team.world.ok("drop", "p1");
    await team.world.ok("add", "--project", "No eval");
    await team.world.ok("export", "--into", FILE);
    team.git("checkout", FILE);
    team.edit(from, to);
    await team.sync("--block");
    const rules = (await team.rules()).filter((text) => text !== "Be brief");
    assert.deepEqual(rules, ["Tests pass", "No eval"]);
  });
}

test("a new chat on a branch that is behind is told that a rule in its file is over", async () => {
  const team = await shared();
  await team.world.ok("drop", "p1");
  await team.publish();
  team.git("switch", "old");
  assert.deepEqual(partsOf((await team.world.chat()).greeting).ended, ["Use tabs"]);
});

test("a line that is deleted by hand before the commit is a deletion", async () => {
  const team = await shared();
  await team.world.ok("add", "--project", "No eval");
  await team.world.ok("add", "--project", "Be brief");
  await team.world.ok("export", "--into", FILE);
  team.edit(/.*No eval\n/, "");
  assert.match(await team.sync(), /To drop.*No eval/s);
});

test("a one-off copy is not shared, whether it is deleted or imported", async () => {
  const team = await shared();
  await team.world.ok("export", "--out", "peek.md");
  await team.world.ok("import", "--yes", "peek.md");
  rmSync(join(team.world.project, "peek.md"));
  assert.doesNotMatch(await team.world.ok("show"), /peek/);
  team.edit(/.*Use tabs\n/, "");
  await team.sync();
  assert.deepEqual(await team.rules(), ["Tests pass"]);
});

test.run();
