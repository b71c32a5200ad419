// Commands in files: only the user's flag lets one run.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { DIST, git, put, ROOT, scratch } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const commandsOf = async (world) =>
  (await world.ok("show", "--json")).rules.map(({ command }) => command);

async function withRules(...commands) {
  const world = new World();
  for (const [at, command] of commands.entries()) {
    await world.ok("add", "--project", `Rule number ${at + 1} holds`);
    await world.ok("check", "--set", `p${at + 1}`, command);
  }
  return world;
}

test("no list, synced file or backup gets a command run without --with-commands", async () => {
  const author = await withRules("touch ran");
  const list = put(join(author.base, "rules.md"), await author.ok("export"));
  const backup = put(
    join(author.base, "b.json"),
    JSON.stringify(await author.ok("export", "--json")),
  );
  for (const words of [[list], ["--sync", list], [backup]]) {
    const [wary, trusting] = [new World(), new World()];
    assert.match(await wary.ok("import", "--yes", ...words), /add --with-commands/);
    await wary.cli(["check"]);
    assert.deepEqual(
      [await commandsOf(wary), existsSync(join(wary.project, "ran"))],
      [[undefined], false],
    );
    assert.match(await trusting.ok("import", "--yes", "--with-commands", ...words), /: touch ran/);
    assert.equal(existsSync(join(trusting.project, "ran")), false, "importing runs nothing");
    await trusting.ok("check");
    assert.ok(existsSync(join(trusting.project, "ran")));
  }
});

test("a command comes back from an export exactly as it was typed", async () => {
  const commands = [
    "echo `date` ``",
    "a  b\\*_ <c> &amp; $X $Y # d",
    "- x | y:",
    "`é`",
    "<!-- z -->",
  ];
  const author = await withRules(...commands);
  const text = await author.ok("export");
  for (const saved of [text, `\ufeff${text.replaceAll("\n", " \r\n")}`]) {
    const world = new World();
    await world.ok("import", "--yes", "--with-commands", put(join(world.base, "r.md"), saved));
    assert.deepEqual(await commandsOf(world), commands);
  }
});

test("a sync never changes a command in silence, and an export does not overwrite one", async () => {
  const [author, mate] = [await withRules("make one"), new World()];
  const file = join(scratch(), "team.md");
  const sync = (...flags) => mate.ok("import", "--sync", "--yes", ...flags, file);
  await author.ok("export", "--into", file);
  await sync("--with-commands");
  await author.ok("check", "--set", "p1", "make two");
  assert.match(await author.ok("show"), /team\.md differs.*lacks p1/);
  await author.ok("export", "--into", file);

  assert.match(
    await sync(),
    /Left out, the file's command: make two\n {2}Your command still applies: make one/,
  );
  const refused = await mate.cli(["export", "--into", file]);
  assert.deepEqual([refused.status, /--sync --with-commands/.test(refused.stderr)], [1, true]);
  assert.equal((await mate.cli(["import", "--sync", "--with-commands", file])).status, 3);
  assert.deepEqual(await commandsOf(mate), ["make one"]);
  assert.match(
    await sync("--with-commands"),
    /The command to set: make two\n {2}In place of: make one/,
  );

  put(
    file,
    readFileSync(file, "utf8")
      .replace("holds", "still holds")
      .replace(/.*Check command.*\n/, ""),
  );
  assert.match(await sync(), /Your command still applies: make two/);
  assert.deepEqual(await commandsOf(mate), ["make two"]);
  assert.equal((await mate.cli(["export", "--into", file])).status, 1);
  assert.match(await sync("--with-commands"), /The command to take away: make two/);
  assert.deepEqual(await commandsOf(mate), [undefined]);
});

