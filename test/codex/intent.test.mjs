// The real Codex CLI. Only the model is scripted.
import { readFileSync, writeFileSync } from "node:fs";
import { rule, user } from "../support/events.mjs";
import { until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, YES } from "../support/world.mjs";
import { startCodex } from "./app.mjs";
import { spawnHelper } from "./chats.mjs";
import { trustedHome } from "./home.mjs";
import { call } from "./model.mjs";

async function tracking(...items) {
  const home = await trustedHome();
  const codex = await startCodex(home);
  const chat = await codex.open();
  await codex.serverReady();
  await chat.send(
    "Track this. Plan only, no edits.",
    call("intent_start", { title: "Billing", items }),
  );
  return { home, codex, chat };
}

const notesOf = ([request]) => request.notes.join("\n");

test("a replaced requirement, which Codex replays, is listed only as no longer in force", async () => {
  const { codex, chat } = await tracking(user("Plan only, no edits"));
  await chat.send(
    "Go ahead",
    call("intent_record", {
      items: [user("Implement the plan", { kind: "goal", replaces: ["t1.1"] })],
    }),
  );
  await chat.compact();
  const requests = await chat.send("Go on");
  assert.match(requests[0].user, /Plan only, no edits/);
  assert.deepEqual(partsOf(notesOf(requests)), {
    inForce: ["Implement the plan"],
    ended: ["Plan only, no edits"],
  });
  await codex.quit();
});

test("after /clear the one open task reaches the first request without linking", async () => {
  const { codex } = await tracking(user("Keep the API"));
  const requests = await (await codex.open({ sessionStartSource: "clear" })).send(
    "Go on",
    call("intent_record", { items: [user("More")] }),
  );
  assert.deepEqual(inForce(notesOf(requests)), ["Keep the API"]);
  assert.match(requests[1].outputs[0], /no_task|no open task/);

  await codex.quit();
});

test("a subagent's first request holds the constraints", async () => {
  const { home, codex, chat } = await tracking(
    user("Keep the API"),
    user("Ship it", { kind: "goal" }),
  );
  await chat.send("Use a helper", spawnHelper);
  const request = await until(
    () => home.model.requests.find(({ isSubagent }) => isSubagent),
    "the subagent",
  );
  assert.deepEqual(inForce(notesOf([request])), ["Keep the API"]);
  await codex.quit();
});

test("an accepted elicitation makes a rule that a new chat receives, and a cancelled one does not", async () => {
  const { codex, chat } = await tracking();
  for (const [text, answer] of [
    ["Never force-push", YES],
    ["Use tabs", { action: "cancel", content: null }],
  ]) {
    codex.peer.answer = ({ params }) => params.message.includes(text) && answer;
    await chat.send(`Always: ${text}`, call("intent_record", { items: [rule(text)] }));
  }
  assert.equal(codex.events("mcpServer/elicitation/request").length, 2);
  assert.deepEqual(inForce(notesOf(await (await codex.open()).send("Hello"))), [
    "Never force-push",
  ]);
  await codex.quit();
});

test("with full access and no approvals, Codex does not confirm a rule by itself", async () => {
  const { codex } = await tracking();
  const chat = await codex.open({ approvalPolicy: "never", sandbox: "danger-full-access" });
  assert.match(
    (await chat.send("Always use tabs", call("intent_record", { items: [rule("Use tabs")] })))[1]
      .outputs[0],
    /pending/,
  );
  assert.deepEqual(inForce(notesOf(await (await codex.open()).send("Hello"))), []);
  await codex.quit();
});

test("when a changed hook is untrusted in a chat in progress, the reply says so", async () => {
  const { home, codex, chat } = await tracking(user("Keep the API"));
  const { sourcePath } = (await codex.hooks())[0];
  await codex.quit();
  // The hook's entry, which every supported Codex covers with its trust.
  const entries = readFileSync(sourcePath, "utf8");
  writeFileSync(sourcePath, entries.replaceAll("node ", "node  "));
  const again = await startCodex(home);
  const resumed = await again.resume(chat.id);
  const requests = await resumed.send(
    "And the CLI",
    call("intent_record", { items: [user("And the CLI")] }),
  );
  assert.match(requests[1].outputs.at(-1), /Filed as agent.*upgrade.*\/hooks/);
  await again.quit();
});

test.run();
