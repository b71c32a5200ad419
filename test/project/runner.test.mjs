import { join } from "node:path";
import { put, ROOT, scratch } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";

const PASSING = 'test("a", () => {});';

async function runSuite(body, env) {
  const folder = scratch();
  if (body)
    put(
      join(folder, "one.test.mjs"),
      `import { test } from "${import.meta.resolve("uvu")}";\n${body}`,
    );
  const { status, stdout } = await run(
    process.execPath,
    [join(ROOT, "test", "run.mjs"), "--in", folder],
    { env },
  );
  return [status, stdout.trim().split("\n").at(-1)];
}

test("a passing suite passes", async () =>
  assert.deepEqual(await runSuite(`${PASSING} test.run();`, {}), [0, "1 passed, 0 failed"]));

const ACCIDENTS = {
  "a failing test": ['test("a", () => { throw new Error(); }); test.run();'],
  "a thrown string": ['test("a", () => { throw "text"; }); test.run();'],
  "a throwing before hook": [`test.before(() => { throw new Error(); }); ${PASSING} test.run();`],
  "a throwing after.each hook": [
    `test.after.each(() => { throw new Error(); }); ${PASSING} test.run();`,
  ],
  "a forgotten run": [PASSING],
  "a test that never settles": ['test("a", () => new Promise(() => {})); test.run();'],
  "a hang": [`setInterval(() => {}, 1000); ${PASSING} test.run();`, { SUITE_TIMEOUT_MS: "1500" }],
  "an only left in": [`${PASSING} test.${"only"}("b", () => {}); test.run();`],
  "a skip in CI": [`${PASSING} test.skip("b", () => {}); test.run();`, { CI: "true" }],
  "no suite": [""],
};

for (const [name, [body, env = {}]] of Object.entries(ACCIDENTS)) {
  test(`${name} fails the run`, async () => {
    const [status, summary] = await runSuite(body, env);
    assert.equal(status, 1);
    assert.match(summary, /^\d+ passed, 1 failed/);
  });
}

test.run();
