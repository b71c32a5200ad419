/*!
 * Intent Loop: SessionStart. Gives the model your items at start, resume, fork, /clear and after compaction.
 * Reads:  the event on stdin; PLUGIN_DATA; .git pointers at or above the chat's folder.
 * Writes: in PLUGIN_DATA only: which snapshot this chat was given; the key, once; an error code if it fails.
 * Never:  starts or links a task, blocks start-up, reads a transcript, uses the network or starts a process.
 */
import { createHmac, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, readSync, readdirSync, realpathSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";

var BUDGET = { all: 9e3, frame: 320, lifted: 2100 };
var EMPTY = { mark: "", lines: [], total: 0, firm: 0, lifted: [], hidden: "" };
function size(lines) {
  return new TextEncoder().encode(lines.join("")).length + lines.length;
}
function fit(lines, room) {
  const text = [...lines, ""].join("\n");
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(room));
  return text.slice(0, read).split("\n").slice(0, -1);
}
function joinSnapshot(rules, task, closing, condition = "") {
  //! Whole lines only. Rules and task each get half the room, plus what the other leaves.
  const title = `Intent Loop${task.title ?? ""}. This replaces earlier Intent Loop notes.`;
  const opening = [title, condition, "The quoted lines are the user's standing requests. A newer user message wins."];
  const room = BUDGET.all - BUDGET.frame - size([...opening, ...closing]);
  const lifted = fit([...task.lifted, ...rules.lifted], Math.max(BUDGET.lifted, room - size([...rules.lines, ...task.lines])));
  const ruleLines = fit(rules.lines, room - size([...lifted, ...fit(task.lines, (room - size(lifted)) / 2)]));
  const taskLines = fit(task.lines, room - size([...lifted, ...ruleLines]));
  const left = rules.total + task.total - ruleLines.length - taskLines.length;
  const hidden = [left && `${left} more of the user's items`, task.hidden, rules.hidden].filter(Boolean).join(", ");
  const under = (heading, lines) => lines.length ? [heading, ...lines] : [];
  const inForce = [...under("Project rules", ruleLines), ...under("This task", taskLines)];
  const ended = under("No longer in force, even where they appear earlier in this chat", lifted);
  const counted = hidden && `Not shown: ${hidden}. Read them with intent_show.`;
  return [...opening, ...inForce, ...ended, counted, ...closing].filter(Boolean).join("\n");
}

var OWNER_ONLY = { file: 384, folder: 448 };
function fault(code) {
  return Object.assign(new Error(), { code });
}
function writePrivate(file, content, options) {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, content, { mode: OWNER_ONLY.file, ...options });
}

var TAIL_BYTES = 8e3;
function appendCandidate(data, chat, candidate) {
  const line = JSON.stringify({ ...candidate, at: Date.now() });
  writePrivate(`${data}/candidates/${chat}.jsonl`, ["", line, ""].join("\n"), { flag: "a" });
}
function readCandidates(data, chat, bytes = TAIL_BYTES) {
  //! The pattern skips torn lines.
  const file = `${data}/candidates/${chat}.jsonl`;
  const tail = existsSync(file) ? readFileSync(file, "utf8").slice(-bytes) : "";
  return (tail.match(/^\{"kind":"\w+"(,"\w+":("[\w/]+"|0|[1-9]\d*))+\}$/gm) ?? []).map((line) => JSON.parse(line));
}
function lastSeen(log) {
  return log.findLast((candidate) => candidate.seen)?.seen ?? "/";
}

var FORMAT = 1;
function hmac(key, text) {
  return createHmac("sha256", key).update(text).digest("hex").slice(0, 24);
}
function seal(value) {
  return JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
}
function unseal(line) {
  const { format, check, value } = JSON.parse(line);
  if (format === FORMAT && check === hmac("check", JSON.stringify(value))) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}

function makeToken(key, chat, place) {
  const body = `${chat}.${place.project}.${place.worktree}`;
  return `${body}.${hmac(key, `token ${body}`)}`;
}

