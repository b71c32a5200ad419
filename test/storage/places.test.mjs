// Which project a real repository is, as folders move. PLACES_RUNS and PLACES_SEED play more.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { rule } from "../support/events.mjs";
import { DIST, filesHolding, folder, git, repository } from "../support/files.mjs";
import { firstRelease, secondRelease } from "../support/release.mjs";
import { seeded } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const RUNS = Number(process.env.PLACES_RUNS ?? 4);
const SEED = Number(process.env.PLACES_SEED ?? 1);
const withHistory = secondRelease ? test : test.skip;

const rulesAt = async (world, cwd) =>
  inForce(await (await world.chat({ cwd, hooks: false })).start("startup"));
const addRule = (world, cwd, text) => world.ok("add", "--project", "--dir", cwd, text);
const copy = (from, to) => execFileSync("cp", ["-a", from, to]);
const remove = (path) => rmSync(path, { recursive: true });

test("another repository at a used path is a project of its own, which forget keeps to", async () => {
  const world = new World();
  const [app, old] = [repository(world.base, "app"), join(world.base, "app-old")];
  await addRule(world, app, "Of the old");
  renameSync(app, old);
  assert.deepEqual(await rulesAt(world, repository(app)), []);
  assert.match(await world.ok("show", "--dir", app), /earlier folder at this path.*relink/s);
  assert.doesNotMatch(await world.ok("show"), /earlier folder/);
  await addRule(world, app, "Of the new");
  assert.deepEqual(await rulesAt(world, app), ["Of the new"]);
  await world.ok("forget", "--project", "--yes", "--dir", app);
  assert.deepEqual([await rulesAt(world, app), await rulesAt(world, old)], [[], ["Of the old"]]);
});

test("clones that take turns in one folder each find their own, however the remote is spelled", async () => {
  const world = new World();
  const workspace = folder(world.base, "workspace");
  const checkOut = (url) => {
    rmSync(join(workspace, ".git"), { recursive: true, force: true });
    git(repository(workspace), "remote", "add", "origin", url);
  };
  const remotes = [
    ["https://me:hunter2@git.example/acme/api.git", "git@git.example:acme/api"],
    ["https://other.example/acme/api", "ssh://git@other.example/acme/api.git/"],
  ];
  for (const [n, [url]] of remotes.entries()) {
    checkOut(url);
    assert.deepEqual(await rulesAt(world, workspace), []);
    await addRule(world, workspace, `Rule ${n}`);
  }
  for (const [n, [, url]] of remotes.entries()) {
    checkOut(url);
    assert.deepEqual(await rulesAt(world, workspace), [`Rule ${n}`]);
  }
  for (const secret of ["hunter2", "acme"]) assert.deepEqual(filesHolding(world.data, secret), []);
});

test("a template that is cloned again where its first clone was, and left, starts empty", async () => {
  const world = new World();
  const [template, app] = [repository(world.base, "template"), join(world.base, "app")];
  git(world.base, "clone", template, app);
  await addRule(world, app, "Of the first");
  git(app, "remote", "set-url", "origin", "https://git.example/me/first");
  assert.deepEqual(await rulesAt(world, app), ["Of the first"]);
  await world.ok("show", "--dir", app);
  renameSync(app, `${app}-first`);
  git(world.base, "clone", template, app);
  assert.deepEqual(await rulesAt(world, app), []);
});

test("a template that is cloned again after its first clone was renamed is another project", async () => {
  const world = new World();
  const [template, app] = [repository(world.base, "template"), join(world.base, "app")];
  git(world.base, "clone", template, app);
  await addRule(world, app, "Of the first");
  renameSync(app, `${app}-first`);
  await world.ok("show", "--dir", `${app}-first`);
  git(world.base, "clone", template, app);
  assert.deepEqual(await rulesAt(world, app), []);
  await addRule(world, app, "Of the second");
  await world.ok("forget", "--project", "--yes", "--dir", app);
  assert.deepEqual(await rulesAt(world, `${app}-first`), ["Of the first"]);
});

test("git's config is read as git reads it", async () => {
  const world = new World();
  const app = join(world.base, "app");
  const cloneWith = (config) => {
    rmSync(app, { recursive: true, force: true });
    appendFileSync(join(repository(app), ".git", "config"), config);
    return app;
  };
  const [ours, other] = ["api", "old"].map((name) => `https://git.example/${name}.git`);
  await addRule(world, cloneWith(`[remote "origin"]\n\turl = ${ours}\n`), "Tabs");
  const spellings = [
    `[remote "origin"]\n\t# url = ${other}\n\t; url = ${other}\n\turl = ${ours}\n`,
    `#[remote "origin"]\n#\turl = ${other}\n[remote "origin"]\n\turl = ${ours}\n`,
    `[remote "origin"]\r\n\turl\t= "${ours}" # ours\r\n`,
    `[Remote "origin"]\n\tURL=${ours} ; ours\n`,
  ];
  for (const config of spellings)
    assert.deepEqual(await rulesAt(world, cloneWith(config)), ["Tabs"], config);
  const left = `[remote "origin"]\n\t# url = ${ours}\n\turl = ${other}\n`;
  assert.deepEqual(await rulesAt(world, cloneWith(left)), []);
});

