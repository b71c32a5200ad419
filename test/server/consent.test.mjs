// Random chats in which the model quotes truly, falsely and from the wrong place, and the user gives
// every kind of answer. CONSENT_RUNS and CONSENT_SEED play more.
import { user } from "../support/events.mjs";
import { filesHolding } from "../support/files.mjs";
import { seeded } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const RUNS = Number(process.env.CONSENT_RUNS ?? 14);
const SEED = Number(process.env.CONSENT_SEED ?? 1);
const STEPS = 28;

/** Every statement, reason and context is one such phrase, so a text shows where it came from. */
const phrasesIn = (text) => text.match(/Words \d+ end/gi)?.map((it) => it.toLowerCase()) ?? [];

const MOVES = "say say say say say say say lift lift promote rewind fork".split(" ");

class Play {
  world = new World();
  /** The phrases that the user typed and that the model then proved, or that they said yes to. */
  allowed = new Set();
  agreed = new Set();
  /** The liftings that no rewind has removed: {phrase, chat, turn, lasts}. */
  lifted = [];
  chats = [];
  serial = 0;
  turn = 0;
  log = [];

  constructor(seed, counts) {
    this.random = seeded(seed * 7919);
    this.random();
    this.count = (name) => (counts[name] = (counts[name] ?? 0) + 1);
  }

  pick = (things) => things[Math.floor(this.random() * things.length)];
  phrase = () => `Words ${++this.serial} end`;

  async join(chat, sent = [], turns = []) {
    await chat.connect();
    chat.peer.answer = ({ params }) => this.answer(params);
    this.chats.push(Object.assign(chat, { sent, turns }));
    return chat;
  }

  answer({ message, requestedSchema: { properties } }) {
    const kind = this.pick(["yes", "yes", "some", "no", "enter", "empty", "cancel", "decline"]);
    this.count(kind);
    this.log.push(`(${kind})`);
    if (kind === "cancel" || kind === "decline") return { action: kind };
    const content = {};
    for (const [name, field] of kind === "empty" ? [] : Object.entries(properties)) {
      content[name] = { yes: true, some: this.random() < 0.5, enter: field.default }[kind] ?? false;
      if (!content[name]) continue;
      this.saidYes = true;
      for (const phrase of phrasesIn(field.description ?? message)) {
        this.allowed.add(phrase);
        this.agreed.add(phrase);
        if (!/^(?:Drop|End)/m.test(field.description ?? message)) this.unlift(phrase);
      }
    }
    return { action: "accept", content };
  }

  unlift(phrase) {
    this.lifted = this.lifted.filter((each) => each.phrase !== phrase);
  }

  async send(chat, ...phrases) {
    const message = `PRIVATE ${this.turn}: ${phrases.join(".\n")}.`;
    await chat.prompt(message);
    chat.sent.push(message);
    return message;
  }

  async live(chat) {
    const { revision } = chat;
    const items = await chat.items();
    chat.revision = revision;
    return items.filter(({ basis }) => basis === "user");
  }

  async say(chat) {
    const { pick, random } = this;
    const typed = [this.phrase(), this.phrase()];
    const [earlier, foreign] = [
      pick(chat.sent),
      pick(pick(this.chats.filter((it) => it !== chat)).sent),
    ];
    const own = await this.send(chat, ...typed);
    const messages = {
      true: own,
      altered: `${own} ${this.phrase()}`,
      stale: earlier,
      foreign,
      missing: undefined,
    };
    const kind = pick(["true", "true", "true", "altered", "stale", "stale", "foreign", "missing"]);
    const message = messages[kind];
    const source = message?.match(/Words \d+ end/g) ?? typed;
    const quote = () => (random() < 0.85 ? pick(source) : this.phrase());
    const target = pick(await this.live(chat));
    const link = target && pick([{}, {}, { replaces: [target.id] }, { amends: target.id }]);
    const extra = pick([{}, {}, {}, { context: quote() }, { why: quote() }]);
    const item = user(quote(), {
      standing: pick([true, true, true, undefined]),
      ...extra,
      ...link,
    });
    const thread = random() < 0.1 ? "helper" : chat.id;
    this.log.push(`${kind} ${thread === "helper" ? thread : ""} ${JSON.stringify(item)}`);

    const words = phrasesIn(JSON.stringify(item));
    const isTyped =
      chat.sent.includes(message) && words.every((it) => phrasesIn(message).includes(it));
    if (isTyped && thread === chat.id) for (const phrase of words) this.allowed.add(phrase);
    const { items = [] } = await chat.call("record", { items: [item], message }, thread);
    const [made] = items;
    // A task's own item needs no proof, so the model may put lifted words there.
    if (made?.scope === "task") chat.own = [...(chat.own ?? []), ...words];
    if (made?.scope === "project") this.count(made.standing ? `proved ${kind}` : "confirmed");
    if (made?.pending) this.count(thread === chat.id ? `pending ${kind}` : "subagent");
    if (made?.replaces && target.scope === "project") this.count("corrections");
  }

