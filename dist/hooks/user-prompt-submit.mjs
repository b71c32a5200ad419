/*!
 * Intent Loop: UserPromptSubmit. Runs when you send a prompt. Gives the model your items if they
 *         changed or were lost, and gives them to a /review. It then shows you the task's id and a
 *         count of the items, unless you have turned notices off. After a rewind or a fork, it may
 *         ask the model to sync instead.
 * Reads:  the event on stdin; PLUGIN_DATA; to tell which project this is, the .git or .jj at or
 *         above the chat's folder, git's record of the worktree, and the top folder's inode and
 *         age. It compares the transcript's name.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time, the prompt's
 *         length and hashes of the prompt, the turn id and the items; in a second log, the id of
 *         the task in use, with the time and hashes of the chat and the worktree;
 *         shorter copies of those two logs when they get long; the key, once, by way of a temporary
 *         file; the time and an error code if a step fails.
 * Never:  stores, blocks or interprets the prompt, opens a transcript, uses the network or starts
 *         a process.
 */
import { createHmac, randomBytes } from "node:crypto";
import {
  closeSync, existsSync, linkSync, mkdirSync, openSync, readFileSync, readSync, readdirSync,
  realpathSync, statSync, unlinkSync, writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";

function onPrompt(event, chat) {
  // A subagent's prompt is written by the agent, so it is no sign that the user spoke.
  if (event.agent_id) return undefined;
  const { prompt } = event;
  if (typeof prompt !== "string") throw fault("BAD_INPUT");

  const log = readLog(chat);
  const memory = recall(log);
  const here = attempt(() => findHere(chat, event.cwd));
  const now = here && readRequirements(chat, here, memory.carried);
  const awaitsSync = memory.sync === "pending";
  if (isReview(event)) return now && briefReviewer(now, awaitsSync);

  // The only use of the prompt: it is hashed and measured.
  const trace = {
    event: hmac(chat.key, `${event.turn_id}`),
    hash: hmac(chat.key, prompt),
    length: prompt.length,
  };
  attempt(() => trimLog(logFile(chat.data, chat.id), log));
  addToLog(chat, { kind: "prompt", ...trace, seen: awaitsSync ? undefined : now?.mark });
  if (now?.isLinked) attempt(() => noteUse(chat, here, now));

  if (awaitsSync) return { context: SYNC_REQUEST };
  return now && now.mark !== memory.seen ? restore(now, memory, log, []) : undefined;
}

/** Codex writes a review's prompt itself, and names its transcript after an id of its own. */
function isReview(event) {
  const name = basename(`${event.transcript_path}`, ".jsonl");
  const endsInAnId = /[\da-f-]{36}$/.test(name);
  return endsInAnId && !name.includes(event.session_id);
}

/** The reviewer has no history to cancel. Until a rewind is synced, it gets only the rules. */
function briefReviewer(now, awaitsSync) {
  const task = awaitsSync ? null : now.task;
  if (!task && !now.rules.total) return undefined;
  const condition = task && !now.isLinked ? CONDITION : "";
  const opening = [`Intent Loop${task?.title ?? ""}.`, condition, HOW_TO_READ];
  return writeSnapshot(opening, { ...now, task }, ["Review the work against these."], chooseLines);
}

/** Lets a later chat in this worktree be offered the task. */
function noteUse(chat, here, now) {
  const file = usesFile(chat.data, here.project);
  appendEntry(file, { task: now.task?.id, chat: chat.id, worktree: here.worktree });
  trimUses(file);
}

// ---- What is in force for a chat ----

/** Stands in for an unreadable summary. The model is told "Not shown: items in a damaged file". */
const damaged = () => ({ ...EMPTY, mark: "damaged", hidden: "items in a damaged file" });

/**
 * The tasks that the model has linked this chat to, one for each project. "Format 1" is the older
 * way of storing data, which is still read. In it, a chat has a single `link`.
 */
const linksOf = ({ stored }) => stored?.links ?? (stored?.link ? [stored.link] : []);

/**
 * Where a chat is: the data folder, and the ids of its project and worktree. If its folder is gone,
 * the ids are those of its last link, and `gitFolder`, which `locate` adds, is unknown.
 */
function findHere(chat, cwd) {
  const lastLink = linksOf(chat).at(-1);
  if (!lastLink || existsSync(cwd)) return locate(chat, cwd);
  return { data: chat.data, project: lastLink.project, worktree: lastLink.worktree };
}

/** The chat's link in this project, if it has one, and the linked task, if that is still open. */
function readLink(chat, here) {
  const link = linksOf(chat).find(({ project }) => project === here.project);
  return { link, linkedTask: link ? readTask(here, link.task) : null };
}

/**
 * The project's rules and the chat's task. A chat that is not linked to an open task may still
 * carry one from before /clear.
 */
function readRequirements(chat, here, carried) {
  const { link, linkedTask } = readLink(chat, here);
  const carriesTaskHere = carried?.project === here.project;
  const task = linkedTask ?? (carriesTaskHere ? readTask(here, carried.task) : null);

  // A rule that the user has not confirmed applies only to its "holder": the task in which it was
  // recorded, or the chat if that was linked to none. Beside the confirmed rules, a chat is given
  // those of one holder. `holders` lists the choices, the first choice first:
  //   a linked chat            [its task]
  //   a chat carrying a task   [itself, that task]
  //   any other chat           [itself]
  const holders = [];
  if (!linkedTask) holders.push(chat.id);
  if (task) holders.push(task.id);
  const rules = attempt(() => readRulesSummary(here, holders), damaged());

  // `mark` is "RULES/TASK", a hash of each. Once a chat is given them, it is logged as `seen`.
  return { rules, task, link, isLinked: !!linkedTask, mark: `${rules.mark}/${task?.mark ?? ""}` };
}

/** The tasks that this run has read, by id, so that none is read twice. */
const tasksRead = new Map();

/** Null for a task that is closed or forgotten. One that cannot be read is given as damaged. */
function readTask(here, id) {
  const read = () => readTaskSummary(here, id);
  if (!tasksRead.has(id)) tasksRead.set(id, attempt(read, { ...damaged(), id }));
  return tasksRead.get(id);
}

// ---- What a chat is told ----

/**
 * The snapshot for a chat, with any `extra` lines at its end. `log` was read before this hook added
 * its entry, so `memory.seen` says what the model held until now.
 */
function restore(now, memory, log, extra) {
  const warning = memory.sync === "missed" ? MISSED_SYNC : "";
  const reminders = now.isLinked ? [promptsSinceRecord(log), HOW_TO_RECORD] : [];
  const closing = [warning, ...reminders, ...extra];
  return writeSnapshot(openingOf(now, memory.seen), now, closing, chooseLines);
}

/** What the snapshot is, and which of the model's earlier notes it cancels. */
function openingOf({ rules, task, link, isLinked }, seen) {
  // A task's `title` brings its own comma, as in: Intent Loop, task t1 "CSV", revision 3.
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;

  // The chat has a task. If it only carries it, the task applies on condition.
  if (task) return [title, isLinked ? "" : CONDITION, HOW_TO_READ];

  // `seen` is "RULES/TASK": the marks of what the model was last given, each empty if it was none.
  const [seenRules, seenTask] = seen.split("/");

  // The mark of the rules is empty only if there is nothing at all to say of them.
  const hasRules = rules.mark !== "";
  const guide = hasRules ? HOW_TO_READ : "No project rule is in force.";

  // The chat has no task now. It had one if it still has a link, whose task must then have been
  // closed or forgotten, or if the model was last given a task.
  const hadTask = link || seenTask;
  if (hadTask) return [title, "This chat is linked to no open task.", guide];

  // The chat holds an earlier list of rules. Only that is replaced, not all the notes, because a
  // side chat may have its parent's task among them.
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];

  // The chat holds nothing, so with no rules there is nothing to say.
  return hasRules ? ["Intent Loop.", guide] : [];
}

