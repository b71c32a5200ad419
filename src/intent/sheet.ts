import { Refusal } from "./refusal.ts";
import type { Basis, Citation, Item, Kind, Sheet, Task } from "./schema.ts";

export const NO_RULES: Sheet = { id: "p", next: 1, items: [] };

/** Who changes a sheet, and when. */
export interface Actor {
  at: number;
  /**
   * The task, or the chat without one, that a model acts for. Its changes to project rules hold there only, until confirmed.
   * Absent for the person at the CLI, whose word is the confirmation.
   */
  holder?: string;
  /** The result that the user last saw. */
  cites?: Citation;
}

export const isRule = (id: string): boolean => id.startsWith("p");
export const isLive = (item: Item): boolean => item.status === "open" || item.status === "done";
export const isFirm = (item: Item): boolean => item.kind === "constraint" || item.kind === "rejected";
export const canBeDone = (kind: Kind): boolean => kind === "goal" || kind === "criterion";
export const openCriteria = ({ items }: Sheet): Item[] => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
/** A statement by the user that holds, and for a rule has been confirmed. */
export const isInForce = (item: Item): boolean => item.basis === "user" && isLive(item) && !item.heldBy;
export const sheetOf = (id: string): string => (isRule(id) ? "p" : (id.split(".")[0] as string));
export const serialOf = (id: string): number => Number(id.match(/\d+$/)?.[0]);
export const isVisible = (item: Item, holder?: string): boolean => !item.heldBy || !holder || item.heldBy.includes(holder);

/** Whether other chats have this rule too, so that a change by `holder` needs the user's yes. */
export const isShared = (item: Item, holder: string): boolean =>
  isRule(item.id) && (item.heldBy?.some((other) => other !== holder) ?? true);

export const saysTheSame = (a: Pick<Item, "text" | "kind">, b: Pick<Item, "text" | "kind">): boolean =>
  a.text === b.text && a.kind === b.kind;

/** The same task if it has that status already, so that nothing is written. */
export const withTaskStatus = (task: Task, status: Task["status"]): Task => (task.status === status ? task : { ...task, status });

export function findItem(sheet: Sheet, id: string, holder?: string): Item {
  const item = sheet.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal("not_found", `There is no item ${id} here. Take an id from intent_show, or from \`intent-loop show --history\`.`);
}

export function withItem<S extends Sheet>(sheet: S, item: Item): S {
  return { ...sheet, items: sheet.items.map((each) => (each.id === item.id ? item : each)) };
}

/** An item as one holder sees it: with that holder's unconfirmed change applied. */
export function asHeld(item: Item, holder?: string): Item {
  const proposal = item.proposals?.find((each) => each.holder === holder);
  return proposal ? { ...item, status: proposal.change, replacedBy: proposal.by, history: [...item.history, proposal] } : item;
}

export function requireUser(item: Item, basis: Basis, action: string): void {
  if (basis === "user") return;
  const advice = "If they asked for it in this turn, use basis user; otherwise record a question and ask them.";
  throw new Refusal("needs_user", `Only the user can ${action} ${item.id}. ${advice}`);
}
