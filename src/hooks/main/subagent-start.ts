import { runHook } from "../shared/run-hook.ts";
import { onSubagentStart } from "../subagent-start.ts";

runHook("SubagentStart", onSubagentStart, { env: process.env, stdin: 0, stdout: 1 });
