// Gets a chat's request its warrants: from the proof where that holds, and else from one form.
import { bestEffort } from "../../base/retry.ts";
import { Draft } from "../../core/items/draft.ts";
import type { TaskId } from "../../core/items/ids.ts";
import type { NewItem, Update } from "../../core/items/input.ts";
import type { ItemRequest } from "../../core/items/request.ts";
import { describeChange } from "../../core/render/question.ts";
import { needingYes, withAnswers, withProof } from "../../core/rules/consent.ts";
import { isProved } from "../../core/rules/proof.ts";
import { type Chat, openChat, promptsIn } from "../../operations/chat/chat.ts";
import { writerOf } from "../../operations/chat/periods.ts";
import { tryRequest } from "../../operations/items/open-and-close.ts";
import { findTask } from "../../operations/items/read-list.ts";
import { resolveRequest, rulesForRequest } from "../../operations/items/resolve-request.ts";
import { warningOnReach } from "../../operations/project/find-project.ts";
import type { Call } from "../tools/tool.ts";
import { authorityOf, wasPrompted } from "./authority.ts";
import type { Question } from "./client.ts";

export const questionFor = ({ here }: Chat): Question => ({
  text: ["Change the rules for every chat in this project?", ...warningOnReach(here)].join(" "),
  choices: "True: change them. False: leave them as they are.",
});

/** What a call asks for, and the stored task that it is to be carried out in, if any. */
export interface Proposal {
  request: ItemRequest;
  task?: TaskId;
  message?: string;
  /** Throws if the chat cannot carry the request out, whatever the answer. */
  check(request: ItemRequest): void;
}

export interface Consent {
  /** As it is after the form, which may have been open for long. */
  chat: Chat;
  request: ItemRequest;
  /** The updates that needed a yes and got none. */
  declined: Update[];
}

function plan({ chat, caller }: Call, { request: given, task, message }: Proposal) {
  const writer = { ...writerOf(chat), onlyAdds: authorityOf(chat, caller).level === "adds" };
  const rules = rulesForRequest(chat.here, given);
  const hasPrompt = wasPrompted(chat, caller) && !chat.state.paused;
  const proves = (item: NewItem): boolean => {
    const own = [task, chat.carried].flatMap(
      (id) => (id && bestEffort(() => findTask(chat.here, id))) || [],
    );
    const facts = { key: chat.key, prompts: promptsIn(chat.log), cutAt: chat.memory.cutAt };
    return hasPrompt && isProved(item, message, { ...facts, lists: [rules, ...own] });
  };
  const request = withProof(resolveRequest(writer, task, given), proves);
  const asked = needingYes(request, rules, writer);
  const texts = asked.map((change) => describeChange(change, new Draft(rules)));
  return { writer, request, asked, texts };
}

export async function seekConsent(call: Call, proposal: Proposal): Promise<Consent> {
  const { client, caller, chat } = call;
  const { writer, request, asked, texts } = plan(call, proposal);
  proposal.check(withAnswers(request, asked, asked));
  if (!asked.length) return { chat, request, declined: [] };

  // The user is not asked about a request that would then be refused, or about an agent's guess.
  tryRequest(writer, proposal.task, withAnswers(request, asked, asked));
  const mayAsk = authorityOf(chat, caller).level === "full";
  const shown = [...new Set(texts.filter((_, at) => mayAsk && asked[at]?.basis === "user"))];
  const answers = shown.length ? await client.askUser(questionFor(chat), shown) : [];

  // A yes covers what the user read. If another writer has changed that meanwhile, it does not count.
  const reopened = openChat(chat, caller.origin);
  const now = plan({ ...call, chat: reopened }, proposal);
  const agreed = now.asked.filter(
    ({ basis }, at) => basis === "user" && answers[shown.indexOf(now.texts[at] as string)],
  );
  const declined = now.request.updates.filter(
    (it) => now.asked.includes(it) && !agreed.includes(it),
  );
  return { chat: reopened, request: withAnswers(now.request, now.asked, agreed), declined };
}
