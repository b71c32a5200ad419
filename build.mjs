// Compiles src/ into dist/ and the plugin's copy of it, and refuses a hook that is too long or reaches too far.
// Usage: node build.mjs [OUTPUT_ROOT]
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");

const HOOK_LINES = {
  "session-start": 250,
  "user-prompt-submit": 250,
  "subagent-start": 250,
  "post-compact": 175,
  stop: 175,
  "session-end": 175,
};
const HOOK_BYTES = 12000;
const HOOK_COLUMNS = 160;
const HOOK_IMPORTS = ["node:crypto", "node:fs", "node:path"];
const SERVER_IMPORTS = [...HOOK_IMPORTS, "node:url"];
const CLI_IMPORTS = [...SERVER_IMPORTS, "node:child_process", "node:os", "node:tty"];
// Ways to reach code or the network without an import.
const FORBIDDEN = /\b(?:import|require|eval|Function|fetch)\(|\b(?:WebSocket|Worker|getBuiltinModule|Deno\.|process\.(?:binding|dlopen))/;

/** esbuild leaves one import line per name, among the code. This gathers them at the top and drops its file markers. */
function gatherImports(code) {
  const names = new Map();
  const body = code
    .replace(/^import \{ (.+) \} from "(.+)";\n/gm, (_, list, module) => {
      names.set(module, [...(names.get(module) ?? []), ...list.split(", ")]);
      return "";
    })
    .replace(/^\/\/ src\/.*\n\n?/gm, "");
  const lines = [...names].map(([module, list]) => `import { ${list.sort().join(", ")} } from "${module}";\n`);
  return `${lines.join("")}\n${body}`;
}

/** Bundles one entry. Its opening comment is moved to the top, where a reader starts. */
async function bundle(entry, allowed) {
  const header = read(entry).match(/^\/\*![\s\S]*?\*\/\n/)?.[0];
  if (!header) throw new Error(`${entry} must open with a /*! header */`);
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: root,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    target: "es2023",
    charset: "utf8",
    legalComments: "inline",
    define: { VERSION: JSON.stringify(JSON.parse(read("package.json")).version) },
  });
  const { imports, inputs } = Object.values(metafile.outputs)[0];
  const thirdParty = Object.keys(inputs).some((path) => !path.startsWith("src/"));
  const notice = thirdParty ? `/*! Contains valibot.\n\n${read("node_modules/valibot/LICENSE.md").trim()}\n*/\n` : "";
  const code = header + notice + gatherImports(outputFiles[0].text.replace(header, ""));
  const problems = imports.filter(({ path }) => !allowed.includes(path)).map(({ path }) => `imports ${path}`);
  if (/^var __\w+ =/m.test(code)) problems.push("holds an esbuild helper");
  if (FORBIDDEN.test(code)) problems.push(`uses ${code.match(FORBIDDEN)[0]}`);
  return { code, problems, thirdParty };
}

async function bundleHook(name) {
  const { code, problems, thirdParty } = await bundle(`src/hooks/${name}.ts`, HOOK_IMPORTS);
  const lines = code.trimEnd().split("\n");
  const bytes = Buffer.byteLength(code);
  if (thirdParty) problems.push("holds third-party code");
  if (lines.length > HOOK_LINES[name]) problems.push(`has ${lines.length} lines; the budget is ${HOOK_LINES[name]}`);
  if (bytes > HOOK_BYTES) problems.push(`has ${bytes} bytes; the budget is ${HOOK_BYTES}`);
  if (lines.some((line) => line.length > HOOK_COLUMNS)) problems.push(`has a line over ${HOOK_COLUMNS} characters`);
  return { code, problems };
}

const bundles = {};
for (const name of Object.keys(HOOK_LINES)) bundles[`hooks/${name}.mjs`] = await bundleHook(name);
bundles["server.mjs"] = await bundle("src/server/main.ts", SERVER_IMPORTS);
bundles["cli.mjs"] = await bundle("src/cli/main.ts", CLI_IMPORTS);
bundles["cli.mjs"].code = `#!/usr/bin/env node\n${bundles["cli.mjs"].code}`;

const problems = Object.entries(bundles).flatMap(([file, bundle]) => bundle.problems.map((problem) => `${file} ${problem}`));
if (problems.length) {
  console.error(problems.join("\n"));
  process.exit(1);
}

const files = Object.keys(bundles).sort();
const sums = files.map((file) => `${createHash("sha256").update(bundles[file].code).digest("hex")}  ${file}\n`);
for (const folder of ["dist", "plugins/intent-loop/dist"]) {
  const dist = resolve(process.argv[2] ?? root, folder);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, "hooks"), { recursive: true });
  for (const file of files) writeFileSync(join(dist, file), bundles[file].code, { mode: file === "cli.mjs" ? 0o755 : 0o644 });
  writeFileSync(join(dist, "SHA256SUMS"), sums.join(""));
}
