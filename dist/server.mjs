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
import { Buffer } from "node:buffer";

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

// src/store/engine/paths.ts
var keyFile = (data) => `${data}/key.json`;
var launcherFile = (data) => `${data}/cli.mjs`;
var logsFolder = (data) => `${data}/candidates`;
var logFile = (data, chat) => `${data}/candidates/${chat}.jsonl`;
var failuresFolder = (data) => `${data}/failures`;
var failureFile = (data, hook) => `${data}/failures/${hook}.json`;
var usesFolder = (data) => `${data}/uses`;
var usesFile = (data, project) => `${data}/uses/${project}.jsonl`;
var storeFolder = (data) => `${data}/store`;
var chatsFolder = (data) => `${data}/store/chats`;
var placesFolder = (data) => `${data}/store/places`;
var projectsFolder = (data) => `${data}/store/projects`;
var projectFolder = ({ data, project }) => `${data}/store/projects/${project}`;
var rulesFolder = (here) => `${projectFolder(here)}/rules`;
var tasksFolder = (here) => `${projectFolder(here)}/tasks`;
var taskFolder = (here, task) => `${projectFolder(here)}/tasks/${task}`;
var numberedFile = (folder, number2) => `${folder}/${number2}.jsonl`;
var OUR_NAMES = {
  hash: /^[\da-f]{24}$/,
  task: /^t[1-9]\d{0,8}$/,
  log: /^[\da-f]{24}\.jsonl$/,
  failure: /^(?:Session(?:Start|End)|UserPromptSubmit|PostCompact|Stop|SubagentStart|Server)\.json$/,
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
  setAsideStore: /^set-aside-\d{13}$/
};

// src/base/progress.ts
var listener;
function* withProgress(label2, things) {
  for (const [done, thing] of things.entries()) {
    listener?.(label2, done, things.length);
    yield thing;
  }
}

// src/store/engine/remove.ts
var FIXED_FOLDERS = /^(?:store|chats|places|projects|settings|rules|tasks|owner|upgrade)$/;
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
function removeStore(folder) {
  removeOurs(folder, [...VALUE_FILES, OUR_NAMES.log, OUR_NAMES.failure, /^key\.json$/]);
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
var promptsIn = (log) => [
  ...log.flatMap(({ earlierPrompts = [] }) => earlierPrompts),
  ...log.filter(({ kind }) => kind === "prompt").map(({ hash, at }) => ({ hash, at }))
];

// src/store/project/find-offer.ts
var HOUR = 36e5;
var IDLE_DAYS = 14;
var NO_CHAT = "none";
function findOffer(here, taskOf2) {
  const nearness = (use) => (use.worktree === here.worktree ? 2 : 0) + (use.branch === here.branch ? 1 : 0);
  const uses = readEntries(`${here.data}/uses/${here.project}.jsonl`).reverse().filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR).sort((a, b) => nearness(b) - nearness(a) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf2(here, task)?.name]));
  return uses.map((use) => ({ ...use, name: names.get(use.task) })).filter(({ name }) => name);
}
function chooseLast({ project, worktree, branch }, offer, hours = 12) {
  const prefer = (uses, test) => uses.some(test) ? uses.filter(test) : uses;
  const inWorktree = offer.filter((use) => use.worktree === worktree);
  const onBranch = prefer(inWorktree, (use) => use.branch === branch);
  const recent2 = onBranch.filter(({ at }) => at > Date.now() - hours * HOUR);
  const [last, ...earlier] = prefer(recent2, ({ chat }) => chat !== NO_CHAT);
  const hasRival = earlier.some(({ task, at }) => task !== last.task && last.at - at < HOUR / 6);
  return last && !hasRival ? { project, task: last.task } : void 0;
}

