// Random turns, outside edits, compactions, rewinds and forks, against a model that replays lists.
// The hooks and the server are real processes.

import fc from "fast-check";
import { user } from "../support/events.mjs";
import { closePeers } from "../support/peer.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const WORDS = ["A", "B", "C", "D", "E"];
const edit = fc.record({
  verb: fc.constantFrom("add", "add", "replace", "drop"),
  text: fc.constantFrom(...WORDS),
  pick: fc.nat(9),
});
const step = fc.record({
  action: fc.constantFrom(
    "turn",
    "turn",
    "turn",
    "turn",
    "outside",
    "compact",
    "rewind",
    "rewind",
    "fork",
  ),
  who: fc.nat(9),
  back: fc.nat(3),
  edit,
});

/** What some events leave in force. An item is known by its number, which a fork keeps. */
function replay(events) {
  const live = new Map();
  for (const { adds, text, ends } of events) {
    live.delete(ends);
    if (adds) live.set(adds, text);
  }
  return [...new Set(live.values())].sort();
}

/** One chat in the model: its turns, and the events of its task that no rewind has removed. */
class Line {
  constructor(chat, task, turns, events) {
    Object.assign(this, { chat, task, turns, events, everRecorded: new Set() });
  }

  /** The newest revision in what the model can still see, which begins at the last compaction. */
  visibleRevision(turns = this.turns) {
    return turns
      .slice(
        Math.max(
          0,
          turns.findLastIndex(({ isCompaction }) => isCompaction),
        ),
      )
      .findLast((turn) => turn.revision)?.revision;
  }

  async sync(turns) {
    this.turns = turns;
    this.chat.meta = {
      ...this.chat.meta,
      window: turns.filter(({ isCompaction }) => isCompaction).length,
    };
    const { task, revision } = await this.chat.ok("sync", { revision: this.visibleRevision() });
    this.task = task.id;
    this.turns.push({ revision });
  }

  /** Makes an edit as `author`, and gives its event. */
  async edit(author, { verb, text, pick }) {
    const live = await this.chat.items();
    const old = verb === "add" ? undefined : live[pick % live.length];
    const numberOf = (item) => item.id.split(".")[1];
    if (old && verb === "drop") {
      await author.update(old.id, "dropped");
      return { ends: numberOf(old) };
    }
    const replaces = old && old.text !== text ? old : undefined;
    const [item] = await author.record(user(text, { replaces: replaces && [replaces.id] }));
    this.everRecorded.add(item.id);
    return { adds: numberOf(item), text, ends: replaces && numberOf(replaces) };
  }
}

const ACTIONS = {
  async turn(line, { edit }) {
    await line.chat.prompt();
    const turn = { event: await line.edit(line.chat, edit), revision: line.chat.revision };
    line.events.push(turn.event);
    line.turns.push(turn);
  },
  async outside(line, { edit }, { other }) {
    await other.ok("start", { task: line.task });
    const event = await line.edit(other, edit);
    line.events.push(event);
    // The chat's next prompt gives it the snapshot.
    const snapshot = await line.chat.prompt();
    line.turns.push({
      revision: Number(snapshot.match(/revision (\d+)/)?.[1]) || undefined,
      outside: event,
      isQuiet: !snapshot,
    });
  },
  async compact(line) {
    const revision = Number((await line.chat.compact()).match(/revision (\d+)/)[1]);
    line.chat.meta = { ...line.chat.meta, window: line.chat.meta.window + 1 };
    // The snapshot belongs to the turn after the compaction, so a rewind can leave no revision.
    line.turns.push({ isCompaction: true }, { revision });
  },
  async rewind(line, { back }) {
    const kept = line.turns.slice(0, Math.max(1, line.turns.length - back - 1));
    const removed = line.turns.slice(kept.length).map(({ event }) => event);
    line.events = line.events.filter((event) => !removed.includes(event));
    await line.chat.rewind();
    await line.sync(kept);
  },
  async fork(line, { back }, { lines }) {
    if (lines.length > 3) return;
    const kept = line.turns.slice(0, Math.max(1, line.turns.length - back));
    const fork = new Line(await line.chat.fork(), undefined, [], []);
    const revision = line.visibleRevision(kept);
    await fork.sync([...kept]);
    // The copy has the surviving turns, and the outside edits that had been made by the cut.
    const removed = line.turns.slice(kept.length).map(({ event }) => event);
    const cut = line.events.findIndex(
      (event) => removed.includes(event) || event.revision > (revision ?? Infinity),
    );
    fork.events = cut < 0 ? [...line.events] : line.events.slice(0, cut);
    lines.push(fork);
  },
};

test("each chat has what its surviving turns and the outside edits say, and history keeps the rest", async () => {
  const counts = { undone: 0, forks: 0 };
  const play = async (steps) => {
    const world = new World();
    const [chat, other] = [await world.chat(), await world.chat({ hooks: false })];
    chat.meta = { window: 0 };
    await chat.ok("start", { title: "The task" });
    const lines = [new Line(chat, "t1", [{ revision: chat.revision }], [])];
    for (const each of steps) {
      const line = lines[each.who % lines.length];
      await ACTIONS[each.action](line, each, { other, lines });
      const event = line.events.at(-1);
      if (event) event.revision ??= (each.action === "outside" ? other : line.chat).revision;
      for (const { chat, events, everRecorded } of lines) {
        const all = await chat.items({ history: true });
        assert.deepEqual(
          texts(all.filter(({ status }) => status === "open")).sort(),
          replay(events),
        );
        assert.deepEqual(
          [...everRecorded].filter((id) => !all.some((item) => item.id === id)),
          [],
          "nothing leaves the history",
        );
      }
    }
    for (const { chat, events } of lines) {
      assert.deepEqual(inForce(await chat.compact()).sort(), replay(events), "the snapshot agrees");
      counts.undone += (await chat.items({ history: true })).filter(({ undone }) => undone).length;
    }
    counts.forks += lines.length - 1;
    await closePeers();
  };
  const property = fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 24 }), play);
  await fc.assert(property, {
    seed: Number(process.env.HISTORY_SEED ?? 8),
    numRuns: Number(process.env.HISTORY_RUNS ?? 12),
    endOnFailure: true,
    includeErrorInReport: true,
  });
  assert.ok(counts.undone > 5 && counts.forks > 5, JSON.stringify(counts));
});

test.run();