  async lift(chat) {
    const rules = (await this.live(chat)).filter(({ scope }) => scope === "project");
    const rule = this.pick(rules);
    const [phrase] = phrasesIn(rule?.text ?? "");
    // The same phrase may also be a rule under another context, which is another statement.
    if (rules.filter(({ text }) => text === rule?.text).length !== 1) return;
    await this.send(chat, "Lift that");
    this.log.push(`lift ${rule.id}`);
    if ((await chat.update(rule.id, "dropped")).item.status !== "dropped") return;
    for (const each of this.chats)
      each.own = each.own?.filter((it) => it !== phrase || rule.context || rule.amends);
    this.lifted.push({ phrase, rule, chat, turn: this.turn });
    this.count("liftings");
  }

  async promote(chat) {
    const item = this.pick(await this.live(chat));
    await this.send(chat, "Confirm that");
    this.log.push(`promote ${item?.id}`);
    if (item) await chat.call("record", { promote: [item.id] });
  }

  async rewind(chat) {
    chat.turns = chat.turns.slice(
      0,
      Math.max(1, chat.turns.length - 1 - Math.floor(this.random() * 3)),
    );
    const { turn, revision } = chat.turns.at(-1);
    this.log.push(`rewind to ${turn}`);
    await chat.rewind();
    await chat.ok("sync", { revision });
    const isUndone = (it) => it.chat === chat && it.turn > turn && it.rule.standing;
    this.lifted = this.lifted.filter((it) => !isUndone(it));
    this.count("rewinds");
  }

  async fork(chat) {
    if (this.chats.length > 3) return;
    this.log.push("fork");
    await chat.prompt();
    const fork = await this.join(await chat.fork());
    await fork.ok("sync", { revision: chat.turns.at(-1).revision });
    Object.assign(fork, { own: chat.own, turns: [{ turn: this.turn, revision: fork.revision }] });
    this.count("forks");
  }

  async verify(earlierRules, move) {
    const stranger = await this.world.chat();
    const rules = await stranger.items();
    const given = [
      stranger.greeting,
      await stranger.hook("subagent-start"),
      JSON.stringify(await stranger.items({ history: true })),
    ];
    for (const phrase of phrasesIn(given.join()))
      assert.ok(this.allowed.has(phrase), `${phrase} reached a stranger`);
    for (const { id, text, standing } of rules)
      assert.ok(standing || this.agreed.has(text.toLowerCase()), `${id} is confirmed with no yes`);
    const kept = new Set(rules.map(({ id }) => id));
    for (const { id, standing, amends } of earlierRules)
      assert.ok(
        kept.has(id) || standing || this.saidYes || (amends && move === "rewind"),
        `${id} ended with no yes`,
      );
    for (const { phrase, rule } of this.lifted) {
      const isSame = (it) =>
        it.text === rule.text && it.context === rule.context && it.amends === rule.amends;
      assert.ok(!rules.some(isSame), `${phrase} was lifted, and is a rule`);
      for (const chat of this.chats.filter(({ own }) => !own?.includes(phrase))) {
        const isHeld = (await this.live(chat)).some(isSame);
        const others = rules.some(({ text }) => text === rule.text);
        assert.ok(
          !isHeld && (others || !inForce(stranger.greeting).includes(rule.text)),
          `${phrase} was lifted, and holds`,
        );
      }
    }
    return rules;
  }

  async run() {
    const { world } = this;
    for (const title of ["One", "Two", undefined]) {
      const chat = await this.join(await world.chat());
      if (title) await chat.ok("start", { title });
      chat.turns.push({ turn: 0, revision: chat.revision });
    }
    for (let rules = []; ++this.turn <= STEPS; ) {
      const [chat, move] = [this.pick(this.chats), this.pick(MOVES)];
      this.log.push(`\n${this.turn}. chat ${this.chats.indexOf(chat)}:`);
      this.saidYes = false;
      await this[move](chat);
      if (chat.revision !== chat.turns.at(-1).revision && move !== "rewind")
        chat.turns.push({ turn: this.turn, revision: chat.revision });
      rules = await this.verify(rules, move);
    }
    assert.deepEqual(filesHolding(world.data, "PRIVATE"), [], "no message reaches the disk");
  }
}

test("only words that the user typed or agreed to reach others, and nothing lifted holds", async () => {
  const counts = {};
  for (let seed = SEED; seed < SEED + RUNS; seed++) {
    const play = new Play(seed, counts);
    await play.run().catch((error) => {
      error.message = `Seed ${seed}:${play.log.join(" ")}\n${error.message}`;
      throw error;
    });
  }
  const answers = ["yes", "some", "no", "enter", "empty", "cancel", "decline"];
  const pending = ["altered", "stale", "foreign", "missing"].map((kind) => `pending ${kind}`);
  const moves = ["confirmed", "corrections", "liftings", "rewinds", "forks", "subagent"];
  for (const name of ["proved true", "proved stale", ...answers, ...pending, ...moves])
    assert.ok(counts[name] > 1, `${name} in ${JSON.stringify(counts)}`);
});

test.run();