/**
 * Tells the model how many prompts have come since it last recorded an item. The prompt hook cuts
 * old entries from a long log, so if no record is left there, the count is given as "At least".
 */
function promptsSinceRecord(log) {
  // With no record in the log, the index is -1, so the whole log is counted.
  const recordIndex = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(recordIndex + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${recordIndex < 0 ? "At least " : ""}${plural(count, "prompt")}`;
  return count ? `${prompts} came after the last record: add any lasting requirement missed.` : "";
}

// ---- Fitting the lines into one snapshot ----

/**
 * A snapshot's size in bytes. `headings` is kept free for the headings and the counts, and
 * `withdrawn` is what withdrawn items may take even when not all the others fit.
 */
const SNAPSHOT_BYTES = { all: 9000, headings: 360, withdrawn: 2100 };

/**
 * The server keeps a summary of the rules and of each task. This is one with nothing in it.
 * A task's also has a `name`, as in `t1 "CSV"`, and a `title`, as in `, task t1 "CSV", revision 3`.
 *   mark       a hash that changes whenever the rest does
 *   lines      what is in force on the user's word, most important first
 *   firm       how many of the first lines are constraints and rejections
 *   total      how many lines belong under its heading: `lines`, `done` and any that were not kept
 *   inForce    a short hash of each sentence that is in force
 *   withdrawn  the newest items that were dropped or replaced
 *   done       the newest finished items that still stand
 *   accepted   the newest finished items that the user has signed off
 *   hidden     counts of what is never spelled out, such as "2 agent assumptions"
 */
const EMPTY = {
  mark: "",
  lines: [],
  firm: 0,
  total: 0,
  inForce: "",
  withdrawn: [],
  done: [],
  accepted: [],
  hidden: "",
};

/**
 * The text for the model, and a notice for the user that holds only counts and the task's id.
 * `choose` picks the lines that fit: it is `chooseLines` in every hook but the one for subagents.
 */
function writeSnapshot(opening, { rules, task }, closing, choose) {
  const frame = byteLength([...opening, ...closing].join("\n")) + SNAPSHOT_BYTES.headings;
  const shown = choose(rules, task ?? EMPTY, SNAPSHOT_BYTES.all - frame);

  // A part that does not apply comes out empty, and `filter(Boolean)` drops it.
  const more = shown.leftOut ? `${shown.leftOut} more of the user's items` : "";
  const counts = [more, task?.hidden, rules.hidden].filter(Boolean).join(", ");
  const body = [
    ...under("Project rules", shown.rules),
    ...under("This task", shown.task),
    ...under("No longer in force, even where they appear earlier in this chat", shown.ended),
    counts ? `Not shown: ${counts}. Read them with mcp__intent_loop__intent_show.` : "",
  ];
  const context = [...opening, ...body, ...closing].filter(Boolean).join("\n");

  const ofTask = task ? `${plural(shown.task.length, "item")} of ${task.id}` : "";
  const ofRules = shown.rules.length ? plural(shown.rules.length, "rule") : "";
  const restored = [ofTask, ofRules].filter(Boolean).join(" and ");
  return { context, notice: restored ? `Intent Loop: restored ${restored}` : "" };
}

const under = (heading, lines) => (lines.length ? [heading, ...lines] : []);

/** Puts all the lines in order of importance, and keeps as many as fit in `room` bytes. */
function chooseLines(rules, task, room) {
  const withdrawnItems = unlessInForce(task.withdrawn, rules);
  const withdrawnRules = unlessInForce(rules.withdrawn, task);
  const withdrawn = takeTurns(withdrawnItems, withdrawnRules);
  const accepted = unlessInForce(task.accepted, rules);

  // The newest withdrawn lines go first, so that a full snapshot cannot crowd them all out.
  const newestWithdrawn = linesThatFit(withdrawn, SNAPSHOT_BYTES.withdrawn);
  const olderWithdrawn = withdrawn.slice(newestWithdrawn.length);
  const live = takeTurns(rules.lines, task.lines);
  const inOrder = [...newestWithdrawn, ...live, ...olderWithdrawn, ...task.done, ...accepted];
  const fitting = new Set(linesThatFit(inOrder, room));

  // No two lines are alike, as each has its item's id. Under each heading they keep their order.
  const fits = (line) => fitting.has(line);
  const shownRules = rules.lines.filter(fits);
  const shownItems = [...task.lines, ...task.done].filter(fits);
  const ended = [...withdrawnItems, ...withdrawnRules, ...accepted].filter(fits);

  // The model is told how many lines are missing. A `total` is how many belong under "Project
  // rules" or "This task", even those that the server did not keep because the list was too long.
  const missingRules = rules.total - shownRules.length;
  const missingItems = task.total - shownItems.length;

  // Accepted items are in no `total`, as they go under "No longer in force". They are counted too,
  // so that the model does not redo them. Withdrawn items ask nothing of it, and are not counted.
  const missingAccepted = accepted.filter((line) => !fits(line)).length;
  const leftOut = missingRules + missingItems + missingAccepted;
  return { rules: shownRules, task: shownItems, ended, leftOut };
}

/** The first lines, as many as fit whole. */
function linesThatFit(lines, room) {
  const fitting = [];
  let used = 0;
  for (const line of lines) {
    used += byteLength(line) + 1;
    if (used > room) break;
    fitting.push(line);
  }
  return fitting;
}

/** Two lists in one order that is fair to both: the one that has used fewer bytes goes next. */
function takeTurns(firstLines, secondLines) {
  const first = { rest: [...firstLines], used: 0 };
  const second = { rest: [...secondLines], used: 0 };
  const taken = [];
  while (first.rest.length && second.rest.length) {
    const next = first.used <= second.used ? first : second;
    next.used += byteLength(next.rest[0]) + 1;
    taken.push(next.rest.shift());
  }
  return [...taken, ...first.rest, ...second.rest];
}

/** A sentence that ended in the task may be in force as a rule, and the other way round. */
function unlessInForce(ended, other) {
  // `inForce` is a text of hashes with spaces between, and each ended line has its sentence's hash.
  // A line that was stored in format 1 has no hash, and is always kept.
  const isInForce = ({ hash }) => !!hash && other.inForce.includes(hash);
  return ended.filter((each) => !isInForce(each)).map(({ line }) => line);
}

// ---- What the model is told around the items ----

const HOW_TO_READ = `The quoted lines are the user's standing requests.
A constraint holds until the user lifts it: if a new request conflicts with one, ask first.`;

const HOW_TO_RECORD = "Record lasting requirements with mcp__intent_loop__intent_record.";

const CONDITION = "The task applies only if the user continues that work.";

const SYNC_REQUEST = `Intent Loop: this chat was rewound or forked. Only you can see where.
Before anything else, call mcp__intent_loop__intent_sync({revision}) and read its reply.
Pass the highest revision that you can still see in an Intent Loop note or reply, or {} if none.`;

const MISSED_SYNC = `After a rewind or a fork, the newest items may come from removed turns.
Ask the user before acting on them, then call mcp__intent_loop__intent_sync({}).`;

// ---- Reading the event ----

const INPUT_LIMIT = { bytes: 32_000_000, brackets: 1000 };

/**
 * The JSON event on stdin. Reading stops at its closing brace, because stdin may stay open.
 * Input over the limit is drained and thrown away.
 */
function readEvent() {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65_536);
  const scan = { opened: 0, closed: 0, inString: false, afterBackslash: false };
  let json = "";
  let bytes = 0;
  while (true) {
    const chunk = buffer.subarray(0, readInput(buffer));
    countBrackets(chunk, scan);
    const isLast = chunk.length === 0 || (scan.opened > 0 && scan.closed >= scan.opened);
    bytes += chunk.length;
    // With `stream`, a character that is cut in two waits for the next chunk.
    if (bytes <= INPUT_LIMIT.bytes) json += decoder.decode(chunk, { stream: !isLast });
    if (isLast) break;
  }
  const isTooLarge = bytes > INPUT_LIMIT.bytes || scan.opened > INPUT_LIMIT.brackets;
  if (isTooLarge) throw fault("INPUT_TOO_LARGE");
  const event = JSON.parse(json);
  if (typeof event?.session_id !== "string" || !event.session_id) throw fault("BAD_INPUT");
  return event;
}

