import { cpSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { DIST, folder, git, put, repository, scratch } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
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

test("a worktree's own task is offered first, and ids are unique across worktrees", async () => {
  const world = new World();
  const [main, tree] = [repository(world.base, "main"), join(world.base, "tree")];
  git(main, "worktree", "add", tree);
  await world.tracking([], { cwd: main, title: "In main" });
  const chat = await world.tracking([], { cwd: tree, title: "In the tree" });
  assert.deepEqual((await greet(world, main)).match(/^- .*/gm), [
    '- t1 "In main"',
    '- t2 "In the tree"',
  ]);
  assert.deepEqual((await greet(world, tree)).match(/^- .*/gm), [
    '- t2 "In the tree"',
    '- t1 "In main"',
  ]);
  assert.deepEqual(
    [(await chat.ok("show")).tasks.length, (await chat.ok("show", { history: true })).tasks.length],
    [1, 2],
  );
});

test("in another project a chat is unlinked and has that project's rules, until it returns", async () => {
  const world = new World();
  const elsewhere = folder(world.base, "elsewhere");
  await world.tracking([rule("Their rule"), user("Their item")], { cwd: elsewhere });
  const chat = await world.tracking([rule("Our rule"), user("Our item")]);
  chat.cwd = elsewhere;
  assert.match(await chat.prompt(), /linked to no open task.*Their rule/s);
  await chat.refused("no_task", "record", { items: [user("More")] });
  await chat.record(rule("Their second rule"));
  assert.deepEqual(inForce(await chat.compact()), ["Their rule", "Their second rule"]);
  await chat.ok("start", { title: "Over there", items: [user("A second task's item")] });
  chat.cwd = world.project;
  assert.deepEqual(inForce(await chat.prompt()), ["Our rule", "Our item"]);
  assert.equal((await chat.record(user("Back home")))[0].id, "t1.2");
  assert.deepEqual(inForce(await greet(world, elsewhere)), ["Their rule", "Their second rule"]);
});

test("two chats in one folder keep their own tasks", async () => {
  const world = new World();
  const a = await world.tracking([user("Of A")]);
  const b = await world.tracking([user("Of B"), rule("For both")]);
  assert.deepEqual(inForce(await a.compact()), ["For both", "Of A"]);
  await b.refusedUpdate("not_found", { id: "t1.1", status: "dropped", basis: "user" });
});

test("paths with a space, # and an accent work", async () => {
  const base = folder(scratch(), "my #1 café 100%");
  cpSync(DIST, join(base, "dist"), { recursive: true });
  const world = new World({ dist: join(base, "dist"), data: join(base, "data") });
  await world.tracking([rule("Tabs")], { cwd: base });
  assert.deepEqual(inForce((await world.chat({ cwd: base })).greeting), ["Tabs"]);
});

test("a/api, b/api, a/api/web and a worktree of a/api are two projects", async () => {
  const world = new World();
  const [a, b, tree] = [
    repository(world.base, "a", "api"),
    repository(world.base, "b", "api"),
    join(world.base, "tree"),
  ];
  git(a, "worktree", "add", tree);
  for (const [cwd, text] of [
    [tree, "Of a"],
    [b, "Of b"],
  ])
    await (await world.chat({ cwd })).record(rule(text));
  for (const [cwd, text] of [
    [a, "Of a"],
    [folder(a, "web"), "Of a"],
    [tree, "Of a"],
    [b, "Of b"],
  ]) {
    assert.deepEqual(inForce((await world.chat({ cwd })).greeting), [text]);
  }
});

test("after a rename the chat keeps its task, and new chats have the rules", async () => {
  const world = new World();
  const [old, moved] = [repository(world.base, "old"), join(world.base, "new")];
  const chat = await world.tracking([rule("Tabs"), user("Keep the API")], { cwd: old });
  renameSync(old, moved);
  chat.cwd = world.project = moved;
  assert.deepEqual(inForce(await chat.start("resume")), ["Tabs", "Keep the API"]);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
  await chat.record(rule("No TODOs"));
  assert.deepEqual(inForce((await world.chat({ source: "clear" })).greeting), [
    "Tabs",
    "No TODOs",
    "Keep the API",
  ]);
  assert.deepEqual(inForce((await world.chat({ cwd: repository(old) })).greeting), []);
});

test("an empty .git folder makes no project", async () => {
  const world = new World();
  const top = repository(world.base, "repo");
  await world.tracking([rule("Tabs")], { cwd: top });
  const web = join(folder(top, "apps", "web", ".git"), "..");
  assert.deepEqual(inForce(await greet(world, web)), ["Tabs"]);
  assert.equal(
    (await (await world.chat({ cwd: web })).ok("start", { title: "Second" })).task.id,
    "t2",
  );
});

test("a submodule in a worktree, a pointer through a link and a Jujutsu subfolder are no new projects", async () => {
  const world = new World();
  const [top, library, linked] = [
    repository(world.base, "top"),
    repository(world.base, "library"),
    join(world.base, "linked"),
  ];
  git(top, "submodule", "add", library, "vendor");
  git(top, "commit", "-m", "Add it");
  git(top, "worktree", "add", linked);
  git(linked, "submodule", "update", "--init");
  symlinkSync(join(top, ".git"), join(world.base, "shortcut"));
  const pointed = join(
    put(join(world.base, "pointed", ".git"), "gitdir: ../shortcut/modules/vendor\n"),
    "..",
  );
  const jujutsu = join(folder(world.base, "jj", ".jj", "repo"), "..", "..");
  for (const [cwd, text] of [
    [join(top, "vendor"), "Of the submodule"],
    [jujutsu, "Of jj"],
  ])
    await world.ok("add", "--project", "--dir", cwd, text);
  for (const cwd of [join(linked, "vendor"), pointed])
    assert.deepEqual(inForce(await greet(world, cwd)), ["Of the submodule"], cwd);
  assert.deepEqual(inForce(await greet(world, folder(jujutsu, "src"))), ["Of jj"]);
});

for (const [writer, reader] of [RUNTIMES, RUNTIMES.toReversed()]) {
  test(`a folder that was renamed after a write on ${writer} is found on ${reader}, and a copy needs relink`, async () => {
    const world = new World({ runtime: writer });
    await world.ok("add", "--project", "Tabs");
    const [moved, copied] = [join(world.base, "moved"), folder(world.base, "copied")];
    renameSync(world.project, moved);
    Object.assign(world, { runtime: reader, project: copied });
    assert.deepEqual(
      [inForce(await greet(world, moved)), inForce(await greet(world, copied))],
      [["Tabs"], []],
    );
    await world.ok("relink", join(world.base, "project"));
    assert.deepEqual(inForce(await greet(world, copied)), ["Tabs"]);
  });
}

test.run();
