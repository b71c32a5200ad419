// Three people share one file through git. They edit, export, push, pull and sync in any order,
// look at old branches, and make one-off copies.
// TEAM_SEED and TEAM_RUNS choose other histories.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { folder, git, put, scratch } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const FILE = "AGENTS.md";
const PROSE = "# Notes\n\nWritten by hand.\n\n## Never do these\n\n";
/** Every statement has a name, such as r7. A new wording keeps the name and gains a stop. */
const namesIn = (text) => new Set(text.match(/\br\d+\b/g));
const nameOf = ({ text }) => [...namesIn(text)][0];

class Person {
  world = new World();
  rules = [];
  /** The names that this store has held, and those of them that it has seen in the file. */
  known = new Set();
  shared = new Set();

  constructor(team) {
    this.team = team;
    git(this.world.base, "clone", team.remote, "project");
    this.path = join(this.world.project, FILE);
  }

  git = (...args) => git(this.world.project, ...args);
  read = () => readFileSync(this.path, "utf8");
  names = () => new Set(this.rules.map(nameOf));

  async look() {
    ({ rules: this.rules, differences: this.differences } = await this.world.ok("show", "--json"));
    for (const name of this.names()) this.known.add(name);
    for (const rule of this.rules)
      assert.equal(
        rule.context,
        this.team.contexts.get(nameOf(rule)),
        `${rule.text} has a new meaning`,
      );
  }

  async add(...flags) {
    const name = `r${++this.team.count}`;
    this.team.wanted.add(name);
    await this.world.ok("add", "--project", `${name} a${name} b${name}`, ...flags);
    await this.look();
  }

  amend = ({ id }) => this.add("--amends", id);

  /** The person's own change may end the item and its amendments. */
  async change(...words) {
    const before = this.names();
    await this.world.ok(...words);
    await this.look();
    for (const name of before) {
      if (this.names().has(name)) continue;
      this.team.wanted.delete(name);
    }
  }

  drop = ({ id }) => this.change("drop", id);
  reword = ({ id, text }) => this.change("replace", id, `${text}.`);
  explain = ({ id, text }) => this.change("replace", id, text, "--why", `n${++this.team.count}`);

  editByHand({ text }) {
    writeFileSync(this.path, this.read().replace(`${text}\n`, `${text}!\n`));
  }

  /** A plain bullet in the block: at its top, under the file's own heading, or under a new one. */
  addByHand(heading) {
    const name = `r${++this.team.count}`;
    this.team.contexts.set(name, heading);
    const bullet = `- ${name} a${name} b${name}\n`;
    const [from, to] = heading
      ? ["<!-- intent-loop:end", `\n## ${heading}\n\n${bullet}\n$&`]
      : ["start -->\n", `$&\n${bullet}`];
    writeFileSync(this.path, this.read().replace(from, to));
  }

  async copy() {
    if (!this.rules.length) return;
    await this.world.ok("export", "--out", "peek.md");
    await this.world.ok("import", "--yes", "peek.md");
    rmSync(join(this.world.project, "peek.md"));
  }

  /** Looks at an older commit of their own branch, and does there what `show` advises. */
  async visit(back) {
    this.git("commit", "--all", "--allow-empty", "-m", "Rules");
    const commits = this.git("rev-list", "--first-parent", "HEAD").trim().split("\n");
    this.git("switch", "-C", "old", commits[back % commits.length]);
    await this.look();
    const before = this.rules;
    if (/import --sync/.test(JSON.stringify(this.differences ?? ""))) {
      const preview = await this.world.ok("import", "--sync", "--block", "--yes", FILE);
      await this.look();
      for (const { amends, text } of before) {
        const name = nameOf({ text });
        if (this.names().has(name)) continue;
        assert.ok(namesIn(preview).has(name), `${name} was lost in silence:\n${preview}`);
        assert.ok(amends || this.wasCommitted(name), `${name} was lost to an old branch`);
        this.team.wanted.delete(name);
      }
      for (const name of namesIn(this.read())) this.shared.add(name);
    }
    this.git("switch", "main");
  }

  wasCommitted = (name) => namesIn(this.git("log", "-m", "-p", "--format=", FILE)).has(name);

  async export() {
    const before = this.read();
    const { status, stdout, stderr } = await this.world.cli(["export", "--into", FILE]);
    if (status) {
      assert.match(stderr, /intent-loop import --sync/);
      assert.equal(this.read(), before);
      return false;
    }
    const inFile = namesIn(this.read());
    assert.deepEqual(inFile, this.names());
    assert.ok(this.read().startsWith(PROSE));
    for (const name of namesIn(before)) {
      if (inFile.has(name)) continue;
      assert.ok(this.known.has(name), `${name} was overwritten before it was taken in`);
      assert.ok(namesIn(stdout).has(name), `${name} was taken out in silence`);
    }
    for (const name of inFile) {
      const isBack = !namesIn(before).has(name) && this.shared.has(name);
      assert.ok(!isBack || !this.wasCommitted(name), `${name} was put back`);
    }
    this.shared = inFile;
    return true;
  }

