// Runs the real-Codex suites against another release. Usage: npm run test:codex -- 0.153.4
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, scratch } from "../support/files.mjs";

const [version = "", ...suites] = process.argv.slice(2);
if (!/^[\w.-]+$/.test(version)) {
  console.error("Name a release of @openai/codex, as in: npm run test:codex -- 0.153.4");
  process.exit(2);
}

function step(command, args, env) {
  const { status } = spawnSync(command, args, {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

const prefix = scratch();
step("npm", ["install", "--prefix", prefix, "--no-audit", "--no-fund", `@openai/codex@${version}`]);
console.log(`Testing with Codex ${version}`);
const CODEX_UNDER_TEST = join(prefix, "node_modules", "@openai");
step(process.execPath, [join(ROOT, "test", "run.mjs"), ...(suites.length ? suites : ["codex/"])], {
  CODEX_UNDER_TEST,
});
