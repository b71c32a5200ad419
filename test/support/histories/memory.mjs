// The pure core with its lists in memory, driven as the server and the CLI drive it.
import { Refusal } from "../../../src/base/refusal.ts";
import { copyTask } from "../../../src/core/history/copy.ts";
import { planCut, removedRevisions } from "../../../src/core/history/plan-cut.ts";
import { isLive } from "../../../src/core/history/state.ts";
import { undo } from "../../../src/core/history/undo.ts";
import { confirm } from "../../../src/core/items/confirm.ts";
import { Draft, edited } from "../../../src/core/items/draft.ts";
import { isRule, listIdOf } from "../../../src/core/items/ids.ts";
import { committed, NO_RULES } from "../../../src/core/items/list.ts";
import { withEarlierWordings, without } from "../../../src/core/items/remove-items.ts";
import { planRequest, rehearse } from "../../../src/core/items/request.ts";
import { emptyTask } from "../../../src/core/items/task.ts";
import { present } from "../../../src/core/render/present.ts";
import { needingYes, withAnswers, withProof } from "../../../src/core/rules/consent.ts";
import { resolve } from "../../../src/core/rules/resolve.ts";

export class InMemory {
  now = 1e9;
  lists = new Map([["p", NO_RULES]]);

  /** Two chats on one task. */
  open() {
    const task = emptyTask("t1", { title: "Task", worktree: "", startedAt: this.now });
    this.lists.set("t1", committed(task, { at: this.now }));
    return ["a", "b"].map((id) => ({ id, task: "t1", revision: 1 }));
  }

  #actor(chat) {
    return { at: ++this.now, key: "key", chat: chat?.id };
  }

  #write(id, actor, edit) {
    const after = edit(this.lists.get(id));
    if (after !== this.lists.get(id)) this.lists.set(id, committed(after, actor));
  }

  #unlessRefused(action) {
    try {
      return action();
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  stepClockBack() {
    this.now -= 120_000;
  }

  /**
   * Gives the id of the item that it recorded or updated. Without a chat, it is the CLI's. The user
   * says yes to every form.
   */
  request(chat, task, given, isProved) {
    const chatRevision = this.lists.get(task).revision + 1;
    const actor = { ...this.#actor(chat), chatRevision };
    const rules = this.lists.get("p");
    return this.#unlessRefused(() => {
      const drafts = { rules: new Draft(rules), task: new Draft(this.lists.get(task)) };
      const proved = withProof(resolve(given, drafts, actor), () => isProved);
      const asked = needingYes(proved, rules, actor);
      const request = withAnswers(proved, asked, asked);
      const steps = planRequest(request, task, rules, actor);
      const { lists, recorded } = rehearse(steps, (id) => this.lists.get(id));
      for (const [id, list] of lists) this.#write(id, actor, () => list);
      if (chat && rules !== this.lists.get("p"))
        this.#write(task, actor, (list) => (list.revision < chatRevision ? { ...list } : list));
      if (chat) chat.revision = this.lists.get(task).revision;
      return recorded.get(request.items[0]) ?? request.updates[0].id;
    });
  }

  confirm(id) {
    const actor = this.#actor();
    this.#write(listIdOf(id), actor, (list) =>
      edited(list, (draft) => confirm(draft, id, actor.at)),
    );
  }

  forget(id) {
    const items = [...this.lists.values()].flatMap((list) => list.items);
    const gone = withEarlierWordings(items, id).map((item) => item.id);
    for (const list of this.lists.keys())
      this.#write(list, this.#actor(), (stored) => without(stored, gone, this.now));
    return gone;
  }

  #plan(chat, of, given) {
    const task = this.lists.get(chat.task);
    const periods = [{ revision: 1, at: 0, project: "", task: task.id, of }];
    const facts = {
      chat: chat.id,
      given,
      periods,
      taskOf: () => task,
      seenByParent: task.revision,
    };
    return planCut(facts).revision;
  }

  rewind(chat, given) {
    const revision = this.#plan(chat, undefined, given);
    const lists = [this.lists.get("p"), this.lists.get(chat.task)];
    const [ofRules, ofTask] = lists.map((list) =>
      removedRevisions(list, { chat: chat.id }, revision),
    );
    const isRemoved = (list, rev) => (isRule(list) ? ofRules : ofTask).has(rev);
    const removal = { at: ++this.now, lists, isRemoved };
    for (const { id } of lists) this.#write(id, this.#actor(), (list) => undo(list, removal));
    chat.revision = this.lists.get(chat.task).revision;
  }

  fork(parent, given) {
    const revision = this.#plan(parent, parent.id, given);
    const [rules, source] = [this.lists.get("p"), this.lists.get(parent.task)];
    const removal = { at: ++this.now, lists: [rules] };
    const [id, task] = [`fork${this.lists.size}`, `t${this.lists.size}`];
    const copy = copyTask(source, revision, task, removal);
    const writes = copy.writes?.map((write) =>
      write.chat === parent.id ? { ...write, chat: id } : write,
    );
    this.lists.set(task, committed({ ...copy, writes }, this.#actor()));
    return { id, task, revision: this.lists.get(task).revision };
  }

  #held({ task }) {
    return [...this.lists.get(task).items, ...this.lists.get("p").items];
  }

  items(chat) {
    return this.#held(chat).map((item) => present(item));
  }

  inForce(chat) {
    const held = this.#held(chat).filter((item) => item.basis === "user" && isLive(item));
    return held.map(({ id }) => id);
  }
}
