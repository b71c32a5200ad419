// Runs each suite in its own process. uvu exits 0 in several ways without passing, so its exit
// status alone is not trusted.
// Usage: node test/run.mjs [--in FOLDER] [--long | PART_OF_A_NAME...]
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TIMEOUT_MS = Number(process.env.SUITE_TIMEOUT_MS ?? 600_000);
/** Suites spend much of their time waiting for processes to start and end. */
const AT_ONCE = availableParallelism() + 1;

/** `npm run test:long` runs these, and `npm test` all the others. */
const LONG = /^(?:codex\/(?!main-job|next-chat|rewind)|storage\/(?:faults|limits|migration|race))/;

const args = process.argv.slice(2);
const folder =
  args[0] === "--in" ? args.splice(0, 2)[1] : fileURLToPath(new URL(".", import.meta.url));
const isWanted = (file) => {
  if (!args.length) return !LONG.test(file);
  return args.some((part) => (part === "--long" ? LONG.test(file) : file.includes(part)));
};
const files = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".test.mjs") && isWanted(file))
  .sort();

function execute(path, source) {
  const loader = /\.ts"|memory\.mjs"/.test(source) ? ["--import", import.meta.resolve("tsx")] : [];
  const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" };
  const child = spawn(process.execPath, [...loader, path], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIMEOUT_MS,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (output += chunk));
  return new Promise((done) => child.on("close", (status) => done({ status, output })));
}

const totals = { passed: 0, failed: 0, skipped: 0 };

async function runSuite(file) {
  const source = readFileSync(join(folder, file), "utf8");
  const startedAt = performance.now();
  const { status, output } = await execute(join(folder, file), source);
  const [total, passed, skipped] = ["Total", "Passed", "Skipped"].map((name) =>
    Number(output.match(`\n  ${name}: +(\\d+)`)?.[1] ?? 0),
  );
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const problem = [
    [/\.only\(/.test(source), "has .only left in"],
    [status !== 0, status === null ? "timed out or was killed" : `exited with ${status}`],
    [total === 0, "ran no test"],
    [passed !== total, "did not pass every test"],
    [skipped > 0 && process.env.CI, "skipped a test, which CI does not allow"],
  ].find(([applies]) => applies)?.[1];
  totals.passed += passed;
  totals.skipped += skipped;
  totals.failed += problem ? Math.max(1, total - passed) : 0;
  console.log(
    problem
      ? `FAIL ${file} ${problem}\n${output}`
      : `ok   ${file} (${passed}${skipped ? `, ${skipped} skipped` : ""}) ${seconds} s`,
  );
}

// The real-Codex and storage suites take longest, so they go first.
const isSlow = (file) => Number(/^(?:codex|storage)/.test(file));
const queue = files.toSorted((a, b) => isSlow(b) - isSlow(a));
const work = async () => {
  while (queue.length) await runSuite(queue.shift());
};
await Promise.all(Array.from({ length: AT_ONCE }, work));
if (!files.length) console.log("FAIL no suite matches");
totals.failed += files.length ? 0 : 1;
console.log(
  `${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ""}`,
);
process.exit(totals.failed ? 1 : 0);
