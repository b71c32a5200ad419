import { onPostCompact } from "../post-compact.ts";
import { runHook } from "../shared/run-hook.ts";

runHook("PostCompact", onPostCompact, { env: process.env, stdin: 0, stdout: 1 });
