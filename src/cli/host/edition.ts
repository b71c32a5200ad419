// How Codex is told to run the bundles. The two editions differ in these two files only.
import type { Candidate } from "../../store/candidates.ts";

export const RUNTIMES = ["node", "deno"] as const;
export type Runtime = (typeof RUNTIMES)[number];

export interface Hook {
  event: string;
  name: string;
  /** The kind of candidate that shows that it ran. */
  trace: Candidate["kind"];
  /** What Codex sends it besides the common fields. */
  sample: object;
}

export const HOOKS: Hook[] = [
  { event: "SessionStart", name: "session-start", trace: "start", sample: { source: "startup" } },
  { event: "UserPromptSubmit", name: "user-prompt-submit", trace: "prompt", sample: { turn_id: "turn-1", prompt: "A private prompt" } },
  { event: "PostCompact", name: "post-compact", trace: "recovery", sample: { turn_id: "turn-1", trigger: "auto" } },
  { event: "Stop", name: "stop", trace: "result", sample: { turn_id: "turn-1", last_assistant_message: "A private reply" } },
  { event: "SessionEnd", name: "session-end", trace: "end", sample: { reason: "other" } },
  { event: "SubagentStart", name: "subagent-start", trace: "helper", sample: { turn_id: "turn-1", agent_id: "agent-1" } },
];

export const HOOKS_FILE = "hooks/hooks.json";
export const SERVER_FILE = ".mcp.json";

/** No network or subprocess permission. Without --no-config, an import map in the chat's folder could replace a built-in. */
export const denoArguments = (data: string): string[] => [
  "run",
  "--no-config",
  "--no-prompt",
  "--no-remote",
  "--no-npm",
  "--allow-read",
  `--allow-write=${data}`,
  "--allow-env=PLUGIN_DATA",
];

/** The program is unquoted and there is no shell syntax, since the shell differs between systems. */
export function hookCommand(runtime: Runtime, { name }: Hook): string {
  const program = runtime === "node" ? ["node"] : ["deno", ...denoArguments(`"\${PLUGIN_DATA}"`)];
  return [...program, `"\${PLUGIN_ROOT}/dist/hooks/${name}.mjs"`].join(" ");
}

/** `.mcp.json` expands no variables, so the Deno edition spells out its data folder. */
export function editionFiles(runtime: Runtime, data: string): Record<string, object> {
  const hooks = HOOKS.map((hook) => [hook.event, [{ hooks: [{ type: "command", command: hookCommand(runtime, hook), timeout: 3 }] }]]);
  const server =
    runtime === "node"
      ? { command: "node", args: ["./dist/server.mjs"], cwd: "." }
      : {
          command: "deno",
          args: [...denoArguments(data), "./dist/server.mjs"],
          cwd: ".",
          env: { PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" },
        };
  return { [HOOKS_FILE]: { hooks: Object.fromEntries(hooks) }, [SERVER_FILE]: { mcpServers: { intent_loop: server } } };
}
