import * as v from "valibot";
import type { Task } from "../intent/schema.ts";
import { type Store, update } from "../store/keyval.ts";
import type { Project } from "./project.ts";

/** More than a chat is offered, since prompts can move an entry up without a write. */
const RECENT_TASKS = 10;
const REFRESH_MS = 60_000;

const Use = v.object({ task: v.string(), chat: v.string(), at: v.number() });
export type Use = v.InferOutput<typeof Use>;

/** Each worktree's last-used tasks, newest first. It holds no text, and spares SessionStart a scan of every task. */
export const recentStore = ({ data, id }: Project): Store<Use[]> => ({ data, path: `projects/${id}/recent`, schema: v.array(Use) });

/** Puts a task first in its worktree's list. Without `chat`, the chat that used it last stays. */
export function noteUse(project: Project, task: Pick<Task, "id" | "worktree">, at: number, chat?: string): void {
  const moveUp = (uses: Use[] = []): Use[] => {
    const use = { task: task.id, chat: chat ?? uses.find((each) => each.task === task.id)?.chat ?? "none", at };
    const [first] = uses;
    if (first?.task === use.task && first.chat === use.chat && Math.abs(at - first.at) < REFRESH_MS) return uses;
    // A chat's later prompts count as use of the one task that it works on.
    const others = uses.filter((each) => each.task !== task.id).map((each) => (each.chat === use.chat ? { ...each, chat: "none" } : each));
    return [use, ...others].slice(0, RECENT_TASKS);
  };
  update(task.worktree, moveUp, recentStore(project));
}

export function dropUse(project: Project, task: Task): void {
  const isOther = (use: Use): boolean => use.task !== task.id;
  update(task.worktree, (uses) => (uses?.every(isOther) ? uses : uses?.filter(isOther)), recentStore(project));
}
