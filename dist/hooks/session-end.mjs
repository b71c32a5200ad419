/*!
 * Intent Loop: SessionEnd. Runs some time after you leave a chat, or when Codex exits.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time, and a hash
 *         of the last reply if there is one; the key, once, by way of a temporary file; the time
 *         and an error code if a step fails.
 * Never:  stores the reply, depends on the reason, steers anything, opens a transcript, uses the
 *         network or starts a process.
 */
import { createHmac, randomBytes } from "node:crypto";
import {
  closeSync, existsSync, linkSync, mkdirSync, openSync, readFileSync, readSync, readdirSync,
  unlinkSync, writeFileSync,
} from "node:fs";
import { dirname, isAbsolute } from "node:path";

/** The chat may be resumed, so its task stays open. */
function onSessionEnd(event, chat) {
  if (event.agent_id) return;
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  addToLog(chat, { kind: "end", hash });
}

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

/** Adds to this chat's log. A full disk must not cost the chat its snapshot, so this may fail. */
const addToLog = (chat, entry) => attempt(() => appendEntry(logFile(chat.data, chat.id), entry));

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

// ---- Where things are in the data folder ----

const keyFile = (data) => `${data}/key.json`;
const storeFolder = (data) => `${data}/store`;

/** A chat's log. Its entries are called candidates, which is why the folder has that name. */
const logFile = (data, chat) => `${data}/candidates/${chat}.jsonl`;

const failureFile = (data, hook) => `${data}/failures/${hook}.json`;
const settingsFolder = (data) => `${data}/store/settings`;
const chatFolder = (data, chat) => `${data}/store/chats/${chat}`;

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

// ---- Logs ----

/** The line breaks on both sides keep a torn line from damaging the next. */
function appendEntry(file, entry) {
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });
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

// ---- Hashing ----

/** HMAC-SHA-256, cut to 96 bits. */
const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex").slice(0, 24);

// ---- Files ----

/** Only you can read what is stored. */
const OWNER_ONLY = { file: 0o600, folder: 0o700 };

/** An error that carries a code and no content, so it is safe to log. */
const fault = (code) => Object.assign(new Error(), { code });

const codeOf = (error) => error.code ?? error.name;

/** The names in a folder. A missing folder has none. */
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/** A hook writes every file through this function. */
function writePrivate(file, text, options) {
  mkdirSync(dirname(file), { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(file, text, { mode: OWNER_ONLY.file, ...options });
}

/** Waits for a change to a value that never changes, which is how JavaScript sleeps. */
const sleep = (milliseconds) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

// ---- Start ----

runHook("SessionEnd", onSessionEnd);
