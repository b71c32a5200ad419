// Installs the dev dependencies unless the pinned ones are there, so that `npm start` and
// `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../..", import.meta.url);
const manifest = (folder) => new URL(`${folder}package.json`, root);
const read = (folder) =>
  existsSync(manifest(folder)) ? JSON.parse(readFileSync(manifest(folder), "utf8")) : {};
const missing = Object.entries(read("").devDependencies).some(
  ([name, version]) => read(`node_modules/${name}/`).version !== version,
);

if (missing) {
  console.log("Installing the dev dependencies, Codex and Deno among them...");
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund", {
    cwd: fileURLToPath(root),
    shell: true,
    stdio: "inherit",
  });
  process.exit(status ?? 1);
}
