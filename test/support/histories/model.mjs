// What the guide says is in force, worked out by reading everything that was said, in order.
// An event is {verb, id, by, turn, chat}. `isRepeat` is set if it says an item again.
const isRule = (id) => id.startsWith("p");
const isIn = (task, id) => isRule(id) || id.startsWith(`${task}.`);

export class Model {
  events = [];
  /** Each item's words and the item that it amends, by id. */
  items = new Map();
  forgotten = new Set();
  /** The ids of the confirmed rules. */
  confirmed = new Set();

  /** "An item stays ended if its replacement was said again, confirmed or corrected since." */
  #correctionHolds(end, path = []) {
    if (this.forgotten.has(end.by) || path.includes(end))
      return !end.removedAt || end.removedAt < this.now;
    const since = this.events.filter(({ id, turn }) => id === end.by && turn >= end.turn);
    return since.some((event) =>
      event.by
        ? !event.isGone &&
          (this.confirmed.has(event.id) || this.#correctionHolds(event, [...path, end]))
        : ["say", "confirm"].includes(event.verb) && !event.removedAt,
    );
  }

  #counts(event, task) {
    return isIn(task, event.id) && (event.by ? !event.isGone : !event.removedAt);
  }

  /** A correction that a cut takes away stays away. */
  #weighCorrections(task, now, events = this.events) {
    this.now = now;
    const corrections = events.filter(
      (event) => event.by && !this.confirmed.has(event.id) && this.#counts(event, task),
    );
    for (const event of corrections.filter((each) => !this.#correctionHolds(each)))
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
    const lasts = ({ id, isRepeat }) => this.confirmed.has(id) && !isRepeat;
    for (const event of this.events)
      if (event.chat === chat && event.turn > turn && !lasts(event)) event.removedAt ??= now;
    this.#weighCorrections(chat.task, now);
  }

  /** "A fork gets its own copy of the task as it was at the cut." The rules are shared. */
  fork(parent, fork, turn, now) {
    const rename = (id) => id?.replace(`${parent.task}.`, `${fork.task}.`);
    for (const [id, item] of [...this.items])
      this.items.set(rename(id), { ...item, amends: rename(item.amends) });
    for (const id of [...this.forgotten]) this.forgotten.add(rename(id));
    const copies = this.events.flatMap((event) => {
      if (!event.id.startsWith(`${parent.task}.`)) return [];
      const [isPastCut, wasRemoved] = [event.turn > turn, event.removedAt <= turn];
      return {
        ...event,
        id: rename(event.id),
        by: rename(event.by),
        chat: event.chat === parent ? fork : undefined,
        isGone: event.isGone > turn ? undefined : event.isGone,
        removedAt: isPastCut ? now : wasRemoved ? event.removedAt : undefined,
      };
    });
    this.events = [...this.events, ...copies].sort((a, b) => a.turn - b.turn);
    this.#weighCorrections(fork.task, now, copies);
    // What came after the cut is in no later copy either.
    for (const copy of copies.filter(({ removedAt }) => removedAt === now))
      Object.assign(copy, { removedAt: -1, isGone: copy.isGone && -1 });
  }
}
