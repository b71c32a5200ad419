// File errors, put into words that say what happened to the data and what to do.

import { codeOf } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";

const isSystemError = (error: unknown): boolean => /^(?:E[A-Z]+|NotCapable)$/.test(codeOf(error));

export function unreadable(file: string, error: unknown): Refusal {
  if (codeOf(error) === "NEWER_FORMAT") {
    return new Refusal(
      "newer_format",
      `${file} was written by a newer Intent Loop and was left as it is. Upgrade Intent Loop to use it.`,
    ).from(error);
  }
  if (isSystemError(error)) {
    return new Refusal(
      "unreadable",
      `${file} cannot be read (${codeOf(error)}) and was left as it is. Check its permissions and try again.`,
    ).from(error);
  }
  const advice =
    "If you have a backup, copy that folder's files from it into place; then, or to go on without it, run `intent-loop doctor --set-aside`.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`).from(error);
}

function adviceOn(cause: string): string {
  const noLinks =
    "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "Check that it is a folder you can write to, and try again.";
}

export function notSaved(data: string, error: unknown): Refusal {
  const cause = codeOf(error);
  return new Refusal(
    "not_saved",
    `Not saved: writing to ${data} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`,
  ).from(error);
}

export function notErased(folder: string, error: unknown): Refusal {
  const state = `It is no longer in force, but an old copy in ${folder} could not be deleted (${codeOf(error)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`).from(error);
}

export function notOurs(data: string): Refusal {
  return new Refusal(
    "not_ours",
    `${data} holds another program's files, and was left as it is.`,
    "Give Intent Loop's own data folder, or an empty one.",
  );
}
