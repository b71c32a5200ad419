/*!
 * Intent Loop: the command line. It runs only when you run it.
 * Reads:  the data folder, the installed plugin, files that you name, and to tell if a check is
 *         stale, the files of your worktree.
 * Writes: the data folder, files that you name, and for `install` a staged copy of the plugin in
 *         the Codex home.
 * Starts: `codex` and the runtime, in install, uninstall, doctor and `audit --dry-run`; `git`, to
 *         tell if a check is stale; your own commands, in `check`. It never uses the network or
 *         writes trust.
 */
import { fileURLToPath } from "node:url";
import { STANDARD_STREAMS } from "../base/host.ts";
import { runCli } from "./run-cli.ts";

const host = { env: process.env, bundle: fileURLToPath(import.meta.url), ...STANDARD_STREAMS };
process.exitCode = await runCli(process.argv.slice(2), host);
