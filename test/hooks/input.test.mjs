import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventFor, HOOKS, user } from "../support/events.mjs";
import { DIST, folder, put, scratch, tree } from "../support/files.mjs";
import { commandFor, delay, RUNTIMES, run, seeded } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { contextOf, inForce, World } from "../support/world.mjs";

const PROMPT = "user-prompt-submit";
const promptEvent = (world, prompt) =>
  JSON.stringify(eventFor(PROMPT, "chat", world.project, { prompt }));
const failureOf = (world, event) =>
  JSON.parse(readFileSync(join(world.data, "failures", `${event}.json`)));

const inPieces =
  (pieces, pause = 30) =>
  async (stdin) => {
    for (const piece of pieces) {
      await delay(pause);
      stdin.write(piece);
    }
    stdin.end();
  };

for (const runtime of RUNTIMES) {
  for (const [hook, { hook_event_name: event }] of Object.entries(HOOKS)) {
    test(`${hook} on ${runtime} fails open on bad input and leaves a trace`, async () => {
      const world = await new World({ runtime }).keyed();
      const cut = JSON.stringify(eventFor(hook, "chat", world.project)).slice(0, -9);
      for (const input of ["", cut, "null", "[1]", '{"session_id":7}', "x".repeat(8_000_000)])
        assert.equal(await world.hook(hook, input), "");
      assert.deepEqual(world.candidates(), []);
      const { at, ...trace } = failureOf(world, event);
      assert.deepEqual([trace, typeof at], [{ hook: event, code: "SyntaxError" }, "number"]);
      await world.hook(hook, {
        session_id: "chat",
        cwd: 5,
        prompt: {},
        source: [],
        turn_id: null,
        last_assistant_message: 1,
      });
    });

    test(`${hook} on ${runtime} goes on without a usable data folder, which only a start makes`, async () => {
      const input = JSON.stringify(eventFor(hook, "chat", scratch()));
      const fresh = new World({ runtime, data: join(scratch(), "not", "yet") });
      await fresh.hook(hook, input);
      assert.equal(fresh.candidates().length, hook === "session-start" ? 1 : 0);
      for (const data of [
        undefined,
        "",
        "relative",
        join(put(join(scratch(), "file"), ""), "data"),
      ]) {
        const [cwd, { command, args, env }] = [
          scratch(),
          commandFor(runtime, join(DIST, "hooks", `${hook}.mjs`), data),
        ];
        assert.equal(
          contextOf(
            await run(command, args, { input, cwd, env: { ...env, PLUGIN_DATA: data } }),
            hook,
          ),
          "",
        );
        assert.deepEqual(readdirSync(cwd), []);
      }
    });
  }

  test(`on ${runtime}, odd but whole input has the effect of clean input`, async () => {
    const world = await new World({ runtime }).keyed();
    const json = promptEvent(world, 'Naïve 日本語 😀 "quoted" \\ }{ \u2028');
    const bytes = Buffer.from(json);
    const split = bytes.indexOf("😀") + 2;
    const forms = [
      json,
      `\ufeff\r\n${json}\r\n`,
      JSON.stringify(JSON.parse(json), null, 2),
      inPieces([bytes.subarray(0, split), bytes.subarray(split)], 150),
      inPieces([Buffer.from([0xef]), Buffer.from([0xbb, 0xbf]), json], 100),
      inPieces([json], 600),
    ];
    for (const input of forms) await world.hook(PROMPT, input);
    const traces = world.candidates().map(({ hash, length }) => `${hash} ${length}`);
    assert.deepEqual(
      traces,
      forms.map(() => traces[0]),
    );
  });

  test(`on ${runtime}, a prompt several times Codex's own limit is hashed`, async () => {
    const world = await new World({ runtime }).keyed();
    await world.hook(PROMPT, promptEvent(world, "}".repeat(6_000_000)));
    assert.equal(world.candidates()[0].length, 6_000_000);
  });
}

