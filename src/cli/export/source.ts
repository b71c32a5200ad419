import { basename, dirname, isAbsolute, join, relative, resolve } from "../../base/builtins.ts";
import { hmac } from "../../base/hash.ts";
import { bestEffort } from "../../base/retry.ts";
import type { SharedFile } from "../../core/items/schema.ts";
import { formerMark, hasMark, marksOf, type Source } from "../../core/items/sources.ts";
import { keyOf } from "../../core/items/statement.ts";
import { isCheckoutOf } from "../../operations/items/import-and-export.ts";
import type { Contents } from "../../operations/items/read-list.ts";
import { realPath } from "../../operations/maintenance/data-folder.ts";
import { topOfCheckout } from "../check/git.ts";
import type { Reading } from "../import/statements.ts";
import type { Workspace } from "../workspace.ts";
import { committedVersion, pastOf } from "./past.ts";

/** The folder that a shared file's path starts from. */
export const topOf = ({ here, folder }: Workspace): string =>
  topOfCheckout(realPath(folder)) ?? here.repository?.root ?? folder;

const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/**
 * A file of this repository is known by its path in the checkout, which is the same in every
 * worktree and clone. Any other file is known by its full path.
 */
export function sourceOf(
  workspace: Workspace,
  file: string,
  how: Pick<SharedFile, "all" | "block" | "kind"> = {},
): Source {
  const { here } = workspace;
  const full = realPath(join(realPath(dirname(resolve(file))), basename(file)));
  const itsTop = topOfCheckout(dirname(full));
  const inside = relative(itsTop && isCheckoutOf(here, itsTop) ? itsTop : topOf(workspace), full);
  const path = withSlashes(isAbsolute(inside) || /^\.\.[\\/]/.test(inside) ? full : inside);
  return { file: { ...how, id: hmac("file", path).slice(0, 12), path }, mirrors: true };
}

/** By statement: whether the file held it when last seen, or only an earlier version did. */
function lastSeen({ rules, tasks }: Contents, source: Source): Map<string, boolean> {
  const items = [rules, ...tasks].flatMap((list) => list.items);
  const marked = (marks: string[], isHeld: boolean): [string, boolean][] =>
    items.filter((item) => hasMark(item, marks)).map((item) => [keyOf(item), isHeld]);
  return new Map([...marked([formerMark(source)], false), ...marked(marksOf(source), true)]);
}

/** A source that says which version of its file it is. That is all that an export needs of git. */
export function withVersion(
  { here }: Workspace,
  source: Source,
  file: string,
): { source: Source; committed?: string } {
  const committed = source.file && bestEffort(() => committedVersion(realPath(file)));
  if (!committed || !source.file) return { source };
  const seenOn = hmac("file", [here.worktree, here.branch, committed].join()).slice(0, 12);
  return { source: { ...source, file: { ...source.file, seenOn } }, committed };
}

/** A source with what git knows of its file, if anything. */
export function withPast(
  workspace: Workspace,
  given: Source,
  file: string,
  reading: Reading,
): Source {
  const { source, committed } = withVersion(workspace, given, file);
  const versions = committed && bestEffort(() => pastOf(realPath(file), committed, reading));
  if (!versions) return given;
  const changes = versions.uncommitted();
  const seen = changes.length ? lastSeen(workspace.contents(), source) : undefined;
  const isAsLastSeen = changes.some(([key, isHeld]) => seen?.get(key) === isHeld);
  return { ...source, past: { isAsLastSeen, removed: versions.removed } };
}
