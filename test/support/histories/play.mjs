// Plays one random history on a product, in memory or as processes, and holds it to the model.
import assert from "node:assert/strict";
import { seeded } from "../runtimes.mjs";
import { Model } from "./model.mjs";

const isLive = ({ status }) => status === "open" || status === "done";
const isRule = (id) => id.startsWith("p");

/** All that a user can see of the items, apart from their history and those that were undone. */
const stateOf = (items) =>
  items.filter(({ undone }) => !undone).map(({ history: _, ...item }) => JSON.stringify(item));

/** What a chat does that a rewind of it can undo, each as often as it is to be picked. */
const OWN_MOVES = "say say say say say say end end reopen rewind rewind rewind".split(" ");

class Game {
  model = new Model();
  turn = 0;
  log = [];
  /** Who wrote in each turn: a chat, or no chat for the command line. */
  writers = [];

  constructor(product, seed, counts) {
    const random = seeded(seed * 7919);
    random();
    Object.assign(this, {
      product,
      counts,
      random,
      pick: (things) => things[Math.floor(random() * things.length)],
    });
  }

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  note(chat, event) {
    this.model.events.push({ turn: this.turn, chat, ...event });
  }

  /** Most words are new. Others are those of a live item, which says that item again. */
  async say(chat, owner, items) {
    const { random, pick, model } = this;
    const live = items.filter((item) => isLive(item));
    const [again, target, kind] = [
      random() < 0.35 && pick(live),
      pick(live),
      pick(["plain", "plain", "amends", "replaces", "replaces"]),
    ];
    const scope = again?.scope ?? (random() < 0.3 ? "project" : "task");
    const basis = chat && scope === "task" && random() < 0.2 ? "agent" : "user";
    const item = {
      text: again?.text ?? `Words ${this.turn}`,
      kind: "constraint",
      basis,
      scope,
      why: pick([undefined, undefined, "one", "two"]),
    };
    if (again?.amends) item.amends = again.amends;
    else if (!again && kind === "amends" && target)
      Object.assign(item, { amends: target.id, scope: target.scope });
    else if (
      kind === "replaces" &&
      target &&
      target !== again &&
      basis === "user" &&
      !(again && (target.amends || again.scope !== target.scope)) &&
      (chat || target.scope === scope)
    )
      item.replaces = [target.id];
    if (item.replaces?.some(isRule)) item.scope = "project";
    if (item.scope === "project") item.basis = "user";
    const isProved = !!again || random() < 0.7;
    const id = await this.product.request(
      chat,
      owner.task,
      { items: [item], updates: [] },
      isProved,
    );
    this.log.push(`${JSON.stringify(item)} = ${id}`);
    if (!id) return;
    if (item.basis !== "user" && items.some((each) => each.id === id)) return;
    const { amends } = (await this.product.items(owner)).find((each) => each.id === id);
    if (!items.some((each) => each.id === id))
      model.items.set(id, { amends, isUsers: item.basis === "user" });
    this.note(chat, {
      verb: "say",
      id,
      isUsers: item.basis === "user",
      isRepeat: !!again,
    });
    if (item.replaces) this.note(chat, { verb: "end", id: target.id, by: id });
    this.count(
      item.replaces ? "corrections" : item.amends ? "amendments" : again ? "restatements" : "items",
    );
  }

  async end(chat, { task }, items) {
    const item = this.pick(items.filter(isLive));
    const updates = [{ id: item?.id, status: "dropped", basis: "user" }];
    this.log.push(`drop ${item?.id}`);
    if (item && (await this.product.request(chat, task, { items: [], updates })))
      this.note(chat, { verb: "end", id: item.id });
  }

  async reopen(chat, { task }, items) {
    const wasDropped = (item) => item.status === "dropped" && !item.undone && !item.replaces;
    const item = this.pick(items.filter(wasDropped));
    const updates = [{ id: item?.id, status: "open", basis: "user" }];
    this.log.push(`reopen ${item?.id}`);
    if (item && (await this.product.request(chat, task, { items: [], updates })))
      this.note(chat, { verb: "reopen", id: item.id });
  }

  /** The user's yes, to a guess or to a rule that was said in passing. */
  async confirm(_, __, items) {
    const item = this.pick(
      items.filter((it) => isLive(it) && (it.standing || it.basis !== "user")),
    );
    if (!item) return;
    this.log.push(`confirm ${item.id}`);
    await this.product.confirm(item.id);
    if (isRule(item.id)) return;
    this.count("promoted guesses");
    this.note(undefined, { verb: "confirm", id: item.id, isUsers: true });
  }

  /** Which rules a turn has confirmed is the product's say here. server/consent.test.mjs checks it. */
  noteConfirmed(items) {
    const { confirmed } = this.model;
    for (const { id, standing } of items.filter((item) => isRule(item.id))) {
      assert.ok(!standing || !confirmed.has(id), `${id} stays confirmed`);
      if (standing || confirmed.has(id)) continue;
      confirmed.add(id);
      this.note(undefined, { verb: "confirm", id, isUsers: true });
      this.count("confirmed rules");
    }
  }

