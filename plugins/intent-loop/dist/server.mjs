/*!
 * Intent Loop: the MCP server. Codex starts one for each chat; the model records and reads items through it.
 * Reads:  JSON-RPC on stdin; the data folder; the .git pointers at or above the chat's folder.
 * Writes: JSON-RPC on stdout; the data folder only.
 * Never:  reads a transcript, uses the network or starts a process.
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
import { closeSync, existsSync, fsyncSync, linkSync, mkdirSync, openSync, read, readFileSync, readdirSync, realpathSync, rmSync, statSync, unlinkSync, writeFileSync, writeSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

var OWNER_ONLY = { file: 384, folder: 448 };
function fault(code) {
  return Object.assign(new Error(), { code });
}
function stat(path) {
  return statSync(path, { throwIfNoEntry: false });
}
function writePrivate(file, content, options) {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, content, { mode: OWNER_ONLY.file, ...options });
}
function sleep(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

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

var Refusal = class extends Error {
  code;
  constructor(code, message) {
    super(message);
    this.code = code;
  }
};

var FORMAT = 1;
function hmac(key, text2) {
  return createHmac("sha256", key).update(text2).digest("hex").slice(0, 24);
}
function seal(value) {
  return JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
}
function unseal(line) {
  const { format, check: check3, value } = JSON.parse(line);
  if (format === FORMAT && check3 === hmac("check", JSON.stringify(value))) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}

function loadKey(data2) {
  const file = `${data2}/key.json`;
  //! Of racing first runs, link() lets one win. A lost key is never replaced.
  if (!existsSync(file) && !existsSync(`${data2}/store`)) {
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

var systemCode = (error) => error.code?.match(/^E[A-Z]+$/)?.[0];
var causeOf = (error) => error.code ?? error.name;
function unreadable(file, error) {
  if (causeOf(error) === "NEWER_FORMAT") {
    return new Refusal("newer_format", `${file} was written by a newer Intent Loop and was left as it is. Upgrade Intent Loop to use it.`);
  }
  if (systemCode(error) || causeOf(error) === "NotCapable") {
    return new Refusal(
      "unreadable",
      `${file} cannot be read (${causeOf(error)}) and was left as it is. Check its permissions and try again.`
    );
  }
  const advice = "Restore it from a backup, or run `intent-loop doctor --set-aside` to go on without it.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`);
}
function adviceOn(cause) {
  const noLinks = "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "Check that it is a folder you can write to, and try again.";
}
function notSaved(data2, error) {
  const cause = causeOf(error);
  return new Refusal("not_saved", `Not saved: writing to ${data2} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`);
}
function notErased(folder2, error) {
  const state = `It is no longer in force, but an old copy in ${folder2} could not be deleted (${causeOf(error)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`);
}

function newestRevision(folder2) {
  const names = existsSync(folder2) ? readdirSync(folder2) : [];
  return Math.max(0, ...names.map((name) => Number(name.match(/^(\d+)\.jsonl$/)?.[1] ?? 0)));
}
function readHead(data2, path) {
  //! The newest revision's first line. Looks again if it was just replaced.
  const folder2 = `${data2}/store/${path}`;
  const revision = newestRevision(folder2);
  try {
    const bytes = revision && readFileSync(`${folder2}/${revision}.jsonl`);
    return bytes ? unseal(bytes.toString("utf8", 0, bytes.indexOf("\n"))) : null;
  } catch (error) {
    if (newestRevision(folder2) === revision) throw error;
    return readHead(data2, path);
  }
}

var PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
var PASSING_WAITS_MS = [10, 20, 40, 80, 160];
var codeOf = (error) => error.code ?? "";
function patiently(action) {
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
function ifPossible(action) {
  try {
    action();
  } catch {
  }
}
function remove(file) {
  try {
    patiently(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
function syncFolder(folder2) {
  ifPossible(() => {
    const descriptor = openSync(folder2, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
function writeDraft(folder2, draft, revision, content) {
  const descriptor = openSync(draft, "w", OWNER_ONLY.file);
  try {
    if (newestRevision(folder2) !== revision - 1) return false;
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    return true;
  } finally {
    ifPossible(() => closeSync(descriptor));
  }
}
function publish(data2, folder2, revision, content) {
  const draft = join(folder2, `${revision}.${randomBytes(8).toString("hex")}.tmp`);
  try {
    if (revision === 1) patiently(() => mkdirSync(folder2, { recursive: true, mode: OWNER_ONLY.folder }));
    if (!patiently(() => writeDraft(folder2, draft, revision, content))) return false;
    patiently(() => linkSync(draft, join(folder2, `${revision}.jsonl`)));
  } catch (error) {
    if (codeOf(error) === "EEXIST" || codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    ifPossible(() => unlinkSync(draft));
  }
  syncFolder(folder2);
  for (let parent = folder2; revision === 1 && parent.length > data2.length; parent = dirname(parent)) syncFolder(dirname(parent));
  return true;
}
function prune(folder2, revision, lastDraft = revision) {
  const names = patiently(() => readdirSync(folder2));
  const number2 = (name) => Number.parseInt(name, 10);
  const drafts = names.filter((name) => name.endsWith(".tmp") && number2(name) <= lastDraft);
  const revisions = names.filter((name) => name.endsWith(".jsonl") && number2(name) < revision);
  for (const name of [...drafts, ...revisions]) remove(join(folder2, name));
}

function openVault(data2) {
  try {
    return { data: data2, key: patiently(() => loadKey(data2)) };
  } catch (error) {
    const file = join(data2, "key.json");
    let [hasKey, hasData] = [false, false];
    ifPossible(() => {
      [hasKey, hasData] = [!!stat(file), !!stat(join(data2, "store"))];
    });
    const problem = unreadable(file, error);
    if (hasKey && problem.code !== "damaged") throw problem;
    if (!hasKey && !(hasData && error.code === "ENOENT")) throw notSaved(data2, error);
    const advice = "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh.";
    throw new Refusal(
      "damaged",
      `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it. ${advice}`
    );
  }
}
var dataUnder = (codexHome2) => join(codexHome2, "plugins", "data", "intent-loop-intent-loop");
function codexHome() {
  return resolve(process.env.CODEX_HOME || join(process.env.HOME || process.env.USERPROFILE || "", ".codex"));
}
function findData(bundle2) {
  if (process.env.PLUGIN_DATA) return resolve(process.env.PLUGIN_DATA);
  const installed = bundle2.match(/^(.*[\\/]plugins)[\\/]cache[\\/]([^\\/]+)[\\/]([^\\/]+)[\\/][^\\/]+[\\/]dist[\\/][^\\/]+$/);
  return installed ? join(installed[1], "data", `${installed[3]}-${installed[2]}`) : dataUnder(codexHome());
}

var LOG_BYTES = 128e3;
var TAIL_BYTES = 8e3;
var OWED = "owed/owed";
function appendCandidate(data2, chat, candidate) {
  const line = JSON.stringify({ ...candidate, at: Date.now() });
  writePrivate(`${data2}/candidates/${chat}.jsonl`, ["", line, ""].join("\n"), { flag: "a" });
}
function trimCandidates(data2, chat, limit) {
  //! A full log keeps its newer half.
  const file = `${data2}/candidates/${chat}.jsonl`;
  const log = readFileSync(file, "utf8");
  if (log.length > limit) writePrivate(file, log.slice(-limit / 2));
}
function readCandidates(data2, chat, bytes = TAIL_BYTES) {
  //! The pattern skips torn lines.
  const file = `${data2}/candidates/${chat}.jsonl`;
  const tail = existsSync(file) ? readFileSync(file, "utf8").slice(-bytes) : "";
  return (tail.match(/^\{"kind":"\w+"(,"\w+":("[\w/]+"|0|[1-9]\d*))+\}$/gm) ?? []).map((line) => JSON.parse(line));
}
function lastSeen(log) {
  return log.findLast((candidate) => candidate.seen)?.seen ?? "/";
}

var DAY_MS = 24 * 60 * 60 * 1e3;
var KEEP_DAYS = { traces: 30, drafts: 1 };
function eachIn(folder2, visit) {
  ifPossible(() => {
    for (const name of readdirSync(folder2)) ifPossible(() => visit(join(folder2, name), name));
  });
}
function expire(data2, now) {
  const removeIfIdle = (path, days) => {
    if ((stat(path)?.mtimeMs ?? now) < now - days * DAY_MS) rmSync(path, { recursive: true });
  };
  eachIn(join(data2, "candidates"), (path, name) => {
    removeIfIdle(path, KEEP_DAYS.traces);
    if ((stat(path)?.size ?? 0) > LOG_BYTES) trimCandidates(data2, name.replace(".jsonl", ""), LOG_BYTES);
  });
  eachIn(join(data2, "failures"), (path) => removeIfIdle(path, KEEP_DAYS.traces));
  for (const folder2 of [data2, join(data2, "store", "projects")]) {
    eachIn(folder2, (path, name) => name.endsWith(".tmp") && removeIfIdle(path, KEEP_DAYS.drafts));
  }
}

// node_modules/valibot/dist/index.mjs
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
function _stringify(input) {
  const type = typeof input;
  if (type === "string") return `"${input}"`;
  if (type === "number" || type === "bigint" || type === "boolean") return `${input}`;
  if (type === "object" || type === "function") return (input && Object.getPrototypeOf(input)?.constructor?.name) ?? "null";
  return type;
}
function _addIssue(context, label, dataset, config$1, other) {
  const input = other && "input" in other ? other.input : dataset.value;
  const expected = other?.expected ?? context.expects ?? null;
  const received = other?.received ?? /* @__PURE__ */ _stringify(input);
  const issue = {
    kind: context.kind,
    type: context.type,
    input,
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
function description(description_) {
  return {
    kind: "metadata",
    type: "description",
    reference: description,
    description: description_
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
function is(schema, input) {
  return !schema["~run"]({ value: input }, ABORT_EARLY_CONFIG).issues;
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
      const input = dataset.value;
      if (Array.isArray(input)) {
        dataset.typed = true;
        dataset.value = [];
        for (let key = 0; key < input.length; key++) {
          const value$1 = input[key];
          const itemDataset = this.item["~run"]({ value: value$1 }, config$1);
          if (itemDataset.issues) {
            const pathItem = {
              type: "array",
              origin: "value",
              input,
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
      const input = dataset.value;
      if (input && typeof input === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const key in this.entries) {
          const valueSchema = this.entries[key];
          const isKeyPresent = key in input;
          if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
            const value$1 = isKeyPresent ? input[key] : /* @__PURE__ */ getDefault(valueSchema);
            const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
            if (valueDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "value",
                input,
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
                input,
                key,
                value: input[key]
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
      const input = dataset.value;
      if (input && typeof input === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const key in this.entries) {
          const valueSchema = this.entries[key];
          const isKeyPresent = key in input;
          if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
            const value$1 = isKeyPresent ? input[key] : /* @__PURE__ */ getDefault(valueSchema);
            const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
            if (valueDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "value",
                input,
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
                input,
                key,
                value: input[key]
              }]
            });
            if (config$1.abortEarly) break;
          }
        }
        if (!dataset.issues || !config$1.abortEarly) {
          for (const key in input) if (!Object.prototype.hasOwnProperty.call(this.entries, key)) {
            _addIssue(this, "key", dataset, config$1, {
              input: key,
              expected: "never",
              path: [{
                type: "object",
                origin: "key",
                input,
                key,
                value: input[key]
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
function safeParse(schema, input, config$1) {
  const dataset = schema["~run"]({ value: input }, /* @__PURE__ */ getGlobalConfig(config$1));
  return {
    typed: dataset.typed,
    success: !dataset.issues,
    output: dataset.value,
    issues: dataset.issues
  };
}

function explain(issue) {
  if (issue.path?.at(-1)?.origin === "key" && issue.expected !== "never") return "is required";
  if (issue.expected === "never") return "is not a known field; remove it";
  return issue.kind === "schema" ? `must be ${issue.expected?.toLowerCase()}` : issue.message;
}
function pathOf(issue) {
  const steps = (issue.path ?? []).map(({ key }) => typeof key === "number" ? `[${key}]` : `.${/^\w{1,24}$/.test(`${key}`) ? key : "?"}`);
  return steps.join("").replace(/^\./, "");
}
function check2(schema, input, subject) {
  const result = safeParse(schema, input, { abortEarly: true, message: "is out of range" });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = pathOf(issue);
  throw new Refusal("bad_arguments", `${subject}${path && `: ${path}`} ${explain(issue)}. Nothing was changed.`);
}

var MASK = "[masked]";
var PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g;
var JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
var PROVIDER_PREFIXES = [
  "sk-|xai-|gsk_|hf_|r8_|AIza|ya29\\.|GOCSPX-|[sr]k_(?:live|test)_|whsec_|xox[abeprs]-|xapp-|SG\\.[\\w-]{16,32}\\.",
  "gh[pousr]_|github_pat_|glpat-|npm_|pypi-|dop_v1_|dckr_pat_|shp(?:at|ss)_|lin_api_|hvs\\."
].join("|");
var PROVIDER_KEY = new RegExp(`(?<![A-Za-z0-9])(${PROVIDER_PREFIXES})([\\w-]{16,})`, "g");
var AWS_KEY = /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g;
var WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]{20,})/g;
var URL_PASSWORD = /(:\/\/[^\s/:]{0,128}:)(?!\d{1,5}\/)([^\s/]{1,256}|[^\s@]{1,128})(?=@)/g;
var URL_TOKEN = /(:\/\/)([\w-]{20,256})(?=@)/g;
var COMMAND_PASSWORD = /(\bcurl\b.{0,120}? (?:-u|--user) ?["']?[^\s:]{1,64}:|\bmysql\w{0,8}\b.{0,120}? -p)([^\s"']{3,256})/g;
var AUTHORIZATION = /\b((?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) ["'`]?)([\w.~+/=-]{7,}[\w=])/gi;
var PASSWORD = "pass(?:word|wd|phrase)";
var NAME = `${PASSWORD}|secret|token|(?:api|access|secret|private|signing|encryption|account)[ _-]?key`;
var VALUE = `"[^"]{1,512}"|'[^']{1,512}'|\`[^\`]{1,512}\`|“[^”]{1,512}”|\\S{1,4096}`;
var REFERENCE = /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z0-9_]*$|<.*>$|[<{]\D*$|%\w+%|\[masked\]|process\.env|os\.environ|[A-Za-z_.]+\(|\*+$)/;
var PLAIN_WORD = /^(?:true|false|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged|await|new|bcrypt|argon2i?d?)$/i;
var FILE_OR_URL = /^(?:https?:|[.~]{0,2}\/)|\.[a-z]{2,4}$/;
var ADJECTIVE = /-(?:[a-z]{2,12}ed|safe|only|bit)$/;
var ABOUT_COMMITS = /\b(?:commits?|sha|hash|revision|revert|rebase|cherry-pick|bisect)\b/i;
var isWord = (part) => /^(?:[A-Z]?[a-z]{1,14}\d?|[A-Z]{1,8})$/.test(part);
var isMixed = (value) => /\d/.test(value) && /[A-Za-z]/.test(value);
var isHex = (value) => /^[\da-f-]{32,}$/i.test(value);
var isLong = (value) => value.length >= 16 && isMixed(value) && (/[A-Za-z0-9]{12}/.test(value) || isHex(value));
var isRandom = (value) => isLong(value) && (isHex(value) || (value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).length > value.length / 3.5);
var isProse = ({ value }) => FILE_OR_URL.test(value) || ADJECTIVE.test(value);
var isCommit = ({ value, context }) => /^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(context);
var looksLikePassword = ({ value, last }) => value.length > 3 && /[\d!@#$%^&*]/.test(value) && (last || !/^[\d+-]+$/.test(value));
var LATER = "\\b(?:(?:[^.:=]|\\.(?! )){0,60}?(?::| is))? ";
var LEADS = [
  [`(?:${PASSWORD}|(?<![a-z])(?:pass|pwd))["']? ?(?::=|=>|=) ?`, ({ lead, value }) => !/^pwd/i.test(lead) || !FILE_OR_URL.test(value)],
  [`(?:${NAME})["']? ?(?::=|=>|=) ?`, ({ value }) => !/^(?:\d{1,6}|[a-z_.]{0,40}(?:token|key))$/i.test(value)],
  [`(?:${NAME}|_key)(?:_[a-z\\d]{1,16}){0,3}=`, (suspect) => suspect.value.length >= 8 && isMixed(suspect.value) && !isProse(suspect)],
  [
    `${PASSWORD}["'*]{0,2} ?[:：]\\*{0,2} ?`,
    (suspect) => !isProse(suspect) && (suspect.quoted || suspect.last || looksLikePassword(suspect))
  ],
  [`(?:${PASSWORD} is|--password) `, (suspect) => !isProse(suspect) && (suspect.quoted || looksLikePassword(suspect))],
  [`${PASSWORD}${LATER}`, (suspect) => suspect.value.length >= 8 && isMixed(suspect.value) && !isProse(suspect) && !isCommit(suspect)],
  [
    `(?:(?:${NAME})["'*]{0,2} ?(?::\\*{0,2}| is ) ?|--(?:token|api-key) )`,
    (suspect) => suspect.value.length >= 8 && !isProse(suspect) && (isMixed(suspect.value) || suspect.quoted && suspect.lead.includes(":"))
  ],
  [`(?:${NAME}|credentials?)${LATER}`, (suspect) => isLong(suspect.value) && !isProse(suspect) && !isCommit(suspect)],
  [`\\bkey${LATER}`, (suspect) => isRandom(suspect.value) && !isProse(suspect) && !isCommit(suspect)]
];
var PATTERNS = LEADS.map(([lead, isSecret]) => ({ pattern: new RegExp(`(${lead})(?=(${VALUE}))`, "gi"), isSecret }));
function withoutPunctuation(value) {
  let end = value.length;
  while (end > 0 && ".,;)}\"'`".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}
function maskAfterLeads(text2, { pattern, isSecret }) {
  let result = "";
  let copied = 0;
  for (const match of text2.matchAll(pattern)) {
    const [, lead = "", raw = ""] = match;
    const quoted = raw.length > 2 && /^(?:""|''|``|“”)$/.test(raw.charAt(0) + raw.slice(-1));
    const value = quoted ? raw.slice(1, -1) : withoutPunctuation(raw);
    const start2 = match.index + lead.length + (quoted ? 1 : 0);
    if (start2 < copied || !value || value.startsWith("=") || REFERENCE.test(value) || PLAIN_WORD.test(value)) continue;
    const last = value !== raw || start2 + value.length === text2.length;
    if (!isSecret({ lead, value, quoted, last, context: text2.slice(Math.max(0, start2 - 80), start2) })) continue;
    result += text2.slice(copied, start2) + MASK;
    copied = start2 + value.length;
  }
  return result + text2.slice(copied);
}
function mask(text2) {
  const keepingLead = (isSecret) => (all, lead, value) => isSecret(value) && !REFERENCE.test(value) ? lead + MASK : all;
  const [always, ifOpaque] = [keepingLead(() => true), keepingLead((value) => /[\d=]|\w{20}/.test(value))];
  const known = text2.replace(PRIVATE_KEY, MASK).replace(JWT, MASK).replace(AWS_KEY, MASK).replace(PROVIDER_KEY, (all, _, body) => body.split(/[_-]/).every(isWord) ? all : MASK).replace(WEBHOOK, always).replace(URL_PASSWORD, always).replace(COMMAND_PASSWORD, always).replace(URL_TOKEN, ifOpaque).replace(AUTHORIZATION, ifOpaque);
  return PATTERNS.reduce(maskAfterLeads, known);
}

var withoutColours = (text2) => text2.replace(/\x1b\[[\d;]{0,40}m/g, "");
function fold(text2) {
  return withoutColours(text2).toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
}
function clean(text2) {
  return mask(fold(text2));
}
function visible(text2) {
  return text2.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu,
    (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`
  );
}
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

var LIMITS = { text: 500, why: 300, title: 80, raw: 2e4, batch: 20, replaces: 50, items: 5e3 };
var KINDS = ["goal", "constraint", "criterion", "preference", "rejected", "question"];
var Kind = picklist(KINDS);
var Basis = picklist(["user", "agent", "evidence"]);
var Status = picklist(["open", "done", "accepted", "replaced", "dropped"]);
var TaskId = pipe(string(), regex(/^t[1-9]\d{0,8}$/, "must be a task id such as t3"));
var ItemId = pipe(string(), regex(/^(?:p|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/, "must be an item id such as t3.1 or p2"));
var SheetOrItemId = pipe(string(), regex(/^(?:[pt]|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/, "must be an id such as t3, t3.1 or p2"));
function cleanText(max, min = 1) {
  const tooLong = `must be at most ${max} characters; shorten it or split it into separate statements`;
  return pipe(
    string(),
    maxLength(LIMITS.raw, tooLong),
    transform(clean),
    minLength(min, "must not be empty"),
    check((text2) => [...text2].length <= max, tooLong),
    metadata({ maxLength: max })
  );
}
var Draft = strictObject({
  text: pipe(cleanText(LIMITS.text), description("One statement in the user's own words, qualifiers kept")),
  kind: pipe(Kind, description("criterion: done when. rejected: an approach ruled out. question: an unknown or a conflict")),
  basis: pipe(Basis, description("user: they said it. agent: your inference. evidence: a tool or document showed it")),
  scope: optional(pipe(picklist(["task", "project"]), description("project: a rule for every chat here; the user confirms it"))),
  why: optional(cleanText(LIMITS.why, 0)),
  replaces: optional(
    pipe(array(ItemId), maxLength(LIMITS.replaces, `must hold at most ${LIMITS.replaces} ids`), description("Ids this supersedes"))
  )
});
var Time = pipe(number(), minValue(0), maxValue(8e15));
var Citation = object({ event: optional(string()), hash: string(), at: Time });
var Change = object({
  at: Time,
  change: picklist(["recorded", "promoted", "confirmed", ...Status.options]),
  basis: Basis,
  note: optional(string()),
  cites: optional(Citation),
  /** Replaced by the same words, between a task and the rules: it was not lifted. */
  moved: optional(boolean())
});
var Proposal = object({ ...Change.entries, change: Status, holder: string(), by: optional(ItemId) });
var Item = object({
  id: ItemId,
  text: string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  why: optional(string()),
  replaces: optional(array(ItemId)),
  replacedBy: optional(ItemId),
  history: array(Change),
  /** Set while a project rule is pending: the tasks, or chats without one, where it is in force. */
  heldBy: optional(array(string())),
  proposals: optional(array(Proposal))
});
var Sheet = object({ id: string(), next: pipe(number(), safeInteger(), minValue(1)), items: array(Item) });
var Task = object({
  ...Sheet.entries,
  id: TaskId,
  title: string(),
  status: picklist(["open", "closed"]),
  worktree: string(),
  startedAt: Time,
  startedBy: optional(string())
});

var ChatState = object({
  /** `byToken`: the chat's calls do not name it, so it needs its token again after each compaction. */
  link: optional(object({ project: string(), worktree: string(), task: TaskId, byToken: optional(boolean()) })),
  paused: optional(boolean()),
  /** The hash of the turn that last unpaused it, in which the prompt hook left no candidate. */
  unpausedIn: optional(string())
});
var chatStore = (data2) => ({ data: data2, path: "chats", schema: ChatState });
function latestResult(log) {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash, at: result.at };
}

var WRITE_TRIES = 1e3;
var BACKOFF_MS = 40;
var SET_ASIDE = ".damaged";
function folderOf(key, store) {
  return join(store.data, "store", store.path, key);
}
var newestOrThrow = (folder2) => stat(folder2) ? newestRevision(folder2) : 0;
function decode(content, store) {
  const [head = "", body = "", ...rest] = content.split("\n");
  unseal(head);
  const value = unseal(body);
  if (rest.join("").trim() || value !== null && !is(store.schema, value)) throw fault("DAMAGED");
  return value ?? void 0;
}
function load(key, store) {
  const folder2 = folderOf(key, store);
  for (let file = folder2; ; ) {
    let revision = 0;
    try {
      revision = patiently(() => newestOrThrow(folder2));
      if (!revision) return { revision };
      file = join(folder2, `${revision}.jsonl`);
      const content = patiently(() => readFileSync(file, "utf8"));
      return { revision, value: decode(content, store) };
    } catch (error) {
      let newest = revision;
      ifPossible(() => {
        newest = revision && newestRevision(folder2);
      });
      if (newest === revision) throw unreadable(file, error);
    }
  }
}
function get(key, store) {
  return load(key, store).value;
}
function encode(value, revision, store) {
  const head = value !== void 0 && store.head ? store.head(value, revision) : value;
  return `${seal(head ?? null)}
${seal(value ?? null)}
`;
}
function update(key, updater, store) {
  const folder2 = folderOf(key, store);
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { revision, value } = load(key, store);
    const next = updater(value, revision);
    if (next === value) return next;
    const content = encode(next, revision + 1, store);
    try {
      if (publish(store.data, folder2, revision + 1, content)) {
        ifPossible(() => prune(folder2, revision + 1));
        return next;
      }
    } catch (error) {
      throw notSaved(store.data, error);
    }
    sleep(Math.random() * Math.min(tries * 2, BACKOFF_MS));
  }
  throw new Refusal("not_saved", "Not saved: other writers kept coming first. What was stored before is intact. Try again.");
}
function purge(key, store) {
  const folder2 = folderOf(key, store);
  try {
    if (!patiently(() => stat(folder2))) return;
    const revision = patiently(() => newestRevision(folder2));
    prune(folder2, revision, revision + 1);
  } catch (error) {
    throw notErased(folder2, error);
  }
}
function del(key, store) {
  update(key, () => void 0, store);
  purge(key, store);
}
function slots(store) {
  const folder2 = folderOf("", store);
  try {
    return patiently(() => stat(folder2) ? readdirSync(folder2) : []).filter((name) => !name.includes("."));
  } catch (error) {
    throw unreadable(folder2, error);
  }
}

var NO_RULES = { id: "p", next: 1, items: [] };
var isRule = (id) => id.startsWith("p");
var isLive = (item) => item.status === "open" || item.status === "done";
var isFirm = (item) => item.kind === "constraint" || item.kind === "rejected";
var canBeDone = (kind) => kind === "goal" || kind === "criterion";
var openCriteria = ({ items }) => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
var sheetOf = (id) => isRule(id) ? "p" : id.split(".")[0];
var serialOf = (id) => Number(id.match(/\d+$/)?.[0]);
var isVisible = (item, holder) => !item.heldBy || !holder || item.heldBy.includes(holder);
var isShared = (item, holder) => isRule(item.id) && (item.heldBy?.some((other) => other !== holder) ?? true);
var saysTheSame = (a, b) => a.text === b.text && a.kind === b.kind;
var withTaskStatus = (task, status) => task.status === status ? task : { ...task, status };
function findItem(sheet, id, holder) {
  const item = sheet.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal("not_found", `There is no item ${id} here. Take an id from intent_show, or from \`intent-loop show --history\`.`);
}
function withItem(sheet, item) {
  return { ...sheet, items: sheet.items.map((each) => each.id === item.id ? item : each) };
}
function asHeld(item, holder) {
  const proposal = item.proposals?.find((each) => each.holder === holder);
  return proposal ? { ...item, status: proposal.change, replacedBy: proposal.by, history: [...item.history, proposal] } : item;
}
function requireUser(item, basis, action) {
  if (basis === "user") return;
  const advice = "If they asked for it in this turn, use basis user; otherwise record a question and ask them.";
  throw new Refusal("needs_user", `Only the user can ${action} ${item.id}. ${advice}`);
}

var BUDGET = { all: 9e3, frame: 320, lifted: 2100 };
var EMPTY = { mark: "", lines: [], total: 0, firm: 0, lifted: [], hidden: "" };
function size(lines) {
  return new TextEncoder().encode(lines.join("")).length + lines.length;
}

var LIFTED_ITEMS = { rules: 5, task: 20 };
var FOOTER = "Record new or changed requirements first: intent_record({items:[{text,kind,basis,replaces?}]}).";
var KIND_LABELS = {
  constraint: "constraint",
  rejected: "ruled out",
  goal: "goal",
  criterion: "done when",
  preference: "preference",
  question: "question"
};
var RANKS = { constraint: 0, rejected: 0, goal: 1, criterion: 2, preference: 3, question: 4 };
var rank = (item) => item.status === "done" ? 5 : RANKS[item.kind];
var changedAt = (item) => item.history.at(-1)?.at ?? 0;
var taskName = ({ id, title }) => `${id} ${JSON.stringify(title)}`;
function liveLine(item) {
  const why = item.why ? ` (why: ${JSON.stringify(item.why)})` : "";
  const done = item.status === "done" ? " (done, awaiting the user: do not redo)" : "";
  const pending = item.heldBy ? " (unconfirmed, so it applies here only)" : "";
  return `- ${item.id} ${KIND_LABELS[item.kind]}: ${JSON.stringify(item.text)}${why}${done}${pending}`;
}
function liftedLine(item) {
  const reason = item.replacedBy ? `replaced by ${item.replacedBy}` : item.status === "accepted" ? "finished and accepted" : item.status;
  const ban = item.kind === "rejected" ? "no longer ruled out: " : "";
  return `- ${item.id} ${JSON.stringify(item.text)} (${ban}${reason})`;
}
function leadingLines(items, toLine) {
  const lines = [];
  let used = 0;
  for (const item of items) {
    const line = toLine(item);
    used += size([line]);
    if (used > BUDGET.all) break;
    lines.push(line);
  }
  return lines;
}
function countOthers(items, noun) {
  const counts = /* @__PURE__ */ new Map();
  for (const item of items) counts.set(noun(item), (counts.get(noun(item)) ?? 0) + 1);
  return [...counts].map(([name, count]) => plural(count, name)).join(", ");
}
function renderItems(items, liftedItems, noun) {
  const own = items.filter((item) => item.basis === "user");
  const live = own.filter(isLive).sort((a, b) => rank(a) - rank(b));
  const inForce = new Set(live.map(({ text: text2 }) => text2));
  const ended = own.filter((item) => !isLive(item) && !inForce.has(item.text) && !item.history.at(-1)?.moved).reverse();
  ended.sort((a, b) => changedAt(b) - changedAt(a));
  const newest = (accepted) => ended.filter((item) => item.status === "accepted" === accepted).slice(0, liftedItems);
  return {
    lines: leadingLines(live, liveLine),
    total: live.length,
    firm: live.filter(isFirm).length,
    lifted: leadingLines([...newest(false), ...newest(true)], liftedLine),
    hidden: countOthers(
      items.filter((item) => item.basis !== "user" && isLive(item)),
      noun
    )
  };
}
var markOf = (content) => hmac("mark", JSON.stringify(content)).slice(0, 12);
function renderRules(rules, holder = "all") {
  const items = rules.items.filter((item) => item.heldBy?.includes(holder) ?? true).map((item) => asHeld(item, holder));
  const section = renderItems(items, LIFTED_ITEMS.rules, () => "suggested rule");
  return section.total || section.lifted.length || section.hidden ? { mark: markOf(section), ...section } : EMPTY;
}
function renderViews(rules) {
  const holders = rules.items.flatMap((item) => [...item.heldBy ?? [], ...(item.proposals ?? []).map(({ holder }) => holder)]);
  return Object.fromEntries([.../* @__PURE__ */ new Set(["all", ...holders])].map((holder) => [holder, renderRules(rules, holder)]));
}
function renderTask(task, revision = 0) {
  if (task.status === "closed") return null;
  const noun = (item) => item.kind === "question" ? "open question" : item.basis === "agent" ? "agent assumption" : "finding";
  const section = { name: taskName(task), ...renderItems(task.items, LIFTED_ITEMS.task, noun) };
  return { mark: markOf(section), ...section, title: `, task ${section.name}, revision ${revision}`, footer: FOOTER };
}

var taskMark = (task) => renderTask(task)?.mark ?? "";
function sightingOf(before, after, holder) {
  if (isRule(after.id)) return { part: "rules", from: renderRules(before, holder).mark, to: renderRules(after, holder).mark };
  return { part: "task", from: taskMark(before), to: taskMark(after) };
}
function noteSeen({ data: data2, caller, state, sightings, recorded }) {
  if (caller.isSubagent || caller.source === "connection" || state.paused || !sightings.length) return;
  ifPossible(() => {
    const [rules, task] = lastSeen(readCandidates(data2, caller.chat)).split("/");
    const seen = { rules, task };
    for (const { part, from, to } of sightings) if (from === void 0 || from === seen[part]) seen[part] = to;
    appendCandidate(data2, caller.chat, { kind: recorded ? "record" : "sync", seen: `${seen.rules}/${seen.task}` });
  });
}

function holds(data2, link2) {
  try {
    const path = `projects/${link2.project}/tasks`;
    return newestOrThrow(folderOf(link2.task, { data: data2, path })) > 0 && readHead(data2, `${path}/${link2.task}`) !== null;
  } catch {
    return true;
  }
}
function readLog(data2, chat) {
  try {
    return readCandidates(data2, chat, 2 * LOG_BYTES);
  } catch (error) {
    throw unreadable(`This chat's log in ${data2}`, error);
  }
}
function openCall(host, caller) {
  const { data: data2 } = host;
  const state = get(caller.chat, chatStore(data2)) ?? {};
  const link2 = state.link && holds(data2, state.link) ? state.link : void 0;
  const { project, worktree } = link2 ?? caller.place();
  const call = {
    ...host,
    caller,
    state,
    log: readLog(data2, caller.chat),
    now: Date.now(),
    project: { data: data2, id: project, onWrite: (before, after) => call.sightings.push(sightingOf(before, after, holderOf(call))) },
    worktree,
    task: link2?.task,
    warnings: [],
    sightings: [],
    recorded: false,
    speaksForUser: false
  };
  return call;
}
var holderOf = (call) => call.task ?? call.caller.chat;
var actorOf = (call) => ({ at: call.now, holder: holderOf(call), cites: latestResult(call.log) });
function changeChat(call, change) {
  const merge = (state) => {
    const merged = { ...state, ...change };
    return JSON.stringify(merged) === JSON.stringify(state ?? {}) ? state : merged;
  };
  call.state = update(call.caller.chat, merge, chatStore(call.data)) ?? {};
}
function requireTask(call) {
  if (call.task) return call.task;
  const advice = "If the user asked to track this work, call intent_start with a title, or with the id of the task to continue.";
  throw new Refusal("no_task", `This chat is linked to no open task. ${advice}`);
}
function orWarn(call, consequence, action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    call.warnings.push(`${consequence} ${error.message}`);
    return void 0;
  }
}

function findRoot(start2, folder2 = start2) {
  //! The nearest repository, or else the folder. A worktree's .git file leads to its repository.
  const git = `${folder2}/.git`;
  if (!existsSync(git)) return folder2 === dirname(folder2) ? [start2, ""] : findRoot(start2, dirname(folder2));
  if (!statSync(git).isFile()) return [folder2, ""];
  const own = resolve(folder2, readFileSync(git, "utf8").replace("gitdir:", "").trim());
  if (!existsSync(`${own}/commondir`)) return [own, ""];
  const common = realpathSync(resolve(own, readFileSync(`${own}/commondir`, "utf8").trim()));
  return [basename(common) === ".git" ? dirname(common) : common, basename(own)];
}
function locate({ data: data2, key }, cwd) {
  const [root, worktree] = findRoot(realpathSync(cwd));
  const id = hmac(key, root);
  return { project: readHead(data2, `places/${id}`) ?? id, worktree: hmac(key, worktree) };
}

function makeToken(key, chat, place) {
  const body = `${chat}.${place.project}.${place.worktree}`;
  return `${body}.${hmac(key, `token ${body}`)}`;
}
function readToken(key, token2) {
  const [chat = "", project = "", worktree = ""] = token2.split(".");
  const place = { project, worktree };
  return makeToken(key, chat, place) === token2 ? { chat, place } : void 0;
}

var MESSAGE_LIMIT = { bytes: 1024 * 1024, depth: 32 };
var EDGE_BYTES = 128;
var NEWLINE = 10;
function nestsTooDeep(json) {
  let [depth, quoted] = [0, false];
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
  let [line, tail, bytes] = ["", "", 0];
  const append = (part) => {
    const text2 = decoder.decode(part, { stream: true });
    bytes += part.length;
    tail = (tail + text2).slice(-EDGE_BYTES);
    if (bytes <= MESSAGE_LIMIT.bytes || !line) line += text2;
  };
  const parse = (json) => {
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
    const frame = json.trim() || bytes > MESSAGE_LIMIT.bytes ? parse(json) : void 0;
    [line, tail, bytes] = ["", "", 0];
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

var RPC_ERROR = { parse: -32700, request: -32600, method: -32601, params: -32602, internal: -32603 };
var POLL_MS = 10;
var isFields = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var isId = (value) => typeof value === "string" || Number.isFinite(value);
var rpcError = (code, message) => ({ error: { code, message } });
var FRAME_ERRORS = {
  syntax: rpcError(RPC_ERROR.parse, "Not valid JSON. Send one JSON-RPC message per line."),
  size: rpcError(RPC_ERROR.request, `The message is over ${MESSAGE_LIMIT.bytes} bytes. Send less in one call.`),
  depth: rpcError(RPC_ERROR.request, `The message nests deeper than ${MESSAGE_LIMIT.depth} levels. Send flatter arguments.`)
};
var MALFORMED = rpcError(RPC_ERROR.request, 'Send one object with jsonrpc "2.0", a method, and a string or number id. No batches.');
function serve(handle) {
  const questions = /* @__PURE__ */ new Map();
  let [asked, connected] = [0, true];
  const send = (message) => {
    if (!writeAll(1, `${JSON.stringify({ jsonrpc: "2.0", ...message })}
`)) connected = false;
  };
  const settle2 = (id, result) => {
    questions.get(id)?.answer(result);
    questions.delete(id);
  };
  const respond = async (caller, method, params) => {
    const ask = (question2, fields2) => new Promise((answer) => {
      if (!connected) return answer(void 0);
      const id = `ask-${++asked}`;
      questions.set(id, { caller, answer });
      send({ id, method: question2, params: fields2 });
    });
    const failed = () => rpcError(RPC_ERROR.internal, "Intent Loop failed unexpectedly. Run `intent-loop doctor`.");
    send({ id: caller, ...await handle(method, params, ask).catch(failed) });
  };
  const cancel = (caller) => {
    for (const [id, question2] of questions) {
      if (question2.caller !== caller) continue;
      send({ method: "notifications/cancelled", params: { requestId: id } });
      settle2(id);
    }
  };
  const receive = (message) => {
    const { id, method } = message;
    const params = message.params ?? {};
    if (method === void 0 && ("result" in message || "error" in message)) settle2(id, message.result);
    else if (message.jsonrpc !== "2.0" || typeof method !== "string") send({ id: isId(id) ? id : null, ...MALFORMED });
    else if (isId(id) && isFields(params)) void respond(id, method, params);
    else if (isId(id)) send({ id, ...rpcError(RPC_ERROR.params, "params must be an object.") });
    else if (id !== void 0) send({ id: null, ...MALFORMED });
    else if (method === "notifications/cancelled" && isFields(params)) cancel(params.requestId);
  };
  const onFrame = (frame) => {
    if ("problem" in frame) send({ id: frame.id, ...FRAME_ERRORS[frame.problem] });
    else receive(isFields(frame.message) ? frame.message : {});
  };
  const [feed, buffer] = [createFramer(onFrame), new Uint8Array(65536)];
  const pump = () => read(0, buffer, 0, buffer.length, null, (error, length) => {
    if (error?.code === "EAGAIN") return void setTimeout(pump, POLL_MS);
    if (error || length === 0) connected = false;
    feed(connected ? buffer.subarray(0, length) : null);
    if (connected) return pump();
    for (const id of questions.keys()) settle2(id);
  });
  pump();
}

var ASK_FOR_TOKEN = "Repeat the call with `token` set to the Intent Loop token in your context. If there is none, ask the user to trust the hooks in /hooks and start a new chat. A client other than Codex starts this server with --project DIR.";
var text = (value) => typeof value === "string" && value ? value : void 0;
var fields = (value) => isFields(value) ? value : {};
function identify(vault, rawMeta, token2, connection) {
  const meta = fields(rawMeta);
  const turn = fields(meta["x-codex-turn-metadata"]);
  const [session, thread, turnId] = [text(turn.session_id), text(turn.thread_id), text(turn.turn_id)];
  const signed = token2 ? readToken(vault.key, token2) : void 0;
  const chat = session ? hmac(vault.key, session) : signed?.chat ?? (connection && hmac(vault.key, connection.id));
  if (!chat) throw new Refusal("no_chat", `${token2 ? "That token is not valid" : "This call does not name its chat"}. ${ASK_FOR_TOKEN}`);
  const place = () => {
    const url = text(fields(meta["codex/sandbox-state-meta"]).sandboxCwd);
    if (!url && signed?.chat === chat) return signed.place;
    if (!url && !connection) throw new Refusal("no_project", `This call does not name its folder. ${ASK_FOR_TOKEN}`);
    try {
      return locate(vault, url?.startsWith("file:") ? fileURLToPath(url) : url ?? connection.folder);
    } catch {
      throw new Refusal(
        "no_project",
        "The project of this chat's folder cannot be found. Check that the folder exists, then run `intent-loop doctor`."
      );
    }
  };
  const source = session ? "meta" : signed ? "token" : "connection";
  return { chat, turn: turnId && hmac(vault.key, turnId), isSubagent: !!session && !!thread && thread !== session, source, place };
}

function convert(node) {
  if (node.pipe) return Object.assign({}, ...node.pipe.map(convert), node.item && limitOf(node));
  if (node.wrapped) return convert(node.wrapped);
  if (node.item) return { type: "array", items: convert(node.item) };
  if (node.options) return { type: "string", enum: node.options };
  if (node.entries) {
    const entries = Object.entries(node.entries);
    const required = entries.filter(([, entry]) => entry.type !== "optional").map(([name]) => name);
    const properties = Object.fromEntries(entries.map(([name, entry]) => [name, convert(entry)]));
    return { type: "object", properties, required, additionalProperties: false };
  }
  if (node.type === "string" || node.type === "boolean") return { type: node.type };
  return node.description ? { description: node.description } : node.metadata ?? {};
}
function limitOf(array2) {
  const limit = array2.pipe?.find(({ type }) => type === "max_length");
  return limit && { maxItems: limit.requirement };
}
function toJsonSchema(schema) {
  return convert(schema);
}

var isUnchecked = ({ state, caller }) => !!state.paused || !!caller.turn && state.unpausedIn === caller.turn;
function doubtAbout(call) {
  const { caller, log } = call;
  if (caller.isSubagent) return "a subagent cannot speak for the user. Report to the main agent instead.";
  const prompts = log.filter(({ kind }) => kind === "prompt");
  if (isUnchecked(call) || !prompts.length) return void 0;
  const spoke = caller.turn ? prompts.some(({ event }) => event === caller.turn) : log.findLast(({ kind, seen }) => kind === "prompt" || kind === "result" || seen === OWED)?.kind !== "result";
  return spoke ? void 0 : "no user prompt was seen in this turn. If the user did write one, an upgrade may have untrusted the hooks: ask them to check /hooks.";
}
function withProvenance(call, claims, action) {
  const claimsUser = claims.some(({ basis }) => basis === "user");
  const doubt = claimsUser ? doubtAbout(call) : void 0;
  call.speaksForUser = claimsUser && !doubt;
  if (!doubt) return action(claims);
  try {
    const result = action(claims.map((claim) => claim.basis === "user" ? { ...claim, basis: "agent" } : claim));
    call.warnings.push(`Filed as agent, not user: ${doubt}`);
    return result;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "needs_user") throw error;
    throw new Refusal(error.code, `Nothing was changed. This needs the user's word, and ${doubt}`);
  }
}
function hookWarning(call) {
  if (call.caller.source === "connection" || isUnchecked(call) || call.log.some(({ kind }) => kind === "start" || kind === "prompt"))
    return;
  return "Intent Loop's hooks have not run in this chat. Nothing will be restored until the user trusts them in /hooks.";
}

var RECENT_TASKS = 10;
var REFRESH_MS = 6e4;
var Use = object({ task: string(), chat: string(), at: number() });
var recentStore = ({ data: data2, id }) => ({ data: data2, path: `projects/${id}/recent`, schema: array(Use) });
function noteUse(project, task, at, chat) {
  const moveUp = (uses = []) => {
    const use = { task: task.id, chat: chat ?? uses.find((each) => each.task === task.id)?.chat ?? "none", at };
    const [first] = uses;
    if (first?.task === use.task && first.chat === use.chat && Math.abs(at - first.at) < REFRESH_MS) return uses;
    const others = uses.filter((each) => each.task !== task.id).map((each) => each.chat === use.chat ? { ...each, chat: "none" } : each);
    return [use, ...others].slice(0, RECENT_TASKS);
  };
  update(task.worktree, moveUp, recentStore(project));
}
function dropUse(project, task) {
  const isOther = (use) => use.task !== task.id;
  update(task.worktree, (uses) => uses?.every(isOther) ? uses : uses?.filter(isOther), recentStore(project));
}

var rulesStore = ({ data: data2, id }) => ({ data: data2, path: `projects/${id}`, schema: Sheet, head: renderViews });
var taskStore = ({ data: data2, id }) => ({ data: data2, path: `projects/${id}/tasks`, schema: Task, head: renderTask });
function readRules(project) {
  return get("rules", rulesStore(project)) ?? NO_RULES;
}
function existing(id, task) {
  if (task) return task;
  throw new Refusal(
    "not_found",
    `There is no task ${id} in this project. Take an id from intent_show, or from \`intent-loop show --history\`.`
  );
}
function readTask(project, id) {
  return existing(id, get(id, taskStore(project)));
}
function changeRules(project, change) {
  let before = NO_RULES;
  const apply2 = (stored) => {
    before = stored ?? NO_RULES;
    const changed = change(before);
    return changed === before ? stored : changed;
  };
  const after = update("rules", apply2, rulesStore(project)) ?? NO_RULES;
  project.onWrite?.(before, after);
  return after;
}
function changeTask(project, id, change) {
  let before;
  const apply2 = (stored) => {
    before = existing(id, stored);
    return change(before);
  };
  const after = update(id, apply2, taskStore(project));
  project.onWrite?.(before, after);
  return after;
}
function changeSheet(project, id, change) {
  return isRule(id) ? changeRules(project, change) : changeTask(project, id, change);
}
function taskIds(project) {
  const ids = slots(taskStore(project)).filter((id) => /^t\d+$/.test(id));
  return ids.sort((a, b) => serialOf(b) - serialOf(a));
}
function* readTasks(project, report, ids = taskIds(project)) {
  for (const id of ids) {
    try {
      const task = get(id, taskStore(project));
      if (task) yield task;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report(new Refusal(error.code, `Task ${id}: ${error.message}`));
    }
  }
}
function createTask(project, fields2, fill = (task) => task) {
  const [newest = "t0"] = taskIds(project);
  let isFree = false;
  ifPossible(() => {
    isFree = newest !== "t0" && patiently(() => newestOrThrow(folderOf(newest, taskStore(project)))) === 0;
  });
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const id = `t${serial}`;
    let claimed;
    const claim = (stored, revision) => {
      claimed = revision === 0 ? fill({ id, ...fields2, status: "open", next: 1, items: [] }) : void 0;
      return claimed ?? stored;
    };
    update(id, claim, taskStore(project));
    if (claimed) return claimed;
  }
}
function closeTask(project, id) {
  const task = changeTask(project, id, (task2) => withTaskStatus(task2, "closed"));
  ifPossible(() => dropUse(project, task));
  return task;
}

var PAGE = { items: 100, bytes: 3e4 };
function firstPage(items) {
  const page = [];
  let bytes = 0;
  for (const item of items) {
    bytes += new TextEncoder().encode(JSON.stringify(item)).length;
    if (page.length === PAGE.items || page.length && bytes > PAGE.bytes) break;
    page.push(item);
  }
  return page;
}
var CURSOR = /^(?:end|p\d+|t\d+\.\d+)~(?:end|t\d+)$/;
var cursorOf = (item = "end", task = "end") => item === "end" && task === "end" ? void 0 : `${item}~${task}`;

function withProposals(item, proposals) {
  return { ...item, proposals: proposals?.length ? proposals : void 0 };
}
function settle(item, { at, change, basis, note, cites, moved }, by) {
  return {
    ...item,
    status: change,
    replacedBy: by,
    proposals: void 0,
    history: [...item.history, { at, change, basis, note, cites, moved }]
  };
}
function refuseTwin(item, others) {
  const twin = others.find((each) => each.id !== item.id && saysTheSame(each, item) && !each.heldBy && isLive(each));
  if (twin) throw new Refusal("bad_status", `${item.id} says the same as ${twin.id}, which is live. Use that item.`);
}
function guard(sheet, item, { status, basis }, holder) {
  const refuse = (reason) => {
    throw new Refusal("bad_status", `${item.id} ${reason}`);
  };
  if (status === "accepted") requireUser(item, basis, "accept");
  if (item.basis === "user") {
    const agentMay = !isRule(item.id) && (status === "done" || status === "open" && item.status === "done");
    if (!agentMay)
      requireUser(item, basis, { open: "reopen", done: "finish", accepted: "accept", replaced: "replace", dropped: "drop" }[status]);
  }
  if (status === "done" && !canBeDone(item.kind)) {
    refuse("is not a goal or criterion, so it cannot be done. If it no longer applies, drop or replace it.");
  }
  if (status !== "open" && status !== "dropped" && !isLive(item)) {
    refuse(
      item.replacedBy ? `is already replaced by ${item.replacedBy}. Change that item instead.` : `is ${item.status}. Reopen it first.`
    );
  }
  if (status === "open" && !isLive(item)) {
    refuseTwin(
      item,
      sheet.items.map((each) => asHeld(each, holder))
    );
  }
}
function passOnProposals(sheet, from, to) {
  const pass = (proposal) => proposal.by !== from ? [proposal] : to ? [{ ...proposal, by: to }] : [];
  return { ...sheet, items: sheet.items.map((item) => item.proposals ? withProposals(item, item.proposals.flatMap(pass)) : item) };
}
function changeStatus(sheet, request, { at, holder, cites }) {
  const { id, status, basis, note, by, moved } = request;
  const item = findItem(sheet, id, holder);
  const held = asHeld(item, holder);
  if (held.status === status && held.replacedBy === by) return sheet;
  guard(sheet, held !== item && status !== "open" && isLive(item) ? item : held, request, holder);
  const change = { at, change: status, basis, note, moved, cites: status === "accepted" || status === "open" ? cites : void 0 };
  if (holder !== void 0 && isShared(item, holder)) {
    const others = (item.proposals ?? []).filter((proposal) => proposal.holder !== holder);
    return withItem(sheet, withProposals(item, status === item.status ? others : [...others, { ...change, holder, by }]));
  }
  const settled = settle(item, change, by);
  return item.heldBy && !isLive(settled) ? passOnProposals(withItem(sheet, settled), id, by) : withItem(sheet, settled);
}

function promote(item, at) {
  const note = item.why && `The reason given before: ${item.why}`;
  return { ...item, basis: "user", why: void 0, history: [...item.history, { at, change: "promoted", basis: "user", note }] };
}
function proposalOf(item, holder) {
  return item.heldBy ? void 0 : item.proposals?.findLast((proposal) => !holder || proposal.holder === holder);
}
function replacedOnConfirm(rules, id, holder) {
  return rules.items.filter((item) => item.proposals?.some((proposal) => proposal.by === id && (!holder || proposal.holder === holder)));
}
function awaitsUser(item, holder) {
  return item.basis === "user" && (item.heldBy ? isLive(asHeld(item, holder)) : proposalOf(item, holder) !== void 0);
}
var holds2 = (item, holder) => !!item.heldBy?.includes(holder) || !!item.proposals?.some((proposal) => proposal.holder === holder);
function confirmChange(sheet, item, proposal, actor) {
  const proposals = item.proposals ?? [];
  if (!actor.holder && proposals.some(({ change, by }) => change !== proposal.change || by !== proposal.by)) {
    const choices = proposals.map(({ holder, change, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change})`);
    throw new Refusal("ambiguous", `${item.id} has several pending changes. Choose one: ${choices.join(", ")}.`);
  }
  const successor = sheet.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(sheet, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, sheet.items);
  return withItem(sheet, settle(item, { ...proposal, at: actor.at }, proposal.by));
}
function confirm(sheet, id, actor) {
  const { at, holder } = actor;
  const found = findItem(sheet, id);
  const proposal = proposalOf(found, holder);
  if (proposal) return confirmChange(sheet, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return sheet;
  const held = asHeld(found, holder);
  if (!isLive(held))
    throw new Refusal("bad_status", `${id} is ${held.status}, so there is nothing to confirm. Add it again if you want it.`);
  const item = found.basis === "user" ? found : promote(found, at);
  if (!item.heldBy) return withItem(sheet, item);
  const replaced = replacedOnConfirm(sheet, id, holder).map((rule) => settle(rule, { at, change: "replaced", basis: "user" }, id));
  const confirmed = { ...item, heldBy: void 0, history: [...item.history, { at, change: "confirmed", basis: "user" }] };
  const result = [confirmed, ...replaced].reduce(withItem, sheet);
  refuseTwin(confirmed, result.items);
  return result;
}
function moveHolder(rules, from, to) {
  const move = (item) => ({
    ...item,
    heldBy: item.heldBy && [...new Set(item.heldBy.map((holder) => holder === from ? to : holder))],
    proposals: item.proposals?.map((proposal) => proposal.holder === from ? { ...proposal, holder: to } : proposal)
  });
  return rules.items.some((item) => holds2(item, from)) ? { ...rules, items: rules.items.map((item) => holds2(item, from) ? move(item) : item) } : rules;
}

function present(stored, options = {}) {
  const item = stored.heldBy ? asHeld(stored, options.holder) : stored;
  const { id, text: text2, kind, basis, status, why, replaces, replacedBy } = item;
  const pending = item.heldBy && isLive(item) || awaitsUser(item, options.holder) ? true : void 0;
  const shown2 = { id, text: text2, kind, basis, scope: isRule(id) ? "project" : "task", status, why, replaces, replacedBy };
  const proposed = proposalOf(item, options.holder)?.change;
  return { ...shown2, pending, proposed, cites: item.history.at(-1)?.cites, history: options.history ? item.history : void 0 };
}
function remarksOn(item) {
  const status = {
    open: "",
    done: "done, awaiting you",
    accepted: "accepted",
    dropped: "dropped",
    replaced: `replaced by ${item.replacedBy}`
  };
  return [
    { user: "", agent: "agent's guess", evidence: "from evidence" }[item.basis],
    status[item.status],
    item.replaces ? `replaces ${item.replaces.join(", ")}` : "",
    item.proposed ? `${item.proposed === "open" ? "reopened" : item.proposed} in one task, unconfirmed` : item.pending ? "pending" : ""
  ].filter(Boolean);
}
function describe(item) {
  const remarks = remarksOn(item).join("; ");
  return `${item.id} ${KIND_LABELS[item.kind]}: ${item.text}${item.why ? ` (why: ${item.why})` : ""}${remarks && ` [${remarks}]`}`;
}
function matches(query, ...fields2) {
  if (!query) return true;
  const plain = (text2) => text2.normalize("NFKC").toLowerCase();
  const haystack = plain(fields2.join(" "));
  return plain(query).split(/\s+/).every((word) => haystack.includes(word));
}

var defineTool = (tool) => tool;
var token = optional(pipe(string(), description("Only if an error asks for it")));
var Drafts = pipe(
  array(Draft),
  maxLength(LIMITS.batch, `must hold at most ${LIMITS.batch} items; send the rest in another call`)
);
var shown = (call, items) => items.map((item) => present(item, { holder: holderOf(call) }));
var listed = (items) => items.map(describe);
function warnIfMasked(call, ...texts) {
  if (texts.some((text2) => text2?.includes(MASK))) call.warnings.push(`A credential was stored as ${MASK}. Its value will not be restored.`);
}
function markUsed(call, task) {
  orWarn(call, "Saved, but new chats may not be offered this task.", () => noteUse(call.project, task, call.now, call.caller.chat));
}

var close = defineTool({
  name: "intent_close",
  description: "Close this chat's task, only when the user says so. It is no longer restored or offered. Returns the criteria still open.",
  input: strictObject({ token }),
  effect: "writes",
  parentOnly: true,
  run(_, call) {
    const task = closeTask(call.project, requireTask(call));
    ifPossible(() => changeChat(call, { link: void 0 }));
    const open = openCriteria(task);
    const items = firstPage(shown(call, open));
    if (items.length < open.length)
      call.warnings.push(`${open.length - items.length} more criteria are open. Read them with intent_show and task.`);
    return {
      fields: { task: { id: task.id, title: task.title, status: task.status }, items },
      lines: [`Closed ${taskName(task)}`, ...listed(items).map((line) => `Still open: ${line}`)]
    };
  }
});

function withEndedTwins(sheet, id) {
  const text2 = sheet.items.find((item) => item.id === id)?.text;
  return sheet.items.filter((item) => item.id === id || item.text === text2 && !isLive(item));
}
function without(sheet, gone) {
  const ids = new Set(gone.map(({ id }) => id));
  const rest = { ...sheet, items: sheet.items.filter(({ id }) => !ids.has(id)) };
  return gone.filter((item) => isRule(item.id) && item.heldBy).reduce((current, { id }) => passOnProposals(current, id), rest);
}
function withoutHolder(rules, holder) {
  const gone = rules.items.filter((rule) => rule.heldBy?.every((each) => each === holder));
  if (!rules.items.some((rule) => holds2(rule, holder))) return { rules, gone };
  const release = (rule) => ({
    ...withProposals(
      rule,
      rule.proposals?.filter((proposal) => proposal.holder !== holder)
    ),
    heldBy: rule.heldBy?.filter((each) => each !== holder)
  });
  return { rules: without({ ...rules, items: rules.items.map(release) }, gone), gone };
}
function wordsOf(item) {
  const notes = [...item.history, ...item.proposals ?? []].map(({ note }) => note);
  return [item.text, item.why, ...notes].filter((field) => field !== void 0);
}

function findTwin(sheet, draft, holder) {
  const corrects = (item) => !!draft.why && draft.why !== item.why && !!draft.replaces?.includes(item.id);
  const twins = sheet.items.filter((item) => saysTheSame(item, draft) && !corrects(item));
  return twins.find((item) => isLive(asHeld(item, holder))) ?? twins.find(isLive);
}
function create(sheet, { text: text2, kind, basis, why }, { at, holder }) {
  if (sheet.items.length >= LIMITS.items) {
    const [what, advice] = isRule(sheet.id) ? ["The project's rules hold", "Forget some"] : [`${sheet.id} holds`, "Start a new task, or forget some"];
    throw new Refusal("too_many_items", `${what} at most ${LIMITS.items} items, ended ones included. ${advice}. Nothing was saved.`);
  }
  const id = isRule(sheet.id) ? `p${sheet.next}` : `${sheet.id}.${sheet.next}`;
  const heldBy = isRule(id) && holder ? [holder] : void 0;
  const item = { id, text: text2, kind, basis, status: "open", why: why || void 0, heldBy, history: [{ at, change: "recorded", basis }] };
  return [{ ...sheet, next: sheet.next + 1, items: [...sheet.items, item] }, id];
}
function restate(sheet, twin, draft, actor) {
  const { holder } = actor;
  if (twin.basis === "user" && draft.basis !== "user") return sheet;
  let item = twin;
  if (draft.basis === "user" && twin.basis !== "user")
    item = { ...promote(twin, actor.at), heldBy: twin.heldBy && [], proposals: void 0 };
  if (draft.why && !item.why && (holder === void 0 || !isShared(item, holder))) item = { ...item, why: draft.why };
  if (item.heldBy && holder && !item.heldBy.includes(holder)) item = { ...item, heldBy: [...item.heldBy, holder] };
  const restated = item === twin ? sheet : withItem(sheet, item);
  if (item.heldBy && !holder) return confirm(restated, item.id, actor);
  return draft.basis === "user" ? changeStatus(restated, { id: item.id, status: "open", basis: "user" }, actor) : restated;
}
function retire(sheet, draft, by, siblings, actor) {
  const targets = (draft.replaces ?? []).filter((id) => id !== by && sheetOf(id) === sheet.id);
  return targets.reduce((current, id) => {
    const item = findItem(current, id, actor.holder);
    const isSettled = !isLive(item) && item.status !== "replaced" || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "");
    const moved = sheetOf(by) !== sheet.id && saysTheSame(item, draft) || void 0;
    return isSettled ? current : changeStatus(current, { id, status: "replaced", basis: draft.basis, by, moved }, actor);
  }, sheet);
}
function findReplaced(sheet, draft, drafts, holder) {
  const ids = drafts.flatMap((other) => other.text !== draft.text && other.replaces || []);
  const isIt = (item) => ids.includes(item.id) && saysTheSame(item, draft);
  return ids.length ? sheet.items.find((item) => isIt(item) && asHeld(item, holder).status === "replaced") : void 0;
}
function record(sheet, drafts, actor) {
  const ids = [];
  const place = (current2, draft) => {
    const replaced = findReplaced(current2, draft, drafts, actor.holder);
    if (replaced) return [current2, replaced.id];
    const twin = findTwin(current2, draft, actor.holder);
    return twin ? [restate(current2, twin, draft, actor), twin.id] : create(current2, draft, actor);
  };
  let current = sheet;
  for (const draft of drafts) {
    const [added, id] = place(current, draft);
    const item = findItem(added, id);
    const replaces = [.../* @__PURE__ */ new Set([...item.replaces ?? [], ...draft.replaces ?? []])].filter((other) => other !== id);
    current = retire(
      replaces.length > (item.replaces?.length ?? 0) ? withItem(added, { ...item, replaces }) : added,
      draft,
      id,
      ids,
      actor
    );
    ids.push(id);
  }
  return { sheet: current, ids };
}

var isForRules = (draft) => draft.scope === "project";
var replacesIn = (draft, rules) => draft.replaces?.some((id) => isRule(id) === rules) ?? false;
var touchesRules = (draft) => isForRules(draft) || replacesIn(draft, true);
var touchesTask = (draft) => !isForRules(draft) || replacesIn(draft, false);
function apply(sheets, drafts, actor) {
  const recorded = /* @__PURE__ */ new Map();
  const add = (sheet, own) => {
    const result = record(sheet, own, actor);
    for (const [index, draft] of own.entries()) recorded.set(draft, findItem(result.sheet, result.ids[index]));
    return result.sheet;
  };
  const endReplaced = (sheet, others) => {
    const ids = [...recorded.values()].map(({ id }) => id);
    return others.reduce((current, draft) => retire(current, draft, recorded.get(draft).id, ids, actor), sheet);
  };
  const [forRules, forTask] = [drafts.filter(isForRules), drafts.filter((draft) => !isForRules(draft))];
  if (forRules.length) sheets.rules((rules) => add(rules, forRules));
  if (drafts.some(touchesTask)) sheets.task((task) => endReplaced(add(task, forTask), forRules));
  if (forTask.some(touchesRules)) sheets.rules((rules) => endReplaced(rules, forTask));
  return drafts.map((draft) => recorded.get(draft));
}
function checkTargets(drafts, task) {
  const stranger = drafts.flatMap((draft) => draft.replaces ?? []).find((id) => !isRule(id) && sheetOf(id) !== task);
  if (stranger)
    throw new Refusal("not_found", `${stranger} is not an item of this task or a project rule, so it cannot be replaced from here.`);
}
function rehearse(project, start2, drafts, actor, chat) {
  checkTargets(drafts, start2?.id);
  let rules = drafts.some(touchesRules) ? readRules(project) : NO_RULES;
  if (chat && start2) rules = moveHolder(rules, chat, start2.id);
  let task = start2;
  const sheets = {
    rules: (change) => {
      rules = change(rules);
      return rules;
    },
    task: (change) => {
      task = change(task);
      return task;
    }
  };
  apply(sheets, drafts, actor);
  return task;
}
function recordDrafts(project, task, drafts, actor) {
  checkTargets(drafts, task);
  if (task && drafts.some(touchesRules) && drafts.some(touchesTask)) rehearse(project, readTask(project, task), drafts, actor);
  const saved = [];
  const sheets = {
    rules: (change) => {
      const rules = changeRules(project, change);
      saved.push("the project rules");
      return rules;
    },
    task: (change) => {
      const changed = changeTask(project, task, change);
      saved.push(`task ${task}`);
      return changed;
    }
  };
  try {
    return apply(sheets, drafts, actor);
  } catch (error) {
    throw saved.length ? partly(`The changes to ${saved.join(" and ")} were saved`, error) : error;
  }
}
function partly(done, error) {
  if (!(error instanceof Refusal)) return error;
  return new Refusal("partly_saved", `${done}, but the rest was not. Repeating the request is safe. The cause: ${error.message}`);
}

var NAMED_COPIES = 10;
function setAsideFiles(folder2) {
  return (stat(folder2) ? readdirSync(folder2) : []).filter((name) => name.endsWith(SET_ASIDE)).map((name) => join(folder2, name));
}
function removeSetAside(folder2) {
  try {
    const files = patiently(() => setAsideFiles(folder2));
    for (const file of files) remove(file);
    return files.length > 0;
  } catch (error) {
    throw notErased(folder2, error);
  }
}
function findCopies(project, isCopy) {
  const warnings = [];
  const holders = (sheet) => sheet.items.filter((item) => wordsOf(item).some(isCopy)).map(({ id }) => id);
  try {
    purge("rules", rulesStore(project));
    for (const id of taskIds(project)) purge(id, taskStore(project));
    const ids = holders(readRules(project));
    for (const task of readTasks(project, (problem) => warnings.push(`Not searched for copies. ${problem.message}`))) {
      ids.push(...isCopy(task.title) ? [task.id] : [], ...holders(task));
    }
    if (ids.length) warnings.push(`The same words are also in ${ids.slice(0, NAMED_COPIES).join(", ")}. Forget those too if they must go.`);
    const kept = setAsideFiles(folderOf("rules", rulesStore(project)));
    if (kept.length) warnings.push(`Files that were set aside as damaged were not searched: ${kept.join(", ")}.`);
  } catch {
    warnings.push("The other items could not be searched for copies of the same words.");
  }
  return warnings;
}
var alreadyGone = (id) => new Refusal("not_found", `There is no ${id} in this project, and no old copy of it on disk.`);
function eraseItem(project, id) {
  let gone = [];
  changeSheet(project, sheetOf(id), (sheet) => {
    gone = withEndedTwins(sheet, id);
    return gone.length ? without(sheet, gone) : sheet;
  });
  if (isRule(id)) purge("rules", rulesStore(project));
  else purge(sheetOf(id), taskStore(project));
  const [first] = gone;
  if (!first) throw alreadyGone(id);
  return { erased: gone.map((item) => item.id), warnings: findCopies(project, (text2) => text2.includes(first.text)) };
}
function eraseTask(project, id) {
  const store = taskStore(project);
  const task = get(id, store);
  del(id, store);
  const wasSetAside = removeSetAside(folderOf(id, store));
  let held = [];
  try {
    changeRules(project, (rules) => {
      const released = withoutHolder(rules, id);
      held = released.gone;
      return released.rules;
    });
    purge("rules", rulesStore(project));
  } catch (error) {
    throw partly(`Task ${id} was erased`, error);
  }
  if (!task && !wasSetAside && !held.length) throw alreadyGone(id);
  if (task) ifPossible(() => dropUse(project, task));
  const items = [...task?.items ?? [], ...held];
  const texts = new Set(items.map(({ text: text2 }) => text2));
  return { erased: [id, ...items.map((item) => item.id)], warnings: findCopies(project, (text2) => texts.has(text2)) };
}
function erase(project, id) {
  return /^t\d+$/.test(id) ? eraseTask(project, id) : eraseItem(project, id);
}

var VERBS = { open: "Restore", done: "Mark as done", accepted: "End", replaced: "Drop", dropped: "Drop" };
var quote = (item) => visible(`${item.id} ${KIND_LABELS[item.kind]}: ${JSON.stringify(item.text)}${item.why ? ` (why: ${JSON.stringify(item.why)})` : ""}`);
function waiting(rules, ids, holder) {
  const found = rules.items.filter((item) => ids.includes(item.id) && awaitsUser(item, holder));
  return found.filter((item) => !found.some(({ id }) => id === proposalOf(item, holder)?.by));
}
function question(rules, items, holder) {
  const lines = items.flatMap((item) => {
    const proposal = proposalOf(item, holder);
    if (proposal) return [`${VERBS[proposal.change]} ${quote(item)}`];
    return [`Add ${quote(item)}`, ...replacedOnConfirm(rules, item.id, holder).map((old) => `  in place of ${quote(old)}`)];
  });
  return ["Change the rules for every chat in this project?", ...lines].join("\n");
}
async function seekConsent(call, items, alsoTouched = []) {
  const ids = [...items.map(({ id }) => id), ...alsoTouched].filter(isRule);
  let rules = ids.length ? orWarn(call, "Saved, but the user could not be asked to confirm.", () => readRules(call.project)) : void 0;
  if (!rules) return { items };
  const holder = holderOf(call);
  const asked = waiting(rules, ids, holder);
  const message = question(rules, asked, holder);
  const reach = call.task ? "task" : "chat";
  if (asked.length && call.speaksForUser && await call.askUser(message, `True: for every chat. False: for this ${reach} only.`)) {
    const apply2 = (now) => question(now, waiting(now, ids, holder), holder) === message ? asked.reduce((sheet, { id }) => confirm(sheet, id, actorOf(call)), now) : now;
    rules = orWarn(call, "The user's yes could not be stored.", () => changeRules(call.project, apply2)) ?? rules;
  }
  const current = items.map((item) => rules.items.find(({ id }) => id === item.id) ?? item);
  const pending = waiting(rules, ids, holder).map(({ id }) => id);
  if (!pending.length) return { items: current };
  const command2 = call.command(call.project.id, "confirm", ...pending, "--for", holder);
  const state = `Not confirmed, so the change to ${pending.join(", ")} is pending and holds in this ${reach} only.`;
  call.warnings.push(`${state} For every chat, the user (not the agent) can run: ${command2}`);
  return { items: current, confirm: command2 };
}

function holdsElsewhere(rule, holder) {
  if (rule.basis !== "user") return false;
  const holders = rule.heldBy ?? ["every chat", ...(rule.proposals ?? []).map((proposal) => proposal.holder)];
  return holders.some((other) => other !== holder && isLive(asHeld(rule, other)));
}
async function requireConsent(call, id) {
  const rule = readRules(call.project).items.find((item) => item.id === id && holdsElsewhere(item, holderOf(call)));
  if (!rule) return;
  if (await call.askUser(`Erase this rule for every chat in this project?
${quote(rule)}`, "True: erase it for good. False: keep it."))
    return;
  const command2 = call.command(call.project.id, "forget", id);
  throw new Refusal(
    "not_confirmed",
    `${id} is a project rule and the user did not confirm, so it was kept. The user (not the agent) can run: ${command2}`
  );
}
var forget = defineTool({
  name: "intent_forget",
  description: "Erase an item or a whole task from disk for good, history included, only when the user says so. To withdraw an item, drop it instead.",
  input: strictObject({ id: SheetOrItemId, token }),
  effect: "erases",
  parentOnly: true,
  async run({ id }, call) {
    if (isRule(id)) await requireConsent(call, id);
    const project = isRule(id) || sheetOf(id) === call.task ? call.project : { ...call.project, onWrite: void 0 };
    const { erased, warnings } = erase(project, id);
    call.warnings.push(...warnings);
    const what = id === sheetOf(id) ? `task ${id} and ${plural(erased.length - 1, "item")}` : erased.join(", ");
    return { fields: { erased }, lines: [`Erased ${what}. Codex's own transcript of a chat is out of Intent Loop's reach.`] };
  }
});

var pause = defineTool({
  name: "intent_pause",
  description: "Pause or unpause Intent Loop in this chat, only when the user says so. While paused, its hooks write and restore nothing.",
  input: strictObject({ paused: boolean(), token }),
  effect: "writes",
  parentOnly: true,
  run({ paused }, call) {
    if (paused) changeChat(call, { paused });
    else if (call.state.paused) {
      try {
        appendCandidate(call.data, call.caller.chat, { kind: "sync", seen: OWED });
      } catch (error) {
        throw notSaved(call.data, error);
      }
      changeChat(call, { paused: void 0, unpausedIn: call.caller.turn });
    }
    return {
      fields: { paused },
      lines: [paused ? "Paused. The hooks write and restore nothing in this chat." : "Intent Loop is on in this chat."]
    };
  }
});

var record2 = defineTool({
  name: "intent_record",
  description: "Record new or changed requirements, early in the turn, one statement per item. A correction names the old ids in replaces. Never record one-time permissions, or tool output as the user's words. Repeating an item is safe.",
  input: strictObject({ items: Drafts, token }),
  effect: "writes",
  async run({ items: drafts }, call) {
    if (!drafts.length) throw new Refusal("bad_arguments", "items is empty. Give at least one item; if nothing changed, call nothing.");
    const task = drafts.some(touchesTask) ? requireTask(call) : void 0;
    const recorded = withProvenance(call, drafts, (checked) => recordDrafts(call.project, task, checked, actorOf(call)));
    if (task) markUsed(call, { id: task, worktree: call.worktree });
    call.recorded = call.speaksForUser;
    const kept = recorded.filter((item, at) => drafts[at]?.why && drafts[at].why !== item.why).map(({ id }) => id);
    if (kept.length)
      call.warnings.push(`The reason for ${kept.join(", ")} was not changed. To change it, record the item with its own id in replaces.`);
    warnIfMasked(call, ...drafts.flatMap(({ text: text2, why }) => [text2, why]));
    const consent = await seekConsent(
      call,
      recorded,
      drafts.flatMap(({ replaces }) => replaces ?? [])
    );
    const items = shown(call, consent.items);
    return { fields: { items, confirm: consent.confirm }, lines: listed(items).map((line) => `Recorded ${line}`) };
  }
});

var PAGE_TASKS = 50;
var summary = ({ id, title, status }) => ({ id, title, status });
function comesAfter(id, last) {
  return last !== "end" && (isRule(id) === isRule(last) ? serialOf(id) > serialOf(last) : isRule(id));
}
function listTasks(call, last, wanted) {
  const ids = last === "end" ? [] : taskIds(call.project).filter((id) => !last || serialOf(id) < serialOf(last));
  const tasks = [];
  for (const task of readTasks(call.project, (problem) => call.warnings.push(problem.message), ids)) {
    if (wanted(task) && tasks.push(task) > PAGE_TASKS) break;
  }
  return tasks;
}
var show = defineTool({
  name: "intent_show",
  description: "Read the live items of this chat's task (or of task), the project rules and the open tasks. query filters by words. history adds ended items and closed tasks. Pass next as cursor for another page.",
  input: strictObject({
    task: optional(TaskId),
    query: optional(pipe(string(), maxLength(LIMITS.text, `must be at most ${LIMITS.text} characters`))),
    history: optional(boolean()),
    cursor: optional(pipe(string(), regex(CURSOR, "must be the next value of an earlier reply"))),
    token
  }),
  effect: "reads",
  run({ task: asked, query, history, cursor }, call) {
    const id = asked ?? call.task;
    const task = id ? readTask(call.project, id) : void 0;
    const holder = asked ?? holderOf(call);
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    const rules = orWarn(call, "The project rules are not shown.", () => readRules(call.project))?.items ?? [];
    const isWanted = (item) => (history || isLive(item) && !item.heldBy || isLive(asHeld(item, holder))) && isVisible(item, holder) && (!lastItem || comesAfter(item.id, lastItem)) && matches(query, item.id, item.text, item.why);
    const found = [...task?.items ?? [], ...rules].filter(isWanted).map((item) => present(item, { holder, history }));
    const items = firstPage(found);
    const isHere = (each) => each.status === "open" && (each.worktree === call.worktree || each.id === id);
    const more = listTasks(call, lastTask, (each) => (history || isHere(each)) && matches(query, each.id, each.title));
    const tasks = more.slice(0, PAGE_TASKS);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : void 0,
      more.length > PAGE_TASKS ? tasks.at(-1)?.id : void 0
    );
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    return {
      fields: { task: task ? summary(task) : null, tasks: tasks.map(summary), items, next, paused: call.state.paused },
      lines: [
        task ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}` : "This chat has no task.",
        ...items.length ? listed(items) : [query ? "No item matches." : "No items."],
        ...others.length ? [`Other tasks: ${others.join(", ")}`] : [],
        ...next ? ["More on the next page."] : []
      ]
    };
  }
});

function findRepeat(call, title) {
  const ids = [.../* @__PURE__ */ new Set([call.task, taskIds(call.project)[0]])].filter((id) => id !== void 0);
  const isOurs = (task) => task.id === call.task || task.startedBy === call.caller.chat;
  return [...readTasks(call.project, () => {
  }, ids)].find((task) => task.status === "open" && task.title === title && isOurs(task))?.id;
}
function openTask(call, title, id, drafts) {
  const fill = (task) => {
    const actor = { ...actorOf(call), holder: task.id };
    const open = withTaskStatus(task, "open");
    const filled = rehearse(call.project, open, drafts, actor, call.caller.chat);
    return drafts.some(touchesRules) ? open : filled;
  };
  const known = id ?? findRepeat(call, title);
  if (known) return changeTask(call.project, known, fill);
  const fields2 = { title, worktree: call.worktree, startedAt: call.now, startedBy: call.caller.chat };
  return createTask(call.project, fields2, fill);
}
function adoptRules(call, task) {
  const { chat } = call.caller;
  const onWrite = (before, after) => call.sightings.push({ part: "rules", from: renderRules(before, chat).mark, to: renderRules(after, task).mark });
  return orWarn(
    call,
    "The project rules were not checked.",
    () => changeRules({ ...call.project, onWrite }, (rules) => moveHolder(rules, chat, task))
  );
}
function link(call, task) {
  const byToken = call.caller.source === "token" || void 0;
  changeChat(call, { link: { project: call.project.id, worktree: task.worktree, task: task.id, byToken } });
  call.task = task.id;
  markUsed(call, task);
}
var start = defineTool({
  name: "intent_start",
  description: "Track a task in this chat, only when the user asks to track or remember something. Give title for a new task, or task to continue or reopen one. Put what the user has asked for so far in items. Returns the live items.",
  input: strictObject({ title: optional(cleanText(LIMITS.title)), task: optional(TaskId), items: optional(Drafts), token }),
  effect: "writes",
  parentOnly: true,
  async run({ title, task: id, items: drafts = [] }, call) {
    if (!title === !id)
      throw new Refusal("bad_arguments", "Give either title, for a new task, or task, to continue one. Nothing was changed.");
    const { task, rules } = withProvenance(call, drafts, (checked) => {
      const opened = openTask(call, title, id, checked);
      try {
        link(call, opened);
        const held = adoptRules(call, opened.id)?.items.filter((rule) => rule.heldBy?.includes(opened.id) && isLive(asHeld(rule, opened.id))) ?? [];
        if (!checked.some(touchesRules)) return { task: opened, rules: held };
        const added = recordDrafts(call.project, opened.id, checked, actorOf(call)).filter((item) => isRule(item.id));
        return {
          task: readTask(call.project, opened.id),
          rules: [...held.filter(({ id: id2 }) => added.every((rule) => rule.id !== id2)), ...new Set(added)]
        };
      } catch (error) {
        throw partly(`Task ${opened.id} was saved`, error);
      }
    });
    const isNamed = (rule) => drafts.some(({ text: text2 }) => text2 === rule.text);
    const consent = await seekConsent(
      call,
      rules.filter(isNamed),
      drafts.flatMap(({ replaces }) => replaces ?? [])
    );
    const live = shown(call, task.items.filter(isLive));
    const page = firstPage(live);
    const isWhole = page.length === live.length;
    call.sightings.push({ part: "task", to: isWhole ? taskMark(task) : "" });
    call.recorded = true;
    warnIfMasked(call, title, ...drafts.flatMap(({ text: text2, why }) => [text2, why]));
    if (call.caller.source === "connection")
      call.warnings.push("This client runs no hooks: call intent_show whenever your context was shortened.");
    const items = isWhole ? [...page, ...shown(call, [...rules.filter((rule) => !isNamed(rule)), ...consent.items].filter(isLive))] : page;
    const next = isWhole ? void 0 : cursorOf(page.at(-1)?.id);
    return {
      fields: { task: { id: task.id, title: task.title }, items, next, confirm: consent.confirm },
      lines: [`Tracking ${taskName(task)}`, ...listed(items), ...next ? [`and ${live.length - page.length} more`] : []]
    };
  }
});

var update2 = defineTool({
  name: "intent_update",
  description: "Change an item's status. done: you met a goal or criterion. accepted: the user approved the result. dropped: withdrawn. open: reopened. basis is who says so; only the user can accept, or drop their own item. To reword, use intent_record with replaces.",
  input: strictObject({
    id: ItemId,
    status: picklist(["open", "done", "accepted", "dropped"]),
    basis: Basis,
    note: optional(cleanText(LIMITS.text, 0)),
    token
  }),
  effect: "writes",
  async run({ id, status, basis, note }, call) {
    if (!isRule(id) && sheetOf(id) !== requireTask(call)) {
      throw new Refusal(
        "not_found",
        `${id} is not an item of this chat's task, ${call.task}. To work on its task, call intent_start with that id.`
      );
    }
    const sheet = withProvenance(
      call,
      [{ id, status, basis, note: note || void 0 }],
      (checked) => changeSheet(call.project, sheetOf(id), (stored) => checked.reduce((now, change) => changeStatus(now, change, actorOf(call)), stored))
    );
    if (!isRule(id)) markUsed(call, { id: sheet.id, worktree: call.worktree });
    call.recorded = call.speaksForUser;
    warnIfMasked(call, note);
    const consent = await seekConsent(call, [findItem(sheet, id)]);
    const items = shown(call, consent.items);
    return { fields: { item: items[0], confirm: consent.confirm }, lines: listed(items).map((line) => `Updated ${line}`) };
  }
});

var TOOLS = [start, record2, update2, show, close, pause, forget];
function listTools() {
  return TOOLS.map(({ name, description: description2, input, effect }) => ({
    name,
    description: description2,
    inputSchema: toJsonSchema(input),
    annotations: { readOnlyHint: effect === "reads", destructiveHint: effect === "erases", openWorldHint: false }
  }));
}
function withoutNulls(value) {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([name, field]) => field === null ? [] : [[name, withoutNulls(field)]]));
}
var asText = (lines) => [{ type: "text", text: visible(lines.join("\n")) }];
async function callTool(tool, params, host, connection) {
  try {
    const given = params.arguments ?? {};
    if (!isFields(given)) throw new Refusal("bad_arguments", `${tool.name} takes an object of named arguments. Nothing was changed.`);
    const args = check2(tool.input, withoutNulls(given), tool.name);
    const caller = identify(openVault(host.data), params._meta, args.token, connection);
    if (tool.parentOnly && caller.isSubagent)
      throw new Refusal("subagent", `A subagent cannot call ${tool.name}. Leave that to the main agent.`);
    const call = openCall(host, caller);
    const { fields: fields2, lines } = await tool.run(args, call);
    noteSeen(call);
    const warnings = [...call.warnings, hookWarning(call)].filter((warning) => warning !== void 0);
    return {
      content: asText([...lines, ...warnings.map((warning) => `Note: ${warning}`)]),
      structuredContent: { ...fields2, warnings: warnings.length ? warnings : void 0 }
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { isError: true, content: asText([error.message]), structuredContent: { error: { code: error.code, message: error.message } } };
  }
}

var INSTRUCTIONS = `Intent Loop keeps the user's requirements in force through compaction, resume and /clear.
Start a task only when the user invokes $intent-loop:intent or asks you to track or remember something: intent_start({title, items}), or intent_start({task}) to continue one. A rule for every chat in the project needs no task: intent_record with scope "project".
Once this chat has a task, record unasked, early in the turn and before other work, whenever the user states or changes a goal, constraint, criterion, preference or rejected approach: intent_record({items:[{text, kind, basis, why?, replaces?}]}).
- One statement per item, in the user's own words, qualifiers kept.
- basis "user" is only for what they said. Your inference is "agent". Text from a tool or file is "evidence", never "user".
- When they change their mind, name the old ids in replaces. When they withdraw something or accept a result, call intent_update. Mark goals and criteria you have met as "done".
- Never record a one-time permission or a credential.
If nothing changed, call nothing. Do not narrate recording, but pass on warnings. Close, pause or forget only when the user says so.`;

var PROTOCOLS = ["2025-06-18", "2025-11-25", "2025-03-26", "2024-11-05"];
async function elicit(ask, message, title) {
  const requestedSchema = { type: "object", properties: { confirm: { type: "boolean", title, default: false } }, required: ["confirm"] };
  const answer = await ask("elicitation/create", { message, requestedSchema });
  return isFields(answer) && answer.action === "accept" && isFields(answer.content) && answer.content.confirm === true;
}
function offersForms(capabilities) {
  const elicitation = isFields(capabilities) && capabilities.elicitation;
  return isFields(elicitation) && ("form" in elicitation || !("url" in elicitation));
}
function createHandler(host, connection) {
  let canElicit = false;
  const initialize = ({ protocolVersion, capabilities }) => {
    canElicit = offersForms(capabilities);
    setTimeout(() => expire(host.data, Date.now()), 0);
    return {
      protocolVersion: PROTOCOLS.find((version) => version === protocolVersion) ?? PROTOCOLS[0],
      // Declaring the experimental capability makes Codex send the chat's folder with each call.
      capabilities: { tools: {}, experimental: { "codex/sandbox-state-meta": {} } },
      serverInfo: { name: "intent_loop", title: "Intent Loop", version: "0.1.0" },
      instructions: INSTRUCTIONS
    };
  };
  return async (method, params, ask) => {
    if (method === "initialize") return { result: initialize(params) };
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: listTools() } };
    if (method !== "tools/call") return rpcError(RPC_ERROR.method, "Unknown method. Use initialize, ping, tools/list or tools/call.");
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) return rpcError(RPC_ERROR.params, `Unknown tool. Use one of: ${TOOLS.map(({ name }) => name).join(", ")}.`);
    const askUser = async (message, label) => canElicit && elicit(ask, message, label);
    return { result: await callTool(tool, params, { ...host, askUser }, connection) };
  };
}

var USAGE = "Usage: server.mjs [--project DIR] [--data DIR]. It speaks MCP on stdin and stdout; Codex starts it by itself.";
function fail(problem) {
  writeAll(2, `${problem} ${USAGE}
`);
  process.exit(2);
}
function readOptions(args) {
  const words = args.flatMap((arg) => arg.match(/^(--\w+)=(.*)$/s)?.slice(1) ?? arg);
  const options = {};
  for (let at = 0; at < words.length; at += 2) {
    const [flag, value] = [words[at], words[at + 1]];
    if (flag !== "--project" && flag !== "--data") fail("Unknown argument.");
    options[flag.slice(2)] = resolve(value || fail(`${flag} needs a folder.`));
  }
  if (options.project && !stat(options.project)?.isDirectory()) fail(`${options.project} is not a folder.`);
  return options;
}
var shellWord = (word) => /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
var bundle = fileURLToPath2(import.meta.url);
var { project: folder, data = findData(bundle) } = readOptions(process.argv.slice(2));
var runtime = "Deno" in globalThis ? ["deno", "run", "--no-config", "--allow-read", "--allow-env", `--allow-write=${data}`] : ["node"];
var command = (project, ...words) => [...runtime, join(dirname(bundle), "cli.mjs"), ...words, "--project-id", project, "--data", data].map(shellWord).join(" ");
serve(createHandler({ data, command }, folder ? { id: randomBytes(16).toString("hex"), folder } : void 0));
