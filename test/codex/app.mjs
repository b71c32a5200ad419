// Drives the real Codex through `codex app-server`, the interface that its own screens use.
import { Peer } from "../support/peer.mjs";
import { until } from "../support/runtimes.mjs";

export async function startCodex(home) {
  const peer = new Peer("codex", ["app-server"], { cwd: home.project, env: home.env });
  const request = async (method, params) => {
    const { result, error, died } = await peer.request(method, params);
    if (error || died) throw new Error(`${method} failed: ${error?.message ?? peer.stderr}`);
    return result;
  };
  await request("initialize", { clientInfo: { name: "intent-loop-tests", version: "0" }, capabilities: { experimentalApi: true } });
  peer.send({ method: "initialized" });

  const events = (method, from = 0) => peer.messages.slice(from).flatMap((message) => (message.method === method ? message.params : []));

  /** Runs one turn, and gives the main agent's requests to the model during it. */
  const complete = async (threadId, method, params) => {
    const [from, first] = [peer.messages.length, home.model.requests.length];
    await request(method, { threadId, ...params });
    const { turn } = await until(() => events("turn/completed", from).find((event) => event.threadId === threadId), "the turn's end");
    if (turn.status !== "completed") throw new Error(`The turn ended as ${turn.status}: ${JSON.stringify(turn.error)}`);
    return home.model.requests.slice(first).filter(({ kind, isSubagent }) => kind === "turn" && !isSubagent);
  };

  const chat = ({ thread: { id } }) => ({
    id,
    send(text, ...steps) {
      home.model.steps.push(...steps);
      return complete(id, "turn/start", { input: [{ type: "text", text }] });
    },
    compact: () => complete(id, "thread/compact/start"),
  });

  const hooks = async () => (await request("hooks/list", { cwds: [home.project] })).data.flatMap((entry) => entry.hooks);

  return {
    peer,
    events,
    hooks,
    /** What the review screen in /hooks does when the user says yes. */
    async trust() {
      const value = Object.fromEntries((await hooks()).map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
      await request("config/batchWrite", { edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }], reloadUserConfig: true });
    },
    open: async (options) => chat(await request("thread/start", { cwd: home.project, ...options })),
    resume: async (threadId) => chat(await request("thread/resume", { threadId })),
    fork: async (threadId) => chat(await request("thread/fork", { threadId })),
    quit: () => peer.close(),
  };
}

/** Codex with the plugin already installed in `home`, and its hooks trusted. */
export async function startTrusted(home) {
  const codex = await startCodex(home);
  await codex.trust();
  return codex;
}
