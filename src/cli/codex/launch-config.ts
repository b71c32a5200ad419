// How Codex is told to run the bundles. The two editions differ in these two files only.
import { basename } from "../../base/builtins.ts";
import type { LogEntry } from "../../operations/chat/chat.ts";

export const RUNTIMES = ["node", "deno"] as const;
export type Runtime = (typeof RUNTIMES)[number];

/** The runtime that a program is, going by a name such as node.exe or node-22. */
export const runtimeNamed = (program: string): Runtime | undefined =>
  RUNTIMES.find((name) => basename(program).toLowerCase().startsWith(name));

/** A runtime, and its full path if that is pinned. */
export interface LaunchConfig {
  runtime: Runtime;
  pinned?: string;
}

export interface Hook {
  event: string;
  name: string;
  /** Its name in Codex's review screen. */
  status: string;
  /** The kind of candidate that shows that it ran. */
  trace: LogEntry["kind"];
  /** It gives the model text, which Codex is told not to cut. */
  givesContext?: true;
  /** What Codex sends it besides the common fields. */
  sample: object;
}

export const HOOKS: Hook[] = [
  {
    event: "SessionStart",
    name: "session-start",
    status: "Intent Loop: restore your requirements",
    trace: "start",
    givesContext: true,
    sample: { source: "resume" },
  },
  {
    event: "UserPromptSubmit",
    name: "user-prompt-submit",
    status: "Intent Loop: restore requirements that changed",
    trace: "prompt",
    givesContext: true,
    sample: { turn_id: "turn-1", prompt: "A private prompt" },
  },
  {
    event: "PostCompact",
    name: "post-compact",
    status: "Intent Loop: note the compaction",
    trace: "recovery",
    sample: { turn_id: "turn-1", trigger: "auto" },
  },
  {
    event: "Stop",
    name: "stop",
    status: "Intent Loop: note the end of the turn",
    trace: "result",
    sample: { turn_id: "turn-1", last_assistant_message: "A private reply" },
  },
  {
    event: "SessionEnd",
    name: "session-end",
    status: "Intent Loop: note the end of the chat",
    trace: "end",
    sample: { reason: "other" },
  },
  {
    event: "SubagentStart",
    name: "subagent-start",
    status: "Intent Loop: give a subagent your constraints",
    trace: "helper",
    givesContext: true,
    sample: { turn_id: "turn-1", agent_id: "agent-1" },
  },
];

export const HOOKS_FILE = "hooks/hooks.json";
export const SERVER_FILE = ".mcp.json";
export const HOOK_SECONDS = 3;

export interface ServerEntry {
  command: string;
  args: string[];
  cwd: string;
  env?: Record<string, string>;
  /** The variables that Codex is to pass on, besides its usual few. */
  env_vars?: string[];
  omit_tools_from: string[];
}

/**
 * No network or subprocess permission. Without --no-config, an import map in the chat's folder
 * could replace a built-in.
 */
const denoArguments = (data: string): string[] => [
  "run",
  "--no-config",
  "--no-prompt",
  "--no-remote",
  "--no-npm",
  "--allow-read",
  `--allow-write=${data}`,
  "--allow-env=PLUGIN_DATA",
];

/** A pinned path on Windows never needs quotes. Elsewhere Codex's shell is a POSIX one. */
const programWord = (program: string): string =>
  /^[\p{L}\d_.:~/\\-]+$/u.test(program) ? program : `'${program.replaceAll("'", "'\\''")}'`;

/** There is no shell syntax, since the shell differs between systems. */
export function hookCommand({ runtime, pinned }: LaunchConfig, { name }: Hook): string {
  const flags = runtime === "node" ? [] : denoArguments(`"\${PLUGIN_DATA}"`);
  const file = `"\${PLUGIN_ROOT}/dist/hooks/${name}.mjs"`;
  return [programWord(pinned ?? runtime), ...flags, file].join(" ");
}

/** `.mcp.json` expands no variables, so the Deno edition spells out its data folder. */
export function serverEntry({ runtime, pinned }: LaunchConfig, data: string): ServerEntry {
  const flags = runtime === "node" ? [] : denoArguments(data);
  const environment =
    runtime === "node"
      ? { env_vars: ["CODEX_HOME"] }
      : { env: { PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" } };
  // Without omit_tools_from, the model sees one line of the instructions and none of the tools.
  return {
    command: pinned ?? runtime,
    args: [...flags, "./dist/server.mjs"],
    cwd: ".",
    ...environment,
    omit_tools_from: ["deferred"],
  };
}

export function launchFiles(config: LaunchConfig, data: string): Record<string, object> {
  const entryFor = (hook: Hook): object => ({
    type: "command",
    command: hookCommand(config, hook),
    timeout: HOOK_SECONDS,
    statusMessage: hook.status,
    ...(hook.givesContext && { additionalContextLimit: 0 }),
  });
  const hooks = HOOKS.map((hook) => [hook.event, [{ hooks: [entryFor(hook)] }]]);
  return {
    [HOOKS_FILE]: { hooks: Object.fromEntries(hooks) },
    [SERVER_FILE]: { mcpServers: { intent_loop: serverEntry(config, data) } },
  };
}
