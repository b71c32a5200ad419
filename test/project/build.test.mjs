import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { importGraph, layerOf, MAY_IMPORT } from "../../src/build/layers.ts";
import { DIST, ROOT, scratch, tree } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));

test("dist and the plugin's copy are what the source builds (if not: npm run bundle)", async () => {
  const out = scratch();
  assert.equal((await run(process.execPath, [join(ROOT, "build.mjs"), out])).status, 0);
  const built = tree(join(out, "dist"));
  for (const copy of [DIST, join(ROOT, "plugins", "intent-loop", "dist")])
    assert.ok(JSON.stringify(tree(copy)) === JSON.stringify(built), copy);
  const { SHA256SUMS, ...bundles } = built;
  assert.equal(
    SHA256SUMS,
    Object.entries(bundles)
      .map(([name, code]) => `${createHash("sha256").update(code).digest("hex")}  ${name}\n`)
      .join(""),
  );
  assert.match(built["server.mjs"], /Contains valibot.*Permission is hereby granted/s);
});

const BREACHES = {
  "imports node:net": 'import { connect } from "node:net"; console.log(connect);',
  "uses fetch": "console.log(fetch(process.title));",
  "holds third-party code": 'import { string } from "valibot"; console.log(string());',
  "lines; the limit is 160": `function padded(): void {\n${"  // A comment.\n".repeat(20)}}\nconsole.log(padded);`,
  "a line over 100": `console.log("${"x".repeat(100)}");`,
  "may not import src/operations/":
    'import type { Chat as Other } from "../operations/chat/chat.ts";\nexport type Unused = Other;',
  "import each other": 'import type { Self } from "./stop.ts";\nexport type Self = Self[];',
};

for (const [complaint, code] of Object.entries(BREACHES)) {
  test(`the build refuses a hook: ${complaint}`, async () => {
    const copy = scratch();
    for (const name of ["src", "build.mjs", "package.json", "biome.json"])
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    appendFileSync(join(copy, "src", "hooks", "stop.ts"), code);
    const { status, stderr } = await run(process.execPath, [join(copy, "build.mjs")]);
    assert.equal(status, 1);
    assert.ok(stderr.includes(complaint));
    assert.ok(!existsSync(join(copy, "dist")));
  });
}

test("docs/architecture.md lists exactly the imports between the layers", () => {
  const edges = [...importGraph(join(ROOT, "src"))].flatMap(([file, imports]) =>
    imports.map((path) => [layerOf(file), layerOf(path)]),
  );
  const page = readFileSync(join(ROOT, "docs", "architecture.md"), "utf8");
  for (const layer of Object.keys(MAY_IMPORT)) {
    const actual = new Set(
      edges.filter(([from, to]) => from === layer && to !== layer).map(([, to]) => to),
    );
    const listed =
      page.match(new RegExp(`^\\| \`${layer}/\` \\|([^|]*)\\|`, "m"))[1].match(/\w+(?=`)/g) ?? [];
    assert.deepEqual(listed.sort(), [...actual].sort(), layer);
  }
});

test("the plugin folder is under 1.5 MB, and the CLI alone holds the Markdown parser with its licence", () => {
  const files = tree(join(ROOT, "plugins", "intent-loop"));
  assert.ok(
    Buffer.byteLength(Object.values(files).join("")) < 1_500_000,
    "Codex hashes it before each hook",
  );
  assert.deepEqual(
    Object.keys(files).filter((name) => files[name].includes("markdown-it")),
    ["dist/cli.mjs"],
  );
  assert.match(files["dist/cli.mjs"], /Contains markdown-it\.[^/]*Permission is hereby granted/);
});

test("the package has no runtime dependency or install-time script, and one version", () => {
  const { dependencies, scripts, version } = readJson("package.json");
  assert.deepEqual(
    [
      dependencies,
      Object.keys(scripts).filter((name) =>
        /^(build|prepare|prepack|(pre|post)?install)$/.test(name),
      ),
    ],
    [undefined, []],
  );
  assert.equal(readJson("plugins", "intent-loop", ".codex-plugin", "plugin.json").version, version);
});

test.run();
