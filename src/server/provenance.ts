// `basis: user` needs a person in the loop. This shows that the user spoke in the turn, not that the words are theirs.
import { Refusal } from "../intent/refusal.ts";
import type { Basis } from "../intent/schema.ts";
import { OWED } from "../store/candidates.ts";
import type { Call } from "./call.ts";

const isUnchecked = ({ state, caller }: Call): boolean => !!state.paused || (!!caller.turn && state.unpausedIn === caller.turn);

/** Why this call cannot speak for the user, if it cannot. */
function doubtAbout(call: Call): string | undefined {
  const { caller, log } = call;
  if (caller.isSubagent) return "a subagent cannot speak for the user. Report to the main agent instead.";
  const prompts = log.filter(({ kind }) => kind === "prompt");
  if (isUnchecked(call) || !prompts.length) return undefined;
  // A call by token names no turn, so the turn is whatever came after the last Stop.
  const spoke = caller.turn
    ? prompts.some(({ event }) => event === caller.turn)
    : log.findLast(({ kind, seen }) => kind === "prompt" || kind === "result" || seen === OWED)?.kind !== "result";
  return spoke
    ? undefined
    : "no user prompt was seen in this turn. If the user did write one, an upgrade may have untrusted the hooks: ask them to check /hooks.";
}

/** Runs `action` on the claims, with `user` lowered to `agent` where there is doubt, and says so in the reply or the error. */
export function withProvenance<C extends { basis: Basis }, R>(call: Call, claims: C[], action: (claims: C[]) => R): R {
  const claimsUser = claims.some(({ basis }) => basis === "user");
  const doubt = claimsUser ? doubtAbout(call) : undefined;
  call.speaksForUser = claimsUser && !doubt;
  if (!doubt) return action(claims);
  try {
    const result = action(claims.map((claim) => (claim.basis === "user" ? { ...claim, basis: "agent" } : claim)));
    call.warnings.push(`Filed as agent, not user: ${doubt}`);
    return result;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "needs_user") throw error;
    throw new Refusal(error.code, `Nothing was changed. This needs the user's word, and ${doubt}`);
  }
}

/** Said in every reply to a chat in which no hook that restores has run. */
export function hookWarning(call: Call): string | undefined {
  if (call.caller.source === "connection" || isUnchecked(call) || call.log.some(({ kind }) => kind === "start" || kind === "prompt"))
    return;
  return "Intent Loop's hooks have not run in this chat. Nothing will be restored until the user trusts them in /hooks.";
}