  async forget(_, __, items) {
    const item = this.pick(
      items.filter(
        ({ id, replaces = [], replacedBy }) =>
          !replacedBy && replaces.every((old) => isRule(old) === isRule(id)),
      ),
    );
    if (!item) return;
    this.log.push(`forget ${item.id}`);
    const gone = await this.product.forget(item.id);
    for (const id of gone) this.model.forgotten.add(id);
    const bases = [...gone];
    for (const [id, { amends }] of this.model.items) {
      if (!bases.includes(amends)) continue;
      bases.push(id);
      // No cut brings back what was forgotten, so this counts as the first thing in every copy too.
      this.note(undefined, { verb: "end", id });
    }
    this.hasForgotten = true;
    this.count("forgettings");
  }

  async rewind(chat) {
    const kept = chat.turns.slice(
      0,
      Math.max(1, chat.turns.length - 1 - Math.floor(this.random() * 4)),
    );
    const { turn, revision, state } = kept.at(-1);
    this.log.push(`rewind to turn ${turn}`);
    const isTail = this.writers.every((each) => each.turn <= turn || each.chat === chat);
    await this.product.rewind(chat, revision);
    this.model.rewind(chat, turn, this.turn);
    const undoesRule = this.model.events.some((it) => isRule(it.id) && it.removedAt === this.turn);
    chat.turns = kept;
    if (undoesRule) this.count("rules rewound");
    this.count(isTail ? "tails undone" : "rewinds among other writers");
    if (isTail && state)
      assert.deepEqual(stateOf(await this.product.items(chat)), state, "the earlier state returns");
  }

  async fork(chat) {
    if (this.chats.length > 3 || this.hasForgotten) return;
    const kept = chat.turns.slice(
      0,
      Math.max(1, chat.turns.length - Math.floor(this.random() * 3)),
    );
    const { turn, revision } = kept.at(-1);
    this.log.push(`fork at turn ${turn}`);
    const fork = await this.product.fork(chat, revision);
    this.model.fork(chat, fork, turn, this.turn);
    const turns = kept.map((each) => ({ ...each, state: undefined }));
    this.chats.push(
      Object.assign(fork, { turns: [...turns, { turn: this.turn, revision: fork.revision }] }),
    );
    this.count("forks");
  }

  async verify(chat) {
    const inForce = await this.product.inForce(chat);
    assert.deepEqual(
      inForce.toSorted(),
      this.model.inForce(chat.task).sort(),
      `in force in ${chat.task}`,
    );
    for (const { id, replaces = [] } of await this.product.items(chat)) {
      const beside =
        inForce.includes(id) && !isRule(id)
          ? replaces.filter((old) => !isRule(old) && inForce.includes(old))
          : [];
      assert.deepEqual(beside, [], `${id} is in force beside what it corrects`);
    }
  }

  async step(isChecked, isAlone) {
    const { pick, product } = this;
    const owner = isAlone ? this.chats[0] : pick([this.chats[0], ...this.chats]);
    const move = pick(
      isAlone
        ? OWN_MOVES
        : [...OWN_MOVES, "confirm", "confirm", "fork", ...(this.turn < 8 ? [] : ["forget"])],
    );
    const isCut = move === "rewind" || move === "fork";
    const isChats = isAlone || isCut || (this.random() < 0.8 && OWN_MOVES.includes(move));
    const chat = isChats ? owner : undefined;
    if (this.random() < 0.1) product.stepClockBack();
    this.log.push(`\n${++this.turn}. ${chat ? "chat" : "CLI"} ${this.chats.indexOf(owner)}:`);
    const before = await product.items(owner);
    await this[move](chat, owner, before);
    const after = await product.items(owner);
    this.noteConfirmed(after);
    // What the user has said yes to is no more the chat's own doing than a command is.
    const lasting = (all) => JSON.stringify(all.filter((it) => isRule(it.id) && !it.standing));
    const writer = lasting(before) === lasting(after) ? chat : undefined;
    if (move !== "fork") this.writers.push({ turn: this.turn, chat: writer });
    if (chat && move !== "fork" && chat.revision !== chat.turns.at(-1).revision)
      chat.turns.push({
        turn: this.turn,
        revision: chat.revision,
        state: stateOf(await product.items(chat)),
      });
    if (isCut || isChecked) for (const each of this.chats) await this.verify(each);
  }
}

/** `counts` gathers how often each thing happened. From turn `isAloneFrom`, only one chat acts. */
export async function play(product, seed, steps, counts, { isAloneFrom = Infinity } = {}) {
  const game = new Game(product, seed, counts);
  game.chats = await product.open();
  for (const chat of game.chats) chat.turns = [{ turn: 0, revision: chat.revision, state: [] }];
  try {
    for (let step = 1; step <= steps; step++) await game.step(step === steps, step >= isAloneFrom);
  } catch (error) {
    error.message = `Seed ${seed}:${game.log.join(" ")}\n${error.message}`;
    throw error;
  }
}
