import { makeKey } from "../../store/records/key.ts";
import { onSessionStart } from "../session-start.ts";
import { runHook } from "../shared/run-hook.ts";

runHook("SessionStart", onSessionStart, { env: process.env, stdin: 0, stdout: 1 }, makeKey);
