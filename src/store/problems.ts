// File errors, put into words that say what happened to the data and what to do.
import { Refusal } from "../intent/refusal.ts";
import type { Fault } from "./files.ts";

const systemCode = (error: unknown): string | undefined => (error as Fault).code?.match(/^E[A-Z]+$/)?.[0];
const causeOf = (error: unknown): string => (error as Fault).code ?? (error as Fault).name;

export function unreadable(file: string, error: unknown): Refusal {
  if (causeOf(error) === "NEWER_FORMAT") {
    return new Refusal("newer_format", `${file} was written by a newer Intent Loop and was left as it is. Upgrade Intent Loop to use it.`);
  }
  if (systemCode(error) || causeOf(error) === "NotCapable") {
    return new Refusal(
      "unreadable",
      `${file} cannot be read (${causeOf(error)}) and was left as it is. Check its permissions and try again.`,
    );
  }
  const advice = "Restore it from a backup, or run `intent-loop doctor --set-aside` to go on without it.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`);
}

function adviceOn(cause: string): string {
  const noLinks = "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "Check that it is a folder you can write to, and try again.";
}

export function notSaved(data: string, error: unknown): Refusal {
  const cause = causeOf(error);
  return new Refusal("not_saved", `Not saved: writing to ${data} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`);
}

export function notErased(folder: string, error: unknown): Refusal {
  const state = `It is no longer in force, but an old copy in ${folder} could not be deleted (${causeOf(error)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`);
}
