// Runs the hooks, the server and the CLI inside the test's process, through the entry points that
// their built files call.
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { HOOKS } from "./events.mjs";
import { conditionsOf, impose } from "./faults.mjs";
import { DIST, ROOT, scratch } from "./files.mjs";
import { Client } from "./peer.mjs";

const folder = scratch();

/** One file loads several times faster than two hundred do through a loader. */
async function compile() {
  const { build } = await import("esbuild");
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const outfile = join(folder, "source.mjs");
  await build({
    entryPoints: [join(ROOT, "test", "support", "source.mjs")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    define: { VERSION: JSON.stringify(version) },
  });
  return import(pathToFileURL(outfile));
}

let compiled;
let queue = Promise.resolve();

/** A process has one clock and one current folder, so the programs take turns. */
function inTurn(conditions, work) {
  const turn = queue.then(async () => {
    compiled ??= await compile();
    // Or a loop of calls would keep every timer and pipe of the test waiting.
    await new Promise(setImmediate);
    impose(conditions);
    try {
      return await work(compiled);
    } finally {
      impose();
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

/** Gives a program files for its three streams, and reads back what it printed. */
function withStreams({ env, input = "", hoursAhead, fault }, program) {
  return inTurn(undefined, async (source) => {
    const files = ["in", "out", "err"].map((name) => join(folder, name));
    writeFileSync(files[0], input);
    const streams = files.map((file, at) => openSync(file, at ? "w" : "r"));
    impose(conditionsOf(env.PLUGIN_DATA, hoursAhead, fault, streams));
    const status = await program(source, streams);
    impose();
    streams.forEach(closeSync);
    const [stdout, stderr] = files.slice(1).map((file) => readFileSync(file, "utf8"));
    return { status, stdout, stderr };
  });
}

export function runHookHere(name, setting) {
  return withStreams(setting, (source, [stdin, stdout]) => {
    const event = HOOKS[name].hook_event_name;
    const work = source[`on${event}`] ?? source.onPrompt;
    const onFirstUse = event === "SessionStart" ? source.makeKey : undefined;
    source.runHook(event, work, { env: setting.env, stdin, stdout }, onFirstUse);
    return 0;
  });
}

export function runCliHere(words, { cwd, ...setting }) {
  return withStreams(setting, async ({ runCli }, [input, output, errors]) => {
    const host = { env: setting.env, bundle: join(DIST, "cli.mjs"), input, output, errors };
    process.chdir(cwd);
    return runCli(words, host).finally(() => process.chdir(ROOT));
  });
}

/** A server in this process. It takes each message in a turn of its own. */
export class ServerHere extends Client {
  #receive;

  constructor(args, { env, hoursAhead, fault }) {
    super();
    this.args = args;
    this.host = { env, bundle: join(DIST, "server.mjs") };
    this.conditions = conditionsOf(env.PLUGIN_DATA, hoursAhead, fault);
  }

  #feed(chunk, isFirst) {
    const lines = [];
    return inTurn(this.conditions, async ({ startServer, useHost }) => {
      this.lines = lines;
      this.#receive ??= startServer(this.args, this.host, (line) => this.lines.push(line));
      useHost(this.host);
      this.#receive(chunk);
      // A call is over once its promises have run. Housekeeping follows `initialize` on a timer.
      await new Promise(isFirst ? (done) => setTimeout(done, 0) : setImmediate);
      if (isFirst) await new Promise((done) => setTimeout(done, 0));
    }).then(() => {
      for (const line of lines) this.receive(JSON.parse(line));
    });
  }

  write(line) {
    this.#feed(Buffer.from(line), line.includes('"method":"initialize"'));
  }

  close() {
    return this.#feed(null).then(() => 0);
  }
}
