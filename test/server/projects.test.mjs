import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { folder, git, repository } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const greet = async (world, cwd) => (await world.chat({ cwd })).greeting;

test("a symlink shares its target's project; a submodule and a nested repository are their own", async () => {
  const world = new World();
  const [top, library] = [repository(world.base, "top"), repository(world.base, "library")];
  git(top, "submodule", "add", library, "vendor");
  symlinkSync(folder(top, "deep"), join(world.base, "link"));
  await world.tracking([rule("Of the top")], { cwd: top });
  await world.tracking([rule("Of the submodule")], { cwd: join(top, "vendor") });
  git(join(top, "vendor"), "worktree", "add", join(world.base, "vendor-tree"));
  const cases = [
    [join(world.base, "link"), ["Of the top"]],
    [folder(top, "vendor", "src"), ["Of the submodule"]],
    [join(world.base, "vendor-tree"), ["Of the submodule"]],
    [repository(top, "nested"), []],
  ];
  for (const [cwd, rules] of cases) assert.deepEqual(inForce(await greet(world, cwd)), rules, cwd);
});

test("outside git the folder is the project, and it stays so after git init", async () => {
  const world = new World();
  await world.tracking([rule("Tabs")]);
  assert.deepEqual(inForce(await greet(world, folder(world.project, "sub"))), []);
  repository(world.project);
  assert.deepEqual(inForce(await greet(world, join(world.project, "sub"))), ["Tabs"]);
});

test("a task is offered only in its worktree, and ids are unique across worktrees", async () => {
  const world = new World();
  const [main, tree] = [repository(world.base, "main"), join(world.base, "tree")];
  git(main, "worktree", "add", tree);
  await world.tracking([], { cwd: main, title: "In main" });
  const chat = await world.tracking([], { cwd: tree, title: "In the tree" });
  assert.deepEqual((await greet(world, main)).match(/^- .*/gm), ['- t1 "In main"']);
  assert.deepEqual((await greet(world, tree)).match(/^- .*/gm), ['- t2 "In the tree"']);
  assert.deepEqual([(await chat.ok("show")).tasks.length, (await chat.ok("show", { history: true })).tasks.length], [1, 2]);
});

test("a linked chat never receives a second project's items", async () => {
  const world = new World();
  const elsewhere = folder(world.base, "elsewhere");
  await world.tracking([rule("Their rule"), user("Their item")], { cwd: elsewhere });
  const chat = await world.tracking([rule("Our rule"), user("Our item")]);
  chat.cwd = elsewhere;
  await chat.record(rule("Our second rule"));
  assert.deepEqual(inForce(await chat.start("resume")), ["Our rule", "Our second rule", "Our item"]);
  assert.deepEqual(inForce(await greet(world, elsewhere)), ["Their rule"]);
});

test.run();
