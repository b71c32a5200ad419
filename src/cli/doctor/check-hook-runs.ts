// When each hook last ran, going by the log entries that it left, and when it last failed.
import { lastEvents, lastFailure } from "../../operations/maintenance/traces.ts";
import { HOOKS } from "../codex/launch-config.ts";
import { type Finding, fine, problem } from "./finding.ts";

const CLEARS = "This clears when the hook next succeeds.";
const BAD_EVENT =
  "Codex sent an event that the hook could not read. If it recurs, upgrade Intent Loop.";
const REMEDIES: Record<string, string> = {
  NEWER_FORMAT: "The data is from a newer Intent Loop: upgrade.",
  OLDER_FORMAT: "Run `intent-loop install`, which upgrades the data.",
  ERR_INVALID_ARG_TYPE: BAD_EVENT,
  SyntaxError: `If no store problem is listed: ${BAD_EVENT}`,
  ENOSPC: "Free some disk space.",
};

const time = (at: number): string => new Date(at).toJSON() ?? "at an unknown time";

const OCCASIONS: Record<string, string> = {
  PostCompact: "a chat is compacted",
  SubagentStart: "a subagent starts",
  SessionEnd: "a chat ends",
};

function whyNotRun(event: string, hasAnyRun: boolean): string {
  if (hasAnyRun && OCCASIONS[event]) return `It runs only when ${OCCASIONS[event]}.`;
  return "Hooks run in a chat, once they are trusted. Start Codex, send a prompt, and look again.";
}

export function checkHookRuns(data: string): Finding[] {
  const runs = lastEvents(data);
  return HOOKS.map(({ event, trace }) => {
    const check = `${event} runs`;
    const ran = runs.get(trace);
    const failure = lastFailure(data, event);
    const lastRun = ran && `last ran ${time(ran)}`;
    const lastFault = failure && `last failed ${time(failure.at)} (${failure.code})`;
    const detail = [lastRun, lastFault].filter(Boolean).join("; ");
    if (!detail) return fine(check, "has not run yet", whyNotRun(event, runs.size > 0));
    if (!failure || (ran ?? 0) > failure.at) return fine(check, detail);
    const remedy =
      REMEDIES[failure.code] ??
      "Fix any store problem listed here, and check that the chat's folder exists.";
    return problem(check, detail, `${remedy} ${CLEARS}`);
  });
}

/** It is a note and no problem, as nothing shows whether the cause has gone. */
export function checkServerFailure(data: string): Finding[] {
  const failure = lastFailure(data, "Server");
  if (!failure) return [];
  const detail = `a tool call failed unexpectedly at ${time(failure.at)} (${failure.code})`;
  return [fine("server", detail, "If it recurs, report it with this code.")];
}