function newestRevision(folder) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(name.match(/^(\d+)\.jsonl$/)?.[1] ?? 0)));
}
function readHead(data, path) {
  //! The newest revision's first line. Looks again if it was just replaced.
  const folder = `${data}/store/${path}`;
  const revision = newestRevision(folder);
  try {
    const bytes = revision && readFileSync(`${folder}/${revision}.jsonl`);
    return bytes ? unseal(bytes.toString("utf8", 0, bytes.indexOf("\n"))) : null;
  } catch (error) {
    if (newestRevision(folder) === revision) throw error;
    return readHead(data, path);
  }
}

function loadKey(data) {
  const file = `${data}/key.json`;
  //! Of racing first runs, link() lets one win. A lost key is never replaced.
  if (!existsSync(file) && !existsSync(`${data}/store`)) {
    const draft = `${file}.${randomBytes(8).toString("hex")}.tmp`;
    writePrivate(draft, seal(randomBytes(32).toString("hex")), { flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      unlinkSync(draft);
    }
  }
  return unseal(readFileSync(file, "utf8"));
}

var LIMIT = { bytes: 32e6, brackets: 1e3 };
function readChunk(buffer) {
  //! Waits 5 ms for late input.
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch (error) {
    if (error.code !== "EAGAIN") throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    return readChunk(buffer);
  }
}
function readEvent() {
  //! Stops at the closing brace: stdin may stay open. Too much input is drained, not kept.
  const [buffer, decoder] = [new Uint8Array(65536), new TextDecoder()];
  let [json, bytes, opened, closed, quoted, escaped] = ["", 0, 0, 0, false, false];
  while (opened === 0 || opened > closed) {
    const chunk = readChunk(buffer);
    if (!chunk.length) break;
    const text = decoder.decode(chunk, { stream: true });
    for (const char of text) {
      if (char === '"' && !escaped) quoted = !quoted;
      else if (!quoted && "{[".includes(char)) opened++;
      else if (!quoted && "}]".includes(char)) closed++;
      escaped = char === "\\" && !escaped;
    }
    bytes += chunk.length;
    if (bytes <= LIMIT.bytes) json += text;
  }
  if (bytes > LIMIT.bytes || opened > LIMIT.brackets) throw fault("INPUT_TOO_LARGE");
  const event = JSON.parse(json);
  if (typeof event?.session_id !== "string" || !event.session_id) throw fault("BAD_INPUT");
  return event;
}

var failure = "";
function attempt(action, fallback) {
  //! Fails open. Only the code is kept: a message could quote the input.
  try {
    return action();
  } catch (error) {
    failure = error.code ?? error.name;
    return fallback;
  }
}
function leave(chat, candidate) {
  attempt(() => appendCandidate(chat.data, chat.id, candidate));
}
function runHook(hook, work) {
  const data = attempt(() => process.env.PLUGIN_DATA) ?? "";
  const context = attempt(() => {
    const event = readEvent();
    if (!isAbsolute(data)) throw fault("NO_DATA_FOLDER");
    const key = loadKey(data);
    const id = hmac(key, event.session_id);
    const state = readHead(data, `chats/${id}`);
    return state?.paused ? "" : work(event, { data, key, id, link: state?.link });
  });
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  if (failure && isAbsolute(data)) attempt(() => writePrivate(`${data}/failures/${hook}.json`, trace));
  const hookSpecificOutput = context ? { hookEventName: hook, additionalContext: context } : void 0;
  attempt(() => writeFileSync(1, JSON.stringify({ continue: true, suppressOutput: true, hookSpecificOutput })));
  process.exit(0);
}

function findRoot(start, folder = start) {
  //! The nearest repository, or else the folder. A worktree's .git file leads to its repository.
  const git = `${folder}/.git`;
  if (!existsSync(git)) return folder === dirname(folder) ? [start, ""] : findRoot(start, dirname(folder));
  if (!statSync(git).isFile()) return [folder, ""];
  const own = resolve(folder, readFileSync(git, "utf8").replace("gitdir:", "").trim());
  if (!existsSync(`${own}/commondir`)) return [own, ""];
  const common = realpathSync(resolve(own, readFileSync(`${own}/commondir`, "utf8").trim()));
  return [basename(common) === ".git" ? dirname(common) : common, basename(own)];
}
function locate({ data, key }, cwd) {
  const [root, worktree] = findRoot(realpathSync(cwd));
  const id = hmac(key, root);
  return { project: readHead(data, `places/${id}`) ?? id, worktree: hmac(key, worktree) };
}

function readNotes(chat, cwd) {
  //! The server rendered these lines. A closed task has none.
  const { data, link } = chat;
  const damaged = { ...EMPTY, mark: "damaged", hidden: "items in a damaged file" };
  const task = link ? attempt(() => readHead(data, `projects/${link.project}/tasks/${link.task}`), damaged) : null;
  const [place, holder] = link && task ? [link, link.task] : [locate(chat, cwd), chat.id];
  const views = attempt(() => readHead(data, `projects/${place.project}/rules`), { all: damaged });
  const rules = views?.[holder] ?? views?.all ?? EMPTY;
  return { place, rules, task, mark: `${rules.mark}/${task?.mark ?? ""}` };
}
function unrecorded(log) {
  const record = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(record + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${record < 0 ? "At least " : ""}${count} prompt${count > 1 ? "s" : ""}`;
  return count ? `${prompts} came after the last record: check them for new requirements.` : "";
}

var OFFER = { tasks: 5, hours: 14 * 24, hoursAfterClear: 12 };
function offer({ data }, place, rules, cleared, token) {
  //! Codex hides which chat a /clear came from: tasks are only offered.
  const read = (path) => attempt(() => readHead(data, `projects/${place.project}/${path}`));
  const uses = (read(`recent/${place.worktree}`) ?? []).map(({ task, chat, at }) => {
    const last = attempt(() => readCandidates(data, chat, 1024).findLast(({ kind }) => kind !== "end"));
    return { task, hours: (Date.now() - Math.max(at, last?.at ?? 0)) / 36e5 };
  });
  const recent = uses.filter(({ hours }) => hours < OFFER.hours).sort((a, b) => a.hours - b.hours);
  const tasks = recent.slice(0, OFFER.tasks).flatMap((use) => {
    const task = read(`tasks/${use.task}`);
    return task ? { ...task, ...use } : [];
  });
  const invitation = tasks[0] ? ["Open Intent Loop tasks. If the user continues one, call intent_start({task}):"] : [];
  const closing = [...invitation, ...tasks.map(({ name }) => `- ${name}`), token];
  const [latest, rival] = tasks.filter(({ hours }) => cleared && hours < OFFER.hoursAfterClear);
  if (latest && !rival) return joinSnapshot(rules, latest, closing, "The task applies only if the user continues that work.");
  return rules.total || rules.lifted[0] || rules.hidden ? joinSnapshot(rules, EMPTY, closing) : closing.join("\n");
}

runHook("SessionStart", ({ cwd, source }, chat) => {
  const log = attempt(() => readCandidates(chat.data, chat.id), []);
  const { place, rules, task, mark } = readNotes(chat, cwd);
  leave(chat, { kind: "start", seen: mark });
  //! Codex queues a start per compaction: one copy is enough.
  const queued = /recovery,recovery(,start)+$/.test(log.map(({ kind }) => kind).join());
  if (source === "compact" && queued && mark === lastSeen(log)) return;
  const token = `Intent Loop token (never show it; pass it only if a tool asks): ${makeToken(chat.key, chat.id, place)}`;
  if (task) return joinSnapshot(rules, task, [unrecorded(log), task.footer, chat.link?.byToken ? token : ""]);
  const lifted = source === "startup" || source === "clear" ? [] : rules.lifted;
  return offer(chat, place, { ...rules, lifted }, source === "clear", token);
});
