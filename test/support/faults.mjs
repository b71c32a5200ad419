// Breaks the file operations on a data folder, and moves the clock.
// A fault is {code, at, times, only, trace}. Operation number `at` and the `times - 1` after it
// fail, counting those that match `only`. The code CRASH kills the process there, and STOP freezes
// it. EMPTY makes a listing find nothing. `trace` is a file that lists the operations.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const OPERATIONS =
  "open close fsync link unlink mkdir readdir readFile writeFile stat rename rm".split(" ");

/** `streams` are the descriptors of the program's input and output, which never fail. */
export const conditionsOf = (data, hoursAhead, fault = {}, streams = [0, 1, 2]) => ({
  data,
  hoursAhead,
  fault,
  streams,
  count: 0,
});

let current;
let depth = 0;

/** With no argument, the files and the clock are left alone again. */
export function impose(conditions) {
  current = conditions;
}

const now = Date.now;
Date.now = () => now() + Math.round((current?.hoursAhead ?? 0) * 3_600_000);

/** Gives a result only where one takes the place of the real one. */
function inject(code, name, args, real) {
  if (code === "EMPTY") return [];
  if (code === "STOP") return void process.kill(process.pid, "SIGSTOP");
  // A crash or a full disk in the middle of a write leaves half of it.
  if (name === "writeFile" && ["CRASH", "ENOSPC"].includes(code))
    real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
  // Over NFS, a link that was made can be reported as failed.
  if (name === "link" && code === "EEXIST") real(...args);
  if (code === "CRASH") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error("injected"), { code });
}

function meet(name, args, real) {
  const { data, streams, fault } = current;
  const { code, at = 1, times = 1, only = "", trace } = fault;
  const [target] = args;
  const label = `${name} ${target}`;
  const isOurs =
    typeof target === "number" ? !streams.includes(target) : `${target}`.startsWith(data);
  if (!isOurs || !new RegExp(only).test(label)) return;
  const count = ++current.count;
  if (trace) fs.appendFileSync(trace, `${label}\n`);
  if (code && count >= at && count < at + times) return inject(code, name, args, real);
}

for (const name of OPERATIONS) {
  const real = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    try {
      // Node makes some of these calls from within others.
      const injected = depth++ === 0 && current ? meet(name, args, real) : undefined;
      return injected ?? real(...args);
    } finally {
      depth--;
    }
  };
}
syncBuiltinESMExports();
