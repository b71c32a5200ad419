// Hook events and tool-call metadata in the shapes that Codex sends.
import { pathToFileURL } from "node:url";

export const CONTINUE = { continue: true, suppressOutput: true };

export const HOOKS = {
  "session-start": { hook_event_name: "SessionStart", source: "startup" },
  "user-prompt-submit": {
    hook_event_name: "UserPromptSubmit",
    turn_id: "turn-0",
    prompt: "carry on",
  },
  "post-compact": { hook_event_name: "PostCompact", turn_id: "turn-0", trigger: "auto" },
  stop: {
    hook_event_name: "Stop",
    turn_id: "turn-0",
    stop_hook_active: false,
    last_assistant_message: "All done",
  },
  "session-end": { hook_event_name: "SessionEnd", reason: "other" },
  "subagent-start": {
    hook_event_name: "SubagentStart",
    turn_id: "turn-0",
    agent_id: "helper",
    agent_type: "default",
  },
};

export function eventFor(hook, session, cwd, fields) {
  const common = {
    session_id: session,
    transcript_path: "/nowhere/rollout.jsonl",
    cwd,
    model: "scripted",
    permission_mode: "default",
  };
  return { ...common, ...HOOKS[hook], ...fields };
}

export function metaFor(session, cwd, turn, thread = session, { window, ...more } = {}) {
  return {
    "x-codex-turn-metadata": { session_id: session, thread_id: thread, turn_id: turn, ...more },
    windowId: window === undefined ? undefined : `${thread}:${window}`,
    "codex/sandbox-state-meta": { sandboxCwd: pathToFileURL(cwd).href },
  };
}

const itemBy =
  (basis) =>
  (text, more = {}) => ({ text, kind: "constraint", basis, ...more });
export const [user, agent, evidence] = ["user", "agent", "evidence"].map(itemBy);
export const rule = (text, more) => user(text, { scope: "project", ...more });
export const standing = (text, more) => user(text, { standing: true, ...more });
export const goal = (text, more) => user(text, { kind: "goal", ...more });
export const criterion = (text, more) => user(text, { kind: "criterion", ...more });
