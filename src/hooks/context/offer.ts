import { EMPTY, joinSnapshot, type Section, type TaskSection } from "../../intent/snapshot.ts";
import type { Use } from "../../ledger/recent.ts";
import { readCandidates } from "../../store/candidates.ts";
import { readHead } from "../../store/head.ts";
import type { Place } from "../../store/place.ts";
import { attempt, type Chat } from "../common/run-hook.ts";

const OFFER = { tasks: 5, hours: 14 * 24, hoursAfterClear: 12 };

/** The context for an unlinked chat: the rules, the worktree's recent tasks and the token. */
export function offer({ data }: Chat, place: Place, rules: Section, cleared: boolean, token: string): string {
  //! Codex hides which chat a /clear came from: tasks are only offered.
  const read = <T>(path: string): T | null | undefined => attempt(() => readHead<T>(data, `projects/${place.project}/${path}`));
  const uses = (read<Use[]>(`recent/${place.worktree}`) ?? []).map(({ task, chat, at }) => {
    const last = attempt(() => readCandidates(data, chat, 1024).findLast(({ kind }) => kind !== "end"));
    return { task, hours: (Date.now() - Math.max(at, last?.at ?? 0)) / 36e5 };
  });
  const recent = uses.filter(({ hours }) => hours < OFFER.hours).sort((a, b) => a.hours - b.hours);
  const tasks = recent.slice(0, OFFER.tasks).flatMap((use) => {
    const task = read<TaskSection>(`tasks/${use.task}`);
    return task ? { ...task, ...use } : [];
  });
  const invitation = tasks[0] ? ["Open Intent Loop tasks. If the user continues one, call intent_start({task}):"] : [];
  const closing = [...invitation, ...tasks.map(({ name }) => `- ${name}`), token];
  const [latest, rival] = tasks.filter(({ hours }) => cleared && hours < OFFER.hoursAfterClear);
  if (latest && !rival) return joinSnapshot(rules, latest, closing, "The task applies only if the user continues that work.");
  return rules.total || rules.lifted[0] || rules.hidden ? joinSnapshot(rules, EMPTY, closing) : closing.join("\n");
}
