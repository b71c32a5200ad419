// Asks the user, in one form, which items are to become confirmed rules.
import { orWarning } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { Draft } from "../../core/items/draft.ts";
import { type ItemId, idsOf } from "../../core/items/ids.ts";
import { isConfirmedRule } from "../../core/items/list.ts";
import { describe } from "../../core/render/present.ts";
import { describeRule, quoteWhole } from "../../core/render/question.ts";
import { type Family, ruleFrom } from "../../core/rules/promote.ts";
import { writerOf } from "../../operations/chat/periods.ts";
import { promoteItems, readFamilies } from "../../operations/items/promote-items.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { authorityOf } from "../caller/authority.ts";
import { howToRun } from "../caller/client.ts";
import { questionFor } from "../caller/consent.ts";
import type { Answer, Call } from "./tool.ts";
import { showWritten } from "./writing.ts";

/** An answer, with what came of asking the user about some items. */
export async function withPromotion(answer: Answer, call: Call, ids: ItemId[]): Promise<Answer> {
  const { client, caller } = call;
  const chat = answer.chat ?? call.chat;
  const textOf = ([item, ...amendments]: Family): string => {
    const rules = new Draft(readRules(chat.here));
    const rule = `Confirm ${item.id} ${describeRule(ruleFrom(item, rules), rules)}`;
    return [rule, ...amendments.map(quoteWhole)].join(", amended by ");
  };
  const found = orWarning("The user was not asked.", () => readFamilies(chat.here, ids));
  const asked = found.result?.filter((family) => !family.every(isConfirmedRule)) ?? [];
  const texts = asked.map(textOf);
  const mayAsk = asked.length > 0 && authorityOf(chat, caller).level === "full";
  const answers = mayAsk ? await client.askUser(questionFor(chat), texts) : [];

  // A yes covers what the user read. An item that has changed since is left as it is.
  const isUnchanged = ([{ id }]: Family, at: number): boolean =>
    bestEffort(() => readFamilies(chat.here, [id]).map(textOf)[0]) === texts[at];
  const agreed = asked.filter((family, at) => answers[at] && isUnchanged(family, at));
  const stored = orWarning("The user's yes could not be stored.", () =>
    promoteItems(writerOf(chat), agreed),
  );
  const { rules = [], written = [], warnings = [] } = stored.result ?? {};
  const rest = idsOf(
    asked.filter((it) => !stored.result || !agreed.includes(it)).map(([it]) => it),
  );
  const declined = idsOf(asked.filter((_, at) => answers[at] === false).map(([item]) => item));
  const unanswered = rest.filter((id) => !declined.includes(id));
  const onUnanswered = unanswered.length
    ? [
        `No answer on ${unanswered.join(", ")}, so they hold as before. To confirm them, ${howToRun(client, chat.here.project, "promote", ...unanswered)}`,
      ]
    : [];
  const promoted = rules.map((rule) => showWritten(rule));
  return {
    ...answer,
    fields: {
      ...answer.fields,
      promoted,
      declined: declined.length ? declined : undefined,
      unanswered: unanswered.length ? unanswered : undefined,
    },
    lines: [
      ...answer.lines,
      ...promoted.map((rule) => `Confirmed ${describe(rule)}`),
      ...(declined.length ? [`The user leaves these as they are: ${declined.join(", ")}`] : []),
    ],
    warnings: [
      answer.warnings ?? [],
      found.warnings,
      stored.warnings,
      warnings,
      onUnanswered,
    ].flat(),
    effects: { ...answer.effects, written: [...(answer.effects?.written ?? []), ...written] },
  };
}