test("a clone of a backup, at the first path, keeps a stable answer", async () => {
  const world = new World();
  const [c, backup] = [repository(world.base, "c"), join(world.base, "c.bak")];
  await addRule(world, c, "First");
  renameSync(c, backup);
  git(world.base, "clone", backup, c);
  await addRule(world, c, "Of the clone");
  await addRule(world, backup, "Second");
  assert.deepEqual(await rulesAt(world, c), ["Of the clone"]);
  assert.deepEqual(await rulesAt(world, backup), ["First", "Second"]);
});

test("a folder whose .git is a link shares its target's project", async () => {
  const world = new World();
  const [top, other] = [repository(world.base, "top"), folder(world.base, "other")];
  symlinkSync(join(top, ".git"), join(other, ".git"));
  await addRule(world, other, "Tabs");
  assert.deepEqual(await rulesAt(world, top), ["Tabs"]);
});

test("relink asks before it empties a folder that still exists", async () => {
  const world = new World();
  const [a, b] = [repository(world.base, "a"), join(world.base, "b")];
  await addRule(world, a, "Tabs");
  copy(a, b);
  const { status, stdout } = await world.cli(["relink", "../a"], { cwd: b });
  assert.deepEqual([status, await rulesAt(world, a), await rulesAt(world, b)], [3, ["Tabs"], []]);
  assert.match(stdout, /still exists, and would be left empty/);
  await world.ok("relink", "--yes", "--dir", b, a);
  assert.deepEqual([await rulesAt(world, a), await rulesAt(world, b)], [[], ["Tabs"]]);
});

test("relink brings back what an earlier folder at the same path had, by id if there were several", async () => {
  const world = new World();
  const app = join(world.base, "app");
  for (const text of ["First", "Second"]) {
    await addRule(world, repository(app), text);
    remove(app);
  }
  const { stderr } = await world.cli(["relink", "."], { cwd: repository(app) });
  const ids = stderr.match(/[\da-f]{24}/g);
  const shown = await world.ok("show", "--project-id", ids[0]);
  await world.ok("relink", "--dir", app, ids[0]);
  assert.deepEqual(await rulesAt(world, app), [shown.match(/First|Second/)[0]]);
});

test("a rule added under a home folder that is a repository says what it covers", async () => {
  const world = new World();
  assert.doesNotMatch(await addRule(world, world.base, "Only here"), /covers/);
  const said = await addRule(world, folder(repository(world.base), "thesis"), "Cite sources");
  assert.ok(said.includes(`Your home folder ${world.base} is a repository, so a rule here covers`));
  const inHome = new World({ runtime: "deno" });
  inHome.data = join(repository(inHome.base), ".codex", "plugins", "data", "intent-loop");
  const chat = await inHome.chat();
  assert.match((await chat.ok("record", { items: [rule("Tabs")] })).warnings[0], /home folder/);
  assert.match(chat.asked[0].message, /home folder/);
});

withHistory("0.2.0's data stays with the folder that wrote it", async () => {
  const world = new World({ dist: join(secondRelease, "dist") });
  const [app, old] = [repository(world.base, "app"), join(world.base, "app-old")];
  const elder = repository(world.base, "elder");
  await addRule(world, app, "Of the old");
  renameSync(app, old);
  renameSync(elder, app);
  world.dist = DIST;
  await world.maintain();
  assert.deepEqual([await rulesAt(world, app), await rulesAt(world, old)], [[], ["Of the old"]]);
});

withHistory(
  "0.1.0's data is not given to a later folder at its path, and relink finds it",
  async () => {
    const world = new World({ dist: join(firstRelease, "dist") });
    const [app, old] = [repository(world.base, "app"), join(world.base, "app-old")];
    await addRule(world, app, "Of the old");
    renameSync(app, old);
    repository(app);
    world.dist = DIST;
    assert.deepEqual(await rulesAt(world, app), []);
    assert.doesNotMatch(await world.ok("show", "--dir", app), /Of the old/);
    await world.ok("relink", "--dir", old, app);
    assert.deepEqual([await rulesAt(world, app), await rulesAt(world, old)], [[], ["Of the old"]]);
  },
);