/** Reads some bytes from stdin, and waits if there are none yet. */
function readInput(buffer) {
  while (true) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(5);
    }
  }
}

/** Counts the brackets that open and close outside JSON's strings. */
function countBrackets(chunk, scan) {
  for (let at = 0; at < chunk.length; at++) {
    const char = String.fromCharCode(chunk[at]);

    // The character after a backslash is passed over, so that an escaped quote ends no string.
    if (scan.afterBackslash) scan.afterBackslash = false;
    else if (char === "\\") scan.afterBackslash = true;
    else if (char === '"') scan.inString = !scan.inString;
    else if (!scan.inString && "{[".includes(char)) scan.opened++;
    else if (!scan.inString && "}]".includes(char)) scan.closed++;
  }
}

// ---- Running a hook ----

/** The code of the last error. A message could quote the input, so none is kept. */
let failure = "";

/**
 * Runs a hook's work, unless the user has paused Intent Loop in this chat. The work may answer
 * with `context` for the model and a `notice` for the user. Whatever happens, Codex goes on.
 */
function runHook(hook, work) {
  // Deno throws if it has not been allowed to read the variable.
  const data = attempt(() => process.env.PLUGIN_DATA) ?? "";
  const answer = attempt(() => {
    const event = readEvent();
    if (!isAbsolute(data)) throw fault("NO_DATA_FOLDER");
    const key = loadKey(data);
    const id = hmac(key, event.session_id);
    const stored = readFirstLine(chatFolder(data, id));
    return stored?.paused ? undefined : work(event, { data, key, id, stored });
  });

  // File 1 is stdout.
  attempt(() => writeFileSync(1, JSON.stringify(toOutput(hook, data, answer ?? {}))));
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  if (failure && isAbsolute(data)) attempt(() => writePrivate(failureFile(data, hook), trace));
  process.exit(0);
}

