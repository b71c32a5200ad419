import { EMPTY, type Section, type TaskSection } from "../../intent/snapshot.ts";
import type { Candidate } from "../../store/candidates.ts";
import { readHead } from "../../store/head.ts";
import { locate, type Place } from "../../store/place.ts";
import { attempt, type Chat } from "../common/run-hook.ts";

/** What is in force for one chat. `mark` changes whenever its snapshot would. */
export interface Notes {
  place: Place;
  rules: Section;
  /** Null unless the chat is linked to an open task. */
  task: TaskSection | null;
  mark: string;
}

export function readNotes(chat: Chat, cwd: string): Notes {
  //! The server rendered these lines. A closed task has none.
  const { data, link } = chat;
  const damaged = { ...EMPTY, mark: "damaged", hidden: "items in a damaged file" } as TaskSection;
  const task = link ? attempt(() => readHead<TaskSection>(data, `projects/${link.project}/tasks/${link.task}`), damaged) : null;
  const [place, holder] = link && task ? [link, link.task] : [locate(chat, cwd), chat.id];
  const views = attempt(() => readHead<Record<string, Section>>(data, `projects/${place.project}/rules`), { all: damaged });
  const rules = views?.[holder] ?? views?.all ?? EMPTY;
  return { place, rules, task, mark: `${rules.mark}/${task?.mark ?? ""}` };
}

/** Asks the model to look again at prompts that it may not have recorded. The count is a lower bound once the last record has left the tail. */
export function unrecorded(log: Candidate[]): string {
  const record = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(record + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${record < 0 ? "At least " : ""}${count} prompt${count > 1 ? "s" : ""}`;
  return count ? `${prompts} came after the last record: check them for new requirements.` : "";
}