/**
 * A checkout must see the rules that it `owns`, and none from outside its `family`: its copies, and
 * the clones that took its place. `isKnown`: this release has seen it here, with this remote.
 */
async function playMoves(seed, counts) {
  const random = seeded(seed);
  const pick = (things) => things[Math.floor(random() * things.length)];
  const world = new World({ dist: seed % 2 ? join(secondRelease, "dist") : DIST });
  const paths = ["a", "b", "c", "d"].map((name) => join(world.base, name));
  const at = new Map();
  const log = [];
  let serial = 0;
  const newRemote = () => repository(world.base, "remotes", `r${++serial}`);
  const write = async (path) => {
    const checkout = at.get(path);
    const text = `${checkout.family} rule ${++serial}`;
    await addRule(world, path, text);
    Object.assign(checkout, { owns: [...checkout.owns, text], isKnown: world.dist === DIST });
  };
  const template = newRemote();
  /** Where a clone of the template was deleted. The next one there rightly takes its place. */
  const vacated = new Set();
  const erase = (path) => {
    if (at.get(path).isOfTemplate) vacated.add(path);
    remove(path);
    at.delete(path);
  };
  /** Clones of one remote are told apart once a command has run in each. */
  const useClones = async () => {
    for (const [path, { isOfTemplate, isKnown }] of at)
      if (isOfTemplate && !isKnown) await write(path);
  };
  const create = (path) => {
    const isOfTemplate = random() < 0.5 && !vacated.has(path) && world.dist === DIST;
    const remote = isOfTemplate ? template : random() < 0.7 ? newRemote() : undefined;
    if (remote) git(world.base, "clone", remote, path);
    else repository(path);
    at.set(path, { family: `f${++serial}`, remote, owns: [], isOfTemplate });
    if (isOfTemplate) counts.cloneTemplate = (counts.cloneTemplate ?? 0) + 1;
  };
  const move = (from, to) => {
    renameSync(from, to);
    at.set(to, { ...at.get(from), isKnown: false });
    at.delete(from);
  };
  const moves = {
    write,
    async forget(path) {
      const { family } = at.get(path);
      await world.ok("forget", "--project", "--yes", "--dir", path);
      for (const checkout of at.values()) if (checkout.family === family) checkout.owns = [];
      await write(path);
    },
    create: (_, free) => free && create(free),
    rename: (path, free) => free && move(path, free),
    async replace(path, free) {
      if (free) move(path, free);
      else erase(path);
      await useClones();
      create(path);
    },
    copy(path, free) {
      if (!free || vacated.has(free)) return;
      copy(path, free);
      at.set(free, { ...at.get(path), owns: [], isKnown: false });
    },
    delete: (path) => at.size > 2 && erase(path),
    reclone(path) {
      const { remote, isKnown } = at.get(path);
      if (!remote || !isKnown) return;
      remove(path);
      git(world.base, "clone", remote, path);
      return world.ok("show", "--dir", path);
    },
    swap(path) {
      const other = pick([...at.keys()].filter((each) => each !== path));
      move(path, `${path}.aside`);
      move(other, path);
      move(`${path}.aside`, other);
    },
    changeRemote(path) {
      const checkout = at.get(path);
      const verb = checkout.remote ? "set-url" : "add";
      Object.assign(checkout, { remote: newRemote(), isKnown: false });
      git(path, "remote", verb, "origin", checkout.remote);
    },
  };

  for (const path of paths.slice(0, 3)) {
    create(path);
    await write(path);
  }
  world.dist = DIST;
  await world.maintain();
  for (let step = 0; step < 22; step++) {
    const name = pick([...Object.keys(moves), "write", "replace", "replace", "reclone"]);
    const [path, free] = [pick([...at.keys()]), pick(paths.filter((each) => !existsSync(each)))];
    log.push(`${name} ${path.at(-1)} ${free?.at(-1) ?? ""}`);
    await moves[name](path, free);
    await useClones();
    counts[name] = (counts[name] ?? 0) + 1;
    for (const [cwd, { family, owns }] of at) {
      const rules = await rulesAt(world, cwd);
      const foreign = rules.filter((text) => !text.startsWith(`${family} `));
      const lost = owns.filter((text) => !rules.includes(text));
      assert.deepEqual(
        { foreign, lost },
        { foreign: [], lost: [] },
        `seed ${seed}, ${cwd}: ${log}`,
      );
    }
  }
}

withHistory(
  "through random moves, no chat gets another repository's rules and none loses its own",
  async () => {
    const counts = {};
    for (let run = 0; run < RUNS; run++) await playMoves(SEED + run, counts);
    assert.equal(Object.keys(counts).length, 11, JSON.stringify(counts));
  },
);

test.run();
