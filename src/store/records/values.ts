// Each kind of stored value: where it is, its schema, and what hooks read of it.
import * as v from "valibot";
import type { ChatId, ProjectId, TaskId } from "../../core/items/ids.ts";
import { ItemList, Task, TaskIdSchema, TaskPeriod } from "../../core/items/schema.ts";
import { summarizeRules, summarizeTask } from "../../core/render/summarize.ts";
import { keys, type Stored } from "../engine/keyval.ts";
import {
  chatsFolder,
  OUR_NAMES,
  type Project,
  placesFolder,
  projectFolder,
  projectsFolder,
  rulesFolder,
  taskFolder,
} from "../engine/paths.ts";

export const storedRules = (here: Project): Stored<ItemList> => ({
  data: here.data,
  folder: rulesFolder(here),
  schema: ItemList,
  summarize: summarizeRules,
});

export const storedTask = (here: Project, id: TaskId): Stored<Task> => ({
  data: here.data,
  folder: taskFolder(here, id),
  schema: Task,
  summarize: summarizeTask,
});

const Hash = v.pipe(v.string(), v.regex(OUR_NAMES.hash));

/** `byToken`: the chat's calls do not name it, so it needs its token again after a compaction. */
export const ChatLink = v.object({
  project: v.string(),
  worktree: v.string(),
  task: TaskIdSchema,
  byToken: v.optional(v.boolean()),
});

export const ChatState = v.object({
  /** One for each project, the newest last. */
  links: v.optional(v.array(ChatLink)),
  /** Oldest first. */
  periods: v.optional(v.array(TaskPeriod)),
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

export const storedChat = (data: string, chat: ChatId): Stored<ChatState> => ({
  data,
  folder: `${chatsFolder(data)}/${chat}`,
  schema: ChatState,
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
  /** Of the name that joins the path and the remote. */
  address: v.optional(Hash),
});

export type SeenAt = v.InferOutput<typeof SeenAt>;

/** The folders that a project was used from, oldest first. No hook reads it. */
export const storedOwner = (here: Project): Stored<{ seen: SeenAt[] }> => ({
  data: here.data,
  folder: `${projectFolder(here)}/owner`,
  schema: v.object({ seen: v.array(SeenAt) }),
  summarize: () => null,
});

export const storedSettings = (data: string): Stored<Record<string, string>> => ({
  data,
  folder: `${data}/store/settings`,
  schema: v.record(v.string(), v.string()),
});

export const projectIds = (data: string): ProjectId[] => keys(projectsFolder(data), OUR_NAMES.hash);
export const chatIds = (data: string): ChatId[] => keys(chatsFolder(data), OUR_NAMES.hash);
export const placeHashes = (data: string): string[] => keys(placesFolder(data), OUR_NAMES.hash);
