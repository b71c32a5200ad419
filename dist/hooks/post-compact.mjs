/*!
 * Intent Loop: PostCompact. Runs after Codex compacts a chat.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only: that a recovery is owed, with a hash of the turn id; the key, once; an error code if it fails.
 * Never:  parses compacted text, decides what is true, reads a transcript, uses the network or starts a process.
 */
import { createHmac, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, readSync, readdirSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";

var OWNER_ONLY = { file: 384, folder: 448 };
function fault(code) {
  return Object.assign(new Error(), { code });
}
function writePrivate(file, content, options) {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, content, { mode: OWNER_ONLY.file, ...options });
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

function appendCandidate(data, chat, candidate) {
  const line = JSON.stringify({ ...candidate, at: Date.now() });
  writePrivate(`${data}/candidates/${chat}.jsonl`, ["", line, ""].join("\n"), { flag: "a" });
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

runHook("PostCompact", (event, chat) => {
  //! "/" says that the model now holds no snapshot. A subagent's compaction takes nothing from its parent.
  if (!event.agent_id) leave(chat, { kind: "recovery", event: hmac(chat.key, `${event.turn_id}`), seen: "/" });
});
