import { basename } from "../../store/builtins.ts";
import { type Command, misuse, PLACE_FLAGS } from "../command.ts";
import { readContents, reportProblems } from "../contents.ts";
import { renderReport, SIGNATURE } from "../report/page.ts";
import { saveFile } from "../save.ts";
import { say } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";
import { FORCE_FLAG } from "./export.ts";

export const report: Command = {
  name: "report",
  usage: "--out FILE",
  count: [0, 0],
  summary: "Write one HTML page of the tasks, what is in force and how it changed",
  details: "An earlier report is replaced; any other file needs --force.",
  flags: { "out FILE": "Where to write the page", ...FORCE_FLAG, ...PLACE_FLAGS },
  example: "report --out intent.html",
  run(_, options) {
    if (!options.out) throw misuse("Say where to write the page, as in: intent-loop report --out intent.html");
    const workspace = openWorkspace(options);
    const contents = readContents(workspace);
    saveFile(options.out, renderReport(contents, basename(workspace.folder), Date.now()), !!options.force, SIGNATURE);
    say(`Wrote ${options.out}.`);
    return reportProblems(contents);
  },
};
