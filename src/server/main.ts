/*!
 * Intent Loop: the MCP server. Codex starts one for each chat; the model records and reads items
 *         through it.
 * Reads:  JSON-RPC on stdin; the data folder; git's pointer files at or above the chat's folder.
 * Writes: JSON-RPC on stdout; the data folder only.
 * Never:  opens a transcript, uses the network or starts a process.
 */
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse, randomBytes, resolve } from "../base/builtins.ts";
import { stat } from "../base/files.ts";
import { writeAll } from "../base/output.ts";
import { bestEffort } from "../base/retry.ts";
import { findData } from "../operations/maintenance/data-folder.ts";
import { commandsFor } from "./caller/shell-command.ts";
import { createHandler } from "./protocol/mcp.ts";
import { serve } from "./protocol/rpc.ts";

const USAGE =
  "Usage: server.mjs [--project DIR] [--data DIR]. It speaks MCP on stdin and stdout; Codex starts it by itself.";

function fail(problem: string): never {
  writeAll(2, `${problem} ${USAGE}\n`);
  process.exit(2);
}

function readOptions(): { project?: string; data?: string } {
  const options = { project: { type: "string" }, data: { type: "string" } } as const;
  const { values } =
    bestEffort(() => parseArgs({ args: process.argv.slice(2), options })) ??
    fail("Unknown argument, or a flag without its folder.");
  if (values.project === "" || values.data === "") fail("A flag needs a folder.");
  const project = values.project && resolve(values.project);
  if (project && !stat(project)?.isDirectory()) fail(`${project} is not a folder.`);
  return { project, data: values.data && resolve(values.data) };
}

const bundle = fileURLToPath(import.meta.url);
const { project: folder, data = findData(bundle) } = readOptions();
const connection = folder ? { id: randomBytes(16).toString("hex"), folder } : undefined;

// Windows cannot delete a folder that is a process's own, and an upgrade must delete the plugin's.
bestEffort(() => process.chdir(parse(bundle).root));

serve(createHandler({ data, ...commandsFor(bundle, data), connection }));