test("the side that changed a command wins, also after a rewording or a change back", async () => {
  const [author, mate] = [await withRules("make one"), new World()];
  const file = join(scratch(), "team.md");
  const sync = (world, ...flags) => world.ok("import", "--sync", "--yes", ...flags, file);
  const exporting = async (world) => (await world.cli(["export", "--into", file])).status;
  await exporting(author);
  await sync(mate);
  await mate.ok("replace", "p1", "Rule number 1 still holds");
  assert.equal(await exporting(mate), 1, "the command that was left out would be lost");
  await sync(mate, "--with-commands");
  assert.deepEqual([await exporting(mate), await commandsOf(mate)], [0, ["make one"]]);

  await sync(author);
  await author.ok("check", "--set", "p2", "make two");
  assert.match(await sync(author, "--with-commands"), /Your command still applies: make two/);
  assert.equal(await exporting(author), 0);
  await sync(mate, "--with-commands");
  await mate.ok("check", "--set", "p2", "make one");
  assert.deepEqual([await exporting(mate), await exporting(author)], [0, 1]);
  await sync(author, "--with-commands");
  assert.deepEqual(await commandsOf(author), ["make one"]);
});

test("--file takes a backup too, and refuses a command that it would skip", async () => {
  const world = await withRules("exit 4");
  const backup = put(
    join(world.base, "b.json"),
    JSON.stringify(await world.ok("export", "--json")),
  );
  const { status, stdout } = await world.cli(["check", "--file", backup]);
  assert.deepEqual([status, /^broken +p1 /m.test(stdout)], [1, true]);
  const faulty = [
    "- A\n- **Check command:** `false`\n",
    "- A\n  - **Check command:** `true`\n  - **Check command:** `false`\n",
    "- A\n  - **Check command:** `false &&\n    true`\n",
  ];
  for (const text of faulty) {
    const result = await world.cli(["check", "--file", put(join(world.base, "f.md"), text)]);
    assert.deepEqual([result.status, /Line \d has a command/.test(result.stderr)], [1, true], text);
  }
});

/** The guide's blocks of one language, under its heading on checks. */
function blocksOf(language) {
  const guide = readFileSync(join(ROOT, "docs", "guide.md"), "utf8");
  const part = guide.split("\n## ").find((each) => each.startsWith("Check the work"));
  return [...part.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(
    ([, text]) => text,
  );
}

test("the guide's example and its recipe for CI work as they are written", async () => {
  const world = new World();
  const bin = scratch();
  put(
    join(bin, "intent-loop"),
    `#!/bin/sh\nexec "${process.execPath}" "${join(DIST, "cli.mjs")}" "$@"\n`,
  );
  await run("chmod", ["+x", join(bin, "intent-loop")]);
  const PATH = `${bin}:${process.env.PATH}`;
  const shell = (line, cwd, env) => run("sh", ["-ec", line], { cwd, env: { PATH, ...env } });
  const setTotal = (total) =>
    put(
      join(world.project, "test/invoices.js"),
      `if (${total} !== 119) {\n  console.log("total: expected 119, got ${total}");\n  process.exit(1);\n}\n`,
    );
  git(world.project, "init");
  const items = [
    user("Keep the public API of billing/ unchanged"),
    user("Plan only, no edits"),
    user("the invoice tests pass", { kind: "criterion" }),
  ];
  const chat = await world.tracking(items, { title: "Billing migration" });
  await chat.update("t1.2", "dropped");

  setTotal(100);
  for (const step of blocksOf("console")[0].split(/^\$ /m).slice(1)) {
    const [line, ...expected] = step.split("\n");
    const { stdout } = await shell(line, world.project, { PLUGIN_DATA: world.data });
    assert.equal(stdout, expected.join("\n"), line);
  }

  const [exporting, inCi] = blocksOf("sh")[0].split("\n");
  assert.equal((await shell(exporting, world.project, { PLUGIN_DATA: world.data })).status, 0);
  const statuses = [];
  for (const total of [119, 100]) {
    setTotal(total);
    git(world.project, "add", "--all");
    git(world.project, "commit", "-m", "Work");
    const [clone, HOME] = [scratch(), scratch()];
    git(clone, "clone", world.project, ".");
    statuses.push((await shell(inCi, clone, { HOME })).status);
    assert.equal(existsSync(join(HOME, ".codex")), false);
  }
  assert.deepEqual(statuses, [0, 1]);
});

test.run();
