// `basis: user` needs a person in the loop. This shows that the user spoke in the turn, not that
// the words are theirs: a rule also needs the proof in core/rules/proof.ts.
import { isRefusal, Refusal } from "../../base/refusal.ts";
import type { ItemRequest } from "../../core/items/request.ts";
import type { Basis } from "../../core/items/schema.ts";
import { type Chat, OWED } from "../../operations/chat/chat.ts";
import type { Caller } from "./identify.ts";

/** How far a call may speak for the user. `reason` says why not fully. */
export type Authority = { level: "full" } | { level: "adds" | "none"; reason: string };

/** Stands for the turn in a call by token, which names none. */
const UNNAMED_TURN = "unnamed";

const REASONS = {
  subagent: "a subagent cannot speak for the user. Report to the main agent instead.",
  goal: "this is a /goal turn, which the user did not prompt. It may add items, but not end or amend theirs: ask them.",
  unprompted:
    "no user prompt was seen in this turn. If the user did write one, an upgrade may have untrusted the hooks: ask them to check /hooks.",
};

export function wasPrompted({ log }: Chat, { turn }: Caller): boolean {
  if (turn) return log.some(({ kind, event }) => kind === "prompt" && event === turn);
  // Without a turn's name, the turn is whatever came after the last Stop.
  return log.findLast(({ kind }) => kind === "prompt" || kind === "result")?.kind === "prompt";
}

/** A paused chat's hooks see no prompt. That excuses the check, unless this very turn paused it. */
function isExcused({ state, log }: Chat, { turn }: Caller): boolean {
  if (state.paused) return state.pausedIn !== (turn ?? UNNAMED_TURN);
  if (turn) return state.unpausedIn === turn;
  const isSameTurn =
    log.findLast(({ kind, seen }) => kind === "result" || seen === OWED)?.kind === "note";
  return state.unpausedIn === UNNAMED_TURN && isSameTurn;
}

/** The first row that applies decides. */
export function authorityOf(chat: Chat, caller: Caller): Authority {
  const hasPromptHook = chat.log.some(({ kind }) => kind === "prompt");
  const table: [applies: boolean, Authority][] = [
    [caller.isSubagent, { level: "none", reason: REASONS.subagent }],
    [wasPrompted(chat, caller), { level: "full" }],
    [caller.isGoalTurn, { level: "adds", reason: REASONS.goal }],
    [!hasPromptHook || isExcused(chat, caller), { level: "full" }],
  ];
  return table.find(([applies]) => applies)?.[1] ?? { level: "none", reason: REASONS.unprompted };
}

/** A goal turn may not end the user's items, and so may not stop them from holding either. */
export function refuseInGoalTurn(chat: Chat, caller: Caller): void {
  const authority = authorityOf(chat, caller);
  if (authority.level === "adds") throw needsUser(authority.reason);
}

/** The turn to note at a pause or its end, so that only an earlier turn's pause is an excuse. */
export function turnToNote(chat: Chat, caller: Caller, paused: boolean): string | undefined {
  const hasSpoken = authorityOf(chat, caller).level === "full";
  return hasSpoken === paused ? undefined : (caller.turn ?? UNNAMED_TURN);
}

/** Runs a request with `user` lowered to `agent` where there is doubt, and says so. */
export async function withAuthority<R extends { warnings: string[] }>(
  authority: Authority,
  request: ItemRequest,
  run: (request: ItemRequest) => Promise<R>,
): Promise<R> {
  const claimsUser = [...request.items, ...request.updates].some(({ basis }) => basis === "user");
  if (authority.level === "full" || !claimsUser) return run(request);
  const lower = <T extends { basis?: Basis }>(claim: T): T =>
    claim.basis === "user" ? { ...claim, basis: "agent" } : claim;
  const onlyAdds = authority.level === "adds";
  const items = onlyAdds ? request.items : request.items.map(lower);
  const result = await run({ items, updates: request.updates.map(lower) }).catch((error) => {
    throw isRefusal(error, "needs_user") ? needsUser(authority.reason) : error;
  });
  const wasLowered = !onlyAdds || request.updates.some(({ basis }) => basis === "user");
  const warnings = wasLowered ? [`Filed as agent, not user: ${authority.reason}`] : [];
  return { ...result, warnings: [...warnings, ...result.warnings] };
}

export const needsUser = (reason: string): Refusal =>
  new Refusal("needs_user", `Nothing was changed. This needs the user's word, and ${reason}`);

/** Said in every reply to a chat in which no hook that restores has run. */
export function hookWarning(chat: Chat, caller: Caller): string[] {
  const haveRun = chat.log.some(({ kind }) => kind === "start" || kind === "prompt");
  if (!caller.hasHooks || haveRun || chat.state.paused || isExcused(chat, caller)) return [];
  return [
    "Intent Loop's hooks have not run in this chat. Nothing will be restored until the user trusts them in /hooks.",
  ];
}
