import { fileURLToPath } from "node:url";
import { Refusal } from "../intent/refusal.ts";
import type { Vault } from "../store/key.ts";
import { locate, type Place } from "../store/place.ts";
import { hmac } from "../store/seal.ts";
import { readToken } from "../store/token.ts";
import { type Fields, isFields } from "./rpc.ts";

/** A client that is not Codex: the connection is the chat, and `--project` named the folder. */
export interface Connection {
  id: string;
  folder: string;
}

/** Who is calling. Ids are hashed. */
export interface Caller {
  chat: string;
  turn?: string;
  isSubagent: boolean;
  source: "meta" | "token" | "connection";
  /** Where the chat runs. Asked only when its link does not say. */
  place: () => Place;
}

const ASK_FOR_TOKEN =
  "Repeat the call with `token` set to the Intent Loop token in your context. If there is none, ask the user to trust the hooks in /hooks " +
  "and start a new chat. A client other than Codex starts this server with --project DIR.";

const text = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
const fields = (value: unknown): Fields => (isFields(value) ? value : {});

/** Takes the chat and project from the host, never from the server's own folder or a path that the model supplies. */
export function identify(vault: Vault, rawMeta: unknown, token: string | undefined, connection?: Connection): Caller {
  const meta = fields(rawMeta);
  const turn = fields(meta["x-codex-turn-metadata"]);
  const [session, thread, turnId] = [text(turn.session_id), text(turn.thread_id), text(turn.turn_id)];
  const signed = token ? readToken(vault.key, token) : undefined;
  const chat = session ? hmac(vault.key, session) : (signed?.chat ?? (connection && hmac(vault.key, connection.id)));
  if (!chat) throw new Refusal("no_chat", `${token ? "That token is not valid" : "This call does not name its chat"}. ${ASK_FOR_TOKEN}`);

  const place = (): Place => {
    const url = text(fields(meta["codex/sandbox-state-meta"]).sandboxCwd);
    if (!url && signed?.chat === chat) return signed.place;
    if (!url && !connection) throw new Refusal("no_project", `This call does not name its folder. ${ASK_FOR_TOKEN}`);
    try {
      return locate(vault, url?.startsWith("file:") ? fileURLToPath(url) : (url ?? (connection as Connection).folder));
    } catch {
      throw new Refusal(
        "no_project",
        "The project of this chat's folder cannot be found. Check that the folder exists, then run `intent-loop doctor`.",
      );
    }
  };
  const source = session ? "meta" : signed ? "token" : "connection";
  return { chat, turn: turnId && hmac(vault.key, turnId), isSubagent: !!session && !!thread && thread !== session, source, place };
}
