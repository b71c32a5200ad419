import { resolve } from "../../base/builtins.ts";
import { readContents } from "../../operations/items/read-list.ts";
import { planRelink, relink as relinkProject } from "../../operations/project/relink.ts";
import { requireYes } from "../ask.ts";
import { type Command, DATA_FLAG, YES_FLAG } from "../command.ts";
import { say } from "../terminal.ts";
import { sizeOf, Workspace } from "../workspace.ts";

export const relink: Command = {
  name: "relink",
  usage: "OLD_PATH",
  count: [1, 1],
  summary: "Bring a project's rules and tasks along after its folder was copied or moved",
  details:
    "Run it in the new folder. It is refused if that already has data, and asks first if the old folder is still there.",
  flags: { "dir DIR": "The new folder (default: the current one)", ...YES_FLAG, ...DATA_FLAG },
  example: "relink ~/code/old-name",
  run([given = ""], options) {
    const { store, here } = new Workspace(options);
    const from = /^[\da-f]{24}$/.test(given) ? given : resolve(given);
    const { moved, emptied } = planRelink(store, here, from);
    const contents = sizeOf(readContents(moved));
    if (emptied) {
      say(`${emptied} still exists, and would be left empty: its ${contents} would move here.`);
      say("To have them in both, use `intent-loop export --json` there and `import` here.", "dim");
      requireYes("Move them?", options);
    }
    if (moved.project !== here.project) relinkProject(store, moved);
    say(`${contents} now belong to ${here.repository?.root}.`);
  },
};
