// What the guide says is in force, worked out by reading everything that was said, in order.
// An event is {verb, id, by, turn, chat, holder}. One with a `holder` is an unconfirmed change to
// the rules, which holds in that task only.
const isRule = (id) => id.startsWith("p");
const isIn = (task, id) => isRule(id) || id.startsWith(`${task}.`);

export class Model {
  events = [];
  /** Each item's words and the item that it amends, by id. */
  items = new Map();
  forgotten = new Set();

  #isConfirmed({ id, turn }) {
    return this.events.some(
      (event) => event.verb === "confirm" && event.id === id && event.turn > turn,
    );
  }

  /** "An item stays ended if its replacement was said again, confirmed or corrected since." */
  #correctionHolds(end, task, path = []) {
    if (this.forgotten.has(end.by) || path.includes(end))
      return !end.removedAt || end.removedAt < this.now;
    const since = this.events.filter(
      ({ id, turn }) => id === end.by && turn >= (end.since ?? end.turn),
    );
    const isHeld = ({ holder }) => !holder || holder === task;
    return since.some((event) =>
      event.by
        ? !event.isGone && isHeld(event) && this.#correctionHolds(event, task, [...path, end])
        : ["say", "confirm"].includes(event.verb) &&
          isHeld(event) &&
          !event.removedAt &&
          !event.isEcho,
    );
  }

  #counts(event, task) {
    if (!isIn(task, event.id) || (event.holder && event.holder !== task)) return false;
    if (event.verb === "say" && isRule(event.id) && this.#isConfirmed(event)) return true;
    return event.by ? !event.isGone : !event.removedAt;
  }

  /** A correction that a cut takes away stays away. */
  #weighCorrections(task, now) {
    this.now = now;
    const corrections = this.events.filter(
      (event) => event.by && !event.isLasting && this.#counts(event, task),
    );
    for (const event of corrections.filter((each) => !this.#correctionHolds(each, task)))
      event.isGone = now;
  }

  /** Each item that someone who is left has spoken of: {isUsers, isLive, turn}. */
  #states(task) {
    const states = new Map();
    for (const event of this.events.filter((each) => this.#counts(each, task))) {
      const { verb, id, isUsers, turn } = event;
      const old = states.get(id);
      const isLive = verb === "confirm" ? (old?.isLive ?? true) : verb !== "end";
      states.set(id, {
        isUsers: isUsers || old?.isUsers || (!old && verb !== "say" && this.items.get(id).isUsers),
        isLive,
        turn,
      });
    }
    return states;
  }

  /** Amendments end and return with their item. One whose item was undone stands alone. */
  live(task) {
    const states = this.#states(task);
    const isLive = (id) => {
      const { amends } = this.items.get(id);
      return (
        states.get(id).isLive &&
        (!states.has(amends) || this.forgotten.has(amends) || isLive(amends))
      );
    };
    return new Map([...states].filter(([id]) => !this.forgotten.has(id) && isLive(id)));
  }

  inForce(task) {
    return [...this.live(task)].filter(([, { isUsers }]) => isUsers).map(([id]) => id);
  }

  rewind(chat, turn, now) {
    for (const event of this.events)
      if (event.chat === chat && event.turn > turn) event.removedAt ??= now;
    this.#weighCorrections(chat.task, now);
  }

  /** "A fork gets its own copy of the task as it was at the cut", and what was pending in it. */
  fork(parent, fork, turn, now) {
    const rename = (id) => id?.replace(`${parent.task}.`, `${fork.task}.`);
    for (const [id, item] of [...this.items])
      this.items.set(rename(id), { ...item, amends: rename(item.amends) });
    for (const id of [...this.forgotten]) this.forgotten.add(rename(id));
    const copies = this.events.flatMap((event) => {
      const isOfTask = event.id.startsWith(`${parent.task}.`);
      if (!isOfTask && event.holder !== parent.task) return [];
      const isSettled = this.events.some(
        ({ id, holder, turn: then }) => id === event.id && !holder && then > event.turn,
      );
      if (!isOfTask && event.verb !== "say" && isSettled) return [];
      const isPastCut = event.turn > turn && (isOfTask || event.chat === parent);
      const wasRemoved = event.removedAt && (!isOfTask || event.removedAt <= turn);
      return {
        ...event,
        id: rename(event.id),
        by: rename(event.by),
        holder: event.holder && fork.task,
        chat: event.chat === parent ? fork : undefined,
        isGone: isOfTask && event.isGone > turn ? undefined : event.isGone,
        removedAt: isPastCut ? now : wasRemoved ? event.removedAt : undefined,
      };
    });
    this.events = [...this.events, ...copies].sort((a, b) => a.turn - b.turn);
    this.#weighCorrections(fork.task, now);
    // What came after the cut is in no later copy either.
    for (const copy of copies.filter(({ removedAt }) => removedAt === now))
      Object.assign(copy, { removedAt: -1, isGone: copy.isGone && -1 });
  }
}
