// Keeping two data folders in step through one file.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { user } from "../support/events.mjs";
import { DIST, put, scratch, tree } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, World } from "../support/world.mjs";

const read = (path) => readFileSync(path, "utf8");
const stateOf = async (world) => {
  const { rules, tasks } = await world.ok("show", "--json");
  const words = (items) =>
    items
      .map(({ kind, context, text, why, amends }) =>
        JSON.stringify([kind, context, text, why, !!amends]),
      )
      .sort();
  return {
    rules: words(rules),
    tasks: tasks
      .filter(({ items }) => items.length)
      .map(({ title, items }) => [title, words(items)]),
  };
};

test("a changed team file replaces with --sync, and without it the import warns", async () => {
  const [world, path] = [new World(), join(scratch(), "team.md")];
  await world.ok("add", "--project", "My own");
  await world.ok("import", "--project", "--yes", put(path, "- Indent with tabs\n- No TODOs\n"));
  put(path, "- Indent with spaces\n");
  assert.match(
    (await world.cli(["import", "--project", path])).stdout,
    /no longer in it.*--sync.*with tabs/s,
  );
  assert.match(
    await world.ok("import", "--project", "--sync", "--yes", path),
    /spaces\n +in place of p2.*To drop.*No TODOs/s,
  );
  assert.deepEqual(partsOf(await (await world.tracking()).compact()), {
    inForce: ["My own", "Indent with spaces"],
    ended: ["No TODOs", "Indent with tabs"],
  });
  assert.match(
    (await world.cli(["import", "--project", put(path, "- Indent with tabs\n")])).stdout,
    /brings back p2, which was replaced by p4/,
  );
});

const change = fc.record({
  who: fc.nat(1),
  inTask: fc.boolean(),
  verb: fc.constantFrom("add", "add", "replace", "drop", "amend"),
  pick: fc.nat(9),
  text: fc.constantFrom("Use tabs", "Use spaces", "No `eval`", "__init__.py stays"),
  flags: fc.constantFrom(
    [],
    [],
    ["--why", "it is *ours*"],
    ["--context", "In src/"],
    ["--kind", "goal"],
  ),
});

test("two data folders agree after any changes, and each keeps its own other items", async () => {
  const play = async (changes) => {
    const [worlds, path] = [[new World(), new World()], join(scratch(), "team.md")];
    await worlds[0].ok("add", "--new", "Shared", "The first item");
    await worlds[0].ok("export", "--into", path);
    await worlds[1].ok("import", "--sync", "--yes", path);
    for (const [index, world] of worlds.entries())
      await world.ok("add", "--new", "Private", `Only of ${index}`);
    for (const { who, inTask, verb, pick, text, flags } of changes) {
      const [author, reader] = [worlds[who], worlds[1 - who]];
      const { rules, tasks } = await author.ok("show", "--json", "--task", "t1");
      const items = inTask ? tasks[0].items : rules;
      const id = items[pick % items.length]?.id;
      const words = {
        replace: ["replace", id, text, ...flags],
        drop: ["drop", id],
        amend: ["add", "--amends", id, `But ${text}`],
      }[id && verb];
      await author.ok(
        ...(words ?? ["add", ...(inTask ? ["--task", "t1"] : ["--project"]), text, ...flags]),
      );
      await author.ok("export", "--task", "t1", "--into", path);
      // An item that the reader has not exported yet must outlast the sync.
      await reader.ok("add", "--task", "t1", "Not shared yet");
      await reader.ok("import", "--sync", "--yes", path);
      const own = (await reader.ok("show", "--json", "--search", "Not shared yet")).tasks[0]
        .items[0];
      await reader.ok("drop", own.id);
      const [a, b] = await Promise.all(worlds.map(stateOf));
      assert.deepEqual(
        [a.rules, a.tasks.slice(0, -1)],
        [b.rules, b.tasks.slice(0, -1)],
        read(path),
      );
      assert.match(`${a.tasks.at(-1)} ${b.tasks.at(-1)}`, /Only of 0.*Only of 1/);
    }
  };
  const property = fc.asyncProperty(fc.array(change, { minLength: 8, maxLength: 10 }), play);
  await fc.assert(property, {
    seed: Number(process.env.SYNC_SEED ?? 3),
    numRuns: Number(process.env.SYNC_RUNS ?? 3),
    endOnFailure: true,
    includeErrorInReport: true,
  });
});

const AWKWARD = [
  "__init__.py",
  "List<String> & &amp; <b>",
  "a\u202eb",
  "`x` *y* [z](w) ~~v~~ \\*",
  "\\\\server\\share",
  "$a$ #",
  "1. > - ![i](j):",
  "Why: no",
  "**Context:** x",
];

