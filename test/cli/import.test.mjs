// How `import` reads a rule file: each statement with what governs it.
import { join } from "node:path";
import { put, scratch } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

/** Each case is a file, and its items as "context | text". */
const CASES = {
  "a ban in a sentence": [
    "Do not do any of the following.\n\n- Force-push",
    ["Do not do any of the following.", "Do not do any of the following. | Force-push"],
  ],
  "headings in any language": [
    "# Git\n## 禁止事项\n- 强制推送\n## Ask first\n- Rebase",
    ["Git > 禁止事项 | 强制推送", "Git > Ask first | Rebase"],
  ],
  "a colon above a list": [
    "- Fine\nBefore releasing:\n- Tag it",
    ["Fine", "Before releasing: | Tag it"],
  ],
  "a parent item": [
    "- In billing/:\n  - use tabs\n    - width 4\n- Other",
    ["In billing/: | use tabs", "In billing/: > use tabs | width 4", "Other"],
  ],
  "a parent that is not indented": [
    "- Never:\n- rebase\n- amend",
    ["Never: | rebase", "Never: | amend"],
  ],
  "bold labels": [
    "## Do's and Don'ts\n**Do**\n- Test\n\n**Don't**\n\nAsk if unsure.\n- Guess",
    [
      "Do's and Don'ts > Do | Test",
      "Do's and Don'ts > Don't | Ask if unsure.",
      "Do's and Don'ts > Don't > Ask if unsure. | Guess",
    ],
  ],
  "paragraphs after a colon": [
    "Never do these:\n\nForce-push.\n\nRebase main.\n\n# Next\n- Fine",
    ["Never do these: | Force-push.", "Never do these: | Rebase main.", "Next | Fine"],
  ],
  "paths in front matter": [
    '---\npaths: ["tests/**"]\n---\n- Mock the network',
    ["Only for files matching tests/** | Mock the network"],
  ],
  "globs that are not YAML": [
    "---\nglobs:\n  - **/*.ts\n  - '*.tsx'\nalwaysApply: false\n---\n- No any",
    ["Only for files matching **/*.ts, *.tsx | No any"],
  ],
  "a rule that applies on request": [
    "---\ndescription: Releases\nalwaysApply: false\n---\n- Tag it",
    ["Only where this applies: Releases | Tag it"],
  ],
  tags: ["<never>\n- Force-push\n</never>\n- Test", ["never | Force-push", "Test"]],
  "indented YAML": [
    "- Real\n\nExample.\n\n    steps:\n      - name: build\n",
    ["Real", "Example."],
  ],
  "a fence in a bullet": [
    "- Lint first\n  ```sh\n  - npm run lint\n  ```\n- Then run:\n  ```\n  npm test\n  ```\n- ```\n  code\n  ```",
    ["Lint first", "Then run: `npm test`"],
  ],
  "Word's bullets": [
    "•\tNever:\no\tforce-push\no\trebase\n•\tTest",
    ["Never: | force-push", "Never: | rebase", "Test"],
  ],
  "letters and sections": [
    "1. In CI:\na. cache\nb. retry\n2. Locally:\n2.1 Use Docker",
    ["1. In CI: | a. cache", "1. In CI: | b. retry", "2. Locally: | 2.1 Use Docker"],
  ],
  "ticks and crosses": ["✅ Use tabs\n❌ Use spaces", ["Use tabs", "❌ Use spaces"]],
  "a sign that labels a list": ["❌ Bad\n- Use var", ["❌ Bad | Use var"]],
  "a new line under a bullet": ["- Never force-push\nUse tabs", ["Never force-push", "Use tabs"]],
  "wrapped lines without bullets": [
    "Never force-push to\nthe main branch\nUse tabs",
    ["Never force-push to the main branch", "Use tabs"],
  ],
  "wrapped prose with a short line": [
    "# Git\nLogs are ignored. Never\nforce-push.\n\nOnly when you work on\n**Windows** skip it.\n\n直すときは\nまず書くこと。",
    [
      "Git | Logs are ignored. Never force-push.",
      "Git | Only when you work on **Windows** skip it.",
      "Git | 直すときは まず書くこと。",
    ],
  ],
  "a colon above subsections": [
    "## Rules\nNever do these:\n### Git\n- Rebase\n## Other\n- Test",
    ["Rules > Never do these: > Git | Rebase", "Other | Test"],
  ],
  "code that completes a sentence": [
    "Use uv, not pip.\n```\nuv add x\nuv pip install x # if you must\n```",
    ["Use uv, not pip. `uv add x ⏎ uv pip install x # if you must`"],
  ],
  "a ticked constraint": ["- [x] Phase 1", ["Ticked off in its file | Phase 1"]],
  "a tree of folders": ["- Real\n\n/src # code\n  /lib # helpers\n/docs", ["Real"]],
  "typed markup": [
    "- Keep __init__.py and List<String>, and match \\.ts$ in `a\\*b`",
    ["Keep __init__.py and List<String>, and match \\.ts$ in `a\\*b`"],
  ],
  "a tag of several words": ["<never do>\n- Force-push\n</never do>", ["never do | Force-push"]],
  "steps that all have one number": ["1) Build\n1) Test", ["1. Build", "2. Test"]],
  "steps around code that is not indented": [
    "1. Run:\n```\nmake\n```\n2. Tag it\n5. Ship",
    ["1. Run: `make`", "2. Tag it", "5. Ship"],
  ],
  "a table": [
    "Run only these:\n\n| **Command** | Where | |\n|---|---|---|\n| `a \\| b` | CI | daily |\n| make | | |\n| | | |",
    ["Run only these: | Command: `a | b`; Where: CI; daily", "Run only these: | Command: make"],
  ],
  "a table whose heading looks like a label, and a row with too many cells": [
    "Goal | Owner\n-|-\nShip | Ann\n`a | b` | Bob",
    ["Goal: Ship; Owner: Ann"],
  ],
  "a table in a bullet": [
    "- Allowed\n\n  | Host |\n  |-|\n  | a.test |",
    ["Allowed | Host: a.test"],
  ],
  "a wiki's table of contents": ["[[_TOC_]]\n- Tabs", ["Tabs"]],
  "a site builder's tags": ["{% raw %}\nUse {{ name }}\n{% endraw %}", ["Use {{ name }}"]],
  "a first line that opens with a brace": ["{name} is a slot", ["{name} is a slot"]],
  "a mention of a backup's field": [
    'Keep "intentLoopBackup": 2 first',
    ['Keep "intentLoopBackup": 2 first'],
  ],
  "an example of a backup": ['- Tabs\n\n```\n{\n  "intentLoopBackup": 2\n}\n```', ["Tabs"]],
  "names that start with @": [
    "- @types/node\n\nNever edit\n@notes.md",
    ["@types/node", "Never edit @notes.md"],
  ],
  "a fence that is never closed": ["- Fine\n```\n- Lost?", ["Fine"]],
};

