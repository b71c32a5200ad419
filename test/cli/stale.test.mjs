// A check is stale once the work has changed, whether a command or the agent made it.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { git, put, repository } from "../support/files.mjs";
import { delay } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

/** Work that is partly committed, with both kinds of check made on it. */
async function checkedWork() {
  const world = new World();
  const write = (name, text) => put(join(world.project, name), text);
  const inGit = (...words) => git(world.project, ...words);
  inGit("init");
  write(".gitignore", "*.log\nbuild/\n");
  for (const name of ["a.txt", "src/b.txt", "src/c.txt", "old/gone.txt", "old.log", "build/a"])
    write(name, "one");
  inGit("add", "--all");
  inGit("commit", "-m", "First");
  write("a.txt", "two");
  write("new/deep/d.txt", "untracked");
  write("e.txt", "untracked");
  rmSync(join(world.project, "old/gone.txt"));
  const inner = repository(world.project, "inner");
  const chat = await world.tracking([user("Tests pass")]);
  await world.ok("check", "--set", "t1.1", "true");
  const recheck = async () => {
    await world.ok("check");
    await chat.updateWith({ id: "t1.1", check: "met", note: "I ran them" });
    // The disk's clock ticks more slowly than the process's.
    await delay(30);
  };
  const staleness = async () => {
    const [item] = (await world.ok("show", "--json")).tasks[0].items;
    return [item.commandCheck.stale, item.check.stale];
  };
  await recheck();
  const remove = (name) => rmSync(join(world.project, name));
  return { world, chat, write, inGit, remove, inner, recheck, staleness };
}

test("each kind of change makes both stale, until they are made again", async () => {
  const { world, write, inGit, remove, inner, recheck, staleness } = await checkedWork();
  const changes = {
    "an edit": () => write("src/b.txt", "two"),
    "an edit of what was edited": () => write("src/b.txt", "six"),
    "an edit that is taken back": () => write("src/b.txt", "one"),
    "a new file": () => write("src/é f.txt", ""),
    "a deletion": () => remove("src/c.txt"),
    "an untracked file's deletion": () => remove("e.txt"),
    "a deletion behind a new ignored file": () => [remove("src/é f.txt"), write("src/n.log", "")],
    "an edit that git is told to overlook": () => [
      inGit("update-index", "--assume-unchanged", ".gitignore"),
      write(".gitignore", "build/\n*.log\n"),
    ],
    "the last file of a new folder": () => remove("new/deep/d.txt"),
    "a rename": () =>
      renameSync(join(world.project, "src/b.txt"), join(world.project, "src/z.txt")),
    "an edit in a repository inside": () => put(join(inner, "x"), ""),
    "a committed edit": () => [write("a.txt", "ten"), inGit("commit", "-m", "Edit", "a.txt")],
    "a stash": () => inGit("stash"),
    "a switch of branch": () => inGit("switch", "-c", "other"),
  };
  for (const [name, change] of Object.entries(changes)) {
    change();
    assert.deepEqual(await staleness(), [true, true], name);
    await recheck();
  }
  assert.deepEqual(await staleness(), [false, false]);
});

test("a file whose name is not UTF-8 cannot hide an edit", async () => {
  const { world, recheck, staleness } = await checkedWork();
  const file = Buffer.from(join(world.project, "caf\xe9.txt"), "latin1");
  writeFileSync(file, "one");
  await recheck();
  writeFileSync(file, "two");
  assert.deepEqual(await staleness(), [true, true]);
});

test("committing the checked work, or changing an ignored file, does not", async () => {
  const { write, inGit, staleness } = await checkedWork();
  const steps = {
    "an ignored file's edit": () => write("old.log", "two"),
    "a new file in an ignored folder": () => write("build/new", ""),
    "committing some": () => inGit("commit", "-m", "Some", "a.txt"),
    staging: () => inGit("add", "--all", ":!inner"),
    "committing all": () => inGit("commit", "-m", "All"),
  };
  for (const [name, step] of Object.entries(steps)) {
    step();
    assert.deepEqual(await staleness(), [false, false], name);
  }
});

test("show, check, a pull request, the report and close all say so", async () => {
  const { world, chat, write } = await checkedWork();
  await chat.record(user("No new dependencies"));
  await chat.updateWith({ id: "t1.2", check: "met", note: "package.json is as it was" });
  await delay(30);
  assert.equal((await world.cli(["check", "--strict"])).status, 0);
  write("package.json", "{}");
  const page = join(world.base, "report.html");
  await world.ok("report", "--out", page);
  const views = [
    await world.ok("show"),
    await world.ok("export", "--pr"),
    readFileSync(page, "utf8"),
  ];
  for (const view of views)
    assert.match(view, /Check by command, [^(]*\(stale\).*s check, [^(]*\(stale\)/s);
  assert.match(await world.ok("check"), /^met +t1\.1.*^stale +t1\.2.*2 items: 2 met, 1 stale/ms);
  assert.equal((await world.cli(["check", "--strict"])).status, 1);
  assert.match(await world.ok("close"), /Checked, but stale: t1\.2\./);
});

test("before the first commit it can be told, without git it is stale, and outside a repository untold", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tests pass");
  await world.ok("check", "--set", "p1", "true");
  await world.ok("check", "--strict");
  assert.match(await world.ok("show"), /Outside a repository, it cannot be told/);
  git(world.project, "init");
  put(join(world.project, "a.txt"), "one");
  await world.ok("check");
  git(world.project, "add", "--all");
  git(world.project, "commit", "-m", "First");
  assert.match(await world.ok("show"), /Check by command, [^(]*: met/);
  assert.match((await world.cli(["show"], { env: { PATH: world.base } })).stdout, /\(stale\)/);
});

const resultIn = async (world, options) => {
  const { stdout } = await world.cli(["show"], options);
  return stdout.slice(stdout.indexOf("Check by command"));
};

test("a file named HEAD does not make a fresh check stale", async () => {
  const { write, inGit, recheck, staleness } = await checkedWork();
  write("HEAD", "one");
  await recheck();
  inGit("commit", "-m", "Some", "a.txt");
  assert.deepEqual(await staleness(), [false, false]);
});

test("nor do the variables of a git hook, in a repository with a submodule", async () => {
  const { world, inGit, inner, recheck } = await checkedWork();
  inGit("submodule", "add", repository(world.base, "library"), "library");
  put(join(world.project, "library", "x"), "");
  put(join(inner, "x"), "");
  await recheck();
  const env = { GIT_DIR: join(world.project, ".git"), GIT_INDEX_FILE: ".git/index" };
  assert.doesNotMatch(await resultIn(world, { env }), /stale/);
});

test("nor does a commit with a detached HEAD", async () => {
  const { inGit, recheck, staleness } = await checkedWork();
  inGit("switch", "--detach");
  await recheck();
  inGit("commit", "-m", "Some", "a.txt");
  assert.deepEqual(await staleness(), [false, false]);
});

test("if git refuses a checkout that another user owns, its own words say why", async () => {
  const { world } = await checkedWork();
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  assert.match(await resultIn(world, { env }), /stale.*dubious ownership/s);
  assert.match((await world.cli(["check"], { env })).stdout, /dubious ownership/);
});

test.run();
