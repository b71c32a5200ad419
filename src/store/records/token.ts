// @hook-section Hashing and storage

import { hmac } from "../../base/hash.ts";
import type { ChatId, ProjectId, WorktreeId } from "../../core/items/ids.ts";

interface Place {
  project: ProjectId;
  worktree: WorktreeId;
}

/** Names a chat in a tool call if Codex does not. It is three hashes, signed, and is not stored. */
export function makeToken(key: string, chat: ChatId, { project, worktree }: Place): string {
  const ids = `${chat}.${project}.${worktree}`;
  return `${ids}.${hmac(key, `token ${ids}`)}`;
}

export function readToken(key: string, token: string): (Place & { chat: ChatId }) | undefined {
  const [chat = "", project = "", worktree = ""] = token.split(".");
  const bearer = { chat, project, worktree };
  return makeToken(key, chat, bearer) === token ? bearer : undefined;
}
