// Each kind of stored value: where it is, its schema, and what hooks read of it.
import * as v from "valibot";
import type { ChatId, ProjectId, TaskId, WorktreeId } from "../../core/items/ids.ts";
import { ItemList, Task, TaskIdSchema, TaskPeriod } from "../../core/items/schema.ts";
import { summarizeTask } from "../../core/render/summarize.ts";
import { summarizeRules } from "../../core/render/summarize-rules.ts";
import { keys, type Stored } from "../engine/keyval.ts";
import {
  chatsFolder,
  OUR_NAMES,
  type Project,
  placesFolder,
  projectFolder,
  projectsFolder,
  recentFolder,
  rulesFolder,
  taskFolder,
} from "../engine/paths.ts";

/** In format 1, a list's revision is the number of its file. */
const withRevision = <L extends ItemList>(list: L, number: number): L => ({
  ...list,
  revision: list.revision ?? number,
});

export const storedRules = (here: Project): Stored<ItemList> => ({
  data: here.data,
  folder: rulesFolder(here),
  schema: ItemList,
  upgrade: withRevision,
  summarize: summarizeRules,
});

export const storedTask = (here: Project, id: TaskId): Stored<Task> => ({
  data: here.data,
  folder: taskFolder(here, id),
  schema: Task,
  upgrade: withRevision,
  summarize: summarizeTask,
});

const Hash = v.pipe(v.string(), v.regex(OUR_NAMES.hash));

/** `byToken`: the chat's calls do not name it, so it needs its token again after a compaction. */
const ChatLink = v.object({
  project: v.string(),
  worktree: v.string(),
  task: TaskIdSchema,
  byToken: v.optional(v.boolean()),
});

const ChatState = v.object({
  /** One for each project, the newest last. Format 1 has `link`. */
  links: v.optional(v.array(ChatLink)),
  link: v.optional(ChatLink),
  /** The chat's periods, oldest first. */
  stretches: v.optional(v.array(TaskPeriod)),
  /** A fork has taken over its parent's periods. */
  forked: v.optional(v.boolean()),
  paused: v.optional(v.boolean()),
  /** The newest revision that it had when it was paused. */
  pausedAfter: v.optional(v.number()),
  /** The hashes of the turns that paused and unpaused it. */
  pausedIn: v.optional(v.string()),
  unpausedIn: v.optional(v.string()),
});

export type ChatState = v.InferOutput<typeof ChatState>;

function upgradeChat({ link, ...state }: ChatState): ChatState {
  if (!link) return state;
  const period = { revision: 0, at: 0, project: link.project, task: link.task };
  return { ...state, links: [link], stretches: [period] };
}

export const storedChat = (data: string, chat: ChatId): Stored<ChatState> => ({
  data,
  folder: `${chatsFolder(data)}/${chat}`,
  schema: ChatState,
  upgrade: upgradeChat,
  summarize: ({ links, paused }) => ({ links, paused }),
});

/** The project id that a name points to, where that is not the name's own hash. */
export const storedPlace = (data: string, hash: string): Stored<ProjectId> => ({
  data,
  folder: `${placesFolder(data)}/${hash}`,
  schema: Hash,
});

/** A folder that a project was used from, as hashes: its path, its git folder and its remote. */
const SeenAt = v.object({
  path: Hash,
  git: v.optional(Hash),
  remote: v.optional(Hash),
  /** Of the name that joins the path and the remote. */
  address: v.optional(Hash),
});

const Owner = v.object({
  /**
   * A folder at the path by which an older release named the project is its own only if it was made
   * by this time. A disk with no creation times gives 0, and once a folder has claimed it, this is -1.
   */
  madeBy: v.number(),
  /** Oldest first. */
  seen: v.array(SeenAt),
});

export type SeenAt = v.InferOutput<typeof SeenAt>;

/** Whose a project is. One that has this value has been brought up to format 3. */
export const storedOwner = (here: Project): Stored<v.InferOutput<typeof Owner>> => ({
  data: here.data,
  folder: `${projectFolder(here)}/owner`,
  schema: Owner,
  summarize: ({ madeBy }) => ({ madeBy }),
});

const Recent = v.array(v.object({ task: v.string(), chat: v.string(), at: v.number() }));
type Recent = v.InferOutput<typeof Recent>;

/** Format 1's list of a worktree's last-used tasks. The migration moves it to the log of uses. */
export const storedRecent = (here: Project, worktree: WorktreeId): Stored<Recent> => ({
  data: here.data,
  folder: `${recentFolder(here)}/${worktree}`,
  schema: Recent,
});

export const storedSettings = (data: string): Stored<Record<string, string>> => ({
  data,
  folder: `${data}/store/settings`,
  schema: v.record(v.string(), v.string()),
});

export const projectIds = (data: string): ProjectId[] => keys(projectsFolder(data), OUR_NAMES.hash);
export const chatIds = (data: string): ChatId[] => keys(chatsFolder(data), OUR_NAMES.hash);
export const placeHashes = (data: string): string[] => keys(placesFolder(data), OUR_NAMES.hash);
