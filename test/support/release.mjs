import { execFileSync } from "node:child_process";
import { ROOT, scratch } from "./files.mjs";

const FIRST_RELEASE = "385df93";

function unpack() {
  const folder = scratch();
  try {
    const archive = execFileSync("git", ["archive", FIRST_RELEASE, "dist", "plugins", ".agents"], {
      cwd: ROOT,
      maxBuffer: 1e8,
      stdio: "pipe",
    });
    execFileSync("tar", ["x"], { cwd: folder, input: archive });
    return folder;
  } catch {
    return undefined;
  }
}

/** A folder with release 0.1.0's built files. Undefined in a copy without the git history. */
export const firstRelease = unpack();
