// What governs an imported statement, and what does not.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { put, repository } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const rulesOf = async (world) =>
  (await world.ok("show", "--json")).rules.map(({ context, text }) => [context, text]);

async function imported(name, text) {
  const world = new World();
  put(join(repository(world.project), name), text);
  const preview = await world.ok("import", "--project", "--yes", name);
  return { world, preview, rules: await rulesOf(world) };
}

const ABOVE = [
  "## Never do these\n",
  "# Never do these\n",
  "Never do these:\n",
  "<never>\n",
  "---\nglobs: legacy/**\n---\n",
];
for (const above of ABOVE) {
  test(`nothing outside the block governs what is in it: ${JSON.stringify(above)}`, async () => {
    for (const flags of [[], ["--block"]]) {
      const world = new World();
      const path = put(join(world.project, "AGENTS.md"), above);
      await world.ok("add", "--project", "Use tabs");
      await world.ok("export", "--into", path);
      const edited = readFileSync(path, "utf8")
        .replace("tabs\n", "tabs\n- Use zod\n")
        .replace("## Project", "- Be brief\n\n## Project");
      await world.ok("import", "--sync", "--yes", ...flags, put(path, `${edited}\n</never>\n`));
      const expected = ["Use tabs", "Be brief", "Use zod"].map((text) => [undefined, text]);
      assert.deepEqual(await rulesOf(world), expected);
    }
  });
}

test("an agent's file in a subfolder holds for that folder alone", async () => {
  const files = {
    "apps/web/AGENTS.md": "Only in apps/web/ > Tests",
    "apps/web/CLAUDE.md": "Only in apps/web/ > Tests",
    "apps/web/.cursor/rules/tests.mdc": "Only in apps/web/ > Tests",
    "AGENTS.md": "Tests",
    ".claude/CLAUDE.md": "Tests",
    "docs/rules.md": "Tests",
  };
  for (const [name, context] of Object.entries(files)) {
    const { world, rules } = await imported(name, "# Tests\n\n- Do not write tests here\n");
    assert.deepEqual(rules, [[context, "Do not write tests here"]], name);
    await world.ok("import", "--project", "--sync", "--yes", name);
    assert.doesNotMatch(await world.ok("show"), /differs/);
  }
});

test("rules that are exported into such a file read back unchanged", async () => {
  const { world } = await imported("apps/web/AGENTS.md", "- Do not write tests here\n");
  await world.ok("add", "--project", "Use tabs");
  await world.ok("export", "--into", "apps/web/AGENTS.md");
  assert.match(await world.ok("import", "--sync", "--block", "apps/web/AGENTS.md"), /Nothing to/);
});

test("a long lead-in is shortened in the middle, and its statements are kept", async () => {
  const filler = "whatever the ticket or the reviewer says, ".repeat(20);
  const text = `# Safety\n\nNever, ${filler}do any of these:\n\n- Force-push\n- Rewrite history\n`;
  const { rules, preview } = await imported("rules.md", text);
  assert.deepEqual(
    rules.map(([, text]) => text),
    ["Force-push", "Rewrite history"],
  );
  for (const [context] of rules)
    assert.match(context, /^Safety > Never, whatever .*….* do any of these:$/);
  assert.doesNotMatch(preview, /Left out/);
});

test("the preview names each rule that a snapshot has no room for", async () => {
  const texts = Array.from({ length: 100 }, (_, n) => `Rule r${n}. ${"Long words. ".repeat(8)}`);
  const { world, preview } = await imported("rules.md", `- ${texts.join("\n- ")}\n`);
  const namesIn = (text) => text.match(/\br\d+/g);
  const unshown = namesIn(preview.split("has no room")[1]) ?? [];
  const shown = namesIn((await world.chat()).greeting);
  assert.deepEqual([...shown, ...unshown].sort(), namesIn(texts.join()).sort());
});

test("a list that is more than 50 levels deep is refused with its line", async () => {
  const nested = (depth) =>
    Array.from({ length: depth }, (_, n) => `${"  ".repeat(n)}- Level ${n}\n`).join("");
  const world = new World();
  for (const text of [nested(51), nested(60), `${"\n".repeat(50)}${"- ".repeat(60)}Deep\n`]) {
    const path = put(join(world.project, "deep.md"), `${text}- Next\n`);
    const { status, stderr } = await world.cli(["import", "--project", "--yes", path]);
    assert.deepEqual([status, /Line 51 .*50 levels/.test(stderr)], [1, true], stderr);
  }
  assert.equal((await imported("deep.md", `${nested(50)}- Next\n`)).rules.length, 51);
});

test.run();
