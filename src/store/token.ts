// The token

import { hmac } from "../base/hash.ts";

/** Who a token names, all as hashes. */
export interface Bearer {
  chat: string;
  project: string;
  worktree: string;
}

/** Names a chat to the server when Codex does not. It is checked by signing again, never stored. */
export function makeToken(key: string, { chat, project, worktree }: Bearer): string {
  const body = `${chat}.${project}.${worktree}`;
  return `${body}.${hmac(key, `token ${body}`)}`;
}

export function readToken(key: string, token: string): Bearer | undefined {
  const [chat = "", project = "", worktree = ""] = token.split(".");
  const bearer = { chat, project, worktree };
  return makeToken(key, bearer) === token ? bearer : undefined;
}
