import type { Refusal } from "../intent/refusal.ts";
import type { Sheet, Task } from "../intent/schema.ts";
import { NO_RULES } from "../intent/sheet.ts";
import { readRules, readTasks } from "../ledger/project.ts";
import { EXIT } from "./command.ts";
import { complain } from "./terminal.ts";
import { namedTask, type Workspace } from "./workspace.ts";

/** All that can be read of a project, and why the rest cannot. */
export interface Contents {
  rules: Sheet;
  /** Oldest first. */
  tasks: Task[];
  problems: string[];
}

export function readContents(workspace: Workspace, onlyTask?: string): Contents {
  const problems: string[] = [];
  const report = (problem: unknown): unknown => problems.push((problem as Refusal).message);
  let rules = NO_RULES;
  try {
    rules = readRules(workspace.project);
  } catch (error) {
    report(error);
  }
  const tasks = onlyTask ? [namedTask(workspace, onlyTask)] : [...readTasks(workspace.project, report)].reverse();
  return { rules, tasks, problems };
}

/** What cannot be read counts as data. */
export const holdsData = ({ rules, tasks, problems }: Contents): boolean => rules.items.length + tasks.length + problems.length > 0;

/** Prints what was left out, and gives the exit status. */
export function reportProblems({ problems }: Contents): number {
  for (const problem of problems) complain(`Left out: ${problem}`);
  return problems.length ? EXIT.problem : 0;
}