/** What is printed for Codex, on stdout. */
function toOutput(hook, data, { context, notice }) {
  const settings = notice ? attempt(() => readFirstLine(settingsFolder(data))) : null;
  const systemMessage = notice && settings?.notices !== "off" ? notice : undefined;
  const forModel = context ? { hookEventName: hook, additionalContext: context } : undefined;
  return { continue: true, suppressOutput: true, systemMessage, hookSpecificOutput: forModel };
}

/** Runs a step that may fail. If it does, its error code is noted and the result is `fallback`. */
function attempt(step, fallback) {
  try {
    return step();
  } catch (error) {
    failure = codeOf(error);
    return fallback;
  }
}

/** This chat's log: one entry for each event, with hashes, ids and times but none of your words. */
const readLog = (chat) => attempt(() => readEntries(logFile(chat.data, chat.id)), []);

/** Adds to this chat's log. A full disk must not cost the chat its snapshot, so this may fail. */
const addToLog = (chat, entry) => attempt(() => appendEntry(logFile(chat.data, chat.id), entry));

// ---- Logs ----

const LOG_ENTRIES = { most: 64, keptWhole: 32 };

/** The line breaks on both sides keep a torn line from damaging the next. */
function appendEntry(file, entry) {
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });
}

/** A log's entries, oldest first. */
function readEntries(file) {
  const entries = [];
  for (const line of readText(file).split("\n")) {
    try {
      if (line.startsWith("{")) entries.push(JSON.parse(line));
    } catch {
      // A line that a crash has torn is skipped.
    }
  }
  return entries;
}

