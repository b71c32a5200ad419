// Asks the user, in one form, which items are to become project rules.
import { orWarning } from "../../base/refusal.ts";
import { isLive } from "../../core/history/state.ts";
import { idsOf } from "../../core/items/ids.ts";
import { describe, present } from "../../core/render/present.ts";
import { findSaid, type Said, withAmendments } from "../../core/standing/standing.ts";
import { type Chat, writerOf } from "../../operations/chat/chat.ts";
import { warningOnReach } from "../../operations/project/find-project.ts";
import { noteAnswer, promoteItems } from "../../operations/standing/promote-items.ts";
import { tasksNamed } from "../../operations/standing/read-standing.ts";
import { authorityOf } from "../caller/authority.ts";
import { quote } from "../caller/consent.ts";
import type { Answer, Call } from "./tool.ts";

/** The most items that one form asks about. */
export const FORM_ROWS = 50;

const QUESTION =
  "Make these rules for every chat in this project? Cancel to leave them as they are.";
const LABEL = "True: a rule for every chat. False: other chats no longer get it.";

const shown = ({ task, item }: Said): string =>
  withAmendments(task, item).map(quote).join("\n  amended by ");

/** An answer covers what the user read. An item that has changed since is left as it is. */
function stillAsShown({ here }: Chat, asked: Said[]): Said[] {
  const tasks = tasksNamed(here, idsOf(asked.map(({ item }) => item)));
  return asked.flatMap((said) => {
    const now = findSaid(tasks, said.item.id);
    return now && isLive(now.item) && shown(now) === shown(said) ? now : [];
  });
}

/** An answer, with what came of offering some items as rules. */
export async function withOffer(answer: Answer, call: Call, all: Said[]): Promise<Answer> {
  const { client, caller } = call;
  const chat = answer.chat ?? call.chat;
  const asked = all.filter(({ item }) => item.asRule !== "declined");
  const declined = all.filter((said) => !asked.includes(said)).map(({ item }) => item.id);
  const mayAsk = asked.length > 0 && authorityOf(chat, caller).level === "full";
  const question = [QUESTION, ...warningOnReach(chat.here)].join(" ");
  const rows = new Map(asked.map((said) => [said.item.id, shown(said)]));
  const answers = mayAsk ? await client.askUser(question, rows, LABEL) : new Map();
  const answered = (isYes?: boolean): Said[] =>
    stillAsShown(chat, asked).filter(({ item }) => answers.get(item.id) === isYes);

  const { result, warnings } = orWarning("The user's answers could not be stored.", () => {
    const [yes, no, open] = [answered(true), answered(false), answered(undefined)];
    const writer = writerOf(chat);
    const promotion = promoteItems(writer, yes);
    // Other chats suggest the form only until it has been offered in one of them.
    const offered = open.filter(({ task }) => mayAsk && task.id !== call.chat.task);
    const notes = [
      ...noteAnswer(writer, no, "declined"),
      ...noteAnswer(writer, offered, "offered"),
    ];
    return { ...promotion, no, open, written: [...promotion.written, ...notes] };
  });
  const { rules = [], no = [], open = asked, written = [] } = result ?? {};
  declined.push(...no.map(({ item }) => item.id));
  const unanswered = open.map(({ item }) => item.id);
  const command = (...words: string[]): string =>
    client.shortCommand(...words) ?? client.command(chat.here.project, ...words);
  const promoted = rules.map((rule) => present(rule));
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
      ...promoted.map((rule) => `Now a rule: ${describe(rule)}`),
      ...(declined.length ? [`The user keeps these to their task: ${declined.join(", ")}`] : []),
    ],
    warnings: [
      ...(answer.warnings ?? []),
      ...warnings,
      ...(result?.warnings ?? []),
      ...(unanswered.length
        ? [
            `No answer on ${unanswered.join(", ")}, so they hold as before. To make them rules, the user (not the agent) can run: ${command("promote", ...unanswered)}`,
          ]
        : []),
    ],
    effects: { ...answer.effects, written: [...(answer.effects?.written ?? []), ...written] },
  };
}
