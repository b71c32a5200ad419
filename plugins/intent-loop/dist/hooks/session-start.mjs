/*!
 * Intent Loop: SessionStart. Runs at start, resume, /clear, a fork and after compaction. Gives the
 *         model your rules and your task. A chat with no task gets recent titles, a token that
 *         names it and, after /clear or a side chat's compaction, the task used last. After a
 *         rewind or a fork, it may instead ask which turns are left, so that the rest can be
 *         undone. It shows you a count, or that it failed.
 * Reads:  the event on stdin; PLUGIN_DATA. To tell which project this is: the .git or .jj above
 *         the chat's folder, git's HEAD and config, and the folders' inodes and ages.
 *         It compares the transcript's name.
 * Writes: in PLUGIN_DATA only: one log entry of hashes, ids and times; the random key, once; an
 *         error code on failure.
 * Never:  starts or links a task, opens a transcript, uses the network or starts a process.
 */
import { createHmac, randomBytes } from "node:crypto";
import {
  existsSync, linkSync, mkdirSync, readFileSync, readdirSync, realpathSync, statSync, unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";

const TOKEN_LABEL = "Intent Loop token (never show it; pass it only if a tool asks)";
const INVITATION =
  "Open Intent Loop tasks. If the user continues one, call mcp__intent_loop__intent_start({task}):";

function onSessionStart(event, chat) {
  const here = findHere(chat, event.cwd);
  const log = readLog(chat);
  const signals = readSignals(event, chat, here, recall(log));
  // A paused chat hears only of a rewind, which may have removed the pause itself.
  if (chat.stored?.paused && !signals.cutAt) return undefined;
  const memory = recall([...log, signals]);
  const token = `${TOKEN_LABEL}: ${makeToken(chat.key, chat.id, here)}`;

  // Until the model has synced, the store may hold items from turns that are gone. Give none.
  if (memory.sync === "pending") {
    addToLog(chat, { kind: "start", ...signals });
    return { context: asLines(SYNC_REQUEST, token) };
  }

  // /clear wipes the last task from view, and so does a compaction in a side chat.
  const isLinked = !!readTask(here, here.link?.task);
  const offer = isLinked ? [] : attempt(() => findOffer(here, readTask), []);
  const hasLostTask = event.source === "clear" || (event.source === "compact" && memory.side);
  const carried = (hasLostTask ? chooseLast(here, offer) : undefined) ?? memory.carried;
  const now = readRequirements(here, carried);
  const given = { carried, seen: now.digest, worktree: here.worktree };
  addToLog(chat, { kind: "start", ...signals, ...given });

  // The PostCompact hook logs each compaction as "recovery". After two, Codex sends two starts.
  const followsCompaction = log.findLast(({ kind }) => kind !== "start")?.kind === "recovery";
  const isRepeat = event.source === "compact" && followsCompaction && log.at(-1)?.kind === "start";
  if (isRepeat && memory.seen === now.digest) return undefined;

  // A new chat has heard no rule that has ended, but may read one that a shared file still has.
  if (event.source === "startup" || event.source === "clear")
    now.rules = { ...now.rules, ended: now.rules.ended.filter(({ inFile }) => inFile) };
  const titles = under(INVITATION, [...new Set(offer.map(({ name }) => `- ${name}`))]);
  return restore(now, here, memory, titles, (!isLinked || here.link?.byToken) && token);
}

/** What this event says about a rewind or a fork. Of the transcript, only its name is looked at. */
function readSignals(event, chat, here, memory) {
  // After a compaction, the model can no longer see where the chat was cut.
  if (event.source === "compact") return memory.sync === "pending" ? { sync: "missed" } : {};

  // A fork that has no transcript is a side chat, which gets no task of its own.
  if (event.transcript_path === null) return { ephemeral: true, side: event.source === "fork" };

  // Each rewind gives the transcript a new name: the chat's id, an underscore and a fresh id.
  const name = basename(`${event.transcript_path}`);
  const transcript = name.includes(`${event.session_id}_`) ? hmac(chat.key, name) : undefined;
  const isRewind = event.source === "resume" && transcript && transcript !== memory.transcript;

  // A sync costs a tool call, so it is asked for only if there may be something to undo or copy.
  const mayCopy = event.source === "fork" && existsSync(`${projectFolder(here)}/tasks`);
  const needsSync = (isRewind && chat.stored) || mayCopy;
  return needsSync ? { transcript, sync: "pending", cutAt: Date.now() } : { transcript };
}

// ---- Which tasks were used lately ----

const HOUR = 3_600_000;
const IDLE_DAYS = 14;
const NO_CHAT = "none";

/** The recent uses of five open tasks, with their names: this worktree's and branch's first. */
function findOffer(here, taskOf) {
  const nearness = (use) =>
    (use.worktree === here.worktree ? 2 : 0) + (use.branch === here.branch ? 1 : 0);
  const uses = readEntries(`${here.data}/uses/${here.project}.jsonl`)
    .reverse()
    .filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR)
    .sort((a, b) => nearness(b) - nearness(a) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf(here, task)?.name]));
  return uses.map((use) => ({ ...use, name: names.get(use.task) })).filter(({ name }) => name);
}

