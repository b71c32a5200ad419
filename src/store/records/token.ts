// Hashing and storage

import { hmac } from "../../base/hash.ts";

interface Place {
  project: string;
  worktree: string;
}

/** Names a chat in a tool call if Codex does not. It is three hashes, signed, and is not stored. */
export function makeToken(key: string, chat: string, { project, worktree }: Place): string {
  const ids = `${chat}.${project}.${worktree}`;
  return `${ids}.${hmac(key, `token ${ids}`)}`;
}

export function readToken(key: string, token: string): (Place & { chat: string }) | undefined {
  const [chat = "", project = "", worktree = ""] = token.split(".");
  const bearer = { chat, project, worktree };
  return makeToken(key, chat, bearer) === token ? bearer : undefined;
}
