#!/usr/bin/env node
/*!
 * Intent Loop: the command line. It runs only when you run it.
 * Reads:  the data folder, the installed plugin, and files that you name.
 * Writes: the data folder, files that you name, and for `install` a staged copy of the plugin in the Codex home.
 * Starts: `codex` and the runtime, in install, uninstall, doctor and `audit --dry-run`. It never uses the network or writes trust.
 */
/*! Contains valibot.

MIT License

Copyright (c) Fabian Hiller

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/
import { createHash, createHmac, randomBytes } from "node:crypto";
import { closeSync, existsSync, fsyncSync, linkSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, realpathSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync, writeSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import { spawn, spawnSync, spawnSync as spawnSync2 } from "node:child_process";
import { tmpdir } from "node:os";

var Refusal = class extends Error {
  code;
  constructor(code, message) {
    super(message);
    this.code = code;
  }
};

var EXIT = { problem: 1, usage: 2, notConfirmed: 3 };
var DATA_FLAG = { "data DIR": "The data folder (default: the plugin's, under the Codex home)" };
var PLACE_FLAGS = {
  "dir DIR": "Act on the project of this folder (default: the current one)",
  "project-id ID": "Act on a project by its id, as in a command given by the plugin",
  ...DATA_FLAG
};
var JSON_FLAG = { json: "Print JSON" };
var YES_FLAG = { yes: "Do not ask first" };
var misuse = (message) => new Refusal("bad_arguments", message);
function atMostOne(options, ...names) {
  const given = names.filter((name) => options[name] !== void 0);
  if (given.length > 1) throw misuse(`Use only one of ${given.map((name) => `--${name}`).join(" and ")}.`);
}

function distance(a, b) {
  const rows = [];
  const at = (i, j) => i < 0 ? j + 1 : j < 0 ? i + 1 : rows[i]?.[j];
  for (let i = 0; i < a.length; i++) {
    const row = [];
    rows.push(row);
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? at(i - 2, j - 2) + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i] === b[j] ? 0 : 1), swap));
    }
  }
  return at(a.length - 1, b.length - 1);
}
function closest(word, names) {
  const ranked = names.map((name) => ({ name, edits: distance(word.toLowerCase().slice(0, 40), name) })).sort((a, b) => a.edits - b.edits);
  return ranked.find(({ name, edits }) => edits <= (name.length > 4 ? 2 : 1))?.name ?? names.find((name) => word.length > 1 && name.startsWith(word));
}
var flagsOf = (command) => new Map(Object.keys(command.flags).map((flag) => [flag.split(" ")[0], flag.includes(" ")]));
function parseArgs(command, words) {
  const flags = flagsOf(command);
  const [rest, args, options] = [[...words], [], {}];
  for (let word = rest.shift(); word !== void 0; word = rest.shift()) {
    const [, name, inline] = (word === "-y" ? "--yes" : word).match(/^--?([a-zA-Z][\w-]*)(?:=(.*))?$/s) ?? [];
    if (word === "--") args.push(...rest.splice(0));
    else if (!name) args.push(word);
    else if (!flags.has(name)) {
      const near = closest(name, [...flags.keys()]);
      throw misuse(
        `${command.name} has no flag --${name}. ${near ? `Did you mean --${near}?` : `See \`intent-loop ${command.name} --help\`.`}`
      );
    } else if (flags.get(name)) {
      options[name] = inline ?? (rest[0]?.match(/^--[\w-]+$/) ? void 0 : rest.shift());
      if (!options[name]) throw misuse(`--${name} needs a value, as \`intent-loop ${command.name} --help\` shows.`);
    } else if (inline === void 0) options[name] = "yes";
    else throw misuse(`--${name} takes no value.`);
  }
  const [min, max] = command.count;
  if (args.length < min || args.length > max) {
    const excess = max ? "Too many arguments. Put text that has spaces in quotes." : `${command.name} takes flags only.`;
    const problem2 = args.length < min ? "An argument is missing." : excess;
    throw misuse(`${problem2}
Usage: intent-loop ${command.name} ${command.usage}
Example: intent-loop ${command.example}`);
  }
  return { args, options };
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
function _isSameValueZero(value1, value2) {
  return value1 === value2 || Number.isNaN(value1) && Number.isNaN(value2);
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
function literal(literal_, message$1) {
  return _standardSchema({
    kind: "schema",
    type: "literal",
    reference: literal,
    expects: /* @__PURE__ */ _stringify(literal_),
    async: false,
    literal: literal_,
    message: message$1,
    "~run"(dataset, config$1) {
      if (/* @__PURE__ */ _isSameValueZero(dataset.value, this.literal)) dataset.typed = true;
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
function omit(schema, keys2) {
  const entries$1 = { ...schema.entries };
  for (const key of keys2) delete entries$1[key];
  return _standardSchema({
    ...schema,
    entries: entries$1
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
function maskAfterLeads(text, { pattern, isSecret }) {
  let result = "";
  let copied = 0;
  for (const match of text.matchAll(pattern)) {
    const [, lead = "", raw = ""] = match;
    const quoted = raw.length > 2 && /^(?:""|''|``|“”)$/.test(raw.charAt(0) + raw.slice(-1));
    const value = quoted ? raw.slice(1, -1) : withoutPunctuation(raw);
    const start = match.index + lead.length + (quoted ? 1 : 0);
    if (start < copied || !value || value.startsWith("=") || REFERENCE.test(value) || PLAIN_WORD.test(value)) continue;
    const last = value !== raw || start + value.length === text.length;
    if (!isSecret({ lead, value, quoted, last, context: text.slice(Math.max(0, start - 80), start) })) continue;
    result += text.slice(copied, start) + MASK;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}
function mask(text) {
  const keepingLead = (isSecret) => (all, lead, value) => isSecret(value) && !REFERENCE.test(value) ? lead + MASK : all;
  const [always, ifOpaque] = [keepingLead(() => true), keepingLead((value) => /[\d=]|\w{20}/.test(value))];
  const known = text.replace(PRIVATE_KEY, MASK).replace(JWT, MASK).replace(AWS_KEY, MASK).replace(PROVIDER_KEY, (all, _, body) => body.split(/[_-]/).every(isWord) ? all : MASK).replace(WEBHOOK, always).replace(URL_PASSWORD, always).replace(COMMAND_PASSWORD, always).replace(URL_TOKEN, ifOpaque).replace(AUTHORIZATION, ifOpaque);
  return PATTERNS.reduce(maskAfterLeads, known);
}

var NO_RULES = { id: "p", next: 1, items: [] };
var isRule = (id) => id.startsWith("p");
var isLive = (item) => item.status === "open" || item.status === "done";
var isFirm = (item) => item.kind === "constraint" || item.kind === "rejected";
var canBeDone = (kind) => kind === "goal" || kind === "criterion";
var openCriteria = ({ items }) => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
var isInForce = (item) => item.basis === "user" && isLive(item) && !item.heldBy;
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
var holds = (item, holder) => !!item.heldBy?.includes(holder) || !!item.proposals?.some((proposal) => proposal.holder === holder);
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
  return rules.items.some((item) => holds(item, from)) ? { ...rules, items: rules.items.map((item) => holds(item, from) ? move(item) : item) } : rules;
}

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

var FORMAT = 1;
function hmac(key, text) {
  return createHmac("sha256", key).update(text).digest("hex").slice(0, 24);
}
function seal(value) {
  return JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
}
function unseal(line) {
  const { format, check: check3, value } = JSON.parse(line);
  if (format === FORMAT && check3 === hmac("check", JSON.stringify(value))) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}

var withoutColours = (text) => text.replace(/\x1b\[[\d;]{0,40}m/g, "");
function fold(text) {
  return withoutColours(text).toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
}
function clean(text) {
  return mask(fold(text));
}
function visible(text) {
  return text.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu,
    (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`
  );
}
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
function minute(at) {
  return new Date(at).toISOString().slice(0, 16).replace("T", " ");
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
    check((text) => [...text].length <= max, tooLong),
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
var kindLabelled = (label) => KINDS.find((kind) => KIND_LABELS[kind] === label.toLowerCase());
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
  const inForce = new Set(live.map(({ text }) => text));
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

function present(stored, options = {}) {
  const item = stored.heldBy ? asHeld(stored, options.holder) : stored;
  const { id, text, kind, basis, status, why, replaces, replacedBy } = item;
  const pending = item.heldBy && isLive(item) || awaitsUser(item, options.holder) ? true : void 0;
  const shown = { id, text, kind, basis, scope: isRule(id) ? "project" : "task", status, why, replaces, replacedBy };
  const proposed = proposalOf(item, options.holder)?.change;
  return { ...shown, pending, proposed, cites: item.history.at(-1)?.cites, history: options.history ? item.history : void 0 };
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
function matches(query, ...fields) {
  if (!query) return true;
  const plain2 = (text) => text.normalize("NFKC").toLowerCase();
  const haystack = plain2(fields.join(" "));
  return plain2(query).split(/\s+/).every((word) => haystack.includes(word));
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
function notSaved(data, error) {
  const cause = causeOf(error);
  return new Refusal("not_saved", `Not saved: writing to ${data} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`);
}
function notErased(folder, error) {
  const state = `It is no longer in force, but an old copy in ${folder} could not be deleted (${causeOf(error)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`);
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
function syncFolder(folder) {
  ifPossible(() => {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
function writeDraft(folder, draft, revision, content) {
  const descriptor = openSync(draft, "w", OWNER_ONLY.file);
  try {
    if (newestRevision(folder) !== revision - 1) return false;
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    return true;
  } finally {
    ifPossible(() => closeSync(descriptor));
  }
}
function publish(data, folder, revision, content) {
  const draft = join(folder, `${revision}.${randomBytes(8).toString("hex")}.tmp`);
  try {
    if (revision === 1) patiently(() => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder }));
    if (!patiently(() => writeDraft(folder, draft, revision, content))) return false;
    patiently(() => linkSync(draft, join(folder, `${revision}.jsonl`)));
  } catch (error) {
    if (codeOf(error) === "EEXIST" || codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    ifPossible(() => unlinkSync(draft));
  }
  syncFolder(folder);
  for (let parent = folder; revision === 1 && parent.length > data.length; parent = dirname(parent)) syncFolder(dirname(parent));
  return true;
}
function prune(folder, revision, lastDraft = revision) {
  const names = patiently(() => readdirSync(folder));
  const number2 = (name) => Number.parseInt(name, 10);
  const drafts = names.filter((name) => name.endsWith(".tmp") && number2(name) <= lastDraft);
  const revisions = names.filter((name) => name.endsWith(".jsonl") && number2(name) < revision);
  for (const name of [...drafts, ...revisions]) remove(join(folder, name));
}

var WRITE_TRIES = 1e3;
var BACKOFF_MS = 40;
var SET_ASIDE = ".damaged";
function folderOf(key, store2) {
  return join(store2.data, "store", store2.path, key);
}
var newestOrThrow = (folder) => stat(folder) ? newestRevision(folder) : 0;
function decode(content, store2) {
  const [head = "", body = "", ...rest] = content.split("\n");
  unseal(head);
  const value = unseal(body);
  if (rest.join("").trim() || value !== null && !is(store2.schema, value)) throw fault("DAMAGED");
  return value ?? void 0;
}
function load(key, store2) {
  const folder = folderOf(key, store2);
  for (let file = folder; ; ) {
    let revision = 0;
    try {
      revision = patiently(() => newestOrThrow(folder));
      if (!revision) return { revision };
      file = join(folder, `${revision}.jsonl`);
      const content = patiently(() => readFileSync(file, "utf8"));
      return { revision, value: decode(content, store2) };
    } catch (error) {
      let newest = revision;
      ifPossible(() => {
        newest = revision && newestRevision(folder);
      });
      if (newest === revision) throw unreadable(file, error);
    }
  }
}
function get(key, store2) {
  return load(key, store2).value;
}
function encode(value, revision, store2) {
  const head = value !== void 0 && store2.head ? store2.head(value, revision) : value;
  return `${seal(head ?? null)}
${seal(value ?? null)}
`;
}
function update(key, updater, store2) {
  const folder = folderOf(key, store2);
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { revision, value } = load(key, store2);
    const next = updater(value, revision);
    if (next === value) return next;
    const content = encode(next, revision + 1, store2);
    try {
      if (publish(store2.data, folder, revision + 1, content)) {
        ifPossible(() => prune(folder, revision + 1));
        return next;
      }
    } catch (error) {
      throw notSaved(store2.data, error);
    }
    sleep(Math.random() * Math.min(tries * 2, BACKOFF_MS));
  }
  throw new Refusal("not_saved", "Not saved: other writers kept coming first. What was stored before is intact. Try again.");
}
function set(key, value, store2) {
  update(key, () => value, store2);
}
function purge(key, store2) {
  const folder = folderOf(key, store2);
  try {
    if (!patiently(() => stat(folder))) return;
    const revision = patiently(() => newestRevision(folder));
    prune(folder, revision, revision + 1);
  } catch (error) {
    throw notErased(folder, error);
  }
}
function del(key, store2) {
  update(key, () => void 0, store2);
  purge(key, store2);
}
function slots(store2) {
  const folder = folderOf("", store2);
  try {
    return patiently(() => stat(folder) ? readdirSync(folder) : []).filter((name) => !name.includes("."));
  } catch (error) {
    throw unreadable(folder, error);
  }
}
function keys(store2) {
  return slots(store2).filter((key) => {
    try {
      return get(key, store2) !== void 0;
    } catch {
      return true;
    }
  });
}
function setAside(key, store2) {
  const folder = folderOf(key, store2);
  const revision = newestRevision(folder);
  const kept = join(folder, `${revision}${SET_ASIDE}`);
  if (!publish(store2.data, folder, revision + 1, encode(void 0, revision + 1, store2))) throw notSaved(store2.data, fault("EEXIST"));
  renameSync(join(folder, `${revision}.jsonl`), kept);
  return kept;
}

var RECENT_TASKS = 10;
var REFRESH_MS = 6e4;
var Use = object({ task: string(), chat: string(), at: number() });
var recentStore = ({ data, id }) => ({ data, path: `projects/${id}/recent`, schema: array(Use) });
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

var rulesStore = ({ data, id }) => ({ data, path: `projects/${id}`, schema: Sheet, head: renderViews });
var taskStore = ({ data, id }) => ({ data, path: `projects/${id}/tasks`, schema: Task, head: renderTask });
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
function readSheet(project, id) {
  return isRule(id) ? readRules(project) : readTask(project, id);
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
function* readTasks(project, report2, ids = taskIds(project)) {
  for (const id of ids) {
    try {
      const task = get(id, taskStore(project));
      if (task) yield task;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report2(new Refusal(error.code, `Task ${id}: ${error.message}`));
    }
  }
}
function createTask(project, fields, fill = (task) => task) {
  const [newest = "t0"] = taskIds(project);
  let isFree = false;
  ifPossible(() => {
    isFree = newest !== "t0" && patiently(() => newestOrThrow(folderOf(newest, taskStore(project)))) === 0;
  });
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const id = `t${serial}`;
    let claimed;
    const claim = (stored, revision) => {
      claimed = revision === 0 ? fill({ id, ...fields, status: "open", next: 1, items: [] }) : void 0;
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

function findTwin(sheet, draft, holder) {
  const corrects = (item) => !!draft.why && draft.why !== item.why && !!draft.replaces?.includes(item.id);
  const twins = sheet.items.filter((item) => saysTheSame(item, draft) && !corrects(item));
  return twins.find((item) => isLive(asHeld(item, holder))) ?? twins.find(isLive);
}
function create(sheet, { text, kind, basis, why }, { at, holder }) {
  if (sheet.items.length >= LIMITS.items) {
    const [what, advice] = isRule(sheet.id) ? ["The project's rules hold", "Forget some"] : [`${sheet.id} holds`, "Start a new task, or forget some"];
    throw new Refusal("too_many_items", `${what} at most ${LIMITS.items} items, ended ones included. ${advice}. Nothing was saved.`);
  }
  const id = isRule(sheet.id) ? `p${sheet.next}` : `${sheet.id}.${sheet.next}`;
  const heldBy = isRule(id) && holder ? [holder] : void 0;
  const item = { id, text, kind, basis, status: "open", why: why || void 0, heldBy, history: [{ at, change: "recorded", basis }] };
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
  const add2 = (sheet, own) => {
    const result = record(sheet, own, actor);
    for (const [index, draft] of own.entries()) recorded.set(draft, findItem(result.sheet, result.ids[index]));
    return result.sheet;
  };
  const endReplaced = (sheet, others) => {
    const ids = [...recorded.values()].map(({ id }) => id);
    return others.reduce((current, draft) => retire(current, draft, recorded.get(draft).id, ids, actor), sheet);
  };
  const [forRules, forTask] = [drafts.filter(isForRules), drafts.filter((draft) => !isForRules(draft))];
  if (forRules.length) sheets.rules((rules) => add2(rules, forRules));
  if (drafts.some(touchesTask)) sheets.task((task) => endReplaced(add2(task, forTask), forRules));
  if (forTask.some(touchesRules)) sheets.rules((rules) => endReplaced(rules, forTask));
  return drafts.map((draft) => recorded.get(draft));
}
function checkTargets(drafts, task) {
  const stranger = drafts.flatMap((draft) => draft.replaces ?? []).find((id) => !isRule(id) && sheetOf(id) !== task);
  if (stranger)
    throw new Refusal("not_found", `${stranger} is not an item of this task or a project rule, so it cannot be replaced from here.`);
}
function rehearse(project, start, drafts, actor, chat) {
  checkTargets(drafts, start?.id);
  let rules = drafts.some(touchesRules) ? readRules(project) : NO_RULES;
  if (chat && start) rules = moveHolder(rules, chat, start.id);
  let task = start;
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

function writeAll(descriptor, text) {
  let bytes = new TextEncoder().encode(text);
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

var STYLES = { bold: 1, dim: 2, red: 31, green: 32 };
var hasColour = () => isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
function say(text = "", style) {
  writeAll(1, style && hasColour() ? `\x1B[${STYLES[style]}m${visible(text)}\x1B[0m
` : `${visible(text)}
`);
}
function complain(text) {
  writeAll(2, `${visible(text)}
`);
}
function toJson(value) {
  const spell = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spell)}
`;
}
function sayJson(value) {
  writeAll(1, toJson(value));
}
function readLine() {
  const buffer = new Uint8Array(256);
  for (; ; ) {
    try {
      return new TextDecoder().decode(buffer.subarray(0, readSync(0, buffer)));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
      sleep(20);
    }
  }
}
function requireYes(question, yes) {
  if (yes) return;
  if (!isatty(0) || !isatty(2))
    throw new Refusal("not_confirmed", "Nothing was changed, as there is no terminal to ask in. Add --yes to go ahead.");
  writeAll(2, `${visible(question)} [y/N] `);
  if (!/^y(es)?$/i.test(readLine().trim())) throw new Refusal("not_confirmed", "Nothing was changed.");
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

function openVault(data) {
  try {
    return { data, key: patiently(() => loadKey(data)) };
  } catch (error) {
    const file = join(data, "key.json");
    let [hasKey, hasData] = [false, false];
    ifPossible(() => {
      [hasKey, hasData] = [!!stat(file), !!stat(join(data, "store"))];
    });
    const problem2 = unreadable(file, error);
    if (hasKey && problem2.code !== "damaged") throw problem2;
    if (!hasKey && !(hasData && error.code === "ENOENT")) throw notSaved(data, error);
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
function findData(bundle) {
  if (process.env.PLUGIN_DATA) return resolve(process.env.PLUGIN_DATA);
  const installed = bundle.match(/^(.*[\\/]plugins)[\\/]cache[\\/]([^\\/]+)[\\/]([^\\/]+)[\\/][^\\/]+[\\/]dist[\\/][^\\/]+$/);
  return installed ? join(installed[1], "data", `${installed[3]}-${installed[2]}`) : dataUnder(codexHome());
}

var BUNDLE = fileURLToPath(import.meta.url);
var dataOf = (options) => options.data ? resolve(options.data) : findData(BUNDLE);
var isUnused = (data) => !stat(join(data, "key.json")) && !stat(join(data, "store"));
function openWorkspace(options, mode) {
  const [data, folder, id] = [dataOf(options), resolve(options.dir ?? "."), options["project-id"]];
  if (id && !/^[\da-f]{24}$/.test(id)) throw misuse("--project-id must be the 24 characters given in the plugin's reply.");
  if (!stat(folder)?.isDirectory()) throw misuse(`${folder} is not a folder.`);
  const vault = !mode && isUnused(data) ? { data, key: "unused" } : openVault(data);
  if (id) return { vault, project: { data, id }, worktree: hmac(vault.key, ""), folder };
  try {
    const { project, worktree } = locate(vault, folder);
    return { vault, project: { data, id: project }, worktree, folder };
  } catch (error) {
    throw unreadable(`The record of which project ${folder} belongs to`, error);
  }
}
var checkTitle = (title) => check2(cleanText(LIMITS.title), title, "The title");
var namedTask = ({ project }, id) => readTask(project, check2(TaskId, id, "The task"));
function openTasks({ project, worktree }, report2) {
  return [...readTasks(project, report2)].filter((task) => task.status === "open" && task.worktree === worktree);
}
function chooseTask(workspace, id) {
  if (id) return namedTask(workspace, id);
  const rethrow = (problem2) => {
    throw new Refusal(problem2.code, `${problem2.message} Or name a task with --task.`);
  };
  const open = openTasks(workspace, rethrow);
  if (open.length > 1)
    throw misuse(`Several tasks are open. Name one with --task:
${open.map((task) => `  ${taskName(task)}`).join("\n")}`);
  return open[0];
}
function requireOpen(task) {
  if (task.status === "open") return task;
  throw new Refusal(
    "closed",
    `${taskName(task)} is closed, so nothing added to it would be restored. Ask Codex to continue it, or use --new.`
  );
}

var WHY_FLAG = { "why TEXT": "The reason" };
var TARGET_FLAGS = { "task ID": "To this task (default: the only open one)", "new TITLE": "To a new task with this title" };
function kindOf({ kind }) {
  return kind ? check2(Kind, kindLabelled(kind) ?? kind.toLowerCase(), "--kind") : void 0;
}
var checkDraft = (fields, options) => check2(Draft, { basis: "user", why: options.why, ...fields }, "The item");
function save({ project }, task, draft) {
  const at = Date.now();
  for (const item of recordDrafts(project, task?.id, [draft], { at })) say(describe(present(item)));
  if (task) ifPossible(() => noteUse(project, task, at));
  if (`${draft.text}${draft.why}`.includes(MASK)) say(`A credential was stored as ${MASK}.`, "dim");
}
var add = {
  name: "add",
  usage: "[--project] TEXT",
  count: [1, 1],
  summary: "Add a requirement to a task, or a rule to the project",
  details: "A running chat learns of it at its next prompt.",
  flags: {
    project: "As a rule for every chat in the project",
    ...TARGET_FLAGS,
    "kind KIND": 'constraint (default), goal, criterion ("done when"), preference, rejected ("ruled out") or question',
    ...WHY_FLAG,
    ...PLACE_FLAGS
  },
  example: 'add --project "Never force-push"',
  run([text], options) {
    atMostOne(options, "project", "task", "new");
    const draft = checkDraft({ text, kind: kindOf(options) ?? "constraint", scope: options.project ? "project" : "task" }, options);
    const title = options.new && checkTitle(options.new);
    const workspace = openWorkspace(options, options.project || title ? "create" : void 0);
    if (options.project) return save(workspace, void 0, draft);
    const task = title ? createTask(workspace.project, { title, worktree: workspace.worktree, startedAt: Date.now() }) : chooseTask(workspace, options.task);
    if (!task)
      throw new Refusal("no_task", 'No task is open here. Add --project for a rule for every chat, or --new "TITLE" to start a task.');
    if (title) say(`Started ${taskName(task)}. To work on it, ask Codex to continue ${task.id}.`);
    return save(workspace, requireOpen(task), draft);
  }
};
var replace = {
  name: "replace",
  usage: "ID TEXT",
  count: [2, 2],
  summary: "Correct an item; the old wording is listed as no longer in force",
  flags: { "kind KIND": "Another kind (default: the old item's)", ...WHY_FLAG, ...PLACE_FLAGS },
  example: 'replace t1.2 "Keep the public API of billing/ unchanged"',
  run([given, text], options) {
    const id = check2(ItemId, given, "The id");
    const workspace = openWorkspace(options);
    const old = findItem(readSheet(workspace.project, sheetOf(id)), id);
    const draft = checkDraft({ text, kind: kindOf(options) ?? old.kind, scope: isRule(id) ? "project" : "task", replaces: [id] }, options);
    save(workspace, isRule(id) ? void 0 : requireOpen(namedTask(workspace, sheetOf(id))), draft);
  }
};

var RUNTIMES = ["node", "deno"];
var HOOKS = [
  { event: "SessionStart", name: "session-start", trace: "start", sample: { source: "startup" } },
  { event: "UserPromptSubmit", name: "user-prompt-submit", trace: "prompt", sample: { turn_id: "turn-1", prompt: "A private prompt" } },
  { event: "PostCompact", name: "post-compact", trace: "recovery", sample: { turn_id: "turn-1", trigger: "auto" } },
  { event: "Stop", name: "stop", trace: "result", sample: { turn_id: "turn-1", last_assistant_message: "A private reply" } },
  { event: "SessionEnd", name: "session-end", trace: "end", sample: { reason: "other" } },
  { event: "SubagentStart", name: "subagent-start", trace: "helper", sample: { turn_id: "turn-1", agent_id: "agent-1" } }
];
var HOOKS_FILE = "hooks/hooks.json";
var SERVER_FILE = ".mcp.json";
var denoArguments = (data) => [
  "run",
  "--no-config",
  "--no-prompt",
  "--no-remote",
  "--no-npm",
  "--allow-read",
  `--allow-write=${data}`,
  "--allow-env=PLUGIN_DATA"
];
function hookCommand(runtime, { name }) {
  const program = runtime === "node" ? ["node"] : ["deno", ...denoArguments(`"\${PLUGIN_DATA}"`)];
  return [...program, `"\${PLUGIN_ROOT}/dist/hooks/${name}.mjs"`].join(" ");
}
function editionFiles(runtime, data) {
  const hooks = HOOKS.map((hook) => [hook.event, [{ hooks: [{ type: "command", command: hookCommand(runtime, hook), timeout: 3 }] }]]);
  const server = runtime === "node" ? { command: "node", args: ["./dist/server.mjs"], cwd: "." } : {
    command: "deno",
    args: [...denoArguments(data), "./dist/server.mjs"],
    cwd: ".",
    env: { PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" }
  };
  return { [HOOKS_FILE]: { hooks: Object.fromEntries(hooks) }, [SERVER_FILE]: { mcpServers: { intent_loop: server } } };
}

var NAME2 = "intent-loop";
var PLUGIN_ID = `${NAME2}@${NAME2}`;
var MANIFEST = ".codex-plugin/plugin.json";
var UNBUILT_FILES = [MANIFEST, "skills/intent/SKILL.md", "dist/SHA256SUMS"];
var sha256 = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");
function shippedPlugin() {
  const root = dirname(dirname(BUNDLE));
  const found = [root, join(root, "plugins", NAME2)].find((folder) => stat(join(folder, MANIFEST)));
  if (!found)
    throw new Refusal("no_package", `There is no plugin folder beside ${BUNDLE}. Run the command from a whole copy of the package.`);
  return found;
}
function expectedSums() {
  const plugin = shippedPlugin();
  const lines = readFileSync(join(dirname(BUNDLE), "SHA256SUMS"), "utf8").matchAll(/^(\w{64}) {2}(.+)$/gm);
  const built = [...lines].map(([, sum, file]) => [`dist/${file}`, sum]);
  return new Map([...built, ...UNBUILT_FILES.map((file) => [file, sha256(join(plugin, file))])]);
}
function installedPlugins() {
  const cache = join(codexHome(), "plugins", "cache", NAME2, NAME2);
  return (stat(cache) ? readdirSync(cache) : []).map((version) => join(cache, version)).filter((folder) => stat(folder)?.isDirectory());
}
function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return void 0;
  }
}
function runtimeOf(plugin) {
  const config = readJson(join(plugin, SERVER_FILE));
  return config?.mcpServers?.intent_loop?.command === "deno" ? "deno" : "node";
}
function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => entry.isDirectory() ? filesUnder(join(folder, entry.name)).map((name) => `${entry.name}/${name}`) : entry.name).sort();
}

var TIMEOUT_MS = 3e4;
function dryRun(file, hook, runtime) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "intent-loop-audit-")));
  try {
    const [data, cwd] = [join(folder, "PLUGIN_DATA"), join(folder, "project")];
    mkdirSync(cwd);
    const event = { session_id: "sample-chat", hook_event_name: hook.event, cwd, ...hook.sample };
    const env = { ...process.env, PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" };
    const args = runtime === "node" ? [file] : [...denoArguments(data), file];
    const { status, stdout, stderr, error } = spawnSync(runtime, args, {
      cwd,
      env,
      input: JSON.stringify(event),
      encoding: "utf8",
      timeout: TIMEOUT_MS
    });
    if (error) throw new Refusal("no_program", `The hook could not be run: ${error.message}. Check that ${runtime} is on your PATH.`);
    const written = filesUnder(folder).map((path) => {
      const content = readFileSync(join(folder, path));
      return { path, bytes: content.length, content: content.toString() };
    });
    return { event, status, stdout, stderr, written };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function commandsFor(plugin, { event }) {
  const entries = readJson(join(plugin, HOOKS_FILE))?.hooks?.[event];
  const commands = JSON.stringify(entries ?? "").matchAll(/"command":("(?:[^"\\]|\\.)*")/g);
  return [...commands].map(([, command]) => JSON.parse(command)).join(" ; ");
}
function inspect(plugin) {
  const [sums, runtime] = [expectedSums(), runtimeOf(plugin)];
  const configs = editionFiles(runtime, dataUnder(codexHome()));
  const sumOf = (file) => stat(join(plugin, file))?.isFile() ? sha256(join(plugin, file)) : "";
  const problems = [
    ...[...sums].flatMap(
      ([file, sum]) => sumOf(file) === sum ? [] : `${file} ${sumOf(file) ? "does not match the package's checksum" : "is missing"}`
    ),
    ...Object.entries(configs).flatMap(
      ([file, config]) => JSON.stringify(readJson(join(plugin, file))) === JSON.stringify(config) ? [] : `${file} is not that of the ${runtime} edition`
    ),
    ...filesUnder(plugin).flatMap((file) => sums.has(file) || Object.hasOwn(configs, file) ? [] : `${file} is not part of the package`)
  ];
  const hooks = HOOKS.map((hook) => {
    const file = `dist/hooks/${hook.name}.mjs`;
    const [path, sum, command] = [join(plugin, file), sumOf(file), commandsFor(plugin, hook)];
    const source = sum ? readFileSync(path, "utf8") : "";
    const header = (label) => source.match(`\\* ${label}: +(.*)`)?.[1] ?? "";
    const imports = [...source.matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g)].map(([, name]) => name);
    const ok = sum === sums.get(file) && command === hookCommand(runtime, hook);
    const effects = { reads: header("Reads"), writes: header("Writes"), never: header("Never") };
    return {
      event: hook.event,
      command,
      path,
      sha256: sum,
      lines: source.split("\n").length - 1,
      imports: [...new Set(imports)],
      ...effects,
      ok
    };
  });
  return { path: plugin, runtime, hooks, problems };
}

var REMEDY = "Run `intent-loop install` to put this package's files in place, then review the hooks again in /hooks.";
function printInspection({ path, runtime, hooks, problems }) {
  say(`Intent Loop ${basename(path)}, ${runtime} edition, checked against package ${"0.1.0"}`, "bold");
  for (const { event, ok, imports, ...fields } of hooks) {
    say(`
${event}: ${ok ? "matches" : "MISMATCH"}`, ok ? "green" : "red");
    const { command, sha256: sha2562, lines, reads, writes, never } = fields;
    const rows = { command, path: fields.path, "SHA-256": sha2562, lines, imports: imports.join(", "), ...ok && { reads, writes, never } };
    for (const [name, value] of Object.entries(rows)) say(`  ${name.padEnd(8)} ${value}`);
  }
  say();
  for (const problem2 of problems) say(`MISMATCH: ${problem2}`, "red");
  say(problems.length ? REMEDY : "Every installed file matches the package, the server and the Skill included.");
  if (path === shippedPlugin()) say("This command is the installed copy, so it checked itself. Run it from the package that you reviewed.");
}
function showDryRun({ hooks, runtime }, name, json) {
  const hook = HOOKS.find((each) => [each.name, each.event.toLowerCase()].includes(name.toLowerCase().replace(/\.mjs$/, "")));
  const report2 = hooks.find(({ event }) => event === hook?.event);
  if (!hook || !report2) throw misuse(`--dry-run takes one of: ${HOOKS.map((each) => each.name).join(", ")}.`);
  if (!report2.ok) throw new Refusal("mismatch", `${report2.path} does not match the package, so it was not run. ${REMEDY}`);
  const run = dryRun(report2.path, hook, runtime);
  const sections = [
    [`${hook.event} on ${runtime}, with an empty temporary data folder. Event:`, JSON.stringify(run.event)],
    [`Output (exit ${run.status}, ${run.stderr ? "with" : "nothing on"} stderr):`, run.stdout + run.stderr],
    ...run.written.map(({ path, bytes, content }) => [`Wrote ${path} (${bytes} bytes):`, content])
  ];
  if (json) sayJson(run);
  for (const [heading, body] of json ? [] : sections) {
    say(heading, "bold");
    say(body?.endsWith("\n") ? body : `${body}
`);
  }
}
var audit = {
  name: "audit",
  usage: "[--dry-run HOOK]",
  count: [0, 0],
  summary: "Check the installed hooks against this package's checksums",
  details: "It exits with 1 if any installed file differs.",
  flags: {
    "dry-run HOOK": "Run one hook, such as stop, on a sample event in an empty folder; show its output and every byte written",
    ...JSON_FLAG
  },
  example: "audit --dry-run user-prompt-submit",
  run(_, options) {
    const inspections = installedPlugins().map(inspect);
    const [newest] = inspections.slice(-1);
    if (!newest) throw new Refusal("not_installed", `Intent Loop is not installed in ${codexHome()}. Run \`intent-loop install\`.`);
    const problems = inspections.flatMap((inspection) => inspection.problems);
    if (options["dry-run"]) showDryRun(newest, options["dry-run"], !!options.json);
    else if (options.json) sayJson({ ok: !problems.length, ...newest, problems });
    else inspections.forEach(printInspection);
    if (options["dry-run"] && problems.length)
      throw new Refusal("mismatch", "Other installed files differ from the package. Run `intent-loop audit`.");
    return problems.length ? EXIT.problem : 0;
  }
};

var LOG_BYTES = 128e3;
var TAIL_BYTES = 8e3;
var OWED = "owed/owed";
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

var fine = (check3, detail) => ({ check: check3, ok: true, detail });
var problem = (check3, detail, remedy) => ({ check: check3, ok: false, detail, remedy });

var CLEARS = "This clears when the hook next succeeds.";
var BAD_EVENT = "Codex sent an event that the hook could not read. If it recurs, upgrade Intent Loop.";
var REMEDIES = {
  NEWER_FORMAT: "The data is from a newer Intent Loop: upgrade.",
  INPUT_TOO_LARGE: "An event was over the input limit, so it was skipped.",
  BAD_INPUT: BAD_EVENT,
  SyntaxError: `If no store problem is listed: ${BAD_EVENT}`,
  ENOSPC: "Free some disk space."
};
function lastRuns(data) {
  const latest = /* @__PURE__ */ new Map();
  ifPossible(() => {
    for (const name of readdirSync(join(data, "candidates"))) {
      ifPossible(() => {
        for (const { kind, at } of readCandidates(data, name.replace(".jsonl", ""), LOG_BYTES))
          latest.set(kind, Math.max(at, latest.get(kind) ?? 0));
      });
    }
  });
  return latest;
}
var time = (at) => new Date(at).toJSON() ?? "at an unknown time";
function checkActivity(data) {
  const runs = lastRuns(data);
  return HOOKS.map(({ event, trace }) => {
    const [check3, ran] = [`${event} runs`, runs.get(trace)];
    const failure = readJson(join(data, "failures", `${event}.json`));
    const detail = [ran && `last ran ${time(ran)}`, failure && `last failed ${time(failure.at)} (${failure.code})`].filter(Boolean).join("; ");
    if (!failure || (ran ?? 0) > failure.at) return fine(check3, detail || "has not run yet");
    const remedy = REMEDIES[failure.code] ?? "Fix any store problem listed here, and check that the chat's folder exists.";
    return problem(check3, detail, `${remedy} ${CLEARS}`);
  });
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
function idAtEdge(start, end) {
  const id = '"id": ?(0|-?[1-9]\\d{0,14}|"[\\w.:-]{1,64}")';
  const match = start.match(`^\\{(?:"jsonrpc": ?"2\\.0", ?)?${id},`) ?? end.match(`, ?${id}(?:, ?"jsonrpc": ?"2\\.0")?\\}\\s*$`);
  return match ? JSON.parse(match[1]) : null;
}
function createFramer(onFrame) {
  const decoder = new TextDecoder();
  let [line, tail, bytes] = ["", "", 0];
  const append = (part) => {
    const text = decoder.decode(part, { stream: true });
    bytes += part.length;
    tail = (tail + text).slice(-EDGE_BYTES);
    if (bytes <= MESSAGE_LIMIT.bytes || !line) line += text;
  };
  const parse = (json) => {
    const problem2 = bytes > MESSAGE_LIMIT.bytes ? "size" : nestsTooDeep(json) ? "depth" : void 0;
    if (problem2) return { problem: problem2, id: idAtEdge(json.slice(0, EDGE_BYTES), tail) };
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
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      append(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    append(chunk.subarray(start));
  };
}

var TIMEOUT_MS2 = 6e4;
function versionOf(program) {
  const { status, stdout } = spawnSync2(program, ["--version"], { encoding: "utf8", timeout: TIMEOUT_MS2 });
  return status === 0 ? stdout.match(/\d+\.\d+\.\d+/)?.[0] : void 0;
}
var isAtLeast = (version, least) => version.localeCompare(least, "en", { numeric: true }) >= 0;
var LEAST = { node: "20.0.0", deno: "2.0.0", codex: "0.153.4" };
function codex(args, cwd) {
  const env = process.env.CODEX_HOME ? { ...process.env, CODEX_HOME: codexHome() } : void 0;
  const { status, stdout, stderr, error } = spawnSync2("codex", args, { cwd, env, encoding: "utf8", timeout: TIMEOUT_MS2 });
  if (status === 0) return stdout;
  const cause = error ? `${error.message}. Check that the Codex CLI is installed and on your PATH.` : stderr.trim();
  throw new Refusal("codex_failed", `\`codex ${args.join(" ")}\` failed: ${cause}`);
}
function codexJson(...args) {
  const output = codex([...args, "--json"]);
  try {
    return JSON.parse(output);
  } catch {
    throw new Refusal("codex_failed", `\`codex ${args.join(" ")} --json\` did not print JSON. Upgrade Codex to ${LEAST.codex} or later.`);
  }
}
function installedPlugin() {
  return codexJson("plugin", "list", "--marketplace", NAME2).installed.find(({ pluginId }) => pluginId === PLUGIN_ID);
}
function removeMarketplace() {
  try {
    codex(["plugin", "marketplace", "remove", NAME2]);
    return true;
  } catch (error) {
    if (/not configured|not found|not installed/i.test(error.message)) return false;
    throw error;
  }
}
function listHooks() {
  const child = spawn("codex", ["app-server"], { stdio: ["pipe", "pipe", "ignore"], timeout: TIMEOUT_MS2 });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}
`);
  let hooks;
  const feed = createFramer((frame) => {
    const { id, result } = "message" in frame && frame.message || {};
    if (id === "start") {
      send({ method: "initialized" });
      send({ id: "hooks", method: "hooks/list", params: { cwds: [process.cwd()] } });
    } else if (id === "hooks") {
      hooks = result?.data?.flatMap((entry) => entry.hooks).filter(({ pluginId }) => pluginId === PLUGIN_ID);
      child.stdin.end();
    }
  });
  child.stdout.on("data", feed);
  child.stdin.on("error", () => {
  });
  send({
    id: "start",
    method: "initialize",
    params: { clientInfo: { name: NAME2, version: "0.1.0" }, capabilities: { experimentalApi: true } }
  });
  return new Promise((done, fail2) => {
    const finish = () => hooks ? done(hooks) : fail2(new Refusal("codex_failed", "`codex app-server` did not list the hooks."));
    child.on("error", finish).on("close", finish);
  });
}

var REINSTALL = "Run `intent-loop install`.";
function checkProgram(check3, program, alternative = "") {
  const version = versionOf(program);
  if (version && isAtLeast(version, LEAST[program])) return fine(check3, `${program} ${version}`);
  const remedy = `Install ${program} ${LEAST[program]} or later and put it on the PATH that Codex starts with${alternative}.`;
  return problem(check3, version ? `${program} ${version} is too old` : `${program} is not on PATH`, remedy);
}
function checkTrust(event, hook) {
  const check3 = `${event} trust`;
  if (!hook)
    return problem(check3, "Codex does not list this hook", `${REINSTALL} Check that hooks are not turned off in Codex's config.toml.`);
  if (!hook.enabled) return problem(check3, "turned off", "Start Codex and turn it on in /hooks.");
  if (hook.trustStatus === "trusted" || hook.trustStatus === "managed") {
    const caveat = hook.currentHash.includes("/") ? "" : " (this Codex does not notice changed files: check them with `intent-loop audit`)";
    return fine(check3, hook.trustStatus + caveat);
  }
  const detail = hook.trustStatus === "modified" ? "modified: the plugin changed since you trusted it, as in any upgrade" : hook.trustStatus;
  return problem(check3, detail, "Start Codex and review the hooks in /hooks. Until then, Codex skips them.");
}
async function checkPlugin() {
  const plugin = installedPlugin();
  if (!plugin) return [problem("plugin", "not installed", REINSTALL)];
  if (!plugin.enabled) {
    return [
      problem(
        "plugin",
        "installed, but disabled",
        `Enable it in /plugins, or set enabled = true under [plugins."${PLUGIN_ID}"] in config.toml.`
      )
    ];
  }
  const hooks = await listHooks();
  const stateOf = (event) => hooks.find(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  return [fine("plugin", `${plugin.version}, installed and enabled`), ...HOOKS.map(({ event }) => checkTrust(event, stateOf(event)))];
}
async function checkSetup() {
  const [plugin] = installedPlugins();
  const runtime = plugin ? runtimeOf(plugin) : "node";
  const other = `, or switch with \`intent-loop install --runtime ${runtime === "node" ? "deno" : "node"}\``;
  const [runs, codex2] = [checkProgram("runtime", runtime, other), checkProgram("codex", "codex")];
  if (!codex2.ok) return [runs, codex2];
  const failed = (error) => [problem("plugin", error.message, `Check that \`codex\` starts. Then: ${REINSTALL}`)];
  return [runs, codex2, ...await checkPlugin().catch(failed)];
}

var ChatState = object({
  /** `byToken`: the chat's calls do not name it, so it needs its token again after each compaction. */
  link: optional(object({ project: string(), worktree: string(), task: TaskId, byToken: optional(boolean()) })),
  paused: optional(boolean()),
  /** The hash of the turn that last unpaused it, in which the prompt hook left no candidate. */
  unpausedIn: optional(string())
});
var chatStore = (data) => ({ data, path: "chats", schema: ChatState });
function latestResult(log) {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash, at: result.at };
}

var placeStore = (data) => ({ data, path: "places", schema: pipe(string(), regex(/^[\da-f]{24}$/)) });
var newProjectId = () => randomBytes(12).toString("hex");
function projectAt({ data, key }, root) {
  return get(hmac(key, root), placeStore(data)) ?? hmac(key, root);
}
function pointAt({ data, key }, root, project) {
  set(hmac(key, root), project, placeStore(data));
}

function withEndedTwins(sheet, id) {
  const text = sheet.items.find((item) => item.id === id)?.text;
  return sheet.items.filter((item) => item.id === id || item.text === text && !isLive(item));
}
function without(sheet, gone) {
  const ids = new Set(gone.map(({ id }) => id));
  const rest = { ...sheet, items: sheet.items.filter(({ id }) => !ids.has(id)) };
  return gone.filter((item) => isRule(item.id) && item.heldBy).reduce((current, { id }) => passOnProposals(current, id), rest);
}
function withoutHolder(rules, holder) {
  const gone = rules.items.filter((rule) => rule.heldBy?.every((each) => each === holder));
  if (!rules.items.some((rule) => holds(rule, holder))) return { rules, gone };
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

var NAMED_COPIES = 10;
function setAsideFiles(folder) {
  return (stat(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith(SET_ASIDE)).map((name) => join(folder, name));
}
function removeSetAside(folder) {
  try {
    const files = patiently(() => setAsideFiles(folder));
    for (const file of files) remove(file);
    return files.length > 0;
  } catch (error) {
    throw notErased(folder, error);
  }
}
function findCopies(project, isCopy) {
  const warnings = [];
  const holders = (sheet) => sheet.items.filter((item) => wordsOf(item).some(isCopy)).map(({ id }) => id);
  try {
    purge("rules", rulesStore(project));
    for (const id of taskIds(project)) purge(id, taskStore(project));
    const ids = holders(readRules(project));
    for (const task of readTasks(project, (problem2) => warnings.push(`Not searched for copies. ${problem2.message}`))) {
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
  return { erased: gone.map((item) => item.id), warnings: findCopies(project, (text) => text.includes(first.text)) };
}
function eraseTask(project, id) {
  const store2 = taskStore(project);
  const task = get(id, store2);
  del(id, store2);
  const wasSetAside = removeSetAside(folderOf(id, store2));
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
  const texts = new Set(items.map(({ text }) => text));
  return { erased: [id, ...items.map((item) => item.id)], warnings: findCopies(project, (text) => texts.has(text)) };
}
function erase(project, id) {
  return /^t\d+$/.test(id) ? eraseTask(project, id) : eraseItem(project, id);
}

var OLD_STORE = "set-aside-";
function wipeProject(project) {
  const [ids, store2] = [taskIds(project), taskStore(project)];
  readRules(project);
  for (const id of ids) get(id, store2);
  for (const id of ids) {
    del(id, store2);
    removeSetAside(folderOf(id, store2));
  }
  changeRules(project, (rules) => rules.items.length ? without(rules, rules.items) : rules);
  purge("rules", rulesStore(project));
  removeSetAside(folderOf("rules", rulesStore(project)));
}
function removeFolder(data, folder) {
  const doomed = join(data, `erasing-${randomBytes(8).toString("hex")}.tmp`);
  if (stat(folder)) renameSync(folder, doomed);
  rmSync(doomed, { recursive: true, force: true });
}
function isDamage(action) {
  try {
    action();
    return false;
  } catch (error) {
    if (error instanceof Refusal && error.code === "damaged") return true;
    throw error;
  }
}
function wipeAll(data) {
  const keyIsLost = isDamage(() => openVault(data));
  const chats = chatStore(data);
  try {
    for (const chat of keyIsLost ? [] : slots(chats)) {
      const unlink = () => update(chat, (state) => state?.paused ? { paused: true } : void 0, chats);
      if (isDamage(unlink)) removeFolder(data, folderOf(chat, chats));
    }
    const leftovers = readdirSync(data).filter((name) => name.startsWith(OLD_STORE) || name.startsWith("erasing-"));
    for (const name of [...keyIsLost ? ["store", "key.json"] : ["store/projects", "store/places"], "failures", ...leftovers]) {
      removeFolder(data, join(data, name));
    }
    const logs = stat(join(data, "candidates")) ? readdirSync(join(data, "candidates")).map((name) => name.replace(".jsonl", "")) : [];
    const informed = keyIsLost ? [] : logs.filter((chat) => lastSeen(readCandidates(data, chat)) !== "/");
    removeFolder(data, join(data, "candidates"));
    for (const chat of informed) appendCandidate(data, chat, { kind: "sync", seen: OWED });
  } catch (error) {
    throw error instanceof Refusal ? error : notErased(data, error);
  }
}

function partsOf(store2, names = keys(store2)) {
  return names.map((key) => ({ read: () => get(key, store2), setAside: () => setAside(key, store2) }));
}
function allParts(data) {
  const projects = slots({ data, path: "projects" }).map((id) => ({ data, id }));
  const inProjects = projects.flatMap((each) => [
    ...partsOf(rulesStore(each), ["rules"]),
    ...partsOf(taskStore(each)),
    ...partsOf(recentStore(each))
  ]);
  return [...partsOf(chatStore(data)), ...partsOf(placeStore(data)), ...inProjects];
}
function setStoreAside(data) {
  const kept = join(data, `${OLD_STORE}${Date.now()}`);
  mkdirSync(kept, { mode: OWNER_ONLY.folder });
  for (const name of ["store", "key.json"].filter((each) => stat(join(data, each)))) renameSync(join(data, name), join(kept, name));
  return kept;
}
function tryWriting(data) {
  const [file, link] = ["a", "b"].map((end) => join(data, `probe-${randomBytes(8).toString("hex")}${end}.tmp`));
  try {
    writePrivate(file, "probe");
    linkSync(file, link);
  } catch (error) {
    throw notSaved(data, error);
  } finally {
    for (const path of [file, link]) ifPossible(() => rmSync(path));
  }
}
function toProblem(error) {
  if (!(error instanceof Refusal)) return problem("store", error.message, "Check the data folder's permissions.");
  const end = error.message.lastIndexOf(". ") + 1;
  return problem("store", error.message.slice(0, end), error.message.slice(end + 1));
}
function checkStore(data, repair) {
  const examine = (part) => {
    try {
      part.read();
      return [];
    } catch (error) {
      if (!repair || error.code !== "damaged") return [toProblem(error)];
      const kept = part.setAside();
      rmSync(join(data, "failures"), { recursive: true, force: true });
      return [fine("store", `damaged data was set aside as ${kept}`)];
    }
  };
  try {
    if (isUnused(data)) {
      if (stat(data)) tryWriting(data);
      return [fine("store", `nothing is stored yet in ${data}`)];
    }
    const key = examine({ read: () => openVault(data), setAside: () => setStoreAside(data) });
    if (key.length) return key;
    const parts = allParts(data);
    const findings = [...parts, { read: () => tryWriting(data), setAside: () => "" }].flatMap(examine);
    return findings.length ? findings : [fine("store", `${plural(parts.length, "record")} read, none damaged, in ${data}`)];
  } catch (error) {
    return [toProblem(error)];
  }
}

var doctor = {
  name: "doctor",
  usage: "[--set-aside]",
  count: [0, 0],
  summary: "Check that the plugin is installed, trusted, running and undamaged",
  details: "Each problem comes with its remedy, and makes it exit with 1.",
  flags: { "set-aside": "Keep each damaged file under another name, so that work can go on without it", ...JSON_FLAG, ...DATA_FLAG },
  example: "doctor",
  async run(_, options) {
    const data = dataOf(options);
    const store2 = checkStore(data, !!options["set-aside"]);
    const checks = [...await checkSetup(), ...checkActivity(data), ...store2];
    const ok = checks.every((finding) => finding.ok);
    if (options.json) sayJson({ ok, checks });
    else {
      for (const [at, finding] of checks.entries()) {
        say(`${finding.ok ? "ok     " : "PROBLEM"} ${finding.check}: ${finding.detail}`, finding.ok ? void 0 : "red");
        const next = checks[at + 1];
        if (!finding.ok && (!next || next.ok || next.remedy !== finding.remedy)) say(`        -> ${finding.remedy}`, "bold");
      }
      if (ok) say("No problems found.", "green");
    }
    return ok ? 0 : EXIT.problem;
  }
};

function readContents(workspace, onlyTask) {
  const problems = [];
  const report2 = (problem2) => problems.push(problem2.message);
  let rules = NO_RULES;
  try {
    rules = readRules(workspace.project);
  } catch (error) {
    report2(error);
  }
  const tasks = onlyTask ? [namedTask(workspace, onlyTask)] : [...readTasks(workspace.project, report2)].reverse();
  return { rules, tasks, problems };
}
var holdsData = ({ rules, tasks, problems }) => rules.items.length + tasks.length + problems.length > 0;
function reportProblems({ problems }) {
  for (const problem2 of problems) complain(`Left out: ${problem2}`);
  return problems.length ? EXIT.problem : 0;
}

var badLine = (line, problem2) => new Refusal("bad_file", `Line ${line} ${problem2} Nothing was changed.`);
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  if (bytes[0] === 254 && bytes[1] === 255) return "utf-16be";
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity) => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (bytes.length % 2 || Math.max(zeros(0), zeros(1)) < sample.length / 32) return "utf-8";
  return zeros(1) > zeros(0) ? "utf-16le" : "utf-16be";
}
function decodeText(bytes) {
  const encoding = encodingOf(bytes);
  const isBigEndian = encoding === "utf-16be";
  const ordered = isBigEndian ? Uint8Array.from(bytes, (_, at) => bytes[at ^ 1] ?? 216) : bytes;
  const decode2 = (fatal) => new TextDecoder(isBigEndian ? "utf-16le" : encoding, { fatal }).decode(ordered).replace(/\r+\n?/g, (ends) => ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)).replace(/^\ufeff+/gm, "");
  const lineOf = (text2, char) => text2.slice(0, text2.indexOf(char)).split("\n").length;
  let text;
  try {
    text = decode2(true);
  } catch {
    throw badLine(lineOf(decode2(false), "�"), "is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
  }
  if (text.includes("\0")) throw badLine(lineOf(text, "\0"), "holds a zero byte, so this is not a text file. Save the list as UTF-8 text.");
  return withoutColours(text);
}

var BACKUP_FORMAT = 1;
var Items = pipe(
  array(object({ ...Item.entries, text: cleanText(LIMITS.text), why: optional(cleanText(LIMITS.why)) })),
  maxLength(LIMITS.items, `must hold at most ${LIMITS.items} items`)
);
var Backup = object({
  intentLoopBackup: literal(BACKUP_FORMAT),
  rules: object({ ...Sheet.entries, id: literal("p"), items: Items }),
  tasks: array(object({ ...omit(Task, ["worktree", "startedBy"]).entries, title: cleanText(LIMITS.title), items: Items }))
});
function toBackup(rules, tasks) {
  return { intentLoopBackup: BACKUP_FORMAT, rules, tasks: tasks.map((task) => ({ ...task, worktree: void 0, startedBy: void 0 })) };
}
var looksLikeJson = (text) => /^\s*(?:\{|\[\s*["{[])/.test(text) || text.includes('"intentLoopBackup":');
function parseJson(text) {
  try {
    return JSON.parse(text, (name, value) => name === "note" && typeof value === "string" ? clean(value.slice(0, LIMITS.raw)) : value);
  } catch (error) {
    const position = Number(error.message.match(/position (\d+)/)?.[1] ?? text.trimEnd().length);
    throw badLine(
      text.slice(0, position).split("\n").length,
      "or one before it is not valid JSON, so this backup is cut short or damaged. Export it again."
    );
  }
}
function hasSoundIds({ id, next, items }) {
  return items.every((item, at) => sheetOf(item.id) === id && serialOf(item.id) < serialOf(items[at + 1]?.id ?? `${next}`));
}
function fromBackup(text) {
  const parsed = parseJson(text) ?? {};
  const refuse = (problem2) => new Refusal("bad_file", `${problem2} Nothing was changed.`);
  if (typeof parsed.intentLoopBackup !== "number")
    throw refuse("Line 1 opens JSON that is not a backup. Give a list, or the output of `export --json`.");
  if (parsed.intentLoopBackup > BACKUP_FORMAT) throw refuse("This backup was written by a newer Intent Loop. Upgrade to restore it.");
  let backup;
  try {
    backup = check2(Backup, parsed, "The backup");
  } catch (error) {
    throw new Refusal("bad_file", error.message);
  }
  const sheets = [backup.rules, ...backup.tasks];
  const ids = sheets.map(({ id }) => id);
  const unsound = sheets.find((sheet, at) => !hasSoundIds(sheet) || ids.indexOf(sheet.id) !== at);
  if (unsound)
    throw refuse(`The backup has repeated or misplaced ids in ${unsound.id === "p" ? "its rules" : unsound.id}. Export it again.`);
  return backup;
}
function restore({ vault, worktree, folder }, backup) {
  const { data } = vault;
  const id = newProjectId();
  const staged = { data, id: `${id}.tmp` };
  const [from, to] = [join(data, "store", "projects", staged.id), join(data, "store", "projects", id)];
  const changedAt2 = (task) => task.items.reduce((latest, item) => Math.max(latest, item.history.at(-1)?.at ?? 0), task.startedAt);
  try {
    set("rules", backup.rules, rulesStore(staged));
    for (const task of backup.tasks.toSorted((a, b) => changedAt2(a) - changedAt2(b))) {
      set(task.id, { ...task, worktree }, taskStore(staged));
      if (task.status === "open") noteUse(staged, { id: task.id, worktree }, changedAt2(task));
    }
    renameSync(from, to);
    pointAt(vault, findRoot(realpathSync(folder))[0], id);
  } catch (error) {
    for (const path of [from, to]) ifPossible(() => rmSync(path, { recursive: true }));
    throw error instanceof Refusal ? error : notSaved(data, error);
  }
}

var QUOTED_CHARACTERS = 60;
var NEGATION = /\b(?:never|avoid|forbidden|prohibited|banned|don['’]?ts?|do not|must not|not to|not allowed|out of scope|non-goals|anti-?patterns|rejected|ruled out|deprecated)\b/i;
var CONDITION = /^(?:only|when|whenever|before|after|if|unless|during|except)\b.*:$/i;
var SAYS_NO_ITSELF = /^(?:never|no|avoid|don['’]?t|do not)\b/i;
var plain = (text) => text.slice(-200).replace(/[*_]/g, "").trim();
function requireStandalone({ text, headings, lead }, isRuledOut) {
  const canInvert = !isRuledOut && !SAYS_NO_ITSELF.test(plain(text.slice(0, 20)));
  const leadText = plain(lead?.text ?? "");
  const introduces = leadText.endsWith(":") || leadText.split(" ").length <= 2;
  const negating = [...headings, ...lead && introduces ? [lead] : []].find((line) => NEGATION.test(plain(line.text)));
  const qualifies = lead?.type === "bullet" ? leadText.endsWith(":") : CONDITION.test(leadText);
  const culprit = canInvert && negating || qualifies && lead !== negating && lead;
  if (!culprit) return;
  const quoted = JSON.stringify([...clean(culprit.text.slice(0, 1e3))].slice(0, QUOTED_CHARACTERS).join(""));
  const advice = culprit === negating ? 'Start each with "Ruled out:", or make it a whole statement.' : "Make each a whole statement.";
  throw badLine(culprit.number, `leads into the items below it (${quoted}), which would lose their meaning alone. ${advice}`);
}

var MARKER = /^(?:[-*+–—](?:\s+|$)|[•◦▪‣·●○]\s*|\(?\d{1,4}[.)](?:\s+|$)|(?=\[[ xX]?\]\s|[☐☑☒]))/;
var CHECKBOX = /^(?:\[([ xX]?)\](?:\s+|$)|(?:☐|([☑☒]))\s*)/;
var FENCE = /^(`{3,}(?=[^`]*$)|~{3,})/;
function classify(raw, number2) {
  const text = raw.trim();
  const depth = raw.slice(0, raw.length - raw.trimStart().length).replaceAll("	", "    ").length;
  const heading = depth < 4 ? text.match(/^(#{1,6})(?:\s+(.*)|$)/) : null;
  const marker = text.match(MARKER);
  if (!text || /^([-*_=])\1{2,}$/.test(text.replaceAll(" ", ""))) return { number: number2, type: "gap", text, depth };
  if (heading) return { number: number2, type: "heading", text: heading[2] ?? "", depth: heading[1]?.length ?? 1 };
  if (!marker) return { number: number2, type: /^(?:\||>\s|>$)/.test(text) ? "aside" : "text", text, depth };
  const rest = text.slice(marker[0].length);
  const box = rest.match(CHECKBOX);
  return { number: number2, type: "bullet", text: rest.slice(box?.[0].length), depth, ticked: !!(box?.[1]?.trim() || box?.[2]) };
}
function blockEnd(rows, start) {
  const text = rows[start].trim();
  const find2 = (from, closes) => {
    for (let at = from; at < rows.length; at++) if (closes(rows[at].trim())) return at;
    return -1;
  };
  const fence = text.match(FENCE)?.[0];
  if (fence) return find2(start + 1, (row) => row.startsWith(fence) && /^(?:`+|~+)$/.test(row));
  if (text.startsWith("<!--")) return find2(start, (row) => row.includes("-->"));
  return start === 0 && text === "---" && /^[\w-]+:/.test(rows[1] ?? "") ? find2(1, (row) => row === "---") : void 0;
}
function unwrap(rows) {
  const isBare = (row) => !row.trim() || row.startsWith("#");
  const start = rows.findIndex((row) => !isBare(row));
  const end = /^(?:`{3,}|~{3,})\s*(?:markdown|md|text|txt)?$/i.test(rows[start]?.trim() ?? "") ? blockEnd(rows, start) : -1;
  const holdsList = end > 0 && rows.slice(start + 1, end).some((row) => MARKER.test(row.trim()));
  return holdsList && rows.slice(end + 1).every(isBare) ? rows.map((row, at) => at === start || at === end ? "" : row) : rows;
}
function readLines(source) {
  const rows = unwrap(source.split("\n"));
  const lines = [];
  for (let at = 0; at < rows.length; at++) {
    const end = blockEnd(rows, at);
    if (end === -1) throw badLine(at + 1, "opens a code fence, comment or front matter that is never closed. Close it.");
    const line = classify(rows[at], at + 1);
    const previous = lines.at(-1);
    const isUnderline = /^(?:={3,}|-{3,})$/.test(line.text) && previous?.type === "text" && (lines.at(-2)?.type ?? "gap") === "gap";
    if (isUnderline) Object.assign(previous, { type: "heading", depth: line.text.startsWith("=") ? 1 : 2 });
    if (end === void 0) lines.push(line);
    else for (const first = at--; at < end; at++) lines.push({ number: at + 2, type: "aside", text: rows[first], depth: 0 });
  }
  return lines;
}

var WHY = /^(?:\*\*)?why:(?:\*\*)?\s+/i;
function promoteLines(lines) {
  const base = lines.find(({ type }) => type === "text")?.depth ?? 0;
  return lines.map((line, at) => {
    const previous = lines[at - 1];
    if (line.type !== "text" || line.text.endsWith(":") || previous?.type === "text" && line.depth > base && !previous.text.endsWith(":"))
      return line;
    if (previous?.type === "text" && /^\p{Ll}/u.test(line.text) && /^\p{Lu}.*[^.!?:]$/u.test(previous.text)) {
      throw badLine(line.number, 'may continue the line above, or be a new item. Start each item with "- ".');
    }
    return { ...line, type: "bullet", depth: 0 };
  });
}
function readList(source) {
  const read = readLines(source);
  const hasBullets = read.some(({ type }) => type === "bullet");
  const entries = [];
  const skipped = [];
  let [headings, parents] = [[], []];
  let open;
  let [previous, lead] = [];
  const startItem = (line) => {
    if (open && line.depth > open.depth && WHY.test(line.text)) {
      open.entry.why = line.text.replace(WHY, "");
      open.field = "why";
      return;
    }
    while (parents.length && parents.at(-1).depth + 1 >= line.depth) parents.pop();
    const entry = { line: line.number, text: line.text, ticked: line.ticked, headings, lead: parents.at(-1) ?? lead };
    parents.push(line);
    open = { entry, field: "text", depth: line.depth };
    entries.push(entry);
  };
  const continues = (line) => {
    if (!open || line.depth > open.depth) return !!open;
    if (!hasBullets || previous?.type === "gap" || previous?.type === "aside") return false;
    if (!/^(?:\p{Lu}\p{Ll}|[-*]\S)|:$/u.test(line.text)) return true;
    throw badLine(
      line.number,
      'may continue the item above, or start something new. Indent it, start it with "- ", or put a blank line before it.'
    );
  };
  for (const line of hasBullets ? read : promoteLines(read)) {
    if (line.type === "bullet") startItem(line);
    else if (line.type === "aside") skipped.push(line.number);
    else if (line.type === "text" && open && continues(line)) open.entry[open.field] += ` ${line.text}`;
    else if (line.type !== "gap") {
      if (line.type === "heading") headings = [...headings.filter(({ depth }) => depth < line.depth), line];
      else skipped.push(line.number);
      [open, lead, parents] = [void 0, line.type === "text" ? line : void 0, []];
    }
    previous = line;
  }
  return { entries: entries.filter(({ text }) => text.trim()), skipped };
}

var RULES_HEADING = "Project rules";
var TASK_HEADING = /^Task: (.+)$/;
var LABEL = new RegExp(`^(?:\\*\\*)?(${Object.values(KIND_LABELS).join("|")})(?::\\*\\*|\\*\\*:|:)\\s+`, "i");
function toBullet({ kind, status, text, why }) {
  const box = canBeDone(kind) ? `[${status === "done" ? "x" : " "}] ` : "";
  const label = KIND_LABELS[kind].replace(/^./, (letter) => letter.toUpperCase());
  return `- ${box}**${label}:** ${text}${why ? `
  - Why: ${why}` : ""}`;
}
function toMarkdown(rules, tasks) {
  const section = (heading, { items }) => {
    const bullets = items.filter(isInForce).map(toBullet);
    return bullets.length ? [`## ${heading}

${bullets.join("\n")}
`] : [];
  };
  return [...section(RULES_HEADING, rules), ...tasks.flatMap((task) => section(`Task: ${task.title}`, task))].join("\n");
}
var isSection = (heading) => heading === RULES_HEADING || TASK_HEADING.test(heading);
function toStatement(entry, fallback) {
  const { line, text, why } = entry;
  const label = text.match(LABEL);
  const kind = kindLabelled(label?.[1] ?? "") ?? fallback;
  const section = entry.headings.findLast((heading) => isSection(heading.text))?.text;
  const headings = entry.headings.filter((heading) => !isSection(heading.text));
  requireStandalone({ ...entry, headings: label ? [] : headings }, kind === "rejected");
  const under = [headings.at(-1), entry.lead?.type === "bullet" || entry.lead?.text.endsWith(":") ? entry.lead : void 0];
  try {
    return {
      line,
      draft: check2(Draft, { text: text.slice(label?.[0].length), why, kind, basis: "user" }, `Line ${line}`),
      ticked: !!entry.ticked,
      under: clean(under.flatMap((each) => each?.text.slice(0, 200) ?? []).join(" > ")),
      isRule: section === RULES_HEADING,
      taskTitle: section?.match(TASK_HEADING)?.[1]
    };
  } catch (error) {
    throw new Refusal("bad_file", error.message);
  }
}
function fromMarkdown(source, fallback) {
  const { entries, skipped } = readList(source);
  const excess = entries[LIMITS.items];
  if (excess) throw badLine(excess.line, `starts item ${LIMITS.items + 1}; a file may hold at most ${LIMITS.items}. Split the file.`);
  return { statements: entries.map((entry) => toStatement(entry, fallback)), skipped };
}

function saveFile(file, content, force, signature) {
  const found = stat(file);
  if (found?.isFile() && found.size > 0 && !force && !(signature && readFileSync(file, "utf8").startsWith(signature))) {
    throw new Refusal("exists", `${file} exists and was left as it is. Choose another name, or add --force to lose what it holds now.`);
  }
  try {
    writeFileSync(file, content, { mode: OWNER_ONLY.file });
  } catch (error) {
    throw new Refusal(
      "not_saved",
      `${file} could not be written (${error.code}). Give a file name in a folder that you can write to.`
    );
  }
}

var FORCE_FLAG = { force: "Replace the file if it exists" };
var exportFile = {
  name: "export",
  usage: "[--project | --task ID] [--json] [--out FILE]",
  count: [0, 0],
  summary: "Write what is in force as Markdown, or a JSON backup with history",
  details: "To add to a file such as AGENTS.md, redirect: intent-loop export >> AGENTS.md",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    json: "A backup, with ended items, guesses and closed tasks",
    "out FILE": "Write to this file instead of printing",
    ...FORCE_FLAG,
    ...PLACE_FLAGS
  },
  example: "export --project --out team-rules.md",
  run(_, options) {
    atMostOne(options, "project", "task");
    if (options.out?.endsWith(".json") && !options.json)
      throw misuse("Add --json to write a backup, or give the Markdown a name that ends in .md.");
    const contents = readContents(openWorkspace(options), options.task);
    const tasks = contents.tasks.filter((task) => !options.project && (options.json || options.task || task.status === "open"));
    const backup = options.json && toBackup(contents.rules, tasks);
    const markdown = backup ? "" : toMarkdown(contents.rules, tasks);
    if (!backup && !markdown)
      complain("Nothing is in force in this project, so there is nothing to export. `intent-loop show` says how to begin.");
    else if (options.out) {
      saveFile(options.out, backup ? toJson(backup) : markdown, !!options.force);
      say(`Wrote ${options.out}.`);
    } else if (backup) sayJson(backup);
    else say(markdown.trimEnd());
    return reportProblems(contents);
  }
};

var QUESTION = "Erase it for good?";
var OUT_OF_REACH = "Codex's own transcripts, your exports and your backups are not touched.";
function preview({ project }, id) {
  try {
    const sheet = readSheet(project, sheetOf(id));
    if (id === sheet.id) return [`task ${taskName(sheet)} with ${plural(sheet.items.length, "item")}`];
    return withEndedTwins(sheet, id).map((item) => describe(present(item)));
  } catch (error) {
    if (error instanceof Refusal && error.code === "not_found") return setAsideFiles(folderOf(id, taskStore(project)));
    throw error;
  }
}
function forgetOne(id, options) {
  const workspace = openWorkspace(options);
  const lines = preview(workspace, id);
  for (const line of lines) say(`To erase: ${line}`);
  if (lines.length) requireYes(QUESTION, !!options.yes);
  const { erased, warnings } = erase(workspace.project, id);
  say(`Erased ${id === sheetOf(id) ? id : erased.join(", ")}. ${OUT_OF_REACH}`);
  for (const warning of warnings) say(warning);
}
function forgetProject(options) {
  const workspace = openWorkspace(options);
  const { rules, tasks } = readContents(workspace);
  say(`To erase: ${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")} of this project, with their history`);
  requireYes(QUESTION, !!options.yes);
  wipeProject(workspace.project);
  say(`Erased. ${OUT_OF_REACH}`);
}
function forgetAll(options) {
  const data = dataOf(options);
  if (isUnused(data)) throw new Refusal("not_found", `There is no Intent Loop data in ${data}.`);
  say(`To erase: the rules, tasks, links and candidates of every project, in ${data}`);
  requireYes(QUESTION, !!options.yes);
  wipeAll(data);
  say(`Erased. Only the key and each chat's state, such as a pause, remain in that folder. ${OUT_OF_REACH}`);
}
var forget = {
  name: "forget",
  usage: "ID | --project | --all",
  count: [0, 1],
  summary: "Erase an item, a task or everything from disk",
  details: "It asks first. To withdraw an item and keep its history, use drop.",
  flags: { project: "Every rule and task of this project", all: "Everything, in every project", ...YES_FLAG, ...PLACE_FLAGS },
  example: "forget t1.4",
  run([id], options) {
    if ([id, options.project, options.all].filter(Boolean).length !== 1) throw misuse("Give one of: an item or task id, --project, --all.");
    if (id) forgetOne(check2(SheetOrItemId, id, "The id"), options);
    else if (options.project) forgetProject(options);
    else forgetAll(options);
  }
};

var nameOf = (target) => "rules" in target ? "the project rules, for every chat" : "task" in target ? `task ${taskName(target.task)}` : `a new task ${JSON.stringify(target.title)}`;
function once(make) {
  let made;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
function targeter(workspace, options, fallback) {
  const rules = once(() => ({ rules: readRules(workspace.project) }));
  const open = once(() => openTasks(workspace, () => {
  }));
  const titled = (title) => {
    const task = open().find((each) => each.title === title);
    return task ? { task } : { title };
  };
  const chosen = once(() => {
    const task = options.new ? void 0 : chooseTask(workspace, options.task);
    return task ? { task: requireOpen(task) } : { title: options.new ? checkTitle(options.new) : fallback };
  });
  return ({ isRule: isRule2, taskTitle, line }) => {
    if (options.task || options.new) return chosen();
    if (options.project || isRule2) return rules();
    if (!taskTitle) return chosen();
    const title = clean(taskTitle.slice(0, LIMITS.raw));
    if ([...title].length > LIMITS.title)
      throw badLine(line, `is under a task title of over ${LIMITS.title} characters. Shorten the heading.`);
    return titled(title);
  };
}
function plan(workspace, statements, options, fallback) {
  const targetOf = targeter(workspace, options, fallback);
  const batches = /* @__PURE__ */ new Map();
  const identity = ({ kind, text }) => `${kind} ${text}`;
  for (const statement of statements) {
    const target = targetOf(statement);
    const name = nameOf(target);
    if (!batches.has(name)) {
      const items = "rules" in target ? target.rules.items : "task" in target ? target.task.items : [];
      const inForce = items.filter(isInForce);
      batches.set(name, { name, target, statements: [], known: new Set(inForce.map(identity)), room: LIMITS.items - items.length });
    }
    const batch = batches.get(name);
    if (!batch || batch.known.has(identity(statement.draft))) continue;
    batch.known.add(identity(statement.draft));
    if (batch.statements.push(statement) > batch.room)
      throw badLine(statement.line, `would take ${name} past ${LIMITS.items} items. Import fewer.`);
  }
  return [...batches.values()].filter((batch) => batch.statements.length);
}
function store({ project, worktree }, { target, statements }) {
  const at = Date.now();
  const fill = (empty) => {
    const drafts = statements.map(({ draft }) => draft);
    const { sheet, ids } = record(empty, drafts, { at });
    const ticked = ids.filter((_, index) => statements[index]?.ticked && canBeDone(statements[index].draft.kind));
    return ticked.reduce((current, id) => changeStatus(current, { id, status: "done", basis: "user" }, { at }), sheet);
  };
  if ("rules" in target) return void changeRules(project, fill);
  const task = "task" in target ? changeTask(project, target.task.id, fill) : createTask(project, { ...target, worktree, startedAt: at }, fill);
  ifPossible(() => noteUse(project, task, at));
}

var FILE_LIMIT = { listCharacters: 4e6, bytes: 2e8 };
function readText(file) {
  if (file === "-") return decodeText(readFileSync(0));
  const found = stat(file);
  if (!found?.isFile()) throw new Refusal("bad_file", `${file} is not a file. Give the path of a list or a backup, or - to read a pipe.`);
  if (found.size > FILE_LIMIT.bytes)
    throw new Refusal("bad_file", `${file} is too large: the limit is ${FILE_LIMIT.bytes} bytes. Nothing was changed.`);
  return decodeText(readFileSync(file));
}
function ranges(numbers) {
  const starts = numbers.filter((number2, at) => numbers[at - 1] !== number2 - 1);
  const ends = numbers.filter((number2, at) => numbers[at + 1] !== number2 + 1);
  return starts.map((start, at) => start === ends[at] ? `${start}` : `${start}-${ends[at]}`).join(", ");
}
function preview2({ name, statements }) {
  say(`To add to ${name}:`, "bold");
  for (const [at, { draft, ticked, under }] of statements.entries()) {
    if (under && under !== statements[at - 1]?.under) say(`  From under "${under}", which is not stored with them:`, "dim");
    const tick = canBeDone(draft.kind) ? " [done]" : " [ticked, but added as in force; --kind goal would mark it done]";
    say(`    ${KIND_LABELS[draft.kind]}: ${draft.text}${draft.why ? ` (why: ${draft.why})` : ""}${ticked ? tick : ""}`);
  }
}
function importList(text, file, options) {
  if (text.length > FILE_LIMIT.listCharacters) {
    const line = text.slice(0, FILE_LIMIT.listCharacters).split("\n").length;
    throw badLine(line, `is past the limit of ${FILE_LIMIT.listCharacters} characters, so the list is too large. Split the file.`);
  }
  const { statements, skipped } = fromMarkdown(text, kindOf(options) ?? "constraint");
  if (!statements.length) throw new Refusal("bad_file", `${file} holds no list items. Put one statement on each line, starting with "- ".`);
  const fallback = [...clean(`Imported from ${file === "-" ? "a list" : basename(file)}`)].slice(0, LIMITS.title).join("");
  const batches = plan(openWorkspace(options), statements, options, fallback);
  const count = batches.reduce((sum, batch) => sum + batch.statements.length, 0);
  batches.forEach(preview2);
  if (count < statements.length) say(`Already there, or repeated: ${plural(statements.length - count, "item")}.`);
  if (skipped.length) say(`Skipped, as not list items: ${skipped.length === 1 ? "line" : "lines"} ${ranges(skipped)}.`);
  if (count) requireYes(`Add ${plural(count, "item")}?`, !!options.yes);
  for (const [done, batch] of batches.entries()) {
    try {
      store(openWorkspace(options, "create"), batch);
    } catch (error) {
      throw done ? partly(`The items before those for ${batch.name} were saved`, error) : error;
    }
  }
  say(count ? `Added ${plural(count, "item")}.` : "Nothing to add.");
}
function importBackup(text, options) {
  const backup = fromBackup(text);
  if (options.task || options.new || options.kind) throw misuse("A backup is restored whole. Leave out --task, --new and --kind.");
  const requireEmpty = () => {
    if (!holdsData(readContents(openWorkspace(options)))) return;
    const advice = "Import a Markdown export instead, or first erase them with `intent-loop forget --project`.";
    throw new Refusal("has_data", `This project already has rules or tasks, so the backup was not restored. ${advice}`);
  };
  requireEmpty();
  const sheets = [
    { name: "project rules", ...backup.rules },
    ...backup.tasks.map((task) => ({ name: `task ${task.id}: ${task.title}`, ...task }))
  ];
  for (const { name, items } of sheets.filter((sheet) => sheet.id !== "p" || sheet.items.length)) {
    say(`To restore, with history, ${name}`, "bold");
    for (const item of items) say(`  ${describe(present(item))}`);
  }
  requireYes("Restore this backup?", !!options.yes);
  requireEmpty();
  restore(openWorkspace(options, "create"), backup);
  say(`Restored ${plural(backup.rules.items.length, "rule")} and ${plural(backup.tasks.length, "task")}.`);
}
var importFile = {
  name: "import",
  usage: "[--project] [--yes] FILE",
  count: [1, 1],
  summary: "Add the items of a Markdown or plain list, or restore a JSON backup",
  details: "It shows what it will add, then asks. Without a flag, the headings of an export say where items go.",
  flags: {
    project: "All as rules for every chat in the project",
    ...TARGET_FLAGS,
    "kind KIND": "The kind of items that have no label (default: constraint)",
    ...YES_FLAG,
    "dir DIR": "Import into the project of this folder (default: the current one)",
    ...DATA_FLAG
  },
  example: "import --project team-rules.md",
  run([file = ""], options) {
    atMostOne(options, "project", "task", "new");
    const text = readText(file);
    if (looksLikeJson(text)) importBackup(text, options);
    else importList(text, file, options);
  }
};

var stagingFolder = () => join(codexHome(), "intent-loop-marketplace");
function requireProgram(program) {
  const version = versionOf(program);
  if (version && isAtLeast(version, LEAST[program])) return;
  const found = version ? `${program} ${version} is too old` : `${program} is not on your PATH`;
  throw new Refusal("no_program", `${found}. Install ${program} ${LEAST[program]} or later and try again. Nothing was changed.`);
}
function stage(runtime, data) {
  const [source, draft] = [shippedPlugin(), `${stagingFolder()}.tmp`];
  const sums = [...expectedSums()];
  const altered = sums.find(([file, sum]) => !stat(join(source, file)) || sha256(join(source, file)) !== sum);
  if (altered)
    throw new Refusal("mismatch", `${join(source, altered[0])} does not match the package's checksums. Get a fresh copy of the package.`);
  const put = (file, content) => {
    mkdirSync(dirname(join(draft, file)), { recursive: true });
    writeFileSync(join(draft, file), content);
  };
  const path = `./plugins/${NAME2}`;
  rmSync(draft, { recursive: true, force: true });
  put(".agents/plugins/marketplace.json", toJson({ name: NAME2, plugins: [{ name: NAME2, source: { source: "local", path } }] }));
  for (const [file] of sums) put(join(path, file), readFileSync(join(source, file)));
  for (const [file, config] of Object.entries(editionFiles(runtime, data))) put(join(path, file), toJson(config));
  rmSync(stagingFolder(), { recursive: true, force: true });
  renameSync(draft, stagingFolder());
}
var install = {
  name: "install",
  usage: "[--runtime node|deno]",
  count: [0, 0],
  summary: "Install or upgrade the plugin in Codex",
  details: "Your data is kept. It never trusts the hooks for you: you review them in Codex with /hooks.",
  flags: {
    "runtime NAME": "node, or deno to have the runtime forbid network, subprocesses and outside writes (default: as installed, else node)"
  },
  example: "install --runtime deno",
  run(_, options) {
    const [current] = installedPlugins();
    const runtime = check2(picklist(RUNTIMES), options.runtime ?? (current ? runtimeOf(current) : "node"), "--runtime");
    const data = dataUnder(codexHome());
    if (runtime === "deno" && data.includes(",")) {
      throw new Refusal(
        "bad_path",
        `Deno cannot confine writes to ${data}, as the path has a comma. Use --runtime node, or another CODEX_HOME.`
      );
    }
    requireProgram("codex");
    requireProgram(runtime);
    stage(runtime, data);
    removeMarketplace();
    codex(["plugin", "marketplace", "add", "."], stagingFolder());
    codex(["plugin", "add", PLUGIN_ID]);
    say(`Installed Intent Loop ${"0.1.0"} for ${runtime === "node" ? "Node" : "Deno"}. Its data is kept in ${data}.`);
    say("`intent-loop audit` shows what each hook reads and writes, and where its file is.");
    say("Next: start Codex and review the six hooks in /hooks. Nothing is restored until you trust them.", "bold");
  }
};
var uninstall = {
  name: "uninstall",
  usage: "",
  count: [0, 0],
  summary: "Remove the plugin from Codex, keeping your data",
  flags: {},
  example: "uninstall",
  run() {
    const wasInstalled = installedPlugins().length > 0;
    if (wasInstalled) codex(["plugin", "remove", PLUGIN_ID]);
    const wasListed = !!stat(codexHome()) && removeMarketplace();
    rmSync(stagingFolder(), { recursive: true, force: true });
    say(wasInstalled || wasListed ? "Removed Intent Loop from Codex." : "Intent Loop is not installed in Codex.");
    const data = dataUnder(codexHome());
    if (stat(data)) say(`Its data folder is kept. To be rid of that too, delete ${data}.`);
  }
};

var realPart = (path) => stat(path) ? realpathSync(path) : join(realPart(dirname(path)), basename(path));
var relink = {
  name: "relink",
  usage: "OLD_PATH",
  count: [1, 1],
  summary: "Bring a project's rules and tasks along after its folder moved",
  details: "Run it in the new folder. It is refused if the new place already has data.",
  flags: { "dir DIR": "The new folder (default: the current one)", ...DATA_FLAG },
  example: "relink ~/code/old-name",
  run([given], options) {
    const workspace = openWorkspace(options);
    const { vault } = workspace;
    const [root] = findRoot(realpathSync(workspace.folder));
    const path = resolve(given);
    const contentsAt = (place) => readContents({ ...workspace, project: { data: vault.data, id: projectAt(vault, place) } });
    const spellings = [join(realPart(dirname(path)), basename(path)), realPart(path)].filter((place) => place !== root);
    if (!spellings.length) throw misuse("That is this project's own folder. Give the path that it had before it moved.");
    const old = spellings.find((place) => holdsData(contentsAt(place)));
    if (!old)
      throw new Refusal("not_found", `Nothing is stored for ${path}. Give the path that the repository's top folder had before it moved.`);
    const id = projectAt(vault, old);
    if (id !== workspace.project.id && holdsData(readContents(workspace))) {
      const advice = "Export what you need, erase it with `intent-loop forget --project`, then relink.";
      throw new Refusal("has_data", `${root} already has rules or tasks, so nothing was changed. ${advice}`);
    }
    pointAt(vault, root, id);
    try {
      pointAt(vault, old, newProjectId());
    } catch (error) {
      throw partly("The new place was linked", error);
    }
    const { rules, tasks } = contentsAt(root);
    say(`${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")} now belong to ${root}.`);
  }
};

var STYLE = `
:root { color-scheme: light dark; --page: #fbfaf7; --card: #fff; --ink: #1d2025; --soft: #5b616b; --line: #dcdad3; --accent: #0b6259; --warn: #8a4b00 }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --card: #1c2026; --ink: #e8e9eb; --soft: #a2a9b3; --line: #343a43; --accent: #6fd3c5; --warn: #f0b866 }
}
* { box-sizing: border-box }
body { margin: 0 auto; padding: 2rem 1.25rem; max-width: 72rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.6rem }
h2 { margin: 0; font-size: 1.15rem }
h3 { margin: 1rem 0 .4rem; color: var(--soft); font-size: .75rem; letter-spacing: .06em; text-transform: uppercase }
p, time, small, del, .id { color: var(--soft) }
p { margin: .2rem 0 }
section { margin-top: 1.25rem; padding: 1.1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 2.5rem }
ul, ol { margin: 0; padding: 0; list-style: none }
ul li { padding: .4rem 0; border-top: 1px solid var(--line) }
ol li { position: relative; margin-left: .25rem; padding: 0 0 .6rem 1rem; border-left: 2px solid var(--line) }
ol li::before { content: ""; position: absolute; left: -5px; top: .5rem; width: 8px; height: 8px; border-radius: 50%; background: var(--accent) }
small, .words { display: block }
time, small, .id, .kind, .remark { font-size: .82rem }
.id { font-family: ui-monospace, monospace; font-weight: normal }
.kind { color: var(--accent); font-weight: 600 }
.remark, .problem { color: var(--warn) }
`;

var SIGNATURE = '<!doctype html>\n<html lang="en" data-report="intent-loop">';
function toMarkup(part) {
  if (Array.isArray(part)) return part.map(toMarkup).join("\n");
  if (typeof part === "object") return part.markup;
  return visible(part || "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
var html = (fixed, ...parts) => ({
  markup: fixed.map((text, at) => text + toMarkup(parts[at])).join("")
});
var VERBS = {
  recorded: "recorded",
  promoted: "made the user's",
  confirmed: "confirmed for every chat",
  open: "reopened",
  done: "marked done",
  accepted: "accepted",
  replaced: "replaced",
  dropped: "dropped"
};
function itemList(heading, items) {
  const rows = items.map(
    (item) => html`<li><span class="id">${item.id}</span> <span class="kind">${KIND_LABELS[item.kind]}</span>
<span class="remark">${remarksOn(present(item)).join(" · ")}</span>
<span class="words" dir="auto">${item.text}</span>${item.why && html`<small>Why: ${item.why}</small>`}</li>`
  );
  return html`<h3>${heading}</h3>${rows.length ? html`<ul>${rows}</ul>` : html`<p>Nothing.</p>`}`;
}
function timeline({ items }, find2) {
  const events = items.flatMap((item) => item.history.map((change) => ({ item, ...change }))).sort((a, b) => a.at - b.at);
  const rows = events.map(({ item, at, change, basis, note }) => {
    const isEnded = change === "replaced" || change === "dropped";
    const successor = change === "replaced" && item.replacedBy;
    const source = { user: "", agent: " by the agent", evidence: " from evidence" }[basis];
    const wording = successor && find2(successor)?.text;
    return html`<li><time>${minute(at)}</time> <span class="id">${item.id}</span> <span class="kind">${VERBS[change]}${source}${successor && ` by ${successor}`}</span>
<span class="words" dir="auto">${isEnded ? html`<del>${item.text}</del>` : item.text}${wording && ` → ${wording}`}</span>${note && html`<small>${note}</small>`}</li>`;
  });
  return html`<h3>Timeline (UTC)</h3><ol>${rows}</ol>`;
}
function renderReport({ rules, tasks, problems }, name, now) {
  const byId = new Map([rules, ...tasks].flatMap(({ items }) => items.map((item) => [item.id, item])));
  const section = (title, sheet, isClosed) => {
    const others = sheet.items.filter((item) => isLive(item) && !isInForce(item));
    return html`<section><h2>${title}</h2><div class="columns">
<div>${itemList(isClosed ? "In force when it was closed" : "In force", sheet.items.filter(isInForce))}
${others.length > 0 && itemList("Not confirmed by the user", others)}</div>
<div>${timeline(sheet, (id) => byId.get(id ?? ""))}</div></div></section>`;
  };
  const [open, closed] = [tasks.filter(({ status }) => status === "open"), tasks.filter(({ status }) => status === "closed")];
  const sections = [...open.reverse(), ...closed.reverse()].map(
    (task) => section(html`${task.title} <span class="id">${task.id}, ${task.status}</span>`, task, task.status === "closed")
  );
  const counts = `${plural(rules.items.filter(isInForce).length, "project rule")}, ${plural(open.length, "open task")}, ${closed.length} closed`;
  const page = html`
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Intent Loop: ${name}</title>
<style>${{ markup: STYLE }}</style>
<h1>What was asked for in ${name}</h1>
<p>${counts}. Written by Intent Loop on ${minute(now)} UTC.</p>
${problems.map((problem2) => html`<p class="problem">Left out: ${problem2}</p>`)}
${rules.items.length > 0 && section(html`Project rules`, rules, false)}
${sections}
${!byId.size && !tasks.length && !problems.length && html`<p>Nothing is recorded yet. To begin, ask Codex to track a task.</p>`}
</html>
`;
  return SIGNATURE + page.markup;
}

var report = {
  name: "report",
  usage: "--out FILE",
  count: [0, 0],
  summary: "Write one HTML page of the tasks, what is in force and how it changed",
  details: "An earlier report is replaced; any other file needs --force.",
  flags: { "out FILE": "Where to write the page", ...FORCE_FLAG, ...PLACE_FLAGS },
  example: "report --out intent.html",
  run(_, options) {
    if (!options.out) throw misuse("Say where to write the page, as in: intent-loop report --out intent.html");
    const workspace = openWorkspace(options);
    const contents = readContents(workspace);
    saveFile(options.out, renderReport(contents, basename(workspace.folder), Date.now()), !!options.force, SIGNATURE);
    say(`Wrote ${options.out}.`);
    return reportProblems(contents);
  }
};

var HOW_TO_BEGIN = `Nothing is recorded for this project yet. To begin:
  in Codex, say: $intent-loop:intent track this task
  or here, run:  intent-loop add --project "Never force-push"
If this folder was moved or renamed, run this first: intent-loop relink OLD_PATH`;
function showSnapshot(workspace, options) {
  const { project } = workspace;
  const task = chooseTask(workspace, options.task);
  const section = task && renderTask(task) && readHead(project.data, `projects/${project.id}/tasks/${task.id}`);
  const rules = renderRules(readRules(project), section ? task?.id : void 0);
  const snapshot = section ? joinSnapshot(rules, section, [section.footer]) : rules.mark && joinSnapshot(rules, EMPTY, []);
  if (options.json) sayJson({ snapshot });
  else say(snapshot || "There is no rule and no open task, so the model is given no snapshot.");
}
function printItems(items) {
  for (const item of items) {
    say(`  ${describe(item)}`, item.status === "open" || item.status === "done" ? void 0 : "dim");
    for (const { at, change, basis, note } of item.history ?? []) {
      say(`      ${minute(at)} UTC  ${change === "open" ? "reopened" : change} (${basis})${note ? `: ${note}` : ""}`, "dim");
    }
  }
}
var show = {
  name: "show",
  usage: "[--task ID] [--history] [--search WORDS] [--snapshot]",
  count: [0, 1],
  summary: "Show the project's rules and open tasks",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    history: "Also ended items and closed tasks, with every change",
    "search WORDS": "Only items that hold all these words",
    snapshot: "The exact text that a chat linked to the task is given",
    ...JSON_FLAG,
    ...PLACE_FLAGS
  },
  example: "show --task t1 --history",
  run([positional], given) {
    const options = { task: positional, ...given };
    atMostOne(options, "project", "task");
    atMostOne(options, "snapshot", "project");
    atMostOne(options, "snapshot", "history");
    atMostOne(options, "snapshot", "search");
    const workspace = openWorkspace(options);
    if (options.snapshot) return showSnapshot(workspace, options);
    const history = !!options.history;
    const contents = readContents(workspace, options.task);
    const itemsOf = (sheet, search) => sheet.items.filter((item) => (history || isLive(item) || item.proposals) && matches(search, item.id, item.text, item.why)).map((item) => present(item, { history }));
    const rules = itemsOf(contents.rules, options.search);
    const tasks = contents.tasks.filter((task) => !options.project && (history || options.task || task.status === "open")).map((task) => {
      const { id, title, status } = task;
      return { id, title, status, otherWorktree: task.worktree !== workspace.worktree, items: itemsOf(task, options.search) };
    }).filter((task) => task.items.length || matches(options.search, task.title));
    if (options.json) {
      sayJson({ rules, tasks, problems: contents.problems });
      return reportProblems(contents);
    }
    if (rules.length) say("Project rules", "bold");
    printItems(rules);
    for (const [index, task] of tasks.entries()) {
      if (index || rules.length) say();
      say(
        `Task ${task.id}: ${task.title}${task.status === "closed" ? " (closed)" : ""}${task.otherWorktree ? " (another worktree)" : ""}`,
        "bold"
      );
      printItems(task.items);
      if (!task.items.length) say("  No items.", "dim");
    }
    const pending = rules.find((rule) => rule.pending);
    if (pending)
      say(`
A pending change holds only where it was made. To apply it to every chat: intent-loop confirm ${pending.id}`, "dim");
    if (!holdsData(contents)) say(HOW_TO_BEGIN);
    else if (!rules.length && !tasks.length && !contents.problems.length) {
      say(`${options.search ? "Nothing matches." : "Nothing is in force."}${history ? "" : " Add --history to include what has ended."}`);
    }
    return reportProblems(contents);
  }
};

function editItems(given, options, outcome, edit) {
  const task = given.find((id) => is(TaskId, id));
  if (task) throw misuse(`${task} is a task. Give an item id such as ${task}.1, or end the task with \`intent-loop close ${task}\`.`);
  const ids = given.map((id) => check2(ItemId, id, "Each id"));
  const workspace = openWorkspace(options);
  const idsIn = (sheet) => ids.filter((id) => sheetOf(id) === sheet);
  let before = /* @__PURE__ */ new Set();
  const editAll = (sheet) => {
    before = new Set(sheet.items);
    return idsIn(sheet.id).reduce((current, id) => edit(current, id, workspace), sheet);
  };
  const sheets = [...new Set(ids.map(sheetOf))];
  for (const sheet of sheets) editAll(readSheet(workspace.project, sheet));
  for (const sheet of sheets) {
    for (const item of changeSheet(workspace.project, sheet, editAll).items) {
      if (ids.includes(item.id)) say(`${before.has(item) ? "No change" : outcome}: ${describe(present(item))}`);
      else if (!before.has(item)) say(`Also changed: ${describe(present(item))}`);
    }
  }
}
function resultOf({ project, worktree }, task) {
  let result;
  ifPossible(() => {
    const use = get(worktree, recentStore(project))?.find((each) => each.task === task);
    result = use && latestResult(readCandidates(project.data, use.chat));
  });
  return result;
}
var NOTE_FLAG = { "note TEXT": "A note for the item's history" };
function setStatus(ids, options, status, outcome) {
  const note = options.note && check2(cleanText(LIMITS.text), options.note, "The note");
  editItems(
    ids,
    options,
    outcome,
    (sheet, id, workspace) => changeStatus(sheet, { id, status, basis: "user", note }, { at: Date.now(), cites: resultOf(workspace, sheet.id) })
  );
}
var ON_ITEMS = {
  usage: "ID...",
  count: [1, Number.POSITIVE_INFINITY],
  flags: { ...NOTE_FLAG, ...PLACE_FLAGS }
};
var accept = {
  ...ON_ITEMS,
  name: "accept",
  summary: "End an item as finished, so that it is not done again",
  example: "accept t1.3",
  run(ids, options) {
    setStatus(ids, options, "accepted", "Finished, so no longer in force");
    say(`To undo: intent-loop reopen ${ids.join(" ")}. To agree with a guess or a pending rule, use confirm.`, "dim");
  }
};
var drop = {
  ...ON_ITEMS,
  name: "drop",
  summary: "Withdraw an item; it stays in the history",
  example: "drop t1.3",
  run: (ids, options) => setStatus(ids, options, "dropped", "No longer in force")
};
var reopen = {
  ...ON_ITEMS,
  name: "reopen",
  usage: "ID... | TASK",
  summary: "Put an ended item back in force, or open a closed task again",
  example: "reopen t1.3",
  run(ids, options) {
    if (ids.length > 1 || !is(TaskId, ids[0])) return setStatus(ids, options, "open", "Open again");
    const { project } = openWorkspace(options);
    const task = changeTask(project, ids[0], (stored) => withTaskStatus(stored, "open"));
    ifPossible(() => noteUse(project, task, Date.now()));
    say(`${taskName(task)} is open. To work on it, ask Codex to continue ${task.id}.`);
  }
};
var confirm2 = {
  ...ON_ITEMS,
  name: "confirm",
  summary: "Confirm a pending rule or rule change, or make an agent's guess your own",
  flags: { "for TASK": "Only the change that this task, or chat, asked for", ...PLACE_FLAGS },
  example: "confirm p2",
  run(ids, options) {
    editItems(ids, options, "Confirmed", (sheet, id) => {
      const holder = options.for && (is(TaskId, options.for) || holds(findItem(sheet, id), options.for)) ? options.for : void 0;
      return confirm(sheet, id, { at: Date.now(), holder });
    });
  }
};
var close = {
  name: "close",
  usage: "[TASK]",
  count: [0, 1],
  summary: "Close a task, so that it is no longer restored or offered",
  flags: { "task ID": "The same as TASK (default: the only open one)", ...PLACE_FLAGS },
  example: "close t1",
  run([id], options) {
    const workspace = openWorkspace(options);
    const chosen = chooseTask(workspace, id ?? options.task);
    if (!chosen) throw new Refusal("no_task", "No task is open here. `intent-loop show --history` lists the closed ones.");
    const task = closeTask(workspace.project, chosen.id);
    say(chosen.status === "closed" ? `${taskName(task)} was closed already.` : `Closed ${taskName(task)}.`);
    for (const item of openCriteria(task)) say(`Still open: ${describe(present(item))}`);
  }
};

function columns(rows) {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}
function overview(commands) {
  return [
    "Intent Loop keeps your requirements in force in long Codex chats.",
    "",
    "Usage: intent-loop COMMAND [ARGUMENTS]",
    "",
    ...columns(commands.map(({ name, summary }) => [name, summary])),
    "",
    "Example: intent-loop show",
    "Each command has --help. Exit status: 0 done, 1 a problem, 2 wrong usage, 3 not confirmed."
  ].join("\n");
}
function helpFor({ name, usage, summary, details, flags, example }) {
  const rows = Object.entries(flags).map(([flag, help]) => [`--${flag}`, help]);
  const options = rows.length ? [...columns(rows), ""] : [];
  const about = [`${summary}.`, ...details ? [details] : []];
  return [`Usage: intent-loop ${name} ${usage}`.trim(), "", ...about, "", ...options, `Example: intent-loop ${example}`].join("\n");
}

var COMMANDS = [
  install,
  uninstall,
  show,
  add,
  replace,
  accept,
  drop,
  confirm2,
  close,
  reopen,
  forget,
  relink,
  exportFile,
  importFile,
  report,
  audit,
  doctor
];
var OTHER_NAMES = new Map(
  Object.entries({
    list: "show",
    ls: "show",
    status: "show",
    rm: "forget",
    remove: "drop",
    delete: "forget",
    edit: "replace",
    upgrade: "install"
  })
);
function find(name) {
  const command = COMMANDS.find((each) => each.name === name);
  if (command) return command;
  const near = OTHER_NAMES.get(name) ?? closest(
    name,
    COMMANDS.map((each) => each.name)
  );
  const advice = name.startsWith("-") ? "Put the command before its flags." : near ? `Did you mean ${near}?` : "";
  throw misuse(`There is no command ${name}. ${advice && `${advice} `}\`intent-loop --help\` lists them.`);
}
async function main(words) {
  const [name = "help", ...rest] = words;
  const flags = rest.slice(0, rest.includes("--") ? rest.indexOf("--") : void 0);
  if (["help", "--help", "-h"].includes(name)) say(rest[0] ? helpFor(find(rest[0])) : overview(COMMANDS));
  else if (["--version", "-v"].includes(name)) say("0.1.0");
  else if (flags.includes("--help") || flags.includes("-h")) say(helpFor(find(name)));
  else {
    const { args, options } = parseArgs(find(name), rest);
    return await find(name).run(args, options) ?? 0;
  }
  return 0;
}
function fail(error) {
  const unexpected = `${error.message}. Check the path and its permissions, or run \`intent-loop doctor\`.`;
  const { code, message } = error instanceof Refusal ? error : new Refusal("failed", unexpected);
  if (process.argv.includes("--json")) sayJson({ error: { code, message } });
  complain(`intent-loop: ${message}`);
  return { bad_arguments: EXIT.usage, not_confirmed: EXIT.notConfirmed }[code] ?? EXIT.problem;
}
process.exitCode = await main(process.argv.slice(2)).catch(fail);
