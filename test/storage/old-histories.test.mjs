// Random histories that the real 0.1.0 and 0.2.0 have stored.
import { join } from "node:path";
import { fullHistory, withHistory } from "../../src/core/history/state.ts";
import { user } from "../support/events.mjs";
import { DIST } from "../support/files.mjs";
import { firstRelease, secondRelease } from "../support/release.mjs";
import { seeded } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { texts, World, YES } from "../support/world.mjs";

async function writeAtRandom(chat, random, count, canAmend) {
  const pick = (things) => things[Math.floor(random() * things.length)];
  const ids = [];
  for (let step = 0; step < count; step++) {
    chat.answer = pick([YES, { action: "decline" }]);
    const [id, basis] = [pick(ids), pick(["user", "user", "agent"])];
    const link = id && pick([{}, { replaces: [id] }, canAmend ? { amends: id } : {}]);
    const item = {
      text: pick([..."ABCDEFGH"]),
      kind: "goal",
      basis,
      why: pick([undefined, "one", "two"]),
      scope: pick(["task", "task", "project"]),
      ...link,
    };
    const status = pick(["open", "done", "dropped", "accepted"]);
    const { items = [] } = await (id && random() < 0.3
      ? chat.call("update", { id, status, basis })
      : chat.call("record", { items: [item] }));
    ids.push(...items.map((each) => each.id));
  }
}

const stateOf = ({ id, status, basis, why, replaces, replacedBy, heldBy }) =>
  JSON.stringify({
    id,
    status,
    basis,
    why,
    replaces: replaces?.toSorted(),
    replacedBy,
    heldBy: heldBy?.toSorted(),
  });

for (const [name, release] of Object.entries({ "0.1.0": firstRelease, "0.2.0": secondRelease })) {
  (release ? test : test.skip)(
    `histories of ${name} give the same items, and can be rewound`,
    async () => {
      for (let seed = 1; seed <= 4; seed++) {
        const random = seeded(seed * 7919);
        const world = new World({ dist: join(release, "dist") });
        const chat = await world.tracking([user("First")]);
        await writeAtRandom(chat, random, 30, name !== "0.1.0");
        const [{ revision }, middle] = [chat, await chat.items()];
        if (revision) await writeAtRandom(chat, random, 12, true);
        const [shown, backup] = [
          await world.ok("show", "--json"),
          await world.ok("export", "--json"),
        ];

        for (const item of [backup.rules, ...backup.tasks].flatMap(({ items }) => items))
          assert.equal(
            stateOf(withHistory(item, fullHistory(item))),
            stateOf(item),
            `seed ${seed}`,
          );
        world.dist = DIST;
        await chat.connect();
        const now = await world.ok("show", "--json");
        const all = ({ rules, tasks }) => [...rules, ...tasks[0].items].map(stateOf);
        assert.deepEqual(all(now), all(shown), `seed ${seed}`);

        // Release 0.1.0 gave no revisions, so a rewind reaches back to the upgrade.
        const kept = revision ?? (await chat.ok("show")).revision;
        await chat.record(user("Removed", { replaces: ["t1.1"] })).catch(() => {});
        await chat.rewind();
        await chat.ok("sync", { revision: kept });
        const after = await chat.items({ history: true });
        const isConfirmedRule = (id) =>
          after.some(
            (item) => item.id === id && item.scope === "project" && !item.pending && !item.undone,
          );
        const ofTask = (items) =>
          items.filter(
            ({ id, scope }) =>
              scope === "task" && !isConfirmedRule(after.find((each) => each.id === id).replacedBy),
          );
        assert.deepEqual(texts(ofTask(await chat.items())), texts(ofTask(middle)), `seed ${seed}`);
      }
    },
  );
}

test.run();
