// The package as a user gets it, installed outside the checkout and into the real Codex CLI.
import { cpSync, existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { filesHolding, git, ROOT, repository, scratch, tree } from "../support/files.mjs";
import { run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { startCodex, startTrusted } from "./app.mjs";
import { createHome } from "./home.mjs";
import { call } from "./model.mjs";

async function npm(cwd, ...args) {
  const { status, stdout, stderr } = await run(
    "npm",
    [...args, "--offline", "--cache", scratch()],
    { cwd },
  );
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

const SOURCES = {
  async "npm pack"() {
    const out = scratch();
    return join(out, await npm(ROOT, "pack", "--silent", "--pack-destination", out));
  },
  "a git URL"() {
    const copy = repository(scratch(), "intent-loop");
    for (const name of ["package.json", "package-lock.json", "dist", "plugins", ".agents"])
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    git(copy, "add", ".");
    git(copy, "commit", "-m", "Release");
    return `git+file://${copy}`;
  },
};

for (const [name, makeSource] of Object.entries(SOURCES)) {
  for (const [runtime, other] of [
    ["node", "deno"],
    ["deno", "node"],
  ]) {
    test(`from ${name}, the ${runtime} edition does the main job, and switching and uninstalling keep the data`, async () => {
      const [home, prefix, source] = [
        await createHome("my #1 café"),
        scratch(),
        await makeSource(),
      ];
      const getCommand = () => npm(scratch(), "install", "--global", "--prefix", prefix, source);
      const cli = async (...words) => {
        const command = join(prefix, "bin", "intent-loop");
        const { status, stdout, stderr } = await (runtime === "node"
          ? home.exec(command, ...words)
          : home.exec("deno", "run", "-A", "--no-config", realpathSync(command), ...words));
        assert.equal(status, 0, stdout + stderr);
        return stdout;
      };
      await getCommand();
      assert.match(
        await cli("install", "--runtime", runtime),
        /\/hooks\. Nothing is restored until you trust them\.\n$/,
      );
      assert.doesNotMatch(
        readFileSync(join(home.codexHome, "config.toml"), "utf8"),
        /trusted_hash/,
      );
      await cli("install");
      assert.equal(JSON.parse(await cli("audit", "--json")).runtime, runtime);

      rmSync(prefix, { recursive: true });
      const codex = await startTrusted(home);
      assert.deepEqual(
        (await codex.hooks()).map(({ command }) => command.split(" ")[0]),
        Array(6).fill(runtime),
      );
      const chat = await codex.open();
      await chat.send(
        "Track this",
        call("intent_start", { title: "Billing", items: [user("Keep the API")] }),
      );
      await chat.compact();
      assert.deepEqual(inForce((await chat.send("Go on"))[0].notes.join("\n")), ["Keep the API"]);
      await codex.quit();
      assert.deepEqual(tree(join(home.data, "failures")), {});

      await getCommand();
      assert.match(await cli("doctor"), /the sample items came back/);
      await cli("install", "--runtime", other);
      assert.equal(JSON.parse(await cli("audit", "--json")).runtime, other);
      const switched = await startTrusted(home);
      assert.deepEqual(
        inForce(
          (
            await (await switched.open({ sessionStartSource: "clear" })).send("Go on")
          )[0].notes.join("\n"),
        ),
        ["Keep the API"],
      );
      await switched.quit();

      await cli("uninstall");
      assert.match(await cli("uninstall"), /not installed/);
      const bare = await startCodex(home);
      assert.deepEqual(await bare.hooks(), []);
      assert.ok(!existsSync(join(home.codexHome, "intent-loop-marketplace")));
      await bare.quit();
      assert.equal(filesHolding(home.data, "Keep the API").length, 1);
      assert.match(await cli("show"), /Keep the API/);
    });
  }
}

test("on a terminal, install asks once whether to track without being asked", async () => {
  const home = await createHome();
  const cli = `node "${join(ROOT, "dist", "cli.mjs")}"`;
  const options = { cwd: home.project, env: home.env, input: "y\n" };
  const install = async () =>
    (await run("script", ["-qec", `${cli} install --no-pin`, "/dev/null"], options)).stdout;
  assert.match(await install(), /without being asked to\? \[y\/N\]/);
  assert.equal((await home.exec("sh", "-c", `${cli} config track`)).stdout, "track always\n");
  await home.exec("sh", "-c", `${cli} config track asked`);
  assert.doesNotMatch(await install(), /\[y\/N\]/);
});

test.run();
