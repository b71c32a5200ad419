/*!
 * Intent Loop: SessionEnd. Runs some time after you leave a chat, or when Codex exits.
 * Reads:  the event on stdin; PLUGIN_DATA.
 * Writes: in PLUGIN_DATA only: the time and a hash of any last reply; an error code on failure.
 * Never:  stores the reply, depends on the reason, steers anything, opens a transcript, uses the
 *         network or starts a process.
 */
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";

/** The chat may be resumed, so its task stays open. */
function onSessionEnd(event, chat) {
  if (event.agent_id) return;
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  addToLog(chat, { kind: "end", hash });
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
const addToLog = (chat, entry) => attempt(() => appendEntry(chat.logFile, entry));

// ---- Hashing and storage ----

/** HMAC-SHA-256, cut to 96 bits. */
const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex").slice(0, 24);

const codeOf = (error) => error.code ?? error.name;
const stat = (path) => statSync(path, { throwIfNoEntry: false });
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/** A hook writes every file through this function. Only you can read them. */
function writePrivate(file, text, options) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { mode: 0o600, ...options });
}

const FORMAT = 4;

/** The value in a stored line. The checksum finds damage, not tampering. */
function parseChecked(line) {
  const { format, check, value } = JSON.parse(line);
  if (format > FORMAT) throw { code: "NEWER_FORMAT" };
  if (check !== hmac("check", JSON.stringify(value))) throw { code: "DAMAGED" };
  if (format !== FORMAT) throw { code: "OLDER_FORMAT" };
  return value;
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

const isUnused = (data) => !stat(`${data}/key.json`) && !stat(`${data}/store`);
const readKey = (data) => parseChecked(readFileSync(`${data}/key.json`, "utf8"));

/** Adds an entry to a log. The line breaks keep a torn line from damaging the next. */
const appendEntry = (file, entry) =>
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });

runHook("SessionEnd", onSessionEnd, { env: process.env, stdin: 0, stdout: 1 });
