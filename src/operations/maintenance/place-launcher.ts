// An upgrade deletes the folder of the installed CLI. A command that a reply gives the user must
// outlive that, so it names the launcher, a small file in the data folder.
import { readText, writePrivate } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import { launcherFile } from "../../store/engine/paths.ts";

const SIGNATURE = "/*!\n * Intent Loop: starts the installed command";

/** Puts the launcher in place and gives its path. A file that is not ours is left alone. */
export function placeLauncher(data: string, code: string): string | undefined {
  const file = launcherFile(data);
  return bestEffort(() => {
    const found = readText(file);
    if (found && !found.startsWith(SIGNATURE)) return undefined;
    if (found !== code) writePrivate(file, `${code}\n`);
    return file;
  });
}
