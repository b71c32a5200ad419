import type { Place } from "./place.ts";
import { hmac } from "./seal.ts";

/** A signed name for a chat and its place. It is checked by signing again, so it is never stored. */
export function makeToken(key: string, chat: string, place: Place): string {
  const body = `${chat}.${place.project}.${place.worktree}`;
  return `${body}.${hmac(key, `token ${body}`)}`;
}

export function readToken(key: string, token: string): { chat: string; place: Place } | undefined {
  const [chat = "", project = "", worktree = ""] = token.split(".");
  const place = { project, worktree };
  return makeToken(key, chat, place) === token ? { chat, place } : undefined;
}
