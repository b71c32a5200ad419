import { bestEffort } from "../../base/retry.ts";
import type { Options } from "../command.ts";
import { sharedFileDifferences } from "../export/differences.ts";
import { Workspace } from "../workspace.ts";
import { type Finding, fine } from "./finding.ts";

/** For the project of the current folder. A store that cannot be read is another check's finding. */
export function checkSharedFiles(options: Options): Finding[] {
  const differences = bestEffort(() => sharedFileDifferences(new Workspace(options), options));
  return (differences ?? []).map(({ detail, remedy }) => fine("shared file", detail, remedy));
}