function rewriteLog(file, entries) {
  writePrivate(file, entries.map((entry) => `\n${JSON.stringify(entry)}\n`).join(""));
}

/**
 * What a chat's log remembers: the latest value of each field. JSON leaves undefined fields out,
 * so an entry changes only the fields that it has a value for.
 *   seen         the marks of the snapshot that the model holds, as "rules/task"; "/" is none
 *   sync         after a rewind or a fork: "pending" until the model says where the chat was cut,
 *                then "done", or "missed" if a compaction came first
 *   transcript   a hash of the transcript's name after the last rewind
 *   cutAt        when the rewind or the fork began, for the server
 *   compactedAt  when the chat was last compacted, for the server
 *   ephemeral    whether Codex keeps no transcript of the chat, for the server
 *   side         whether this is a side chat
 *   carried      a task that the chat is given on condition, without being linked to it
 *   notice       what the user is to be told at the end of the turn
 */
const recall = (log) => Object.assign({ seen: "/" }, ...log);

/** In a long log, the older entries give way to their last prompt and to what they remember. */
function trimLog(file, log) {
  if (log.length <= LOG_ENTRIES.most) return;
  const older = log.slice(0, -LOG_ENTRIES.keptWhole);
  const lastPrompt = older.filter(({ kind }) => kind === "prompt").slice(-1);
  rewriteLog(file, [...lastPrompt, { ...recall(older), kind: "sync" }, ...log.slice(older.length)]);
}

