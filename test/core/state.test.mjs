// An item's state from its history, and the plan for a cut, case by case.
import { planCut, removedRevisions } from "../../src/core/history/plan-cut.ts";
import { withHistory } from "../../src/core/history/state.ts";
import { isSameStatement } from "../../src/core/items/statement.ts";
import { assert, test } from "../support/suite.mjs";

const entry = (change, more) => ({ at: 0, change, basis: "user", ...more });
const [guess, undone] = [{ basis: "agent" }, { undone: 9 }];

const STATES = {
  "a correction names its replacement": [
    [entry("recorded"), entry("replaced", { by: "t1.2" })],
    { status: "replaced", replacedBy: "t1.2" },
  ],
  "a promotion drops the agent's reason": [
    [entry("recorded", { ...guess, why: "mine" }), entry("promoted")],
    { basis: "user", why: undefined },
  ],
  "an undone promotion gives it back": [
    [entry("recorded", { ...guess, why: "mine" }), entry("promoted", undone)],
    { basis: "agent", why: "mine" },
  ],
  "an undone restatement takes its link along": [
    [entry("recorded"), entry("restated", { replaces: ["t1.1"], ...undone })],
    { replaces: undefined },
  ],
  "another writer's word keeps an undone item": [
    [entry("recorded", undone), entry("restated")],
    { status: "open", basis: "user" },
  ],
  "the agent's progress does not": [
    [entry("recorded", undone), entry("done", guess)],
    { status: "dropped" },
  ],
  "an amendment that was dropped does not return with its item": [
    [
      entry("recorded"),
      entry("dropped"),
      entry("dropped", { follows: true }),
      entry("open", { follows: true }),
    ],
    { status: "dropped" },
  ],
  "a rule that another chat keeps after a rewind is still only said in passing": [
    [entry("recorded", { passing: true, ...undone }), entry("restated")],
    { status: "open", passing: true },
  ],
  "the time plays no part": [
    [entry("recorded", { at: 9 }), entry("dropped", { at: 1 })],
    { status: "dropped" },
  ],
};

for (const [name, [history, expected]] of Object.entries(STATES)) {
  test(name, () => {
    const state = withHistory({}, history);
    assert.deepEqual(
      Object.fromEntries(Object.keys(expected).map((key) => [key, state[key]])),
      expected,
    );
  });
}

test("a statement is its words in either Unicode form, with its context, kind and base", () => {
  const one = { text: "Giữ nguyên".normalize("NFC"), kind: "constraint", amends: "t1.1" };
  assert.ok(isSameStatement(one, { ...one, text: one.text.normalize("NFD"), context: "" }));
  for (const other of [{ kind: "goal" }, { amends: "t1.2" }, { context: "CSV" }, { unmasked: "x" }])
    assert.ok(!isSameStatement(one, { ...one, ...other }), JSON.stringify(other));
});

const task = {
  id: "t1",
  revision: 6,
  writes: [
    { rev: 2, chat: "a", window: 0 },
    { rev: 4, chat: "a", window: 1 },
    { rev: 5, chat: "b", window: 0 },
    { rev: 6, chat: "a", window: 1, cutAt: 77 },
  ],
};
const period = { revision: 1, project: "x", task: "t1", window: 0 };
const facts = { chat: "a", cutAt: 77, isPrompt: true, periods: [period], taskOf: () => task };

test("a cut removes the chat's own later revisions, and not what it wrote since the cut", () => {
  assert.deepEqual([...removedRevisions(task, facts, 1)], [2, 4]);
});

test("with no revision in sight, what came before the last compaction survives", () => {
  assert.deepEqual(
    [0, 1].map((window) => planCut({ ...facts, window }).revision),
    [0, 2],
  );
});

test("a fork also gets a later change from elsewhere, unless its parent has had that in a turn", () => {
  const fork = { ...facts, chat: "fork", given: 2, periods: [{ ...period, of: "a" }] };
  assert.deepEqual(
    [2, 3].map((seenByParent) => planCut({ ...fork, seenByParent }).revision),
    [3, 2],
  );
});

test("letter case and closing punctuation make no other statement, but a lone full stop does", () => {
  const same = (one, other) => isSameStatement({ text: one }, { text: other });
  assert.ok(
    same("Use tabs", "use TABS...") &&
      same("Pas de tabs", "pas de tabs !") &&
      same("不要", "不要。"),
  );
  assert.ok(!same("Never git add", "Never git add .") && !same("Use C", "Use C#"));
});

test.run();
