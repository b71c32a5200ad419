import { runHook } from "../shared/run-hook.ts";
import { onStop } from "../stop.ts";

runHook("Stop", onStop, { env: process.env, stdin: 0, stdout: 1 });
