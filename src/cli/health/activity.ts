// When each hook last ran, going by the candidates that it left, and when it last failed.
import { join, readdirSync } from "../../store/builtins.ts";
import { LOG_BYTES, readCandidates } from "../../store/candidates.ts";
import { ifPossible } from "../../store/publish.ts";
import { HOOKS } from "../host/edition.ts";
import { readJson } from "../host/plugin.ts";
import { type Finding, fine, problem } from "./finding.ts";

const CLEARS = "This clears when the hook next succeeds.";
const BAD_EVENT = "Codex sent an event that the hook could not read. If it recurs, upgrade Intent Loop.";
const REMEDIES: Record<string, string> = {
  NEWER_FORMAT: "The data is from a newer Intent Loop: upgrade.",
  INPUT_TOO_LARGE: "An event was over the input limit, so it was skipped.",
  BAD_INPUT: BAD_EVENT,
  SyntaxError: `If no store problem is listed: ${BAD_EVENT}`,
  ENOSPC: "Free some disk space.",
};

function lastRuns(data: string): Map<string, number> {
  const latest = new Map<string, number>();
  ifPossible(() => {
    for (const name of readdirSync(join(data, "candidates"))) {
      ifPossible(() => {
        for (const { kind, at } of readCandidates(data, name.replace(".jsonl", ""), LOG_BYTES))
          latest.set(kind, Math.max(at, latest.get(kind) ?? 0));
      });
    }
  });
  return latest;
}

const time = (at: number): string => new Date(at).toJSON() ?? "at an unknown time";

export function checkActivity(data: string): Finding[] {
  const runs = lastRuns(data);
  return HOOKS.map(({ event, trace }) => {
    const [check, ran] = [`${event} runs`, runs.get(trace)];
    const failure = readJson<{ at: number; code: string }>(join(data, "failures", `${event}.json`));
    const detail = [ran && `last ran ${time(ran)}`, failure && `last failed ${time(failure.at)} (${failure.code})`]
      .filter(Boolean)
      .join("; ");
    if (!failure || (ran ?? 0) > failure.at) return fine(check, detail || "has not run yet");
    const remedy = REMEDIES[failure.code] ?? "Fix any store problem listed here, and check that the chat's folder exists.";
    return problem(check, detail, `${remedy} ${CLEARS}`);
  });
}
