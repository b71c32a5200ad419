import { execFileSync } from "node:child_process";
import { ROOT, scratch } from "./files.mjs";

function unpack(commit) {
  const folder = scratch();
  try {
    const archive = execFileSync("git", ["archive", commit, "dist", "plugins", ".agents"], {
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

/** Folders with the built files of 0.1.0, 0.2.0 and 0.3.0. Undefined without the git history. */
export const firstRelease = unpack("385df93");
export const secondRelease = unpack("5cbfc4c");
export const thirdRelease = unpack("a9f036a");
