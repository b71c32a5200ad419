/*!
 * Intent Loop: SubagentStart. Runs when the agent starts a subagent. Gives it the project rules
 *         and the task's constraints and rejections.
 * Reads:  the event on stdin; PLUGIN_DATA. To tell which project this is: the .git or .jj above
 *         the chat's folder, git's HEAD and config, and the folders' inodes and ages.
 * Writes: in PLUGIN_DATA only: one log entry with the time; an error code on failure.
 * Never:  writes an item, opens a transcript, uses the network or starts a process.
 */
import { createHmac } from "node:crypto";
import {
  existsSync, mkdirSync, readFileSync, readdirSync, realpathSync, statSync, writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";

const HELPER = "You are a helper: keep to these. Orders about delegating bind only the main agent.";

function onSubagentStart(event, chat) {
  const { sync, carried } = recall(readLog(chat));
  const { rules, task, isLinked } = readRequirements(findHere(chat, event.cwd), carried);
  addToLog(chat, { kind: "helper", hasHelpers: true });

  // Until a rewind is synced, the task may hold items from turns that are gone.
  const ofTask = sync !== "pending" && (task?.forHelper ?? task?.text);
  if (!rules.text && !ofTask) return undefined;
  const opening = [`Intent Loop${task?.title ?? ""}.`, ofTask && !isLinked && CONDITION];
  return { context: asLines(...opening, HOW_TO_READ, rules.text, ofTask, HELPER) };
}

// ---- The rules and the task ----

/** Where a chat is, as hashes, and the task that the model has linked it to there, if any. */
function findHere(chat, cwd) {
  // A chat whose folder is gone stays where it last linked.
  const links = chat.stored?.links ?? [];
  const last = links.at(-1);
  const here = last && !existsSync(cwd) ? { data: chat.data, ...last } : locate(chat, cwd);
  return { ...here, link: links.find(({ project }) => project === here.project) };
}

/** The text that the server has stored for a task. Null for one that is closed or forgotten. */
function readTask(here, id) {
  const stored = id && attempt(() => readFirstLine(`${projectFolder(here)}/tasks/${id}`), UNREAD);
  return stored ? { ...stored, id } : null;
}

/** The rules, and the open task that a chat is linked to here, or else the one that it carries. */
function readRequirements(here, carried) {
  const linked = readTask(here, here.link?.task);
  const task = linked ?? (carried?.project === here.project ? readTask(here, carried.task) : null);
  const rules = attempt(() => readFirstLine(`${projectFolder(here)}/rules`), UNREAD) ?? EMPTY;
  return { rules, task, isLinked: !!linked, digest: `${rules.digest}/${task?.digest ?? ""}` };
}

// ---- What the model is told ----

/** The server stores each list as finished `text`, with a `digest` that changes when that does. */
const EMPTY = { digest: "", text: "", ended: [], inForce: "" };
const UNREAD = { ...EMPTY, digest: "unread", text: "Not shown: items in an unreadable file." };

const asLines = (...lines) => lines.filter(Boolean).join("\n");

const HOW_TO_READ = `The quoted lines are what the user has asked for.
A constraint holds until the user lifts it: if a new request conflicts with one, ask first.`;
const CONDITION = "The task applies only if the user continues that work.";

// ---- Which project a folder belongs to ----

/** A folder has up to three fingerprints. The first with data wins; a new project has the last. */
function locate(store, cwd) {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  const own = fingerprintsOf(repository).flatMap((each) => (each ? projectNamed(store, each) : []));
  const found = own.find((id) => existsSync(projectFolder({ data, project: id })));
  const project = found ?? own.at(-1);
  // A detached HEAD counts as one branch, whatever its commit.
  const head = readText(`${repository.pointer ?? repository.git}/HEAD`);
  const branch = hmac(key, head.startsWith("ref:") ? head : "");
  return { data, project, worktree: hmac(key, repository.name), branch, repository };
}

/** A project's id is a fingerprint's hash, unless the server has pointed that at another id. */
const projectNamed = ({ data, key }, name) =>
  readFirstLine(`${data}/store/places/${hmac(key, name)}`) ?? hmac(key, name);

/** The repository at or above a folder, or else the folder. `name` is git's for a worktree. */
function findRepository(start, folder = start) {
  const dotGit = `${folder}/.git`;
  if (stat(dotGit)?.isFile()) return followPointer(dotGit);
  const isTop = existsSync(`${dotGit}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  if (!isTop && folder !== dirname(folder)) return findRepository(start, dirname(folder));
  const root = isTop ? folder : start;
  return { root, git: `${root}/.git`, name: "" };
}

/** In a worktree or a submodule, `.git` is a file that points into the main git folder. */
function followPointer(dotGit) {
  const pointer = resolve(dirname(dotGit), readText(dotGit).replace("gitdir: ", ""));
  // Only a worktree has a file `commondir`, which gives the way back to the main git folder.
  const wayBack = readText(`${pointer}/commondir`);
  const target = resolve(pointer, wayBack);
  const git = existsSync(target) ? realpathSync.native(target) : target;
  // A submodule is one project, whichever worktree it is in.
  const shared = git.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");
  const root = basename(shared) === ".git" ? dirname(shared) : shared;
  return { root, git, name: wayBack ? basename(pointer) : "", pointer };
}

/** The inodes of the folder and of .git survive a rename. Path and remote survive a new clone. */
function fingerprintsOf({ root, git }) {
  if (!existsSync(`${git}/HEAD`)) return [inodeOf(root) ?? `${root} from nowhere`];
  // Git writes the file `description` once, so it gives an age even where the disk keeps none.
  const age = Math.floor(stat(`${git}/description`)?.mtimeMs ?? bornAt(git));
  const address = `${root} from ${remoteOf(git) ?? age}`;
  return [inodeOf(root), inodeOf(git, bornAt(git) || age), address];
}

const bornAt = (folder) => Math.floor(stat(folder)?.birthtimeMs ?? 0);
const inodeOf = (folder, made = bornAt(folder)) =>
  made ? `inode ${stat(folder)?.ino} made ${made}` : undefined;

/** The address of "origin", or else of the first remote, without its scheme, password or ".git". */
function remoteOf(git) {
  // Comments and quotes are no part of a value, and names have no letter case.
  const config = readText(`${git}/config`).replace(/(^|\s)[#;].*|"/g, "");
  const section = config.match(/\[remote origin\][^[]*/i) ?? config.match(/\[remote [^[]*/i);
  const url = section?.[0].match(/\surl\s*=\s*(.*\S)/i)?.[1];
  return url?.replace(/^\w+:\/\/|[^/]*@|(\.git)?\/*$/g, "").replace(":", "/");
}

// ---- Running a hook ----

const TROUBLE = "Intent Loop: something failed, so items may be missing. Run `intent-loop doctor`.";
const OUTDATED = "Intent Loop: nothing is restored until `intent-loop install` upgrades its data.";

/** The code of the last error. A message could quote the input, so none is kept. */
let failure = "";

/** Runs a step that may fail. If it does, its error code is noted and the result is `fallback`. */
function attempt(step, fallback) {
  try {
    return step();
  } catch (error) {
    failure = codeOf(error);
    return fallback;
  }
}

/**
 * Runs a hook's work. In a chat that the user has paused, only SessionStart's runs. It may answer
 * with `context` for the model and a `notice` for the user. Whatever happens, Codex goes on.
 */
function runHook(hook, work, io, onFirstUse) {
  failure = "";
  const event = attempt(() => JSON.parse(new TextDecoder().decode(readFileSync(io.stdin))));
  const data = attempt(() => io.env.PLUGIN_DATA) ?? "";
  const answer = attempt(() => {
    if (!event || !isAbsolute(data)) return undefined;
    if (isUnused(data)) onFirstUse?.(data);
    if (isUnused(data)) return undefined;
    const key = readKey(data);
    const id = hmac(key, event.session_id);
    const stored = readFirstLine(`${data}/store/chats/${id}`);
    const chat = { data, key, id, stored, logFile: `${data}/candidates/${id}.jsonl` };
    return stored?.paused && hook !== "SessionStart" ? undefined : work(event, chat);
  });

  const isOutdated = failure === "OLDER_FORMAT" && /Start|Prompt/.test(hook);
  const { context = isOutdated ? OUTDATED : "", notice } = answer ?? {};
  const settings = notice ? attempt(() => readFirstLine(`${data}/store/settings`)) : null;
  const output = { continue: true, suppressOutput: true };
  if (notice && settings?.notices !== "off") output.systemMessage = notice;
  // The two hooks that restore a chat's items do not fail in silence, even with notices off.
  if (event && failure && /SessionStart|Prompt/.test(hook))
    output.systemMessage = isOutdated ? OUTDATED : TROUBLE;
  if (context) output.hookSpecificOutput = { hookEventName: hook, additionalContext: context };
  attempt(() => writeFileSync(io.stdout, JSON.stringify(output)));

  if (!failure || !isAbsolute(data)) return;
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  attempt(() => writePrivate(`${data}/failures/${hook}.json`, trace));
}

const readLog = (chat) => attempt(() => readEntries(chat.logFile), []);
const addToLog = (chat, entry) => attempt(() => appendEntry(chat.logFile, entry));

// ---- Hashing and storage ----

const projectFolder = ({ data, project }) => `${data}/store/projects/${project}`;
const codeOf = (error) => error.code ?? error.name;
const stat = (path) => statSync(path, { throwIfNoEntry: false });
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);
const readText = (file) => (existsSync(file) ? readFileSync(file, "utf8").trim() : "");

/** A hook writes every file through this function. Only you can read them. */
function writePrivate(file, text, options) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { mode: 0o600, ...options });
}

/** HMAC-SHA-256, cut to 96 bits. */
const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex").slice(0, 24);

const FORMAT = 4;

/** The value in a stored line. The checksum finds damage, not tampering. */
function parseChecked(line) {
  const { format, check, value } = JSON.parse(line);
  if (format > FORMAT) throw { code: "NEWER_FORMAT" };
  if (check !== hmac("check", JSON.stringify(value))) throw { code: "DAMAGED" };
  if (format !== FORMAT) throw { code: "OLDER_FORMAT" };
  return value;
}

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
function highestListed(folder) {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** The first line of a value's newest file, which the server writes for the hooks. */
function readFirstLine(folder) {
  // An interrupted listing can miss both a new file and the one that it replaces, so look again.
  const number = highestListed(folder) || highestListed(folder);
  if (!number) return null;
  try {
    const bytes = readFileSync(`${folder}/${number}.jsonl`);
    return parseChecked(bytes.toString("utf8", 0, bytes.indexOf("\n")));
  } catch (error) {
    if (highestListed(folder) === number) throw error;
    // A writer has just replaced the file.
    return readFirstLine(folder);
  }
}

const isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
const readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));

/** Adds an entry to a log. The line breaks keep a torn line from damaging the next. */
const appendEntry = (file, entry) =>
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });

/** A log's entries, oldest first. They hold hashes, ids and times, and none of your words. */
function readEntries(file) {
  const lines = readText(file).split("\n");
  return lines.flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return []; // A crash has torn this line.
    }
  });
}

/**
 * What a chat's log remembers: the latest value of each field.
 *   seen     hashes of what the model was last given, as "RULES/TASK"; "/" is nothing
 *   sync     after a rewind or a fork: "pending" until the model says where the chat was cut
 *   carried  a task from before /clear, which applies only if the user continues that work
 */
const recall = (log) => Object.assign({ seen: "/" }, ...log);

runHook("SubagentStart", onSubagentStart, { env: process.env, stdin: 0, stdout: 1 });
