import { basename } from "../../base/builtins.ts";
import { type Command, FORCE_FLAG, misuse, WHERE_FLAGS } from "../command.ts";
import { renderReport, SIGNATURE } from "../report/page.ts";
import { saveFile } from "../save.ts";
import { say } from "../terminal.ts";
import { reportProblems, Workspace } from "../workspace.ts";

export const report: Command = {
  name: "report",
  usage: "--out FILE",
  summary: "Write one HTML page: what needs you, each task's progress, and what changed",
  details: "An earlier report is replaced; any other file needs --force.",
  flags: { "out FILE": "Where to write the page", ...FORCE_FLAG, ...WHERE_FLAGS },
  example: "report --out intent.html",
  run(_, options) {
    if (!options.out)
      throw misuse("Say where to write the page, as in: intent-loop report --out intent.html");
    const workspace = new Workspace(options);
    const contents = workspace.contents();
    const page = renderReport(contents, workspace.activity(), basename(workspace.folder));
    saveFile(options.out, page, !!options.force, SIGNATURE);
    say(`Wrote ${options.out}.`);
    return reportProblems(contents);
  },
};
