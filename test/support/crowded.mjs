// A data folder after years of use.
import { randomBytes } from "node:crypto";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { rule, user } from "./events.mjs";
import { put, repository } from "./files.mjs";
import { World } from "./world.mjs";

const numbers = (count) => Array.from({ length: count }, (_, n) => n + 1);

/** The backup of a project with one confirmed rule, and one task with an item and a pending one. */
async function smallBackup() {
  const world = new World();
  await world.ok("add", "--project", "A rule");
  await world.tracking([user("An item"), rule("A pending rule")], { elicits: false });
  const { stdout } = await world.cli(["export", "--json"]);
  // It was all done an hour ago, so that the next task to be used is plainly the current one.
  return JSON.parse(stdout, (key, value) =>
    /^(?:at|startedAt)$/.test(key) ? value - 3_600_000 : value,
  );
}

/**
 * A project with that many confirmed rules, and that many tasks, each with a pending item. Every
 * rule and pending item holds `word`.
 */
export async function crowdedProject(rules, tasks, { word = "rule", ...options } = {}) {
  const backup = await smallBackup();
  const [[confirmed], [task]] = [backup.rules.items, backup.tasks];
  backup.rules.items = numbers(rules).map((n) => ({
    ...confirmed,
    id: `p${n}`,
    text: `The ${word} ${n}: never force-push to a release branch`,
  }));
  backup.rules.next = rules + 1;
  backup.tasks = numbers(tasks).map((n) => ({
    ...task,
    id: `t${n}`,
    title: `Task ${n}`,
    items: [
      { ...task.items[0], id: `t${n}.1` },
      { ...task.items[1], id: `t${n}.2`, text: `Pending ${word} ${n}` },
    ],
  }));
  const world = new World(options);
  repository(world.project);
  await world.ok("import", "--yes", put(join(world.base, "backup.json"), JSON.stringify(backup)));
  return world;
}

/** Copies the record and the log of the one linked chat under other names. */
export function addChats({ data }, count) {
  const [chats, logs] = [join(data, "store", "chats"), join(data, "candidates")];
  const [first] = readdirSync(chats);
  for (let made = 1; made < count; made++) {
    const name = randomBytes(12).toString("hex");
    cpSync(join(chats, first), join(chats, name), { recursive: true });
    cpSync(join(logs, `${first}.jsonl`), join(logs, `${name}.jsonl`));
  }
}
