// `check` never passes what it has not checked.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { put } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const checkFile = (world, text, ...flags) =>
  world.cli(["check", "--file", put(join(world.base, "checks.md"), text), ...flags]);

test("--strict fails where there is no item", async () => {
  const world = new World();
  const { status, stdout } = await world.cli(["check", "--strict"]);
  assert.deepEqual([status, /Nothing was checked/.test(stdout)], [1, true]);
  assert.equal(JSON.parse((await world.cli(["check", "--strict", "--json"])).stdout).ok, false);
  assert.equal((await world.cli(["check"])).status, 0);
});

test("a file with no command to run fails", async () => {
  for (const text of ["", "\ufeff\r\n", "# Title\n", "- Tests pass\n"])
    for (const flags of [[], ["--strict"]])
      assert.equal((await checkFile(new World(), text, ...flags)).status, 1, text);
});

test("with several tasks and no current one, the rules are checked, as with --project", async () => {
  const world = new World();
  for (const title of ["One", "Two"]) await world.ok("add", "--new", title, "Be quick");
  await world.ok("add", "--project", "Tests pass");
  await world.ok("check", "--set", "p1", "true");
  assert.match(await world.ok("check"), /^The project rules.*several tasks.*--task\nmet +p1/s);
  await world.ok("close", "t2");
  const { task, items } = await world.ok("check", "--project", "--json");
  assert.deepEqual([task, items.map(({ id }) => id)], [null, ["p1"]]);
});

const TYPED_BY_HAND = [
  "  **Check command:** `false`",
  "\n  **Check command:** `false`",
  "**Check command:** `false`",
  "  - **Check command:**`false`",
  "  - Check command:false",
  "  -**Check command:** `false`",
  "  - *Check command:* `false`",
  "  - **Check command** : `false`",
  "  - **Check commands:** `false`",
  "  - **Check-command：** `false`",
  "  - **Check command** `false`",
  "  • **Check\u00a0command:** `false`",
  "  - **Check command:**\n    `false`",
  "  - **Check command:**\n    ```\n    false\n    ```",
  "- **Check command:** `false`",
  "  - **Check command:** `false`\n  - **Check command:** `true`",
];

test("a command that was typed by hand runs, or the file is refused with its line", async () => {
  const world = new World();
  const sound = "## Project rules\n\n- **Constraint:** First\n  - **Check command:** `true`\n";
  const texts = TYPED_BY_HAND.map((line) => `${sound}- **Constraint:** Second\n${line}\n`);
  for (const text of [...texts, `${sound}\n- Second **Check command:** \`false\`\n`]) {
    const { status, stdout, stderr } = await checkFile(world, text);
    assert.equal(status, 1, text);
    assert.match(stdout + stderr, /\$ false \(Exit status 1\)|Line [67] /, text);
  }
});

test("an item whose words look like a command stays words", async () => {
  const world = new World();
  for (const text of ["**Check command:** `touch ran`", "Check command: touch ran"])
    await world.ok("add", "--project", text, "--why", text, "--context", text);
  await world.ok("check", "--set", "p1", "true");
  const { status, stdout } = await checkFile(world, await world.ok("export"));
  assert.deepEqual([status, existsSync(join(world.project, "ran"))], [0, false]);
  assert.match(stdout, /2 items: 1 met, 1 unchecked/);
});

test.run();
