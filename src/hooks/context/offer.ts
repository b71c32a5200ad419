import { EMPTY, joinSnapshot, type Section, type TaskSection } from "../../intent/snapshot.ts";
import type { Use } from "../../ledger/recent.ts";
import { readCandidates } from "../../store/candidates.ts";
import { readHead } from "../../store/head.ts";
import type { Place } from "../../store/place.ts";
import { attempt, type Chat } from "../shared/run-hook.ts";

const OFFER = { tasks: 5, hours: 14 * 24, hoursAfterClear: 12 };

/** The context for an unlinked chat: the rules, the worktree's recent tasks and the token. */
export function offer({ data }: Chat, place: Place, rules: Section, cleared: boolean, token: string): string {
  //! Codex hides which chat a /clear came from: tasks are only offered.
  const project = `projects/${place.project}`;
  const tasks = (attempt(() => readHead<Use[]>(data, `${project}/recent/${place.worktree}`)) ?? []).flatMap((use) => {
    const prompt = attempt(() => readCandidates(data, use.chat, 1024).findLast(({ kind }) => kind === "prompt"));
    const hours = (Date.now() - Math.max(use.at, prompt?.at ?? 0)) / 36e5;
    const task = hours < OFFER.hours && attempt(() => readHead<TaskSection>(data, `${project}/tasks/${use.task}`));
    return task ? { ...task, hours } : [];
  });
  const names = tasks.sort((a, b) => a.hours - b.hours).map(({ name }) => `- ${name}`);
  const invitation = names[0] ? "Open Intent Loop tasks. If the user continues one, call intent_start({task}):" : "";
  const closing = [invitation, ...names.slice(0, OFFER.tasks), token];
  const [latest, rival] = tasks.filter(({ hours }) => cleared && hours < OFFER.hoursAfterClear);
  if (latest && !rival) return joinSnapshot(rules, latest, closing, "The task applies only if the user continues that work.");
  return rules.total || rules.lifted[0] || rules.hidden ? joinSnapshot(rules, EMPTY, closing) : closing.join("\n").trim();
}
