// Loaded before a bundle with `node --import`, to move its clock or break its file operations.
// FAULT: {code, at, times, only, trace}. Operation number `at` and the `times - 1` after it fail,
// counting those that match `only`. The code CRASH kills the process there, and STOP freezes it.
// `trace` is a file that lists the operations.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const now = Date.now;
Date.now = () => now() + Number(process.env.HOURS_AHEAD) * 3_600_000;

const { code, at = 1, times = 1, only = "", trace } = JSON.parse(process.env.FAULT);
const OPERATIONS =
  "open close fsync link unlink mkdir readdir readFile writeFile stat rename rm".split(" ");
let [count, depth] = [0, 0];

function inject(name, args, real) {
  if (code === "STOP") return void process.kill(process.pid, "SIGSTOP");
  // A crash or a full disk in the middle of a write leaves half of it.
  if (name === "writeFile" && ["CRASH", "ENOSPC"].includes(code))
    real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
  // Over NFS, a link that was made can be reported as failed.
  if (name === "link" && code === "EEXIST") real(...args);
  if (code === "CRASH") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error("injected"), { code });
}

for (const name of OPERATIONS) {
  const real = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    const label = `${name} ${args[0]}`;
    const isOurs =
      typeof args[0] === "number" ? args[0] > 2 : `${args[0]}`.startsWith(process.env.PLUGIN_DATA);
    const counts = depth++ === 0 && isOurs && new RegExp(only).test(label);
    try {
      if (counts) count++;
      if (counts && trace) fs.appendFileSync(trace, `${label}\n`);
      if (counts && code && count >= at && count < at + times) inject(name, args, real);
      return real(...args);
    } finally {
      depth--;
    }
  };
}
syncBuiltinESMExports();
