import { Refusal } from "../intent/refusal.ts";
import { readFileSync, writeFileSync } from "../store/builtins.ts";
import { type Fault, OWNER_ONLY, stat } from "../store/files.ts";

/** Writes an output file. One that exists is replaced only with --force, or if it opens with `signature` and so is ours. */
export function saveFile(file: string, content: string, force: boolean, signature?: string): void {
  const found = stat(file);
  if (found?.isFile() && found.size > 0 && !force && !(signature && readFileSync(file, "utf8").startsWith(signature))) {
    throw new Refusal("exists", `${file} exists and was left as it is. Choose another name, or add --force to lose what it holds now.`);
  }
  try {
    writeFileSync(file, content, { mode: OWNER_ONLY.file });
  } catch (error) {
    throw new Refusal(
      "not_saved",
      `${file} could not be written (${(error as Fault).code}). Give a file name in a folder that you can write to.`,
    );
  }
}
