// File errors, put into words that say what happened to the data and what to do.

import { codeOf } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { retry } from "../../base/retry.ts";

const SYSTEM_ERROR = /^(?:E[A-Z]+|NotCapable)$/;

export function unreadable(file: string, error: unknown): Refusal {
  const cause = codeOf(error);
  if (cause === "NEWER_FORMAT") {
    const message = `${file} was written by a newer Intent Loop and was left as it is.`;
    return new Refusal("newer_format", message, "Upgrade Intent Loop to use it.").from(error);
  }
  if (cause === "OLDER_FORMAT") {
    const message = `${file} is from an older Intent Loop and was left as it is.`;
    return new Refusal("older_format", message, "Run `intent-loop install` to upgrade it.").from(
      error,
    );
  }
  if (SYSTEM_ERROR.test(cause)) {
    const message = `${file} cannot be read (${cause}) and was left as it is.`;
    return new Refusal("unreadable", message, "Check its permissions and try again.").from(error);
  }
  const advice =
    "If you have a backup, copy that folder's files from it into place; then, or to go on without it, run `intent-loop doctor --set-aside`.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`).from(error);
}

/** Runs a read, again if its error may pass. A failure is put into words about `what`. */
export function reading<T>(what: string, action: () => T): T {
  try {
    return retry(action);
  } catch (error) {
    throw unreadable(what, error);
  }
}

function adviceOn(cause: string): string {
  const noLinks =
    "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "It may be read-only. Check that it is a folder you can write to, and try again.";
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

/** Runs a deletion. A failure says that an old copy is still in `folder`. */
export function erasing<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof Refusal ? error : notErased(folder, error);
  }
}
