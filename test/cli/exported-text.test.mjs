// What an export puts where others will read it.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { user } from "../support/events.mjs";
import { put } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

async function withRule() {
  const world = new World();
  await world.ok("add", "--project", "Use tabs");
  const at = (name) => join(world.project, name);
  const tasksIn = (name) => readFileSync(at(name), "utf8").match(/(?<=Task: ).*/g);
  return { world, at, tasksIn };
}

test("--into writes the rules and the current task, and --all every open task", async () => {
  const { world, tasksIn } = await withRule();
  await world.ok("add", "--new", "Old", "Keep the old page");
  world.hoursAhead = 1;
  await world.ok("add", "--new", "New", "Remove the old page");
  await world.ok("export", "--into", "a.md");
  await world.ok("export", "--all", "--into", "b.md");
  assert.deepEqual([tasksIn("a.md"), tasksIn("b.md")], [["New"], ["Old", "New"]]);
});

test("--into keeps a task that a teammate put into the file", async () => {
  const [{ world, at, tasksIn }, mate] = [await withRule(), new World()];
  await mate.ok("add", "--new", "Theirs", "Be brief");
  await mate.ok("export", "--into", at("a.md"));
  await world.ok("import", "--sync", "--yes", "a.md");
  world.hoursAhead = 1;
  await world.ok("add", "--new", "Mine", "Be quick");
  await world.ok("export", "--into", "a.md");
  assert.deepEqual(tasksIn("a.md"), ["Theirs", "Mine"]);
});

const UNREAD = {
  "past its first 32 KiB": (at) => put(at("AGENTS.md"), "Some words.\n\n".repeat(2600)),
  "UTF-16": (at) => put(at("AGENTS.md"), Buffer.from("\ufeffMine\n", "utf16le")),
  "AGENTS.override.md": (at) => put(at("AGENTS.override.md"), "Mine\n"),
};
for (const [cause, prepare] of Object.entries(UNREAD)) {
  test(`--into says that Codex will not read the rules: ${cause}`, async () => {
    const { world, at } = await withRule();
    prepare(at);
    const { status, stderr } = await world.cli(["export", "--into", "AGENTS.md"]);
    assert.equal(status, 0);
    assert.match(stderr, RegExp(`Codex will not read .*${cause}`));
    await world.ok("export", "--into", "other.md");
  });
}

test("a new Markdown file follows the umask, and a backup stays private", async () => {
  const { world, at } = await withRule();
  await world.ok("export", "--into", "a.md");
  await world.ok("export", "--out", "b.md");
  await world.cli(["export", "--json", "--out", "c.json"]);
  const modes = ["a.md", "b.md", "c.json"].map((name) => statSync(at(name)).mode & 0o777);
  const usual = statSync(put(at("plain"), "")).mode & 0o777;
  assert.deepEqual(modes, [usual, usual, 0o600]);
});

test("a credential in a command is refused by every Markdown export", async () => {
  const { world, at } = await withRule();
  await world.ok("check", "--set", "p1", `TOKEN=${TOKEN} make smoke`);
  for (const flags of [["--into", "a.md"], ["--into", "a.md", "--force"], ["--out", "a.md"], []]) {
    const { status, stdout, stderr } = await world.cli(["export", ...flags]);
    assert.deepEqual([status, existsSync(at("a.md"))], [1, false]);
    assert.match(stderr, /p1.*environment variable/s);
    assert.ok(!(stdout + stderr).includes(TOKEN));
  }
  await world.ok("check", "--set", "p1", 'TOKEN="$SMOKE_TOKEN" make smoke');
  await world.ok("export", "--into", "a.md");
});

test("such a command runs as it is, and every report masks it", async () => {
  const { world, at } = await withRule();
  const chat = await world.tracking([user("Smoke test passes")]);
  const said = await world.ok("check", "--set", "t1.1", `echo ${TOKEN} | tee ran; false`);
  await world.ok("report", "--out", "page.html");
  const views = [
    said,
    readFileSync(at("page.html"), "utf8"),
    JSON.stringify(await chat.items()),
    JSON.stringify(await chat.ok("record", { items: [user("It works", { replaces: ["t1.1"] })] })),
  ];
  for (const words of [["check"], ["check", "--json"], ["show"], ["show", "--json"]])
    views.push((await world.cli(words)).stdout);
  for (const view of views) assert.ok(view.includes("[masked]") && !view.includes(TOKEN), view);
  assert.equal(readFileSync(at("ran"), "utf8").trim(), TOKEN);
});

test("in a pull request, no words close an issue or notify anyone", async () => {
  const world = new World();
  const texts = [
    "Don't fix #412, or close acme/api#7#8",
    "Ask @someone, (@acme/core) or `@else`",
    "Never resolve GH-12 or https://git.example/acme/api/issues/9.",
  ];
  const chat = await world.tracking(
    texts.map((text) => user(text, { why: text, context: text })),
    { title: "Not fixing #1" },
  );
  await chat.updateWith({ id: "t1.1", check: "met", note: "Fixes #3" });
  const spans = new MarkdownIt()
    .parse(await world.ok("export", "--pr"), {})
    .flatMap(({ children }) => children ?? []);
  const textOf = (some) => some.map(({ content }) => content).join("");
  assert.doesNotMatch(textOf(spans.filter(({ type }) => type === "text")), /[#@]|GH-|issues/);
  for (const text of texts) assert.ok(textOf(spans).includes(`Constraint: ${text}`), text);
});

test.run();
