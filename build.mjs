// Compiles src/ into dist/ and the plugin's copy of it. It refuses a hook that is too long or
// reaches too far, and an import that goes against the layers.
// Usage: node build.mjs [OUTPUT_ROOT]
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";

register();
const { bundleHook, bundleProgram, HOOK_IMPORTS } = await import("./src/build/bundle.ts");
const { layerProblems } = await import("./src/build/layers.ts");

const root = dirname(fileURLToPath(import.meta.url));

/** The most lines in each hook, comments and blank lines included. These may not be raised. */
const HOOK_LINES = {
  "session-start": 410,
  "user-prompt-submit": 390,
  "subagent-start": 280,
  "post-compact": 160,
  stop: 160,
  "session-end": 160,
};
const SERVER_IMPORTS = [...HOOK_IMPORTS, "node:buffer", "node:os", "node:url", "node:util"];
const CLI_IMPORTS = [...SERVER_IMPORTS, "node:child_process", "node:tty"];

const bundles = {};
for (const [name, lines] of Object.entries(HOOK_LINES)) {
  bundles[`hooks/${name}.mjs`] = await bundleHook(root, name, lines);
}
bundles["server.mjs"] = await bundleProgram(root, "src/server/main.ts", SERVER_IMPORTS);
bundles["launcher.mjs"] = await bundleProgram(root, "src/launcher/main.ts", SERVER_IMPORTS);
bundles["cli.mjs"] = await bundleProgram(root, "src/cli/main.ts", CLI_IMPORTS);
bundles["cli.mjs"].code = `#!/usr/bin/env node\n${bundles["cli.mjs"].code}`;

const files = Object.keys(bundles).sort();
const problems = [
  ...layerProblems(join(root, "src")),
  ...files.flatMap((file) => bundles[file].problems.map((problem) => `${file} ${problem}`)),
];
if (problems.length) {
  console.error(problems.join("\n"));
  process.exit(1);
}

const sumOf = (file) => createHash("sha256").update(bundles[file].code).digest("hex");
for (const folder of ["dist", "plugins/intent-loop/dist"]) {
  const dist = resolve(process.argv[2] ?? root, folder);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, "hooks"), { recursive: true });
  for (const file of files) {
    writeFileSync(join(dist, file), bundles[file].code, {
      mode: file === "cli.mjs" ? 0o755 : 0o644,
    });
  }
  writeFileSync(
    join(dist, "SHA256SUMS"),
    files.map((file) => `${sumOf(file)}  ${file}\n`).join(""),
  );
}
