// Reads the server's arguments, and connects its tools to a client.
import { parseArgs } from "node:util";
import { randomBytes, resolve } from "../base/builtins.ts";
import { stat } from "../base/files.ts";
import { type Host, useHost } from "../base/host.ts";
import { Refusal } from "../base/refusal.ts";
import { bestEffort } from "../base/retry.ts";
import { findData } from "../operations/maintenance/data-folder.ts";
import { commandsFor } from "./caller/shell-command.ts";
import { createHandler } from "./protocol/mcp.ts";
import { type Receiver, type Sender, serve } from "./protocol/rpc.ts";

const USAGE =
  "Usage: server.mjs [--project DIR] [--data DIR]. It speaks MCP on stdin and stdout; Codex starts it by itself.";

function fail(problem: string): never {
  throw new Refusal("bad_arguments", problem, USAGE);
}

function readOptions(args: string[]): { project?: string; data?: string } {
  const options = { project: { type: "string" }, data: { type: "string" } } as const;
  const { values } =
    bestEffort(() => parseArgs({ args, options })) ??
    fail("Unknown argument, or a flag without its folder.");
  if (values.project === "" || values.data === "") fail("A flag needs a folder.");
  const project = values.project && resolve(values.project);
  if (project && !stat(project)?.isDirectory()) fail(`${project} is not a folder.`);
  return { project, data: values.data && resolve(values.data) };
}

/** @throws If the arguments are wrong. */
export function startServer(args: string[], given: Host, send: Sender): Receiver {
  useHost(given);
  const { project: folder, data = findData() } = readOptions(args);
  const connection = folder ? { id: randomBytes(16).toString("hex"), folder } : undefined;
  return serve(
    createHandler({ data, ...commandsFor(data), connection, latestTurn: { changes: [] } }),
    send,
  );
}
