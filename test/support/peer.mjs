import { spawn } from "node:child_process";

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** One side of JSON-RPC, a message per line. `answer` replies to the other side's requests. */
export class Client {
  messages = [];
  answer = () => undefined;
  #waiting = new Map();
  #next = 1;
  #ended = false;

  async receive(message) {
    this.messages.push(message);
    if (!message.method) {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    } else if (message.id !== undefined) {
      const result = await this.answer(message);
      if (result) this.send({ id: message.id, result });
    }
  }

  end() {
    this.#ended = true;
    for (const resolve of this.#waiting.values()) resolve({ died: true });
  }

  send(message) {
    this.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** Gives the whole response, or `{died: true}` if the other side ends first. */
  request(method, params) {
    const id = this.#next++;
    this.send({ id, method, params });
    return new Promise((resolve) =>
      this.#ended ? resolve({ died: true }) : this.#waiting.set(id, resolve),
    );
  }
}

/** A child process that speaks JSON-RPC. */
export class Peer extends Client {
  stderr = "";

  constructor(command, args, options) {
    super();
    this.child = spawn(command, args, options);
    running.add(this.child);
    let rest = "";
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    this.child.stdout.setEncoding("utf8").on("data", (text) => {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) this.receive(JSON.parse(line));
    });
    this.exited = new Promise((done) =>
      this.child.on("close", (status, signal) => done(status ?? signal)),
    );
    this.exited.then(() => {
      running.delete(this.child);
      this.end();
    });
  }

  write(line) {
    this.child.stdin.write(line);
  }

  close() {
    this.child.stdin.end();
    return this.exited;
  }
}

/** Ends every process that a test left running. */
export async function closePeers() {
  const closing = [...running].map(
    (child) => new Promise((done) => child.on("close", done).kill("SIGKILL")),
  );
  await Promise.all(closing);
}
