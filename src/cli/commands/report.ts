import { tmpdir } from "node:os";
import { join, mkdtempSync } from "../../base/builtins.ts";
import { type Command, FORCE_FLAG, WHERE_FLAGS } from "../command.ts";
import { renderReport, SIGNATURE } from "../report/page.ts";
import { saveFile } from "../save.ts";
import { say } from "../terminal.ts";
import { reportProblems, Workspace } from "../workspace.ts";

export const report: Command = {
  name: "report",
  usage: "[--out FILE]",
  summary: "Write one HTML page: what needs you, each task's progress, and what changed",
  details: "An earlier report is replaced; any other file needs --force.",
  flags: {
    "out FILE": "Where to write the page (default: a temporary folder)",
    ...FORCE_FLAG,
    ...WHERE_FLAGS,
  },
  example: "report --out intent.html",
  run(_, options) {
    const workspace = new Workspace(options);
    const contents = workspace.contents();
    const page = renderReport(contents, workspace);
    // In the repository, the page would be a change to the work that it reports on.
    const file = options.out ?? join(mkdtempSync(join(tmpdir(), "intent-loop-")), "report.html");
    saveFile(file, page, { force: !!options.force, signature: SIGNATURE });
    say(`Wrote ${file}`);
    return reportProblems(contents);
  },
};
