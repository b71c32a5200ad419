// The same moves as in memory.mjs, through the hooks, server and CLI.
import { World } from "../world.mjs";

const wordsFor = ({ items: [item], updates: [update] }, task, isProved) => {
  if (update)
    return [{ open: "reopen", dropped: "drop", accepted: "accept" }[update.status], update.id];
  const why = item.why ? ["--why", item.why] : [];
  if (item.replaces) return ["replace", item.replaces[0], item.text, ...why];
  const place =
    item.scope === "project" ? [isProved ? "--standing" : "--project"] : ["--task", task];
  return [
    "add",
    item.text,
    "--kind",
    item.kind,
    ...why,
    ...place,
    ...(item.amends ? ["--amends", item.amends] : []),
  ];
};

export class InWorld {
  world = new World();

  async open() {
    const chats = [await this.world.chat(), await this.world.chat()];
    await chats[0].ok("start", { title: "Task" });
    await chats[1].ok("start", { task: "t1" });
    return chats.map((chat) => Object.assign(chat, { task: "t1" }));
  }

  /** Servers that are running keep their clock, so only hooks and commands see the step. */
  stepClockBack() {
    this.world.hoursAhead -= 2 / 60;
  }

  async request(chat, task, request, isProved) {
    if (!chat) {
      const { status, stdout } = await this.world.cli(wordsFor(request, task, isProved));
      return status ? undefined : stdout.match(/[pt][\d.]+/)[0];
    }
    const message = isProved ? `${request.items[0].text} one two` : undefined;
    await chat.prompt(message);
    const { error, items, updated } = await chat.call("record", { ...request, message });
    return error ? undefined : [...items, ...updated][0].id;
  }

  confirm(id) {
    return this.world.ok("confirm", id);
  }

  async forget(id) {
    const said = await this.world.ok("forget", "--yes", id);
    return said.match(/^Erased (.*?)\. /m)[1].split(", ");
  }

  async rewind(chat, revision) {
    await chat.rewind();
    await chat.ok("sync", { revision });
  }

  async fork(parent, revision) {
    await parent.prompt();
    const fork = await parent.fork();
    return Object.assign(fork, { task: (await fork.ok("sync", { revision })).task.id });
  }

  /** The revision in this reply is not kept: the model of the test has not seen it. */
  async items(chat) {
    const { revision } = chat;
    const items = await chat.items({ history: true });
    chat.revision = revision;
    return items;
  }

  async inForce(chat) {
    const [held] = (await chat.start("resume")).split(/^No longer in force/m);
    return [...held.matchAll(/^ *- ([pt][\d.]+) /gm)].map(([, id]) => id);
  }
}
