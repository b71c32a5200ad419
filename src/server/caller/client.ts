import type { ProjectId } from "../../core/items/ids.ts";
import type { Connection } from "./identify.ts";

/** What the server can do for any call. */
export interface Client {
  data: string;
  connection?: Connection;
  /** A complete shell command that runs the plugin's own CLI on a project. */
  command(project: ProjectId, ...words: string[]): string;
  /**
   * Asks the user about some changes, each by itself, and gives the ids of those that got a yes.
   * None does if the client cannot ask.
   */
  askUser(question: string, changes: Map<string, string>, label: string): Promise<string[]>;
}
