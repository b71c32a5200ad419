// The earlier releases, taken from this repository's history, against the present one.
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { DIST, folder, ROOT, repository, tree } from "../support/files.mjs";
import { firstRelease, secondRelease, thirdRelease } from "../support/release.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, World, YES } from "../support/world.mjs";
import { startCodex, startTrusted } from "./app.mjs";
import { afterCompaction, newest, record } from "./chats.mjs";
import { createHome, IS_OLD } from "./home.mjs";
import { call } from "./model.mjs";

const upgradeTest = firstRelease ? test : test.skip;

const UPGRADES = [
  ["0.1.0", firstRelease, "node"],
  ["0.2.0", secondRelease, "node"],
  ["0.3.0", thirdRelease, "node"],
  ["0.3.0", thirdRelease, "deno"],
];

for (const [version, release, runtime] of UPGRADES) {
  (release ? test : test.skip)(
    `a ${version} home on ${runtime} with a chat in progress is upgraded, and the chat gets all its items back`,
    async () => {
      const home = await createHome();
      const cli = async (root, ...words) =>
        (await home.exec("node", join(root, "dist", "cli.mjs"), ...words)).stdout;
      await cli(release, "install", "--runtime", runtime);
      const old = await startTrusted(home);
      old.peer.answer = () => YES;
      const chat = await old.open();
      await old.serverReady();
      await chat.send(
        "Track this",
        call("intent_start", {
          title: "Billing",
          items: [user("Plan only"), user("Keep the API"), rule("Tabs")],
        }),
      );
      await chat.send("Go ahead", record(user("Implement it", { replaces: ["t1.1"] })));
      old.peer.answer = () => ({ action: "decline" });
      await chat.send("One more rule", record(rule("Pending")));

      const passing = version === "0.3.0" ? ["Ask first"] : [];
      for (const text of passing) await chat.send(text, record(user(text, { standing: true })));
      const said = await cli(ROOT, "install");
      assert.ok(said.includes(`changed since ${version}`), said);
      assert.match(said, /: session-start\.mjs, .*Quit every running Codex.*\/hooks/s);
      await cli(ROOT, "add", "--context", "the export", "Under 15 s");
      const stored = tree(join(home.data, "store"));
      const [, refused] = await chat.send("More", record(user("Through the old server")));
      assert.match(refused.outputs.at(-1), /newer Intent Loop/);
      assert.deepEqual(tree(join(home.data, "store")), stored, "the old server harms nothing");
      await old.quit();

      const codex = await startCodex(home);
      if (!IS_OLD)
        assert.deepEqual(
          [...new Set((await codex.hooks()).map(({ trustStatus }) => trustStatus))],
          ["modified"],
        );
      await codex.trust();
      const resumed = await codex.resume(chat.id);
      await codex.serverReady();
      const expected = {
        inForce: ["Tabs", ...passing, "Implement it", "Keep the API", "Pending", "Under 15 s"],
        ended: ["Plan only"],
      };
      assert.deepEqual(partsOf(newest((await resumed.send("Go on"))[0])), expected);
      await resumed.send("More", record(user("Through the new server")));
      assert.deepEqual(inForce(await afterCompaction(resumed)), [
        ...expected.inForce,
        "Through the new server",
      ]);
      const [fresh] = await (await codex.open()).send("Hello");
      assert.deepEqual(
        inForce(newest(fresh)),
        ["Tabs", ...passing],
        "the pending rule is still pending",
      );
      await codex.quit();
      assert.match(await cli(ROOT, "doctor"), /No problems found/);
    },
  );
}

upgradeTest("the first release's export opens whole", async () => {
  const [old, viaExport] = [new World({ dist: join(firstRelease, "dist") }), new World()];
  const chat = await old.tracking(
    [rule("Keep __init__.py and C:\\*.txt"), user("Old"), agent("A guess")],
    { title: "Billing" },
  );
  await chat.record(user("Polling", { kind: "rejected", why: "the battery", replaces: ["t1.1"] }));
  const pipe = async (from, to, ...flags) => {
    const { status, stderr } = await to.cli(["import", "--yes", "-"], {
      input: (await from.cli(["export", ...flags])).stdout,
    });
    assert.deepEqual([status, stderr], [0, ""]);
  };
  const listed = async (world, ...flags) => {
    const { rules, tasks } = await world.ok("show", "--json", ...flags);
    return [...rules, ...tasks.flatMap(({ items }) => items)];
  };
  await pipe(old, viaExport);
  const words = (items) =>
    items.filter(({ basis }) => basis === "user").map(({ kind, text, why }) => [kind, text, why]);
  assert.deepEqual(words(await listed(viaExport)), words(await listed(old)));
});

upgradeTest(
  "what the first release kept under another name of a folder is still found",
  async () => {
    const world = new World({ dist: join(firstRelease, "dist") });
    const inJujutsu = folder(folder(world.base, "jj", ".jj", "repo"), "..", "..", "src");
    const top = repository(world.base, "repo");
    const phantom = join(folder(top, "web", ".git"), "..");
    for (const [cwd, text] of [
      [inJujutsu, "Of jj"],
      [top, "Of the top"],
      [phantom, "Of the phantom"],
    ])
      await world.ok("add", "--project", "--dir", cwd, text);
    world.dist = DIST;
    await world.ok("show", "--dir", inJujutsu);
    assert.deepEqual(inForce((await world.chat({ cwd: inJujutsu })).greeting), ["Of jj"]);
    const [, id] = (await world.ok("show", "--dir", phantom)).match(
      /Of the top.*--project-id (\w+)/s,
    );
    assert.match(await world.ok("show", "--project-id", id), /Of the phantom/);
  },
);

test.run();
