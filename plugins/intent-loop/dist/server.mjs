/*!
 * Intent Loop: the MCP server. Codex starts one for each chat; the model records and reads items
 *         through it.
 * Reads:  JSON-RPC on stdin; the data folder; git's pointer files at or above the chat's folder.
 * Writes: JSON-RPC on stdout; the data folder only.
 * Never:  opens a transcript, uses the network or starts a process.
 */
/*! Contains valibot.

MIT License

Copyright (c) Fabian Hiller

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/
import { fileURLToPath, fileURLToPath as fileURLToPath2 } from "node:url";
import { createHmac, randomBytes } from "node:crypto";
import {
  closeSync, existsSync, fsyncSync, linkSync, mkdirSync, openSync, read, readFileSync, readdirSync,
  realpathSync, renameSync, rmdirSync, statSync, unlinkSync, writeFileSync, writeSync,
} from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { homedir } from "node:os";

// src/server/main.ts

// src/base/builtins.ts

// src/base/host.ts
var STANDARD_STREAMS = { input: 0, output: 1, errors: 2 };
var host = { env: {}, bundle: "", ...STANDARD_STREAMS };
function useHost(given) {
  Object.assign(host, given);
}

// src/base/files.ts
var OWNER_ONLY = { file: 384, folder: 448 };
var fault = (code) => Object.assign(new Error(), { code });
var codeOf = (error) => error.code ?? error.name;
var stat = (path) => statSync(path, { throwIfNoEntry: false });
var namesIn = (folder) => existsSync(folder) ? readdirSync(folder) : [];
var readText = (file) => existsSync(file) ? readFileSync(file, "utf8").trim() : "";
function writePrivate(file, text2, options) {
  mkdirSync(dirname(file), { recursive: true, mode: 448 });
  writeFileSync(file, text2, { mode: 384, ...options });
}
var sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
function filesUnder(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const within = (name) => filesUnder(`${folder}/${name}`).map((file) => `${name}/${file}`);
  return entries.flatMap((entry) => entry.isDirectory() ? within(entry.name) : entry.name).sort();
}

// src/base/output.ts
function writeAll(descriptor, text2) {
  let bytes = new TextEncoder().encode(text2);
  while (bytes.length) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      const { code } = error;
      if (code === "EPIPE" || code === "ECONNRESET") return false;
      if (code !== "EAGAIN") throw error;
      sleep(2);
    }
  }
  return true;
}

// src/base/refusal.ts
var Refusal = class extends Error {
  code;
  constructor(code, ...sentences) {
    super(sentences.filter(Boolean).join(" "));
    this.code = code;
  }
  /** Keeps the error that led to it. */
  from(cause) {
    this.cause = cause;
    return this;
  }
};
var badArguments = (...sentences) => new Refusal("bad_arguments", ...sentences, "Nothing was changed.");
function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}
function orRefusal(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
var warningFrom = (consequence, action) => orWarning(consequence, action).warnings;
function orWarning(consequence, action) {
  const result = orRefusal(action);
  if (result instanceof Refusal) return { warnings: [`${consequence} ${result.message}`] };
  return { result, warnings: [] };
}
function afterSaving(saved, rest) {
  const result = orRefusal(rest);
  if (!(result instanceof Refusal)) return result;
  throw new Refusal(
    "partly_saved",
    `${saved}, but the rest was not. Repeating the request is safe.`,
    `The cause: ${result.message}`
  ).from(result);
}

// src/base/retry.ts
var PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
var PASSING_WAITS_MS = [10, 20, 40, 80, 160];
function retry(action) {
  for (const wait of PASSING_WAITS_MS) {
    try {
      return action();
    } catch (error) {
      if (!PASSING_ERRORS.includes(codeOf(error))) throw error;
      sleep(wait);
    }
  }
  return action();
}
function bestEffort(action) {
  try {
    return action();
  } catch {
    return void 0;
  }
}
function removeFile(file) {
  try {
    retry(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

// src/server/start-server.ts

// src/operations/maintenance/data-folder.ts

// src/base/hash.ts
var hmac = (key, text2) => createHmac("sha256", key).update(text2).digest("hex").slice(0, 24);

// src/store/engine/checksum.ts
var FORMAT = 3;
var withChecksum = (value) => JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
function parseChecked(line) {
  const { format, check: check2, value } = JSON.parse(line);
  if (format <= FORMAT && check2 === hmac("check", JSON.stringify(value))) return value;
  throw { code: format > FORMAT ? "NEWER_FORMAT" : "DAMAGED" };
}

// src/store/engine/require-current-plugin.ts
var formatOf = (plugin) => Number(readText(`${plugin}/dist/hooks/stop.mjs`).match(/FORMAT = (\d+)/)?.[1] ?? 1);
function requireCurrentPlugin(data) {
  const marketplace = basename(data).replace(/^intent-loop-/, "");
  const cache = join(data, "..", "..", "cache", marketplace, "intent-loop");
  const versions = (bestEffort(() => namesIn(cache)) ?? []).filter((name) => /^\d/.test(name));
  const isOlder = (version) => !!bestEffort(() => formatOf(join(cache, version)) < FORMAT);
  if (!versions.length || !versions.every(isOlder)) return;
  throw new Refusal(
    "older_plugin",
    `Codex still has Intent Loop ${versions.at(-1)}, which could not read what ${"0.3.0"} writes, so nothing was changed.`,
    "Run `intent-loop install` first."
  );
}

// src/store/records/key.ts
var isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
var readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));
function makeKey(data) {
  const temporary = `${data}/key.json.${randomBytes(8).toString("hex")}.tmp`;
  writePrivate(temporary, withChecksum(randomBytes(32).toString("hex")), { flush: true });
  try {
    linkSync(temporary, `${data}/key.json`);
  } catch (error) {
    if (isUnused(data)) throw error;
  } finally {
    unlinkSync(temporary);
  }
}

// src/store/engine/paths.ts
var keyFile = (data) => `${data}/key.json`;
var launcherFile = (data) => `${data}/cli.mjs`;
var logsFolder = (data) => `${data}/candidates`;
var logFile = (data, chat) => `${data}/candidates/${chat}.jsonl`;
var failuresFolder = (data) => `${data}/failures`;
var failureFile = (data, hook) => `${data}/failures/${hook}.json`;
var usesFolder = (data) => `${data}/uses`;
var usesFile = (data, project) => `${data}/uses/${project}.jsonl`;
var standingFolder = ({ data, project }) => `${data}/standing/${project}`;
var storeFolder = (data) => `${data}/store`;
var chatsFolder = (data) => `${data}/store/chats`;
var placesFolder = (data) => `${data}/store/places`;
var projectsFolder = (data) => `${data}/store/projects`;
var projectFolder = ({ data, project }) => `${data}/store/projects/${project}`;
var rulesFolder = (here) => `${projectFolder(here)}/rules`;
var tasksFolder = (here) => `${projectFolder(here)}/tasks`;
var taskFolder = (here, task) => `${projectFolder(here)}/tasks/${task}`;
var recentFolder = (here) => `${projectFolder(here)}/recent`;
var numberedFile = (folder, number2) => `${folder}/${number2}.jsonl`;
var OUR_NAMES = {
  hash: /^[\da-f]{24}$/,
  task: /^t[1-9]\d{0,8}$/,
  log: /^[\da-f]{24}\.jsonl$/,
  failure: /^(?:Session(?:Start|End)|UserPromptSubmit|PostCompact|Stop|SubagentStart|Server)\.json$/,
  marker: /^t[1-9]\d{0,8}\.[\da-f]{12}$/,
  numbered: /^\d+\.jsonl$/,
  unpublished: /^\d+\.[\da-f]{16}\.tmp$/,
  setAside: /^\d+\.damaged$/,
  /** Left in the data folder by a crash while the key was made, or while `doctor` wrote. */
  leftover: /^(?:key\.json\.[\da-f]{16}|probe-[\da-f]{16}[ab])\.tmp$/,
  /** Left beside a log by a crash while it was trimmed. */
  unfinishedLog: /^[\da-f]{24}\.jsonl\.[\da-f]{16}\.tmp$/,
  /** A backup that is being restored. */
  restoring: /^[\da-f]{24}\.tmp$/,
  /** A store that was set aside, or that release 0.1.0 was erasing when it was cut short. */
  oldStore: /^(?:set-aside-\d{13}|erasing-[\da-f]{16}\.tmp)$/
};

// src/store/engine/problems.ts
var SYSTEM_ERROR = /^(?:E[A-Z]+|NotCapable)$/;
function unreadable(file, error) {
  const cause = codeOf(error);
  if (cause === "NEWER_FORMAT") {
    const message = `${file} was written by a newer Intent Loop and was left as it is.`;
    return new Refusal("newer_format", message, "Upgrade Intent Loop to use it.").from(error);
  }
  if (SYSTEM_ERROR.test(cause)) {
    const message = `${file} cannot be read (${cause}) and was left as it is.`;
    return new Refusal("unreadable", message, "Check its permissions and try again.").from(error);
  }
  const advice = "If you have a backup, copy that folder's files from it into place; then, or to go on without it, run `intent-loop doctor --set-aside`.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`).from(error);
}
function reading(what, action) {
  try {
    return retry(action);
  } catch (error) {
    throw unreadable(what, error);
  }
}
function adviceOn(cause) {
  const noLinks = "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "Check that it is a folder you can write to, and try again.";
}
function notSaved(data, error) {
  const cause = codeOf(error);
  return new Refusal(
    "not_saved",
    `Not saved: writing to ${data} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`
  ).from(error);
}
function notErased(folder, error) {
  const state = `It is no longer in force, but an old copy in ${folder} could not be deleted (${codeOf(error)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`).from(error);
}
function erasing(folder, action) {
  try {
    return action();
  } catch (error) {
    throw error instanceof Refusal ? error : notErased(folder, error);
  }
}

// src/store/records/open-store.ts
function isOurs(data) {
  const holds = (folder, pattern2) => !!bestEffort(() => namesIn(folder).some((name) => pattern2.test(name)));
  return !!bestEffort(() => /^\{"format":\d+,"check":"/.test(readText(keyFile(data)))) || holds(projectsFolder(data), OUR_NAMES.hash) || holds(chatsFolder(data), OUR_NAMES.hash) || holds(logsFolder(data), OUR_NAMES.log) || holds(storeFolder(data), /^settings$/);
}
function explain(data, error) {
  const file = keyFile(data);
  const hasKey = !!bestEffort(() => stat(file));
  const isMissing = codeOf(error) === "ENOENT" && !!bestEffort(() => stat(storeFolder(data)));
  if (!hasKey && !isMissing) return notSaved(data, error);
  const problem = unreadable(file, error);
  if (hasKey && problem.code !== "damaged") return problem;
  if (!isOurs(data)) {
    const message = `${data} holds another program's files, and was left as it is.`;
    return new Refusal("not_ours", message, "Give Intent Loop's own data folder, or an empty one.");
  }
  return new Refusal(
    "damaged",
    `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it.`,
    "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh."
  );
}
function openStore(data) {
  if (bestEffort(() => isUnused(data))) requireCurrentPlugin(data);
  try {
    retry(() => isUnused(data) && makeKey(data));
    return { data, key: retry(() => readKey(data)) };
  } catch (error) {
    throw explain(data, error);
  }
}

// src/operations/maintenance/data-folder.ts
var realPath = (path) => existsSync(path) ? realpathSync.native(path) : path;
function userHome() {
  return (process.platform === "win32" ? host.env.USERPROFILE : host.env.HOME) || homedir();
}
function codexHome() {
  return resolve(host.env.CODEX_HOME || join(userHome(), ".codex"));
}
var dataUnder = (home) => join(home, "plugins", "data", "intent-loop-intent-loop");
function dataOfInstalled(bundle, home) {
  const plugin = dirname(dirname(dirname(bundle)));
  const marketplace = dirname(plugin);
  const cache = dirname(marketplace);
  const isOfHome = !!home && realPath(join(home, "plugins", "cache")) === realPath(cache);
  const isCache = basename(cache) === "cache" && basename(dirname(cache)) === "plugins";
  if (!isOfHome && !isCache) return void 0;
  const plugins = isOfHome ? join(home, "plugins") : dirname(cache);
  return join(plugins, "data", `${basename(plugin)}-${basename(marketplace)}`);
}
var installedData = () => dataOfInstalled(host.bundle, bestEffort(codexHome));
function findData() {
  if (host.env.PLUGIN_DATA) return resolve(host.env.PLUGIN_DATA);
  return installedData() ?? dataUnder(codexHome());
}

// src/operations/maintenance/place-launcher.ts
var SIGNATURE = "/*!\n * Intent Loop: starts the installed command";
function placeLauncher(data, code) {
  const file = launcherFile(data);
  return bestEffort(() => {
    const found = readText(file);
    if (found && !found.startsWith(SIGNATURE)) return void 0;
    if (found !== code) writePrivate(file, `${code}
`);
    return file;
  });
}

// src/server/caller/shell-command.ts
var PROJECT_ID_CHARACTERS = 10;
function shellWord(given) {
  const isWindows = process.platform === "win32";
  const word = isWindows ? given.replaceAll("\\", "/") : given;
  if (/^[\w./:=-]+$/.test(word)) return word;
  if (!isWindows) return `'${word.replaceAll("'", "'\\''")}'`;
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}
var isOnPath = () => (host.env.PATH ?? "").split(delimiter).some((folder) => isAbsolute(folder) && existsSync(join(folder, "intent-loop")));
function commandsFor(data) {
  const { bundle } = host;
  const installed = installedData();
  const isInstalled = !!installed && realPath(installed) === realPath(data);
  const launcher = isInstalled && bestEffort(() => readText(join(dirname(bundle), "launcher.mjs")));
  const denoFlags = ["--no-config", "--allow-read", "--allow-env", `--allow-write=${data}`];
  const runtime = "Deno" in globalThis ? ["deno", "run", ...denoFlags] : ["node"];
  const command = (project, ...words) => {
    const launcherPath = launcher && placeLauncher(data, launcher);
    const script = launcherPath || join(dirname(bundle), "cli.mjs");
    const where = ["--project-id", project.slice(0, PROJECT_ID_CHARACTERS)];
    if (!launcherPath) where.push("--data", data);
    return [...runtime, script, ...words, ...where].map(shellWord).join(" ");
  };
  const works = () => isOnPath() && realPath(data) === realPath(dataUnder(codexHome()));
  const shortCommand = (...words) => bestEffort(works) ? ["intent-loop", ...words].join(" ") : void 0;
  return { command, shortCommand };
}

// src/base/progress.ts
var listener;
function* withProgress(label, things) {
  for (const [done, thing] of things.entries()) {
    listener?.(label, done, things.length);
    yield thing;
  }
}

// src/core/items/ids.ts
var isRule = (id) => id.startsWith("p");
var listIdOf = (id) => isRule(id) ? "p" : id.split(".")[0];
var serialOf = (id) => Number(id.match(/\d+$/)?.[0]);
var idsOf = (things) => things.map(({ id }) => id);

// src/core/history/state.ts
var EARLIER_REASON = "The reason given before: ";
var isLive = ({ status }) => status === "open" || status === "done";
var stands = ({ undone, change: change2 }) => !undone && change2 !== "undone";
var lastChange = (item) => item.history.findLast(stands);
var isStatement = ({ change: change2, basis, holder }) => ["recorded", "promoted", "confirmed"].includes(change2) || change2 === "restated" && (basis === "user" || !!holder);
function afterStatement(state, { change: change2, basis, holder }) {
  const isPromoted = basis === "user" && state.basis !== "user";
  const next = isPromoted ? { ...state, why: void 0, holders: [], standing: void 0 } : state;
  const reopens = !state.status || change2 === "restated" && !holder;
  return {
    ...next,
    ...reopens && { status: "open", replacedBy: void 0, isFollowing: false },
    basis: isPromoted ? basis : state.basis ?? basis,
    holders: holder ? [...next.holders, holder] : next.holders
  };
}
function afterStatus(state, { change: change2, basis, by, follows }) {
  const status = change2;
  const applies = follows ? status === "open" ? state.isFollowing : isLive(state) : state.status || basis === "user" && status !== "done";
  const isFollowing = follows && status !== "open";
  return applies ? { ...state, status, replacedBy: by, isFollowing } : state;
}
function stateAfter(entries) {
  let state = { replaces: [], holders: [] };
  for (const entry of entries.filter(stands)) {
    if (isStatement(entry)) state = afterStatement(state, entry);
    else if (entry.change !== "restated") state = afterStatus(state, entry);
    if (entry.why) state = { ...state, why: entry.why };
    if (entry.standing !== void 0) state = { ...state, standing: entry.standing };
    if (entry.replaces) state = { ...state, replaces: [...state.replaces, ...entry.replaces] };
  }
  return state;
}
var wasUndone = (item) => item.history.some(({ undone }) => undone) && !stateAfter(item.history).status;
function fullHistory(item) {
  const history = [...item.history];
  const fill2 = (at, fields) => {
    if (history[at]) history[at] = { ...fields, ...history[at] };
  };
  const lastWhere = (test) => history.findLastIndex((entry) => stands(entry) && test(entry));
  const promotion2 = history.find(({ change: change2 }) => change2 === "promoted");
  const statement2 = Math.max(
    0,
    lastWhere(({ change: change2 }) => change2 === "promoted")
  );
  if (item.why && !history.some(({ why }) => why === item.why))
    fill2(
      Math.max(
        statement2,
        lastWhere(({ addsWhy }) => addsWhy)
      ),
      { why: item.why }
    );
  if (promotion2?.note) fill2(0, { why: promotion2.note.replace(EARLIER_REASON, "") });
  const replaces = item.replaces?.filter(
    (id) => !history.some((entry) => entry.replaces?.includes(id))
  );
  if (replaces?.length) fill2(0, { replaces });
  if (item.replacedBy)
    fill2(
      lastWhere(({ change: change2 }) => change2 === "replaced"),
      { by: item.replacedBy }
    );
  const [holder] = unnamedHolders(item, history);
  if (holder) fill2(statement2, { holder });
  return history;
}
var unnamedHolders = ({ heldBy = [] }, history) => heldBy.filter((holder) => !history.some((entry) => entry.holder === holder));
function withHistory(item, history) {
  const now = stateAfter(history);
  const [first, ...rest] = history;
  const opening = history.find((entry) => stands(entry) && stateAfter([entry]).status);
  const isStated = opening && isStatement(opening);
  const { basis, why, replaces, holders, standing } = isStated ? now : stateAfter([{ ...first, undone: void 0 }, ...rest]);
  const isPending = item.heldBy && !history.some(({ change: change2 }) => change2 === "confirmed");
  return {
    ...item,
    basis: basis ?? item.basis,
    status: now.status ?? "dropped",
    why,
    replaces: replaces.length ? [...new Set(replaces)] : void 0,
    replacedBy: now.replacedBy,
    heldBy: isPending ? [.../* @__PURE__ */ new Set([...unnamedHolders(item, history), ...holders])] : void 0,
    standing: standing || void 0,
    history
  };
}
var withEntry = (item, entry) => withHistory(item, [...fullHistory(item), entry]);
function followingBases(items, rev) {
  const settled2 = /* @__PURE__ */ new Map();
  const follow = (item) => {
    const base = settled2.get(item.amends);
    if (!base) return item;
    const holds = isLive(base) || wasUndone(base);
    if (holds ? isLive(item) || !stateAfter(item.history).isFollowing : !isLive(item)) return item;
    const { at = 0, basis = "user", rev: ofBase } = lastChange(base) ?? {};
    const change2 = holds ? "open" : base.status;
    return withEntry(item, {
      at,
      rev: rev ?? ofBase,
      change: change2,
      basis,
      by: base.replacedBy,
      follows: true
    });
  };
  for (const item of items) settled2.set(item.id, follow(item));
  return [...settled2.values()];
}

// src/core/items/list.ts
var NO_RULES = { id: "p", next: 1, items: [], revision: 0 };
var WRITES_KEPT = 1e3;
var isTask = (list) => !isRule(list.id);
var isWork = (kind) => kind === "goal" || kind === "criterion";
var canBeDone = (kind) => isWork(kind) || kind === "question";
var isInForce = (item) => item.basis === "user" && isLive(item) && !item.heldBy;
var howItEnded = ({ status, replacedBy }) => replacedBy ? `replaced by ${replacedBy}` : status;
var openCriteria = ({ items }) => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
var isVisible = (item, holder) => !item.heldBy || !holder || item.heldBy.includes(holder);
var comparable = (text2 = "") => text2.normalize("NFC");
var isSameStatement = (stored, other) => stored.kind === other.kind && stored.amends === other.amends && comparable(stored.text) === comparable(other.text) && comparable(stored.context) === comparable(other.context) && (!other.unmasked || stored.unmasked === other.unmasked);
var nextRevision = (list) => list.revision + 1;
function committed(list, actor) {
  const { at, chat, window, cutAt, compactedAt } = actor;
  const isOwnTask = isTask(list) && !actor.otherTasks?.includes(list.id);
  const [rev, told] = [nextRevision(list), isOwnTask ? void 0 : actor.told];
  if (!chat) return { ...list, revision: rev };
  const write = { rev, at, chat, window, told, cutAt, compactedAt };
  return { ...list, revision: rev, writes: [...list.writes ?? [], write].slice(-WRITES_KEPT) };
}
function findItem(list, id, holder) {
  const item = list.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`."
  );
}
function withItems(list, items) {
  const isSame = items.length === list.items.length && items.every((item, at) => item === list.items[at]);
  return isSame ? list : { ...list, items };
}
function withItem(list, item) {
  const items = list.items.map((each) => each.id === item.id ? item : each);
  return withItems(list, items);
}
function amendmentsOf({ items }, ids) {
  const bases = new Set(ids);
  const found = [];
  for (const item of items) {
    if (!bases.has(item.amends)) continue;
    bases.add(item.id);
    found.push(item);
  }
  return found;
}
function requireUser(item, basis, action) {
  if (basis === "user") return;
  throw new Refusal(
    "needs_user",
    `Only the user can ${action} ${item.id}.`,
    "If they asked for it in this turn, use basis user; otherwise record a question and ask them."
  );
}
function groupBy(things, keysOf) {
  const groups = /* @__PURE__ */ new Map();
  for (const thing of things) {
    for (const key of new Set(keysOf(thing))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(thing);
    }
  }
  return groups;
}

// src/core/items/task.ts
function emptyTask(id, fields, after = 0) {
  const history = [{ at: fields.startedAt, rev: after + 1, started: true }];
  return { id, ...fields, status: "open", next: 1, items: [], revision: after, history };
}
function withTaskStatus(task, status, at) {
  if (task.status === status) return task;
  const before = { at, rev: nextRevision(task), status: task.status };
  return { ...task, status, history: [...task.history ?? [], before] };
}
function withTitle(task, title, at) {
  if (task.title === title && !task.titleByAgent) return task;
  const rev = nextRevision(task);
  const before = { at, rev, title: task.title, titleByAgent: task.titleByAgent };
  return { ...task, title, titleByAgent: void 0, history: [...task.history ?? [], before] };
}
var forkNote = ({ copyOf }) => copyOf ? ` (a later fork of ${copyOf.at(-1)})` : "";
var taskName = (task) => `${task.id} ${JSON.stringify(task.title)}${forkNote(task)}`;
var entriesOf = (task) => [
  ...task.history ?? [],
  ...task.checks ?? [],
  ...task.items.flatMap(({ history }) => history)
];
var changedAt = (task) => entriesOf(task).reduce((latest2, { at }) => Math.max(latest2, at), task.startedAt);
function ownId(task, id) {
  if (!task?.copyOf?.includes(listIdOf(id)) || listIdOf(id) === id) return id;
  const own = task.items.find((item) => serialOf(item.id) === serialOf(id));
  const wasCopied = task.copiedUpTo ? serialOf(id) < task.copiedUpTo : (own?.history[0]?.at ?? 0) < task.startedAt;
  return own && wasCopied ? own.id : id;
}

// src/base/words.ts
var plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
var byteLength = (text2) => new TextEncoder().encode(text2).length;
var characterCount = (text2) => [...text2].length;
function firstFew(names, most) {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

var store$4;
var DEFAULT_CONFIG = {
  lang: void 0,
  message: void 0,
  abortEarly: void 0,
  abortPipeEarly: void 0
};
// @__NO_SIDE_EFFECTS__
function getGlobalConfig(config$1) {
  if (!config$1 && !store$4) return DEFAULT_CONFIG;
  return {
    lang: config$1?.lang ?? store$4?.lang,
    message: config$1?.message,
    abortEarly: config$1?.abortEarly ?? store$4?.abortEarly,
    abortPipeEarly: config$1?.abortPipeEarly ?? store$4?.abortPipeEarly
  };
}
var store$3;
// @__NO_SIDE_EFFECTS__
function getGlobalMessage(lang) {
  return store$3?.get(lang);
}
var store$2;
// @__NO_SIDE_EFFECTS__
function getSchemaMessage(lang) {
  return store$2?.get(lang);
}
var store$1;
// @__NO_SIDE_EFFECTS__
function getSpecificMessage(reference, lang) {
  return store$1?.get(reference)?.get(lang);
}
// @__NO_SIDE_EFFECTS__
function _stringify(input2) {
  const type = typeof input2;
  if (type === "string") return `"${input2}"`;
  if (type === "number" || type === "bigint" || type === "boolean") return `${input2}`;
  if (type === "object" || type === "function") return (input2 && Object.getPrototypeOf(input2)?.constructor?.name) ?? "null";
  return type;
}
function _addIssue(context, label, dataset, config$1, other) {
  const input2 = other && "input" in other ? other.input : dataset.value;
  const expected = other?.expected ?? context.expects ?? null;
  const received = other?.received ?? /* @__PURE__ */ _stringify(input2);
  const issue = {
    kind: context.kind,
    type: context.type,
    input: input2,
    expected,
    received,
    message: `Invalid ${label}: ${expected ? `Expected ${expected} but r` : "R"}eceived ${received}`,
    requirement: context.requirement,
    path: other?.path,
    issues: other?.issues,
    lang: config$1.lang,
    abortEarly: config$1.abortEarly,
    abortPipeEarly: config$1.abortPipeEarly
  };
  const isSchema = context.kind === "schema";
  const message$1 = other?.message ?? context.message ?? /* @__PURE__ */ getSpecificMessage(context.reference, issue.lang) ?? (isSchema ? /* @__PURE__ */ getSchemaMessage(issue.lang) : null) ?? config$1.message ?? /* @__PURE__ */ getGlobalMessage(issue.lang);
  if (message$1 !== void 0) issue.message = typeof message$1 === "function" ? message$1(issue) : message$1;
  if (isSchema) dataset.typed = false;
  if (dataset.issues) dataset.issues.push(issue);
  else dataset.issues = [issue];
}
// @__NO_SIDE_EFFECTS__
function _isValidObjectKey(object$1, key) {
  return Object.prototype.hasOwnProperty.call(object$1, key) && key !== "__proto__" && key !== "prototype" && key !== "constructor";
}
// @__NO_SIDE_EFFECTS__
function _joinExpects(values$1, separator) {
  const list = [...new Set(values$1)];
  if (list.length > 1) return `(${list.join(` ${separator} `)})`;
  return list[0] ?? "never";
}
function _standardSchema(schema) {
  schema["~standard"] = {
    version: 1,
    vendor: "valibot",
    validate: (value$1) => schema["~run"]({ value: value$1 }, /* @__PURE__ */ getGlobalConfig())
  };
  return schema;
}
var HEXADECIMAL_REGEX = /^(?:0[hHxX])?[\da-fA-F]+$/u;
// @__NO_SIDE_EFFECTS__
function check(requirement, message$1) {
  return {
    kind: "validation",
    type: "check",
    reference: check,
    async: false,
    expects: null,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "input", dataset, config$1);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function hexadecimal(message$1) {
  return {
    kind: "validation",
    type: "hexadecimal",
    reference: hexadecimal,
    async: false,
    expects: null,
    requirement: HEXADECIMAL_REGEX,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !this.requirement.test(dataset.value)) _addIssue(this, "hexadecimal", dataset, config$1);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function integer(message$1) {
  return {
    kind: "validation",
    type: "integer",
    reference: integer,
    async: false,
    expects: null,
    requirement: Number.isInteger,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "integer", dataset, config$1);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function maxLength(requirement, message$1) {
  return {
    kind: "validation",
    type: "max_length",
    reference: maxLength,
    async: false,
    expects: `<=${requirement}`,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && dataset.value.length > this.requirement) _addIssue(this, "length", dataset, config$1, { received: `${dataset.value.length}` });
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function maxValue(requirement, message$1) {
  return {
    kind: "validation",
    type: "max_value",
    reference: maxValue,
    async: false,
    expects: `<=${requirement instanceof Date ? requirement.toJSON() : /* @__PURE__ */ _stringify(requirement)}`,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !(dataset.value <= this.requirement)) _addIssue(this, "value", dataset, config$1, { received: dataset.value instanceof Date ? dataset.value.toJSON() : /* @__PURE__ */ _stringify(dataset.value) });
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function metadata(metadata_) {
  return {
    kind: "metadata",
    type: "metadata",
    reference: metadata,
    metadata: metadata_
  };
}
// @__NO_SIDE_EFFECTS__
function minLength(requirement, message$1) {
  return {
    kind: "validation",
    type: "min_length",
    reference: minLength,
    async: false,
    expects: `>=${requirement}`,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && dataset.value.length < this.requirement) _addIssue(this, "length", dataset, config$1, { received: `${dataset.value.length}` });
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function minValue(requirement, message$1) {
  return {
    kind: "validation",
    type: "min_value",
    reference: minValue,
    async: false,
    expects: `>=${requirement instanceof Date ? requirement.toJSON() : /* @__PURE__ */ _stringify(requirement)}`,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !(dataset.value >= this.requirement)) _addIssue(this, "value", dataset, config$1, { received: dataset.value instanceof Date ? dataset.value.toJSON() : /* @__PURE__ */ _stringify(dataset.value) });
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function regex(requirement, message$1) {
  return {
    kind: "validation",
    type: "regex",
    reference: regex,
    async: false,
    expects: `${requirement}`,
    requirement,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !this.requirement.test(dataset.value)) _addIssue(this, "format", dataset, config$1);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function safeInteger(message$1) {
  return {
    kind: "validation",
    type: "safe_integer",
    reference: safeInteger,
    async: false,
    expects: null,
    requirement: Number.isSafeInteger,
    message: message$1,
    "~run"(dataset, config$1) {
      if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "safe integer", dataset, config$1);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function transform(operation) {
  return {
    kind: "transformation",
    type: "transform",
    reference: transform,
    async: false,
    operation,
    "~run"(dataset) {
      dataset.value = this.operation(dataset.value);
      return dataset;
    }
  };
}
// @__NO_SIDE_EFFECTS__
function trim() {
  return {
    kind: "transformation",
    type: "trim",
    reference: trim,
    async: false,
    "~run"(dataset) {
      dataset.value = dataset.value.trim();
      return dataset;
    }
  };
}
var ABORT_EARLY_CONFIG = { abortEarly: true };
// @__NO_SIDE_EFFECTS__
function getFallback(schema, dataset, config$1) {
  return typeof schema.fallback === "function" ? schema.fallback(dataset, config$1) : schema.fallback;
}
// @__NO_SIDE_EFFECTS__
function getDefault(schema, dataset, config$1) {
  return typeof schema.default === "function" ? schema.default(dataset, config$1) : schema.default;
}
// @__NO_SIDE_EFFECTS__
function is(schema, input2) {
  return !schema["~run"]({ value: input2 }, ABORT_EARLY_CONFIG).issues;
}
// @__NO_SIDE_EFFECTS__
function array(item, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "array",
    reference: array,
    expects: "Array",
    async: false,
    item,
    message: message$1,
    "~run"(dataset, config$1) {
      const input2 = dataset.value;
      if (Array.isArray(input2)) {
        dataset.typed = true;
        dataset.value = [];
        for (let key = 0; key < input2.length; key++) {
          const value$1 = input2[key];
          const itemDataset = this.item["~run"]({ value: value$1 }, config$1);
          if (itemDataset.issues) {
            const pathItem = {
              type: "array",
              origin: "value",
              input: input2,
              key,
              value: value$1
            };
            for (const issue of itemDataset.issues) {
              if (issue.path) issue.path.unshift(pathItem);
              else issue.path = [pathItem];
              dataset.issues?.push(issue);
            }
            if (!dataset.issues) dataset.issues = itemDataset.issues;
            if (config$1.abortEarly) {
              dataset.typed = false;
              break;
            }
          }
          if (!itemDataset.typed) dataset.typed = false;
          dataset.value.push(itemDataset.value);
        }
      } else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function boolean(message$1) {
  return _standardSchema({
    kind: "schema",
    type: "boolean",
    reference: boolean,
    expects: "boolean",
    async: false,
    message: message$1,
    "~run"(dataset, config$1) {
      if (typeof dataset.value === "boolean") dataset.typed = true;
      else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function number(message$1) {
  return _standardSchema({
    kind: "schema",
    type: "number",
    reference: number,
    expects: "number",
    async: false,
    message: message$1,
    "~run"(dataset, config$1) {
      if (typeof dataset.value === "number" && !isNaN(dataset.value)) dataset.typed = true;
      else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function object(entries$1, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "object",
    reference: object,
    expects: "Object",
    async: false,
    entries: entries$1,
    message: message$1,
    "~run"(dataset, config$1) {
      const input2 = dataset.value;
      if (input2 && typeof input2 === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const key in this.entries) {
          const valueSchema = this.entries[key];
          const isKeyPresent = key in input2;
          if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
            const value$1 = isKeyPresent ? input2[key] : /* @__PURE__ */ getDefault(valueSchema);
            const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
            if (valueDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "value",
                input: input2,
                key,
                value: value$1
              };
              for (const issue of valueDataset.issues) {
                if (issue.path) issue.path.unshift(pathItem);
                else issue.path = [pathItem];
                dataset.issues?.push(issue);
              }
              if (!dataset.issues) dataset.issues = valueDataset.issues;
              if (config$1.abortEarly) {
                dataset.typed = false;
                break;
              }
            }
            if (!valueDataset.typed) dataset.typed = false;
            dataset.value[key] = valueDataset.value;
          } else if (valueSchema.fallback !== void 0) dataset.value[key] = /* @__PURE__ */ getFallback(valueSchema);
          else if (valueSchema.type !== "exact_optional" && valueSchema.type !== "optional" && valueSchema.type !== "nullish") {
            _addIssue(this, "key", dataset, config$1, {
              input: void 0,
              expected: `"${key}"`,
              path: [{
                type: "object",
                origin: "key",
                input: input2,
                key,
                value: input2[key]
              }]
            });
            if (config$1.abortEarly) break;
          }
        }
      } else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function optional(wrapped, default_) {
  return _standardSchema({
    kind: "schema",
    type: "optional",
    reference: optional,
    expects: `(${wrapped.expects} | undefined)`,
    async: false,
    wrapped,
    default: default_,
    "~run"(dataset, config$1) {
      if (dataset.value === void 0) {
        if (this.default !== void 0) dataset.value = /* @__PURE__ */ getDefault(this, dataset, config$1);
        if (dataset.value === void 0) {
          dataset.typed = true;
          return dataset;
        }
      }
      return this.wrapped["~run"](dataset, config$1);
    }
  });
}
// @__NO_SIDE_EFFECTS__
function picklist(options, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "picklist",
    reference: picklist,
    expects: /* @__PURE__ */ _joinExpects(options.map(_stringify), "|"),
    async: false,
    options,
    message: message$1,
    "~run"(dataset, config$1) {
      if (this.options.includes(dataset.value)) dataset.typed = true;
      else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function record(key, value$1, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "record",
    reference: record,
    expects: "Object",
    async: false,
    key,
    value: value$1,
    message: message$1,
    "~run"(dataset, config$1) {
      const input2 = dataset.value;
      if (input2 && typeof input2 === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const entryKey in input2) if (/* @__PURE__ */ _isValidObjectKey(input2, entryKey)) {
          const entryValue = input2[entryKey];
          const keyDataset = this.key["~run"]({ value: entryKey }, config$1);
          if (keyDataset.issues) {
            const pathItem = {
              type: "object",
              origin: "key",
              input: input2,
              key: entryKey,
              value: entryValue
            };
            for (const issue of keyDataset.issues) {
              issue.path = [pathItem];
              dataset.issues?.push(issue);
            }
            if (!dataset.issues) dataset.issues = keyDataset.issues;
            if (config$1.abortEarly) {
              dataset.typed = false;
              break;
            }
          }
          const valueDataset = this.value["~run"]({ value: entryValue }, config$1);
          if (valueDataset.issues) {
            const pathItem = {
              type: "object",
              origin: "value",
              input: input2,
              key: entryKey,
              value: entryValue
            };
            for (const issue of valueDataset.issues) {
              if (issue.path) issue.path.unshift(pathItem);
              else issue.path = [pathItem];
              dataset.issues?.push(issue);
            }
            if (!dataset.issues) dataset.issues = valueDataset.issues;
            if (config$1.abortEarly) {
              dataset.typed = false;
              break;
            }
          }
          if (!keyDataset.typed || !valueDataset.typed) dataset.typed = false;
          if (keyDataset.typed) dataset.value[keyDataset.value] = valueDataset.value;
        }
      } else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function strictObject(entries$1, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "strict_object",
    reference: strictObject,
    expects: "Object",
    async: false,
    entries: entries$1,
    message: message$1,
    "~run"(dataset, config$1) {
      const input2 = dataset.value;
      if (input2 && typeof input2 === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const key in this.entries) {
          const valueSchema = this.entries[key];
          const isKeyPresent = key in input2;
          if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
            const value$1 = isKeyPresent ? input2[key] : /* @__PURE__ */ getDefault(valueSchema);
            const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
            if (valueDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "value",
                input: input2,
                key,
                value: value$1
              };
              for (const issue of valueDataset.issues) {
                if (issue.path) issue.path.unshift(pathItem);
                else issue.path = [pathItem];
                dataset.issues?.push(issue);
              }
              if (!dataset.issues) dataset.issues = valueDataset.issues;
              if (config$1.abortEarly) {
                dataset.typed = false;
                break;
              }
            }
            if (!valueDataset.typed) dataset.typed = false;
            dataset.value[key] = valueDataset.value;
          } else if (valueSchema.fallback !== void 0) dataset.value[key] = /* @__PURE__ */ getFallback(valueSchema);
          else if (valueSchema.type !== "exact_optional" && valueSchema.type !== "optional" && valueSchema.type !== "nullish") {
            _addIssue(this, "key", dataset, config$1, {
              input: void 0,
              expected: `"${key}"`,
              path: [{
                type: "object",
                origin: "key",
                input: input2,
                key,
                value: input2[key]
              }]
            });
            if (config$1.abortEarly) break;
          }
        }
        if (!dataset.issues || !config$1.abortEarly) {
          for (const key in input2) if (!Object.prototype.hasOwnProperty.call(this.entries, key)) {
            _addIssue(this, "key", dataset, config$1, {
              input: key,
              expected: "never",
              path: [{
                type: "object",
                origin: "key",
                input: input2,
                key,
                value: input2[key]
              }]
            });
            break;
          }
        }
      } else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function string(message$1) {
  return _standardSchema({
    kind: "schema",
    type: "string",
    reference: string,
    expects: "string",
    async: false,
    message: message$1,
    "~run"(dataset, config$1) {
      if (typeof dataset.value === "string") dataset.typed = true;
      else _addIssue(this, "type", dataset, config$1);
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function pipe(...pipe$1) {
  return _standardSchema({
    ...pipe$1[0],
    pipe: pipe$1,
    "~run"(dataset, config$1) {
      for (const item of pipe$1) if (item.kind !== "metadata") {
        if (dataset.issues && (item.kind === "schema" || item.kind === "transformation")) {
          dataset.typed = false;
          break;
        }
        if (!dataset.issues || !config$1.abortEarly && !config$1.abortPipeEarly) dataset = item["~run"](dataset, config$1);
      }
      return dataset;
    }
  });
}
// @__NO_SIDE_EFFECTS__
function safeParse(schema, input2, config$1) {
  const dataset = schema["~run"]({ value: input2 }, /* @__PURE__ */ getGlobalConfig(config$1));
  return {
    typed: dataset.typed,
    success: !dataset.issues,
    output: dataset.value,
    issues: dataset.issues
  };
}

// src/core/mask/cues.ts
function pattern(source) {
  let built;
  const regExp = () => {
    built ??= new RegExp(source, "iu");
    return built;
  };
  return { test: (text2) => regExp().test(text2), exec: (text2) => regExp().exec(text2) };
}
var alone = (words) => `(?<!\\p{L})(?:${words})(?!\\p{L})`;
var PLAINLY_PASSWORD = [
  "(?:pass ?(?:word|phrase|code)|passwd|passwort|kennwort|wachtwoord|lösenord|passord|adgangskode)(?![a-z])",
  alone("pwd?|mdp|mot de passe|contraseña|senha|palavra-passe|hasło|heslo|jelszó"),
  alone("parola|şifre(?:si)?|salasana|kata sandi|mật khẩu|парол[ьяеи]м?|κωδικός"),
  "密码|密碼|口令|パスワード|暗証番号|비밀번호|암호|كلمة (?:المرور|السر)|סיסמה|पासवर्ड|รหัสผ่าน"
].join("|");
var PASSWORD = `${PLAINLY_PASSWORD}|${alone("pass|pin|clave")}`;
var LOGIN = [
  alone("log ?in|log ?on|sign ?in|creds|credentials?|user(?:name)?|account|auth|sshpass"),
  alone(
    "zugang(?:sdaten)?|anmeld\\p{L}{0,8}|benutzer|identifiants?|connexion|usuario|usuário|utente"
  ),
  alone("credenciales|credenciais|credenziali|inloggen|логин"),
  "账号|帳號|登录|ログイン|로그인|계정"
].join("|");
var SECRET = [
  "(?:secret|token|(?:api|access|secret|private|signing|encryption|account|licen[cs]e|master)[ _-]?key)(?![a-z])",
  alone("api-schlüssel|clé (?:api|secrète)|jeton|токен|секрет"),
  "密钥|密鑰|令牌|トークン|APIキー|토큰"
].join("|");
var KEY = `${alone("key|schlüssel|clé|chave|chiave|sleutel|ключ")}|キー`;
var IS = "is|'s|ist|lautet|est|es|è|é|är|er|to|это|是|为|為|は|는|은|[—–-]|->";

// src/core/mask/shapes.ts
var REFERENCES = [
  /^\$[{(]|^\$[A-Za-z_]+$|^\$[A-Z_][A-Z0-9_]*$|^\$env:|^%\w+%/,
  /^<.*>$|^[<{]\D*$|^\[masked|^\[[A-Z_]+\]?$|^[*x.]+$/,
  /^[A-Za-z_.]+[([]|^(?:[A-Za-z_]+\.)+[A-Za-z_]\w*$/
];
var KEYWORD = /^(?:true|false|yes|no|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged|await|new)$/i;
var FILE_OR_ADDRESS = /^(?:https?:|[.~]{0,2}\/|[A-Z]:\\)|\.[a-z]{2,4}$/;
var QUANTITY = /^[<>~]?\d{1,6}(?:[.,-]\d{1,6})*(?:%|\+|-?[A-Z]?[a-z]{1,12}|[A-Z]{1,3})?$/;
var STANDARD = /^(?:argon2|base|bcrypt|blake|chacha|curve|ed|hmac|md|oauth|pbkdf|pkcs|poly|rsa|aes|scrypt|secp|sha|tls|utf|uuidv?|x)\d{0,5}(?:[a-z]{1,3}\d?)?$/i;
var ACRONYM = /^[A-Z]{1,8}v?\d{1,5}[A-Za-z]?$/;
var CAMEL_CASE = /^[A-Za-z][a-z]+(?:[A-Z][a-z]+){2,}\d{0,2}$|^[a-z]+[A-Z][a-z]+\d?$/;
var isReference = (value) => KEYWORD.test(value) || REFERENCES.some((pattern2) => pattern2.test(value));
var isFileOrAddress = (value) => FILE_OR_ADDRESS.test(value);
var isQuantity = (value) => QUANTITY.test(value);
var isWord = (part) => /^(?:[A-Z]?[a-z]{1,14}\d?|[A-Z]{1,8})$/.test(part);
var isPartOfName = (part) => /^(?:(?:[A-Z]?[a-z]{1,16}|[A-Z]{1,10}){1,2}\d{0,5}|\d{1,5}[a-z]{0,3})$/.test(part) || STANDARD.test(part);
function isCompound(value) {
  const parts = value.split(/[-_./:+]|@(?=\d+\.)/);
  return parts.length > 1 && parts.every(isPartOfName);
}
function isName(value) {
  return STANDARD.test(value) || ACRONYM.test(value) || CAMEL_CASE.test(value) || isCompound(value);
}
function isProtocol(value) {
  const parts = value.split(/[-_./+]/);
  const isMarked = STANDARD.test(parts[0] ?? "") || /[A-Z]{2}|\d\.\d$/.test(value);
  return isMarked && value.length <= 24 && parts.every((part) => isName(part) || isPartOfName(part));
}
var isMessage = (value) => /^\p{Lu}\p{Ll}*,? \p{L}/u.test(value) || / .*[.?!]$/.test(value);
var isMixed = (value) => /\d/.test(value) && /[A-Za-z]/.test(value);
var isHex = (value) => /^[\da-f-]{32,}$/i.test(value);
function isLong(value) {
  return isHex(value) || value.length >= 16 && isMixed(value) && /[A-Za-z0-9]{12}/.test(value) && !isName(value);
}
function isRandom(value) {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return isHex(value) || isLong(value) && value.length >= 20 && runs.length > value.length / 3.5;
}
function passwordLikeness(value) {
  if (value.length < 5 || !/[A-Za-z]/.test(value)) return 0;
  if (isReference(value) || isFileOrAddress(value) || isQuantity(value) || isName(value)) return 0;
  if (/[<>=[\]{}|\\]/.test(value) && !isLong(value)) return 0;
  const hasSymbol = /[A-Za-z\d][!@#$%^&*]+[A-Za-z\d]|[A-Za-z\d][@#$%^&*]$|\d[!?]$/.test(value);
  if (!isMixed(value) && !hasSymbol) return 0;
  return value.length >= 7 && (hasSymbol || /\d{3}|[A-Za-z]\d+[A-Za-z]{2}|\d[A-Za-z]+\d/.test(value)) ? 2 : 1;
}

// src/core/mask/judge.ts
var CLOSING = `(?:_[a-z\\d]{1,16}){0,3}["'\`*]{0,2} ?`;
var assignedTo = (cue) => pattern(`(?:${cue})(${CLOSING})(?::=|=>|=) ?$`);
var labelledBy = (cue) => pattern(`(?:${cue})${CLOSING}[:：]\\*{0,2} ?$`);
var statedBy = (cue) => pattern(`(?:${cue}) ?(?:${IS}):? ?$`);
var near = (cue) => pattern(`(?:${cue})(?:[^.;。]|\\.(?! )){0,60}$`);
var PASSWORD_IS = {
  assigned: assignedTo(PASSWORD),
  labelled: labelledBy(PASSWORD),
  stated: statedBy(PASSWORD),
  near: near(PLAINLY_PASSWORD)
};
var PASSWORD_IS_ADJACENT = pattern(`(?:${PASSWORD}) $`);
var SECRET_IS = {
  assigned: assignedTo(SECRET),
  labelled: labelledBy(SECRET),
  stated: statedBy(SECRET),
  near: near(`${SECRET}|credentials?`)
};
var KEY_IS = { assigned: assignedTo(KEY), near: near(KEY) };
var LOGIN_IS_NEAR = near(LOGIN);
var PASSWORD_FLAG = pattern(`(?:^| )--?[a-z-]{0,12}(?:${PLAINLY_PASSWORD}|pass) $`);
var SECRET_FLAG = pattern(`--(?:[a-z]{1,12}-)?(?:${SECRET}) $`);
var SHORT_FLAG = / -[apPw] $/;
var FIELD = pattern(`(?:^|[,;({"'*_] ?)(?:${PASSWORD})${CLOSING}[:：]\\*{0,2} ?$`);
var USER_NAME = /(?:^| )[\w.@-]{2,40}(?: ?\/ ?|:)$/;
var PASSWORD_FOLLOWS = pattern(`^ ?(?:[\\p{L}']{1,8} ){1,3}(?:${PLAINLY_PASSWORD})`);
var NAMES_A_CUE = pattern(`${PASSWORD}|${SECRET}|key$`);
var ABOUT_COMMITS = /\b(?:commits?|sha|hash|revision|revert|rebase|cherry-pick|bisect)\b/i;
var endsClause = ({ after }) => /^(?:$|[,;)"']| ?[。，])/.test(after);
var isVariable = ({ value, isQuoted }) => !isQuoted && /^[A-Za-z_]+$/.test(value) && NAMES_A_CUE.test(value);
function judgeAsPassword(suspect) {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const isPin = /^\d{4,}$/.test(value) && (isQuoted || endsClause(suspect) || suspect.after.startsWith("."));
  const assigned = PASSWORD_IS.assigned.exec(before);
  if (assigned) {
    if (assigned[1]?.startsWith("_")) return likeness ? "secret" : "plain";
    return isPin || !(isVariable(suspect) || isQuantity(value)) ? "secret" : "plain";
  }
  const isLabelled = PASSWORD_IS.labelled.test(before);
  if (isLabelled || PASSWORD_IS.stated.test(before) || PASSWORD_FLAG.test(before)) {
    if (likeness || isPin) return "secret";
    if (isQuoted)
      return isMessage(value) || NAMES_A_CUE.test(value) || isName(value) ? "plain" : "secret";
    if (isCompound(value))
      return /\d/.test(value) && !/[A-Z]{2}|^\d|ed$/.test(value) ? "unsure" : "plain";
    const isLoneWord = isLabelled && /^[A-Za-z]{4,}$/.test(value) && !isName(value) && !isVariable(suspect);
    if (!isLoneWord) return "plain";
    const isField = FIELD.test(before) || LOGIN_IS_NEAR.test(before);
    return isField && endsClause(suspect) ? "secret" : isField || endsClause(suspect) ? "unsure" : "plain";
  }
  if (!likeness) return "plain";
  if (PASSWORD_IS.near.test(before) || PASSWORD_FOLLOWS.test(suspect.after)) {
    return likeness === 2 || /(?::| is) $/.test(before) ? "secret" : "unsure";
  }
  if (likeness === 2 && PASSWORD_IS_ADJACENT.test(before)) return "secret";
  const isInLogin = LOGIN_IS_NEAR.test(before) || / -[uU] /.test(before);
  if (SHORT_FLAG.test(before)) return isInLogin || likeness === 2 ? "secret" : "plain";
  return isInLogin && USER_NAME.test(before) ? "secret" : "plain";
}
function judgeAsKey(suspect) {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const assigned = SECRET_IS.assigned.exec(before);
  const isLabelled = SECRET_IS.labelled.test(before);
  if (assigned || isLabelled || SECRET_IS.stated.test(before) || SECRET_FLAG.test(before)) {
    if (isLong(value) || likeness === 2 || likeness && (assigned || isQuoted)) return "secret";
    const isOpaqueWord = /^[A-Za-z]{8,}$/.test(value) && !isName(value) && !NAMES_A_CUE.test(value);
    const isGiven = assigned && !assigned[1]?.startsWith("_") || isLabelled && isQuoted;
    if (isOpaqueWord && isGiven) return "secret";
    return likeness ? "unsure" : "plain";
  }
  if (isLong(value) && SECRET_IS.near.test(before)) return "secret";
  if (KEY_IS.assigned.test(before) && (isLong(value) || likeness === 2)) return "secret";
  if (!isLong(value) || !KEY_IS.near.test(before)) return "plain";
  return isRandom(value) ? "secret" : "unsure";
}
function judge(suspect) {
  const { value, before } = suspect;
  if (isReference(value) || isFileOrAddress(value) && !isHex(value)) return "plain";
  if (/^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(before)) return "plain";
  const verdicts = [judgeAsPassword(suspect), judgeAsKey(suspect)];
  return verdicts.includes("secret") ? "secret" : verdicts.includes("unsure") ? "unsure" : "plain";
}

// src/core/mask/patterns.ts
var MASK = "[masked]";
var PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g;
var JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
var PROVIDER_PREFIXES = [
  "sk-|xai-|gsk_|hf_|r8_|AIza|ya29\\.|GOCSPX-|[sr]k_(?:live|test)_|whsec_|xox[abeprs]-|xapp-",
  "SG\\.[\\w-]{16,32}\\.|gh[pousr]_|github_pat_|glpat-|npm_|pypi-|dop_v1_|dckr_pat_",
  "shp(?:at|ss)_|lin_api_|hvs\\."
].join("|");
var PROVIDER_KEY = new RegExp(`(?<![A-Za-z0-9])(${PROVIDER_PREFIXES})([\\w-]{16,})`, "g");
var AWS_KEY = /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g;
var WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]{20,})/g;
var URL_PASSWORD = /(:\/\/[^\s/:]{0,128}:)(?!\d{1,5}\/)([^\s/]{1,256}|[^\s@]{1,128})(?=@)/g;
var URL_TOKEN = /(:\/\/)([\w-]{20,256})(?=@)/g;
var CURL_PASSWORD = /(\bcurl\b.{0,120}? (?:-u|--user) ?["']?[^\s:]{1,64}:)([^\s"']{3,256})/g;
var MYSQL_PASSWORD = /(\bmysql\w{0,8}\b.{0,120}? -p["']?)(?!\d{1,5}:\d)([^\s"']{3,256})/g;
var AUTHORIZATION = /\b((?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) ["'`]?)([\w.~+/=-]{7,}[\w=])/gi;
var keepingLead = (isSecret) => (all, lead, value) => isSecret(value) && !isReference(value) ? lead + MASK : all;
var always = keepingLead(() => true);
var ifOpaque = keepingLead((value) => /[\d=]|\w{20}/.test(value) && !isProtocol(value));
function maskByStructure(text2) {
  return text2.replace(PRIVATE_KEY, MASK).replace(JWT, MASK).replace(AWS_KEY, MASK).replace(
    PROVIDER_KEY,
    (all, _, body) => body.split(/[_-]/).every(isWord) ? all : MASK
  ).replace(WEBHOOK, always).replace(URL_PASSWORD, always).replace(CURL_PASSWORD, always).replace(MYSQL_PASSWORD, always).replace(URL_TOKEN, ifOpaque).replace(AUTHORIZATION, ifOpaque);
}

// src/core/mask/tagged.ts
var NAME = String.raw`(?<name>[\p{L}\d_:.-]{1,60})`;
var NAMING_ATTRIBUTE = String.raw`\b(?:name|key)=["']${NAME}["']`;
var CONTENT = String.raw` ?(?:<!\[CDATA\[)?(?<value>[^<]{3,500}?)(?:\]\]>)? ?(?=</)`;
var FORMS = [
  // <password>…</password>
  `<${NAME}(?: [^<>]{0,120})?>${CONTENT}`,
  // <property name="password">…</property>
  `${NAMING_ATTRIBUTE}[^<>]{0,120}>${CONTENT}`,
  // <key>password</key><string>…</string>
  `<(?:key|name)>${NAME}</(?:key|name)> ?<(?:string|value)>${CONTENT}`,
  // <add key="password" value="…"/>
  `${NAMING_ATTRIBUTE} value=["'](?<value>[^"']{3,500})(?=["'])`
];
function maskValue(all, ...rest) {
  const { name, value } = rest.at(-1);
  const verdict = judge({ value, isQuoted: false, before: `${name}=`, after: "" });
  const isLabel = isMessage(value) || value.toLowerCase() === name.toLowerCase();
  if (verdict !== "secret" || isLabel) return all;
  const start2 = all.lastIndexOf(value);
  return all.slice(0, start2) + MASK + all.slice(start2 + value.length);
}
var forms;
function maskTagged(text2) {
  if (!text2.includes("<")) return text2;
  forms ??= FORMS.map((form) => new RegExp(form, "giu"));
  return forms.reduce((masked, form) => masked.replace(form, maskValue), text2);
}

// src/core/mask/mask.ts
var CHARACTERS = { before: 90, after: 40, judged: 200 };
var ANY_CUE = pattern(`${PASSWORD}|${LOGIN}|${SECRET}|${KEY}|pass | -[apPuUw] `);
var START = /(?<=^|[^!-~]|[=:/(,;>])(?=[!-~“„«「])/g;
var QUOTED = /^(?:"([^"]+)"|'([^']+)'|`([^`]+)`|[“„]([^”“]+)[”“]|«([^»]+)»|「([^」]+)」)/;
var BARE = /[!#-&(-+\--:<-_a-~]+/y;
var HAS_PARTS = /^[\w.@?/-]*[A-Za-z](?:=[^=]|:[^/])|^[a-z][\w.@-]{1,30}\/[^/]+$/;
function valueAt(text2, at) {
  const ahead = text2.slice(at, at + CHARACTERS.judged);
  const quoted = ahead.match(QUOTED)?.slice(1).find(Boolean);
  if (quoted) return { start: at + 1, value: quoted, isQuoted: true };
  BARE.lastIndex = 0;
  let value = BARE.exec(ahead)?.[0] ?? "";
  while (/[.:)}]$/.test(value)) value = value.slice(0, -1);
  return { start: at, value, isQuoted: false };
}
function endOfLong(text2, start2) {
  BARE.lastIndex = start2;
  return start2 + (BARE.exec(text2)?.[0].length ?? 0);
}
function findCredentials(text2) {
  const found = [];
  if (!ANY_CUE.test(text2)) return found;
  for (const { index } of text2.matchAll(START)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    const before = text2.slice(Math.max(0, index - CHARACTERS.before), index);
    const { start: start2, value, isQuoted } = valueAt(text2, index);
    const isAssigned = /[=:] ?$/.test(before);
    const isPlainWord = !isQuoted && !isAssigned && /^[A-Za-z]*$/.test(value);
    if (value.length < 3 || isPlainWord || !isQuoted && !isAssigned && HAS_PARTS.test(value))
      continue;
    const end = start2 + value.length;
    const after = text2.slice(end + (isQuoted ? 1 : 0), end + CHARACTERS.after);
    const verdict = judge({ value, isQuoted, before, after });
    if (verdict !== "plain")
      found.push({
        start: start2,
        end: value.length === CHARACTERS.judged ? endOfLong(text2, start2) : end,
        verdict
      });
  }
  return found;
}
function mask(given) {
  const text2 = maskTagged(maskByStructure(given));
  let result = "";
  let copied = 0;
  for (const { start: start2, end } of findCredentials(text2).filter(
    ({ verdict }) => verdict === "secret"
  )) {
    result += text2.slice(copied, start2) + MASK;
    copied = end;
  }
  return result + text2.slice(copied);
}
var mayHoldSecret = (text2) => findCredentials(text2).some(({ verdict }) => verdict === "unsure");

// src/core/rules/pending.ts
var isShared = (item, holder) => !!holder && isRule(item.id) && (item.heldBy?.some((other) => other !== holder) ?? true);
function unsettled(item) {
  if (!item.proposals) return [];
  const settles = (entry) => stands(entry) && !["restated", "confirmed"].includes(entry.change);
  const settledIn = item.history.findLast(settles)?.rev ?? 0;
  return item.proposals.filter(({ rev = 0 }) => rev >= settledIn);
}
function pendingChanges(item) {
  const last = new Map(unsettled(item).map((proposal) => [proposal.holder, proposal]));
  return [...last.values()].filter(
    ({ change: change2, by }) => change2 !== item.status || by !== item.replacedBy
  );
}
var withPendingChange = (item, change2) => ({
  ...item,
  proposals: [...item.proposals ?? [], change2]
});
function asHeld(item, holder) {
  const change2 = pendingChanges(item).find((each) => each.holder === holder);
  return change2 ? withEntry(item, change2) : item;
}
var heldItems = (items, holder) => followingBases(
  items.filter((item) => isVisible(item, holder)).map((item) => asHeld(item, holder))
);
function pendingChangeOf(item, holder) {
  if (item.heldBy) return void 0;
  return pendingChanges(item).findLast((change2) => !holder || change2.holder === holder);
}
function awaitsUser(item, holder) {
  if (item.basis !== "user") return false;
  return item.heldBy ? isLive(asHeld(item, holder)) : pendingChangeOf(item, holder) !== void 0;
}
var holdersOf = (item) => [
  ...item.heldBy ?? [],
  ...pendingChanges(item).map(({ holder }) => holder)
];
function withHolder(rule, entry) {
  const { at, rev, basis, holder } = entry;
  return withPendingChange(withEntry(rule, entry), { at, rev, basis, holder, change: "open" });
}
function moveHolder(rules, from, to, isMoved = () => true) {
  const moves = ({ holder, rev }) => holder === from && isMoved(rev);
  const rename = (entry) => moves(entry) ? { ...entry, holder: to } : entry;
  const move = (rule) => {
    if (!rule.heldBy?.includes(from) && !rule.proposals?.some(moves)) return rule;
    const proposals = rule.proposals?.map(rename).filter(({ holder }) => holder);
    const heldBy = rule.heldBy?.flatMap((each) => each !== from ? each : isMoved() && to || []);
    const moved = { ...rule, heldBy, proposals: proposals?.length ? proposals : void 0 };
    return withHistory(moved, fullHistory(rule).map(rename));
  };
  return withItems(rules, rules.items.map(move));
}
function withHolderClosed(rules, task, isClosed) {
  const closed = rules.closed ?? [];
  if (closed.includes(task) === isClosed) return rules;
  if (!isClosed) return { ...rules, closed: closed.filter((each) => each !== task) };
  const holdsAny = rules.items.some((item) => holdersOf(item).includes(task));
  return holdsAny ? { ...rules, closed: [...closed, task] } : rules;
}

// src/core/items/schema.ts
var LIMITS = {
  text: 500,
  why: 300,
  context: 300,
  title: 80,
  command: 1e3,
  raw: 2e4,
  batch: 20,
  updates: 100,
  replaces: 50,
  items: 5e3
};
var KINDS = [
  "goal",
  "constraint",
  "criterion",
  "preference",
  "rejected",
  "question"
];
var idMatching = (pattern2, example) => pipe(string(), regex(pattern2, `must be ${example}`));
var anyId = () => string();
var Kind = picklist(KINDS);
var Basis = picklist(["user", "agent", "evidence"]);
var Status = picklist(["open", "done", "accepted", "replaced", "dropped"]);
var CheckResult = picklist(["met", "broken", "unknown"]);
var TaskIdSchema = idMatching(/^t[1-9]\d{0,8}$/, "a task id such as t3");
var ItemIdSchema = idMatching(
  /^(?:p|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an item id such as t3.1 or p2"
);
var TaskOrItemIdSchema = idMatching(
  /^(?:[pt]|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an id such as t3, t3.1 or p2"
);
var Time = pipe(number(), minValue(0), maxValue(8e15));
var Citation = object({ event: optional(string()), hash: string(), at: Time });
var Dated = object({
  at: Time,
  /** The revision that made it. Format 1 has none. */
  rev: optional(number()),
  /** The revision in which a rewind undid it. */
  undone: optional(number())
});
var HistoryEntry = object({
  ...Dated.entries,
  change: picklist([
    "recorded",
    "restated",
    "promoted",
    "confirmed",
    "undone",
    ...Status.options
  ]),
  basis: Basis,
  note: optional(string()),
  cites: optional(Citation),
  /** The item that replaced it. */
  by: optional(ItemIdSchema),
  /** Replaced by the same words, between a task and the rules: it was not withdrawn. */
  moved: optional(boolean()),
  /** It came about because the item that this one amends had the same change. */
  follows: optional(boolean()),
  /** What a statement gave the item: a reason, what it replaces, a holder, whether it is standing. */
  why: optional(string()),
  replaces: optional(array(ItemIdSchema)),
  holder: optional(anyId()),
  standing: optional(boolean()),
  /** In format 2: it gave the item its reason. */
  addsWhy: optional(boolean())
});
var PendingChange = object({
  ...HistoryEntry.entries,
  change: Status,
  holder: anyId()
});
var Item = object({
  id: ItemIdSchema,
  text: string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  why: optional(string()),
  context: optional(string()),
  amends: optional(ItemIdSchema),
  replaces: optional(array(ItemIdSchema)),
  replacedBy: optional(ItemIdSchema),
  history: array(HistoryEntry),
  /** A task's item that is about the repository as a whole. */
  standing: optional(boolean()),
  /** It was offered as a rule in another chat and got no answer, or the user said no. */
  asRule: optional(picklist(["offered", "declined"])),
  /** The user's shell command that checks it. */
  command: optional(string()),
  /** By file: a hash of the command on which the file and the item last agreed. */
  fileCommands: optional(record(string(), string())),
  /** A file said it first. */
  imported: optional(boolean()),
  /** Set while a project rule is pending: the tasks, or chats without one, where it is in force. */
  heldBy: optional(array(anyId())),
  /** Oldest first. Each holder's last one counts. */
  proposals: optional(array(PendingChange)),
  /** A keyed hash of the words before masking, which tells apart items that it made look alike. */
  unmasked: optional(string()),
  /** The user overruled masking. */
  exact: optional(boolean()),
  /** A mark for each file that held it when that was last read or written. See sources.ts. */
  sources: optional(array(string()))
});
var Stamp = object({
  at: Time,
  /** How many compactions it had had, if Codex said, and when the last was, or 0. */
  window: optional(number()),
  compactedAt: optional(number()),
  /** The rewind or fork that it had yet to sync. */
  cutAt: optional(number())
});
var Authorship = object({
  ...Stamp.entries,
  rev: number(),
  chat: anyId(),
  /** In the rules, or in a task other than the chat's: the revision that it was told afterwards. */
  told: optional(number())
});
var TaskPeriod = object({
  ...Stamp.entries,
  revision: number(),
  project: anyId(),
  task: optional(TaskIdSchema),
  /** In a fork: the chat whose period this was. Its task is copied before it is worked on. */
  of: optional(anyId()),
  /** The task that the chat was carrying until then. */
  carried: optional(TaskIdSchema)
});
var Fingerprint = object({
  commit: optional(pipe(string(), hexadecimal())),
  changes: string()
});
var Check = object({
  ...Dated.entries,
  id: ItemIdSchema,
  result: CheckResult,
  note: string(),
  /** For a claim about a rule: the revision of the rules that it saw. */
  rulesRev: optional(number()),
  /** Where it was made, as hashes. */
  worktree: optional(string()),
  branch: optional(string()),
  /** For a command's result: a hash of the command, and the work that it ran on. */
  command: optional(string()),
  work: optional(Fingerprint)
});
var SharedFile = object({
  id: string(),
  /** From the top of the checkout, or absolute for a file outside it. */
  path: string(),
  /** All its statements go to this list, whatever their headings. */
  all: optional(boolean()),
  /** Only its marked block counts. */
  block: optional(boolean()),
  kind: optional(Kind),
  /** The items whose boxes were ticked in it. */
  ticked: array(ItemIdSchema)
});
var ItemList = object({
  id: anyId(),
  next: pipe(number(), safeInteger(), minValue(1)),
  items: array(Item),
  revision: optional(number(), 0),
  writes: optional(array(Authorship)),
  /** The latest result of each command. The rules hold those that ran with no task. */
  runs: optional(array(Check)),
  /** In the rules: the holders that are closed tasks. */
  closed: optional(array(string())),
  files: optional(array(SharedFile))
});
var TaskChange = object({
  ...Dated.entries,
  title: optional(string()),
  titleByAgent: optional(boolean()),
  status: optional(picklist(["open", "closed"])),
  started: optional(boolean())
});
var Task = object({
  ...ItemList.entries,
  id: TaskIdSchema,
  title: string(),
  /** The title was given in a turn without the user, so no snapshot shows it. */
  titleByAgent: optional(boolean()),
  status: picklist(["open", "closed"]),
  worktree: string(),
  startedAt: Time,
  startedBy: optional(string()),
  /** For a fork's copy: the tasks that it descends from. */
  copyOf: optional(array(TaskIdSchema)),
  /** Items with a lower number than this came with the copy. */
  copiedUpTo: optional(number()),
  history: optional(array(TaskChange)),
  /** The agent's claims. */
  checks: optional(array(Check))
});

// src/core/items/text.ts
var withoutColours = (text2) => text2.replace(/\x1b\[[\d;]{0,40}m/g, "");
function fold(text2) {
  return withoutColours(text2).toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
}
var UNSEEN = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
function visible(text2) {
  return text2.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
function shorten(text2, most) {
  const characters = [...text2.slice(0, 2 * most + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text2;
}
function minute(at) {
  const local = new Date(at - new Date(at).getTimezoneOffset() * 6e4);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

// src/core/items/commands.ts
var ShellCommand = pipe(
  string(),
  trim(),
  minLength(1, "must not be empty"),
  maxLength(LIMITS.command, `must be at most ${LIMITS.command} characters; put it in a script`),
  check(
    (text2) => visible(text2) === text2 && !/[\n\u2028\u2029]/.test(text2),
    "must be one line without control characters; put it in a script"
  )
);
var commandMark = (command) => command && hmac("command", command).slice(0, 12);
var rewords = (item, old) => !!item.replaces?.includes(old.id) && (old.replacedBy === item.id || pendingChanges(old).some(({ by }) => by === item.id));
function withCommand(list, id, command) {
  const item = findItem(list, id);
  if (item.command === command) return list;
  const alike = list.items.filter((other) => other.command === item.command);
  const wordings = /* @__PURE__ */ new Set([item]);
  for (const known of wordings)
    for (const other of alike)
      if (rewords(other, known) || rewords(known, other) && !isLive(other)) wordings.add(other);
  return withItems(
    list,
    list.items.map((each) => wordings.has(each) ? { ...each, command } : each)
  );
}
var commandOf = (items, replaced = []) => items.find((item) => item.command && replaced.includes(item.id) && isLive(item))?.command;
function warningsOnDisplaced(written) {
  const now = new Map(
    written.flatMap(({ after }) => after.items.map((item) => [item.id, item]))
  );
  const hadCommand = written.flatMap(
    ({ before }) => before.items.filter((item) => item.command && isLive(item))
  );
  const warnings = hadCommand.flatMap(({ id, command }) => {
    const heir = now.get(now.get(id)?.replacedBy);
    return heir?.command && heir.command !== command ? `${heir.id} is checked by: ${heir.command}. The command of ${id} no longer runs: ${command}` : [];
  });
  return [...new Set(warnings)];
}
function warningsOnInherited(corrections) {
  return corrections.filter(({ command }) => command).map(
    ({ id, command }) => `The old command still applies to ${id}: ${command}. If it no longer fits, the user can change it with \`intent-loop check --set\`.`
  );
}
function withoutOldCommands(list, gone) {
  const isCopy = (item) => !isLive(item) && gone.some(({ command }) => command && command === item.command);
  return withItems(
    list,
    list.items.map((item) => isCopy(item) ? { ...item, command: void 0 } : item)
  );
}

// src/core/items/sources.ts
var OWN = "own";
var COPIED = "copied:";
var isKeptInStep = (mark) => mark !== OWN && !mark.startsWith(COPIED);
var isInSharedFile = ({ sources = [] }) => sources.some(isKeptInStep);

// src/core/render/lines.ts
var KIND_LABELS = {
  constraint: "constraint",
  rejected: "ruled out",
  goal: "goal",
  criterion: "done when",
  preference: "preference",
  question: "question"
};
var RANKS = {
  constraint: 0,
  rejected: 0,
  goal: 1,
  criterion: 2,
  preference: 3,
  question: 4
};
var RANK_WHEN_DONE = 5;
function familiesOf(live) {
  const byMember = /* @__PURE__ */ new Map();
  const families = [];
  for (const item of live) {
    const rank = item.status === "done" ? RANK_WHEN_DONE : RANKS[item.kind];
    const family = byMember.get(item.amends) ?? { item, amendments: [], rank };
    if (family.item === item) families.push(family);
    else family.amendments.push(item);
    if (rank === 0) family.rank = 0;
    byMember.set(item.id, family);
  }
  return families;
}
function placesOf(items) {
  const places = new Map(items.map(({ id }) => [id, serialOf(id)]));
  for (const { id, replacedBy } of items.filter((item) => !isLive(item))) {
    const successor = places.get(replacedBy ?? "");
    if (replacedBy && successor)
      places.set(replacedBy, Math.min(successor, places.get(id)));
  }
  return places;
}
function inOrder(families, all) {
  const places = placesOf(all);
  const placeOf = ({ item }) => places.get(item.id);
  const sorted = families.toSorted((a, b) => a.rank - b.rank || placeOf(a) - placeOf(b));
  const groups = [];
  for (const [at, family] of sorted.entries()) {
    const { context } = family.item;
    const previous = sorted[at - 1];
    const isBeside = context && previous?.item.context === context && previous.rank === family.rank;
    if (isBeside) groups.at(-1)?.push(family);
    else groups.push([family]);
  }
  return groups;
}
var quote = JSON.stringify;
var contextOf = ({ context }) => context ? ` [context: ${quote(context)}]` : "";
function progressOf({ status, kind }) {
  if (status === "open") return "";
  if (kind === "question") return " (answered)";
  if (kind !== "criterion") return " (done, awaiting the user: do not redo)";
  return status === "done" ? " (met, awaiting the user: it must still hold)" : " (met and accepted: it must still hold)";
}
function statement(item) {
  const why = item.why ? ` (why: ${quote(item.why)})` : "";
  const pending = item.heldBy ? " (unconfirmed, so it applies here only)" : "";
  return `${quote(item.text)}${why}${progressOf(item)}${pending}`;
}
var contextHeading = ({ context }) => `Context of the indented items: ${quote(context)}`;
function familyLines({ item, amendments }, isInGroup) {
  const label = (each) => `${each.id} ${KIND_LABELS[each.kind]}`;
  const lines = [
    `- ${label(item)}${isInGroup ? "" : contextOf(item)}: ${statement(item)}`,
    ...amendments.map(
      (each) => `  - ${label(each)} that amends ${each.amends} and wins over it${contextOf(each)}: ${statement(each)}`
    )
  ];
  return lines.map((line) => isInGroup ? `  ${line}` : line).join("\n");
}
function endedLine(item) {
  const finished = item.status === "accepted" ? "finished and accepted" : item.status;
  const reason = item.replacedBy ? `replaced by ${item.replacedBy}` : finished;
  const ban = item.kind === "rejected" ? "no longer ruled out: " : "";
  return `- ${item.id}${contextOf(item)} ${quote(item.text)} (${ban}${reason})`;
}

// src/core/render/summarize.ts
var SPELLED_OUT = {
  task: { withdrawn: 20, finished: 5 },
  rules: { withdrawn: 5, finished: 0 }
};
var LIST_BYTES = { all: 8500, withdrawn: 2100, family: 4600 };
var bytesOf = (lines) => lines.reduce((bytes, line) => bytes + byteLength(line) + 1, 0);
var linesIn = ({ lines, done, withdrawn, accepted }) => [
  ...lines,
  ...done,
  ...[...withdrawn, ...accepted].map(({ line }) => line)
];
function fitting(entries, room) {
  let used = 0;
  const firstTooMany = entries.findIndex(({ line }) => {
    used += bytesOf([line]);
    return used > room;
  });
  return firstTooMany < 0 ? entries : entries.slice(0, firstTooMany);
}
function sentenceHash(sentence) {
  const text2 = comparable(sentence);
  let hash = 2166136261;
  for (let at = 0; at < text2.length; at++) hash = Math.imul(hash ^ text2.charCodeAt(at), 16777619);
  return (hash >>> 2).toString(36).padStart(6, "0");
}
var markOf = (content) => hmac("mark", JSON.stringify(content)).slice(0, 12);
function isFinished({ status, kind }) {
  return status === "accepted" ? canBeDone(kind) : status === "done" && kind !== "criterion";
}
function newestFirst(items) {
  const last = (item, field) => lastChange(item)?.[field] ?? 0;
  return items.toReversed().sort((a, b) => last(b, "rev") - last(a, "rev") || last(b, "at") - last(a, "at"));
}
var isStillInFile = (item) => isRule(item.id) && isInSharedFile(item);
var toEnded = (item) => ({
  line: endedLine(item),
  hash: sentenceHash(item.text),
  ...isStillInFile(item) && { inFile: true }
});
function originOf({ item }) {
  if (item.history.filter(isStatement).length > 1) return 0;
  return item.imported ? 2 : Number(!!item.sources);
}
function renderFamilies(families, all, room) {
  const rendered = renderGroups(inOrder(families, all), room);
  if (rendered.length === families.length) return rendered;
  const from = (origin) => families.filter((each) => originOf(each) === origin);
  const groups = [0, 1, 2].flatMap((origin) => inOrder(from(origin), all));
  return renderGroups(groups, room).sort((a, b) => a.family.rank - b.family.rank);
}
function renderGroups(groups, room) {
  const all = renderUpTo(groups, room, Infinity);
  return all.length === groups.flat().length ? all : renderUpTo(groups, room, LIST_BYTES.family);
}
function renderUpTo(groups, room, longest) {
  const rendered = [];
  let bytes = 0;
  for (const group of groups) {
    let heading = group.length > 1 ? `${contextHeading(group[0].item)}
` : "";
    for (const family of group) {
      const line = heading + familyLines(family, group.length > 1);
      if (byteLength(line) > longest) continue;
      bytes += byteLength(line) + 1;
      if (bytes > room) return rendered;
      rendered.push({ family, line });
      heading = "";
    }
  }
  return rendered;
}
function nounFor({ id, kind, basis }) {
  if (isRule(id)) return "suggested rule";
  if (kind === "question") return "open question";
  return basis === "agent" ? "agent assumption" : "finding";
}
function countHidden(items, finished) {
  const counts = new Map(finished ? [["finished item", finished]] : []);
  for (const item of items.filter(({ basis, status }) => basis !== "user" && status === "open")) {
    counts.set(nounFor(item), (counts.get(nounFor(item)) ?? 0) + 1);
  }
  return [...counts].map(([noun, count]) => plural(count, noun)).join(", ");
}
function renderItems(items, most, room = LIST_BYTES.all) {
  const own = items.filter((item) => item.basis === "user");
  const live = own.filter(isLive);
  const families = familiesOf(live);
  const unfinished = families.filter(({ item, rank }) => !isFinished(item) || rank === 0);
  const inForce = new Set(live.map(({ text: text2 }) => comparable(text2)));
  const isToBeListed = (item) => !inForce.has(comparable(item.text)) && (isStillInFile(item) || !lastChange(item)?.moved && !wasUndone(item));
  const ended = own.filter((item) => !isLive(item) && isToBeListed(item));
  const doneFamilies = families.filter(({ item, rank }) => isFinished(item) && rank !== 0);
  const acceptedItems = ended.filter((item) => isFinished(item) && !lastChange(item)?.follows);
  const finished = newestFirst([...doneFamilies.map(({ item }) => item), ...acceptedItems]);
  const spelled = finished.slice(0, most.finished);
  const stands2 = (item) => isLive(item) || item.kind === "criterion";
  const acceptedFamilies = familiesOf(own.filter(({ status }) => status === "accepted"));
  const finishedFamilies = [...doneFamilies, ...acceptedFamilies];
  const linesOf = (item) => familyLines(
    finishedFamilies.find((family) => family.item === item) ?? { item, amendments: [] }
  );
  const stillHeld = spelled.filter((item) => !isLive(item) && stands2(item)).map(({ text: text2 }) => text2);
  const others = newestFirst(ended.filter((item) => !isFinished(item) && !isStillInFile(item)));
  const withdrawn = [
    ...newestFirst(ended.filter(isStillInFile)),
    ...others.slice(0, most.withdrawn)
  ].filter(({ text: text2 }) => !stillHeld.includes(text2)).map(toEnded);
  const done = spelled.filter(stands2).map((item) => ({ line: linesOf(item) }));
  const accepted = spelled.filter((item) => !stands2(item)).map(toEnded);
  const reserved = bytesOf(fitting(withdrawn, LIST_BYTES.withdrawn).map(({ line }) => line));
  const rendered = renderFamilies(unfinished, own, room - reserved);
  const lines = rendered.map(({ line }) => line);
  const spare = lines.length === unfinished.length ? room - bytesOf(lines) : reserved;
  const kept = new Set(fitting([...withdrawn, ...done, ...accepted], spare));
  const isKept = (entry) => kept.has(entry);
  const summary = {
    lines,
    firm: rendered.filter(({ family }) => family.rank === 0).length,
    total: unfinished.length + done.filter(isKept).length,
    inForce: [...inForce, ...stillHeld].map(sentenceHash).join(" "),
    withdrawn: withdrawn.filter(isKept),
    done: done.filter(isKept).map(({ line }) => line),
    accepted: accepted.filter(isKept),
    hidden: countHidden(items, finished.length - [...done, ...accepted].filter(isKept).length)
  };
  return { summary, lineIds: rendered.map(({ family }) => family.item.id) };
}
function summarizeTask(task) {
  if (task.status === "closed") return null;
  const name = task.titleByAgent ? `${task.id} (started by the agent)${forkNote(task)}` : taskName(task);
  const content = { name, ...renderItems(task.items, SPELLED_OUT.task).summary };
  const { revision } = task;
  const title = `, task ${name}, revision ${revision}`;
  return { mark: markOf(content), ...content, revision, title };
}

// src/store/engine/read-first-line.ts
function newestNumber(folder) {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}
function readFirstLine(folder) {
  const number2 = newestNumber(folder);
  if (!number2) return null;
  try {
    const bytes = readFileSync(`${folder}/${number2}.jsonl`);
    return parseChecked(bytes.toString("utf8", 0, bytes.indexOf("\n")));
  } catch (error) {
    if (newestNumber(folder) === number2) throw error;
    return readFirstLine(folder);
  }
}

// src/store/engine/publish.ts
function syncFolder(folder) {
  bestEffort(() => {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
function fill(folder, temporary, number2, content) {
  const descriptor = openSync(temporary, "w", OWNER_ONLY.file);
  try {
    if (newestNumber(folder) !== number2 - 1) return false;
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    return true;
  } finally {
    bestEffort(() => closeSync(descriptor));
  }
}
function link(temporary, file) {
  try {
    linkSync(temporary, file);
  } catch (error) {
    if (bestEffort(() => statSync(temporary).nlink) !== 2) throw error;
  }
}
function publish(data, folder, number2, content) {
  const temporary = `${folder}/${number2}.${randomBytes(8).toString("hex")}.tmp`;
  let isNewFolder = false;
  try {
    if (number2 === 1) {
      isNewFolder = !!retry(() => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder }));
    }
    if (!retry(() => fill(folder, temporary, number2, content))) return false;
    retry(() => link(temporary, numberedFile(folder, number2)));
    isNewFolder = false;
  } catch (error) {
    if (codeOf(error) === "EEXIST" || codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    bestEffort(() => unlinkSync(temporary));
    if (isNewFolder) bestEffort(() => rmdirSync(folder));
  }
  syncFolder(folder);
  for (let made = folder; number2 === 1 && made.length > data.length; made = dirname(made)) {
    syncFolder(dirname(made));
  }
  return true;
}
function prune(folder, number2, lastTemporary = number2) {
  const names = retry(() => readdirSync(folder));
  const upTo = (pattern2, last) => names.filter((name) => pattern2.test(name) && Number.parseInt(name, 10) <= last);
  const doomed = [
    ...upTo(OUR_NAMES.unpublished, lastTemporary),
    ...upTo(OUR_NAMES.numbered, number2 - 1)
  ];
  for (const name of doomed) removeFile(`${folder}/${name}`);
  return doomed.length;
}

// src/store/engine/keyval.ts
var WRITE_TRIES = 1e3;
var BACKOFF_MS = 40;
var newestOrThrow = (folder) => stat(folder) ? newestNumber(folder) : 0;
function decode(content, number2, stored) {
  const lines = content.trimEnd().split("\n");
  parseChecked(lines[0]);
  const value = parseChecked(lines.at(-1));
  if (lines.length < 2 || value !== null && !is(stored.schema, value)) throw fault("DAMAGED");
  return value === null ? void 0 : stored.upgrade?.(value, number2) ?? value;
}
function encode(value, stored) {
  const forHooks = value !== void 0 && stored.summarize ? stored.summarize(value) : value;
  return `${withChecksum(forHooks ?? null)}
${withChecksum(value ?? null)}
`;
}
function load(stored) {
  const { folder } = stored;
  let number2 = 0;
  try {
    number2 = retry(() => newestOrThrow(folder));
    if (!number2) return { number: number2 };
    const content = retry(() => readFileSync(numberedFile(folder, number2), "utf8"));
    return { number: number2, value: decode(content, number2, stored) };
  } catch (error) {
    const wasReplaced = number2 && (bestEffort(() => newestNumber(folder)) ?? number2) !== number2;
    if (wasReplaced) return load(stored);
    throw unreadable(number2 ? numberedFile(folder, number2) : folder, error);
  }
}
var get = (stored) => load(stored).value;
function transact(stored, plan) {
  const { data, folder } = stored;
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { number: number2, value } = load(stored);
    const planned = plan(value, number2);
    if (planned.value === value) return planned;
    requireCurrentPlugin(data);
    const content = encode(planned.value, stored);
    try {
      if (publish(data, folder, number2 + 1, content)) {
        bestEffort(() => prune(folder, number2 + 1));
        return planned;
      }
    } catch (error) {
      throw notSaved(data, error);
    }
    sleep(Math.random() * Math.min(tries * 2, BACKOFF_MS));
  }
  throw new Refusal(
    "not_saved",
    "Not saved: other writers kept coming first. What was stored before is intact. Try again."
  );
}
var update = (stored, updater) => transact(stored, (value) => ({ value: updater(value) })).value;
var set = (stored, value) => update(stored, () => value);
function purge(folder) {
  erasing(folder, () => {
    if (!retry(() => stat(folder))) return;
    const number2 = retry(() => newestNumber(folder));
    const deleted = prune(folder, number2, number2 + 1);
    if (deleted && !number2) bestEffort(() => rmdirSync(folder));
  });
}
function del(stored) {
  update(stored, () => void 0);
  purge(stored.folder);
}
function keys(folder, pattern2) {
  const names = reading(folder, () => stat(folder) ? readdirSync(folder) : []);
  return names.filter((name) => pattern2.test(name));
}
var pathsIn = (folder, pattern2) => keys(folder, pattern2).map((name) => `${folder}/${name}`);

// src/store/engine/remove.ts
var FIXED_FOLDERS = /^(?:store|chats|places|projects|settings|rules|tasks|owner|recent|home)$/;
var FOLDERS = [FIXED_FOLDERS, OUR_NAMES.hash, OUR_NAMES.task, OUR_NAMES.restoring];
var VALUE_FILES = [OUR_NAMES.unpublished, OUR_NAMES.numbered, OUR_NAMES.setAside];
var isOurFolder = (name) => FOLDERS.some((pattern2) => pattern2.test(name));
function removeOurs(folder, patterns = VALUE_FILES) {
  if (!retry(() => stat(folder))?.isDirectory()) return;
  const entries = retry(() => readdirSync(folder, { withFileTypes: true }));
  const files = patterns.flatMap(
    (pattern2) => entries.filter((entry) => entry.isFile() && pattern2.test(entry.name))
  );
  for (const { name } of withProgress("Erasing", files)) removeFile(`${folder}/${name}`);
  const folders = entries.filter((entry) => entry.isDirectory() && isOurFolder(entry.name));
  for (const { name } of withProgress("Erasing", folders))
    removeOurs(`${folder}/${name}`, patterns);
  const isGone = bestEffort(() => rmdirSync(folder) ?? true);
  if (!isGone && files.length) removeOurs(folder, patterns);
}

// src/store/records/log.ts
var OWED = "owed/owed";
var appendEntry = (file, entry) => writePrivate(file, `
${JSON.stringify({ ...entry, at: Date.now() })}
`, { flag: "a" });
function readEntries(file) {
  const lines = readText(file).split("\n");
  return lines.flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}
var recall = (log) => Object.assign({ seen: "/" }, ...log);

// src/store/project/find-offer.ts
var HOUR = 36e5;
var IDLE_DAYS = 14;
var NO_CHAT = "none";
function findOffer(key, here, taskOf2) {
  const all = readEntries(`${here.data}/uses/${here.project}.jsonl`).reverse();
  const lastOf = ({ task, chat }) => all.find((use) => use.task === task && use.chat === chat);
  const uses = all.filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR).filter((use) => belongsHere(key, here, lastOf(use))).sort((a, b) => +(b.branch === here.branch) - +(a.branch === here.branch) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf2(here, task)?.name]));
  return uses.map((use) => ({ ...use, name: names.get(use.task) })).filter(({ name }) => name);
}
function belongsHere(key, { repository, worktree }, use) {
  if (!repository) return use.worktree === worktree;
  const records = `${repository.git}/worktrees`;
  const name = namesIn(records).find((each) => hmac(key, each) === use.worktree);
  const exists = name && existsSync(resolve(records, name, readText(`${records}/${name}/gitdir`)));
  const isSame = exists && statSync(`${records}/${name}/commondir`).mtimeMs <= use.at;
  return isSame ? use.worktree === worktree : repository.name === "";
}
function chooseLast({ project, branch }, offer, hours = 12) {
  const prefer = (uses, test) => uses.some(test) ? uses.filter(test) : uses;
  const onBranch = prefer(offer, (use) => use.branch === branch);
  const recent = onBranch.filter(({ at }) => at > Date.now() - hours * HOUR);
  const [last, ...earlier] = prefer(recent, ({ chat }) => chat !== NO_CHAT);
  const hasRival = earlier.some(({ task, at }) => task !== last.task && last.at - at < HOUR / 6);
  return last && !hasRival ? { project, task: last.task } : void 0;
}

// src/store/records/trim-logs.ts
var CHAT_ENTRIES = { most: 64, keptWhole: 32 };
var USES = { most: 64, kept: 50 };
var asLog = (entries) => entries.map((entry) => `
${JSON.stringify(entry)}
`).join("");
function rewriteLog(file, edit) {
  const size = stat(file)?.size;
  const entries = readEntries(file);
  const edited = edit(entries);
  if (edited === entries) return;
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  try {
    writePrivate(temporary, asLog(edited));
    if (stat(file)?.size === size) renameSync(temporary, file);
  } finally {
    bestEffort(() => removeFile(temporary));
  }
}
function trimLog(file) {
  rewriteLog(file, (log) => {
    if (log.length <= CHAT_ENTRIES.most) return log;
    const older = log.slice(0, -CHAT_ENTRIES.keptWhole);
    const lastPrompt = older.filter(({ kind }) => kind === "prompt").slice(-1);
    const remembered = { ...recall(older), kind: "note" };
    return [...lastPrompt, remembered, ...log.slice(older.length)];
  });
}
function trimUses(file) {
  const placeOf = ({ task, worktree, branch, chat }) => [task, worktree, branch, chat === NO_CHAT].join(" ");
  rewriteLog(file, (uses) => {
    if (uses.length <= USES.most) return uses;
    const last = new Map(uses.map((use) => [placeOf(use), use]));
    return [...last.values()].sort((a, b) => a.at - b.at).slice(-USES.kept);
  });
}

// src/store/records/expire.ts
var DAY_MS = 24 * 60 * 60 * 1e3;
var KEEP_DAYS = { logs: 30, leftovers: 1 };
var LONG_LOG_BYTES = 16e3;
function sweep(folder, pattern2, days, remove, trim2) {
  const names = bestEffort(() => namesIn(folder)) ?? [];
  for (const name of names.filter((each) => pattern2.test(each))) {
    const path = `${folder}/${name}`;
    const found = bestEffort(() => stat(path));
    if (found && found.mtimeMs < Date.now() - days * DAY_MS) bestEffort(() => remove(path));
    else if (found && found.size > LONG_LOG_BYTES) bestEffort(() => trim2?.(path));
  }
}
function expire(data) {
  sweep(logsFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile, trimLog);
  sweep(usesFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile, trimUses);
  sweep(failuresFolder(data), OUR_NAMES.failure, KEEP_DAYS.logs, removeFile);
  for (const folder of [logsFolder(data), usesFolder(data)])
    sweep(folder, OUR_NAMES.unfinishedLog, KEEP_DAYS.leftovers, removeFile);
  sweep(data, OUR_NAMES.leftover, KEEP_DAYS.leftovers, removeFile);
  sweep(projectsFolder(data), OUR_NAMES.restoring, KEEP_DAYS.leftovers, removeOurs);
}

// src/core/render/wording.ts
var PASS_ON = "Pass any change on to the subagents that you have started.";
var SYNC_REQUEST = `Intent Loop: this chat was rewound or forked. Only you can see where.
Before anything else, call mcp__intent_loop__intent_sync({revision}) and read its reply.
Pass the highest revision that you can still see in an Intent Loop note or reply, or {} if none.`;

// src/core/render/snapshot.ts
var EMPTY = {
  mark: "",
  // a hash that changes whenever the rest does
  lines: [],
  // what is in force on the user's word, most important first
  firm: 0,
  // how many of the first lines are constraints and bans
  done: [],
  // finished items that still stand
  total: 0,
  // the count of `lines`, `done` and any that the server cut for room
  withdrawn: [],
  // dropped or replaced items, each a line and a hash of its sentence
  accepted: [],
  // likewise, work that the user has signed off
  inForce: "",
  // a short hash of each sentence that is in force
  hidden: ""
  // counts of what is never spelled out, such as "2 agent assumptions"
};
var UNREAD = {
  ...EMPTY,
  mark: "unread",
  hidden: "items in a damaged file or an older format"
};
function rulesFor({ all, pending, pages }, holders) {
  if (all.lifted) return UNREAD;
  if (pages?.length) return { ...all, mark: UNREAD.mark, hidden: UNREAD.hidden };
  const own = holders.map((holder) => pending?.[holder ?? ""]).find(Boolean);
  if (!own) return all;
  const kept = all.lines.filter((_, position) => !own.hide.includes(position));
  const lines = kept.toSpliced(own.at, 0, ...own.lines);
  const withdrawn = [...own.withdrawn, ...unlessIn(own, all.withdrawn)];
  return { ...all, ...own, lines, withdrawn, inForce: `${all.inForce} ${own.inForce}` };
}
var unlessIn = ({ inForce }, ended) => ended.filter(({ hash }) => !inForce.includes(hash));

// src/core/render/summarize-rules.ts
var render = (items, room) => renderItems(items, SPELLED_OUT.rules, room);
var isConfirmed = (rule) => !rule.heldBy;
var saysAnything = ({ total, withdrawn, hidden }) => total > 0 || withdrawn.length > 0 || hidden !== "";
function tiesOf({ id, amends, context, text: text2 }) {
  const ties = [id, `text ${sentenceHash(text2)}`, amends, context && `context ${context}`];
  return ties.filter((tie) => !!tie);
}
function withTied(own, byTie) {
  const found = new Set(own);
  const ties = new Set(own.flatMap(tiesOf));
  for (const tie of ties) {
    for (const rule of byTie.get(tie) ?? []) {
      found.add(rule);
      for (const next of tiesOf(rule)) ties.add(next);
    }
  }
  return [...found].sort((a, b) => serialOf(a.id) - serialOf(b.id));
}
function summarizeHolder(holder, tied, all, lineIds) {
  const ids = new Set(tied.map(({ id }) => id));
  const hide = lineIds.flatMap((id, at) => ids.has(id) ? at : []);
  const freed = bytesOf(all.lines.filter((_, at) => hide.includes(at)));
  const own = render(heldItems(tied, holder), freed + LIST_BYTES.family).summary;
  if (!saysAnything(own) && !tied.some(isInForce)) return void 0;
  const content = {
    lines: own.lines,
    hide,
    // Its own lines take the place of those that they change. Else they come last, if all fit.
    at: hide[0] ?? (all.lines.length === all.total ? all.total : 0),
    total: all.total - render(tied.filter(isConfirmed)).summary.total + own.total,
    withdrawn: own.withdrawn.filter(
      ({ line }) => !all.withdrawn.some((each) => each.line === line)
    ),
    inForce: own.inForce,
    hidden: [.../* @__PURE__ */ new Set([all.hidden, own.hidden])].filter(Boolean).join(", ")
  };
  return { mark: markOf([all.mark, content]), ...content };
}
function summarizeRules(rules, only) {
  const confirmed = rules.items.filter(isConfirmed);
  const { summary, lineIds } = render(confirmed);
  const all = saysAnything(summary) ? { mark: markOf(summary), ...summary } : EMPTY;
  const closed = new Set(rules.closed);
  const isWanted = (holder) => !closed.has(holder) && (only?.includes(holder) ?? true);
  const byHolder = groupBy(rules.items, (rule) => holdersOf(rule).filter(isWanted));
  const byTie = groupBy(byHolder.size ? confirmed : [], tiesOf);
  const entries = [...byHolder].flatMap(([holder, own]) => {
    const entry = summarizeHolder(holder, withTied(own, byTie), all, lineIds);
    return entry ? [[holder, entry]] : [];
  });
  return { all, pending: Object.fromEntries(entries) };
}
function rulesMark(rules, holders) {
  return rulesFor(summarizeRules(rules, holders), holders).mark;
}

// src/store/records/values.ts
var withRevision = (list, number2) => ({
  ...list,
  revision: list.revision ?? number2
});
var storedRules = (here) => ({
  data: here.data,
  folder: rulesFolder(here),
  schema: ItemList,
  upgrade: withRevision,
  summarize: summarizeRules
});
var storedTask = (here, id) => ({
  data: here.data,
  folder: taskFolder(here, id),
  schema: Task,
  upgrade: withRevision,
  summarize: summarizeTask
});
var Hash = pipe(string(), regex(OUR_NAMES.hash));
var ChatLink = object({
  project: string(),
  worktree: string(),
  task: TaskIdSchema,
  byToken: optional(boolean())
});
var ChatState = object({
  /** One for each project, the newest last. Format 1 has `link`. */
  links: optional(array(ChatLink)),
  link: optional(ChatLink),
  /** The chat's periods, oldest first. */
  stretches: optional(array(TaskPeriod)),
  /** A fork has taken over its parent's periods. */
  forked: optional(boolean()),
  paused: optional(boolean()),
  /** The newest revision that it had when it was paused. */
  pausedAfter: optional(number()),
  /** The hashes of the turns that paused and unpaused it. */
  pausedIn: optional(string()),
  unpausedIn: optional(string())
});
function upgradeChat({ link: link2, ...state }) {
  if (!link2) return state;
  const period = { revision: 0, at: 0, project: link2.project, task: link2.task };
  return { ...state, links: [link2], stretches: [period] };
}
var storedChat = (data, chat) => ({
  data,
  folder: `${chatsFolder(data)}/${chat}`,
  schema: ChatState,
  upgrade: upgradeChat,
  summarize: ({ links, paused }) => ({ links, paused })
});
var storedPlace = (data, hash) => ({
  data,
  folder: `${placesFolder(data)}/${hash}`,
  schema: Hash
});
var SeenAt = object({
  path: Hash,
  git: optional(Hash),
  remote: optional(Hash),
  /** Of the name that joins the path and the remote. */
  address: optional(Hash)
});
var Owner = object({
  /**
   * A folder at the path by which an older release named the project is its own only if it was made
   * by this time. A disk with no creation times gives 0, and once a folder has claimed it, this is -1.
   */
  madeBy: number(),
  /** Oldest first. */
  seen: array(SeenAt)
});
var storedOwner = (here) => ({
  data: here.data,
  folder: `${projectFolder(here)}/owner`,
  schema: Owner,
  summarize: ({ madeBy }) => ({ madeBy })
});
var Recent = array(object({ task: string(), chat: string(), at: number() }));
var storedRecent = (here, worktree) => ({
  data: here.data,
  folder: `${recentFolder(here)}/${worktree}`,
  schema: Recent
});
var storedSettings = (data) => ({
  data,
  folder: `${data}/store/settings`,
  schema: record(string(), string())
});
var projectIds = (data) => keys(projectsFolder(data), OUR_NAMES.hash);
var chatIds = (data) => keys(chatsFolder(data), OUR_NAMES.hash);
var placeHashes = (data) => keys(placesFolder(data), OUR_NAMES.hash);

// src/operations/items/read-list.ts
var readRules = (here) => get(storedRules(here)) ?? NO_RULES;
var findTask = (here, id) => get(storedTask(here, id));
function isOpen(here, task) {
  const folder = taskFolder(here, task);
  return bestEffort(() => newestOrThrow(folder) > 0 && readFirstLine(folder) !== null) ?? true;
}
function existing(id, task) {
  if (task) return task;
  throw new Refusal(
    "not_found",
    `There is no task ${id} in this project.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`."
  );
}
var readTask = (here, id) => existing(id, findTask(here, id));
var readList = (here, id) => isRule(id) ? readRules(here) : readTask(here, id);
function taskIds(here) {
  const newestFirst2 = (a, b) => b.length - a.length || (a < b ? 1 : -1);
  return keys(tasksFolder(here), OUR_NAMES.task).sort(newestFirst2);
}
function* readTasks(here, report, ids = taskIds(here)) {
  for (const id of withProgress("Reading tasks", ids)) {
    const task = orRefusal(() => findTask(here, id));
    if (task instanceof Refusal) report(new Refusal(task.code, `Task ${id}: ${task.message}`));
    else if (task) yield task;
  }
}
function readContents(here, onlyTask) {
  const rules = orRefusal(() => readRules(here));
  const problems = rules instanceof Refusal ? [rules.message] : [];
  const tasks = onlyTask ? [readTask(here, onlyTask)] : [...readTasks(here, ({ message }) => problems.push(message))].reverse();
  return { rules: rules instanceof Refusal ? NO_RULES : rules, tasks, problems };
}

// src/operations/maintenance/migrate.ts
var isOutdated = (summary) => !!summary.lifted || bytesOf(linesIn(summary)) > LIST_BYTES.all;
function renew(stored, isOld) {
  const summary = bestEffort(() => readFirstLine(stored.folder));
  if (!summary || !isOld(summary) || orRefusal(() => get(stored)) instanceof Refusal) return;
  update(stored, (list) => list && { ...list });
}
function moveRecentToUses(here) {
  const uses = keys(recentFolder(here), OUR_NAMES.hash).flatMap((worktree) => {
    const recent = bestEffort(() => get(storedRecent(here, worktree))) ?? [];
    return recent.filter(({ task }) => isOpen(here, task)).map((use) => ({ ...use, worktree }));
  });
  const log = asLog(uses.sort((a, b) => a.at - b.at));
  if (log) writePrivate(usesFile(here.data, here.project), log, { flag: "a" });
  removeOurs(recentFolder(here));
}
function folderMadeBy(here) {
  const pointsHere = (hash) => bestEffort(() => get(storedPlace(here.data, hash))) === here.project;
  if (placeHashes(here.data).some(pointsHere)) return 0;
  const { rules, tasks, problems } = readContents(here);
  const ofRules = rules.items.flatMap(({ history }) => history.map(({ at }) => at));
  const times = [...ofRules, ...tasks.map(changedAt), problems.length ? Date.now() : 0];
  return times.reduce((latest2, at) => Math.max(latest2, at));
}
function migrateProject(here) {
  requireCurrentPlugin(here.data);
  renew(storedRules(here), ({ all, pages }) => !!pages?.length || isOutdated(all));
  if (get(storedOwner(here))) return;
  for (const id of withProgress("Upgrading tasks", taskIds(here)))
    renew(storedTask(here, id), isOutdated);
  moveRecentToUses(here);
  const madeBy = folderMadeBy(here);
  update(storedOwner(here), (owner) => owner ?? { madeBy, seen: [] });
}
function maintain(data) {
  if (!isOurs(data)) return [];
  const problems = [];
  for (const project of bestEffort(() => projectIds(data)) ?? []) {
    try {
      migrateProject({ data, project });
    } catch (error) {
      problems.push(error.message);
    }
  }
  expire(data);
  return [...new Set(problems)];
}

// src/operations/maintenance/settings.ts
function readSettings(data) {
  const { track = "asked", notices = "on" } = get(storedSettings(data)) ?? {};
  return { track, notices };
}

// src/server/caller/identify.ts

// src/core/standing/standing.ts
var isStanding = (item) => !!item.standing && item.basis === "user" && !item.amends && item.asRule !== "declined";
function rootOf(list, item) {
  const base = list.items.find(({ id }) => id === item.amends);
  return base ? rootOf(list, base) : item;
}
var withAmendments = (list, item) => [
  item,
  ...amendmentsOf(list, [item.id]).filter(isInForce)
];
function standingIn(task) {
  const isOwn = ({ id }) => serialOf(id) >= (task.copiedUpTo ?? 0);
  return task.items.filter(
    (item) => isStanding(item) && isLive(item) && withAmendments(task, item).some(isOwn)
  );
}
function twinsOf(item, tasks) {
  const isTwin = (other) => other.id !== item.id && isStanding(other) && isLive(other) && isSameStatement(other, item);
  return tasks.flatMap(({ items }) => items.filter(isTwin));
}
function findSaid(tasks, id) {
  const [said] = tasks.flatMap(
    (task) => task.items.filter((item) => item.id === id).map((item) => ({ item, task }))
  );
  return said;
}
function allStanding(tasks, known) {
  const found = [];
  for (const task of tasks) {
    for (const item of standingIn(task)) {
      const isKnown = [...known, ...found.map((said) => said.item)].some(
        (other) => isSameStatement(other, item)
      );
      if (!isKnown || withAmendments(task, item).length > 1) found.push({ item, task });
    }
  }
  return found;
}

// src/store/records/standing-markers.ts
function markerOf(task) {
  const items = standingIn(task).flatMap((item) => withAmendments(task, item));
  return items.length ? [`${task.id}.${markOf(idsOf(items))}`] : [];
}
var markersIn = (here) => namesIn(standingFolder(here)).filter((name) => OUR_NAMES.marker.test(name));
var standingMark = (here, own) => namesIn(standingFolder(here)).filter((name) => !name.startsWith(`${own}.`)).join();
var markedTasks = (here) => markersIn(here).map((name) => name.split(".")[0]);
function markStanding(here, id, task) {
  const wanted = task ? markerOf(task) : [];
  const isDone = bestEffort(() => {
    const present2 = markersIn(here).filter((name) => name.startsWith(`${id}.`));
    if (present2.join() === wanted.join()) return true;
    for (const name of wanted) writePrivate(`${standingFolder(here)}/${name}`, "");
    for (const name of present2.filter((each) => !wanted.includes(each)))
      removeFile(`${standingFolder(here)}/${name}`);
    return markStanding(here, id, get(storedTask(here, id)));
  });
  return isDone ?? !wanted.length;
}

// src/operations/project/activity.ts
var fileOf = ({ data, project }) => usesFile(data, project);
function noteUse(here, task, chat) {
  const worktree = chat ? here.worktree : task.worktree;
  const branch = worktree === here.worktree ? here.branch : void 0;
  const use = { task: task.id, chat: chat ?? NO_CHAT, worktree, branch };
  const isNoted = bestEffort(() => appendEntry(fileOf(here), use) ?? true);
  bestEffort(() => trimUses(fileOf(here)));
  return isNoted ? [] : ["Saved, but new chats may not be offered this task. Check the disk and the data folder."];
}
function dropUses(here, task) {
  const isOfTask = (use) => use.task === task;
  const without2 = (uses) => uses.some(isOfTask) ? uses.filter((use) => !isOfTask(use)) : uses;
  bestEffort(() => rewriteLog(fileOf(here), without2));
}
function readActivity(key, here) {
  const all = (bestEffort(() => readEntries(fileOf(here))) ?? []).reverse();
  const usedAt = (task) => Math.max(changedAt(task), all.find((use) => use.task === task.id)?.at ?? 0);
  return {
    usedAt,
    isIdle: (task) => usedAt(task) < Date.now() - IDLE_DAYS * 24 * HOUR,
    isHere({ id, worktree, startedAt }) {
      const uses = all.filter((use) => use.task === id);
      const isLastOfChat = (use) => use === uses.find(({ chat }) => chat === use.chat);
      const places = uses.length ? uses.filter(isLastOfChat) : [{ worktree, at: startedAt }];
      return places.some((place) => bestEffort(() => belongsHere(key, here, place)));
    },
    current() {
      const ifOpen = (_, name) => isOpen(here, name) ? { name } : null;
      const offer = bestEffort(() => findOffer(key, here, ifOpen)) ?? [];
      const uses = offer.map((use) => ({ ...use, chat: NO_CHAT }));
      return chooseLast(here, uses, Infinity)?.task;
    },
    lastResult(task) {
      const use = all.find((each) => each.task === task && each.chat !== NO_CHAT);
      return use && bestEffort(() => latestResult(readEntries(logFile(here.data, use.chat))));
    }
  };
}
function latestResult(log) {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash, at: result.at };
}

// src/store/records/token.ts
function makeToken(key, chat, { project, worktree }) {
  const ids = `${chat}.${project}.${worktree}`;
  return `${ids}.${hmac(key, `token ${ids}`)}`;
}
function readToken(key, token2) {
  const [chat = "", project = "", worktree = ""] = token2.split(".");
  const bearer = { chat, project, worktree };
  return makeToken(key, chat, bearer) === token2 ? bearer : void 0;
}

// src/operations/chat/chat.ts
var PERIODS_KEPT = 100;
var readLog = (data, chat) => reading(`This chat's log in ${data}`, () => readEntries(logFile(data, chat)));
var readState = (data, chat) => get(storedChat(data, chat)) ?? {};
function linkedTask(state, here) {
  const link2 = state.links?.find(({ project }) => project === here.project);
  return link2 && isOpen(here, link2.task) ? link2.task : void 0;
}
var parentMemory = ({ data, parent }) => parent ? bestEffort(() => recall(readLog(data, parent))) : void 0;
function settled(chat) {
  const memory = recall(chat.log);
  const task = linkedTask(chat.state, chat.here);
  const link2 = memory.carried === void 0 && chat.parent ? parentMemory(chat)?.carried : memory.carried;
  const carries = !task && link2?.project === chat.here.project && isOpen(chat.here, link2.task);
  return { ...chat, memory, task, carried: carries ? link2.task : void 0 };
}
function findHere(data, origin, state) {
  try {
    return origin.locate();
  } catch (error) {
    const link2 = state.links?.at(-1);
    if (!link2 || !isRefusal(error, "no_project")) throw error;
    return { data, project: link2.project, worktree: link2.worktree };
  }
}
function openChat(store, origin) {
  const state = readState(store.data, origin.id);
  const here = findHere(store.data, origin, state);
  const chat = settled({ ...store, ...origin, state, here, log: readLog(store.data, origin.id) });
  return { ...chat, standing: bestEffort(() => standingMark(here, chat.task)) };
}
function changeState(chat, change2) {
  const state = update(storedChat(chat.data, chat.id), (stored) => {
    const changed = change2(stored ?? {});
    return JSON.stringify(changed) === JSON.stringify(stored ?? {}) ? stored : changed;
  });
  return settled({ ...chat, state: state ?? {} });
}
function addToLog(chat, entry) {
  const file = logFile(chat.data, chat.id);
  try {
    retry(() => appendEntry(file, entry));
  } catch (error) {
    throw notSaved(chat.data, error);
  }
  bestEffort(() => trimLog(file));
  return settled({ ...chat, log: [...chat.log, { ...entry, at: Date.now() }] });
}
function revisionOf(data, project, task) {
  return task && bestEffort(() => findTask({ data, project }, task)?.revision) || 0;
}
var isSideChat = (chat) => !!chat.parent && !!(chat.isSide || chat.memory.ephemeral);
function parentPeriods(chat) {
  const { parent, state } = chat;
  if (!parent || isSideChat(chat) || state.forked || state.stretches?.length) return [];
  const periods = readState(chat.data, parent).stretches ?? [];
  return periods.map((period) => ({ ...period, of: period.of ?? parent, cutAt: void 0 }));
}
function lastRevision(chat) {
  const { data, memory, here } = chat;
  const last = (chat.state.stretches ?? parentPeriods(chat)).at(-1);
  const tasks = [last, memory.carried, { ...here, task: chat.carried }];
  const revisions = tasks.map((link2) => link2 ? revisionOf(data, link2.project, link2.task) : 0);
  return Math.max(last?.revision ?? 0, memory.revision ?? 0, ...revisions);
}
var owesSync = ({ memory }) => memory.sync === "pending" || memory.sync === "missed";
function stampOf(chat) {
  const cutAt = owesSync(chat) ? chat.memory.cutAt : void 0;
  return { at: Date.now(), window: chat.window, compactedAt: chat.memory.compactedAt ?? 0, cutAt };
}
function withPeriods(chat, state, all) {
  const last = new Map(all.map((period) => [period.project, period]));
  const touched = new Set([...state.stretches ?? [], ...all].map(({ project }) => project));
  const untouched = (state.links ?? []).filter(({ project }) => !touched.has(project));
  const links = all.flatMap((period) => {
    const { project, task, of } = period;
    if (last.get(project) !== period || !task || of) return [];
    const known = project !== chat.here.project && state.links?.find((link2) => link2.project === project);
    const own = { worktree: chat.here.worktree, byToken: chat.byToken || void 0 };
    return { ...own, ...known, project, task };
  });
  return { ...state, links: [...untouched, ...links], stretches: all.slice(-PERIODS_KEPT) };
}
function beginPeriod(chat, task, revision) {
  const { here, carried } = chat;
  const period = { ...stampOf(chat), revision, project: here.project, task, carried };
  const inherited = parentPeriods(chat);
  const forked = inherited.length ? { forked: true } : {};
  const begun = changeState(
    chat,
    (state) => withPeriods(chat, { ...state, ...forked }, [...state.stretches ?? inherited, period])
  );
  const wasCarrying = task && (chat.memory.carried || chat.carried);
  if (!wasCarrying && !inherited.length) return begun;
  const carrying = wasCarrying ? { carried: null, revision: lastRevision(chat) } : {};
  const sync2 = inherited.length ? "done" : void 0;
  return bestEffort(() => addToLog(begun, { kind: "note", sync: sync2, ...carrying })) ?? begun;
}
function isInPeriod({ state, here, task }) {
  const last = state.stretches?.at(-1);
  return last?.project === here.project && last.task === task && !last.of;
}
var holderOf = (chat) => chat.task ?? chat.id;
var holdersFor = (chat) => chat.task ? [chat.task] : [chat.id, chat.carried];
function writerOf(chat) {
  const { here, key, id, log } = chat;
  return {
    ...stampOf(chat),
    here,
    key,
    chat: id,
    holder: holderOf(chat),
    cites: latestResult(log)
  };
}
var lastingWriterOf = (chat) => ({ ...writerOf(chat), chat: void 0 });
function setPaused(chat, paused, turn) {
  if (paused === !!chat.state.paused) return chat;
  if (paused) {
    const pause2 = { paused, pausedIn: turn, pausedAfter: lastRevision(chat) };
    return changeState(chat, (state) => ({ ...state, ...pause2 }));
  }
  const owing = addToLog(chat, { kind: "note", seen: OWED });
  const unpause = { paused: void 0, pausedIn: void 0, unpausedIn: turn };
  return changeState(owing, (state) => ({ ...state, ...unpause }));
}

// src/store/project/locate.ts
function locate(store, cwd) {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  const own = fingerprintsOf(repository).flatMap((each) => each ? projectNamed(store, each) : []);
  const found = own.find((id) => existsSync(projectFolder({ data, project: id })));
  const project = found ?? findByPath(store, repository, cwd)[0] ?? own.at(-1);
  const branch = hmac(key, readText(`${repository.pointer ?? repository.git}/HEAD`));
  return { data, project, worktree: hmac(key, repository.name), branch, repository };
}
var projectNamed = ({ data, key }, name) => readFirstLine(`${data}/store/places/${hmac(key, name)}`) ?? hmac(key, name);
function findRepository(start2, folder = start2) {
  const dotGit = `${folder}/.git`;
  if (stat(dotGit)?.isFile()) return followPointer(dotGit);
  const isTop = existsSync(`${dotGit}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  if (!isTop && folder !== dirname(folder)) return findRepository(start2, dirname(folder));
  const root = isTop ? folder : start2;
  return { root, git: `${root}/.git`, name: "" };
}
function followPointer(dotGit) {
  const pointer = resolve(dirname(dotGit), readText(dotGit).replace("gitdir: ", ""));
  const wayBack = readText(`${pointer}/commondir`);
  const target = resolve(pointer, wayBack);
  const git = existsSync(target) ? realpathSync.native(target) : target;
  const shared = git.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");
  const root = basename(shared) === ".git" ? dirname(shared) : shared;
  return { root, git, name: wayBack ? basename(pointer) : "", pointer };
}
function fingerprintsOf({ root, git }) {
  if (!existsSync(`${git}/HEAD`)) return [inodeOf(root) ?? `${root} from nowhere`];
  const age = Math.floor(stat(`${git}/description`)?.mtimeMs ?? bornAt(git));
  const address = `${root} from ${remoteOf(git) ?? age}`;
  return [inodeOf(root), inodeOf(git, bornAt(git) || age), address];
}
var bornAt = (folder) => Math.floor(stat(folder)?.birthtimeMs ?? 0);
var inodeOf = (folder, made = bornAt(folder)) => made ? `inode ${stat(folder)?.ino} made ${made}` : void 0;
function remoteOf(git) {
  const config = readText(`${git}/config`);
  const section = config.match(/\[remote "origin"[^[]*/) ?? config.match(/\[remote [^[]*/);
  const url = section?.[0].match(/\surl *= *(.*)/)?.[1];
  return url?.replace(/^\w+:\/\/|[^/]*@|(\.git)?\/*$/g, "").replace(":", "/");
}
function findByPath(store, { root, pointer }, cwd) {
  const paths = [root, root.charAt(0).toLowerCase() + root.slice(1), pointer ?? root, cwd];
  const isOwn = (project) => {
    const folder = projectFolder({ data: store.data, project });
    const owner = readFirstLine(`${folder}/owner`);
    if (owner) return bornAt(root) <= owner.madeBy;
    const isOf020 = existsSync(`${folder}/home`) && existsSync(`${store.data}/store/places`);
    return existsSync(folder) && !(isOf020 && bornAt(root));
  };
  return paths.map((path) => projectNamed(store, path)).filter(isOwn);
}

// src/operations/project/find-project.ts
var SIGHTINGS_KEPT = 50;
var newProjectId = () => randomBytes(12).toString("hex");
var hasData = ({ data }, project) => !!bestEffort(() => stat(projectFolder({ data, project })));
function findProject(store, folder) {
  const find = () => reading(`The record of which project ${folder} belongs to`, () => locate(store, folder));
  const found = find();
  if (!hasData(store, found.project)) return found;
  bestEffort(() => migrateProject(found));
  const here = find();
  const names = hashedNames(store.key, here.repository);
  const isSettled = !names.address && bestEffort(() => pointerOf(store, names.folder));
  if (hasData(store, here.project) && !isSettled) rememberPlace(store, here);
  return here;
}
function warningOnReach({ data, repository }) {
  const home = bestEffort(userHome) ?? dirname(dirname(dirname(dirname(data))));
  if (repository?.root !== realPath(home) || fingerprintsOf(repository).length === 1) return [];
  return [
    `Your home folder ${repository.root} is a repository, so a rule here covers every folder in it that has no repository of its own.`,
    "To give a folder its own rules, run `git init` there."
  ];
}
function hashedNames(key, repository) {
  const [folder, git, address] = fingerprintsOf(repository).map((name) => name && hmac(key, name));
  return { folder, git, address };
}
var pointerOf = ({ data }, hash) => get(storedPlace(data, hash));
var projectOf = (store, hash) => pointerOf(store, hash) ?? hash;
function point({ data }, hash, project) {
  if (hash) set(storedPlace(data, hash), project);
}
function noteSighting(store, here, now) {
  const isLeft = ({ git, remote }) => !!git && git === now.git && remote !== now.remote;
  const seen = get(storedOwner(here))?.seen ?? [];
  const isSame = (other) => JSON.stringify(other) === JSON.stringify(now);
  if (seen.some(isSame)) return;
  for (const { address } of seen.filter(isLeft)) {
    if (address && projectOf(store, address) === here.project)
      point(store, address, newProjectId());
  }
  update(storedOwner(here), (owner) => {
    const others = (owner?.seen ?? []).filter((other) => !isLeft(other) && !isSame(other));
    return { madeBy: -1, seen: [...others, now].slice(-SIGHTINGS_KEPT) };
  });
}
function claimFolder(store, here, overrules) {
  const { repository, project } = here;
  if (!repository) return;
  migrateProject(here);
  const { folder, git, address } = hashedNames(store.key, repository);
  const ofGit = git && projectOf(store, git);
  const ownsGit = !!ofGit && (overrules || ofGit === project || !hasData(store, ofGit));
  if (ownsGit) point(store, git, project);
  point(store, address, project);
  if (!ownsGit || folder === git) point(store, folder, project);
  else if (folder && (overrules || (pointerOf(store, folder) ?? project) === project))
    point(store, folder, newProjectId());
  const remote = remoteOf(repository.git);
  const path = hmac(store.key, repository.root);
  noteSighting(store, here, { path, git, remote: remote && hmac(store.key, remote), address });
}
function rememberPlace(store, here) {
  bestEffort(() => claimFolder(store, here, false));
}

// src/base/framing.ts
var MESSAGE_LIMIT = { bytes: 1024 * 1024, depth: 32 };
var EDGE_BYTES = 128;
var NEWLINE = 10;
function nestsTooDeep(json) {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length && depth <= MESSAGE_LIMIT.depth; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') quoted = !quoted;
    else if (!quoted && (char === "{" || char === "[")) depth++;
    else if (!quoted && (char === "}" || char === "]")) depth--;
  }
  return depth > MESSAGE_LIMIT.depth;
}
function idAtEdge(start2, end) {
  const id = '"id": ?(0|-?[1-9]\\d{0,14}|"[\\w.:-]{1,64}")';
  const match = start2.match(`^\\{(?:"jsonrpc": ?"2\\.0", ?)?${id},`) ?? end.match(`, ?${id}(?:, ?"jsonrpc": ?"2\\.0")?\\}\\s*$`);
  return match ? JSON.parse(match[1]) : null;
}
function createFramer(onFrame) {
  const decoder = new TextDecoder();
  let line = "";
  let tail = "";
  let bytes = 0;
  const append = (part) => {
    const text2 = decoder.decode(part, { stream: true });
    bytes += part.length;
    tail = (tail + text2).slice(-EDGE_BYTES);
    if (bytes <= MESSAGE_LIMIT.bytes || !line) line += text2;
  };
  const parse2 = (json) => {
    const problem = bytes > MESSAGE_LIMIT.bytes ? "size" : nestsTooDeep(json) ? "depth" : void 0;
    if (problem) return { problem, id: idAtEdge(json.slice(0, EDGE_BYTES), tail) };
    try {
      return { message: JSON.parse(json) };
    } catch {
      return { problem: "syntax", id: null };
    }
  };
  const endLine = () => {
    const json = line + decoder.decode();
    const frame = json.trim() || bytes > MESSAGE_LIMIT.bytes ? parse2(json) : void 0;
    line = "";
    tail = "";
    bytes = 0;
    if (frame) onFrame(frame);
  };
  return (chunk) => {
    if (!chunk) return endLine();
    let start2 = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start2)) {
      append(chunk.subarray(start2, end));
      endLine();
      start2 = end + 1;
    }
    append(chunk.subarray(start2));
  };
}

// src/server/protocol/rpc.ts
var RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603
};
var BATCH_LIMIT = 100;
var isJsonObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var isId = (value) => typeof value === "string" || Number.isFinite(value);
var asObject = (value) => isJsonObject(value) ? value : {};
function rpcError(kind, message) {
  return { error: { code: RPC_ERROR[kind], message } };
}
var FRAME_ERRORS = {
  syntax: rpcError("parse", "Not valid JSON. Send one JSON-RPC message per line."),
  size: rpcError(
    "request",
    `The message is over ${MESSAGE_LIMIT.bytes} bytes. Send less in one call.`
  ),
  depth: rpcError(
    "request",
    `The message nests deeper than ${MESSAGE_LIMIT.depth} levels. Send flatter arguments.`
  )
};
var MALFORMED = rpcError(
  "request",
  'Send one object with jsonrpc "2.0", a method, and a string or number id.'
);
var BAD_BATCH = rpcError("request", `Send from 1 to ${BATCH_LIMIT} messages in a batch.`);
var FAILED = rpcError("internal", "Intent Loop failed unexpectedly. Run `intent-loop doctor`.");
var withVersion = (message) => ({ jsonrpc: "2.0", ...message });
function serve(handle, sendLine) {
  const questions = /* @__PURE__ */ new Map();
  const running = /* @__PURE__ */ new Set();
  let asked = 0;
  let connected = true;
  const writeLine = (value) => {
    if (!sendLine(`${JSON.stringify(value)}
`)) connected = false;
  };
  const send2 = (message) => writeLine(withVersion(message));
  const settle2 = (id, result) => {
    questions.get(id)?.answer(result);
    questions.delete(id);
  };
  const respond = async (caller, method, params) => {
    const ask2 = (question, fields) => new Promise((answer) => {
      if (!connected) return answer(void 0);
      const id = `ask-${++asked}`;
      questions.set(id, { caller, answer });
      send2({ id, method: question, params: fields });
    });
    const request = { caller };
    running.add(request);
    const reply = await handle(method, params, ask2).catch(() => FAILED);
    return running.delete(request) ? { id: caller, ...reply } : void 0;
  };
  const cancel = (caller) => {
    for (const request of running) if (request.caller === caller) running.delete(request);
    for (const [id, question] of questions) {
      if (question.caller !== caller) continue;
      send2({ method: "notifications/cancelled", params: { requestId: id } });
      settle2(id);
    }
  };
  const receive = async (message) => {
    const { id, method } = message;
    const params = message.params ?? {};
    if (method === void 0 && ("result" in message || "error" in message)) {
      settle2(id, message.result);
      return void 0;
    }
    if (message.jsonrpc !== "2.0" || typeof method !== "string")
      return { id: isId(id) ? id : null, ...MALFORMED };
    if (isId(id) && isJsonObject(params)) return respond(id, method, params);
    if (isId(id)) return { id, ...rpcError("params", "params must be an object.") };
    if (id !== void 0) return { id: null, ...MALFORMED };
    if (method === "notifications/cancelled" && isJsonObject(params)) cancel(params.requestId);
    return void 0;
  };
  const receiveBatch = async (batch) => {
    if (!batch.length || batch.length > BATCH_LIMIT) return send2({ id: null, ...BAD_BATCH });
    const responses = await Promise.all(batch.map(asObject).map(receive));
    const owed = responses.filter((response) => response !== void 0);
    if (owed.length) writeLine(owed.map(withVersion));
  };
  const onFrame = async (frame) => {
    if ("problem" in frame) return send2({ id: frame.id, ...FRAME_ERRORS[frame.problem] });
    if (Array.isArray(frame.message)) return receiveBatch(frame.message);
    const response = await receive(asObject(frame.message));
    if (response) send2(response);
  };
  const feed = createFramer(onFrame);
  return (chunk) => {
    if (!chunk) connected = false;
    feed(connected ? chunk : null);
    if (!connected) for (const id of questions.keys()) settle2(id);
    return connected;
  };
}

// src/server/caller/identify.ts
var SANDBOX_STATE = ["codex/sandbox-state", "codex/sandbox-state-meta"];
var ASK_FOR_TOKEN = [
  "Repeat the call with `token` set to the Intent Loop token in your context.",
  "If there is none, ask the user to trust the hooks in /hooks and start a new chat.",
  "A client other than Codex starts this server with --project DIR."
];
var text = (value) => typeof value === "string" && value ? value : void 0;
function projectOf2(store, named) {
  const folder = named.startsWith("file:") ? bestEffort(() => fileURLToPath(named)) : named;
  if (folder && bestEffort(() => stat(folder))) return findProject(store, folder);
  throw new Refusal(
    "no_project",
    "The project of this chat's folder cannot be found.",
    "Check that the folder exists, then run `intent-loop doctor`."
  );
}
function windowOf(meta) {
  const count = text(meta.windowId)?.match(/:(\d{1,9})$/)?.[1];
  return count === void 0 ? void 0 : Number(count);
}
function identify(store, rawMeta, token2, connection) {
  const meta = asObject(rawMeta);
  const turn = asObject(meta["x-codex-turn-metadata"]);
  const hashed = (value) => text(value) && hmac(store.key, value);
  const session = hashed(turn.session_id);
  const bearer = token2 ? readToken(store.key, token2) : void 0;
  const id = session ?? bearer?.chat ?? hashed(connection?.id);
  if (!id) {
    const problem = token2 ? "That token is not valid." : "This call does not name its chat.";
    throw new Refusal("no_chat", problem, ...ASK_FOR_TOKEN);
  }
  const locate2 = () => {
    const named = SANDBOX_STATE.map((name) => text(asObject(meta[name]).sandboxCwd)).find(Boolean);
    if (!named && bearer?.chat === id)
      return { data: store.data, project: bearer.project, worktree: bearer.worktree };
    const folder = named ?? connection?.folder;
    if (!folder)
      throw new Refusal("no_project", "This call does not name its folder.", ...ASK_FOR_TOKEN);
    return projectOf2(store, folder);
  };
  const isSubagent = !!session && !!text(turn.thread_id) && turn.thread_id !== turn.session_id;
  const lineage = !isSubagent && {
    parent: hashed(turn.forked_from_thread_id),
    window: windowOf(meta),
    isSide: turn.thread_source === "tui_side_chat"
  };
  return {
    origin: { id, ...lineage, byToken: !session && !!bearer, locate: locate2 },
    turn: hashed(turn.turn_id),
    isSubagent,
    isGoalTurn: turn.turn_trigger === "goal",
    hasHooks: !!session || !!bearer
  };
}

// src/core/items/validate.ts
function explain2(issue) {
  if (issue.path?.at(-1)?.origin === "key" && issue.expected !== "never") return "is required";
  if (issue.expected === "never") return "is not a known field; remove it";
  return issue.kind === "schema" ? `must be ${issue.expected?.toLowerCase()}` : issue.message;
}
function pathOf(issue) {
  const steps = (issue.path ?? []).map(
    ({ key }) => typeof key === "number" ? `[${key}]` : `.${/^\w{1,24}$/.test(`${key}`) ? key : "?"}`
  );
  return steps.join("").replace(/^\./, "");
}
function validate(schema, input2, subject) {
  const result = safeParse(schema, input2, { abortEarly: true, message: "is out of range" });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = pathOf(issue);
  throw badArguments(`${subject}${path && `: ${path}`} ${explain2(issue)}.`);
}

// src/core/render/changes.ts
var QUOTES = { characters: 300, least: 50, count: 6 };
function verbFor(before, after) {
  if (!before || before.basis !== after.basis) return "recorded";
  if (before.status === after.status) {
    if (isStanding(after) === isStanding(before)) return void 0;
    return isStanding(after) ? "recorded" : "limited";
  }
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}
function changesIn(before, after, holder) {
  const earlier = new Map(heldItems(before.items, holder).map((item) => [item.id, item]));
  const stored = new Map(before.items.map((item) => [item.id, item]));
  const waiting2 = new Set(
    after.items.filter((item) => awaitsUser(item, holder)).map(({ id }) => id)
  );
  return heldItems(after.items, holder).flatMap((item) => {
    const isMoved = !earlier.has(item.id) && !!stored.get(item.id)?.heldBy && (item.history.at(-1)?.rev ?? 0) <= before.revision;
    const verb = isMoved ? void 0 : verbFor(earlier.get(item.id), item);
    return verb ? { item, verb, isPending: waiting2.has(item.id) } : [];
  });
}
function headingOf({ item, verb, isPending }) {
  if (verb === "limited") return "kept to its task only";
  if (verb !== "recorded") return isPending ? `${verb} here only, until you confirm` : verb;
  if (item.basis !== "user") return "noted, not as your words";
  if (isRule(item.id)) return isPending ? "pending as a rule" : "now a rule";
  return isStanding(item) ? "noted for this repository" : "noted";
}
function quoteOf({ text: text2, context, kind }, room) {
  const about = context && text2.length < room / 2 ? ` (${shorten(context, room / 2)})` : "";
  return `${kind === "rejected" ? "not " : ""}"${shorten(text2, room)}"${about}`;
}
function tellOf(all) {
  const changes = all.filter(({ item }) => !lastChange(item)?.moved && !lastChange(item)?.follows);
  if (!changes.length) return void 0;
  const quoted = changes.slice(0, QUOTES.count);
  const room = Math.max(QUOTES.least, Math.floor(QUOTES.characters / quoted.length));
  const parts = [...groupBy(quoted, (change2) => [headingOf(change2)])].map(
    ([heading, group]) => `${heading}: ${group.map(({ item }) => quoteOf(item, room)).join(", ")}`
  );
  const more = changes.length > quoted.length ? [`and ${changes.length - quoted.length} more`] : [];
  return visible(`Intent Loop ${[...parts, ...more].join("; ")}`);
}

// src/core/history/undo.ts
var isCorrected = ({ change: change2, by, follows }) => change2 === "replaced" && !!by && !follows;
function isRemovedFrom(item, { rev = 0 }, removal) {
  const confirmedIn = item.history.find(({ change: change2 }) => change2 === "confirmed")?.rev ?? -1;
  return rev > confirmedIn && removal.isRemoved(listIdOf(item.id), rev);
}
function correctionStands(old, entry, removal, path = []) {
  const isRemoved = removal.isRemoved(listIdOf(old.id), entry.rev);
  const list = removal.lists.find(({ id }) => id === listIdOf(entry.by));
  const heir = list?.items.find(({ id }) => id === entry.by);
  if (!heir || path.includes(heir)) return !isRemoved;
  if (!isRemoved && isRule(heir.id) && !heir.heldBy) return true;
  const holder = entry.holder ?? (isRule(old.id) ? void 0 : listIdOf(old.id));
  const history = fullHistory(heir);
  const task = removal.lists.filter(isTask).find(({ id }) => id === listIdOf(old.id));
  const names = (each) => (!holder || (each.holder ?? holder) === holder) && !!each.replaces?.some((id) => ownId(task, id) === old.id);
  const from = Math.max(0, isRemoved ? history.findLastIndex(names) : history.findIndex(names));
  const isSameList = list?.id === listIdOf(old.id);
  const first = (isRemoved && isSameList ? entry : history[from])?.rev ?? 0;
  const pending = heir.proposals?.filter((each) => each.holder === holder) ?? [];
  const since = [...history, ...pending].filter((each) => stands(each) && (each.rev ?? 0) >= first);
  const asksForIt = (each) => isStatement(each) && !isRemovedFrom(heir, each, removal) && (!heir.heldBy || !holder || each.holder === holder);
  return since.some(
    (each) => isCorrected(each) ? correctionStands(heir, each, removal, [...path, old]) : asksForIt(each)
  );
}
function undoItem(item, removal, note) {
  const goes = (entry, isRemoved) => stands(entry) && (isCorrected(entry) ? !correctionStands(item, entry, removal) : isRemoved);
  const kept = item.proposals?.filter((each) => !goes(each, removal.isRemoved("p", each.rev)));
  const rest = kept?.length === item.proposals?.length ? item : { ...item, proposals: kept?.length ? kept : void 0 };
  const history = fullHistory(item);
  const going = history.filter((entry) => goes(entry, isRemovedFrom(item, entry, removal)));
  if (!going.length) return rest;
  const marked = history.map(
    (entry) => going.includes(entry) ? { ...entry, undone: note.rev } : entry
  );
  return withHistory(rest, [...marked, note]);
}
function withoutDouble(list, id, note) {
  const item = list.items.find((each) => each.id === id);
  const revisionOf2 = (each) => lastChange(each)?.rev ?? 0;
  const isTwin = (other) => other !== item && isSameStatement(other, item) && !wasUndone(other) && (!other.heldBy || !!item.heldBy?.every((holder) => other.heldBy?.includes(holder)));
  const twins = isLive(item) ? list.items.filter(isTwin) : [];
  const live = twins.find(isLive);
  if (!live) {
    const isLater = (twin) => revisionOf2(twin) > revisionOf2(item) && lastChange(twin)?.basis === "user" && twin.replacedBy !== id;
    const ended = twins.findLast(isLater);
    return ended ? withItem(list, withEntry(item, { ...note, change: "replaced", by: ended.id, moved: true })) : list;
  }
  const mayGo = (one, other) => (one.basis !== "user" || other.basis === "user") && !!one.heldBy >= !!other.heldBy && !amendmentsOf(list, [one.id]).some(isLive);
  const [goes, stays] = mayGo(item, live) ? [item, live] : [live, item];
  const entry = { ...note, change: "replaced", by: stays.id, moved: true };
  return mayGo(goes, stays) ? withItem(list, withEntry(goes, entry)) : list;
}
var marking = (entries, isRemoved, rev) => entries?.map(
  (entry) => !entry.undone && isRemoved(entry.rev) ? { ...entry, undone: rev } : entry
);
function undoTask(task, isRemoved) {
  const own = [...task.history ?? [], ...task.checks ?? []];
  if (!own.some(({ undone, rev }) => !undone && isRemoved(rev))) return task;
  const history = marking(task.history, isRemoved, nextRevision(task)) ?? [];
  const before = (field) => {
    const changes = history.filter((entry) => entry[field] !== void 0);
    return changes[changes.findLastIndex(({ undone }) => !undone) + 1];
  };
  const { title = task.title, titleByAgent } = before("title") ?? task;
  const isAbandoned = history.some(({ started, undone }) => started && undone) && !task.items.some(isLive) && (task.writes ?? []).every(({ rev }) => isRemoved(rev));
  const status = isAbandoned ? "closed" : before("status")?.status ?? task.status;
  return {
    ...task,
    title,
    titleByAgent,
    status,
    history,
    checks: marking(task.checks, isRemoved, nextRevision(task))
  };
}
function undo(list, removal) {
  const note = {
    at: removal.at,
    rev: nextRevision(list),
    change: "undone",
    basis: "user"
  };
  const current = { ...removal, lists: [list, ...removal.lists] };
  const follow = (each) => withItems(each, followingBases(each.items, note.rev));
  const marked = withItems(
    list,
    list.items.map((item) => undoItem(item, current, note))
  );
  let result = marked === list ? list : follow(marked);
  const returned = result.items.filter(
    (item, at) => isLive(item) && !isLive(list.items[at])
  );
  for (const { id } of returned) result = follow(withoutDouble(result, id, note));
  const isRemoved = (rev) => removal.isRemoved(list.id, rev);
  if (isTask(result)) result = undoTask(result, isRemoved);
  if (result === list) return list;
  return { ...result, writes: list.writes?.filter(({ rev }) => !isRemoved(rev)) };
}
function describeUndoing(before, after, removal, holder) {
  const now = new Map(
    heldItems(after.items, holder).map((item) => [item.id, item])
  );
  const earlier = heldItems(before.items, holder);
  const hasChanged = ({ id, status, basis }) => now.get(id)?.status !== status || now.get(id)?.basis !== basis;
  const remarkOn = (was) => {
    const item = now.get(was.id);
    const base = earlier.find(({ id }) => id === was.amends);
    const last = lastChange(was);
    if (!item || !last) return [];
    if (!isLive(item)) {
      const wasRemoved = !isLive(was) && !last.follows && removal.isRemoved(before.id, last.rev);
      return wasRemoved && item.replacedBy ? [
        `${item.id} stays ended: ${item.replacedBy}, which took its place, was said or corrected in what is left.`
      ] : [];
    }
    if (base && !wasUndone(base) && wasUndone(now.get(base.id) ?? base))
      return [`${item.id} now stands alone: ${base.id}, which it amends, was undone.`];
    const isBack = isRule(item.id) && was.replacedBy && !last.holder && !last.follows;
    return isBack ? [`The rule ${item.id} is in force again: ${was.replacedBy}, which replaced it, was undone.`] : [];
  };
  return {
    undone: earlier.filter(hasChanged).map(({ id }) => id),
    remarks: earlier.flatMap(remarkOn)
  };
}

// src/core/history/copy.ts
var renaming = (from, to) => (id) => listIdOf(id) === from ? `${to}.${serialOf(id)}` : id;
function copyTask(task, revision, id, removal) {
  const isLater = (rev = 0) => rev > revision;
  const asThen = (entry) => isLater(entry.undone) ? { ...entry, undone: void 0 } : entry;
  const items = task.items.map((item) => withHistory(item, fullHistory(item).map(asThen)));
  const then = undo(
    { ...task, items, history: task.history?.map(asThen), checks: task.checks?.map(asThen) },
    {
      ...removal,
      isRemoved: (list, rev) => list === task.id ? isLater(rev) : removal.isRemoved(list, rev)
    }
  );
  const rename = renaming(task.id, id);
  const copyEntry = (entry) => ({
    ...entry,
    // Of the later entries, only one that keeps an item ended for a confirmed rule is left.
    rev: isLater(entry.rev) ? revision : entry.rev,
    by: entry.by && rename(entry.by),
    replaces: entry.replaces?.map(rename)
  });
  const copyItem = (item) => {
    const history = item.history.filter((entry) => stands(entry) || !isLater(entry.rev));
    const copy = {
      ...item,
      id: rename(item.id),
      amends: item.amends && rename(item.amends),
      sources: void 0,
      fileCommands: void 0
    };
    return withHistory(copy, history.map(copyEntry));
  };
  const isEarlier = ({ rev }) => !isLater(rev);
  return {
    ...then,
    id,
    status: "open",
    revision,
    copyOf: [...task.copyOf ?? [], task.id],
    copiedUpTo: task.next,
    files: void 0,
    items: then.items.filter(({ history }) => !isLater(history[0]?.rev)).map(copyItem),
    history: then.history?.filter(isEarlier),
    checks: then.checks?.filter(isEarlier).map((check2) => ({ ...check2, id: rename(check2.id) })),
    runs: task.runs?.filter(isEarlier).map((run2) => ({ ...run2, id: rename(run2.id) })),
    writes: task.writes?.filter(isEarlier)
  };
}
function inheritPending(rules, then, { parent, chat, from, to }) {
  const rename = renaming(from, to);
  const inherited = /* @__PURE__ */ new Map();
  const asOwn = (entry) => {
    if (!inherited.has(entry.rev)) inherited.set(entry.rev, rules.revision + inherited.size + 1);
    return {
      ...entry,
      rev: inherited.get(entry.rev),
      holder: to,
      by: entry.by && rename(entry.by)
    };
  };
  const earlier = new Map(then.items.map((rule) => [rule.id, rule]));
  const inherit = (rule) => {
    const was = earlier.get(rule.id);
    if (!was || !isVisible(was, from) || rule.heldBy?.includes(to) || wasUndone(was)) return rule;
    const own = fullHistory(was).filter(
      (entry) => !!rule.heldBy && stands(entry) && !entry.follows
    );
    const statements = own.filter((entry) => isStatement(entry) && (entry.holder ?? from) === from);
    if (!statements.length && own[0])
      statements.push({ ...own[0], change: "restated", holder: from });
    const join2 = (joined, { at, rev, replaces }) => withHolder(joined, asOwn({ at, rev, change: "restated", basis: rule.basis, replaces }));
    const isPending = rule.heldBy || pendingChanges(was).some(({ holder }) => holder === from);
    const proposals = isPending ? (was.proposals ?? []).filter(({ holder }) => holder === from) : [];
    const entries = [
      ...statements,
      ...own.filter((entry) => !isStatement(entry) && entry.change !== "restated"),
      ...proposals
    ];
    return entries.sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0)).reduce(
      (copy, entry) => isStatement(entry) ? join2(copy, entry) : withPendingChange(copy, asOwn(entry)),
      rule
    );
  };
  const items = rules.items.map(inherit);
  if (!inherited.size) return rules;
  const writes = [...inherited].flatMap(([old, rev]) => {
    const write = rules.writes?.find((each) => each.rev === old && each.chat === parent);
    return write ? [{ ...write, rev, chat }] : [];
  });
  return {
    ...rules,
    items,
    revision: rules.revision + inherited.size,
    writes: [...rules.writes ?? [], ...writes]
  };
}

// src/core/history/plan-cut.ts
var isSinceCut = ({ cutAt }, facts) => !!cutAt && cutAt === facts.cutAt;
var writesIn = (period, facts) => facts.taskOf(period)?.writes?.filter(({ chat }) => chat === (period.of ?? facts.chat)) ?? [];
function revisionAtCompaction(facts) {
  const cameBefore = ({ at, window, compactedAt }) => {
    if (window !== void 0 && facts.window !== void 0) return window < facts.window;
    if (!facts.compactedAt) return false;
    return compactedAt === void 0 ? at <= facts.compactedAt : compactedAt !== facts.compactedAt;
  };
  const last = facts.periods.findLast(cameBefore);
  return last ? Math.max(last.revision, writesIn(last, facts).findLast(cameBefore)?.rev ?? 0) : 0;
}
function lastSurviving(facts) {
  const { given, periods, seenByParent = 0 } = facts;
  const countsCompaction = given === void 0 || facts.window !== void 0 && facts.isPrompt;
  const revision = Math.max(given ?? 0, countsCompaction ? revisionAtCompaction(facts) : 0);
  const last = periods.findLast((period) => period.revision <= revision);
  if (!last?.of || given !== void 0 && seenByParent > revision) return revision;
  const own = [
    ...writesIn(last, facts).map(({ rev }) => rev),
    ...periods.map((period) => period.revision)
  ];
  const next = Math.min(
    (facts.taskOf(last)?.revision ?? 0) + 1,
    ...own.filter((rev) => rev > revision)
  );
  return Math.max(revision, next - 1);
}
function requireRealRevision(given, newest) {
  if ((given ?? 0) <= newest) return;
  throw new Refusal(
    "bad_revision",
    `This chat was never given revision ${given}, so nothing was changed.`,
    "Pass the highest revision that you can see in an Intent Loop note or reply, or {} if you see none."
  );
}
function planCut(facts) {
  const { periods } = facts;
  const revision = lastSurviving(facts);
  const survives = (period) => period.revision <= revision || isSinceCut(period, facts) || // If the model has recorded into its task before it synced, it stays on that task.
  period === periods.at(-1) && writesIn(period, facts).some((write) => isSinceCut(write, facts));
  const first = Math.max(
    0,
    periods.findLastIndex((period) => period.revision <= revision)
  );
  return {
    revision,
    surviving: periods.filter(survives),
    removed: periods.filter((period) => !survives(period)),
    affected: periods.slice(first).filter(({ of }) => !of)
  };
}
function removedRevisions(list, facts, revision) {
  const isRemoved = (write) => write.chat === facts.chat && !isSinceCut(write, facts) && (write.told ?? (isTask(list) ? write.rev : 0)) > revision;
  return new Set(list.writes?.filter(isRemoved).map(({ rev }) => rev));
}
function withRulesTakenBack(rules, chat, surviving, removed) {
  const unlinked = surviving.slice(surviving.findLastIndex(({ task: task2 }) => task2) + 1);
  const task = removed.find((period) => period.task)?.task;
  const wasUnlinked = (rev) => !!rules.writes?.some(
    (write) => write.rev === rev && write.chat === chat && unlinked.some(({ revision }) => revision === write.told)
  );
  return task && unlinked.length ? moveHolder(rules, task, chat, wasUnlinked) : rules;
}

// src/core/items/change-status.ts
var VERBS = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop"
};
function settle(list, id, entry) {
  const rev = nextRevision(list);
  const item = withEntry(findItem(list, id), { ...entry, rev, holder: void 0 });
  return { ...list, items: followingBases(withItem(list, item).items, rev) };
}
function refuseTwin(item, others) {
  const isTwin = (other) => other.id !== item.id && isSameStatement(other, item);
  const twin = others.find((other) => isTwin(other) && !other.heldBy && isLive(other));
  if (!twin) return;
  const message = `${item.id} says the same as ${twin.id}, which is live. Use that item.`;
  throw new Refusal("bad_status", message);
}
function requireAuthority(list, item, { status, basis }) {
  if (status === "accepted") requireUser(item, basis, "accept");
  const isProgress = status === "done" || status === "open" && item.status === "done";
  if (isProgress && !isRule(item.id)) return;
  if (item.basis === "user") requireUser(item, basis, VERBS[status]);
  for (const amendment of list.items.filter(({ amends }) => amends === item.id)) {
    const wouldChange = isLive(amendment) !== isLive({ status });
    if (wouldChange) requireAuthority(list, amendment, { id: amendment.id, status, basis });
  }
}
function requireSense(list, item, status, holder) {
  const refuse = (reason) => {
    throw new Refusal("bad_status", `${item.id} ${reason}`);
  };
  if (status === "done" && !canBeDone(item.kind)) {
    refuse(
      "is not a goal, criterion or question, so it cannot be done. If it no longer applies, drop or replace it."
    );
  }
  if (isLive(item) || status === "dropped") return;
  if (status !== "open") {
    if (item.replacedBy)
      refuse(`is already replaced by ${item.replacedBy}. Change that item instead.`);
    refuse(`is ${item.status}. Reopen it first.`);
  }
  const held = list.items.map((each) => asHeld(each, holder));
  const base = held.find(({ id }) => id === item.amends);
  if (base && !isLive(base) && !wasUndone(base))
    refuse(`amends ${base.id}, which has ended. Reopen that item.`);
  refuseTwin(item, held);
}
function passOnProposals(list, request, at) {
  const { id: from, by: to } = request;
  const passOn = (item) => {
    const renew2 = (old) => ({
      ...old,
      at,
      rev: nextRevision(list),
      change: to ? old.change : item.status,
      by: to ?? item.replacedBy
    });
    const passing = pendingChanges(item).filter(({ by }) => by === from);
    return passing.map(renew2).reduce(withPendingChange, item);
  };
  return withItems(list, list.items.map(passOn));
}
function isSaidAlready(list, item, actor) {
  const seen = [...item.history, ...item.proposals ?? []].filter(
    (entry) => stands(entry) && entry.change !== "promoted" && (entry.holder ?? actor.holder) === actor.holder
  );
  const last = seen.sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0)).at(-1);
  const author = list.writes?.findLast(({ rev }) => rev === last?.rev);
  const isOwn = author?.chat === actor.chat && author?.cutAt === (actor.cutAt ?? author?.cutAt);
  const isUsers = last?.basis === "user" || last?.change === "recorded";
  return isUsers && !last?.follows && (!author || isOwn);
}
function repeatStatus(list, item, request, actor) {
  const { status, basis, note, by } = request;
  const { at, holder } = actor;
  const isUsers = basis === "user" && item.basis === "user";
  const isNewNote = !!note && note !== lastChange(item)?.note && !isShared(item, holder);
  if (!isNewNote && (!isUsers || isSaidAlready(list, item, actor))) return list;
  const change2 = basis !== "user" || isUsers && status === "open" ? "restated" : status;
  const rev = nextRevision(list);
  const entry = { at, rev, change: change2, basis, by, note: isNewNote ? note : void 0 };
  if (holder && item.heldBy && isUsers && status === "open")
    return withItem(list, withHolder(item, { ...entry, holder }));
  if (!holder || !isShared(item, holder)) return withItem(list, withEntry(item, entry));
  return withItem(list, withPendingChange(item, { ...entry, change: status, holder }));
}
function changeStatus(list, request, actor) {
  const { id, status, basis, note, by, moved } = request;
  const { at, holder } = actor;
  const item = findItem(list, id, holder);
  const held = asHeld(item, holder);
  const overrules = !holder && !item.heldBy && unsettled(item).some(({ change: change2, by: by2 }) => change2 !== status || by2 !== item.replacedBy);
  if (held.status === status && held.replacedBy === by && !overrules)
    return repeatStatus(list, item, request, actor);
  const before = held !== item && status !== "open" && isLive(item) ? item : held;
  requireAuthority(list, before, request);
  if (before.status !== status || before.replacedBy !== by)
    requireSense(list, before, status, holder);
  const cites = status === "accepted" || status === "open" ? actor.cites : void 0;
  const entry = { at, change: status, basis, note, moved, by, cites };
  if (holder && isShared(item, holder)) {
    const own = { ...entry, rev: nextRevision(list), holder };
    if (item.heldBy && status === "open" && basis === "user")
      return withItem(list, withHolder(item, { ...own, change: "restated" }));
    return withItem(list, withPendingChange(item, own));
  }
  const settled2 = settle(list, id, entry);
  return item.heldBy && !isLive({ status }) ? passOnProposals(settled2, request, at) : settled2;
}
function changeStatuses(list, changes, actor) {
  const own = changes.filter(({ id }) => listIdOf(id) === list.id);
  return own.reduce((current, change2) => changeStatus(current, change2, actor), list);
}
function warningOnReopening(before, others) {
  let successor = others.find(({ id }) => id === before.replacedBy);
  for (let steps = others.length; successor?.replacedBy && steps > 0; steps--) {
    const { replacedBy } = successor;
    successor = others.find(({ id }) => id === replacedBy);
  }
  if (!successor || !isLive(successor)) return [];
  return [
    `${successor.id}, which replaced ${before.id}, is in force too. Drop it if only one should hold.`
  ];
}

// src/core/items/checks.ts
var KEPT_PER_ITEM = 5;
var canBeChecked = (item) => isLive(item) || item.status === "accepted";
function requireCheckable(item) {
  if (canBeChecked(item)) return;
  throw new Refusal(
    "bad_status",
    `${item.id} is ${howItEnded(item)}, so there is nothing to check.`
  );
}
function addCheck(task, rules, item, check2) {
  requireCheckable(item);
  const all = task.checks ?? [];
  const earlier = all.filter(({ id }) => id === item.id).slice(1 - KEPT_PER_ITEM);
  const others = all.filter(({ id }) => id !== item.id);
  const rulesRev = isRule(item.id) ? rules.revision : void 0;
  const added = { id: item.id, ...check2, rev: nextRevision(task), rulesRev };
  return { ...task, checks: [...others, ...earlier, added] };
}
function cameAfter({ at, rev }, check2) {
  const seen = isRule(check2.id) ? check2.rulesRev : check2.rev;
  return seen === void 0 ? at > check2.at : (rev ?? 0) > seen && at !== check2.at;
}
function outdates(entry, check2, item) {
  const { rev, change: change2, undone } = entry;
  if (undone || !cameAfter(entry, check2)) return false;
  if (change2 === "undone")
    return item.history.some((each) => each.undone === rev && !cameAfter(each, check2));
  if (change2 === "done") return check2.result !== "met";
  return !["restated", "promoted", "confirmed", "accepted"].includes(change2);
}
function currentClaims(task, items) {
  const standing = task.checks?.filter(({ undone }) => !undone);
  const claims = new Map(standing?.map((check2) => [check2.id, check2]));
  for (const [id, check2] of claims) {
    const family = [
      ...items.filter((item) => item.id === id),
      ...amendmentsOf({ ...task, items }, [id])
    ];
    if (family.some((item) => item.history.some((entry) => outdates(entry, check2, item))))
      claims.delete(id);
  }
  return claims;
}
var itemsFor = (task, rules) => task ? [...task.items, ...heldItems(rules.items, task.id)] : rules.items.filter(({ heldBy }) => !heldBy);
function currentChecks(task, rules) {
  const runs = new Map([...rules.runs ?? [], ...task?.runs ?? []].map((run2) => [run2.id, run2]));
  if (!runs.size && !task?.checks) return /* @__PURE__ */ new Map();
  const items = itemsFor(task, rules);
  const claims = task && currentClaims(task, items);
  const found = items.map(({ id, command }) => {
    const isCurrent = command && runs.get(id)?.command === commandMark(command);
    return [id, { claim: claims?.get(id), run: isCurrent ? runs.get(id) : void 0 }];
  });
  return new Map(found.filter(([, { claim, run: run2 }]) => claim || run2));
}
function decisive({ claim, run: run2 } = {}) {
  const isNews = claim?.result === "broken" && (claim.rev ?? 0) > (run2?.rev ?? 0);
  return isNews ? claim : run2 ?? claim;
}
function toBeJudged(task, rules) {
  const checks = currentChecks(task, rules);
  const isWanted = (item) => {
    const { id, basis, kind, status, command } = item;
    if (!command && (basis !== "user" || kind === "question")) return false;
    if (status !== "accepted") return isLive(item);
    return command ? isWork(kind) : checks.get(id)?.claim?.result === "broken";
  };
  return itemsFor(task, rules).filter(isWanted);
}
function checkResults(task, rules, checks = currentChecks(task, rules)) {
  const items = toBeJudged(task, rules);
  const where = (test) => idsOf(items).filter((id) => test(decisive(checks.get(id))));
  return {
    unchecked: where((check2) => !check2 || check2.result === "unknown"),
    broken: where((check2) => check2?.result === "broken"),
    stale: where((check2) => check2?.stale)
  };
}

// src/core/rules/confirm.ts
function promotion(list, { why }, at) {
  const note = why && EARLIER_REASON + why;
  return { at, rev: nextRevision(list), change: "promoted", basis: "user", note };
}
function replacedOnConfirm(rules, id, holder) {
  const replaces = (proposal) => proposal.by === id && (!holder || proposal.holder === holder);
  return rules.items.filter((item) => pendingChanges(item).some(replaces));
}
function confirmChange(list, item, proposal, actor) {
  const changes = pendingChanges(item);
  const differs = ({ change: change2, by }) => change2 !== proposal.change || by !== proposal.by;
  if (!actor.holder && changes.some(differs)) {
    const choices = changes.map(
      ({ holder, change: change2, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change2})`
    );
    const advice = `Choose one: ${choices.join(", ")}.`;
    throw new Refusal("ambiguous", `${item.id} has several pending changes.`, advice);
  }
  const successor = list.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(list, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, list.items);
  return settle(list, item.id, { ...proposal, at: actor.at });
}
function endReplacedRules(list, id, actor) {
  const entry = { at: actor.at, change: "replaced", basis: "user", by: id };
  const replaced = replacedOnConfirm(list, id, actor.holder);
  return replaced.reduce((current, old) => settle(current, old.id, entry), list);
}
function confirm(list, id, actor) {
  const { at, holder } = actor;
  const found = findItem(list, id);
  const holders = holdersOf(found);
  if (holder && holders.length && !holders.includes(holder)) {
    throw new Refusal(
      "not_found",
      `${id} is not pending in ${holder}, so nothing was changed.`,
      `Use --for ${holders.join(" or --for ")}, or leave --for out.`
    );
  }
  const proposal = pendingChangeOf(found, holder);
  if (proposal) return confirmChange(list, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return list;
  const held = asHeld(found, holder);
  if (!isLive(held)) {
    const message = `${id} is ${held.status}, so there is nothing to confirm.`;
    throw new Refusal("bad_status", message, "Add it again if you want it.");
  }
  const item = found.basis === "user" ? found : withEntry(found, promotion(list, found, at));
  if (!item.heldBy) return withItem(list, item);
  if (list.items.some((base) => base.id === item.amends && base.heldBy)) {
    const message = `${id} amends ${item.amends}, which is pending.`;
    throw new Refusal("bad_status", message, "Confirm that first.");
  }
  const entry = { at, rev: nextRevision(list), change: "confirmed", basis: "user" };
  const confirmed = withItem(list, withEntry(item, entry));
  const open = isLive(item) ? confirmed : settle(confirmed, id, { ...entry, change: held.status });
  const result = endReplacedRules(open, id, actor);
  refuseTwin(item, result.items);
  return result;
}

// src/core/items/record.ts
function statementOf(given, key) {
  const { text: text2, kind, context, original, amends } = given;
  const unmasked = original && hmac(key, comparable(original));
  return { text: text2, kind, context: context || void 0, amends, unmasked };
}
var authorityOf = (given, actor) => actor.onlyAdds ? "agent" : given.basis;
function baseIdOf(list, given, { holder }) {
  const { amends, replaces = [] } = given;
  if (amends || !replaces.length) return amends;
  const inherited = list.items.find((item) => item.amends && replaces.includes(item.id))?.amends;
  const base = list.items.find(({ id }) => id === inherited);
  return base && isLive(asHeld(base, holder)) && !replaces.includes(base.id) ? base.id : void 0;
}
function findTwin(list, given, ending, actor) {
  const statement2 = { ...statementOf(given, actor.key), amends: baseIdOf(list, given, actor) };
  const doomed = ending.length ? amendmentsOf(list, ending) : [];
  const corrects = (item) => given.why !== void 0 && given.why !== (item.why ?? "") && !!given.replaces?.includes(item.id);
  const mayTakeBase = (item) => statement2.amends ? statement2.amends === item.id : !given.replaces?.length && !doomed.includes(item);
  const isTwin = (item) => isSameStatement(item, mayTakeBase(item) ? { ...statement2, amends: item.amends } : statement2) && !corrects(item);
  const twins = list.items.filter(isTwin).sort((a, b) => Number(!!a.amends) - Number(!!b.amends));
  return twins.find((item) => isLive(asHeld(item, actor.holder))) ?? twins.find(isLive);
}
function findReplaced(list, given, call, actor) {
  const ids = call.flatMap(
    (other) => other.replaces && other.text !== given.text ? other.replaces : []
  );
  const isIt = (item) => ids.includes(item.id) && isSameStatement(item, statementOf(given, actor.key)) && asHeld(item, actor.holder).status === "replaced";
  return ids.length ? list.items.find(isIt) : void 0;
}
function requireAmendable(list, id, given, actor) {
  if (given.replaces?.includes(id))
    throw new Refusal("bad_arguments", `An item cannot both amend and replace ${id}. Choose one.`);
  const base = asHeld(findItem(list, id, actor.holder), actor.holder);
  if (!isLive(base)) {
    const advice = base.replacedBy ? `Amend ${base.replacedBy}, which replaced it.` : "Record a whole item instead.";
    throw new Refusal("bad_status", `${id} is ${base.status}, so it cannot be amended.`, advice);
  }
  if (base.heldBy && !actor.holder)
    throw new Refusal("bad_status", `${id} is pending. Confirm it before you amend it.`);
  if (base.basis === "user") requireUser(base, authorityOf(given, actor), "amend");
}
function standingOf(list, { basis, standing, replaces }) {
  if (isRule(list.id) || basis !== "user") return void 0;
  const inherits = list.items.some((item) => replaces?.includes(item.id) && isStanding(item));
  return standing ?? (inherits || void 0);
}
function create(list, given, actor) {
  if (list.items.length >= LIMITS.items) {
    const what = isRule(list.id) ? "The project's rules hold" : `${list.id} holds`;
    const advice = isRule(list.id) ? "Forget some." : "Start a new task, or forget some.";
    const message = `${what} at most ${LIMITS.items} items, ended ones included.`;
    throw new Refusal("too_many_items", message, advice, "Nothing was saved.");
  }
  if (given.amends) requireAmendable(list, given.amends, given, actor);
  const { basis, why, replaces, exact, imported } = given;
  const id = isRule(list.id) ? `p${list.next}` : `${list.id}.${list.next}`;
  const amends = baseIdOf(list, given, actor);
  const holder = isRule(id) ? actor.holder : void 0;
  const standing = !amends && standingOf(list, given) || void 0;
  const recorded = { at: actor.at, rev: nextRevision(list), change: "recorded", basis };
  const entry = { ...recorded, why: why || void 0, replaces, holder, standing };
  const statement2 = { ...statementOf(given, actor.key), amends };
  const blank = { id, ...statement2, basis, status: "open", history: [], exact, imported };
  const item = withHistory({ ...blank, heldBy: holder ? [] : void 0 }, [entry]);
  const added = { ...list, next: list.next + 1, items: [...list.items, item] };
  const reopens = amends && asHeld(findItem(list, amends), holder).status === "done";
  if (!reopens) return { id, list: added };
  return { id, list: changeStatus(added, { id: amends, status: "open", basis }, actor) };
}
function restate(list, twin, given, actor) {
  const { at, holder } = actor;
  if (twin.basis === "user" && given.basis !== "user") return list;
  const item = given.basis === "user" && twin.basis !== "user" ? withEntry(twin, promotion(list, twin, at)) : twin;
  const why = !item.why && !isShared(item, holder) && given.why || void 0;
  const links = given.replaces?.filter((id) => id !== item.id && !item.replaces?.includes(id));
  const replaces = links?.length ? links : void 0;
  const said = standingOf(list, given);
  const standing = said !== !!item.standing && (said || !actor.onlyAdds) ? said : void 0;
  const restatement = {
    at,
    rev: nextRevision(list),
    change: "restated",
    basis: given.basis
  };
  const entry = { ...restatement, why, replaces, standing };
  const isNew = why || replaces || standing !== void 0 || !isVisible(item, holder);
  const restated = holder && item.heldBy ? withHolder(item, { ...entry, holder }) : withEntry(item, { ...entry, holder: isRule(item.id) ? holder : void 0 });
  const kept = isNew ? restated : item;
  const standsAgain = given.standing && !holder && kept.asRule === "declined";
  const result = withItem(list, standsAgain ? { ...kept, asRule: "offered" } : kept);
  if (item.heldBy && !holder) return confirm(result, item.id, actor);
  return given.basis === "user" ? changeStatus(result, { id: item.id, status: "open", basis: "user" }, actor) : result;
}
function endReplaced(list, given, by, siblings, actor) {
  const end = (current, id) => {
    const item = findItem(current, id, actor.holder);
    const hasEnded = !isLive(item) && item.status !== "replaced" && !pendingChanges(item).length;
    if (hasEnded || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "")) return current;
    const moved = listIdOf(by) !== list.id && isSameStatement(item, given) || void 0;
    const basis = authorityOf(given, actor);
    const ended = changeStatus(current, { id, status: "replaced", basis, by, moved }, actor);
    return item.heldBy && !actor.holder ? endReplacedRules(ended, by, actor) : ended;
  };
  return (given.replaces ?? []).filter((id) => id !== by && listIdOf(id) === list.id).reduce(end, list);
}
function record2(list, items, actor, dropping = []) {
  const corrections = items.filter(({ replaces }) => replaces);
  const ending = [...dropping, ...corrections.flatMap(({ replaces = [] }) => replaces)];
  const add = (current2, given) => {
    const replaced = findReplaced(current2, given, corrections, actor);
    if (replaced) return { list: current2, id: replaced.id };
    const twin = findTwin(current2, given, ending, actor);
    return twin ? { list: restate(current2, twin, given, actor), id: twin.id } : create(current2, given, actor);
  };
  const ids = [];
  let current = list;
  for (const given of items) {
    const added = add(current, given);
    const command = given.command ?? commandOf(current.items, given.replaces);
    const known = current.items.find(({ id }) => id === added.id);
    const isRepeat = known?.replaces?.some((id) => given.replaces?.includes(id));
    const inherits = command && !known?.command && !isRepeat;
    current = inherits ? withCommand(added.list, added.id, command) : added.list;
    current = endReplaced(current, given, added.id, ids, actor);
    ids.push(added.id);
  }
  return { list: current, ids };
}

// src/core/items/request.ts
var isException = ({ amends, standing, scope }) => !!amends && standing === false && scope !== "project";
var isForRules = (item) => item.amends ? isRule(item.amends) && !isException(item) : item.scope === "project";
var idsNamedIn = ({ items, updates }) => [
  ...items.flatMap(({ replaces = [], amends }) => amends ? [...replaces, amends] : replaces),
  ...updates.map(({ id }) => id)
];
var touchesRules = (request) => request.items.some(isForRules) || idsNamedIn(request).some(isRule);
function otherTasksIn(request, own) {
  const lists = new Set(idsNamedIn(request).map(listIdOf));
  return [...lists].filter((id) => !isRule(id) && id !== own);
}
function homeOf(item, own) {
  if (isForRules(item)) return "p";
  if (isException(item)) return own;
  const joined = item.amends ?? (own ? void 0 : item.replaces?.find((id) => !isRule(id)));
  return joined ? listIdOf(joined) : own;
}
var needsTask = ({ items, updates }) => items.some((item) => !homeOf(item, void 0)) || updates.some(({ check: check2 }) => check2);
function checkRequest(request, task) {
  for (const { scope, amends } of request.items) {
    if (scope === "project" && amends && !isRule(amends))
      throw badArguments(
        `A project rule cannot amend ${amends}. Leave out scope, or replace that item.`
      );
  }
  for (const { id, status, check: check2, note } of request.updates) {
    if (!status && !check2)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check2 && !isRule(id) && listIdOf(id) !== task)
      throw badArguments(`${id} is of another task, so it takes no check here. Leave it out.`);
    if (check2 && !note) throw badArguments(`The check of ${id} needs its evidence in note.`);
  }
}
function statusChanges({ items, updates }, actor) {
  const replaced = items.flatMap(({ replaces }) => replaces ?? []);
  return updates.flatMap(({ id, status, basis = "agent", note, check: check2 }) => {
    if (!status || status === "dropped" && replaced.includes(id)) return [];
    const claimed = actor.onlyAdds ? "agent" : basis;
    return { id, status, basis: claimed, note: !check2 && note || void 0 };
  });
}
function addChecks(task, rules, updates, actor) {
  const { at, holder, here: { worktree, branch } = {} } = actor;
  const add = (current, { id, check: check2, note = "" }) => {
    if (!check2) return current;
    const item = asHeld(findItem(isRule(id) ? rules : current, id, holder), holder);
    return addCheck(current, rules, item, { result: check2, note, at, worktree, branch });
  };
  return updates.reduce(add, task);
}
function planRequest(request, task, rules, actor) {
  checkRequest(request, task);
  const itemsFor2 = (id) => request.items.filter((item) => homeOf(item, task) === id);
  const notFor = (id) => request.items.filter((item) => homeOf(item, task) !== id);
  const changes = statusChanges(request, actor);
  const dropping = changes.filter(({ status }) => status === "dropped").map(({ id }) => id);
  const step = (id, own, others2) => ({
    list: id,
    edit(stored, earlier) {
      const added = record2(stored, own, actor, dropping);
      const recorded = new Map(earlier);
      for (const [at, item] of own.entries()) recorded.set(item, added.ids[at]);
      if (!others2) return { list: added.list, recorded };
      const end = (list2, item) => endReplaced(list2, item, recorded.get(item), [...recorded.values()], actor);
      const list = changeStatuses(others2.reduce(end, added.list), changes, actor);
      if (!isTask(list) || id !== task) return { list, recorded };
      return { list: addChecks(list, rules, request.updates, actor), recorded };
    }
  });
  const endsIn = (id) => [...notFor(id).flatMap(({ replaces = [] }) => replaces), ...idsOf(changes)].some(
    (named) => listIdOf(named) === id
  );
  const others = ["p", ...otherTasksIn(request, task)];
  const hasChecks = request.updates.some(({ check: check2 }) => check2);
  const writesTask = task && (itemsFor2(task).length || endsIn(task) || hasChecks);
  return [
    ...others.filter((id) => itemsFor2(id).length).map((id) => step(id, itemsFor2(id))),
    ...writesTask ? [step(task, itemsFor2(task), notFor(task))] : [],
    ...others.filter(endsIn).map((id) => step(id, [], notFor(id)))
  ];
}
function rehearse(steps, read2) {
  const lists = /* @__PURE__ */ new Map();
  let recorded = /* @__PURE__ */ new Map();
  for (const step of steps) {
    const result = step.edit(lists.get(step.list) ?? read2(step.list), recorded);
    lists.set(step.list, result.list);
    recorded = result.recorded;
  }
  return { lists, recorded };
}

// src/operations/items/write-list.ts
function editList(writer, id, edit) {
  const { here, key } = writer;
  const stored = isRule(id) ? storedRules(here) : storedTask(here, id);
  const result = transact(stored, (value) => {
    const before = isRule(id) ? value ?? NO_RULES : existing(id, value);
    const edited = edit(before);
    const after = edited.list === before ? before : committed(edited.list, writer);
    return { ...edited, before, after, value: after === before ? value : after };
  });
  if (result.before !== result.after) rememberPlace({ data: here.data, key }, here);
  if (isTask(result.after)) markStanding(here, result.after.id, result.after);
  return result;
}
var changeRules = (writer, edit) => editList(writer, "p", (rules) => ({ list: edit(rules) }));
var changeTask = (writer, id, edit) => editList(writer, id, (task) => ({ list: edit(task) }));
function createTask(writer, make) {
  const { here, key } = writer;
  const [newest = "t0"] = taskIds(here);
  const names = bestEffort(() => namesIn(taskFolder(here, newest))) ?? [];
  const isFree = names.length > 0 && names.every((name) => OUR_NAMES.unpublished.test(name));
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const { made, value } = transact(storedTask(here, `t${serial}`), (stored, number2) => {
      const fresh = number2 === 0 ? make(`t${serial}`) : void 0;
      return { made: fresh, value: fresh ? committed(fresh.list, writer) : stored };
    });
    if (!made || !value) continue;
    rememberPlace({ data: here.data, key }, here);
    markStanding(here, value.id, value);
    return { ...made, before: { ...value, items: [], revision: 0 }, after: value };
  }
}
var stepOf = (list, edit) => ({
  list,
  edit: (stored, recorded) => ({ list: edit(stored), recorded })
});
var nameOf = ({ id }) => isRule(id) ? "the project rules" : `task ${id}`;
function applySteps(writer, steps) {
  if (steps.length > 1) rehearse(steps, (id) => readList(writer.here, id));
  const written = [];
  const recorded = () => written.at(-1)?.recorded ?? /* @__PURE__ */ new Map();
  for (const step of steps) {
    const saved = [...new Set(written.map(({ after }) => nameOf(after)))].join(" and ");
    const write = () => editList(writer, step.list, (list) => step.edit(list, recorded()));
    written.push(saved ? afterSaving(`The changes to ${saved} were saved`, write) : write());
  }
  return { written, recorded: recorded() };
}
var latest = (written, id) => written.findLast(({ after }) => after.id === id)?.after;

// src/operations/chat/fork.ts
function describeCopy(copy) {
  if (!copy) return [];
  const { from, to } = copy;
  return [`This fork has its own copy of ${from}, named ${to}. Its items keep their numbers.`];
}
var taskOf = (chat, { project, task }) => task ? findTask({ data: chat.data, project }, task) : void 0;
function taskInView(chat) {
  if (chat.task || !isSideChat(chat)) return chat.task;
  return linkedTask(readState(chat.data, chat.parent), chat.here);
}
function mayBeCopied({ status, history, writes }, parent) {
  const closing = history?.findLast((entry) => entry.status === "open")?.rev;
  return status === "open" || !!writes?.some(({ rev, chat }) => rev === closing && chat === parent);
}
function takeOver(chat, plan) {
  const { surviving, removed, revision } = plan;
  const forked = chat.parent ? true : void 0;
  const save = (all) => changeState(chat, (state) => ({ ...withPeriods(chat, state, all), forked }));
  const isHere = ({ project }) => project === chat.here.project;
  const last = surviving.findLast(isHere);
  const source = last?.of ? taskOf(chat, last) : void 0;
  const parent = last?.of;
  if (!last || !parent || last.task && !(source && mayBeCopied(source, parent)))
    return { chat: save(surviving), warnings: [] };
  const writer = lastingWriterOf(chat);
  const rules = bestEffort(() => readRules(chat.here)) ?? NO_RULES;
  const cut = removedRevisions(rules, { chat: parent }, revision);
  const isRemoved = (list, rev) => isRule(list) ? cut.has(rev) : (rev ?? 0) > revision;
  const removal = { at: writer.at, lists: source ? [rules, source] : [rules], isRemoved };
  const [kept, lost] = [surviving.filter(isHere), removed.filter(isHere)];
  const rulesAtCut = withRulesTakenBack(undo(rules, removal), parent, kept, lost);
  const make = (task2, id) => {
    const copy2 = copyTask(task2, Math.min(revision, task2.revision), id, removal);
    const writes = copy2.writes?.map(
      (write) => write.chat === parent ? { ...write, chat: chat.id } : write
    );
    const start2 = { worktree: chat.here.worktree, startedAt: writer.at, startedBy: chat.id };
    return { list: { ...copy2, writes, ...start2 } };
  };
  const task = source && createTask(writer, (id) => make(source, id)).after;
  const adopt = (period) => isHere(period) && period.of === parent && period.task === last.task ? { ...period, task: task?.id, of: void 0 } : period;
  const linked = task ? afterSaving(`Task ${task.id} was saved`, () => save(surviving.map(adopt))) : save(surviving.map(adopt));
  const heirs = { parent, chat: chat.id, from: source?.id ?? parent, to: task?.id ?? chat.id };
  const warnings = warningFrom(
    "The parent's unconfirmed rules were not copied.",
    () => changeRules(writer, (stored) => inheritPending(stored, rulesAtCut, heirs))
  );
  if (!source || !task) return { chat: linked, warnings };
  const copy = { from: source.id, to: task.id };
  return { chat: linked, copy, warnings: [...warnings, ...noteUse(chat.here, task, chat.id)] };
}
function copyBeforeSync(chat) {
  const periods = parentPeriods(chat);
  const cutAt = chat.memory.cutAt ?? chat.log[0]?.at ?? Date.now();
  const last = periods.findLast(({ project }) => project === chat.here.project) ?? periods.at(-1);
  if (!last) return { chat, warnings: [] };
  const writes = periods.flatMap(
    (period) => taskOf(chat, period)?.writes?.filter((write) => write.chat === period.of) ?? []
  );
  const moments = [...writes, ...periods.map(({ at, revision: revision2 }) => ({ at, rev: revision2 }))];
  const later = moments.some(({ at }) => at > Date.now()) ? [] : moments.filter(({ at }) => at > cutAt);
  const revision = Math.min(...later.map(({ rev }) => rev - 1));
  const surviving = periods.filter((period) => period.revision <= revision);
  const copied = takeOver(chat, { revision, surviving, removed: periods.slice(surviving.length) });
  if (chat.memory.sync || !copied.copy) return copied;
  const sync2 = chat.memory.compactedAt ? "missed" : "pending";
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", sync: sync2, cutAt }) };
}
function copyCarried(chat) {
  const { carried: task, parent: of, here, state } = chat;
  const revision = lastRevision(chat);
  const period = { revision, at: Date.now(), project: here.project, task, of, carried: task };
  const surviving = [...state.stretches ?? [], period];
  const copied = takeOver(chat, { revision, surviving, removed: [] });
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", carried: null }) };
}

// src/operations/chat/log-call.ts
var IDS_NAMED = 8;
var taskMark = (task) => summarizeTask(task)?.mark ?? "";
function netChanges(written = []) {
  const lists = [...groupBy(written, ({ after }) => [after.id]).values()];
  return lists.map((writes) => ({ before: writes[0].before, after: writes.at(-1).after })).filter(({ before, after }) => before.revision !== after.revision);
}
var itemChanges = (chat, { written }) => netChanges(written).flatMap(({ before, after }) => changesIn(before, after, holderOf(chat)));
function changedBy(chat, effects) {
  const ofTasks = netChanges(effects.written).map(({ before, after }) => {
    if (!isTask(before) || !isTask(after)) return {};
    const checks = (after.checks ?? []).filter(({ rev = 0 }) => rev > before.revision);
    return { renamed: before.title === after.title ? [] : [after.id], checked: idsOf(checks) };
  });
  const ofItems = itemChanges(chat, effects).map(({ item, verb, isPending }) => ({
    [isPending ? "pending" : verb]: [item.id]
  }));
  const renamed = ofTasks.flatMap((each) => each.renamed ?? []);
  return merge([effects.changed ?? {}, { renamed }, ...ofItems, ...ofTasks]);
}
function merge(changes) {
  const all = {};
  for (const [verb, ids] of changes.flatMap(Object.entries)) {
    if (ids.length) all[verb] = [.../* @__PURE__ */ new Set([...all[verb] ?? [], ...ids])];
  }
  return all;
}
function noticeOf(changed, log) {
  const thisTurn = log.slice(log.findLastIndex(({ kind }) => kind === "result") + 1);
  const all = merge([...thisTurn.map((entry) => entry.notice && entry.changed || {}), changed]);
  const parts = Object.entries(all).map(([verb, ids]) => `${verb} ${firstFew(ids, IDS_NAMED)}`);
  return `Intent Loop: ${parts.join("; ")}`;
}
function seenAfter(seen, earlier, chat, effects) {
  const { written = [], shown: shown2 } = effects;
  let [rules, task, standing = ""] = seen.split("/");
  if (standing === earlier.standing) standing = standingMark(chat.here, chat.task);
  for (const { before, after } of written) {
    if (isTask(before) && isTask(after)) {
      const isOwn = after.id === chat.task || after.id === earlier.task;
      if (isOwn && !shown2?.task && task === taskMark(before)) task = taskMark(after);
    } else if ([earlier, chat].some((each) => rules === rulesMark(before, holdersFor(each)))) {
      rules = rulesMark(after, holdersFor(chat));
    }
  }
  return `${shown2?.rules ?? rules}/${shown2?.task ?? task}${standing && `/${standing}`}`;
}
function logCall(earlier, chat, effects, isSubagent) {
  const changed = changedBy(chat, effects);
  const isChange = Object.keys(changed).length > 0;
  if (chat.state.paused || !(isChange || effects.written?.length || effects.shown)) return;
  bestEffort(() => {
    const log = readLog(chat.data, chat.id);
    addToLog(chat, {
      kind: "note",
      seen: isSubagent ? void 0 : seenAfter(recall(log).seen, earlier, chat, effects),
      ...isChange && { changed, notice: noticeOf(changed, log) }
    });
  });
}

// src/operations/maintenance/examine.ts
function noteServerFailure(data, error) {
  const trace = JSON.stringify({ hook: "Server", at: Date.now(), code: codeOf(error) });
  bestEffort(() => writePrivate(failureFile(data, "Server"), trace));
}

// src/server/caller/authority.ts
var UNNAMED_TURN = "unnamed";
var REASONS = {
  subagent: "a subagent cannot speak for the user. Report to the main agent instead.",
  goal: "this is a /goal turn, which the user did not prompt. It may add items, but not end or amend theirs: ask them.",
  unprompted: "no user prompt was seen in this turn. If the user did write one, an upgrade may have untrusted the hooks: ask them to check /hooks."
};
function wasPrompted({ log }, { turn }) {
  if (turn) return log.some(({ kind, event }) => kind === "prompt" && event === turn);
  return log.findLast(({ kind }) => kind === "prompt" || kind === "result")?.kind === "prompt";
}
function isExcused({ state, log }, { turn }) {
  if (state.paused) return state.pausedIn !== (turn ?? UNNAMED_TURN);
  if (turn) return state.unpausedIn === turn;
  const isSameTurn = log.findLast(({ kind, seen }) => kind === "result" || seen === OWED)?.kind === "note";
  return state.unpausedIn === UNNAMED_TURN && isSameTurn;
}
function authorityOf2(chat, caller) {
  const hasPromptHook = chat.log.some(({ kind }) => kind === "prompt");
  const table = [
    [caller.isSubagent, { level: "none", reason: REASONS.subagent }],
    [wasPrompted(chat, caller), { level: "full" }],
    [caller.isGoalTurn, { level: "adds", reason: REASONS.goal }],
    [!hasPromptHook || isExcused(chat, caller), { level: "full" }]
  ];
  return table.find(([applies]) => applies)?.[1] ?? { level: "none", reason: REASONS.unprompted };
}
function refuseInGoalTurn(chat, caller) {
  const authority = authorityOf2(chat, caller);
  if (authority.level === "adds") throw needsUser(authority.reason);
}
function turnToNote(chat, caller, paused) {
  const hasSpoken = authorityOf2(chat, caller).level === "full";
  return hasSpoken === paused ? void 0 : caller.turn ?? UNNAMED_TURN;
}
function withAuthority(authority, request, run2) {
  const claimsUser = [...request.items, ...request.updates].some(({ basis }) => basis === "user");
  if (authority.level === "full" || !claimsUser) {
    return { result: run2(request, false), speaksForUser: claimsUser, warnings: [] };
  }
  const lower = (claim) => claim.basis === "user" ? { ...claim, basis: "agent" } : claim;
  const onlyAdds = authority.level === "adds";
  try {
    const items = onlyAdds ? request.items : request.items.map(lower);
    const result = run2({ items, updates: request.updates.map(lower) }, onlyAdds);
    const wasLowered = !onlyAdds || request.updates.some(({ basis }) => basis === "user");
    const warnings = wasLowered ? [`Filed as agent, not user: ${authority.reason}`] : [];
    return { result, speaksForUser: false, warnings };
  } catch (error) {
    throw isRefusal(error, "needs_user") ? needsUser(authority.reason) : error;
  }
}
var needsUser = (reason) => new Refusal("needs_user", `Nothing was changed. This needs the user's word, and ${reason}`);
function hookWarning(chat, caller) {
  const haveRun = chat.log.some(({ kind }) => kind === "start" || kind === "prompt");
  if (!caller.hasHooks || haveRun || chat.state.paused || isExcused(chat, caller)) return [];
  return [
    "Intent Loop's hooks have not run in this chat. Nothing will be restored until the user trusts them in /hooks."
  ];
}

// src/core/render/present.ts
function showChange({ at, change: change2, basis, note, cites, moved, undone }) {
  return { at, change: change2, basis, note, cites, moved, undone: undone ? true : void 0 };
}
function showCheck({ result, note, at, stale, command }) {
  return { result, note, at, stale, by: command ? "command" : void 0 };
}
function present(stored, view = {}) {
  const item = stored.heldBy ? asHeld(stored, view.holder) : stored;
  const { id, text: text2, kind, basis, status, why, context, amends, replaces, replacedBy } = item;
  const isPending = item.heldBy && isLive(item) || awaitsUser(item, view.holder);
  const { claim, run: run2 } = view.checks?.get(id) ?? {};
  return {
    id,
    context,
    text: text2,
    kind,
    basis,
    scope: isRule(id) ? "project" : "task",
    standing: isStanding(item) ? true : void 0,
    status,
    why,
    amends,
    replaces,
    replacedBy,
    pending: isPending ? true : void 0,
    proposed: pendingChangeOf(item, view.holder)?.change,
    undone: wasUndone(item) ? true : void 0,
    cites: lastChange(item)?.cites,
    check: claim && showCheck(claim),
    command: item.command,
    commandCheck: run2 && showCheck(run2),
    history: view.history ? item.history.map(showChange) : void 0
  };
}
function statusRemark({ status, kind, replacedBy, undone }) {
  if (undone) return "undone by a rewind";
  if (status === "done") return kind === "question" ? "answered" : "done, awaiting you";
  if (status === "replaced") return `replaced by ${replacedBy}`;
  return status === "open" ? "" : status;
}
function consentRemark({ proposed, pending, confirmed }) {
  if (proposed) return `${proposed === "open" ? "reopened" : proposed} in one task, unconfirmed`;
  if (pending) return "pending";
  return confirmed ? "confirmed by the user" : "";
}
function remarksOn(item) {
  return [
    { user: "", agent: "agent's guess", evidence: "from evidence" }[item.basis],
    statusRemark(item),
    item.standing && isLive(item) ? "standing" : "",
    item.amends ? `amends ${item.amends}` : "",
    item.replaces ? `replaces ${item.replaces.join(", ")}` : "",
    consentRemark(item)
  ].filter(Boolean);
}
function wording(item) {
  const context = item.context ? ` [${item.context}]` : "";
  return `${KIND_LABELS[item.kind]}${context}: ${item.text}${item.why ? ` (why: ${item.why})` : ""}`;
}
function describe(item) {
  const remarks = remarksOn(item).join("; ");
  return `${item.id} ${wording(item)}${remarks && ` [${remarks}]`}${item.note ? ` (note: ${item.note})` : ""}`;
}
function checkHeading({ by, at, stale }) {
  return `${by ? "Check by command" : "The agent's check"}, ${minute(at)}${stale ? " (stale)" : ""}`;
}
var describeCheck = (check2) => `${checkHeading(check2)}: ${check2.result}. ${check2.note}`;
function checkLines({ command, commandCheck, check: check2 }) {
  const checks = [commandCheck, check2].filter((each) => !!each);
  return [
    ...command ? [{ line: `Command: ${command}`, isBroken: false }] : [],
    ...checks.map((each) => ({ line: describeCheck(each), isBroken: each.result === "broken" }))
  ];
}
function matches(query, ...fields) {
  if (!query) return true;
  const plain = (text2) => text2.normalize("NFKC").toLowerCase();
  const haystack = plain(fields.join(" "));
  return plain(query).split(/\s+/).every((word) => haystack.includes(word));
}
var itemMatches = (query, item) => matches(query, item.id, item.text, item.why, item.context);

// src/core/items/input.ts
var tooLong = (most) => `must be at most ${most} characters; shorten it or split it into separate statements`;
function foldedText(most, least, hide) {
  return pipe(
    string(),
    maxLength(LIMITS.raw, tooLong(most)),
    metadata({ maxLength: most }),
    transform(fold),
    minLength(least, "must not be empty"),
    check((text2) => characterCount(hide(text2)) <= most, tooLong(most))
  );
}
function cleanText(most, least = 1) {
  return pipe(foldedText(most, least, mask), transform(mask));
}
var listOf = (entry, most, noun) => pipe(array(entry), maxLength(most, `must hold at most ${most} ${noun}`));
function itemFields(hide) {
  return strictObject({
    text: foldedText(LIMITS.text, 1, hide),
    kind: Kind,
    basis: Basis,
    scope: optional(picklist(["task", "project"])),
    standing: optional(boolean()),
    context: optional(foldedText(LIMITS.context, 0, hide)),
    why: optional(foldedText(LIMITS.why, 0, hide)),
    replaces: optional(listOf(ItemIdSchema, LIMITS.replaces, "ids")),
    amends: optional(ItemIdSchema)
  });
}
function maskItem(item) {
  const [text2, context] = [mask(item.text), item.context && mask(item.context)];
  const isChanged = text2 !== item.text || context !== item.context;
  const original = isChanged ? JSON.stringify([item.context, item.text]) : void 0;
  return { ...item, text: text2, context, why: item.why && mask(item.why), original };
}
var NewItem = pipe(itemFields(mask), transform(maskItem));
var ExactItem = pipe(
  itemFields((text2) => text2),
  transform((item) => ({ ...item, exact: true }))
);
var UPDATE_FIELDS = {
  id: ItemIdSchema,
  status: optional(picklist(["open", "done", "accepted", "dropped"])),
  basis: optional(Basis),
  check: optional(CheckResult),
  note: optional(cleanText(LIMITS.text, 0))
};
var Update = strictObject(UPDATE_FIELDS);
var textsOf = (item) => [item.text, item.why, item.context];
function maskingWarnings(texts) {
  const given = texts.filter((text2) => text2 !== void 0);
  const warnings = [];
  if (given.some((text2) => text2.includes(MASK))) {
    warnings.push(`A credential was stored as ${MASK}. Its value will not be restored.`);
  }
  if (given.some(mayHoldSecret)) {
    warnings.push(
      "Something that may be a credential was stored as it is. If it is one, forget the item."
    );
  }
  return warnings;
}

// src/core/render/unshown.ts
var IDS_NAMED2 = 8;
function warningOnUnshown(list, items, holder) {
  const own = items.filter(
    ({ id, basis, status }) => listIdOf(id) === list.id && basis === "user" && status === "open"
  );
  if (!own.length) return [];
  const summary = isTask(list) ? summarizeTask(list) : rulesFor(summarizeRules(list, [holder]), [holder]);
  if (!summary || summary.total <= summary.lines.length + summary.done.length) return [];
  const lines = summary.lines.flatMap((each) => each.split("\n"));
  const hasLine = (id) => lines.some((line) => line.trim().startsWith(`- ${id} `));
  const unshown = idsOf(own).filter((id) => !hasLine(id));
  if (!unshown.length) return [];
  return [
    `Saved, but the snapshot is full and will only count ${firstFew(unshown, IDS_NAMED2)}. Drop what no longer matters to make room.`
  ];
}

// src/core/standing/reach.ts
function findStanding(tasks, id) {
  const said = findSaid(tasks, id);
  return said && isStanding(rootOf(said.task, said.item)) ? said.item : void 0;
}
function requireInReach(ids, own, tasks) {
  const others = idsOf(tasks).filter((id) => id !== own);
  const stranger = ids.find((id) => others.includes(listIdOf(id)) && !findStanding(tasks, id));
  if (!stranger) return;
  throw new Refusal(
    "not_found",
    `${stranger} is not an item of ${own ?? "this task"}, a standing item or a project rule, so it cannot be changed from here.`,
    "To work on its task, continue that task first."
  );
}
function asException(item, tasks, rules) {
  if (!item.amends || !isException(item)) return item;
  const base = rules.find(({ id }) => id === item.amends) ?? findStanding(tasks, item.amends);
  if (!base) return item;
  return {
    ...item,
    amends: void 0,
    context: item.context ?? shorten(base.text, LIMITS.context)
  };
}
function withTwins(request, own, tasks) {
  const named = idsNamedIn(request);
  const twinIds = (id) => {
    const item = findStanding(tasks, id);
    return item ? idsOf(twinsOf(item, tasks)).filter((twin) => !named.includes(twin)) : [];
  };
  const widen = (item) => {
    const replaced = item.replaces?.flatMap((id) => findStanding(tasks, id) ?? []) ?? [];
    if (!replaced.length) return item;
    const replaces = item.replaces?.flatMap((id) => [id, ...twinIds(id)]);
    const base = replaced.find(({ amends: amends2 }) => amends2 && !replaces?.includes(amends2))?.amends;
    const amends = item.amends ?? (base && listIdOf(base) !== own ? base : void 0);
    return { ...item, replaces, amends, standing: item.standing ?? true };
  };
  const ends = ({ status }) => status === "dropped" || status === "accepted";
  const twins = request.updates.filter(ends).flatMap(({ id, status, basis }) => twinIds(id).map((twin) => ({ id: twin, status, basis })));
  return { items: request.items.map(widen), updates: [...request.updates, ...twins] };
}

// src/operations/standing/read-standing.ts
function readStanding(here, own) {
  const { tasks, problems } = readContents(here);
  for (const task of tasks) markStanding(here, task.id, task);
  for (const id of markedTasks(here)) bestEffort(() => markStanding(here, id, findTask(here, id)));
  const rules = bestEffort(() => readRules(here)) ?? NO_RULES;
  const known = [rules, ...tasks.filter(({ id }) => id === own)].flatMap(({ items }) => items);
  const others = tasks.filter(({ id }) => id !== own);
  return { said: allStanding(others, known.filter(isInForce)), problems };
}
function tasksNamed(here, ids) {
  const named = new Set(ids.filter((id) => !isRule(id)).map(listIdOf));
  return [...named].flatMap((id) => findTask(here, id) ?? []);
}
var allTasks = (here) => [...readTasks(here, () => {
})].reverse();
var isStandingId = (here, id) => !!findStanding(tasksNamed(here, [id]), id);

// src/operations/items/resolve-request.ts
function resolveRequest(here, own, asked) {
  const ids = idsNamedIn(asked);
  const tasks = tasksNamed(here, ids);
  requireInReach(ids, own, tasks);
  const isStanding2 = ids.some((id) => findStanding(tasks, id));
  const request = isStanding2 ? withTwins(asked, own, allTasks(here)) : asked;
  const rules = ids.some(isRule) ? readRules(here).items : [];
  const named = [...tasks.flatMap(({ items }) => items), ...rules];
  const inherit = (item) => ({
    ...item,
    command: commandOf(named, item.replaces)
  });
  return {
    ...request,
    items: request.items.map((item) => inherit(asException(item, tasks, rules)))
  };
}

// src/operations/items/apply-request.ts
var NOT_MARKED = "Saved, but other chats may not hear of the standing items. Check the disk and the data folder.";
function warningOnReasons(request, items) {
  const kept = items.filter(
    ({ why }, at) => request.items[at]?.why && request.items[at].why !== why
  );
  if (!kept.length) return [];
  const advice = "To change it, record the item with its own id in replaces.";
  return [`The reason for ${idsOf(kept).join(", ")} was not changed. ${advice}`];
}
function warningOnDeclined(restated) {
  const ids = idsOf(restated.filter(({ asRule }) => asRule === "declined")).join(" ");
  if (!ids) return [];
  return [
    `The user chose to keep ${ids} to this task. For every chat, they can run: intent-loop promote ${ids}`
  ];
}
function warningsOnReopened(request, written, holder) {
  const reopened = request.updates.filter(({ status }) => status === "open");
  return reopened.flatMap(({ id }) => {
    const first = written.find(({ after }) => after.id === listIdOf(id));
    const before = first?.before.items.find((item) => item.id === id);
    const now = written.flatMap(({ after }) => latest(written, after.id)?.items ?? []).map((item) => asHeld(item, holder));
    return before ? warningOnReopening(asHeld(before, holder), now) : [];
  });
}
function outcomeOf(writer, request, { written, recorded }) {
  const itemWith = (id) => findItem(latest(written, listIdOf(id)) ?? readRules(writer.here), id);
  const items = request.items.map((item) => itemWith(recorded.get(item)));
  const updated = request.updates.map(({ id }) => itemWith(id));
  const lists = [...new Map(written.map(({ after }) => [after.id, after])).values()];
  const task = lists.filter(isTask).find(({ id }) => !writer.otherTasks?.includes(id));
  const isMarked = (each) => markStanding(writer.here, each.id, each);
  const texts = request.items.filter(({ exact }) => !exact).flatMap(textsOf);
  const warnings = [
    ...warningOnReasons(request, items),
    ...warningsOnInherited(items.filter((_, at) => request.items[at]?.command)),
    ...warningsOnDisplaced(written),
    ...warningOnDeclined(items.filter((_, at) => request.items[at]?.standing)),
    ...warningsOnReopened(request, written, writer.holder),
    ...lists.flatMap((list) => warningOnUnshown(list, items, writer.holder)),
    ...lists.filter(isTask).every(isMarked) ? [] : [NOT_MARKED],
    ...maskingWarnings([...texts, ...request.updates.map(({ note }) => note)]),
    ...idsOf(items).some(isRule) ? warningOnReach(writer.here) : [],
    ...task?.status === "open" ? noteUse(writer.here, task, writer.chat) : []
  ];
  return { items, updated, written, warnings };
}
var rulesForRequest = ({ here }, request) => touchesRules(request) ? readRules(here) : NO_RULES;
function applyRequest(given, task, asked) {
  const request = resolveRequest(given.here, task, asked);
  const writer = { ...given, otherTasks: otherTasksIn(request, task) };
  const steps = planRequest(request, task, rulesForRequest(writer, request), writer);
  return outcomeOf(writer, request, applySteps(writer, steps));
}

// src/operations/items/open-and-close.ts
function tellRules(writer, edit) {
  return orWarning("The project rules were not checked.", () => changeRules(writer, edit));
}
function updateHolder(writer, task, chat) {
  return tellRules(writer, (rules) => {
    const moved = chat ? moveHolder(rules, chat, task.id) : rules;
    return withHolderClosed(moved, task.id, task.status === "closed");
  });
}
function openTask(writer, opening, asked, link2) {
  const { id, title, titleByAgent, after } = opening;
  const request = resolveRequest(writer.here, id, asked);
  const writerFor = (task) => ({
    ...writer,
    holder: writer.holder && task.id,
    otherTasks: otherTasksIn(request, task.id)
  });
  const rules = rulesForRequest(writer, request);
  const stepsFor = (task) => planRequest(request, task.id, rules, writerFor(task));
  const spansLists = (task) => stepsFor(task).some(({ list }) => list !== task.id);
  const fill2 = (task) => {
    const held = writer.chat ? moveHolder(rules, writer.chat, task.id) : rules;
    const read2 = (list) => list === task.id ? task : isRule(list) ? held : readTask(writer.here, list);
    const { lists, recorded } = rehearse(stepsFor(task), read2);
    return { list: spansLists(task) ? task : lists.get(task.id) ?? task, recorded };
  };
  const reopen = (stored) => {
    const task = after === void 0 ? stored : { ...stored, revision: Math.max(stored.revision, after) };
    const open = withTaskStatus(task, "open", writer.at);
    return fill2(title && !titleByAgent ? withTitle(open, title, writer.at) : open);
  };
  const fields = {
    title,
    titleByAgent,
    worktree: writer.here.worktree,
    startedAt: writer.at,
    startedBy: writer.chat
  };
  const first = id ? editList(writer, id, reopen) : createTask(writer, (free) => fill2(emptyTask(free, fields, after)));
  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link2?.(first.after);
    const told = after === void 0 ? writer.told : first.after.revision;
    const own = { ...writerFor(first.after), told };
    const wasClosed = first.before.status === "closed";
    const { result: held, warnings = [] } = writer.chat || wasClosed ? updateHolder(own, first.after, writer.chat) : {};
    const rest = spansLists(first.after) ? applySteps(own, stepsFor(first.after)) : void 0;
    const written = [first, ...held ? [held] : [], ...rest?.written ?? []];
    const outcome = outcomeOf(own, request, { written, recorded: (rest ?? first).recorded });
    const task = latest(written, first.after.id);
    return { ...outcome, task, warnings: [...warnings, ...outcome.warnings] };
  });
}
function closeTasks(writer, ids) {
  const closed = [];
  for (const id of ids) {
    closed.push(changeTask(writer, id, (task) => withTaskStatus(task, "closed", writer.at)));
    dropUses(writer.here, id);
  }
  const edit = (rules2) => closed.reduce((current, { after }) => withHolderClosed(current, after.id, true), rules2);
  const { result, warnings } = tellRules(writer, edit);
  const rules = result?.after ?? NO_RULES;
  return closed.map((written) => ({ written, rules, warnings }));
}

// src/operations/chat/write-in-chat.ts
function findRepeat(chat, title) {
  const ids = [.../* @__PURE__ */ new Set([chat.task, taskIds(chat.here)[0]])].filter((id) => id !== void 0);
  const isOurs2 = (task) => task.id === chat.task || task.startedBy === chat.id;
  const tasks = [...readTasks(chat.here, () => {
  }, ids)];
  return tasks.find((task) => task.status === "open" && task.title === title && isOurs2(task))?.id;
}
function tellRevision(chat, writer, { written }) {
  const told = writer.told ?? 0;
  if (!written.some(({ before, after }) => after.id !== chat.task && before !== after)) return chat;
  const { task } = chat;
  if (!task) return bestEffort(() => beginPeriod(chat, void 0, told)) ?? chat;
  if ((latest(written, task)?.revision ?? 0) >= told) return chat;
  bestEffort(
    () => changeTask(writer, task, (stored) => stored.revision < told ? { ...stored } : stored)
  );
  return chat;
}
function startInChat(chat, opening, request, onlyAdds) {
  const id = opening.id ?? findRepeat(chat, opening.title);
  const staysLinked = !!id && id === chat.task && isInPeriod(chat);
  const after = lastRevision(chat);
  const writer = { ...writerOf(chat), onlyAdds, told: after + 1 };
  let linked = chat;
  const link2 = (task) => {
    if (!staysLinked) linked = beginPeriod(chat, task.id, task.revision);
  };
  const resolved = { ...opening, id, after: staysLinked ? void 0 : after };
  const opened = openTask(writer, resolved, request, link2);
  return { ...opened, chat: tellRevision(linked, writer, opened) };
}
function recordInChat(chat, request, onlyAdds) {
  if (chat.task && !isInPeriod(chat))
    return startInChat(chat, { id: chat.task }, request, onlyAdds);
  const writer = { ...writerOf(chat), onlyAdds, told: lastRevision(chat) + 1 };
  const outcome = applyRequest(writer, chat.task, request);
  return { ...outcome, chat: tellRevision(chat, writer, outcome) };
}
function closeInChat(chat, task) {
  const [closed] = closeTasks(writerOf(chat), [task]);
  const unlinked = bestEffort(() => beginPeriod(chat, void 0, closed.written.after.revision));
  return { ...closed, chat: unlinked ?? { ...chat, task: void 0 } };
}

// src/core/standing/promote.ts
var eachOnce = (all) => all.filter(({ item }, at) => all.findIndex((each) => each.item === item) === at);
function toPromote(ids, tasks) {
  const found = ids.map((id) => {
    if (isRule(id)) {
      const advice = "If it is pending, the user confirms it with `intent-loop confirm`.";
      throw new Refusal("bad_arguments", `${id} is a project rule already.`, advice);
    }
    const task = findSaid(tasks, id)?.task ?? NO_RULES;
    const item = rootOf(task, findItem(task, id));
    if (!isLive(item)) {
      throw new Refusal(
        "bad_status",
        `${item.id} is ${howItEnded(item)}, so it cannot become a rule.`
      );
    }
    if (item.basis !== "user") {
      const message = `${item.id} is not in the user's words, so it cannot become a rule.`;
      throw new Refusal("needs_user", message, "They can confirm it first.");
    }
    return { item, task };
  });
  return eachOnce(found);
}
function addAsRules(rules, promoted, actor) {
  const ruleOf = /* @__PURE__ */ new Map();
  let list = rules;
  for (const item of promoted.flatMap((said) => withAmendments(said.task, said.item))) {
    const { text: text2, kind, context, why, exact, command } = item;
    const amends = ruleOf.get(item.amends);
    const rule = { text: text2, kind, context, why, exact, command, amends, basis: "user" };
    const added = record2(list, [rule], actor);
    list = added.list;
    ruleOf.set(item.id, added.ids[0]);
  }
  return { list, ruleOf };
}
function withPromotedTwins(answered, tasks) {
  const said = ({ id }) => [findSaid(tasks, id) ?? []].flat();
  const wordsOf = ({ task, item }) => withAmendments(task, item).map((each) => ({ ...each, amends: void 0 }));
  const all = answered.flatMap((shown2) => {
    const isSeen = (words) => wordsOf(shown2).some((each) => isSameStatement(each, words));
    const twins = twinsOf(shown2.item, tasks).flatMap(said);
    return [...said(shown2.item), ...twins.filter((twin) => wordsOf(twin).every(isSeen))];
  });
  return eachOnce(all);
}
function endPromoted(task, ruleOf, actor) {
  const moved = task.items.filter((item) => ruleOf.has(item.id) && isLive(item)).reverse();
  const toChange = ({ id }) => ({
    id,
    status: "replaced",
    basis: "user",
    by: ruleOf.get(id),
    moved: true
  });
  return changeStatuses(task, moved.map(toChange), actor);
}
var tasksOf = (ids) => [...new Set(ids.map(listIdOf))];

// src/operations/standing/promote-items.ts
var asPerson = (writer) => ({ ...writer, chat: void 0, holder: void 0 });
function promoteItems(given, chosen) {
  if (!chosen.length) return { rules: [], written: [], warnings: [] };
  const writer = asPerson(given);
  const promoted = withPromotedTwins(chosen, allTasks(writer.here));
  const added = editList(writer, "p", (rules2) => addAsRules(rules2, promoted, writer));
  const ended = afterSaving(
    "The rules were saved",
    () => tasksOf([...added.ruleOf.keys()]).map(
      (id) => changeTask(writer, id, (task) => endPromoted(task, added.ruleOf, writer))
    )
  );
  const rules = [...new Set(added.ruleOf.values())].map((id) => findItem(added.after, id));
  const written = [added, ...ended];
  const warnings = [
    ...warningsOnDisplaced(written),
    ...warningOnReach(writer.here),
    ...warningOnUnshown(added.after, rules)
  ];
  return { rules, written, warnings };
}
function noteAnswer(given, asked, asRule) {
  if (!asked.length) return [];
  const writer = asPerson(given);
  const ids = idsOf(withPromotedTwins(asked, allTasks(writer.here)).map(({ item }) => item));
  const note = (item) => ids.includes(item.id) && item.asRule !== asRule ? { ...item, asRule } : item;
  return tasksOf(ids).map(
    (id) => changeTask(writer, id, (task) => withItems(task, task.items.map(note)))
  );
}

// src/operations/items/set-statuses.ts
function editLists(writer, ids, edit) {
  const steps = [...new Set(ids.map(listIdOf))].map((list) => stepOf(list, edit));
  return applySteps(writer, steps).written;
}
function confirmItems(writer, ids, actorFor) {
  const confirmOne = (list, id) => {
    const actor = listIdOf(id) === list.id && actorFor(list, id);
    return actor ? confirm(list, id, actor) : list;
  };
  return editLists(writer, ids, (list) => ids.reduce(confirmOne, list));
}

// src/server/caller/consent.ts
var VERBS2 = {
  open: "Restore",
  done: "Mark as done",
  accepted: "End",
  replaced: "Drop",
  dropped: "Drop"
};
function quote2({ id, kind, context, text: text2, why }) {
  const about = context ? ` [context: ${JSON.stringify(context)}]` : "";
  const reason = why ? ` (why: ${JSON.stringify(why)})` : "";
  return visible(`${id} ${KIND_LABELS[kind]}${about}: ${JSON.stringify(text2)}${reason}`);
}
function waiting(rules, ids, holder) {
  const found = rules.items.filter((item) => ids.includes(item.id) && awaitsUser(item, holder));
  return found.filter((item) => !found.some(({ id }) => id === pendingChangeOf(item, holder)?.by));
}
function changeTo(rules, item, holder) {
  const proposal = pendingChangeOf(item, holder);
  if (proposal) return `${VERBS2[proposal.change]} ${quote2(item)}`;
  return [
    `Add ${quote2(item)}`,
    ...replacedOnConfirm(rules, item.id, holder).map((old) => `  in place of ${quote2(old)}`),
    ...rules.items.filter(({ id }) => id === item.amends).map((old) => `  amending ${quote2(old)}`)
  ].join("\n");
}
async function ask(client, chat, rules, asked) {
  const holder = holderOf(chat);
  const changes = new Map(asked.map((item) => [item.id, changeTo(rules, item, holder)]));
  const label = `True: for every chat. False: for this ${chat.task ? "task" : "chat"} only.`;
  const question = [
    "Change the rules for every chat in this project?",
    ...warningOnReach(chat.here)
  ];
  const answers = await client.askUser(question.join(" "), changes, label);
  const agreed = idsOf(asked).filter((id) => answers.get(id));
  if (!agreed.length) return [];
  const writer = lastingWriterOf(chat);
  const isCovered = (now, id) => {
    const [item] = waiting(now, [id], holder);
    if (!item || changeTo(now, item, holder) !== changes.get(id)) return false;
    return !now.items.some((base) => base.id === item.amends && base.heldBy);
  };
  return confirmItems(writer, agreed, (now, id) => isCovered(now, id) ? writer : void 0);
}
async function seekConsent(client, chat, named, speaksForUser) {
  const ids = named.filter(isRule);
  if (!ids.length) return { written: [], warnings: [] };
  const unasked = "Saved, but the user could not be asked to confirm.";
  const { result: before, warnings } = orWarning(unasked, () => readRules(chat.here));
  if (!before) return { written: [], warnings };
  const holder = holderOf(chat);
  const asked = waiting(before, ids, holder);
  const notStored = (error) => {
    if (!(error instanceof Refusal)) throw error;
    warnings.push(`The user's yes could not be stored. ${error.message}`);
    return [];
  };
  const written = asked.length && speaksForUser ? await ask(client, chat, before, asked).catch(notStored) : [];
  const rules = written[0]?.after ?? before;
  const unconfirmed = waiting(rules, ids, holder);
  const pending = idsOf(unconfirmed);
  if (!pending.length) return { rules, written, warnings };
  const command = client.command(chat.here.project, "confirm", ...pending, "--for", holder);
  const state = `Not confirmed, so the change to ${pending.join(", ")} is pending and holds in this ${chat.task ? "task" : "chat"} only.`;
  const isOnlyHere = unconfirmed.flatMap(holdersOf).every((each) => each === holder);
  const short = isOnlyHere && client.shortCommand("confirm", ...pending);
  warnings.push(`${state} For every chat, the user (not the agent) can run: ${short || command}`);
  return { rules, written, command, warnings };
}

// src/server/tools/offer-rules.ts
var FORM_ROWS = 50;
var QUESTION = "Make these rules for every chat in this project? Cancel to leave them as they are.";
var LABEL = "True: a rule for every chat. False: other chats no longer get it.";
var shown = ({ task, item }) => withAmendments(task, item).map(quote2).join("\n  amended by ");
function stillAsShown({ here }, asked) {
  const tasks = tasksNamed(here, idsOf(asked.map(({ item }) => item)));
  return asked.flatMap((said) => {
    const now = findSaid(tasks, said.item.id);
    return now && isLive(now.item) && shown(now) === shown(said) ? now : [];
  });
}
async function withOffer(answer, call, all) {
  const { client, caller } = call;
  const chat = answer.chat ?? call.chat;
  const asked = all.filter(({ item }) => item.asRule !== "declined");
  const declined = all.filter((said) => !asked.includes(said)).map(({ item }) => item.id);
  const mayAsk = asked.length > 0 && authorityOf2(chat, caller).level === "full";
  const question = [QUESTION, ...warningOnReach(chat.here)].join(" ");
  const rows = new Map(asked.map((said) => [said.item.id, shown(said)]));
  const answers = mayAsk ? await client.askUser(question, rows, LABEL) : /* @__PURE__ */ new Map();
  const answered = (isYes) => stillAsShown(chat, asked).filter(({ item }) => answers.get(item.id) === isYes);
  const { result, warnings } = orWarning("The user's answers could not be stored.", () => {
    const [yes, no2, open2] = [answered(true), answered(false), answered(void 0)];
    const writer = writerOf(chat);
    const promotion2 = promoteItems(writer, yes);
    const offered = open2.filter(({ task }) => mayAsk && task.id !== call.chat.task);
    const notes = [
      ...noteAnswer(writer, no2, "declined"),
      ...noteAnswer(writer, offered, "offered")
    ];
    return { ...promotion2, no: no2, open: open2, written: [...promotion2.written, ...notes] };
  });
  const { rules = [], no = [], open = asked, written = [] } = result ?? {};
  declined.push(...no.map(({ item }) => item.id));
  const unanswered = open.map(({ item }) => item.id);
  const command = (...words) => client.shortCommand(...words) ?? client.command(chat.here.project, ...words);
  const promoted = rules.map((rule) => present(rule));
  return {
    ...answer,
    fields: {
      ...answer.fields,
      promoted,
      declined: declined.length ? declined : void 0,
      unanswered: unanswered.length ? unanswered : void 0
    },
    lines: [
      ...answer.lines,
      ...promoted.map((rule) => `Now a rule: ${describe(rule)}`),
      ...declined.length ? [`The user keeps these to their task: ${declined.join(", ")}`] : []
    ],
    warnings: [
      ...answer.warnings ?? [],
      ...warnings,
      ...result?.warnings ?? [],
      ...unanswered.length ? [
        `No answer on ${unanswered.join(", ")}, so they hold as before. To make them rules, the user (not the agent) can run: ${command("promote", ...unanswered)}`
      ] : []
    ],
    effects: { ...answer.effects, written: [...answer.effects?.written ?? [], ...written] }
  };
}

// src/server/tools/page.ts
var PAGE = { items: 50, bytes: 15e3, tasks: 25, historyBytes: 6e3 };
var brief = ({ id, title, status, copyOf }) => ({
  id,
  title,
  status,
  copyOf
});
var sizeOf = (value) => byteLength(JSON.stringify(value));
function withShortHistory(item) {
  const { history = [] } = item;
  let bytes = 0;
  const lastLeftOut = history.findLastIndex((change2) => {
    bytes += sizeOf(change2);
    return bytes > PAGE.historyBytes;
  });
  return lastLeftOut < 0 ? item : { ...item, history: history.slice(lastLeftOut + 1), earlierChanges: lastLeftOut + 1 };
}
function firstPage(items, show2) {
  const page = [];
  let bytes = 0;
  for (const item of items.slice(0, PAGE.items)) {
    const shown2 = withShortHistory(show2(item));
    bytes += sizeOf(shown2);
    if (page.length && bytes > PAGE.bytes) break;
    page.push(shown2);
  }
  return page;
}
var CURSOR = /^(?:end|p\d+|t\d+\.\d+)~(?:end|t\d+)$/;
var cursorOf = (item = "end", task = "end") => item === "end" && task === "end" ? void 0 : `${item}~${task}`;

// src/server/tools/tool.ts
var defineTool = (tool) => tool;
var token = optional(string());
var NewItems = listOf(NewItem, LIMITS.batch, "items");
var inSideChat = () => new Refusal(
  "no_task",
  "This is a side chat: its task stays in force, and only the main chat can change it.",
  "Tell the user to say it there."
);
function requireTask(chat) {
  if (chat.task) return chat.task;
  if (isSideChat(chat)) throw inSideChat();
  const advice = chat.carried ? `If the user continues ${chat.carried}, call mcp__intent_loop__intent_start({"task":"${chat.carried}"}), with any new items in "items".` : 'If the user asked to track this work, call mcp__intent_loop__intent_start({"title":"…","items":[…]}), or mcp__intent_loop__intent_start({"task":"…"}) to continue one.';
  throw new Refusal("no_task", "This chat is linked to no open task.", advice);
}

// src/server/tools/close.ts
var close = defineTool({
  name: "intent_close",
  description: "Close this chat's task. Tell the user what is open, unchecked or broken.",
  input: strictObject({ token }),
  effect: "writes",
  parentOnly: true,
  async run(_, call) {
    refuseInGoalTurn(call.chat, call.caller);
    const id = requireTask(call.chat);
    const { chat, written, rules, warnings } = closeInChat(call.chat, id);
    const task = written.after;
    const checks = currentChecks(task, rules);
    const { unchecked, broken } = checkResults(task, rules, checks);
    const byCommand = broken.filter((each) => decisive(checks.get(each))?.command);
    const open = openCriteria(task);
    const items = firstPage(open, (item) => present(item, { checks }));
    const more = open.length - items.length;
    const onMore = `${more} more criteria are open. Read them with mcp__intent_loop__intent_show and task.`;
    const answer = {
      chat,
      fields: {
        task: brief(task),
        items,
        unchecked,
        broken,
        brokenByCommand: byCommand.length ? byCommand : void 0
      },
      lines: [
        `Closed ${taskName(task)}`,
        ...items.map((item) => `Still open: ${describe(item)}`),
        ...broken.length ? [`Found broken: ${broken.join(", ")}`] : [],
        ...byCommand.length ? [`By the user's own command: ${byCommand.join(", ")}`] : [],
        ...unchecked.length ? [`Not checked: ${unchecked.join(", ")}`] : []
      ],
      warnings: more ? [...warnings, onMore] : warnings,
      effects: { written: [written], changed: { closed: [task.id] } }
    };
    const standing = standingIn(task).slice(0, FORM_ROWS).map((item) => ({ item, task }));
    return standing.length ? withOffer(answer, call, standing) : answer;
  }
});

// src/core/items/remove-items.ts
function withEndedTwins(list, id) {
  const text2 = comparable(list.items.find((item) => item.id === id)?.text);
  return list.items.filter(
    (item) => item.id === id || comparable(item.text) === text2 && !isLive(item)
  );
}
function without(list, gone, at) {
  const ids = new Set(idsOf(gone));
  const pending = new Set(idsOf(gone.filter(({ heldBy }) => heldBy)));
  const orphans = new Set(amendmentsOf(list, idsOf(gone)));
  const release = (item) => {
    const kept = item.proposals?.filter(({ by }) => !pending.has(by));
    const amends = ids.has(item.amends) ? void 0 : item.amends;
    const linked = { ...item, amends, proposals: kept?.length ? kept : void 0 };
    const heir = gone.find(({ id }) => id === item.replacedBy)?.replacedBy;
    const passOn = (entry) => entry.by === item.replacedBy ? { ...entry, by: heir } : entry;
    const rest = heir && heir !== item.id ? withHistory(linked, fullHistory(item).map(passOn)) : linked;
    if (!orphans.has(item) || wasUndone(item)) return rest;
    return withEntry(rest, { at, rev: nextRevision(list), change: "dropped", basis: "user" });
  };
  return { ...list, items: list.items.filter(({ id }) => !ids.has(id)).map(release) };
}
function withoutHolders(rules, isGone, at) {
  const named = (rule) => [
    ...holdersOf(rule),
    ...(rule.proposals ?? []).map(({ holder }) => holder)
  ];
  const holders = [...new Set(rules.items.flatMap(named))].filter(isGone);
  if (!holders.length) return { list: rules, gone: [] };
  const gone = rules.items.filter((rule) => rule.heldBy?.length && rule.heldBy.every(isGone));
  const closed = rules.closed?.filter((task) => !isGone(task));
  let list = without({ ...rules, closed }, gone, at);
  for (const holder of holders) list = moveHolder(list, holder, void 0);
  return { list, gone };
}
function textsIn(item) {
  const entries = [...item.history, ...item.proposals ?? []];
  const inEntries = entries.flatMap(({ note, why }) => [note, why]);
  return [item.text, item.why, item.context, ...inEntries].filter((field) => field !== void 0);
}

// src/operations/erase/find-leftovers.ts
var NAMED = 10;
var LARGEST_SEARCHED_BYTES = 2e8;
function copiesInItems(here, isCopy) {
  const { rules, tasks, problems } = readContents(here);
  const items = [rules, ...tasks].flatMap((list) => list.items);
  const holdsCopy = ({ title, history = [], checks = [] }) => {
    const texts = [title, ...history.map((old) => old.title), ...checks.map(({ note }) => note)];
    return texts.some((text2) => text2 && isCopy(text2));
  };
  const ids = [
    ...idsOf(items.filter((item) => textsIn(item).some(isCopy))),
    ...idsOf(tasks.filter(holdsCopy))
  ];
  const warnings = problems.map((problem) => `Not searched for copies. ${problem}`);
  const named = firstFew(ids, NAMED);
  if (named)
    warnings.push(`The same words are also in ${named}. Forget those too if they must go.`);
  return warnings;
}
function strayFiles(data) {
  const isLive2 = (path) => {
    const folders = path.split("/");
    return OUR_NAMES.numbered.test(folders.pop()) && folders.every(isOurFolder);
  };
  const stores = namesIn(data).filter(
    (name) => name.startsWith("store") || OUR_NAMES.oldStore.test(name)
  );
  const paths = stores.flatMap(
    (name) => stat(`${data}/${name}`)?.isDirectory() ? filesUnder(`${data}/${name}`).map((file) => `${name}/${file}`) : name
  );
  return paths.filter((path) => !isLive2(path)).map((path) => `${data}/${path}`);
}
function copiesInFiles(data, texts) {
  const spellings = texts.flatMap((text2) => [text2, JSON.stringify(text2).slice(1, -1)]);
  const holdsCopy = (file) => {
    const found = stat(file);
    const content = found?.isFile() && found.size < LARGEST_SEARCHED_BYTES ? readFileSync(file, "utf8") : "";
    return spellings.some((text2) => content.includes(text2));
  };
  const files = bestEffort(
    () => strayFiles(data).filter((file) => bestEffort(() => holdsCopy(file)) ?? true)
  );
  if (!files) return ["The data folder could not be searched for copies of the same words."];
  if (!files.length) return [];
  return [`A copy is still in ${firstFew(files, NAMED)}. Delete that yourself if it must go.`];
}
function copiesOfCommand(here, command) {
  const { rules, tasks } = readContents(here);
  const ids = idsOf(
    [rules, ...tasks].flatMap(({ items }) => items).filter((item) => item.command === command)
  );
  if (!ids.length) return [];
  return [
    `The same command is still on ${ids.join(", ")}. \`intent-loop check --unset ID\` erases it there.`
  ];
}

// src/operations/erase/erase.ts
var isDiskFull = (error) => isRefusal(error, "not_saved") && ["ENOSPC", "EDQUOT"].includes(codeOf(error.cause ?? error));
var folderOf = (here, list) => isRule(list) ? rulesFolder(here) : taskFolder(here, list);
var setAsideFiles = (here, list) => pathsIn(folderOf(here, list), OUR_NAMES.setAside);
function removeSetAside(here, list) {
  return erasing(folderOf(here, list), () => {
    const files = setAsideFiles(here, list);
    for (const file of files) removeFile(file);
    return files.length > 0;
  });
}
function overwrite(stored, value) {
  const { data, folder } = stored;
  const write = () => {
    while (!publish(data, folder, newestNumber(folder) + 1, encode(value, stored))) ;
  };
  erasing(folder, () => {
    if (bestEffort(() => write() ?? true)) return purge(folder);
    prune(folder, Infinity);
    bestEffort(write);
  });
}
function noteLoss(log, wasLinked, revision) {
  if (!stat(log)) return;
  const known = recall(readEntries(log)).revision ?? 0;
  appendEntry(log, {
    kind: "note",
    seen: wasLinked ? OWED : void 0,
    revision: Math.max(known, revision)
  });
}
function unlinkChats({ data, project }, task, revision = 0) {
  const isGone = (link2) => link2.project === project && (!task || link2.task === task);
  const remaining = (periods) => {
    const [kept, last] = [periods.filter((period) => !isGone(period)), periods.at(-1)];
    if (!last || !isGone(last) || !kept.some((each) => each.project === project)) return kept;
    return [...kept, { ...last, task: void 0, carried: void 0 }];
  };
  const unlink = (state) => ({
    ...state,
    links: state.links?.filter((link2) => !isGone(link2)),
    stretches: remaining(state.stretches ?? [])
  });
  for (const chat of withProgress("Unlinking chats", chatIds(data))) {
    const stored = storedChat(data, chat);
    const state = bestEffort(() => get(stored));
    if (!state || ![...state.links ?? [], ...state.stretches ?? []].some(isGone)) continue;
    const rest = unlink(state);
    bestEffort(() => {
      if (rest.paused || rest.links?.length || rest.stretches?.length)
        update(stored, (now) => now && unlink(now));
      else removeOurs(stored.folder);
      noteLoss(logFile(data, chat), !!state.links?.some(isGone), revision);
    });
  }
}
function findCopies(here, texts, isCopy) {
  const inItems = bestEffort(() => {
    purge(rulesFolder(here));
    for (const id of taskIds(here)) purge(taskFolder(here, id));
    return copiesInItems(here, isCopy);
  });
  return [
    ...inItems ?? ["The other items could not be searched for copies of the same words."],
    ...copiesInFiles(here.data, texts)
  ];
}
var alreadyGone = (id) => new Refusal("not_found", `There is no ${id} in this project, and no old copy of it on disk.`);
function notAsShown(id, noun) {
  const message = `${id} is no longer the ${noun} that was shown, so nothing was erased.`;
  return new Refusal("not_found", message, "Look at it again.");
}
function withoutChecks(list, ids) {
  const isGone = ({ id }) => ids.includes(id);
  if (![list.checks, list.runs].some((checks) => checks?.some(isGone))) return list;
  const kept = (checks) => checks?.filter((each) => !isGone(each));
  return { ...list, checks: kept(list.checks), runs: kept(list.runs) };
}
function eraseItem(writer, id, shown2) {
  const { here } = writer;
  const folder = folderOf(here, listIdOf(id));
  const edit = (list) => {
    const gone = withEndedTwins(list, id);
    if (shown2 !== void 0 && gone.some(({ text: text2 }) => comparable(text2) !== comparable(shown2)))
      throw notAsShown(id, "item");
    if (!gone.length) return { list, gone };
    const rest = withoutOldCommands(without(list, gone, writer.at), gone);
    return { list: withoutChecks(rest, idsOf(gone)), gone };
  };
  const written = orRefusal(() => editList(writer, listIdOf(id), edit));
  if (isDiskFull(written)) {
    const file = numberedFile(folder, newestNumber(folder));
    const message = `${id} was not erased, and is still in ${file}.`;
    throw new Refusal("not_saved", message, written.message);
  }
  if (written instanceof Refusal) throw written;
  purge(folder);
  const erased = idsOf(written.gone);
  if (isRule(id)) afterSaving(`${id} was erased`, () => eraseChecksOf(writer, [id, ...erased]));
  const [first] = written.gone;
  if (!first) throw alreadyGone(id);
  const isCopy = (text2) => comparable(text2).includes(comparable(first.text));
  const warnings = findCopies(here, [first.text], isCopy);
  if (first.command) warnings.push(...copiesOfCommand(here, first.command));
  const orphans = idsOf(amendmentsOf(written.before, erased).filter(isLive)).join(", ");
  if (orphans) {
    const dropped = `Its amendments cannot stand alone, and were dropped: ${orphans}.`;
    warnings.unshift(`${dropped} Forget those too if their words must go.`);
  }
  return { erased, written: [written], warnings };
}
function eraseChecksOf(writer, rules) {
  for (const task of readTasks(writer.here, () => {
  })) {
    if (withoutChecks(task, rules) !== task)
      changeTask(writer, task.id, (stored) => withoutChecks(stored, rules));
  }
}
function eraseTask(writer, id, shown2) {
  const { here } = writer;
  const task = findTask(here, id);
  if (task && shown2 !== void 0 && task.title !== shown2) throw notAsShown(id, "task");
  const deleted = orRefusal(() => del(storedTask(here, id)));
  if (isDiskFull(deleted)) overwrite(storedTask(here, id), void 0);
  else if (deleted instanceof Refusal) throw deleted;
  markStanding(here, id, void 0);
  const wasSetAside = removeSetAside(here, id);
  const written = afterSaving(`Task ${id} was erased`, () => {
    const result = editList(
      writer,
      "p",
      (rules) => withoutHolders(rules, (holder) => holder === id, writer.at)
    );
    purge(rulesFolder(here));
    return result;
  });
  bestEffort(() => unlinkChats(here, id, task?.revision));
  if (!task && !wasSetAside && !written.gone.length) throw alreadyGone(id);
  dropUses(here, id);
  const items = [...task?.items ?? [], ...written.gone];
  const texts = new Set(items.map(({ text: text2 }) => text2));
  const words = task ? [task.title, ...texts] : [...texts];
  const warnings = findCopies(here, words, (text2) => texts.has(text2));
  return { erased: [id, ...idsOf(items)], written: [written], warnings };
}
function erase(writer, id, shown2) {
  const forGood = { ...writer, chat: void 0 };
  return OUR_NAMES.task.test(id) ? eraseTask(forGood, id, shown2) : eraseItem(forGood, id, shown2);
}

// src/server/tools/writing.ts
function idTranslator(chat) {
  const task = chat.state.forked && chat.task ? findTask(chat.here, chat.task) : void 0;
  return (id) => ownId(task, id);
}
function withOwnIds(chat, { items, updates }) {
  const own = idTranslator(chat);
  return {
    items: items.map((item) => ({
      ...item,
      replaces: item.replaces?.map(own),
      amends: item.amends && own(item.amends)
    })),
    updates: updates.map((update3) => ({ ...update3, id: own(update3.id) }))
  };
}
async function finish({ client }, request, authorized) {
  const { result, speaksForUser } = authorized;
  const { chat } = result;
  const updates = request.updates.filter(({ status }) => status);
  const named = [...idsOf(result.items), ...idsNamedIn({ ...request, updates })];
  const consent = await seekConsent(client, chat, named, speaksForUser);
  const noted = request.updates.filter(({ note, check: check2 }) => note && !check2);
  const show2 = (written) => {
    const item = consent.rules?.items.find(({ id }) => id === written.id) ?? written;
    const shown2 = present(item, { holder: holderOf(chat) });
    const isNoted = idsOf(noted).includes(item.id);
    const note = isNoted ? (item.proposals?.at(-1) ?? lastChange(item))?.note : void 0;
    const isAsked = isRule(item.id) && named.includes(item.id);
    return { ...shown2, note, confirmed: isAsked ? !item.heldBy && !shown2.pending : void 0 };
  };
  const onNotes = noted.filter(
    ({ id, note }) => show2(result.updated.find((item) => item.id === id)).note !== note
  ).map(({ id }) => `The note on ${id} was not stored, as nothing about it changed.`);
  return {
    chat,
    show: show2,
    confirm: consent.command,
    warnings: [...authorized.warnings, ...result.warnings, ...onNotes, ...consent.warnings],
    effects: { written: [...result.written, ...consent.written] }
  };
}

// src/server/tools/forget.ts
function holdsElsewhere(rule, holder) {
  if (rule.basis !== "user") return false;
  const holders = rule.heldBy ?? ["every chat", ...holdersOf(rule)];
  return holders.some((other) => other !== holder && isLive(asHeld(rule, other)));
}
async function requireConsent({ client, chat }, id) {
  const rule = readRules(chat.here).items.find(
    (item) => item.id === id && holdsElsewhere(item, holderOf(chat))
  );
  if (!rule) return void 0;
  const question = "Erase this rule for every chat in this project?";
  const label = "True: erase it for good. False: keep it.";
  const answers = await client.askUser(question, /* @__PURE__ */ new Map([[id, quote2(rule)]]), label);
  if (answers.get(id)) return rule.text;
  throw new Refusal(
    "not_confirmed",
    `${id} is a project rule and the user did not confirm, so it was kept.`,
    `The user (not the agent) can run: ${client.command(chat.here.project, "forget", id)}`
  );
}
var forget = defineTool({
  name: "intent_forget",
  description: "Erase an item or a task from disk for good. To withdraw an item, drop it instead.",
  input: strictObject({ id: TaskOrItemIdSchema, token }),
  effect: "erases",
  parentOnly: true,
  async run({ id: given }, call) {
    refuseInGoalTurn(call.chat, call.caller);
    const id = idTranslator(call.chat)(given);
    const shown2 = isRule(id) ? await requireConsent(call, id) : void 0;
    const { erased, written, warnings } = erase(writerOf(call.chat), id, shown2);
    const isTask2 = id === listIdOf(id);
    const what = isTask2 ? `task ${id} and ${plural(erased.length - 1, "item")}` : erased.join(", ");
    return {
      chat: id === call.chat.task ? { ...call.chat, task: void 0 } : call.chat,
      fields: { erased },
      lines: [`Erased ${what}. Codex's own transcript of a chat is out of Intent Loop's reach.`],
      warnings,
      effects: { written, changed: { erased: isTask2 ? [id] : erased } }
    };
  }
});

// src/server/tools/pause.ts
var pause = defineTool({
  name: "intent_pause",
  description: "Pause or resume restoring in this chat.",
  input: strictObject({ paused: boolean(), token }),
  effect: "writes",
  parentOnly: true,
  async run({ paused }, { chat, caller }) {
    if (paused) refuseInGoalTurn(chat, caller);
    const line = paused ? "Paused. The hooks write and restore nothing in this chat." : "Intent Loop is on in this chat.";
    const turn = turnToNote(chat, caller, paused);
    return { chat: setPaused(chat, paused, turn), fields: { paused }, lines: [line] };
  }
});

// src/server/tools/record.ts
function isCarried({ carried, here, id: chat }, id) {
  if (!carried) return false;
  if (!isRule(id)) return listIdOf(id) === carried && !isStandingId(here, id);
  const { heldBy = [] } = readRules(here).items.find((rule) => rule.id === id) ?? {};
  return heldBy.includes(carried) && !heldBy.includes(chat);
}
function findToPromote({ here, task }, ids) {
  const tasks = tasksNamed(here, ids);
  const found = toPromote(ids, tasks);
  const unasked = found.filter(({ item }) => item.asRule !== "declined");
  requireInReach(idsOf(unasked.map(({ item }) => item)), task, tasks);
  return found;
}
async function change(given, call) {
  const { caller } = call;
  const mayLink = !caller.isSubagent && !isSideChat(call.chat);
  const continues = mayLink && idsNamedIn(given).some((id) => isCarried(call.chat, id));
  const copied = continues && call.chat.parent ? copyCarried(call.chat) : void 0;
  const chat = copied?.chat ?? call.chat;
  const links = continues && !copied;
  const request = withOwnIds(chat, given);
  const isStranger = (id) => !isRule(id) && !isStandingId(chat.here, id);
  if (!links && !chat.task && (needsTask(request) || idsNamedIn(request).some(isStranger)))
    requireTask(chat);
  const authorized = withAuthority(
    authorityOf2(chat, caller),
    request,
    (checked, onlyAdds) => links ? startInChat(chat, { id: chat.carried }, checked, onlyAdds) : recordInChat(chat, checked, onlyAdds)
  );
  const { show: show2, effects, confirm: confirm2, ...finished } = await finish(call, request, authorized);
  const task = latest(authorized.result.written, finished.chat.task ?? "");
  const withCheck = (item, at) => {
    const stored = request.updates[at]?.check && task?.checks?.findLast(({ id }) => id === item.id);
    return { ...show2(item), check: stored ? showCheck(stored) : void 0 };
  };
  const items = authorized.result.items.map(show2);
  const updated = authorized.result.updated.map(withCheck);
  const lines = [
    ...items.map((item) => `Recorded ${describe(item)}`),
    ...updated.map(
      (item) => `Updated ${describe(item)}${item.check ? ` (check: ${item.check.result})` : ""}`
    )
  ];
  const changed = links ? { continued: [chat.carried] } : void 0;
  const onCopy = copied ? [...describeCopy(copied.copy), ...copied.warnings] : [];
  return {
    chat: finished.chat,
    fields: { items, updated, confirm: confirm2 },
    lines,
    warnings: [...onCopy, ...finished.warnings],
    effects: { ...effects, changed }
  };
}
var record3 = defineTool({
  name: "intent_record",
  description: 'Add items and update others, in one call. kind "criterion" is a done-when condition. scope "project" makes a rule for every chat here, only if they ask for that; it needs no task. status: "dropped" if lifted, "accepted" if the user says it is reached, "done" if you met or answered it. A check needs its evidence in note. promote asks the user to make items rules.',
  input: strictObject({
    items: optional(NewItems),
    updates: optional(listOf(Update, LIMITS.updates, "updates")),
    promote: optional(listOf(ItemIdSchema, FORM_ROWS, "ids")),
    token
  }),
  effect: "writes",
  async run({ items = [], updates = [], promote = [] }, call) {
    if (!items.length && !updates.length && !promote.length) {
      const advice = "If nothing changed, call nothing.";
      throw new Refusal("bad_arguments", "Give at least one item or update.", advice);
    }
    if (!promote.length) return change({ items, updates }, call);
    const ids = promote.map(idTranslator(call.chat));
    findToPromote(call.chat, ids);
    const changes = await change({ items, updates }, call);
    const chat = changes.chat ?? call.chat;
    const found = orWarning("The user was not asked.", () => findToPromote(chat, ids));
    const warnings = [...changes.warnings ?? [], ...found.warnings];
    return withOffer({ ...changes, warnings }, call, found.result ?? []);
  }
});
var update2 = defineTool({
  name: "intent_update",
  description: "One entry of updates, by itself.",
  input: strictObject({ ...UPDATE_FIELDS, token }),
  effect: "writes",
  async run({ token: _, ...given }, call) {
    const { fields, ...answer } = await change({ items: [], updates: [given] }, call);
    return { ...answer, fields: { item: fields.updated[0], confirm: fields.confirm } };
  }
});

// src/server/tools/show-standing.ts
var HOW_THEY_HOLD = "The user said these about this repository, in other tasks. They hold here too: if a request conflicts with one, ask first. Pass them on to any subagent. If the user lifts one, drop it with mcp__intent_loop__intent_record.";
var NONE = "No standing item of another task holds now, whatever you read earlier.";
var howToOffer = (ids) => `With the last tool call of this turn's work, offer to make them rules: mcp__intent_loop__intent_record(${JSON.stringify({ promote: ids })})`;
function showStanding({ chat, caller }, query, last) {
  const { said, problems } = readStanding(chat.here, taskInView(chat));
  const all = said.flatMap(({ task, item }) => withAmendments(task, item).map((each) => ({ task, item: each }))).filter(({ item }) => itemMatches(query, item));
  const found = all.slice(all.findIndex(({ item }) => item.id === last) + 1);
  const items = firstPage(found, ({ item, task }) => ({ ...present(item), task: brief(task) }));
  const next = cursorOf(found.length > items.length ? items.at(-1)?.id : void 0);
  const unasked = idsOf(said.map(({ item }) => item).filter(({ asRule }) => !asRule));
  const offers = unasked.length > 0 && !next && !query && !caller.isSubagent;
  const guide = said.length ? [HOW_THEY_HOLD] : [NONE];
  if (offers) guide.push(howToOffer(unasked.slice(0, FORM_ROWS)));
  return {
    fields: { items, next },
    lines: items.map((item) => `${describe(item)} (said in ${listIdOf(item.id)})`),
    guide,
    warnings: problems
  };
}

// src/server/tools/show.ts
var input = strictObject({
  task: optional(TaskIdSchema),
  query: optional(
    pipe(string(), maxLength(LIMITS.text, `must be at most ${LIMITS.text} characters`))
  ),
  history: optional(boolean()),
  standing: optional(boolean()),
  cursor: optional(
    pipe(string(), regex(CURSOR, "must be the next value of an earlier reply"))
  ),
  token
});
function comesAfter(id, last) {
  if (last === "end") return false;
  return isRule(id) === isRule(last) ? serialOf(id) > serialOf(last) : isRule(id);
}
function listTasks(chat, last, isWanted) {
  const all = last === "end" ? [] : taskIds(chat.here);
  const ids = last ? all.filter((id) => serialOf(id) < serialOf(last)) : all;
  const warnings = [];
  const tasks = [];
  for (const task of readTasks(chat.here, ({ message }) => warnings.push(message), ids)) {
    if (isWanted(task)) tasks.push(task);
    if (tasks.length > PAGE.tasks) break;
  }
  return { tasks, warnings };
}
var show = defineTool({
  name: "intent_show",
  description: "Read a task's live items, the rules and the open tasks. history adds what has ended. Pass next as cursor.",
  input,
  effect: "reads",
  async run({ task: asked, query, history, standing, cursor }, call) {
    const { chat } = call;
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    if (standing && (asked || history))
      throw badArguments("standing reads what holds now in all other tasks: give it by itself.");
    if (standing) return showStanding(call, query, lastItem);
    const id = asked ?? taskInView(chat);
    const task = id ? readTask(chat.here, id) : void 0;
    const holder = id ?? holderOf(chat);
    const stored = orWarning("The project rules are not shown.", () => readRules(chat.here));
    const rules = stored.result ?? NO_RULES;
    const isWanted = (item) => isVisible(item, holder) && (history || isLive(item) && !item.heldBy || isLive(asHeld(item, holder))) && (!lastItem || comesAfter(item.id, lastItem)) && itemMatches(query, item);
    const found = [...task?.items ?? [], ...rules.items].filter(isWanted);
    const checks = currentChecks(task, rules);
    const items = firstPage(found, (item) => present(item, { holder, history, checks }));
    const activity = readActivity(chat.key, chat.here);
    const isOpenHere = (each) => each.status === "open" && (each.id === id || activity.isHere(each));
    const isListed = (each) => (history || isOpenHere(each)) && matches(query, each.id, each.title);
    const listing = listTasks(chat, lastTask, isListed);
    const tasks = listing.tasks.slice(0, PAGE.tasks);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : void 0,
      listing.tasks.length > tasks.length ? tasks.at(-1)?.id : void 0
    );
    const { paused } = chat.state;
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    const itemLines = items.flatMap((item) => [
      describe(item),
      ...checkLines(item).map(({ line }) => `  ${line}`)
    ]);
    return {
      fields: { task: task ? brief(task) : null, tasks: tasks.map(brief), items, next, paused },
      lines: [
        task ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}` : "This chat has no task.",
        ...items.length ? itemLines : [query ? "No item matches." : "No items."],
        ...others.length ? [`Other tasks: ${others.join(", ")}`] : [],
        ...next ? ["More on the next page."] : []
      ],
      warnings: [...stored.warnings, ...listing.warnings]
    };
  }
});

// src/server/tools/start.ts
var TITLE_HIDDEN = "The user has not spoken in this turn, so no snapshot shows the title until the task is renamed.";
var NO_HOOKS = "This client runs no hooks: call mcp__intent_loop__intent_show whenever your context was shortened.";
function openingOf(chat, authority, id, title) {
  if (id && !title) return { id };
  if (title && !id) {
    if (isSideChat(chat)) throw inSideChat();
    return { title, titleByAgent: authority.level === "none" || void 0 };
  }
  const own = id && chat.task && [chat.task, ...findTask(chat.here, chat.task)?.copyOf ?? []].includes(id);
  if (!own) {
    throw badArguments(
      "Give either title, for a new task, or task, to continue one.",
      "Both together rename the chat's own task."
    );
  }
  if (authority.level === "none") throw needsUser(authority.reason);
  return { id: chat.task, title };
}
var start = defineTool({
  name: "intent_start",
  description: "Start a task (title), continue one (task), or rename this chat's (both). Put the lasting requirements so far in items.",
  input: strictObject({
    title: optional(cleanText(LIMITS.title)),
    task: optional(TaskIdSchema),
    items: optional(NewItems),
    token
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: ({ title, task }) => !title !== !task,
  async run({ title, task: id, items = [] }, call) {
    const { chat, caller } = call;
    const authority = authorityOf2(chat, caller);
    const opening = openingOf(chat, authority, id, title);
    const current = bestEffort(() => chat.task && findTask(chat.here, chat.task));
    if (current && opening.id !== current.id && current.title !== title)
      refuseInGoalTurn(chat, caller);
    const given = { items, updates: [] };
    const request = opening.id === chat.task ? withOwnIds(chat, given) : given;
    const authorized = withAuthority(
      authority,
      request,
      (checked, onlyAdds) => startInChat(chat, opening, checked, onlyAdds)
    );
    const { show: show2, effects, warnings, ...finished } = await finish(call, request, authorized);
    const { task, written } = authorized.result;
    const live = task.items.filter(isLive);
    const page = firstPage(live, show2);
    const isWhole = page.length === live.length;
    const named = idsOf(authorized.result.items);
    const rules = heldItems(latest(written, "p")?.items ?? [], task.id).filter(
      (rule) => isLive(rule) && (rule.heldBy || named.includes(rule.id))
    );
    const shown2 = isWhole ? [...page, ...rules.map(show2)] : page;
    const verb = written[0]?.before.revision === 0 && !opening.id ? "started" : "continued";
    return {
      chat: finished.chat,
      fields: {
        task: { id: task.id, title: task.title },
        items: shown2,
        next: isWhole ? void 0 : cursorOf(page.at(-1)?.id),
        confirm: finished.confirm
      },
      lines: [
        `Tracking ${taskName(task)}`,
        ...shown2.map(describe),
        ...isWhole ? [] : [`and ${live.length - page.length} more`]
      ],
      warnings: [
        ...warnings,
        ...maskingWarnings([title]),
        ...opening.titleByAgent ? [TITLE_HIDDEN] : [],
        ...caller.hasHooks ? [] : [NO_HOOKS]
      ],
      effects: {
        ...effects,
        shown: { task: isWhole ? taskMark(task) : "partly" },
        changed: task.id === chat.task ? {} : { [verb]: [task.id] }
      }
    };
  }
});

// src/operations/chat/apply-cut.ts
var STILL_PAUSED = "Intent Loop is still paused in this chat, whether or not the rewind removed that request. Tell the user.";
var UNPAUSED = "The rewind removed the pause, so Intent Loop is on again.";
function removalIn(chat, project, plan) {
  const { cutAt } = chat.memory;
  const periods = plan.affected.filter((period) => period.project === project);
  const tasks = new Map(periods.map((period) => [period.task, taskOf(chat, period)]));
  const isOwn = ({ chat: author, told }) => author === chat.id && !!told;
  for (const task of allTasks({ data: chat.data, project }))
    if (task.writes?.some(isOwn)) tasks.set(task.id, task);
  const rules = readRules({ data: chat.data, project });
  const lists = [rules, ...[...tasks.values()].filter((task) => !!task)];
  const removed = new Map(
    lists.map((list) => [list.id, removedRevisions(list, { chat: chat.id, cutAt }, plan.revision)])
  );
  return { at: Date.now(), lists, isRemoved: (list, rev) => !!removed.get(list)?.has(rev) };
}
function undoInProject(chat, project, plan, removal) {
  const isHere = project === chat.here.project;
  const here = isHere ? chat.here : { data: chat.data, project, worktree: chat.here.worktree };
  const writer = { ...lastingWriterOf(chat), here };
  const isOwn = (period) => period.project === project && !period.of;
  const [surviving, removed] = [plan.surviving.filter(isOwn), plan.removed.filter(isOwn)];
  const changes = [
    changeRules(
      writer,
      (rules) => withRulesTakenBack(undo(rules, removal), chat.id, surviving, removed)
    ),
    ...removal.lists.filter(isTask).map(({ id }) => changeTask(writer, id, (task) => undo(task, removal)))
  ];
  for (const { before, after } of changes) {
    if (!isTask(before) || !isTask(after) || before.status === after.status) continue;
    if (after.status === "open") noteUse(here, after, chat.id);
    else dropUses(here, after.id);
    updateHolder(writer, after);
  }
  const holder = surviving.at(-1)?.task ?? chat.id;
  if (!isHere) return [];
  return changes.map(({ before, after }) => describeUndoing(before, after, removal, holder));
}
function followPause(chat, revision, turn) {
  const { paused, pausedAfter = 0 } = chat.state;
  if (!paused) return { chat, warnings: [] };
  if (revision >= pausedAfter) return { chat, warnings: [STILL_PAUSED] };
  return { chat: setPaused(chat, false, turn), warnings: [UNPAUSED] };
}
function applyCut(chat, given, turn) {
  const done = (synced, more = {}) => addToLog(synced, { kind: "note", sync: "done", ...more });
  if (isSideChat(chat)) return { chat: done(chat, { side: true }), undone: [], warnings: [] };
  const inherited = parentPeriods(chat);
  const periods = inherited.length ? inherited : chat.state.stretches ?? [];
  const last = periods.at(-1);
  const isKnown = last ? !last.task || !!taskOf(chat, last) : !chat.parent;
  if (isKnown) requireRealRevision(given, lastRevision(chat));
  if (chat.memory.sync === "missed" && !inherited.length && given === void 0)
    return { chat: done(chat), undone: [], warnings: [] };
  const { cutAt, compactedAt, sync: sync2 } = chat.memory;
  const plan = planCut({
    chat: chat.id,
    window: chat.window,
    cutAt,
    compactedAt,
    given,
    isPrompt: sync2 === "pending",
    periods,
    taskOf: (period) => taskOf(chat, period),
    seenByParent: parentMemory(chat)?.seenRevision
  });
  const projects = [...new Set(plan.affected.map(({ project }) => project))];
  const removals = new Map(projects.map((project) => [project, removalIn(chat, project, plan)]));
  if (!owesSync(chat) && !inherited.length) {
    const isUnsure = [...removals.values()].some(
      (removal) => removal.lists.some((list) => undo(list, removal) !== list)
    );
    return { chat, undone: [], warnings: [], isUnsure };
  }
  const results = [...removals].flatMap(
    ([project, removal]) => undoInProject(chat, project, plan, removal)
  );
  const copied = periods.length ? takeOver(chat, plan) : { chat, warnings: [] };
  const unpaused = followPause(copied.chat, plan.revision, turn);
  const [first] = plan.removed;
  const wasCarried = first?.carried ? { project: first.project, task: first.carried } : void 0;
  const carried = copied.chat.task ? void 0 : wasCarried ?? parentMemory(chat)?.carried;
  const undone = results.flatMap((result) => result.undone);
  const remarks = results.flatMap((result) => result.remarks);
  const warnings = [...remarks, ...copied.warnings, ...unpaused.warnings];
  return { ...copied, chat: done(unpaused.chat, { carried }), undone, warnings };
}

// src/server/tools/sync.ts
var WHOLE_NUMBER = "must be a whole number, as in an Intent Loop note or reply; leave it out if you see none";
var UNSURE = "No hook noted a rewind, so Intent Loop cannot tell what to undo. If there was one, ask the user about the items that you no longer see recorded.";
var sync = defineTool({
  name: "intent_sync",
  description: "Only when asked to, after a rewind or fork.",
  input: strictObject({
    revision: optional(pipe(number(), integer(WHOLE_NUMBER), minValue(1, WHOLE_NUMBER))),
    token
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: () => true,
  async run({ revision }, { chat: given, caller }) {
    const { chat, undone, copy, warnings, isUnsure } = applyCut(given, revision, caller.turn);
    const id = taskInView(chat);
    const task = id ? readTask(chat.here, id) : void 0;
    const stored = readRules(chat.here);
    const show2 = (item) => present(item, { holder: holderOf(chat) });
    const live = task?.items.filter(isLive) ?? [];
    const liveRules = heldItems(stored.items, holderOf(chat)).filter(isLive);
    const items = firstPage(live, show2);
    const isWhole = items.length === live.length;
    const rules = isWhole ? firstPage(liveRules, show2) : [];
    const hasAllRules = rules.length === liveRules.length;
    const next = isWhole && hasAllRules ? void 0 : cursorOf([...items, ...rules].at(-1)?.id);
    const shown2 = {
      rules: hasAllRules ? rulesMark(stored, holdersFor(chat)) : "partly",
      task: !chat.task ? "" : task && isWhole ? taskMark(task) : "partly"
    };
    const copied = copy && { [`copied ${copy.from} to`]: [copy.to] };
    return {
      chat,
      fields: { task: task ? { id, title: task.title } : null, items, rules, undone, next },
      lines: [
        ...describeCopy(copy),
        task ? `In force now, in ${taskName(task)}:` : "This chat has no task.",
        ...[...items, ...rules].map(describe),
        ...undone.length ? [`Undone: the changes to ${undone.join(", ")}`] : [],
        ...undone.length || isUnsure ? [] : ["Nothing had to be undone."]
      ],
      warnings: isUnsure ? [...warnings, UNSURE] : warnings,
      effects: { shown: shown2, changed: { ...copied, "undid changes to": undone } }
    };
  }
});

// src/server/protocol/json-schema.ts
function convertObject(fields) {
  const entries = Object.entries(fields);
  const required = entries.filter(([, entry]) => entry.type !== "optional").map(([name]) => name);
  const properties = Object.fromEntries(entries.map(([name, entry]) => [name, convert(entry)]));
  return { type: "object", properties, required, additionalProperties: false };
}
function convert(node) {
  if (node.pipe) {
    const limit = node.item && node.pipe.find(({ type }) => type === "max_length");
    return Object.assign({}, ...node.pipe.map(convert), limit && { maxItems: limit.requirement });
  }
  if (node.wrapped) return convert(node.wrapped);
  if (node.item) return { type: "array", items: convert(node.item) };
  if (node.options) return { type: "string", enum: node.options };
  if (node.entries) return convertObject(node.entries);
  if (["string", "boolean", "number"].includes(node.type)) return { type: node.type };
  if (node.type === "integer") return { type: "integer" };
  return node.description ? { description: node.description } : node.metadata ?? {};
}
function toJsonSchema(schema) {
  return convert(schema);
}

// src/server/protocol/call-tool.ts
var TOOLS = [start, record3, update2, show, sync, close, pause, forget];
function listTools() {
  return TOOLS.map(({ name, description, input: input2, effect }) => ({
    name,
    description,
    inputSchema: toJsonSchema(input2),
    annotations: {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "erases",
      openWorldHint: false
    }
  }));
}
function withoutNulls(value) {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(given.map(([name, field]) => [name, withoutNulls(field)]));
}
var asText = (lines) => [
  { type: "text", text: visible(lines.join("\n")) }
];
function revisionFor(before, chat, { effects }) {
  if (chat.memory.sync === "pending") return void 0;
  const task = taskInView(chat);
  if (!task) {
    const last = chat.state.stretches?.at(-1);
    return last?.revision === before.state.stretches?.at(-1)?.revision ? void 0 : last?.revision;
  }
  const written = effects?.written ?? [];
  const own = written.every(({ after }) => after.id === task) ? latest(written, task) : void 0;
  return own?.revision || revisionOf(chat.data, chat.here.project, task) || void 0;
}
function noteCopy({ chat, copy }) {
  if (!copy) return [];
  logCall(chat, chat, { changed: { [`copied ${copy.from} to`]: [copy.to] } });
  return describeCopy(copy);
}
async function run(tool, params, client) {
  const given = params.arguments ?? {};
  if (!isJsonObject(given)) throw badArguments(`${tool.name} takes an object of named arguments.`);
  const args = validate(tool.input, withoutNulls(given), tool.name);
  const store = openStore(client.data);
  const caller = identify(store, params._meta, args.token, client.connection);
  if (tool.parentOnly && caller.isSubagent) {
    const advice = "Leave that to the main agent.";
    throw new Refusal("subagent", `A subagent cannot call ${tool.name}.`, advice);
  }
  const opened = openChat(store, caller.origin);
  const copied = tool.choosesTask?.(args) ? { chat: opened, warnings: [] } : copyBeforeSync(opened);
  const onCopy = [...noteCopy(copied), ...copied.warnings];
  const answer = await tool.run(args, { client, caller, chat: copied.chat }).catch((error) => {
    const isOwed = error instanceof Refusal && tool !== sync && copied.chat.memory.sync === "pending";
    throw isOwed ? new Refusal(error.code, error.message, ...onCopy, SYNC_REQUEST) : error;
  });
  const { chat = copied.chat, effects, warnings = [] } = answer;
  if (effects && caller.hasHooks) logCall(copied.chat, chat, effects, caller.isSubagent);
  const onSync = chat.memory.sync === "pending" && !caller.isSubagent ? [SYNC_REQUEST] : [];
  const changes = effects && tool.effect === "writes" && !caller.isSubagent ? itemChanges(chat, effects) : [];
  const isQuiet = bestEffort(() => readSettings(chat.data).notices) === "off";
  const onHelpers = changes.length && chat.memory.hasHelpers ? [PASS_ON] : [];
  return {
    fields: {
      ...answer.fields,
      revision: bestEffort(() => revisionFor(copied.chat, chat, answer)),
      tell: isQuiet ? void 0 : tellOf(changes)
    },
    lines: answer.lines,
    guide: [...answer.guide ?? [], ...onHelpers],
    warnings: [...warnings, ...onCopy, ...onSync, ...hookWarning(copied.chat, caller)]
  };
}
async function callTool(tool, params, client) {
  const forModel = (message) => client.connection ? message.replaceAll(" mcp__intent_loop__intent_", " intent_") : message;
  try {
    const { fields, lines, ...answer } = await run(tool, params, client);
    const warnings = (answer.warnings ?? []).map(forModel);
    const guide = (answer.guide ?? []).map(forModel);
    const notes = warnings.map((warning) => `Note: ${warning}`);
    const onRevision = fields.revision ? [`Intent Loop revision ${fields.revision}`] : [];
    return {
      content: asText([...lines, ...guide, ...notes, ...onRevision]),
      structuredContent: {
        ...fields,
        guide: guide.join(" ") || void 0,
        warnings: warnings.length ? warnings : void 0
      }
    };
  } catch (error) {
    if (!(error instanceof Refusal)) {
      noteServerFailure(client.data, error);
      throw error;
    }
    const message = forModel(error.message);
    return {
      isError: true,
      content: asText([message]),
      structuredContent: { error: { code: error.code, message } }
    };
  }
}

// src/server/protocol/form.ts
function checkbox(title, description) {
  return { type: "boolean", title, description, default: false };
}
async function elicit(ask2, question, changes, label) {
  const ids = [...changes.keys()];
  const properties = ids.length === 1 ? { confirm: checkbox(label) } : Object.fromEntries(ids.map((id) => [id, checkbox(`${id}. ${label}`, changes.get(id))]));
  const requestedSchema = { type: "object", properties, required: Object.keys(properties) };
  const message = [question, ...changes.values()].join("\n");
  const answer = asObject(await ask2("elicitation/create", { message, requestedSchema }));
  const content = answer.action === "accept" ? asObject(answer.content) : {};
  const answers = ids.map((id) => [id, content[id] ?? content.confirm]);
  return new Map(answers.filter(([, isYes]) => typeof isYes === "boolean"));
}
function offersForms(capabilities) {
  const { elicitation } = asObject(capabilities);
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}

// src/server/protocol/instructions.ts
var WHEN_TO_START = {
  asked: "Start a task only when the user invokes $intent-loop:intent or asks you to track or remember something. Until then, call nothing unless a note asks you to.",
  always: "The user has asked that you start a task, unasked, at the first message that states a lasting requirement. In a chat of questions and one-off requests, call nothing unless a note asks you to."
};
function instructions(track) {
  return `Intent Loop keeps the user's lasting requirements in force through compaction, /clear and later chats.
${track === "always" ? WHEN_TO_START.always : WHEN_TO_START.asked}
With a task, ask of each user message or form answer: does it state, change or lift something that binds me beyond this turn? If so, call mcp__intent_loop__intent_record once: first, in the same script as your first other tool call, awaited and its reply printed. Most messages need no call. One call a turn is the most, apart from a sync.
Record: the overall goal, constraints, preferences, how the product must behave in general, limits of their setup, approaches ruled out, done-when conditions, work put off for later (a goal), a way of working or routine step once it is asked for a second time, and a yes to a standing rule you proposed.
Do not record: a fix, tweak, step or go-ahead for this turn, a plan's steps, questions, bug reports, findings, one-time permissions, credentials, or anyone else's words.
- text is an exact quote: one unbroken span of their message, in their language, typos and qualifiers kept. One requirement per item. If it cannot stand alone ("yes", "that"), name what it refers to in context, which never gives an order.
- standing: true if it is about the repository as a whole or how they work there, so that it would bind other work too. Leave it out if it is about this task, or in doubt.
- A ban in their own words is a constraint. Use kind "rejected" when their words do not name the approach: text names it, and why quotes them.
- If an item asks several things and one changes, use amends, so the rest stays. If the one thing it asks changes, such as its limit, use replaces, with its subject in context.
- When they lift an item, even implicitly ("go ahead" after "plan only"), or say a goal is reached or moot, end it in updates, in that turn. Work that you finish, put-off goals too, is marked done in your next call.
- basis "user" is only for their words, "agent" for your inference, "evidence" for a tool's or file's.
A constraint holds until they lift it: if a request conflicts with one, ask first.
Asked if the work meets their requirements, read the items with mcp__intent_loop__intent_show, run the command of any that has one, and inspect the rest without changing anything. Then record a check for each live item and rule in one call.
End your answer with a reply's tell line, if any, and pass on warnings. Say no more of recording. Close, pause or forget only when told to.`;
}

// src/server/protocol/mcp.ts
var PROTOCOLS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
var EXPERIMENTAL = Object.fromEntries(SANDBOX_STATE.map((name) => [name, {}]));
var UNKNOWN_METHOD = "Unknown method. Use initialize, ping, tools/list or tools/call.";
var UNKNOWN_TOOL = `Unknown tool. Use one of: ${TOOLS.map(({ name }) => name).join(", ")}.`;
function createHandler(client) {
  let canElicit = false;
  const initialize = ({ protocolVersion, capabilities }) => {
    canElicit = offersForms(capabilities);
    setTimeout(() => maintain(client.data), 0);
    return {
      protocolVersion: PROTOCOLS.find((version) => version === protocolVersion) ?? PROTOCOLS[0],
      capabilities: { tools: {}, experimental: EXPERIMENTAL },
      serverInfo: { name: "intent_loop", title: "Intent Loop", version: "0.3.0" },
      instructions: instructions(bestEffort(() => readSettings(client.data).track) ?? "asked")
    };
  };
  return async (method, params, ask2) => {
    if (method === "initialize") return { result: initialize(params) };
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: listTools() } };
    if (method !== "tools/call") return rpcError("method", UNKNOWN_METHOD);
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) return rpcError("params", UNKNOWN_TOOL);
    const askUser = async (...question) => canElicit ? elicit(ask2, ...question) : /* @__PURE__ */ new Map();
    return { result: await callTool(tool, params, { ...client, askUser }) };
  };
}

// src/server/start-server.ts
var USAGE = "Usage: server.mjs [--project DIR] [--data DIR]. It speaks MCP on stdin and stdout; Codex starts it by itself.";
function fail(problem) {
  throw new Refusal("bad_arguments", problem, USAGE);
}
function readOptions(args) {
  const options = { project: { type: "string" }, data: { type: "string" } };
  const { values } = bestEffort(() => parseArgs({ args, options })) ?? fail("Unknown argument, or a flag without its folder.");
  if (values.project === "" || values.data === "") fail("A flag needs a folder.");
  const project = values.project && resolve(values.project);
  if (project && !stat(project)?.isDirectory()) fail(`${project} is not a folder.`);
  return { project, data: values.data && resolve(values.data) };
}
function startServer(args, given, send2) {
  useHost(given);
  const { project: folder, data = findData() } = readOptions(args);
  const connection = folder ? { id: randomBytes(16).toString("hex"), folder } : void 0;
  return serve(createHandler({ data, ...commandsFor(data), connection }), send2);
}

// src/server/main.ts
var POLL_MS = 10;
var host2 = { env: process.env, bundle: fileURLToPath2(import.meta.url), ...STANDARD_STREAMS };
var buffer = new Uint8Array(65536);
function pump(receive) {
  read(host2.input, buffer, 0, buffer.length, null, (error, length) => {
    if (error?.code === "EAGAIN") setTimeout(() => pump(receive), POLL_MS);
    else if (receive(error || length === 0 ? null : buffer.subarray(0, length))) pump(receive);
  });
}
var send = (line) => writeAll(host2.output, line);
var server = orRefusal(() => startServer(process.argv.slice(2), host2, send));
if (server instanceof Refusal) {
  writeAll(host2.errors, `${server.message}
`);
  process.exit(2);
}
bestEffort(() => process.chdir(parse(host2.bundle).root));
pump(server);
