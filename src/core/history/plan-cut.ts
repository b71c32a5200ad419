// Decides what a rewind or a fork removes, from stored facts alone. Only revisions say what came
// first. A `window` counts a chat's compactions, and stands in when the model sees no revision. The
// times `cutAt` and `compactedAt` serve as names for one cut and one compaction, and are never ordered.
import { Refusal } from "../../base/refusal.ts";
import { isTask } from "../items/list.ts";
import type { Authorship, ItemList, Task, TaskPeriod } from "../items/schema.ts";

export interface CutFacts extends Pick<Authorship, "chat" | "window" | "cutAt"> {
  compactedAt?: number;
  /** The revision that the model can still see. */
  given?: number;
  /** The model has answered before any compaction, so `window` is that of the cut. */
  isPrompt: boolean;
  /** The chat's own, or for a new fork its parent's. */
  periods: TaskPeriod[];
  taskOf(period: TaskPeriod): Task | undefined;
  /** For a new fork: the newest revision that its parent has had at a prompt. */
  seenByParent?: number;
}

export interface CutPlan {
  /** The last revision that survives. */
  revision: number;
  surviving: TaskPeriod[];
  removed: TaskPeriod[];
  /** The chat's own periods in which it may have written since that revision. */
  affected: TaskPeriod[];
}

type Stamp = Pick<Authorship, "window" | "cutAt" | "compactedAt">;

const isSinceCut = ({ cutAt }: Stamp, facts: Pick<CutFacts, "cutAt">): boolean =>
  !!cutAt && cutAt === facts.cutAt;

const writesIn = (period: TaskPeriod, facts: CutFacts): Authorship[] =>
  facts.taskOf(period)?.writes?.filter(({ chat }) => chat === (period.of ?? facts.chat)) ?? [];

/** The chat's last revision before the newest compaction that is left. */
function revisionAtCompaction(facts: CutFacts): number {
  const cameBefore = ({ window, compactedAt }: Stamp): boolean =>
    window !== undefined && facts.window !== undefined
      ? window < facts.window
      : !!facts.compactedAt && compactedAt !== facts.compactedAt;
  const last = facts.periods.findLast(cameBefore);
  return last ? Math.max(last.revision, writesIn(last, facts).findLast(cameBefore)?.rev ?? 0) : 0;
}

function lastSurviving(facts: CutFacts): number {
  const { given, periods, seenByParent = 0 } = facts;
  // A snapshot shows its task's revision, which may be older than the chat's last.
  const countsCompaction = given === undefined || (facts.window !== undefined && facts.isPrompt);
  const revision = Math.max(given ?? 0, countsCompaction ? revisionAtCompaction(facts) : 0);
  const last = periods.findLast((period) => period.revision <= revision);
  if (!last?.of || (given !== undefined && seenByParent > revision)) return revision;
  // A fork also gets what others have changed since, if no later turn of its parent had that.
  const own = [
    ...writesIn(last, facts).map(({ rev }) => rev),
    ...periods.map((period) => period.revision),
  ];
  const next = Math.min(
    (facts.taskOf(last)?.revision ?? 0) + 1,
    ...own.filter((rev) => rev > revision),
  );
  return Math.max(revision, next - 1);
}

/** @throws If the model names a revision above `newest`, which it cannot have been given. */
export function requireRealRevision(given: number | undefined, newest: number): void {
  if ((given ?? 0) <= newest) return;
  throw new Refusal(
    "bad_revision",
    `This chat was never given revision ${given}, so nothing was changed.`,
    "Pass the highest revision that you can see in an Intent Loop note or reply, or {} if you see none.",
  );
}

export function planCut(facts: CutFacts): CutPlan {
  const { periods } = facts;
  const revision = lastSurviving(facts);
  const survives = (period: TaskPeriod): boolean =>
    period.revision <= revision ||
    isSinceCut(period, facts) ||
    // If the model has recorded into its task before it synced, it stays on that task.
    (period === periods.at(-1) &&
      writesIn(period, facts).some((write) => isSinceCut(write, facts)));
  const first = Math.max(
    0,
    periods.findLastIndex((period) => period.revision <= revision),
  );
  return {
    revision,
    surviving: periods.filter(survives),
    removed: periods.filter((period) => !survives(period)),
    affected: periods.slice(first).filter(({ of }) => !of),
  };
}

/** The revisions of a list that a chat made after `revision`, and before the cut. */
export function removedRevisions(
  list: ItemList,
  facts: Pick<CutFacts, "chat" | "cutAt">,
  revision: number,
): Set<number> {
  const isRemoved = (write: Authorship): boolean =>
    write.chat === facts.chat &&
    !isSinceCut(write, facts) &&
    (write.chatRevision ?? (isTask(list) ? write.rev : 0)) > revision;
  return new Set(list.writes?.filter(isRemoved).map(({ rev }) => rev));
}
