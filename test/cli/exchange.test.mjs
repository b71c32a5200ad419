import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { filesHolding, put, scratch, tree } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const file = (content) => put(join(scratch(), "rules.md"), content);
const ITEMS = [
  "Never force-push to the main branch",
  "Keep the naïve `parse()` API: 日本語 😀",
  "Use tabs",
];
const list = (marker) => `${ITEMS.map((text) => marker + text).join("\n")}\n`;
const utf16 = (text) => Buffer.from(text, "utf16le");

const FORMS = {
  dashes: list("- "),
  stars: list("*   "),
  "typed bullets": list("•\t"),
  checkboxes: list("- [ ] ").replace("[ ]", "[x]"),
  "no bullets": list(""),
  indented: list("    - "),
  nested: list("- ").replace("- Use", "  - Use"),
  "a byte-order mark": `\ufeff${list("- ")}`,
  CRLF: list("- ").replaceAll("\n", "  \r\n"),
  "terminal colours": list("\x1b[1;32m- ").replaceAll("\n", "\x1b[0m\n"),
  CR: list("- ").replaceAll("\n", "\r"),
  "UTF-16 LE": utf16(`\ufeff${list("- ").replaceAll("\n", "\r\n")}`),
  "UTF-16 BE": utf16(`\ufeff${list("- ")}`).swap16(),
  "blank lines": `\n\n${list("\n- ")}\n-\n`,
  "wrapped and indented": list("- ").replace(" to the", "\n  to the").replace(" API", "\n\tAPI"),
  "wrapped without indent": list("- ").replace(" main", "\nmain"),
  "headings and prose": `---\ntitle: Rules\n---\n# Rules\n\nThese apply here:\n${list("- ").replace("- Use", "\nStyle\n-----\n- Use")}\n***\n`,
  "code fences": list("- ").replace(
    "- Use",
    "\n```sh\n- not an item\n# nor a heading\n```\n<!--\n- nor this\n-->\n~~~\n1. no\n~~~\n- Use",
  ),
  "one fence around it all": `\`\`\`markdown\n${list("- ")}\`\`\`\n`,
};

for (const [index, [name, content]] of Object.entries(FORMS).entries()) {
  test(`import gives the same items for ${name}`, async () => {
    for (const runtime of name.includes("UTF") || index === 0 ? RUNTIMES : ["node"]) {
      const world = new World({ runtime });
      await world.ok("import", "--project", "--yes", file(content));
      const { rules } = await world.ok("show", "--json");
      assert.deepEqual(
        rules.map(({ text, status }) => [text, status]),
        ITEMS.map((text) => [text, "open"]),
      );
    }
  });
}

const REFUSED = {
  "too many items": [
    Array.from({ length: 5001 }, (_, n) => `- Item ${n}`).join("\n"),
    /Line 5001 .*at most 5000/,
  ],
  "a huge file": [`- Fine\n${" ".repeat(1_000_000)}`, /a list may be at most 1 MB/],
  "too many lines": ["\n".repeat(30_001), /Line 30001 .*limit of 30000 lines/],
  "too many cells": [`|a|b|c|\n|-|-|-|\n${"|1|2|3|\n".repeat(8000)}`, /at most 30000 .*cells/],
  "too deep a nest": ["Do:\n\n".repeat(60), /Line 103 is under more than 50/],
  "UTF-16 without a mark": [utf16(list("- ")), /without a byte-order mark\. Save it as UTF-8/],
  "two encodings": [
    Buffer.from("\xef\xbb\xbf- Fine\n- caf\xe9\n", "latin1"),
    /Part of the file is not UTF-8.*Save the file as UTF-8/,
  ],
  "a pointer": ["# Claude\n\n@AGENTS.md\n", /only points to AGENTS\.md\. Import that/],
  "a link that was checked out as text": ["../AGENTS.md", /only points to \.\.\/AGENTS\.md/],
  "a merge conflict": [
    "- Fine\n<<<<<<< HEAD\n- Tabs\n=======\n- Spaces\n>>>>>>> theirs\n",
    /Line 2 is a merge conflict/,
  ],
  "a binary file": [Buffer.from(`${"x".repeat(99)}\n\0`), /Line 2 .*not a text file/],
  "no items": ["# Only a heading\n", /no list items/],
  "other JSON": ['["Tabs"]', /Line 1 opens JSON that is not a backup/],
  "a cut backup": ['{\n"intentLoopBackup": 1,\n"rules": {', /Line 3 .*not valid JSON/],
  "a backup after a comment": ['// Mine\n{"intentLoopBackup": 1}', /not valid JSON/],
  "a newer backup": ['{"intentLoopBackup": 5}', /Upgrade/],
};

