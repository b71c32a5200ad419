// What git knows of a shared file. A branch that is behind lacks our newer items just as if someone
// had deleted them, and only the file's history tells the two apart.
import { Buffer } from "node:buffer";
import { basename, dirname, readFileSync } from "../../base/builtins.ts";
import { bestEffort } from "../../base/retry.ts";
import type { Past } from "../../core/items/sources.ts";
import { keyOf } from "../../core/items/statement.ts";
import { git, gitOutput } from "../check/git.ts";
import { decodeText } from "../import/decode.ts";
import { readDocument } from "../import/document.ts";
import type { Placed, Reading } from "../import/statements.ts";

const MOST_COMMITS = 100;
const WORKING_COPY = "working-copy";

const identityOf = ({ item, base, section, ticked, command }: Placed): string =>
  JSON.stringify([item, base?.item.text, section, ticked, command]);

function cached<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as T);
}

/** Git's id for a file in HEAD. @throws If HEAD lacks the file, or git fails. */
export const committedVersion = (file: string): string =>
  git(dirname(file), "rev-parse", `HEAD:./${basename(file)}`)
    .join()
    .trim();

interface Versions extends Pick<Past, "removed"> {
  /** The statements that only HEAD or only the working copy has, with whether it is the latter. */
  uncommitted(): [key: string, isHeld: boolean][];
}

/** @throws If git fails. */
export function pastOf(file: string, committed: string, reading: Reading): Versions {
  const [folder, path] = [dirname(file), `./${basename(file)}`];
  const ask = (...words: string[]): string => git(folder, "--literal-pathspecs", ...words).join();
  const statementsIn = cached((version): Placed[] => {
    const bytes = (): Uint8Array =>
      version === WORKING_COPY
        ? readFileSync(file)
        : gitOutput(folder, "cat-file", "blob", version);
    const read = (): Placed[] =>
      readDocument(decodeText(Buffer.from(bytes())).text, reading).statements;
    return bestEffort(read) ?? [];
  });
  /** A change is the version before it and the version after it, with a space between. */
  const effectOf = cached((change): { removed: Placed[]; after: Placed[] } => {
    const [before = [], after = []] = change.split(" ").map(statementsIn);
    const staying = new Set(after.map(identityOf));
    return { removed: before.filter((statement) => !staying.has(identityOf(statement))), after };
  });
  const log = ask("log", "-m", "--raw", "--no-abbrev", "--format=", `-${MOST_COMMITS}`, "--", path);
  const changes = [
    `${committed} ${WORKING_COPY}`,
    ...(log.match(/[\da-f]{40,} [\da-f]{40,}/g) ?? []),
  ];
  const keysIn = (version: string): Set<string> =>
    new Set(statementsIn(version).map(({ item }) => keyOf(item)));
  const isDirty = !!ask("status", "--porcelain", "--", path);
  return {
    uncommitted() {
      if (!isDirty) return [];
      const [before, now] = [keysIn(committed), keysIn(WORKING_COPY)];
      const changed = [...before, ...now].filter((key) => before.has(key) !== now.has(key));
      return changed.map((key) => [key, now.has(key)]);
    },
    removed: (test) =>
      changes.some((change) => {
        const { removed, after } = effectOf(change);
        return removed.some((statement) => test(statement, after));
      }),
  };
}
