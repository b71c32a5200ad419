// Random histories on the pure core, against a model written from the guide. HISTORY_RUNS and
// HISTORY_SEED play more.
import { InMemory } from "../support/histories/memory.mjs";
import { play } from "../support/histories/play.mjs";
import { assert, test } from "../support/suite.mjs";

const RUNS = Number(process.env.HISTORY_RUNS ?? 3000);
const SEED = Number(process.env.HISTORY_SEED ?? 1);

test("what is in force is what the surviving turns and the other writers said", async () => {
  const counts = {};
  for (let run = 0; run < RUNS; run++) await play(new InMemory(), SEED + run, 20, counts);
  assert.equal(Object.keys(counts).length, 11, JSON.stringify(counts));
  for (const [name, count] of Object.entries(counts)) assert.ok(count > RUNS / 20, name);
});

test("undoing any tail of one chat's turns gives exactly the earlier state", async () => {
  const counts = {};
  for (let run = 0; run < RUNS / 2; run++)
    await play(new InMemory(), SEED + run, 16, counts, { isAloneFrom: 7 });
  assert.ok(counts["tails undone"] > RUNS / 2, JSON.stringify(counts));
});

test.run();