// ---- Where things are in the data folder ----

const keyFile = (data) => `${data}/key.json`;
const storeFolder = (data) => `${data}/store`;

/** A chat's log. Its entries are called candidates, which is why the folder has that name. */
const logFile = (data, chat) => `${data}/candidates/${chat}.jsonl`;

const failureFile = (data, hook) => `${data}/failures/${hook}.json`;
const usesFile = (data, project) => `${data}/uses/${project}.jsonl`;
const settingsFolder = (data) => `${data}/store/settings`;
const chatFolder = (data, chat) => `${data}/store/chats/${chat}`;
const placeFolder = (data, hash) => `${data}/store/places/${hash}`;

const projectFolder = ({ data, project }) => `${data}/store/projects/${project}`;
const rulesFolder = (here) => `${projectFolder(here)}/rules`;
const taskFolder = (here, task) => `${projectFolder(here)}/tasks/${task}`;

// ---- Checksums ----

/** The storage format that is written. Format 1 is read too. */
const FORMAT = 2;

/** A checksum finds damage, not tampering: its key is no secret. */
const CHECK_KEY = "check";

/** One line of JSON that holds a value with its format and checksum. */
function withChecksum(value) {
  return JSON.stringify({ format: FORMAT, check: hmac(CHECK_KEY, JSON.stringify(value)), value });
}

/** The value in a line that `withChecksum` made. */
function parseChecked(line) {
  const { format, check, value } = JSON.parse(line);

  // The line is {"format":2,"check":"...","value":JSON}, and the checksum is of that last JSON.
  // So this takes the text between `"value":` and the closing brace.
  const json = line.slice(line.indexOf('"value":') + '"value":'.length, line.lastIndexOf("}"));
  if (format <= FORMAT && check === hmac(CHECK_KEY, json)) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}

// ---- Reading the store ----

