import { atMostOne, type Command, misuse, PLACE_FLAGS } from "../command.ts";
import { readContents, reportProblems } from "../contents.ts";
import { toBackup } from "../exchange/backup.ts";
import { toMarkdown } from "../exchange/markdown.ts";
import { saveFile } from "../save.ts";
import { complain, say, sayJson, toJson } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

export const FORCE_FLAG = { force: "Replace the file if it exists" };

export const exportFile: Command = {
  name: "export",
  usage: "[--project | --task ID] [--json] [--out FILE]",
  count: [0, 0],
  summary: "Write what is in force as Markdown, or a JSON backup with history",
  details: "To add to a file such as AGENTS.md, redirect: intent-loop export >> AGENTS.md",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    json: "A backup, with ended items, guesses and closed tasks",
    "out FILE": "Write to this file instead of printing",
    ...FORCE_FLAG,
    ...PLACE_FLAGS,
  },
  example: "export --project --out team-rules.md",
  run(_, options) {
    atMostOne(options, "project", "task");
    if (options.out?.endsWith(".json") && !options.json)
      throw misuse("Add --json to write a backup, or give the Markdown a name that ends in .md.");
    const contents = readContents(openWorkspace(options), options.task);
    const tasks = contents.tasks.filter((task) => !options.project && (options.json || options.task || task.status === "open"));
    const backup = options.json && toBackup(contents.rules, tasks);
    const markdown = backup ? "" : toMarkdown(contents.rules, tasks);
    if (!backup && !markdown)
      complain("Nothing is in force in this project, so there is nothing to export. `intent-loop show` says how to begin.");
    else if (options.out) {
      saveFile(options.out, backup ? toJson(backup) : markdown, !!options.force);
      say(`Wrote ${options.out}.`);
    } else if (backup) sayJson(backup);
    else say(markdown.trimEnd());
    return reportProblems(contents);
  },
};
