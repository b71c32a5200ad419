import { stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { isUnused } from "../../operations/maintenance/data-folder.ts";
import { examineStore, openToOthers, tryWriting } from "../../operations/maintenance/examine.ts";
import { type Finding, fine, problem } from "./finding.ts";

/** A refusal ends with its advice, as one sentence. */
function toProblem(error: unknown): Finding {
  if (!(error instanceof Refusal))
    return problem("store", (error as Error).message, "Check the data folder's permissions.");
  const end = error.message.lastIndexOf(". ") + 1;
  return problem("store", error.message.slice(0, end), error.message.slice(end + 1));
}

function checkPrivacy(data: string): Finding[] {
  const [open] = openToOthers(data);
  const remedy = `Run: chmod -R go-rwx '${data.replaceAll("'", "'\\''")}'`;
  return open ? [problem("privacy", `other users of this machine can read ${open}`, remedy)] : [];
}

export function checkStore(data: string, repair: boolean): Finding[] {
  try {
    if (isUnused(data)) {
      if (stat(data)) tryWriting(data);
      return [fine("store", `nothing is stored yet in ${data}`)];
    }
    const { values, problems, repairs } = examineStore(data, repair);
    const findings = [...repairs.map((done) => fine("store", done)), ...problems.map(toProblem)];
    if (!findings.length)
      findings.push(fine("store", `${plural(values, "record")} read, none damaged, in ${data}`));
    const isOurs = !problems.some(({ code }) => code === "not_ours");
    return isOurs ? [...findings, ...checkPrivacy(data)] : findings;
  } catch (error) {
    return [toProblem(error)];
  }
}