const LINE_FEED = 10;
const LINE_BUFFER = new Uint8Array(32_768);

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
function newestNumber(folder) {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** Calls `read` on a value's newest file. Null if it has none. Never waits for a writer. */
function readNewest(folder, read) {
  const number = newestNumber(folder);
  try {
    return number ? read(`${folder}/${number}.jsonl`) : null;
  } catch (error) {
    if (newestNumber(folder) === number) throw error;
    // A writer has just replaced the file.
    return readNewest(folder, read);
  }
}

/** The value in the line that starts at a byte position. The rest of the file may be large. */
function readValueAt(file, position = 0, buffer = LINE_BUFFER) {
  const descriptor = openSync(file, "r");
  try {
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
    const end = bytes.indexOf(LINE_FEED);
    if (end >= 0) return parseChecked(new TextDecoder().decode(bytes.subarray(0, end)));

    // The line has not ended. Either the file was cut short, or the buffer is too small.
    if (bytes.length < buffer.length) throw fault("DAMAGED");
    return readValueAt(file, position, new Uint8Array(buffer.length * 4));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * The first line of a value's newest file holds what the server has prepared for the hooks. For a
 * task, that is its summary; for a chat, its links and pause; and for a small value, such as the
 * settings or a project's id, the value itself.
 */
const readFirstLine = (folder) => readNewest(folder, (file) => readValueAt(file, 0));

// ---- Which tasks were used lately ----

/** A log of uses is trimmed at about 65 entries. Its size tells that without reading it. */
const USES = { mostBytes: 7000, kept: 50 };

/** How far ahead of any other task's last use a task must be to have plainly come last. */
const LEAD_MS = 10 * 60_000;

/** How long after its last use a task is offered, and how long it can be carried past /clear. */
const HOURS = { offered: 14 * 24, carried: 12 };

/** In place of a chat, for a use from the command line. */
const NO_CHAT = "none";

/** Newest first, and only the last of those that `labelOf` gives the same label. */
function lastOfEach(uses, labelOf) {
  const last = new Map();
  for (const use of uses) last.set(labelOf(use), use);
  return [...last.values()].sort((a, b) => b.at - a.at);
}

/** The last use of each task by each chat, newest first. */
const lastUses = (uses) => lastOfEach(uses, ({ task, chat }) => `${task} ${chat}`);

/** In a long log, a task keeps two uses in each worktree: the last by a chat, and by a command. */
function trimUses(file) {
  if (statSync(file).size <= USES.mostBytes) return;
  const uses = readEntries(file);
  // Another chat has trimmed it meanwhile, or is just doing so.
  if (uses.length <= USES.kept) return;
  const labelOf = (use) => `${use.task} ${use.worktree} ${use.chat === NO_CHAT}`;
  const kept = lastOfEach(lastUses(uses).reverse(), labelOf);
  rewriteLog(file, kept.slice(0, USES.kept).reverse());
}

// ---- The key ----

/**
 * The random key under which ids, paths and prompts are hashed. The first run makes it, and of
 * racing first runs `linkSync` lets one win. A key that is lost beside a store is never replaced.
 */
function loadKey(data) {
  const file = keyFile(data);
  if (!existsSync(file) && !existsSync(storeFolder(data))) {
    const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
    writePrivate(temporary, withChecksum(randomBytes(32).toString("hex")), { flush: true });
    try {
      linkSync(temporary, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      unlinkSync(temporary);
    }
  }
  return parseChecked(readFileSync(file, "utf8"));
}

// ---- Which project a folder belongs to ----

const realPath = (path) => (existsSync(path) ? realpathSync.native(path) : path);

/** The nearest repository at or above a folder, or else the folder. `.git` needs its HEAD. */
function findRepository(start, folder = start) {
  const git = `${folder}/.git`;
  if (stat(git)?.isFile()) return followPointer(folder, readText(git).replace("gitdir: ", ""));
  const isTop = existsSync(`${git}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  // Only the disk's root is its own parent, so the search ends there.
  if (!isTop && folder !== dirname(folder)) return findRepository(start, dirname(folder));
  const root = isTop ? folder : start;
  return { root, gitFolder: `${root}/.git`, name: "" };
}

/** In a worktree or a submodule, `.git` is a file that points into the repository's git folder. */
function followPointer(folder, target) {
  const pointer = resolve(folder, target);

  // A worktree points at .git/worktrees/NAME, whose file `commondir` gives the way back to .git.
  // A submodule points at its own git folder, .git/modules/NAME, which has no such file.
  const wayBack = readText(`${pointer}/commondir`);
  const name = wayBack ? basename(pointer) : "";
  const gitFolder = realPath(wayBack ? resolve(pointer, wayBack) : pointer);

  // A submodule in a worktree is the same project as in the main checkout. So ".git/worktrees/NAME"
  // becomes ".git", as in app/.git/worktrees/fix/modules/lib, which becomes app/.git/modules/lib.
  // The pattern allows either kind of slash.
  const withoutWorktree = gitFolder.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");

  // The root names the project. For app/.git it is app. For a submodule or a bare repository, whose
  // git folder has another name, it is that folder itself.
  const root = basename(withoutWorktree) === ".git" ? dirname(withoutWorktree) : withoutWorktree;
  return { root, gitFolder, name, pointer };
}

/** What a folder keeps when it is renamed. A disk that has no creation times gives nothing. */
function identityOnDisk(root) {
  const { ino, birthtimeMs } = stat(root) ?? {};
  return birthtimeMs ? `inode ${ino} made ${Math.floor(birthtimeMs)}` : undefined;
}

/** A project's id is the hash of a name, unless the store points that name at another id. */
function projectNamed({ data, key }, name) {
  const hash = hmac(key, name);
  // What is stored for a name, if anything, is just the id that it points at.
  return readFirstLine(placeFolder(data, hash)) ?? hash;
}

/**
 * The names that a project may be stored under. The last three are format 1's spellings: "c:" for
 * Windows's "C:", where a `.git` file points, and the chat's folder as Codex gave it.
 */
function namesOf({ root, pointer }, cwd) {
  const withSmallDriveLetter = root.charAt(0).toLowerCase() + root.slice(1);
  const names = [identityOnDisk(root), root, withSmallDriveLetter, pointer, cwd];
  return [...new Set(names)].filter((name) => name !== undefined);
}

/**
 * The first of a folder's names that has data stored under it, or else a new project, named by its
 * path. When the server writes to a project, it also points the folder's identity on disk at it,
 * which is how the project is still found after the folder is renamed.
 */
function locate(store, cwd) {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  // A worktree's id is the hash of git's name for it. The main checkout's name is empty.
  const here = { ...repository, data, worktree: hmac(key, repository.name) };
  for (const name of namesOf(repository, cwd)) {
    const project = projectNamed(store, name);
    if (existsSync(projectFolder({ data, project }))) return { ...here, project };
  }
  return { ...here, project: projectNamed(store, repository.root) };
}

// ---- The lines that the server has rendered ----

/** Fills in the fields that format 1 lacks. There, the withdrawn lines are named `lifted`. */
function complete(summary) {
  const withdrawn = summary.lifted?.map((line) => ({ line })) ?? [];
  // The summary comes last, so every field that it does have is kept as it is.
  return { ...EMPTY, withdrawn, ...summary };
}

/** Null for a task that is closed or forgotten. */
function readTaskSummary(here, id) {
  const summary = readFirstLine(taskFolder(here, id));
  return summary ? { ...complete(summary), id } : null;
}

/**
 * The project's rules. A rule that the user has not confirmed holds only for the task or chat that
 * recorded it, its holder, and its line is marked as unconfirmed. The first of `holders` that has
 * such rules gets its own summary.
 */
function readRulesSummary(here, holders) {
  const read = (file) => {
    // The file's first line holds {all, pages}.
    const overview = readValueAt(file);
    // A value that has been deleted is stored as null.
    if (!overview) return EMPTY;

    // `all` is the summary of the confirmed rules, which every chat gets.
    const common = complete(overview.all);
    const own = holders.map((holder) => readHolder(file, overview, holder)).find(Boolean);
    return own ? withCommon(complete(own), common) : common;
  };
  return readNewest(rulesFolder(here), read) ?? EMPTY;
}

/**
 * A holder's own summary, if it has one. These are in alphabetical order, on pages of one line
 * each. The file's first line lists each page's first holder and position.
 */
function readHolder(file, overview, holder) {
  // Format 1 has no pages, and keeps the summaries in the first line.
  if (!overview.pages) return overview[holder];

  // As in a dictionary: the last page whose first id does not sort after the one that is sought.
  const page = overview.pages.findLast(({ first }) => first <= holder);
  return page ? readValueAt(file, page.position)[holder] : undefined;
}

/** A holder's summary does not repeat the common lines: it names each run of them as [from, to]. */
function withCommon(own, common) {
  const lines = expand(own.lines, common.lines);
  const withdrawn = expand(own.withdrawn, common.withdrawn);
  return { ...own, lines, withdrawn, inForce: `${own.inForce} ${common.inForce}` };
}

/** Turns ["own line", [0, 3]] into that line and then the first three of the common ones. */
function expand(linesAndRuns, commonLines) {
  const linesOfRun = ([from, to]) => commonLines.slice(from, to);
  return linesAndRuns.flatMap((each) => (Array.isArray(each) ? linesOfRun(each) : [each]));
}

// ---- Files ----

/** Only you can read what is stored. */
const OWNER_ONLY = { file: 0o600, folder: 0o700 };

/** An error that carries a code and no content, so it is safe to log. */
const fault = (code) => Object.assign(new Error(), { code });

const codeOf = (error) => error.code ?? error.name;

/** Undefined only if nothing is there. Unlike `existsSync`, it throws when it cannot tell. */
const stat = (path) => statSync(path, { throwIfNoEntry: false });

/** The names in a folder. A missing folder has none. */
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/** A small text file, without the white space around it. A missing file is empty. */
const readText = (file) => (existsSync(file) ? readFileSync(file, "utf8").trim() : "");

/** A hook writes every file through this function. */
function writePrivate(file, text, options) {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, text, { mode: OWNER_ONLY.file, ...options });
}

/** Waits for a change to a value that never changes, which is how JavaScript sleeps. */
const sleep = (milliseconds) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

// ---- Hashing ----

/** HMAC-SHA-256, cut to 96 bits. */
const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex").slice(0, 24);

// ---- Wording ----

/** Such as "1 item" and "2 items". */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A length in UTF-8 bytes. Encoding takes time, and plain ASCII has one byte to a character. */
function byteLength(text) {
  // The pattern finds any character outside printable ASCII, which runs from space to tilde.
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

// ---- Start ----

runHook("UserPromptSubmit", onPrompt);