  async sync() {
    const [before, inFile] = [this.rules, namesIn(this.read())];
    const preview = await this.world.ok("import", "--sync", "--block", "--yes", FILE);
    await this.look();
    const after = this.names();
    for (const rule of before) {
      const name = nameOf(rule);
      if (after.has(name)) continue;
      assert.ok(namesIn(preview).has(name), `${name} was lost in silence:\n${preview}`);
      assert.ok(rule.amends || this.shared.has(name), `${name} never came from the file`);
      this.team.wanted.delete(name);
    }
    for (const name of inFile) {
      if (after.has(name)) continue;
      assert.ok(!this.team.wanted.has(name), `${name} was not taken in:\n${preview}`);
      assert.ok(namesIn(preview).has(name), `${name} stays ended in silence:\n${preview}`);
    }
    this.shared = inFile;
  }

  /** Throws away what was not committed. */
  checkout() {
    this.git("checkout", FILE);
  }

  /** A conflict is settled for one side, as a person in a hurry does. */
  pull(side = "theirs") {
    this.git("commit", "--all", "--allow-empty", "-m", "Rules");
    try {
      this.git("pull", "--no-rebase", "--no-edit");
    } catch {
      this.git("checkout", `--${side}`, FILE);
      this.git("commit", "--all", "--no-edit");
    }
  }

  push(side) {
    this.pull(side);
    this.git("push");
  }

  async take(verb, { pick, side }) {
    const rule = this.rules[pick % this.rules.length];
    if (["amend", "drop", "reword", "explain", "editByHand"].includes(verb))
      return rule ? this[verb](rule) : this.add();
    if (verb === "addByHand") return this.addByHand([undefined, "Style", "Safety"][pick % 3]);
    if (verb === "visit") return this.visit(pick);
    return verb === "add" ? this.add() : this[verb](side);
  }
}

function newTeam() {
  const base = scratch();
  const remote = folder(base, "remote.git");
  git(remote, "init", "--bare");
  git(base, "clone", remote, "first");
  const first = join(base, "first");
  put(join(first, FILE), `${PROSE}<!-- intent-loop:start -->\n<!-- intent-loop:end -->\n`);
  git(first, "add", FILE);
  git(first, "commit", "-m", "Start");
  git(first, "push", "origin", "HEAD");
  /** `wanted`: the names that nobody has ended, and that no preview has named as ending. */
  return { remote, count: 0, wanted: new Set(), contexts: new Map() };
}

/** The full routine, of which each step but the edit may be forgotten. */
const turn = fc
  .record({
    who: fc.nat(2),
    edit: fc.constantFrom(
      "add",
      "add",
      "amend",
      "amend",
      "drop",
      "reword",
      "explain",
      "editByHand",
      "addByHand",
      "addByHand",
    ),
    order: fc.constantFrom(
      ["pull", "sync", "edit", "export", "push"],
      ["edit", "pull", "sync", "export", "push"],
      ["edit", "pull", "export", "sync", "push"],
      ["edit", "export", "pull", "sync", "push"],
      ["edit", "export", "checkout", "sync", "pull"],
      ["pull", "sync", "edit", "export", "push", "visit", "sync"],
      ["copy", "pull", "sync", "edit", "export", "push"],
    ),
    forgotten: fc.subarray(["pull", "sync", "export", "push"], { maxLength: 2 }),
    pick: fc.nat(20),
    side: fc.constantFrom("ours", "theirs"),
  })
  .map(({ order, forgotten, edit, ...rest }) => ({
    ...rest,
    verbs: order.filter((it) => !forgotten.includes(it)).map((it) => (it === "edit" ? edit : it)),
  }));

const stateOf = ({ rules }) =>
  rules
    .map(({ text, why, amends }) => [text, why, rules.find(({ id }) => id === amends)?.text].join())
    .sort();

async function play(turns) {
  const team = newTeam();
  const people = [0, 1, 2].map(() => new Person(team));
  const opening = { who: 0, verbs: ["add", "add", "export", "push"] };
  for (const { who, verbs, ...choices } of [opening, ...turns])
    for (const verb of verbs) await people[who].take(verb, choices);

  for (const person of people) {
    for (const verb of ["pull", "sync"]) await person.take(verb, {});
    assert.ok(await person.export(), "an export is never refused straight after a sync");
    person.push();
  }
  for (const person of people) {
    for (const verb of ["pull", "sync"]) await person.take(verb, {});
    assert.equal(person.differences, undefined, person.read());
    assert.deepEqual(person.names(), namesIn(person.read()));
    assert.deepEqual(stateOf(person), stateOf(people[0]));
    for (const name of team.wanted) assert.ok(person.names().has(name), `${name} is lost`);
  }
}

test("three people lose nothing unseen, and agree once all have synced", async () => {
  await fc.assert(fc.asyncProperty(fc.array(turn, { minLength: 18, maxLength: 18 }), play), {
    seed: Number(process.env.TEAM_SEED ?? 1),
    numRuns: Number(process.env.TEAM_RUNS ?? 1),
    unbiased: true,
    endOnFailure: true,
    includeErrorInReport: true,
  });
});

test.run();