const file = (content) => put(join(scratch(), "rules.md"), content);
const rulesOf = async (world) =>
  (await world.ok("show", "--json")).rules.map(({ context, text }) =>
    context ? `${context} | ${text}` : text,
  );

for (const [name, [content, expected]] of Object.entries(CASES)) {
  test(`import reads ${name}`, async () => {
    const world = new World();
    await world.ok("import", "--project", "--yes", file(content));
    assert.deepEqual(await rulesOf(world), expected);
  });
}

test("the preview quotes what is left out, and says what is too long or too much", async () => {
  const many = Array.from({ length: 200 }, (_, n) => `- Rule ${n} ${"x".repeat(60)}`).join("\n");
  const content = `- Long ${"y".repeat(500)}\n${many}\n\n> QUOTE`;
  const world = new World();
  const preview = await world.ok("import", "--project", "--yes", file(content));
  assert.match(preview, /Line 1, as it is over 500 characters:\n +Long y/);
  assert.match(preview, /no room for \d+ items.*> QUOTE/s);
  assert.equal((await rulesOf(world)).length, 200);
});

test("--exact overrules masking in add, replace and import, and survives a backup", async () => {
  const [world, other] = [new World(), new World()];
  const texts = [1, 2, 3].map((n) => `The sample password is Winter203${n}!`);
  assert.match(await world.ok("add", "--project", texts[0]), /\[masked\].*--exact/s);
  await world.ok("replace", "--exact", "p1", texts[0]);
  await world.ok("add", "--project", "--exact", texts[1]);
  await world.ok("import", "--project", "--exact", "--yes", file(`- ${texts[2]}`));
  await other.ok("import", "--yes", file((await world.cli(["export", "--json"])).stdout));
  assert.deepEqual(await rulesOf(other), texts);
});

test("a sentence that leads into titled parts governs each of them", async () => {
  for (const [first, second] of [
    ["- Force-push", "- Edit locks"],
    ["```\ngit push -f\n```", "```\nrm *.lock\n```"],
  ]) {
    const world = new World();
    const content = `Never do these:\n\n**Git:**\n\n${first}\n\n**Files:**\n\n${second}\n`;
    await world.ok("import", "--project", "--yes", file(content));
    const { rules } = await world.ok("show", "--json");
    assert.deepEqual(
      rules.map(({ context }) => context?.startsWith("Never do these:")),
      [true, true],
    );
  }
});

test("a no-break space after a heading's or a bullet's sign is a space", async () => {
  const world = new World();
  await world.ok("import", "--project", "--yes", file("##\u00a0Never\n\n-\u00a0Force-push\n"));
  const [{ context, text }] = (await world.ok("show", "--json")).rules;
  assert.deepEqual([context, text], ["Never", "Force-push"]);
});

for (const indent of ["   ", "  ", "\t", ""]) {
  test(`steps keep their order and numbers around bullets indented by ${JSON.stringify(indent)}`, async () => {
    const world = new World();
    const content = `# Release\n1. Build\n2. Back up:\n${indent}- data\n${indent}- keys\n3. Migrate`;
    await world.ok("import", "--project", "--yes", file(content));
    assert.match(
      (await world.chat()).greeting,
      /"Release"\]: "1\. Build"\n.*"Release > 2\. Back up:"\n.*"data"\n.*"keys"\n.*"Release"\]: "3\. Migrate"/,
    );
    const other = new World();
    await other.ok("import", "--yes", file(await world.ok("export")));
    assert.deepEqual(await rulesOf(other), await rulesOf(world));
  });
}

test("a line that takes in another file is no rule, and the preview names that file", async () => {
  const world = new World();
  const preview = await world.ok("import", "--project", "--yes", file("@AGENTS.md\n- Tabs"));
  assert.match(preview, /Line 1, as it only points to another file, so import AGENTS\.md too/);
  assert.deepEqual(await rulesOf(world), ["Tabs"]);
  const emptied = file("@AGENTS.md\n\n<!-- intent-loop:start -->\n<!-- intent-loop:end -->\n");
  assert.match(await world.ok("import", "--project", "--sync", emptied), /Nothing to change/);
});

test.run();
