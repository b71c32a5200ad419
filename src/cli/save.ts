// Writing a file that the user named.
import {
  chmodSync,
  randomBytes,
  readFileSync,
  renameSync,
  writeFileSync,
} from "../base/builtins.ts";
import { codeOf, OWNER_ONLY, stat } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { bestEffort, removeFile, retry } from "../base/retry.ts";
import { realPath } from "../operations/maintenance/data-folder.ts";

interface Saving {
  /** A new file is for others to read, and follows the umask. Otherwise it is the owner's alone. */
  isShared?: boolean;
  force?: boolean;
  /** What an earlier file of ours opens with. */
  signature?: string;
}

/** Writes beside the file and then renames, so that a failure leaves the old file whole. */
export function replaceFile(
  given: string,
  content: string | Uint8Array,
  { isShared }: Saving,
): void {
  const found = bestEffort(() => stat(given));
  const file = found?.isFile() ? realPath(given) : given;
  const temporary = `${file}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (found && !found.isFile()) {
      writeFileSync(file, content);
      return;
    }
    const mode = isShared && !found ? undefined : OWNER_ONLY.file;
    writeFileSync(temporary, content, { mode, flag: "wx", flush: true });
    if (found && process.platform !== "win32") chmodSync(temporary, found.mode);
    retry(() => renameSync(temporary, file));
  } catch (error) {
    bestEffort(() => removeFile(temporary));
    throw new Refusal(
      "not_saved",
      `${given} could not be written (${codeOf(error)}), and is as it was.`,
      "Give a file name in a folder that you can write to, on a disk with room.",
    );
  }
}

/** A file that exists is replaced only with --force, or if it opens with our `signature`. */
export function saveFile(file: string, content: string, saving: Saving): void {
  const { force, signature } = saving;
  const found = stat(file);
  const isOurs = (): boolean => !!signature && readFileSync(file, "utf8").startsWith(signature);
  if (found?.isFile() && found.size > 0 && !force && !isOurs()) {
    throw new Refusal(
      "exists",
      `${file} exists and was left as it is.`,
      "Choose another name, or add --force to lose what it holds now.",
    );
  }
  replaceFile(file, content, saving);
}
