// The source's entry points. in-process.mjs compiles this file, and calls them.

export { useHost } from "../../src/base/host.ts";
export { runCli } from "../../src/cli/run-cli.ts";
export { onPostCompact } from "../../src/hooks/post-compact.ts";
export { onSessionEnd } from "../../src/hooks/session-end.ts";
export { onSessionStart } from "../../src/hooks/session-start.ts";
export { runHook } from "../../src/hooks/shared/run-hook.ts";
export { onStop } from "../../src/hooks/stop.ts";
export { onSubagentStart } from "../../src/hooks/subagent-start.ts";
export { onPrompt } from "../../src/hooks/user-prompt-submit.ts";
export { startServer } from "../../src/server/start-server.ts";
export { makeKey } from "../../src/store/records/key.ts";
