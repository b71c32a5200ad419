import { runHook } from "../shared/run-hook.ts";
import { onPrompt } from "../user-prompt-submit.ts";

runHook("UserPromptSubmit", onPrompt, { env: process.env, stdin: 0, stdout: 1 });
