import { Refusal } from "../../intent/refusal.ts";
import { plural } from "../../intent/text.ts";
import { newProjectId, pointAt, projectAt } from "../../ledger/places.ts";
import { partly } from "../../ledger/record.ts";
import { basename, dirname, join, realpathSync, resolve } from "../../store/builtins.ts";
import { stat } from "../../store/files.ts";
import { findRoot } from "../../store/place.ts";
import { type Command, DATA_FLAG, misuse } from "../command.ts";
import { type Contents, holdsData, readContents } from "../contents.ts";
import { say } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

/** Resolves the symlinks in as much of a path as still exists. */
const realPart = (path: string): string => (stat(path) ? realpathSync(path) : join(realPart(dirname(path)), basename(path)));

export const relink: Command = {
  name: "relink",
  usage: "OLD_PATH",
  count: [1, 1],
  summary: "Bring a project's rules and tasks along after its folder moved",
  details: "Run it in the new folder. It is refused if the new place already has data.",
  flags: { "dir DIR": "The new folder (default: the current one)", ...DATA_FLAG },
  example: "relink ~/code/old-name",
  run([given], options) {
    const workspace = openWorkspace(options);
    const { vault } = workspace;
    const [root] = findRoot(realpathSync(workspace.folder));
    const path = resolve(given as string);
    const contentsAt = (place: string): Contents =>
      readContents({ ...workspace, project: { data: vault.data, id: projectAt(vault, place) } });
    // The old name may now be a symlink to the new place, so it is first taken as it stands.
    const spellings = [join(realPart(dirname(path)), basename(path)), realPart(path)].filter((place) => place !== root);
    if (!spellings.length) throw misuse("That is this project's own folder. Give the path that it had before it moved.");
    const old = spellings.find((place) => holdsData(contentsAt(place)));
    if (!old)
      throw new Refusal("not_found", `Nothing is stored for ${path}. Give the path that the repository's top folder had before it moved.`);
    const id = projectAt(vault, old);
    if (id !== workspace.project.id && holdsData(readContents(workspace))) {
      const advice = "Export what you need, erase it with `intent-loop forget --project`, then relink.";
      throw new Refusal("has_data", `${root} already has rules or tasks, so nothing was changed. ${advice}`);
    }
    pointAt(vault, root, id);
    try {
      // Whatever comes to live at the old path is another project.
      pointAt(vault, old, newProjectId());
    } catch (error) {
      throw partly("The new place was linked", error);
    }
    const { rules, tasks } = contentsAt(root);
    say(`${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")} now belong to ${root}.`);
  },
};
