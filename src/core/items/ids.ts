// Each kind of id has a type of its own, so that one cannot be passed for another.

type Id<Kind extends string> = string & { readonly idOf?: Kind };

/** Such as `t3`. */
export type TaskId = Id<"task">;
/** Such as `t3.1`, or `p2` for a rule. */
export type ItemId = Id<"item">;
/** `p` for the project's rules, or a task's id. */
export type ListId = "p" | TaskId;

/** These are keyed hashes. */
export type ChatId = Id<"chat">;
export type ProjectId = Id<"project">;
export type WorktreeId = Id<"worktree">;

export const isRule = (id: ItemId | ListId): boolean => id.startsWith("p");
export const listIdOf = (id: ItemId | ListId): ListId =>
  isRule(id) ? "p" : (id.split(".")[0] as string);
export const serialOf = (id: ItemId | TaskId): number => Number(id.match(/\d+$/)?.[0]);

export const idsOf = <T>(things: { id: T }[]): T[] => things.map(({ id }) => id);
