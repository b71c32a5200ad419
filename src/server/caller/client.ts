import type { ProjectId } from "../../core/items/ids.ts";
import type { Connection } from "./identify.ts";

/** What the server can do for any call. */
export interface Client {
  data: string;
  connection?: Connection;
  /** A complete shell command that runs the plugin's own CLI on a project. */
  command(project: ProjectId, ...words: string[]): string;
  /** The same for a person in the project's folder, if `intent-loop` is on their PATH. */
  shortCommand(...words: string[]): string | undefined;
  /**
   * Asks the user about some changes, each by itself, and gives each answer by its id. There is none
   * if the client cannot ask, or the user leaves the form.
   */
  askUser(
    question: string,
    changes: Map<string, string>,
    label: string,
  ): Promise<Map<string, boolean>>;
}
