#!/usr/bin/env node
/*!
 * Intent Loop: the command line. It runs only when you run it.
 * Reads:  the data folder, the installed plugin, files that you name, and to tell if a check is
 *         stale, the files of your worktree.
 * Writes: the data folder, files that you name, and for `install` a staged copy of the plugin in
 *         the Codex home.
 * Starts: `codex` and the runtime, in install, uninstall, doctor and `audit --dry-run`; `git`, to
 *         tell if a check is stale; your own commands, in `check`. It never uses the network or
 *         writes trust.
 */
/*! Contains damerau-levenshtein.

BSD 2-Clause License

Copyright (c) 2018, Tadeusz Łazurski
All rights reserved.

Redistribution and use in source and binary forms, with or without
modification, are permitted provided that the following conditions are met:

* Redistributions of source code must retain the above copyright notice, this
  list of conditions and the following disclaimer.

* Redistributions in binary form must reproduce the above copyright notice,
  this list of conditions and the following disclaimer in the documentation
  and/or other materials provided with the distribution.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS"
AND ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE
IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE
FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL
DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER
CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY,
OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE
OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
*/
/*! Contains entities.

Copyright (c) Felix Böhm
All rights reserved.

Redistribution and use in source and binary forms, with or without modification, are permitted provided that the following conditions are met:

Redistributions of source code must retain the above copyright notice, this list of conditions and the following disclaimer.

Redistributions in binary form must reproduce the above copyright notice, this list of conditions and the following disclaimer in the documentation and/or other materials provided with the distribution.

THIS IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE OF THIS,
EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
*/
/*! Contains linkify-it.

Copyright (c) 2015 Vitaly Puzrin.

Permission is hereby granted, free of charge, to any person
obtaining a copy of this software and associated documentation
files (the "Software"), to deal in the Software without
restriction, including without limitation the rights to use,
copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the
Software is furnished to do so, subject to the following
conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES
OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT
HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY,
WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING
FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR
OTHER DEALINGS IN THE SOFTWARE.
*/
/*! Contains markdown-it.

Copyright (c) 2014 Vitaly Puzrin, Alex Kocharin.

Permission is hereby granted, free of charge, to any person
obtaining a copy of this software and associated documentation
files (the "Software"), to deal in the Software without
restriction, including without limitation the rights to use,
copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the
Software is furnished to do so, subject to the following
conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES
OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT
HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY,
WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING
FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR
OTHER DEALINGS IN THE SOFTWARE.
*/
/*! Contains mdurl.

Copyright (c) 2015 Vitaly Puzrin, Alex Kocharin.

Permission is hereby granted, free of charge, to any person
obtaining a copy of this software and associated documentation
files (the "Software"), to deal in the Software without
restriction, including without limitation the rights to use,
copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the
Software is furnished to do so, subject to the following
conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES
OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT
HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY,
WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING
FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR
OTHER DEALINGS IN THE SOFTWARE.

--------------------------------------------------------------------------------

.parse() is based on Joyent's node.js `url` code:

Copyright Joyent, Inc. and other Node contributors. All rights reserved.
Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to
deal in the Software without restriction, including without limitation the
rights to use, copy, modify, merge, publish, distribute, sublicense, and/or
sell copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in
all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING
FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS
IN THE SOFTWARE.
*/
/*! Contains punycode.js.

Copyright Mathias Bynens <https://mathiasbynens.be/>

Permission is hereby granted, free of charge, to any person obtaining
a copy of this software and associated documentation files (the
"Software"), to deal in the Software without restriction, including
without limitation the rights to use, copy, modify, merge, publish,
distribute, sublicense, and/or sell copies of the Software, and to
permit persons to whom the Software is furnished to do so, subject to
the following conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE
LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION
OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION
WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/
/*! Contains uc.micro.

Copyright Mathias Bynens <https://mathiasbynens.be/>

Permission is hereby granted, free of charge, to any person obtaining
a copy of this software and associated documentation files (the
"Software"), to deal in the Software without restriction, including
without limitation the rights to use, copy, modify, merge, publish,
distribute, sublicense, and/or sell copies of the Software, and to
permit persons to whom the Software is furnished to do so, subject to
the following conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE
LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION
OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION
WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/
/*! Contains valibot.

MIT License

Copyright (c) Fabian Hiller

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/
import { parseArgs } from "node:util";
import { createHash, createHmac, randomBytes } from "node:crypto";
import {
  chmodSync, closeSync, existsSync, fstatSync, fsyncSync, linkSync, lstatSync, mkdirSync,
  mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync,
  renameSync, rmSync, rmdirSync, statSync, unlinkSync, writeFileSync, writeSync,
} from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { homedir, tmpdir, tmpdir as tmpdir2 } from "node:os";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import {
  execFileSync, spawn, spawn as spawn2, spawnSync, spawnSync as spawnSync2,
} from "node:child_process";
import { Buffer as Buffer2, Buffer as Buffer3 } from "node:buffer";

var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __commonJS = (cb, mod) => function __require() {
  try {
    return mod || (0, cb[__getOwnPropNames(cb)[0]])((mod = { exports: {} }).exports, mod), mod.exports;
  } catch (e) {
    throw mod = 0, e;
  }
};
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));

var require_damerau_levenshtein = __commonJS({
  "node_modules/damerau-levenshtein/index.js"(exports, module) {
    module.exports = function(__this, that, limit) {
      var thisLength = __this.length, thatLength = that.length, matrix = [];
      limit = (limit || (thatLength > thisLength ? thatLength : thisLength)) + 1;
      for (var i = 0; i < limit; i++) {
        matrix[i] = [i];
        matrix[i].length = limit;
      }
      for (i = 0; i < limit; i++) {
        matrix[0][i] = i;
      }
      if (Math.abs(thisLength - thatLength) > (limit || 100)) {
        return prepare(limit || 100);
      }
      if (thisLength === 0) {
        return prepare(thatLength);
      }
      if (thatLength === 0) {
        return prepare(thisLength);
      }
      var j, this_i, that_j, cost, min, t;
      for (i = 1; i <= thisLength; ++i) {
        this_i = __this[i - 1];
        for (j = 1; j <= thatLength; ++j) {
          if (i === j && matrix[i][j] > 4) return prepare(thisLength);
          that_j = that[j - 1];
          cost = this_i === that_j ? 0 : 1;
          min = matrix[i - 1][j] + 1;
          if ((t = matrix[i][j - 1] + 1) < min) min = t;
          if ((t = matrix[i - 1][j - 1] + cost) < min) min = t;
          matrix[i][j] = i > 1 && j > 1 && this_i === that[j - 2] && __this[i - 2] === that_j && (t = matrix[i - 2][j - 2] + cost) < min ? t : min;
        }
      }
      return prepare(matrix[thisLength][thatLength]);
      function prepare(steps) {
        var length = Math.max(thisLength, thatLength);
        var relative2 = length === 0 ? 0 : steps / length;
        var similarity = 1 - relative2;
        return {
          steps,
          relative: relative2,
          similarity
        };
      }
    };
  }
});

// src/base/progress.ts
var listener;
function onProgress(listen) {
  listener = listen;
}
function* withProgress(label2, things) {
  for (const [done, thing] of things.entries()) {
    listener?.(label2, done, things.length);
    yield thing;
  }
}

// src/base/refusal.ts
var Refusal = class extends Error {
  code;
  constructor(code2, ...sentences) {
    super(sentences.filter(Boolean).join(" "));
    this.code = code2;
  }
  /** Keeps the error that led to it. */
  from(cause) {
    this.cause = cause;
    return this;
  }
};
var badArguments = (...sentences) => new Refusal("bad_arguments", ...sentences, "Nothing was changed.");
function isRefusal(error2, code2) {
  return error2 instanceof Refusal && error2.code === code2;
}
function orRefusal(action) {
  try {
    return action();
  } catch (error2) {
    if (error2 instanceof Refusal) return error2;
    throw error2;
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

// src/cli/args.ts
var import_damerau_levenshtein = __toESM(require_damerau_levenshtein(), 1);

// src/cli/command.ts
var EXIT = { problem: 1, usage: 2, notConfirmed: 3, interrupted: 130 };
var DATA_FLAG = {
  "data DIR": "The data folder (default: the plugin's, under the Codex home)"
};
var WHERE_FLAGS = {
  "dir DIR": "Act on the project of this folder (default: the current one)",
  "project-id ID": "Act on a project by its id, as in a command given by the plugin",
  ...DATA_FLAG
};
var EXACT_FLAG = {
  exact: "Store the words as they are, even what looks like a credential"
};
var FORCE_FLAG = { force: "Replace the file if it exists" };
var JSON_FLAG = { json: "Print JSON" };
var YES_FLAG = { yes: "Do not ask first" };
var misuse = (message) => new Refusal("bad_arguments", message);
function atMostOne(options, ...names) {
  const given = names.filter((name) => options[name] !== void 0);
  if (given.length > 1)
    throw misuse(`Use only one of ${given.map((name) => `--${name}`).join(" and ")}.`);
}

// src/cli/args.ts
function closest(word, names) {
  const ranked = names.map((name) => ({ name, edits: (0, import_damerau_levenshtein.default)(word.toLowerCase().slice(0, 40), name).steps })).sort((a, b) => a.edits - b.edits);
  return ranked.find(({ name, edits }) => edits <= (name.length > 4 ? 2 : 1))?.name ?? names.find((name) => word.length > 1 && name.startsWith(word));
}
var MAY_BE_EMPTY = ["why", "context"];
var looksLikeFlag = (word) => /^--?[a-zA-Z][\w-]*(?:=|$)/.test(word);
var TEXT_MARK = "\0";
function protect(word) {
  if (word === "-y" || word === "--" || !word.startsWith("-")) return word;
  return looksLikeFlag(word) ? word.replace(/^--?/, "--") : TEXT_MARK + word;
}
function readArguments(command2, words2) {
  const takesValue = new Map(
    Object.keys(command2.flags).map((flag) => [flag.split(" ")[0], flag.includes(" ")])
  );
  const known = [...takesValue].map(([name, hasValue]) => [
    name,
    { type: hasValue ? "string" : "boolean", ...name === "yes" && { short: "y" } }
  ]);
  const { tokens } = parseArgs({
    args: words2.map(protect),
    options: Object.fromEntries(known),
    strict: false,
    tokens: true
  });
  const help = `\`intent-loop ${command2.name} --help\``;
  const args = [];
  const options = {};
  for (const token of tokens) {
    if (token.kind === "positional") args.push(words2[token.index]);
    if (token.kind !== "option") continue;
    const { name, inlineValue } = token;
    const value = inlineValue || token.value === void 0 ? token.value : words2[token.index + 1];
    if (!takesValue.has(name)) {
      const near2 = closest(name, [...takesValue.keys()]);
      const advice = near2 ? `Did you mean --${near2}?` : `See ${help}.`;
      throw misuse(`${command2.name} has no flag --${name}. ${advice}`);
    }
    if (!takesValue.get(name) && value !== void 0) throw misuse(`--${name} takes no value.`);
    const isMissing = value === void 0 || !value && !MAY_BE_EMPTY.includes(name) || !inlineValue && /^--[\w-]+$/.test(value);
    if (takesValue.get(name) && isMissing)
      throw misuse(`--${name} needs a value, as ${help} shows.`);
    options[name] = value ?? "yes";
  }
  requireCount(command2, args.length);
  return { args, options };
}
function requireCount(command2, count) {
  const { name, usage, example } = command2;
  const [least, most] = command2.count ?? [0, 0];
  if (count >= least && count <= most) return;
  const excess = most ? "Too many arguments. Put text that has spaces in quotes." : `${name} takes flags only.`;
  const problem2 = count < least ? "An argument is missing." : excess;
  throw misuse(`${problem2}
Usage: intent-loop ${name} ${usage}
Example: intent-loop ${example}`);
}

// src/core/items/ids.ts
var isRule = (id) => id.startsWith("p");
var listIdOf = (id) => isRule(id) ? "p" : id.split(".")[0];
var serialOf = (id) => Number(id.match(/\d+$/)?.[0]);
var idsOf = (things) => things.map(({ id }) => id);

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
function getSpecificMessage(reference2, lang) {
  return store$1?.get(reference2)?.get(lang);
}
// @__NO_SIDE_EFFECTS__
function _stringify(input) {
  const type = typeof input;
  if (type === "string") return `"${input}"`;
  if (type === "number" || type === "bigint" || type === "boolean") return `${input}`;
  if (type === "object" || type === "function") return (input && Object.getPrototypeOf(input)?.constructor?.name) ?? "null";
  return type;
}
function _addIssue(context, label2, dataset, config$1, other) {
  const input = other && "input" in other ? other.input : dataset.value;
  const expected = other?.expected ?? context.expects ?? null;
  const received = other?.received ?? /* @__PURE__ */ _stringify(input);
  const issue = {
    kind: context.kind,
    type: context.type,
    input,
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
function _isSameValueZero(value1, value2) {
  return value1 === value2 || Number.isNaN(value1) && Number.isNaN(value2);
}
// @__NO_SIDE_EFFECTS__
function _isValidObjectKey(object$1, key) {
  return Object.prototype.hasOwnProperty.call(object$1, key) && key !== "__proto__" && key !== "prototype" && key !== "constructor";
}
// @__NO_SIDE_EFFECTS__
function _joinExpects(values$1, separator) {
  const list3 = [...new Set(values$1)];
  if (list3.length > 1) return `(${list3.join(` ${separator} `)})`;
  return list3[0] ?? "never";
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
function lazy(getter) {
  return _standardSchema({
    kind: "schema",
    type: "lazy",
    reference: lazy,
    expects: "unknown",
    async: false,
    getter,
    "~run"(dataset, config$1) {
      return this.getter(dataset.value)["~run"](dataset, config$1);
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
      const input = dataset.value;
      if (input && typeof input === "object") {
        dataset.typed = true;
        dataset.value = {};
        for (const entryKey in input) if (/* @__PURE__ */ _isValidObjectKey(input, entryKey)) {
          const entryValue = input[entryKey];
          const keyDataset = this.key["~run"]({ value: entryKey }, config$1);
          if (keyDataset.issues) {
            const pathItem = {
              type: "object",
              origin: "key",
              input,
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
              input,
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

// src/base/words.ts
var plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
var byteLength = (text2) => new TextEncoder().encode(text2).length;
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
var alone = (words2) => `(?<!\\p{L})(?:${words2})(?!\\p{L})`;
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
  const likeness2 = passwordLikeness(value);
  const isPin = /^\d{4,}$/.test(value) && (isQuoted || endsClause(suspect) || suspect.after.startsWith("."));
  const assigned = PASSWORD_IS.assigned.exec(before);
  if (assigned) {
    if (assigned[1]?.startsWith("_")) return likeness2 ? "secret" : "plain";
    return isPin || !(isVariable(suspect) || isQuantity(value)) ? "secret" : "plain";
  }
  const isLabelled = PASSWORD_IS.labelled.test(before);
  if (isLabelled || PASSWORD_IS.stated.test(before) || PASSWORD_FLAG.test(before)) {
    if (likeness2 || isPin) return "secret";
    if (isQuoted)
      return isMessage(value) || NAMES_A_CUE.test(value) || isName(value) ? "plain" : "secret";
    if (isCompound(value))
      return /\d/.test(value) && !/[A-Z]{2}|^\d|ed$/.test(value) ? "unsure" : "plain";
    const isLoneWord = isLabelled && /^[A-Za-z]{4,}$/.test(value) && !isName(value) && !isVariable(suspect);
    if (!isLoneWord) return "plain";
    const isField = FIELD.test(before) || LOGIN_IS_NEAR.test(before);
    return isField && endsClause(suspect) ? "secret" : isField || endsClause(suspect) ? "unsure" : "plain";
  }
  if (!likeness2) return "plain";
  if (PASSWORD_IS.near.test(before) || PASSWORD_FOLLOWS.test(suspect.after)) {
    return likeness2 === 2 || /(?::| is) $/.test(before) ? "secret" : "unsure";
  }
  if (likeness2 === 2 && PASSWORD_IS_ADJACENT.test(before)) return "secret";
  const isInLogin = LOGIN_IS_NEAR.test(before) || / -[uU] /.test(before);
  if (SHORT_FLAG.test(before)) return isInLogin || likeness2 === 2 ? "secret" : "plain";
  return isInLogin && USER_NAME.test(before) ? "secret" : "plain";
}
function judgeAsKey(suspect) {
  const { value, isQuoted, before } = suspect;
  const likeness2 = passwordLikeness(value);
  const assigned = SECRET_IS.assigned.exec(before);
  const isLabelled = SECRET_IS.labelled.test(before);
  if (assigned || isLabelled || SECRET_IS.stated.test(before) || SECRET_FLAG.test(before)) {
    if (isLong(value) || likeness2 === 2 || likeness2 && (assigned || isQuoted)) return "secret";
    const isOpaqueWord = /^[A-Za-z]{8,}$/.test(value) && !isName(value) && !NAMES_A_CUE.test(value);
    const isGiven = assigned && !assigned[1]?.startsWith("_") || isLabelled && isQuoted;
    if (isOpaqueWord && isGiven) return "secret";
    return likeness2 ? "unsure" : "plain";
  }
  if (isLong(value) && SECRET_IS.near.test(before)) return "secret";
  if (KEY_IS.assigned.test(before) && (isLong(value) || likeness2 === 2)) return "secret";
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
var ifOpaque = keepingLead((value) => /[\d=]|\w{20}/.test(value));
function maskByStructure(text2) {
  return text2.replace(PRIVATE_KEY, MASK).replace(JWT, MASK).replace(AWS_KEY, MASK).replace(
    PROVIDER_KEY,
    (all, _, body) => body.split(/[_-]/).every(isWord) ? all : MASK
  ).replace(WEBHOOK, always).replace(URL_PASSWORD, always).replace(CURL_PASSWORD, always).replace(MYSQL_PASSWORD, always).replace(URL_TOKEN, ifOpaque).replace(AUTHORIZATION, ifOpaque);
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
  const quoted2 = ahead.match(QUOTED)?.slice(1).find(Boolean);
  if (quoted2) return { start: at + 1, value: quoted2, isQuoted: true };
  BARE.lastIndex = 0;
  let value = BARE.exec(ahead)?.[0] ?? "";
  while (/[.:)}]$/.test(value)) value = value.slice(0, -1);
  return { start: at, value, isQuoted: false };
}
function endOfLong(text2, start) {
  BARE.lastIndex = start;
  return start + (BARE.exec(text2)?.[0].length ?? 0);
}
function findCredentials(text2) {
  const found = [];
  if (!ANY_CUE.test(text2)) return found;
  for (const { index } of text2.matchAll(START)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    const before = text2.slice(Math.max(0, index - CHARACTERS.before), index);
    const { start, value, isQuoted } = valueAt(text2, index);
    const isAssigned = /[=:] ?$/.test(before);
    const isPlainWord = !isQuoted && !isAssigned && /^[A-Za-z]*$/.test(value);
    if (value.length < 3 || isPlainWord || !isQuoted && !isAssigned && HAS_PARTS.test(value))
      continue;
    const end = start + value.length;
    const after = text2.slice(end + (isQuoted ? 1 : 0), end + CHARACTERS.after);
    const verdict = judge({ value, isQuoted, before, after });
    if (verdict !== "plain")
      found.push({
        start,
        end: value.length === CHARACTERS.judged ? endOfLong(text2, start) : end,
        verdict
      });
  }
  return found;
}
function mask(given) {
  const text2 = maskByStructure(given);
  let result = "";
  let copied = 0;
  for (const { start, end } of findCredentials(text2).filter(
    ({ verdict }) => verdict === "secret"
  )) {
    result += text2.slice(copied, start) + MASK;
    copied = end;
  }
  return result + text2.slice(copied);
}
var mayHoldSecret = (text2) => findCredentials(text2).some(({ verdict }) => verdict === "unsure");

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
  /** The user's shell command that checks it, and hashes of those that it had before. */
  command: optional(string()),
  formerCommands: optional(array(string())),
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
var exactText = (most) => foldedText(most, 1, (text2) => text2);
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

// src/core/history/state.ts
var EARLIER_REASON = "The reason given before: ";
var isLive = ({ status }) => status === "open" || status === "done";
var stands = ({ undone, change }) => !undone && change !== "undone";
var lastChange = (item) => item.history.findLast(stands);
var isStatement = ({ change, basis, holder }) => ["recorded", "promoted", "confirmed"].includes(change) || change === "restated" && (basis === "user" || !!holder);
function afterStatement(state, { change, basis, holder }) {
  const isPromoted = basis === "user" && state.basis !== "user";
  const next = isPromoted ? { ...state, why: void 0, holders: [], standing: void 0 } : state;
  const reopens = !state.status || change === "restated" && !holder;
  return {
    ...next,
    ...reopens && { status: "open", replacedBy: void 0, isFollowing: false },
    basis: isPromoted ? basis : state.basis ?? basis,
    holders: holder ? [...next.holders, holder] : next.holders
  };
}
function afterStatus(state, { change, basis, by, follows }) {
  const status = change;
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
  const promotion2 = history.find(({ change }) => change === "promoted");
  const statement2 = Math.max(
    0,
    lastWhere(({ change }) => change === "promoted")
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
      lastWhere(({ change }) => change === "replaced"),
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
  const isPending = item.heldBy && !history.some(({ change }) => change === "confirmed");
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
    const base2 = settled2.get(item.amends);
    if (!base2) return item;
    const holds = isLive(base2) || wasUndone(base2);
    if (holds ? isLive(item) || !stateAfter(item.history).isFollowing : !isLive(item)) return item;
    const { at = 0, basis = "user", rev: ofBase } = lastChange(base2) ?? {};
    const change = holds ? "open" : base2.status;
    return withEntry(item, {
      at,
      rev: rev ?? ofBase,
      change,
      basis,
      by: base2.replacedBy,
      follows: true
    });
  };
  for (const item of items) settled2.set(item.id, follow(item));
  return [...settled2.values()];
}

// src/core/items/list.ts
var NO_RULES = { id: "p", next: 1, items: [], revision: 0 };
var WRITES_KEPT = 1e3;
var isTask = (list3) => !isRule(list3.id);
var isWork = (kind) => kind === "goal" || kind === "criterion";
var canBeDone = (kind) => isWork(kind) || kind === "question";
var isInForce = (item) => item.basis === "user" && isLive(item) && !item.heldBy;
var openCriteria = ({ items }) => items.filter(({ kind, status }) => kind === "criterion" && status === "open");
var isVisible = (item, holder) => !item.heldBy || !holder || item.heldBy.includes(holder);
var comparable = (text2 = "") => text2.normalize("NFC");
var isSameStatement = (stored, other) => stored.kind === other.kind && stored.amends === other.amends && comparable(stored.text) === comparable(other.text) && comparable(stored.context) === comparable(other.context) && (!other.unmasked || stored.unmasked === other.unmasked);
var nextRevision = (list3) => list3.revision + 1;
function committed(list3, actor) {
  const { at, chat, window, cutAt, compactedAt } = actor;
  const isOwnTask = isTask(list3) && !actor.otherTasks?.includes(list3.id);
  const [rev, told] = [nextRevision(list3), isOwnTask ? void 0 : actor.told];
  if (!chat) return { ...list3, revision: rev };
  const write2 = { rev, at, chat, window, told, cutAt, compactedAt };
  return { ...list3, revision: rev, writes: [...list3.writes ?? [], write2].slice(-WRITES_KEPT) };
}
function findItem(list3, id, holder) {
  const item = list3.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`."
  );
}
function withItems(list3, items) {
  const isSame = items.length === list3.items.length && items.every((item, at) => item === list3.items[at]);
  return isSame ? list3 : { ...list3, items };
}
function withItem(list3, item) {
  const items = list3.items.map((each) => each.id === item.id ? item : each);
  return withItems(list3, items);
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

// src/core/items/validate.ts
function explain(issue) {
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
function validate(schema, input, subject) {
  const result = safeParse(schema, input, { abortEarly: true, message: "is out of range" });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = pathOf(issue);
  throw badArguments(`${subject}${path && `: ${path}`} ${explain(issue)}.`);
}

// src/core/render/lines.ts
var KIND_LABELS = {
  constraint: "constraint",
  rejected: "ruled out",
  goal: "goal",
  criterion: "done when",
  preference: "preference",
  question: "question"
};
var kindLabelled = (label2) => KINDS.find((kind) => KIND_LABELS[kind] === label2.toLowerCase());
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
  const keyOf = ({ item, rank }) => item.context ? `${rank} ${item.context}` : item.id;
  return [...groupBy(sorted, (family) => [keyOf(family)]).values()];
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
  const label2 = (each) => `${each.id} ${KIND_LABELS[each.kind]}`;
  const lines = [
    `- ${label2(item)}${isInGroup ? "" : contextOf(item)}: ${statement(item)}`,
    ...amendments.map(
      (each) => `  - ${label2(each)} that amends ${each.amends} and wins over it${contextOf(each)}: ${statement(each)}`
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
    ({ change, by }) => change !== item.status || by !== item.replacedBy
  );
}
var withPendingChange = (item, change) => ({
  ...item,
  proposals: [...item.proposals ?? [], change]
});
function asHeld(item, holder) {
  const change = pendingChanges(item).find((each) => each.holder === holder);
  return change ? withEntry(item, change) : item;
}
var heldItems = (items, holder) => followingBases(
  items.filter((item) => isVisible(item, holder)).map((item) => asHeld(item, holder))
);
function pendingChangeOf(item, holder) {
  if (item.heldBy) return void 0;
  return pendingChanges(item).findLast((change) => !holder || change.holder === holder);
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
  const rename2 = (entry) => moves(entry) ? { ...entry, holder: to } : entry;
  const move = (rule) => {
    if (!rule.heldBy?.includes(from) && !rule.proposals?.some(moves)) return rule;
    const proposals = rule.proposals?.map(rename2).filter(({ holder }) => holder);
    const heldBy = rule.heldBy?.flatMap((each) => each !== from ? each : isMoved() && to || []);
    const moved = { ...rule, heldBy, proposals: proposals?.length ? proposals : void 0 };
    return withHistory(moved, fullHistory(rule).map(rename2));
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

// src/core/items/change-status.ts
var VERBS = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop"
};
function settle(list3, id, entry) {
  const rev = nextRevision(list3);
  const item = withEntry(findItem(list3, id), { ...entry, rev, holder: void 0 });
  return { ...list3, items: followingBases(withItem(list3, item).items, rev) };
}
function refuseTwin(item, others) {
  const isTwin = (other) => other.id !== item.id && isSameStatement(other, item);
  const twin = others.find((other) => isTwin(other) && !other.heldBy && isLive(other));
  if (!twin) return;
  const message = `${item.id} says the same as ${twin.id}, which is live. Use that item.`;
  throw new Refusal("bad_status", message);
}
function requireAuthority(list3, item, { status, basis }) {
  if (status === "accepted") requireUser(item, basis, "accept");
  const isProgress = status === "done" || status === "open" && item.status === "done";
  if (isProgress && !isRule(item.id)) return;
  if (item.basis === "user") requireUser(item, basis, VERBS[status]);
  for (const amendment of list3.items.filter(({ amends }) => amends === item.id)) {
    const wouldChange = isLive(amendment) !== isLive({ status });
    if (wouldChange) requireAuthority(list3, amendment, { id: amendment.id, status, basis });
  }
}
function requireSense(list3, item, status, holder) {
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
  const held = list3.items.map((each) => asHeld(each, holder));
  const base2 = held.find(({ id }) => id === item.amends);
  if (base2 && !isLive(base2) && !wasUndone(base2))
    refuse(`amends ${base2.id}, which has ended. Reopen that item.`);
  refuseTwin(item, held);
}
function passOnProposals(list3, request, at) {
  const { id: from, by: to } = request;
  const passOn = (item) => {
    const renew2 = (old) => ({
      ...old,
      at,
      rev: nextRevision(list3),
      change: to ? old.change : item.status,
      by: to ?? item.replacedBy
    });
    const passing = pendingChanges(item).filter(({ by }) => by === from);
    return passing.map(renew2).reduce(withPendingChange, item);
  };
  return withItems(list3, list3.items.map(passOn));
}
function isSaidAlready(list3, item, actor) {
  const seen = [...item.history, ...item.proposals ?? []].filter(
    (entry) => stands(entry) && entry.change !== "promoted" && (entry.holder ?? actor.holder) === actor.holder
  );
  const last = seen.sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0)).at(-1);
  const author = list3.writes?.findLast(({ rev }) => rev === last?.rev);
  const isOwn = author?.chat === actor.chat && author?.cutAt === (actor.cutAt ?? author?.cutAt);
  const isUsers = last?.basis === "user" || last?.change === "recorded";
  return isUsers && !last?.follows && (!author || isOwn);
}
function repeatStatus(list3, item, request, actor) {
  const { status, basis, note, by } = request;
  const { at, holder } = actor;
  const isUsers = basis === "user" && item.basis === "user";
  const isNewNote = !!note && note !== lastChange(item)?.note && !isShared(item, holder);
  if (!isNewNote && (!isUsers || isSaidAlready(list3, item, actor))) return list3;
  const change = basis !== "user" || isUsers && status === "open" ? "restated" : status;
  const rev = nextRevision(list3);
  const entry = { at, rev, change, basis, by, note: isNewNote ? note : void 0 };
  if (holder && item.heldBy && isUsers && status === "open")
    return withItem(list3, withHolder(item, { ...entry, holder }));
  if (!holder || !isShared(item, holder)) return withItem(list3, withEntry(item, entry));
  return withItem(list3, withPendingChange(item, { ...entry, change: status, holder }));
}
function changeStatus(list3, request, actor) {
  const { id, status, basis, note, by, moved } = request;
  const { at, holder } = actor;
  const item = findItem(list3, id, holder);
  const held = asHeld(item, holder);
  const overrules = !holder && !item.heldBy && unsettled(item).some(({ change, by: by2 }) => change !== status || by2 !== item.replacedBy);
  if (held.status === status && held.replacedBy === by && !overrules)
    return repeatStatus(list3, item, request, actor);
  const before = held !== item && status !== "open" && isLive(item) ? item : held;
  requireAuthority(list3, before, request);
  if (before.status !== status || before.replacedBy !== by)
    requireSense(list3, before, status, holder);
  const cites = status === "accepted" || status === "open" ? actor.cites : void 0;
  const entry = { at, change: status, basis, note, moved, by, cites };
  if (holder && isShared(item, holder)) {
    const own = { ...entry, rev: nextRevision(list3), holder };
    if (item.heldBy && status === "open" && basis === "user")
      return withItem(list3, withHolder(item, { ...own, change: "restated" }));
    return withItem(list3, withPendingChange(item, own));
  }
  const settled2 = settle(list3, id, entry);
  return item.heldBy && !isLive({ status }) ? passOnProposals(settled2, request, at) : settled2;
}
function changeStatuses(list3, changes, actor) {
  const own = changes.filter(({ id }) => listIdOf(id) === list3.id);
  return own.reduce((current, change) => changeStatus(current, change, actor), list3);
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

// src/base/builtins.ts

// src/base/hash.ts
var hmac = (key, text2) => createHmac("sha256", key).update(text2).digest("hex").slice(0, 24);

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
var commandMark = (command2) => hmac("command", command2).slice(0, 12);
function warningOnCommand(command2) {
  if (mask(command2) === command2 && !mayHoldSecret(command2)) return [];
  return [
    "The command seems to hold a credential. It is stored as it is, and the model and every export see it: take it from an environment variable instead."
  ];
}
function withCommand(list3, id, command2) {
  const item = findItem(list3, id);
  if (item.command === command2) return list3;
  if (!item.command) return withItem(list3, { ...item, command: command2 });
  const formerCommands = [.../* @__PURE__ */ new Set([...item.formerCommands ?? [], commandMark(item.command)])];
  return withItem(list3, { ...item, command: command2, formerCommands });
}
var commandOf = (items, replaced = []) => items.find(({ id, command: command2 }) => command2 && replaced.includes(id))?.command;
function warningsOnInherited(corrections) {
  return corrections.filter(({ command: command2 }) => command2).map(
    ({ id, command: command2 }) => `The old command still applies to ${id}: ${command2}. If it no longer fits, the user can change it with \`intent-loop check --set\`.`
  );
}
function withRun(list3, run) {
  const others = list3.runs?.filter(({ id }) => id !== run.id) ?? [];
  return { ...list3, runs: [...others, { ...run, rev: nextRevision(list3) }] };
}
function withoutOldCommands(list3, gone) {
  const isCopy = (item) => !isLive(item) && gone.some(({ command: command2 }) => command2 && command2 === item.command);
  return withItems(
    list3,
    list3.items.map((item) => isCopy(item) ? { ...item, command: void 0 } : item)
  );
}

// src/core/items/checks.ts
var KEPT_PER_ITEM = 5;
var canBeChecked = (item) => isLive(item) || item.status === "accepted";
function addCheck(task, rules, item, check3) {
  if (!canBeChecked(item)) {
    throw new Refusal("bad_status", `${item.id} is ${item.status}, so there is nothing to check.`);
  }
  const all = task.checks ?? [];
  const earlier = all.filter(({ id }) => id === item.id).slice(1 - KEPT_PER_ITEM);
  const others = all.filter(({ id }) => id !== item.id);
  const rulesRev = isRule(item.id) ? rules.revision : void 0;
  const added = { id: item.id, ...check3, rev: nextRevision(task), rulesRev };
  return { ...task, checks: [...others, ...earlier, added] };
}
function cameAfter({ at, rev }, check3) {
  const seen = isRule(check3.id) ? check3.rulesRev : check3.rev;
  return seen === void 0 ? at > check3.at : (rev ?? 0) > seen && at !== check3.at;
}
function outdates(entry, check3, item) {
  const { rev, change, undone } = entry;
  if (undone || !cameAfter(entry, check3)) return false;
  if (change === "undone")
    return item.history.some((each) => each.undone === rev && !cameAfter(each, check3));
  if (change === "done") return check3.result !== "met";
  return !["restated", "promoted", "confirmed", "accepted"].includes(change);
}
function currentClaims(task, items) {
  const standing = task.checks?.filter(({ undone }) => !undone);
  const claims = new Map(standing?.map((check3) => [check3.id, check3]));
  for (const [id, check3] of claims) {
    const family = [
      ...items.filter((item) => item.id === id),
      ...amendmentsOf({ ...task, items }, [id])
    ];
    if (family.some((item) => item.history.some((entry) => outdates(entry, check3, item))))
      claims.delete(id);
  }
  return claims;
}
var itemsFor = (task, rules) => task ? [...task.items, ...heldItems(rules.items, task.id)] : rules.items.filter(({ heldBy }) => !heldBy);
function currentChecks(task, rules) {
  const runs = new Map([...rules.runs ?? [], ...task?.runs ?? []].map((run) => [run.id, run]));
  if (!runs.size && !task?.checks) return /* @__PURE__ */ new Map();
  const items = itemsFor(task, rules);
  const claims = task && currentClaims(task, items);
  const found = items.map(({ id, command: command2 }) => {
    const isCurrent = command2 && runs.get(id)?.command === commandMark(command2);
    return [id, { claim: claims?.get(id), run: isCurrent ? runs.get(id) : void 0 }];
  });
  return new Map(found.filter(([, { claim, run }]) => claim || run));
}
function decisive({ claim, run } = {}) {
  const isNews = claim?.result === "broken" && (claim.rev ?? 0) > (run?.rev ?? 0);
  return isNews ? claim : run ?? claim;
}
function toBeJudged(task, rules) {
  const checks = currentChecks(task, rules);
  const isWanted = (item) => {
    const { id, basis, kind, status, command: command2 } = item;
    if (!command2 && (basis !== "user" || kind === "question")) return false;
    if (status !== "accepted") return isLive(item);
    return command2 ? isWork(kind) : checks.get(id)?.claim?.result === "broken";
  };
  return itemsFor(task, rules).filter(isWanted);
}
function checkResults(task, rules, checks = currentChecks(task, rules)) {
  const items = toBeJudged(task, rules);
  const where = (test) => idsOf(items).filter((id) => test(decisive(checks.get(id))));
  return {
    unchecked: where((check3) => !check3 || check3.result === "unknown"),
    broken: where((check3) => check3?.result === "broken"),
    stale: where((check3) => check3?.stale)
  };
}

// src/core/rules/confirm.ts
function promotion(list3, { why }, at) {
  const note = why && EARLIER_REASON + why;
  return { at, rev: nextRevision(list3), change: "promoted", basis: "user", note };
}
function replacedOnConfirm(rules, id, holder) {
  const replaces = (proposal) => proposal.by === id && (!holder || proposal.holder === holder);
  return rules.items.filter((item) => pendingChanges(item).some(replaces));
}
function confirmChange(list3, item, proposal, actor) {
  const changes = pendingChanges(item);
  const differs = ({ change, by }) => change !== proposal.change || by !== proposal.by;
  if (!actor.holder && changes.some(differs)) {
    const choices = changes.map(
      ({ holder, change, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change})`
    );
    const advice = `Choose one: ${choices.join(", ")}.`;
    throw new Refusal("ambiguous", `${item.id} has several pending changes.`, advice);
  }
  const successor = list3.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(list3, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, list3.items);
  return settle(list3, item.id, { ...proposal, at: actor.at });
}
function endReplacedRules(list3, id, actor) {
  const entry = { at: actor.at, change: "replaced", basis: "user", by: id };
  const replaced = replacedOnConfirm(list3, id, actor.holder);
  return replaced.reduce((current, old) => settle(current, old.id, entry), list3);
}
function confirm(list3, id, actor) {
  const { at, holder } = actor;
  const found = findItem(list3, id);
  const holders = holdersOf(found);
  if (holder && holders.length && !holders.includes(holder)) {
    throw new Refusal(
      "not_found",
      `${id} is not pending in ${holder}, so nothing was changed.`,
      `Use --for ${holders.join(" or --for ")}, or leave --for out.`
    );
  }
  const proposal = pendingChangeOf(found, holder);
  if (proposal) return confirmChange(list3, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return list3;
  const held = asHeld(found, holder);
  if (!isLive(held)) {
    const message = `${id} is ${held.status}, so there is nothing to confirm.`;
    throw new Refusal("bad_status", message, "Add it again if you want it.");
  }
  const item = found.basis === "user" ? found : withEntry(found, promotion(list3, found, at));
  if (!item.heldBy) return withItem(list3, item);
  if (list3.items.some((base2) => base2.id === item.amends && base2.heldBy)) {
    const message = `${id} amends ${item.amends}, which is pending.`;
    throw new Refusal("bad_status", message, "Confirm that first.");
  }
  const entry = { at, rev: nextRevision(list3), change: "confirmed", basis: "user" };
  const confirmed = withItem(list3, withEntry(item, entry));
  const open = isLive(item) ? confirmed : settle(confirmed, id, { ...entry, change: held.status });
  const result = endReplacedRules(open, id, actor);
  refuseTwin(item, result.items);
  return result;
}

// src/core/standing/standing.ts
var isStanding = (item) => !!item.standing && item.basis === "user" && !item.amends && item.asRule !== "declined";
function rootOf(list3, item) {
  const base2 = list3.items.find(({ id }) => id === item.amends);
  return base2 ? rootOf(list3, base2) : item;
}
var withAmendments = (list3, item) => [
  item,
  ...amendmentsOf(list3, [item.id]).filter(isInForce)
];
function standingIn(task) {
  const isOwn = ({ id }) => serialOf(id) >= (task.copiedUpTo ?? 0);
  return task.items.filter((item) => isStanding(item) && isLive(item) && isOwn(item));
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

// src/core/items/record.ts
function statementOf(given, key) {
  const { text: text2, kind, context, original, amends } = given;
  const unmasked = original && hmac(key, comparable(original));
  return { text: text2, kind, context: context || void 0, amends, unmasked };
}
var authorityOf = (given, actor) => actor.onlyAdds ? "agent" : given.basis;
function baseIdOf(list3, given, { holder }) {
  const { amends, replaces = [] } = given;
  if (amends || !replaces.length) return amends;
  const inherited = list3.items.find((item) => item.amends && replaces.includes(item.id))?.amends;
  const base2 = list3.items.find(({ id }) => id === inherited);
  return base2 && isLive(asHeld(base2, holder)) && !replaces.includes(base2.id) ? base2.id : void 0;
}
function findTwin(list3, given, ending, actor) {
  const statement2 = { ...statementOf(given, actor.key), amends: baseIdOf(list3, given, actor) };
  const doomed = ending.length ? amendmentsOf(list3, ending) : [];
  const corrects = (item) => given.why !== void 0 && given.why !== (item.why ?? "") && !!given.replaces?.includes(item.id);
  const mayTakeBase = (item) => statement2.amends ? statement2.amends === item.id : !given.replaces?.length && !doomed.includes(item);
  const isTwin = (item) => isSameStatement(item, mayTakeBase(item) ? { ...statement2, amends: item.amends } : statement2) && !corrects(item);
  const twins = list3.items.filter(isTwin).sort((a, b) => Number(!!a.amends) - Number(!!b.amends));
  return twins.find((item) => isLive(asHeld(item, actor.holder))) ?? twins.find(isLive);
}
function findReplaced(list3, given, call, actor) {
  const ids = call.flatMap(
    (other) => other.replaces && other.text !== given.text ? other.replaces : []
  );
  const isIt = (item) => ids.includes(item.id) && isSameStatement(item, statementOf(given, actor.key)) && asHeld(item, actor.holder).status === "replaced";
  return ids.length ? list3.items.find(isIt) : void 0;
}
function requireAmendable(list3, id, given, actor) {
  if (given.replaces?.includes(id))
    throw new Refusal("bad_arguments", `An item cannot both amend and replace ${id}. Choose one.`);
  const base2 = asHeld(findItem(list3, id, actor.holder), actor.holder);
  if (!isLive(base2)) {
    const advice = base2.replacedBy ? `Amend ${base2.replacedBy}, which replaced it.` : "Record a whole item instead.";
    throw new Refusal("bad_status", `${id} is ${base2.status}, so it cannot be amended.`, advice);
  }
  if (base2.heldBy && !actor.holder)
    throw new Refusal("bad_status", `${id} is pending. Confirm it before you amend it.`);
  if (base2.basis === "user") requireUser(base2, authorityOf(given, actor), "amend");
}
function standingOf(list3, { basis, standing, replaces }) {
  if (isRule(list3.id) || basis !== "user") return void 0;
  const inherits = list3.items.some((item) => replaces?.includes(item.id) && isStanding(item));
  return standing ?? (inherits || void 0);
}
function create(list3, given, actor) {
  if (list3.items.length >= LIMITS.items) {
    const what = isRule(list3.id) ? "The project's rules hold" : `${list3.id} holds`;
    const advice = isRule(list3.id) ? "Forget some." : "Start a new task, or forget some.";
    const message = `${what} at most ${LIMITS.items} items, ended ones included.`;
    throw new Refusal("too_many_items", message, advice, "Nothing was saved.");
  }
  if (given.amends) requireAmendable(list3, given.amends, given, actor);
  const { basis, why, replaces, exact, imported } = given;
  const id = isRule(list3.id) ? `p${list3.next}` : `${list3.id}.${list3.next}`;
  const amends = baseIdOf(list3, given, actor);
  const holder = isRule(id) ? actor.holder : void 0;
  const standing = !amends && standingOf(list3, given) || void 0;
  const recorded = { at: actor.at, rev: nextRevision(list3), change: "recorded", basis };
  const entry = { ...recorded, why: why || void 0, replaces, holder, standing };
  const statement2 = { ...statementOf(given, actor.key), amends };
  const blank = { id, ...statement2, basis, status: "open", history: [], exact, imported };
  const item = withHistory({ ...blank, heldBy: holder ? [] : void 0 }, [entry]);
  const added = { ...list3, next: list3.next + 1, items: [...list3.items, item] };
  const reopens = amends && asHeld(findItem(list3, amends), holder).status === "done";
  if (!reopens) return { id, list: added };
  return { id, list: changeStatus(added, { id: amends, status: "open", basis }, actor) };
}
function restate(list3, twin, given, actor) {
  const { at, holder } = actor;
  if (twin.basis === "user" && given.basis !== "user") return list3;
  const item = given.basis === "user" && twin.basis !== "user" ? withEntry(twin, promotion(list3, twin, at)) : twin;
  const why = !item.why && !isShared(item, holder) && given.why || void 0;
  const links = given.replaces?.filter((id) => id !== item.id && !item.replaces?.includes(id));
  const replaces = links?.length ? links : void 0;
  const said = standingOf(list3, given);
  const standing = said !== !!item.standing && (said || !actor.onlyAdds) ? said : void 0;
  const restatement = {
    at,
    rev: nextRevision(list3),
    change: "restated",
    basis: given.basis
  };
  const entry = { ...restatement, why, replaces, standing };
  const isNew = why || replaces || standing !== void 0 || !isVisible(item, holder);
  const restated = holder && item.heldBy ? withHolder(item, { ...entry, holder }) : withEntry(item, { ...entry, holder: isRule(item.id) ? holder : void 0 });
  const result = withItem(list3, isNew ? restated : item);
  if (item.heldBy && !holder) return confirm(result, item.id, actor);
  return given.basis === "user" ? changeStatus(result, { id: item.id, status: "open", basis: "user" }, actor) : result;
}
function endReplaced(list3, given, by, siblings, actor) {
  const end = (current, id) => {
    const item = findItem(current, id, actor.holder);
    const hasEnded = !isLive(item) && item.status !== "replaced" && !pendingChanges(item).length;
    if (hasEnded || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "")) return current;
    const moved = listIdOf(by) !== list3.id && isSameStatement(item, given) || void 0;
    const basis = authorityOf(given, actor);
    const ended = changeStatus(current, { id, status: "replaced", basis, by, moved }, actor);
    return item.heldBy && !actor.holder ? endReplacedRules(ended, by, actor) : ended;
  };
  return (given.replaces ?? []).filter((id) => id !== by && listIdOf(id) === list3.id).reduce(end, list3);
}
function record2(list3, items, actor, dropping = []) {
  const corrections = items.filter(({ replaces }) => replaces);
  const ending = [...dropping, ...corrections.flatMap(({ replaces = [] }) => replaces)];
  const add2 = (current2, given) => {
    const replaced = findReplaced(current2, given, corrections, actor);
    if (replaced) return { list: current2, id: replaced.id };
    const twin = findTwin(current2, given, ending, actor);
    return twin ? { list: restate(current2, twin, given, actor), id: twin.id } : create(current2, given, actor);
  };
  const ids = [];
  let current = list3;
  for (const given of items) {
    const added = add2(current, given);
    const command2 = given.command ?? commandOf(current.items, given.replaces);
    const inherits = command2 && !findItem(added.list, added.id).command;
    current = inherits ? withCommand(added.list, added.id, command2) : added.list;
    current = endReplaced(current, given, added.id, ids, actor);
    ids.push(added.id);
  }
  return { list: current, ids };
}

// src/core/items/request.ts
var isForRules = ({ scope, amends }) => amends ? isRule(amends) : scope === "project";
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
  const joined2 = item.amends ?? (own ? void 0 : item.replaces?.find((id) => !isRule(id)));
  return joined2 ? listIdOf(joined2) : own;
}
function checkRequest(request, task) {
  for (const { scope, amends } of request.items) {
    if (scope === "project" && amends && !isRule(amends))
      throw badArguments(
        `A project rule cannot amend ${amends}. Leave out scope, or replace that item.`
      );
  }
  for (const { id, status, check: check3, note } of request.updates) {
    if (!status && !check3)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check3 && !isRule(id) && listIdOf(id) !== task)
      throw badArguments(`${id} is of another task, so it takes no check here. Leave it out.`);
    if (check3 && !note) throw badArguments(`The check of ${id} needs its evidence in note.`);
  }
}
function statusChanges({ items, updates }, actor) {
  const replaced = items.flatMap(({ replaces }) => replaces ?? []);
  return updates.flatMap(({ id, status, basis = "agent", note, check: check3 }) => {
    if (!status || status === "dropped" && replaced.includes(id)) return [];
    const claimed = actor.onlyAdds ? "agent" : basis;
    return { id, status, basis: claimed, note: !check3 && note || void 0 };
  });
}
function addChecks(task, rules, updates, actor) {
  const { at, holder, here: { worktree, branch } = {} } = actor;
  const add2 = (current, { id, check: check3, note = "" }) => {
    if (!check3) return current;
    const item = asHeld(findItem(isRule(id) ? rules : current, id, holder), holder);
    return addCheck(current, rules, item, { result: check3, note, at, worktree, branch });
  };
  return updates.reduce(add2, task);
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
      const end = (list4, item) => endReplaced(list4, item, recorded.get(item), [...recorded.values()], actor);
      const list3 = changeStatuses(others2.reduce(end, added.list), changes, actor);
      if (!isTask(list3) || id !== task) return { list: list3, recorded };
      return { list: addChecks(list3, rules, request.updates, actor), recorded };
    }
  });
  const endsIn = (id) => [...notFor(id).flatMap(({ replaces = [] }) => replaces), ...idsOf(changes)].some(
    (named2) => listIdOf(named2) === id
  );
  const others = ["p", ...otherTasksIn(request, task)];
  const hasChecks = request.updates.some(({ check: check3 }) => check3);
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

// src/core/standing/reach.ts
function findStanding(tasks, id) {
  const said = findSaid(tasks, id);
  return said && isStanding(rootOf(said.task, said.item)) ? said.item : void 0;
}
function requireInReach(ids, own, tasks) {
  const stranger = ids.find(
    (id) => !isRule(id) && listIdOf(id) !== own && !findStanding(tasks, id)
  );
  if (!stranger) return;
  throw new Refusal(
    "not_found",
    `${stranger} is not an item of ${own ?? "this task"}, a standing item or a project rule, so it cannot be changed from here.`,
    "To work on its task, continue that task first."
  );
}
function withTwins(request, own, tasks) {
  const named2 = idsNamedIn(request);
  requireInReach(named2, own, tasks);
  const twinIds = (id) => {
    const item = findStanding(tasks, id);
    return item ? idsOf(twinsOf(item, tasks)).filter((twin) => !named2.includes(twin)) : [];
  };
  const widen = (item) => {
    const replaced = item.replaces?.flatMap((id) => findStanding(tasks, id) ?? []) ?? [];
    if (!replaced.length) return item;
    const replaces = item.replaces?.flatMap((id) => [id, ...twinIds(id)]);
    const base2 = replaced.find(({ amends: amends2 }) => amends2 && !replaces?.includes(amends2))?.amends;
    const amends = item.amends ?? (base2 && listIdOf(base2) !== own ? base2 : void 0);
    return { ...item, replaces, amends, standing: item.standing ?? true };
  };
  const ends = ({ status }) => status === "dropped" || status === "accepted";
  const twins = request.updates.filter(ends).flatMap(({ id, status, basis }) => twinIds(id).map((twin) => ({ id: twin, status, basis })));
  return { items: request.items.map(widen), updates: [...request.updates, ...twins] };
}

// src/core/render/wording.ts
var HOW_TO_READ = `The quoted lines are the user's standing requests.
A constraint holds until the user lifts it: if a new request conflicts with one, ask first.`;
var HOW_TO_RECORD = "Record lasting requirements with mcp__intent_loop__intent_record.";
var STANDING = "Intent Loop: what the user said of this repository in other tasks holds.";
var READ_FIRST = "Before you change files, call mcp__intent_loop__intent_show({standing: true}).";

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
var asLines = (...lines) => lines.filter(Boolean).join("\n");
var under = (heading2, lines) => lines.length ? asLines(heading2, ...lines) : "";
function listed(rules, task, ended) {
  const items = [...task.lines, ...task.done];
  const cut = rules.total - rules.lines.length + task.total - items.length;
  const counts = [cut && `${cut} more of the user's items`, task.hidden, rules.hidden];
  const leftOut = counts.filter(Boolean).join(", ");
  return asLines(
    under("Project rules", rules.lines),
    under("This task", items),
    under("No longer in force, even where they appear earlier in this chat", ended),
    leftOut && `Not shown: ${leftOut}. Read them with mcp__intent_loop__intent_show.`
  );
}
function writeSnapshot(opening, parts, closing) {
  const [rules, task] = [parts.rules, parts.task ?? EMPTY];
  const withdrawn = [...unlessIn(rules, task.withdrawn), ...unlessIn(task, rules.withdrawn)];
  const ended = [...withdrawn, ...unlessIn(rules, task.accepted)].map(({ line }) => line);
  const pointer = parts.standing && `${STANDING} ${READ_FIRST}`;
  return asLines(...opening, listed(rules, task, ended), pointer, ...closing);
}
var unlessIn = ({ inForce }, ended) => ended.filter(({ hash }) => !inForce.includes(hash));

// src/core/items/sources.ts
var OWN = "own";
var COPIED = "copied:";
var copiedFrom = (id) => COPIED + id;
var marksOf = ({ file, oldId }) => file ? [file.id, copiedFrom(file.id), ...oldId ? [oldId] : []] : [];
var hasMark = ({ sources = [] }, marks) => sources.some((mark) => marks.includes(mark));
var isKeptInStep = (mark) => mark !== OWN && !mark.startsWith(COPIED);
var isInSharedFile = ({ sources = [] }) => sources.some(isKeptInStep);
var isOutsideBlock = ({ text: text2 }, { outside }) => !!outside?.has(comparable(text2));
var noteOn = ({ files }, { file }) => files?.find(({ id }) => id === file?.id);
function withMarks(item, remove, add2) {
  const before = item.sources ?? [];
  const staying = before.filter((mark) => add2.includes(mark) || !remove.includes(mark));
  const sources = [.../* @__PURE__ */ new Set([...staying, ...add2])];
  if (sources.join() === before.join()) return item;
  return { ...item, sources: sources.length ? sources : void 0 };
}
function withNote(list3, source, ticked) {
  const note = ticked && source.file && { ...source.file, ticked };
  const old = noteOn(list3, source);
  const fields = ["path", "all", "block", "kind", "ticked"];
  if (JSON.stringify(note, fields) === JSON.stringify(old, fields)) return list3;
  const files = [...(list3.files ?? []).filter((each) => each !== old), ...note ? [note] : []];
  return { ...list3, files: files.length ? files : void 0 };
}
function afterExport(list3, source, written) {
  const [id, marks] = [source.file?.id, marksOf(source)];
  const exported = written?.items.filter(isInForce) ?? [];
  const ids = new Set(exported.map((item) => item.id));
  const mark = (item) => {
    const origins = item.sources?.filter((each) => !isKeptInStep(each)) ?? [];
    if (ids.has(item.id)) return withMarks(item, [...marks, ...origins], [id]);
    return withMarks(item, marks, hasMark(item, marks) && isOutsideBlock(item, source) ? [id] : []);
  };
  const marked = withItems(list3, list3.items.map(mark));
  const isShared3 = written && list3.items.length || marked.items.some((it) => hasMark(it, [id]));
  const ticked = exported.filter(({ status }) => status === "done").map((item) => item.id);
  return withNote(marked, source, isShared3 ? ticked : void 0);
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
    let heading2 = group.length > 1 ? `${contextHeading(group[0].item)}
` : "";
    for (const family of group) {
      const line = heading2 + familyLines(family, group.length > 1);
      if (byteLength(line) > longest) continue;
      bytes += byteLength(line) + 1;
      if (bytes > room) return rendered;
      rendered.push({ family, line });
      heading2 = "";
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
  const linesOf2 = (item) => familyLines(
    finishedFamilies.find((family) => family.item === item) ?? { item, amendments: [] }
  );
  const stillHeld = spelled.filter((item) => !isLive(item) && stands2(item)).map(({ text: text2 }) => text2);
  const others = newestFirst(ended.filter((item) => !isFinished(item) && !isStillInFile(item)));
  const withdrawn = [
    ...newestFirst(ended.filter(isStillInFile)),
    ...others.slice(0, most.withdrawn)
  ].filter(({ text: text2 }) => !stillHeld.includes(text2)).map(toEnded);
  const done = spelled.filter(stands2).map((item) => ({ line: linesOf2(item) }));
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

// src/core/render/unshown.ts
var IDS_NAMED = 8;
function warningOnUnshown(list3, items, holder) {
  const own = items.filter(
    ({ id, basis, status }) => listIdOf(id) === list3.id && basis === "user" && status === "open"
  );
  if (!own.length) return [];
  const summary = isTask(list3) ? summarizeTask(list3) : rulesFor(summarizeRules(list3, [holder]), [holder]);
  if (!summary || summary.total <= summary.lines.length + summary.done.length) return [];
  const lines = summary.lines.flatMap((each) => each.split("\n"));
  const hasLine = (id) => lines.some((line) => line.trim().startsWith(`- ${id} `));
  const unshown = idsOf(own).filter((id) => !hasLine(id));
  if (!unshown.length) return [];
  return [
    `Saved, but the snapshot is full and will only count ${firstFew(unshown, IDS_NAMED)}. Drop what no longer matters to make room.`
  ];
}

// src/base/files.ts
var OWNER_ONLY = { file: 384, folder: 448 };
var fault = (code2) => Object.assign(new Error(), { code: code2 });
var codeOf = (error2) => error2.code ?? error2.name;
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

// src/base/retry.ts
var PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
var PASSING_WAITS_MS = [10, 20, 40, 80, 160];
function retry(action) {
  for (const wait of PASSING_WAITS_MS) {
    try {
      return action();
    } catch (error2) {
      if (!PASSING_ERRORS.includes(codeOf(error2))) throw error2;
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
  } catch (error2) {
    if (codeOf(error2) !== "ENOENT") throw error2;
  }
}

// src/store/engine/checksum.ts
var FORMAT = 3;
var withChecksum = (value) => JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
function parseChecked(line) {
  const { format: format2, check: check3, value } = JSON.parse(line);
  if (format2 <= FORMAT && check3 === hmac("check", JSON.stringify(value))) return value;
  throw { code: format2 > FORMAT ? "NEWER_FORMAT" : "DAMAGED" };
}

// src/store/engine/paths.ts
var keyFile = (data) => `${data}/key.json`;
var logsFolder = (data) => `${data}/candidates`;
var logFile = (data, chat) => `${data}/candidates/${chat}.jsonl`;
var failuresFolder = (data) => `${data}/failures`;
var failureFile = (data, hook) => `${data}/failures/${hook}.json`;
var usesFolder = (data) => `${data}/uses`;
var usesFile = (data, project) => `${data}/uses/${project}.jsonl`;
var markersFolder = (data) => `${data}/standing`;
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
function unreadable(file, error2) {
  const cause = codeOf(error2);
  if (cause === "NEWER_FORMAT") {
    const message = `${file} was written by a newer Intent Loop and was left as it is.`;
    return new Refusal("newer_format", message, "Upgrade Intent Loop to use it.").from(error2);
  }
  if (SYSTEM_ERROR.test(cause)) {
    const message = `${file} cannot be read (${cause}) and was left as it is.`;
    return new Refusal("unreadable", message, "Check its permissions and try again.").from(error2);
  }
  const advice = "If you have a backup, copy that folder's files from it into place; then, or to go on without it, run `intent-loop doctor --set-aside`.";
  return new Refusal("damaged", `${file} is damaged and was left as it is. ${advice}`).from(error2);
}
function reading(what, action) {
  try {
    return retry(action);
  } catch (error2) {
    throw unreadable(what, error2);
  }
}
function adviceOn(cause) {
  const noLinks = "Its file system may lack hard links, which Intent Loop needs: if so, keep the data on one that has them.";
  if (["ENOSPC", "EDQUOT"].includes(cause)) return "Free some disk space and try again.";
  if (["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EXDEV", "EMLINK"].includes(cause)) return noLinks;
  if (cause === "EPERM") return `A virus scanner may be holding a file: try again. ${noLinks}`;
  return "Check that it is a folder you can write to, and try again.";
}
function notSaved(data, error2) {
  const cause = codeOf(error2);
  return new Refusal(
    "not_saved",
    `Not saved: writing to ${data} failed (${cause}). What was stored before is intact. ${adviceOn(cause)}`
  ).from(error2);
}
function notErased(folder, error2) {
  const state = `It is no longer in force, but an old copy in ${folder} could not be deleted (${codeOf(error2)}).`;
  return new Refusal("not_erased", `${state} Forget it again to finish.`).from(error2);
}
function erasing(folder, action) {
  try {
    return action();
  } catch (error2) {
    throw error2 instanceof Refusal ? error2 : notErased(folder, error2);
  }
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
  } catch (error2) {
    if (newestNumber(folder) === number2) throw error2;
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
  } catch (error2) {
    if (bestEffort(() => statSync(temporary).nlink) !== 2) throw error2;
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
  } catch (error2) {
    if (codeOf(error2) === "EEXIST" || codeOf(error2) === "ENOENT") return false;
    throw error2;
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
  } catch (error2) {
    const wasReplaced = number2 && (bestEffort(() => newestNumber(folder)) ?? number2) !== number2;
    if (wasReplaced) return load(stored);
    throw unreadable(number2 ? numberedFile(folder, number2) : folder, error2);
  }
}
var get = (stored) => load(stored).value;
function transact(stored, plan2) {
  const { data, folder } = stored;
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { number: number2, value } = load(stored);
    const planned = plan2(value, number2);
    if (planned.value === value) return planned;
    requireCurrentPlugin(data);
    const content = encode(planned.value, stored);
    try {
      if (publish(data, folder, number2 + 1, content)) {
        bestEffort(() => prune(folder, number2 + 1));
        return planned;
      }
    } catch (error2) {
      throw notSaved(data, error2);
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

// src/store/records/values.ts
var withRevision = (list3, number2) => ({
  ...list3,
  revision: list3.revision ?? number2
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
function upgradeChat({ link: link3, ...state }) {
  if (!link3) return state;
  const period = { revision: 0, at: 0, project: link3.project, task: link3.task };
  return { ...state, links: [link3], stretches: [period] };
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
function findOffer(key, here, taskOf) {
  const all = readEntries(`${here.data}/uses/${here.project}.jsonl`).reverse();
  const lastOf = ({ task, chat }) => all.find((use) => use.task === task && use.chat === chat);
  const uses = all.filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR).filter((use) => belongsHere(key, here, lastOf(use))).sort((a, b) => +(b.branch === here.branch) - +(a.branch === here.branch) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf(here, task)?.name]));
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
function* readTasks(here, report3, ids = taskIds(here)) {
  for (const id of withProgress("Reading tasks", ids)) {
    const task = orRefusal(() => findTask(here, id));
    if (task instanceof Refusal) report3(new Refusal(task.code, `Task ${id}: ${task.message}`));
    else if (task) yield task;
  }
}
function readContents(here, onlyTask) {
  const rules = orRefusal(() => readRules(here));
  const problems = rules instanceof Refusal ? [rules.message] : [];
  const tasks = onlyTask ? [readTask(here, onlyTask)] : [...readTasks(here, ({ message }) => problems.push(message))].reverse();
  return { rules: rules instanceof Refusal ? NO_RULES : rules, tasks, problems };
}
var holdsData = ({ rules, tasks, problems }) => rules.items.length + tasks.length + problems.length > 0;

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
function noteOldUses(here, tasks) {
  const uses = tasks.filter(({ status }) => status === "open").map((task) => ({
    task: task.id,
    chat: NO_CHAT,
    worktree: task.worktree,
    at: changedAt(task)
  }));
  bestEffort(() => {
    rewriteLog(fileOf(here), () => uses.sort((a, b) => a.at - b.at));
    trimUses(fileOf(here));
  });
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
function findRepository(start, folder = start) {
  const dotGit = `${folder}/.git`;
  if (stat(dotGit)?.isFile()) return followPointer(dotGit);
  const isTop = existsSync(`${dotGit}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  if (!isTop && folder !== dirname(folder)) return findRepository(start, dirname(folder));
  const root = isTop ? folder : start;
  return { root, git: `${root}/.git`, name: "" };
}
function followPointer(dotGit) {
  const pointer = resolve(dirname(dotGit), readText(dotGit).replace("gitdir: ", ""));
  const wayBack = readText(`${pointer}/commondir`);
  const target = resolve(pointer, wayBack);
  const git2 = existsSync(target) ? realpathSync.native(target) : target;
  const shared = git2.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");
  const root = basename(shared) === ".git" ? dirname(shared) : shared;
  return { root, git: git2, name: wayBack ? basename(pointer) : "", pointer };
}
function fingerprintsOf({ root, git: git2 }) {
  if (!existsSync(`${git2}/HEAD`)) return [inodeOf(root) ?? `${root} from nowhere`];
  const age = Math.floor(stat(`${git2}/description`)?.mtimeMs ?? bornAt(git2));
  const address = `${root} from ${remoteOf(git2) ?? age}`;
  return [inodeOf(root), inodeOf(git2, bornAt(git2) || age), address];
}
var bornAt = (folder) => Math.floor(stat(folder)?.birthtimeMs ?? 0);
var inodeOf = (folder, made = bornAt(folder)) => made ? `inode ${stat(folder)?.ino} made ${made}` : void 0;
function remoteOf(git2) {
  const config3 = readText(`${git2}/config`);
  const section = config3.match(/\[remote "origin"[^[]*/) ?? config3.match(/\[remote [^[]*/);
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

// src/operations/maintenance/data-folder.ts

// src/store/records/key.ts
var isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
var readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));
function makeKey(data) {
  const temporary = `${data}/key.json.${randomBytes(8).toString("hex")}.tmp`;
  writePrivate(temporary, withChecksum(randomBytes(32).toString("hex")), { flush: true });
  try {
    linkSync(temporary, `${data}/key.json`);
  } catch (error2) {
    if (isUnused(data)) throw error2;
  } finally {
    unlinkSync(temporary);
  }
}

// src/store/records/open-store.ts
function isOurs(data) {
  const holds = (folder, pattern2) => !!bestEffort(() => namesIn(folder).some((name) => pattern2.test(name)));
  return !!bestEffort(() => /^\{"format":\d+,"check":"/.test(readText(keyFile(data)))) || holds(projectsFolder(data), OUR_NAMES.hash) || holds(chatsFolder(data), OUR_NAMES.hash) || holds(logsFolder(data), OUR_NAMES.log) || holds(storeFolder(data), /^settings$/);
}
function explain2(data, error2) {
  const file = keyFile(data);
  const hasKey = !!bestEffort(() => stat(file));
  const isMissing = codeOf(error2) === "ENOENT" && !!bestEffort(() => stat(storeFolder(data)));
  if (!hasKey && !isMissing) return notSaved(data, error2);
  const problem2 = unreadable(file, error2);
  if (hasKey && problem2.code !== "damaged") return problem2;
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
  } catch (error2) {
    throw explain2(data, error2);
  }
}

// src/operations/maintenance/data-folder.ts
var realPath = (path) => existsSync(path) ? realpathSync.native(path) : path;
function userHome() {
  return (process.platform === "win32" ? process.env.USERPROFILE : process.env.HOME) || homedir();
}
function codexHome() {
  return resolve(process.env.CODEX_HOME || join(userHome(), ".codex"));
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
var installedData = (bundle) => dataOfInstalled(bundle, bestEffort(codexHome));
function findData(bundle) {
  if (process.env.PLUGIN_DATA) return resolve(process.env.PLUGIN_DATA);
  return installedData(bundle) ?? dataUnder(codexHome());
}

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
function removeOldStore(folder) {
  removeOurs(folder, [...VALUE_FILES, OUR_NAMES.log, OUR_NAMES.failure, /^key\.json$/]);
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

// src/operations/maintenance/migrate.ts
var isOutdated = (summary) => !!summary.lifted || bytesOf(linesIn(summary)) > LIST_BYTES.all;
function renew(stored, isOld) {
  const summary = bestEffort(() => readFirstLine(stored.folder));
  if (!summary || !isOld(summary) || orRefusal(() => get(stored)) instanceof Refusal) return;
  update(stored, (list3) => list3 && { ...list3 });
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
    } catch (error2) {
      problems.push(error2.message);
    }
  }
  expire(data);
  return [...new Set(problems)];
}

// src/operations/project/find-project.ts
var SIGHTINGS_KEPT = 50;
var newProjectId = () => randomBytes(12).toString("hex");
var hasData = ({ data }, project) => !!bestEffort(() => stat(projectFolder({ data, project })));
function findProject(store, folder) {
  const find2 = () => reading(`The record of which project ${folder} belongs to`, () => locate(store, folder));
  const found = find2();
  if (!hasData(store, found.project)) return found;
  bestEffort(() => migrateProject(found));
  const here = find2();
  const names = hashedNames(store.key, here.repository);
  const isSettled = !names.address && bestEffort(() => pointerOf(store, names.folder));
  if (hasData(store, here.project) && !isSettled) rememberPlace(store, here);
  return here;
}
function projectById({ data, key }, id) {
  const found = projectIds(data).filter((each) => each.startsWith(id));
  const advice = "Run the command in the project's folder instead.";
  if (found.length > 1) throw new Refusal("ambiguous", "Several projects have that id.", advice);
  if (!found.length && !OUR_NAMES.hash.test(id))
    throw new Refusal("not_found", `No project in ${data} has that id.`);
  return { data, project: found[0] ?? id, worktree: hmac(key, "") };
}
function projectsKeptApart(store, here, folder) {
  const ids = here.repository ? findByPath(store, here.repository, folder) : [];
  return [...new Set(ids)].filter(
    (project) => project !== here.project && holdsData(readContents({ ...here, project }))
  );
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
  const [folder, git2, address] = fingerprintsOf(repository).map((name) => name && hmac(key, name));
  return { folder, git: git2, address };
}
var pointerOf = ({ data }, hash) => get(storedPlace(data, hash));
var projectOf = (store, hash) => pointerOf(store, hash) ?? hash;
function point({ data }, hash, project) {
  if (hash) set(storedPlace(data, hash), project);
}
function noteSighting(store, here, now) {
  const isLeft = ({ git: git2, remote }) => !!git2 && git2 === now.git && remote !== now.remote;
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
  const { folder, git: git2, address } = hashedNames(store.key, repository);
  const ofGit = git2 && projectOf(store, git2);
  const ownsGit = !!ofGit && (overrules || ofGit === project || !hasData(store, ofGit));
  if (ownsGit) point(store, git2, project);
  point(store, address, project);
  if (!ownsGit || folder === git2) point(store, folder, project);
  else if (folder && (overrules || (pointerOf(store, folder) ?? project) === project))
    point(store, folder, newProjectId());
  const remote = remoteOf(repository.git);
  const path = hmac(store.key, repository.root);
  noteSighting(store, here, { path, git: git2, remote: remote && hmac(store.key, remote), address });
}
function rememberPlace(store, here) {
  bestEffort(() => claimFolder(store, here, false));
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
  const named2 = new Set(ids.filter((id) => !isRule(id)).map(listIdOf));
  return [...named2].flatMap((id) => findTask(here, id) ?? []);
}
var allTasks = (here) => [...readTasks(here, () => {
})].reverse();
function twinIdsOf(here, id) {
  const item = findStanding(tasksNamed(here, [id]), id);
  return item ? idsOf(twinsOf(item, allTasks(here))) : [];
}

// src/operations/items/resolve-request.ts
function resolveRequest(here, own, asked) {
  const ids = idsNamedIn(asked);
  const tasks = tasksNamed(here, ids);
  requireInReach(ids, own, tasks);
  const isStanding2 = ids.some((id) => findStanding(tasks, id));
  const request = isStanding2 ? withTwins(asked, own, allTasks(here)) : asked;
  const named2 = [...tasks, ...ids.some(isRule) ? [readRules(here)] : []].flatMap(
    ({ items }) => items
  );
  const inherit = (item) => ({
    ...item,
    command: commandOf(named2, item.replaces)
  });
  return { ...request, items: request.items.map(inherit) };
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
var stepOf = (list3, edit) => ({
  list: list3,
  edit: (stored, recorded) => ({ list: edit(stored), recorded })
});
var nameOf = ({ id }) => isRule(id) ? "the project rules" : `task ${id}`;
function applySteps(writer, steps) {
  if (steps.length > 1) rehearse(steps, (id) => readList(writer.here, id));
  const written = [];
  const recorded = () => written.at(-1)?.recorded ?? /* @__PURE__ */ new Map();
  for (const step of steps) {
    const saved = [...new Set(written.map(({ after }) => nameOf(after)))].join(" and ");
    const write2 = () => editList(writer, step.list, (list3) => step.edit(list3, recorded()));
    written.push(saved ? afterSaving(`The changes to ${saved} were saved`, write2) : write2());
  }
  return { written, recorded: recorded() };
}
var latest = (written, id) => written.findLast(({ after }) => after.id === id)?.after;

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
  const itemWith2 = (id) => findItem(latest(written, listIdOf(id)) ?? readRules(writer.here), id);
  const items = request.items.map((item) => itemWith2(recorded.get(item)));
  const updated = request.updates.map(({ id }) => itemWith2(id));
  const lists = [...new Map(written.map(({ after }) => [after.id, after])).values()];
  const task = lists.filter(isTask).find(({ id }) => !writer.otherTasks?.includes(id));
  const isMarked = (each) => markStanding(writer.here, each.id, each);
  const texts = request.items.filter(({ exact }) => !exact).flatMap(textsOf);
  const warnings = [
    ...warningOnReasons(request, items),
    ...warningsOnInherited(items.filter((_, at) => request.items[at]?.command)),
    ...warningsOnReopened(request, written, writer.holder),
    ...lists.flatMap((list3) => warningOnUnshown(list3, items, writer.holder)),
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
function openTask(writer, opening, asked, link3) {
  const { id, title, titleByAgent, after } = opening;
  const request = resolveRequest(writer.here, id, asked);
  const otherTasks = otherTasksIn(request, id);
  const writerFor = (task) => ({
    ...writer,
    holder: writer.holder && task.id,
    otherTasks
  });
  const rules = rulesForRequest(writer, request);
  const stepsFor = (task) => planRequest(request, task.id, rules, writerFor(task));
  const spansLists = (task) => stepsFor(task).some(({ list: list3 }) => list3 !== task.id);
  const fill2 = (task) => {
    const held = writer.chat ? moveHolder(rules, writer.chat, task.id) : rules;
    const read2 = (list3) => list3 === task.id ? task : isRule(list3) ? held : readTask(writer.here, list3);
    const { lists, recorded } = rehearse(stepsFor(task), read2);
    return { list: spansLists(task) ? task : lists.get(task.id) ?? task, recorded };
  };
  const reopen2 = (stored) => {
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
  const first = id ? editList(writer, id, reopen2) : createTask(writer, (free) => fill2(emptyTask(free, fields, after)));
  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link3?.(first.after);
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
function renameTask(writer, id, title) {
  return changeTask(writer, id, (task) => withTitle(task, title, writer.at));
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
function reopenTask(writer, id) {
  const task = changeTask(writer, id, (old) => withTaskStatus(old, "open", writer.at)).after;
  const { warnings } = updateHolder(writer, task);
  return { task, warnings: [...warnings, ...noteUse(writer.here, task)] };
}

// src/cli/terminal.ts

// src/base/output.ts
function writeAll(descriptor, text2) {
  let bytes = new TextEncoder().encode(text2);
  while (bytes.length) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error2) {
      const { code: code2 } = error2;
      if (code2 === "EPIPE" || code2 === "ECONNRESET") return false;
      if (code2 !== "EAGAIN") throw error2;
      sleep(2);
    }
  }
  return true;
}

// src/core/render/present.ts
function showChange({ at, change, basis, note, cites, moved, undone }) {
  return { at, change, basis, note, cites, moved, undone: undone ? true : void 0 };
}
function showCheck({ result, note, at, stale, command: command2 }) {
  return { result, note, at, stale, by: command2 ? "command" : void 0 };
}
function present(stored, view = {}) {
  const item = stored.heldBy ? asHeld(stored, view.holder) : stored;
  const { id, text: text2, kind, basis, status, why, context, amends, replaces, replacedBy } = item;
  const isPending = item.heldBy && isLive(item) || awaitsUser(item, view.holder);
  const { claim, run } = view.checks?.get(id) ?? {};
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
    commandCheck: run && showCheck(run),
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
  const untold = stale === null ? " (outside a repository, its age cannot be told)" : "";
  return `${by ? "Check by command" : "The agent's check"}, ${minute(at)}${stale ? " (stale)" : untold}`;
}
var describeCheck = (check3) => `${checkHeading(check3)}: ${check3.result}. ${check3.note}`;
function checkLines({ command: command2, commandCheck, check: check3 }) {
  const checks = [commandCheck, check3].filter((each) => !!each);
  return [
    ...command2 ? [{ line: `Command: ${command2}`, isBroken: false }] : [],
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

// src/cli/terminal.ts
var STYLES = { bold: 1, dim: 2, red: 31, green: 32 };
var hasColour = () => isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
var PROGRESS_MS = { first: 1e3, between: 100 };
var ERASE_LINE = "\r\x1B[K";
var nextProgressAt = performance.now() + PROGRESS_MS.first;
var isProgressShown = false;
function showProgress(label2, done, total) {
  if (total < 2 || performance.now() < nextProgressAt || !isatty(2)) return;
  showStep(`${label2}: ${done} of ${total}`);
  nextProgressAt = performance.now() + PROGRESS_MS.between;
}
function showStep(label2) {
  if (!isatty(2) || process.env.TERM === "dumb") return;
  writeAll(2, `${ERASE_LINE}${label2}...`);
  isProgressShown = true;
}
function clearProgress() {
  if (isProgressShown) writeAll(2, ERASE_LINE);
  isProgressShown = false;
}
function write(descriptor, text2) {
  clearProgress();
  writeAll(descriptor, text2);
}
function say(text2 = "", style) {
  const safe = visible(text2);
  write(1, style && hasColour() ? `\x1B[${STYLES[style]}m${safe}\x1B[0m
` : `${safe}
`);
}
var complain = (text2) => write(2, `${visible(text2)}
`);
function toJson(value) {
  const spell = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spell)}
`;
}
var sayJson = (value) => write(1, toJson(value));
function sayAll(lines, style) {
  for (const line of lines) say(line, style);
}
var hasTerminal = () => isatty(0) && isatty(2);
function askOrSkip(question, choices = "y/n") {
  write(2, `${visible(question)} [${choices}] `);
  const answer = readLine().trim();
  nextProgressAt = performance.now() + PROGRESS_MS.first;
  return /^(?:y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : void 0;
}
var ask = (question) => askOrSkip(question, "y/N") ?? false;
function readLine() {
  const buffer = new Uint8Array(256);
  for (; ; ) {
    try {
      return new TextDecoder().decode(buffer.subarray(0, readSync(0, buffer)));
    } catch (error2) {
      if (error2.code !== "EAGAIN") throw error2;
      sleep(20);
    }
  }
}
function requireYes(question, { yes }) {
  if (yes || hasTerminal() && ask(question)) return;
  const cause = hasTerminal() ? "" : ", as there is no terminal to ask in. Add --yes to go ahead";
  throw new Refusal("not_confirmed", `Nothing was changed${cause}.`);
}
var itemLine = (item) => describe(present(item));

// src/cli/workspace.ts
var BUNDLE = fileURLToPath(import.meta.url);
var TASKS_LISTED = 20;
var dataOf = (options) => options.data ? resolve(options.data) : findData(BUNDLE);
function folderOf(options) {
  const folder = resolve(options.dir ?? ".");
  if (!stat(folder)?.isDirectory()) throw misuse(`${folder} is not a folder.`);
  return folder;
}
var checkTitle = (title) => validate(cleanText(LIMITS.title), title, "The title");
var checkTaskId = (id) => validate(TaskIdSchema, id, "The task");
var Workspace = class {
  store;
  here;
  folder;
  /** Only `create` makes the data folder: looking at an empty store leaves nothing behind. */
  constructor(options, mode) {
    const data = dataOf(options);
    const id = options["project-id"];
    this.folder = folderOf(options);
    if (id && !/^[\da-f]{8,24}$/.test(id))
      throw misuse("--project-id must be the id given in the plugin's reply.");
    this.store = !mode && isUnused(data) ? { data, key: "unused" } : openStore(data);
    this.here = id ? projectById(this.store, id) : findProject(this.store, this.folder);
  }
  /** The person at the command line. */
  writer() {
    return { here: this.here, key: this.store.key, at: Date.now() };
  }
  activity() {
    return readActivity(this.store.key, this.here);
  }
  contents(onlyTask) {
    return readContents(this.here, onlyTask && checkTaskId(onlyTask));
  }
  /** The task that was named, or else the worktree's only open one. */
  onlyTask(id) {
    if (id) return readTask(this.here, checkTaskId(id));
    const activity = this.activity();
    const tasks = readTasks(this.here, (problem2) => {
      throw new Refusal(problem2.code, problem2.message, "Or name a task with --task.");
    });
    const open = [...tasks].filter((task) => task.status === "open" && activity.isHere(task));
    if (open.length <= 1) return open[0];
    const names = open.slice(0, TASKS_LISTED).map((task) => `  ${taskName(task)}`);
    if (open.length > TASKS_LISTED) names.push(`  and ${open.length - TASKS_LISTED} more`);
    throw misuse(["Several tasks are open. Name one with --task:", ...names].join("\n"));
  }
  /** The task that was named, or plainly used last, or the only open one. It guesses no further. */
  currentTask(id) {
    return this.onlyTask(id ?? this.activity().current());
  }
};
function reportProblems({ problems }) {
  for (const problem2 of problems) complain(`Left out: ${problem2}`);
  return problems.length ? EXIT.problem : 0;
}
var sizeOf = ({ rules, tasks }) => `${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")}`;
function requireOpen(task) {
  if (task.status === "open") return task;
  throw new Refusal(
    "closed",
    `${taskName(task)} is closed, so nothing added to it would be restored.`,
    "Ask Codex to continue it, or use --new."
  );
}

// src/operations/items/set-statuses.ts
function editLists(writer, ids, edit) {
  const steps = [...new Set(ids.map(listIdOf))].map((list3) => stepOf(list3, edit));
  return applySteps(writer, steps).written;
}
function setStatuses(writer, given, resultOf) {
  const withTwins2 = (change) => {
    const ids = isLive(change) ? [] : twinIdsOf(writer.here, change.id);
    return [change, ...ids.map((id) => ({ ...change, id }))];
  };
  const changes = given.flatMap(withTwins2);
  return editLists(
    writer,
    idsOf(changes),
    (list3) => changeStatuses(list3, changes, { ...writer, cites: resultOf(list3.id) })
  );
}
function confirmItems(writer, ids, actorFor) {
  const confirmOne = (list3, id) => {
    const actor = listIdOf(id) === list3.id && actorFor(list3, id);
    return actor ? confirm(list3, id, actor) : list3;
  };
  return editLists(writer, ids, (list3) => ids.reduce(confirmOne, list3));
}

// src/cli/commands/item-status.ts
var howToContinue = ({ id }) => `To work on it, ask Codex to continue ${id}.`;
function sayOtherChanges(written, named2) {
  for (const { before, after } of written) {
    const unchanged = new Set(before.items);
    const others = after.items.filter((item) => !unchanged.has(item) && !named2.includes(item.id));
    sayAll(others.map((item) => `Also changed: ${itemLine(item)}`));
  }
}
function checkIds(given) {
  const task = given.find((id) => is(TaskIdSchema, id));
  if (task)
    throw misuse(
      `${task} is a task. Give an item id such as ${task}.1, or end the task with \`intent-loop close ${task}\`.`
    );
  return given.map((id) => validate(ItemIdSchema, id, "Each id"));
}
function sayOutcome(written, ids, outcome) {
  const idsIn = (list3) => ids.filter((id) => listIdOf(id) === list3);
  const edited = written.flatMap(
    ({ before, after }) => idsIn(after.id).map((id) => ({ was: findItem(before, id), now: after }))
  );
  for (const { was, now } of edited) {
    const line = itemLine(findItem(now, was.id));
    say(`${line === itemLine(was) ? "No change" : outcome}: ${line}`);
  }
  sayOtherChanges(written, ids);
  return edited;
}
function setStatus(given, options, status, outcome) {
  const note = options.note && validate(cleanText(LIMITS.text), options.note, "The note");
  const workspace = new Workspace(options);
  const ids = checkIds(given);
  const changes = ids.map((id) => ({ id, status, basis: "user", note }));
  const written = setStatuses(workspace.writer(), changes, workspace.activity().lastResult);
  const edited = sayOutcome(written, ids, outcome);
  sayAll(maskingWarnings([note]), "dim");
  for (const { was, now } of status === "open" ? edited : []) {
    const rules = was.replacedBy && listIdOf(was.replacedBy) !== now.id ? readRules(workspace.here).items : [];
    sayAll(warningOnReopening(was, [...now.items, ...rules]), "bold");
  }
  return edited.map(({ was }) => was);
}
var ON_ITEMS = {
  usage: "ID...",
  count: [1, Number.POSITIVE_INFINITY],
  flags: { "note TEXT": "A note for the item's history", ...WHERE_FLAGS }
};
var accept = {
  ...ON_ITEMS,
  name: "accept",
  summary: "End a goal or criterion as finished, so that it is not done again",
  details: "It ends a constraint too. To agree with a guess or a pending rule, use confirm.",
  example: "accept t1.3",
  run(ids, options) {
    const items = setStatus(ids, options, "accepted", "Finished, so no longer in force");
    const standing = items.flatMap(({ id, kind }) => canBeDone(kind) ? [] : id).join(" ");
    if (!standing) return say(`To undo: intent-loop reopen ${ids.join(" ")}`, "dim");
    say(`Accepting ${standing} has ended it: Codex no longer has to keep to it.`, "bold");
    say(
      `If you meant to agree with it: intent-loop reopen ${standing}, then intent-loop confirm ${standing}`
    );
  }
};
var drop = {
  ...ON_ITEMS,
  name: "drop",
  summary: "Withdraw an item; it stays in the history",
  example: "drop t1.3",
  run: (ids, options) => void setStatus(ids, options, "dropped", "No longer in force")
};
var reopen = {
  ...ON_ITEMS,
  name: "reopen",
  usage: "ID... | TASK",
  summary: "Put an ended item back in force, or open a closed task again",
  example: "reopen t1.3",
  run(ids, options) {
    if (ids.length > 1 || !is(TaskIdSchema, ids[0]))
      return void setStatus(ids, options, "open", "Open again");
    const { task, warnings } = reopenTask(new Workspace(options).writer(), ids[0]);
    say(`${taskName(task)} is open. ${howToContinue(task)}`);
    sayAll(warnings, "dim");
  }
};
var confirm2 = {
  ...ON_ITEMS,
  name: "confirm",
  summary: "Confirm a pending rule or rule change, or make an agent's guess your own",
  flags: { "for TASK": "Only the change that this task, or chat, asked for", ...WHERE_FLAGS },
  example: "confirm p2",
  run(given, options) {
    const writer = new Workspace(options).writer();
    const ids = checkIds(given);
    const written = confirmItems(writer, ids, (list3, id) => {
      const stillHolds = options.for && (is(TaskIdSchema, options.for) || holdersOf(findItem(list3, id)).includes(options.for));
      return { ...writer, holder: stillHolds ? options.for : void 0 };
    });
    sayOutcome(written, ids, "Confirmed");
  }
};

// src/cli/commands/add.ts
var WORD_FLAGS = {
  "why TEXT": "The reason",
  "context TEXT": "What it refers to, if it cannot stand alone",
  ...EXACT_FLAG
};
var TARGET_FLAGS = {
  "task ID": "To this task (default: the one used last)",
  "new TITLE": "To a new task with this title"
};
function kindOf({ kind }) {
  return kind ? validate(Kind, kindLabelled(kind) ?? kind.toLowerCase(), "--kind") : void 0;
}
function checkItem(fields, { why, context, amends, exact }) {
  const item = { basis: "user", why, context, amends, ...fields };
  return validate(exact ? ExactItem : NewItem, item, "The item");
}
function report({ items, written, warnings }, item) {
  sayAll(items.map(itemLine));
  sayOtherChanges(written, [...items.map(({ id }) => id), ...item.replaces ?? []]);
  sayAll(warnings, "dim");
  if (warnings.some((warning) => warning.includes(MASK)))
    say("If it is no credential, replace the item with --exact.", "dim");
}
function saveIn(workspace, list3, item) {
  const task = isRule(list3) ? void 0 : readTask(workspace.here, list3);
  const joined2 = item.amends ?? item.replaces?.[0];
  if (task && !(joined2 && findStanding([task], joined2))) requireOpen(task);
  report(applyRequest(workspace.writer(), task?.id, { items: [item], updates: [] }), item);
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
    standing: "It is about the whole repository, so chats on other work read it too",
    "kind KIND": 'constraint (default), goal, criterion ("done when"), preference, rejected ("ruled out") or question',
    "amends ID": "It changes part of this item: both hold, and the new one wins",
    ...WORD_FLAGS,
    ...WHERE_FLAGS
  },
  example: 'add --project "Never force-push"',
  run([text2], options) {
    atMostOne(options, "project", "task", "new");
    atMostOne(options, "amends", "new");
    const scope = options.project ? "project" : "task";
    atMostOne(options, "project", "standing");
    const standing = options.standing ? true : void 0;
    const item = checkItem(
      { text: text2, kind: kindOf(options) ?? "constraint", scope, standing },
      options
    );
    const title = options.new && checkTitle(options.new);
    const workspace = new Workspace(options, options.project || title ? "create" : void 0);
    if (title) {
      const opened = openTask(workspace.writer(), { title }, { items: [item], updates: [] });
      say(`Started ${taskName(opened.task)}. ${howToContinue(opened.task)}`);
      return report(opened, item);
    }
    if (options.project) return saveIn(workspace, "p", item);
    if (item.amends && !options.task) {
      const { kind } = findItem(readList(workspace.here, listIdOf(item.amends)), item.amends);
      return saveIn(workspace, listIdOf(item.amends), options.kind ? item : { ...item, kind });
    }
    const task = workspace.currentTask(options.task);
    if (!task) {
      throw new Refusal(
        "no_task",
        'No task is open here. Add --project for a rule for every chat, or --new "TITLE" to start a task.'
      );
    }
    saveIn(workspace, task.id, item);
    if (!options.task) say(`Added to ${taskName(task)}. Use --task for another.`, "dim");
  }
};
var replace = {
  name: "replace",
  usage: "ID [TEXT]",
  count: [1, 2],
  summary: "Correct an item; the old wording is listed as no longer in force",
  details: 'Its words, kind, reason and context stay unless you give others. --why "" takes the reason away.',
  flags: { "kind KIND": "Another kind", ...WORD_FLAGS, ...WHERE_FLAGS },
  example: 'replace t1.2 "Keep the public API of billing/ unchanged"',
  run([given, text2], options) {
    const id = validate(ItemIdSchema, given, "The id");
    const workspace = new Workspace(options);
    const old = findItem(readList(workspace.here, listIdOf(id)), id);
    if (text2 === void 0 && [options.kind, options.why, options.context].every((flag) => flag === void 0))
      throw misuse("Give the new text, or --kind, --why or --context.");
    const fields = { text: text2 ?? old.text, kind: kindOf(options) ?? old.kind, replaces: [id] };
    const item = checkItem(
      fields,
      text2 === void 0 && old.exact ? { ...options, exact: "yes" } : options
    );
    const why = item.why ?? (old.basis === "user" ? old.why : void 0);
    const context = item.context ?? old.context;
    const scope = isRule(id) ? "project" : "task";
    saveIn(workspace, listIdOf(id), { ...item, why, context, scope });
  }
};

// src/cli/codex/dry-run.ts

// src/operations/chat/chat.ts
var PERIODS_KEPT = 100;
var readLog = (data, chat) => reading(`This chat's log in ${data}`, () => readEntries(logFile(data, chat)));
var readState = (data, chat) => get(storedChat(data, chat)) ?? {};
function linkedTask(state, here) {
  const link3 = state.links?.find(({ project }) => project === here.project);
  return link3 && isOpen(here, link3.task) ? link3.task : void 0;
}
var parentMemory = ({ data, parent }) => parent ? bestEffort(() => recall(readLog(data, parent))) : void 0;
function settled(chat) {
  const memory = recall(chat.log);
  const task = linkedTask(chat.state, chat.here);
  const link3 = memory.carried === void 0 && chat.parent ? parentMemory(chat)?.carried : memory.carried;
  const carries = !task && link3?.project === chat.here.project && isOpen(chat.here, link3.task);
  return { ...chat, memory, task, carried: carries ? link3.task : void 0 };
}
function findHere(data, origin, state) {
  try {
    return origin.locate();
  } catch (error2) {
    const link3 = state.links?.at(-1);
    if (!link3 || !isRefusal(error2, "no_project")) throw error2;
    return { data, project: link3.project, worktree: link3.worktree };
  }
}
function openChat(store, origin) {
  const state = readState(store.data, origin.id);
  const here = findHere(store.data, origin, state);
  const chat = settled({ ...store, ...origin, state, here, log: readLog(store.data, origin.id) });
  return { ...chat, standing: bestEffort(() => standingMark(here, chat.task)) };
}
function changeState(chat, change) {
  const state = update(storedChat(chat.data, chat.id), (stored) => {
    const changed = change(stored ?? {});
    return JSON.stringify(changed) === JSON.stringify(stored ?? {}) ? stored : changed;
  });
  return settled({ ...chat, state: state ?? {} });
}
function addToLog(chat, entry) {
  const file = logFile(chat.data, chat.id);
  try {
    retry(() => appendEntry(file, entry));
  } catch (error2) {
    throw notSaved(chat.data, error2);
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
  const revisions = tasks.map((link3) => link3 ? revisionOf(data, link3.project, link3.task) : 0);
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
    const known = project !== chat.here.project && state.links?.find((link3) => link3.project === project);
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
  const sync = inherited.length ? "done" : void 0;
  return bestEffort(() => addToLog(begun, { kind: "note", sync, ...carrying })) ?? begun;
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

// src/core/render/changes.ts
function verbFor(before, after) {
  if (!before || before.basis !== after.basis) return "recorded";
  if (before.status === after.status)
    return isStanding(after) && !isStanding(before) ? "recorded" : void 0;
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}
function changesIn(before, after, holder) {
  const earlier = new Map(heldItems(before.items, holder).map((item) => [item.id, item]));
  const stored = new Map(before.items.map((item) => [item.id, item]));
  const waiting = new Set(
    after.items.filter((item) => awaitsUser(item, holder)).map(({ id }) => id)
  );
  return heldItems(after.items, holder).flatMap((item) => {
    const isMoved = !earlier.has(item.id) && !!stored.get(item.id)?.heldBy && (item.history.at(-1)?.rev ?? 0) <= before.revision;
    const verb = isMoved ? void 0 : verbFor(earlier.get(item.id), item);
    return verb ? { item, verb, isPending: waiting.has(item.id) } : [];
  });
}

// src/operations/chat/log-call.ts
var IDS_NAMED2 = 8;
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
  const parts = Object.entries(all).map(([verb, ids]) => `${verb} ${firstFew(ids, IDS_NAMED2)}`);
  return `Intent Loop: ${parts.join("; ")}`;
}
function seenAfter(seen, earlier, chat, effects) {
  const { written = [], shown } = effects;
  let [rules, task, standing = ""] = seen.split("/");
  if (standing === earlier.standing) standing = standingMark(chat.here, chat.task);
  for (const { before, after } of written) {
    if (isTask(before) && isTask(after)) {
      const isOwn = after.id === chat.task || after.id === earlier.task;
      if (isOwn && !shown?.task && task === taskMark(before)) task = taskMark(after);
    } else if ([earlier, chat].some((each) => rules === rulesMark(before, holdersFor(each)))) {
      rules = rulesMark(after, holdersFor(chat));
    }
  }
  return `${shown?.rules ?? rules}/${shown?.task ?? task}${standing && `/${standing}`}`;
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
  const link3 = (task) => {
    if (!staysLinked) linked = beginPeriod(chat, task.id, task.revision);
  };
  const resolved = { ...opening, id, after: staysLinked ? void 0 : after };
  const opened = openTask(writer, resolved, request, link3);
  return { ...opened, chat: tellRevision(linked, writer, opened) };
}

// src/operations/maintenance/store-sample.ts
var RULE = {
  text: "Never force-push",
  kind: "constraint",
  basis: "user",
  scope: "project"
};
var ITEMS = [
  { text: "Keep the public API of billing/ unchanged", kind: "constraint", basis: "user" },
  { text: "Plan only, no edits", kind: "constraint", basis: "user" },
  { text: "Implement the plan", kind: "goal", basis: "user", replaces: ["t1.2"] }
];
function storeSample(data, folder, session) {
  const store = openStore(data);
  const here = findProject(store, folder);
  applyRequest({ here, key: store.key, at: Date.now() }, void 0, { items: [RULE], updates: [] });
  const id = hmac(store.key, session);
  const unlinked = openChat(store, { id, byToken: false, locate: () => here });
  const request = { items: ITEMS, updates: [] };
  const { chat, written } = startInChat(unlinked, { title: "Sample task" }, request);
  logCall(unlinked, chat, { written });
}

// src/cli/codex/launch-config.ts
var RUNTIMES = ["node", "deno"];
var HOOKS = [
  {
    event: "SessionStart",
    name: "session-start",
    status: "Intent Loop: restore your requirements",
    trace: "start",
    givesContext: true,
    sample: { source: "resume" }
  },
  {
    event: "UserPromptSubmit",
    name: "user-prompt-submit",
    status: "Intent Loop: restore requirements that changed",
    trace: "prompt",
    givesContext: true,
    sample: { turn_id: "turn-1", prompt: "A private prompt" }
  },
  {
    event: "PostCompact",
    name: "post-compact",
    status: "Intent Loop: note the compaction",
    trace: "recovery",
    sample: { turn_id: "turn-1", trigger: "auto" }
  },
  {
    event: "Stop",
    name: "stop",
    status: "Intent Loop: note the end of the turn",
    trace: "result",
    sample: { turn_id: "turn-1", last_assistant_message: "A private reply" }
  },
  {
    event: "SessionEnd",
    name: "session-end",
    status: "Intent Loop: note the end of the chat",
    trace: "end",
    sample: { reason: "other" }
  },
  {
    event: "SubagentStart",
    name: "subagent-start",
    status: "Intent Loop: give a subagent your constraints",
    trace: "helper",
    givesContext: true,
    sample: { turn_id: "turn-1", agent_id: "agent-1" }
  }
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
var programWord = (program) => /^[\p{L}\d_.:~/\\-]+$/u.test(program) ? program : `'${program.replaceAll("'", "'\\''")}'`;
function hookCommand({ runtime, pinned }, { name }) {
  const flags = runtime === "node" ? [] : denoArguments(`"\${PLUGIN_DATA}"`);
  const file = `"\${PLUGIN_ROOT}/dist/hooks/${name}.mjs"`;
  return [programWord(pinned ?? runtime), ...flags, file].join(" ");
}
function serverEntry({ runtime, pinned }, data) {
  const flags = runtime === "node" ? [] : denoArguments(data);
  const environment2 = runtime === "node" ? { env_vars: ["CODEX_HOME"] } : { env: { PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" } };
  return {
    command: pinned ?? runtime,
    args: [...flags, "./dist/server.mjs"],
    cwd: ".",
    ...environment2,
    omit_tools_from: ["deferred"]
  };
}
function launchFiles(config3, data) {
  const entryFor = (hook) => ({
    type: "command",
    command: hookCommand(config3, hook),
    timeout: 3,
    statusMessage: hook.status,
    ...hook.givesContext && { additionalContextLimit: 0 }
  });
  const hooks = HOOKS.map((hook) => [hook.event, [{ hooks: [entryFor(hook)] }]]);
  return {
    [HOOKS_FILE]: { hooks: Object.fromEntries(hooks) },
    [SERVER_FILE]: { mcpServers: { intent_loop: serverEntry(config3, data) } }
  };
}

// src/cli/codex/programs.ts
var TIMEOUT_MS = 6e4;
var IS_WINDOWS = process.platform === "win32";
var LEAST = { node: "20.0.0", deno: "2.0.0", codex: "0.153.4" };
var isAtLeast = (version, least) => !!version && version.localeCompare(least, "en", { numeric: true }) >= 0;
function findProgram(name, path = process.env.PATH ?? "") {
  if (isAbsolute(name)) return bestEffort(() => stat(name)?.isFile()) ? name : void 0;
  const folders = path.split(delimiter).map((folder) => folder.replaceAll('"', "")).filter((folder) => isAbsolute(folder));
  const endings = IS_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  const files = folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending)));
  return files.find((file) => {
    const found = bestEffort(() => stat(file));
    return found?.isFile() && (IS_WINDOWS || found.mode & 73);
  });
}
function launchOf(name, args, env) {
  const file = findProgram(name);
  if (!file || !/\.(?:cmd|bat)$/i.test(file))
    return { command: file ?? name, args, options: { env } };
  const named2 = readText(file).match(/"%~?dp0%?\\?([^"%]+\.[cm]?js)"/)?.[1];
  const script = named2 && join(dirname(file), named2);
  const node = findProgram(join(dirname(file), "node.exe")) ?? (basename(process.execPath).startsWith("node") ? process.execPath : findProgram("node"));
  if (script && stat(script) && node)
    return { command: node, args: [script, ...args], options: { env } };
  return {
    command: process.env.ComSpec ?? "cmd.exe",
    args: ["/d", "/v:off", "/s", "/c", `""%INTENT_LOOP_PROGRAM%" ${args.join(" ")}"`],
    options: { env: { ...env, INTENT_LOOP_PROGRAM: file }, windowsVerbatimArguments: true }
  };
}
function runProgram(name, args, { env = process.env, ...more } = {}) {
  const launch = launchOf(name, args, env);
  const options = { ...launch.options, ...more, timeout: TIMEOUT_MS };
  return spawnSync(launch.command, launch.args, { ...options, encoding: "utf8" });
}
function versionOf(program) {
  if (!findProgram(program)) return void 0;
  const { status, stdout } = runProgram(program, ["--version"]);
  return status === 0 ? stdout.match(/\d+\.\d+\.\d+/)?.[0] : void 0;
}

// src/cli/codex/dry-run.ts
var contentsUnder = (folder) => new Map(filesUnder(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]));
function changesBetween(before, after) {
  const paths = [.../* @__PURE__ */ new Set([...after.keys(), ...before.keys()])];
  const changed = paths.filter((path) => before.get(path) !== after.get(path));
  return changed.map((path) => {
    const old = before.get(path) ?? "";
    const now = after.get(path) ?? "";
    const content = now.startsWith(old) ? now.slice(old.length) : now;
    return { path, bytes: byteLength(content), content };
  });
}
function dryRun(file, hook, { runtime, pinned }) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "intent-loop-audit-")));
  try {
    const data = join(folder, "PLUGIN_DATA");
    const cwd = join(folder, "project");
    mkdirSync(cwd);
    const event = { session_id: "sample-chat", hook_event_name: hook.event, cwd, ...hook.sample };
    storeSample(data, cwd, event.session_id);
    const before = contentsUnder(folder);
    const env = { ...process.env, PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" };
    const args = runtime === "node" ? [file] : [...denoArguments(data), file];
    const options = { cwd, env, input: JSON.stringify(event) };
    const { status, stdout, stderr, error: error2 } = runProgram(pinned ?? runtime, args, options);
    if (error2)
      throw new Refusal(
        "no_program",
        `The hook could not be run: ${error2.message}. Check that ${runtime} is on your PATH.`
      );
    const context = bestEffort(() => JSON.parse(stdout).hookSpecificOutput?.additionalContext);
    const written = changesBetween(before, contentsUnder(folder));
    return { event, status, stdout, stderr, context, written };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// src/cli/codex/plugin.ts
var NAME = "intent-loop";
var PLUGIN_ID = `${NAME}@${NAME}`;
var MANIFEST = ".codex-plugin/plugin.json";
var UNBUILT_FILES = [MANIFEST, "skills/intent/SKILL.md", "dist/SHA256SUMS"];
var sha256 = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");
function shippedPlugin() {
  const root = dirname(dirname(BUNDLE));
  const found = [root, join(root, "plugins", NAME)].find((folder) => stat(join(folder, MANIFEST)));
  if (found) return found;
  const advice = "Run the command from a whole copy of the package.";
  throw new Refusal("no_package", `There is no plugin folder beside ${BUNDLE}.`, advice);
}
var sumIn = (plugin, file) => stat(join(plugin, file))?.isFile() ? sha256(join(plugin, file)) : "";
function expectedSums() {
  const plugin = shippedPlugin();
  const built = readFileSync(join(dirname(BUNDLE), "SHA256SUMS"), "utf8");
  const sums = /* @__PURE__ */ new Map();
  for (const [, sum = "", file] of built.matchAll(/^(\w{64}) {2}(.+)$/gm))
    sums.set(`dist/${file}`, sum);
  for (const file of UNBUILT_FILES) sums.set(file, sha256(join(plugin, file)));
  return sums;
}
function installedPlugins() {
  const cache = join(codexHome(), "plugins", "cache", NAME, NAME);
  return (stat(cache) ? readdirSync(cache) : []).map((version) => join(cache, version)).filter((folder) => stat(folder)?.isDirectory());
}
var readJson = (file) => bestEffort(() => JSON.parse(readFileSync(file, "utf8")));
function launchConfigOf(plugin) {
  const command2 = `${readJson(join(plugin, SERVER_FILE))?.mcpServers?.intent_loop?.command}`;
  const program = basename(command2).toLowerCase();
  const runtime = RUNTIMES.find((name) => program === name || program === `${name}.exe`);
  if (!runtime) return { runtime: "node" };
  return { runtime, pinned: isAbsolute(command2) ? command2 : void 0 };
}

// src/cli/codex/inspect.ts
function commandsFor(plugin, { event }) {
  const config3 = readJson(join(plugin, HOOKS_FILE));
  const entries = JSON.stringify(config3?.hooks?.[event] ?? "");
  const commands = entries.matchAll(/"command":("(?:[^"\\]|\\.)*")/g);
  return [...commands].map(([, command2]) => JSON.parse(command2)).join(" ; ");
}
function inspect(plugin) {
  const sums = expectedSums();
  const edition = launchConfigOf(plugin);
  const { runtime, pinned } = edition;
  const configs = launchFiles(edition, dataUnder(codexHome()));
  const problems = [];
  for (const [file, expected] of sums) {
    const sum = sumIn(plugin, file);
    if (!sum) problems.push(`${file} is missing`);
    else if (sum !== expected) problems.push(`${file} does not match the package's checksum`);
  }
  for (const [file, config3] of Object.entries(configs))
    if (JSON.stringify(readJson(join(plugin, file))) !== JSON.stringify(config3))
      problems.push(`${file} is not that of the ${runtime} edition`);
  for (const file of filesUnder(plugin))
    if (!sums.has(file) && !Object.hasOwn(configs, file))
      problems.push(`${file} is not part of the package`);
  const hooks = HOOKS.map((hook) => {
    const file = `dist/hooks/${hook.name}.mjs`;
    const path = join(plugin, file);
    const sum = sumIn(plugin, file);
    const command2 = commandsFor(plugin, hook);
    const source = sum ? readFileSync(path, "utf8") : "";
    const header = (label2) => (source.match(`\\* ${label2}: +(.*(?:
 \\* {2,}.*)*)`)?.[1] ?? "").replace(/\n \* +/g, " ");
    const imports = source.matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g);
    const ok = sum === sums.get(file) && command2 === hookCommand(edition, hook);
    const effects = { reads: header("Reads"), writes: header("Writes"), never: header("Never") };
    return {
      event: hook.event,
      command: command2,
      path,
      sha256: sum,
      lines: source.split("\n").length - 1,
      imports: [...new Set(Array.from(imports, ([, name]) => name))],
      ...effects,
      ok
    };
  });
  return { path: plugin, runtime, pinned, hooks, problems };
}

// src/cli/commands/audit.ts
var REMEDY = "Run `intent-loop install` to put this package's files in place, then review the hooks again in /hooks.";
var mismatch = (message) => new Refusal("mismatch", message);
function printInspection({ path, runtime, pinned, hooks, problems }) {
  const edition = `Intent Loop ${basename(path)}, ${runtime} edition`;
  say(`${edition}, checked against package ${"0.3.0"}`, "bold");
  if (pinned) say(`It runs ${pinned}. Check that this is your own ${runtime}.`, "bold");
  for (const { event, ok, command: command2, path: path2, sha256: sha2562, lines, imports, ...header } of hooks) {
    say(`
${event}: ${ok ? "matches" : "MISMATCH"}`, ok ? "green" : "red");
    const facts = { command: command2, path: path2, "SHA-256": sha2562, lines, imports: imports.join(", ") };
    const rows = ok ? { ...facts, ...header } : facts;
    for (const [name, value] of Object.entries(rows)) say(`  ${name.padEnd(8)} ${value}`);
  }
  say();
  for (const problem2 of problems) say(`MISMATCH: ${problem2}`, "red");
  if (problems.length) say(REMEDY);
  else say("Every installed file matches the package, the server and the Skill included.");
  if (path === shippedPlugin())
    say(
      "This command is the installed copy, so it checked itself. Run it from the package that you reviewed."
    );
}
function saySection(heading2, body) {
  say(heading2, "bold");
  say(body.endsWith("\n") ? body : `${body}
`);
}
function showDryRun({ hooks, runtime, pinned }, name, json) {
  const hook = HOOKS.find(
    (each) => [each.name, each.event.toLowerCase()].includes(name.toLowerCase().replace(/\.mjs$/, ""))
  );
  const report3 = hooks.find(({ event: event2 }) => event2 === hook?.event);
  if (!hook || !report3)
    throw misuse(`--dry-run takes one of: ${HOOKS.map((each) => each.name).join(", ")}.`);
  if (!report3.ok)
    throw mismatch(`${report3.path} does not match the package, so it was not run. ${REMEDY}`);
  const run = dryRun(report3.path, hook, { runtime, pinned });
  if (json) {
    sayJson(run);
    return;
  }
  const { event, status, stdout, stderr, context, written } = run;
  const setting = `${hook.event} on ${runtime}, with sample items in a temporary data folder.`;
  saySection(`${setting} Event:`, JSON.stringify(event));
  saySection(`Output (exit ${status}, ${stderr ? "with" : "nothing on"} stderr):`, stdout + stderr);
  if (context) saySection("So the model would be given:", context);
  for (const { path, bytes, content } of written)
    saySection(`Wrote ${path} (${bytes} bytes):`, content);
}
var audit = {
  name: "audit",
  usage: "[--dry-run HOOK]",
  summary: "Check the installed hooks against this package's checksums",
  details: "It exits with 1 if any installed file differs.",
  flags: {
    "dry-run HOOK": "Run one hook, such as stop, on a sample event and sample items; show its output and every byte written",
    ...JSON_FLAG
  },
  example: "audit --dry-run user-prompt-submit",
  run(_, options) {
    const inspections = installedPlugins().map(inspect);
    const newest = inspections.at(-1);
    if (!newest)
      throw new Refusal(
        "not_installed",
        `Intent Loop is not installed in ${codexHome()}. Run \`intent-loop install\`.`
      );
    const problems = inspections.flatMap((inspection) => inspection.problems);
    if (options["dry-run"]) showDryRun(newest, options["dry-run"], !!options.json);
    else if (options.json) sayJson({ ok: !problems.length, ...newest, problems });
    else inspections.forEach(printInspection);
    if (options["dry-run"] && problems.length)
      throw mismatch("Other installed files differ from the package. Run `intent-loop audit`.");
    return problems.length ? EXIT.problem : 0;
  }
};

// src/operations/items/set-commands.ts
var setCommand = (writer, id, command2) => editList(writer, listIdOf(id), (list3) => ({ list: withCommand(list3, id, command2) }));
function storeRun(writer, task, run) {
  editList(writer, task ?? "p", (list3) => {
    const isGone = listIdOf(run.id) === list3.id && !list3.items.some(({ id }) => id === run.id);
    return { list: isGone ? list3 : withRun(list3, run) };
  });
}

// src/cli/check/from-file.ts
var subjectsInFile = (_) => [];

// src/cli/check/git.ts
function topOf(folder) {
  const isTop = [".git/HEAD", ".jj/repo"].some((sign) => existsSync(`${folder}/${sign}`));
  if (isTop || stat(`${folder}/.git`)?.isFile()) return folder;
  return folder === dirname(folder) ? void 0 : topOf(dirname(folder));
}
function git(top, ...args) {
  const program = findProgram("git", process.env.PATH || "/usr/bin:/bin");
  if (!program) throw fault("ENOENT");
  const output = execFileSync(program, ["--no-optional-locks", ...args], {
    cwd: top,
    encoding: "utf8",
    maxBuffer: Number.MAX_SAFE_INTEGER,
    stdio: ["ignore", "pipe", "ignore"]
  });
  return output.split("\0").filter(Boolean);
}

// src/cli/check/run-command.ts
var KEPT = { characters: 8e3, lines: 20 };
var LAST_OUTPUT_MS = 500;
var SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
var NOT_FOUND = IS_WINDOWS ? 9009 : 127;
function endAll({ pid }) {
  if (!pid) return;
  if (IS_WINDOWS) runProgram("taskkill", ["/pid", `${pid}`, "/t", "/f"]);
  else bestEffort(() => process.kill(-pid, "SIGKILL"));
}
function endingOf(status, signal) {
  if (status === null) return { result: "broken", note: `Ended by ${signal}` };
  const hint = status === NOT_FOUND ? ": a program was not found" : "";
  return { result: status === 0 ? "met" : "broken", note: `Exit status ${status}${hint}` };
}
var lastLines = (output) => output.trim() ? withoutColours(output).trimEnd().split(/\r\n|\r|\n/).slice(-KEPT.lines) : [];
async function runCommand(command2, folder, seconds) {
  let output = "";
  let ending;
  const child = spawn(command2, {
    shell: true,
    cwd: folder,
    detached: !IS_WINDOWS,
    stdio: ["ignore", "pipe", "pipe"]
  });
  const streams = [child.stdout, child.stderr];
  for (const stream of streams)
    stream.setEncoding("utf8").on("data", (text2) => {
      output = (output + text2).slice(-KEPT.characters);
    });
  const stop = (result, note) => {
    ending ??= { result, note };
    endAll(child);
  };
  const interrupt = () => stop("unknown", "Interrupted");
  for (const signal of SIGNALS) bestEffort(() => process.on(signal, interrupt));
  let timer = setTimeout(() => stop("broken", `Timed out after ${seconds} s`), seconds * 1e3);
  await new Promise((done) => {
    child.on("close", () => done());
    child.on("error", (error2) => {
      stop("broken", `It could not be started (${codeOf(error2)})`);
      done();
    });
    child.on("exit", (status, signal) => {
      ending ??= endingOf(status, signal);
      if (!IS_WINDOWS) endAll(child);
      clearTimeout(timer);
      timer = setTimeout(done, LAST_OUTPUT_MS);
    });
  });
  clearTimeout(timer);
  for (const signal of SIGNALS) bestEffort(() => process.off(signal, interrupt));
  for (const stream of streams) stream.destroy();
  return { ...ending, output: lastLines(output) };
}

// src/cli/check/verdict.ts
var STYLES2 = {
  met: "green",
  broken: "red",
  unknown: "bold",
  unchecked: "dim"
};
var INDENT = " ".repeat(11);
function verdictOn({ claim, ...subject }, ran) {
  if (!ran)
    return {
      ...subject,
      ...claim ? { ...showCheck(claim), by: "agent" } : { result: "unchecked" }
    };
  const output = ran.result === "met" ? void 0 : ran.output.join("\n");
  return { ...subject, ...ran, by: "command", stale: false, at: Date.now(), output };
}
function print(verdict, { claim }) {
  const { id, result, by, command: command2, note, output, stale } = verdict;
  const label2 = stale && result === "met" ? "stale" : result;
  say(
    `${label2.padEnd(INDENT.length)}${id} ${wording(verdict)}`,
    stale && label2 === "stale" ? "bold" : STYLES2[result]
  );
  if (by === "command") say(`${INDENT}$ ${command2} (${note})`, "dim");
  else if (claim) say(`${INDENT}${describeCheck(showCheck(claim))}`, "dim");
  sayAll(
    output ? output.split("\n").map((line) => `${INDENT}| ${line.replaceAll("	", "  ")}`) : []
  );
}
function countsOf(verdicts) {
  const count = (result) => verdicts.filter((verdict) => verdict.result === result).length;
  return {
    met: count("met"),
    broken: count("broken"),
    unknown: count("unknown"),
    unchecked: count("unchecked"),
    stale: verdicts.filter(({ stale }) => stale).length
  };
}
async function judge2(run, options) {
  const { heading: heading2, task, subjects, folder, seconds } = run;
  const verdicts = [];
  let isInterrupted = false;
  if (!options.json) say(heading2, "bold");
  for (const [at, subject] of subjects.entries()) {
    const { id, command: command2 } = subject;
    let ran;
    if (command2 && !isInterrupted) {
      showStep(`Running ${id} (${at + 1} of ${subjects.length})`);
      ran = await runCommand(command2, folder, seconds);
      if (ran.result === "unknown") isInterrupted = true;
      else run.store?.(subject, ran);
    }
    const verdict = verdictOn(subject, ran);
    verdicts.push(verdict);
    if (!options.json) print(verdict, subject);
  }
  const counts = countsOf(verdicts);
  const { met: _, broken, ...doubts } = counts;
  const fails = broken > 0 || !!options.strict && Object.values(doubts).some(Boolean);
  if (options.json) {
    const ok = !fails && !isInterrupted;
    sayJson({
      ok,
      task: task ?? null,
      items: verdicts,
      counts,
      interrupted: isInterrupted || void 0
    });
  } else {
    const parts = Object.entries(counts).flatMap(
      ([name, count]) => count ? `${count} ${name}` : []
    );
    const total = `${isInterrupted ? "Interrupted. " : ""}${plural(verdicts.length, "item")}`;
    say(`
${total}${parts.length ? `: ${parts.join(", ")}` : ""}.`, fails ? "red" : "bold");
  }
  if (isInterrupted) return EXIT.interrupted;
  return fails ? EXIT.problem : 0;
}

// src/cli/check/fingerprint.ts
var MOST_BYTES_READ = 5e7;
var FIELDS_BEFORE_PATH = { "1": 8, u: 10, "?": 1 };
function readStatus(top) {
  const flags = ["--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const lines = git(top, "status", "--porcelain=v2", "-z", ...flags, "--ignore-submodules=none");
  const pathIn = (line) => line.split(" ").slice(FIELDS_BEFORE_PATH[line.charAt(0)]).join(" ").replace(/\/$/, "");
  return {
    commit: lines[0]?.match(/^# branch\.oid ([\da-f]+)$/)?.[1],
    paths: lines.filter((line) => !line.startsWith("#")).map(pathIn)
  };
}
function contentOf(path, key) {
  const found = bestEffort(() => lstatSync(path));
  if (!found) return "gone";
  if (found.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  if (found.isDirectory()) {
    const isRepository = bestEffort(() => lstatSync(`${path}/.git`));
    return isRepository ? JSON.stringify(fingerprintOf(path, readStatus(path), key)) : "gone";
  }
  if (!found.isFile() || found.size > MOST_BYTES_READ) return `${found.size} ${found.ctimeMs}`;
  const isProgram = found.mode & 64;
  return `${isProgram} ${createHash("sha256").update(readFileSync(path)).digest("hex")}`;
}
function fingerprintOf(top, status, key, { commit } = status) {
  const listing = commit ? ["diff-tree", "-r", "--no-renames", "--name-only", "-z", commit] : ["ls-tree", "-r", "--name-only", "-z"];
  const committed2 = commit === status.commit ? [] : git(top, ...listing, "HEAD");
  const paths = [.../* @__PURE__ */ new Set([...status.paths, ...committed2])].sort();
  const contents = paths.map((path) => [path, contentOf(`${top}/${path}`, key)]);
  return { commit, changes: hmac(key, JSON.stringify(contents)) };
}

// src/cli/check/last-change.ts
var SAME_MOMENT_MS = 50;
var statOf = (path) => bestEffort(() => lstatSync(path));
var parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
function emptyFolders(top, path) {
  const entries = bestEffort(() => readdirSync(`${top}/${path}`, { withFileTypes: true })) ?? [];
  if (!entries.length) return [path];
  const folders = entries.filter((entry) => entry.isDirectory() && entry.name !== ".git");
  return folders.flatMap(({ name }) => emptyFolders(top, `${path}/${name}`));
}
function testFolder(path, isIgnored) {
  const changedAt2 = statOf(path)?.mtimeMs ?? 0;
  const arrivedSince = (name, at) => {
    const found = isIgnored(name) ? statOf(`${path}/${name}`) : void 0;
    return !!found && found.birthtimeMs > at && found.ctimeMs > changedAt2 - SAME_MOMENT_MS;
  };
  return (at) => Math.floor(changedAt2) > at && !readdirSync(path).some((name) => arrivedSince(name, at));
}
function readChanges(top) {
  const list3 = (...flags) => git(top, "ls-files", "-z", "--others", "--exclude-standard", ...flags);
  const files = new Set(list3("--cached").map((path) => path.replace(/\/$/, "")));
  const untracked = list3("--directory").filter((path) => path.endsWith("/"));
  const folders = /* @__PURE__ */ new Set([
    "",
    ...untracked.flatMap((path) => emptyFolders(top, path.slice(0, -1)))
  ]);
  const lostAFile = /* @__PURE__ */ new Set();
  const tests = [];
  let newest = 0;
  for (const file of files) {
    for (let up = parentOf(file); !folders.has(up); up = parentOf(up)) folders.add(up);
    const found = statOf(`${top}/${file}`);
    if (!found) lostAFile.add(parentOf(file));
    else if (!found.isDirectory()) newest = Math.max(newest, Math.floor(found.ctimeMs));
    else if (existsSync(`${top}/${file}/.git`)) tests.push(readChanges(`${top}/${file}`));
  }
  for (const folder of folders) {
    const isIgnored = (name) => {
      const path = folder ? `${folder}/${name}` : name;
      return !lostAFile.has(folder) && !files.has(path) && !folders.has(path);
    };
    tests.push(testFolder(`${top}/${folder}`, isIgnored));
  }
  return (at) => newest > at || tests.some((hasChanged) => hasChanged(at));
}

// src/cli/check/work.ts
var Work = class {
  workspace;
  top;
  fingerprints = /* @__PURE__ */ new Map();
  status;
  changes;
  constructor(workspace) {
    this.workspace = workspace;
    this.top = workspace.here.repository && topOf(workspace.folder);
  }
  /** Undefined outside a repository, or if git fails. */
  fingerprint(earlier) {
    const { top, fingerprints } = this;
    if (!top) return void 0;
    return bestEffort(() => {
      this.status ??= readStatus(top);
      const { commit } = earlier ?? this.status;
      const found = fingerprints.get(commit) ?? fingerprintOf(top, this.status, this.workspace.store.key, { commit });
      fingerprints.set(commit, found);
      return found;
    });
  }
  /** In doubt it is stale. Null if that cannot be told, as there is no repository. */
  isStale({ at, worktree, branch, command: command2, work }) {
    const { top } = this;
    const { here } = this.workspace;
    if (!top) return null;
    if (worktree !== here.worktree || branch && branch !== here.branch) return true;
    if (command2) return !work || this.fingerprint(work)?.changes !== work.changes;
    const hasChanged = () => {
      this.changes ??= readChanges(top);
      return this.changes(at);
    };
    return at > Date.now() || (bestEffort(hasChanged) ?? true);
  }
  /** Each item's checks, with whether they are stale. */
  checksOf(task, rules) {
    const judge3 = (check3) => check3 && { ...check3, stale: this.isStale(check3) };
    const judged = [...currentChecks(task, rules)].map(([id, { claim, run }]) => [
      id,
      { claim: judge3(claim), run: judge3(run) }
    ]);
    return new Map(judged);
  }
};

// src/cli/commands/check.ts
var SECONDS = { usual: 600, most: 86400 };
function changeCommand(given, options) {
  if (options.set && given === void 0)
    throw misuse(
      `Give the command too, in quotes: intent-loop check --set ${options.set} "npm test"`
    );
  const [id = ""] = checkIds([options.set ?? options.unset ?? ""]);
  const command2 = options.set && validate(ShellCommand, given, "The command");
  const { before, after } = setCommand(new Workspace(options).writer(), id, command2);
  const [old, item] = [findItem(before, id).command, findItem(after, id)];
  say(itemLine(item));
  if (command2) say(`  is checked by: ${command2}`);
  if (old && old !== command2) say(`  is no longer checked by: ${old}`);
  if (!old && !command2) say("  had no command.");
  sayAll(command2 ? warningOnCommand(command2) : [], "red");
}
function secondsOf({ timeout = `${SECONDS.usual}` }) {
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= SECONDS.most) return seconds;
  throw misuse(`--timeout takes a number of seconds, up to ${SECONDS.most}.`);
}
function runOfStore(options) {
  const workspace = new Workspace(options);
  const { worktree, branch } = workspace.here;
  const [task, rules] = [workspace.currentTask(options.task), readRules(workspace.here)];
  const work = new Work(workspace);
  const checks = work.checksOf(task, rules);
  const subjects = toBeJudged(task, rules).map(({ id, kind, text: text2, context, command: command2 }) => {
    return { id, kind, text: text2, context, command: command2, claim: command2 ? void 0 : checks.get(id)?.claim };
  });
  const ranOn = subjects.some(({ command: command2 }) => command2) ? work.fingerprint() : void 0;
  return {
    heading: task ? `Task ${taskName(task)}, and the project rules` : "The project rules",
    task: task && { id: task.id, title: task.title },
    subjects,
    store({ id, command: command2 = "" }, { result, note }) {
      const run = { id, result, note, at: Date.now(), worktree, branch, work: ranOn };
      const write2 = () => storeRun(workspace.writer(), task?.id, { ...run, command: commandMark(command2) });
      for (const warning of warningFrom(`The result for ${id} was not stored.`, write2))
        complain(warning);
    }
  };
}
var check2 = {
  name: "check",
  usage: "[--task ID | --file FILE] [--strict] [--json] | --set ID COMMAND | --unset ID",
  count: [0, 1],
  summary: "Run your commands, and give one verdict on a task and the rules",
  details: `A command runs in the worktree's top folder, with no input. Exit status 0 means met.
An item without one counts as the agent last found it. It exits with 1 if anything is broken.`,
  flags: {
    "task ID": "This task (default: the one used last)",
    "file FILE": "Run the commands in an exported file, with no store. Read it first",
    strict: "Also exit with 1 for what is unchecked, unknown or stale",
    "timeout SECONDS": `End a command and its children after this long (default: ${SECONDS.usual})`,
    "set ID": "Give this item the shell command that follows, in quotes",
    "unset ID": "Take its command away",
    ...JSON_FLAG,
    "dir DIR": "Check the worktree of this folder (default: the current one)",
    ...DATA_FLAG
  },
  example: 'check --set t1.2 "npm test -- invoice"',
  run([command2], options) {
    atMostOne(options, "set", "unset", "file", "task");
    if (command2 !== void 0 && !options.set)
      throw misuse("Name a task with --task, or give a command with --set ID COMMAND.");
    if (options.set || options.unset) {
      for (const flag of ["strict", "timeout", "json"]) atMostOne(options, "set", "unset", flag);
      return changeCommand(command2, options);
    }
    const [seconds, start] = [secondsOf(options), folderOf(options)];
    const run = options.file ? { heading: options.file, subjects: subjectsInFile(options.file) } : runOfStore(options);
    if (!run.subjects.some((subject) => subject.command))
      complain('No item has a command. To give one: intent-loop check --set ID "COMMAND"');
    return judge2({ ...run, folder: topOf(start) ?? start, seconds }, options);
  }
};

// src/cli/commands/close-and-rename.ts
function closeIdle(workspace) {
  const activity = workspace.activity();
  const contents = workspace.contents();
  const idle = contents.tasks.filter((task) => task.status === "open" && activity.isIdle(task));
  const ids = idle.map(({ id }) => id);
  if (ids.length) closeTasks(workspace.writer(), withProgress("Closing", ids));
  sayAll(idle.map((task) => `Closed ${taskName(task)}.`));
  const undo = idle.length ? " `intent-loop reopen TASK` brings one back." : "";
  say(`${plural(idle.length, "task")} had been idle for ${IDLE_DAYS} days.${undo}`);
  return reportProblems(contents);
}
function sayResults(workspace, task, rules) {
  const checks = new Work(workspace).checksOf(task, rules);
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const byCommand = broken.filter((id) => decisive(checks.get(id))?.command);
  const byAgent = broken.filter((id) => !byCommand.includes(id));
  const evidence = `\`intent-loop show ${task.id}\` has its evidence.`;
  if (byCommand.length) say(`Broken, by your command: ${byCommand.join(", ")}.`, "red");
  if (byAgent.length) say(`The agent found broken: ${byAgent.join(", ")}. ${evidence}`, "red");
  if (stale.length) say(`Checked, but stale: ${stale.join(", ")}.`);
  if (unchecked.length) say(`Not checked: ${unchecked.join(", ")}.`);
}
var close = {
  name: "close",
  usage: "[TASK | --idle]",
  count: [0, 1],
  summary: "Close a task, so that it is no longer restored or offered",
  flags: {
    "task ID": "The same as TASK (default: the only open one)",
    idle: `Every task that has not been used for ${IDLE_DAYS} days`,
    ...WHERE_FLAGS
  },
  example: "close t1",
  run([id], given) {
    const options = { ...given, task: id ?? given.task };
    atMostOne(options, "task", "idle");
    const workspace = new Workspace(options);
    if (given.idle) return closeIdle(workspace);
    const chosen = workspace.onlyTask(options.task);
    if (!chosen)
      throw new Refusal(
        "no_task",
        "No task is open here. `intent-loop show --history` lists the closed ones."
      );
    const [closed] = closeTasks(workspace.writer(), [chosen.id]);
    const { written, rules, warnings } = closed;
    const name = taskName(chosen);
    say(chosen.status === "closed" ? `${name} was closed already.` : `Closed ${name}.`);
    sayAll(openCriteria(written.after).map((item) => `Still open: ${itemLine(item)}`));
    sayResults(workspace, written.after, rules);
    const standing = idsOf(standingIn(written.after)).join(", ");
    if (standing)
      say(`Still standing, for later chats: ${standing}. To make them rules: intent-loop promote`);
    sayAll(warnings, "dim");
    return 0;
  }
};
var rename = {
  name: "rename",
  usage: "TASK TITLE",
  count: [2, 2],
  summary: "Give a task another title",
  flags: WHERE_FLAGS,
  example: 'rename t1 "Billing migration"',
  run([id = "", given = ""], options) {
    const title = checkTitle(given);
    const { after } = renameTask(new Workspace(options).writer(), checkTaskId(id), title);
    say(`Renamed to ${taskName(after)}.`);
    sayAll(maskingWarnings([title]), "dim");
  }
};

// src/operations/maintenance/settings.ts
var SETTINGS = { track: ["asked", "always"], notices: ["on", "off"] };
function readSettings(data) {
  const { track = "asked", notices = "on" } = get(storedSettings(data)) ?? {};
  return { track, notices };
}
var isSet = (data, key) => get(storedSettings(data))?.[key] !== void 0;
function checkSetting(key, value) {
  if (!Object.hasOwn(SETTINGS, key)) {
    throw new Refusal("bad_arguments", `The settings are ${Object.keys(SETTINGS).join(" and ")}.`);
  }
  const values = SETTINGS[key];
  if (value !== void 0 && !values.includes(value))
    throw badArguments(`${key} takes ${values.join(" or ")}.`);
  return key;
}
function changeSetting(data, key, value) {
  update(storedSettings(data), (old) => old?.[key] === value ? old : { ...old, [key]: value });
}

// src/cli/commands/config.ts
var RESTART = "Restart Codex, its background server too: a running one keeps the old setting for up to 30 minutes.";
var config = {
  name: "config",
  usage: "[KEY [VALUE]]",
  count: [0, 2],
  summary: "Show or change a setting, for all projects",
  details: [
    "track    asked: the model starts a task when you ask. always: at your first lasting requirement",
    "notices  on or off: the lines that say what was recorded or restored"
  ].join("\n"),
  flags: { ...JSON_FLAG, ...DATA_FLAG },
  example: "config track always",
  run([given, value], options) {
    const data = dataOf(options);
    const key = given === void 0 ? void 0 : checkSetting(given, value);
    if (value || !isUnused(data)) openStore(data);
    if (key && value) changeSetting(data, key, value);
    const settings = readSettings(data);
    if (options.json) return sayJson(settings);
    for (const name of key ? [key] : Object.keys(SETTINGS))
      say(`${name} ${settings[name]}`);
    if (key === "track" && value) say(RESTART, "dim");
  }
};

// src/operations/maintenance/examine.ts
function allValues(data) {
  const ofProject = (here) => [
    storedRules(here),
    storedOwner(here),
    ...taskIds(here).map((id) => storedTask(here, id))
  ];
  const all = [
    storedSettings(data),
    ...chatIds(data).map((chat) => storedChat(data, chat)),
    ...placeHashes(data).map((hash) => storedPlace(data, hash)),
    ...projectIds(data).flatMap((project) => ofProject({ data, project }))
  ];
  return all.filter(({ folder }) => stat(folder)?.isDirectory());
}
function isLost({ folder }) {
  const isOurFile = (name) => OUR_NAMES.numbered.test(name) || OUR_NAMES.unpublished.test(name);
  return /\/(?:rules|t\d+)$/.test(folder) && !namesIn(folder).some(isOurFile);
}
function read(stored) {
  get(stored);
  if (!isLost(stored)) return;
  throw new Refusal(
    "damaged",
    `${stored.folder} has lost its file.`,
    "Copy that folder's files from a backup into place, or run `intent-loop doctor --set-aside` to go on without it."
  );
}
function setAside(stored) {
  const { data, folder } = stored;
  const newest = newestNumber(folder);
  const older = keys(folder, OUR_NAMES.numbered).map((name) => Number.parseInt(name, 10)).filter((number2) => number2 < newest);
  const valueIn = (number2) => bestEffort(() => decode(readFileSync(numberedFile(folder, number2), "utf8"), number2, stored));
  const sound = older.sort((a, b) => b - a).find((number2) => valueIn(number2) !== void 0);
  if (!publish(data, folder, newest + 1, encode(sound && valueIn(sound), stored)))
    throw notSaved(data, fault("EEXIST"));
  if (!newest) return `the loss of ${folder} was accepted`;
  const kept = `${folder}/${newest}.damaged`;
  renameSync(numberedFile(folder, newest), kept);
  const inForce = sound ? `, and the older ${sound}.jsonl is in force again` : "";
  return `damaged data was set aside as ${kept}${inForce}`;
}
function setStoreAside(data) {
  const kept = `${data}/set-aside-${Date.now()}`;
  mkdirSync(kept, { mode: OWNER_ONLY.folder });
  for (const path of [storeFolder(data), keyFile(data)].filter((each) => stat(each)))
    renameSync(path, kept + path.slice(data.length));
  return `damaged data was set aside as ${kept}`;
}
function tryWriting(data) {
  const name = `${data}/probe-${randomBytes(8).toString("hex")}`;
  try {
    writePrivate(`${name}a.tmp`, "probe");
    linkSync(`${name}a.tmp`, `${name}b.tmp`);
  } catch (error2) {
    throw notSaved(data, error2);
  } finally {
    for (const end of "ab") bestEffort(() => removeFile(`${name}${end}.tmp`));
  }
}
function examineStore(data, repair) {
  const result = { values: 0, problems: [], repairs: [] };
  if (repair) requireCurrentPlugin(data);
  const examine3 = (subject, look, mend) => {
    const found = orRefusal(() => look(subject));
    if (repair && mend && isRefusal(found, "damaged")) result.repairs.push(mend(subject));
    else if (found instanceof Refusal) result.problems.push(found);
  };
  examine3(data, openStore, setStoreAside);
  if (!result.problems.length && !result.repairs.length) {
    const values = allValues(data);
    for (const each of withProgress("Checking the store", values)) examine3(each, read, setAside);
    examine3(data, tryWriting);
    result.values = values.length;
  }
  if (result.repairs.length) removeOurs(failuresFolder(data), [OUR_NAMES.failure]);
  return result;
}
function openToOthers(data) {
  const isOpen2 = (path) => (stat(path)?.mode ?? 0) % 64 !== 0;
  if (process.platform === "win32") return [];
  return [data, keyFile(data), storeFolder(data), logsFolder(data)].filter(isOpen2);
}
function lastEvents(data) {
  const last = /* @__PURE__ */ new Map();
  const logs = bestEffort(() => pathsIn(logsFolder(data), OUR_NAMES.log)) ?? [];
  for (const file of withProgress("Reading logs", logs)) {
    const entries = bestEffort(() => readEntries(file)) ?? [];
    for (const { kind, at } of entries) last.set(kind, Math.max(at, last.get(kind) ?? 0));
  }
  return last;
}
function lastFailure(data, hook) {
  return bestEffort(() => JSON.parse(readFileSync(failureFile(data, hook), "utf8")));
}

// src/cli/doctor/finding.ts
function fine(check3, detail, remedy) {
  return { check: check3, ok: true, detail, remedy };
}
function problem(check3, detail, remedy) {
  return { check: check3, ok: false, detail, remedy };
}

// src/cli/doctor/check-hook-runs.ts
var CLEARS = "This clears when the hook next succeeds.";
var BAD_EVENT = "Codex sent an event that the hook could not read. If it recurs, upgrade Intent Loop.";
var REMEDIES = {
  NEWER_FORMAT: "The data is from a newer Intent Loop: upgrade.",
  ERR_INVALID_ARG_TYPE: BAD_EVENT,
  SyntaxError: `If no store problem is listed: ${BAD_EVENT}`,
  ENOSPC: "Free some disk space."
};
var time = (at) => new Date(at).toJSON() ?? "at an unknown time";
function checkHookRuns(data) {
  const runs = lastEvents(data);
  return HOOKS.map(({ event, trace }) => {
    const check3 = `${event} runs`;
    const ran = runs.get(trace);
    const failure = lastFailure(data, event);
    const lastRun = ran && `last ran ${time(ran)}`;
    const lastFault = failure && `last failed ${time(failure.at)} (${failure.code})`;
    const detail = [lastRun, lastFault].filter(Boolean).join("; ");
    if (!failure || (ran ?? 0) > failure.at) return fine(check3, detail || "has not run yet");
    const remedy = REMEDIES[failure.code] ?? "Fix any store problem listed here, and check that the chat's folder exists.";
    return problem(check3, detail, `${remedy} ${CLEARS}`);
  });
}
function checkServerFailure(data) {
  const failure = lastFailure(data, "Server");
  if (!failure) return [];
  const detail = `a tool call failed unexpectedly at ${time(failure.at)} (${failure.code})`;
  return [fine("server", detail, "If it recurs, report it with this code.")];
}

// src/cli/codex/codex.ts

// src/base/framing.ts
var MESSAGE_LIMIT = { bytes: 1024 * 1024, depth: 32 };
var EDGE_BYTES = 128;
var NEWLINE = 10;
function nestsTooDeep(json) {
  let depth = 0;
  let quoted2 = false;
  for (let at = 0; at < json.length && depth <= MESSAGE_LIMIT.depth; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') quoted2 = !quoted2;
    else if (!quoted2 && (char === "{" || char === "[")) depth++;
    else if (!quoted2 && (char === "}" || char === "]")) depth--;
  }
  return depth > MESSAGE_LIMIT.depth;
}
function idAtEdge(start, end) {
  const id = '"id": ?(0|-?[1-9]\\d{0,14}|"[\\w.:-]{1,64}")';
  const match2 = start.match(`^\\{(?:"jsonrpc": ?"2\\.0", ?)?${id},`) ?? end.match(`, ?${id}(?:, ?"jsonrpc": ?"2\\.0")?\\}\\s*$`);
  return match2 ? JSON.parse(match2[1]) : null;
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
    line = "";
    tail = "";
    bytes = 0;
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

// src/cli/codex/codex.ts
var environment = () => process.env.CODEX_HOME ? { ...process.env, CODEX_HOME: codexHome() } : process.env;
var failed = (command2, problem2) => new Refusal("codex_failed", `\`codex ${command2}\` ${problem2}`);
function codex(args, cwd) {
  showStep(`Running codex ${args.slice(0, 3).join(" ")}`);
  const { status, stdout, stderr, error: error2 } = runProgram("codex", args, { cwd, env: environment() });
  if (status === 0) return stdout;
  const cause = error2 ? `${error2.message}. Check that the Codex CLI is installed and on your PATH.` : stderr.trim();
  throw failed(args.join(" "), `failed: ${cause}`);
}
function installedPlugin() {
  const args = ["plugin", "list", "--marketplace", NAME, "--json"];
  const output = codex(args);
  const listing = bestEffort(() => JSON.parse(output));
  if (listing) return listing.installed.find(({ pluginId }) => pluginId === PLUGIN_ID);
  throw failed(args.join(" "), `did not print JSON. Upgrade Codex to ${LEAST.codex} or later.`);
}
function removeMarketplace() {
  try {
    codex(["plugin", "marketplace", "remove", NAME]);
    return true;
  } catch (error2) {
    if (/not configured|not found|not installed/i.test(error2.message)) return false;
    throw error2;
  }
}
async function listHooks() {
  showStep("Asking Codex about the hooks");
  const { command: command2, args, options } = launchOf("codex", ["app-server"], environment());
  const child = spawn2(command2, args, {
    ...options,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: TIMEOUT_MS
  });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}
`);
  let hooks;
  const feed = createFramer((frame) => {
    const { id, result } = "message" in frame && frame.message || {};
    if (id === "start") {
      send({ method: "initialized" });
      send({ id: "hooks", method: "hooks/list", params: { cwds: [process.cwd()] } });
    } else if (id === "hooks") {
      hooks = result?.data?.flatMap((entry) => entry.hooks);
      child.stdin.end();
    }
  });
  child.stdout.on("data", feed);
  child.stdin.on("error", () => {
  });
  const clientInfo = { name: NAME, version: "0.3.0" };
  const capabilities = { experimentalApi: true };
  send({ id: "start", method: "initialize", params: { clientInfo, capabilities } });
  await new Promise((done) => child.on("error", done).on("close", done));
  if (!hooks) throw failed("app-server", "did not list the hooks.");
  return hooks.filter(({ pluginId }) => pluginId === PLUGIN_ID);
}

// src/cli/codex/desktop.ts
var PIN_ADVICE = "If you start Codex that way, run `intent-loop install --pin`.";
var WINDOWS_ENVIRONMENTS = [
  "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment",
  "HKCU\\Environment"
];
function desktopPath() {
  if (process.platform === "darwin") return "/usr/bin:/bin:/usr/sbin:/sbin";
  if (!IS_WINDOWS) return "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/snap/bin";
  const pathIn = (key) => runProgram("reg", ["query", key, "/v", "Path"]).stdout?.match(/REG_\w+\s+(.+)/)?.[1]?.trim() ?? "";
  return WINDOWS_ENVIRONMENTS.map(pathIn).join(";").replace(/%(\w+)%/g, (all, name) => process.env[name] ?? all);
}
function desktopProblem(runtime) {
  const found = findProgram(runtime, desktopPath());
  const version = found && versionOf(found);
  if (isAtLeast(version, LEAST[runtime])) return void 0;
  const lack = version ? `would find ${runtime} ${version}, which is too old` : `may not find ${runtime}`;
  return `An app that is started from the desktop ${lack}`;
}
function shortPath(path) {
  const args = ["/d", "/s", "/c", '"for %I in ("%INTENT_LOOP_PROGRAM%") do @echo %~sI"'];
  const options = {
    env: { ...process.env, INTENT_LOOP_PROGRAM: path },
    windowsVerbatimArguments: true,
    encoding: "utf8"
  };
  return spawnSync2(process.env.ComSpec ?? "cmd.exe", args, options).stdout?.trim() || path;
}
function pathToPin(runtime) {
  const found = findProgram(runtime);
  const path = join(realPath(dirname(found)), basename(found));
  if (!IS_WINDOWS) return path;
  const plain = [path, shortPath(path)].find((each) => /^[\p{L}\d_.:~\\-]+\.exe$/iu.test(each));
  if (plain) return plain;
  throw new Refusal(
    "bad_path",
    `${path} cannot be pinned, as Codex's shell would need it quoted. Nothing was changed.`,
    "Add its folder to Path in Windows' environment variables instead."
  );
}

// src/cli/doctor/check-setup.ts
var REINSTALL = "Run `intent-loop install`.";
var REMEDIES2 = {
  unlisted: `${REINSTALL} Check that hooks are not turned off in Codex's config.toml.`,
  untrusted: "Start Codex and review the hooks in /hooks. Until then, Codex skips them.",
  disabled: `Enable it in /plugins, or set enabled = true under [plugins."${PLUGIN_ID}"] in config.toml.`
};
function checkProgram(check3, program, alternative = "") {
  const version = versionOf(program);
  if (isAtLeast(version, LEAST[program])) return fine(check3, `${program} ${version}`);
  const detail = version ? `${program} ${version} is too old` : `${program} is not on PATH`;
  const remedy = `Install ${program} ${LEAST[program]} or later and put it on the PATH that Codex starts with${alternative}.`;
  return problem(check3, detail, remedy);
}
function checkTrust(event, hooks) {
  const check3 = `${event} trust`;
  const hook = hooks.find(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  if (!hook) return problem(check3, "Codex does not list this hook", REMEDIES2.unlisted);
  if (!hook.enabled) return problem(check3, "turned off", "Start Codex and turn it on in /hooks.");
  const status = hook.trustStatus;
  if (status === "trusted" || status === "managed") {
    const caveat = "this Codex does not notice changed files: check them with `intent-loop audit`";
    return fine(check3, hook.currentHash.includes("/") ? status : `${status} (${caveat})`);
  }
  const modified = "modified: the plugin changed since you trusted it, as in any upgrade";
  return problem(check3, status === "modified" ? modified : status, REMEDIES2.untrusted);
}
async function checkPlugin() {
  const plugin = installedPlugin();
  if (!plugin) return [problem("plugin", "not installed", REINSTALL)];
  if (!plugin.enabled) return [problem("plugin", "installed, but disabled", REMEDIES2.disabled)];
  const hooks = await listHooks();
  const trust = HOOKS.map(({ event }) => checkTrust(event, hooks));
  return [fine("plugin", `${plugin.version}, installed and enabled`), ...trust];
}
function checkRuntime({ runtime, pinned }) {
  if (pinned) {
    const version = versionOf(pinned);
    if (isAtLeast(version, LEAST[runtime]))
      return [fine("runtime", `${runtime} ${version}, pinned at ${pinned}`)];
    const detail = `the pinned ${pinned} ${version ? `is ${version}, which is too old` : "does not run"}`;
    const remedy = `Install ${runtime} ${LEAST[runtime]} or later, then run \`intent-loop install --pin\`.`;
    return [problem("runtime", detail, remedy)];
  }
  const alternative = `, or switch with \`intent-loop install --runtime ${runtime === "node" ? "deno" : "node"}\``;
  const onPath = checkProgram("runtime", runtime, alternative);
  const lack = onPath.ok && desktopProblem(runtime);
  return lack ? [onPath, fine("desktop", lack, PIN_ADVICE)] : [onPath];
}
function checkDataFolder(plugin) {
  const data = dataUnder(codexHome());
  const usualHome = join(userHome(), ".codex");
  const guessed = dataOfInstalled(realPath(join(plugin, "dist", "server.mjs")), usualHome) ?? dataUnder(usualHome);
  if (realPath(guessed) === realPath(data)) return [];
  const server = JSON.stringify(readJson(join(plugin, SERVER_FILE)) ?? "");
  const split = `the hooks use ${data}, but the server uses ${guessed}`;
  if (!/CODEX_HOME|PLUGIN_DATA/.test(server)) return [problem("data folder", split, REINSTALL)];
  if (bestEffort(() => isUnused(guessed)) ?? true) return [];
  const remedy = `If items are missing, run in their project: intent-loop export --data "${guessed}" | intent-loop import --yes -`;
  return [fine("data folder", `an earlier server may have stored items in ${guessed}`, remedy)];
}
async function checkSetup() {
  const plugin = installedPlugins().at(-1);
  const local = [
    ...checkRuntime(plugin ? launchConfigOf(plugin) : { runtime: "node" }),
    ...plugin ? checkDataFolder(plugin) : []
  ];
  const codex2 = checkProgram("codex", "codex");
  if (!codex2.ok) return [...local, codex2];
  const failed2 = (error2) => [
    problem("plugin", error2.message, `Check that \`codex\` starts. Then: ${REINSTALL}`)
  ];
  return [...local, codex2, ...await checkPlugin().catch(failed2)];
}

// src/core/items/match-file.ts
var LIKENESS = 0.5;
var MOST_PAIRS = 25e4;
var statusOf = ({ item, ticked }) => ticked && canBeDone(item.kind) ? "done" : "open";
var isOfFirstRelease = ({ history }) => history[0]?.rev === void 0;
var wordsOf = (text2) => new Set(text2.toLowerCase().match(/[\p{L}\d]+/gu));
function likeness(a, b) {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word));
  return shared.length / Math.max(first.size, second.size, 1);
}
function mostAlike(items, text2) {
  const scored = items.map((item) => ({ item, score: likeness(item.text, text2) }));
  return scored.filter(({ score }) => score >= LIKENESS).sort((a, b) => b.score - a.score)[0]?.item;
}
function marksIn(list3, source, statements) {
  const old = list3.items.filter(({ sources }) => sources?.some((mark) => mark === source.oldId));
  const isRelated = !statements.length || old.length * statements.length > MOST_PAIRS || statements.some(({ item }) => mostAlike(old, item.text));
  return marksOf(source).filter((mark) => isRelated || mark !== source.oldId);
}
var isOnlyFrom = (item, marks) => !!item.sources?.every((mark) => marks.includes(mark));
function finder(list3, key) {
  const spellings = list3.items.flatMap((item) => {
    if (!item.exact) return [{ item, as: item }];
    const masked = maskItem(item);
    return [item, { ...item, ...statementOf(masked, key), why: masked.why }].map((as) => ({
      item,
      as
    }));
  });
  const byText = groupBy(spellings, ({ as }) => [comparable(as.text)]);
  return ({ item: given }) => (byText.get(comparable(given.text)) ?? []).filter(({ as }) => isSameStatement(as, { ...statementOf(given, key), amends: as.amends })).map(({ item, as }) => ({ item, hasReason: (as.why ?? "") === (given.why ?? "") })).sort((a, b) => Number(b.hasReason) - Number(a.hasReason));
}
function findRepeats(statements) {
  const identityOf = ({ item, base: base2 }) => comparable(
    JSON.stringify([item.kind, item.text, item.context, item.original, base2 && identityOf(base2)])
  );
  const groups = groupBy(statements, (statement2) => [identityOf(statement2)]).values();
  return new Map(
    [...groups].flatMap(([first, ...rest]) => rest.map((each) => [each, first]))
  );
}
function match(list3, statements, { mirrors }, marks, key, needed) {
  const repeated = findRepeats(statements);
  const found = {
    kept: /* @__PURE__ */ new Map(),
    otherReason: /* @__PURE__ */ new Set(),
    endedHere: /* @__PURE__ */ new Map(),
    added: [],
    repeated
  };
  const sayingSame = finder(list3, key);
  const fromFile = new Set(list3.items.filter((it) => hasMark(it, marks)).map(({ id }) => id));
  const isEnded = (item) => item.basis === "user" && !isLive(item);
  for (const statement2 of statements.filter((each) => !repeated.has(each))) {
    const base2 = statement2.base && (repeated.get(statement2.base) ?? statement2.base);
    const baseId = base2 && (found.kept.get(base2) ?? found.endedHere.get(base2))?.id;
    const isInPlace = ({ amends }) => base2 ? !!baseId && amends === baseId : !(mirrors && amends && fromFile.has(amends));
    const same = sayingSame(statement2);
    const inPlace = same.filter(({ item }) => isInPlace(item));
    const twin = inPlace.find(({ item }) => isInForce(item));
    const ended = inPlace.findLast(
      ({ item, hasReason }) => isEnded(item) && fromFile.has(item.id) && (hasReason || !twin)
    );
    if (twin && (twin.hasReason || !mirrors)) found.kept.set(statement2, twin.item);
    else if (mirrors && ended && !needed.has(statement2)) found.endedHere.set(statement2, ended.item);
    else if (!twin)
      found.added.push({ statement: statement2, revives: same.findLast(({ item }) => isEnded(item))?.item });
    else if (isOnlyFrom(twin.item, marks) || !twin.item.sources && isOfFirstRelease(twin.item))
      found.added.push({ statement: statement2, replaces: twin.item });
    else {
      found.kept.set(statement2, twin.item);
      found.otherReason.add(statement2);
    }
  }
  return found;
}
function matchAll(list3, statements, source, marks, key) {
  const found = match(list3, statements, source, marks, key, /* @__PURE__ */ new Set());
  const basesOf = ({ base: base2 }) => {
    const first = base2 && (found.repeated.get(base2) ?? base2);
    return first ? [first, ...basesOf(first)] : [];
  };
  const bases = found.added.flatMap(({ statement: statement2 }) => basesOf(statement2));
  const needed = new Set(bases.filter((base2) => found.endedHere.has(base2)));
  return needed.size ? match(list3, statements, source, marks, key, needed) : found;
}
function pairWordings(found, free, gone) {
  const candidates = gone.length * found.added.length <= MOST_PAIRS ? gone : [];
  const bare = groupBy(
    [...free].filter((item) => !item.context && isOfFirstRelease(item)),
    ({ kind, text: text2 }) => [comparable(`${kind} ${text2}`)]
  );
  const items = new Map(found.kept);
  for (const entry of found.added) {
    const { item, base: base2 } = entry.statement;
    const amended = base2 && items.get(found.repeated.get(base2) ?? base2);
    if (base2 && !amended) continue;
    const isFree = (old) => free.has(old) && old.amends === amended?.id;
    const withoutContext = item.context && bare.get(comparable(`${item.kind} ${item.text}`));
    entry.replaces ??= (withoutContext || []).find(isFree) ?? mostAlike(candidates.filter(isFree), item.text);
    if (!entry.replaces) continue;
    free.delete(entry.replaces);
    items.set(entry.statement, entry.replaces);
  }
}
function compareWithFile(list3, statements, source, marks, key) {
  const found = matchAll(list3, statements, source, marks, key);
  const taken = /* @__PURE__ */ new Set([...found.kept.values(), ...found.added.map(({ replaces }) => replaces)]);
  const free = new Set(
    list3.items.filter((it) => isInForce(it) && !taken.has(it) && !isOutsideBlock(it, source))
  );
  const gone = () => [...free].filter((item) => isOnlyFrom(item, marks));
  pairWordings(found, free, source.mirrors ? gone() : []);
  const note = noteOn(list3, source);
  const mayBeFromFile = (item) => item.sources ? hasMark(item, marksOf(source)) : isOfFirstRelease(item);
  const ticked = [...found.kept].map(([statement2, item]) => ({ item, status: statusOf(statement2) })).filter(({ item, status }) => source.mirrors && item.status !== status).filter(({ item, status }) => !note || note.ticked.includes(item.id) !== (status === "done"));
  const staying = source.mirrors ? [...free].filter((item) => !isOnlyFrom(item, marks)) : [];
  return {
    ...found,
    marks,
    gone: gone(),
    released: staying.filter((item) => hasMark(item, marks)),
    unsure: note ? [] : staying.filter((item) => !hasMark(item, marks) && mayBeFromFile(item)),
    ticked
  };
}

// src/cli/export/block.ts

// src/cli/import/decode.ts
var badFile = (problem2) => new Refusal("bad_file", `${problem2} Nothing was changed.`);
var badLine = (line, problem2) => badFile(`Line ${line} ${problem2}`);
var lineAt = (text2, at) => text2.slice(0, at).split("\n").length;
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  if (bytes[0] === 254 && bytes[1] === 255) return "utf-16be";
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity) => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (bytes.length % 2 || Math.max(zeros(0), zeros(1)) <= sample.length / 32) return "utf-8";
  return zeros(1) > zeros(0) ? "utf-16le" : "utf-16be";
}
var WINDOWS_PUNCTUATION = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
var NOT_WESTERN = /[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\x7e\x80-\xfc]){3}/;
function fromUtf16(bytes, isBigEndian) {
  const ordered = isBigEndian ? Uint8Array.from(bytes, (_, at) => bytes[at ^ 1] ?? 216) : bytes;
  const text2 = new TextDecoder("utf-16le").decode(ordered);
  if (bestEffort(() => new TextDecoder("utf-16le", { fatal: true }).decode(ordered)) !== void 0)
    return text2;
  const line = lineAt(text2, text2.indexOf("�"));
  throw badLine(line, "is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
}
function fromMixed(bytes) {
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const whole = bestEffort(() => utf8.decode(bytes));
  if (whole !== void 0) return { text: whole };
  let guessedAt;
  const lines = Buffer2.from(bytes).toString("latin1").split("\n");
  const decoded = lines.map((latin, at) => {
    const line = bestEffort(() => utf8.decode(Buffer2.from(latin, "latin1")));
    if (line !== void 0) return line;
    if (NOT_WESTERN.test(latin))
      throw badLine(at + 1, "is not UTF-8, UTF-16 or Windows-1252 text. Save the file as UTF-8.");
    guessedAt ??= at + 1;
    return latin.replace(
      /[\x80-\x9f]/g,
      (char) => WINDOWS_PUNCTUATION.charAt(char.charCodeAt(0) - 128)
    );
  });
  return { text: decoded.join("\n"), guessedAt };
}
function decodeText(bytes) {
  const encoding = encodingOf(bytes);
  const decoded = encoding === "utf-8" ? fromMixed(bytes) : { text: fromUtf16(bytes, encoding === "utf-16be") };
  const text2 = decoded.text.replace(/\r+\n?/g, (ends) => ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)).replace(/^\ufeff+/gm, "");
  if (text2.includes("\0"))
    throw badLine(
      lineAt(text2, text2.indexOf("\0")),
      "holds a zero byte, so this is not a text file. Save the list as UTF-8 text."
    );
  return { ...decoded, text: withoutColours(text2) };
}

// src/cli/export/block.ts
var MARKERS = { start: "<!-- intent-loop:start -->", end: "<!-- intent-loop:end -->" };
var FENCE_OR_MARKER = /(?<=^|\xef\xbb\xbf|\ufeff) {0,3}(?:(`{3,}|~{3,}).*|<!-- intent-loop:(?:start|end) -->[ \t]*)$/gm;
var lineOf = (text2, at) => text2.slice(0, at).split(/\r*\n|\r/).length;
function viewOf(bytes) {
  const encoding = encodingOf(bytes);
  if (encoding === "utf-8")
    return { text: bytes.toString("latin1"), unit: 1, encode: (text2) => Buffer3.from(text2) };
  const ordered = (some2) => encoding === "utf-16be" ? Buffer3.from(some2.subarray(0, some2.length & ~1)).swap16() : some2;
  return {
    text: ordered(bytes).toString("utf16le"),
    unit: 2,
    encode: (text2) => ordered(Buffer3.from(text2, "utf16le"))
  };
}
function findMarkers(text2) {
  const lines = [...text2.matchAll(FENCE_OR_MARKER)];
  const markers = [];
  let fence2;
  for (const line of lines) {
    if (!line[1] && !fence2) markers.push(line);
    else if (!fence2) fence2 = line[1];
    else if (line[1]?.startsWith(fence2) && line[0].trim() === line[1]) fence2 = void 0;
  }
  return fence2 ? lines.filter((line) => !line[1]) : markers;
}
function findBlock(file, text2) {
  const [start, end, extra] = findMarkers(text2);
  if (!start) return void 0;
  if (!end || extra || !start[0].includes(MARKERS.start) || !end[0].includes(MARKERS.end)) {
    throw new Refusal(
      "bad_file",
      `Line ${lineOf(text2, (extra ?? start).index)} of ${file} has a marker out of place, so the file was left as it is.`,
      `Keep one ${MARKERS.start} and, after it, one ${MARKERS.end}.`
    );
  }
  return { from: start.index + start[0].length, to: end.index };
}
function blockOf(file) {
  if (!stat(file)?.isFile()) return void 0;
  const bytes = readFileSync(file);
  const { text: text2, unit } = viewOf(bytes);
  const block2 = findBlock(file, text2);
  if (!block2) return void 0;
  const { from, to } = block2;
  const inside = unit === 1 ? bytes.subarray(from, to) : Buffer3.from(text2.slice(from, to));
  return { bytes: inside, first: lineOf(text2, from), last: lineOf(text2, to) };
}
function withBlock(file, markdown) {
  const bytes = stat(file) ? readFileSync(file) : Buffer3.alloc(0);
  const { text: text2, unit, encode: encode4 } = viewOf(bytes);
  const lineEnd2 = text2.match(/\r\n|\n|\r/)?.[0] ?? "\n";
  const inside = (markdown ? `

${markdown}
` : "\n").replaceAll("\n", lineEnd2);
  const block2 = findBlock(file, text2);
  if (!block2) {
    const gap = !text2 ? "" : /[\r\n]$/.test(text2) ? lineEnd2 : lineEnd2 + lineEnd2;
    return Buffer3.concat([bytes, encode4(gap + MARKERS.start + inside + MARKERS.end + lineEnd2)]);
  }
  return Buffer3.concat([
    bytes.subarray(0, block2.from * unit),
    encode4(inside),
    bytes.subarray(block2.to * unit)
  ]);
}

// src/cli/export/escape.ts
var MARKUP = /[\\`*[\]<~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)|(?<=^|[ #])#(?=#*$)/gu;
function escapeMarkdown(text2) {
  const hasFormula = text2.indexOf("$") !== text2.lastIndexOf("$");
  const escaped = text2.replace(MARKUP, "\\$&").replace(UNSEEN, (char) => `&#x${char.codePointAt(0)?.toString(16)};`);
  return hasFormula ? escaped.replaceAll("$", "\\$") : escaped;
}
function unescapeMarkdown(source) {
  const decode4 = (all, char, code2) => char ?? (Number(`0x${code2}`) <= 1114111 ? String.fromCodePoint(Number(`0x${code2}`)) : all);
  const text2 = source.replace(/\\([!-/:-@[-`{-~])|&#x([\da-f]{1,6});/g, decode4);
  return escapeMarkdown(text2) === source ? text2 : source;
}

// src/cli/export/markdown.ts
var RULES_HEADING = "Project rules";
var indented = (lines) => lines.map((line) => `  ${line}`);
function labelOf({ kind }, isAmendment) {
  const label2 = isAmendment ? `amendment, ${KIND_LABELS[kind]}` : KIND_LABELS[kind];
  return label2.charAt(0).toUpperCase() + label2.slice(1);
}
function bullets(items, style) {
  const ids = new Set(items.map(({ id }) => id));
  const amendments = items.filter(({ amends }) => ids.has(amends));
  const render2 = (siblings) => siblings.flatMap((item, at) => {
    const below = [
      ...item.why ? [`- Why: ${escapeMarkdown(item.why)}`] : [],
      ...style.notes?.(item) ?? [],
      ...render2(amendments.filter(({ amends }) => amends === item.id))
    ];
    const label2 = labelOf(item, ids.has(item.amends));
    const lines = [
      `- ${style.box(item)}**${label2}:** ${escapeMarkdown(item.text)}`,
      ...indented(below)
    ];
    if (!item.context) return lines;
    if (item.context === siblings[at - 1]?.context) return indented(lines);
    return [`- **Context:** ${escapeMarkdown(item.context)}`, ...indented(lines)];
  });
  return render2(items.filter(({ amends }) => !ids.has(amends)));
}
var DONE_IS_TICKED = {
  box: ({ kind, status }) => status === "done" ? "[x] " : isWork(kind) ? "[ ] " : ""
};
function toMarkdown(rules, tasks) {
  const section = (heading2, { items }, isKept) => {
    const lines = bullets(items.filter(isInForce), DONE_IS_TICKED);
    if (lines.length) return [`## ${heading2}

${lines.join("\n")}
`];
    return isKept ? [`## ${heading2}
`] : [];
  };
  const hasNamesake = (task) => tasks.some((other) => other !== task && other.title === task.title);
  const ofTasks = tasks.flatMap(
    (task) => section(`Task: ${escapeMarkdown(task.title)}`, task, hasNamesake(task))
  );
  return [...section(RULES_HEADING, rules, false), ...ofTasks].join("\n");
}

// src/cli/import/front-matter.ts
var PATH_FIELDS = ["paths", "globs", "applyTo", "fileMatchPattern"];
function fieldsOf(lines) {
  const fields = /* @__PURE__ */ new Map();
  let name = "";
  for (const line of lines.filter((each) => !/^\s*#/.test(each))) {
    const [, field, value = line.replace(/^\s*- /, ", ")] = line.match(/^([\w-]+):(.*)$/) ?? [];
    name = field ?? name;
    fields.set(name, `${fields.get(name) ?? ""} ${value.trim()}`);
  }
  return fields;
}
function readFrontMatter(lines) {
  const start = lines.findIndex((line) => line.trim());
  const end = lines.findIndex((line, at) => at > start && /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(start + 1, end);
  const opensWithField = /^[\w-]+:/.test(inside.find((line) => /^[^#\s]/.test(line)) ?? "");
  if (lines[start]?.trim() !== "---" || end < 0 || !opensWithField) return { length: 0 };
  const fields = fieldsOf(inside);
  const read2 = (name) => (fields.get(name) ?? "").trim().replace(/^\[|\]$|^[>|]-?|["']/g, "").replace(/^[ ,]+|[ ,]+$| +(?=,)/g, "");
  const paths = PATH_FIELDS.map(read2).filter(Boolean).join(", ");
  const occasion = read2("alwaysApply") === "false" && read2("description");
  const length = end + 1;
  if (read2("alwaysApply") === "true") return { length };
  if (paths) return { length, scope: `Only for files matching ${paths}` };
  return occasion ? { length, scope: `Only where this applies: ${occasion}` } : { length };
}

var mdurl_exports = {};
__export(mdurl_exports, {
  decode: () => decode_default,
  encode: () => encode_default,
  format: () => format,
  parse: () => parse_default
});

var decodeCache = {};
function getDecodeCache(exclude) {
  let cache = decodeCache[exclude];
  if (cache) {
    return cache;
  }
  cache = decodeCache[exclude] = [];
  for (let i = 0; i < 128; i++) {
    const ch = String.fromCharCode(i);
    cache.push(ch);
  }
  for (let i = 0; i < exclude.length; i++) {
    const ch = exclude.charCodeAt(i);
    cache[ch] = "%" + ("0" + ch.toString(16).toUpperCase()).slice(-2);
  }
  return cache;
}
function decode2(string2, exclude) {
  if (typeof exclude !== "string") {
    exclude = decode2.defaultChars;
  }
  const cache = getDecodeCache(exclude);
  return string2.replace(/(%[a-f0-9]{2})+/gi, function(seq) {
    let result = "";
    for (let i = 0, l = seq.length; i < l; i += 3) {
      const b1 = parseInt(seq.slice(i + 1, i + 3), 16);
      if (b1 < 128) {
        result += cache[b1];
        continue;
      }
      if ((b1 & 224) === 192 && i + 3 < l) {
        const b2 = parseInt(seq.slice(i + 4, i + 6), 16);
        if ((b2 & 192) === 128) {
          const chr = b1 << 6 & 1984 | b2 & 63;
          if (chr < 128) {
            result += "��";
          } else {
            result += String.fromCharCode(chr);
          }
          i += 3;
          continue;
        }
      }
      if ((b1 & 240) === 224 && i + 6 < l) {
        const b2 = parseInt(seq.slice(i + 4, i + 6), 16);
        const b3 = parseInt(seq.slice(i + 7, i + 9), 16);
        if ((b2 & 192) === 128 && (b3 & 192) === 128) {
          const chr = b1 << 12 & 61440 | b2 << 6 & 4032 | b3 & 63;
          if (chr < 2048 || chr >= 55296 && chr <= 57343) {
            result += "���";
          } else {
            result += String.fromCharCode(chr);
          }
          i += 6;
          continue;
        }
      }
      if ((b1 & 248) === 240 && i + 9 < l) {
        const b2 = parseInt(seq.slice(i + 4, i + 6), 16);
        const b3 = parseInt(seq.slice(i + 7, i + 9), 16);
        const b4 = parseInt(seq.slice(i + 10, i + 12), 16);
        if ((b2 & 192) === 128 && (b3 & 192) === 128 && (b4 & 192) === 128) {
          let chr = b1 << 18 & 1835008 | b2 << 12 & 258048 | b3 << 6 & 4032 | b4 & 63;
          if (chr < 65536 || chr > 1114111) {
            result += "����";
          } else {
            chr -= 65536;
            result += String.fromCharCode(55296 + (chr >> 10), 56320 + (chr & 1023));
          }
          i += 9;
          continue;
        }
      }
      result += "�";
    }
    return result;
  });
}
decode2.defaultChars = ";/?:@&=+$,#";
decode2.componentChars = "";
var decode_default = decode2;

var encodeCache = {};
function getEncodeCache(exclude) {
  let cache = encodeCache[exclude];
  if (cache) {
    return cache;
  }
  cache = encodeCache[exclude] = [];
  for (let i = 0; i < 128; i++) {
    const ch = String.fromCharCode(i);
    if (/^[0-9a-z]$/i.test(ch)) {
      cache.push(ch);
    } else {
      cache.push("%" + ("0" + i.toString(16).toUpperCase()).slice(-2));
    }
  }
  for (let i = 0; i < exclude.length; i++) {
    cache[exclude.charCodeAt(i)] = exclude[i];
  }
  return cache;
}
function encode2(string2, exclude, keepEscaped) {
  if (typeof exclude !== "string") {
    keepEscaped = exclude;
    exclude = encode2.defaultChars;
  }
  if (typeof keepEscaped === "undefined") {
    keepEscaped = true;
  }
  const cache = getEncodeCache(exclude);
  let result = "";
  for (let i = 0, l = string2.length; i < l; i++) {
    const code2 = string2.charCodeAt(i);
    if (keepEscaped && code2 === 37 && i + 2 < l) {
      if (/^[0-9a-f]{2}$/i.test(string2.slice(i + 1, i + 3))) {
        result += string2.slice(i, i + 3);
        i += 2;
        continue;
      }
    }
    if (code2 < 128) {
      result += cache[code2];
      continue;
    }
    if (code2 >= 55296 && code2 <= 57343) {
      if (code2 >= 55296 && code2 <= 56319 && i + 1 < l) {
        const nextCode = string2.charCodeAt(i + 1);
        if (nextCode >= 56320 && nextCode <= 57343) {
          result += encodeURIComponent(string2[i] + string2[i + 1]);
          i++;
          continue;
        }
      }
      result += "%EF%BF%BD";
      continue;
    }
    result += encodeURIComponent(string2[i]);
  }
  return result;
}
encode2.defaultChars = ";/?:@&=+$,-_.!~*'()#";
encode2.componentChars = "-_.!~*'()";
var encode_default = encode2;

function format(url) {
  let result = "";
  result += url.protocol || "";
  result += url.slashes ? "//" : "";
  result += url.auth ? url.auth + "@" : "";
  if (url.hostname && url.hostname.indexOf(":") !== -1) {
    result += "[" + url.hostname + "]";
  } else {
    result += url.hostname || "";
  }
  result += url.port ? ":" + url.port : "";
  result += url.pathname || "";
  result += url.search || "";
  result += url.hash || "";
  return result;
}

function Url() {
  this.protocol = null;
  this.slashes = null;
  this.auth = null;
  this.port = null;
  this.hostname = null;
  this.hash = null;
  this.search = null;
  this.pathname = null;
}
var protocolPattern = /^([a-z0-9.+-]+:)/i;
var portPattern = /:[0-9]*$/;
var simplePathPattern = /^(\/\/?(?!\/)[^\?\s]*)(\?[^\s]*)?$/;
var delims = ["<", ">", '"', "`", " ", "\r", "\n", "	"];
var unwise = ["{", "}", "|", "\\", "^", "`"].concat(delims);
var autoEscape = ["'"].concat(unwise);
var nonHostChars = ["%", "/", "?", ";", "#"].concat(autoEscape);
var hostEndingChars = ["/", "?", "#"];
var hostnameMaxLen = 255;
var hostnamePartPattern = /^[+a-z0-9A-Z_-]{0,63}$/;
var hostnamePartStart = /^([+a-z0-9A-Z_-]{0,63})(.*)$/;
var hostlessProtocol = {
  javascript: true,
  "javascript:": true
};
var slashedProtocol = {
  http: true,
  https: true,
  ftp: true,
  gopher: true,
  file: true,
  "http:": true,
  "https:": true,
  "ftp:": true,
  "gopher:": true,
  "file:": true
};
function urlParse(url, slashesDenoteHost) {
  if (url && url instanceof Url) return url;
  const u = new Url();
  u.parse(url, slashesDenoteHost);
  return u;
}
Url.prototype.parse = function(url, slashesDenoteHost) {
  let lowerProto, hec, slashes;
  let rest = url;
  rest = rest.trim();
  if (!slashesDenoteHost && url.split("#").length === 1) {
    const simplePath = simplePathPattern.exec(rest);
    if (simplePath) {
      this.pathname = simplePath[1];
      if (simplePath[2]) {
        this.search = simplePath[2];
      }
      return this;
    }
  }
  let proto = protocolPattern.exec(rest);
  if (proto) {
    proto = proto[0];
    lowerProto = proto.toLowerCase();
    this.protocol = proto;
    rest = rest.substr(proto.length);
  }
  if (slashesDenoteHost || proto || rest.match(/^\/\/[^@\/]+@[^@\/]+/)) {
    slashes = rest.substr(0, 2) === "//";
    if (slashes && !(proto && hostlessProtocol[proto])) {
      rest = rest.substr(2);
      this.slashes = true;
    }
  }
  if (!hostlessProtocol[proto] && (slashes || proto && !slashedProtocol[proto])) {
    let hostEnd = -1;
    for (let i = 0; i < hostEndingChars.length; i++) {
      hec = rest.indexOf(hostEndingChars[i]);
      if (hec !== -1 && (hostEnd === -1 || hec < hostEnd)) {
        hostEnd = hec;
      }
    }
    let auth, atSign;
    if (hostEnd === -1) {
      atSign = rest.lastIndexOf("@");
    } else {
      atSign = rest.lastIndexOf("@", hostEnd);
    }
    if (atSign !== -1) {
      auth = rest.slice(0, atSign);
      rest = rest.slice(atSign + 1);
      this.auth = auth;
    }
    hostEnd = -1;
    for (let i = 0; i < nonHostChars.length; i++) {
      hec = rest.indexOf(nonHostChars[i]);
      if (hec !== -1 && (hostEnd === -1 || hec < hostEnd)) {
        hostEnd = hec;
      }
    }
    if (hostEnd === -1) {
      hostEnd = rest.length;
    }
    if (rest[hostEnd - 1] === ":") {
      hostEnd--;
    }
    const host = rest.slice(0, hostEnd);
    rest = rest.slice(hostEnd);
    this.parseHost(host);
    this.hostname = this.hostname || "";
    const ipv6Hostname = this.hostname[0] === "[" && this.hostname[this.hostname.length - 1] === "]";
    if (!ipv6Hostname) {
      const hostparts = this.hostname.split(/\./);
      for (let i = 0, l = hostparts.length; i < l; i++) {
        const part = hostparts[i];
        if (!part) {
          continue;
        }
        if (!part.match(hostnamePartPattern)) {
          let newpart = "";
          for (let j = 0, k = part.length; j < k; j++) {
            if (part.charCodeAt(j) > 127) {
              newpart += "x";
            } else {
              newpart += part[j];
            }
          }
          if (!newpart.match(hostnamePartPattern)) {
            const validParts = hostparts.slice(0, i);
            const notHost = hostparts.slice(i + 1);
            const bit = part.match(hostnamePartStart);
            if (bit) {
              validParts.push(bit[1]);
              notHost.unshift(bit[2]);
            }
            if (notHost.length) {
              rest = notHost.join(".") + rest;
            }
            this.hostname = validParts.join(".");
            break;
          }
        }
      }
    }
    if (this.hostname.length > hostnameMaxLen) {
      this.hostname = "";
    }
    if (ipv6Hostname) {
      this.hostname = this.hostname.substr(1, this.hostname.length - 2);
    }
  }
  const hash = rest.indexOf("#");
  if (hash !== -1) {
    this.hash = rest.substr(hash);
    rest = rest.slice(0, hash);
  }
  const qm = rest.indexOf("?");
  if (qm !== -1) {
    this.search = rest.substr(qm);
    rest = rest.slice(0, qm);
  }
  if (rest) {
    this.pathname = rest;
  }
  if (slashedProtocol[lowerProto] && this.hostname && !this.pathname) {
    this.pathname = "";
  }
  return this;
};
Url.prototype.parseHost = function(host) {
  let port = portPattern.exec(host);
  if (port) {
    port = port[0];
    if (port !== ":") {
      this.port = port.substr(1);
    }
    host = host.substr(0, host.length - port.length);
  }
  if (host) {
    this.hostname = host;
  }
};
var parse_default = urlParse;

var build_exports = {};
__export(build_exports, {
  Any: () => Any,
  Cc: () => Cc,
  Cf: () => Cf,
  P: () => P,
  S: () => S,
  Z: () => Z
});
var Any = /[\0-\uD7FF\uE000-\uFFFF]|[\uD800-\uDBFF][\uDC00-\uDFFF]|[\uD800-\uDBFF](?![\uDC00-\uDFFF])|(?:[^\uD800-\uDBFF]|^)[\uDC00-\uDFFF]/;
var Cc = /[\0-\x1F\x7F-\x9F]/;
var Cf = /[\xAD\u0600-\u0605\u061C\u06DD\u070F\u0890\u0891\u08E2\u180E\u200B-\u200F\u202A-\u202E\u2060-\u2064\u2066-\u206F\uFEFF\uFFF9-\uFFFB]|\uD804[\uDCBD\uDCCD]|\uD80D[\uDC30-\uDC3F]|\uD82F[\uDCA0-\uDCA3]|\uD834[\uDD73-\uDD7A]|\uDB40[\uDC01\uDC20-\uDC7F]/;
var P = /[!-#%-\*,-\/:;\?@\[-\]_\{\}\xA1\xA7\xAB\xB6\xB7\xBB\xBF\u037E\u0387\u055A-\u055F\u0589\u058A\u05BE\u05C0\u05C3\u05C6\u05F3\u05F4\u0609\u060A\u060C\u060D\u061B\u061D-\u061F\u066A-\u066D\u06D4\u0700-\u070D\u07F7-\u07F9\u0830-\u083E\u085E\u0964\u0965\u0970\u09FD\u0A76\u0AF0\u0C77\u0C84\u0DF4\u0E4F\u0E5A\u0E5B\u0F04-\u0F12\u0F14\u0F3A-\u0F3D\u0F85\u0FD0-\u0FD4\u0FD9\u0FDA\u104A-\u104F\u10FB\u1360-\u1368\u1400\u166E\u169B\u169C\u16EB-\u16ED\u1735\u1736\u17D4-\u17D6\u17D8-\u17DA\u1800-\u180A\u1944\u1945\u1A1E\u1A1F\u1AA0-\u1AA6\u1AA8-\u1AAD\u1B4E\u1B4F\u1B5A-\u1B60\u1B7D-\u1B7F\u1BFC-\u1BFF\u1C3B-\u1C3F\u1C7E\u1C7F\u1CC0-\u1CC7\u1CD3\u2010-\u2027\u2030-\u2043\u2045-\u2051\u2053-\u205E\u207D\u207E\u208D\u208E\u2308-\u230B\u2329\u232A\u2768-\u2775\u27C5\u27C6\u27E6-\u27EF\u2983-\u2998\u29D8-\u29DB\u29FC\u29FD\u2CF9-\u2CFC\u2CFE\u2CFF\u2D70\u2E00-\u2E2E\u2E30-\u2E4F\u2E52-\u2E5D\u3001-\u3003\u3008-\u3011\u3014-\u301F\u3030\u303D\u30A0\u30FB\uA4FE\uA4FF\uA60D-\uA60F\uA673\uA67E\uA6F2-\uA6F7\uA874-\uA877\uA8CE\uA8CF\uA8F8-\uA8FA\uA8FC\uA92E\uA92F\uA95F\uA9C1-\uA9CD\uA9DE\uA9DF\uAA5C-\uAA5F\uAADE\uAADF\uAAF0\uAAF1\uABEB\uFD3E\uFD3F\uFE10-\uFE19\uFE30-\uFE52\uFE54-\uFE61\uFE63\uFE68\uFE6A\uFE6B\uFF01-\uFF03\uFF05-\uFF0A\uFF0C-\uFF0F\uFF1A\uFF1B\uFF1F\uFF20\uFF3B-\uFF3D\uFF3F\uFF5B\uFF5D\uFF5F-\uFF65]|\uD800[\uDD00-\uDD02\uDF9F\uDFD0]|\uD801\uDD6F|\uD802[\uDC57\uDD1F\uDD3F\uDE50-\uDE58\uDE7F\uDEF0-\uDEF6\uDF39-\uDF3F\uDF99-\uDF9C]|\uD803[\uDD6E\uDEAD\uDED0\uDF55-\uDF59\uDF86-\uDF89]|\uD804[\uDC47-\uDC4D\uDCBB\uDCBC\uDCBE-\uDCC1\uDD40-\uDD43\uDD74\uDD75\uDDC5-\uDDC8\uDDCD\uDDDB\uDDDD-\uDDDF\uDE38-\uDE3D\uDEA9\uDFD4\uDFD5\uDFD7\uDFD8]|\uD805[\uDC4B-\uDC4F\uDC5A\uDC5B\uDC5D\uDCC6\uDDC1-\uDDD7\uDE41-\uDE43\uDE60-\uDE6C\uDEB9\uDF3C-\uDF3E]|\uD806[\uDC3B\uDD44-\uDD46\uDDE2\uDE3F-\uDE46\uDE9A-\uDE9C\uDE9E-\uDEA2\uDF00-\uDF09\uDFE1]|\uD807[\uDC41-\uDC45\uDC70\uDC71\uDEF7\uDEF8\uDF43-\uDF4F\uDFFF]|\uD809[\uDC70-\uDC74]|\uD80B[\uDFF1\uDFF2]|\uD81A[\uDE6E\uDE6F\uDEF5\uDF37-\uDF3B\uDF44]|\uD81B[\uDD6D-\uDD6F\uDE97-\uDE9A\uDFE2]|\uD82F\uDC9F|\uD836[\uDE87-\uDE8B]|\uD839\uDDFF|\uD83A[\uDD5E\uDD5F]/;
var S = /[\$\+<->\^`\|~\xA2-\xA6\xA8\xA9\xAC\xAE-\xB1\xB4\xB8\xD7\xF7\u02C2-\u02C5\u02D2-\u02DF\u02E5-\u02EB\u02ED\u02EF-\u02FF\u0375\u0384\u0385\u03F6\u0482\u058D-\u058F\u0606-\u0608\u060B\u060E\u060F\u06DE\u06E9\u06FD\u06FE\u07F6\u07FE\u07FF\u0888\u09F2\u09F3\u09FA\u09FB\u0AF1\u0B70\u0BF3-\u0BFA\u0C7F\u0D4F\u0D79\u0E3F\u0F01-\u0F03\u0F13\u0F15-\u0F17\u0F1A-\u0F1F\u0F34\u0F36\u0F38\u0FBE-\u0FC5\u0FC7-\u0FCC\u0FCE\u0FCF\u0FD5-\u0FD8\u109E\u109F\u1390-\u1399\u166D\u17DB\u1940\u19DE-\u19FF\u1B61-\u1B6A\u1B74-\u1B7C\u1FBD\u1FBF-\u1FC1\u1FCD-\u1FCF\u1FDD-\u1FDF\u1FED-\u1FEF\u1FFD\u1FFE\u2044\u2052\u207A-\u207C\u208A-\u208C\u20A0-\u20C1\u2100\u2101\u2103-\u2106\u2108\u2109\u2114\u2116-\u2118\u211E-\u2123\u2125\u2127\u2129\u212E\u213A\u213B\u2140-\u2144\u214A-\u214D\u214F\u218A\u218B\u2190-\u2307\u230C-\u2328\u232B-\u2429\u2440-\u244A\u249C-\u24E9\u2500-\u2767\u2794-\u27C4\u27C7-\u27E5\u27F0-\u2982\u2999-\u29D7\u29DC-\u29FB\u29FE-\u2B73\u2B76-\u2BFF\u2CE5-\u2CEA\u2E50\u2E51\u2E80-\u2E99\u2E9B-\u2EF3\u2F00-\u2FD5\u2FF0-\u2FFF\u3004\u3012\u3013\u3020\u3036\u3037\u303E\u303F\u309B\u309C\u3190\u3191\u3196-\u319F\u31C0-\u31E5\u31EF\u3200-\u321E\u322A-\u3247\u3250\u3260-\u327F\u328A-\u32B0\u32C0-\u33FF\u4DC0-\u4DFF\uA490-\uA4C6\uA700-\uA716\uA720\uA721\uA789\uA78A\uA828-\uA82B\uA836-\uA839\uAA77-\uAA79\uAB5B\uAB6A\uAB6B\uFB29\uFBB2-\uFBD2\uFD40-\uFD4F\uFD90\uFD91\uFDC8-\uFDCF\uFDFC-\uFDFF\uFE62\uFE64-\uFE66\uFE69\uFF04\uFF0B\uFF1C-\uFF1E\uFF3E\uFF40\uFF5C\uFF5E\uFFE0-\uFFE6\uFFE8-\uFFEE\uFFFC\uFFFD]|\uD800[\uDD37-\uDD3F\uDD79-\uDD89\uDD8C-\uDD8E\uDD90-\uDD9C\uDDA0\uDDD0-\uDDFC]|\uD802[\uDC77\uDC78\uDEC8]|\uD803[\uDD8E\uDD8F\uDED1-\uDED8]|\uD805\uDF3F|\uD807[\uDFD5-\uDFF1]|\uD81A[\uDF3C-\uDF3F\uDF45]|\uD82F\uDC9C|\uD833[\uDC00-\uDCEF\uDCFA-\uDCFC\uDD00-\uDEB3\uDEBA-\uDED0\uDEE0-\uDEF0\uDF50-\uDFC3]|\uD834[\uDC00-\uDCF5\uDD00-\uDD26\uDD29-\uDD64\uDD6A-\uDD6C\uDD83\uDD84\uDD8C-\uDDA9\uDDAE-\uDDEA\uDE00-\uDE41\uDE45\uDF00-\uDF56]|\uD835[\uDEC1\uDEDB\uDEFB\uDF15\uDF35\uDF4F\uDF6F\uDF89\uDFA9\uDFC3]|\uD836[\uDC00-\uDDFF\uDE37-\uDE3A\uDE6D-\uDE74\uDE76-\uDE83\uDE85\uDE86]|\uD838[\uDD4F\uDEFF]|\uD83B[\uDCAC\uDCB0\uDD2E\uDEF0\uDEF1]|\uD83C[\uDC00-\uDC2B\uDC30-\uDC93\uDCA0-\uDCAE\uDCB1-\uDCBF\uDCC1-\uDCCF\uDCD1-\uDCF5\uDD0D-\uDDAD\uDDE6-\uDE02\uDE10-\uDE3B\uDE40-\uDE48\uDE50\uDE51\uDE60-\uDE65\uDF00-\uDFFF]|\uD83D[\uDC00-\uDED8\uDEDC-\uDEEC\uDEF0-\uDEFC\uDF00-\uDFD9\uDFE0-\uDFEB\uDFF0]|\uD83E[\uDC00-\uDC0B\uDC10-\uDC47\uDC50-\uDC59\uDC60-\uDC87\uDC90-\uDCAD\uDCB0-\uDCBB\uDCC0\uDCC1\uDCD0-\uDCD8\uDD00-\uDE57\uDE60-\uDE6D\uDE70-\uDE7C\uDE80-\uDE8A\uDE8E-\uDEC6\uDEC8\uDECD-\uDEDC\uDEDF-\uDEEA\uDEEF-\uDEF8\uDF00-\uDF92\uDF94-\uDFEF\uDFFA]/;
var Z = /[ \xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]/;

var c1 = [
  8364,
  0,
  8218,
  402,
  8222,
  8230,
  8224,
  8225,
  710,
  8240,
  352,
  8249,
  338,
  0,
  381,
  0,
  0,
  8216,
  8217,
  8220,
  8221,
  8226,
  8211,
  8212,
  732,
  8482,
  353,
  8250,
  339,
  0,
  382,
  376
];
function isInvalidCodePoint(codePoint) {
  return codePoint === 0 || codePoint >= 55296 && codePoint <= 57343 || codePoint > 1114111;
}
function replaceCodePoint(codePoint) {
  if (isInvalidCodePoint(codePoint)) {
    return 65533;
  }
  if (codePoint >= 128 && codePoint <= 159) {
    return c1[codePoint - 128] || codePoint;
  }
  return codePoint;
}
function codePointToString(codePoint) {
  return codePoint - 1 >>> 0 < 127 || codePoint - 160 >>> 0 < 55136 ? String.fromCharCode(codePoint) : String.fromCodePoint(replaceCodePoint(codePoint));
}

var BASE91_INVERSE = /* @__PURE__ */ (() => {
  const table2 = new Uint8Array(127);
  let code2 = 0;
  for (let char = 33; char <= 126; char++) {
    if (char !== 34 && char !== 36 && char !== 92) {
      table2[char] = code2++;
    }
  }
  return table2;
})();
function decodeTrieDict(input, resultLength, atomCount, dict1AtomCount, ngramCount, dictSize) {
  const base2 = 91;
  const inputLength = input.length;
  const twoCharBias = dictSize * (base2 - 1);
  let pos = 0;
  const readSlotCode = () => {
    const c12 = BASE91_INVERSE[input.charCodeAt(pos++)];
    return c12 < dictSize ? c12 : c12 * base2 - twoCharBias + BASE91_INVERSE[input.charCodeAt(pos++)];
  };
  const dict2AtomCount = atomCount - dict1AtomCount;
  const slotCount = atomCount + ngramCount;
  const single = new Int32Array(slotCount);
  single.fill(-1, dict1AtomCount, dictSize);
  single.fill(-1, dictSize + dict2AtomCount, slotCount);
  const start = new Int32Array(slotCount);
  const length = new Int32Array(slotCount);
  function decodeDelta(count, off) {
    let previous = 0;
    let slot = off;
    const end = off + count;
    while (slot < end) {
      const code2 = BASE91_INVERSE[input.charCodeAt(pos++)];
      if (code2 < 89) {
        previous += code2;
        single[slot++] = previous;
      } else if (code2 === 89) {
        let runLength = BASE91_INVERSE[input.charCodeAt(pos++)] + 2;
        while (runLength--)
          single[slot++] = ++previous;
      } else {
        const next = BASE91_INVERSE[input.charCodeAt(pos++)];
        previous += 89 + // eslint-disable-next-line unicorn/prefer-minimal-ternary -- branches read a different number of side-effecting input bytes
        (next < 90 ? next * base2 + BASE91_INVERSE[input.charCodeAt(pos++)] : BASE91_INVERSE[input.charCodeAt(pos++)] * 8281 + BASE91_INVERSE[input.charCodeAt(pos++)] * base2 + BASE91_INVERSE[input.charCodeAt(pos++)]);
        single[slot++] = previous;
      }
    }
  }
  decodeDelta(dict1AtomCount, 0);
  decodeDelta(dict2AtomCount, dictSize);
  const references = new Int32Array(ngramCount * 2);
  let poolSize = 0;
  let ngramIndex = 0;
  function readNgramReferences(count, startSlot) {
    for (let index = 0; index < count; index++) {
      const slot = startSlot + index;
      const a = readSlotCode();
      const b = readSlotCode();
      references[ngramIndex * 2] = a;
      references[ngramIndex * 2 + 1] = b;
      ngramIndex += 1;
      start[slot] = poolSize;
      const entryLength = (single[a] < 0 ? length[a] : 1) + (single[b] < 0 ? length[b] : 1);
      length[slot] = entryLength;
      poolSize += entryLength;
    }
  }
  readNgramReferences(ngramCount - dictSize + dict1AtomCount, dictSize + dict2AtomCount);
  readNgramReferences(dictSize - dict1AtomCount, dict1AtomCount);
  const pool = new Uint16Array(poolSize);
  let write2 = 0;
  for (let index = 0; index < ngramIndex; index++) {
    for (let half = 0; half < 2; half++) {
      const source = references[index * 2 + half];
      const value = single[source];
      if (value < 0) {
        let read2 = start[source];
        const readEnd = read2 + length[source];
        while (read2 < readEnd)
          pool[write2++] = pool[read2++];
      } else {
        pool[write2++] = value;
      }
    }
  }
  const out = new Uint16Array(resultLength);
  let outIndex = 0;
  while (pos < inputLength) {
    let slot = BASE91_INVERSE[input.charCodeAt(pos++)];
    if (slot >= dictSize) {
      slot = slot * base2 - twoCharBias + BASE91_INVERSE[input.charCodeAt(pos++)];
    }
    const value = single[slot];
    if (value < 0) {
      let read2 = start[slot];
      const readEnd = read2 + length[slot];
      while (read2 < readEnd)
        out[outIndex++] = pool[read2++];
    } else {
      out[outIndex++] = value;
    }
  }
  return out;
}

var htmlDecodeTree = /* @__PURE__ */ decodeTrieDict("!}.&u%}'&}*'~!6*)%&,~!J~!J~%L~y<~!R,~~%Lu~~#GD~~#|)1#%}^%}2%+#.##%##%}&%##%'#%##&%#%#'%#&#%#&#'#%%#&#%##%#)%''%&%#%#'%#%%#%%}%%%#%#&(23#%%#&-%0%('1#(##%#'##+%'*.:1}#%#6-+(%'%%#%%%}#L'2351&('%}&/N'(0(/*-%(%%}#'+&T%7.2}#&%&#%#36/5##%&%%#&#%%#))2%%##%&&'0~!#*+&'%1~!%).'3q?&%'1~!.##%6(~!+%%%(Gw'rT~!E#<nA%#jZ~!H%(~!42##~!*31&~!G%U~#)5~#`3~!J~!Z~%]~%Y~%C~!q~!u~#kz~%#~!6'~!D~!U~!?~#T~!c%~!G#'~%7|~!G~!J~!G&~#pb~(Df}#%}*&}#%##%##%##&#-}&'#'&%#.++}%mI,#,@&(}*%}*'%&##&#%##%}&0}#.},U},%}+%}&%}#%##&}B%(}(%}+%)})%##%#&}&%##%&}<%}>%#%&}*%}(%}9%}/%})%}*%}*%}?&}&%}3%}&*#%})%#%#)}#&#-#+*%E%%'%'#%}#*V##&##I}#&&##%&%#&&Qf%%))w/0+&%#(#.%-''''++++7}>%4'',##1,#%#&%##&#'##&#*#9)%&%}#*}%,#+P(%A&%#'&##wSD',9E00#y#@}(+}&%&>~!#~!X}#*}(&&}(&}(,%}%&#+&}#&}I%#%}%)#(},'%#*}4%%#%}(''}#/##(##),%-##%%)#&}(.}&%#&}%%}*&#%},&&}&%}#%*'#%})%}D&}&%}-&}6&#&}-,%}#%})-(~+`~,=?~I9'9%~!,#%})%})%}@%}?%}(~!?~#<~#pP~#BG~#=1#%K+~#?#~%;)~#A~#mF1~#A'~'X%'~#lR~#N~'N~#r~#m#-~#i'?%#'%~#B%##%,%#~#_%#0%~#]732~,w~2+#:&#%&'0%&>%}#>##F+)#%&&#(+_}4&}-%}(&}@&}O7Fdf0@+/v4}&WU##&/0#&'('B#%}.%}'+#%}#%%&#&%#%##+#&#)#6#'#.},%}c%},%#%##%&#&%#&~#>'*-.%##%##%}#%%}%'~#)D1}#%*&~#_%%'(~#S2%'.}#~#=##*'*-%}&'%'##&&~'E%.#&~#M4}%%##&'%#~#O1##%&#'+~#<B%##%%'%+~#;#@%}#&%#&&%#(~#H1}'%'##&&~#?A}&'~#D#%32}'&&&&~#[}'(#%}'~#;C})&}%%#%~#=&%,3}%'(#%%~#^'#&&)#%'~#Y%-~#d-%'~#^%%&#&&&}#~#b~2t*&'~&(~&@~0%~e~3}%*''0})&}+~!9##-}#%-hD*)1fC#%/&/fB#40~!+#)*4~!+~!K'&:~!/*7~!.#~!H~!L':~%x&~!H#~!*~%1~!I#~!+A~#p'~!F~~#-#~,,(~.Z~!V~%;'B'mq-W~!N~%I%#&&#&}#%},%%}'%}+X#%}#&}(%}'%}<%}#%}%%'}'%}:~![)9@~%>~#UA%-%##&~!C%~!-.9:~!1~!-^2/:a~!y,D*J#-5)/4~%23,~#G~!L1~!0X3`~!2+~!!0-~&E~!W~!o,>Y&]~%cZx_&~#O*9#A#'#+I'%#)~!0B*-5A+-((F&*M#)(-7-5+'-3a5Vi~!Y~!?+[)%3),ERHm~!+:D,VG.+)?fB%%*(%)'(#&80%1'8`K8?`+'Z#&O&'H5#*9)A%%5&3))0%39+.*7#()&&*=4@**L)<'_&*+..;(#*+)./&0#3)%')-8(4ixD(&.}%,('aI:,)%,k2231T)I'#/-W7,/'Q#.'Y24+h')37</31&83##&0#),H(?'&?/1##%#&&#%''-%&&&#(&''&#.-'%#%%(,')*'&#&#'##%(%(#%('#&##%%%%('%#%#%%#%#&%##h>w+v<ayvyvcg.uuhKr}g/v|g>u9i[~>g5uI~=RvdwEg;v/g;uk!!TTSx]@RT!U!#!@VBRUU!'UTe-d0c`e&gSdicedFcrdTaqb.kYcAohdYd@a3e+d}dMdtd.aJ#bqcK`dle/e.e'dwdPdodddjbEb}ogd^ofdpduc6j?l%d{drdqc)d7bacOdQ%T#Y)X.sR[yH>6Vyv3[xwLu>vo'!*.[yBacahoj>6Rew3[xqdZa#!a&#^(X-[yG>6Vyu3[xvg3sEr|g.u/Ri9db0T#^(Xa)!-[y;>6Vylg4wKs{JwNZt3@3r=c4Z([xlg;wKt!cpq's@v7A'*a(a+!-a#[y<3Dt?3Dt'>6Vym3[xmg9rxsNJwLZt4~?r?db1T#`-!(Xa,!0[yS>6Vz%NuQs.g4wKtnJwNZtS@3r>c4Z([y%g;wKtrdga8!a(!#&T*Y-Xa#!a0<or[yc3Dtq>6Vz43[y3JwNZtf@3s!Ju}!%Dti:pm3c_%X#tjB5pkd6q!r]u?voC'*-a.a2!0a&a+[yI3DtI3Ds~3DtH>6Vyw3[xx;:s#~<5pKJwNZtE@3r~d`a)!a2T#a.(!+U.X1[yT3Dt`3Dtv>6Vz&3[y&g9rxwzcxstPu.<rAJwLZtT~?r@dZa%!a.&^*Za(/Reu[ya>6Vz23[y1g3sEr}wkg{NuQRg{ci(U#5@b`~,cg#U(2WnH5wugcRh7dX#T(Y,a'Ta!!a,[yZ<]mj>6Vz,3[y+Pv#5ReZKu+=,%!H}7ABwkaS?Rh:BcW(X#<]mrj:ubv/ARekdg%!(!a.*Ta(Y.X1!#sP>Rl*Dt6[y>>6Vyo3Wf*jOvuumvuRgRJuq*!:9<B@bX~3jVv&v@s@5Re[d/rQt{uAvo&a&a*)a2!,0Wf!3Dt0=Bs'>6Re}3[xy~<5s%JwJZt1~Gs)c;&!#2sJkNuXvzq7rxu,Re8dka4!a8(aEZ+a@Y.X1Xa)[yd=Bs(3DtP>6Vz53[y4cX#X&Re:avRe9~<5s&JwJZtQ~Gs*i^rzvdRg+Jv{%!2sbB@bX}kdga,!Za?&^*T1/!a'Dt+[y6>6Vyf3Wf%g/u;s4hGu6?Rh-JvZ,!c%#&RoX54Rivj7uyvf8RgTKvZB%*!2sGh<vu5Rgq<=C::9bb~#dZ#T&Ta6Y.X*Dt>[y93Wf)coZ(T,6VyifluvRgC@95@B@bX~/hFu34cC#T,k/unq8w8Q5RkUklwQuzunq8w8Q5Rk8d/rJu?v8w9)-&!a0a;a&aIWejg3sEr/h1s<DtDJvyZqY5aws3Jvy!&Wei~Hr1:au5@Bag>23E~5c:Z&bX};kKv?w&unuVu5Rjc;>bs)#~@:Rh.=ay<a]C;b`}Vd6s/t{uAvoaxa()!a,a7%-a#a2Dt,[yF2Wo[>6Vyt3[xuNuPRi&NuPwpi#RoWh?vf8Ri%Jv]!%Ri:KvxD!.'2WeAjZu`q9rxu,Re7woeAg-unLq(qA_/*2Wg_g3u5q^9:4E}/jTrxrzv=Wkkd~0UX#^^Xa-a1a5T&a=U1a'*aEa]!a*aPaA-adok[y54Rn>;:p3~Dp5g9rpsFNvZqjg3uJp4~<5p0Pw;5qlJwNZt*@3p1Pw:5p/Ou!5p2JvG'!6Vye=<qnJvh_[xhg3v,Rh3kOwOw-sDuev/Re^dha[a%!%!a+#Ta7)-5TaCaO!aka!a)sf[yb2>Rl!9ARiq5E}Qg=ucRkBE|oJrJ_@Wk~@Wk{JrJ_@Wk|@WkyJrJ_@Wk}@WkzJvO_[y2g-vMRmiKuYC!)&>Ri;>Ri<@3RkNc](X#@9Rk=g5vuRmhKvDB!+'=]meg3u4Rmgd)#Y'Vz3CARmfd`a+!%T'!+#Ta1Ta6TaM-sTDt9[yA9sYd'%Y#s[[xpj:ueunaXRgEjRq,v-vuqdd2'`#6Rev<32@5>:2<E}5xIo9a*X#Y(;5RePJvD_g>vyRgNj8w)v8<wggs:RgXiZt|vjx,hSq3ah!-(~@:Ro/Ou!5RhWj^v(pyw8unRhUdx-UY#^Ua.a3a70!)%UX1TaDa)'omRiRRhE[y:3Dsz=Br,>6Vyj3[xkg6ruwjcqsrPw;5r*Ku]D'Zt-@3r(~?r.i[vwv]dU1a--U#`a4(g/vsRhPOu!5RhLj:rmu9Wo!~@:wdh@g/vsRiTjXuvvNr}:RhBj^v(pyw8unRn]dz1UYa'a+^Y(!aETZalaRY.Ta?a4[yDJw1!#qLsW>6Vyrfzq-pLflpwRe|Js>%!Dt@3Dt&Jvy_[xs~HrnjMuwpsw'RecKu+D#'!t<~Grl~?rjg5u-x,gwp{ah!-(~@:Rg~Ou!5Rh'jXuvvNr}:Rh#cW#X/c;&!#2sLi[v7u7RgpJv)(!iLrxu,Re6j7v@s@5Se[e7d`aW!Za(a`T.a#!a3!&aDa-!9)Dt_=6s+3[x~~DR|h~DS6avhGun5RkZj3w)v-]mkKunB!&*]kb97R|i<ARk<c:Z(6Vy}Juh'!wziMRoS:F|vkLuauJv5vtvQRh1d='T+Y#VyO~DR|jcF#T'7R|g97R|kJv3'!ay<Rj,Jvh&!:ReXcsa6*a+#a#_aIRf9aLRf?c,Z&Rf5Rf7c.Z&Rf;Rf>cQ#%T'p-Rf8Rf=ct#%'(*!,p,Rf4p+Rf6Rf:Rf<d~'Ua%U*^UYa(!a,-!#a4YaTalaEX0a8a<Weo3Dt/3Dsx=Br93Wen~Dr;~<5p<JwNZt2@3p=Pw:5p;Ou!5r3c7&!#:p>3Ds}KvGB)_6Vyk2sM=<r7x'eovA(!hFu1ARf}cV#X&@r5j6rvwQa^Rf3c=Za'wkghJv__g;unRggA53B9=b^}%j6uduo5Jq;!(hIv%2Re`Ou4ARe_e%a#^^^Xa&!a*a2!&a6YaP!*ad!#a:aE/5Rn?[y@>6Vyp;:pE~DrY~<5pBJwNZt8@3pCh=rt3rWPw:5pAJup_[xoNuPpF9c!#'45pD5ARn)d8#X'X*3@rU72s]h>v<<sSjJpqvewOJq/(!hNw'5ReBk0s2u3w/w'5ReE5@Jq.!a+JQ!&WeU23d(#Y&RjG5]jBk!u7w&u0udARjEe#+^^^Ub#!a2/a`Z(agT1!a-a;|@TaG!aS[yV=Re~fow'RguNuPRe?bz#'>RoUWeL>:Cbb|?JwPZtVg6ruRmzJvD'!6Vz(g/vmRh~Jvy_[y(g9voRgyx*cy(#2>Ri2B9b]~9kIw9u7rluJu3Rg]dI#a%UY'@=p%CAx.gQZ&RhwwygtRm{x5g_Z'+ABqR9Woa=Bp&dV#^*Xa'!&@o{g4v]Rk;Jv{!%Rk[wkkiA5RkiwwfUB=x,fUuqC&*!>RfTg8v0RfV~ARfSd;rJsAuAv9wR'ae+/aO!a@aza/a#[yQ@Wg!2Wemg3sEr0JvB_g>uvReWg2v+Re=KupB_+[y!2AbY~-~Hr2AJwD!(h<~El>h<~El?Kun@+_:9b`}Kg-v/Ri3g;vtwyk_9]k_d=&T#*U.6qh@Ab`|K9:H|CJv[!&3Dtex'fDwC%!Rf[9WlMd[(^X,!a%Z06Vz!@WgBg=v~Rgvg,QRe@awd,#Y+jTv|Q~EfWj]uNr|~FRfXdy#Y&^Ua%!aO.!(a)Ua;=!a@aKap!a-,a!Ta]a[rSa]p?[y82sK=Bq~;:p:~<5p8Pw:5p7d'#Y'Wf(;RnRi[u4w&RgJJvG'!6Vyh=<r#ijuuv/sIKuYD'ZtG@3p9~Gr&d2#`(g<vtRgFj`u5w&rqpxRf2CJuY!+:wfnTOu!5Rg}jNs1ucv&RfwJvA!&3@q|BDcC#T,k/unq8w8Q5RkTklwQuzunq8w8Q5Rk9dga#!a'!a=#a0!:+Tb*b@aO.a4!aba8aFJv^}?!VyR~Dr<g;u%Rn.~<5p[x'e`wNZtR@3p]Pw:5pZhNvjBp.woe_g5u-r4JwF!%DtO3:ooc7&!#:p^3DtpLuGw(!+%)Dtk6Vz#2sd=<r8d'#Y([y#<x3gJt`w@!)%}MRiowzikRij=]ilxAf3,U(#B2Rf#g0v-Rm[ck{`U#]giKv3>)!&6Ri154s,KuGB_%@r68r:dJ|t`#X(9<E|u2@H|rx3gJu?w'!+'1Nu7Reg4=H~+9<wxgY95Rm]xLggZ-`(X}U2:Ri4h<uOawRmsJv__5@bb{jbV~3dka#a'a]!,#a+U=a>b6a3b%!/aKa/)!arwve^VyJ;:pR~DpTg3uJpS~<5pOPw;5qmPw:5pNOu!5pQJvG'!6Vyx=<qoJvA!{~Jup!%@qk7Rn/KvyD!}''[xz;>wkh'?Rh,x8gyt`w5D!&),(SgyccRgztJ@3pPB5p#d'(Y#<]mmifubw&RgoJvE&!82s^JvF&!8Rf,ADb]~;x=h'rNu]vK!,%'*0RnORh)4Rh*AqQg-vaRnNg;wHwkh'ba~4cE#Ta*x3gctyw@'!+%RnFRnD<4Rn@hFvK5RnCxWg[#`&a0Ua()`1Rm75Rg[c]%X#qi8Rg^NvdRj>BwzgZauwji7Rm6A4wgg]d1#&(*,.0a#Rm;Rm<Rm=Rm>Rm?Rm@RmARmBe%#^^^Xaea?aC/b+(,!a+a#!a/!>a&Ta<aKbD!2wphBRnk[yPw}hE|.=Br-3Dtm>6Vy~g6urRf.x,hPrNav!%'RnqRo%Ro#Nu;q[Pw;5r+JwNZtM@3r)d'#Y'Weh;xChL#`&RnmRnoKu}>%(!Rne~Bs-;2wjcussJv+'!aYSO}6@B<5?ba~8LrNvj!.%*ROwungw~ng~:9;Ri^>wtnig;wHRnixDh@|(UZ.x1h@|)!#:2<H|*xHn]#-UX'3Ro)z=iT}6ARns=Bwsn_wpnaRncw]aR(#UXa&Ua*a/=]iPd'#Y&Ro'WnXf{QRm2hNvj]nZd`'T~&1`{|`#9b]{}c:'!#Wl{>@=be}]?cl{{U#:5Abb}Jds#^YaF!a*b4a#a3aPa>&Tb!bH!*a_!Eau?/a&RjY<]gj>6Vz*;:pe~DrZg,QRj1JwNZtX@wihspcJvZ&!VyX9WmOJu|!|N2WmHJvh&!]ht~Bpbcn&T(!#RmQ<s7Nu;padH#X'`+WmJ@>RmKCARhnKup=!)&Wf+:RhqNuPpf9c!#'45pd5AwghpARn(Ls@w!%,)!RmP@Wfe<E|IJva!&WmNg8vsRmLd`*.`#Y'Xa!axRn*]hrA8Rhug5s@rXg8u!RmMd8#X'X*3@rV72smdI*#UY&RmICARho~GsgxVgd)Ta'U-Y&Xa!T#RnEWnA@Wffg1uDRi0hFvK5RnBxGnG&#`%owp)@wsf+bX}Ze-*1!a*^^^Ua|!#a.aq&Ya2!a>.a6!a:aO`aJDtL[y`@Wg#>6Vz12@wzoYRoZNuPRi!NuPRhzg=ucRi,@=b`{Yg=ucRi-ACJvB!&Sh[ebSh]ebi`wUuFRm4Jw2_[y0JvB!.<Ju(!&SoG}6Shd}6<Ju(!&SoH}6She}6Kur@._g5vHRieJvx!{L2G{Kx6gd'T#?Rh82Wi5cZ#X(g1w)Rm5dW-Y(Ta#!a)!#aYa=wnfE=su2>>bU{0j9udv:<svj8uQv-7RgHdE%#^'sq9sp=>Bb_{TJv`!&g/r|snj6v(us5d,#Y(56H}[978H}]Jw5!&g1rushJvB!+j;v{u5?zDhd}6}bj;v{u5?zDhe}6}ce*#`(^^^a[aea!=!a6a*aoXb1a.!aAbL!b>,b'aL!aV@Wf|2Wlg3[y/JwNZt^@3piPw:5pgJunZou3@rsJva&!Vy_g<v~Rm#JvG'!6Vz0=<r{Ju{%!:pj@WfsiXuJu3Rm:JvZ&!WfA~Bph@c4Z&Dtwax5rubx(#:awRk1@d,#Y&RfjRfid1#,Y(@Wfp2Wlrg5s@ryKu[@!,'=]ig9wlk?Rk>g5u-rqJvy'!@9RkQcH(T#=>Ri~@<wkj(Wj(KuZB*!&<7rw@9RkRcH(T#=>Ri}@<wkj)Wj)dg(Ta2Xa9X#`-!a*CARhg@@=I}d9x;c~#X%so=<sj>2@@=aybb}XjWv0Q~EfEj3vLv;<d,#Y(56H}`978H}_dgaPaFa'a/!#a3Y0a_a;a|!1(a7-[yE3[xt;:pJNvZrrg3uJrvJwNZt=@3pIh=rt3rxPw:5pGOu!5rpJvG'!6Vys=<rz@c4Z&Dt(ax5rtJvZ!&~BpH@wsfNg-vaRlNci*U#=<wei<F}a5@Jq.!a*JQ!%@qZ23d(#Y&RjH5]jCk!u7w&u0udARjFd/prq=tyvpaEa(a:.!a1aZ(@@=I}:9wpd%=<sX55w_h}@@=I{t=ay<aU@@=I}T=ay<2@@=I})?C9:9au@9Cb]}DP~=x-fAZ(2Wl1=ay<aU@@=I}>5@d##Y+jTv|vV~EfFj]uNpn~FRfGdgaK!Z2&!a8a-Tb({E!acTbM*!a(DtY[yYd'%Y#sl[y*hHvh>Re5x2c{Z}.j4uCvcawRiMd+#X+_x&d!},<5RkX;2Hzw@x,gavfB-!{CcF&T#Roe;RodwWbBg5urRgaKvHC*_6Vz+<4opieuew&Rmq@d]&Y)X,T#X0Rh}<BqP=4qS9:ReMg/ujReNJw0!/<Jui%!bd{kawwnemRelAxUa?a3#*.&UX(Ya+a/RhvRnQ<o}9Wmtd-#Y&RgSRmw9;Rmxay=Rmyg-vaRmuxEhSrNu,v-voC!%(aR.a(a7+1Ro1>Ro5CE{A9b]{@;5x#eO{:g;urRi+KrNA!%(Ro3>Ro79;Ri_Ku@>{;&!x%gX|{KunA_+g5QRj/g3u5Rj#g>uERj%wio/xRhS&!,!#^1U}wba{8>>@=be}qC@:D5ba{7Ku+A&!}x?ba}t>>@=be}se(aA^^^Uat!b0#{pa+awUazbGa#aLb9bgaWac'a5TbS=Br!d1#`%scp_Jvl!#rT>Re0JvX&!VyN=H{Fcm#U&:pY=ReaJv2&!]h0=]nUJvG'!6Vy|=<r%JrM_=]h2@Wlud'#)U'Wf'b]{i=]h/Jvh!&~BpWg=v]RnMx+ny#'Nu;pVwjnu=]nwxJnx,T#`&Reqwjnt=]nvieu9vrRjLLuYwP(#+!th@wih5pX~Gr'g5v/Rh4KunA'!-CARnP@wwiN:Rm_9x'cvw>!|l=<saKvAA!0&3@q}>w^e1bp#&Re2Re3BDx7gH#T|f5H|eKuZ>!%(:qNAH{]Jv6!+3B2B9=b^{X<5<B92:E{ZLvhwA(a;a%!igQuyRmad+#Y}m@3Rh5d8#X'X*:AqUAHzmaxwbh<aXRnVcF}RT#Nw&cj#U(BWnug/vsRntdka)(a3+.Zb7aYYan1!bVa@Xa}[y^@b[{G=H{+hFu73Rj&Pv#5ReQcK%T#sig1v{Rj'Ku+D#'!t]~Grm~?rkKuMB!01d5#`'Vy.ta3Dtu~Hroc8#'{^45s85AwZbP&!#Rn!wghxWn#KvEA!)&2RlA2RlBx:h|#(T,=]j09Wobz>x]z/@awRoTd+#Y(az]hFhCrm4d,#Y+jTv|Q~EfMj]uNr|~FRfOdCa!Xa9_X#@<plJvf!%b`{(9;Rgwc;.!#2x7cw#T|UDb]|T5Ju={(!=@E{&Jv)&!Ab`{'awJvf!~*>>@=be{#KuY>!+&4Ezyi[ugv&RjIdea+T)#UXa&T-T&a!Rh9auRmW=]kLg5vuRn+g3u4Rn-Ow6ARn,hHus5xNk?#UX(U~)/g8v0RkD~AwkkF?Ri.OuNBwkkA?Ri/d|a2`a*^UYa.!aBTZaTa'Xa;!(!2!-a#b2[yC>6Vyq3[xr2Wi?g1rusVh%s?DtF~<5rbJs;%!DtBfswKtCj[uvuSsEu3RgVx3o:u+wN'*Zt;@3rd~Grh~?rfg8w)Lq)qE&-a%!>bI|`jWv0vV~EfCjTv|vV~Ef@j]uNpn~FRfBcK#T']gWNu7x,k7q4ai(0!hHv8<RhmkMu9vrsBuev/RhlCJvB!,g<v{wchh~@:Rhji[vrv{wchi~@:RhkdS&a5UY#Ta!RgPwwiI5BwciI~@:Rh`x'iJvj'!5]iJPu8Bwch]~@:Rhach)U#h3rp]gLh@t|Ax,hTq3ah!-(~@:Ro0Ou!5RhXj^v(pyw8unRhVd|)`,^UYas!a?/a2Z'a^Ta{Tb7Ta(a#!a,Wf&9sZ3DtAadamov=Bqt3[xig8vsRm~>waiL2b`{QJv*_Ouv2qgj<v]v2BqfdR'X*X#Y-@3qr~Gqv~?p6hHv-]glPup5Lq+q?_%*b_{qF{n9b^{rOu4ARhpKvCD!+&~Bqp:5Dbb}nwoiKl&unuTuBv]v+ueunaXRf0=Jvh!0nKufu8v1w&w7q%w&uHrz:Rgnj5w,uxDJq/(!hNw'5ReCk0s2u3w/w'5ReFd>Za&!*UaA=<wkgsRnSJv^!%Refifw3vyRgOKu_B'!,<]gkiiu:w&Rh<=C@a^<B57@2F{[<B5@aW:=3away9A5aW=<B=C@a^<B57@2F{Ie-#`(^^^bCara.b8aza6!/bZ,!adTbnTbOb+aFaS!aAT9@Wf~2Wli3Dtl2@d,#Y&RfnRfmJwJZtN~GqyJva&!VyMg<v~Rm%iXuJu3Rm9Jv[_=]ih9wlkDRkCd1#`(@Wg>2Wls3cH#T(@<Rj*=>Ri|b~'#23s9h<~El.d'#Y&Dtxi^rzvdRl#d*#U%(o|B2s`hJwSaxRmDKv4B&!1:Rmdd5#`'Vx}to~Hq{x'f1v3(!BA5ba|bJv_&!Wfug1v]ReIdO+U/Y#&G}-8wze=Rh{g1v]ReHg/uQRf/by#)ibQwERl/cH#T(@<Rj+=>Ri{cNu+vlax-!(#a0qa9<Rii2;;bU{H;x<i=&X#Rk`<4wwi=C9H~8xAI(Y#<azRi@45wXI<B9;5bb~7dL(X#Xa(+!aL6Vy{g5QqOau:5au2@ay547EzbxOcU(UX-T#Ta#:Cbb|A?wjh/b_|SOw6ARgtihr}u7Rhy<d1#T)X1@@=I|~=ay<2@@=aybb}Sj3vLv;<d,#Y(56H}A978H}@dGpvs@uAu`vcw9*!aFa+ai%(b!aXa8.a?a[ozWey=sU2@G}Nch&U#Rf_WexKu+D#'!t:~Gr`~?r^j]uNr|~FRg*j^psurwJt|RmcKv)@&!)7Rkv~Br[@wxfO:Rl3co#U'6Rezj_q#vIuavjRltwzeyh@vr5JqD0!>aY?C9:9au@9Cb]}9cl#U*5;5<H||jbuus1ucv&Rfvg1v~d/pppzqFr^a--a~!aMat1(hFv;Wiz@@=Izoj5uuv-7Rix~Cw`fk2WlVcZ#X,k)u3vWs@u2]ktg;wEx'fBq(_2Wg/jTv|vV~EfoJv]!15x'hzqG!(P~EfU~CRl_j6v(us5x4i-#T(2WmZ?C2F|d>Kq<aj1!*jTqIsBv=Wl`~Cw`fi2WlWj`v0u*~>RlR=c>Z,k#u3vWs@u2]kr<c1Z+jTqIsBv=Wla~Cw`fm2WlXdmb3!a{(arZa`bkTa%TbQTa-a9+c'!aM!/[yL=Bqug.w'RifhFvyDRj.g>vgwyk^9]k^Jv3_@WfbAARkhJw2_[x|JvB_wkoIRoKwkoJRoLd'(Y#<]gm=<9<H|yd'%_X#skDtb3awwqkgNulRkgdB#^',9:p'hJwSaxRmEBwVb8@4=H|qLu+w50&!)@3qs~?pU>Awwn;;Rn=c:Z'ARn<=<qwKvC@!/&~BqqJv6!&]eVb^z^xRge'/a%+^`#Sge}6<4Rn3=]n0Pw2>Rn8Jw0!&>Rn:>Rn6cY#a7+!a&=<wkaNw~h3z_c5Z{=wjh#=]nLKv^D!&)Vyz=bW|swYb<WetcG#T(2wxa@qVx@gD#Y&b^|V5JwG&!5bb|pg/w&RgD@x=kHs=uAvn!a%%/'+RmSRh694Ro`g-vaRmRhHv-]mlxCcS#`&ba~.5cD#Ta)P~=d,#Y(56H{>978H{Dd_#{2^Y%_+qbbb{6g3sERhsbU{?dfa.,`a(Xa<!aiX#(55RiG54RiHcI#T'WiU3RiVNvdwtfcRlKNvdd,#Y&RlHRlExQgf.1*^T'X#Sgf}6Wn4=]hfPrk>Rn7Jw0!&>Rn5>Rn9Lunw?&a2!,5<oq@@wqfdRlJj5Q~=d,#Y(~ARfcOuN]fdDKw;ay(}i!547E}j?cI#T(@5bV}iCbV}hdv(^^Tb?a40,b##Tbo!a*bR!a<b|a/!aKai!aU[yK=]o^g:v>ReGJwPZtK<7Rh+h<~El,Pv#5ReR@awwxjCg,ulRjDJv6&!]j!z?aQeeg>w=Sh<eeJw;!&axEzOg,Qosc!#*:wkeJ]eJ>x'h-u(!%Ro.w~h.zPdNZ(X,Ya![x{;9ReY;wkgxRiF:x?ap#Y&RmUg<s2Rkod]+UY0TZ'!a&A9sw<=bczLNvuw{gqzNhJwSaxRmCKuLay!#&s_Rf-55b^{uJvZa!!c%#(55Ri654wmiu5RiuawLu,vp!+}^%b_}Y9;wkgxba}o>A9:=b^}zKuh=a''!3awRk3c*'!#aHRk6c+Z&Rk5Rk4Jv)&!awRjSawd9*`#0?C2@EzMj8u<uJ5RmbjQrquJu3x,k>uq@_+=ayb^|W~ARkEOuN]k@7dhzV^X/X&a-#zRzSb`zXcJzTT#2WkVKvDBzW!%FzY9;5bbzWjQrquJu3Jw3%!b`zU=ayb^zQd:#X(T-a!6Vyywxh}=b]{Jg=u1RiAdGp~qHtzv!w(wA+a+a;<!aJaYai'anasb(=azRmV:Cbb{MLq2vb!%')RjuRjrRjtRjqx3jnqCw3!%')Rk(Rk+Rk&Rk)Lq2vb!%')Rj{RjxRjzRjwLq2vb!%')RjsRjpRjfRjex3jcqCw3!%')Rk'Rk*RjkRjl9<CbbzfOu4ARhxLq2vb!%')RjyRjvRjhRjgx=joq*uKvb!%')+-Rk.Rk%Rj~Rk-Rk#Rj}x=jdq*uKvb!%')+-Rk,Rk!Rj|RjmRjjRjidAq&qKs@uAv8Aa.'*-a@a&0!aM@a5[y73Dsy3Ds|3Dt):wxgI2sHJwJZt.~Gqxwsf0ikrzt}Rl0Jvy_[xj~HqzKv_A|D!&WfP8axRoVcf,U#k(v]v+ueunaXRf1Ju}'!g8u#Ri=jQw!sCunLprq>!,')~<5qeGzq9F{W=c##%s5au:5aU3CBE|;d4#X(D!a&6Vygx(b;#(=]ed?C2F{N<capoq2r[a&!aPa9,'Pw;5s:@@=I|,55w_h|@@=IzcP~=x'fCqB_2Wl2>aU@@=I|1OuNBc1Z+jTqIsBv=Wlc~Cw`fl2WlZ~AcTa%!Z+jTqIsBv=Wlb~Cw`fh2WlYk+uNqJsBv=WlSg,u3dca3#UXaMYa)TaB-=cM|7T#<bI}l5@B932:aV2G{BOuNBJq:|M!5Ezt=<B=C@a^<B57@2F{v>cB{/T#=ay<bI{3Jv6!a.6BKq0ah&+!5E}HP~Ef{978BaU@@=Iza<7d#.Y#978BaU@@=IzH~AJq0!(@@=IzG978BaU@@=IzFe,aU*Y&^^^bvJb,b:bFad!a,c2Ta>aL.bo6!a#CbTa'T#Re{2Wlh2@G{yg6t~Ro_NvdRfticuRQRllJv3&!x&c|zs@Jw3!%RflwpfkRlpKuL;%(!Re<@G|C2GzdhIvuBwgjAg-u0RjAKQB%!(GzZ@G|5NuuRl7d='T+Y#Vy[g<v~Rm!==G|>JvA!)@wma=]m1ifuaw&RmnLs@vT'!|/+[y,g:v>ReTJw1!#qX=x!eC{bLu+wT&)ZtZauq_~Graci&U#F|89:r_Lupvq!.)&2RlG8RfaC=x!eF{_h?rpWlmd&'!#X|&]k::xJey#`'T|+<E|&2@H|%dE#(^,g;u.RiEg6vjRiC9xCkA{O|zY#g=ucRmXKs0@!&*@G|m@awRknJuh!,3d(}gY}eJvj!%Rm):Jw3!%Rm+Rm-Ls0w(&!a(a#@b[|6cZ#X'7RkxWgAOu4ARn'dH'U#Y*Vz-Wm'CARm}d]*#a%^a*T'aK!a<9bV{PC=p*Jw4!&SgxcbB5r]idw(wBRmF7xFkt#&`(Rm/Rm8E|!JuY_9:Rl5=wrgr2:bbxd@xXfB(a*#T+!.X0X1Ta/a'T&RlDRfL>RlyARl9b[z[>RfZ:RlL:RfRwlg/ARl;9;RlxKv,A/!%7s69<74=BA5ba{-8Bde#`a<XaKYa1,a'P~=wxfB2bZ}}?C972@@=I}r8@55B9;5bb}G978B2@@=aybb}3j3vLv;<Jw3&!>Rfk=ayb^}4~Ad1#`*@@=aybb{w2@>==<bbz]dx+UY#^UaF!a9!bB'Ya1.!ajXa#%olRhD[y=3Dt#Ov5BrHKuMB%!(Rf^Wep~HrJwkiQjKr|~FRg)Ku+D#'!t5~GrF~?rDdV)UY,Z/_7RkuG{<~BrBg,rlsO:235B@bX}|d?a1!#`(6Vyn5@d##Y+jTv|vV~EfIj]uNpn~FRfH7Lq2vb1!a9-978BaU@@=Iz9978BbU}#~AJq0!(@@=Iz8978BaU@@=Iz7~AJQ|}!978BbU}!JvkaK!AdUa21-U#`a+(g/vsRn~Ou!5RPj:rmu9WhOjXuvvNr}:RhAj^v(pyw8unRn[kPr}p|u7vwv]RiSBd;pppzq@qHQa?(b.!a.a`@.|xa(hFv;Wiyj5uuv-7Riw~Cw`fg2WlU978BbU|wOuNBJqG!(P~EfD~CRlQcZ#X,k)u3vWs@u2]ksg;wEx'f@q1_2Wg.j]uNpn~FRfqJv]!15x'h{qG!(@@=IzK~CRl^j6v(us5x4i,#T(2WmY?C2F{1>Kq<aj1!*jTqIsBv=Wld~Cw`fj2Wl[j`v0u*~>RlT=c>Z,k#u3vWs@u2]kq<c1Z+jTqIsBv=Wle~Cw`fn2Wl]dn1#c(a(b^a2!b/bAT(bj!aDa7bu,a_a{c0!2T0g:v>ReD2@G{42@G{5~DpM~<5rc=Bx6i>{RT#RnI@zCx]y]z:2Jv[!zr5Awyk]9]k]dD(Y+X#6Vz.g=wKtgwhaCwgmTWj2Lu,w%_+/[y-B;b^xeg3u3Rj-2@bX{*KrJ<!+'@Wg(g?QRlC@Jv`!%b[zIwsfII}8JQ_@w|kW|=Jv(%!AqcOuNBJvEzh!bYzjLs@wP#(0!oy@>RkdJwMZtc3Dtd@BcG#T'9bWxg2@2Fznd*#Y+;2x'c}w<zizixNgwa#Z'U+!/!a'!a+w~g~z6wcn{Rn}wcnzRn|5Rh%=]nJg5vuRmvNvdRlvcprJu}w*az*a#!%.a.'Bot9qT]kj@Wg'ay2Gzv@Jv`!%b[zEwsfHI}1;ck#Ux`<Cbbx_Lu+w!a&0*!wko*wwo,So,}6Juqxf!E}PigQuyRm`d3(`#8>Rn%:A5B;bZ~%KvhCa!a2!x>k7#Uxb@b{#xaRk7Jw0!)>wwhlShl}6>wwhmShm}6CJvB!.x'hhvj{!!5Bwkhhbaz}x'hivjz~!5Bwkhibaz|xEhTrNu,v-vpD!a%&/)a3a.,%Ro2t[CE{)@3re9b]{%wjo09:rgc:Z&Ro6=<riifuaw&RmoKrNA!%(Ro4>Ro89;Ri`dSaL'UYzxZb)7Rka3xRhT&!,!#^1U}vbaz{>>@=be}yC@:D5bazzKu+A&!}{?ba}y>>@=be}wxBh[t`u~vJvr!%a!a()a,a0a4RoC=]o;Ju(!%RoGRhdwjh`=]oAg>w#Ro?g5vuRo=NvdRl|Ku]C.!&;RoEJvB!%RoORoMBx'h[v+_?w~h`}~5?w~hd~!xKh]oiptu-utv.vp!#%&a30a@a'a+(a/aOp(o~p!RoDJu(!%RoHRhewjha=]oBNvdRl}g>w#Ro@g5vuRo>c[#X']o<CauRoRAd-#Y':RkpauRoQKu]C.!&;RoFJvB!%RoNRoPBx'h]v+_?w~ha}t5?w~he}ue!/UbhYacXaW^Tc&a;b:a-c/#b&aja1(!cL+!bKbt!bmcRc9aIc?8[yW3Dtt94Rg`Jv}!&SiRMzBhEebShEMNuPRe>x7gL#TzuwjirRipc<Z&>on;>z=h-MSh.Mwqczx'a7vj&!>Re4@=ResJt__NuPRi*NuPRi)j]uNr|~FRfzKrJ>_+@Wfy@Wf]2WocKrJ<!+'@Wg%g/QRl@@Jv`!&awRl<wsfFIzgLu(w*!.*&ShBMwvhIRhI9;RhNx1hK'!#Sn]Mx1hK~0!#:2<H~7cNu+w7D*'1ZtW>Rn1~?rOc:Z&Rn2=<rQ<7wjh&=BSnLMc]#X(6Vz)w[b=a!U#9wzgMc3#&(RgMRitRis<x,gKt`ax!&+SioM=BSilMc3#&(RgKRinRimKurB,!&SiQMzBhDebShDM6BJQ!(P~Efx978B2@@=I}WLrJw!!,a*&@G}O@9wkibRid@@x'fKwC!&SlDMSfLMjUv~Q~EfKKv3@a+!(hFv-]mpx/hYZ(C5RiWz<o/MwkhY?So/M@x,gbvfB*&!SgEM:SoeeehFu3:Rgbda(,^TZa)X/7Sg[eb:2RgI~BrMC@wgkc:wwkcRerx3h(uUvK!&*,SnOM4Sh*MArRg;wHRh(x=h;rJvPwI!a4',a'0@Wg&=BSh/Mg>w=Rh=g3w*wwgGRgGcW(X#;Sg}M2Gzk@Jv`!&awRl=wsfGIz`dKZ*T'Y-:RhR7RhQg5u-p`j6v(us5d,#Y+~Awkia?RicOuNBwkibba}Ld6p~tyu_vbAa'a+!a/'a3aEa8a!>Sh,ebJv{!&Sh@ebSaReb9;SgwebNuPRi(NvdRl)NuPRi'hHu^<Rm^Jvv_@Wl(g;u1Si/ebKu'B&!*Sh?eb@Wl'z@aPeb95Si.ebcpputyvjB)!,&a+0a%ShAMWeK@G}C@WfJ9;RhMwvhH9w{ia}ix,hJvRA1(!zAn[MRhHx1hJ~*!#hFv(BSn[MBJQ!(@@=I~'978B2@@=I}2db.Ua<'X}+T#a0XaG2G}E;wkg|wuh!Rh!x,hZu,@)!&So0MVy)C5RiXACJvB!&5RiY5RiZg8w)cG}*T#2@bU}=KsA>(!a.3wkhZba~(x,h^u(A!&(SoCMRhb5Bz=h[eb?w~hb~6x,h_u(A!&(SoDMRhc5Bz=h]eb?w~hc~6e)aA1T#T,^^^c-bMb&blcPaP(a/!0!bA=b5c@a(!bfbrc#2afwmhARnjwchORnp2Wlf3DtsNvdRl-2@wpa<]m0bx(#:awRk2@Jw3!%RfhwpfgRlnKQB%!(G{V@G|'NuuRl6d='T+Y#VyUg<v~Rl~==G|<Jv+'!aYShC}6@B<5?ba~8@Jw3'!g2QRljhLrpWlOd+#Y'g.w'rIg>w*wgj@g-u0Rj@Lu+wT&)ZtUauq]~GrGci&U#F|39:rELrNvj!.%*RhCwunfw~nf~:9;Ri]>wtnhg;wHRnhx3hDs@v~!/+'@Wfr@9RkSNu&Rlo=@<5GzoKs0@_+@Wl+@awRkmJuh!-3d(}pY#qWJvj!%Rm(:Jw3!%Rm,Rm*de&!1U-U#`)Re;@G|.@9Ri82@wjfvRlq=@<5GzpLvOvr!).&2RlF8Rf`C=x!eE{.Jw3_g2QRlkhLrpWlPde(!#U{s,UXa*Ta'[y'g:v>ReS;x0PZ&RnlRnn~HrKJw1}f!=x!eB|2w]aP(#Xa&a*Ta.Ua2a7=]iOd'#Y&Ro&WnWg;u.RiDg6vjRiBNvdRlzhNvj]nYJuW_2Wm3x)kFze{9d])!a.!,Y01!#&aC!a3RndC=ox~BrC@2b^{pg,rlse7x'ksuq!%Rm.E{xidw(wBRmGx9o+)X#wwo-So-}69:Rl4@xSf@a#XZ'X)X,Ta(/ARl8b[xc>RfY:RlI:RfQwlg.ARl:9;Rlwdn'#^XafaQa1X1TaHTa)@b[{zcZ#X'7RkwWg@Ou4ARn&x)kG#{,g7u/RkGdH'U#Y*Vz'Wm&CARm|bx#(A]gUbUzJj9Q~=d,#Y(56H}l978H{U7d,0#U*2>ABb_xZ978BbU{e~AJQ{g!978BbU{hxMh?ad{oUYZ.x1h?{l!#:2<H{mx3n[t{vl!,&a%3Ro(z=iS}6ARnr=Bwsn^wvn`Rnbd`*T}B0!#^X'BG{c9b]{a>>@=be}F?JvS!&BG{d7BG}(Bde#`a1X,Ya@!a'P~=wxf@2bZ}I56B2@@=aybb}08@55B9;5bb}<j3vLv;<Jw3&!>Rfg=ayb^}&OuNBKuLA!)a!P~=x#fD{f2@>==<bbzl?C972@@=Ix^d6rSu,v7w*C(0a)a6#B+a%!sQ[y?3Dt%3[xn~<5rLOu!5p@Ku+D#'!t7~GrP~?rNKvlaya7'!h+v-5qMg=t|cd,U#5AAaa5Abb{S@52B5@a[@52B5Gx[iXueu;d<#`a(!/549C;ag>23ExY5@Dah89b^~689Jv)!~2b[~1Lv'w(%*!a#bX|aPrmawRe]keu7uhv-q6rxu,q`xTo]/a5aU!bNaDXbi!b-!ao!b<bwA!#5@B932:aV2G|:d-)Y#hJrL>RhG<7@C5<H|_=Cau:5aj5@B932:bJ|ng>vIbs)#?C2F|9jPv0w.vISh-MKvUaz(.!9ABbb|[5;5<H|Eg>unwfh;9:4E|YjQsBt|vjx'hYq3!(?C2F|J:2<BaY?C2F|GOu!5x,g|p{ah!-(?C2F|c9:4E|OjXuvvNr}:Rh&i[w*t|cd+U#jJvsu)vsSn~Mkfrmu9p}u7vwv]So!McW#Xa!ax5@A5aY:5;5<H|>kJv~vYrquJu3x4ib#T)2@SmZM?C2F|Bj:rmu9@xPhI(a*a#U#`a3-5Abb|L~@:RhK9:4E|0@52B5G|#C::aY?C2F|-:2<BaY?C2F|.5Jvk!a)javYrquJu3x4ia#T)2@SmYM?C2F|HAxPhH(!a#U#`a*-5Abb|4~@:RhJ9:4E|R@52B5G|F:2<BaY?C2F|Sc^#Xa2j=Qq5CJvB!-g<v{z;hhM?C2F|Zi[vrv{z;hiM?C2F|XKsA>!a)-g<v{z;h[eb?C2F|]i[vrv{z;h]eb?C2F|^iZu.vix,hZq3ah!.(?C2F|QOu!5ShXM:2<BaY?C2F|P", 13494, 2713, 49, 25, 61);

var BinTrieFlags;
(function(BinTrieFlags2) {
  BinTrieFlags2[BinTrieFlags2["VALUE_LENGTH"] = 49152] = "VALUE_LENGTH";
  BinTrieFlags2[BinTrieFlags2["FLAG13"] = 8192] = "FLAG13";
  BinTrieFlags2[BinTrieFlags2["BRANCH_LENGTH"] = 8064] = "BRANCH_LENGTH";
  BinTrieFlags2[BinTrieFlags2["JUMP_TABLE"] = 127] = "JUMP_TABLE";
  BinTrieFlags2[BinTrieFlags2["VALUE_MASK"] = 8191] = "VALUE_MASK";
})(BinTrieFlags || (BinTrieFlags = {}));

var CharCodes;
(function(CharCodes2) {
  CharCodes2[CharCodes2["AMP"] = 38] = "AMP";
  CharCodes2[CharCodes2["NUM"] = 35] = "NUM";
  CharCodes2[CharCodes2["SEMI"] = 59] = "SEMI";
  CharCodes2[CharCodes2["EQUALS"] = 61] = "EQUALS";
  CharCodes2[CharCodes2["ZERO"] = 48] = "ZERO";
  CharCodes2[CharCodes2["NINE"] = 57] = "NINE";
  CharCodes2[CharCodes2["LOWER_A"] = 97] = "LOWER_A";
  CharCodes2[CharCodes2["LOWER_X"] = 120] = "LOWER_X";
})(CharCodes || (CharCodes = {}));
var TO_LOWER_BIT = 32;
var CONSUMED_SHIFT = 21;
var CODE_POINT_MASK = 2097151;
var CONSUMED_OVERFLOW = 2047;
var longNumericConsumed = 0;
function unpackConsumed(packed) {
  const consumed = packed >>> CONSUMED_SHIFT;
  return consumed === CONSUMED_OVERFLOW ? longNumericConsumed : consumed;
}
function isNumber(code2) {
  return code2 - CharCodes.ZERO >>> 0 <= 9;
}
function isHexadecimalCharacter(code2) {
  return (code2 | TO_LOWER_BIT) - CharCodes.LOWER_A >>> 0 <= 5;
}
function isAlpha(code2) {
  return (code2 | TO_LOWER_BIT) - CharCodes.LOWER_A >>> 0 <= 25;
}
function isEntityInAttributeInvalidEnd(code2) {
  return code2 === CharCodes.EQUALS || isAlpha(code2) || isNumber(code2);
}
var EntityDecoderState;
(function(EntityDecoderState2) {
  EntityDecoderState2[EntityDecoderState2["EntityStart"] = 0] = "EntityStart";
  EntityDecoderState2[EntityDecoderState2["NumericStart"] = 1] = "NumericStart";
  EntityDecoderState2[EntityDecoderState2["NumericDecimal"] = 2] = "NumericDecimal";
  EntityDecoderState2[EntityDecoderState2["NumericHex"] = 3] = "NumericHex";
  EntityDecoderState2[EntityDecoderState2["NamedEntity"] = 4] = "NamedEntity";
})(EntityDecoderState || (EntityDecoderState = {}));
var DecodingMode;
(function(DecodingMode2) {
  DecodingMode2[DecodingMode2["Legacy"] = 0] = "Legacy";
  DecodingMode2[DecodingMode2["Strict"] = 1] = "Strict";
  DecodingMode2[DecodingMode2["Attribute"] = 2] = "Attribute";
})(DecodingMode || (DecodingMode = {}));
function determineBranch(decodeTree, current, nodeIndex, char) {
  const branchCount = (current & BinTrieFlags.BRANCH_LENGTH) >> 7;
  const jumpOffset = current & BinTrieFlags.JUMP_TABLE;
  if (jumpOffset) {
    if (branchCount === 0) {
      return char === jumpOffset ? nodeIndex : -1;
    }
    const slot = char - jumpOffset;
    if (slot >>> 0 >= branchCount)
      return -1;
    const stored = decodeTree[nodeIndex + slot];
    return stored === 0 ? -1 : nodeIndex + branchCount + stored - 1 & 65535;
  }
  if (branchCount === 0)
    return -1;
  const packedKeySlots = branchCount + 1 >> 1;
  const branchEnd = nodeIndex + packedKeySlots + branchCount;
  for (let index = 0; index < branchCount; index++) {
    const packed = decodeTree[nodeIndex + (index >> 1)];
    const key = packed >> ((index & 1) << 3) & 255;
    if (key === char) {
      const pointerIndex = nodeIndex + packedKeySlots + index;
      return branchEnd + decodeTree[pointerIndex] & 65535;
    }
    if (key > char)
      return -1;
  }
  return -1;
}
function readTrieValue(decodeTree, nodeIndex, valueLength) {
  if (valueLength === 1) {
    return String.fromCharCode(decodeTree[nodeIndex] & BinTrieFlags.VALUE_MASK);
  }
  if (valueLength === 2) {
    return String.fromCharCode(decodeTree[nodeIndex + 1]);
  }
  return String.fromCharCode(decodeTree[nodeIndex + 1], decodeTree[nodeIndex + 2]);
}
function parseNumericEntity(input, numberStart, inputLength) {
  let offset = numberStart + 1;
  let cp = 0;
  let digitStart = offset;
  if (offset < inputLength && (input.charCodeAt(offset) | TO_LOWER_BIT) === CharCodes.LOWER_X) {
    offset += 1;
    digitStart = offset;
    while (offset < inputLength) {
      const char = input.charCodeAt(offset);
      if (isNumber(char)) {
        cp = cp * 16 + (char - CharCodes.ZERO);
      } else if (isHexadecimalCharacter(char)) {
        cp = cp * 16 + ((char | TO_LOWER_BIT) - CharCodes.LOWER_A + 10);
      } else {
        break;
      }
      offset += 1;
    }
  } else {
    while (offset < inputLength) {
      const digit = input.charCodeAt(offset) - CharCodes.ZERO;
      if (digit >>> 0 > 9)
        break;
      cp = cp * 10 + digit;
      offset += 1;
    }
  }
  if (offset === digitStart)
    return 0;
  if (offset < inputLength && input.charCodeAt(offset) === CharCodes.SEMI) {
    offset += 1;
  }
  if (cp > 1114111)
    cp = 1114112;
  let consumed = offset - numberStart;
  if (consumed >= CONSUMED_OVERFLOW) {
    longNumericConsumed = consumed;
    consumed = CONSUMED_OVERFLOW;
  }
  return consumed << CONSUMED_SHIFT | cp;
}
function decodeWithTrie(input, isStrict, isAttribute) {
  const decodeTree = htmlDecodeTree;
  let offset = input.indexOf("&");
  if (offset < 0)
    return input;
  const inputLength = input.length;
  let chunkStart = 0;
  let result = "";
  const root = decodeTree[0];
  const rootJumpOffset = root & BinTrieFlags.JUMP_TABLE;
  const rootBranchCount = (root & BinTrieFlags.BRANCH_LENGTH) >> 7;
  do {
    const entityStart = offset + 1;
    const firstChar = input.charCodeAt(entityStart);
    let consumed;
    let value;
    if (firstChar === CharCodes.NUM) {
      const packed = parseNumericEntity(input, entityStart, inputLength);
      consumed = unpackConsumed(packed);
      if (isStrict && consumed > 0 && input.charCodeAt(entityStart + consumed - 1) !== CharCodes.SEMI) {
        consumed = 0;
      }
      value = consumed === 0 ? "" : codePointToString(packed & CODE_POINT_MASK);
    } else if (isAlpha(firstChar)) {
      consumed = 0;
      value = "";
      const rootSlotIndex = firstChar - rootJumpOffset;
      let nodeIndex;
      if (rootSlotIndex >>> 0 < rootBranchCount) {
        const stored = decodeTree[1 + rootSlotIndex];
        nodeIndex = stored === 0 ? -1 : rootBranchCount + stored & 65535;
      } else {
        nodeIndex = -1;
      }
      let bestNodeIndex = 0;
      let bestValueLength = 0;
      let current = nodeIndex < 0 ? 0 : decodeTree[nodeIndex];
      let index = entityStart + 1;
      trie: while (index < inputLength) {
        while (
          // Value-less, non-run node with a nonzero jump offset.
          (current & (BinTrieFlags.VALUE_LENGTH | BinTrieFlags.FLAG13)) === 0 && (current & BinTrieFlags.JUMP_TABLE) !== 0
        ) {
          const jumpOffset = current & BinTrieFlags.JUMP_TABLE;
          const branchCount = (current & BinTrieFlags.BRANCH_LENGTH) >> 7;
          if (branchCount === 0) {
            if (input.charCodeAt(index) !== jumpOffset)
              break trie;
            nodeIndex += 1;
          } else {
            const slot = input.charCodeAt(index) - jumpOffset;
            if (slot >>> 0 >= branchCount)
              break trie;
            const stored = decodeTree[nodeIndex + 1 + slot];
            if (stored === 0)
              break trie;
            nodeIndex = nodeIndex + branchCount + stored & 65535;
          }
          current = decodeTree[nodeIndex];
          index += 1;
          if (index >= inputLength)
            break trie;
        }
        if ((current & (BinTrieFlags.VALUE_LENGTH | BinTrieFlags.FLAG13)) === BinTrieFlags.FLAG13) {
          const runLength = (current & BinTrieFlags.BRANCH_LENGTH) >> 7;
          if (input.charCodeAt(index) !== (current & BinTrieFlags.JUMP_TABLE)) {
            break;
          }
          index += 1;
          const remaining = runLength - 1;
          let wordIndex = nodeIndex + 1;
          let charIndexInPacked = 0;
          for (; charIndexInPacked + 1 < remaining; charIndexInPacked += 2) {
            const packed = decodeTree[wordIndex];
            if (input.charCodeAt(index) !== (packed & 255))
              break trie;
            index += 1;
            if (input.charCodeAt(index) !== (packed >> 8 & 255))
              break trie;
            index += 1;
            wordIndex += 1;
          }
          if (charIndexInPacked < remaining) {
            if (input.charCodeAt(index) !== (decodeTree[wordIndex] & 255))
              break;
            index += 1;
          }
          nodeIndex += 1 + (runLength >> 1);
          current = decodeTree[nodeIndex];
          continue;
        }
        const valueLength = current >>> 14;
        const char = input.charCodeAt(index);
        if (valueLength !== 0) {
          if (char === CharCodes.SEMI) {
            consumed = index - entityStart + 1;
            value = valueLength === 1 ? String.fromCharCode(current & BinTrieFlags.VALUE_MASK) : readTrieValue(decodeTree, nodeIndex, valueLength);
            break;
          }
          if (!isStrict && (current & BinTrieFlags.FLAG13) === 0) {
            consumed = index - entityStart;
            bestNodeIndex = nodeIndex;
            bestValueLength = valueLength;
          }
          if (valueLength === 1)
            break;
        }
        const next = determineBranch(decodeTree, current, nodeIndex + (valueLength || 1), char);
        if (next < 0)
          break;
        nodeIndex = next;
        current = decodeTree[nodeIndex];
        index += 1;
      }
      if (value === "") {
        const finalVL = current >>> 14;
        if (finalVL !== 0 && !isStrict && (current & BinTrieFlags.FLAG13) === 0) {
          consumed = index - entityStart;
          bestNodeIndex = nodeIndex;
          bestValueLength = finalVL;
        }
        if (consumed > 0) {
          value = readTrieValue(decodeTree, bestNodeIndex, bestValueLength);
        }
      }
    } else {
      consumed = 0;
      value = "";
    }
    if (consumed === 0 || isAttribute && firstChar !== CharCodes.NUM && input.charCodeAt(entityStart + consumed - 1) !== CharCodes.SEMI && entityStart + consumed < inputLength && isEntityInAttributeInvalidEnd(input.charCodeAt(entityStart + consumed))) {
      offset = entityStart;
    } else {
      if (chunkStart < offset) {
        result += input.slice(chunkStart, offset);
      }
      result += value;
      offset = chunkStart = entityStart + consumed;
    }
    if (input.charCodeAt(offset) !== CharCodes.AMP) {
      offset = input.indexOf("&", offset);
    }
  } while (offset >= 0);
  return result + input.slice(chunkStart);
}
function decodeHTMLStrict(htmlString) {
  return decodeWithTrie(htmlString, true, false);
}

var EntityLevel;
(function(EntityLevel2) {
  EntityLevel2[EntityLevel2["XML"] = 0] = "XML";
  EntityLevel2[EntityLevel2["HTML"] = 1] = "HTML";
})(EntityLevel || (EntityLevel = {}));
var EncodingMode;
(function(EncodingMode2) {
  EncodingMode2[EncodingMode2["UTF8"] = 0] = "UTF8";
  EncodingMode2[EncodingMode2["ASCII"] = 1] = "ASCII";
  EncodingMode2[EncodingMode2["Extensive"] = 2] = "Extensive";
  EncodingMode2[EncodingMode2["Attribute"] = 3] = "Attribute";
  EncodingMode2[EncodingMode2["Text"] = 4] = "Text";
})(EncodingMode || (EncodingMode = {}));

var REBuilder = class {
  src_Any = Any.source;
  src_Cc = Cc.source;
  src_Z = Z.source;
  src_P = P.source;
  src_ZPCc = [
    this.src_Z,
    this.src_P,
    this.src_Cc
  ].join("|");
  src_ZCc = [this.src_Z, this.src_Cc].join("|");
  cache = {};
  opts = {
    maxLength: 1e4,
    urlAuth: false,
    schema_names: []
  };
  constructor(opts = {}) {
    this.opts = {
      ...this.opts,
      ...opts
    };
  }
  set(opts = {}) {
    this.opts = {
      ...this.opts,
      ...opts
    };
    this.cache = {};
    return this;
  }
  escapeRE(str) {
    return str.replace(/[.?*+^$[\]\\(){}|-]/g, "\\$&");
  }
  nestedPairRE(open, close2, depth = 4) {
    const openRE = this.escapeRE(open);
    const closeRE = this.escapeRE(close2);
    const atom = `(?:(?!${this.src_ZCc}|${openRE}|${closeRE}).)`;
    let pair = `${openRE}${atom}{0,1000}${closeRE}`;
    for (let level = 2; level <= depth; level++) pair = `${openRE}(?:${atom}|${pair}){0,1000}${closeRE}`;
    return pair;
  }
  get_text_separators() {
    return this.cache.text_separators ??= /[><\uff5c]/;
  }
  get_pseudo_letter() {
    return this.cache.src_pseudo_letter ??= new RegExp(`(?:(?!${this.get_text_separators().source}|${this.src_ZPCc})${this.src_Any})`);
  }
  get_ipv4_addr() {
    return this.cache.src_ip4 ??= /* @__PURE__ */ new RegExp("(?:(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]|[0-9])[.]){3}(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]|[0-9])");
  }
  get_ipv6_addr() {
    const h16 = "[0-9A-Fa-f]{1,4}";
    const ls32 = `(?:(?:${h16}:${h16})|${this.get_ipv4_addr().source})`;
    return this.cache.src_ip6_addr ??= new RegExp(`(?:(?:${h16}:){6}${ls32}|::(?:${h16}:){5}${ls32}|(?:${h16})?::(?:${h16}:){4}${ls32}|(?:(?:${h16}:){0,1}${h16})?::(?:${h16}:){3}${ls32}|(?:(?:${h16}:){0,2}${h16})?::(?:${h16}:){2}${ls32}|(?:(?:${h16}:){0,3}${h16})?::${h16}:${ls32}|(?:(?:${h16}:){0,4}${h16})?::${ls32}|(?:(?:${h16}:){0,5}${h16})?::${h16}|(?:(?:${h16}:){0,6}${h16})?::)`);
  }
  get_ipv6_url_host() {
    return this.cache.src_ip6_host ??= new RegExp(`\\[${this.get_ipv6_addr().source}\\]`);
  }
  get_ipv6_mail_host() {
    return this.cache.src_ipv6_mail_host ??= new RegExp(`\\[IPv6:${this.get_ipv6_addr().source}\\]`);
  }
  get_auth() {
    return this.cache.src_auth ??= new RegExp(`(?:(?:(?!${this.src_ZCc}|[@/\\[\\]()]).){1,50}@)?`);
  }
  get_port() {
    return this.cache.src_port ??= /* @__PURE__ */ new RegExp("(?::(?:6(?:[0-4]\\d{3}|5(?:[0-4]\\d{2}|5(?:[0-2]\\d|3[0-5])))|[1-5]?\\d{1,4}))?");
  }
  get_host_terminator() {
    return this.cache.src_host_terminator ??= new RegExp(`(?=$|${this.get_text_separators().source}|${this.src_ZPCc})(?!${this.opts["---"] ? "-(?!--)|" : "-|"}_|:\\d|\\.-|\\.(?!$|${this.src_ZPCc}))`);
  }
  get_path_terminator() {
    return this.cache.src_path_terminator ??= new RegExp(`${this.src_ZPCc}|${this.get_text_separators().source}`);
  }
  get_path() {
    return this.cache.src_path ??= new RegExp(`(?:[/?#](?:${this.nestedPairRE("[", "]")}|${this.nestedPairRE("(", ")")}|${this.nestedPairRE("{", "}")}|\\"(?:(?!${this.src_ZCc}|["]).){1,100}\\"|\\'(?:(?!${this.src_ZCc}|[']).){1,100}\\'|\\'(?=${this.get_pseudo_letter().source}|[-])|\\.{2,20}[:]?[a-zA-Z0-9%/&]|\\.(?!${this.src_ZCc}|[.]|$)|` + (this.opts["---"] ? "\\-(?!--(?:[^-]|$))(?:-{0,19})|" : "\\-{1,20}|") + `,(?!${this.src_ZCc}|$)|;(?!${this.src_ZCc}|$)|\\!{1,20}(?!${this.src_ZCc}|[!]|$)|\\?(?!${this.src_ZCc}|[?]|$)|` + this.get_path_extra().source + `[\\\\/:%@#&=_~*]|(?!${this.get_path_terminator().source}).){1,${this.opts.maxLength}}|\\/)?`);
  }
  get_mail_name() {
    return this.cache.src_mail_name ??= /* @__PURE__ */ new RegExp("[-!#$%&'*+/=?^_`{|}~a-zA-Z0-9](?:[-!#$%&'*+/=?^_`{|}~a-zA-Z0-9]|[.](?=[-!#$%&'*+/=?^_`{|}~a-zA-Z0-9])){0,63}");
  }
  get_xn() {
    return this.cache.src_xn ??= /* @__PURE__ */ new RegExp("xn--[a-z0-9\\-]{1,59}");
  }
  get_tld() {
    if (this.cache.tld) return this.cache.tld;
    const tlds_src = [...new Set(this.opts.tlds || [])].sort().reverse().join("|");
    this.cache.tld = new RegExp(`${tlds_src || "$#none#$"}|${this.get_xn().source}`);
    return this.cache.tld;
  }
  get_domain_root() {
    return this.cache.src_domain_root ??= new RegExp("(?:" + this.get_xn().source + `|${this.get_pseudo_letter().source}{1,63})`);
  }
  get_domain() {
    return this.cache.src_domain ??= new RegExp("(?:" + this.get_xn().source + `|(?:${this.get_pseudo_letter().source})|(?:${this.get_pseudo_letter().source}(?:-|${this.get_pseudo_letter().source}){0,61}${this.get_pseudo_letter().source}))`);
  }
  get_url_host_port() {
    return this.cache.url_host_port ??= new RegExp("(?:" + this.get_ipv6_url_host().source + `|(?:(?:(?:${this.get_domain().source})\\.){0,10}${this.get_domain().source}))` + this.get_port().source + this.get_host_terminator().source);
  }
  get_fuzzy_url_host_port() {
    return this.cache.fuzzy_url_host_port ??= new RegExp("(?:" + (this.opts.fuzzyIP ? this.get_ipv4_addr().source + "|" : "") + `(?:(?:(?:${this.get_domain().source})\\.){1,10}(?:${this.get_tld().source})))` + this.get_host_terminator().source);
  }
  get_mail_host() {
    return this.cache.src_mail_host ??= new RegExp("(?:" + this.get_ipv6_mail_host().source + `|(?:(?:(?:${this.get_domain().source})\\.){0,4}${this.get_domain().source}))` + this.get_host_terminator().source);
  }
  get_fuzzy_mail_host() {
    return this.cache.src_fuzzy_mail_host ??= new RegExp("(?:" + this.get_ipv6_mail_host().source + `|(?:(?:(?:${this.get_domain().source})[.]){1,4}${this.get_domain_root().source}))` + this.get_host_terminator().source);
  }
  get_path_extra() {
    return this.cache.src_path_extra ??= /* @__PURE__ */ new RegExp("");
  }
  get_fuzzy_mail_host_search() {
    return this.cache.mail_fuzzy_host_search ??= new RegExp(`@${this.get_fuzzy_mail_host().source}`, "ig");
  }
  get_fuzzy_link_search() {
    return this.cache.link_fuzzy_search ??= new RegExp(`(^|(?![.:/\\-_@])(?:[$+<=>^\`|｜]|${this.src_ZPCc}))(?:(?![$+<=>^\`|｜])${this.get_fuzzy_url_host_port().source}${this.get_path().source})`, "ig");
  }
  get_http_validator() {
    return this.cache.http_validator ??= new RegExp("\\/\\/" + (this.opts.urlAuth ? this.get_auth().source : "") + this.get_url_host_port().source + this.get_path().source, "iy");
  }
  get_relative_proto_validator() {
    return this.cache.relative_proto_validator ??= new RegExp((this.opts.urlAuth ? this.get_auth().source : "") + `(?:localhost|${this.get_ipv6_url_host().source}|(?:(?:${this.get_domain().source})[.]){1,10}${this.get_domain_root().source})` + this.get_port().source + this.get_host_terminator().source + this.get_path().source, "iy");
  }
  get_mail_name_validator() {
    return this.cache.mail_name_validator ??= new RegExp(`(?:^|${this.get_text_separators().source}|"|\\(|${this.src_ZCc})(${this.get_mail_name().source})$`);
  }
  get_mailto_validator() {
    return this.cache.mailto_validator ??= new RegExp(`${this.get_mail_name().source}@${this.get_mail_host().source}`, "iy");
  }
  get_schema_names() {
    return this.cache.schema_names ??= new RegExp((this.opts.schema_names || []).map((name) => this.escapeRE(name)).join("|"));
  }
  get_schema_search() {
    return this.cache.schema_search ??= new RegExp(`(^|(?!_)(?:[><｜]|${this.src_ZPCc}))(${this.get_schema_names().source})`, "ig");
  }
  get_schema_at_start() {
    return this.cache.schema_at_start ??= new RegExp(`^${this.get_schema_search().source}`, "i");
  }
};
var web_schema = {
  validate: (text2, pos, self) => {
    const re = self.re.get_http_validator();
    re.lastIndex = pos;
    const m = re.exec(text2);
    return m ? m[0].length : 0;
  },
  normalize: (match2, self) => self.normalize(match2)
};
var defaultSchemas = {
  "http:": web_schema,
  "https:": web_schema,
  "ftp:": web_schema,
  "//": {
    validate: function(text2, pos, self) {
      const re = self.re.get_relative_proto_validator();
      re.lastIndex = pos;
      const m = re.exec(text2);
      if (m) {
        if (pos >= 3 && text2[pos - 3] === ":") return 0;
        if (pos >= 3 && text2[pos - 3] === "/") return 0;
        return m[0].length;
      }
      return 0;
    },
    normalize: (match2, self) => self.normalize(match2)
  },
  "mailto:": {
    validate: function(text2, pos, self) {
      const re = self.re.get_mailto_validator();
      re.lastIndex = pos;
      const m = re.exec(text2);
      return m ? m[0].length : 0;
    },
    normalize: (match2, self) => self.normalize(match2)
  }
};
var tlds_2ch = "a:cdefgilmnoqrstuwxz|b:abdefghijmnorstvwyz|c:acdfghiklmnoruvwxyz|d:ejkmoz|e:cegrstu|f:ijkmor|g:abdefghilmnpqrstuwy|h:kmnrtu|i:delmnoqrst|j:emop|k:eghimnprwyz|l:abcikrstuvy|m:acdeghklmnopqrstuvwxyz|n:acefgilopruz|o:m|p:aefghklmnrstwy|q:a|r:eosuw|s:abcdeghijklmnortuvxyz|t:cdfghjklmnortvwz|u:agksyz|v:aceginu|w:fs|y:et|z:amw";
var tlds_default = "biz|com|edu|gov|net|org|pro|web|xxx|aero|asia|coop|info|museum|name|shop|рф";
function unpackTlds() {
  const result = tlds_default.split("|");
  tlds_2ch.split("|").forEach((item) => {
    const sep = item.indexOf(":");
    const prefix = item.slice(0, sep);
    for (const suffix of item.slice(sep + 1)) result.push(prefix + suffix);
  });
  return result;
}
var defaultOptions = {
  fuzzyLink: false,
  fuzzyEmail: true,
  fuzzyIP: false,
  "---": false,
  tlds: unpackTlds(),
  urlAuth: false,
  maxLength: 1e4
};
var Match = class {
  /** Prefix (protocol) for matched string. Empty for fuzzy links. */
  schema;
  /** First position of matched string. */
  index;
  /** Next position after matched string. */
  lastIndex;
  /** Matched string. */
  raw;
  /** Normalized text of matched string. */
  text;
  /** Normalized URL of matched string. */
  url;
  constructor(text2, schema, index, lastIndex) {
    const raw = text2.slice(index, lastIndex);
    this.schema = schema.toLowerCase();
    this.index = index;
    this.lastIndex = lastIndex;
    this.raw = raw;
    this.text = raw;
    this.url = raw;
  }
};
var LinkifyIt = class {
  __opts__;
  __schemas__;
  re;
  /**
  * Creates new linkifier instance.
  *
  * By default understands:
  *
  * - `http(s)://...` , `ftp://...`, `mailto:...` & `//...` links
  * - "fuzzy" emails (foo@bar.com).
  *
  * See {@link LinkifyConstructorOptions} for available options.
  *
  * @param options Recognition options.
  *
  * @example
  * ```javascript
  * import { LinkifyIt } from 'linkify-it'
  *
  * const linkify = new LinkifyIt({ fuzzyLink: true })
  *
  * linkify
  *   .tlds(require('tlds'))       // Reload with full TLD list
  *   .tlds('onion', true)         // Add unofficial `.onion` domain
  *   .add('ftp:', null)           // Disable `ftp:` protocol
  *   .set({ fuzzyIP: true })      // Enable IPs in fuzzy links
  *
  * console.log(linkify.test('Site github.com!')) // true
  * console.log(linkify.match('Site github.com!'))
  * ```
  */
  constructor(options = {}) {
    const { rebuilder, ...linkifyOptions } = options;
    this.__opts__ = {
      ...defaultOptions,
      ...linkifyOptions
    };
    this.__schemas__ = { ...defaultSchemas };
    this.re = rebuilder || new REBuilder();
    this.re.set({
      ...this.__opts__,
      schema_names: Object.keys(this.__schemas__)
    });
  }
  /**
  * Add new rule definition.
  *
  * `schema` is a link prefix (usually, protocol name with `:` at the end,
  * `skype:` for example). `linkify-it` makes sure that prefix is not
  * preceded with alphanumeric char and symbols. Only whitespaces and
  * punctuation allowed.
  *
  * `definition` is a rule to check tail after link prefix. To disable an
  * existing rule, pass `null`.
  *
  * @param schema Rule name (fixed pattern prefix).
  * @param definition Schema definition, or `null` to disable the rule.
  *
  * See [twitter mentions example](https://github.com/markdown-it/linkify-it/blob/master/examples/twitter.mjs).
  */
  add(schema, definition = null) {
    if (!definition) delete this.__schemas__[schema];
    else {
      const def = {
        normalize: (match2, self) => self.normalize(match2),
        ...definition
      };
      this.__schemas__[schema] = def;
    }
    this.re.set({
      ...this.__opts__,
      schema_names: Object.keys(this.__schemas__)
    });
    return this;
  }
  /**
  * Set recognition options for links without schema.
  *
  * @param options Recognition options.
  */
  set(options = {}) {
    this.__opts__ = {
      ...this.__opts__,
      ...options
    };
    this.re.set({
      ...this.__opts__,
      schema_names: Object.keys(this.__schemas__)
    });
    return this;
  }
  /**
  * Searches linkifiable pattern and returns `true` on success or `false` on fail.
  *
  * @param text Text to scan.
  */
  test(text2) {
    if (!text2.length) return false;
    let m, re;
    re = this.re.get_schema_search();
    re.lastIndex = 0;
    while ((m = re.exec(text2)) !== null) if (this.testSchemaAt(text2, m[2], re.lastIndex)) return true;
    if (this.__opts__.fuzzyLink && this.__schemas__["http:"]) {
      re = this.re.get_fuzzy_link_search();
      re.lastIndex = 0;
      if (re.exec(text2) !== null) return true;
    }
    if (this.__opts__.fuzzyEmail && this.__schemas__["mailto:"]) {
      if (text2.indexOf("@") >= 0) {
        const mailHostRe = this.re.get_fuzzy_mail_host_search();
        const mailNameRe = this.re.get_mail_name_validator();
        mailHostRe.lastIndex = 0;
        while ((m = mailHostRe.exec(text2)) !== null) {
          const name = text2.slice(Math.max(0, m.index - 65), m.index);
          if (mailNameRe.test(name)) return true;
        }
      }
    }
    return false;
  }
  /**
  * Similar to {@link LinkifyIt.test} but checks only specific protocol tail exactly
  * at given position. Returns length of found pattern (0 on fail).
  *
  * @param text Text to scan.
  * @param schema Rule (schema) name.
  * @param pos Text offset to check from.
  */
  testSchemaAt(text2, schema, pos) {
    if (!this.__schemas__[schema.toLowerCase()]) return 0;
    return this.__schemas__[schema.toLowerCase()].validate(text2.slice(0, pos + this.__opts__.maxLength), pos, this);
  }
  /**
  * Returns array of found link descriptions or `null` on fail. We strongly
  * recommend to use {@link LinkifyIt.test} first, for best speed.
  *
  * @param text Text to scan.
  */
  match(text2) {
    const result = [];
    const schemaRe = this.re.get_schema_search();
    let fuzzyLinkRe;
    let mailHostRe;
    let mailNameRe;
    let fuzzyLinkCandidate;
    let fuzzyEmailCandidate;
    let schemaPrefix;
    let schemaDone = false;
    let fuzzyLinkDone = false;
    let fuzzyEmailDone = false;
    let pos = 0;
    if (!text2.length) return null;
    schemaRe.lastIndex = 0;
    if (this.__opts__.fuzzyLink && this.__schemas__["http:"]) {
      fuzzyLinkRe = this.re.get_fuzzy_link_search();
      fuzzyLinkRe.lastIndex = 0;
    }
    if (this.__opts__.fuzzyEmail && this.__schemas__["mailto:"]) {
      mailHostRe = this.re.get_fuzzy_mail_host_search();
      mailHostRe.lastIndex = 0;
      mailNameRe = this.re.get_mail_name_validator();
    }
    for (; ; ) {
      const scanFrom = Math.max(pos - 1, 0);
      if (mailHostRe && mailNameRe && !fuzzyEmailDone && (!fuzzyEmailCandidate || fuzzyEmailCandidate.index < pos)) {
        if (mailHostRe.lastIndex < scanFrom) mailHostRe.lastIndex = scanFrom;
        for (; ; ) {
          const m = mailHostRe.exec(text2);
          if (!m) {
            fuzzyEmailDone = true;
            fuzzyEmailCandidate = void 0;
            break;
          }
          const name = mailNameRe.exec(text2.slice(Math.max(0, m.index - 65), m.index));
          if (!name) continue;
          fuzzyEmailCandidate = {
            schema: "mailto:",
            index: m.index - name[1].length,
            lastIndex: m.index + m[0].length
          };
          if (fuzzyEmailCandidate.index >= pos) break;
          if (mailHostRe.lastIndex < scanFrom) mailHostRe.lastIndex = scanFrom;
        }
      }
      if (fuzzyLinkRe && !fuzzyLinkDone && (!fuzzyLinkCandidate || fuzzyLinkCandidate.index < pos)) {
        if (fuzzyLinkRe.lastIndex < scanFrom) fuzzyLinkRe.lastIndex = scanFrom;
        for (; ; ) {
          const m = fuzzyLinkRe.exec(text2);
          if (!m) {
            fuzzyLinkDone = true;
            fuzzyLinkCandidate = void 0;
            break;
          }
          fuzzyLinkCandidate = {
            schema: "",
            index: m.index + m[1].length,
            lastIndex: m.index + m[0].length
          };
          if (fuzzyLinkCandidate.index >= pos) break;
          if (fuzzyLinkRe.lastIndex < scanFrom) fuzzyLinkRe.lastIndex = scanFrom;
        }
      }
      let fuzzyCandidate = fuzzyEmailCandidate;
      if (!fuzzyCandidate || fuzzyLinkCandidate && (fuzzyLinkCandidate.index < fuzzyCandidate.index || fuzzyLinkCandidate.index === fuzzyCandidate.index && fuzzyLinkCandidate.lastIndex > fuzzyCandidate.lastIndex)) fuzzyCandidate = fuzzyLinkCandidate;
      let schemaCandidate;
      if (!schemaDone) for (; ; ) {
        if (!schemaPrefix) {
          if (schemaRe.lastIndex < scanFrom) schemaRe.lastIndex = scanFrom;
          const m = schemaRe.exec(text2);
          if (!m) {
            schemaDone = true;
            break;
          }
          schemaPrefix = {
            schema: m[2],
            index: m.index + m[1].length,
            lastIndex: m.index + m[0].length
          };
        }
        if (schemaPrefix.index < pos) {
          schemaPrefix = void 0;
          continue;
        }
        if (fuzzyCandidate && schemaPrefix.index > fuzzyCandidate.index) break;
        const prefix = schemaPrefix;
        schemaPrefix = void 0;
        const len = this.testSchemaAt(text2, prefix.schema, prefix.lastIndex);
        if (len) {
          schemaCandidate = {
            schema: prefix.schema,
            index: prefix.index,
            lastIndex: prefix.lastIndex + len
          };
          break;
        }
      }
      let candidate = schemaCandidate;
      if (!candidate || fuzzyEmailCandidate && (fuzzyEmailCandidate.index < candidate.index || fuzzyEmailCandidate.index === candidate.index && fuzzyEmailCandidate.lastIndex > candidate.lastIndex)) candidate = fuzzyEmailCandidate;
      if (!candidate || fuzzyLinkCandidate && (fuzzyLinkCandidate.index < candidate.index || fuzzyLinkCandidate.index === candidate.index && fuzzyLinkCandidate.lastIndex > candidate.lastIndex)) candidate = fuzzyLinkCandidate;
      if (!candidate) break;
      if (candidate === fuzzyEmailCandidate) fuzzyEmailCandidate = void 0;
      else if (candidate === fuzzyLinkCandidate) fuzzyLinkCandidate = void 0;
      const match2 = new Match(text2, candidate.schema, candidate.index, candidate.lastIndex);
      if (match2.schema) this.__schemas__[match2.schema].normalize(match2, this);
      else this.normalize(match2);
      result.push(match2);
      pos = candidate.lastIndex;
    }
    if (result.length) return result;
    return null;
  }
  /**
  * Returns fully-formed (not fuzzy) link if it starts at the beginning
  * of the string, and null otherwise.
  *
  * @param text Text to scan.
  */
  matchAtStart(text2) {
    if (!text2.length) return null;
    const m = this.re.get_schema_at_start().exec(text2);
    if (!m) return null;
    const len = this.testSchemaAt(text2, m[2], m[0].length);
    if (!len) return null;
    const match2 = new Match(text2, m[2], m.index + m[1].length, m.index + m[0].length + len);
    this.__schemas__[match2.schema].normalize(match2, this);
    return match2;
  }
  /**
  * Load (or merge) new TLDs list. Those are used for fuzzy links (without
  * prefix) to avoid false positives. By default this algorithm is used:
  *
  * - hostname with any 2-letter root zones are ok.
  * - biz|com|edu|gov|net|org|pro|web|xxx|aero|asia|coop|info|museum|name|shop|рф
  *   are ok.
  * - encoded (`xn--...`) root zones are ok.
  *
  * If list is replaced, then exact match for 2-chars root zones will be checked.
  *
  * @param list List of TLDs.
  * @param keepOld Merge with current list if `true` (`false` by default).
  */
  tlds(list3, keepOld = false) {
    list3 = Array.isArray(list3) ? list3 : [list3];
    if (!keepOld) this.__opts__.tlds = list3;
    else this.__opts__.tlds = this.__opts__.tlds.concat(list3);
    this.re.set({
      ...this.__opts__,
      schema_names: Object.keys(this.__schemas__)
    });
    return this;
  }
  /**
  * Default normalizer (if schema does not define its own).
  *
  * @param match Match to normalize.
  */
  normalize(match2) {
    if (!match2.schema) match2.url = `http://${match2.url}`;
    if (match2.schema === "mailto:" && !/^mailto:/i.test(match2.url)) match2.url = `mailto:${match2.url}`;
  }
};

var maxInt = 2147483647;
var base = 36;
var tMin = 1;
var tMax = 26;
var skew = 38;
var damp = 700;
var initialBias = 72;
var initialN = 128;
var delimiter2 = "-";
var regexPunycode = /^xn--/;
var regexNonASCII = /[^\0-\x7F]/;
var regexSeparators = /[\x2E\u3002\uFF0E\uFF61]/g;
var errors = {
  "overflow": "Overflow: input needs wider integers to process",
  "not-basic": "Illegal input >= 0x80 (not a basic code point)",
  "invalid-input": "Invalid input"
};
var baseMinusTMin = base - tMin;
var floor = Math.floor;
var stringFromCharCode = String.fromCharCode;
function error(type) {
  throw new RangeError(errors[type]);
}
function map(array2, callback) {
  const result = [];
  let length = array2.length;
  while (length--) {
    result[length] = callback(array2[length]);
  }
  return result;
}
function mapDomain(domain, callback) {
  const parts = domain.split("@");
  let result = "";
  if (parts.length > 1) {
    result = parts[0] + "@";
    domain = parts[1];
  }
  domain = domain.replace(regexSeparators, ".");
  const labels = domain.split(".");
  const encoded = map(labels, callback).join(".");
  return result + encoded;
}
function ucs2decode(string2) {
  const output = [];
  let counter = 0;
  const length = string2.length;
  while (counter < length) {
    const value = string2.charCodeAt(counter++);
    if (value >= 55296 && value <= 56319 && counter < length) {
      const extra = string2.charCodeAt(counter++);
      if ((extra & 64512) == 56320) {
        output.push(((value & 1023) << 10) + (extra & 1023) + 65536);
      } else {
        output.push(value);
        counter--;
      }
    } else {
      output.push(value);
    }
  }
  return output;
}
var ucs2encode = (codePoints) => String.fromCodePoint(...codePoints);
var basicToDigit = function(codePoint) {
  if (codePoint >= 48 && codePoint < 58) {
    return 26 + (codePoint - 48);
  }
  if (codePoint >= 65 && codePoint < 91) {
    return codePoint - 65;
  }
  if (codePoint >= 97 && codePoint < 123) {
    return codePoint - 97;
  }
  return base;
};
var digitToBasic = function(digit, flag) {
  return digit + 22 + 75 * (digit < 26) - ((flag != 0) << 5);
};
var adapt = function(delta, numPoints, firstTime) {
  let k = 0;
  delta = firstTime ? floor(delta / damp) : delta >> 1;
  delta += floor(delta / numPoints);
  for (; delta > baseMinusTMin * tMax >> 1; k += base) {
    delta = floor(delta / baseMinusTMin);
  }
  return floor(k + (baseMinusTMin + 1) * delta / (delta + skew));
};
var decode3 = function(input) {
  const output = [];
  const inputLength = input.length;
  let i = 0;
  let n = initialN;
  let bias = initialBias;
  let basic = input.lastIndexOf(delimiter2);
  if (basic < 0) {
    basic = 0;
  }
  for (let j = 0; j < basic; ++j) {
    if (input.charCodeAt(j) >= 128) {
      error("not-basic");
    }
    output.push(input.charCodeAt(j));
  }
  for (let index = basic > 0 ? basic + 1 : 0; index < inputLength; ) {
    const oldi = i;
    for (let w = 1, k = base; ; k += base) {
      if (index >= inputLength) {
        error("invalid-input");
      }
      const digit = basicToDigit(input.charCodeAt(index++));
      if (digit >= base) {
        error("invalid-input");
      }
      if (digit > floor((maxInt - i) / w)) {
        error("overflow");
      }
      i += digit * w;
      const t = k <= bias ? tMin : k >= bias + tMax ? tMax : k - bias;
      if (digit < t) {
        break;
      }
      const baseMinusT = base - t;
      if (w > floor(maxInt / baseMinusT)) {
        error("overflow");
      }
      w *= baseMinusT;
    }
    const out = output.length + 1;
    bias = adapt(i - oldi, out, oldi == 0);
    if (floor(i / out) > maxInt - n) {
      error("overflow");
    }
    n += floor(i / out);
    i %= out;
    output.splice(i++, 0, n);
  }
  return String.fromCodePoint(...output);
};
var encode3 = function(input) {
  const output = [];
  input = ucs2decode(input);
  const inputLength = input.length;
  let n = initialN;
  let delta = 0;
  let bias = initialBias;
  for (const currentValue of input) {
    if (currentValue < 128) {
      output.push(stringFromCharCode(currentValue));
    }
  }
  const basicLength = output.length;
  let handledCPCount = basicLength;
  if (basicLength) {
    output.push(delimiter2);
  }
  while (handledCPCount < inputLength) {
    let m = maxInt;
    for (const currentValue of input) {
      if (currentValue >= n && currentValue < m) {
        m = currentValue;
      }
    }
    const handledCPCountPlusOne = handledCPCount + 1;
    if (m - n > floor((maxInt - delta) / handledCPCountPlusOne)) {
      error("overflow");
    }
    delta += (m - n) * handledCPCountPlusOne;
    n = m;
    for (const currentValue of input) {
      if (currentValue < n && ++delta > maxInt) {
        error("overflow");
      }
      if (currentValue === n) {
        let q = delta;
        for (let k = base; ; k += base) {
          const t = k <= bias ? tMin : k >= bias + tMax ? tMax : k - bias;
          if (q < t) {
            break;
          }
          const qMinusT = q - t;
          const baseMinusT = base - t;
          output.push(
            stringFromCharCode(digitToBasic(t + qMinusT % baseMinusT, 0))
          );
          q = floor(qMinusT / baseMinusT);
        }
        output.push(stringFromCharCode(digitToBasic(q, 0)));
        bias = adapt(delta, handledCPCountPlusOne, handledCPCount === basicLength);
        delta = 0;
        ++handledCPCount;
      }
    }
    ++delta;
    ++n;
  }
  return output.join("");
};
var toUnicode = function(input) {
  return mapDomain(input, function(string2) {
    return regexPunycode.test(string2) ? decode3(string2.slice(4).toLowerCase()) : string2;
  });
};
var toASCII = function(input) {
  return mapDomain(input, function(string2) {
    return regexNonASCII.test(string2) ? "xn--" + encode3(string2) : string2;
  });
};
var punycode = {
  /**
   * A string representing the current Punycode.js version number.
   * @memberOf punycode
   * @type String
   */
  "version": "2.3.1",
  /**
   * An object of methods to convert from JavaScript's internal character
   * representation (UCS-2) to Unicode code points, and back.
   * @see <https://mathiasbynens.be/notes/javascript-encoding>
   * @memberOf punycode
   * @type Object
   */
  "ucs2": {
    "decode": ucs2decode,
    "encode": ucs2encode
  },
  "decode": decode3,
  "encode": encode3,
  "toASCII": toASCII,
  "toUnicode": toUnicode
};
var punycode_es6_default = punycode;

/*! markdown-it 15.0.3 https://github.com/markdown-it/markdown-it @license MIT */
var __defProp2 = Object.defineProperty;
var __exportAll = (all, no_symbols) => {
  let target = {};
  for (var name in all) __defProp2(target, name, {
    get: all[name],
    enumerable: true
  });
  if (!no_symbols) __defProp2(target, Symbol.toStringTag, { value: "Module" });
  return target;
};
var utils_exports = /* @__PURE__ */ __exportAll({
  arrayReplaceAt: () => arrayReplaceAt,
  asciiTrim: () => asciiTrim,
  callable: () => callable,
  escapeHtml: () => escapeHtml,
  escapeRE: () => escapeRE,
  fromCodePoint: () => fromCodePoint,
  isMdAsciiPunct: () => isMdAsciiPunct,
  isPunctChar: () => isPunctChar,
  isPunctCharCode: () => isPunctCharCode,
  isSpace: () => isSpace,
  isValidEntityCode: () => isValidEntityCode,
  isWhiteSpace: () => isWhiteSpace,
  lib: () => lib,
  normalizeReference: () => normalizeReference,
  unescapeAll: () => unescapeAll,
  unescapeMd: () => unescapeMd
});
function callable(cls) {
  const wrapper = function(...args) {
    return Reflect.construct(cls, args, new.target && new.target !== wrapper ? new.target : cls);
  };
  Object.defineProperty(wrapper, "name", { value: cls.name });
  Object.setPrototypeOf(wrapper, cls);
  wrapper.prototype = cls.prototype;
  return wrapper;
}
function arrayReplaceAt(src, pos, newElements) {
  return [].concat(src.slice(0, pos), newElements, src.slice(pos + 1));
}
function isValidEntityCode(c) {
  if (c >= 55296 && c <= 57343) return false;
  if (c >= 64976 && c <= 65007) return false;
  if ((c & 65535) === 65535 || (c & 65535) === 65534) return false;
  if (c >= 0 && c <= 8) return false;
  if (c === 11) return false;
  if (c >= 14 && c <= 31) return false;
  if (c >= 127 && c <= 159) return false;
  if (c > 1114111) return false;
  return true;
}
function fromCodePoint(c) {
  if (c > 65535) {
    c -= 65536;
    const surrogate1 = 55296 + (c >> 10);
    const surrogate2 = 56320 + (c & 1023);
    return String.fromCharCode(surrogate1, surrogate2);
  }
  return String.fromCharCode(c);
}
var UNESCAPE_MD_RE = /\\([!"#$%&'()*+,\-./:;<=>?@[\\\]^_`{|}~])/g;
var UNESCAPE_ALL_RE = new RegExp(`${UNESCAPE_MD_RE.source}|${/&([a-z#][a-z0-9]{1,31});/gi.source}`, "gi");
var DIGITAL_ENTITY_TEST_RE = /^#((?:x[a-f0-9]{1,8}|[0-9]{1,8}))$/i;
function replaceEntityPattern(match2, name) {
  if (name.charCodeAt(0) === 35 && DIGITAL_ENTITY_TEST_RE.test(name)) {
    const code2 = name[1].toLowerCase() === "x" ? parseInt(name.slice(2), 16) : parseInt(name.slice(1), 10);
    if (isValidEntityCode(code2)) return fromCodePoint(code2);
    return match2;
  }
  const decoded = decodeHTMLStrict(match2);
  if (decoded !== match2) return decoded;
  return match2;
}
function unescapeMd(str) {
  if (str.indexOf("\\") < 0) return str;
  return str.replace(UNESCAPE_MD_RE, "$1");
}
function unescapeAll(str) {
  if (str.indexOf("\\") < 0 && str.indexOf("&") < 0) return str;
  return str.replace(UNESCAPE_ALL_RE, function(match2, escaped, entity2) {
    if (escaped) return escaped;
    return replaceEntityPattern(match2, entity2);
  });
}
var HTML_ESCAPE_TEST_RE = /[&<>"]/;
var HTML_ESCAPE_REPLACE_RE = /[&<>"]/g;
var HTML_REPLACEMENTS = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;"
};
function replaceUnsafeChar(ch) {
  return HTML_REPLACEMENTS[ch];
}
function escapeHtml(str) {
  if (HTML_ESCAPE_TEST_RE.test(str)) return str.replace(HTML_ESCAPE_REPLACE_RE, replaceUnsafeChar);
  return str;
}
var REGEXP_ESCAPE_RE = /[.?*+^$[\]\\(){}|-]/g;
function escapeRE(str) {
  return str.replace(REGEXP_ESCAPE_RE, "\\$&");
}
function isSpace(code2) {
  switch (code2) {
    case 9:
    case 32:
      return true;
  }
  return false;
}
function isWhiteSpace(code2) {
  if (code2 >= 8192 && code2 <= 8202) return true;
  switch (code2) {
    case 9:
    case 10:
    case 11:
    case 12:
    case 13:
    case 32:
    case 160:
    case 5760:
    case 8239:
    case 8287:
    case 12288:
      return true;
  }
  return false;
}
function isPunctChar(ch) {
  return P.test(ch) || S.test(ch);
}
function isPunctCharCode(code2) {
  return isPunctChar(fromCodePoint(code2));
}
function isMdAsciiPunct(ch) {
  switch (ch) {
    case 33:
    case 34:
    case 35:
    case 36:
    case 37:
    case 38:
    case 39:
    case 40:
    case 41:
    case 42:
    case 43:
    case 44:
    case 45:
    case 46:
    case 47:
    case 58:
    case 59:
    case 60:
    case 61:
    case 62:
    case 63:
    case 64:
    case 91:
    case 92:
    case 93:
    case 94:
    case 95:
    case 96:
    case 123:
    case 124:
    case 125:
    case 126:
      return true;
    default:
      return false;
  }
}
function normalizeReference(str) {
  str = str.trim().replace(/\s+/g, " ");
  return str.toLowerCase().toUpperCase();
}
function isAsciiTrimmable(c) {
  return c === 32 || c === 9 || c === 10 || c === 13;
}
function asciiTrim(str) {
  let start = 0;
  for (; start < str.length; start++) if (!isAsciiTrimmable(str.charCodeAt(start))) break;
  let end = str.length - 1;
  for (; end >= start; end--) if (!isAsciiTrimmable(str.charCodeAt(end))) break;
  return str.slice(start, end + 1);
}
var lib = {
  mdurl: mdurl_exports,
  ucmicro: build_exports
};
function parseLinkLabel(state, start, disableNested) {
  let level, found, marker, prevPos;
  const max = state.posMax;
  const oldPos = state.pos;
  state.pos = start + 1;
  level = 1;
  while (state.pos < max) {
    marker = state.src.charCodeAt(state.pos);
    if (marker === 93) {
      level--;
      if (level === 0) {
        found = true;
        break;
      }
    }
    prevPos = state.pos;
    state.md.inline.skipToken(state);
    if (marker === 91) {
      if (prevPos === state.pos - 1) level++;
      else if (disableNested) {
        state.pos = oldPos;
        return -1;
      }
    }
  }
  let labelEnd = -1;
  if (found) labelEnd = state.pos;
  state.pos = oldPos;
  return labelEnd;
}
function parseLinkDestination(str, start, max) {
  let code2;
  let pos = start;
  const result = {
    ok: false,
    pos: 0,
    str: ""
  };
  if (str.charCodeAt(pos) === 60) {
    pos++;
    while (pos < max) {
      code2 = str.charCodeAt(pos);
      if (code2 === 10) return result;
      if (code2 === 60) return result;
      if (code2 === 62) {
        result.pos = pos + 1;
        result.str = unescapeAll(str.slice(start + 1, pos));
        result.ok = true;
        return result;
      }
      if (code2 === 92 && pos + 1 < max) {
        pos += 2;
        continue;
      }
      pos++;
    }
    return result;
  }
  let level = 0;
  while (pos < max) {
    code2 = str.charCodeAt(pos);
    if (code2 === 32) break;
    if (code2 < 32 || code2 === 127) break;
    if (code2 === 92 && pos + 1 < max) {
      if (str.charCodeAt(pos + 1) === 32) {
        pos++;
        continue;
      }
      pos += 2;
      continue;
    }
    if (code2 === 40) {
      level++;
      if (level > 32) return result;
    }
    if (code2 === 41) {
      if (level === 0) break;
      level--;
    }
    pos++;
  }
  if (start === pos) return result;
  if (level !== 0) return result;
  result.str = unescapeAll(str.slice(start, pos));
  result.pos = pos;
  result.ok = true;
  return result;
}
function parseLinkTitle(str, start, max, prev_state) {
  let code2;
  let pos = start;
  const state = {
    ok: false,
    can_continue: false,
    pos: 0,
    str: "",
    marker: 0
  };
  if (prev_state) {
    state.str = prev_state.str;
    state.marker = prev_state.marker;
  } else {
    if (pos >= max) return state;
    let marker = str.charCodeAt(pos);
    if (marker !== 34 && marker !== 39 && marker !== 40) return state;
    start++;
    pos++;
    if (marker === 40) marker = 41;
    state.marker = marker;
  }
  while (pos < max) {
    code2 = str.charCodeAt(pos);
    if (code2 === state.marker) {
      state.pos = pos + 1;
      state.str += unescapeAll(str.slice(start, pos));
      state.ok = true;
      return state;
    } else if (code2 === 40 && state.marker === 41) return state;
    else if (code2 === 92 && pos + 1 < max) pos++;
    pos++;
  }
  state.can_continue = true;
  state.str += unescapeAll(str.slice(start, pos));
  return state;
}
var helpers_exports = /* @__PURE__ */ __exportAll({
  parseLinkDestination: () => parseLinkDestination,
  parseLinkLabel: () => parseLinkLabel,
  parseLinkTitle: () => parseLinkTitle
});
function _typeof(o) {
  "@babel/helpers - typeof";
  return _typeof = "function" == typeof Symbol && "symbol" == typeof Symbol.iterator ? function(o2) {
    return typeof o2;
  } : function(o2) {
    return o2 && "function" == typeof Symbol && o2.constructor === Symbol && o2 !== Symbol.prototype ? "symbol" : typeof o2;
  }, _typeof(o);
}
function toPrimitive(t, r) {
  if ("object" != _typeof(t) || !t) return t;
  var e = t[Symbol.toPrimitive];
  if (void 0 !== e) {
    var i = e.call(t, r || "default");
    if ("object" != _typeof(i)) return i;
    throw new TypeError("@@toPrimitive must return a primitive value.");
  }
  return ("string" === r ? String : Number)(t);
}
function toPropertyKey(t) {
  var i = toPrimitive(t, "string");
  return "symbol" == _typeof(i) ? i : i + "";
}
function _defineProperty(e, r, t) {
  return (r = toPropertyKey(r)) in e ? Object.defineProperty(e, r, {
    value: t,
    enumerable: true,
    configurable: true,
    writable: true
  }) : e[r] = t, e;
}
var Token = class {
  constructor(type, tag, nesting) {
    _defineProperty(
      this,
      /**
      * Source map info. Format: `[ line_begin, line_end ]`
      */
      "map",
      null
    );
    _defineProperty(
      this,
      /**
      * nesting level, the same as `state.level`
      */
      "level",
      0
    );
    _defineProperty(
      this,
      /**
      * An array of child nodes (inline and img tokens)
      */
      "children",
      null
    );
    _defineProperty(
      this,
      /**
      * In a case of self-closing tag (code, html, fence, etc.),
      * it has contents of this tag.
      */
      "content",
      ""
    );
    _defineProperty(
      this,
      /**
      * '*' or '_' for emphasis, fence string for fence, etc.
      */
      "markup",
      ""
    );
    _defineProperty(
      this,
      /**
      * Additional information:
      *
      * - Info string for "fence" tokens
      * - The value "auto" for autolink "link_open" and "link_close" tokens
      * - The string value of the item marker for ordered-list "list_item_open" tokens
      */
      "info",
      ""
    );
    _defineProperty(
      this,
      /**
      * True for block-level tokens, false for inline tokens.
      * Used in renderer to calculate line breaks
      */
      "block",
      false
    );
    _defineProperty(
      this,
      /**
      * If it's true, ignore this element when rendering. Used for tight lists
      * to hide paragraphs.
      */
      "hidden",
      false
    );
    this.type = type;
    this.tag = tag;
    this.attrs = null;
    this.nesting = nesting;
    this.meta = null;
  }
  /**
  * Search attribute index by name.
  */
  attrIndex(name) {
    if (!this.attrs) return -1;
    const attrs = this.attrs;
    for (let i = 0, len = attrs.length; i < len; i++) if (attrs[i][0] === name) return i;
    return -1;
  }
  /**
  * Add `[ name, value ]` attribute to list. Init attrs if necessary
  */
  attrPush(attrData) {
    if (this.attrs) this.attrs.push(attrData);
    else this.attrs = [attrData];
  }
  /**
  * Set `name` attribute to `value`. Override old value if exists.
  */
  attrSet(name, value) {
    const idx = this.attrIndex(name);
    const attrData = [name, value];
    if (idx < 0) this.attrPush(attrData);
    else this.attrs[idx] = attrData;
  }
  /**
  * Get the value of attribute `name`, or null if it does not exist.
  */
  attrGet(name) {
    const idx = this.attrIndex(name);
    let value = null;
    if (idx >= 0) value = this.attrs[idx][1];
    return value;
  }
  /**
  * Join value to existing attribute via space. Or create new attribute if not
  * exists. Useful to operate with token classes.
  */
  attrJoin(name, value) {
    const idx = this.attrIndex(name);
    if (idx < 0) this.attrPush([name, value]);
    else this.attrs[idx][1] = `${this.attrs[idx][1]} ${value}`;
  }
};
var Ruler = class {
  constructor() {
    _defineProperty(
      this,
      /** @internal */
      "__rules__",
      []
    );
    _defineProperty(
      this,
      /** @internal */
      "__cache__",
      null
    );
  }
  /** @internal */
  __find__(name) {
    for (let i = 0; i < this.__rules__.length; i++) if (this.__rules__[i].name === name) return i;
    return -1;
  }
  /** @internal */
  __compile__() {
    const chains = /* @__PURE__ */ new Set();
    this.__rules__.forEach((rule) => {
      if (!rule.enabled) return;
      rule.alt.forEach((altName) => {
        if (altName) chains.add(altName);
      });
    });
    this.__cache__ = /* @__PURE__ */ Object.create(null);
    this.__cache__[""] = [];
    this.__rules__.forEach((rule) => {
      if (rule.enabled) this.__cache__[""].push(rule.fn);
    });
    chains.forEach((chain) => {
      this.__cache__[chain] = [];
      this.__rules__.forEach((rule) => {
        if (rule.enabled && rule.alt.indexOf(chain) >= 0) this.__cache__[chain].push(rule.fn);
      });
    });
  }
  /**
  * Replace rule by name with new function & options. Throws error if name not
  * found.
  *
  * @example Replace existing typographer replacement rule with new one
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * const md = new MarkdownIt()
  *
  * md.core.ruler.at('replacements', function replace(state) {
  *   //...
  * });
  * ```
  */
  at(name, fn, options = {}) {
    const index = this.__find__(name);
    if (index === -1) throw new Error(`Parser rule not found: ${name}`);
    this.__rules__[index].fn = fn;
    this.__rules__[index].alt = options.alt || [];
    this.__cache__ = null;
  }
  /**
  * Add new rule to chain before one with given name. See also
  * {@link Ruler.after}, {@link Ruler.push}.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * const md = new MarkdownIt()
  *
  * md.block.ruler.before('paragraph', 'my_rule', function replace(state) {
  *   //...
  * });
  * ```
  */
  before(beforeName, ruleName, fn, options = {}) {
    const index = this.__find__(beforeName);
    if (index === -1) throw new Error(`Parser rule not found: ${beforeName}`);
    this.__rules__.splice(index, 0, {
      name: ruleName,
      enabled: true,
      fn,
      alt: options.alt || []
    });
    this.__cache__ = null;
  }
  /**
  * Add new rule to chain after one with given name. See also
  * {@link Ruler.before}, {@link Ruler.push}.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * const md = new MarkdownIt()
  *
  * md.inline.ruler.after('text', 'my_rule', function replace(state) {
  *   //...
  * });
  * ```
  */
  after(afterName, ruleName, fn, options = {}) {
    const index = this.__find__(afterName);
    if (index === -1) throw new Error(`Parser rule not found: ${afterName}`);
    this.__rules__.splice(index + 1, 0, {
      name: ruleName,
      enabled: true,
      fn,
      alt: options.alt || []
    });
    this.__cache__ = null;
  }
  /**
  * Push new rule to the end of chain. See also
  * {@link Ruler.before}, {@link Ruler.after}.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * const md = new MarkdownIt()
  *
  * md.core.ruler.push('my_rule', function replace(state) {
  *   //...
  * });
  * ```
  */
  push(ruleName, fn, options = {}) {
    this.__rules__.push({
      name: ruleName,
      enabled: true,
      fn,
      alt: options.alt || []
    });
    this.__cache__ = null;
  }
  /**
  * Enable rules with given names. If any rule name not found - throw Error.
  * Errors can be disabled by second param.
  *
  * See also {@link Ruler.disable}, {@link Ruler.enableOnly}.
  *
  * Returns list of found rule names (if no exception happened).
  */
  enable(list3, ignoreInvalid = false) {
    if (!Array.isArray(list3)) list3 = [list3];
    const result = [];
    list3.forEach((name) => {
      const idx = this.__find__(name);
      if (idx < 0) {
        if (ignoreInvalid) return;
        throw new Error(`Rules manager: invalid rule name ${name}`);
      }
      this.__rules__[idx].enabled = true;
      result.push(name);
    });
    this.__cache__ = null;
    return result;
  }
  /**
  * Enable rules with given names, and disable everything else. If any rule name
  * not found - throw Error. Errors can be disabled by second param.
  *
  * See also {@link Ruler.disable}, {@link Ruler.enable}.
  */
  enableOnly(list3, ignoreInvalid = false) {
    if (!Array.isArray(list3)) list3 = [list3];
    this.__rules__.forEach((rule) => {
      rule.enabled = false;
    });
    this.enable(list3, ignoreInvalid);
  }
  /**
  * Disable rules with given names. If any rule name not found - throw Error.
  * Errors can be disabled by second param.
  *
  * See also {@link Ruler.enable}, {@link Ruler.enableOnly}.
  *
  * Returns list of found rule names (if no exception happened).
  */
  disable(list3, ignoreInvalid = false) {
    if (!Array.isArray(list3)) list3 = [list3];
    const result = [];
    list3.forEach((name) => {
      const idx = this.__find__(name);
      if (idx < 0) {
        if (ignoreInvalid) return;
        throw new Error(`Rules manager: invalid rule name ${name}`);
      }
      this.__rules__[idx].enabled = false;
      result.push(name);
    });
    this.__cache__ = null;
    return result;
  }
  /**
  * Return array of active functions (rules) for given chain name. It analyzes
  * rules configuration, compiles caches if not exists and returns result.
  *
  * Default chain name is `''` (empty string). It can't be skipped. That's
  * done intentionally, to keep signature monomorphic for high speed.
  */
  getRules(chainName) {
    if (!this.__cache__) this.__compile__();
    return this.__cache__[chainName] || [];
  }
};
var default_rules = {};
default_rules.code_inline = function(tokens, idx, options, env, slf) {
  const token = tokens[idx];
  return `<code${slf.renderAttrs(token)}>${escapeHtml(token.content)}</code>`;
};
default_rules.code_block = function(tokens, idx, options, env, slf) {
  const token = tokens[idx];
  return `<pre${slf.renderAttrs(token)}><code>${escapeHtml(tokens[idx].content)}</code></pre>
`;
};
default_rules.fence = function(tokens, idx, options, env, slf) {
  const token = tokens[idx];
  const info = token.info ? unescapeAll(token.info).trim() : "";
  let langName = "";
  let langAttrs = "";
  if (info) {
    const arr = info.split(/(\s+)/g);
    langName = arr[0];
    langAttrs = arr.slice(2).join("");
  }
  let highlighted;
  if (options.highlight) highlighted = options.highlight(token.content, langName, langAttrs) || escapeHtml(token.content);
  else highlighted = escapeHtml(token.content);
  if (highlighted.indexOf("<pre") === 0) return highlighted + "\n";
  if (info) {
    const i = token.attrIndex("class");
    const tmpAttrs = token.attrs ? token.attrs.slice() : [];
    if (i < 0) tmpAttrs.push(["class", `${options.langPrefix}${langName}`]);
    else {
      tmpAttrs[i] = [tmpAttrs[i][0], tmpAttrs[i][1]];
      tmpAttrs[i][1] += ` ${options.langPrefix}${langName}`;
    }
    const tmpToken = { attrs: tmpAttrs };
    return `<pre><code${slf.renderAttrs(tmpToken)}>${highlighted}</code></pre>
`;
  }
  return `<pre><code${slf.renderAttrs(token)}>${highlighted}</code></pre>
`;
};
default_rules.image = function(tokens, idx, options, env, slf) {
  const token = tokens[idx];
  token.attrs[token.attrIndex("alt")][1] = slf.renderInlineAsText(token.children, options, env);
  return slf.renderToken(tokens, idx, options);
};
default_rules.hardbreak = function(tokens, idx, options) {
  return options.xhtmlOut ? "<br />\n" : "<br>\n";
};
default_rules.softbreak = function(tokens, idx, options) {
  return options.breaks ? options.xhtmlOut ? "<br />\n" : "<br>\n" : "\n";
};
default_rules.text = function(tokens, idx) {
  return escapeHtml(tokens[idx].content);
};
default_rules.html_block = function(tokens, idx) {
  return tokens[idx].content;
};
default_rules.html_inline = function(tokens, idx) {
  return tokens[idx].content;
};
var Renderer = class {
  constructor() {
    _defineProperty(
      this,
      /**
      * Contains render rules for tokens. Can be updated and extended.
      *
      * See [source code](https://github.com/markdown-it/markdown-it/blob/master/src/renderer.ts)
      * for more details and examples.
      *
      * @example Custom render rules
      * ```javascript
      * import MarkdownIt from 'markdown-it'
      * const md = new MarkdownIt()
      *
      * md.renderer.rules.strong_open  = function () { return '<b>'; };
      * md.renderer.rules.strong_close = function () { return '</b>'; };
      *
      * const result = md.renderInline(...);
      * ```
      *
      * @example Each rule is called as independent static function with fixed signature
      * ```javascript
      * function my_token_render(tokens, idx, options, env, renderer) {
      *   // ...
      *   return renderedHTML;
      * }
      * ```
      */
      "rules",
      Object.assign({}, default_rules)
    );
  }
  /**
  * Render token attributes to string.
  */
  renderAttrs(token) {
    let i, l, result;
    if (!token.attrs) return "";
    result = "";
    for (i = 0, l = token.attrs.length; i < l; i++) result += ` ${escapeHtml(token.attrs[i][0])}="${escapeHtml(String(token.attrs[i][1]))}"`;
    return result;
  }
  /**
  * Default token renderer. Can be overriden by custom function
  * in {@link Renderer.rules}.
  */
  renderToken(tokens, idx, options) {
    const token = tokens[idx];
    let result = "";
    if (token.hidden) return "";
    let prev = idx - 1;
    while (prev >= 0 && tokens[prev].hidden && tokens[prev].nesting === 0) prev--;
    if (token.block && token.nesting !== -1 && prev >= 0 && tokens[prev].hidden && tokens[prev].nesting === -1) result += "\n";
    result += (token.nesting === -1 ? "</" : "<") + token.tag;
    result += this.renderAttrs(token);
    if (token.nesting === 0 && options.xhtmlOut) result += " /";
    let needLf = false;
    if (token.block) {
      needLf = true;
      if (token.nesting === 1) {
        let next = idx + 1;
        while (next < tokens.length && tokens[next].hidden && tokens[next].nesting === 0) next++;
        if (next < tokens.length) {
          const nextToken = tokens[next];
          if (nextToken.type === "inline" || nextToken.hidden) needLf = false;
          else if (nextToken.nesting === -1 && nextToken.tag === token.tag) needLf = false;
        }
      }
    }
    result += needLf ? ">\n" : ">";
    return result;
  }
  /**
  * The same as {@link Renderer.render}, but for single token of `inline` type.
  */
  renderInline(tokens, options, env) {
    let result = "";
    const rules = this.rules;
    for (let i = 0, len = tokens.length; i < len; i++) {
      const type = tokens[i].type;
      if (typeof rules[type] !== "undefined") result += rules[type](tokens, i, options, env, this);
      else result += this.renderToken(tokens, i, options);
    }
    return result;
  }
  /**
  * Special kludge for image `alt` attributes to conform CommonMark spec.
  * Don't try to use it! Spec requires to show `alt` content with stripped markup,
  * instead of simple escaping.
  */
  renderInlineAsText(tokens, options, env) {
    let result = "";
    for (let i = 0, len = tokens.length; i < len; i++) switch (tokens[i].type) {
      case "text":
      case "code_inline":
        result += tokens[i].content;
        break;
      case "image":
        result += this.renderInlineAsText(tokens[i].children, options, env);
        break;
      case "html_inline":
      case "html_block":
        result += tokens[i].content;
        break;
      case "softbreak":
      case "hardbreak":
        result += "\n";
    }
    return result;
  }
  /**
  * Takes token stream and generates HTML. Probably, you will never need to call
  * this method directly.
  */
  render(tokens, options, env) {
    let result = "";
    const rules = this.rules;
    for (let i = 0, len = tokens.length; i < len; i++) {
      const type = tokens[i].type;
      if (type === "inline") result += this.renderInline(tokens[i].children, options, env);
      else if (typeof rules[type] !== "undefined") result += rules[type](tokens, i, options, env, this);
      else result += this.renderToken(tokens, i, options);
    }
    return result;
  }
};
var StateCore = class {
  constructor(src, md, env) {
    _defineProperty(this, "tokens", []);
    _defineProperty(this, "inlineMode", false);
    _defineProperty(this, "Token", Token);
    this.src = src;
    this.env = env;
    this.md = md;
  }
};
var UNNORMALIZED_NEWLINE_RE = /\r\n?/g;
var NULL_RE = /\0/g;
function normalize(state) {
  let str;
  str = state.src.replace(UNNORMALIZED_NEWLINE_RE, "\n");
  str = str.replace(NULL_RE, "�");
  state.src = str;
}
function block(state) {
  let token;
  if (state.inlineMode) {
    token = new state.Token("inline", "", 0);
    token.content = state.src;
    token.map = [0, 1];
    token.children = [];
    state.tokens.push(token);
  } else state.md.block.parse(state.src, state.md, state.env, state.tokens);
}
function strip_references(state) {
  const tokens = state.tokens;
  let last = 0;
  for (let curr = 0; curr < tokens.length; curr++) {
    if (tokens[curr].type === "reference_definition") continue;
    if (curr !== last) tokens[last] = tokens[curr];
    last++;
  }
  if (tokens.length !== last) tokens.length = last;
}
function inline(state) {
  const tokens = state.tokens;
  for (let i = 0, l = tokens.length; i < l; i++) {
    const tok = tokens[i];
    if (tok.type === "inline") state.md.inline.parse(tok.content, state.md, state.env, tok.children);
  }
}
function isLinkOpen$1(str) {
  return /^<a[>\s]/i.test(str);
}
function isLinkClose$1(str) {
  return /^<\/a\s*>/i.test(str);
}
function linkify$1(state) {
  const blockTokens = state.tokens;
  if (!state.md.options.linkify) return;
  for (let j = 0, l = blockTokens.length; j < l; j++) {
    if (blockTokens[j].type !== "inline" || !state.md.linkify.test(blockTokens[j].content)) continue;
    const tokens = blockTokens[j].children;
    const replacements = [];
    let htmlLinkLevel = 0;
    for (let i = tokens.length - 1; i >= 0; i--) {
      const currentToken = tokens[i];
      if (currentToken.type === "link_close") {
        i--;
        while (tokens[i].level !== currentToken.level && tokens[i].type !== "link_open") i--;
        continue;
      }
      if (currentToken.type === "html_inline") {
        if (isLinkOpen$1(currentToken.content) && htmlLinkLevel > 0) htmlLinkLevel--;
        if (isLinkClose$1(currentToken.content)) htmlLinkLevel++;
      }
      if (htmlLinkLevel > 0) continue;
      if (currentToken.type === "text" && state.md.linkify.test(currentToken.content)) {
        const text2 = currentToken.content;
        let links = state.md.linkify.match(text2);
        const nodes = [];
        let level = currentToken.level;
        let lastPos = 0;
        if (links.length > 0 && links[0].index === 0 && i > 0 && tokens[i - 1].type === "text_special") links = links.slice(1);
        for (let ln = 0; ln < links.length; ln++) {
          const url = links[ln].url;
          const fullUrl = state.md.normalizeLink(url);
          if (!state.md.validateLink(fullUrl)) continue;
          let urlText = links[ln].text;
          if (!links[ln].schema) urlText = state.md.normalizeLinkText(`http://${urlText}`).replace(/^http:\/\//, "");
          else if (links[ln].schema === "mailto:" && !/^mailto:/i.test(urlText)) urlText = state.md.normalizeLinkText(`mailto:${urlText}`).replace(/^mailto:/, "");
          else urlText = state.md.normalizeLinkText(urlText);
          const pos = links[ln].index;
          if (pos > lastPos) {
            const token = new state.Token("text", "", 0);
            token.content = text2.slice(lastPos, pos);
            token.level = level;
            nodes.push(token);
          }
          const token_o = new state.Token("link_open", "a", 1);
          token_o.attrs = [["href", fullUrl]];
          token_o.level = level++;
          token_o.markup = "linkify";
          token_o.info = "auto";
          nodes.push(token_o);
          const token_t = new state.Token("text", "", 0);
          token_t.content = urlText;
          token_t.level = level;
          nodes.push(token_t);
          const token_c = new state.Token("link_close", "a", -1);
          token_c.level = --level;
          token_c.markup = "linkify";
          token_c.info = "auto";
          nodes.push(token_c);
          lastPos = links[ln].lastIndex;
        }
        if (lastPos < text2.length) {
          const token = new state.Token("text", "", 0);
          token.content = text2.slice(lastPos);
          token.level = level;
          nodes.push(token);
        }
        replacements.push({
          index: i,
          nodes
        });
      }
    }
    if (replacements.length > 0) {
      let newTokensLength = tokens.length;
      for (const replacement of replacements) newTokensLength += replacement.nodes.length - 1;
      const newTokens = new Array(newTokensLength);
      let replacementIndex = 0;
      let newTokenIndex = 0;
      replacements.reverse();
      for (let i = 0; i < tokens.length; i++) {
        const replacement = replacements[replacementIndex];
        if ((replacement === null || replacement === void 0 ? void 0 : replacement.index) === i) {
          for (const node of replacement.nodes) newTokens[newTokenIndex++] = node;
          replacementIndex++;
        } else newTokens[newTokenIndex++] = tokens[i];
      }
      blockTokens[j].children = newTokens;
    }
  }
}
var RARE_RE = /\+-|\.\.|\?\?\?\?|!!!!|,,|--/;
var SCOPED_ABBR_TEST_RE = /\((c|tm|r)\)/i;
var SCOPED_ABBR_RE = /\((c|tm|r)\)/gi;
var SCOPED_ABBR = {
  c: "©",
  r: "®",
  tm: "™"
};
function replaceFn(match2, name) {
  return SCOPED_ABBR[name.toLowerCase()];
}
function replace_scoped(inlineTokens) {
  let inside_autolink = 0;
  for (let i = inlineTokens.length - 1; i >= 0; i--) {
    const token = inlineTokens[i];
    if (token.type === "text" && !inside_autolink) token.content = token.content.replace(SCOPED_ABBR_RE, replaceFn);
    if (token.type === "link_open" && token.info === "auto") inside_autolink--;
    if (token.type === "link_close" && token.info === "auto") inside_autolink++;
  }
}
function replace_rare(inlineTokens) {
  let inside_autolink = 0;
  for (let i = inlineTokens.length - 1; i >= 0; i--) {
    const token = inlineTokens[i];
    if (token.type === "text" && !inside_autolink) {
      if (RARE_RE.test(token.content)) token.content = token.content.replace(/\+-/g, "±").replace(/\.{2,}/g, "…").replace(/([?!])…/g, "$1..").replace(/([?!]){4,}/g, "$1$1$1").replace(/,{2,}/g, ",").replace(/(^|[^-])---(?=[^-]|$)/gm, "$1—").replace(/(^|\s)--(?=\s|$)/gm, "$1–").replace(/(^|[^-\s])--(?=[^-\s]|$)/gm, "$1–");
    }
    if (token.type === "link_open" && token.info === "auto") inside_autolink--;
    if (token.type === "link_close" && token.info === "auto") inside_autolink++;
  }
}
function replace2(state) {
  let blkIdx;
  if (!state.md.options.typographer) return;
  for (blkIdx = state.tokens.length - 1; blkIdx >= 0; blkIdx--) {
    if (state.tokens[blkIdx].type !== "inline") continue;
    if (SCOPED_ABBR_TEST_RE.test(state.tokens[blkIdx].content)) replace_scoped(state.tokens[blkIdx].children);
    if (RARE_RE.test(state.tokens[blkIdx].content)) replace_rare(state.tokens[blkIdx].children);
  }
}
var QUOTE_TEST_RE = /['"]/;
var QUOTE_RE = /['"]/g;
var APOSTROPHE = "’";
var MAX_OPENERS = 1e3;
function truncateStack(stack, heads, length) {
  while (stack.length > length) {
    const item = stack.pop();
    if (item.isSingleQuote) heads.single = item.prevSameQuoteIdx;
    else heads.double = item.prevSameQuoteIdx;
  }
}
function addReplacement(replacements, tokenIdx, pos, ch) {
  if (!replacements[tokenIdx]) replacements[tokenIdx] = [];
  replacements[tokenIdx].push({
    pos,
    ch
  });
}
function applyReplacements(str, replacements) {
  let result = "";
  let lastPos = 0;
  replacements.sort((a, b) => a.pos - b.pos);
  for (let i = 0; i < replacements.length; i++) {
    const replacement = replacements[i];
    result += str.slice(lastPos, replacement.pos) + replacement.ch;
    lastPos = replacement.pos + 1;
  }
  return result + str.slice(lastPos);
}
function process_inlines(tokens, state) {
  let j;
  const stack = [];
  const heads = {
    single: -1,
    double: -1
  };
  const replacements = {};
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    const thisLevel = tokens[i].level;
    for (j = stack.length - 1; j >= 0; j--) if (stack[j].level <= thisLevel) break;
    truncateStack(stack, heads, j + 1);
    if (token.type !== "text") continue;
    const text2 = token.content;
    let pos = 0;
    const max = text2.length;
    OUTER: while (pos < max) {
      QUOTE_RE.lastIndex = pos;
      const t = QUOTE_RE.exec(text2);
      if (!t) break;
      let canOpen = true;
      let canClose = true;
      pos = t.index + 1;
      const isSingle = t[0] === "'";
      let lastChar = 32;
      if (t.index - 1 >= 0) lastChar = text2.charCodeAt(t.index - 1);
      else for (j = i - 1; j >= 0; j--) {
        if (tokens[j].type === "softbreak" || tokens[j].type === "hardbreak") break;
        if (!tokens[j].content) continue;
        lastChar = tokens[j].content.charCodeAt(tokens[j].content.length - 1);
        break;
      }
      let nextChar = 32;
      if (pos < max) nextChar = text2.charCodeAt(pos);
      else for (j = i + 1; j < tokens.length; j++) {
        if (tokens[j].type === "softbreak" || tokens[j].type === "hardbreak") break;
        if (!tokens[j].content) continue;
        nextChar = tokens[j].content.charCodeAt(0);
        break;
      }
      const isLastPunctChar = isMdAsciiPunct(lastChar) || isPunctCharCode(lastChar);
      const isNextPunctChar = isMdAsciiPunct(nextChar) || isPunctCharCode(nextChar);
      const isLastWhiteSpace = isWhiteSpace(lastChar);
      const isNextWhiteSpace = isWhiteSpace(nextChar);
      if (isNextWhiteSpace) canOpen = false;
      else if (isNextPunctChar) {
        if (!(isLastWhiteSpace || isLastPunctChar)) canOpen = false;
      }
      if (isLastWhiteSpace) canClose = false;
      else if (isLastPunctChar) {
        if (!(isNextWhiteSpace || isNextPunctChar)) canClose = false;
      }
      if (nextChar === 34 && t[0] === '"') {
        if (lastChar >= 48 && lastChar <= 57) canClose = canOpen = false;
      }
      if (canOpen && canClose) {
        canOpen = isLastPunctChar;
        canClose = isNextPunctChar;
      }
      if (!canOpen && !canClose) {
        if (isSingle) addReplacement(replacements, i, t.index, APOSTROPHE);
        continue;
      }
      if (canClose) {
        j = isSingle ? heads.single : heads.double;
        if (j >= 0 && stack[j].level === thisLevel) {
          const item = stack[j];
          let openQuote;
          let closeQuote;
          if (isSingle) {
            openQuote = state.md.options.quotes[2];
            closeQuote = state.md.options.quotes[3];
          } else {
            openQuote = state.md.options.quotes[0];
            closeQuote = state.md.options.quotes[1];
          }
          addReplacement(replacements, i, t.index, closeQuote);
          addReplacement(replacements, item.tokenIdx, item.contentPos, openQuote);
          truncateStack(stack, heads, j);
          continue OUTER;
        }
      }
      if (canOpen) {
        if (stack.length >= MAX_OPENERS) return;
        stack.push({
          tokenIdx: i,
          contentPos: t.index,
          isSingleQuote: isSingle,
          level: thisLevel,
          prevSameQuoteIdx: isSingle ? heads.single : heads.double
        });
        if (isSingle) heads.single = stack.length - 1;
        else heads.double = stack.length - 1;
      } else if (canClose && isSingle) addReplacement(replacements, i, t.index, APOSTROPHE);
    }
  }
  Object.keys(replacements).forEach(function(tokenIdx) {
    const idx = Number(tokenIdx);
    tokens[idx].content = applyReplacements(tokens[idx].content, replacements[tokenIdx]);
  });
}
function smartquotes(state) {
  if (!state.md.options.typographer) return;
  for (let blkIdx = state.tokens.length - 1; blkIdx >= 0; blkIdx--) {
    if (state.tokens[blkIdx].type !== "inline" || !QUOTE_TEST_RE.test(state.tokens[blkIdx].content)) continue;
    process_inlines(state.tokens[blkIdx].children, state);
  }
}
function join_alt(tokens) {
  let curr, last;
  const max = tokens.length;
  for (curr = 0; curr < max; curr++) if (tokens[curr].type === "text_special") tokens[curr].type = "text";
  for (curr = last = 0; curr < max; curr++) if (tokens[curr].type === "text" && curr + 1 < max && tokens[curr + 1].type === "text") tokens[curr + 1].content = tokens[curr].content + tokens[curr + 1].content;
  else {
    if (curr !== last) tokens[last] = tokens[curr];
    last++;
  }
  if (curr !== last) tokens.length = last;
}
function text_join(state) {
  let curr, last;
  const blockTokens = state.tokens;
  const l = blockTokens.length;
  for (let j = 0; j < l; j++) {
    if (blockTokens[j].type !== "inline") continue;
    const tokens = blockTokens[j].children;
    const max = tokens.length;
    for (curr = 0; curr < max; curr++) {
      if (tokens[curr].type === "text_special") tokens[curr].type = "text";
      if (tokens[curr].children) join_alt(tokens[curr].children);
    }
    for (curr = last = 0; curr < max; curr++) if (tokens[curr].type === "text" && curr + 1 < max && tokens[curr + 1].type === "text") tokens[curr + 1].content = tokens[curr].content + tokens[curr + 1].content;
    else {
      if (curr !== last) tokens[last] = tokens[curr];
      last++;
    }
    if (curr !== last) tokens.length = last;
  }
}
var _rules$2 = [
  ["normalize", normalize],
  ["block", block],
  ["strip_references", strip_references],
  ["inline", inline],
  ["linkify", linkify$1],
  ["replacements", replace2],
  ["smartquotes", smartquotes],
  ["text_join", text_join]
];
var ParserCore = class {
  constructor() {
    _defineProperty(
      this,
      /**
      * {@link Ruler} instance. Keep configuration of core rules.
      */
      "ruler",
      new Ruler()
    );
    _defineProperty(this, "State", StateCore);
    for (let i = 0; i < _rules$2.length; i++) this.ruler.push(_rules$2[i][0], _rules$2[i][1]);
  }
  /**
  * Executes core chain rules.
  */
  process(state) {
    const rules = this.ruler.getRules("");
    for (let i = 0, l = rules.length; i < l; i++) rules[i](state);
  }
};
var StateBlock = class {
  constructor(src, md, env, tokens) {
    _defineProperty(this, "bMarks", []);
    _defineProperty(this, "eMarks", []);
    _defineProperty(this, "tShift", []);
    _defineProperty(this, "sCount", []);
    _defineProperty(this, "bsCount", []);
    _defineProperty(this, "blkIndent", 0);
    _defineProperty(this, "line", 0);
    _defineProperty(this, "lineMax", 0);
    _defineProperty(this, "tight", false);
    _defineProperty(this, "listIndent", -1);
    _defineProperty(this, "parentType", "root");
    _defineProperty(this, "level", 0);
    _defineProperty(this, "Token", Token);
    this.src = src;
    this.md = md;
    this.env = env;
    this.tokens = tokens;
    const s = this.src;
    for (let start = 0, pos = 0, indent = 0, offset = 0, len = s.length, indent_found = false; pos < len; pos++) {
      const ch = s.charCodeAt(pos);
      if (!indent_found) {
        if (isSpace(ch)) {
          indent++;
          if (ch === 9) offset += 4 - offset % 4;
          else offset++;
          continue;
        } else indent_found = true;
      }
      if (ch === 10 || pos === len - 1) {
        if (ch !== 10) pos++;
        this.bMarks.push(start);
        this.eMarks.push(pos);
        this.tShift.push(indent);
        this.sCount.push(offset);
        this.bsCount.push(0);
        indent_found = false;
        indent = 0;
        offset = 0;
        start = pos + 1;
      }
    }
    this.bMarks.push(s.length);
    this.eMarks.push(s.length);
    this.tShift.push(0);
    this.sCount.push(0);
    this.bsCount.push(0);
    this.lineMax = this.bMarks.length - 1;
  }
  push(type, tag, nesting) {
    const token = new Token(type, tag, nesting);
    token.block = true;
    if (nesting < 0) this.level--;
    token.level = this.level;
    if (nesting > 0) this.level++;
    this.tokens.push(token);
    return token;
  }
  isEmpty(line) {
    return this.bMarks[line] + this.tShift[line] >= this.eMarks[line];
  }
  skipEmptyLines(from) {
    for (let max = this.lineMax; from < max; from++) if (this.bMarks[from] + this.tShift[from] < this.eMarks[from]) break;
    return from;
  }
  skipSpaces(pos) {
    for (let max = this.src.length; pos < max; pos++) if (!isSpace(this.src.charCodeAt(pos))) break;
    return pos;
  }
  skipSpacesBack(pos, min) {
    if (pos <= min) return pos;
    while (pos > min) if (!isSpace(this.src.charCodeAt(--pos))) return pos + 1;
    return pos;
  }
  skipChars(pos, code2) {
    for (let max = this.src.length; pos < max; pos++) if (this.src.charCodeAt(pos) !== code2) break;
    return pos;
  }
  skipCharsBack(pos, code2, min) {
    if (pos <= min) return pos;
    while (pos > min) if (code2 !== this.src.charCodeAt(--pos)) return pos + 1;
    return pos;
  }
  getLines(begin, end, indent, keepLastLF) {
    if (begin >= end) return "";
    const queue = new Array(end - begin);
    for (let i = 0, line = begin; line < end; line++, i++) {
      let lineIndent = 0;
      const lineStart = this.bMarks[line];
      let first = lineStart;
      let last;
      if (line + 1 < end || keepLastLF) last = this.eMarks[line] + 1;
      else last = this.eMarks[line];
      while (first < last && lineIndent < indent) {
        const ch = this.src.charCodeAt(first);
        if (isSpace(ch)) {
          if (ch === 9) lineIndent += 4 - (lineIndent + this.bsCount[line]) % 4;
          else lineIndent++;
        } else if (first - lineStart < this.tShift[line]) lineIndent++;
        else break;
        first++;
      }
      if (lineIndent > indent) queue[i] = new Array(lineIndent - indent + 1).join(" ") + this.src.slice(first, last);
      else queue[i] = this.src.slice(first, last);
    }
    return queue.join("");
  }
};
var MAX_AUTOCOMPLETED_CELLS = 65536;
function getLine(state, line) {
  const pos = state.bMarks[line] + state.tShift[line];
  const max = state.eMarks[line];
  return state.src.slice(pos, max);
}
function escapedSplit(str) {
  const result = [];
  const max = str.length;
  let pos = 0;
  let ch = str.charCodeAt(pos);
  let isEscaped = false;
  let lastPos = 0;
  let current = "";
  while (pos < max) {
    if (ch === 124) {
      if (!isEscaped) {
        result.push(current + str.substring(lastPos, pos));
        current = "";
        lastPos = pos + 1;
      } else {
        current += str.substring(lastPos, pos - 1);
        lastPos = pos;
      }
    }
    isEscaped = ch === 92;
    pos++;
    ch = str.charCodeAt(pos);
  }
  result.push(current + str.substring(lastPos));
  return result;
}
function table(state, startLine, endLine, silent) {
  if (startLine + 2 > endLine) return false;
  let nextLine = startLine + 1;
  if (state.sCount[nextLine] < state.blkIndent) return false;
  if (state.sCount[nextLine] - state.blkIndent >= 4) return false;
  let pos = state.bMarks[nextLine] + state.tShift[nextLine];
  if (pos >= state.eMarks[nextLine]) return false;
  const firstCh = state.src.charCodeAt(pos++);
  if (firstCh !== 124 && firstCh !== 45 && firstCh !== 58) return false;
  if (pos >= state.eMarks[nextLine]) return false;
  const secondCh = state.src.charCodeAt(pos++);
  if (secondCh !== 124 && secondCh !== 45 && secondCh !== 58 && !isSpace(secondCh)) return false;
  if (firstCh === 45 && isSpace(secondCh)) return false;
  while (pos < state.eMarks[nextLine]) {
    const ch = state.src.charCodeAt(pos);
    if (ch !== 124 && ch !== 45 && ch !== 58 && !isSpace(ch)) return false;
    pos++;
  }
  let lineText = getLine(state, startLine + 1);
  let columns3 = lineText.split("|");
  const aligns = [];
  for (let i = 0; i < columns3.length; i++) {
    const t = columns3[i].trim();
    if (!t) {
      if (i === 0 || i === columns3.length - 1) continue;
      else return false;
    }
    if (!/^:?-+:?$/.test(t)) return false;
    if (t.charCodeAt(t.length - 1) === 58) aligns.push(t.charCodeAt(0) === 58 ? "center" : "right");
    else if (t.charCodeAt(0) === 58) aligns.push("left");
    else aligns.push("");
  }
  lineText = getLine(state, startLine).trim();
  if (lineText.indexOf("|") === -1) return false;
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  columns3 = escapedSplit(lineText);
  if (columns3.length && columns3[0] === "") columns3.shift();
  if (columns3.length && columns3[columns3.length - 1] === "") columns3.pop();
  const columnCount = columns3.length;
  if (columnCount === 0 || columnCount !== aligns.length) return false;
  if (silent) return true;
  const oldParentType = state.parentType;
  state.parentType = "table";
  const terminatorRules = state.md.block.ruler.getRules("blockquote");
  const token_to = state.push("table_open", "table", 1);
  const tableLines = [startLine, 0];
  token_to.map = tableLines;
  const token_tho = state.push("thead_open", "thead", 1);
  token_tho.map = [startLine, startLine + 1];
  const token_htro = state.push("tr_open", "tr", 1);
  token_htro.map = [startLine, startLine + 1];
  for (let i = 0; i < columns3.length; i++) {
    const token_ho = state.push("th_open", "th", 1);
    if (aligns[i]) token_ho.attrs = [["style", `text-align:${aligns[i]}`]];
    const token_il = state.push("inline", "", 0);
    token_il.content = columns3[i].trim();
    token_il.children = [];
    state.push("th_close", "th", -1);
  }
  state.push("tr_close", "tr", -1);
  state.push("thead_close", "thead", -1);
  let tbodyLines;
  let autocompletedCells = 0;
  for (nextLine = startLine + 2; nextLine < endLine; nextLine++) {
    if (state.sCount[nextLine] < state.blkIndent) break;
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    if (terminate) break;
    lineText = getLine(state, nextLine).trim();
    if (!lineText) break;
    if (state.sCount[nextLine] - state.blkIndent >= 4) break;
    columns3 = escapedSplit(lineText);
    if (columns3.length && columns3[0] === "") columns3.shift();
    if (columns3.length && columns3[columns3.length - 1] === "") columns3.pop();
    autocompletedCells += columnCount - columns3.length;
    if (autocompletedCells > MAX_AUTOCOMPLETED_CELLS) break;
    if (nextLine === startLine + 2) {
      const token_tbo = state.push("tbody_open", "tbody", 1);
      token_tbo.map = tbodyLines = [startLine + 2, 0];
    }
    const token_tro = state.push("tr_open", "tr", 1);
    token_tro.map = [nextLine, nextLine + 1];
    for (let i = 0; i < columnCount; i++) {
      const token_tdo = state.push("td_open", "td", 1);
      if (aligns[i]) token_tdo.attrs = [["style", `text-align:${aligns[i]}`]];
      const token_il = state.push("inline", "", 0);
      token_il.content = columns3[i] ? columns3[i].trim() : "";
      token_il.children = [];
      state.push("td_close", "td", -1);
    }
    state.push("tr_close", "tr", -1);
  }
  if (tbodyLines) {
    state.push("tbody_close", "tbody", -1);
    tbodyLines[1] = nextLine;
  }
  state.push("table_close", "table", -1);
  tableLines[1] = nextLine;
  state.parentType = oldParentType;
  state.line = nextLine;
  return true;
}
function code(state, startLine, endLine) {
  if (state.sCount[startLine] - state.blkIndent < 4) return false;
  let nextLine = startLine + 1;
  let last = nextLine;
  while (nextLine < endLine) {
    if (state.isEmpty(nextLine)) {
      nextLine++;
      continue;
    }
    if (state.sCount[nextLine] - state.blkIndent >= 4) {
      nextLine++;
      last = nextLine;
      continue;
    }
    break;
  }
  state.line = last;
  const token = state.push("code_block", "code", 0);
  token.content = state.getLines(startLine, last, 4 + state.blkIndent, false) + "\n";
  token.map = [startLine, state.line];
  return true;
}
function fence(state, startLine, endLine, silent) {
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  let max = state.eMarks[startLine];
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  if (pos + 3 > max) return false;
  const marker = state.src.charCodeAt(pos);
  if (marker !== 126 && marker !== 96) return false;
  let mem = pos;
  pos = state.skipChars(pos, marker);
  let len = pos - mem;
  if (len < 3) return false;
  const markup = state.src.slice(mem, pos);
  const params = state.src.slice(pos, max);
  if (marker === 96) {
    if (params.indexOf(String.fromCharCode(marker)) >= 0) return false;
  }
  if (silent) return true;
  let nextLine = startLine;
  let haveEndMarker = false;
  for (; ; ) {
    nextLine++;
    if (nextLine >= endLine) break;
    pos = mem = state.bMarks[nextLine] + state.tShift[nextLine];
    max = state.eMarks[nextLine];
    if (pos < max && state.sCount[nextLine] < state.blkIndent) break;
    if (state.src.charCodeAt(pos) !== marker) continue;
    if (state.sCount[nextLine] - state.blkIndent >= 4) continue;
    pos = state.skipChars(pos, marker);
    if (pos - mem < len) continue;
    pos = state.skipSpaces(pos);
    if (pos < max) continue;
    haveEndMarker = true;
    break;
  }
  len = state.sCount[startLine];
  state.line = nextLine + (haveEndMarker ? 1 : 0);
  const token = state.push("fence", "code", 0);
  token.info = params;
  token.content = state.getLines(startLine + 1, nextLine, len, true);
  token.markup = markup;
  token.map = [startLine, state.line];
  return true;
}
function blockquote(state, startLine, endLine, silent) {
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  let max = state.eMarks[startLine];
  const oldLineMax = state.lineMax;
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  if (state.src.charCodeAt(pos) !== 62) return false;
  if (silent) return true;
  const oldBMarks = [];
  const oldBSCount = [];
  const oldSCount = [];
  const oldTShift = [];
  const terminatorRules = state.md.block.ruler.getRules("blockquote");
  const oldParentType = state.parentType;
  state.parentType = "blockquote";
  let lastLineEmpty = false;
  let nextLine;
  for (nextLine = startLine; nextLine < endLine; nextLine++) {
    const isOutdented = state.sCount[nextLine] < state.blkIndent;
    pos = state.bMarks[nextLine] + state.tShift[nextLine];
    max = state.eMarks[nextLine];
    if (pos >= max) break;
    if (state.src.charCodeAt(pos++) === 62 && !isOutdented) {
      let initial = state.sCount[nextLine] + 1;
      let spaceAfterMarker;
      let adjustTab;
      if (state.src.charCodeAt(pos) === 32) {
        pos++;
        initial++;
        adjustTab = false;
        spaceAfterMarker = true;
      } else if (state.src.charCodeAt(pos) === 9) {
        spaceAfterMarker = true;
        if ((state.bsCount[nextLine] + initial) % 4 === 3) {
          pos++;
          initial++;
          adjustTab = false;
        } else adjustTab = true;
      } else spaceAfterMarker = false;
      let offset = initial;
      oldBMarks.push(state.bMarks[nextLine]);
      state.bMarks[nextLine] = pos;
      while (pos < max) {
        const ch = state.src.charCodeAt(pos);
        if (isSpace(ch)) {
          if (ch === 9) offset += 4 - (offset + state.bsCount[nextLine] + (adjustTab ? 1 : 0)) % 4;
          else offset++;
        } else break;
        pos++;
      }
      lastLineEmpty = pos >= max;
      oldBSCount.push(state.bsCount[nextLine]);
      state.bsCount[nextLine] = state.sCount[nextLine] + 1 + (spaceAfterMarker ? 1 : 0);
      oldSCount.push(state.sCount[nextLine]);
      state.sCount[nextLine] = offset - initial;
      oldTShift.push(state.tShift[nextLine]);
      state.tShift[nextLine] = pos - state.bMarks[nextLine];
      continue;
    }
    if (lastLineEmpty) break;
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    if (terminate) {
      state.lineMax = nextLine;
      if (state.blkIndent !== 0) {
        oldBMarks.push(state.bMarks[nextLine]);
        oldBSCount.push(state.bsCount[nextLine]);
        oldTShift.push(state.tShift[nextLine]);
        oldSCount.push(state.sCount[nextLine]);
        state.sCount[nextLine] -= state.blkIndent;
      }
      break;
    }
    oldBMarks.push(state.bMarks[nextLine]);
    oldBSCount.push(state.bsCount[nextLine]);
    oldTShift.push(state.tShift[nextLine]);
    oldSCount.push(state.sCount[nextLine]);
    state.sCount[nextLine] = -1;
  }
  const oldIndent = state.blkIndent;
  state.blkIndent = 0;
  const token_o = state.push("blockquote_open", "blockquote", 1);
  token_o.markup = ">";
  const lines = [startLine, 0];
  token_o.map = lines;
  state.md.block.tokenize(state, startLine, nextLine);
  const token_c = state.push("blockquote_close", "blockquote", -1);
  token_c.markup = ">";
  state.lineMax = oldLineMax;
  state.parentType = oldParentType;
  lines[1] = state.line;
  for (let i = 0; i < oldTShift.length; i++) {
    state.bMarks[i + startLine] = oldBMarks[i];
    state.tShift[i + startLine] = oldTShift[i];
    state.sCount[i + startLine] = oldSCount[i];
    state.bsCount[i + startLine] = oldBSCount[i];
  }
  state.blkIndent = oldIndent;
  return true;
}
function hr(state, startLine, endLine, silent) {
  const max = state.eMarks[startLine];
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  const marker = state.src.charCodeAt(pos++);
  if (marker !== 42 && marker !== 45 && marker !== 95) return false;
  let cnt = 1;
  while (pos < max) {
    const ch = state.src.charCodeAt(pos++);
    if (ch !== marker && !isSpace(ch)) return false;
    if (ch === marker) cnt++;
  }
  if (cnt < 3) return false;
  if (silent) return true;
  state.line = startLine + 1;
  const token = state.push("hr", "hr", 0);
  token.map = [startLine, state.line];
  token.markup = Array(cnt + 1).join(String.fromCharCode(marker));
  return true;
}
function skipBulletListMarker(state, startLine) {
  const max = state.eMarks[startLine];
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  const marker = state.src.charCodeAt(pos++);
  if (marker !== 42 && marker !== 45 && marker !== 43) return -1;
  if (pos < max) {
    if (!isSpace(state.src.charCodeAt(pos))) return -1;
  }
  return pos;
}
function skipOrderedListMarker(state, startLine) {
  const start = state.bMarks[startLine] + state.tShift[startLine];
  const max = state.eMarks[startLine];
  let pos = start;
  if (pos + 1 >= max) return -1;
  let ch = state.src.charCodeAt(pos++);
  if (ch < 48 || ch > 57) return -1;
  for (; ; ) {
    if (pos >= max) return -1;
    ch = state.src.charCodeAt(pos++);
    if (ch >= 48 && ch <= 57) {
      if (pos - start >= 10) return -1;
      continue;
    }
    if (ch === 41 || ch === 46) break;
    return -1;
  }
  if (pos < max) {
    ch = state.src.charCodeAt(pos);
    if (!isSpace(ch)) return -1;
  }
  return pos;
}
function markTightParagraphs(state, idx) {
  const level = state.level + 2;
  for (let i = idx + 2, l = state.tokens.length - 2; i < l; i++) if (state.tokens[i].level === level && state.tokens[i].type === "paragraph_open") {
    state.tokens[i + 2].hidden = true;
    state.tokens[i].hidden = true;
    i += 2;
  }
}
function list(state, startLine, endLine, silent) {
  let max, pos, start, token;
  let nextLine = startLine;
  let tight = true;
  if (state.sCount[nextLine] - state.blkIndent >= 4) return false;
  if (state.listIndent >= 0 && state.sCount[nextLine] - state.listIndent >= 4 && state.sCount[nextLine] < state.blkIndent) return false;
  let isTerminatingParagraph = false;
  if (silent && state.parentType === "paragraph") {
    if (state.sCount[nextLine] >= state.blkIndent) isTerminatingParagraph = true;
  }
  let isOrdered;
  let markerValue;
  let posAfterMarker;
  if ((posAfterMarker = skipOrderedListMarker(state, nextLine)) >= 0) {
    isOrdered = true;
    start = state.bMarks[nextLine] + state.tShift[nextLine];
    markerValue = Number(state.src.slice(start, posAfterMarker - 1));
    if (isTerminatingParagraph && markerValue !== 1) return false;
  } else if ((posAfterMarker = skipBulletListMarker(state, nextLine)) >= 0) isOrdered = false;
  else return false;
  if (isTerminatingParagraph) {
    if (state.skipSpaces(posAfterMarker) >= state.eMarks[nextLine]) return false;
  }
  if (silent) return true;
  const markerCharCode = state.src.charCodeAt(posAfterMarker - 1);
  const listTokIdx = state.tokens.length;
  if (isOrdered) {
    token = state.push("ordered_list_open", "ol", 1);
    if (markerValue !== 1) token.attrs = [["start", markerValue]];
  } else token = state.push("bullet_list_open", "ul", 1);
  const listLines = [nextLine, 0];
  token.map = listLines;
  token.markup = String.fromCharCode(markerCharCode);
  let prevEmptyEnd = false;
  const terminatorRules = state.md.block.ruler.getRules("list");
  const oldParentType = state.parentType;
  state.parentType = "list";
  while (nextLine < endLine) {
    pos = posAfterMarker;
    max = state.eMarks[nextLine];
    const initial = state.sCount[nextLine] + posAfterMarker - (state.bMarks[nextLine] + state.tShift[nextLine]);
    let offset = initial;
    while (pos < max) {
      const ch = state.src.charCodeAt(pos);
      if (ch === 9) offset += 4 - (offset + state.bsCount[nextLine]) % 4;
      else if (ch === 32) offset++;
      else break;
      pos++;
    }
    const contentStart = pos;
    let indentAfterMarker;
    if (contentStart >= max) indentAfterMarker = 1;
    else indentAfterMarker = offset - initial;
    if (indentAfterMarker > 4) indentAfterMarker = 1;
    const indent = initial + indentAfterMarker;
    token = state.push("list_item_open", "li", 1);
    token.markup = String.fromCharCode(markerCharCode);
    const itemLines = [nextLine, 0];
    token.map = itemLines;
    if (isOrdered) token.info = state.src.slice(start, posAfterMarker - 1);
    const oldTight = state.tight;
    const oldTShift = state.tShift[nextLine];
    const oldSCount = state.sCount[nextLine];
    const oldListIndent = state.listIndent;
    state.listIndent = state.blkIndent;
    state.blkIndent = indent;
    state.tight = true;
    state.tShift[nextLine] = contentStart - state.bMarks[nextLine];
    state.sCount[nextLine] = offset;
    if (contentStart >= max && state.isEmpty(nextLine + 1)) state.line = Math.min(state.line + 2, endLine);
    else state.md.block.tokenize(state, nextLine, endLine);
    if (!state.tight || prevEmptyEnd) tight = false;
    prevEmptyEnd = state.line - nextLine > 1 && state.isEmpty(state.line - 1);
    state.blkIndent = state.listIndent;
    state.listIndent = oldListIndent;
    state.tShift[nextLine] = oldTShift;
    state.sCount[nextLine] = oldSCount;
    state.tight = oldTight;
    token = state.push("list_item_close", "li", -1);
    token.markup = String.fromCharCode(markerCharCode);
    nextLine = state.line;
    itemLines[1] = nextLine;
    if (nextLine >= endLine) break;
    if (state.sCount[nextLine] < state.blkIndent) break;
    if (state.sCount[nextLine] - state.blkIndent >= 4) break;
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    if (terminate) break;
    if (isOrdered) {
      posAfterMarker = skipOrderedListMarker(state, nextLine);
      if (posAfterMarker < 0) break;
      start = state.bMarks[nextLine] + state.tShift[nextLine];
    } else {
      posAfterMarker = skipBulletListMarker(state, nextLine);
      if (posAfterMarker < 0) break;
    }
    if (markerCharCode !== state.src.charCodeAt(posAfterMarker - 1)) break;
  }
  if (isOrdered) token = state.push("ordered_list_close", "ol", -1);
  else token = state.push("bullet_list_close", "ul", -1);
  token.markup = String.fromCharCode(markerCharCode);
  listLines[1] = nextLine;
  state.line = nextLine;
  state.parentType = oldParentType;
  if (tight) markTightParagraphs(state, listTokIdx);
  return true;
}
var MAX_LABEL_LENGTH = 999;
function countCodePoints(str) {
  let length = str.length;
  for (let i = 0; i < str.length - 1; i++) {
    const high = str.charCodeAt(i);
    if (high < 55296 || high > 56319) continue;
    const low = str.charCodeAt(i + 1);
    if (low >= 56320 && low <= 57343) {
      length--;
      i++;
    }
  }
  return length;
}
function lineEnd(state, line) {
  return Math.min(state.eMarks[line] + 1, state.src.length);
}
function getNextLinePos(state, nextLine) {
  const endLine = state.lineMax;
  if (nextLine >= endLine || state.isEmpty(nextLine)) return -1;
  let isContinuation = false;
  if (state.sCount[nextLine] - state.blkIndent > 3) isContinuation = true;
  if (state.sCount[nextLine] < 0) isContinuation = true;
  if (!isContinuation) {
    const terminatorRules = state.md.block.ruler.getRules("reference");
    const oldParentType = state.parentType;
    state.parentType = "reference";
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    state.parentType = oldParentType;
    if (terminate) return -1;
  }
  return state.bMarks[nextLine] + state.tShift[nextLine];
}
function reference(state, startLine, _endLine, silent) {
  const src = state.src;
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  let nextLine = startLine + 1;
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  if (src.charCodeAt(pos) !== 91) return false;
  let max = lineEnd(state, startLine);
  let rawLabel = "";
  let labelEnd = -1;
  let segmentStart = ++pos;
  while (pos < max) {
    if (rawLabel.length + pos - segmentStart > MAX_LABEL_LENGTH * 2) return false;
    let ch = src.charCodeAt(pos);
    if (ch === 91) return false;
    if (ch === 93) {
      labelEnd = pos;
      break;
    }
    if (ch === 92) ch = src.charCodeAt(++pos);
    if (ch === 10 && pos < max) {
      const nextPos = getNextLinePos(state, nextLine);
      if (nextPos < 0) return false;
      rawLabel += src.slice(segmentStart, max);
      pos = segmentStart = nextPos;
      max = lineEnd(state, nextLine++);
      continue;
    }
    pos++;
  }
  if (labelEnd < 0 || src.charCodeAt(labelEnd + 1) !== 58) return false;
  rawLabel += src.slice(segmentStart, labelEnd);
  if (rawLabel.length > MAX_LABEL_LENGTH && countCodePoints(rawLabel) > MAX_LABEL_LENGTH) return false;
  pos = labelEnd + 2;
  while (pos < max) {
    const ch = src.charCodeAt(pos);
    if (ch === 10) {
      const nextPos = getNextLinePos(state, nextLine);
      if (nextPos < 0) break;
      pos = nextPos;
      max = lineEnd(state, nextLine++);
    } else if (isSpace(ch)) pos++;
    else break;
  }
  const destRes = state.md.helpers.parseLinkDestination(src, pos, max);
  if (!destRes.ok) return false;
  const href = state.md.normalizeLink(destRes.str);
  if (!state.md.validateLink(href)) return false;
  pos = destRes.pos;
  const destEndPos = pos;
  const destEndMax = max;
  const destEndLineNo = nextLine;
  while (pos < max) {
    const ch = src.charCodeAt(pos);
    if (ch === 10) {
      const nextPos = getNextLinePos(state, nextLine);
      if (nextPos < 0) break;
      pos = nextPos;
      max = lineEnd(state, nextLine++);
    } else if (isSpace(ch)) pos++;
    else break;
  }
  const titleStart = pos;
  let titleRes = state.md.helpers.parseLinkTitle(src, pos, max);
  while (titleRes.can_continue) {
    const nextPos = getNextLinePos(state, nextLine);
    if (nextPos < 0) break;
    pos = nextPos;
    max = lineEnd(state, nextLine++);
    titleRes = state.md.helpers.parseLinkTitle(src, pos, max, titleRes);
  }
  let title;
  if (titleStart !== destEndPos && titleRes.ok) {
    title = titleRes.str;
    pos = titleRes.pos;
  } else {
    title = "";
    pos = destEndPos;
    max = destEndMax;
    nextLine = destEndLineNo;
  }
  while (pos < max) {
    if (!isSpace(src.charCodeAt(pos))) break;
    pos++;
  }
  if (pos < max && src.charCodeAt(pos) !== 10) {
    if (title) {
      title = "";
      pos = destEndPos;
      max = destEndMax;
      nextLine = destEndLineNo;
      while (pos < max) {
        if (!isSpace(src.charCodeAt(pos))) break;
        pos++;
      }
    }
  }
  if (pos < max && src.charCodeAt(pos) !== 10) return false;
  const label2 = normalizeReference(rawLabel);
  if (!label2) return false;
  if (silent) return true;
  if (typeof state.env.references === "undefined") state.env.references = {};
  if (typeof state.env.references[label2] === "undefined") state.env.references[label2] = {
    title,
    href
  };
  const token = state.push("reference_definition", "", 0);
  token.map = [startLine, nextLine];
  token.hidden = true;
  const meta = /* @__PURE__ */ Object.create(null);
  meta.label = label2;
  token.meta = meta;
  state.line = nextLine;
  return true;
}
var html_blocks_default = [
  "address",
  "article",
  "aside",
  "base",
  "basefont",
  "blockquote",
  "body",
  "caption",
  "center",
  "col",
  "colgroup",
  "dd",
  "details",
  "dialog",
  "dir",
  "div",
  "dl",
  "dt",
  "fieldset",
  "figcaption",
  "figure",
  "footer",
  "form",
  "frame",
  "frameset",
  "h1",
  "h2",
  "h3",
  "h4",
  "h5",
  "h6",
  "head",
  "header",
  "hr",
  "html",
  "iframe",
  "legend",
  "li",
  "link",
  "main",
  "menu",
  "menuitem",
  "nav",
  "noframes",
  "ol",
  "optgroup",
  "option",
  "p",
  "param",
  "search",
  "section",
  "summary",
  "table",
  "tbody",
  "td",
  "tfoot",
  "th",
  "thead",
  "title",
  "tr",
  "track",
  "ul"
];
var open_tag = `<[A-Za-z][A-Za-z0-9\\-]*(?:\\s+[a-zA-Z_:][a-zA-Z0-9:._-]*(?:\\s*=\\s*(?:[^"'=<>\`\\x00-\\x20]+|'[^']*'|"[^"]*"))?)*\\s*\\/?>`;
var close_tag = "<\\/[A-Za-z][A-Za-z0-9\\-]*\\s*>";
new RegExp(`^(?:${open_tag}|${close_tag}|<!---?>|<!--(?:[^-]|-[^-]|--[^>])*-->|<[?][\\s\\S]*?[?]>|<![A-Za-z][^>]*>|<!\\[CDATA\\[[\\s\\S]*?\\]\\]>)`);
var HTML_OPEN_CLOSE_TAG_RE = new RegExp(`^(?:${open_tag}|${close_tag})`);
var HTML_SEQUENCES = [
  [
    /^<(script|pre|style|textarea)(?=(\s|>|$))/i,
    /<\/(script|pre|style|textarea)>/i,
    true
  ],
  [
    /^<!--/,
    /-->/,
    true
  ],
  [
    /^<\?/,
    /\?>/,
    true
  ],
  [
    /^<![A-Za-z]/,
    />/,
    true
  ],
  [
    /^<!\[CDATA\[/,
    /\]\]>/,
    true
  ],
  [
    new RegExp(`^</?(${html_blocks_default.join("|")})(?=(\\s|/?>|$))`, "i"),
    /^$/,
    true
  ],
  [
    new RegExp(`${HTML_OPEN_CLOSE_TAG_RE.source}\\s*$`),
    /^$/,
    false
  ]
];
function html_block(state, startLine, endLine, silent) {
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  let max = state.eMarks[startLine];
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  if (!state.md.options.html) return false;
  if (state.src.charCodeAt(pos) !== 60) return false;
  let lineText = state.src.slice(pos, max);
  let i = 0;
  for (; i < HTML_SEQUENCES.length; i++) if (HTML_SEQUENCES[i][0].test(lineText)) break;
  if (i === HTML_SEQUENCES.length) return false;
  if (silent) return HTML_SEQUENCES[i][2];
  let nextLine = startLine + 1;
  const endsOnBlankLine = HTML_SEQUENCES[i][1].test("");
  if (!HTML_SEQUENCES[i][1].test(lineText)) for (; nextLine < endLine; nextLine++) {
    if (state.sCount[nextLine] < state.blkIndent) {
      if (endsOnBlankLine || !state.isEmpty(nextLine)) break;
    }
    pos = state.bMarks[nextLine] + state.tShift[nextLine];
    max = state.eMarks[nextLine];
    lineText = state.src.slice(pos, max);
    if (HTML_SEQUENCES[i][1].test(lineText)) {
      if (lineText.length !== 0) nextLine++;
      break;
    }
  }
  state.line = nextLine;
  const token = state.push("html_block", "", 0);
  token.map = [startLine, nextLine];
  token.content = state.getLines(startLine, nextLine, state.blkIndent, true);
  return true;
}
function heading(state, startLine, endLine, silent) {
  let pos = state.bMarks[startLine] + state.tShift[startLine];
  let max = state.eMarks[startLine];
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  let ch = state.src.charCodeAt(pos);
  if (ch !== 35 || pos >= max) return false;
  let level = 1;
  ch = state.src.charCodeAt(++pos);
  while (ch === 35 && pos < max && level <= 6) {
    level++;
    ch = state.src.charCodeAt(++pos);
  }
  if (level > 6 || pos < max && !isSpace(ch)) return false;
  if (silent) return true;
  max = state.skipSpacesBack(max, pos);
  const tmp = state.skipCharsBack(max, 35, pos);
  if (tmp > pos && isSpace(state.src.charCodeAt(tmp - 1))) max = tmp;
  state.line = startLine + 1;
  const token_o = state.push("heading_open", `h${level}`, 1);
  token_o.markup = "########".slice(0, level);
  token_o.map = [startLine, state.line];
  const token_i = state.push("inline", "", 0);
  token_i.content = asciiTrim(state.src.slice(pos, max));
  token_i.map = [startLine, state.line];
  token_i.children = [];
  const token_c = state.push("heading_close", `h${level}`, -1);
  token_c.markup = "########".slice(0, level);
  return true;
}
function lheading(state, startLine, endLine) {
  const terminatorRules = state.md.block.ruler.getRules("paragraph");
  if (state.sCount[startLine] - state.blkIndent >= 4) return false;
  const oldParentType = state.parentType;
  state.parentType = "paragraph";
  let level = 0;
  let marker;
  let nextLine = startLine + 1;
  for (; nextLine < endLine && !state.isEmpty(nextLine); nextLine++) {
    if (state.sCount[nextLine] - state.blkIndent > 3) continue;
    if (state.sCount[nextLine] >= state.blkIndent) {
      let pos = state.bMarks[nextLine] + state.tShift[nextLine];
      const max = state.eMarks[nextLine];
      if (pos < max) {
        marker = state.src.charCodeAt(pos);
        if (marker === 45 || marker === 61) {
          pos = state.skipChars(pos, marker);
          pos = state.skipSpaces(pos);
          if (pos >= max) {
            level = marker === 61 ? 1 : 2;
            break;
          }
        }
      }
    }
    if (state.sCount[nextLine] < 0) continue;
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    if (terminate) break;
  }
  if (!level) {
    state.parentType = oldParentType;
    return false;
  }
  const content = asciiTrim(state.getLines(startLine, nextLine, state.blkIndent, false));
  state.line = nextLine + 1;
  const token_o = state.push("heading_open", `h${level}`, 1);
  token_o.markup = String.fromCharCode(marker);
  token_o.map = [startLine, state.line];
  const token_i = state.push("inline", "", 0);
  token_i.content = content;
  token_i.map = [startLine, state.line - 1];
  token_i.children = [];
  const token_c = state.push("heading_close", `h${level}`, -1);
  token_c.markup = String.fromCharCode(marker);
  state.parentType = oldParentType;
  return true;
}
function paragraph(state, startLine, endLine) {
  const terminatorRules = state.md.block.ruler.getRules("paragraph");
  const oldParentType = state.parentType;
  let nextLine = startLine + 1;
  state.parentType = "paragraph";
  for (; nextLine < endLine && !state.isEmpty(nextLine); nextLine++) {
    if (state.sCount[nextLine] - state.blkIndent > 3) continue;
    if (state.sCount[nextLine] < 0) continue;
    let terminate = false;
    for (let i = 0, l = terminatorRules.length; i < l; i++) if (terminatorRules[i](state, nextLine, endLine, true)) {
      terminate = true;
      break;
    }
    if (terminate) break;
  }
  const content = asciiTrim(state.getLines(startLine, nextLine, state.blkIndent, false));
  state.line = nextLine;
  const token_o = state.push("paragraph_open", "p", 1);
  token_o.map = [startLine, state.line];
  const token_i = state.push("inline", "", 0);
  token_i.content = content;
  token_i.map = [startLine, state.line];
  token_i.children = [];
  state.push("paragraph_close", "p", -1);
  state.parentType = oldParentType;
  return true;
}
var _rules$1 = [
  [
    "table",
    table,
    ["paragraph", "reference"]
  ],
  ["code", code],
  [
    "fence",
    fence,
    [
      "paragraph",
      "reference",
      "blockquote",
      "list"
    ]
  ],
  [
    "blockquote",
    blockquote,
    [
      "paragraph",
      "reference",
      "blockquote",
      "list"
    ]
  ],
  [
    "hr",
    hr,
    [
      "paragraph",
      "reference",
      "blockquote",
      "list"
    ]
  ],
  [
    "list",
    list,
    [
      "paragraph",
      "reference",
      "blockquote"
    ]
  ],
  ["reference", reference],
  [
    "html_block",
    html_block,
    [
      "paragraph",
      "reference",
      "blockquote"
    ]
  ],
  [
    "heading",
    heading,
    [
      "paragraph",
      "reference",
      "blockquote"
    ]
  ],
  ["lheading", lheading],
  ["paragraph", paragraph]
];
var ParserBlock = class {
  constructor() {
    _defineProperty(
      this,
      /**
      * {@link Ruler} instance. Keep configuration of block rules.
      */
      "ruler",
      new Ruler()
    );
    _defineProperty(this, "State", StateBlock);
    for (let i = 0; i < _rules$1.length; i++) this.ruler.push(_rules$1[i][0], _rules$1[i][1], { alt: (_rules$1[i][2] || []).slice() });
  }
  tokenize(state, startLine, endLine) {
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const maxNesting = state.md.options.maxNesting;
    let line = startLine;
    let hasEmptyLines = false;
    while (line < endLine) {
      state.line = line = state.skipEmptyLines(line);
      if (line >= endLine) break;
      if (state.sCount[line] < state.blkIndent) break;
      if (state.level >= maxNesting) {
        state.line = endLine;
        break;
      }
      const prevLine = state.line;
      let ok = false;
      for (let i = 0; i < len; i++) {
        ok = rules[i](state, line, endLine, false);
        if (ok) {
          if (prevLine >= state.line) throw new Error("block rule didn't increment state.line");
          break;
        }
      }
      if (!ok) throw new Error("none of the block rules matched");
      state.tight = !hasEmptyLines;
      if (state.isEmpty(state.line - 1)) hasEmptyLines = true;
      line = state.line;
      if (line < endLine && state.isEmpty(line)) {
        hasEmptyLines = true;
        line++;
        state.line = line;
      }
    }
  }
  /**
  * Process input string and push block tokens into `outTokens`
  */
  parse(src, md, env, outTokens) {
    if (!src) return;
    const state = new this.State(src, md, env, outTokens);
    this.tokenize(state, state.line, state.lineMax);
  }
};
var StateInline = class {
  constructor(src, md, env, outTokens) {
    _defineProperty(this, "pos", 0);
    _defineProperty(this, "level", 0);
    _defineProperty(this, "pending", "");
    _defineProperty(this, "pendingLevel", 0);
    _defineProperty(this, "cache", {});
    _defineProperty(this, "backticks", {});
    _defineProperty(this, "backticksScanned", false);
    _defineProperty(this, "skipHtmlSpecial", false);
    _defineProperty(this, "linkLevel", 0);
    _defineProperty(this, "delimiters", []);
    _defineProperty(this, "_prev_delimiters", []);
    _defineProperty(this, "Token", Token);
    this.src = src;
    this.env = env;
    this.md = md;
    this.tokens = outTokens;
    this.tokens_meta = Array(outTokens.length);
    this.posMax = this.src.length;
  }
  pushPending() {
    const token = new Token("text", "", 0);
    token.content = this.pending;
    token.level = this.pendingLevel;
    this.tokens.push(token);
    this.pending = "";
    return token;
  }
  push(type, tag, nesting) {
    if (this.pending) this.pushPending();
    const token = new Token(type, tag, nesting);
    let token_meta = void 0;
    if (nesting < 0) {
      this.level--;
      this.delimiters = this._prev_delimiters.pop();
    }
    token.level = this.level;
    if (nesting > 0) {
      this.level++;
      this._prev_delimiters.push(this.delimiters);
      this.delimiters = [];
      token_meta = { delimiters: this.delimiters };
    }
    this.pendingLevel = this.level;
    this.tokens.push(token);
    this.tokens_meta.push(token_meta);
    return token;
  }
  scanDelims(start, canSplitWord) {
    const max = this.posMax;
    const marker = this.src.charCodeAt(start);
    let lastChar;
    if (start === 0) lastChar = 32;
    else if (start === 1) {
      lastChar = this.src.charCodeAt(0);
      if ((lastChar & 63488) === 55296) lastChar = 65533;
    } else {
      lastChar = this.src.charCodeAt(start - 1);
      if ((lastChar & 64512) === 56320) {
        const highSurr = this.src.charCodeAt(start - 2);
        lastChar = (highSurr & 64512) === 55296 ? 65536 + (highSurr - 55296 << 10) + (lastChar - 56320) : 65533;
      } else if ((lastChar & 64512) === 55296) lastChar = 65533;
    }
    let pos = start;
    while (pos < max && this.src.charCodeAt(pos) === marker) pos++;
    const count = pos - start;
    let nextChar = pos < max ? this.src.charCodeAt(pos) : 32;
    if ((nextChar & 64512) === 55296) {
      const lowSurr = this.src.charCodeAt(pos + 1);
      nextChar = (lowSurr & 64512) === 56320 ? 65536 + (nextChar - 55296 << 10) + (lowSurr - 56320) : 65533;
    } else if ((nextChar & 64512) === 56320) nextChar = 65533;
    const isLastPunctChar = isMdAsciiPunct(lastChar) || isPunctCharCode(lastChar);
    const isNextPunctChar = isMdAsciiPunct(nextChar) || isPunctCharCode(nextChar);
    const isLastWhiteSpace = isWhiteSpace(lastChar);
    const isNextWhiteSpace = isWhiteSpace(nextChar);
    const left_flanking = !isNextWhiteSpace && (!isNextPunctChar || isLastWhiteSpace || isLastPunctChar);
    const right_flanking = !isLastWhiteSpace && (!isLastPunctChar || isNextWhiteSpace || isNextPunctChar);
    return {
      can_open: left_flanking && (canSplitWord || !right_flanking || isLastPunctChar),
      can_close: right_flanking && (canSplitWord || !left_flanking || isNextPunctChar),
      length: count
    };
  }
};
function isTerminatorChar(ch) {
  switch (ch) {
    case 10:
    case 33:
    case 35:
    case 36:
    case 37:
    case 38:
    case 42:
    case 43:
    case 45:
    case 58:
    case 60:
    case 61:
    case 62:
    case 64:
    case 91:
    case 92:
    case 93:
    case 94:
    case 95:
    case 96:
    case 123:
    case 125:
    case 126:
      return true;
    default:
      return false;
  }
}
function text(state, silent) {
  let pos = state.pos;
  while (pos < state.posMax && !isTerminatorChar(state.src.charCodeAt(pos))) pos++;
  if (pos === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, pos);
  state.pos = pos;
  return true;
}
function isAsciiAlpha(code2) {
  return code2 >= 65 && code2 <= 90 || code2 >= 97 && code2 <= 122;
}
function isSchemeChar(code2) {
  return code2 >= 65 && code2 <= 90 || code2 >= 97 && code2 <= 122 || code2 >= 48 && code2 <= 57 || code2 === 43 || code2 === 45 || code2 === 46;
}
function linkify(state, silent) {
  if (!state.md.options.linkify) return false;
  if (state.linkLevel > 0) return false;
  const pos = state.pos;
  const max = state.posMax;
  if (pos + 3 > max) return false;
  if (state.src.charCodeAt(pos) !== 58) return false;
  if (state.src.charCodeAt(pos + 1) !== 47) return false;
  if (state.src.charCodeAt(pos + 2) !== 47) return false;
  const protoMin = pos - Math.min(10, state.pending.length, pos);
  let protoStart = pos;
  while (protoStart > protoMin && isSchemeChar(state.src.charCodeAt(protoStart - 1))) protoStart--;
  if (protoStart === pos || !isAsciiAlpha(state.src.charCodeAt(protoStart))) return false;
  const protoLength = pos - protoStart;
  const link3 = state.md.linkify.matchAtStart(state.src.slice(protoStart));
  if (!link3) return false;
  let url = link3.url;
  if (url.length <= protoLength) return false;
  let urlEnd = url.length;
  while (urlEnd > 0 && url.charCodeAt(urlEnd - 1) === 42) urlEnd--;
  if (urlEnd !== url.length) url = url.slice(0, urlEnd);
  const fullUrl = state.md.normalizeLink(url);
  if (!state.md.validateLink(fullUrl)) return false;
  if (!silent) {
    state.pending = state.pending.slice(0, -protoLength);
    const token_o = state.push("link_open", "a", 1);
    token_o.attrs = [["href", fullUrl]];
    token_o.markup = "linkify";
    token_o.info = "auto";
    const token_t = state.push("text", "", 0);
    token_t.content = state.md.normalizeLinkText(url);
    const token_c = state.push("link_close", "a", -1);
    token_c.markup = "linkify";
    token_c.info = "auto";
  }
  state.pos += url.length - protoLength;
  return true;
}
function newline(state, silent) {
  let pos = state.pos;
  if (state.src.charCodeAt(pos) !== 10) return false;
  const pmax = state.pending.length - 1;
  const max = state.posMax;
  if (!silent) {
    if (pmax >= 0 && state.pending.charCodeAt(pmax) === 32) {
      if (pmax >= 1 && state.pending.charCodeAt(pmax - 1) === 32) {
        let ws = pmax - 1;
        while (ws >= 1 && state.pending.charCodeAt(ws - 1) === 32) ws--;
        state.pending = state.pending.slice(0, ws);
        state.push("hardbreak", "br", 0);
      } else {
        state.pending = state.pending.slice(0, -1);
        state.push("softbreak", "br", 0);
      }
    } else state.push("softbreak", "br", 0);
  }
  pos++;
  while (pos < max && isSpace(state.src.charCodeAt(pos))) pos++;
  state.pos = pos;
  return true;
}
var ESCAPED = [];
for (let i = 0; i < 256; i++) ESCAPED.push(0);
"\\!\"#$%&'()*+,./:;<=>?@[]^_`{|}~-".split("").forEach(function(ch) {
  ESCAPED[ch.charCodeAt(0)] = 1;
});
function escape(state, silent) {
  let pos = state.pos;
  const max = state.posMax;
  if (state.src.charCodeAt(pos) !== 92) return false;
  pos++;
  if (pos >= max) return false;
  let ch1 = state.src.charCodeAt(pos);
  if (ch1 === 10) {
    if (!silent) state.push("hardbreak", "br", 0);
    pos++;
    while (pos < max) {
      ch1 = state.src.charCodeAt(pos);
      if (!isSpace(ch1)) break;
      pos++;
    }
    state.pos = pos;
    return true;
  }
  if (ch1 === 32) {
    if (!silent) {
      const token = state.push("text_special", "", 0);
      token.content = "\\";
      token.markup = "\\";
      token.info = "escape";
    }
    state.pos = pos;
    return true;
  }
  let escapedStr = state.src[pos];
  if (ch1 >= 55296 && ch1 <= 56319 && pos + 1 < max) {
    const ch2 = state.src.charCodeAt(pos + 1);
    if (ch2 >= 56320 && ch2 <= 57343) {
      escapedStr += state.src[pos + 1];
      pos++;
    }
  }
  const origStr = "\\" + escapedStr;
  if (!silent) {
    const token = state.push("text_special", "", 0);
    if (ch1 < 256 && ESCAPED[ch1] !== 0) token.content = escapedStr;
    else token.content = origStr;
    token.markup = origStr;
    token.info = "escape";
  }
  state.pos = pos + 1;
  return true;
}
function buildLastRuns(src) {
  const lastRuns = {};
  let pos = 0;
  while ((pos = src.indexOf("`", pos)) !== -1) {
    const start = pos;
    while (src.charCodeAt(++pos) === 96) ;
    lastRuns[pos - start] = start;
  }
  return lastRuns;
}
function backtick(state, silent) {
  var _state$backticks$open;
  const start = state.pos;
  if (state.src.charCodeAt(start) !== 96) return false;
  const max = state.posMax;
  let pos = start + 1;
  while (pos < max && state.src.charCodeAt(pos) === 96) pos++;
  const marker = state.src.slice(start, pos);
  const openerLength = marker.length;
  if (!state.backticksScanned) {
    state.backticks = buildLastRuns(state.src);
    state.backticksScanned = true;
  }
  if (((_state$backticks$open = state.backticks[openerLength]) !== null && _state$backticks$open !== void 0 ? _state$backticks$open : -1) >= pos) {
    let matchEnd = pos;
    let matchStart;
    while ((matchStart = state.src.indexOf("`", matchEnd)) !== -1 && matchStart < max) {
      matchEnd = matchStart + 1;
      while (state.src.charCodeAt(matchEnd) === 96) matchEnd++;
      if (matchEnd > max) break;
      if (matchEnd - matchStart === openerLength) {
        if (!silent) {
          const token = state.push("code_inline", "code", 0);
          token.markup = marker;
          let content = state.src.slice(pos, matchStart).replace(/\n/g, " ");
          if (content.startsWith(" ") && content.endsWith(" ") && /[^ ]/.test(content)) content = content.slice(1, -1);
          token.content = content;
        }
        state.pos = matchEnd;
        return true;
      }
    }
  }
  if (!silent) state.pending += marker;
  state.pos = pos;
  return true;
}
function strikethrough_tokenize(state, silent) {
  const start = state.pos;
  const marker = state.src.charCodeAt(start);
  if (silent) return false;
  if (marker !== 126) return false;
  const scanned = state.scanDelims(state.pos, true);
  let len = scanned.length;
  const ch = String.fromCharCode(marker);
  if (len < 2) return false;
  let token;
  if (len % 2) {
    token = state.push("text", "", 0);
    token.content = ch;
    len--;
  }
  for (let i = 0; i < len; i += 2) {
    token = state.push("text", "", 0);
    token.content = ch + ch;
    state.delimiters.push({
      marker,
      length: 0,
      token: state.tokens.length - 1,
      end: -1,
      open: scanned.can_open,
      close: scanned.can_close
    });
  }
  state.pos += scanned.length;
  return true;
}
function postProcess$1(state, delimiters) {
  let token;
  const loneMarkers = [];
  const max = delimiters.length;
  for (let i = 0; i < max; i++) {
    const startDelim = delimiters[i];
    if (startDelim.marker !== 126) continue;
    if (startDelim.end === -1) continue;
    const endDelim = delimiters[startDelim.end];
    token = state.tokens[startDelim.token];
    token.type = "s_open";
    token.tag = "s";
    token.nesting = 1;
    token.markup = "~~";
    token.content = "";
    token = state.tokens[endDelim.token];
    token.type = "s_close";
    token.tag = "s";
    token.nesting = -1;
    token.markup = "~~";
    token.content = "";
    if (state.tokens[endDelim.token - 1].type === "text" && state.tokens[endDelim.token - 1].content === "~") loneMarkers.push(endDelim.token - 1);
  }
  while (loneMarkers.length) {
    const i = loneMarkers.pop();
    let j = i + 1;
    while (j < state.tokens.length && state.tokens[j].type === "s_close") j++;
    j--;
    if (i !== j) {
      token = state.tokens[j];
      state.tokens[j] = state.tokens[i];
      state.tokens[i] = token;
    }
  }
}
function strikethrough_postProcess(state) {
  const tokens_meta = state.tokens_meta;
  const max = state.tokens_meta.length;
  postProcess$1(state, state.delimiters);
  for (let curr = 0; curr < max; curr++) {
    var _tokens_meta$curr;
    const delimiters = (_tokens_meta$curr = tokens_meta[curr]) === null || _tokens_meta$curr === void 0 ? void 0 : _tokens_meta$curr.delimiters;
    if (delimiters) postProcess$1(state, delimiters);
  }
}
var strikethrough_default = {
  tokenize: strikethrough_tokenize,
  postProcess: strikethrough_postProcess
};
function emphasis_tokenize(state, silent) {
  const start = state.pos;
  const marker = state.src.charCodeAt(start);
  if (silent) return false;
  if (marker !== 95 && marker !== 42) return false;
  const scanned = state.scanDelims(state.pos, marker === 42);
  for (let i = 0; i < scanned.length; i++) {
    const token = state.push("text", "", 0);
    token.content = String.fromCharCode(marker);
    state.delimiters.push({
      marker,
      length: scanned.length,
      token: state.tokens.length - 1,
      end: -1,
      open: scanned.can_open,
      close: scanned.can_close
    });
  }
  state.pos += scanned.length;
  return true;
}
function postProcess(state, delimiters) {
  const max = delimiters.length;
  for (let i = max - 1; i >= 0; i--) {
    const startDelim = delimiters[i];
    if (startDelim.marker !== 95 && startDelim.marker !== 42) continue;
    if (startDelim.end === -1) continue;
    const endDelim = delimiters[startDelim.end];
    const isStrong = i > 0 && delimiters[i - 1].end === startDelim.end + 1 && delimiters[i - 1].marker === startDelim.marker && delimiters[i - 1].token === startDelim.token - 1 && delimiters[startDelim.end + 1].token === endDelim.token + 1;
    const ch = String.fromCharCode(startDelim.marker);
    const token_o = state.tokens[startDelim.token];
    token_o.type = isStrong ? "strong_open" : "em_open";
    token_o.tag = isStrong ? "strong" : "em";
    token_o.nesting = 1;
    token_o.markup = isStrong ? ch + ch : ch;
    token_o.content = "";
    const token_c = state.tokens[endDelim.token];
    token_c.type = isStrong ? "strong_close" : "em_close";
    token_c.tag = isStrong ? "strong" : "em";
    token_c.nesting = -1;
    token_c.markup = isStrong ? ch + ch : ch;
    token_c.content = "";
    if (isStrong) {
      state.tokens[delimiters[i - 1].token].content = "";
      state.tokens[delimiters[startDelim.end + 1].token].content = "";
      i--;
    }
  }
}
function emphasis_post_process(state) {
  const tokens_meta = state.tokens_meta;
  const max = state.tokens_meta.length;
  postProcess(state, state.delimiters);
  for (let curr = 0; curr < max; curr++) {
    var _tokens_meta$curr;
    const delimiters = (_tokens_meta$curr = tokens_meta[curr]) === null || _tokens_meta$curr === void 0 ? void 0 : _tokens_meta$curr.delimiters;
    if (delimiters) postProcess(state, delimiters);
  }
}
var emphasis_default = {
  tokenize: emphasis_tokenize,
  postProcess: emphasis_post_process
};
function link2(state, silent) {
  let code2, label2, res, ref;
  let href = "";
  let title = "";
  let start = state.pos;
  let parseReference = true;
  if (state.src.charCodeAt(state.pos) !== 91) return false;
  const oldPos = state.pos;
  const max = state.posMax;
  const labelStart = state.pos + 1;
  const labelEnd = state.md.helpers.parseLinkLabel(state, state.pos, true);
  if (labelEnd < 0) return false;
  let pos = labelEnd + 1;
  if (pos < max && state.src.charCodeAt(pos) === 40) {
    parseReference = false;
    pos++;
    for (; pos < max; pos++) {
      code2 = state.src.charCodeAt(pos);
      if (!isSpace(code2) && code2 !== 10) break;
    }
    if (pos >= max) return false;
    start = pos;
    res = state.md.helpers.parseLinkDestination(state.src, pos, state.posMax);
    if (res.ok) {
      href = state.md.normalizeLink(res.str);
      if (state.md.validateLink(href)) pos = res.pos;
      else href = "";
      start = pos;
      for (; pos < max; pos++) {
        code2 = state.src.charCodeAt(pos);
        if (!isSpace(code2) && code2 !== 10) break;
      }
      res = state.md.helpers.parseLinkTitle(state.src, pos, state.posMax);
      if (pos < max && start !== pos && res.ok) {
        title = res.str;
        pos = res.pos;
        for (; pos < max; pos++) {
          code2 = state.src.charCodeAt(pos);
          if (!isSpace(code2) && code2 !== 10) break;
        }
      }
    }
    if (pos >= max || state.src.charCodeAt(pos) !== 41) parseReference = true;
    pos++;
  }
  if (parseReference) {
    if (typeof state.env.references === "undefined") return false;
    if (pos < max && state.src.charCodeAt(pos) === 91) {
      start = pos + 1;
      pos = state.md.helpers.parseLinkLabel(state, pos);
      if (pos >= 0) label2 = state.src.slice(start, pos++);
      else pos = labelEnd + 1;
    } else pos = labelEnd + 1;
    if (!label2) label2 = state.src.slice(labelStart, labelEnd);
    label2 = normalizeReference(label2);
    ref = state.env.references[label2];
    if (!ref) {
      state.pos = oldPos;
      return false;
    }
    href = ref.href;
    title = ref.title;
  }
  if (!silent) {
    state.pos = labelStart;
    state.posMax = labelEnd;
    const token_o = state.push("link_open", "a", 1);
    const attrs = [["href", href]];
    token_o.attrs = attrs;
    if (title) attrs.push(["title", title]);
    if (label2) {
      const meta = /* @__PURE__ */ Object.create(null);
      meta.label = label2;
      token_o.meta = meta;
    }
    state.linkLevel++;
    state.md.inline.tokenize(state);
    state.linkLevel--;
    state.push("link_close", "a", -1);
  }
  state.pos = pos;
  state.posMax = max;
  return true;
}
function image(state, silent) {
  let code2, content, label2, pos, ref, res, title, start;
  let href = "";
  const oldPos = state.pos;
  const max = state.posMax;
  if (state.src.charCodeAt(state.pos) !== 33) return false;
  if (state.src.charCodeAt(state.pos + 1) !== 91) return false;
  const labelStart = state.pos + 2;
  const labelEnd = state.md.helpers.parseLinkLabel(state, state.pos + 1, false);
  if (labelEnd < 0) return false;
  pos = labelEnd + 1;
  if (pos < max && state.src.charCodeAt(pos) === 40) {
    pos++;
    for (; pos < max; pos++) {
      code2 = state.src.charCodeAt(pos);
      if (!isSpace(code2) && code2 !== 10) break;
    }
    if (pos >= max) return false;
    start = pos;
    res = state.md.helpers.parseLinkDestination(state.src, pos, state.posMax);
    if (res.ok) {
      href = state.md.normalizeLink(res.str);
      if (state.md.validateLink(href)) pos = res.pos;
      else href = "";
    }
    start = pos;
    for (; pos < max; pos++) {
      code2 = state.src.charCodeAt(pos);
      if (!isSpace(code2) && code2 !== 10) break;
    }
    res = state.md.helpers.parseLinkTitle(state.src, pos, state.posMax);
    if (pos < max && start !== pos && res.ok) {
      title = res.str;
      pos = res.pos;
      for (; pos < max; pos++) {
        code2 = state.src.charCodeAt(pos);
        if (!isSpace(code2) && code2 !== 10) break;
      }
    } else title = "";
    if (pos >= max || state.src.charCodeAt(pos) !== 41) {
      state.pos = oldPos;
      return false;
    }
    pos++;
  } else {
    if (typeof state.env.references === "undefined") return false;
    if (pos < max && state.src.charCodeAt(pos) === 91) {
      start = pos + 1;
      pos = state.md.helpers.parseLinkLabel(state, pos);
      if (pos >= 0) label2 = state.src.slice(start, pos++);
      else pos = labelEnd + 1;
    } else pos = labelEnd + 1;
    if (!label2) label2 = state.src.slice(labelStart, labelEnd);
    label2 = normalizeReference(label2);
    ref = state.env.references[label2];
    if (!ref) {
      state.pos = oldPos;
      return false;
    }
    href = ref.href;
    title = ref.title;
  }
  if (!silent) {
    content = state.src.slice(labelStart, labelEnd);
    const tokens = [];
    state.md.inline.parse(content, state.md, state.env, tokens);
    const token = state.push("image", "img", 0);
    const attrs = [["src", href], ["alt", ""]];
    token.attrs = attrs;
    token.children = tokens;
    token.content = content;
    if (title) attrs.push(["title", title]);
    if (label2) {
      const meta = /* @__PURE__ */ Object.create(null);
      meta.label = label2;
      token.meta = meta;
    }
  }
  state.pos = pos;
  state.posMax = max;
  return true;
}
var EMAIL_RE = /^([a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)*)$/;
var AUTOLINK_RE = /^([a-zA-Z][a-zA-Z0-9+.-]{1,31}):([^<>\x00-\x20]*)$/;
function autolink(state, silent) {
  let pos = state.pos;
  if (state.src.charCodeAt(pos) !== 60) return false;
  const start = state.pos;
  const max = state.posMax;
  for (; ; ) {
    if (++pos >= max) return false;
    const ch = state.src.charCodeAt(pos);
    if (ch === 60) return false;
    if (ch === 62) break;
  }
  const url = state.src.slice(start + 1, pos);
  if (AUTOLINK_RE.test(url)) {
    const fullUrl = state.md.normalizeLink(url);
    if (!state.md.validateLink(fullUrl)) return false;
    if (!silent) {
      const token_o = state.push("link_open", "a", 1);
      token_o.attrs = [["href", fullUrl]];
      token_o.markup = "autolink";
      token_o.info = "auto";
      const token_t = state.push("text", "", 0);
      token_t.content = state.md.normalizeLinkText(url);
      const token_c = state.push("link_close", "a", -1);
      token_c.markup = "autolink";
      token_c.info = "auto";
    }
    state.pos += url.length + 2;
    return true;
  }
  if (EMAIL_RE.test(url)) {
    const fullUrl = state.md.normalizeLink(`mailto:${url}`);
    if (!state.md.validateLink(fullUrl)) return false;
    if (!silent) {
      const token_o = state.push("link_open", "a", 1);
      token_o.attrs = [["href", fullUrl]];
      token_o.markup = "autolink";
      token_o.info = "auto";
      const token_t = state.push("text", "", 0);
      token_t.content = state.md.normalizeLinkText(url);
      const token_c = state.push("link_close", "a", -1);
      token_c.markup = "autolink";
      token_c.info = "auto";
    }
    state.pos += url.length + 2;
    return true;
  }
  return false;
}
function isLinkOpen(str) {
  return /^<a[>\s]/i.test(str);
}
function isLinkClose(str) {
  return /^<\/a\s*>/i.test(str);
}
function isLetter(ch) {
  const lc = ch | 32;
  return lc >= 97 && lc <= 122;
}
function scanSpecial(state, pos) {
  const src = state.src;
  let start;
  let terminator;
  if (src.startsWith("<!--", pos)) {
    if (src.startsWith(">", pos + 4)) return pos + 5;
    if (src.startsWith("->", pos + 4)) return pos + 6;
    start = pos + 4;
    terminator = "-->";
  } else if (src.startsWith("<![CDATA[", pos)) {
    start = pos + 9;
    terminator = "]]>";
  } else if (src.charCodeAt(pos + 1) === 63) {
    start = pos + 2;
    terminator = "?>";
  } else if (isLetter(src.charCodeAt(pos + 2))) {
    start = pos + 3;
    terminator = ">";
  } else return -1;
  if (state.skipHtmlSpecial) return -1;
  const end = src.indexOf(terminator, start);
  if (end < 0) {
    state.skipHtmlSpecial = true;
    return -1;
  }
  return end + terminator.length;
}
function html_inline(state, silent) {
  if (!state.md.options.html) return false;
  const max = state.posMax;
  const pos = state.pos;
  if (state.src.charCodeAt(pos) !== 60 || pos + 2 >= max) return false;
  let end;
  const ch = state.src.charCodeAt(pos + 1);
  if (ch === 33 || ch === 63) end = scanSpecial(state, pos);
  else if (ch === 47 || isLetter(ch)) {
    const match2 = state.src.slice(pos).match(HTML_OPEN_CLOSE_TAG_RE);
    end = match2 ? pos + match2[0].length : -1;
  } else return false;
  if (end < 0) return false;
  if (!silent) {
    const token = state.push("html_inline", "", 0);
    token.content = state.src.slice(pos, end);
    if (isLinkOpen(token.content)) state.linkLevel++;
    if (isLinkClose(token.content)) state.linkLevel--;
  }
  state.pos = end;
  return true;
}
var DIGITAL_RE = /^&#((?:x[a-f0-9]{1,6}|[0-9]{1,7}));/i;
var NAMED_RE = /^&([a-z][a-z0-9]{1,31});/i;
function entity(state, silent) {
  const pos = state.pos;
  const max = state.posMax;
  if (state.src.charCodeAt(pos) !== 38) return false;
  if (pos + 1 >= max) return false;
  if (state.src.charCodeAt(pos + 1) === 35) {
    const match2 = state.src.slice(pos).match(DIGITAL_RE);
    if (match2) {
      if (!silent) {
        const code2 = match2[1][0].toLowerCase() === "x" ? parseInt(match2[1].slice(1), 16) : parseInt(match2[1], 10);
        const token = state.push("text_special", "", 0);
        token.content = isValidEntityCode(code2) ? fromCodePoint(code2) : fromCodePoint(65533);
        token.markup = match2[0];
        token.info = "entity";
      }
      state.pos += match2[0].length;
      return true;
    }
  } else {
    const match2 = state.src.slice(pos).match(NAMED_RE);
    if (match2) {
      const decoded = decodeHTMLStrict(match2[0]);
      if (decoded !== match2[0]) {
        if (!silent) {
          const token = state.push("text_special", "", 0);
          token.content = decoded;
          token.markup = match2[0];
          token.info = "entity";
        }
        state.pos += match2[0].length;
        return true;
      }
    }
  }
  return false;
}
function processDelimiters(delimiters) {
  const openersBottom = {};
  const max = delimiters.length;
  if (!max) return;
  let headerIdx = 0;
  let lastTokenIdx = -2;
  const jumps = [];
  for (let closerIdx = 0; closerIdx < max; closerIdx++) {
    const closer = delimiters[closerIdx];
    jumps.push(0);
    if (delimiters[headerIdx].marker !== closer.marker || lastTokenIdx !== closer.token - 1) headerIdx = closerIdx;
    lastTokenIdx = closer.token;
    closer.length = closer.length || 0;
    if (!closer.close) continue;
    if (!openersBottom.hasOwnProperty(closer.marker)) openersBottom[closer.marker] = [
      -1,
      -1,
      -1,
      -1,
      -1,
      -1
    ];
    const minOpenerIdx = openersBottom[closer.marker][(closer.open ? 3 : 0) + closer.length % 3];
    let openerIdx = headerIdx - jumps[headerIdx] - 1;
    let newMinOpenerIdx = openerIdx;
    for (; openerIdx > minOpenerIdx; openerIdx -= jumps[openerIdx] + 1) {
      const opener = delimiters[openerIdx];
      if (opener.marker !== closer.marker) continue;
      if (opener.open && opener.end < 0) {
        let isOddMatch = false;
        if (opener.close || closer.open) {
          if ((opener.length + closer.length) % 3 === 0) {
            if (opener.length % 3 !== 0 || closer.length % 3 !== 0) isOddMatch = true;
          }
        }
        if (!isOddMatch) {
          const lastJump = openerIdx > 0 && !delimiters[openerIdx - 1].open ? jumps[openerIdx - 1] + 1 : 0;
          jumps[closerIdx] = closerIdx - openerIdx + lastJump;
          jumps[openerIdx] = lastJump;
          closer.open = false;
          opener.end = closerIdx;
          opener.close = false;
          newMinOpenerIdx = -1;
          lastTokenIdx = -2;
          break;
        }
      }
    }
    if (newMinOpenerIdx !== -1) openersBottom[closer.marker][(closer.open ? 3 : 0) + (closer.length || 0) % 3] = newMinOpenerIdx;
  }
}
function link_pairs(state) {
  const tokens_meta = state.tokens_meta;
  const max = state.tokens_meta.length;
  processDelimiters(state.delimiters);
  for (let curr = 0; curr < max; curr++) {
    var _tokens_meta$curr;
    const delimiters = (_tokens_meta$curr = tokens_meta[curr]) === null || _tokens_meta$curr === void 0 ? void 0 : _tokens_meta$curr.delimiters;
    if (delimiters) processDelimiters(delimiters);
  }
}
function fragments_join(state) {
  let curr, last;
  let level = 0;
  const tokens = state.tokens;
  const max = state.tokens.length;
  for (curr = last = 0; curr < max; curr++) {
    if (tokens[curr].nesting < 0) level--;
    tokens[curr].level = level;
    if (tokens[curr].nesting > 0) level++;
    if (tokens[curr].type === "text" && curr + 1 < max && tokens[curr + 1].type === "text") tokens[curr + 1].content = tokens[curr].content + tokens[curr + 1].content;
    else {
      if (curr !== last) tokens[last] = tokens[curr];
      last++;
    }
  }
  if (curr !== last) tokens.length = last;
}
var _rules = [
  ["text", text],
  ["linkify", linkify],
  ["newline", newline],
  ["escape", escape],
  ["backticks", backtick],
  ["strikethrough", strikethrough_default.tokenize],
  ["emphasis", emphasis_default.tokenize],
  ["link", link2],
  ["image", image],
  ["autolink", autolink],
  ["html_inline", html_inline],
  ["entity", entity]
];
var _rules2 = [
  ["balance_pairs", link_pairs],
  ["strikethrough", strikethrough_default.postProcess],
  ["emphasis", emphasis_default.postProcess],
  ["fragments_join", fragments_join]
];
var ParserInline = class {
  constructor() {
    _defineProperty(
      this,
      /**
      * {@link Ruler} instance. Keep configuration of inline rules.
      */
      "ruler",
      new Ruler()
    );
    _defineProperty(
      this,
      /**
      * {@link Ruler} instance. Second ruler used for post-processing
      * (e.g. in emphasis-like rules).
      */
      "ruler2",
      new Ruler()
    );
    _defineProperty(this, "State", StateInline);
    for (let i = 0; i < _rules.length; i++) this.ruler.push(_rules[i][0], _rules[i][1]);
    for (let i = 0; i < _rules2.length; i++) this.ruler2.push(_rules2[i][0], _rules2[i][1]);
  }
  skipToken(state) {
    const pos = state.pos;
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const maxNesting = state.md.options.maxNesting;
    const cache = state.cache;
    if (typeof cache[pos] !== "undefined") {
      state.pos = cache[pos];
      return;
    }
    let ok = false;
    if (state.level < maxNesting) for (let i = 0; i < len; i++) {
      state.level++;
      ok = rules[i](state, true);
      state.level--;
      if (ok) {
        if (pos >= state.pos) throw new Error("inline rule didn't increment state.pos");
        break;
      }
    }
    else state.pos = state.posMax;
    if (!ok) state.pos++;
    cache[pos] = state.pos;
  }
  tokenize(state) {
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const end = state.posMax;
    const maxNesting = state.md.options.maxNesting;
    while (state.pos < end) {
      const prevPos = state.pos;
      let ok = false;
      if (state.level < maxNesting) for (let i = 0; i < len; i++) {
        ok = rules[i](state, false);
        if (ok) {
          if (prevPos >= state.pos) throw new Error("inline rule didn't increment state.pos");
          break;
        }
      }
      if (ok) {
        if (state.pos >= end) break;
        continue;
      }
      state.pending += state.src[state.pos++];
    }
    if (state.pending) state.pushPending();
  }
  /**
  * Process input string and push inline tokens into `outTokens`
  */
  parse(str, md, env, outTokens) {
    const state = new this.State(str, md, env, outTokens);
    this.tokenize(state);
    const rules = this.ruler2.getRules("");
    const len = rules.length;
    for (let i = 0; i < len; i++) rules[i](state);
  }
};
var config2 = {
  default: {
    options: {
      html: false,
      xhtmlOut: false,
      breaks: false,
      langPrefix: "language-",
      linkify: false,
      typographer: false,
      quotes: "“”‘’",
      highlight: null,
      maxNesting: 100
    },
    components: {
      core: {},
      block: {},
      inline: {}
    }
  },
  zero: {
    options: {
      html: false,
      xhtmlOut: false,
      breaks: false,
      langPrefix: "language-",
      linkify: false,
      typographer: false,
      quotes: "“”‘’",
      highlight: null,
      maxNesting: 20
    },
    components: {
      core: { rules: [
        "normalize",
        "block",
        "strip_references",
        "inline",
        "text_join"
      ] },
      block: { rules: ["paragraph"] },
      inline: {
        rules: ["text"],
        rules2: ["balance_pairs", "fragments_join"]
      }
    }
  },
  commonmark: {
    options: {
      html: true,
      xhtmlOut: true,
      breaks: false,
      langPrefix: "language-",
      linkify: false,
      typographer: false,
      quotes: "“”‘’",
      highlight: null,
      maxNesting: 20
    },
    components: {
      core: { rules: [
        "normalize",
        "block",
        "strip_references",
        "inline",
        "text_join"
      ] },
      block: { rules: [
        "blockquote",
        "code",
        "fence",
        "heading",
        "hr",
        "html_block",
        "lheading",
        "list",
        "reference",
        "paragraph"
      ] },
      inline: {
        rules: [
          "autolink",
          "backticks",
          "emphasis",
          "entity",
          "escape",
          "html_inline",
          "image",
          "link",
          "newline",
          "text"
        ],
        rules2: [
          "balance_pairs",
          "emphasis",
          "fragments_join"
        ]
      }
    }
  }
};
var BAD_PROTO_RE = /^(vbscript|javascript|file|data):/;
var GOOD_DATA_RE = /^data:image\/(gif|png|jpeg|webp);/;
var RECODE_HOSTNAME_FOR = [
  "http:",
  "https:",
  "mailto:"
];
var MarkdownIt = class {
  /**
  * Link validation function. CommonMark allows too much in links. By default
  * we disable `javascript:`, `vbscript:`, `file:` schemas, and almost all `data:...` schemas
  * except some embedded image types.
  *
  * You can change this behaviour:
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * const md = new MarkdownIt()
  *
  * // enable everything
  * md.validateLink = function () { return true; }
  * ```
  */
  validateLink(url) {
    const str = url.trim().toLowerCase();
    return BAD_PROTO_RE.test(str) ? GOOD_DATA_RE.test(str) : true;
  }
  /**
  * Function used to encode link url to a machine-readable format,
  * which includes url-encoding, punycode, etc.
  */
  normalizeLink(url) {
    const parsed = parse_default(url, true);
    if (parsed.hostname) {
      if (!parsed.protocol || RECODE_HOSTNAME_FOR.indexOf(parsed.protocol) >= 0) try {
        parsed.hostname = punycode_es6_default.toASCII(parsed.hostname);
      } catch (er) {
      }
    }
    if (parsed.auth) parsed.auth = encode_default(parsed.auth);
    if (parsed.hostname) parsed.hostname = encode_default(parsed.hostname);
    if (parsed.pathname) parsed.pathname = encode_default(parsed.pathname);
    if (parsed.search) parsed.search = encode_default(parsed.search);
    if (parsed.hash) parsed.hash = encode_default(parsed.hash);
    return format(parsed);
  }
  /**
  * Function used to decode link url to a human-readable format`
  */
  normalizeLinkText(url) {
    const parsed = parse_default(url, true);
    if (parsed.hostname) {
      if (!parsed.protocol || RECODE_HOSTNAME_FOR.indexOf(parsed.protocol) >= 0) try {
        parsed.hostname = punycode_es6_default.toUnicode(parsed.hostname);
      } catch (er) {
      }
    }
    return decode_default(format(parsed), decode_default.defaultChars + "%");
  }
  constructor(...args) {
    _defineProperty(
      this,
      /**
      * Instance of {@link ParserInline}. You may need it to add new rules when
      * writing plugins. For simple rules control use {@link MarkdownIt.disable}
      * and {@link MarkdownIt.enable}.
      */
      "inline",
      new ParserInline()
    );
    _defineProperty(
      this,
      /**
      * Instance of {@link ParserBlock}. You may need it to add new rules when
      * writing plugins. For simple rules control use {@link MarkdownIt.disable}
      * and {@link MarkdownIt.enable}.
      */
      "block",
      new ParserBlock()
    );
    _defineProperty(
      this,
      /**
      * Instance of {@link ParserCore} chain executor. You may need it to add new
      * rules when writing plugins. For simple rules control use
      * {@link MarkdownIt.disable} and {@link MarkdownIt.enable}.
      */
      "core",
      new ParserCore()
    );
    _defineProperty(
      this,
      /**
      * Instance of {@link Renderer}. Use it to modify output look. Or to add rendering
      * rules for new token types, generated by plugins.
      *
      * See {@link Renderer} docs and
      * [source code](https://github.com/markdown-it/markdown-it/blob/master/src/renderer.ts).
      *
      * @example
      * ```javascript
      * import MarkdownIt from 'markdown-it'
      * const md = new MarkdownIt()
      *
      * function myToken(tokens, idx, options, env, self) {
      *   //...
      *   return result;
      * };
      *
      * md.renderer.rules['my_token'] = myToken
      * ```
      */
      "renderer",
      new Renderer()
    );
    _defineProperty(
      this,
      /**
      * [linkify-it](https://github.com/markdown-it/linkify-it) instance.
      * Used by [linkify](https://github.com/markdown-it/markdown-it/blob/master/src/rules_core/linkify.ts)
      * rule.
      */
      "linkify",
      new LinkifyIt()
    );
    _defineProperty(
      this,
      /**
      * Assorted utility functions, useful to write plugins. See details
      * [here](https://github.com/markdown-it/markdown-it/blob/master/src/common/utils.ts).
      */
      "utils",
      utils_exports
    );
    _defineProperty(
      this,
      /**
      * Link components parser functions, useful to write plugins. See details
      * [here](https://github.com/markdown-it/markdown-it/blob/master/src/helpers).
      */
      "helpers",
      Object.assign({}, helpers_exports)
    );
    const [presetNameOrOptions, options] = args;
    if (typeof presetNameOrOptions === "string") {
      this.configure(presetNameOrOptions);
      if (options) this.set(options);
    } else {
      this.configure("default");
      this.set(presetNameOrOptions || {});
    }
  }
  /**
  * Set parser options (in the same format as in constructor). Probably, you
  * will never need it, but you can change options after constructor call.
  *
  * __Note:__ To achieve the best possible performance, don't modify a
  * `markdown-it` instance options on the fly. If you need multiple configurations
  * it's best to create multiple instances and initialize each with separate
  * config.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  *
  * const md = new MarkdownIt()
  *   .set({ html: true, breaks: true })
  *   .set({ typographer: true })
  * ```
  */
  set(options) {
    Object.assign(this.options, options);
    return this;
  }
  /**
  * Batch load of all options and compenent settings. This is internal method,
  * and you probably will not need it. But if you will - see available presets
  * and data structure [here](https://github.com/markdown-it/markdown-it/tree/master/src/presets)
  *
  * We strongly recommend to use presets instead of direct config loads. That
  * will give better compatibility with next versions.
  */
  configure(presets) {
    let p;
    if (typeof presets === "string") {
      const presetName = presets;
      p = config2[presetName];
      if (!p) throw new Error(`Wrong 'markdown-it' preset "${presetName}", check name`);
    } else p = presets;
    if (!p) throw new Error("Wrong `markdown-it` preset, can't be empty");
    if (p.options) this.options = { ...p.options };
    const components = p.components;
    if (components) {
      var _components$inline;
      [
        "core",
        "block",
        "inline"
      ].forEach((name) => {
        var _components$name;
        const rules = (_components$name = components[name]) === null || _components$name === void 0 ? void 0 : _components$name.rules;
        if (rules) this[name].ruler.enableOnly(rules);
      });
      const rules2 = (_components$inline = components.inline) === null || _components$inline === void 0 ? void 0 : _components$inline.rules2;
      if (rules2) this.inline.ruler2.enableOnly(rules2);
    }
    return this;
  }
  /**
  * Enable list or rules. It will automatically find appropriate components,
  * containing rules with given names. If rule not found, and `ignoreInvalid`
  * not set - throws exception.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  *
  * const md = new MarkdownIt()
  *   .enable(['sub', 'sup'])
  *   .disable('smartquotes')
  * ```
  */
  enable(list3, ignoreInvalid = false) {
    let result = [];
    if (!Array.isArray(list3)) list3 = [list3];
    [
      "core",
      "block",
      "inline"
    ].forEach((chain) => {
      result = result.concat(this[chain].ruler.enable(list3, true));
    });
    result = result.concat(this.inline.ruler2.enable(list3, true));
    const missed = list3.filter((name) => result.indexOf(name) < 0);
    if (missed.length && !ignoreInvalid) throw new Error(`MarkdownIt. Failed to enable unknown rule(s): ${missed}`);
    return this;
  }
  /**
  * The same as {@link MarkdownIt.enable}, but turn specified rules off.
  */
  disable(list3, ignoreInvalid = false) {
    let result = [];
    if (!Array.isArray(list3)) list3 = [list3];
    [
      "core",
      "block",
      "inline"
    ].forEach((chain) => {
      result = result.concat(this[chain].ruler.disable(list3, true));
    });
    result = result.concat(this.inline.ruler2.disable(list3, true));
    const missed = list3.filter((name) => result.indexOf(name) < 0);
    if (missed.length && !ignoreInvalid) throw new Error(`MarkdownIt. Failed to disable unknown rule(s): ${missed}`);
    return this;
  }
  /**
  * Load specified plugin with given params into current parser instance.
  * It's just a sugar to call `plugin(md, params)` with curring.
  *
  * @example
  * ```javascript
  * import MarkdownIt from 'markdown-it'
  * import iterator from 'markdown-it-for-inline'
  *
  * const md = new MarkdownIt()
  *   .use(iterator, 'foo_replace', 'text', function (tokens, idx) {
  *     tokens[idx].content = tokens[idx].content.replace(/foo/g, 'bar')
  *   })
  * ```
  */
  use(plugin, ...params) {
    plugin.apply(plugin, [this, ...params]);
    return this;
  }
  /**
  * Parse input string and return list of block tokens (special token type
  * "inline" will contain list of inline tokens). You should not call this
  * method directly, until you write custom renderer (for example, to produce
  * AST).
  *
  * `env` is used to pass data between "distributed" rules and return additional
  * metadata like reference info, needed for the renderer. It also can be used to
  * inject data in specific cases. Usually, you will be ok to pass `{}`,
  * and then pass updated object to renderer.
  */
  parse(src, env) {
    if (typeof src !== "string") throw new Error("Input data should be a String");
    const state = new this.core.State(src, this, env);
    this.core.process(state);
    return state.tokens;
  }
  /**
  * Render markdown string into html. It does all magic for you :).
  *
  * `env` can be used to inject additional metadata (`{}` by default).
  * But you will not need it with high probability. See also comment
  * in {@link MarkdownIt.parse}.
  */
  render(src, env = {}) {
    return this.renderer.render(this.parse(src, env), this.options, env);
  }
  /**
  * The same as {@link MarkdownIt.parse} but skip all block rules. It returns
  * the block tokens list with the single `inline` element, containing parsed
  * inline tokens in `children` property. Also updates `env` object.
  */
  parseInline(src, env) {
    const state = new this.core.State(src, this, env);
    state.inlineMode = true;
    this.core.process(state);
    return state.tokens;
  }
  /**
  * Similar to {@link MarkdownIt.render} but for single paragraph content.
  * Result will NOT be wrapped into `<p>` tags.
  */
  renderInline(src, env = {}) {
    return this.renderer.render(this.parseInline(src, env), this.options, env);
  }
};
_defineProperty(MarkdownIt, "Token", Token);
_defineProperty(MarkdownIt, "Ruler", Ruler);
_defineProperty(MarkdownIt, "Renderer", Renderer);
_defineProperty(MarkdownIt, "ParserCore", ParserCore);
_defineProperty(MarkdownIt, "StateCore", StateCore);
_defineProperty(MarkdownIt, "ParserBlock", ParserBlock);
_defineProperty(MarkdownIt, "StateBlock", StateBlock);
_defineProperty(MarkdownIt, "ParserInline", ParserInline);
_defineProperty(MarkdownIt, "StateInline", StateInline);
var MarkdownItCallable = callable(MarkdownIt);

// src/cli/import/commonmark.ts
function parseBlocks(source) {
  const parser = new MarkdownItCallable({ html: true }).disable(["inline", "reference"]);
  const root = { type: "root", text: "", level: 0, rows: [0, 0], children: [] };
  const open = [root];
  for (const { type, tag, map: map2, content, nesting } of parser.parse(source, {})) {
    const parent = open.at(-1);
    if (nesting < 0) open.pop();
    else if (type === "inline") parent.text = content;
    else {
      const block2 = {
        type: type.replace(/_open$/, ""),
        text: content,
        level: Number(tag.slice(1)),
        rows: map2 ?? parent.rows,
        children: []
      };
      parent.children.push(block2);
      if (nesting > 0) open.push(block2);
    }
  }
  return root.children;
}
var isList = (block2) => !!block2?.type.endsWith("_list");
var isCode = (block2) => block2?.type === "fence" || block2?.type === "code_block";
var allBlocks = (blocks) => blocks.flatMap((block2) => [block2, ...allBlocks(block2.children)]);

// src/cli/import/tidy.ts
var NATIVE_BULLET = /^(\s*)([-*+]|\d{1,9}[.)])[ \t]+/;
var TYPED_BULLETS = [
  { style: "dot", pattern: /^(?:[•‣·●\uf0b7]\s*|[–—➢➤►→]\s+|\(\d{1,4}\)\s+)/ },
  { style: "dot", pattern: /^(?=\[[ xX]?\]\s|[☐☑☒])/ },
  { style: "ring", pattern: /^(?:[◦○]\s*|o(?:\t| {2})\s*)/, isSecondRank: true },
  { style: "ring", pattern: /^o (?=\P{Ll})/u, isSecondRank: true, needsList: true },
  { style: "square", pattern: /^[▪■§\uf0a7]\s+/, isSecondRank: true },
  { style: "letter", pattern: /^\(?(?:[a-z]|[ivx]{2,4})[.)]\s+/, isSecondRank: true },
  {
    style: "section",
    pattern: /^\d{1,2}(?:\.\d{1,2})+\.?(?:\t\s*| +(?=\p{Lu}|\p{Lo}))/u,
    isSecondRank: true
  },
  // A tick says nothing more. Any other sign may, such as a cross, so it stays in the text.
  { style: "sign", pattern: /^(?:[✅✔✓]\ufe0f?\s*|(?=[\p{Extended_Pictographic}✗✘]\ufe0f?\s))/u }
];
var LONE_TAG = /^\s*<(\/?)([A-Za-z][\w:-]*)((?:\s[^<>]*)?)>\s*$/;
var TAG_COMMENT = /^<!--tag (\/?)([\w:]+(?:-[\w:]+)*)(.*?)-->/;
var indentOf = (text2) => (text2.match(/^\s*/)?.[0] ?? "").replaceAll("	", "    ").length;
var endsInColon = (text2) => /[:：][*_ ]*$/.test(text2);
var endsSentence = (text2) => /[.!?。！？][*_)"”`]*$/.test(text2);
function unwrapped(rows) {
  const [fence2, ...others] = parseBlocks(joined(rows)).filter(({ type }) => type !== "heading");
  const opening = rows[fence2?.rows[0] ?? -1]?.text.trim() ?? "";
  const isWrapper = !others.length && /^(?:`{3,}|~{3,})\s*(?:markdown|md|text|txt)?$/i.test(opening);
  if (!fence2 || !isWrapper || !fence2.text.split("\n").some((line) => NATIVE_BULLET.test(line)))
    return rows;
  const isEdge = (row2, at) => at === fence2.rows[0] || at === fence2.rows[1] - 1 && /^\s*[`~]{3}/.test(row2.text);
  return rows.map((row2, at) => isEdge(row2, at) ? { ...row2, text: "" } : row2);
}
var joined = (rows) => rows.map(({ text: text2 }) => text2).join("\n");
function withPlainSpace({ text: text2, line }) {
  return { text: text2.replace(/^(\s*(?:#+|[-*+]|\d+[.)]))\u00a0/, "$1 "), line };
}
function dedented(rows) {
  const indents = rows.filter(({ text: text2 }) => text2.trim()).map(({ text: text2 }) => indentOf(text2));
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return rows.map((row2) => ({
    ...row2,
    text: " ".repeat(Math.max(0, indentOf(row2.text) - least)) + row2.text.trimStart()
  }));
}
var looksLikeData = (text2) => /^\s*(?:- )?[a-z_][\w.-]*:(?: \S+(?: \S+)?)?$/.test(text2);
function findCode(rows) {
  const result = [...rows];
  const code2 = /* @__PURE__ */ new Set();
  const blocks = parseBlocks(rows.map(({ text: text2 }) => LONE_TAG.test(text2) ? "" : text2).join("\n"));
  for (const { type, text: text2, rows: span } of allBlocks(blocks)) {
    const [from, to] = span;
    const lines = text2.split("\n");
    const first = lines[0]?.trim() ?? "";
    const isBulleted = NATIVE_BULLET.test(first) || TYPED_BULLETS.some(({ pattern: pattern2 }) => pattern2.test(first));
    const isIndentedList = type === "code_block" && isBulleted && !lines.some(looksLikeData);
    const isComment = type === "html_block" && first.startsWith("<!--");
    if (isIndentedList && blocks.some((top) => top.rows[0] === from)) {
      for (const [at, row2] of dedented(rows.slice(from, to)).entries()) result[from + at] = row2;
    } else if (type === "fence" || type === "code_block" || isComment) {
      for (let at = from; at < to; at++) code2.add(at);
    }
  }
  return { rows: result, code: code2 };
}
function asBullet(text2, next, open) {
  const content = text2.trimStart();
  const found = TYPED_BULLETS.find(
    ({ pattern: pattern2, needsList }) => pattern2.test(content) && (!needsList || open.length)
  );
  const leadsIntoList = endsInColon(text2) || NATIVE_BULLET.test(next) && !open.length;
  if (!found || found.style === "sign" && leadsIntoList) return void 0;
  const typed = indentOf(text2);
  const marker = content.match(found.pattern)?.[0] ?? "";
  const style = found.style === "section" ? `section ${marker.match(/\d+/g)?.length}` : found.style;
  while ((open.at(-1)?.typed ?? 0) > typed) open.pop();
  const sibling = open.findLastIndex(
    (each) => each.typed === typed && (each.style === style || !found.isSecondRank)
  );
  const first = found.isSecondRank ? sibling : open.findIndex((each) => each.typed === typed);
  const indent = open[first]?.indent ?? open.at(-1)?.inner ?? 0;
  if (first >= 0) open.length = first;
  open.push({ style, typed, indent, inner: indent + 2 });
  return `${" ".repeat(indent)}- ${content.slice(marker.length)}`;
}
function startsAfresh(previous, text2) {
  const mayBeWrapped = previous.length >= 60 && !endsSentence(previous);
  return endsInColon(text2) ? !/^\p{Ll}/u.test(text2) || !mayBeWrapped : /^(?:\p{Lu}\p{Ll}|\*\*[^*]+(?::\*\*|\*\*:|\*\*$))/u.test(text2) && !mayBeWrapped;
}
function refuseConflicts(rows, code2) {
  const isMarker = ({ text: text2 }) => /^(?:<{7}|>{7})(?: |$)/.test(text2);
  if (!rows.some((row2, at) => isMarker(row2) && !code2.has(at))) return;
  const line = rows.find(isMarker)?.line ?? 1;
  throw badLine(line, "is a merge conflict marker. Resolve the conflict first.");
}
function tidy(given) {
  const { rows, code: code2 } = findCode(unwrapped(dedented(given.map(withPlainSpace))));
  refuseConflicts(rows, code2);
  const open = [];
  return rows.flatMap((row2, at) => {
    const { text: text2 } = row2;
    if (code2.has(at) || !text2.trim()) return [row2];
    const blank = { ...row2, text: "" };
    const tag = text2.match(LONE_TAG);
    if (tag) {
      open.length = 0;
      const comment = `<!--tag ${tag[1]}${tag[2]}${tag[3]?.replaceAll("--", "-")}-->`;
      return [blank, { ...row2, text: comment }, blank];
    }
    const native = text2.match(NATIVE_BULLET);
    if (native) {
      const indent = indentOf(text2);
      while (open.length && (open.at(-1)?.typed ?? 0) >= indent) open.pop();
      const inner = indent + (native[2]?.length ?? 1) + 1;
      open.push({ style: "native", typed: indent, indent, inner });
      return [{ ...row2, text: text2.replace(/^(\s*\S+)(?: {5,}|\t\s*)/, "$1 ") }];
    }
    const bullet = asBullet(text2, rows[at + 1]?.text.trim() || (rows[at + 2]?.text ?? ""), open);
    if (bullet !== void 0) return [{ ...row2, text: bullet }];
    const previous = rows[at - 1]?.text ?? "";
    if (indentOf(text2) > 0 || !open.length) return [row2];
    if (previous.trim() && !text2.startsWith("#") && !startsAfresh(previous, text2)) return [row2];
    open.length = 0;
    return [blank, row2];
  });
}

// src/cli/import/paragraphs.ts
var WRAPPED_FROM = { unpunctuated: 70, amongSentences: 45 };
var isEmphasised = (text2) => /^(?:\P{L}{1,3} )?(\*\*|__)(?:(?!\1).)+\1[:：]?$/u.test(text2);
var isTitle = (text2) => isEmphasised(text2) && !endsSentence(text2);
var hasLabel = (line) => /^\*\*[^*]+(?:[:：]\*\*|\*\*[:：])/.test(line);
var isComplete = (line) => endsSentence(line) || endsInColon(line);
var hasSentenceInside = (line) => /[.!?;] \S|[。！？]./.test(line);
function isNextStatement(previous, line, style) {
  if (style.allComplete) return true;
  if (style.isProse || previous.endsWith(",")) return false;
  if (isComplete(previous)) return true;
  if (style.hasFullStops)
    return previous.length < WRAPPED_FROM.amongSentences && /^\p{Lu}\p{Ll}/u.test(line);
  return previous.length < WRAPPED_FROM.unpunctuated && !(/^\p{Ll}/u.test(line) && /^\p{Lu}/u.test(previous));
}
function isAtLabel(previous, line, part) {
  if (isTitle(part.text)) return !/^\p{Ll}/u.test(line);
  const isLabel = isTitle(line) || hasLabel(line) || endsInColon(line);
  return isLabel && (endsSentence(previous) || hasLabel(part.text) && hasLabel(line));
}
function isData(lines, indents) {
  if (lines.length < 2) return false;
  const depths = new Set(indents).size;
  const isTree = lines.some((line) => /^[│├└]/.test(line)) || depths > 1 && lines.every((line) => /^\S*\/\S*(?: +#|$)/.test(line));
  return isTree || lines.every(looksLikeData) || depths > 2 && !lines.some(endsSentence);
}
function splitParagraph(block2, rows, byLine) {
  const lines = block2.text.split("\n").map((line) => line.trim());
  const indents = rows.slice(...block2.rows).map(({ text: text2 }) => text2.length - text2.trimStart().length);
  if (isData(lines, indents)) return [{ ...block2, type: "data" }];
  const style = {
    allComplete: lines.every(isComplete),
    isProse: lines.some(hasSentenceInside),
    hasFullStops: lines.some(endsSentence)
  };
  const parts = [];
  for (const [at, line] of lines.entries()) {
    const previous = lines[at - 1] ?? "";
    const part = parts.at(-1);
    const end = block2.rows[0] + at + 1;
    const isIndentedUnder = !!part && (indents[at] ?? 0) > (indents[part.rows[0] - block2.rows[0]] ?? 0) && !endsInColon(previous);
    const startsPart = !part || isAtLabel(previous, line, part) || byLine && !isIndentedUnder && isNextStatement(previous, line, style);
    if (startsPart) parts.push({ ...block2, text: line, rows: [end - 1, end] });
    else Object.assign(part, { text: `${part.text} ${line}`, rows: [part.rows[0], end] });
  }
  return parts;
}

// src/cli/import/outline.ts
var CHECKBOX = /^(?:\[([ xX]?)\](?:\s+|$)|(?:☐|([☑☒]))\s*)/;
var MOST_WITH_CODE = 280;
var CODE_LEFT_OUT = "[…]";
function roleOf(text2, next) {
  if (isTitle(text2)) return "title";
  if (endsInColon(text2)) return next?.type === "paragraph" ? "opener" : "label";
  const isBareWords = !endsSentence(text2) && text2.split(" ").length <= 3 && text2.length < 24;
  return isBareWords && isList(next) ? "label" : "statement";
}
function afterParagraph(before, role, paragraph2) {
  const { titles } = before;
  const openers = role !== "statement" && before.lead.length ? [] : before.openers;
  if (role === "opener") return { titles, openers: [...openers, paragraph2], lead: [] };
  if (role !== "title") return { titles, openers, lead: [paragraph2] };
  const above = openers.length ? openers : titles.slice(0, -1);
  return { titles: [...above, paragraph2], openers: [], lead: [] };
}
function afterOtherBlock(before, blocks, at) {
  if (blocks[at]?.type === "hr") return { titles: [], openers: [], lead: [] };
  const isInSeries = isCode(blocks[at]) && [at - 1, at + 1].every((near2) => isTitle(blocks[near2]?.text ?? ""));
  const lead = isList(blocks[at]) && !isList(blocks[at + 1]) ? [] : before.lead;
  return { titles: before.titles, openers: isInSeries ? before.openers : [], lead };
}
var Reader = class {
  entries = [];
  #rows;
  constructor(rows) {
    this.#rows = rows;
  }
  passage(...blocks) {
    const lines = blocks.flatMap(({ rows }) => this.#rows.slice(...rows).map(({ line }) => line));
    const textOf2 = (block2) => isCode(block2) ? `\`${block2.text.trim().replace(/\s*\n\s*/g, " ⏎ ")}\`` : block2.text;
    return { text: blocks.map(textOf2).join(" "), lines };
  }
  /**
   * A statement with the code that it leads into. If that is too long, one that ends in a colon
   * gets a mark in its place. A bullet leads into code only by a colon.
   */
  completed(blocks, next, isBullet) {
    const alone2 = this.passage(...blocks);
    const hasColon = endsInColon(alone2.text);
    if (!next || !isCode(next) || !alone2.text || isBullet && !hasColon) return alone2;
    if (next.type === "code_block" && !hasColon) return alone2;
    const whole = this.passage(...blocks, next);
    if (whole.text.length <= MOST_WITH_CODE) return whole;
    return hasColon || !isBullet ? { ...alone2, text: `${alone2.text} ${CODE_LEFT_OUT}` } : alone2;
  }
  readList({ children }, governors) {
    let lead = [];
    for (const [index, { children: blocks }] of children.entries()) {
      const count = blocks.findIndex(({ type }) => type !== "paragraph" && type !== "heading");
      const own = count < 0 ? blocks : blocks.slice(0, count);
      const rest = blocks.slice(own.length);
      const passage = this.completed(own, rest[0], true);
      const box = passage.text.match(CHECKBOX);
      const text2 = passage.text.slice(box?.[0].length).trim();
      const parent = { ...passage, text: text2, role: "parent" };
      const isLead = endsInColon(text2) && !rest.length && index < children.length - 1 && !text2.includes(":** ");
      const isLabel = endsInColon(text2) ? isLead || rest.length > 0 : rest.some(isList) && (isTitle(text2) || !/\s|[^ -~]/.test(text2));
      if (isLead) lead = [];
      const above = [...governors, ...lead];
      const ticked = !!(box?.[1]?.trim() || box?.[2]);
      if (text2) this.entries.push({ ...passage, text: text2, governors: above, isLabel, ticked });
      if (isLead) lead = [parent];
      this.readBlocks(rest, text2 ? [...above, parent] : above);
    }
  }
  /** Reads a run of blocks that has no heading in it. */
  readBlocks(blocks, governors) {
    let standing = { titles: [], openers: [], lead: [] };
    const governing = () => [
      ...governors,
      ...standing.titles,
      ...standing.openers,
      ...standing.lead
    ];
    for (const [at, block2] of blocks.entries()) {
      if (isList(block2)) this.readList(block2, governing());
      if (block2.type !== "paragraph") {
        standing = afterOtherBlock(standing, blocks, at);
        continue;
      }
      const next = blocks[at + 1];
      const passage = this.completed([block2], next, false);
      const role = roleOf(passage.text, next);
      const isLabel = role !== "statement" && !!next;
      standing = afterParagraph(standing, role, { ...passage, role: "lead" });
      const above = governing().slice(0, -1);
      this.entries.push({ ...passage, governors: above, isLabel, ticked: false });
    }
  }
};
function scopesAfter(scopes, block2, passage, closed) {
  const governor = { ...passage, role: "heading" };
  if (block2.type === "heading") {
    const innermostTag = scopes.findLastIndex(({ tag: tag2 }) => tag2);
    const outer = scopes.filter((scope, at) => at <= innermostTag || scope.level < block2.level);
    return [...outer, { governor, level: block2.level }];
  }
  const [, slash, tag = "intent-loop", attributes = ""] = block2.text.match(TAG_COMMENT) ?? [];
  if (slash || block2.text.includes("intent-loop:end")) {
    const opening = scopes.findLastIndex((scope) => scope.tag === tag);
    return opening < 0 ? scopes : scopes.slice(0, opening);
  }
  const text2 = tag === "intent-loop" ? "" : tag + attributes;
  return text2 && !closed.has(tag) ? scopes : [...scopes, { governor: { ...governor, text: text2 }, level: 0, tag }];
}
var opensScope = ({ type, text: text2 }) => type === "heading" || type === "html_block" && (TAG_COMMENT.test(text2) || /^<!-- intent-loop:(?:start|end) -->/.test(text2));
function readOutline(rows) {
  const parsed = parseBlocks(joined(rows));
  const byLine = !allBlocks(parsed).some(isList);
  const blocks = parsed.flatMap(
    (block2) => block2.type === "paragraph" ? splitParagraph(block2, rows, byLine) : block2
  );
  const closedTags = new Set(
    blocks.flatMap(({ text: text2 }) => text2.match(/^<!--tag \/(\S+?)\s*-->/)?.[1] ?? [])
  );
  const reader = new Reader(rows);
  const headings = [];
  let scopes = [];
  let run = [];
  const governors = () => scopes.flatMap(({ governor }) => governor.text ? governor : []);
  for (const block2 of blocks) {
    if (!opensScope(block2)) {
      run.push(block2);
      continue;
    }
    reader.readBlocks(run, governors());
    const last = run.at(-1);
    const level = (scopes.at(-1)?.level ?? 0) + 0.5;
    if (last?.type === "paragraph" && endsInColon(last.text) && block2.level > level) {
      scopes = [...scopes, { governor: { ...reader.passage(last), role: "lead" }, level }];
    }
    run = [];
    scopes = scopesAfter(scopes, block2, reader.passage(block2), closedTags);
    if (block2.type === "heading") headings.push(reader.passage(block2));
  }
  reader.readBlocks(run, governors());
  return { entries: reader.entries, headings };
}

// src/cli/import/statements.ts
var TASK_HEADING = /^Task: (.+)$/;
var labelled = (name) => new RegExp(`^(?:\\*\\*)?${name}(?::\\*\\*|\\*\\*:|:)\\s+`, "i");
var KIND_LABEL = labelled(`(amendment, )?(${Object.values(KIND_LABELS).join("|")})`);
var WHY_LABEL = labelled("why");
var TICKED = "Ticked off in its file";
var CONTEXT_LABEL = /^\*\*Context:\*\* /;
function sectionsOf(headings) {
  const sections = /* @__PURE__ */ new Map();
  const counts = /* @__PURE__ */ new Map();
  for (const { text: text2, lines } of headings) {
    const title = text2.match(TASK_HEADING)?.[1];
    if (text2 === RULES_HEADING) sections.set(lines[0], { rules: true });
    if (!title) continue;
    sections.set(lines[0], { title: unescapeMarkdown(title), nth: counts.get(title) ?? 0 });
    counts.set(title, (counts.get(title) ?? 0) + 1);
  }
  return sections;
}
var governorText = ({ text: text2 }) => unescapeMarkdown(fold(text2).replace(CONTEXT_LABEL, "")).replace(/^\*\*([^*]+)\*\*(:?)$/, "$1$2");
function contextOf2(governors, scope) {
  const join2 = (textOf2) => [scope, ...governors.map(textOf2)].filter(Boolean).join(" > ");
  const whole = join2(
    (governor) => CONTEXT_LABEL.test(governor.text) ? unescapeMarkdown(governor.text.replace(CONTEXT_LABEL, "")) : governorText(governor)
  );
  if (whole.length < LIMITS.raw && characterCount(whole) <= LIMITS.context) return whole;
  const lastSentence = (governor) => governorText(governor).split(/(?<=[.!?])\s+(?=\p{Lu})|(?<=[。！？])(?=.)/u).at(-1);
  return join2(
    (governor) => governor.role === "lead" ? lastSentence(governor) : governorText(governor)
  );
}
function reasonFor({ message }) {
  if (message.includes(": context ")) return `what governs it is over ${LIMITS.context} characters`;
  return message.includes(": why ") ? `its reason is over ${LIMITS.why} characters` : `it is over ${LIMITS.text} characters`;
}
var saysNothing = (line) => !/[\p{L}\p{N}]/u.test(line) || /^\s*(?:<\/[\w:-]+>|<!-- intent-loop:\w+ -->)\s*$/.test(line);
function unusedRuns(lines, used) {
  const runs = [];
  for (const [at, text2] of lines.entries()) {
    if (used.has(at + 1) || saysNothing(text2)) continue;
    const last = runs.at(-1);
    if (last?.lines.at(-1) !== at) runs.push({ text: text2, lines: [at + 1] });
    else {
      last.text += `
${text2}`;
      last.lines.push(at + 1);
    }
  }
  return runs;
}
function readDocument(source, kind, exact) {
  const lines = source.split("\n");
  const front = readFrontMatter(lines);
  const rows = lines.map((text2, at) => ({ text: text2, line: at + 1 }));
  const { entries, headings } = readOutline(tidy(rows.slice(front.length)));
  const sections = sectionsOf(headings);
  const parentLine = (entry) => entry.governors.findLast(({ role }) => role === "parent")?.lines[0];
  const isReason = (entry) => WHY_LABEL.test(entry.text) && entry.governors.at(-1)?.role === "parent";
  const reasons = new Map(entries.filter(isReason).map((entry) => [parentLine(entry), entry]));
  const parents = new Set(entries.map(parentLine));
  const byLine = /* @__PURE__ */ new Map();
  const used = /* @__PURE__ */ new Set();
  const tooLong2 = [];
  for (const entry of entries) {
    const line = entry.lines[0];
    const label2 = entry.text.match(KIND_LABEL);
    const isContext = CONTEXT_LABEL.test(entry.text) && parents.has(line);
    const isLabel = label2 ? entry.isLabel && !entry.text.startsWith("**") : entry.isLabel || endsInColon(entry.text);
    if (isLabel || isContext || reasons.get(parentLine(entry)) === entry) continue;
    const sectionAt = entry.governors.findLastIndex((governor) => sections.has(governor.lines[0]));
    const baseAt = label2?.[1] ? entry.governors.findLastIndex(
      (governor) => governor.role === "parent" && KIND_LABEL.test(governor.text)
    ) : -1;
    const isExported = !!label2 && sectionAt >= 0;
    const governors = entry.governors.filter(
      (_, at) => at > baseAt && (isExported ? at > sectionAt : at !== sectionAt)
    );
    const base2 = byLine.get(entry.governors[baseAt]?.lines[0]);
    const reason = reasons.get(line);
    const itsKind = kindLabelled(label2?.[2] ?? "") ?? kind;
    const tick = entry.ticked && !canBeDone(itsKind) ? TICKED : "";
    const context = contextOf2(governors, baseAt < 0 ? front.scope : void 0);
    const fields = {
      text: unescapeMarkdown(entry.text.slice(label2?.[0].length)),
      kind: itsKind,
      basis: "user",
      why: reason && unescapeMarkdown(reason.text.replace(WHY_LABEL, "")),
      context: [context, tick].filter(Boolean).join(" > ") || void 0
    };
    if (!/\S/.test(fold(fields.text)) || baseAt >= 0 && !base2) continue;
    const item = orRefusal(() => validate(exact ? ExactItem : NewItem, fields, "It"));
    for (const number2 of entry.lines) used.add(number2);
    if (item instanceof Refusal) {
      tooLong2.push({ text: entry.text, lines: entry.lines, reason: reasonFor(item) });
      continue;
    }
    if (byLine.size === LIMITS.items)
      throw badLine(
        line,
        `starts item ${LIMITS.items + 1}; a file may hold at most ${LIMITS.items}. Split the file.`
      );
    for (const passage of [...entry.governors, ...reason ? [reason] : []])
      for (const number2 of passage.lines) used.add(number2);
    const section = sections.get(entry.governors[sectionAt]?.lines[0]);
    byLine.set(line, { item, base: base2, ticked: entry.ticked, line, section });
  }
  for (const [at, line] of lines.slice(0, front.length).entries()) {
    const value = line.replace(/^[\w-]+:|^\s*- |["'[\]]/g, "").trim();
    if (front.scope?.includes(value)) used.add(at + 1);
  }
  const leftOut = [...tooLong2, ...unusedRuns(lines, used)];
  leftOut.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0));
  return { statements: [...byLine.values()], leftOut };
}

// src/cli/import/read-block.ts
var MOST_BYTES = 1e6;
function textOf(file) {
  if ((stat(file)?.size ?? 0) > MOST_BYTES)
    throw badFile(`${file} is too large to compare: the limit is ${MOST_BYTES} bytes.`);
  return decodeText(readFileSync(file)).text;
}
function readBlock(file, kind = "constraint", exact = false) {
  const block2 = blockOf(file);
  if (!block2) return void 0;
  const inside = decodeText(block2.bytes).text;
  const whole = bestEffort(() => {
    const text2 = textOf(file);
    return text2.includes(inside) ? readDocument(text2, kind, exact) : void 0;
  });
  const { statements, leftOut } = whole ?? readDocument("\n".repeat(block2.first - 1) + inside, kind, exact);
  const isInside = (line) => line > block2.first && line < block2.last;
  const around = statements.filter(({ line }) => !isInside(line));
  return {
    statements: statements.filter(({ line }) => isInside(line)),
    leftOut: leftOut.filter(({ lines }) => lines.some(isInside)),
    outside: new Set(around.map(({ item }) => comparable(item.text)))
  };
}
function requireBlock(file, kind, exact) {
  const document = readBlock(file, kind, exact);
  if (document) return document;
  throw badFile(`${file} has no marked block. Leave out --block to read all of it.`);
}

// src/cli/import/plan.ts
var asTitle = (text2) => shorten(mask(fold(text2.slice(0, LIMITS.raw))), LIMITS.title);
function nameOf2(target) {
  if ("title" in target) return `a new task ${JSON.stringify(target.title)}`;
  return isTask(target.list) ? `task ${taskName(target.list)}` : "the project rules, for every chat";
}
function targetCache() {
  const known = /* @__PURE__ */ new Map();
  return (key, find2) => {
    const found = known.get(key) ?? find2();
    const target = "list" in found && known.get(found.list.id) || found;
    known.set(key, target);
    if ("list" in target) known.set(target.list.id, target);
    return target;
  };
}
function plan(workspace, statements, source, options, fallback) {
  const once = targetCache();
  const activity = workspace.activity();
  const hasFlag = options.project || options.task || options.new;
  const tasks = hasFlag ? [] : [...readTasks(workspace.here, () => {
  })].reverse();
  const open = tasks.filter(({ status }) => status === "open");
  const marksFor = (list3) => marksIn(list3, source, statements);
  const hasSource = (list3) => {
    const marks = marksFor(list3);
    return !!noteOn(list3, source) || list3.items.some((item) => hasMark(item, marks));
  };
  const compare2 = (list3, own) => compareWithFile(list3, own, source, marksFor(list3), workspace.store.key);
  const rules = () => once("p", () => ({ list: readRules(workspace.here) }));
  const chosen = () => {
    if (options.new) return { title: checkTitle(options.new) };
    const task = open.findLast(hasSource) ?? workspace.currentTask(options.task);
    return task ? { list: requireOpen(task) } : { title: asTitle(fallback) };
  };
  const sections = new Set(statements.map(({ section }) => section));
  const titlesInFile = new Set(
    [...sections].map((each) => each && "title" in each && asTitle(each.title))
  );
  const titled = (title, nth) => {
    const namesakes = open.filter((task2) => task2.title === title);
    const wasRenamed = (task2) => !titlesInFile.has(task2.title) && !!task2.history?.some((old) => old.title === title);
    const task = [
      ...namesakes.filter((each) => activity.isHere(each) || hasSource(each)),
      ...open.filter((each) => wasRenamed(each) && hasSource(each))
    ][nth];
    return task ? { list: task } : { title };
  };
  const targetOf = (section) => {
    if (options.project) return rules();
    if (hasFlag || !section) return once("chosen", chosen);
    if ("rules" in section) return rules();
    const title = asTitle(section.title);
    return once(`${section.nth} ${title}`, () => titled(title, section.nth));
  };
  const groups = /* @__PURE__ */ new Map();
  for (const statement2 of statements) {
    const target = targetOf(statement2.section);
    if (!groups.has(target)) groups.set(target, []);
    groups.get(target)?.push(statement2);
  }
  const earlier = open.filter(hasSource).map((list3) => once(list3.id, () => ({ list: list3 })));
  const reached = hasFlag ? [targetOf()] : [rules(), ...earlier];
  for (const target of reached)
    if (!groups.has(target) && "list" in target && hasSource(target.list)) groups.set(target, []);
  const closed = tasks.filter(
    (task) => source.mirrors && task.status === "closed" && hasSource(task)
  );
  const closedWith = (title, own) => {
    const list3 = closed.findLast(
      (task) => task.title === title && !compare2(task, own).added.length
    );
    return list3 && { list: list3 };
  };
  return [...groups].map(([planned, own]) => {
    const target = "title" in planned && closedWith(planned.title, own) || planned;
    const list3 = "list" in target ? target.list : { ...NO_RULES, id: "t0" };
    const difference = compare2(list3, own);
    const excess = difference.added[LIMITS.items - list3.items.length];
    const name = nameOf2(target);
    const tooMany = `would take ${name} past ${LIMITS.items} items. Import fewer.`;
    if (excess) throw badLine(excess.statement.line, tooMany);
    return { name, target, list: list3, difference };
  });
}

// src/core/items/apply-file.ts
function amendmentsToMove(list3, { added, gone }) {
  const bases = new Set(added.flatMap(({ replaces }) => replaces?.id ?? []));
  const settled2 = /* @__PURE__ */ new Set([...bases, ...gone.map(({ id }) => id)]);
  const moving = [];
  for (const item of list3.items) {
    if (!item.amends || !bases.has(item.amends) || settled2.has(item.id)) continue;
    if (!isLive(item) || item.basis !== "user") continue;
    bases.add(item.id);
    moving.push(item);
  }
  return moving;
}
function moveAmendment(list3, old, amends, actor) {
  const { text: text2, kind, basis, context, why, exact, unmasked, sources } = old;
  const given = { text: text2, kind, basis, context, why, exact, amends };
  const holders = old.heldBy?.filter((holder) => isLive(asHeld(old, holder))) ?? [void 0];
  let [current, id] = [list3];
  for (const holder of holders) {
    const result = record2(current, [given], { ...actor, holder });
    [current, id] = [result.list, result.ids[0]];
  }
  if (!id || current.next === list3.next) return { list: current, id };
  current = withItem(current, { ...findItem(current, id), unmasked, sources });
  if (old.status === "done" && !old.heldBy)
    current = changeStatus(current, { id, status: "done", basis }, actor);
  return { list: current, id };
}
function withSource(list3, ids, { marks, kept, endedHere }, source) {
  if (!source.file) return list3;
  const { id } = source.file;
  const mark = source.mirrors || noteOn(list3, source) ? id : copiedFrom(id);
  const inFile = /* @__PURE__ */ new Set([...ids.values(), ...[...endedHere.values()].map((item) => item.id)]);
  const hadBefore = new Set([...kept.values()].map((item) => item.id));
  const note = (item) => {
    const wasInFile = hasMark(item, marks);
    const isOwn = hadBefore.has(item.id) && !item.sources && !isOfFirstRelease(item);
    if (!source.mirrors) {
      const isNews = inFile.has(item.id) && !wasInFile && (item.sources || !hadBefore.has(item.id));
      return isNews ? withMarks(item, [], [mark]) : item;
    }
    const isInFile = inFile.has(item.id) || wasInFile && isOutsideBlock(item, source);
    if (!isInFile) return withMarks(item, marks, []);
    return withMarks(item, marks, isOwn ? [OWN, id] : [id]);
  };
  const marked = withItems(list3, list3.items.map(note));
  if (!source.mirrors) return marked;
  const ticked = [...ids].filter(([statement2]) => statusOf(statement2) === "done");
  return withNote(marked, source, ticked.map(([, item]) => item).sort());
}
function applyDifference(list3, difference, source, actor) {
  let current = list3;
  const live = (id) => current.items.find((item) => item.id === id && isLive(item));
  const setStatus2 = (id, status) => {
    if ((live(id)?.status ?? status) !== status)
      current = changeStatus(current, { id, status, basis: "user" }, actor);
  };
  for (const { id } of source.mirrors ? difference.gone : []) setStatus2(id, "dropped");
  const ids = new Map([...difference.kept].map(([statement2, item]) => [statement2, item.id]));
  const successors = /* @__PURE__ */ new Map();
  for (const { statement: statement2, replaces } of difference.added) {
    const base2 = statement2.base && (difference.repeated.get(statement2.base) ?? statement2.base);
    const replaced = replaces && live(replaces.id) ? { replaces: [replaces.id], why: statement2.item.why ?? "" } : {};
    const given = { ...statement2.item, ...replaced, amends: base2 && ids.get(base2), imported: true };
    const apartFrom = current.items.flatMap(
      ({ amends, text: text2 }) => amends && comparable(text2) === comparable(given.text) ? amends : []
    );
    const result = record2(current, [given], actor, apartFrom);
    current = result.list;
    ids.set(statement2, result.ids[0]);
    if (replaces) successors.set(replaces.id, result.ids[0]);
  }
  for (const old of amendmentsToMove(list3, difference)) {
    const base2 = successors.get(old.amends);
    const moved = base2 ? moveAmendment(current, old, base2, actor) : { list: current };
    current = moved.list;
    if (moved.id) successors.set(old.id, moved.id);
  }
  for (const { statement: statement2 } of difference.added)
    if (statement2.ticked) setStatus2(ids.get(statement2), statusOf(statement2));
  for (const { item, status } of difference.ticked) setStatus2(item.id, status);
  for (const [statement2, item] of difference.kept)
    if (source.mirrors && item.status === "done" && statement2.ticked) setStatus2(item.id, "done");
  return withSource(current, ids, difference, source);
}

// src/operations/items/import-and-export.ts
function importInto(writer, target, difference, source) {
  const edit = (list3) => applyDifference(list3, difference, source, writer);
  const fields = { worktree: writer.here.worktree, startedAt: writer.at };
  const { after } = "list" in target ? editList(writer, target.list.id, (list3) => ({ list: edit(list3) })) : createTask(writer, (id) => ({ list: edit(emptyTask(id, { ...target, ...fields })) }));
  if (isTask(after) && difference.added.length) noteUse(writer.here, after);
}
function importAll(writer, batches, source) {
  for (const [index, { name, target, difference }] of batches.entries()) {
    const write2 = () => importInto(writer, target, difference, source);
    if (index) afterSaving(`The items before those for ${name} were saved`, write2);
    else write2();
  }
}
function noteExport(writer, lists, written, source) {
  const edit = (list3) => afterExport(
    list3,
    source,
    written.find(({ id }) => id === list3.id)
  );
  const steps = lists.filter((list3) => edit(list3) !== list3).map(({ id }) => stepOf(id, edit));
  applySteps(writer, steps);
}
var isCheckoutOf = (here, folder) => findRepository(folder).root === here.repository?.root;

// src/cli/export/source.ts
function topOfCheckout(folder) {
  if (stat(join(folder, ".git"))?.isFile() || stat(join(folder, ".git", "HEAD"))) return folder;
  return folder === dirname(folder) ? void 0 : topOfCheckout(dirname(folder));
}
var topOf2 = ({ here, folder }) => topOfCheckout(realPath(folder)) ?? here.repository?.root ?? folder;
var withSlashes = (path) => path.replaceAll("\\", "/");
var hashOf = (purpose, path) => hmac(purpose, withSlashes(path)).slice(0, 12);
function sourceOf(workspace, file, reading2 = {}) {
  const { here, folder } = workspace;
  const full = realPath(join(realPath(dirname(resolve(file))), basename(file)));
  const itsTop = topOfCheckout(dirname(full));
  const inside = relative(itsTop && isCheckoutOf(here, itsTop) ? itsTop : topOf2(workspace), full);
  const path = withSlashes(isAbsolute(inside) || /^\.\.[\\/]/.test(inside) ? full : inside);
  return {
    file: { ...reading2, id: hashOf("file", path), path },
    oldId: hashOf("source", relative(itsTop ?? here.repository?.root ?? folder, full)),
    mirrors: true
  };
}

// src/cli/export/compare.ts
function quoted(word) {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
function commandLine(words2, file, { dir, data }) {
  const [name = "", ...flags] = words2;
  const where = [...dir ? ["--dir", dir] : [], ...data ? ["--data", data] : []];
  const path = file.startsWith("-") ? `./${file}` : file;
  return ["intent-loop", name, ...where, ...flags, path].map(quoted).join(" ");
}
var listsSharing = (workspace, lists, file) => {
  const source = sourceOf(workspace, file);
  return lists.filter((list3) => noteOn(list3, source) && !(isTask(list3) && list3.status !== "open"));
};
function compare(workspace, sharing, file, { statements, outside }, options) {
  const source = { ...sourceOf(workspace, file), outside };
  const notes = sharing.map((list3) => noteOn(list3, source));
  const taker = sharing.find((_, at) => notes[at]?.all);
  const target = !taker ? {} : isTask(taker) ? { task: taker.id } : { project: "yes" };
  const batches = plan(workspace, statements, source, target, `Imported from ${basename(file)}`);
  const differences = batches.map(({ difference }) => difference);
  const kind = notes[0]?.kind;
  const flags = [
    ...!taker ? [] : isTask(taker) ? ["--task", taker.id] : ["--project"],
    ...kind ? ["--kind", kind] : [],
    ...outside?.size ? ["--block"] : []
  ];
  return {
    batches,
    added: differences.flatMap(({ added }) => added.map(({ statement: statement2 }) => statement2)),
    gone: differences.flatMap(({ gone, released }) => [...gone, ...released]),
    // Without a note of the boxes, one that is clear may only be older than the work.
    ticked: batches.flatMap(
      ({ list: list3, difference }) => difference.ticked.filter(({ status }) => status === "done" || noteOn(list3, source)).map(({ item }) => item)
    ),
    sync: commandLine(["import", "--sync", ...flags], file, options)
  };
}

// src/cli/export/differences.ts
var IDS_NAMED3 = 10;
var some = (items) => firstFew(idsOf(items), IDS_NAMED3);
function exportCommand(sharing, flags, file, options) {
  const [task, another] = sharing.filter(isTask);
  const scope = another ? [] : task ? ["--task", task.id] : ["--project"];
  return commandLine(["export", ...scope, ...flags], file, options);
}
function changesInFile({ added, gone, ticked, sync }, file) {
  const changes = [
    added.length && `has ${plural(added.length, "new or changed statement")}`,
    gone.length && `no longer has ${some(gone)}`,
    ticked.length && `has another box for ${some(ticked)}`
  ].filter(Boolean);
  const detail = `${file} differs from what is stored: it ${changes.join(", and ")}`;
  return changes.length ? [{ detail, remedy: `To take that in, run: ${sync}` }] : [];
}
function notExported({ batches, gone, ticked }, lists) {
  const inFile = batches.flatMap(({ difference: { kept, otherReason, added } }) => [
    ...[...kept].filter(([it, item]) => !otherReason.has(it) && statusOf(it) === item.status).map(([, item]) => item),
    ...added.flatMap(({ replaces }) => replaces ?? [])
  ]);
  const settled2 = new Set(idsOf([...inFile, ...gone, ...ticked]));
  return lists.flatMap(({ items }) => items).filter((it) => isInForce(it) && !settled2.has(it.id));
}
function examine(workspace, rules, sharing, note, file, options) {
  if (!stat(file)?.isFile()) {
    const write2 = exportCommand(sharing, ["--into"], file, options);
    const forget2 = commandLine(["import", "--sync"], file, options);
    const remedy = `To write it again, run \`${write2}\`. To forget it, run \`${forget2}\`.`;
    return [{ detail: `${file} was shared, and is not there`, remedy }];
  }
  const block2 = readBlock(file, note.kind);
  if (note.block && !block2) {
    const remedy = `To write it again, run: ${exportCommand(sharing, ["--into"], file, options)}`;
    return [{ detail: `${file} differs from what is stored: its block is gone`, remedy }];
  }
  const document = note.block && block2 || readDocument(textOf(file), note.kind ?? "constraint", false);
  const comparison = compare(workspace, sharing, file, document, options);
  const isExport = !!block2 || document.statements.every(({ section }) => section);
  const source = { mirrors: true, outside: block2?.outside };
  const isOutside = (item) => hasMark(item, [note.id]) && isOutsideBlock(item, source);
  const tasks = sharing.filter(
    (list3) => isTask(list3) && list3.items.some((it) => hasMark(it, [note.id]) && !isOutside(it))
  );
  const lists = isExport ? [rules, ...tasks] : [];
  const missing = notExported(comparison, lists).filter((item) => !isOutside(item));
  const outside = sharing.flatMap(({ items }) => items).filter((it) => !isLive(it) && isOutside(it));
  const ended = comparison.batches.flatMap(({ difference }) => [...difference.endedHere.values()]).filter((item) => !isOutside(item));
  const byHand = isExport ? outside : ended;
  const advice = changesInFile(comparison, file);
  const changes = [
    missing.length && `lacks ${some(missing)} as now in force`,
    isExport && ended.length && `still has ${some(ended)}, which ended here`
  ].filter(Boolean);
  if (changes.length) {
    const write2 = exportCommand(tasks, block2 ? ["--into"] : ["--force", "--out"], file, options);
    advice.push({
      detail: `${file} differs from what is stored: it ${changes.join(", and ")}`,
      remedy: `${advice.length ? "After the sync" : "To write that out"}, run: ${write2}`
    });
  }
  if (byHand.length) {
    advice.push({
      detail: `${file} differs from what is stored: it still has ${some(byHand)}, which ended here`,
      remedy: `Take that out of the file yourself, then run: ${comparison.sync}`
    });
  }
  return advice;
}
var isShared2 = ({ rules, tasks }) => [rules, ...tasks].some(({ files }) => files);
function sharedFileDifferences(workspace, options) {
  if (!workspace.here.repository) return [];
  const { rules, tasks, problems } = workspace.contents();
  if (problems.length) return [];
  const lists = [rules, ...tasks.filter(({ status }) => status === "open")];
  const notes = new Map(lists.flatMap(({ files = [] }) => files).map((note) => [note.id, note]));
  return [...notes.values()].flatMap((note) => {
    const { id, path } = note;
    const file = isAbsolute(path) ? path : relative(".", resolve(topOf2(workspace), path));
    const sharing = lists.filter(({ files }) => files?.some((each) => each.id === id));
    try {
      return examine(workspace, rules, sharing, note, file, options).map((it) => ({ path, ...it }));
    } catch (error2) {
      const detail = `${file} could not be compared with what is stored`;
      return { path, detail, remedy: error2.message };
    }
  });
}

// src/cli/doctor/check-shared-files.ts
function checkSharedFiles(options) {
  const differences = bestEffort(() => sharedFileDifferences(new Workspace(options), options));
  return (differences ?? []).map(({ detail, remedy }) => fine("shared file", detail, remedy));
}

// src/cli/doctor/check-store.ts
function toProblem(error2) {
  if (!(error2 instanceof Refusal))
    return problem("store", error2.message, "Check the data folder's permissions.");
  const end = error2.message.lastIndexOf(". ") + 1;
  return problem("store", error2.message.slice(0, end), error2.message.slice(end + 1));
}
function checkPrivacy(data) {
  const [open] = openToOthers(data);
  const remedy = `Run: chmod -R go-rwx '${data.replaceAll("'", "'\\''")}'`;
  return open ? [problem("privacy", `other users of this machine can read ${open}`, remedy)] : [];
}
function checkVersion(data) {
  const refusal = orRefusal(() => requireCurrentPlugin(data));
  if (!refusal) return [];
  const detail = `the installed plugin is older than this command, ${"0.3.0"}, which therefore changes nothing`;
  return [problem("version", detail, "Run `intent-loop install`.")];
}
function checkStore(data, repair) {
  try {
    if (isUnused(data)) {
      if (stat(data)) tryWriting(data);
      return [fine("store", `nothing is stored yet in ${data}`)];
    }
    const { values, problems, repairs } = examineStore(data, repair);
    const findings = [...repairs.map((done) => fine("store", done)), ...problems.map(toProblem)];
    if (!findings.length)
      findings.push(fine("store", `${plural(values, "record")} read, none damaged, in ${data}`));
    const isOurs2 = !problems.some(({ code: code2 }) => code2 === "not_ours");
    return isOurs2 ? [...findings, ...checkPrivacy(data)] : findings;
  } catch (error2) {
    return [toProblem(error2)];
  }
}

// src/cli/commands/doctor.ts
function printFindings(findings) {
  for (const [at, { check: check3, ok, detail, remedy }] of findings.entries()) {
    const verdict = !ok ? "PROBLEM" : remedy ? "note" : "ok";
    say(`${verdict.padEnd(7)} ${check3}: ${detail}`, ok ? void 0 : "red");
    if (remedy && findings[at + 1]?.remedy !== remedy) say(`        -> ${remedy}`, "bold");
  }
}
var doctor = {
  name: "doctor",
  usage: "[--set-aside]",
  summary: "Check that the plugin is installed, trusted, running and undamaged",
  details: "Each problem comes with its remedy, and makes it exit with 1.",
  flags: {
    "set-aside": "Keep each damaged file under another name, so that work can go on without it",
    ...JSON_FLAG,
    ...DATA_FLAG
  },
  example: "doctor",
  async run(_, options) {
    const data = dataOf(options);
    const store = checkStore(data, !!options["set-aside"]);
    const checks = [
      ...await checkSetup(),
      ...checkVersion(data),
      ...checkHookRuns(data),
      ...checkServerFailure(data),
      ...store,
      ...checkSharedFiles(options)
    ];
    const ok = checks.every((finding) => finding.ok);
    if (options.json) sayJson({ ok, checks });
    else printFindings(checks);
    if (ok && !options.json) say("No problems found.", "green");
    return ok ? 0 : EXIT.problem;
  }
};

// src/core/items/remove-items.ts
function withEndedTwins(list3, id) {
  const text2 = comparable(list3.items.find((item) => item.id === id)?.text);
  return list3.items.filter(
    (item) => item.id === id || comparable(item.text) === text2 && !isLive(item)
  );
}
function without(list3, gone, at) {
  const ids = new Set(idsOf(gone));
  const pending = new Set(idsOf(gone.filter(({ heldBy }) => heldBy)));
  const orphans = new Set(amendmentsOf(list3, idsOf(gone)));
  const release = (item) => {
    const kept = item.proposals?.filter(({ by }) => !pending.has(by));
    const amends = ids.has(item.amends) ? void 0 : item.amends;
    const linked = { ...item, amends, proposals: kept?.length ? kept : void 0 };
    const heir = gone.find(({ id }) => id === item.replacedBy)?.replacedBy;
    const passOn = (entry) => entry.by === item.replacedBy ? { ...entry, by: heir } : entry;
    const rest = heir && heir !== item.id ? withHistory(linked, fullHistory(item).map(passOn)) : linked;
    if (!orphans.has(item) || wasUndone(item)) return rest;
    return withEntry(rest, { at, rev: nextRevision(list3), change: "dropped", basis: "user" });
  };
  return { ...list3, items: list3.items.filter(({ id }) => !ids.has(id)).map(release) };
}
function withoutHolders(rules, isGone, at) {
  const named2 = (rule) => [
    ...holdersOf(rule),
    ...(rule.proposals ?? []).map(({ holder }) => holder)
  ];
  const holders = [...new Set(rules.items.flatMap(named2))].filter(isGone);
  if (!holders.length) return { list: rules, gone: [] };
  const gone = rules.items.filter((rule) => rule.heldBy?.length && rule.heldBy.every(isGone));
  const closed = rules.closed?.filter((task) => !isGone(task));
  let list3 = without({ ...rules, closed }, gone, at);
  for (const holder of holders) list3 = moveHolder(list3, holder, void 0);
  return { list: list3, gone };
}
function textsIn(item) {
  const entries = [...item.history, ...item.proposals ?? []];
  const inEntries = entries.flatMap(({ note, why }) => [note, why]);
  return [item.text, item.why, item.context, ...inEntries].filter((field) => field !== void 0);
}

// src/cli/export/backup.ts
var BACKUP_FORMAT = 3;
var itemWith = (field) => object({
  ...Item.entries,
  text: field(LIMITS.text),
  why: optional(field(LIMITS.why)),
  context: optional(field(LIMITS.context)),
  history: pipe(
    array(object({ ...HistoryEntry.entries, why: optional(field(LIMITS.why)) })),
    minLength(1, "must not be empty")
  )
});
var BackupItem = lazy(
  (item) => itemWith(item?.exact === true ? exactText : cleanText)
);
var Items = listOf(BackupItem, LIMITS.items, "items");
var Backup = object({
  intentLoopBackup: picklist([1, 2, BACKUP_FORMAT]),
  rules: object({
    ...omit(ItemList, ["writes", "files"]).entries,
    id: literal("p"),
    items: Items
  }),
  tasks: array(
    object({
      ...omit(Task, ["worktree", "startedBy", "writes", "files"]).entries,
      title: cleanText(LIMITS.title),
      items: Items
    })
  )
});
function needsFormat2({ context, amends, exact, history }) {
  const hasNewEntry = history.some(({ change }) => change === "restated" || change === "undone");
  return !!(context || amends || exact) || hasNewEntry;
}
function portableItem(item) {
  const pending = pendingChanges(item);
  return { ...item, unmasked: void 0, proposals: pending.length ? pending : void 0 };
}
function toBackup(allRules, tasks, isWhole) {
  const rules = isWhole ? allRules : withoutHolders(allRules, (holder) => !tasks.some(({ id }) => id === holder), Date.now()).list;
  const portable = (list3) => ({
    ...list3,
    items: list3.items.map(portableItem),
    writes: void 0,
    closed: void 0,
    files: void 0,
    worktree: void 0,
    startedBy: void 0
  });
  const isNew = [rules, ...tasks].some(({ items }) => items.some(needsFormat2)) || tasks.some(({ checks, titleByAgent }) => checks || titleByAgent);
  const needsFormat3 = tasks.some(({ items }) => items.some(({ standing }) => standing));
  return {
    intentLoopBackup: needsFormat3 ? BACKUP_FORMAT : isNew ? 2 : 1,
    rules: portable(rules),
    tasks: tasks.map(portable)
  };
}
var looksLikeJson = (text2) => /^\s*(?:\{|\[\s*["{[])/.test(text2) || text2.includes('"intentLoopBackup":');
function parseJson(text2) {
  try {
    return JSON.parse(
      text2,
      (name, value) => name === "note" && typeof value === "string" ? mask(fold(value.slice(0, LIMITS.raw))) : value
    );
  } catch (error2) {
    const position = error2.message.match(/position (\d+)/)?.[1] ?? text2.trimEnd().length;
    throw badLine(
      lineAt(text2, Number(position)),
      "or one before it is not valid JSON, so this backup is cut short or damaged. Export it again."
    );
  }
}
function hasSoundIds({ id, next, items }) {
  return items.every(
    (item, at) => listIdOf(item.id) === id && (!item.amends || listIdOf(item.amends) === id && serialOf(item.amends) < serialOf(item.id)) && serialOf(item.id) < serialOf(items[at + 1]?.id ?? `${next}`)
  );
}
function fromBackup(text2) {
  const parsed = parseJson(text2) ?? {};
  if (typeof parsed.intentLoopBackup !== "number")
    throw badLine(
      1,
      "opens JSON that is not a backup. Give a list, or the output of `export --json`."
    );
  if (parsed.intentLoopBackup > BACKUP_FORMAT)
    throw badFile("This backup was written by a newer Intent Loop. Upgrade to restore it.");
  const backup = orRefusal(() => validate(Backup, parsed, "The backup"));
  if (backup instanceof Refusal) throw new Refusal("bad_file", backup.message);
  const lists = [backup.rules, ...backup.tasks];
  const ids = lists.map(({ id }) => id);
  const unsound = lists.find((list3, at) => !hasSoundIds(list3) || ids.indexOf(list3.id) !== at);
  if (unsound)
    throw badFile(
      `The backup has repeated or misplaced ids, or amendments that form a circle, in ${unsound.id === "p" ? "its rules" : unsound.id}. Export it again.`
    );
  const tasks = new Set(ids);
  const isMissing = (holder) => is(TaskIdSchema, holder) && !tasks.has(holder);
  const rules = withoutHolders(backup.rules, isMissing, Date.now()).list;
  return { ...backup, rules: { ...rules, id: "p" } };
}

// src/cli/import/preview.ts
var QUOTED2 = { lines: 200, characters: 1e3 };
var ON_LOST_LINES = "If the file lost an item by a checkout or a merge, keep it: import without --sync, then export with --force.";
var named = (item) => `${item.id} ${wording(item)}`;
function revivalWarning(old, list3) {
  const successor = list3.items.find((item) => item.id === old.replacedBy && isLive(item));
  const beside = successor ? `, and ${successor.id} would hold beside it` : "";
  return `      This brings back ${old.id}, which was ${old.replacedBy ? `replaced by ${old.replacedBy}` : old.status}${beside}.`;
}
function previewAdditions({ name, list: list3, difference }) {
  if (difference.added.length) say(`To add to ${name}:`, "bold");
  for (const [at, { statement: statement2, replaces, revives }] of difference.added.entries()) {
    const { item, ticked, base: base2 } = statement2;
    if (item.context && item.context !== difference.added[at - 1]?.statement.item.context)
      say(`  In the context "${item.context}":`, "dim");
    const tick = canBeDone(item.kind) ? " [done]" : " [ticked, but added as in force; --kind goal would mark it done]";
    say(
      `${item.context ? "    " : "  "}${base2 ? "amendment, " : ""}${wording({ ...item, context: void 0 })}${ticked ? tick : ""}`
    );
    if (replaces) say(`      in place of ${named(replaces)}`, "dim");
    if (revives) say(revivalWarning(revives, list3), "red");
  }
}
function sayItems(heading2, items, style) {
  if (items.length) say(heading2, style);
  sayAll(items.map((item) => `  ${named(item)}`));
}
function previewSideEffects({ list: list3, difference }, after) {
  const moving = amendmentsToMove(list3, difference);
  sayItems("These amendments move to the new wording:", moving, "bold");
  const told = /* @__PURE__ */ new Set([
    ...moving,
    ...difference.gone,
    ...difference.added.map(({ replaces }) => replaces),
    ...difference.ticked.map(({ item }) => item)
  ]);
  const outcomes = new Map(after.items.map((item) => [item.id, item]));
  const changing = (test) => list3.items.filter((item) => test(item, outcomes.get(item.id)));
  const ending = changing((item, then) => !told.has(item) && isLive(item) && !isLive(then));
  sayItems("These amendments end with the item that they amend:", ending, "red");
  const reopening = changing(
    (item, then) => !told.has(item) && item.status === "done" && then.status === "open"
  );
  sayItems("These are amended, so they are no longer done:", reopening, "bold");
  const overruled = changing(
    (item, then) => pendingChanges(then).length < pendingChanges(item).length
  );
  sayItems("This settles the unconfirmed changes to:", overruled, "red");
}
function previewStaying({ name, list: list3, difference }) {
  const { endedHere, released, unsure, otherReason, kept, marks } = difference;
  const ended = "These are still in the file, but were ended here. They stay ended:";
  sayItems(ended, [...endedHere.values()], "bold");
  for (const item of released) {
    const others = item.sources?.filter((mark) => !marks.includes(mark)) ?? [];
    const path = list3.files?.find(({ id }) => others.includes(id))?.path ?? "another file";
    const reason = others.includes(OWN) ? "you had it before the file did" : `${path} has it`;
    say(`No longer in this file, but it stays, since ${reason}: ${named(item)}`);
  }
  for (const statement2 of otherReason) {
    const inFile = statement2.item.why ? `the reason "${statement2.item.why}"` : "no reason";
    say(`The file gives ${inFile}, but this stays as it is: ${named(kept.get(statement2))}`);
  }
  const older = `An older release did not note which file these came from. They are not in this one, and stay in ${name}:`;
  sayItems(older, unsure, "red");
  if (unsure.length) say("If they are out of date, end them with `intent-loop drop ID...`.", "dim");
}
function previewRoom({ items }) {
  const { summary } = renderItems(items, SPELLED_OUT.rules);
  const fitting2 = summary.lines.length;
  if (fitting2 >= summary.total) return;
  say(
    `A snapshot holds at most ${fitting2} of these ${summary.total} items. The model is told only the count of the rest.`,
    "red"
  );
  say("Fixed rules that are this many do better in AGENTS.md.", "dim");
}
function previewBatch(batch, source, actor) {
  const { name, list: list3, difference } = batch;
  const after = applyDifference(list3, difference, source, actor);
  previewAdditions(batch);
  const stays = `These came from this file and are no longer in it. They stay in force in ${name}, unless you add --sync:`;
  if (source.mirrors) sayItems(`To drop from ${name}:`, difference.gone, "bold");
  else sayItems(stays, difference.gone, "red");
  sayAll(difference.ticked.map(({ item, status }) => `To mark as ${status}: ${named(item)}`));
  previewSideEffects(batch, after);
  previewStaying(batch);
  if (difference.added.length) previewRoom(after);
  const fresh = difference.added.map(({ statement: statement2 }) => statement2.item);
  for (const warning of maskingWarnings(fresh.filter(({ exact }) => !exact).flatMap(textsOf)))
    say(warning.replace(" was stored", " would be stored"), "dim");
}
function previewLeftOut(leftOut) {
  if (leftOut.length) say("Left out:", "bold");
  for (const { text: text2, lines, reason } of leftOut) {
    const where = lines.length > 1 ? `Lines ${lines[0]}-${lines.at(-1)}` : `Line ${lines[0]}`;
    const quoted2 = (reason ? [text2] : text2.split("\n")).map(
      (line) => shorten(mask(fold(line.slice(0, 4e3))), QUOTED2.characters)
    );
    say(`  ${where}${reason ? `, as ${reason}` : ""}:`, reason ? "red" : "dim");
    for (const line of quoted2.slice(0, QUOTED2.lines)) say(`    ${line}`, "dim");
    if (quoted2.length > QUOTED2.lines)
      say(`    and ${plural(quoted2.length - QUOTED2.lines, "more line")}`, "dim");
  }
}

// src/cli/export/overwrite.ts
var OWN_HEADING = new RegExp(`^## (?:${RULES_HEADING}|Task: .*)$`);
var isOwnHeading = (line) => OWN_HEADING.test(line.trimEnd());
var isForeign = ({ text: text2 }) => text2.split("\n").some((line) => !isOwnHeading(line));
function examine2(workspace, file, options) {
  const { rules, tasks } = workspace.contents();
  const sharing = listsSharing(workspace, [rules, ...tasks], file);
  const kind = sharing[0] && noteOn(sharing[0], sourceOf(workspace, file))?.kind;
  const block2 = readBlock(file, kind);
  if (!block2) return void 0;
  const unread = block2.leftOut.filter(isForeign);
  return { ...compare(workspace, sharing, file, block2, options), unread };
}
function checkOverwrite(workspace, file, written, options) {
  const found = orRefusal(() => examine2(workspace, file, options));
  if (found instanceof Refusal && !options.force) {
    const advice = `Put that right in ${file}, or add --force to overwrite its block unread.`;
    throw new Refusal(found.code, found.message, advice);
  }
  if (!found || found instanceof Refusal) return [];
  const { batches, added, gone, ticked, unread, sync } = found;
  const changes = [
    ...added.map(({ line, item }) => `Line ${line} is new: ${wording(item)}`),
    ...gone.map((item) => `Taken out of the file: ${named(item)}`),
    ...ticked.map((item) => `Its box has changed: ${named(item)}`)
  ];
  if ((changes.length || unread.length) && !options.force) {
    say(`In the block of ${file}:`, "bold");
    sayAll(changes.map((change) => `  ${change}`));
    sayAll(unread.map(({ lines }) => `  Line ${lines[0]} cannot become an item.`));
    throw new Refusal(
      "mismatch",
      `${file} has changes that were not taken in here, so it was left as it is.`,
      changes.length ? `Run \`${sync}\`, then export again.` : "",
      unread.length ? "Move what cannot become an item out of the block." : "",
      "Or add --force to overwrite them."
    );
  }
  const leaving = batches.flatMap(({ list: list3, difference }) => {
    const isWritten = written.some(({ id }) => id === list3.id);
    const kept = isWritten ? difference.otherReason : difference.kept.keys();
    return [...difference.endedHere.keys(), ...kept];
  });
  return [...leaving, ...added].map(({ item }) => wording(item));
}
function requireNoExport(file) {
  const block2 = blockOf(file);
  if (!new TextDecoder().decode(block2?.bytes).split("\n").some(isOwnHeading)) return;
  throw new Refusal(
    "exists",
    `The block of ${file} holds exported items, and was left as it is.`,
    "Choose another file, or add --force to lose them."
  );
}

// src/cli/export/pull-request.ts
function toPullRequest(task, rules, checks) {
  const checkLine = (check3) => `- ${checkHeading(showCheck(check3))}: **${check3.result}**. ${escapeMarkdown(check3.note)}`;
  const style = {
    // The agent's word ticks no box.
    box: ({ kind, status }) => !isWork(kind) ? "" : status === "accepted" ? "[x] " : "[ ] ",
    notes({ id, status }) {
      const { run, claim } = checks.get(id) ?? {};
      const done = status === "done" ? ["- Marked done, and not yet accepted"] : [];
      return [...done, ...[run, claim].filter((check3) => !!check3).map(checkLine)];
    }
  };
  const byId = new Map(task.items.map((item) => [item.id, item]));
  const isAboutWork = (item) => byId.has(item.amends) ? isAboutWork(byId.get(item.amends)) : isWork(item.kind);
  const isAccepted = (item) => item.basis === "user" && item.status === "accepted";
  const sections = {
    "Goals and criteria": task.items.filter(
      (item) => isAboutWork(item) && (isInForce(item) || isAccepted(item))
    ),
    Constraints: task.items.filter(
      (item) => !isAboutWork(item) && isInForce(item) && item.kind !== "question"
    ),
    "Project rules": rules.items.filter(isInForce)
  };
  const parts = Object.entries(sections).filter(([, items]) => items.length).map(([heading2, items]) => `### ${heading2}

${bullets(items, style).join("\n")}
`);
  return [`## ${escapeMarkdown(task.title)}
`, ...parts].join("\n");
}

// src/cli/save.ts
function replaceFile(given, content) {
  const found = bestEffort(() => stat(given));
  const file = found?.isFile() ? realPath(given) : given;
  const temporary = `${file}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    if (found && !found.isFile()) {
      writeFileSync(file, content);
      return;
    }
    writeFileSync(temporary, content, { mode: OWNER_ONLY.file, flag: "wx", flush: true });
    if (found && process.platform !== "win32") chmodSync(temporary, found.mode);
    retry(() => renameSync(temporary, file));
  } catch (error2) {
    bestEffort(() => removeFile(temporary));
    throw new Refusal(
      "not_saved",
      `${given} could not be written (${codeOf(error2)}), and is as it was.`,
      "Give a file name in a folder that you can write to, on a disk with room."
    );
  }
}
function saveFile(file, content, force, signature) {
  const found = stat(file);
  const isOurs2 = () => !!signature && readFileSync(file, "utf8").startsWith(signature);
  if (found?.isFile() && found.size > 0 && !force && !isOurs2()) {
    throw new Refusal(
      "exists",
      `${file} exists and was left as it is.`,
      "Choose another name, or add --force to lose what it holds now."
    );
  }
  replaceFile(file, content);
}

// src/cli/commands/export.ts
var NOTHING = "Nothing is in force in this project, so there is nothing to export. `intent-loop show` says how to begin.";
function deliver(markdown, { into, out, force }) {
  if (into) replaceFile(into, withBlock(into, markdown));
  else if (out) saveFile(out, markdown, !!force);
  if (into || out) {
    say(`Wrote ${into ?? out}.`);
    return;
  }
  const isAppending = bestEffort(() => fstatSync(1).isFile() && fstatSync(1).size > 0);
  say(`${isAppending ? "\n\n" : ""}${markdown.trimEnd()}`);
}
function exportPullRequest(workspace, options) {
  const task = workspace.currentTask(options.task);
  if (!task) throw new Refusal("no_task", "No task is open here. Name a closed one with --task.");
  if (options.into && !options.force) requireNoExport(options.into);
  const rules = readRules(workspace.here);
  deliver(toPullRequest(task, rules, new Work(workspace).checksOf(task, rules)), options);
}
function exportBackup({ rules, tasks }, options) {
  const backup = toBackup(rules, tasks, !options.project && !options.task);
  if (options.out) deliver(toJson(backup), options);
  else sayJson(backup);
}
function exportMarkdown(workspace, contents, options) {
  const { rules, tasks, problems } = contents;
  const markdown = toMarkdown(rules, tasks);
  const file = options.into ?? options.out;
  if (file && problems.length && stat(file)) {
    const refusal = `${file} was left as it is, since a sync would drop what cannot be read here.`;
    throw new Refusal("damaged", refusal, ...problems);
  }
  const isEmptied = file && stat(file) && (options.into || options.force);
  if (!markdown && !isEmptied) {
    complain(NOTHING);
    return;
  }
  const written = [rules, ...tasks];
  const lost = options.into ? checkOverwrite(workspace, options.into, written, options) : [];
  deliver(markdown || (options.into ? "" : `## ${RULES_HEADING}
`), options);
  if (lost.length) say("No longer in it:", "bold");
  sayAll(lost.map((line) => `  ${line}`));
  if (!file || !stat(file)?.isFile()) return;
  const note = () => {
    const source = sourceOf(workspace, file, { block: !!options.into || void 0 });
    const outside = options.into ? bestEffort(() => readBlock(file)?.outside) : void 0;
    const all = workspace.contents();
    noteExport(workspace.writer(), [all.rules, ...all.tasks], written, { ...source, outside });
  };
  sayAll(warningFrom("A later --sync may not drop these items.", note), "dim");
}
var exportFile = {
  name: "export",
  usage: "[--project | --task ID] [--json | --pr] [--out FILE | --into FILE]",
  summary: "Write what is in force as Markdown, a pull request's text, or a JSON backup",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    json: "A backup, with ended items, guesses and closed tasks",
    pr: "One task's goals, criteria, constraints and checks, for a pull request",
    "out FILE": "Write to this file instead of printing",
    "into FILE": "Rewrite one marked block of this file, such as AGENTS.md, and nothing else in it",
    force: "Replace the file if it exists, or a block with changes that were not synced",
    ...WHERE_FLAGS
  },
  example: "export --project --into AGENTS.md",
  run(_, options) {
    for (const pair of ["project task", "project pr", "json pr", "json into", "out into"])
      atMostOne(options, ...pair.split(" "));
    if (options.out?.endsWith(".json") && !options.json)
      throw misuse("Add --json to write a backup, or give the Markdown a name that ends in .md.");
    const workspace = new Workspace(options);
    if (options.pr) return exportPullRequest(workspace, options);
    const contents = workspace.contents(options.task);
    const tasks = contents.tasks.filter(
      (task) => !options.project && (options.json || options.task || task.status === "open")
    );
    if (options.json) exportBackup({ ...contents, tasks }, options);
    else exportMarkdown(workspace, { ...contents, tasks }, options);
    return reportProblems(contents);
  }
};

// src/operations/erase/find-leftovers.ts
var NAMED = 10;
var LARGEST_SEARCHED_BYTES = 2e8;
function copiesInItems(here, isCopy) {
  const { rules, tasks, problems } = readContents(here);
  const items = [rules, ...tasks].flatMap((list3) => list3.items);
  const holdsCopy = ({ title, history = [], checks = [] }) => {
    const texts = [title, ...history.map((old) => old.title), ...checks.map(({ note }) => note)];
    return texts.some((text2) => text2 && isCopy(text2));
  };
  const ids = [
    ...idsOf(items.filter((item) => textsIn(item).some(isCopy))),
    ...idsOf(tasks.filter(holdsCopy))
  ];
  const warnings = problems.map((problem2) => `Not searched for copies. ${problem2}`);
  const named2 = firstFew(ids, NAMED);
  if (named2)
    warnings.push(`The same words are also in ${named2}. Forget those too if they must go.`);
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
function copiesOfCommand(here, command2) {
  const { rules, tasks } = readContents(here);
  const ids = idsOf(
    [rules, ...tasks].flatMap(({ items }) => items).filter((item) => item.command === command2)
  );
  if (!ids.length) return [];
  return [
    `The same command is still on ${ids.join(", ")}. \`intent-loop check --unset ID\` erases it there.`
  ];
}

// src/operations/erase/erase.ts
var isDiskFull = (error2) => isRefusal(error2, "not_saved") && ["ENOSPC", "EDQUOT"].includes(codeOf(error2.cause ?? error2));
var folderOf2 = (here, list3) => isRule(list3) ? rulesFolder(here) : taskFolder(here, list3);
var setAsideFiles = (here, list3) => pathsIn(folderOf2(here, list3), OUR_NAMES.setAside);
function removeSetAside(here, list3) {
  return erasing(folderOf2(here, list3), () => {
    const files = setAsideFiles(here, list3);
    for (const file of files) removeFile(file);
    return files.length > 0;
  });
}
function overwrite(stored, value) {
  const { data, folder } = stored;
  const write2 = () => {
    while (!publish(data, folder, newestNumber(folder) + 1, encode(value, stored))) ;
  };
  erasing(folder, () => {
    if (bestEffort(() => write2() ?? true)) return purge(folder);
    prune(folder, Infinity);
    bestEffort(write2);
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
  const isGone = (link3) => link3.project === project && (!task || link3.task === task);
  const remaining = (periods) => {
    const [kept, last] = [periods.filter((period) => !isGone(period)), periods.at(-1)];
    if (!last || !isGone(last) || !kept.some((each) => each.project === project)) return kept;
    return [...kept, { ...last, task: void 0, carried: void 0 }];
  };
  const unlink = (state) => ({
    ...state,
    links: state.links?.filter((link3) => !isGone(link3)),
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
function withoutChecks(list3, ids) {
  const isGone = ({ id }) => ids.includes(id);
  if (![list3.checks, list3.runs].some((checks) => checks?.some(isGone))) return list3;
  const kept = (checks) => checks?.filter((each) => !isGone(each));
  return { ...list3, checks: kept(list3.checks), runs: kept(list3.runs) };
}
function eraseItem(writer, id, shown) {
  const { here } = writer;
  const folder = folderOf2(here, listIdOf(id));
  const edit = (list3) => {
    const gone = withEndedTwins(list3, id);
    if (shown !== void 0 && gone.some(({ text: text2 }) => comparable(text2) !== comparable(shown)))
      throw notAsShown(id, "item");
    if (!gone.length) return { list: list3, gone };
    const rest = withoutOldCommands(without(list3, gone, writer.at), gone);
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
function eraseTask(writer, id, shown) {
  const { here } = writer;
  const task = findTask(here, id);
  if (task && shown !== void 0 && task.title !== shown) throw notAsShown(id, "task");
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
  const words2 = task ? [task.title, ...texts] : [...texts];
  const warnings = findCopies(here, words2, (text2) => texts.has(text2));
  return { erased: [id, ...idsOf(items)], written: [written], warnings };
}
function erase(writer, id, shown) {
  const forGood = { ...writer, chat: void 0 };
  return OUR_NAMES.task.test(id) ? eraseTask(forGood, id, shown) : eraseItem(forGood, id, shown);
}

// src/operations/erase/wipe.ts
var SIGN_OF_A_LIST = '"items":[';
function empty(here) {
  const [newest, ...older] = taskIds(here);
  const rules = bestEffort(() => readRules(here)) ?? NO_RULES;
  if (newest) {
    overwrite(storedTask(here, newest), void 0);
    removeSetAside(here, newest);
  }
  for (const id of withProgress("Erasing tasks", older)) removeOurs(taskFolder(here, id));
  if (stat(rulesFolder(here)))
    overwrite(storedRules(here), { ...NO_RULES, next: rules.next, revision: rules.revision + 1 });
  removeSetAside(here, "p");
  removeOurs(recentFolder(here));
  removeOurs(standingFolder(here), [OUR_NAMES.marker]);
  removeFile(usesFile(here.data, here.project));
}
function wipeProject(here) {
  const { rules, tasks, problems } = readContents(here);
  if (problems.length) throw new Refusal("damaged", ...problems);
  requireCurrentPlugin(here.data);
  erasing(here.data, () => empty(here));
  unlinkChats(here);
  const texts = [rules, ...tasks].flatMap(({ items }) => items.map(({ text: text2 }) => text2));
  return copiesInFiles(here.data, [.../* @__PURE__ */ new Set([...texts, ...tasks.map(({ title }) => title)])]);
}
function wipeChats(data) {
  for (const chat of withProgress("Erasing links", chatIds(data))) {
    const stored = storedChat(data, chat);
    if (bestEffort(() => get(stored))?.paused) overwrite(stored, { paused: true });
    else removeOurs(stored.folder);
  }
}
function wipeLogs(data) {
  for (const file of withProgress("Erasing logs", pathsIn(logsFolder(data), OUR_NAMES.log))) {
    const log = bestEffort(() => readEntries(file)) ?? [];
    removeFile(file);
    if (recall(log).seen !== "/") bestEffort(() => appendEntry(file, { kind: "note", seen: OWED }));
  }
}
function wipeAll(data) {
  const opened = orRefusal(() => openStore(data));
  const isKeyLost = isRefusal(opened, "damaged");
  if (opened instanceof Refusal && !isKeyLost) throw opened;
  requireCurrentPlugin(data);
  erasing(data, () => {
    if (isKeyLost) {
      removeOurs(storeFolder(data));
      removeOurs(logsFolder(data), [OUR_NAMES.log]);
      removeFile(keyFile(data));
    } else {
      wipeChats(data);
      for (const project of projectIds(data)) {
        empty({ data, project });
        for (const name of ["owner", "home"])
          removeOurs(`${projectFolder({ data, project })}/${name}`);
      }
      for (const folder of pathsIn(projectsFolder(data), OUR_NAMES.restoring)) removeOurs(folder);
      removeOurs(placesFolder(data));
      wipeLogs(data);
    }
    removeOurs(markersFolder(data), [OUR_NAMES.marker]);
    removeOurs(usesFolder(data), [OUR_NAMES.log, OUR_NAMES.unfinishedLog]);
    removeOurs(logsFolder(data), [OUR_NAMES.unfinishedLog]);
    removeOurs(failuresFolder(data), [OUR_NAMES.failure]);
    for (const name of namesIn(data).filter((each) => OUR_NAMES.oldStore.test(each)))
      removeOldStore(`${data}/${name}`);
  });
  return copiesInFiles(data, [SIGN_OF_A_LIST]);
}

// src/cli/commands/forget.ts
var QUESTION = "Erase it for good?";
var OUT_OF_REACH = "Codex's own transcripts, your exports and your backups are not touched.";
function preview({ here }, id) {
  const list3 = orRefusal(() => readList(here, listIdOf(id)));
  if (isRefusal(list3, "not_found")) return { lines: setAsideFiles(here, id), words: "" };
  if (list3 instanceof Refusal) throw list3;
  if (id === list3.id) {
    const task = list3;
    const line = `task ${taskName(task)} with ${plural(task.items.length, "item")}`;
    return { lines: [line], words: task.title };
  }
  const items = withEndedTwins(list3, id);
  return { lines: items.map(itemLine), words: items[0]?.text ?? "" };
}
function sayErased(what, warnings) {
  say(`Erased${what}. ${OUT_OF_REACH}`);
  sayAll(warnings, "bold");
}
function forgetOne(id, options) {
  const workspace = new Workspace(options);
  const { lines, words: words2 } = preview(workspace, id);
  sayAll(lines.map((line) => `To erase: ${line}`));
  if (lines.length) requireYes(QUESTION, options);
  const { erased, warnings } = erase(workspace.writer(), id, words2);
  sayErased(` ${id === listIdOf(id) ? id : erased.join(", ")}`, warnings);
}
function forgetProject(options) {
  const workspace = new Workspace(options);
  say(`To erase: ${sizeOf(workspace.contents())} of this project, with their history`);
  requireYes(QUESTION, options);
  sayErased("", wipeProject(workspace.here));
}
function forgetAll(options) {
  const data = dataOf(options);
  if (isUnused(data)) throw new Refusal("not_found", `There is no Intent Loop data in ${data}.`);
  const opened = orRefusal(() => openStore(data));
  if (isRefusal(opened, "not_ours")) throw opened;
  say(`To erase: the rules, tasks, links and logs of every project, in ${data}`);
  requireYes(QUESTION, options);
  const remains = "Only the key, the settings, pauses and the last ids given out remain";
  sayErased(`. ${remains}`, wipeAll(data));
}
var forget = {
  name: "forget",
  usage: "ID | --project | --all",
  count: [0, 1],
  summary: "Erase an item, a task or everything from disk",
  details: "It asks first. To withdraw an item and keep its history, use drop.",
  flags: {
    project: "Every rule and task of this project",
    all: "Everything, in every project",
    ...YES_FLAG,
    ...WHERE_FLAGS
  },
  example: "forget t1.4",
  run([id], options) {
    if ([id, options.project, options.all].filter(Boolean).length !== 1)
      throw misuse("Give one of: an item or task id, --project, --all.");
    if (id) forgetOne(validate(TaskOrItemIdSchema, id, "The id"), options);
    else if (options.project) forgetProject(options);
    else forgetAll(options);
  }
};

// src/operations/project/restore-backup.ts
function restoreProject(store, here, rules, given) {
  const restored = { ...here, project: newProjectId() };
  const staged = { ...here, project: `${restored.project}.tmp` };
  const tasks = given.map((task) => ({ ...task, worktree: here.worktree }));
  const closed = tasks.filter(({ status }) => status === "closed").map(({ id }) => id);
  try {
    set(storedRules(staged), { ...rules, closed });
    for (const task of withProgress("Restoring tasks", tasks))
      set(storedTask(staged, task.id), task);
    renameSync(projectFolder(staged), projectFolder(restored));
    claimFolder(store, restored, true);
  } catch (error2) {
    for (const project of [staged, restored]) bestEffort(() => removeOurs(projectFolder(project)));
    throw error2 instanceof Refusal ? error2 : notSaved(store.data, error2);
  }
  noteOldUses(restored, tasks);
  for (const task of tasks) markStanding(restored, task.id, task);
}

// src/cli/commands/import.ts
var FILE_LIMIT = { listCharacters: 4e6, bytes: 2e8 };
function readFile(file) {
  if (file === "-") return decodeText(readFileSync(0));
  const found = stat(file);
  if (!found?.isFile())
    throw new Refusal(
      "bad_file",
      `${file} is not a file. Give the path of a list or a backup, or - to read a pipe.`
    );
  if (found.size > FILE_LIMIT.bytes)
    throw badFile(`${file} is too large: the limit is ${FILE_LIMIT.bytes} bytes.`);
  return decodeText(readFileSync(file));
}
function importList({ text: text2, guessedAt }, file, options) {
  const most = FILE_LIMIT.listCharacters;
  if (text2.length > most)
    throw badLine(
      lineAt(text2, most),
      `is past the limit of ${most} characters, so the list is too large. Split the file.`
    );
  const kind = kindOf(options) ?? "constraint";
  const { statements, leftOut, outside } = options.block ? requireBlock(file, kind, !!options.exact) : { ...readDocument(text2, kind, !!options.exact), outside: void 0 };
  const workspace = new Workspace(options);
  const isPipe = file === "-";
  const reading2 = {
    all: !!(options.project || options.task || options.new) || void 0,
    block: !!options.block || void 0,
    kind: kindOf(options)
  };
  const source = {
    ...!isPipe && sourceOf(workspace, file, reading2),
    mirrors: !!options.sync,
    outside
  };
  const fallback = `Imported from ${isPipe ? "a list" : basename(file)}`;
  const batches = plan(workspace, statements, source, options, fallback);
  const differences = batches.map(({ difference }) => difference);
  const additions = differences.flatMap(({ added: added2 }) => added2);
  for (const batch of batches) previewBatch(batch, source, workspace.writer());
  if (batches.some(({ list: list3, difference }) => list3.id === "p" && difference.added.length))
    sayAll(warningOnReach(workspace.here), "red");
  const endedHere = differences.flatMap((difference) => [...difference.endedHere]).length;
  const known = statements.length - additions.length - endedHere;
  if (known) say(`Already there, or repeated: ${plural(known, "item")}.`);
  previewLeftOut(leftOut);
  const guess = "is not UTF-8, and was read as Windows-1252. Check the accents above.";
  if (guessedAt) say(`Line ${guessedAt} ${guess}`, "red");
  if (!statements.length && !leftOut.some(({ reason }) => reason) && !options.sync) {
    throw new Refusal(
      "bad_file",
      `${file} holds no list items or prose.`,
      'Put one statement on each line, starting with "- ".'
    );
  }
  const reworded = additions.filter(({ replaces }) => replaces).length;
  const added = plural(additions.length - reworded, "item");
  const changed = reworded + differences.flatMap(({ ticked }) => ticked).length;
  const dropped = source.mirrors ? differences.flatMap(({ gone }) => gone).length : 0;
  const more = changed + dropped > 0;
  const isChange = additions.length > 0 || more;
  const question = `Add ${added}${more ? `, change ${changed} and drop ${dropped}` : ""}?`;
  if (dropped) say(ON_LOST_LINES, "dim");
  if (isChange) requireYes(question, options);
  if (isChange || batches.length)
    importAll(new Workspace(options, "create").writer(), batches, source);
  if (isChange) say(`Added ${added}${more ? `, changed ${changed} and dropped ${dropped}` : ""}.`);
  else say(source.mirrors ? "Nothing to change." : "Nothing to add.");
}
function stopSharing(file, options) {
  const workspace = new Workspace(options);
  const source = sourceOf(workspace, file);
  const { rules, tasks } = workspace.contents();
  const lists = [rules, ...tasks];
  if (!lists.some((list3) => noteOn(list3, source))) return false;
  say(`${file} is gone. Its items stay, and are no longer kept in step with it.`);
  requireYes("Forget this file?", options);
  noteExport(workspace.writer(), lists, [], source);
  say(`Forgot ${file}.`);
  return true;
}
function importBackup(text2, options) {
  const { rules, tasks } = fromBackup(text2);
  if (options.task || options.new || options.kind || options.sync) {
    throw misuse("A backup is restored whole. Leave out --task, --new, --kind and --sync.");
  }
  const requireEmpty = () => {
    if (!holdsData(new Workspace(options).contents())) return;
    throw new Refusal(
      "has_data",
      "This project already has rules or tasks, so the backup was not restored.",
      "Import a Markdown export instead, or first erase them with `intent-loop forget --project`."
    );
  };
  requireEmpty();
  const lists = tasks.map(({ id, title, items }) => ({ name: `task ${id}: ${title}`, items }));
  if (rules.items.length) lists.unshift({ name: "project rules", items: rules.items });
  for (const { name, items } of lists) {
    say(`To restore, with history, ${name}`, "bold");
    sayAll(items.map((item) => `  ${itemLine(item)}`));
  }
  requireYes("Restore this backup?", options);
  requireEmpty();
  const { store, here } = new Workspace(options, "create");
  restoreProject(store, here, rules, tasks);
  say(`Restored ${sizeOf({ rules, tasks })}.`);
}
var importFile = {
  name: "import",
  usage: "[--project] [--sync] [--yes] FILE",
  count: [1, 1],
  summary: "Add the statements of a Markdown or text file, or restore a JSON backup",
  details: "It shows what it will do, then asks. Without a flag, the headings of an export say where items go.",
  flags: {
    project: "All as rules for every chat in the project",
    ...TARGET_FLAGS,
    sync: "Also change and drop the items that came from this file, so that they match it",
    block: "Read only the marked block that `export --into` writes",
    "kind KIND": "The kind of items that have no label (default: constraint)",
    ...EXACT_FLAG,
    ...YES_FLAG,
    "dir DIR": "Import into the project of this folder (default: the current one)",
    ...DATA_FLAG
  },
  example: "import --sync team-rules.md",
  run([file = ""], options) {
    atMostOne(options, "project", "task", "new");
    if (options.block && file === "-") throw misuse("--block needs a file.");
    if (options.sync && file === "-")
      throw misuse("--sync needs a file, by whose name it knows the items that came from it.");
    if (options.sync && !stat(file) && stopSharing(file, options)) return;
    const decoded = readFile(file);
    if (looksLikeJson(decoded.text)) importBackup(decoded.text, options);
    else importList(decoded, file, options);
  }
};

// src/cli/codex/staging.ts
var MARKETPLACE_FILE = ".agents/plugins/marketplace.json";
var PLUGIN_FOLDER = `./plugins/${NAME}`;
var MARKETPLACE = {
  name: NAME,
  interface: { displayName: "Intent Loop" },
  plugins: [
    {
      name: NAME,
      source: { source: "local", path: PLUGIN_FOLDER },
      policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
      category: "Productivity"
    }
  ]
};
var stagingFolder = () => join(codexHome(), "intent-loop-marketplace");
function stage(edition, data) {
  const source = shippedPlugin();
  const sums = expectedSums();
  for (const [file, sum] of sums) {
    if (sumIn(source, file) === sum) continue;
    const problem2 = `${join(source, file)} does not match the package's checksums.`;
    throw new Refusal("mismatch", problem2, "Get a fresh copy of the package.");
  }
  const put = (file, content) => {
    mkdirSync(dirname(join(stagingFolder(), file)), { recursive: true });
    writeFileSync(join(stagingFolder(), file), content);
  };
  put(MARKETPLACE_FILE, toJson(MARKETPLACE));
  for (const [file] of sums) put(join(PLUGIN_FOLDER, file), readFileSync(join(source, file)));
  for (const [file, config3] of Object.entries(launchFiles(edition, data)))
    put(join(PLUGIN_FOLDER, file), toJson(config3));
}
function stagedFiles() {
  const files = [...expectedSums().keys(), HOOKS_FILE, SERVER_FILE];
  const inPlugin = files.map((file) => join(stagingFolder(), PLUGIN_FOLDER, file));
  return [join(stagingFolder(), MARKETPLACE_FILE), ...inPlugin];
}
function unstage(files) {
  for (const file of files) {
    removeFile(file);
    for (let folder = dirname(file); folder.startsWith(stagingFolder()); folder = dirname(folder))
      bestEffort(() => rmdirSync(folder));
  }
}

// src/cli/commands/install.ts
function requireProgram(program) {
  const version = versionOf(program);
  if (isAtLeast(version, LEAST[program])) return;
  const found = version ? `${program} ${version} is too old` : `${program} is not on your PATH`;
  throw new Refusal(
    "no_program",
    `${found}. Install ${program} ${LEAST[program]} or later and try again. Nothing was changed.`
  );
}
function chooseLaunchConfig(installed, options) {
  const wanted = options.runtime ?? installed?.runtime ?? "node";
  const runtime = validate(picklist(RUNTIMES), wanted, "--runtime");
  requireProgram("codex");
  requireProgram(runtime);
  if (options["no-pin"]) return { runtime };
  if (options.pin || installed?.pinned) return { runtime, pinned: pathToPin(runtime) };
  const lack = desktopProblem(runtime);
  const pinned = lack && bestEffort(() => pathToPin(runtime));
  if (!pinned) return { runtime };
  if (installed || !hasTerminal()) return { runtime, hint: `${lack}. ${PIN_ADVICE}` };
  return ask(`${lack}. Have the plugin run ${pinned}?`) ? { runtime, pinned } : { runtime };
}
function upgradeNews(plugin) {
  const sums = expectedSums();
  const files = HOOKS.map(({ name }) => `dist/hooks/${name}.mjs`);
  const changed = files.filter((file) => bestEffort(() => sha256(join(plugin, file))) !== sums.get(file)).map((file) => basename(file));
  return [
    changed.length ? `Hook files that changed since ${basename(plugin)}: ${changed.join(", ")}.` : "No hook file has changed.",
    "Quit every running Codex, its background server too, then resume your chats. They get all their items back."
  ];
}
function settleTracking(data) {
  if (hasTerminal() && bestEffort(() => !isSet(data, "track"))) {
    const isAlways = ask("Track your lasting requirements in every chat, without being asked to?");
    openStore(data);
    changeSetting(data, "track", isAlways ? "always" : "asked");
  }
  if (bestEffort(() => readSettings(data).track) === "always") return;
  say(
    "Codex tracks a task when you ask it to. To have it do so unasked: intent-loop config track always"
  );
}
var install = {
  name: "install",
  usage: "[--runtime node|deno] [--pin | --no-pin]",
  summary: "Install or upgrade the plugin in Codex",
  details: "Your data is kept. It never trusts the hooks for you: you review them in Codex with /hooks.",
  flags: {
    "runtime NAME": "node, or deno to have the runtime forbid network, subprocesses and outside writes (default: as installed, else node)",
    pin: "Name the runtime by its full path, for a Codex that is started from the desktop",
    "no-pin": "Find the runtime on PATH again"
  },
  example: "install --runtime deno",
  run(_, options) {
    atMostOne(options, "pin", "no-pin");
    const current = installedPlugins().at(-1);
    const config3 = chooseLaunchConfig(current ? launchConfigOf(current) : void 0, options);
    const data = dataUnder(codexHome());
    if (config3.runtime === "deno" && data.includes(",")) {
      throw new Refusal(
        "bad_path",
        `Deno cannot confine writes to ${data}, as the path has a comma.`,
        "Use --runtime node, or another CODEX_HOME."
      );
    }
    const news = current ? upgradeNews(current) : [];
    stage(config3, data);
    removeMarketplace();
    codex(["plugin", "marketplace", "add", "."], stagingFolder());
    codex(["plugin", "add", PLUGIN_ID]);
    const problems = maintain(data).map((problem2) => `Some data is not upgraded yet. ${problem2}`);
    const program = config3.pinned ?? (config3.runtime === "node" ? "Node" : "Deno");
    say(`Installed Intent Loop ${"0.3.0"} for ${program}. Its data is kept in ${data}.`);
    say("`intent-loop audit` shows what each hook reads and writes, and where its file is.");
    settleTracking(data);
    sayAll([...problems, ...config3.hint ? [config3.hint] : [], ...news]);
    say(
      "Next: start Codex and review the six hooks in /hooks. Nothing is restored until you trust them.",
      "bold"
    );
  }
};
var uninstall = {
  name: "uninstall",
  usage: "",
  summary: "Remove the plugin from Codex, keeping your data",
  flags: {},
  example: "uninstall",
  run() {
    const wasInstalled = installedPlugins().length > 0;
    const staged = stagedFiles();
    if (wasInstalled) codex(["plugin", "remove", PLUGIN_ID]);
    const wasListed = !!stat(codexHome()) && removeMarketplace();
    unstage(staged);
    if (wasInstalled || wasListed) say("Removed Intent Loop from Codex.");
    else say("Intent Loop is not installed in Codex.");
    const data = dataUnder(codexHome());
    if (stat(data)) say(`Its data folder is kept. To be rid of that too, delete ${data}.`);
  }
};

// src/core/standing/promote.ts
function toPromote(ids, tasks) {
  const found = ids.map((id) => {
    if (isRule(id)) {
      const advice = "If it is pending, the user confirms it with `intent-loop confirm`.";
      throw new Refusal("bad_arguments", `${id} is a project rule already.`, advice);
    }
    const task = findSaid(tasks, id)?.task ?? NO_RULES;
    const item = rootOf(task, findItem(task, id));
    if (!isLive(item)) {
      const successor = item.replacedBy ? ` by ${item.replacedBy}` : "";
      throw new Refusal(
        "bad_status",
        `${item.id} is ${item.status}${successor}, so it cannot become a rule.`
      );
    }
    if (item.basis !== "user") {
      const message = `${item.id} is not in the user's words, so it cannot become a rule.`;
      throw new Refusal("needs_user", message, "They can confirm it first.");
    }
    return { item, task };
  });
  return found.filter(({ item }, at) => found.findIndex((said) => said.item === item) === at);
}
function addAsRules(rules, promoted, actor) {
  const ruleOf = /* @__PURE__ */ new Map();
  let list3 = rules;
  for (const item of promoted.flatMap((said) => withAmendments(said.task, said.item))) {
    const { text: text2, kind, context, why, exact, command: command2 } = item;
    const amends = ruleOf.get(item.amends);
    const rule = { text: text2, kind, context, why, exact, command: command2, amends, basis: "user" };
    const added = record2(list3, [rule], actor);
    list3 = added.list;
    ruleOf.set(item.id, added.ids[0]);
  }
  return { list: list3, ruleOf };
}
function withPromotedTwins(promoted, tasks) {
  const ids = promoted.flatMap(({ item }) => [item, ...twinsOf(item, tasks)].map(({ id }) => id));
  return [...new Set(ids)].flatMap((id) => findSaid(tasks, id) ?? []);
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
  const warnings = [...warningOnReach(writer.here), ...warningOnUnshown(added.after, rules)];
  return { rules, written: [added, ...ended], warnings };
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

// src/cli/commands/promote.ts
var linesOf = ({ task, item }) => withAmendments(task, item).map(itemLine);
function askAbout(standing, options) {
  if (!options.yes && hasTerminal()) {
    complain("y: a rule for every chat. n: only for its task. Enter: leave it standing.");
    return standing.map((said) => askOrSkip(linesOf(said).join("\n  ")));
  }
  sayAll(standing.flatMap(linesOf));
  requireYes("Make these rules?", options);
  return standing.map(() => true);
}
var promote = {
  name: "promote",
  usage: "[ID...]",
  count: [0, Number.POSITIVE_INFINITY],
  summary: "Make items into rules for every chat, with their amendments",
  details: "Without ids, it asks about each standing item: what you said about the whole repository.",
  flags: { ...YES_FLAG, ...WHERE_FLAGS },
  example: "promote t1.2",
  run(given, options) {
    const workspace = new Workspace(options);
    const ids = checkIds(given);
    const { said, problems } = ids.length ? { said: toPromote(ids, tasksNamed(workspace.here, ids)), problems: [] } : readStanding(workspace.here);
    for (const problem2 of problems) complain(`Left out: ${problem2}`);
    if (!said.length) return say("No item is standing. To promote another item, give its id.");
    const answers = ids.length ? said.map(() => true) : askAbout(said, options);
    const answered = (answer) => {
      const chosen = idsOf(said.filter((_, at) => answers[at] === answer).map(({ item }) => item));
      return toPromote(chosen, tasksNamed(workspace.here, chosen));
    };
    const [yes, no] = [answered(true), answered(false)];
    const { rules, warnings } = promoteItems(workspace.writer(), yes);
    noteAnswer(workspace.writer(), no, "declined");
    sayAll(rules.map((rule) => `Now a rule: ${itemLine(rule)}`));
    sayAll(no.map(({ item }) => `Only for its task: ${itemLine(item)}`));
    if (!yes.length && !no.length) say("Nothing was changed.");
    sayAll(warnings, "dim");
  }
};

// src/operations/project/relink.ts
var realPart = (path) => stat(path) || path === dirname(path) ? realpathSync.native(path) : join(realPart(dirname(path)), basename(path));
function projectsOnceAt(store, path) {
  const { data, key } = store;
  const wasThere = (project) => !!bestEffort(() => get(storedOwner({ data, project })))?.seen.some(
    (sighting) => sighting.path === hmac(key, path)
  );
  const ids = [...projectIds(data).filter(wasThere), projectNamed(store, path)];
  return [...new Set(ids)].filter((project) => holdsData(readContents({ data, project })));
}
function findMove(store, here, path) {
  const present2 = stat(path)?.isDirectory() ? findProject(store, path) : void 0;
  const isTop = present2?.repository?.root === realPart(path) || !!present2?.repository?.name;
  if (present2 && isTop && present2.project !== here.project && holdsData(readContents(present2)))
    return { moved: { ...here, project: present2.project }, emptied: path };
  const paths = [.../* @__PURE__ */ new Set([join(realPart(dirname(path)), basename(path)), realPart(path)])];
  const former = [...new Set(paths.flatMap((each) => projectsOnceAt(store, each)))];
  const others = former.filter((project) => project !== here.project);
  if (!others.length && paths.every((each) => each === here.repository?.root)) {
    const advice2 = "Give the path that it had before it moved.";
    throw new Refusal("bad_arguments", "That is this project's own folder.", advice2);
  }
  const wasGivenAway = paths.some((each) => pointerOf(store, hmac(store.key, each)));
  if (former.includes(here.project)) return { moved: here };
  if (!others.length && wasGivenAway && holdsData(readContents(here))) return { moved: here };
  if (others.length > 1) {
    throw new Refusal(
      "ambiguous",
      `Several projects have been at ${path}: ${others.join(", ")}. Nothing was changed.`,
      "Look at each with `intent-loop show --project-id ID`, then run `intent-loop relink ID`."
    );
  }
  if (others[0]) return { moved: { ...here, project: others[0] } };
  const advice = "Give the path that the repository's top folder had before it moved.";
  throw new Refusal("not_found", `Nothing is stored for ${path}.`, advice);
}
function planRelink(store, here, from) {
  const byId = OUR_NAMES.hash.test(from) && { ...here, project: from };
  const move = byId && holdsData(readContents(byId)) ? { moved: byId } : findMove(store, here, from);
  if (move.moved.project === here.project || !holdsData(readContents(here))) return move;
  throw new Refusal(
    "has_data",
    `${here.repository?.root} already has rules or tasks, so nothing was changed.`,
    "Export what you need, erase it with `intent-loop forget --project`, then relink."
  );
}
function relink(store, moved) {
  const { data, project } = moved;
  claimFolder(store, moved, true);
  const own = Object.values(hashedNames(store.key, moved.repository));
  const names = [...placeHashes(data), project];
  const isOld = (hash) => !own.includes(hash) && projectOf(store, hash) === project;
  afterSaving("The new place was linked", () => {
    for (const hash of names.filter(isOld)) point(store, hash, newProjectId());
  });
}

// src/cli/commands/relink.ts
var relink2 = {
  name: "relink",
  usage: "OLD_PATH",
  count: [1, 1],
  summary: "Bring a project's rules and tasks along after its folder was copied or moved",
  details: "Run it in the new folder. It is refused if that already has data, and asks first if the old folder is still there.",
  flags: { "dir DIR": "The new folder (default: the current one)", ...YES_FLAG, ...DATA_FLAG },
  example: "relink ~/code/old-name",
  run([given = ""], options) {
    const { store, here } = new Workspace(options);
    const from = /^[\da-f]{24}$/.test(given) ? given : resolve(given);
    const { moved, emptied } = planRelink(store, here, from);
    const contents = sizeOf(readContents(moved));
    if (emptied) {
      say(`${emptied} still exists, and would be left empty: its ${contents} would move here.`);
      say("To have them in both, use `intent-loop export --json` there and `import` here.", "dim");
      requireYes("Move them?", options);
    }
    if (moved.project !== here.project) relink(store, moved);
    say(`${contents} now belong to ${here.repository?.root}.`);
  }
};

// src/cli/commands/report.ts

// src/cli/report/html.ts
function toMarkup(part) {
  if (Array.isArray(part)) return part.map(toMarkup).join("\n");
  if (typeof part === "object") return part.markup;
  if (typeof part === "number") return `${part}`;
  return visible(part || "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
var html = (fixed, ...parts) => ({
  markup: fixed.map((text2, at) => text2 + toMarkup(parts[at])).join("")
});
var label = ({ id, kind }) => html`<span class="id">${id}</span> <span class="kind">${KIND_LABELS[kind]}</span>`;
function words({ context, text: text2, why }) {
  return html`${context && html`<small dir="auto">Context: ${context}</small>`}<span class="words" dir="auto">${text2}</span>${why && html`<small dir="auto">Why: ${why}</small>`}`;
}
var IDS_NAMED4 = 12;
var someIds = (ids) => firstFew(ids, IDS_NAMED4);
function folding(tag, rows, most) {
  const list3 = (some2) => html`<${tag}>${some2}</${tag}>`;
  const rest = rows.slice(most);
  return html`${list3(rows.slice(0, most))}${rest.length > 0 && html`<details><summary>${rest.length} more</summary>${list3(rest)}</details>`}`;
}
var checksBelow = (item) => checkLines(item).map(
  ({ line, isBroken }) => html`<small class="${isBroken ? "problem" : ""}" dir="auto">${line}</small>`
);

// src/cli/report/needs.ts
var ROWS_SHOWN = 4;
var command = (text2) => html`<code>intent-loop ${text2}</code>`;
var row = (item, advice) => html`<li>${label(item)}${words(item)}<small>${advice}</small></li>`;
function checkRows(task, rules, work) {
  const checks = work.checksOf(task, rules);
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const rowsOf = (ids, adviceOn2) => [...task.items, ...rules.items].filter(({ id }) => ids.includes(id)).map(
    (item) => html`<li>${label(item)}${words(item)}${checksBelow(present(item, { checks }))}<small>${adviceOn2(item)}</small></li>`
  );
  const howToFix = ({ id }) => html`Ask Codex to fix it in ${task.id}, or lift it: ${command(`drop ${id}`)}`;
  const howToCheck = (item) => item.command ? command(`check --task ${task.id}`) : html`In Codex: <code>$intent-loop:intent does ${task.id} meet what I asked?</code>`;
  const outdated = stale.filter((id) => !broken.includes(id) && !unchecked.includes(id));
  return {
    broken: rowsOf(broken, howToFix),
    unchecked: rowsOf(unchecked, howToCheck),
    stale: rowsOf(outdated, howToCheck)
  };
}
function pendingRows(rule) {
  const confirm3 = (flags) => html`For every chat: ${command(`confirm ${rule.id}${flags}`)}`;
  if (!pendingChangeOf(rule))
    return [row(rule, html`${confirm3("")} or not: ${command(`drop ${rule.id}`)}`)];
  return pendingChanges(rule).map(({ change, holder }) => {
    const what = change === "open" ? "Reopened" : `Now ${change}`;
    return row(rule, html`${what} in one task. ${confirm3(` --for ${holder}`)}`);
  });
}
function whatNeedsTheUser(rules, tasks, work) {
  const open = tasks.filter(({ status }) => status === "open");
  const items = [...open.flatMap((task) => task.items), ...rules.items];
  const rowsOf = (isWanted, advice) => items.filter(isWanted).map((item) => row(item, advice(item.id)));
  const checked = open.map((task) => checkRows(task, rules, work));
  const groups = Object.entries({
    "Found broken": checked.flatMap(({ broken }) => broken),
    "Not checked": checked.flatMap(({ unchecked }) => unchecked),
    "Checked, but stale": checked.flatMap(({ stale }) => stale),
    "Awaiting your acceptance": rowsOf(
      ({ status, kind, basis }) => status === "done" && isWork(kind) && basis === "user",
      (id) => html`${command(`accept ${id}`)} or ${command(`reopen ${id}`)}`
    ),
    "Pending rules": rules.items.filter((rule) => awaitsUser(rule)).flatMap(pendingRows),
    "Standing: said about the repository": allStanding(tasks, []).map(
      ({ item }) => row(
        item,
        html`As a rule: ${command(`promote ${item.id}`)} or to lift it: ${command(`drop ${item.id}`)}`
      )
    ),
    "The agent's guesses": rowsOf(
      ({ status, kind, basis }) => status === "open" && kind !== "question" && basis === "agent",
      (id) => html`${command(`confirm ${id}`)} or ${command(`drop ${id}`)}`
    ),
    "Open questions": rowsOf(
      ({ status, kind }) => status === "open" && kind === "question",
      (id) => html`${command(`replace ${id} --kind constraint "YOUR ANSWER"`)}`
    )
  }).filter(([, rows]) => rows.length);
  const parts = groups.map(
    ([heading2, rows]) => html`<div><h3>${heading2} (${rows.length})</h3>${folding("ul", rows, ROWS_SHOWN)}</div>`
  );
  return html`<section id="needs"><h2>What needs you</h2>${parts.length ? html`<div class="columns">${parts}</div>` : html`<p>Nothing.</p>`}</section>`;
}

// src/cli/report/style.ts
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
.amendment { padding-left: 1.25rem }
code { display: inline-block; padding: .05rem .3rem; border: 1px solid var(--line); border-radius: 4px; color: var(--ink); font: .8rem/1.5 ui-monospace, monospace; letter-spacing: 0; text-transform: none; user-select: all }
summary { padding: .3rem 0; color: var(--accent); font-size: .82rem; cursor: pointer }
progress { width: 7rem; accent-color: var(--accent); vertical-align: middle }
#needs { border-color: var(--warn) }
`;

// src/cli/report/timeline.ts
var ROWS_SHOWN2 = 8;
var VERBS2 = {
  recorded: "recorded",
  restated: "said again",
  promoted: "made the user's",
  confirmed: "confirmed for every chat",
  undone: "taken back by a rewind",
  open: "reopened",
  done: "marked done",
  accepted: "accepted",
  replaced: "replaced",
  dropped: "dropped"
};
function eventsOf({ items }) {
  const events = /* @__PURE__ */ new Map();
  for (const item of items) {
    for (const change of item.history) {
      const isEnd = !isLive(item) && change === item.history.at(-1);
      const key = isEnd || change.note ? change : `${minute(change.at)} ${change.change} ${change.basis} ${change.by}`;
      if (!events.has(key)) events.set(key, { items: [], change, isEnd });
      events.get(key)?.items.push(item);
    }
  }
  return [...events.values()].reverse().sort((a, b) => b.change.at - a.change.at);
}
function eventRow({ items, change, isEnd }) {
  const [item] = items;
  const ids = someIds(items.map(({ id }) => id));
  const successor = change.change === "replaced" && (change.by ?? item.replacedBy);
  const source = { user: "", agent: " by the agent", evidence: " from evidence" }[change.basis];
  const ended = change.change === "accepted" ? item.text : html`<del>${item.text}</del>`;
  return html`<li><time>${minute(change.at)}</time> <span class="kind">${VERBS2[change.change]}${source}${successor && ` by ${successor}`}</span>
<span class="id">${ids}</span>${isEnd && html`<span class="words" dir="auto">${ended}</span>`}${change.note && html`<small dir="auto">${change.note}</small>`}</li>`;
}
function timeline(list3) {
  return html`<h3>Timeline</h3>${folding("ol", eventsOf(list3).map(eventRow), ROWS_SHOWN2)}`;
}

// src/cli/report/page.ts
var SIGNATURE = '<!doctype html>\n<html lang="en" data-report="intent-loop">';
var ROWS_SHOWN3 = 10;
function itemList(heading2, items, checks) {
  const row2 = (item) => {
    const shown = present(item, { checks });
    return html`<li class="${item.amends ? "amendment" : ""}">${label(item)} <span class="remark">${remarksOn(shown).join(" · ")}</span>
${words(item)}${checksBelow(shown)}</li>`;
  };
  return html`<h3>${heading2}</h3>${items.length ? folding("ul", items.map(row2), ROWS_SHOWN3) : html`<p>Nothing.</p>`}`;
}
function columns(list3, heading2, checks) {
  const families = inOrder(familiesOf(list3.items.filter(isInForce)), list3.items).flat();
  const inForce = families.flatMap(({ item, amendments }) => [item, ...amendments]);
  const others = list3.items.filter((item) => isLive(item) && !isInForce(item));
  return html`<div class="columns"><div>${itemList(heading2, inForce, checks)}
${others.length > 0 && itemList("Not confirmed by the user", others)}</div><div>${timeline(list3)}</div></div>`;
}
function progress(task, rules, checks) {
  const work = task.items.filter(
    (item) => item.basis === "user" && isWork(item.kind) && (isLive(item) || item.status === "accepted")
  );
  const countOf = (status) => work.filter((item) => item.status === status).length;
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const bar = html`<progress max="${work.length}" value="${countOf("accepted") + countOf("done")}"></progress> `;
  const onWork = `Goals and criteria: ${countOf("accepted")} accepted, ${countOf("done")} done, ${countOf("open")} open. `;
  return html`<p>${work.length > 0 && html`${bar}${onWork}`}${`${broken.length} found broken, ${unchecked.length} not checked${stale.length ? `, ${stale.length} stale` : ""}.`}</p>`;
}
function taskSection(task, rules, work, isFolded) {
  const checks = work.checksOf(task, rules);
  const title = html`<span dir="auto">${task.title}</span> <span class="id">${task.id}${forkNote(task)}, ${task.status}</span>`;
  const heading2 = task.status === "closed" ? "In force when it was closed" : "In force";
  const body = columns(task, heading2, checks);
  return html`<section class="task"><h2>${title}</h2>${progress(task, rules, checks)}${isFolded ? html`<details><summary>Items</summary>${body}</details>` : body}</section>`;
}
function renderReport(contents, workspace) {
  const [activity, work, name] = [
    workspace.activity(),
    new Work(workspace),
    basename(workspace.folder)
  ];
  const { rules, tasks, problems } = contents;
  const lastUsed = new Map(tasks.map((task) => [task, activity.usedAt(task)]));
  const newestFirst2 = tasks.toReversed().sort((a, b) => (lastUsed.get(b) ?? 0) - (lastUsed.get(a) ?? 0));
  const open = newestFirst2.filter(({ status }) => status === "open");
  const active = open.filter((task) => !activity.isIdle(task));
  const idle = open.filter((task) => activity.isIdle(task));
  const closed = newestFirst2.filter(({ status }) => status === "closed");
  const counts = `${plural(rules.items.filter(isInForce).length, "project rule")}, ${plural(open.length, "open task")}, ${closed.length} closed`;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isEmpty = !rules.items.length && !tasks.length && !problems.length;
  const page = html`
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Intent Loop: ${name}</title>
<style>${{ markup: STYLE }}</style>
<h1>What was asked for in ${name}</h1>
<p>${counts}. Written by Intent Loop on ${minute(Date.now())}. Times are local (${zone}).</p>
${problems.map((problem2) => html`<p class="problem">Left out: ${problem2}</p>`)}
${isEmpty ? html`<p>Nothing is recorded yet. To begin, ask Codex to track a task.</p>` : whatNeedsTheUser(rules, newestFirst2, work)}
${active.map((task) => taskSection(task, rules, work, false))}
${rules.items.length > 0 && html`<section><h2>Project rules</h2>${columns(rules, "In force", work.checksOf(active[0], rules))}</section>`}
${idle.length > 0 && html`<h3>Idle for ${IDLE_DAYS} days. To close them all: <code>intent-loop close --idle</code></h3>`}
${[...idle, ...closed].map((task) => taskSection(task, rules, work, true))}
</html>
`;
  return SIGNATURE + page.markup;
}

// src/cli/commands/report.ts
var report2 = {
  name: "report",
  usage: "[--out FILE]",
  summary: "Write one HTML page: what needs you, each task's progress, and what changed",
  details: "An earlier report is replaced; any other file needs --force.",
  flags: {
    "out FILE": "Where to write the page (default: a temporary folder)",
    ...FORCE_FLAG,
    ...WHERE_FLAGS
  },
  example: "report --out intent.html",
  run(_, options) {
    const workspace = new Workspace(options);
    const contents = workspace.contents();
    const page = renderReport(contents, workspace);
    const file = options.out ?? join(mkdtempSync(join(tmpdir2(), "intent-loop-")), "report.html");
    saveFile(file, page, !!options.force, SIGNATURE);
    say(`Wrote ${file}.`);
    return reportProblems(contents);
  }
};

// src/cli/commands/show.ts
var HOW_TO_BEGIN = `Nothing is recorded for this project yet. To begin:
  in Codex, say: $intent-loop:intent track this task
  or here, run:  intent-loop add --project "Never force-push"
If this folder was moved or copied, run this first: intent-loop relink OLD_PATH`;
var ON_IDLE = `idle for ${IDLE_DAYS} days. --all shows them, and \`intent-loop close --idle\` closes them.`;
var ON_PENDING = "A pending change holds only where it was made. To apply it to every chat:";
var ON_KEPT_APART = "More is stored under another name of this folder. To see or export it, add";
function sayHowToBegin({ store, here }) {
  say(HOW_TO_BEGIN);
  const root = here.repository?.root;
  if (!root || !projectsOnceAt(store, root).length) return;
  say("\nAn earlier folder at this path had rules or tasks, which are kept apart.", "bold");
  say(`If it was this same project, bring them here: intent-loop relink ${root}`);
}
function showSnapshot(workspace, options) {
  const current = workspace.currentTask(options.task);
  const summary = current && summarizeTask(current);
  const task = summary ? { ...summary, id: current.id } : null;
  const rules = rulesFor(summarizeRules(readRules(workspace.here), [task?.id]), [task?.id]);
  const opening = [
    task ? `Intent Loop${task.title}. This replaces earlier Intent Loop notes.` : "Intent Loop.",
    HOW_TO_READ
  ];
  const snapshot = task || rules.mark ? writeSnapshot(opening, { rules, task }, task ? [HOW_TO_RECORD] : []) : "";
  if (options.json) sayJson({ snapshot });
  else say(snapshot || "There is no rule and no open task, so the model is given no snapshot.");
}
function list2(contents, workspace, options) {
  const [activity, work] = [workspace.activity(), new Work(workspace)];
  const history = !!options.history;
  const open = contents.tasks.filter(({ status }) => status === "open");
  const current = activity.current() ?? (open.length === 1 ? open[0]?.id : void 0);
  const isShown = (item) => (history || isLive(item) || pendingChanges(item).length > 0) && itemMatches(options.search, item);
  const itemsOf = ({ items }, checks) => items.filter(isShown).map((item) => present(item, { history, checks }));
  const show2 = (task) => ({
    id: task.id,
    title: task.title,
    status: task.status,
    copyOf: task.copyOf,
    otherWorktree: !activity.isHere(task),
    current: task.id === current ? true : void 0,
    idle: task.status === "open" && activity.isIdle(task) ? true : void 0,
    items: itemsOf(task, work.checksOf(task, contents.rules))
  });
  const tasks = options.project ? [] : history || options.task ? contents.tasks : open;
  const checked = contents.tasks.find(({ id }) => id === (options.task ?? current));
  const unlisted = options.project ? [] : contents.tasks.filter((task) => !tasks.includes(task));
  const standing = unlisted.flatMap(
    (task) => itemsOf({ ...task, items: standingIn(task).flatMap((item) => withAmendments(task, item)) })
  );
  return {
    standing: standing.length ? standing : void 0,
    rules: itemsOf(contents.rules, work.checksOf(checked, contents.rules)),
    tasks: tasks.map(show2).filter((task) => task.items.length || matches(options.search, task.title))
  };
}
function printItems(items) {
  for (const item of items) {
    say(`  ${describe(item)}`, isLive(item) ? void 0 : "dim");
    for (const { line, isBroken } of checkLines(item))
      say(`      ${line}`, isBroken ? "red" : "dim");
    for (const { at, change, basis, note, undone } of item.history ?? []) {
      const what = { open: "reopened", undone: "rewound" }[change] ?? change;
      const who = undone ? `${basis}, undone` : basis;
      say(`      ${minute(at)}  ${what} (${who})${note ? `: ${note}` : ""}`, "dim");
    }
  }
}
function print2({ rules, standing, tasks }, options) {
  const showsAll = options.all || options.history || options.task || options.search;
  const folded = showsAll ? [] : tasks.filter(({ idle }) => idle);
  const shown = tasks.filter((task) => !folded.includes(task)).reverse().sort((a, b) => Number(!a.current) - Number(!b.current));
  if (rules.length) say("Project rules", "bold");
  printItems(rules);
  for (const [index, task] of shown.entries()) {
    let heading2 = `Task ${task.id}: ${task.title}${forkNote(task)}`;
    if (task.current && tasks.length > 1) heading2 += " (current)";
    if (task.status === "closed") heading2 += " (closed)";
    if (task.otherWorktree) heading2 += " (another worktree)";
    if (index || rules.length) say();
    say(heading2, "bold");
    printItems(task.items);
    if (!task.items.length) say("  No items.", "dim");
  }
  if (standing) {
    if (rules.length || shown.length) say();
    say("Standing, from closed tasks", "bold");
    printItems(standing);
    say("  To make them rules: intent-loop promote", "dim");
  }
  if (folded.length) say(`
${plural(folded.length, "open task")} not shown, ${ON_IDLE}`, "dim");
  const pending = rules.find((rule) => rule.pending);
  if (pending) say(`
${ON_PENDING} intent-loop confirm ${pending.id}`, "dim");
}
var show = {
  name: "show",
  usage: "[--task ID] [--all] [--history] [--search WORDS] [--snapshot]",
  count: [0, 1],
  summary: "Show the project's rules and open tasks",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    all: `Also the tasks that have been idle for ${IDLE_DAYS} days`,
    history: "Also ended items and closed tasks, with every change",
    "search WORDS": "Only items that hold all these words",
    snapshot: "The exact text that a chat linked to the task is given",
    ...JSON_FLAG,
    ...WHERE_FLAGS
  },
  example: "show --task t1 --history",
  run([positional], given) {
    const options = { task: positional, ...given };
    atMostOne(options, "project", "task");
    for (const other of ["project", "history", "search"]) atMostOne(options, "snapshot", other);
    const workspace = new Workspace(options);
    if (options.snapshot) return showSnapshot(workspace, options);
    const contents = workspace.contents(options.task);
    const listing = list2(contents, workspace, options);
    const differences = isShared2(contents) ? sharedFileDifferences(workspace, options) : [];
    if (options.json) {
      sayJson({
        ...listing,
        ...differences.length && { differences },
        problems: contents.problems
      });
      return reportProblems(contents);
    }
    print2(listing, options);
    if (!holdsData(contents)) sayHowToBegin(workspace);
    else if (![listing.rules, listing.standing, listing.tasks, contents.problems].some(
      (part) => part?.length
    )) {
      const nothing = options.search ? "Nothing matches." : "Nothing is in force.";
      say(options.history ? nothing : `${nothing} Add --history to include what has ended.`);
    }
    for (const { detail, remedy } of differences) say(`
${detail}. ${remedy}`, "bold");
    for (const id of projectsKeptApart(workspace.store, workspace.here, workspace.folder))
      say(`
${ON_KEPT_APART} --project-id ${id}`, "dim");
    return reportProblems(contents);
  }
};

// src/cli/help.ts
function columns2(rows, least = 0) {
  const width = Math.max(least, ...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
function overview(groups) {
  const width = Math.max(
    ...Object.values(groups).flat().map(({ name }) => name.length)
  );
  const sections = Object.entries(groups).map(([heading2, commands]) => {
    const rows = commands.map(({ name, summary }) => [name, summary]);
    return `${heading2}
${columns2(rows, width)}`;
  });
  return `Intent Loop keeps your requirements in force, in this Codex chat and the next.

Usage: intent-loop COMMAND [ARGUMENTS]

${sections.join("\n\n")}

Example: intent-loop show
Each command has --help. Exit status: 0 done, 1 a problem, 2 wrong usage, 3 not confirmed.`;
}
function helpFor({ name, usage, summary, details, flags, example }) {
  const paragraphs = [
    `Usage: intent-loop ${name} ${usage}`.trim(),
    details ? `${summary}.
${details}` : `${summary}.`,
    columns2(Object.entries(flags).map(([flag, help]) => [`--${flag}`, help])),
    `Example: intent-loop ${example}`
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

// src/cli/main.ts
var GROUPS = {
  "See what holds": [show, check2, report2],
  "Change what holds": [add, replace, drop, accept, confirm2, promote, reopen],
  "Finish or erase": [close, rename, forget],
  "Share and back up": [exportFile, importFile],
  "Set up and repair": [install, config, doctor, audit, relink2, uninstall]
};
var COMMANDS = Object.values(GROUPS).flat();
var OTHER_NAMES = /* @__PURE__ */ new Map([
  ["list", "show"],
  ["ls", "show"],
  ["status", "show"],
  ["rm", "forget"],
  ["remove", "drop"],
  ["delete", "forget"],
  ["edit", "replace"],
  ["upgrade", "install"]
]);
function find(name) {
  const command2 = COMMANDS.find((each) => each.name === name);
  if (command2) return command2;
  const names = COMMANDS.map((each) => each.name);
  const near2 = OTHER_NAMES.get(name) ?? closest(name, names);
  const guess = near2 ? `Did you mean ${near2}? ` : "";
  const advice = name.startsWith("-") ? "Put the command before its flags. " : guess;
  throw misuse(`There is no command ${name}. ${advice}\`intent-loop --help\` lists them.`);
}
async function main(words2) {
  const [name = "help", ...rest] = words2;
  const flags = rest.slice(0, rest.includes("--") ? rest.indexOf("--") : void 0);
  if (["help", "--help", "-h"].includes(name))
    say(rest[0] ? helpFor(find(rest[0])) : overview(GROUPS));
  else if (["--version", "-v"].includes(name)) say("0.3.0");
  else if (flags.includes("--help") || flags.includes("-h")) say(helpFor(find(name)));
  else {
    const { args, options } = readArguments(find(name), rest);
    return await find(name).run(args, options) ?? 0;
  }
  return 0;
}
function fail(error2) {
  const unexpected = `${error2.message}. Check the path and its permissions, or run \`intent-loop doctor\`.`;
  const { code: code2, message } = error2 instanceof Refusal ? error2 : new Refusal("failed", unexpected);
  if (process.argv.includes("--json")) sayJson({ error: { code: code2, message } });
  complain(`intent-loop: ${message}`);
  if (code2 === "bad_arguments") return EXIT.usage;
  return code2 === "not_confirmed" ? EXIT.notConfirmed : EXIT.problem;
}
onProgress(showProgress);
process.exitCode = await main(process.argv.slice(2)).catch(fail);
clearProgress();
