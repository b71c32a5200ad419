import { resolve } from "../../base/builtins.ts";
import { plural } from "../../base/words.ts";
import { relink as relinkProject } from "../../operations/projects.ts";
import { readContents } from "../../operations/read.ts";
import { type Command, DATA_FLAG } from "../command.ts";
import { say } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

export const relink: Command = {
  name: "relink",
  usage: "OLD_PATH",
  count: [1, 1],
  summary: "Bring a project's rules and tasks along after its folder was copied or moved",
  details: "Run it in the new folder. It is refused if the new place already has data.",
  flags: { "dir DIR": "The new folder (default: the current one)", ...DATA_FLAG },
  example: "relink ~/code/old-name",
  run([path = ""], options) {
    const { store, here } = openWorkspace(options);
    const { rules, tasks } = readContents(relinkProject(store, here, resolve(path)));
    say(
      `${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")} now belong to ${here.root}.`,
    );
  },
};