// src/store/records/trim-logs.ts
var CHAT_ENTRIES = { most: 64, keptWhole: 32, prompts: 100 };
var USES = { most: 64, kept: 50 };
var asLog = (entries) => entries.map((entry) => `
${JSON.stringify(entry)}
`).join("");
function rewriteLog(file, edit) {
  const size = stat(file)?.size;
  const entries = readEntries(file);
  const edited2 = edit(entries);
  if (edited2 === entries) return;
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  try {
    writePrivate(temporary, asLog(edited2));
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
    const earlierPrompts = promptsIn(older).slice(-CHAT_ENTRIES.prompts - 1, -1);
    const remembered = { ...recall(older), kind: "note", earlierPrompts };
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

// src/store/engine/problems.ts
var SYSTEM_ERROR = /^(?:E[A-Z]+|NotCapable)$/;
function unreadable(file, error) {
  const cause = codeOf(error);
  if (cause === "NEWER_FORMAT") {
    const message2 = `${file} was written by a newer Intent Loop and was left as it is.`;
    return new Refusal("newer_format", message2, "Upgrade Intent Loop to use it.").from(error);
  }
  if (cause === "OLDER_FORMAT") {
    const message2 = `${file} is from an older Intent Loop and was left as it is.`;
    return new Refusal("older_format", message2, "Run `intent-loop install` to upgrade it.").from(
      error
    );
  }
  if (SYSTEM_ERROR.test(cause)) {
    const message2 = `${file} cannot be read (${cause}) and was left as it is.`;
    return new Refusal("unreadable", message2, "Check its permissions and try again.").from(error);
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
  return "It may be read-only. Check that it is a folder you can write to, and try again.";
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

// src/base/hash.ts
var hmac = (key, text2) => createHmac("sha256", key).update(text2).digest("hex").slice(0, 24);

// src/store/engine/checksum.ts
var FORMAT = 4;
var withChecksum = (json, format = FORMAT) => `{"format":${format},"check":"${hmac("check", json)}","value":${json}}`;
function parseChecked(line) {
  const { format, check: check2, value } = JSON.parse(line);
  if (format > FORMAT) throw { code: "NEWER_FORMAT" };
  if (check2 !== hmac("check", JSON.stringify(value))) throw { code: "DAMAGED" };
  if (format !== FORMAT) throw { code: "OLDER_FORMAT" };
  return value;
}

// src/store/records/key.ts
var isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
var readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));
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
    const message2 = `${data} holds another program's files, and was left as it is.`;
    return new Refusal("not_ours", message2, "Give Intent Loop's own data folder, or an empty one.");
  }
  return new Refusal(
    "damaged",
    `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it.`,
    "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh."
  );
}
function openCurrentStore(data) {
  try {
    retry(() => isUnused(data) && makeKey(data));
    return { data, key: retry(() => readKey(data)) };
  } catch (error) {
    throw explain(data, error);
  }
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
function _addIssue(context, label2, dataset, config$1, other) {
  const input2 = other && "input" in other ? other.input : dataset.value;
  const expected = other?.expected ?? context.expects ?? null;
  const received = other?.received ?? /* @__PURE__ */ _stringify(input2);
  const issue = {
    kind: context.kind,
    type: context.type,
    input: input2,
    expected,
    received,
    message: `Invalid ${label2}: ${expected ? `Expected ${expected} but r` : "R"}eceived ${received}`,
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
var ValiError = class extends Error {
  /**
  * Creates a Valibot error with useful information.
  *
  * @param issues The error issues.
  */
  constructor(issues) {
    super(issues[0].message);
    this.name = "ValiError";
    this.issues = issues;
  }
};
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
function parse2(schema, input2, config$1) {
  const dataset = schema["~run"]({ value: input2 }, /* @__PURE__ */ getGlobalConfig(config$1));
  if (dataset.issues) throw new ValiError(dataset.issues);
  return dataset.value;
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

// src/core/items/ids.ts
var isRule = (id) => id.startsWith("p");
var listIdOf = (id) => isRule(id) ? "p" : id.split(".")[0];
var serialOf = (id) => Number(id.match(/\d+$/)?.[0]);
var idsOf = (things) => things.map(({ id }) => id);

// src/core/history/state.ts
var EARLIER_REASON = "The reason given before: ";
var isLive = ({ status }) => status === "open" || status === "done";
var survives = ({ undone, change: change2 }) => !undone && change2 !== "undone";
var lastChange = (item) => item.history.findLast(survives);
var isStatement = ({ change: change2, basis }) => ["recorded", "promoted", "confirmed"].includes(change2) || change2 === "restated" && basis === "user";
function saidAt({ history, imported }) {
  const isSaying = (entry, at) => survives(entry) && isStatement(entry) && entry.change !== "confirmed" && !(imported && at === 0);
  return (history.findLast(isSaying) ?? (imported ? void 0 : history.findLast(survives)))?.at;
}
function afterStatement(state, { change: change2, basis }) {
  const isPromoted = basis === "user" && state.basis !== "user";
  const reopens = !state.status || change2 === "restated";
  return {
    ...state,
    ...isPromoted && { why: void 0, pending: void 0, exception: void 0 },
    ...reopens && { status: "open", replacedBy: void 0, isFollowing: false },
    ...change2 === "confirmed" && { passing: void 0 },
    basis: isPromoted ? basis : state.basis ?? basis
  };
}
function afterStatus(state, { change: change2, basis, by, follows }) {
  const status = change2;
  const applies = follows ? status === "open" ? state.isFollowing : isLive(state) : state.status || basis === "user" && status !== "done";
  const isFollowing = follows && status !== "open";
  return applies ? { ...state, status, replacedBy: by, isFollowing } : state;
}
function stateAfter(entries) {
  let state = {};
  for (const entry of entries.filter(survives)) {
    if (isStatement(entry)) state = afterStatement(state, entry);
    else if (entry.change !== "restated") state = afterStatus(state, entry);
    state.why = entry.why || state.why;
    state.passing = entry.passing ?? state.passing;
    state.pending = entry.pending ?? state.pending;
    state.exception = entry.exception ?? state.exception;
    if (entry.replaces?.length)
      state.replaces = [.../* @__PURE__ */ new Set([...state.replaces ?? [], ...entry.replaces])];
  }
  return state;
}
var wasUndone = (item) => item.history.some(({ undone }) => undone) && !stateAfter(item.history).status;
function withHistory(item, history) {
  const now = stateAfter(history);
  const [first, ...rest] = history;
  const opening = history.find((entry) => stateAfter([entry]).status);
  const asFirstRecorded = stateAfter([{ ...first, undone: void 0 }, ...rest]);
  const stated = opening && isStatement(opening) ? now : asFirstRecorded;
  return {
    ...item,
    basis: stated.basis ?? item.basis,
    status: now.status ?? "dropped",
    why: stated.why,
    replaces: stated.replaces,
    replacedBy: now.replacedBy,
    // Only a yes confirms a rule, so undoing the entry that recorded it does not.
    passing: asFirstRecorded.passing,
    pending: stated.pending || void 0,
    exception: stated.exception,
    history
  };
}
var withEntry = (item, entry) => withHistory(item, [...item.history, entry]);
function following(item, base, rev2) {
  const holds = isLive(base) || wasUndone(base);
  if (holds ? isLive(item) || !stateAfter(item.history).isFollowing : !isLive(item)) return item;
  const { at = 0, basis = "user" } = lastChange(base) ?? {};
  const change2 = holds ? "open" : base.status;
  return withEntry(item, { at, rev: rev2, change: change2, basis, by: base.replacedBy, follows: true });
}

// src/core/items/list.ts
var NO_RULES = { id: "p", next: 1, items: [], revision: 0 };
var WRITES_KEPT = 1e3;
var isTask = (list) => !isRule(list.id);
var isWork = (kind) => kind === "goal" || kind === "criterion";
var canBeDone = (kind) => isWork(kind) || kind === "question";
var isInForce = (item) => item.basis === "user" && isLive(item);
var isConfirmedRule = ({ id, passing }) => isRule(id) && !passing;
var howItEnded = ({ status, replacedBy }) => replacedBy ? `replaced by ${replacedBy}` : status;
function laterWordings(item, find) {
  const wordings = /* @__PURE__ */ new Set([item]);
  for (const { replacedBy } of wordings) wordings.add(find(replacedBy) ?? item);
  return [...wordings].slice(1);
}
var openCriteria = ({ items }) => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
var nextRevision = (list) => list.revision + 1;
function committed(list, actor) {
  const { at, chat, window, cutAt, compactedAt: compactedAt2 = 0 } = actor;
  const rev2 = nextRevision(list);
  if (!chat) return { ...list, revision: rev2 };
  const chatRevision = isTask(list) ? void 0 : actor.chatRevision;
  const write = { rev: rev2, at, chat, window, chatRevision, cutAt, compactedAt: compactedAt2 };
  return { ...list, revision: rev2, writes: [...list.writes ?? [], write].slice(-WRITES_KEPT) };
}
function noSuchItem(id) {
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`."
  );
}
var findItem = (list, id) => list.items.find((item) => item.id === id) ?? noSuchItem(id);
function withItems(list, items) {
  const isSame = items.length === list.items.length && items.every((item, at) => item === list.items[at]);
  return isSame ? list : { ...list, items };
}
function requireUser(item, basis, action) {
  if (basis === "user") return;
  throw new Refusal(
    "needs_user",
    `Only the user can ${action} ${item.id}.`,
    "If they asked for it in this turn, use basis user; otherwise record a question and ask them."
  );
}
function addToGroup(groups, key, thing) {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key)?.push(thing);
}
function groupBy(things, keyOf2) {
  const groups = /* @__PURE__ */ new Map();
  for (const thing of things) addToGroup(groups, keyOf2(thing), thing);
  return groups;
}

// src/core/items/task.ts
var UNTITLED = "Untitled";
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
  const rev2 = nextRevision(task);
  const before = { at, rev: rev2, title: task.title, titleByAgent: task.titleByAgent };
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
  return own && serialOf(id) < (task.copiedUpTo ?? 0) ? own.id : id;
}

// src/store/engine/read-first-line.ts
function highestListed(folder) {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}
var newestNumber = (folder) => highestListed(folder) || highestListed(folder);
function readFirstLine(folder) {
  const number2 = highestListed(folder) || highestListed(folder);
  if (!number2) return null;
  try {
    const bytes = readFileSync(`${folder}/${number2}.jsonl`);
    return parseChecked(bytes.toString("utf8", 0, bytes.indexOf("\n")));
  } catch (error) {
    if (highestListed(folder) === number2) throw error;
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
  const makeFolder = () => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
  let isNewFolder = number2 === 1 && !!retry(makeFolder);
  try {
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
function decode(content, stored) {
  const lines = content.trimEnd().split("\n");
  parseChecked(lines[0]);
  const value = parseChecked(lines.at(-1));
  if (lines.length < 2 || value !== null && !is(stored.schema, value)) throw fault("DAMAGED");
  return value ?? void 0;
}
function encode(value, stored) {
  const forHooks = value !== void 0 && stored.summarize ? stored.summarize(value) : value;
  return [forHooks, value].map((line) => `${withChecksum(JSON.stringify(line ?? null))}
`).join("");
}
var recent = /* @__PURE__ */ new Map();
var RECENT_VALUES = 8;
function remember(folder, content, value) {
  recent.delete(folder);
  recent.set(folder, { content, value });
  for (const oldest of [...recent.keys()].slice(0, -RECENT_VALUES)) recent.delete(oldest);
  return value;
}
function load(stored) {
  const { folder } = stored;
  let number2 = 0;
  try {
    number2 = retry(() => newestOrThrow(folder));
    if (!number2) return { number: number2 };
    const content = retry(() => readFileSync(numberedFile(folder, number2), "utf8"));
    const known = recent.get(folder);
    const value = known?.content === content ? known.value : decode(content, stored);
    return { number: number2, value: remember(folder, content, value) };
  } catch (error) {
    const wasReplaced = number2 && (bestEffort(() => newestNumber(folder)) ?? number2) !== number2;
    if (wasReplaced) return load(stored);
    throw unreadable(number2 ? numberedFile(folder, number2) : folder, error);
  }
}
var get = (stored) => load(stored).value;
function transact(stored, plan2) {
  const { data, folder } = stored;
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { number: number2, value } = load(stored);
    const planned = plan2(value, number2);
    if (planned.value === value) return planned;
    const content = encode(planned.value, stored);
    try {
      if (publish(data, folder, number2 + 1, content)) {
        remember(folder, content, planned.value);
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
  /** The revision that made it. */
  rev: number(),
  /** The revision in which a rewind undid it. */
  undone: optional(number())
});
var Exception = object({
  replaces: optional(array(ItemIdSchema)),
  amends: optional(ItemIdSchema)
});
var Given = object({
  why: optional(string()),
  replaces: optional(array(ItemIdSchema)),
  /** A rule that was said in passing, and has not been confirmed. */
  passing: optional(boolean()),
  /** A task's item that was meant as a rule, and has had neither proof nor a yes. */
  pending: optional(boolean()),
  exception: optional(Exception)
});
var HistoryEntry = object({
  ...Dated.entries,
  ...Given.entries,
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
  /** Replaced by the same words under another id, so it was not withdrawn. */
  moved: optional(boolean()),
  /** It came about because the item that this one amends had the same change. */
  follows: optional(boolean())
});
var Item = object({
  ...Given.entries,
  id: ItemIdSchema,
  text: string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  context: optional(string()),
  amends: optional(ItemIdSchema),
  replacedBy: optional(ItemIdSchema),
  history: array(HistoryEntry),
  /** The user's shell command that checks it. */
  command: optional(string()),
  /** By file: a hash of the command on which the file and the item last agreed. */
  fileCommands: optional(record(string(), string())),
  /** A file said it first. */
  imported: optional(boolean()),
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
  compactedAt: number(),
  /** The rewind or fork that it had yet to sync. */
  cutAt: optional(number())
});
var Authorship = object({
  ...Stamp.entries,
  rev: number(),
  chat: anyId(),
  /** In the rules: the chat's own revision after this write, by which a rewind places it. */
  chatRevision: optional(number())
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
  /** A hash of the worktree, the branch and the committed version that it was last seen on. */
  seenOn: optional(string()),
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
  /** When an item was last forgotten. No earlier message proves a rule. */
  erasedAt: optional(number()),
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

// src/base/memoize.ts
function memoize(compute) {
  const results = /* @__PURE__ */ new WeakMap();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}

// src/base/words.ts
var plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
var byteLength = (text2) => Buffer.byteLength(text2);
var characterCount = (text2) => [...text2].length;
function firstFew(names, most) {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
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
  "(?:pass ?(?:word|phrase|code)|pin code|passwd|passwort|kennwort|wachtwoord|lösenord|passord|adgangskode)(?![a-z])",
  alone("pwd?|mdp|mot de passe|contraseña|senha|palavra-passe|hasło|heslo|jelszó"),
  alone("parola|şifre(?:si)?|salasana|kata sandi|mật khẩu|парол[ьяеи]м?|κωδικός"),
  "密码|密碼|口令|パスワード|暗証番号|비밀번호|암호|كلمة (?:المرور|السر)|סיסמה|पासवर्ड|รหัสผ่าน"
].join("|");
var PASSWORD = `${PLAINLY_PASSWORD}|${alone("pass|pin|clave")}`;
var LOGIN = [
  alone(
    "log ?in|log ?on|sign ?in|creds|credentials?|user(?:name)?|account|auth|admin|root|sudo|sshpass"
  ),
  alone(
    "zugang(?:sdaten)?|anmeld\\p{L}{0,8}|benutzer|identifiants?|connexion|usuario|usuário|utente"
  ),
  alone("credenciales|credenciais|credenziali|inloggen|логин"),
  "账号|帳號|登录|ログイン|로그인|계정"
].join("|");
var SECRET = [
  "(?:secret|token|cookie|session_?id|otp seed|(?:api|access|secret|private|signing|encryption|account|licen[cs]e|master)[ _-]?key)(?![a-z])",
  alone("api-schlüssel|clé (?:api|secrète)|jeton|токен|секрет"),
  "密钥|密鑰|令牌|トークン|APIキー|토큰"
].join("|");
var KEY = `${alone("key|schlüssel|clé|chave|chiave|sleutel|ключ")}|キー`;
var IS = "is|'s|ist|lautet|est|es|è|é|är|er|to|это|是|为|為|は|는|은|[—–-]|->";
var FOR = "for|of|on|to|für|pour|para|de|du|del|do|da|per";
var CONDITION = alone(
  "if|when|unless|whether|until|ensure|sure|check|verify|wenn|falls|ob|si|se|quand|cuando"
);

// src/core/mask/shapes.ts
var REFERENCES = [
  /^\$[{(]|^\$[A-Za-z_]+$|^\$[A-Z_][A-Z0-9_]*$|^\$env:|^%\w+%/,
  /^<.*>$|<\/|^[<{]\D*$|^\[masked|^\[[A-Z_]+\]?$|^[*x.]+$/,
  /^[A-Za-z_.]+[([]|^(?:[A-Za-z_]+\.)+[A-Za-z_]\w*$/
];
var KEYWORD = /^(?:true|false|yes|no|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged|await|new)$/i;
var FILE_OR_ADDRESS = /^(?:https?:|[.~]{0,2}\/|\.\w+\/|[A-Z]:\\)|\.[a-z]{2,4}$/;
var QUANTITY = /^[<>~]?\d{1,6}(?:[.,-]\d{1,6})*(?:%|\+|-?[A-Z]?[a-z]{1,12}|[A-Z]{1,3})?$/;
var STANDARD = /^(?:argon2|base|bcrypt|blake|chacha|curve|ed|hmac|md|oauth|pbkdf|pkcs|poly|rsa|aes|scrypt|secp|sha|tls|utf|uuidv?|x)\d{0,5}(?:[a-z]{1,3}\d?)?$/i;
var ACRONYM = /^[A-Z]{1,8}v?\d{1,5}[A-Za-z]?$/;
var CAMEL_CASE = /^[A-Za-z][a-z]+(?:[A-Z][a-z]+){2,}\d{0,2}$|^[a-z]+[A-Z][a-z]+\d?$/;
var DESCRIPTION = /(?:[^e]ed|[ai]ble|ive|ory|ary|ous|less|ful|[ae]nt|ial|valid|secure|correct|safe|text)$|^(?:wrong|right|weak|strong|long|short|blank|missing|private|public|unique|random|known|shown|given|fine|there|here|below|above)$/i;
var describes = (value) => DESCRIPTION.test(value) && !/[a-z]{15}/i.test(value);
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
  return isHex(value) || value.length >= 16 && isMixed(value) && /[A-Za-z0-9]{10}/.test(value) && !isName(value);
}
function isOpaque(value) {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const hasEachKind = [/[A-Z]/, /[a-z]/, /\d/].every((kind) => kind.test(value));
  return /^[\w+/~.-]{24,}=*$/.test(value) && hasEachKind && runs.length > value.length / 2.5;
}
var isPhrase = (value) => isCompound(value) && !isProtocol(value) && !describes(value) && (isMixed(value) || value.split("-").length > 2);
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
var statedBy = (cue) => pattern(`(?:${cue})(?: (?:${FOR})(?: [^ ,;:]{1,30}){1,4})? ?(?:${IS}):? ?$`);
var near = (cue) => pattern(`(?:${cue})(?:[^.;。]|\\.(?! )){0,80}$`);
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
var ANYTHING_IS = pattern(`(?: (?:${IS})|:) $`);
var IS_AN_ID = near(
  "\\bids?\\b|hash|checksum|digest|integrity|fingerprint|sha-?\\d|public|base64|://[^ ]{1,60}"
);
var IS_A_CONDITION = near(CONDITION);
var IS_NO_VERB = /(?: to|[—–>-]) ?$/;
var endsClause = ({ after }) => /^(?:$|[,.;)"']| ?[。，(—–-]| (?:and|but|so|for|on|if)\b)/.test(after);
var followsPasswordIs = (before) => PASSWORD_IS.stated.test(before);
var isVariable = ({ value, isQuoted }) => !isQuoted && /^[A-Za-z_]+$/.test(value) && NAMES_A_CUE.test(value);
function isWordGiven(suspect, isLabelled) {
  const { value, before } = suspect;
  if (!/^[A-Za-z]{4,}!?$/.test(value) || isName(value) || describes(value)) return false;
  if (isLabelled)
    return !isVariable(suspect) && (endsClause(suspect) || FIELD.test(before) || LOGIN_IS_NEAR.test(before));
  if (PASSWORD_FLAG.test(before) || IS_A_CONDITION.test(before)) return false;
  return endsClause(suspect) && !IS_NO_VERB.test(before);
}
function isPassword(suspect) {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const isPin = /^\d{4,}$/.test(value) && (isQuoted || endsClause(suspect));
  const assigned = PASSWORD_IS.assigned.exec(before);
  if (assigned?.[1]?.startsWith("_")) return likeness > 0;
  if (assigned) return isPin || !(isVariable(suspect) || isQuantity(value));
  const isLabelled = PASSWORD_IS.labelled.test(before);
  if (isLabelled || PASSWORD_IS.stated.test(before) || PASSWORD_FLAG.test(before)) {
    if (likeness || isPin || isPhrase(value)) return true;
    if (isQuoted) return !(isMessage(value) || NAMES_A_CUE.test(value) || isName(value));
    return isWordGiven(suspect, isLabelled);
  }
  const isAdjacent = PASSWORD_IS_ADJACENT.test(before);
  if (isAdjacent && (likeness === 2 || isPin)) return true;
  const isNear = PASSWORD_IS.near.test(before);
  if (isPhrase(value) && endsClause(suspect))
    return isNear && (isAdjacent || ANYTHING_IS.test(before));
  if (!likeness) return false;
  if (isNear || PASSWORD_FOLLOWS.test(suspect.after)) return true;
  const isInLogin = LOGIN_IS_NEAR.test(before) || / -[uU] /.test(before);
  if (SHORT_FLAG.test(before)) return isInLogin || likeness === 2;
  return isInLogin && (likeness === 2 || USER_NAME.test(before));
}
function isKey({ value, isQuoted, before }) {
  const likeness = passwordLikeness(value);
  const assigned = SECRET_IS.assigned.exec(before);
  const isLabelled = SECRET_IS.labelled.test(before);
  if (assigned || isLabelled || SECRET_IS.stated.test(before) || SECRET_FLAG.test(before)) {
    const isOpaqueWord = /^[A-Za-z]{8,}$/.test(value) && !isName(value) && !NAMES_A_CUE.test(value);
    const isGiven = assigned && !assigned[1]?.startsWith("_") || isLabelled && isQuoted;
    return isLong(value) || likeness > 0 || isOpaqueWord && isGiven;
  }
  if (isLong(value) && (SECRET_IS.near.test(before) || KEY_IS.near.test(before))) return true;
  if (isOpaque(value)) return !IS_AN_ID.test(before + value.slice(0, 7));
  return likeness === 2 && KEY_IS.assigned.test(before);
}
function isCredential(suspect) {
  const { value, before } = suspect;
  if (isReference(value) || isFileOrAddress(value) && !isHex(value)) return false;
  if (/^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(before)) return false;
  return isPassword(suspect) || isKey(suspect);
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
var LOGIN_PAIR = /((?<![^\s("'`])[\w.@-]{2,40}:)(?=\S{0,30}[A-Z])(?=\S{0,30}\d)(\w{1,30}[!@#$%^&*][\w!@#$%^&*]{0,30})(?![\w/]|\.\w)/g;
var AUTHORIZATION = /\b((?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) ["'`]?)([\w.~+/=-]{7,}[\w=])/gi;
var keepingLead = (isSecret) => (all, lead, value) => isSecret(value) && !isReference(value) ? lead + MASK : all;
var always = keepingLead(() => true);
var ifOpaque = keepingLead((value) => /[\d=]|\w{20}/.test(value) && !isProtocol(value));
function maskByStructure(text2) {
  return text2.replace(PRIVATE_KEY, MASK).replace(JWT, MASK).replace(AWS_KEY, MASK).replace(
    PROVIDER_KEY,
    (all, _, body) => body.split(/[_-]/).every(isWord) ? all : MASK
  ).replace(WEBHOOK, always).replace(URL_PASSWORD, always).replace(CURL_PASSWORD, always).replace(MYSQL_PASSWORD, always).replace(LOGIN_PAIR, always).replace(URL_TOKEN, ifOpaque).replace(AUTHORIZATION, ifOpaque);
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
  const isSecret = isCredential({ value, isQuoted: false, before: `${name}=`, after: "" });
  const isLabel = isMessage(value) || value.toLowerCase() === name.toLowerCase();
  if (!isSecret || isLabel) return all;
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
var ANY_CUE = pattern(`${PASSWORD}|${LOGIN}|${SECRET}|${KEY}|pass | -[apPuUw] |\\w{20}`);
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
    const isWord2 = /^[A-Za-z]*$/.test(value);
    const isProse = isWord2 ? !followsPasswordIs(before) : HAS_PARTS.test(value) && !isOpaque(value);
    if (value.length < 3 || isProse && !isQuoted && !isAssigned) continue;
    const end = start2 + value.length;
    const after = text2.slice(end + (isQuoted ? 1 : 0), end + CHARACTERS.after);
    if (!isCredential({ value, isQuoted, before, after })) continue;
    found.push({ start: start2, end: value.length === CHARACTERS.judged ? endOfLong(text2, start2) : end });
  }
  return found;
}
function mask(given) {
  const text2 = maskTagged(maskByStructure(given));
  let result = "";
  let copied = 0;
  for (const { start: start2, end } of findCredentials(text2)) {
    result += text2.slice(copied, start2) + MASK;
    copied = end;
  }
  return result + text2.slice(copied);
}

// src/core/items/text.ts
var withoutColours = (text2) => text2.replace(/\x1b\[[\d;]{0,40}m/g, "");
function fold(text2) {
  return withoutColours(text2).toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
}
var JOINER = "[\\u200c\\u200d\\ufe0e\\ufe0f]";
var UNSEEN = new RegExp(`(?!\\n|(?<!${JOINER}{2})${JOINER})[\\p{Cc}\\p{DI}]`, "gu");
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
var day = (at) => minute(at).slice(0, 10);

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
var commandHash = (command) => command && hmac("command", command).slice(0, 12);
function setCommand(draft, id, command) {
  const item = draft.find(id);
  if (item.command === command) return;
  draft.put({ ...item, command });
  const earlier = item.replaces?.filter((old) => draft.get(old)?.replacedBy === id) ?? [];
  for (const other of [...earlier, item.replacedBy].map((each) => draft.get(each)))
    if (other && other.command === item.command) setCommand(draft, other.id, command);
}
var commandOf = (replaced) => replaced.find((item) => item?.command && isLive(item))?.command;
function warningsOnCommands(written, heirs) {
  const hadCommand = written.flatMap(
    ({ before }) => before.items.filter((item) => item.command && isLive(item))
  );
  if (!hadCommand.length) return [];
  const all = [...written.flatMap(({ after }) => after.items), ...heirs];
  const now = new Map(all.map((item) => [item.id, item]));
  const warnings = hadCommand.flatMap(({ id, text: text2, command }) => {
    const heir = now.get(now.get(id)?.replacedBy);
    const shown = mask(command);
    if (!heir?.command || heir.command === command && heir.text === text2) return [];
    return heir.command === command ? `The old command still applies to ${heir.id}: ${shown}. If it no longer fits, the user can change it with \`intent-loop check --set\`.` : `${heir.id} is checked by: ${mask(heir.command)}. The command of ${id} no longer runs: ${shown}`;
  });
  return [...new Set(warnings)];
}

// src/core/items/statement.ts
var CLOSING_PUNCTUATION = /(?<=[^\s.])(?:[.!?;,…。！？]| (?=[!?]))+$/u;
var comparable = (text2 = "") => text2.normalize("NFC");
var sentenceOf = (text2) => comparable(text2).toLowerCase().replace(CLOSING_PUNCTUATION, "");
var keyOf = memoize(
  ({ kind, text: text2, context }) => [kind === "preference" ? "constraint" : kind, sentenceOf(context), sentenceOf(text2)].join("\n")
);
var isSameStatement = (stored, other) => stored.amends === other.amends && keyOf(stored) === keyOf(other) && (!other.unmasked || stored.unmasked === other.unmasked);
var isSameWording = (one, other) => ["text", "kind", "context", "why"].every(
  (field) => comparable(one[field]) === comparable(other[field])
);

// src/core/items/sources.ts
var OWN = "own";
var COPIED = "copied:";
var FORMER = "former:";
var copiedFrom = (id) => COPIED + id;
var isKeptInStep = (mark) => mark !== OWN && !mark.includes(":");
var isInSharedFile = ({ sources = [] }) => sources.some(isKeptInStep);
var wasInSharedFile = ({ sources = [] }) => sources.some((mark) => isKeptInStep(mark) || mark.startsWith(FORMER));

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
  return families.toSorted((a, b) => a.rank - b.rank || placeOf(a) - placeOf(b));
}
var quote = (text2) => JSON.stringify(visible(text2));
var contextOf = ({ context }) => context ? ` [context: ${quote(context)}]` : "";
function progressOf({ status, kind }) {
  if (status === "open") return "";
  if (kind === "question") return " (answered)";
  if (kind !== "criterion") return " (done, awaiting the user: do not redo)";
  return status === "done" ? " (met, awaiting the user: it must still hold)" : " (met and accepted: it must still hold)";
}
function statement(item) {
  const why = item.why ? ` (why: ${quote(item.why)})` : "";
  const said = isRule(item.id) && saidAt(item);
  return `${quote(item.text)}${why}${said ? ` (said ${day(said)})` : ""}${progressOf(item)}`;
}
function label({ id, kind, exception }) {
  const { replaces = [], amends = [] } = exception ?? {};
  const rules = [replaces, amends].flat().join(" and ");
  return `${id} ${KIND_LABELS[kind]}${rules && ` that wins over ${rules} in this task`}`;
}
function familyLines({ item, amendments }, isInGroup) {
  const lines = [
    `- ${label(item)}${isInGroup ? "" : contextOf(item)}: ${statement(item)}`,
    ...amendments.map(
      (each) => `  - ${label(each)} that amends ${each.amends} and wins over it${contextOf(each)}: ${statement(each)}`
    )
  ];
  return lines.map((line) => isInGroup ? `  ${line}` : line).join("\n");
}
var lineOfLoneItem = memoize((item) => familyLines({ item, amendments: [] }));
function linesOf(families) {
  const areGrouped = (one, other) => !!one?.item.context && one.item.context === other?.item.context && one.rank === other.rank;
  return families.map((family, at) => {
    if (!family.item.context && !family.amendments.length) return lineOfLoneItem(family.item);
    if (areGrouped(family, families[at - 1])) return familyLines(family, true);
    if (!areGrouped(family, families[at + 1])) return familyLines(family);
    const heading = `Context of the indented items: ${quote(family.item.context)}`;
    return `${heading}
${familyLines(family, true)}`;
  });
}
function endedLine(item) {
  const finished = item.status === "accepted" ? "finished and accepted" : item.status;
  const reason = item.replacedBy ? `replaced by ${item.replacedBy}` : finished;
  const ban = item.kind === "rejected" ? "no longer ruled out: " : "";
  return `- ${item.id}${contextOf(item)} ${quote(item.text)} (${ban}${reason})`;
}

// src/core/render/fit.ts
var FAMILY_BYTES = 4600;
var LEAST_LINE_BYTES = 16;
var bytesOf = (lines) => lines.length && byteLength(lines.join("\n")) + 1;
function strongestFirst(families) {
  const claims = families.map((family) => {
    const { item, amendments } = family;
    const said = Math.max(saidAt(item) ?? 0, ...amendments.map((each) => saidAt(each) ?? 0));
    const rank = isRule(item.id) ? 0 : family.rank;
    return { family, isImported: Number(!said), rank, said, serial: serialOf(item.id) };
  });
  return claims.sort(
    (a, b) => a.isImported - b.isImported || a.rank - b.rank || b.said - a.said || b.serial - a.serial
  ).map(({ family }) => family);
}
function fitFamilies(families, room) {
  const most = room / LEAST_LINE_BYTES;
  if (families.length <= most && bytesOf(linesOf(families)) <= room) return families;
  const isShort = (family) => !family.amendments.length || byteLength(familyLines(family)) <= FAMILY_BYTES;
  const wanted = strongestFirst(families).filter(isShort).slice(0, most);
  const places = new Map(wanted.map((family, place2) => [family, place2]));
  const first = (count) => families.filter((family) => (places.get(family) ?? count) < count);
  let [fits, tooMany] = [0, wanted.length + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (bytesOf(linesOf(first(count))) <= room) fits = count;
    else tooMany = count;
  }
  return first(fits);
}

// src/core/render/snapshot.ts
var EMPTY = { digest: "", text: "", ended: [], inForce: "" };
var UNREAD = {
  ...EMPTY,
  digest: "unread",
  text: "Not shown: items in an unreadable file."
};
var asLines = (...lines) => lines.filter(Boolean).join("\n");
var under = (heading, lines) => lines.length ? asLines(heading, ...lines) : "";

// src/core/render/summarize.ts
var LAYOUTS = {
  task: { heading: "This task", withdrawn: 20, finished: 5 },
  rules: { heading: "Project rules", withdrawn: 5, finished: 0 }
};
var LIST_BYTES = { all: 8500, withdrawn: 2100 };
function fitting(entries, room) {
  let used = 0;
  const firstTooMany = entries.findIndex(({ line }) => {
    used += bytesOf([line]);
    return used > room;
  });
  return firstTooMany < 0 ? entries : entries.slice(0, firstTooMany);
}
function shortHash(text2) {
  let hash = 2166136261;
  for (let at = 0; at < text2.length; at++) hash = Math.imul(hash ^ text2.charCodeAt(at), 16777619);
  return (hash >>> 2).toString(36).padStart(6, "0");
}
var sentenceHash = memoize(({ text: text2 }) => shortHash(sentenceOf(text2)));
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
  hash: sentenceHash(item),
  ...isRule(item.id) && wasInSharedFile(item) && { inFile: true }
});
function finishedWork(families, ended, most) {
  const accepted = familiesOf(ended.filter(({ status }) => status === "accepted"));
  const all = new Map(
    [...families.filter(({ rank }) => rank !== 0), ...accepted].filter(({ item }) => isFinished(item) && (isLive(item) || !lastChange(item)?.follows)).map((family) => [family.item, family])
  );
  const newest = newestFirst([...all.keys()]).slice(0, most);
  const isHeld = (item) => isLive(item) || item.kind === "criterion";
  const held = newest.filter(isHeld).map((item) => all.get(item));
  return { count: all.size, held, over: newest.filter((item) => !isHeld(item)) };
}
function nounFor({ kind, basis }) {
  if (kind === "question") return "open question";
  return basis === "agent" ? "agent assumption" : "finding";
}
function notShown(items, cut, finished) {
  const notTheUsers = items.filter(({ basis, status }) => basis !== "user" && status === "open");
  const counts = [
    cut && `${cut} more of the user's items`,
    finished && plural(finished, "finished item"),
    ...[...groupBy(notTheUsers, nounFor)].map(([noun, { length }]) => plural(length, noun))
  ].filter(Boolean);
  const advice = "Read them with mcp__intent_loop__intent_show.";
  return counts.length ? `Not shown: ${counts.join(", ")}. ${advice}` : "";
}
function render(list) {
  const layout = isTask(list) ? LAYOUTS.task : LAYOUTS.rules;
  const own = list.items.filter((item) => item.basis === "user");
  const families = inOrder(familiesOf(own.filter(isLive)), own);
  const unfinished = families.filter(({ item, rank }) => !isFinished(item) || rank === 0);
  const inForce = new Set(own.filter(isLive).map(sentenceHash));
  const isOver = (item) => !inForce.has(sentenceHash(item)) && (isStillInFile(item) || !lastChange(item)?.moved && !wasUndone(item));
  const ended = own.filter((item) => !isLive(item) && isOver(item));
  const finished = finishedWork(families, ended, layout.finished);
  for (const { item } of finished.held) inForce.add(sentenceHash(item));
  const lifted = newestFirst(ended.filter((it) => isStillInFile(it) || !isFinished(it)));
  const withdrawn = [
    ...lifted.filter(isStillInFile),
    ...lifted.filter((item) => !isStillInFile(item)).slice(0, layout.withdrawn)
  ].filter(isOver).map(toEnded);
  const held = finished.held.map((family) => ({ line: familyLines(family) }));
  const over = finished.over.map(toEnded);
  const reserved = bytesOf(fitting(withdrawn, LIST_BYTES.withdrawn).map(({ line }) => line));
  const shown = fitFamilies(unfinished, LIST_BYTES.all - reserved);
  const [lines, cut] = [linesOf(shown), unfinished.length - shown.length];
  const spare = cut ? reserved : LIST_BYTES.all - bytesOf(lines);
  const kept = new Set(fitting([...withdrawn, ...held, ...over], spare));
  const isKept = (entry) => kept.has(entry);
  const heldLines = held.filter(isKept).map(({ line }) => line);
  const finishedLeftOut = finished.count - [...held, ...over].filter(isKept).length;
  const isFirm = ({ rank }) => rank === 0;
  const firmCut = unfinished.filter(isFirm).length - shown.filter(isFirm).length;
  const firm = asLines(
    under(layout.heading, linesOf(shown.filter(isFirm))),
    notShown([], firmCut, 0)
  );
  const text2 = under(layout.heading, [...lines, ...heldLines]);
  const count = shown.length + heldLines.length;
  const counted = isTask(list) ? `${plural(count, "item")} of ${list.id}` : plural(count, "rule");
  const summary = {
    text: asLines(text2, notShown(list.items, cut, finishedLeftOut)),
    counted: count ? counted : void 0,
    ended: [...withdrawn, ...over].filter(isKept),
    inForce: [...inForce].join(" "),
    forHelper: isTask(list) ? firm : void 0
  };
  const isShown = new Set(shown);
  return { summary, unshown: unfinished.filter((it) => !isShown.has(it)).map((it) => it.item.id) };
}
var rendered = memoize(render);
var withDigest = (content) => ({
  digest: hmac("digest", JSON.stringify([content.name, content.text, content.ended])).slice(0, 12),
  ...content
});
var unshownIn = (list) => rendered(list).unshown;
function summarizeRules(rules) {
  const { summary } = rendered(rules);
  return summary.text || summary.ended.length ? withDigest(summary) : EMPTY;
}
function summarizeTask(task) {
  if (task.status === "closed") return null;
  const name = task.titleByAgent ? `${task.id} (started by the agent)${forkNote(task)}` : visible(taskName(task));
  const { revision } = task;
  const title = `, task ${name}, revision ${revision}`;
  return { ...withDigest({ name, ...rendered(task).summary }), revision, title };
}
var digestOf = memoize(
  (list) => (isTask(list) ? summarizeTask(list) : summarizeRules(list))?.digest ?? ""
);

// src/store/records/values.ts
var storedRules = (here) => ({
  data: here.data,
  folder: rulesFolder(here),
  schema: ItemList,
  summarize: summarizeRules
});
var storedTask = (here, id) => ({
  data: here.data,
  folder: taskFolder(here, id),
  schema: Task,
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
  /** One for each project, the newest last. */
  links: optional(array(ChatLink)),
  /** Oldest first. */
  periods: optional(array(TaskPeriod)),
  /** A fork has taken over its parent's periods. */
  forked: optional(boolean()),
  paused: optional(boolean()),
  /** The newest revision that it had when it was paused. */
  pausedAfter: optional(number()),
  /** The hashes of the turns that paused and unpaused it. */
  pausedIn: optional(string()),
  unpausedIn: optional(string())
});
var storedChat = (data, chat) => ({
  data,
  folder: `${chatsFolder(data)}/${chat}`,
  schema: ChatState,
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
  /** Of the name that joins the path and the remote. */
  address: optional(Hash)
});
var storedOwner = (here) => ({
  data: here.data,
  folder: `${projectFolder(here)}/owner`,
  schema: object({ seen: array(SeenAt) }),
  summarize: () => null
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
var isOpen = (here, task) => bestEffort(() => findTask(here, task)?.status === "open") ?? true;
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
  const tasks = onlyTask ? [readTask(here, onlyTask)] : [...readTasks(here, ({ message: message2 }) => problems.push(message2))].reverse();
  return { rules: rules instanceof Refusal ? NO_RULES : rules, tasks, problems };
}
var holdsData = ({ rules, tasks, problems }) => rules.items.length + tasks.length + problems.length > 0;

// src/store/project/locate.ts
function locate(store, cwd) {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  const own = fingerprintsOf(repository).flatMap((each) => each ? projectNamed(store, each) : []);
  const found = own.find((id) => existsSync(projectFolder({ data, project: id })));
  const project = found ?? own.at(-1);
  const head = readText(`${repository.pointer ?? repository.git}/HEAD`);
  const branch = hmac(key, head.startsWith("ref:") ? head : "");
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
  const config = readText(`${git}/config`).replace(/(^|\s)[#;].*|"/g, "");
  const section = config.match(/\[remote origin\][^[]*/i) ?? config.match(/\[remote [^[]*/i);
  const url = section?.[0].match(/\surl\s*=\s*(.*\S)/i)?.[1];
  return url?.replace(/^\w+:\/\/|[^/]*@|(\.git)?\/*$/g, "").replace(":", "/");
}

// src/operations/migration/adopt.ts
var Upgrade = object({
  /** A folder at the project's path is its own only if it was made by this time. */
  madeBy: optional(number()),
  /** While the project is being migrated: its new lists, and by id the files that they replace. */
  lists: optional(
    object({ rules: ItemList, tasks: array(Task), numbers: record(string(), number()) })
  )
});
var storedUpgrade = (here) => ({
  data: here.data,
  folder: `${projectFolder(here)}/upgrade`,
  schema: Upgrade,
  summarize: () => null
});
function awaitsFolder(here, bornAt2) {
  const madeBy = bestEffort(() => get(storedUpgrade(here))?.madeBy) ?? -1;
  const isClaimed = () => !!bestEffort(() => get(storedOwner(here))?.seen.length);
  return bornAt2 <= madeBy && !isClaimed() && holdsData(readContents(here));
}
function projectsToAdopt(store, here, folder) {
  if (!here.repository) return [];
  const { root, pointer = root } = here.repository;
  const paths = [root, root.charAt(0).toLowerCase() + root.slice(1), pointer, folder];
  const ids = new Set(paths.flatMap((path) => bestEffort(() => projectNamed(store, path)) ?? []));
  const bornAt2 = Math.floor(stat(root)?.birthtimeMs ?? 0);
  return [...ids].filter((project) => awaitsFolder({ data: store.data, project }, bornAt2));
}

// src/operations/migration/old-files.ts
function parseAnyFormat(line) {
  const { format, check: check2, value } = JSON.parse(line);
  if (format <= FORMAT && check2 === hmac("check", JSON.stringify(value))) return { format, value };
  throw fault("DAMAGED");
}
function readOld(folder, schema) {
  const number2 = reading(folder, () => newestOrThrow(folder));
  if (!number2) return { number: number2 };
  const content = bestEffort(() => readFileSync(numberedFile(folder, number2), "utf8"));
  if (content === void 0 && newestOrThrow(folder) !== number2) return readOld(folder, schema);
  const text2 = content ?? reading(folder, () => readFileSync(numberedFile(folder, number2), "utf8"));
  const parsed = bestEffort(() => {
    const { format, value } = parseAnyFormat(text2.trimEnd().split("\n").slice(1).at(-1));
    return { isOld: format < FORMAT, value: value === null ? void 0 : parse2(schema, value) };
  });
  return { number: number2, ...parsed ?? { isUnreadable: true } };
}
function replaceFile(stored, number2, value) {
  const { data, folder } = stored;
  try {
    while (newestOrThrow(folder) === number2)
      publish(data, folder, number2 + 1, encode(value, stored));
  } catch (error) {
    throw notSaved(data, error);
  }
  bestEffort(() => purge(folder));
}
function renew(stored, schema = stored.schema) {
  const { number: number2, isOld, value } = readOld(stored.folder, schema);
  if (isOld) replaceFile(stored, number2, value);
  else if (value !== void 0) bestEffort(() => purge(stored.folder));
}
function raiseKeyFormat(data, format) {
  const file = keyFile(data);
  const old = reading(file, () => parseAnyFormat(readFileSync(file, "utf8")));
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  try {
    if (old.format < format)
      writePrivate(temporary, withChecksum(JSON.stringify(old.value), format), { flush: true });
    if (old.format < format) renameSync(temporary, file);
  } catch (error) {
    throw notSaved(data, error);
  }
  return old.value;
}

// src/operations/migration/old-schema.ts
var rev = optional(number(), 0);
var compactedAt = optional(number(), 0);
var arrayOf = (entries) => optional(array(object(entries)));
var Entry = object({
  ...HistoryEntry.entries,
  rev,
  holder: optional(string()),
  addsWhy: optional(boolean())
});
var OldItem = object({
  ...Item.entries,
  history: pipe(array(Entry), minLength(1, "must not be empty")),
  /** A task's item that every other chat read too, unless the user had declined that. */
  standing: optional(boolean()),
  asRule: optional(string()),
  /** A rule that had no yes, and held only for these holders. */
  heldBy: optional(array(string())),
  /** Unconfirmed changes of a rule's status, oldest first. */
  proposals: optional(array(Entry))
});
var listFields = {
  items: array(OldItem),
  revision: optional(number()),
  /** `told` is today's `chatRevision`. */
  writes: arrayOf({ ...Authorship.entries, compactedAt, told: optional(number()) }),
  runs: arrayOf({ ...Check.entries, rev })
};
var OldRules = object({ ...ItemList.entries, ...listFields });
var OldTask = object({
  ...Task.entries,
  ...listFields,
  worktree: optional(string(), ""),
  history: arrayOf({ ...TaskChange.entries, rev }),
  checks: arrayOf({ ...Check.entries, rev })
});
var OldChat = pipe(
  object({
    ...ChatState.entries,
    link: optional(ChatLink),
    stretches: arrayOf({ ...TaskPeriod.entries, compactedAt })
  }),
  transform(({ link: link2, stretches, ...state }) => {
    if (!link2) return { periods: stretches, ...state };
    const period = { revision: 0, at: 0, compactedAt: 0, project: link2.project, task: link2.task };
    return { ...state, links: [link2], periods: [period] };
  })
);

// src/core/items/draft.ts
var Draft = class {
  /** The list before any edit. */
  list;
  /** The revision that the edits will be stored at. */
  rev;
  next;
  #items = /* @__PURE__ */ new Map();
  #byStatement = /* @__PURE__ */ new Map();
  #byBase = /* @__PURE__ */ new Map();
  constructor(list) {
    this.list = list;
    this.rev = nextRevision(list);
    this.next = list.next;
    for (const item of list.items) this.put(item);
  }
  get size() {
    return this.#items.size;
  }
  get items() {
    return [...this.#items.values()];
  }
  get(id) {
    return this.#items.get(id);
  }
  /** @throws If the list has no such item. */
  find(id) {
    return this.get(id) ?? noSuchItem(id);
  }
  /** Adds an item, or stores a change to one. Its words, and what it amends, never change. */
  put(item) {
    if (!this.#items.has(item.id)) {
      addToGroup(this.#byStatement, keyOf(item), item.id);
      if (item.amends) addToGroup(this.#byBase, item.amends, item.id);
    }
    this.#items.set(item.id, item);
  }
  /** The items that have a statement's words, ended or not, whatever they amend. */
  saying(statement2) {
    return (this.#byStatement.get(keyOf(statement2)) ?? []).map((id) => this.find(id));
  }
  /** The live items, other than itself, that say the same as an item. */
  twinsOf(item) {
    const isTwin = (other) => other.id !== item.id && isSameStatement(other, item);
    return this.saying(item).filter((other) => isLive(other) && isTwin(other));
  }
  /** An item's amendments, and theirs in turn. Each comes after the item that it amends. */
  amendmentsOf(id) {
    const ids = [id];
    for (const base of ids) ids.push(...this.#byBase.get(base) ?? []);
    return ids.slice(1).map((each) => this.find(each));
  }
  /** Has an item's amendments end or return with it. */
  updateAmendmentsOf(id) {
    for (const item of this.amendmentsOf(id))
      this.put(following(item, this.find(item.amends), this.rev));
  }
};
function edited(list, edit) {
  const draft = new Draft(list);
  edit(draft);
  const changed = withItems(list, draft.items);
  return changed === list ? list : { ...changed, next: draft.next };
}

// src/operations/migration/pending.ts
var UNCONFIRMED_ENDING = "Never confirmed, so the rule holds: it was to be";
function changesTo(rule) {
  const setsStatus = (entry) => survives(entry) && !["restated", "confirmed"].includes(entry.change);
  const since = rule.history.findLast(setsStatus)?.rev ?? 0;
  const recent2 = rule.proposals?.filter(({ rev: rev2 }) => rev2 >= since) ?? [];
  const last = new Map(recent2.map((change2) => [change2.holder, change2])).values();
  return [...last].filter(({ change: change2, by }) => change2 !== rule.status || by !== rule.replacedBy);
}
var ownHolders = (rule) => rule.heldBy ?? changesTo(rule).flatMap(
  ({ change: change2, holder = [] }) => change2 === "open" && !isLive(rule) ? holder : []
);
var holdersOf = ({ items }) => [...new Set(items.flatMap(ownHolders))];
function withOwnItems(task, holder, old, moved) {
  const held = old.items.filter((rule) => ownHolders(rule).includes(holder));
  const ids = new Map(held.map(({ id }, at) => [id, `${task.id}.${task.next + at}`]));
  const own = (id) => ids.get(id) ?? id;
  const changeTo = (rule) => changesTo(rule).find((change2) => change2.holder === holder);
  const inTask2 = ({ at, rev: rev2, change: change2, basis, note, by }) => {
    const told = old.writes?.find((write) => write.rev === rev2)?.told ?? 0;
    return { at, rev: Math.min(told, task.revision), change: change2, basis, note, by: by && own(by) };
  };
  const correctedBy = (id) => {
    const rules = old.items.filter((rule) => !rule.heldBy && changeTo(rule)?.by === id);
    return rules.length ? { pending: true, exception: { replaces: rules.map((it) => it.id) } } : {};
  };
  const copy = (rule) => {
    const { id, text: text2, kind, basis, context, why, unmasked, exact, command } = rule;
    const [first, change2] = [rule.history[0], changeTo(rule)];
    const said = rule.heldBy ? rule.history.find((it) => survives(it) && it.holder === holder) ?? first : change2;
    const amends = rule.amends && own(rule.amends);
    const ofRule = amends && isRule(amends) ? { amends } : void 0;
    const { exception } = correctedBy(id);
    const recorded = {
      ...inTask2({ ...said, change: "recorded", basis }),
      ...{ why, pending: true, exception: (exception ?? ofRule) && { ...exception, ...ofRule } },
      replaces: rule.replaces?.map(own).filter((each) => !isRule(each))
    };
    const last = change2 ?? {
      ...rule.history.findLast(survives) ?? first,
      change: rule.status,
      by: rule.replacedBy
    };
    const item = { id: own(id), text: text2, kind, basis, context, unmasked, exact, command };
    const history = last.change === "open" ? [recorded] : [recorded, { ...inTask2(last), basis }];
    return withHistory(
      { ...item, amends: ofRule ? void 0 : amends, status: "open", history },
      history
    );
  };
  const relink = (item) => {
    const history = item.history.map(
      (entry) => ({ ...entry, by: entry.by && own(entry.by) })
    );
    return withHistory(
      item,
      history.with(0, { ...history[0], ...correctedBy(item.id) })
    );
  };
  for (const { id } of held.filter((rule) => rule.heldBy && !moved.has(rule.id)))
    moved.set(id, own(id));
  const [checks, runs] = [task.checks, task.runs].map(
    (all) => all?.map(
      (check2) => ids.has(check2.id) ? { ...check2, id: own(check2.id), rulesRev: void 0 } : check2
    )
  );
  const items = [...task.items.map(relink), ...held.map(copy)];
  return { ...task, next: task.next + held.length, items, checks, runs };
}
function movePending(old, rules, tasks) {
  const moved = /* @__PURE__ */ new Map();
  const withChanges = old.items.flatMap(changesTo).flatMap(({ holder = [] }) => holder);
  for (const holder of /* @__PURE__ */ new Set([...holdersOf(old), ...withChanges])) {
    const task = tasks.get(holder);
    if (task) tasks.set(holder, withOwnItems(task, holder, old, moved));
  }
  return edited(rules, (draft) => {
    const add = (id, entry) => draft.put(withEntry(draft.find(id), { ...entry, rev: rules.revision }));
    for (const rule of old.items) {
      const [at, by] = [rule.history.at(-1)?.at ?? 0, moved.get(rule.id)];
      if (rule.heldBy)
        add(rule.id, { at, change: "replaced", basis: "user", by, moved: true, pending: true });
      else
        for (const ending of changesTo(rule).filter((it) => !it.by && it.change !== "open")) {
          const note = `${UNCONFIRMED_ENDING} ${ending.change}. ${ending.note ?? ""}`.trim();
          add(rule.id, { at: ending.at, change: "restated", basis: "agent", note });
        }
    }
  });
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

// src/operations/migration/standing.ts
var isStanding = (item) => !!item.standing && isInForce(item) && !item.amends && item.asRule !== "declined";
function addRule(rules, item, revOf) {
  const [twin] = isLive(item) ? rules.twinsOf(item) : [];
  const history = item.history.map((entry) => ({
    ...entry,
    rev: revOf(entry.rev),
    undone: entry.undone && revOf(entry.undone),
    pending: void 0,
    exception: void 0,
    passing: entry.change === "recorded" || void 0
  }));
  if (twin) {
    const { at = 0, rev: rev2 = 0 } = lastChange({ ...item, history }) ?? {};
    const saidAgain = withEntry(twin, { at, rev: rev2, change: "restated", basis: "user" });
    rules.put({ ...saidAgain, command: twin.command ?? item.command });
    return twin.id;
  }
  const id = `p${rules.next++}`;
  rules.put(withHistory({ ...item, id, sources: void 0, fileCommands: void 0 }, history));
  return id;
}
function moveStanding(old, rules, tasks) {
  const writes = [...rules.writes ?? []];
  let { revision } = rules;
  const moveOutOf = (task, ids, list) => {
    const revs = /* @__PURE__ */ new Map();
    const revOf = (rev2) => {
      if (revs.has(rev2)) return revs.get(rev2);
      const write = task.writes?.find((each) => each.rev === rev2);
      revs.set(rev2, ++revision);
      if (write) writes.push({ ...write, rev: revision, chatRevision: write.chatRevision ?? rev2 });
      return revision;
    };
    const ruleOf = /* @__PURE__ */ new Map();
    const rest = edited(task, (draft) => {
      for (const id of ids) {
        const family = [
          draft.find(id),
          ...draft.amendmentsOf(id).filter((it) => it.basis === "user")
        ];
        const isCopy = family.filter(isLive).every((it) => serialOf(it.id) < (task.copiedUpTo ?? 0));
        if (isCopy && !list.twinsOf(draft.find(id)).length) continue;
        for (const item of isCopy ? family.slice(0, 1) : family) {
          const by = addRule(list, { ...item, amends: ruleOf.get(item.amends) }, revOf);
          const moving = { at: item.history.at(-1)?.at ?? 0, rev: 0, by, moved: true };
          draft.put(withEntry(item, { ...moving, change: "replaced", basis: "user" }));
          ruleOf.set(item.id, by);
        }
        draft.updateAmendmentsOf(id);
      }
    });
    const follow = (check2) => ({ ...check2, id: ruleOf.get(check2.id) ?? check2.id });
    return { ...rest, checks: task.checks?.map(follow), runs: task.runs?.map(follow) };
  };
  const moved = edited(rules, (draft) => {
    for (const { id, items } of old) {
      const ids = items.filter(isStanding).map((item) => item.id);
      if (ids.length) tasks.set(id, moveOutOf(tasks.get(id), ids, draft));
    }
  });
  return { ...moved, revision, writes: writes.length ? writes : void 0 };
}

// src/operations/migration/upgrade-lists.ts
function fullHistory(item) {
  const history = item.history.map(({ holder: _, addsWhy: __, ...entry }) => entry);
  const fill2 = (at, fields) => {
    if (history[at]) history[at] = { ...fields, ...history[at] };
  };
  const lastWhere = (test) => item.history.findLastIndex((entry) => survives(entry) && test(entry));
  const reasonAt = lastWhere(({ change: change2, addsWhy }) => change2 === "promoted" || addsWhy);
  if (item.why && !history.some(({ why }) => why === item.why))
    fill2(Math.max(0, reasonAt), { why: item.why });
  const promotion = history.find(({ change: change2 }) => change2 === "promoted");
  if (promotion?.note) fill2(0, { why: promotion.note.replace(EARLIER_REASON, "") });
  const named = history.flatMap(({ replaces: replaces2 = [] }) => replaces2);
  const replaces = item.replaces?.filter((id) => !named.includes(id));
  if (replaces?.length) fill2(0, { replaces });
  if (item.replacedBy)
    fill2(
      lastWhere(({ change: change2 }) => change2 === "replaced"),
      { by: item.replacedBy }
    );
  return history;
}
function upgradeList(list) {
  const files = list.files?.map(({ id }) => id) ?? [];
  const isSound = (mark) => mark === OWN || mark.startsWith(copiedFrom("")) || files.includes(mark);
  const upgrade = (old) => {
    const { standing: _, asRule: __, heldBy: ___, proposals: ____, ...item } = old;
    const sources = item.sources?.some(isSound) ? item.sources.filter(isSound) : void 0;
    return withHistory({ ...item, sources }, fullHistory(old));
  };
  const writes = list.writes?.map(({ told, ...write }) => ({ chatRevision: told, ...write }));
  return { ...list, revision: list.revision ?? 0, items: list.items.map(upgrade), writes };
}
function completeTask(task, rules) {
  const isOwn = ({ history }) => (history[0]?.at ?? 0) >= task.startedAt;
  const firstOwn = task.items.find(isOwn)?.id;
  const copiedUpTo = task.copyOf && (task.copiedUpTo ?? (firstOwn ? serialOf(firstOwn) : task.next));
  const complete = (check2) => {
    if (!isRule(check2.id) || check2.rulesRev !== void 0) return check2;
    const family = [rules.get(check2.id) ?? [], rules.amendmentsOf(check2.id)].flat();
    const seen = family.flatMap(({ history }) => history).filter(({ at }) => at <= check2.at);
    return { ...check2, rulesRev: Math.max(0, ...seen.map(({ rev: rev2 }) => rev2)) };
  };
  return { ...task, copiedUpTo, checks: task.checks?.map(complete) };
}
function upgradeLists(oldRules, oldTasks, lastSerial, worktree) {
  const tasks = new Map(oldTasks.map((task) => [task.id, upgradeList(task)]));
  let [rules, serial] = [upgradeList(oldRules), lastSerial];
  for (const holder of holdersOf(oldRules).filter((each) => !tasks.has(each))) {
    const start2 = { title: UNTITLED, worktree, startedAt: Date.now(), startedBy: holder };
    tasks.set(holder, emptyTask(`t${++serial}`, start2));
  }
  rules = movePending(oldRules, rules, tasks);
  rules = moveStanding(oldTasks, rules, tasks);
  const draft = new Draft(rules);
  const used = [...tasks.values()].filter(
    (task) => task.items.length || serialOf(task.id) <= lastSerial
  );
  return { rules, tasks: used.map((task) => completeTask(task, draft)) };
}

// src/operations/migration/migrate.ts
var BEING_MIGRATED = FORMAT - 0.5;
var Recent = array(object({ task: string(), chat: string(), at: number() }));
var OldOwner = object({ madeBy: optional(number(), -1) });
function planProject(here, key, isPointedAt) {
  const ids = taskIds(here).reverse();
  const rules = readOld(storedRules(here).folder, OldRules);
  const tasks = ids.map((id) => readOld(storedTask(here, id).folder, OldTask));
  if (rules.isUnreadable || ![rules, ...tasks].some(({ isOld }) => isOld)) return void 0;
  const lists = upgradeLists(
    { revision: rules.number, ...rules.value ?? NO_RULES },
    tasks.flatMap(({ value, number: number2 }) => value ? { revision: number2, ...value } : []),
    serialOf(ids.at(-1) ?? "t0"),
    hmac(key, "")
  );
  const ofRules = lists.rules.items.flatMap(({ history }) => history.map(({ at }) => at));
  const lastWrite = [...ofRules, ...lists.tasks.map(changedAt)].reduce((a, b) => Math.max(a, b), 0);
  const noted = readOld(storedOwner(here).folder, OldOwner).value?.madeBy;
  const madeBy = noted ?? (isPointedAt ? 0 : lastWrite);
  const numbers = Object.fromEntries(tasks.map(({ number: number2 }, at) => [ids[at], number2]));
  return { madeBy, lists: { ...lists, numbers: { ...numbers, p: rules.number } } };
}
function linkStarter({ data, project }, { id, title, startedBy, worktree }) {
  if (title !== UNTITLED || !startedBy || !OUR_NAMES.hash.test(startedBy)) return;
  bestEffort(
    () => update(storedChat(data, startedBy), (state = {}) => {
      const { links = [], periods = [] } = state;
      if (periods.some((period2) => period2.project === project && period2.task === id)) return state;
      const period = {
        revision: periods.at(-1)?.revision ?? 0,
        at: 0,
        compactedAt: 0,
        project,
        task: id
      };
      const others = links.filter((link2) => link2.project !== project);
      return {
        ...state,
        links: [...others, { project, worktree, task: id }],
        periods: [...periods, period]
      };
    })
  );
}
function migrateLists(here, key, isPointedAt) {
  const stored = storedUpgrade(here);
  const { lists } = update(stored, (now) => {
    const plan2 = now?.lists ? void 0 : planProject(here, key, isPointedAt);
    return plan2 ? { ...plan2, madeBy: now ? now.madeBy : plan2.madeBy } : now;
  }) ?? {};
  if (lists) {
    for (const task of withProgress("Upgrading tasks", lists.tasks)) {
      replaceFile(storedTask(here, task.id), lists.numbers[task.id] ?? 0, task);
      linkStarter(here, task);
    }
    for (const id of taskIds(here)) renew(storedTask(here, id));
    replaceFile(storedRules(here), lists.numbers.p ?? 0, lists.rules);
    update(stored, (now) => now && { madeBy: now.madeBy });
  }
  purge(stored.folder);
}
function moveRecentToUses(here) {
  const folder = `${projectFolder(here)}/recent`;
  const uses = keys(folder, OUR_NAMES.hash).flatMap(
    (worktree) => (readOld(`${folder}/${worktree}`, Recent).value ?? []).map((use) => ({ ...use, worktree }))
  );
  const log = asLog(uses.sort((a, b) => a.at - b.at));
  if (log) writePrivate(usesFile(here.data, here.project), log, { flag: "a" });
  removeOurs(folder);
}
function migrate(data) {
  const key = raiseKeyFormat(data, BEING_MIGRATED);
  const places = placeHashes(data).map((hash) => storedPlace(data, hash));
  for (const place2 of places) renew(place2);
  renew(storedSettings(data));
  for (const chat of withProgress("Upgrading chats", chatIds(data)))
    renew(storedChat(data, chat), OldChat);
  const pointedAt = new Set(places.map((place2) => bestEffort(() => get(place2))));
  for (const project of projectIds(data)) {
    const here = { data, project };
    migrateLists(here, key, pointedAt.has(project));
    renew(storedOwner(here));
    moveRecentToUses(here);
    removeOurs(`${projectFolder(here)}/home`);
  }
  removeOurs(`${data}/standing`, [/^t\d+\.[\da-f]{12}$/]);
  for (const name of namesIn(data).filter((each) => /^erasing-[\da-f]{16}\.tmp$/.test(each)))
    removeStore(`${data}/${name}`);
  raiseKeyFormat(data, FORMAT);
}

// src/operations/maintenance/data-folder.ts
function openStore(data) {
  const store = orRefusal(() => openCurrentStore(data));
  if (!(store instanceof Refusal)) return store;
  if (store.code !== "older_format") throw store;
  migrate(data);
  return openCurrentStore(data);
}
function maintain(data) {
  if (!isOurs(data)) return;
  bestEffort(() => openStore(data));
  expire(data);
}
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

// src/operations/maintenance/settings.ts
function readSettings(data) {
  if (!isUnused(data)) openStore(data);
  const { track = "asked", notices = "on" } = get(storedSettings(data)) ?? {};
  return { track, notices };
}

// src/server/caller/identify.ts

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
var readLog = (data, chat) => reading(`This chat's log in ${data}`, () => readEntries(logFile(data, chat)));
var readState = (data, chat) => get(storedChat(data, chat)) ?? {};
function linkedTask(state, here) {
  const link2 = state.links?.find(({ project }) => project === here.project);
  return link2 && isOpen(here, link2.task) ? link2.task : void 0;
}
var parentMemory = ({ data, parent }) => parent ? bestEffort(() => recall(readLog(data, parent))) : void 0;
function withDerivedFields(chat) {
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
  return withDerivedFields({
    ...store,
    ...origin,
    state,
    here,
    log: readLog(store.data, origin.id)
  });
}
function changeState(chat, change2) {
  const state = update(storedChat(chat.data, chat.id), (stored) => {
    const changed = change2(stored ?? {});
    return JSON.stringify(changed) === JSON.stringify(stored ?? {}) ? stored : changed;
  });
  return withDerivedFields({ ...chat, state: state ?? {} });
}
function addToLog(chat, entry) {
  const file = logFile(chat.data, chat.id);
  try {
    retry(() => appendEntry(file, entry));
  } catch (error) {
    throw notSaved(chat.data, error);
  }
  if (chat.log.length >= CHAT_ENTRIES.most) bestEffort(() => trimLog(file));
  return withDerivedFields({ ...chat, log: [...chat.log, { ...entry, at: Date.now() }] });
}
var isSideChat = (chat) => !!chat.parent && !!(chat.isSide || chat.memory.ephemeral);

// src/operations/project/find-project.ts
var SIGHTINGS_KEPT = 50;
var newProjectId = () => randomBytes(12).toString("hex");
var hasData = ({ data }, project) => !!bestEffort(() => stat(projectFolder({ data, project })));
function findProject(store, folder) {
  const record4 = `The record of which project ${folder} belongs to`;
  const found = reading(record4, () => locate(store, folder));
  const [adopted] = hasData(store, found.project) ? [] : projectsToAdopt(store, found, folder);
  const here = { ...found, project: adopted ?? found.project };
  if (!hasData(store, here.project)) return here;
  const names = hashedNames(store.key, here.repository);
  const isKnown = !names.address && bestEffort(() => pointerOf(store, names.folder));
  if (adopted || !isKnown) rememberPlace(store, here);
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
  const isLeft = ({ git, address }) => !!git && git === now.git && address !== now.address;
  const seen = get(storedOwner(here))?.seen ?? [];
  const isSame = (other) => JSON.stringify(other) === JSON.stringify(now);
  if (seen.some(isSame)) return;
  for (const { address } of seen.filter(isLeft)) {
    if (address && projectOf(store, address) === here.project)
      point(store, address, newProjectId());
  }
  update(storedOwner(here), (owner) => {
    const others = (owner?.seen ?? []).filter((other) => !isSame(other)).map((other) => isLeft(other) ? { path: other.path } : other);
    return { seen: [...others, now].slice(-SIGHTINGS_KEPT) };
  });
}
function claimFolder(store, here, overrules) {
  const { repository, project } = here;
  if (!repository) return;
  const { folder, git, address } = hashedNames(store.key, repository);
  const ofGit = git && projectOf(store, git);
  const ownsGit = !!ofGit && (overrules || ofGit === project || !hasData(store, ofGit));
  if (ownsGit) point(store, git, project);
  point(store, address, project);
  if (!ownsGit || folder === git) point(store, folder, project);
  else if (folder && (overrules || (pointerOf(store, folder) ?? project) === project))
    point(store, folder, newProjectId());
  noteSighting(store, here, { path: hmac(store.key, repository.root), git, address });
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
  const parse3 = (json) => {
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
    const frame = json.trim() || bytes > MESSAGE_LIMIT.bytes ? parse3(json) : void 0;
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
function rpcError(kind, message2) {
  return { error: { code: RPC_ERROR[kind], message: message2 } };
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
var withVersion = (message2) => ({ jsonrpc: "2.0", ...message2 });
function serve(handle, sendLine) {
  const questions = /* @__PURE__ */ new Map();
  const running = /* @__PURE__ */ new Set();
  let asked = 0;
  let connected = true;
  const writeLine = (value) => {
    if (!sendLine(`${JSON.stringify(value)}
`)) connected = false;
  };
  const send2 = (message2) => writeLine(withVersion(message2));
  const settle = (id, result) => {
    questions.get(id)?.answer(result);
    questions.delete(id);
  };
  const respond = async (caller, method, params) => {
    const ask = (question, fields) => new Promise((answer) => {
      if (!connected) return answer(void 0);
      const id = `ask-${++asked}`;
      questions.set(id, { caller, answer });
      send2({ id, method: question, params: fields });
    });
    const request = { caller };
    running.add(request);
    const reply = await handle(method, params, ask).catch(() => FAILED);
    return running.delete(request) ? { id: caller, ...reply } : void 0;
  };
  const cancel = (caller) => {
    for (const request of running) if (request.caller === caller) running.delete(request);
    for (const [id, question] of questions) {
      if (question.caller !== caller) continue;
      send2({ method: "notifications/cancelled", params: { requestId: id } });
      settle(id);
    }
  };
  const receive = async (message2) => {
    const { id, method } = message2;
    const params = message2.params ?? {};
    if (method === void 0 && ("result" in message2 || "error" in message2)) {
      settle(id, message2.result);
      return void 0;
    }
    if (message2.jsonrpc !== "2.0" || typeof method !== "string")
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
    if (!connected) for (const id of questions.keys()) settle(id);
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

// src/core/render/changes.ts
var QUOTES = { characters: 300, least: 50, count: 6 };
function verbFor(before, after) {
  const isNew = !before || before.basis !== after.basis || before.pending !== after.pending;
  if (isNew) return after.pending ? "pending" : "recorded";
  if (before.passing !== after.passing) return "confirmed";
  if (before.status === after.status) return void 0;
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}
function changesIn(before, after) {
  const earlier = new Map(before.items.map((item) => [item.id, item]));
  return after.items.filter((item) => item !== earlier.get(item.id)).flatMap((item) => {
    const verb = verbFor(earlier.get(item.id), item);
    return verb ? { item, verb } : [];
  });
}
function actionOf({ item, verb }) {
  if (!["recorded", "pending", "confirmed"].includes(verb)) return verb;
  if (item.basis !== "user") return "noted, not as your words";
  if (item.pending) return "noted for this task only, until you confirm it as a rule";
  if (isConfirmedRule(item)) return "confirmed as a rule";
  return isRule(item.id) ? "noted for this repository" : "noted";
}
function quoteOf({ text: text2, context, kind }, room) {
  const about = context && text2.length < room / 2 ? ` (${shorten(context, room / 2)})` : "";
  return `${kind === "rejected" ? "not " : ""}"${shorten(text2, room)}"${about}`;
}
function tellOf(all) {
  const changes = [...new Map(all.map((change2) => [change2.item.id, change2])).values()].filter(({ item }) => !lastChange(item)?.moved && !lastChange(item)?.follows).sort((a, b) => Number(isRule(b.item.id)) - Number(isRule(a.item.id)));
  if (!changes.length) return void 0;
  const quoted = changes.slice(0, QUOTES.count);
  const room = Math.max(QUOTES.least, Math.floor(QUOTES.characters / quoted.length));
  const parts = [...groupBy(quoted, actionOf)].map(
    ([action, group]) => `${action}: ${group.map(({ item }) => quoteOf(item, room)).join(", ")}`
  );
  const more = changes.length - quoted.length;
  return `Intent Loop ${parts.join("; ")}${more ? `; and ${more} more` : ""}.`;
}

// src/core/render/wording.ts
var PASS_ON = "Pass any change on to the subagents that you have started.";
var SYNC_REQUEST = `Intent Loop: this chat was rewound or forked. Only you can see where.
Before anything else, call mcp__intent_loop__intent_sync({revision}) and read its reply.
Pass the highest revision that you can still see in an Intent Loop note or reply, or {} if none.`;

// src/core/items/change-status.ts
var VERBS = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop"
};
function requireYes({ id }, warrant, actor) {
  if (warrant === "yes" || !actor.chat) return;
  const message2 = `A change to the rule ${id} needs the user's yes, so nothing was changed.`;
  throw new Refusal("not_confirmed", message2, "Repeat the call to ask them.");
}
function requireAuthority(draft, item, change2, actor) {
  const { status, basis, warrant } = change2;
  if (status === "accepted") requireUser(item, basis, "accept");
  const isProgress = status === "done" || status === "open" && item.status === "done";
  if (isProgress && !isRule(item.id)) return;
  const followers = draft.amendmentsOf(item.id).filter((it) => isLive(it) !== isLive({ status }));
  for (const each of [item, ...followers]) {
    if (each.basis === "user") requireUser(each, basis, VERBS[status]);
    const weakensConfirmed = isConfirmedRule(each) && isLive(each) && status !== "open";
    const revivesRule = isRule(each.id) && !isLive(each) && status === "open";
    if (weakensConfirmed || revivesRule) requireYes(each, warrant, actor);
  }
}
function requireSense(draft, item, status) {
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
  const base = draft.get(item.amends);
  if (base && !isLive(base) && !wasUndone(base))
    refuse(`amends ${base.id}, which has ended. Reopen that item.`);
  const [twin] = draft.twinsOf(item);
  if (twin) refuse(`says the same as ${twin.id}, which is live. Use that item.`);
}
function isSaidAlready(draft, item, actor) {
  const last = item.history.findLast((entry) => survives(entry) && entry.change !== "promoted");
  if (!last || last.follows) return false;
  if (isRule(item.id) && isLive(item) && day(last.at) !== day(actor.at)) return false;
  const author = draft.list.writes?.findLast(({ rev: rev2 }) => rev2 === last.rev);
  const isOwn = author?.chat === actor.chat && author?.cutAt === (actor.cutAt ?? author?.cutAt);
  return (last.basis === "user" || last.change === "recorded") && (!author || isOwn);
}
function repeatStatus(draft, item, request, actor) {
  const { status, basis, note, by, moved, warrant } = request;
  const isUsers = basis === "user" && item.basis === "user";
  if (isRule(item.id) && status === "open" && !warrant) return;
  const isNewNote = !!note && note !== lastChange(item)?.note;
  if (!isNewNote && (!isUsers || isSaidAlready(draft, item, actor))) return;
  const change2 = basis !== "user" || isUsers && status === "open" ? "restated" : status;
  const entry = { at: actor.at, rev: draft.rev, change: change2, basis, by, moved };
  draft.put(withEntry(item, { ...entry, note: isNewNote ? note : void 0 }));
}
function setStatus(draft, id, entry) {
  draft.put(withEntry(draft.find(id), { ...entry, rev: draft.rev }));
  draft.updateAmendmentsOf(id);
}
var moveInto = (draft, id, by, at) => setStatus(draft, id, { at, change: "replaced", basis: "user", by, moved: true });
function changeStatus(draft, request, actor) {
  const { id, status, basis, note, by, moved } = request;
  const item = draft.find(id);
  if (item.status === status && item.replacedBy === by) {
    repeatStatus(draft, item, request, actor);
    return;
  }
  requireAuthority(draft, item, request, actor);
  requireSense(draft, item, status);
  const cites = status === "accepted" || status === "open" ? actor.cites : void 0;
  setStatus(draft, id, { at: actor.at, change: status, basis, note, moved, by, cites });
}
function warningOnReopening(before, others) {
  const byId = new Map(others.map((item) => [item.id, item]));
  const successor = laterWordings(before, (id) => byId.get(id)).at(-1);
  if (!successor || !isLive(successor)) return [];
  return [
    `${successor.id}, which replaced ${before.id}, is in force too. Drop it if only one should hold.`
  ];
}

// src/core/history/undo.ts
var isCorrection = ({ change: change2, by, follows }) => change2 === "replaced" && !!by && !follows;
var outlastsCuts = (item, { change: change2 }) => isConfirmedRule(item) && change2 !== "restated";
var isCutOut = (item, entry, cut) => !outlastsCuts(item, entry) && cut.isRemoved(listIdOf(item.id), entry.rev);
function correctionHolds(old, entry, cut, path = []) {
  const isRemoved = isCutOut(old, entry, cut);
  const heir = cut.items.get(entry.by);
  if (!heir || path.includes(heir) || outlastsCuts(old, entry)) return !isRemoved;
  const task = cut.lists.filter(isTask).find(({ id }) => id === listIdOf(old.id));
  const namesOld = ({ replaces }) => !!replaces?.some((id) => ownId(task, id) === old.id);
  const isSameList = listIdOf(heir.id) === listIdOf(old.id);
  const onHeir = isSameList ? entry : heir.history.findLast(namesOld);
  const first = isRemoved ? onHeir?.rev : heir.history.find(namesOld)?.rev ?? 0;
  if (first === void 0) return false;
  const speaksOfHeir = (each) => isStatement(each) || !!entry.moved && each.basis === "user" && !each.follows;
  return heir.history.filter((each) => survives(each) && each.rev >= first).some(
    (each) => isCorrection(each) ? correctionHolds(heir, each, cut, [...path, old]) : speaksOfHeir(each) && !isCutOut(heir, each, cut)
  );
}
function undoItem(item, cut, rev2) {
  const goes = (entry) => survives(entry) && (isCorrection(entry) ? !correctionHolds(item, entry, cut) : isCutOut(item, entry, cut));
  if (!item.history.some(goes)) return item;
  const flagged = item.history.map((entry) => goes(entry) ? { ...entry, undone: rev2 } : entry);
  return withHistory(item, [...flagged, { at: cut.at, rev: rev2, change: "undone", basis: "user" }]);
}
function mergeWithTwin(draft, item, at) {
  const [live] = draft.twinsOf(item);
  if (!live) {
    const endedLater = (twin) => isSameStatement(twin, item) && (lastChange(twin)?.rev ?? 0) > (lastChange(item)?.rev ?? 0) && lastChange(twin)?.basis === "user" && !wasUndone(twin) && twin.replacedBy !== item.id;
    const ended = draft.saying(item).findLast(endedLater);
    if (ended) moveInto(draft, item.id, ended.id, at);
    return;
  }
  const mayGo = (one, other) => (one.basis !== "user" || other.basis === "user") && (!isConfirmedRule(one) || isConfirmedRule(other)) && !draft.amendmentsOf(one.id).some(isLive);
  const [goes, stays] = mayGo(item, live) ? [item, live] : [live, item];
  if (mayGo(goes, stays)) moveInto(draft, goes.id, stays.id, at);
}
var flagging = (entries, isRemoved, rev2) => entries?.map(
  (entry) => !entry.undone && isRemoved(entry.rev) ? { ...entry, undone: rev2 } : entry
);
function undoTask(task, isRemoved) {
  const own = [...task.history ?? [], ...task.checks ?? []];
  if (!own.some(({ undone, rev: rev2 }) => !undone && isRemoved(rev2))) return task;
  const history = flagging(task.history, isRemoved, nextRevision(task)) ?? [];
  const before = (field) => {
    const changes = history.filter((entry) => entry[field] !== void 0);
    return changes[changes.findLastIndex(({ undone }) => !undone) + 1];
  };
  const { title = task.title, titleByAgent } = before("title") ?? task;
  const isAbandoned = history.some(({ started, undone }) => started && undone) && !task.items.some(isLive) && (task.writes ?? []).every(({ rev: rev2 }) => isRemoved(rev2));
  const status = isAbandoned ? "closed" : before("status")?.status ?? task.status;
  return {
    ...task,
    title,
    titleByAgent,
    status,
    history,
    checks: flagging(task.checks, isRemoved, nextRevision(task))
  };
}
function undo(list, removal) {
  const lists = [list, ...removal.lists.filter(({ id }) => id !== list.id)];
  const items = new Map(lists.flatMap((each) => each.items.map((item) => [item.id, item])));
  let result = edited(list, (draft) => {
    for (const item of list.items)
      draft.put(undoItem(item, { ...removal, lists, items }, draft.rev));
    for (const { id, amends } of list.items) if (!amends) draft.updateAmendmentsOf(id);
    for (const { id } of list.items.filter((item) => !isLive(item)))
      if (isLive(draft.find(id))) mergeWithTwin(draft, draft.find(id), removal.at);
  });
  const isRemoved = (rev2) => removal.isRemoved(list.id, rev2);
  if (isTask(result)) result = undoTask(result, isRemoved);
  if (result === list) return list;
  return { ...result, writes: list.writes?.filter(({ rev: rev2 }) => !isRemoved(rev2)) };
}
function describeUndoing(before, after, removal) {
  const [earlier, now] = [new Draft(before), new Draft(after)];
  const hasChanged = ({ id, status, basis }) => now.find(id).status !== status || now.find(id).basis !== basis;
  const remarkOn = (was) => {
    const [item, base, last] = [now.find(was.id), earlier.get(was.amends), lastChange(was)];
    if (!last || last.follows) return false;
    if (!isLive(item)) {
      const staysEnded = !isLive(was) && removal.isRemoved(before.id, last.rev) && !!item.replacedBy;
      return staysEnded && `${item.id} stays ended: ${item.replacedBy}, which took its place, was said or corrected in what is left.`;
    }
    if (base && !wasUndone(base) && wasUndone(now.find(base.id)))
      return `${item.id} now stands alone: ${base.id}, which it amends, was undone.`;
    const isBack = isRule(item.id) && !!was.replacedBy;
    return isBack && `The rule ${item.id} is in force again: ${was.replacedBy}, which replaced it, was undone.`;
  };
  return {
    undone: idsOf(before.items.filter(hasChanged)),
    remarks: before.items.flatMap((item) => remarkOn(item) || [])
  };
}

// src/core/history/copy.ts
function copyTask(task, revision, id, removal) {
  const isLater = (rev2 = 0) => rev2 > revision;
  const asThen = (entry) => isLater(entry.undone) ? { ...entry, undone: void 0 } : entry;
  const items = task.items.map((item) => withHistory(item, item.history.map(asThen)));
  const then = undo(
    { ...task, items, history: task.history?.map(asThen), checks: task.checks?.map(asThen) },
    { ...removal, isRemoved: (list, rev2) => list === task.id && isLater(rev2) }
  );
  const rename = (old) => listIdOf(old) === task.id ? `${id}.${serialOf(old)}` : old;
  const copyEntry = (entry) => ({
    ...entry,
    // An entry from after the cut is left only if a rule replaced the item, as the fork has that rule.
    rev: isLater(entry.rev) ? revision : entry.rev,
    by: entry.by && rename(entry.by),
    replaces: entry.replaces?.map(rename)
  });
  const copyItem = (item) => {
    const history = item.history.filter((entry) => survives(entry) || !isLater(entry.rev));
    const copy = {
      ...item,
      id: rename(item.id),
      amends: item.amends && rename(item.amends),
      sources: void 0,
      fileCommands: void 0
    };
    return withHistory(copy, history.map(copyEntry));
  };
  const isEarlier = ({ rev: rev2 }) => !isLater(rev2);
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
var cameAfter = ({ at, rev: rev2 }, check2) => rev2 > (check2.rulesRev ?? check2.rev) && at !== check2.at;
function outdates(entry, check2, item) {
  const { rev: rev2, change: change2, undone } = entry;
  if (undone || !cameAfter(entry, check2)) return false;
  if (change2 === "undone")
    return item.history.some((each) => each.undone === rev2 && !cameAfter(each, check2));
  if (change2 === "done") return check2.result !== "met";
  return !["restated", "promoted", "confirmed", "accepted"].includes(change2);
}
function currentClaims(task, items) {
  const surviving = task.checks?.filter(({ undone }) => !undone);
  const claims = new Map(surviving?.map((check2) => [check2.id, check2]));
  const draft = new Draft({ ...task, items });
  for (const [id, check2] of claims) {
    const family = [draft.get(id) ?? [], draft.amendmentsOf(id)].flat();
    if (family.some((item) => item.history.some((entry) => outdates(entry, check2, item))))
      claims.delete(id);
  }
  return claims;
}
function itemsFor(task, rules) {
  const own = task?.items ?? [];
  const replaced = new Set(own.filter(isInForce).flatMap((item) => item.exception?.replaces));
  return [...own, ...rules.items.filter(({ id, command }) => command || !replaced.has(id))];
}
function currentChecks(task, rules) {
  const runs = new Map([...rules.runs ?? [], ...task?.runs ?? []].map((run2) => [run2.id, run2]));
  if (!runs.size && !task?.checks) return /* @__PURE__ */ new Map();
  const items = itemsFor(task, rules);
  const claims = task && currentClaims(task, items);
  const found = items.map(({ id, command }) => {
    const isCurrent = command && runs.get(id)?.command === commandHash(command);
    return [id, { claim: claims?.get(id), run: isCurrent ? runs.get(id) : void 0 }];
  });
  return new Map(found.filter(([, { claim, run: run2 }]) => claim || run2));
}
function decisive({ claim, run: run2 } = {}) {
  const isNews = claim?.result === "broken" && claim.rev > (run2?.rev ?? 0);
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

// src/core/items/confirm.ts
function confirm(draft, id, at) {
  const item = draft.find(id);
  const entry = { at, rev: draft.rev, basis: "user" };
  const note = item.why && EARLIER_REASON + item.why;
  if (item.basis !== "user") draft.put(withEntry(item, { ...entry, change: "promoted", note }));
  if (item.passing) draft.put(withEntry(item, { ...entry, change: "confirmed" }));
}

// src/core/items/record.ts
function statementOf(given, key) {
  const { text: text2, kind, context, amends, typed = given } = given;
  const wasMasked = typed.text !== text2 || typed.context !== context;
  const words = comparable(JSON.stringify([typed.context, typed.text]));
  const unmasked = wasMasked ? hmac(key, words) : void 0;
  return { text: text2, kind, context: context || void 0, amends, unmasked };
}
var authorityOf = (given, actor) => actor.onlyAdds ? "agent" : given.basis;
function baseIdOf(draft, { amends, replaces = [] }) {
  if (amends) return amends;
  const base = draft.get(replaces.map((id) => draft.get(id)?.amends).find(Boolean));
  return base && isLive(base) && !replaces.includes(base.id) ? base.id : void 0;
}
function findTwin(draft, given, ending, key) {
  const statement2 = { ...statementOf(given, key), amends: baseIdOf(draft, given) };
  const isDoomed = (item) => ending.some((id) => draft.amendmentsOf(id).includes(item));
  const mayAmendAnything = (item) => statement2.amends ? statement2.amends === item.id : !given.replaces?.length && !isDoomed(item);
  const repeats = (item) => isSameStatement(
    item,
    mayAmendAnything(item) ? { ...statement2, amends: item.amends } : statement2
  );
  const corrects = (item) => !!given.replaces?.includes(item.id) && !isSameWording(item, { ...given, why: given.why ?? item.why });
  const twins = draft.saying(statement2).filter((it) => isLive(it) && repeats(it) && !corrects(it));
  return twins.find(({ amends }) => !amends) ?? twins[0];
}
function findReplaced(draft, given, call, key) {
  const statement2 = statementOf(given, key);
  return call.flatMap((other) => other.text !== given.text && other.replaces || []).map((id) => draft.get(id)).find((item) => item?.status === "replaced" && isSameStatement(item, statement2));
}
function requireAmendable(base, given, actor) {
  const { id, status, replacedBy } = base;
  if (!isLive(base)) {
    const advice = replacedBy ? `Amend ${replacedBy}, which replaced it.` : "Record a whole item instead.";
    throw new Refusal("bad_status", `${id} is ${status}, so it cannot be amended.`, advice);
  }
  if (base.basis === "user") requireUser(base, authorityOf(given, actor), "amend");
}
function requireRoom({ list, size }) {
  if (size < LIMITS.items) return;
  const what = isRule(list.id) ? "The project's rules hold" : `${list.id} holds`;
  const advice = isRule(list.id) ? "Forget some." : "Start a new task, or forget some.";
  const message2 = `${what} at most ${LIMITS.items} items, ended ones included.`;
  throw new Refusal("too_many_items", message2, advice, "Nothing was saved.");
}
function create(draft, given, actor) {
  requireRoom(draft);
  const { basis, why, replaces, warrant, exception, exact, imported } = given;
  const amends = baseIdOf(draft, given);
  const base = amends ? draft.find(amends) : void 0;
  if (base && given.amends) requireAmendable(base, given, actor);
  if (base && isConfirmedRule(base)) requireYes(base, warrant, actor);
  const isForRules = isRule(draft.list.id);
  const id = isForRules ? `p${draft.next++}` : `${draft.list.id}.${draft.next++}`;
  const entry = {
    at: given.saidAt ?? actor.at,
    rev: draft.rev,
    change: "recorded",
    basis,
    why: why || void 0,
    replaces,
    passing: isForRules && warrant !== "yes" || void 0,
    pending: given.pending || void 0,
    exception
  };
  const statement2 = { ...statementOf(given, actor.key), amends };
  const blank = { id, ...statement2, basis, status: "open", history: [], exact, imported };
  draft.put(withHistory(blank, [entry]));
  if (base?.status === "done") changeStatus(draft, { id: base.id, status: "open", basis }, actor);
  return id;
}
function restate(draft, { id, basis }, given, actor) {
  const { warrant } = given;
  if (basis === "user" && given.basis !== "user") return id;
  if (given.basis === "user" && warrant !== "proof") confirm(draft, id, actor.at);
  const item = draft.find(id);
  const takesNewWords = !isConfirmedRule(item) || warrant === "yes";
  const links = given.replaces?.filter((old) => old !== id && !item.replaces?.includes(old));
  const isSameException = JSON.stringify(given.exception) === JSON.stringify(item.exception);
  const news = {
    why: !item.why && takesNewWords && given.why || void 0,
    replaces: links?.length ? links : void 0,
    pending: given.pending === !!item.pending ? void 0 : given.pending,
    exception: isSameException ? void 0 : given.exception
  };
  const entry = { at: actor.at, rev: draft.rev, change: "restated", basis: given.basis };
  if (Object.values(news).some((field) => field !== void 0))
    draft.put(withEntry(item, { ...entry, ...news }));
  if (given.basis === "user")
    changeStatus(draft, { id, status: "open", basis: "user", warrant }, actor);
  return id;
}
function endReplaced(draft, given, by, siblings, actor) {
  const ids = given.replaces?.filter((id) => id !== by && listIdOf(id) === draft.list.id);
  for (const id of ids ?? []) {
    const item = draft.find(id);
    const hasEnded = !isLive(item) && item.status !== "replaced";
    const successors = [...siblings, ...given.replaces?.filter(isRule) ?? []];
    if (hasEnded || successors.includes(item.replacedBy ?? "")) continue;
    const moved = listIdOf(by) !== draft.list.id && isSameStatement(item, given) || void 0;
    const [basis, warrant] = [authorityOf(given, actor), given.warrant];
    changeStatus(draft, { id, status: "replaced", basis, by, moved, warrant }, actor);
  }
}
function record2(draft, items, actor, dropping = []) {
  const ending = [...dropping, ...items.flatMap(({ replaces = [] }) => replaces)];
  const ids = [];
  for (const given of items) {
    const replaced = findReplaced(draft, given, items, actor.key);
    const twin = findTwin(draft, given, ending, actor.key);
    const id = replaced?.id ?? (twin ? restate(draft, twin, given, actor) : create(draft, given, actor));
    const command = given.command ?? commandOf((given.replaces ?? []).map((old) => draft.get(old)));
    const isRepeat = (replaced ?? twin)?.replaces?.some((old) => given.replaces?.includes(old));
    if (command && !draft.find(id).command && !isRepeat) setCommand(draft, id, command);
    endReplaced(draft, given, id, ids, actor);
    ids.push(id);
  }
  return ids;
}

// src/core/items/request.ts
var idsNamedBy = ({ replaces = [], amends }) => amends ? [...replaces, amends] : replaces;
var idsNamedIn = ({ items, updates }) => [
  ...items.flatMap(idsNamedBy),
  ...idsOf(updates)
];
var withIds = (request, idFor) => ({
  items: request.items.map((item) => ({
    ...item,
    replaces: item.replaces?.map(idFor),
    amends: item.amends && idFor(item.amends)
  })),
  updates: request.updates.map((update2) => ({ ...update2, id: idFor(update2.id) }))
});
var isForTask = ({ warrant, repeats }) => !warrant && !repeats;
var needsTask = (request) => request.items.some(isForTask) || request.updates.some(({ check: check2 }) => check2) || !idsNamedIn(request).every(isRule);
function checkRequest({ items, updates }) {
  for (const { scope, amends, replaces } of items) {
    if (amends && replaces?.includes(amends))
      throw badArguments(`An item cannot both amend and replace ${amends}. Choose one.`);
    if (amends && !isRule(amends) && (scope === "project" || replaces?.some(isRule)))
      throw badArguments(
        `A rule cannot amend ${amends}. Keep it to the task, or replace that item.`
      );
  }
  for (const { id, status, check: check2, note } of updates) {
    if (!status && !check2)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check2 && !note) throw badArguments(`The check of ${id} needs its evidence in note.`);
  }
}
function statusChangeOf(update2, { onlyAdds }) {
  const { id, status, basis = "agent", note, check: check2, warrant, isSkipped } = update2;
  if (!status || isSkipped) return [];
  const ownNote = !check2 && note || void 0;
  return [{ id, status, basis: onlyAdds ? "agent" : basis, note: ownNote, warrant }];
}
function addChecks(task, rules, updates, actor) {
  const { at, here: { worktree, branch } = {} } = actor;
  const add = (current, { id, check: check2, note = "" }) => {
    if (!check2) return current;
    const item = findItem(isRule(id) ? rules : current, id);
    return addCheck(current, rules, item, { result: check2, note, at, worktree, branch });
  };
  return updates.reduce(add, task);
}
function planRequest(request, task, rules, actor) {
  const { items, updates } = request;
  const stranger = idsNamedIn(request).find((id) => !isRule(id) && listIdOf(id) !== task);
  if (stranger) noSuchItem(stranger);
  const changes = updates.flatMap((update2) => statusChangeOf(update2, actor));
  const dropping = idsOf(changes.filter(({ status }) => status === "dropped"));
  const step = (id, own, others) => ({
    list: id,
    edit(stored, earlier) {
      const recorded = new Map(earlier);
      const carryOut2 = (draft) => {
        for (const [at, made] of record2(draft, own, actor, dropping).entries())
          recorded.set(own[at], made);
        for (const item of others) {
          const by = recorded.get(item) ?? item.repeats;
          endReplaced(draft, item, by, [...recorded.values()], actor);
        }
        for (const change2 of changes.filter((each) => listIdOf(each.id) === id))
          changeStatus(draft, change2, actor);
      };
      const list = edited(stored, carryOut2);
      if (!isTask(list)) return { list, recorded };
      return { list: addChecks(list, rules, updates, actor), recorded };
    }
  });
  const forRules = items.filter(({ warrant }) => warrant);
  const notForTask = items.filter((item) => !isForTask(item));
  const writesRules = forRules.length > 0 || idsOf(changes).some(isRule);
  return [
    ...writesRules ? [step("p", forRules, [])] : [],
    ...task && needsTask(request) ? [step(task, items.filter(isForTask), notForTask)] : []
  ];
}
function rehearse(steps, read2) {
  const lists = /* @__PURE__ */ new Map();
  let recorded = /* @__PURE__ */ new Map();
  for (const step of steps) {
    const result = step.edit(read2(step.list), recorded);
    lists.set(step.list, result.list);
    recorded = result.recorded;
  }
  return { lists, recorded };
}

// src/core/rules/copies.ts
function liftedRules(before, after) {
  const now = new Draft(after);
  const isLifted = (rule) => {
    const stored = now.get(rule.id);
    return !stored || !isLive(stored) && !wasUndone(stored) && !now.twinsOf(rule).length;
  };
  return before.items.filter((rule) => isLive(rule) && isLifted(rule));
}
var withCopiesEnded = (task, lifted, at) => edited(task, (draft) => {
  for (const rule of lifted)
    for (const copy of draft.twinsOf({ ...rule, amends: void 0 }))
      moveInto(draft, copy.id, rule.id, at);
});
function undoneRules(before, after) {
  const earlier = new Set(before.items);
  return idsOf(after.items.filter((rule) => !earlier.has(rule) && wasUndone(rule)));
}
var withCopiesBack = (task, undone) => edited(task, (draft) => {
  for (const copy of task.items.filter(({ replacedBy = "" }) => undone.includes(replacedBy))) {
    const ending = lastChange(copy);
    const isOurs2 = ending.moved && ending.rev && !task.writes?.some((it) => it.rev === ending.rev);
    if (!isOurs2 || draft.saying(copy).at(-1) !== copy) continue;
    const history = copy.history.map((it) => it === ending ? { ...it, undone: draft.rev } : it);
    draft.put(withHistory(copy, history));
    draft.updateAmendmentsOf(copy.id);
  }
});

// src/operations/items/write-list.ts
function editList(writer, id, edit) {
  const { here, key } = writer;
  const stored = isRule(id) ? storedRules(here) : storedTask(here, id);
  const result = transact(stored, (value) => {
    const before = isRule(id) ? value ?? NO_RULES : existing(id, value);
    const edited2 = edit(before);
    const after = edited2.list === before ? before : committed(edited2.list, writer);
    return { ...edited2, before, after, value: after === before ? value : after };
  });
  if (result.before !== result.after) rememberPlace({ data: here.data, key }, here);
  if (isRule(id)) updateCopies(writer, result);
  return result;
}
function updateCopies(writer, { before, after }) {
  const [lifted, undone] = [liftedRules(before, after), undoneRules(before, after)];
  const edit = (task) => withCopiesEnded(withCopiesBack(task, undone), lifted, writer.at);
  for (const task of lifted.length || undone.length ? readTasks(writer.here, () => {
  }) : []) {
    if (edit(task) !== task)
      afterSaving(
        "The rules were saved",
        () => changeTask({ ...writer, chat: void 0 }, task.id, edit)
      );
  }
}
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
    return { ...made, before: { ...value, items: [], revision: 0 }, after: value };
  }
}
function editLists(writer, ids, edit) {
  const stepFor = (list) => ({
    list,
    edit: (stored, recorded) => ({ list: edit(stored), recorded })
  });
  return applySteps(writer, [...new Set(ids)].map(stepFor)).written;
}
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
function worktreesOf(key, { git }) {
  const records = `${git}/worktrees`;
  return namesIn(records).filter((name) => existsSync(resolve(records, name, readText(`${records}/${name}/gitdir`)))).map((name) => hmac(key, name));
}
function readActivity(key, here) {
  const all = (bestEffort(() => readEntries(fileOf(here))) ?? []).reverse();
  const usedAt = (task) => Math.max(changedAt(task), all.find((use) => use.task === task.id)?.at ?? 0);
  const { repository } = here;
  const others = repository?.name === "" ? bestEffort(() => worktreesOf(key, repository)) : void 0;
  const belongsHere = ({ worktree }) => worktree === here.worktree || !!others && !others.includes(worktree);
  return {
    usedAt,
    isIdle: (task) => usedAt(task) < Date.now() - IDLE_DAYS * 24 * HOUR,
    isHere(task) {
      const uses = all.filter((use) => use.task === task.id);
      const isLastOfChat = (use) => use === uses.find(({ chat }) => chat === use.chat);
      return (uses.length ? uses.filter(isLastOfChat) : [task]).some(belongsHere);
    },
    current() {
      const ifOpen = (_, name) => isOpen(here, name) ? { name } : null;
      const offer = bestEffort(() => findOffer(here, ifOpen)) ?? [];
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

// src/operations/chat/periods.ts
var PERIODS_KEPT = 100;
function revisionOf(data, project, task) {
  return task && bestEffort(() => findTask({ data, project }, task)?.revision) || 0;
}
function parentPeriods(chat) {
  const { parent, state } = chat;
  if (!parent || isSideChat(chat) || state.forked || state.periods?.length) return [];
  const periods = readState(chat.data, parent).periods ?? [];
  return periods.map((period) => ({ ...period, of: period.of ?? parent, cutAt: void 0 }));
}
function lastRevision(chat) {
  const { data, memory, here } = chat;
  const last = (chat.state.periods ?? parentPeriods(chat)).at(-1);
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
  const touched = new Set([...state.periods ?? [], ...all].map(({ project }) => project));
  const untouched = (state.links ?? []).filter(({ project }) => !touched.has(project));
  const links = all.flatMap((period) => {
    const { project, task, of } = period;
    if (last.get(project) !== period || !task || of) return [];
    const known = project !== chat.here.project && state.links?.find((link2) => link2.project === project);
    const own = { worktree: chat.here.worktree, byToken: chat.byToken || void 0 };
    return { ...own, ...known, project, task };
  });
  return { ...state, links: [...untouched, ...links], periods: all.slice(-PERIODS_KEPT) };
}
function beginPeriod(chat, task, revision) {
  const { here, carried } = chat;
  const period = { ...stampOf(chat), revision, project: here.project, task, carried };
  const inherited = parentPeriods(chat);
  const forked = inherited.length ? { forked: true } : {};
  const begun = changeState(
    chat,
    (state) => withPeriods(chat, { ...state, ...forked }, [...state.periods ?? inherited, period])
  );
  const wasCarrying = task && (chat.memory.carried || chat.carried);
  if (!wasCarrying && !inherited.length) return begun;
  const carrying = wasCarrying ? { carried: null, revision: lastRevision(chat) } : {};
  const sync2 = inherited.length ? "done" : void 0;
  return bestEffort(() => addToLog(begun, { kind: "note", sync: sync2, ...carrying })) ?? begun;
}
function isInPeriod({ state, here, task }) {
  const last = state.periods?.at(-1);
  return last?.project === here.project && last.task === task && !last.of;
}
function writerOf(chat) {
  const { here, key, id, log } = chat;
  return { ...stampOf(chat), here, key, chat: id, cites: latestResult(log) };
}
var lastingWriterOf = (chat) => ({ ...writerOf(chat), chat: void 0 });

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
  return status === "open" || !!writes?.some(({ rev: rev2, chat }) => rev2 === closing && chat === parent);
}
function takeOver(chat, plan2) {
  const { surviving, revision } = plan2;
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
  const make = (task2, id) => {
    const copy2 = copyTask(task2, Math.min(revision, task2.revision), id, {
      at: writer.at,
      lists: [rules]
    });
    const writes = copy2.writes?.map(
      (write) => write.chat === parent ? { ...write, chat: chat.id } : write
    );
    const start2 = { worktree: chat.here.worktree, startedAt: writer.at, startedBy: chat.id };
    return { list: { ...copy2, writes, ...start2 } };
  };
  const task = source && createTask(writer, (id) => make(source, id)).after;
  const adopt = (period) => isHere(period) && period.of === parent && period.task === last.task ? { ...period, task: task?.id, of: void 0 } : period;
  const linked = task ? afterSaving(`Task ${task.id} was saved`, () => save(surviving.map(adopt))) : save(surviving.map(adopt));
  if (!source || !task) return { chat: linked, warnings: [] };
  const copy = { from: source.id, to: task.id };
  return { chat: linked, copy, warnings: noteUse(chat.here, task, chat.id) };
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
  const revision = Math.min(...later.map(({ rev: rev2 }) => rev2 - 1));
  const surviving = periods.filter((period) => period.revision <= revision);
  const copied = takeOver(chat, { revision, surviving });
  if (chat.memory.sync || !copied.copy) return copied;
  const sync2 = chat.memory.compactedAt ? "missed" : "pending";
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", sync: sync2, cutAt }) };
}
function copyCarried(chat) {
  const { carried: task, parent: of, here, state } = chat;
  const revision = lastRevision(chat);
  const period = {
    ...stampOf(chat),
    cutAt: void 0,
    revision,
    project: here.project,
    task,
    of,
    carried: task
  };
  const surviving = [...state.periods ?? [], period];
  const copied = takeOver(chat, { revision, surviving });
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", carried: null }) };
}

// src/operations/chat/log-call.ts
var IDS_NAMED = 8;
function netChanges(written = []) {
  const lists = [...groupBy(written, ({ after }) => after.id).values()];
  return lists.map((writes) => ({ before: writes[0].before, after: writes.at(-1).after })).filter(({ before, after }) => before.revision !== after.revision);
}
var itemChanges = ({ written }) => netChanges(written).flatMap(({ before, after }) => changesIn(before, after));
function changedBy(effects) {
  const ofTasks = netChanges(effects.written).map(({ before, after }) => {
    if (!isTask(before) || !isTask(after)) return {};
    const checks = (after.checks ?? []).filter(({ rev: rev2 }) => rev2 > before.revision);
    return { renamed: before.title === after.title ? [] : [after.id], checked: idsOf(checks) };
  });
  const ofItems = itemChanges(effects).map(({ item, verb }) => ({ [verb]: [item.id] }));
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
  const { written = [], shown } = effects;
  let [rules, task] = seen.split("/");
  for (const { before, after } of written) {
    const isOwnTask = after.id === chat.task || after.id === earlier.task;
    if (isOwnTask && task === digestOf(before)) task = digestOf(after);
    if (!isTask(after) && rules === digestOf(before)) rules = digestOf(after);
  }
  return `${shown?.rules ?? rules}/${shown?.task ?? task}`;
}
function logCall(earlier, chat, effects, isSubagent) {
  const changed = changedBy(effects);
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

// src/operations/maintenance/traces.ts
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
async function withAuthority(authority, request, run2) {
  const claimsUser = [...request.items, ...request.updates].some(({ basis }) => basis === "user");
  if (authority.level === "full" || !claimsUser) return run2(request);
  const lower = (claim) => claim.basis === "user" ? { ...claim, basis: "agent" } : claim;
  const onlyAdds = authority.level === "adds";
  const items = onlyAdds ? request.items : request.items.map(lower);
  const result = await run2({ items, updates: request.updates.map(lower) }).catch((error) => {
    throw isRefusal(error, "needs_user") ? needsUser(authority.reason) : error;
  });
  const wasLowered = !onlyAdds || request.updates.some(({ basis }) => basis === "user");
  const warnings = wasLowered ? [`Filed as agent, not user: ${authority.reason}`] : [];
  return { ...result, warnings: [...warnings, ...result.warnings] };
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
function present(item, view = {}) {
  const { id, text: text2, kind, basis, status, why, context, exception, replacedBy } = item;
  const replaces = [...item.replaces ?? [], ...exception?.replaces ?? []];
  const said = isRule(id) && saidAt(item);
  const { claim, run: run2 } = view.checks?.get(id) ?? {};
  return {
    id,
    context,
    text: text2,
    kind,
    basis,
    scope: isRule(id) ? "project" : "task",
    standing: item.passing || void 0,
    said: said ? day(said) : void 0,
    status,
    why,
    amends: item.amends ?? exception?.amends,
    replaces: replaces.length ? replaces : void 0,
    replacedBy,
    pending: item.pending && isLive(item) || void 0,
    undone: wasUndone(item) ? true : void 0,
    cites: lastChange(item)?.cites,
    check: claim && showCheck(claim),
    command: item.command && mask(item.command),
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
function ruleRemark({ scope, standing, said }) {
  if (scope === "task") return "";
  if (!said) return "imported";
  return standing ? `said in passing ${said}` : `confirmed, said ${said}`;
}
function remarksOn(item) {
  return [
    { user: "", agent: "agent's guess", evidence: "from evidence" }[item.basis],
    statusRemark(item),
    ruleRemark(item),
    item.amends ? `amends ${item.amends}` : "",
    item.replaces ? `replaces ${item.replaces.join(", ")}` : "",
    item.pending ? "pending" : ""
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
  const { text: text2, why, context } = item;
  const masked = { text: mask(text2), why: why && mask(why), context: context && mask(context) };
  return { ...item, ...masked, typed: { text: text2, why, context } };
}
var NewItem = pipe(itemFields(mask), transform(maskItem));
var ExactItem = pipe(
  itemFields((text2) => text2),
  transform((item) => ({ ...item, exact: true }))
);
var Update = strictObject({
  id: ItemIdSchema,
  status: optional(picklist(["open", "done", "accepted", "dropped"])),
  basis: optional(Basis),
  check: optional(CheckResult),
  note: optional(cleanText(LIMITS.text, 0))
});
var textsOf = (item) => [item.text, item.why, item.context];
var maskingWarnings = (texts) => texts.some((text2) => text2?.includes(MASK)) ? [`A credential was stored as ${MASK}. Its value will not be restored.`] : [];

// src/core/rules/resolve.ts
function inTask(item) {
  if (!idsNamedBy(item).some(isRule)) return item;
  const [ofRules, ofTask] = [isRule, (id) => !isRule(id)].map(
    (test) => item.replaces?.some(test) ? item.replaces.filter(test) : void 0
  );
  const exception = { replaces: ofRules, amends: item.amends };
  return { ...item, replaces: ofTask, amends: void 0, exception };
}
function asException(item, rules, actor) {
  for (const id of idsNamedBy(item).filter(isRule)) requireAmendable(rules.find(id), item, actor);
  const amended = rules.get(item.amends)?.text;
  return inTask({
    ...item,
    context: item.context ?? (amended && shorten(amended, LIMITS.context))
  });
}
function asRule(item, { rules, task }, actor) {
  const statement2 = { ...statementOf(item, actor.key), amends: void 0 };
  const mayMove = ({ id }) => !task?.amendmentsOf(id).some(isLive);
  const twins = !actor.onlyAdds && task?.twinsOf(statement2).filter(mayMove) || [];
  const named = [...item.replaces ?? [], ...idsOf(twins)];
  const exception = named.map((id) => task?.get(id)?.exception).find(Boolean);
  const isLiveRule = (id) => isLive(rules.get(id) ?? {});
  const replaces = [.../* @__PURE__ */ new Set([...named, ...exception?.replaces?.filter(isLiveRule) ?? []])];
  const amends = item.amends ?? (isLiveRule(exception?.amends) ? exception?.amends : void 0);
  return { ...item, standing: true, replaces: replaces.length ? replaces : void 0, amends };
}
function place(item, lists, actor) {
  const namesRule = idsNamedBy(item).some(isRule);
  if (item.standing === false && item.scope !== "project")
    return { ...namesRule ? asException(item, lists.rules, actor) : item, pending: false };
  const amendsOwn = !!item.amends && !isRule(item.amends);
  if (namesRule || item.scope === "project" || item.standing && !amendsOwn)
    return asRule(item, lists, actor);
  const { pending, exception } = lists.task?.get(item.replaces?.[0]) ?? {};
  return { ...item, standing: void 0, pending, exception };
}
function repeatedRule(item, rules, ending, key) {
  const twin = findTwin(rules, item, ending, key);
  if (!twin || ending.includes(twin.id)) return [];
  const endsAnother = item.replaces?.some((id) => id !== twin.id && isLive(rules.get(id) ?? {}));
  return endsAnother ? [] : [twin.id];
}
function ruleSaying(id, { rules, task }) {
  const own = task?.get(id);
  return own && isInForce(own) ? idsOf(rules.twinsOf(own)) : [];
}
function withRulesNamed(item, lists, actor) {
  if (!item.replaces || item.amends || item.basis !== "user" || actor.onlyAdds) return item;
  const ids = item.replaces.flatMap((id) => [...ruleSaying(id, lists), id]);
  return { ...item, replaces: [...new Set(ids)] };
}
var ends = ({ status }) => status === "dropped" || status === "accepted";
function resolve2(request, lists, actor) {
  checkRequest(request);
  const { rules, task } = lists;
  const replaced = request.items.flatMap(({ replaces = [] }) => replaces);
  const updates = request.updates.map((update2) => {
    if (update2.status === "dropped" && replaced.includes(update2.id))
      return { ...update2, isSkipped: true };
    const [id = update2.id] = ends(update2) ? ruleSaying(update2.id, lists) : [];
    return { ...update2, id };
  });
  const ending = idsOf(updates.filter((update2) => ends(update2) && !update2.isSkipped));
  const items = request.items.map((given) => {
    const item = place(withRulesNamed(given, lists, actor), lists, actor);
    const corrected = (item.replaces ?? []).map((id) => task?.get(id));
    const [repeats] = item.amends && !isRule(item.amends) ? [] : repeatedRule(item, rules, ending, actor.key);
    return { ...item, repeats, command: commandOf(corrected) };
  });
  return { items, updates };
}

// src/operations/items/resolve-request.ts
function idFollower(here) {
  const lists = /* @__PURE__ */ new Map();
  const itemWith = (id) => {
    const list = listIdOf(id);
    if (!lists.has(list))
      lists.set(
        list,
        bestEffort(() => readList(here, list))
      );
    return lists.get(list)?.items.find((item) => item.id === id);
  };
  const follow = (id, path) => {
    const item = itemWith(id);
    const next = item && lastChange(item)?.moved && item.replacedBy;
    return next && itemWith(next) && !path.includes(next) ? follow(next, [...path, id]) : id;
  };
  return (id) => follow(id, []);
}
function rulesForRequest(here, request) {
  const needsRules = idsNamedIn(request).some(isRule) || request.items.some(({ standing, scope }) => standing || scope === "project");
  return needsRules ? readRules(here) : bestEffort(() => readRules(here)) ?? NO_RULES;
}
function requireInReach(here, own, ids) {
  const stranger = ids.find(
    (id) => ![own, "p"].includes(listIdOf(id)) && findTask(here, listIdOf(id))
  );
  if (!stranger) return;
  throw new Refusal(
    "not_found",
    `${stranger} is not an item of ${own ?? "this task"} or a rule, so it cannot be changed from here.`,
    "To work on its task, continue that task first."
  );
}
function resolveRequest(writer, own, request) {
  const { here } = writer;
  requireInReach(here, own, idsNamedIn(request));
  const task = own && findTask(here, own);
  const rules = new Draft(rulesForRequest(here, request));
  return resolve2(request, { rules, task: task ? new Draft(task) : void 0 }, writer);
}

// src/operations/items/apply-request.ts
var IDS_NAMED2 = 8;
function warningOnReasons(request, items) {
  const kept = items.filter(
    ({ why }, at) => request.items[at]?.why && request.items[at].why !== why
  );
  if (!kept.length) return [];
  const advice = "To change it, record the item with its own id in replaces.";
  return [`The reason for ${idsOf(kept).join(", ")} was not changed. ${advice}`];
}
function warningOnUnshown({ before, after }) {
  const earlier = new Set(unshownIn(before));
  const ids = unshownIn(after).filter((id) => !earlier.has(id));
  if (!ids.length) return [];
  return [
    `Saved, but the snapshot is full and will only count ${firstFew(ids, IDS_NAMED2)}. Drop what no longer matters to make room.`
  ];
}
function warningsOnReopened({ updates }, written) {
  const reopened = idsOf(
    updates.filter(({ status, isSkipped }) => status === "open" && !isSkipped)
  );
  const now = written.flatMap(({ after }) => after.items);
  return written.flatMap(({ before }) => before.items.filter(({ id }) => reopened.includes(id))).flatMap((item) => warningOnReopening(item, now));
}
function outcomeOf(writer, request, { written, recorded }) {
  const itemWith = (id) => findItem(latest(written, listIdOf(id)) ?? readList(writer.here, listIdOf(id)), id);
  const items = request.items.map((it) => itemWith(recorded.get(it) ?? it.repeats));
  const updated = request.updates.map(({ id }) => itemWith(id));
  const task = written.map(({ after }) => after).findLast(isTask);
  const texts = request.items.filter(({ exact }) => !exact).flatMap(textsOf);
  const warnings = [
    ...warningOnReasons(request, items),
    ...warningsOnCommands(written, items),
    ...warningsOnReopened(request, written),
    ...written.flatMap(warningOnUnshown),
    ...maskingWarnings([...texts, ...request.updates.map(({ note }) => note)]),
    ...idsOf(items).some(isRule) ? warningOnReach(writer.here) : [],
    ...task?.status === "open" ? noteUse(writer.here, task, writer.chat) : []
  ];
  return { items, updated, written, warnings };
}
function applyRequest(writer, task, request) {
  const steps = planRequest(request, task, rulesForRequest(writer.here, request), writer);
  return outcomeOf(writer, request, applySteps(writer, steps));
}

// src/operations/items/open-and-close.ts
function tryRequest(writer, id, request) {
  const next = `t${serialOf(taskIds(writer.here)[0] ?? "t0") + 1}`;
  const fields = { title: "", worktree: "", startedAt: writer.at };
  const task = id ? readTask(writer.here, id) : emptyTask(next, fields);
  const rules = rulesForRequest(writer.here, request);
  rehearse(planRequest(request, task.id, rules, writer), (list) => isRule(list) ? rules : task);
}
function openTask(writer, { id, title, titleByAgent, after }, request, link2) {
  const rules = rulesForRequest(writer.here, request);
  const fill2 = (task) => {
    const steps = planRequest(request, task.id, rules, writer);
    const { lists, recorded } = rehearse(steps, (list) => isRule(list) ? rules : task);
    if (lists.has("p")) return { list: task, recorded, later: steps };
    return { list: lists.get(task.id) ?? task, recorded, later: [] };
  };
  const reopen = (stored) => {
    const task = after === void 0 ? stored : { ...stored, revision: Math.max(stored.revision, after) };
    const open = withTaskStatus(task, "open", writer.at);
    return title && !titleByAgent ? withTitle(open, title, writer.at) : open;
  };
  const start2 = { worktree: writer.here.worktree, startedAt: writer.at, startedBy: writer.chat };
  const fields = { title, titleByAgent, ...start2 };
  const first = id ? editList(writer, id, (stored) => fill2(reopen(stored))) : createTask(writer, (free) => fill2(emptyTask(free, fields, after)));
  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link2?.(first.after);
    const chatRevision = after === void 0 ? writer.chatRevision : first.after.revision;
    const rest = applySteps({ ...writer, chatRevision }, first.later);
    const written = [first, ...rest.written];
    const { recorded } = first.later.length ? rest : first;
    const task = latest(written, first.after.id);
    return { ...outcomeOf(writer, request, { written, recorded }), task };
  });
}
function closeTask(writer, id) {
  const written = changeTask(writer, id, (task) => withTaskStatus(task, "closed", writer.at));
  dropUses(writer.here, id);
  return written;
}

// src/operations/chat/write-in-chat.ts
function findRepeat(chat, title) {
  const ids = [.../* @__PURE__ */ new Set([chat.task, taskIds(chat.here)[0]])].filter((id) => id !== void 0);
  const isOurs2 = (task) => task.id === chat.task || task.startedBy === chat.id;
  const tasks = [...readTasks(chat.here, () => {
  }, ids)];
  return tasks.find((task) => task.status === "open" && task.title === title && isOurs2(task))?.id;
}
function raiseRevision(chat, writer, { written }) {
  const [{ task }, { chatRevision = 0 }] = [chat, writer];
  if (!written.some(({ before, after }) => after.id === "p" && before !== after)) return chat;
  if (!task) return bestEffort(() => beginPeriod(chat, void 0, chatRevision)) ?? chat;
  if ((latest(written, task)?.revision ?? 0) >= chatRevision) return chat;
  const touch = (stored) => stored.revision < chatRevision ? { ...stored } : stored;
  bestEffort(() => changeTask(writer, task, touch));
  return chat;
}
function startInChat(chat, opening, request, onlyAdds) {
  const id = opening.id ?? findRepeat(chat, opening.title);
  const staysLinked = !!id && id === chat.task && isInPeriod(chat);
  const after = lastRevision(chat);
  const writer = { ...writerOf(chat), onlyAdds, chatRevision: after + 1 };
  let linked = chat;
  const link2 = (task) => {
    if (!staysLinked) linked = beginPeriod(chat, task.id, task.revision);
  };
  const resolved = { ...opening, id, after: staysLinked ? void 0 : after };
  const opened = openTask(writer, resolved, request, link2);
  return { ...opened, chat: raiseRevision(linked, writer, opened) };
}
function recordInChat(chat, request, onlyAdds) {
  if (chat.task && !isInPeriod(chat))
    return startInChat(chat, { id: chat.task }, request, onlyAdds);
  const writer = { ...writerOf(chat), onlyAdds, chatRevision: lastRevision(chat) + 1 };
  const outcome = applyRequest(writer, chat.task, request);
  return { ...outcome, chat: raiseRevision(chat, writer, outcome) };
}
function closeInChat(chat, task) {
  const written = closeTask(writerOf(chat), task);
  const unlinked = bestEffort(() => beginPeriod(chat, void 0, written.after.revision));
  return { written, chat: unlinked ?? { ...chat, task: void 0 } };
}

// src/server/tools/page.ts
var PAGE = { items: 50, bytes: 15e3, tasks: 25, historyBytes: 6e3 };
var brief = ({ id, title, status, copyOf }) => ({
  id,
  title,
  status,
  copyOf
});
var linesFor = (item) => [
  describe(item),
  ...checkLines(item).map(({ line }) => `  ${line}`)
];
var sizeOf = (value) => byteLength(visible(JSON.stringify(value)));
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
    const shown = withShortHistory(show2(item));
    bytes += sizeOf(shown) + sizeOf(linesFor(shown));
    if (page.length && bytes > PAGE.bytes) break;
    page.push(shown);
  }
  return page;
}
var CURSOR = /^(?:end|p\d+|t\d+\.\d+)~(?:end|t\d+)$/;
var cursorOf = (item = "end", task = "end") => item === "end" && task === "end" ? void 0 : `${item}~${task}`;

// src/server/tools/tool.ts
var defineTool = (tool) => tool;
var token = optional(string());
var message = optional(string());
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
    const { chat, written } = closeInChat(call.chat, id);
    const { result: rules = NO_RULES, warnings } = orWarning(
      "The rules were not checked.",
      () => readRules(chat.here)
    );
    const task = written.after;
    const checks = currentChecks(task, rules);
    const { unchecked, broken } = checkResults(task, rules, checks);
    const byCommand = broken.filter((each) => decisive(checks.get(each))?.command);
    const open = openCriteria(task);
    const items = firstPage(open, (item) => present(item, { checks }));
    const more = open.length - items.length;
    const onMore = `${more} more criteria are open. Read them with mcp__intent_loop__intent_show and task.`;
    return {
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
  }
});

// src/core/render/question.ts
var VERBS2 = { open: "Restore", done: "Mark as done", accepted: "End", dropped: "Drop" };
var OLD_RULES = { quoted: 3, characters: 100 };
function quoteWhole({ kind, context, text: text2, why }) {
  const about = context ? ` [context: ${quote(context)}]` : "";
  return `${KIND_LABELS[kind]}${about}: ${quote(text2)}${why ? ` (why: ${quote(why)})` : ""}`;
}
function describeRule(item, rules) {
  const named = (relation, ids = []) => {
    const quotes = ids.flatMap((id) => rules.get(id) ?? []).filter(isLive).map(({ id, text: text2 }) => `${id} ${quote(shorten(text2, OLD_RULES.characters))}`);
    return quotes.length ? `, ${relation} ${firstFew(quotes, OLD_RULES.quoted)}` : "";
  };
  return quoteWhole(item) + named("in place of", item.replaces) + named("amending", [item.amends]);
}
function describeChange(change2, rules) {
  if (!("id" in change2)) return `Add ${describeRule(change2, rules)}`;
  const amendments = rules.amendmentsOf(change2.id).length ? ", with its amendments" : "";
  const verb = VERBS2[change2.status ?? "open"];
  return `${verb} ${change2.id} ${quoteWhole(rules.find(change2.id))}${amendments}`;
}

// src/core/items/remove-items.ts
function withEarlierWordings(items, id) {
  const item = items.filter((each) => each.id === id);
  const isEndedTwin = (other) => listIdOf(other.id) === listIdOf(id) && !isLive(other) && sentenceOf(other.text) === sentenceOf(item[0]?.text);
  const replaced = groupBy(items, ({ replacedBy }) => replacedBy);
  const found = /* @__PURE__ */ new Set([...item, ...items.filter(isEndedTwin)]);
  for (const later of found) for (const earlier of replaced.get(later.id) ?? []) found.add(earlier);
  return items.filter((each) => found.has(each));
}
function orphansOf(list, gone) {
  const draft = new Draft(list);
  const amendments = new Set(gone.flatMap((id) => draft.amendmentsOf(id)));
  return [...amendments].filter(({ id }) => !gone.includes(id));
}
function without(list, gone, at) {
  const ids = new Set(gone);
  if (!list.items.some(({ id }) => ids.has(id))) return list;
  const orphans = new Set(orphansOf(list, gone));
  const release = (item) => {
    const rest = ids.has(item.amends) ? { ...item, amends: void 0 } : item;
    if (!orphans.has(item) || wasUndone(item)) return rest;
    return withEntry(rest, { at, rev: list.revision + 1, change: "dropped", basis: "user" });
  };
  const items = list.items.filter(({ id }) => !ids.has(id)).map(release);
  return { ...list, items, erasedAt: at };
}
function textsIn(item) {
  const inEntries = item.history.flatMap(({ note, why }) => [note, why]);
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
    (name) => name.startsWith("store") || OUR_NAMES.setAsideStore.test(name)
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
    periods: remaining(state.periods ?? [])
  });
  for (const chat of withProgress("Unlinking chats", chatIds(data))) {
    const stored = storedChat(data, chat);
    const state = bestEffort(() => get(stored));
    if (!state || ![...state.links ?? [], ...state.periods ?? []].some(isGone)) continue;
    const rest = unlink(state);
    bestEffort(() => {
      if (rest.paused || rest.links?.length || rest.periods?.length)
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
  const message2 = `${id} is no longer the ${noun} that was shown, so nothing was erased.`;
  return new Refusal("not_found", message2, "Look at it again.");
}
function withoutChecks(list, ids) {
  const isGone = ({ id }) => ids.includes(id);
  if (![list.checks, list.runs].some((checks) => checks?.some(isGone))) return list;
  const kept = (checks) => checks?.filter((each) => !isGone(each));
  return { ...list, checks: kept(list.checks), runs: kept(list.runs) };
}
function itemsToErase(here, id) {
  const lists = [readList(here, listIdOf(id)), ...isRule(id) ? readTasks(here, () => {
  }) : []];
  return withEarlierWordings(
    lists.flatMap(({ items }) => items),
    id
  );
}
function eraseFrom(writer, listId, ids) {
  const folder = folderOf(writer.here, listId);
  const edit = (list) => ({
    list: withoutChecks(without(list, ids, writer.at), ids)
  });
  const written = orRefusal(() => editList(writer, listId, edit));
  if (isDiskFull(written)) {
    const file = numberedFile(folder, newestNumber(folder));
    const message2 = `${ids[0]} was not erased, and is still in ${file}.`;
    throw new Refusal("not_saved", message2, written.message);
  }
  if (written instanceof Refusal) throw written;
  purge(folder);
  return written;
}
function eraseItem(writer, id, shown) {
  const { here } = writer;
  const gone = itemsToErase(here, id);
  const [item, erased] = [gone.find((each) => each.id === id), idsOf(gone)];
  if (item && shown !== void 0 && sentenceOf(item.text) !== sentenceOf(shown))
    throw notAsShown(id, "item");
  const listIds = [...new Set([id, ...erased].map(listIdOf))].reverse();
  const written = listIds.map((listId) => eraseFrom(writer, listId, erased));
  if (isRule(id)) afterSaving(`${id} was erased`, () => eraseChecksOf(writer, [id, ...erased]));
  if (!item) throw alreadyGone(id);
  const texts = gone.map(({ text: text2 }) => text2);
  const sentences = texts.map(sentenceOf);
  const isCopy = (text2) => sentences.some((it) => sentenceOf(text2).includes(it));
  const warnings = findCopies(here, texts, isCopy);
  if (item.command) warnings.push(...copiesOfCommand(here, item.command));
  const orphans = written.flatMap(({ before }) => orphansOf(before, erased).filter(isLive));
  if (orphans.length) {
    const dropped = `Its amendments cannot stand alone, and were dropped: ${idsOf(orphans).join(", ")}.`;
    warnings.unshift(`${dropped} Forget those too if their words must go.`);
  }
  return { erased, written, warnings };
}
function eraseChecksOf(writer, rules) {
  for (const task of readTasks(writer.here, () => {
  })) {
    if (withoutChecks(task, rules) !== task)
      changeTask(writer, task.id, (stored) => withoutChecks(stored, rules));
  }
}
function eraseTask(writer, id, shown) {
  const { here } = writer;
  const task = findTask(here, id);
  if (task && shown !== void 0 && task.title !== shown) throw notAsShown(id, "task");
  const deleted = orRefusal(() => del(storedTask(here, id)));
  if (isDiskFull(deleted)) overwrite(storedTask(here, id), void 0);
  else if (deleted instanceof Refusal) throw deleted;
  const wasSetAside = removeSetAside(here, id);
  bestEffort(() => unlinkChats(here, id, task?.revision));
  if (!task && !wasSetAside) throw alreadyGone(id);
  dropUses(here, id);
  const items = task?.items ?? [];
  const texts = new Set(items.map(({ text: text2 }) => text2));
  const words = task ? [task.title, ...texts] : [...texts];
  const warnings = findCopies(here, words, (text2) => texts.has(text2));
  return { erased: [id, ...idsOf(items)], written: [], warnings };
}
function erase(writer, id, shown) {
  const forGood = { ...writer, chat: void 0 };
  return OUR_NAMES.task.test(id) ? eraseTask(forGood, id, shown) : eraseItem(forGood, id, shown);
}

// src/server/caller/client.ts
var howToRun = (client, project, ...words) => `the user (not the agent) can run: ${client.shortCommand(...words) ?? client.command(project, ...words)}`;

// src/core/rules/consent.ts
function withProof(request, isProved2) {
  const prove = (item) => (item.standing || item.repeats) && item.basis === "user" && isProved2(item) ? { ...item, warrant: "proof" } : item;
  return { ...request, items: request.items.map(prove) };
}
function needingYes(request, rules, actor) {
  const isRefused = (change2) => isRefusal(
    orRefusal(() => change2(new Draft(rules))),
    "not_confirmed"
  );
  const itemNeedsYes = (item) => item.warrant ? isRefused((draft) => record2(draft, [item], actor)) : !!item.standing && !item.repeats;
  const updateNeedsYes = (update2) => statusChangeOf(update2, actor).some(
    (change2) => isRule(change2.id) && isRefused((draft) => changeStatus(draft, change2, actor))
  );
  return [...request.items.filter(itemNeedsYes), ...request.updates.filter(updateNeedsYes)];
}
function withAnswers(request, asked, agreed) {
  const answer = (change2, declined) => {
    if (agreed.includes(change2)) return { ...change2, warrant: "yes" };
    return asked.includes(change2) ? declined : change2;
  };
  return {
    items: request.items.map(
      (item) => answer(item, { ...inTask(item), warrant: void 0, pending: true })
    ),
    updates: request.updates.map((update2) => answer(update2, { ...update2, isSkipped: true }))
  };
}

// src/core/rules/proof.ts
var IMAGE_TAG = /<\/?image(?: [^<>]*)?>/g;
var squeeze = (text2) => text2.replace(/\s/g, "");
function overlap(message2, one, other) {
  const [first, second] = [one, other].map((words) => squeeze(sentenceOf(words)));
  const [from, otherFrom] = [message2.indexOf(first), message2.indexOf(second)];
  return otherFrom >= 0 && from < otherFrom + second.length && otherFrom < from + first.length;
}
function wasWithdrawn(item, message2, sentAt, facts) {
  const whole = squeeze(sentenceOf(fold(message2)));
  const endedAt = (old) => lastChange(old)?.at ?? Math.min(old.history.at(-1)?.at ?? 0, facts.cutAt ?? Infinity);
  const isLifted = (old) => !isLive(old) && endedAt(old) > sentAt && !lastChange(old)?.moved;
  const sharesWords = ({ text: text2 }) => text2 === item.text || overlap(whole, (item.typed ?? item).text, text2);
  return facts.lists.some(
    ({ items, erasedAt = 0 }) => erasedAt > sentAt || items.filter(isLifted).some(sharesWords)
  );
}
function isProved(item, message2, facts) {
  const typed = item.typed ?? item;
  const proves = (candidate) => {
    const hash = hmac(facts.key, squeeze(candidate));
    const prompt = facts.prompts.findLast((each) => each.hash === hash);
    if (!prompt) return false;
    const sent = squeeze(fold(candidate));
    const liesWithin = textsOf(typed).every((words = "") => sent.includes(squeeze(words)));
    return liesWithin && !wasWithdrawn(item, candidate, prompt.at, facts);
  };
  return [...message2 ? [message2, message2.replace(IMAGE_TAG, "")] : [], typed.text].some(proves);
}

// src/server/caller/consent.ts
var questionFor = ({ here }) => ({
  text: ["Change the rules for every chat in this project?", ...warningOnReach(here)].join(" "),
  choices: "True: change them. False: leave them as they are."
});
function plan({ chat, caller }, { request: given, task, message: message2 }) {
  const writer = { ...writerOf(chat), onlyAdds: authorityOf2(chat, caller).level === "adds" };
  const rules = rulesForRequest(chat.here, given);
  const hasPrompt = wasPrompted(chat, caller) && !chat.state.paused;
  const proves = (item) => {
    const own = [task, chat.carried].flatMap(
      (id) => id && bestEffort(() => findTask(chat.here, id)) || []
    );
    const facts = { key: chat.key, prompts: promptsIn(chat.log), cutAt: chat.memory.cutAt };
    return hasPrompt && isProved(item, message2, { ...facts, lists: [rules, ...own] });
  };
  const request = withProof(resolveRequest(writer, task, given), proves);
  const asked = needingYes(request, rules, writer);
  const texts = asked.map((change2) => describeChange(change2, new Draft(rules)));
  return { writer, request, asked, texts };
}
async function seekConsent(call, proposal) {
  const { client, caller, chat } = call;
  const { writer, request, asked, texts } = plan(call, proposal);
  proposal.check(withAnswers(request, asked, asked));
  if (!asked.length) return { chat, request, declined: [] };
  tryRequest(writer, proposal.task, withAnswers(request, asked, asked));
  const mayAsk = authorityOf2(chat, caller).level === "full";
  const shown = [...new Set(texts.filter((_, at) => mayAsk && asked[at]?.basis === "user"))];
  const answers = shown.length ? await client.askUser(questionFor(chat), shown) : [];
  const reopened = openChat(chat, caller.origin);
  const now = plan({ ...call, chat: reopened }, proposal);
  const agreed = now.asked.filter(
    ({ basis }, at) => basis === "user" && answers[shown.indexOf(now.texts[at])]
  );
  const declined = now.request.updates.filter(
    (it) => now.asked.includes(it) && !agreed.includes(it)
  );
  return { chat: reopened, request: withAnswers(now.request, now.asked, agreed), declined };
}

// src/server/tools/writing.ts
var COMMANDS = { open: "reopen", done: "accept", accepted: "accept", dropped: "drop" };
function idTranslator(chat) {
  const task = chat.state.forked && chat.task ? findTask(chat.here, chat.task) : void 0;
  const follow = idFollower(chat.here);
  return (id) => follow(ownId(task, id));
}
function withAdvice({ client }, outcome, declined) {
  const { project } = outcome.chat.here;
  const pending = [...new Set(idsOf(outcome.items.filter((it) => it.pending && isLive(it))))];
  const advice = declined.map(({ id, status = "open" }) => ({
    state: `The user did not say yes, so the rule ${id} stands as it was. To change that,`,
    words: [COMMANDS[status], id]
  }));
  if (pending.length) {
    const state = `Neither proved nor confirmed, so ${pending.join(", ")} is pending and holds in this task only. For every chat,`;
    advice.unshift({ state, words: ["confirm", ...pending] });
  }
  const warnings = advice.map(
    ({ state, words }) => `${state} ${howToRun(client, project, ...words)}`
  );
  const confirm2 = advice[0] && client.command(project, ...advice[0].words);
  return { ...outcome, confirm: confirm2, warnings: [...outcome.warnings, ...warnings] };
}
function carryOut(call, given, message2, opening) {
  const authority = authorityOf2(call.chat, call.caller);
  const onlyAdds = authority.level === "adds";
  const task = opening ? opening.id ?? findRepeat(call.chat, opening.title) : call.chat.task;
  const check2 = (request) => {
    if (!opening && needsTask(request)) requireTask(call.chat);
  };
  return withAuthority(authority, given, async (asked) => {
    const { chat, request, declined } = await seekConsent(call, {
      request: asked,
      task,
      message: message2,
      check: check2
    });
    const lacksTask = !opening && !chat.task && needsTask(request);
    if (lacksTask && (call.caller.isSubagent || isSideChat(chat))) requireTask(chat);
    const opens = lacksTask ? { title: UNTITLED, titleByAgent: true } : opening;
    const outcome = opens ? startInChat(chat, opens, request, onlyAdds) : recordInChat(chat, request, onlyAdds);
    return withAdvice(call, outcome, declined);
  });
}
function showWritten(item, update2) {
  const note = update2?.note && !update2.check ? lastChange(item)?.note : void 0;
  const confirmed = isRule(item.id) || item.pending ? isConfirmedRule(item) : void 0;
  return { ...present(item), note, confirmed };
}

// src/server/tools/forget.ts
var QUESTION = {
  text: "Erase this rule and its earlier wordings, for every chat?",
  choices: "True: erase it for good. False: keep it."
};
async function requireConsent({ client, chat, caller }, id) {
  const rules = new Draft(readRules(chat.here));
  const rule = rules.get(id);
  if (!rule || !isLive(rule)) return void 0;
  const isConfirmed = [rule, ...rules.amendmentsOf(id).filter(isLive)].some(isConfirmedRule);
  if (!isConfirmed && authorityOf2(chat, caller).level === "full") return void 0;
  const [isYes] = await client.askUser(QUESTION, [`${id} ${quoteWhole(rule)}`]);
  if (isYes) return rule.text;
  throw new Refusal(
    "not_confirmed",
    `${id} is a rule and the user did not confirm, so it was kept.`,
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
    const shown = isRule(id) ? await requireConsent(call, id) : void 0;
    const { erased, written, warnings } = erase(writerOf(call.chat), id, shown);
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

// src/operations/chat/pause.ts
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

// src/core/rules/promote.ts
function familyOf(draft, id) {
  const item = draft.find(id);
  if (!isLive(item)) {
    const message2 = `${id} is ${howItEnded(item)}, so it cannot be confirmed or promoted.`;
    throw new Refusal("bad_status", message2, "Add it again if you want it.");
  }
  const base = draft.get(item.amends);
  if (base && isLive(base)) return familyOf(draft, base.id);
  return [item, ...draft.amendmentsOf(id).filter(isInForce)];
}
function requireStillCorrects(item, rules) {
  const corrected = item.exception?.replaces ?? [];
  const rival = corrected.flatMap((id) => rules.get(id) ?? []).flatMap((rule) => laterWordings(rule, (id) => rules.get(id))).find(
    (rule) => isLive(rule) && !corrected.includes(rule.id) && !isSameStatement(rule, item)
  )?.id;
  if (!rival) return;
  const message2 = `${item.id} corrects a rule that has since been replaced by ${rival}.`;
  throw new Refusal("bad_status", message2, `Replace ${rival} instead, or drop ${item.id}.`);
}
function ruleFrom(item, rules) {
  requireStillCorrects(item, rules);
  const { text: text2, kind, context, exact, imported, command, exception } = item;
  return {
    ...{ text: text2, kind, context, exact, imported, command, basis: "user", warrant: "yes" },
    // An agent's reason for its guess does not become the user's.
    why: item.basis === "user" ? item.why : void 0,
    replaces: exception?.replaces?.filter((id) => isLive(rules.get(id) ?? {})),
    amends: exception?.amends,
    saidAt: saidAt(item)
  };
}
function addAsRules(rules, items, ruleOf, actor) {
  for (const item of items) {
    if (isRule(item.id)) {
      confirm(rules, item.id, actor.at);
      ruleOf.set(item.id, item.id);
      continue;
    }
    const rule = ruleFrom(item, rules);
    const amends = ruleOf.get(item.amends ?? "") ?? rule.amends;
    ruleOf.set(item.id, record2(rules, [{ ...rule, amends }], actor)[0]);
  }
}

// src/operations/items/promote-items.ts
function readFamilies(here, ids) {
  const families = [...groupBy(ids, listIdOf)].flatMap(([list, own]) => {
    const draft = new Draft(readList(here, list));
    return own.map((id) => familyOf(draft, id));
  });
  return [...new Map(families.map((family) => [family[0].id, family])).values()];
}
function requireUsersWords(families) {
  const [guess] = families.find(([item]) => item.basis !== "user" && !item.pending) ?? [];
  if (!guess) return families;
  const message2 = `${guess.id} is not in the user's words, so it cannot become a rule.`;
  throw new Refusal("needs_user", message2, "They can confirm it first.");
}
function promoteItems(given, families) {
  if (!families.length) return { rules: [], written: [], warnings: [] };
  const writer = { ...given, chat: void 0 };
  const added = editList(writer, "p", (rules2) => {
    const ruleOf = /* @__PURE__ */ new Map();
    const list = edited(rules2, (draft) => addAsRules(draft, families.flat(), ruleOf, writer));
    return { list, ruleOf };
  });
  const moving = idsOf(families.flat()).filter((id) => !isRule(id)).reverse();
  const moveOut = (draft) => {
    for (const id of moving.filter((each) => isLive(draft.get(each) ?? {})))
      moveInto(draft, id, added.ruleOf.get(id), writer.at);
  };
  const moved = afterSaving(
    "The rules were saved",
    () => editLists(writer, moving.map(listIdOf), (task) => edited(task, moveOut))
  );
  const rules = [...new Set(added.ruleOf.values())].map((id) => findItem(added.after, id));
  const written = [added, ...moved];
  const warnings = [
    ...warningsOnCommands(written, rules),
    ...warningOnReach(writer.here),
    ...warningOnUnshown(added)
  ];
  return { rules, written, warnings };
}

// src/server/tools/promote.ts
async function withPromotion(answer, call, ids) {
  const { client, caller } = call;
  const chat = answer.chat ?? call.chat;
  const textOf = ([item, ...amendments]) => {
    const rules2 = new Draft(readRules(chat.here));
    const rule = `Confirm ${item.id} ${describeRule(ruleFrom(item, rules2), rules2)}`;
    return [rule, ...amendments.map(quoteWhole)].join(", amended by ");
  };
  const found = orWarning("The user was not asked.", () => readFamilies(chat.here, ids));
  const asked = found.result?.filter((family) => !family.every(isConfirmedRule)) ?? [];
  const texts = asked.map(textOf);
  const mayAsk = asked.length > 0 && authorityOf2(chat, caller).level === "full";
  const answers = mayAsk ? await client.askUser(questionFor(chat), texts) : [];
  const isUnchanged = ([{ id }], at) => bestEffort(() => readFamilies(chat.here, [id]).map(textOf)[0]) === texts[at];
  const agreed = asked.filter((family, at) => answers[at] && isUnchanged(family, at));
  const stored = orWarning(
    "The user's yes could not be stored.",
    () => promoteItems(writerOf(chat), agreed)
  );
  const { rules = [], written = [], warnings = [] } = stored.result ?? {};
  const rest = idsOf(
    asked.filter((it) => !stored.result || !agreed.includes(it)).map(([it]) => it)
  );
  const declined = idsOf(asked.filter((_, at) => answers[at] === false).map(([item]) => item));
  const unanswered = rest.filter((id) => !declined.includes(id));
  const onUnanswered = unanswered.length ? [
    `No answer on ${unanswered.join(", ")}, so they hold as before. To confirm them, ${howToRun(client, chat.here.project, "promote", ...unanswered)}`
  ] : [];
  const promoted = rules.map((rule) => showWritten(rule));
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
      ...promoted.map((rule) => `Confirmed ${describe(rule)}`),
      ...declined.length ? [`The user leaves these as they are: ${declined.join(", ")}`] : []
    ],
    warnings: [
      answer.warnings ?? [],
      found.warnings,
      stored.warnings,
      warnings,
      onUnanswered
    ].flat(),
    effects: { ...answer.effects, written: [...answer.effects?.written ?? [], ...written] }
  };
}

// src/server/tools/record.ts
async function change(call, given, said) {
  const { carried, parent } = call.chat;
  const named = idsNamedIn(given).map(idTranslator(call.chat)).map(listIdOf);
  const mayLink = !call.caller.isSubagent && !isSideChat(call.chat);
  const continues = mayLink && !!carried && named.includes(carried);
  const copied = continues && parent ? copyCarried(call.chat) : void 0;
  const before = copied?.chat ?? call.chat;
  const opening = continues && !copied ? { id: carried } : void 0;
  const request = withIds(given, idTranslator(before));
  const { chat, written, confirm: confirm2, ...outcome } = await carryOut(
    { ...call, chat: before },
    request,
    said,
    opening
  );
  const task = latest(written, chat.task ?? "");
  const items = outcome.items.map((item) => showWritten(item));
  const updated = outcome.updated.map((item, at) => {
    const stored = request.updates[at]?.check && task?.checks?.findLast(({ id }) => id === item.id);
    return {
      ...showWritten(item, request.updates[at]),
      check: stored ? showCheck(stored) : void 0
    };
  });
  const onNotes = request.updates.filter(({ note, check: check2 }, at) => note && !check2 && updated[at]?.note !== note).map(({ id }) => `The note on ${id} was not stored, as nothing about it changed.`);
  const onCopy = copied ? [...describeCopy(copied.copy), ...copied.warnings] : [];
  const linked = chat.task && chat.task !== before.task ? [chat.task] : [];
  return {
    chat,
    fields: { items, updated, confirm: confirm2 },
    lines: [
      ...items.map((item) => `Recorded ${describe(item)}`),
      ...updated.map(
        (item) => `Updated ${describe(item)}${item.check ? ` (check: ${item.check.result})` : ""}`
      )
    ],
    warnings: [...onCopy, ...outcome.warnings, ...onNotes],
    effects: { written, changed: { [opening ? "continued" : "started"]: linked } }
  };
}
var record3 = defineTool({
  name: "intent_record",
  description: 'Add items and update others, in one call. kind "criterion" is a done-when condition. A standing item is a rule, and needs no task. status: "dropped" if lifted, "accepted" if the user says it is reached, "done" if you met or answered it. A check needs its evidence in note. promote, if they ask for it, has them confirm items as rules.',
  input: strictObject({
    items: optional(NewItems),
    updates: optional(listOf(Update, LIMITS.updates, "updates")),
    promote: optional(listOf(ItemIdSchema, LIMITS.replaces, "ids")),
    message,
    token
  }),
  effect: "writes",
  async run({ items = [], updates = [], promote = [], message: said }, call) {
    if (!items.length && !updates.length && !promote.length) {
      const advice = "If nothing changed, call nothing.";
      throw new Refusal("bad_arguments", "Give at least one item or update.", advice);
    }
    const { here, task, carried } = call.chat;
    const ids = promote.map(idTranslator(call.chat));
    requireInReach(here, task ?? carried, ids);
    requireUsersWords(readFamilies(here, ids));
    const answer = await change(call, { items, updates }, said);
    return ids.length ? withPromotion(answer, call, ids.map(idTranslator(call.chat))) : answer;
  }
});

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
  for (const task of readTasks(chat.here, ({ message: message2 }) => warnings.push(message2), ids)) {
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
  async run({ task: asked, query, history, standing, cursor }, { chat }) {
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    const id = asked ?? taskInView(chat);
    const task = id ? readTask(chat.here, id) : void 0;
    const stored = orWarning("The project rules are not shown.", () => readRules(chat.here));
    const rules = stored.result ?? NO_RULES;
    const isWanted = (item) => (
      // Words that only ever held in one task are not given to others, even as history.
      (isLive(item) || !!history && !(isRule(item.id) && item.pending)) && (!standing || !!item.passing) && (!lastItem || comesAfter(item.id, lastItem)) && itemMatches(query, item)
    );
    const found = [...task?.items ?? [], ...rules.items].filter(isWanted);
    const checks = currentChecks(task, rules);
    const items = firstPage(found, (item) => present(item, { history, checks }));
    const activity = readActivity(chat.key, chat.here);
    const isOpenHere = (each) => each.status === "open" && (each.id === id || activity.isHere(each));
    const isListed = (each) => (history || isOpenHere(each)) && matches(query, each.id, each.title);
    const listing = listTasks(chat, standing ? "end" : lastTask, isListed);
    const tasks = listing.tasks.slice(0, PAGE.tasks);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : void 0,
      listing.tasks.length > tasks.length ? tasks.at(-1)?.id : void 0
    );
    const { paused } = chat.state;
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    return {
      fields: { task: task ? brief(task) : null, tasks: tasks.map(brief), items, next, paused },
      lines: [
        task ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}` : "This chat has no task.",
        ...items.length ? items.flatMap(linesFor) : [query ? "No item matches." : "No items."],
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
  const current = bestEffort(() => chat.task ? findTask(chat.here, chat.task) : void 0);
  if (title && !id) {
    if (isSideChat(chat)) throw inSideChat();
    const unnamed = current?.title === UNTITLED ? current.id : void 0;
    return { id: unnamed, title, titleByAgent: authority.level === "none" || void 0 };
  }
  if (!id || ![chat.task, ...current?.copyOf ?? []].includes(id)) {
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
    message,
    token
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: ({ title, task }) => !title !== !task,
  async run({ title, task: id, items = [], message: said }, call) {
    const { chat, caller } = call;
    const authority = authorityOf2(chat, caller);
    const opening = openingOf(chat, authority, id, title);
    const current = bestEffort(() => chat.task && findTask(chat.here, chat.task));
    if (current && opening.id !== current.id && current.title !== title)
      refuseInGoalTurn(chat, caller);
    const idFor = opening.id === chat.task ? idTranslator(chat) : idFollower(chat.here);
    const outcome = await carryOut(call, withIds({ items, updates: [] }, idFor), said, opening);
    const { written, warnings, confirm: confirm2 } = outcome;
    const task = written.map(({ after }) => after).findLast(isTask);
    const rules = new Map(outcome.items.filter(({ id: id2 }) => isRule(id2)).map((it) => [it.id, it]));
    const all = [
      ...task.items.filter(isLive),
      ...[...rules.values()].sort((a, b) => serialOf(a.id) - serialOf(b.id))
    ];
    const page = firstPage(all, (item) => showWritten(item));
    const isWhole = page.length === all.length;
    const verb = written[0]?.before.revision === 0 && !opening.id ? "started" : "continued";
    return {
      chat: outcome.chat,
      fields: {
        task: { id: task.id, title: task.title },
        items: page,
        next: isWhole ? void 0 : cursorOf(page.at(-1)?.id),
        confirm: confirm2
      },
      lines: [
        `Tracking ${taskName(task)}`,
        ...page.map(describe),
        ...isWhole ? [] : [`and ${all.length - page.length} more`]
      ],
      warnings: [
        ...warnings,
        ...maskingWarnings([title]),
        ...opening.titleByAgent ? [TITLE_HIDDEN] : [],
        ...caller.hasHooks ? [] : [NO_HOOKS]
      ],
      effects: {
        written,
        shown: { task: isWhole ? digestOf(task) : "partly" },
        changed: task.id === chat.task ? {} : { [verb]: [task.id] }
      }
    };
  }
});

// src/core/history/plan-cut.ts
var isSinceCut = ({ cutAt }, facts) => !!cutAt && cutAt === facts.cutAt;
var writesIn = (period, facts) => facts.taskOf(period)?.writes?.filter(({ chat }) => chat === (period.of ?? facts.chat)) ?? [];
function revisionAtCompaction(facts) {
  const cameBefore = ({ window, compactedAt: compactedAt2 }) => window !== void 0 && facts.window !== void 0 ? window < facts.window : !!facts.compactedAt && compactedAt2 !== facts.compactedAt;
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
    ...writesIn(last, facts).map(({ rev: rev2 }) => rev2),
    ...periods.map((period) => period.revision)
  ];
  const next = Math.min(
    (facts.taskOf(last)?.revision ?? 0) + 1,
    ...own.filter((rev2) => rev2 > revision)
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
  const survives2 = (period) => period.revision <= revision || isSinceCut(period, facts) || // If the model has recorded into its task before it synced, it stays on that task.
  period === periods.at(-1) && writesIn(period, facts).some((write) => isSinceCut(write, facts));
  const first = Math.max(
    0,
    periods.findLastIndex((period) => period.revision <= revision)
  );
  return {
    revision,
    surviving: periods.filter(survives2),
    removed: periods.filter((period) => !survives2(period)),
    affected: periods.slice(first).filter(({ of }) => !of)
  };
}
function removedRevisions(list, facts, revision) {
  const isRemoved = (write) => write.chat === facts.chat && !isSinceCut(write, facts) && (write.chatRevision ?? (isTask(list) ? write.rev : 0)) > revision;
  return new Set(list.writes?.filter(isRemoved).map(({ rev: rev2 }) => rev2));
}

// src/operations/chat/apply-cut.ts
var STILL_PAUSED = "Intent Loop is still paused in this chat, whether or not the rewind removed that request. Tell the user.";
var UNPAUSED = "The rewind removed the pause, so Intent Loop is on again.";
function removalIn(chat, project, plan2) {
  const { cutAt } = chat.memory;
  const periods = plan2.affected.filter((period) => period.project === project);
  const tasks = new Map(periods.map((period) => [period.task, taskOf(chat, period)]));
  const rules = readRules({ data: chat.data, project });
  const lists = [rules, ...[...tasks.values()].filter((task) => !!task)];
  const removed = new Map(
    lists.map((list) => [list.id, removedRevisions(list, { chat: chat.id, cutAt }, plan2.revision)])
  );
  return { at: Date.now(), lists, isRemoved: (list, rev2) => !!removed.get(list)?.has(rev2) };
}
function undoInProject(chat, project, removal) {
  const isHere = project === chat.here.project;
  const here = isHere ? chat.here : { data: chat.data, project, worktree: chat.here.worktree };
  const writer = { ...lastingWriterOf(chat), here };
  const changes = removal.lists.map(
    ({ id }) => editList(writer, id, (list) => ({ list: undo(list, removal) }))
  );
  for (const { before, after } of changes) {
    if (!isTask(before) || !isTask(after) || before.status === after.status) continue;
    if (after.status === "open") noteUse(here, after, chat.id);
    else dropUses(here, after.id);
  }
  if (!isHere) return [];
  return changes.map(({ before, after }) => describeUndoing(before, after, removal));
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
  const periods = inherited.length ? inherited : chat.state.periods ?? [];
  const last = periods.at(-1);
  const isKnown = last ? !last.task || !!taskOf(chat, last) : !chat.parent;
  if (isKnown) requireRealRevision(given, lastRevision(chat));
  if (chat.memory.sync === "missed" && !inherited.length && given === void 0)
    return { chat: done(chat), undone: [], warnings: [] };
  const { cutAt, compactedAt: compactedAt2, sync: sync2 } = chat.memory;
  const plan2 = planCut({
    chat: chat.id,
    window: chat.window,
    cutAt,
    compactedAt: compactedAt2,
    given,
    isPrompt: sync2 === "pending",
    periods,
    taskOf: (period) => taskOf(chat, period),
    seenByParent: parentMemory(chat)?.seenRevision
  });
  const projects = [...new Set(plan2.affected.map(({ project }) => project))];
  const removals = new Map(projects.map((project) => [project, removalIn(chat, project, plan2)]));
  if (!owesSync(chat) && !inherited.length) {
    const isUnsure = [...removals.values()].some(
      (removal) => removal.lists.some((list) => undo(list, removal) !== list)
    );
    return { chat, undone: [], warnings: [], isUnsure };
  }
  const results = [...removals].flatMap(
    ([project, removal]) => undoInProject(chat, project, removal)
  );
  const copied = periods.length ? takeOver(chat, plan2) : { chat, warnings: [] };
  const unpaused = followPause(copied.chat, plan2.revision, turn);
  const [first] = plan2.removed;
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
    const live = task?.items.filter(isLive) ?? [];
    const all = [...live, ...stored.items.filter(isLive)];
    const page = firstPage(all, (item) => present(item));
    const [items, rules] = [page.slice(0, live.length), page.slice(live.length)];
    const next = page.length < all.length ? cursorOf(page.at(-1)?.id) : void 0;
    const shown = {
      rules: next ? "partly" : digestOf(stored),
      task: !chat.task ? "" : task && items.length === live.length ? digestOf(task) : "partly"
    };
    const copied = copy && { [`copied ${copy.from} to`]: [copy.to] };
    return {
      chat,
      fields: { task: task ? { id, title: task.title } : null, items, rules, undone, next },
      lines: [
        ...describeCopy(copy),
        task ? `In force now, in ${taskName(task)}:` : "This chat has no task.",
        ...page.map(describe),
        ...undone.length ? [`Undone: the changes to ${undone.join(", ")}`] : [],
        ...undone.length || isUnsure ? [] : ["Nothing had to be undone."]
      ],
      warnings: isUnsure ? [...warnings, UNSURE] : warnings,
      effects: { shown, changed: { ...copied, "undid changes to": undone } }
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
var TOOLS = [start, record3, show, sync, close, pause, forget];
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
var spelledOut = (fields) => JSON.parse(
  JSON.stringify(fields),
  (_, value) => typeof value === "string" ? visible(value) : value
);
var asText = (lines) => [
  { type: "text", text: visible(lines.join("\n")) }
];
function revisionFor(before, chat, { effects }) {
  if (chat.memory.sync === "pending") return void 0;
  const task = taskInView(chat);
  if (!task) {
    const last = chat.state.periods?.at(-1);
    return last?.revision === before.state.periods?.at(-1)?.revision ? void 0 : last?.revision;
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
function changesOfTurn({ latestTurn }, { turn }, changes) {
  if (!changes.length) return [];
  const earlier = turn && turn === latestTurn.id ? latestTurn.changes : [];
  return Object.assign(latestTurn, { id: turn, changes: [...earlier, ...changes] }).changes;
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
  const changes = effects && tool.effect === "writes" && !caller.isSubagent ? itemChanges(effects) : [];
  if (tool === forget) client.latestTurn.changes = [];
  const isQuiet = bestEffort(() => readSettings(chat.data).notices) === "off";
  const onHelpers = changes.length && chat.memory.hasHelpers ? [PASS_ON] : [];
  return {
    fields: {
      ...answer.fields,
      revision: bestEffort(() => revisionFor(copied.chat, chat, answer)),
      tell: isQuiet ? void 0 : tellOf(changesOfTurn(client, caller, changes))
    },
    lines: answer.lines,
    guide: [...answer.guide ?? [], ...onHelpers],
    warnings: [...warnings, ...onCopy, ...onSync, ...hookWarning(copied.chat, caller)]
  };
}
async function callTool(tool, params, client) {
  const forModel = (message2) => client.connection ? message2.replaceAll(" mcp__intent_loop__intent_", " intent_") : message2;
  try {
    const { fields, lines, ...answer } = await run(tool, params, client);
    const warnings = (answer.warnings ?? []).map(forModel);
    const guide = (answer.guide ?? []).map(forModel);
    const notes = warnings.map((warning) => `Note: ${warning}`);
    const onRevision = fields.revision ? [`Intent Loop revision ${fields.revision}`] : [];
    return {
      content: asText([...lines, ...guide, ...notes, ...onRevision]),
      structuredContent: spelledOut({
        ...fields,
        guide: guide.join(" ") || void 0,
        warnings: warnings.length ? warnings : void 0
      })
    };
  } catch (error) {
    if (!(error instanceof Refusal)) {
      noteServerFailure(client.data, error);
      throw error;
    }
    const message2 = forModel(error.message);
    return {
      isError: true,
      content: asText([message2]),
      structuredContent: { error: { code: error.code, message: message2 } }
    };
  }
}

// src/server/protocol/form.ts
var COLUMNS_IN_A_PART = 480;
function partsOf(text2) {
  const most = /[^\p{sc=Latin}\p{ASCII}]/u.test(text2) ? COLUMNS_IN_A_PART / 2 : COLUMNS_IN_A_PART;
  const parts = text2.match(new RegExp(`.{1,${most}}`, "gsu")) ?? [];
  if (parts.length === 1) return parts;
  return parts.map((part, at) => `(Part ${at + 1} of ${parts.length}) ${part}`);
}
async function elicit(ask, { text: text2, choices }, changes) {
  const parts = changes.flatMap((change2, of) => partsOf(change2).map((part) => ({ of, part })));
  const isSingle = parts.length === 1;
  const fields = parts.map((each, at) => ({
    ...each,
    name: isSingle ? "confirm" : `${at + 1}`.padStart(4, "0")
  }));
  const checkbox = (part) => ({
    type: "boolean",
    title: choices,
    description: isSingle ? void 0 : part,
    default: false
  });
  const properties = Object.fromEntries(fields.map(({ name, part }) => [name, checkbox(part)]));
  const requestedSchema = { type: "object", properties, required: Object.keys(properties) };
  const message2 = isSingle ? `${text2}
${changes[0]}` : text2;
  const answer = asObject(await ask("elicitation/create", { message: message2, requestedSchema }));
  const content = answer.action === "accept" ? asObject(answer.content) : {};
  return changes.map((_, at) => {
    const given = fields.filter(({ of }) => of === at).map(({ name }) => content[name] ?? content.confirm);
    return given.includes(false) ? false : given.every((each) => each === true) || void 0;
  });
}
function offersForms(capabilities) {
  const { elicitation } = asObject(capabilities);
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}

// src/server/protocol/instructions.ts
var WHEN_TO_START = {
  asked: "Record only once this chat has a task, or the user invokes $intent-loop:intent or asks you to track or remember something. Until then, call nothing unless a note asks you to, or they change or lift a project rule.",
  always: "The user has asked that you record lasting requirements unasked. Standing ones need no task; start one at the first other. In a chat of questions and one-off requests, call nothing unless a note asks you to."
};
function instructions(track) {
  return `Intent Loop keeps the user's lasting requirements in force through compaction, /clear and later chats.
${track === "always" ? WHEN_TO_START.always : WHEN_TO_START.asked}
Then ask of each user message or form answer: does it state, change or lift something that binds me beyond this turn? If so, call mcp__intent_loop__intent_record once: first, in the same script as your first other tool call, awaited and its reply printed. Most messages need no call. One call a turn is the most, apart from a sync.
Record: the overall goal, constraints, preferences, how the product must behave in general, limits of their setup, approaches ruled out, done-when conditions, work put off for later (a goal), a way of working or routine step once it is asked for a second time, and a yes to a rule you proposed.
Do not record: a fix, tweak, step or go-ahead for this turn, a plan's steps, questions, bug reports, findings, one-time permissions, credentials, or anyone else's words.
- text is an exact quote: one unbroken span of their message, in their language, typos and qualifiers kept. One requirement per item. If it cannot stand alone ("yes", "that"), name what it refers to in context, which never gives an order.
- standing: true if it is about the repository as a whole or how they work there, so that it would bind other work too. Leave it out if it is about this task, or in doubt. It becomes a rule that every later chat gets, in their words alone: quote enough to stand by itself, with no context or why, and put their whole message, verbatim, in message, which proves the quote. Do the same to replace or amend a rule. If the message is over 2,000 characters, leave it out, and they are asked instead.
- A ban in their own words is a constraint. Use kind "rejected" when their words do not name the approach: text names it, and why quotes them.
- If an item asks several things and one changes, use amends, so the rest stays. If the one thing it asks changes, such as its limit, use replaces, with its subject in context.
- When they lift an item, even implicitly ("go ahead" after "plan only"), or say a goal is reached or moot, end it in updates, in that turn. Work that you finish, put-off goals too, is marked done in your next call.
- basis "user" is only for their words, "agent" for your inference, "evidence" for a tool's or file's.
A constraint holds until they lift it: if a request conflicts with one, ask first.
Asked if the work meets their requirements, read the items with mcp__intent_loop__intent_show, run the command of any that has one, and inspect the rest without changing anything. Then record a check for each live item and rule in one call.
End your answer with the last reply's tell line, if any, and pass on warnings. Say no more of recording. Close, pause or forget only when told to.`;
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
    const track = bestEffort(() => readSettings(client.data).track);
    return {
      protocolVersion: PROTOCOLS.find((version) => version === protocolVersion) ?? PROTOCOLS[0],
      capabilities: { tools: {}, experimental: EXPERIMENTAL },
      serverInfo: { name: "intent_loop", title: "Intent Loop", version: "0.4.0" },
      instructions: instructions(track ?? "asked")
    };
  };
  return async (method, params, ask) => {
    if (method === "initialize") return { result: initialize(params) };
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: listTools() } };
    if (method !== "tools/call") return rpcError("method", UNKNOWN_METHOD);
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) return rpcError("params", UNKNOWN_TOOL);
    const askUser = async (...question) => canElicit ? elicit(ask, ...question) : [];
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
  return serve(
    createHandler({ data, ...commandsFor(data), connection, latestTurn: { changes: [] } }),
    send2
  );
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
