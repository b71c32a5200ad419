// The histories of core/histories.test.mjs, through the hooks, server and CLI.

import { InWorld } from "../support/histories/in-world.mjs";
import { play } from "../support/histories/play.mjs";
import { assert, test } from "../support/suite.mjs";

const RUNS = Number(process.env.HISTORY_RUNS ?? 24);
const SEED = Number(process.env.HISTORY_SEED ?? 1);

test("each chat's snapshot has what its surviving turns and the other writers said", async () => {
  const counts = {};
  for (let run = 0; run < RUNS; run++) {
    await play(new InWorld(), SEED + run, 11, counts, { isAloneFrom: run % 3 ? Infinity : 5 });
  }
  for (const name of [
    "corrections",
    "amendments",
    "forks",
    "tails undone",
    "confirmed rules",
    "rules rewound",
  ])
    assert.ok(counts[name] > 1, JSON.stringify(counts));
});

test.run();
