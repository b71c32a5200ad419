import { addToLog, type Chat, changeState, OWED } from "./chat.ts";
import { lastRevision } from "./periods.ts";

/** `turn` is the turn's hash, where a later call must be able to tell that it is the same turn. */
export function setPaused(chat: Chat, paused: boolean, turn: string | undefined): Chat {
  if (paused === !!chat.state.paused) return chat;
  if (paused) {
    const pause = { paused, pausedIn: turn, pausedAfter: lastRevision(chat) };
    return changeState(chat, (state) => ({ ...state, ...pause }));
  }
  // The chat may have been compacted unseen, so it is owed a snapshot before the pause ends.
  const owing = addToLog(chat, { kind: "note", seen: OWED });
  const unpause = { paused: undefined, pausedIn: undefined, unpausedIn: turn };
  return changeState(owing, (state) => ({ ...state, ...unpause }));
}
