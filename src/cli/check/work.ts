// The work in the current worktree, and whether a check still speaks of it.
import { type Checks, currentChecks, type Judged } from "../../core/items/checks.ts";
import type { ItemId } from "../../core/items/ids.ts";
import type { Check, Fingerprint, ItemList, Task } from "../../core/items/schema.ts";
import type { Workspace } from "../workspace.ts";
import { fingerprintOf, readStatus, type Status } from "./fingerprint.ts";
import { topOfCheckout } from "./git.ts";
import { lastChangeIn } from "./last-change.ts";

const UNTOLD =
  "Outside a repository, it cannot be told whether the work has changed since a check.";

/** It asks git at most once for each thing, and only when there is a check to judge. */
export class Work {
  /** What is to be said below the checks that it has judged. */
  readonly caveats = new Set<string>();
  private readonly workspace: Workspace;
  private readonly top?: string;
  private readonly fingerprints = new Map<string | undefined, Fingerprint>();
  private status?: Status;
  private lastChange?: number;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    // A project that was named by its id has no folder.
    this.top = workspace.here.repository && topOfCheckout(workspace.folder);
  }

  private unlessGitFails<T>(ask: () => T): T | undefined {
    try {
      return ask();
    } catch (error) {
      this.caveats.add(`Checks count as stale, since git failed: ${(error as Error).message}`);
      return undefined;
    }
  }

  /** Undefined outside a repository, or if git fails. */
  fingerprint(earlier?: Fingerprint): Fingerprint | undefined {
    const { top, fingerprints } = this;
    if (!top) return undefined;
    return this.unlessGitFails(() => {
      this.status ??= readStatus(top);
      const { commit } = earlier ?? this.status;
      const found =
        fingerprints.get(commit) ??
        fingerprintOf(top, this.status, this.workspace.store.key, { commit });
      fingerprints.set(commit, found);
      return found;
    });
  }

  /** In doubt it is stale. Null if that cannot be told, as there is no repository. */
  isStale({ at, worktree, branch, command, work }: Check): boolean | null {
    const { top } = this;
    const { here } = this.workspace;
    if (!top) {
      this.caveats.add(UNTOLD);
      return null;
    }
    if (worktree !== here.worktree || (branch && branch !== here.branch)) return true;
    if (command) {
      const now = this.fingerprint(work);
      return !work || now?.changes !== work.changes;
    }
    this.lastChange ??= this.unlessGitFails(() => lastChangeIn(top)) ?? Infinity;
    return at > Date.now() || this.lastChange > at;
  }

  /** Each item's checks, with whether they are stale. */
  checksOf(task: Task | undefined, rules: ItemList): Map<ItemId, Checks> {
    const judge = (check?: Check): Judged | undefined =>
      check && { ...check, stale: this.isStale(check) };
    const judged = [...currentChecks(task, rules)].map(([id, { claim, run }]): [ItemId, Checks] => [
      id,
      { claim: judge(claim), run: judge(run) },
    ]);
    return new Map(judged);
  }
}
