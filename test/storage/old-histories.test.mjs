// Random histories that the real earlier releases have stored.
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { DIST } from "../support/files.mjs";
import { firstRelease, secondRelease, thirdRelease } from "../support/release.mjs";
import { seeded } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { texts, World, YES } from "../support/world.mjs";

const RUNS = Number(process.env.HISTORY_RUNS ?? 4);

/** `links` are what the release lets an item do: `replaces`, `amends` and `standing`. */
async function writeAtRandom(chat, random, count, links, answers) {
  const pick = (things) => things[Math.floor(random() * things.length)];
  const ids = [];
  for (let step = 0; step < count; step++) {
    chat.answer = pick(answers);
    const [id, basis] = [pick(ids), pick(["user", "user", "user", "agent"])];
    const link =
      id &&
      { replaces: { replaces: [id] }, amends: { amends: id }, standing: { standing: true } }[
        pick(["none", ...links])
      ];
    const item = {
      text: pick([..."ABCDEFGHIJKL"]),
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

const isLive = (status) => status === "open" || status === "done";
const wordsOf = (items) =>
  new Set(texts(items.filter(({ basis, status }) => basis === "user" && isLive(status))));
const missing = (these, from) => [...these].filter((text) => !from.has(text));

const RELEASES = [
  ["0.1.0", firstRelease, ["replaces"]],
  ["0.2.0", secondRelease, ["replaces", "amends"]],
  ["0.3.0", thirdRelease, ["replaces", "amends", "standing"]],
];

for (const [name, release, links] of RELEASES) {
  (release ? test : test.skip)(
    `of ${name}'s histories, nothing in force is lost and nothing reaches further`,
    async () => {
      for (let seed = 1; seed <= RUNS; seed++) {
        const random = seeded(seed * 7919);
        const world = new World({ dist: join(release, "dist") });
        const [chat, stranger] = [await world.tracking([user("First")]), await world.chat()];
        await writeAtRandom(chat, random, 40, links, [YES, { action: "decline" }]);
        const asHeld = (item) => ({ ...item, status: item.proposed ?? item.status });
        const [all, shared] = [await chat.items({ history: true }), await stranger.items()];
        if (links.includes("standing")) shared.push(...(await stranger.items({ standing: true })));

        world.dist = DIST;
        for (const each of [chat, stranger]) await each.connect();
        const now = await chat.items({ history: true });
        assert.deepEqual(wordsOf(await stranger.items()), wordsOf(shared), `seed ${seed}`);
        assert.deepEqual(missing(wordsOf(all.map(asHeld)), wordsOf(now)), [], `seed ${seed}`);
        assert.deepEqual(
          missing(wordsOf(now), wordsOf([...all.map(asHeld), ...shared])),
          [],
          `seed ${seed}`,
        );
        assert.deepEqual(missing(texts(all), new Set(texts(now))), [], `seed ${seed}`);

        const [{ revision }, before] = [chat, await chat.items()];
        await chat.record(user("Removed", { replaces: ["t1.1"] }));
        await chat.rewind();
        await chat.ok("sync", { revision });
        assert.deepEqual(await chat.items(), before, `seed ${seed}`);
      }
    },
  );
}

test.run();
