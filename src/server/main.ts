/*!
 * Intent Loop: the MCP server. Codex starts one for each chat; the model records and reads items through it.
 * Reads:  JSON-RPC on stdin; the data folder; the .git pointers at or above the chat's folder.
 * Writes: JSON-RPC on stdout; the data folder only.
 * Never:  reads a transcript, uses the network or starts a process.
 */
import { fileURLToPath } from "node:url";
import { dirname, join, randomBytes, resolve } from "../store/builtins.ts";
import { stat } from "../store/files.ts";
import { writeAll } from "../store/output.ts";
import { findData } from "../store/vault.ts";
import { createHandler } from "./mcp.ts";
import { serve } from "./rpc.ts";

const USAGE = "Usage: server.mjs [--project DIR] [--data DIR]. It speaks MCP on stdin and stdout; Codex starts it by itself.";

function fail(problem: string): never {
  writeAll(2, `${problem} ${USAGE}\n`);
  process.exit(2);
}

function readOptions(args: string[]): { project?: string; data?: string } {
  const words = args.flatMap((arg) => arg.match(/^(--\w+)=(.*)$/s)?.slice(1) ?? arg);
  const options: Record<string, string> = {};
  for (let at = 0; at < words.length; at += 2) {
    const [flag, value] = [words[at] as string, words[at + 1]];
    if (flag !== "--project" && flag !== "--data") fail("Unknown argument.");
    options[flag.slice(2)] = resolve(value || fail(`${flag} needs a folder.`));
  }
  if (options.project && !stat(options.project)?.isDirectory()) fail(`${options.project} is not a folder.`);
  return options;
}

const shellWord = (word: string): string => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const bundle = fileURLToPath(import.meta.url);
const { project: folder, data = findData(bundle) } = readOptions(process.argv.slice(2));
const runtime = "Deno" in globalThis ? ["deno", "run", "--no-config", "--allow-read", "--allow-env", `--allow-write=${data}`] : ["node"];
const command = (project: string, ...words: string[]): string =>
  [...runtime, join(dirname(bundle), "cli.mjs"), ...words, "--project-id", project, "--data", data].map(shellWord).join(" ");

serve(createHandler({ data, command }, folder ? { id: randomBytes(16).toString("hex"), folder } : undefined));