test("exported text renders as the same text, and imports back unchanged", async () => {
  const [world, other] = [new World(), new World()];
  for (const title of ["*Same* #", "*Same* #"]) {
    const chat = await world.tracking(
      AWKWARD.map((text, n) => user(text, n % 2 ? { context: text, why: text } : {})),
      { title },
    );
    const [{ id }] = await chat.items();
    await chat.record(user(`${id} in part`, { amends: id, context: "of _that_" }));
  }
  const path = put(join(scratch(), "AGENTS.md"), "# Never do these\n");
  await world.ok("export", "--all", "--into", path);
  const inlines = new MarkdownIt({ html: true })
    .parse(read(path), {})
    .filter(({ type }) => type === "inline");
  const rendered = inlines.map(({ children }) =>
    children
      .filter(({ type }) => type === "text")
      .map(({ content }) => content)
      .join(""),
  );
  for (const text of AWKWARD) assert.ok(rendered.includes(`Constraint: ${text}`), text);
  assert.ok(rendered.includes("Task: *Same* #"), "the title");
  await other.ok("import", "--yes", path);
  assert.deepEqual(await stateOf(other), await stateOf(world));
});

const TARGETS = {
  "CRLF, and bytes that are not UTF-8": [
    Buffer.from("caf\xe9\r\n\r\n", "latin1"),
    Buffer.from("\r\nmixed\nends\r", "latin1"),
    "latin1",
  ],
  "an example in a fence": [
    Buffer.from("```\n<!-- intent-loop:start -->\n```\n\n"),
    Buffer.from("\nno final newline"),
    "latin1",
  ],
  "UTF-16": [
    Buffer.from("\ufeffnaïve\n\n", "utf16le"),
    Buffer.from("\n日本語", "utf16le"),
    "utf16le",
  ],
};

for (const [name, [before, after, encoding]] of Object.entries(TARGETS)) {
  test(`--into keeps every byte outside its block: ${name}`, async () => {
    const world = new World();
    await world.ok("add", "--project", "Tabs");
    const [start, end] = ["start", "end"].map((word) =>
      Buffer.from(`<!-- intent-loop:${word} -->`, encoding),
    );
    const path = put(
      join(scratch(), "rules.md"),
      Buffer.concat([before, start, Buffer.from("\nOLD\n", encoding), end, after]),
    );
    assert.match((await world.cli(["export", "--into", path])).stdout, /is new: .*OLD/);
    await world.ok("export", "--force", "--into", path);
    const bytes = readFileSync(path);
    assert.deepEqual(
      [bytes.subarray(0, before.length), bytes.subarray(-after.length)],
      [before, after],
    );
    assert.match(
      bytes.subarray(before.length, -after.length).toString(encoding),
      /^<!--[^O]*Tabs[^O]*end -->$/,
    );
    await world.ok("export", "--into", path);
    assert.deepEqual(readFileSync(path), bytes, "a second export changes nothing");
  });
}

test("a file without a final newline is not glued to, and a stray marker is refused", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  const [into, appended] = ["a.md", "b.md"].map((name) => put(join(world.project, name), "Mine"));
  await world.ok("export", "--into", into);
  await run("/bin/sh", ["-c", `"${process.execPath}" "${join(DIST, "cli.mjs")}" export >> b.md`], {
    cwd: world.project,
    env: { PLUGIN_DATA: world.data },
  });
  for (const path of [into, appended]) assert.match(read(path), /^Mine\n\n[<#]/);
  put(into, "Mine\n<!-- intent-loop:start -->\nAlso mine");
  assert.match((await world.cli(["export", "--into", into])).stderr, /Line 2 .* marker/);
  assert.match(read(into), /Also mine$/);
});

test("a full disk leaves the old file whole, with --into and with --force", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  // The fault injector sees only the data folder.
  const path = put(join(world.data, "out", "AGENTS.md"), "Mine");
  for (const flags of [
    ["--into", path],
    ["--out", path, "--force"],
  ]) {
    const { status } = await world.cli(["export", ...flags], {
      fault: { code: "ENOSPC", only: "^writeFile .*AGENTS" },
    });
    assert.deepEqual([status, tree(dirname(path))], [1, { "AGENTS.md": "Mine" }]);
  }
});

test("--into writes a new file as UTF-8, and an amendment in it can become the rule", async () => {
  const [world, path] = [new World(), join(scratch(), "AGENTS.md")];
  await world.ok("add", "--project", "Support Node 18 and 20");
  await world.ok("add", "--amends", "p1", "Only Node 22");
  await world.ok("export", "--into", path);
  assert.match(read(path), /^<!-- intent-loop:start -->/);
  put(path, read(path).replace(/Support Node 18.*Only Node 22/s, "Only Node 22"));
  await world.ok("import", "--sync", "--yes", path);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Only Node 22"]);
});

test.run();
