// Drives the real Codex through `codex app-server`, the interface that its own screens use.
import { Peer } from "../support/peer.mjs";
import { until } from "../support/runtimes.mjs";

export async function startCodex(home, { patience } = {}) {
  const peer = new Peer("codex", ["app-server"], { cwd: home.project, env: home.env });
  const request = async (method, params) => {
    const { result, error, died } = await peer.request(method, params);
    if (error || died) throw new Error(`${method} failed: ${error?.message ?? peer.stderr}`);
    return result;
  };
  await request("initialize", {
    clientInfo: { name: "intent-loop-tests", version: "0" },
    capabilities: { experimentalApi: true },
  });
  peer.send({ method: "initialized" });

  const events = (method, from = 0) =>
    peer.messages
      .slice(from)
      .flatMap((message) => (message.method === method ? message.params : []));

  /** Runs one turn, and gives the main agent's requests to the model during it. */
  const complete = async (threadId, turns, method, params) => {
    const [from, first] = [peer.messages.length, home.model.requests.length];
    await request(method, { threadId, ...params });
    const { turn } = await until(
      () => events("turn/completed", from).find((event) => event.threadId === threadId),
      "the turn's end",
      patience,
    );
    turns.push(turn.id);
    if (turn.status !== "completed")
      throw new Error(`The turn ended as ${turn.status}: ${JSON.stringify(turn.error)}`);
    return home.model.requests
      .slice(first)
      .filter(({ kind, isSubagent }) => kind === "turn" && !isSubagent);
  };

  const chat = ({ thread: { id } }, turns = []) => ({
    id,
    /** The ids of the turns in its history, compactions included. */
    turns,
    /** Settings for the next turns, such as another `cwd`. */
    settings: {},
    send(text, ...steps) {
      home.model.steps.push(...steps);
      return complete(id, turns, "turn/start", {
        input: Array.isArray(text) ? text : [{ type: "text", text }],
        ...this.settings,
      });
    },
    compact: () => complete(id, turns, "thread/compact/start"),
    /** Esc Esc: removes the last turns. */
    rewind: (count) =>
      request("thread/revert", { threadId: id, beforeTurnId: turns.splice(-count)[0] }),
    /** /fork, without the last turns if a count is given. */
    async fork(count = 0) {
      const kept = turns.slice(0, turns.length - count);
      return chat(
        await request("thread/fork", { threadId: id, beforeTurnId: turns[kept.length] }),
        kept,
      );
    },
    /** /side as the pinned TUI makes it, with a transcript. */
    keptSide: async () =>
      chat(
        await request("thread/fork", {
          threadId: id,
          threadSource: "tui_side_chat",
          excludeTurns: true,
        }),
      ),
    side: async () =>
      chat(await request("thread/fork", { threadId: id, ephemeral: true, excludeTurns: true })),
  });

  const hooks = async () =>
    (await request("hooks/list", { cwds: [home.project] })).data.flatMap((entry) => entry.hooks);

  return {
    peer,
    request,
    events,
    hooks,
    /** Codex waits only a second for its first chat's server, and then goes on without the tools. */
    serverReady: () =>
      until(
        () => events("mcpServer/startupStatus/updated").some(({ status }) => status === "ready"),
        "the server",
      ),
    /** What the review screen in /hooks does when the user says yes. */
    async trust() {
      const value = Object.fromEntries(
        (await hooks()).map((hook) => [hook.key, { trusted_hash: hook.currentHash }]),
      );
      await request("config/batchWrite", {
        edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }],
        reloadUserConfig: true,
      });
    },
    open: async (options) =>
      chat(
        await request("thread/start", { cwd: home.project, historyMode: "paginated", ...options }),
      ),
    resume: async (threadId) => chat(await request("thread/resume", { threadId })),
    quit: () => peer.close(),
  };
}

/** Codex with the plugin already installed in `home`, and its hooks trusted. */
export async function startTrusted(home, options) {
  const codex = await startCodex(home, options);
  await codex.trust();
  return codex;
}
