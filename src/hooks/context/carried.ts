// Which tasks were used lately

import type { Location } from "../../store/location.ts";
import type { Link } from "../../store/log.ts";
import { HOUR, NO_CHAT, plainlyLast, type Use } from "../../store/uses.ts";

/** Codex does not say which chat was cleared, so a task is carried only if it plainly came last. */
export function chooseCarried({ project, branch }: Location, offer: Use[]): Link | undefined {
  const isRecent = ({ at }: Use): boolean => at > Date.now() - 12 * HOUR;
  // Uses from the command line count only if no chat has used a task.
  const last = plainlyLast(offer, branch, (use) => use.chat !== NO_CHAT && isRecent(use));
  return last && isRecent(last) ? { project, task: last.task } : undefined;
}
