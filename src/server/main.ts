/*!
 * Intent Loop: the MCP server. Codex starts one for each chat; the model records and reads items
 *         through it.
 * Reads:  JSON-RPC on stdin; the data folder; git's pointer files at or above the chat's folder.
 * Writes: JSON-RPC on stdout; the data folder only.
 * Never:  opens a transcript, uses the network or starts a process.
 */
import { fileURLToPath } from "node:url";
import { parse, read } from "../base/builtins.ts";
import { STANDARD_STREAMS } from "../base/host.ts";
import { writeAll } from "../base/output.ts";
import { orRefusal, Refusal } from "../base/refusal.ts";
import { bestEffort } from "../base/retry.ts";
import type { Receiver } from "./protocol/rpc.ts";
import { startServer } from "./start-server.ts";

const POLL_MS = 10;

const host = { env: process.env, bundle: fileURLToPath(import.meta.url), ...STANDARD_STREAMS };
const buffer = new Uint8Array(65536);

/** Plain reads, because setting up process.stdin costs a quarter of Node's start-up. */
function pump(receive: Receiver): void {
  read(host.input, buffer, 0, buffer.length, null, (error, length) => {
    if (error?.code === "EAGAIN") setTimeout(() => pump(receive), POLL_MS);
    else if (receive(error || length === 0 ? null : buffer.subarray(0, length))) pump(receive);
  });
}

const send = (line: string): boolean => writeAll(host.output, line);
const server = orRefusal(() => startServer(process.argv.slice(2), host, send));
if (server instanceof Refusal) {
  writeAll(host.errors, `${server.message}\n`);
  process.exit(2);
}

// Windows cannot delete a folder that is a process's own, and an upgrade must delete the plugin's.
bestEffort(() => process.chdir(parse(host.bundle).root));
pump(server);
