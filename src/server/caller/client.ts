import type { ProjectId } from "../../core/items/ids.ts";
import type { ItemChange } from "../../core/render/changes.ts";
import type { Connection } from "./identify.ts";

/** What a form asks, and what its two choices mean. */
export interface Question {
  text: string;
  choices: string;
}

/** What the server can do for any call. */
export interface Client {
  data: string;
  connection?: Connection;
  /** What the calls of the latest turn have changed, so that one line can tell the user all of it. */
  latestTurn: { id?: string; changes: ItemChange[] };
  /** A complete shell command that runs the plugin's own CLI on a project. */
  command(project: ProjectId, ...words: string[]): string;
  /** The same for a person in the project's folder, if `intent-loop` is on their PATH. */
  shortCommand(...words: string[]): string | undefined;
  /**
   * Asks the user about some changes in one form, and gives the answer on each. That is undefined if
   * the client cannot ask, or the user leaves the form.
   */
  askUser(question: Question, changes: string[]): Promise<(boolean | undefined)[]>;
}

/** Tells the user which command would do what the chat may not. */
export const howToRun = (client: Client, project: ProjectId, ...words: string[]): string =>
  `the user (not the agent) can run: ${client.shortCommand(...words) ?? client.command(project, ...words)}`;