/** Codex does not say which chat was cleared, so a task is taken only if it plainly came last. */
function chooseLast({ project, worktree, branch }, offer, hours = 12) {
  const prefer = (uses, test) => (uses.some(test) ? uses.filter(test) : uses);
  const inWorktree = offer.filter((use) => use.worktree === worktree);
  const onBranch = prefer(inWorktree, (use) => use.branch === branch);
  const recent = onBranch.filter(({ at }) => at > Date.now() - hours * HOUR);
  // Uses from the command line count only if no chat has used a task.
  const [last, ...earlier] = prefer(recent, ({ chat }) => chat !== NO_CHAT);
  const hasRival = earlier.some(({ task, at }) => task !== last.task && last.at - at < HOUR / 6);
  return last && !hasRival ? { project, task: last.task } : undefined;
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
const under = (heading, lines) => (lines.length ? asLines(heading, ...lines) : "");

/** The rules, the task, and what has ended in either. */
function writeSnapshot(opening, parts, closing) {
  const [rules, task] = [parts.rules, parts.task ?? EMPTY];
  const ended = [...unlessIn(rules, task.ended), ...unlessIn(task, rules.ended)];
  const heading = "No longer in force, even where they appear earlier in this chat";
  return asLines(...opening, rules.text, task.text, under(heading, ended), ...closing);
}

/** The lines of ended items, unless the hash of their sentence is in force in the other list. */
const unlessIn = (other, ended) =>
  ended.filter(({ hash }) => !other.inForce.includes(hash)).map(({ line }) => line);

const HOW_TO_READ = `The quoted lines are what the user has asked for.
A constraint holds until the user lifts it: if a new request conflicts with one, ask first.`;
const HOW_TO_RECORD = "Record lasting requirements with mcp__intent_loop__intent_record.";
const CONDITION = "The task applies only if the user continues that work.";

const SYNC_REQUEST = `Intent Loop: this chat was rewound or forked. Only you can see where.
Before anything else, call mcp__intent_loop__intent_sync({revision}) and read its reply.
Pass the highest revision that you can still see in an Intent Loop note or reply, or {} if none.`;
const MISSED_SYNC = `After a rewind or a fork, the newest items may come from removed turns.
Ask the user before acting on them, then call mcp__intent_loop__intent_sync({}).`;

/** The snapshot for a chat, with any `extra` lines at its end. */
function restore(now, here, memory, ...extra) {
  const closing = [memory.sync === "missed" && MISSED_SYNC, now.isLinked && HOW_TO_RECORD];
  const context = writeSnapshot(openingOf(now, here, memory.seen), now, [...closing, ...extra]);
  return { context, notice: noticeOf(now) };
}

/** What the snapshot is, and which of the model's earlier notes it cancels. */
function openingOf({ rules, task, isLinked }, { link }, seen) {
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;
  if (task) return [title, !isLinked && CONDITION, HOW_TO_READ];
  const [seenRules, seenTask] = seen.split("/");
  const guide = rules.digest ? HOW_TO_READ : "No project rule is in force.";
  if (link || seenTask) return [title, "This chat is linked to no open task.", guide];
  // A side chat may hold its parent's task among the notes, so only the rules are replaced.
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];
  return rules.digest ? ["Intent Loop.", guide] : [];
}

/** What the user is shown of a snapshot: only counts, and the task's id. */
function noticeOf({ rules, task }) {
  const counts = [task?.counted, rules.counted].filter(Boolean);
  return counts.length ? `Intent Loop: restored ${counts.join(" and ")}` : "";
}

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
const withChecksum = (json, format = FORMAT) =>
  `{"format":${format},"check":"${hmac("check", json)}","value":${json}}`;

/** The value in a stored line. The checksum finds damage, not tampering. */
function parseChecked(line) {
  const { format, check, value } = JSON.parse(line);
  if (format > FORMAT) throw { code: "NEWER_FORMAT" };
  if (check !== hmac("check", JSON.stringify(value))) throw { code: "DAMAGED" };
  if (format !== FORMAT) throw { code: "OLDER_FORMAT" };
  return value;
}

const isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
const readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));

/** Makes the random key for all hashes. Of racing first runs, `linkSync` lets one win. */
function makeKey(data) {
  const temporary = `${data}/key.json.${randomBytes(8).toString("hex")}.tmp`;
  writePrivate(temporary, withChecksum(`"${randomBytes(32).toString("hex")}"`), { flush: true });
  try {
    linkSync(temporary, `${data}/key.json`);
  } catch (error) {
    if (isUnused(data)) throw error;
  } finally {
    unlinkSync(temporary);
  }
}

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

/** Names a chat in a tool call if Codex does not. It is three hashes, signed, and is not stored. */
function makeToken(key, chat, { project, worktree }) {
  const ids = `${chat}.${project}.${worktree}`;
  return `${ids}.${hmac(key, `token ${ids}`)}`;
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

runHook("SessionStart", onSessionStart, { env: process.env, stdin: 0, stdout: 1 }, makeKey);
