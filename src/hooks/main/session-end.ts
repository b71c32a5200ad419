import { onSessionEnd } from "../session-end.ts";
import { runHook } from "../shared/run-hook.ts";

runHook("SessionEnd", onSessionEnd, { env: process.env, stdin: 0, stdout: 1 });
