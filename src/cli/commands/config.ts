import { openStore } from "../../operations/maintenance/data-folder.ts";
import {
  changeSetting,
  checkSetting,
  readSettings,
  SETTINGS,
} from "../../operations/maintenance/settings.ts";
import { type Command, DATA_FLAG, JSON_FLAG } from "../command.ts";
import { say, sayJson } from "../terminal.ts";
import { dataOf } from "../workspace.ts";

const RESTART =
  "Restart Codex, its background server too: a running one keeps the old setting for up to 30 minutes.";

export const config: Command = {
  name: "config",
  usage: "[KEY [VALUE]]",
  count: [0, 2],
  summary: "Show or change a setting, for all projects",
  details: [
    "track    asked: the model starts a task when you ask. always: at your first lasting requirement",
    "notices  on or off: the lines that say what was recorded or restored",
  ].join("\n"),
  flags: { ...JSON_FLAG, ...DATA_FLAG },
  example: "config track always",
  run([given, value], options) {
    const data = dataOf(options);
    const key = given === undefined ? undefined : checkSetting(given, value);
    if (value) openStore(data);
    if (key && value) changeSetting(data, key, value);
    const settings = readSettings(data);
    if (options.json) return sayJson(settings);
    for (const name of key ? [key] : (Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]))
      say(`${name} ${settings[name]}`);
    if (key === "track" && value) say(RESTART, "dim");
  },
};