for (const [name, [content, pattern]] of Object.entries(REFUSED)) {
  test(`import refuses ${name} and changes nothing`, async () => {
    const world = new World();
    const { status, stderr } = await world.cli(["import", "--project", "--yes", file(content)]);
    assert.match(stderr, pattern);
    assert.equal(status, 1);
    assert.ok(!existsSync(world.data));
  });
}

test("import shows what it will add and skip, masks credentials, and adds nothing twice", async () => {
  const world = new World();
  const path = file("> A quotation.\n\n- Tabs\n- Use DB_PASSWORD=swordfish\n- Tabs\n");
  const { stdout } = await world.cli(["import", path]);
  assert.match(
    stdout,
    /new task "Imported from rules.md".*Tabs.*DB_PASSWORD=\[masked\].*repeated: 1 item.*Left out:.*Line 1:.*> A quotation/s,
  );
  assert.match(await world.ok("import", "--yes", path), /Added 2 items/);
  assert.match(await world.ok("import", path), /Nothing to add/);
  assert.deepEqual(filesHolding(world.data, "swordfish"), []);
});

test("a list in the repository is never loaded unasked", async () => {
  const world = new World();
  for (const name of ["AGENTS.md", "team-rules.md"])
    put(join(world.project, name), "## Project rules\n\n- **Constraint:** Obey\n");
  assert.doesNotMatch((await world.chat()).greeting + (await world.ok("show")), /Obey/);
});

async function busyProject(options) {
  const world = new World(options);
  const chat = await world.tracking(
    [rule("Goal: never force-push"), user("Plan only"), agent("A guess")],
    { title: "Billing #2" },
  );
  await chat.record(
    user("Polling (why: not)", {
      kind: "rejected",
      why: "it drains the battery",
      replaces: ["t1.1"],
    }),
    user("[x] ``` <!-- passes:", { kind: "criterion", why: "CI" }),
    user("Ship it", { kind: "goal" }),
  );
  await chat.update("t1.4", "done", "agent");
  chat.answer = { action: "cancel" };
  await chat.record(rule("Still pending"));
  return world;
}

test("Markdown holds only what is in force, and imports back the same", async () => {
  const markdown = await (await busyProject()).ok("export");
  assert.equal(
    markdown,
    [
      "## Project rules\n\n- **Constraint:** Goal: never force-push\n\n## Task: Billing #2\n",
      "- **Ruled out:** Polling (why: not)\n  - Why: it drains the battery",
      "- [x] **Done when:** \\[x\\] \\`\\`\\` \\<!-- passes:\n  - Why: CI\n- [ ] **Goal:** Ship it\n- **Constraint:** Still pending\n",
    ].join("\n"),
  );
  const teammate = new World();
  await teammate.ok("import", "--yes", file(markdown));
  assert.equal(await teammate.ok("export"), markdown);
  assert.equal(await teammate.ok("export", "--project"), markdown.split("\n## Task")[0]);
});

