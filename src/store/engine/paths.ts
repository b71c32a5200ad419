// @hook-section Hashing and storage
// Where things are in the data folder. A hook spells out the paths that it uses only once.
import type { ChatId, ProjectId, TaskId } from "../../core/items/ids.ts";

/** One project in a data folder. */
export interface Project {
  data: string;
  project: ProjectId;
}

export const keyFile = (data: string): string => `${data}/key.json`;
export const launcherFile = (data: string): string => `${data}/cli.mjs`;
export const logsFolder = (data: string): string => `${data}/candidates`;
export const logFile = (data: string, chat: ChatId): string => `${data}/candidates/${chat}.jsonl`;
export const failuresFolder = (data: string): string => `${data}/failures`;
export const failureFile = (data: string, hook: string): string => `${data}/failures/${hook}.json`;
export const usesFolder = (data: string): string => `${data}/uses`;
export const usesFile = (data: string, project: ProjectId): string =>
  `${data}/uses/${project}.jsonl`;
export const storeFolder = (data: string): string => `${data}/store`;
export const chatsFolder = (data: string): string => `${data}/store/chats`;
export const placesFolder = (data: string): string => `${data}/store/places`;
export const projectsFolder = (data: string): string => `${data}/store/projects`;
export const projectFolder = ({ data, project }: Project): string =>
  `${data}/store/projects/${project}`;
export const rulesFolder = (here: Project): string => `${projectFolder(here)}/rules`;
export const tasksFolder = (here: Project): string => `${projectFolder(here)}/tasks`;
export const taskFolder = (here: Project, task: TaskId): string =>
  `${projectFolder(here)}/tasks/${task}`;

/** One of the files in a value's folder. */
export const numberedFile = (folder: string, number: number): string => `${folder}/${number}.jsonl`;

/** The names that Intent Loop gives. Nothing with another name is ever deleted. */
export const OUR_NAMES = {
  hash: /^[\da-f]{24}$/,
  task: /^t[1-9]\d{0,8}$/,
  log: /^[\da-f]{24}\.jsonl$/,
  failure:
    /^(?:Session(?:Start|End)|UserPromptSubmit|PostCompact|Stop|SubagentStart|Server)\.json$/,
  numbered: /^\d+\.jsonl$/,
  unpublished: /^\d+\.[\da-f]{16}\.tmp$/,
  setAside: /^\d+\.damaged$/,
  /** Left in the data folder by a crash while the key was made, or while `doctor` wrote. */
  leftover: /^(?:key\.json\.[\da-f]{16}|probe-[\da-f]{16}[ab])\.tmp$/,
  /** Left beside a log by a crash while it was trimmed. */
  unfinishedLog: /^[\da-f]{24}\.jsonl\.[\da-f]{16}\.tmp$/,
  /** A backup that is being restored. */
  restoring: /^[\da-f]{24}\.tmp$/,
  /** A store that was set aside with its damaged key. */
  setAsideStore: /^set-aside-\d{13}$/,
};