test("a data folder that the user may not write to gives the continue JSON", async () => {
  const base = scratch();
  const [data, hooks] = [folder(base, "data"), join(base, "hooks")];
  cpSync(join(DIST, "hooks"), hooks, { recursive: true });
  for (const [path, mode] of [
    [join(base, ".."), 0o755],
    [base, 0o755],
    [data, 0o555],
  ])
    chmodSync(path, mode);
  // Root ignores modes, so the hook gives up root once it has started.
  const flags =
    process.getuid() === 0 ? ["--import", "data:text/javascript,process.setuid(65534)"] : [];
  for (const hook of Object.keys(HOOKS)) {
    const options = {
      env: { PLUGIN_DATA: data },
      input: JSON.stringify(eventFor(hook, "chat", base)),
    };
    assert.equal(
      contextOf(await run(process.execPath, [...flags, join(hooks, `${hook}.mjs`)], options), hook),
      "",
    );
  }
  assert.deepEqual(tree(data), {});
});

test("a full disk does not cost a chat its snapshot, nor a torn line the next candidate", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const event = eventFor("session-start", chat.id, world.project, { source: "resume" });
  assert.deepEqual(
    inForce(
      await world.hook("session-start", event, {
        fault: { code: "ENOSPC", only: "writeFile.*candidates" },
      }),
    ),
    ["Keep the API"],
  );
  assert.equal(failureOf(world, "SessionStart").code, "ENOSPC");
  assert.equal(await chat.prompt(), "");
  assert.equal((await chat.record(user("And the CLI")))[0].basis, "user");
});

test("a hook whose reader has gone still exits quietly", async () => {
  const world = await new World().keyed();
  const { command, args, env } = world.launch("hooks/stop.mjs");
  const input = (stdin, child) =>
    child.stdout.destroy() && stdin.end(JSON.stringify(eventFor("stop", "chat", "/")));
  const { status, stderr } = await run(command, args, { env, input });
  assert.deepEqual([status, stderr, world.candidates().length], [0, "", 1]);
});

test("a seeded fuzz: the reader takes exactly the input that is a valid event", async () => {
  const random = seeded(4);
  const below = (limit) => Math.floor(random() * limit);
  const NOISE = [
    '"',
    "\\",
    "{",
    "}",
    "[",
    "]",
    "\0",
    "\n",
    "é",
    "😀",
    "\ufeff",
    "\\u",
    ",",
    '\\"',
    "\\\\",
  ];
  const noise = (count) => Array.from({ length: count }, () => NOISE[below(NOISE.length)]).join("");
  let valid = 0;
  const world = await new World().keyed();
  for (let round = 0; round < 120; round++) {
    world.runtime = round % 4 ? "node" : "deno";
    rmSync(join(world.data, "candidates"), { recursive: true, force: true });
    let bytes = Buffer.from(promptEvent(world, noise(below(40))));
    const at = below(bytes.length);
    if (round % 3)
      bytes = Buffer.concat([
        bytes.subarray(0, at),
        Buffer.from(noise(below(3))),
        bytes.subarray(at + below(round % 5 ? 4 : 400)),
      ]);
    if (round % 7 === 0) bytes[below(bytes.length)] = 128 + below(128);
    let event;
    try {
      event = JSON.parse(new TextDecoder().decode(bytes));
    } catch {}
    const isValid = !!event?.session_id && typeof event.prompt === "string";
    const cut = below(bytes.length);
    const { command, args, env } = world.launch(`hooks/${PROMPT}.mjs`);
    const input = inPieces(
      isValid ? [bytes.subarray(0, cut), bytes.subarray(cut)] : [bytes],
      isValid ? 30 : 0,
    );
    assert.equal(contextOf(await run(command, args, { env, input }), PROMPT), "");
    assert.deepEqual(
      world.candidates().map(({ length }) => length),
      isValid ? [event.prompt.length] : [],
      `round ${round}`,
    );
    valid += isValid;
  }
  assert.ok(valid > 30);
  assert.ok(valid < 110);
});

test("a byte-order mark and CRLF still restore", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const json = JSON.stringify(eventFor("session-start", chat.id, world.project));
  assert.deepEqual(inForce(await world.hook("session-start", `\ufeff\r\n${json}\r\n`)), [
    "Keep the API",
  ]);
});

test.run();