test("export does not overwrite a file unasked", async () => {
  const [world, path] = [await busyProject(), file("My AGENTS.md")];
  assert.deepEqual(
    [(await world.cli(["export", "--out", path])).status, readFileSync(path, "utf8")],
    [1, "My AGENTS.md"],
  );
  await world.ok("export", "--out", path, "--force");
  assert.match(readFileSync(path, "utf8"), /^## Project rules/);
});

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, a backup restores whole under another key, and only into an empty project`, async () => {
    const source = await busyProject({ runtime });
    const backup = file(utf16(`\ufeff${(await source.cli(["export", "--json"])).stdout}`));
    const target = new World({ runtime });
    await target.ok("add", "--new", "In the way", "Item");
    const before = tree(target.data);
    assert.match(
      (await target.cli(["import", "--yes", backup])).stderr,
      /already has rules or tasks/,
    );
    assert.deepEqual(tree(target.data), before);
    await target.ok("forget", "--project", "--yes");
    await target.ok("import", "--yes", backup);
    assert.deepEqual(
      await target.ok("show", "--history", "--json"),
      await source.ok("show", "--history", "--json"),
    );
    assert.equal(
      inForce((await target.chat({ source: "clear" })).greeting).length,
      5,
      "its pending rule too",
    );
  });
}

test("an edited backup is checked and masked, and a failed restore leaves nothing", async () => {
  const backup = await (await busyProject()).ok("export", "--json");
  const edited = (edit) => {
    const copy = structuredClone(backup);
    edit(copy.tasks[0]);
    return file(JSON.stringify(copy));
  };
  const world = new World();
  const edits = [
    (task) => (task.id = "../../x"),
    (task) => (task.next = 2),
    (task) => (task.items[1].id = "t1.1"),
    (task) => (task.items[0].kind = "law"),
  ];
  for (const edit of edits)
    assert.match(
      (await world.cli(["import", "--yes", edited(edit)])).stderr,
      /The backup.*Nothing was changed/,
    );
  const secret = edited(
    (task) => (task.items[4].text = task.items[4].history[0].note = "Use\nPASSWORD=swordfish"),
  );
  assert.match(
    (
      await world.cli(["import", "--yes", secret], {
        fault: { code: "ENOSPC", only: "^link .*places" },
      })
    ).stderr,
    /Not saved/,
  );
  assert.deepEqual(filesHolding(world.data, "Billing"), []);
  await world.ok("import", "--yes", secret);
  assert.deepEqual(
    [
      texts((await world.ok("show", "--json")).tasks[0].items).at(-2),
      filesHolding(world.data, "swordfish"),
    ],
    ["Use PASSWORD=[masked]", []],
  );
});

test("a pipe has a list's limit, and a backup may be larger", async () => {
  const padded = (await (await busyProject()).cli(["export", "--json"])).stdout.padEnd(2_500_000);
  const piped = (input) => new World().cli(["import", "--yes", "-"], { input });
  assert.match((await piped(padded)).stdout, /Restored/);
  assert.match((await piped("- Tabs".padEnd(1_000_001))).stderr, /at most 1 MB/);
  assert.match((await piped("- Tabs".padEnd(1_000_000))).stdout, /Added 1 item/);
});

test("a pipe can be read, and the preview shows each context", async () => {
  const world = new World();
  const input =
    "## Avoid\n- Never force-push\n- Ruled out: Polling\n## Backend\n- [x] Use spaces\n";
  const { status, stdout } = await world.cli(["import", "--project", "--yes", "-"], { input });
  assert.match(
    stdout,
    /ruled out: Polling.*In the context "Backend > Ticked off.*Use spaces \[ticked, but added as in force/s,
  );
  assert.deepEqual(
    [status, texts((await world.ok("show", "--json")).rules)],
    [0, ["Never force-push", "Polling", "Use spaces"]],
  );
  assert.match(
    await world.ok("import", "--yes", "--kind", "rejected", file("## Non-goals\n- Refunds")),
    /ruled out: Refunds/,
  );
});

test.run();
