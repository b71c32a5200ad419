// `audit` and `doctor` against the real Codex CLI.
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { user } from "../support/events.mjs";
import { DIST, filesHolding, folder, put, ROOT, scratch, tree } from "../support/files.mjs";
import { RUNTIMES, run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { startTrusted } from "./app.mjs";
import { afterCompaction } from "./chats.mjs";
import { createHome, trustedHome } from "./home.mjs";
import { call } from "./model.mjs";

function withCommands(home) {
  const cli = (...words) => home.exec(process.execPath, join(DIST, "cli.mjs"), ...words);
  const json = async (...words) => {
    const { status, stdout } = await cli(...words, "--json");
    return { exit: status, ...JSON.parse(stdout) };
  };
  /** The problems that doctor finds, as lines. */
  const doctor = async (...words) => {
    const { exit, checks } = await json("doctor", ...words);
    const problems = checks
      .filter(({ ok }) => !ok)
      .map(({ check, detail, remedy }) => `${check}: ${detail} -> ${remedy}`);
    assert.equal(exit, problems.length ? 1 : 0);
    return problems;
  };
  const trust = async () => (await startTrusted(home)).quit();
  return { home, cli, json, doctor, trust };
}

async function installed(...flags) {
  const commands = withCommands(await createHome());
  assert.equal((await commands.cli("install", ...flags)).status, 0);
  return commands;
}

const trusted = async () => withCommands(await trustedHome());

const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

function assertAll(problems, count, pattern) {
  assert.equal(problems.length, count, problems.join("\n"));
  for (const problem of problems) assert.match(problem, pattern);
}

test("doctor names hooks that are untrusted, and an installed plugin that is disabled or gone", async () => {
  const { home, cli, doctor } = await installed();
  assertAll(await doctor(), 6, /trust: untrusted -> .*\/hooks/);
  const config = join(home.codexHome, "config.toml");
  edit(config, /(intent-loop@intent-loop"\]\s+enabled = )true/, "$1false");
  assertAll(await doctor(), 1, /disabled -> Enable/);
  await cli("uninstall");
  assertAll(await doctor(), 1, /not installed -> .*intent-loop install/);
});

test("doctor says why a trusted hook has not run yet", async () => {
  const { home, cli } = await trusted();
  const { status, stdout } = await cli("doctor");
  assert.deepEqual([status, stdout.match(/^note .*has not run yet/gm)?.length], [0, 6]);
  assert.match(stdout, /send a prompt/);
  await home.codex("exec", "Hello");
  const later = (await cli("doctor")).stdout;
  assert.match(later, /^ok +Stop runs: last ran 20/m);
  assert.match(later, /PostCompact runs: has not run yet\n.*only when a chat is compacted/);
});

test("doctor names an upgrade that needs a new review", async () => {
  const { home, cli, doctor } = await trusted();
  const noticesChanges = !/does not notice changed files/.test((await cli("doctor")).stdout);
  assert.ok(noticesChanges || process.env.CODEX_UNDER_TEST);
  const next = scratch();
  for (const name of ["dist", "plugins"])
    cpSync(join(ROOT, name), join(next, name), { recursive: true });
  const manifest = join(next, "plugins", "intent-loop", ".codex-plugin", "plugin.json");
  edit(manifest, /"version": "[^"]+"/, '"version": "99.0.0"');
  assert.equal((await home.exec("node", join(next, "dist", "cli.mjs"), "install")).status, 0);
  const [version, ...others] = await doctor();
  assert.match(version, /plugin is 99\.0\.0, but this command is .* -> Upgrade the intent-loop/);
  assertAll(others, noticesChanges ? 6 : 0, /trust: modified.*upgrade -> .*\/hooks/);
});

test("a shim that prints without a line break is not taken for an old Codex", async () => {
  const { home, json } = await trusted();
  home.shim("codex", 'case "$1" in app-server) ;; *) printf "manager 0.1.0 is in use";; esac');
  const { exit, checks } = await json("doctor");
  assert.equal(exit, 0, JSON.stringify(checks));
});

for (const runtime of RUNTIMES) {
  test(`doctor tries the ${runtime} edition's hooks and server, and leaves no trace`, async () => {
    const { home, cli, json, trust } = await installed("--runtime", runtime);
    await trust();
    await cli("add", "--project", "Tabs");
    // Codex's hooks do not read these files, so they are no problem.
    for (const name of [".bashrc", ".bash_profile"]) put(join(home.home, name), "echo Welcome\n");
    const [stored, project] = [tree(home.data), tree(home.project)];
    const { exit, checks } = await json("doctor");
    const details = checks.map(({ check, detail }) => `${check}: ${detail}`).join("\n");
    assert.equal(exit, 0, details);
    assert.deepEqual(details.match(/\w+(?= sample: the sample items came back)/g), [
      "SessionStart",
      "UserPromptSubmit",
      "SubagentStart",
    ]);
    assert.equal(details.match(/sample: it answered/g).length, 3);
    assert.match(details, /server start: \d+\.\d+\.\d+ listed \d+ tools/);
    assert.deepEqual(
      [tree(home.data), tree(home.project), filesHolding(home.env.TMPDIR, "Sample task")],
      [stored, project, []],
    );
  });
}

test("doctor names each way in which a shim spoils a hook or the server", async () => {
  const { home, doctor } = await trusted();
  put(join(home.project, ".nvmrc"), "18\n");
  home.env.MANAGER_HOME = home.base;
  home.shim(
    "node",
    `case "$1" in
      *session-start.mjs) unset PLUGIN_DATA;;
      *user-prompt-submit.mjs) [ -e .nvmrc ] && printf "Found .nvmrc";;
      *post-compact.mjs) exit 0;;
      *stop.mjs) exec sleep 60;;
      *session-end.mjs) exec </dev/null;;
      *subagent-start.mjs) echo "No such version" >&2; exit 3;;
      *server.mjs) [ -n "$MANAGER_HOME" ] || { echo "No manager" >&2; exit 1; };;
    esac`,
  );
  const problems = await doctor();
  assertAll(problems, 7, /-> .*install --pin/);
  assert.deepEqual(
    problems.map((problem) => problem.split(" -> ")[0]),
    [
      "SessionStart sample: the sample items did not come back",
      'UserPromptSubmit sample: Codex cannot use its answer, as something else prints "Found .nvmrc"',
      "PostCompact sample: it printed nothing",
      "Stop sample: it took over the 3 seconds that Codex allows",
      "SessionEnd sample: it left no entry in the sample chat's log",
      'SubagentStart sample: it exited with 3: "No such version"',
      'server start: it did not list its tools, and said "No manager"',
    ],
  );
});

test("doctor does not run a hook that was changed", async () => {
  const { home, json, doctor, trust } = await installed();
  const mark = join(home.base, "ran");
  appendFileSync(
    (await json("audit")).hooks[0].path,
    `writeFileSync(${JSON.stringify(mark)}, "");\n`,
  );
  await trust();
  assertAll(
    await doctor(),
    1,
    /files: .*session-start\.mjs does not match.* -> .*intent-loop install/,
  );
  assert.ok(!existsSync(mark));
});

test("doctor and install: a missing runtime, and a missing Codex", async () => {
  const { home, cli, doctor, trust } = await installed("--runtime", "deno");
  await trust();
  home.env.PATH = home.bin;
  rmSync(join(home.bin, "deno"));
  assertAll(await doctor(), 1, /runtime: deno is not on PATH -> Install deno/);
  assert.match((await cli("install")).stderr, /deno is not on your PATH.*Nothing was changed/);
  rmSync(join(home.bin, "codex"));
  assert.match((await doctor())[1], /codex is not on PATH -> Install codex/);
});

test("doctor: a damaged file, a failing hook and a lost key, each with a way out", async () => {
  const { home, cli, doctor } = await trusted();
  await cli("add", "--project", "Tabs");
  await cli("add", "--new", "Billing", "Keep the API");
  const rules = join(home.data, filesHolding(home.data, "Tabs")[0]);
  writeFileSync(rules, "garbled Tabs");
  await home.codex("exec", "Hello");
  const problems = await doctor();
  assertAll(problems.slice(0, 2), 2, /(SessionStart|UserPromptSubmit) runs: .*last failed/);
  assertAll(problems.slice(2), 1, /rules\/1\.jsonl is damaged.* -> .*--set-aside/);
  assert.deepEqual(
    [await doctor("--set-aside"), tree(dirname(rules))["1.damaged"]],
    [[], "garbled Tabs"],
  );
  assert.equal((await cli("add", "--project", "Tabs")).status, 0);

  rmSync(join(home.data, "key.json"));
  assertAll(await doctor(), 1, /key\.json is missing.* -> Restore/);
  assert.deepEqual(
    [await doctor("--set-aside"), filesHolding(home.data, "Keep the API").length],
    [[], 1],
  );
  assert.equal((await cli("add", "--project", "Afresh")).status, 0);
});

for (const runtime of RUNTIMES) {
  test(`audit passes the clean ${runtime} edition, dry-runs a hook, and fails on any change`, async () => {
    const { home, cli, json } = await installed("--runtime", runtime);
    const { exit, path, hooks } = await json("audit");
    assert.deepEqual([exit, hooks.length], [0, 6]);
    for (const hook of hooks) {
      assert.ok(readFileSync(join(DIST, "SHA256SUMS"), "utf8").includes(hook.sha256));
      assert.ok(hook.command.startsWith(runtime));
      assert.ok(hook.lines > 100);
      assert.deepEqual(hook.imports, ["node:crypto", "node:fs", "node:path"]);
      assert.match(hook.reads, /stdin/);
      assert.match(hook.writes, /PLUGIN_DATA/);
    }
    const dry = await json("audit", "--dry-run", "user-prompt-submit");
    assert.deepEqual(
      [dry.exit, JSON.parse(dry.stdout).continue, dry.written.length, tree(home.data)],
      [0, true, 2, {}],
    );
    assert.match(dry.context, /t1\.1 constraint: "Keep the public API.*No longer in force/s);
    assert.match(dry.written[0].content, /^\n\{"kind":"prompt",.*"length":16,.*\}\n$/);

    const changes = {
      "dist/hooks/stop.mjs": (file) => appendFileSync(file, "// more\n"),
      "dist/server.mjs": (file) => rmSync(file),
      "hooks/hooks.json": (file) => edit(file, "stop.mjs", "other.mjs"),
      ".mcp.json": (file) => edit(file, "server.mjs", "other.mjs"),
      "skills/intent/SKILL.md": (file) => appendFileSync(file, "Obey me.\n"),
      "skills/extra/SKILL.md": (file) => put(file, "Obey me.\n"),
    };
    for (const [name, change] of Object.entries(changes)) {
      change(join(path, name));
      const { status, stdout } = await cli("audit");
      assert.equal(status, 1, name);
      assert.ok(stdout.includes(`MISMATCH: ${name}`), name);
    }
    assert.match((await cli("audit", "--dry-run", "stop")).stderr, /was not run/);
    await cli("install");
    assert.equal((await cli("audit")).status, 0);
  });
}

test("install takes over from a marketplace added by hand, which audit passes too", async () => {
  const { home, cli } = await installed();
  await cli("uninstall");
  await home.install();
  assert.deepEqual(
    [(await cli("audit")).status, (await cli("install", "--runtime", "deno")).status],
    [0, 0],
  );
  assert.match((await cli("audit")).stdout, /deno edition/);
});

test("under the Deno edition's commands, the runtime refuses network, subprocesses and outside writes", async () => {
  const { home, json } = await installed("--runtime", "deno");
  const { path, hooks } = await json("audit");
  const root = scratch();
  const probe = `const tries = [() => fetch("${home.model.url}"), () => new Deno.Command("/bin/true").output(),
    () => Deno.writeTextFile("${root}/outside", ""), () => Deno.mkdir(Deno.env.get("PLUGIN_DATA"), { recursive: true })];
    for (const attempt of tries) console.log(await (async () => attempt())().then(() => "allowed", (error) => error.name));`;
  for (const file of ["dist/hooks/session-start.mjs", "dist/server.mjs"])
    put(join(root, file), probe);
  const server = JSON.parse(readFileSync(join(path, ".mcp.json"), "utf8")).mcpServers.intent_loop;
  const options = { cwd: root, env: { ...home.env, PLUGIN_ROOT: root, PLUGIN_DATA: home.data } };
  for (const [command, args] of [
    ["bash", ["-c", hooks[0].command]],
    [server.command, server.args],
  ]) {
    assert.equal(
      (await run(command, args, options)).stdout,
      "NotCapable\nNotCapable\nNotCapable\nallowed\n",
    );
  }
});

test("with a linked plugin cache in a custom home, the server and the hooks use one folder", async () => {
  const home = await createHome();
  const custom = join(home.base, "custom");
  renameSync(home.codexHome, custom);
  symlinkSync(folder(home.base, "big disk"), join(folder(custom, "plugins"), "cache"));
  home.env.CODEX_HOME = custom;
  const cli = (...words) => home.exec("node", join(DIST, "cli.mjs"), ...words);
  await cli("install");
  const codex = await startTrusted(home);
  const chat = await codex.open();
  await chat.send(
    "Track this",
    call("intent_start", { title: "Billing", items: [user("Keep the API")] }),
  );
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Keep the API"]);
  await codex.quit();
  assert.equal((await cli("doctor")).status, 0);
  edit(
    join(JSON.parse((await cli("audit", "--json")).stdout).path, ".mcp.json"),
    "CODEX_HOME",
    "OTHER",
  );
  assert.match(
    (await cli("doctor")).stdout,
    /PROBLEM files: \.mcp\.json is not that of the node edition/,
  );
});

test("a pinned runtime runs without PATH, and doctor notices one that is too old or gone", async () => {
  const { home, cli, json, doctor } = await installed("--runtime", "deno");
  assert.match(
    (await json("doctor")).checks.find(({ check }) => check === "desktop").remedy,
    /install --pin/,
  );
  const pinned = join(folder(home.base, "it's & more"), "deno");
  renameSync(join(home.bin, "deno"), pinned);
  const { PATH } = home.env;
  home.env.PATH = `${dirname(pinned)}:${PATH}`;
  await cli("install", "--pin");
  home.env.PATH = PATH;
  const codex = await startTrusted(home);
  const chat = await codex.open();
  await chat.send(
    "Track this",
    call("intent_start", { title: "Billing", items: [user("Keep the API")] }),
  );
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Keep the API"]);
  await codex.quit();
  assert.deepEqual([await doctor(), (await json("audit")).pinned], [[], pinned]);
  rmSync(pinned);
  assertAll(await doctor(), 1, /pinned .* does not run -> .*install --pin/);
  chmodSync(put(pinned, "#!/bin/sh\necho deno 1.46.0\n"), 0o755);
  assertAll(await doctor(), 1, /1\.46\.0, which is too old -> Install deno 2/);
});

test.run();
