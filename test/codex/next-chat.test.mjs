// The real Codex CLI. Only the model is scripted: like a real one, it reads the user's message out of
// the request that it gets.
import { join } from "node:path";
import { standing, user } from "../support/events.mjs";
import { filesHolding, put } from "../support/files.mjs";
import { until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { startCodex } from "./app.mjs";
import { newest, spawnHelper } from "./chats.mjs";
import { IS_OLD, trustedHome } from "./home.mjs";
import { call } from "./model.mjs";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** Records `text` as a rule, with the whole of the user's message that holds it. */
const quoting =
  (text, ...others) =>
  ({ body }) => {
    const message = body.input
      .filter(({ role }) => role === "user")
      .map(({ content }) => content.map((part) => part.text ?? "").join(""))
      .findLast((each) => each.includes(text));
    return call("intent_record", { items: [standing(text), ...others], message });
  };

async function started() {
  const home = await trustedHome();
  const codex = await startCodex(home);
  const forms = [];
  codex.peer.answer = (form) => forms.push(form) && { action: "cancel" };
  const chat = await codex.open();
  await codex.serverReady();
  return { home, codex, chat, forms };
}

test("what is typed in one chat is in the first request of a new chat, a subagent and a review", async () => {
  const { home, codex, chat, forms } = await started();
  const said = "Ask me before you add a dependency";
  await chat.send("Track this", call("intent_start", { title: "Billing" }));
  await chat.send(`Fix the PRIVATE build.\n${said}.`, quoting(said, user("Only for this task")));

  const next = await codex.open();
  const [first] = await next.send("Other work", spawnHelper());
  const helper = await until(() => home.model.requests.find(({ isSubagent }) => isSubagent));
  const target = { type: "custom", instructions: "REVIEW-THIS" };
  await codex.request("review/start", { threadId: next.id, target });
  const review = await until(() =>
    home.model.requests.find((it) => it.user.includes("REVIEW-THIS")),
  );
  for (const request of [first, helper, review]) {
    assert.deepEqual([inForce(newest(request)), request.outputs], [[said], []]);
    assert.doesNotMatch(request.all, /Only for this task/);
  }
  await codex.quit();
  assert.deepEqual([forms, filesHolding(home.data, "PRIVATE")], [[], []]);
});

test("the proof holds with a Skill's name, with a picture, and for a message that steers a turn", async () => {
  const { home, codex, chat, forms } = await started();
  await chat.send("$intent-loop:intent remember: never force-push", quoting("never force-push"));
  const path = put(join(home.base, "shot.png"), Buffer.from(PIXEL, "base64"));
  const input = [
    { type: "localImage", path },
    { type: "text", text: "[Image #1] Like so. Always use this blue" },
  ];
  const [withPicture] = await chat.send(input, quoting("Always use this blue"));
  assert.match(withPicture.user, /<image/);

  const steer = async () => {
    const expectedTurnId = codex.events("turn/started").at(-1).turn.id;
    const more = [{ type: "text", text: "Wait. Use pnpm here, always" }];
    await codex.request("turn/steer", { threadId: chat.id, expectedTurnId, input: more });
    return call("intent_show", {});
  };
  await chat.send("Install it", steer, quoting("Use pnpm here"));
  const [next] = await (await codex.open()).send("Other work");
  assert.deepEqual(
    [inForce(newest(next)), forms],
    [["never force-push", "Always use this blue", "Use pnpm here"], []],
  );
  await codex.quit();
});

test("a second run in a new worktree gets the first one's rule, and is offered its task", async () => {
  const home = await trustedHome();
  // The oldest supported Codex has no such flag.
  const run = (prompt) => home.codex("exec", ...(IS_OLD ? [] : ["--worktree"]), prompt);
  const message = "Track the export. Never touch vendor/";
  const items = [standing("Never touch vendor/")];
  home.model.steps.push(call("intent_start", { title: "The export", items, message }));
  await run(message);
  const from = home.model.requests.length;
  await run("Carry on");
  const first = home.model.requests.slice(from).find(({ kind }) => kind === "turn");
  assert.deepEqual(inForce(newest(first)), ["Never touch vendor/"]);
  assert.match(newest(first), /^- t1 "The export"$/m);
});

test.run();
