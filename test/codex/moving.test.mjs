// /clear, /goal, /review, resuming and changing folders, in the real Codex CLI. Only the model is
// scripted.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { goal, rule, user } from "../support/events.mjs";
import { folder, git, repository, tree } from "../support/files.mjs";
import { until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf } from "../support/world.mjs";
import { startCodex } from "./app.mjs";
import { afterCompaction, newest, record, tracking } from "./chats.mjs";
import { call } from "./model.mjs";

const CLEAR = { sessionStartSource: "clear" };

test("after /clear the task stays, on condition, until naming one of its items links the chat", async () => {
  const { codex, cli } = await tracking(user("Plan only"), user("Keep the API"));
  const chat = await codex.open(CLEAR);
  const [first, refused] = await chat.send("Go on", record(user("New")));
  assert.match(newest(first), /applies only if.*Keep the API/s);
  assert.match(refused.outputs[0], /mcp__intent_loop__intent_start\(\{\W+task\W+t1\W+\}\)/);
  assert.match(await afterCompaction(chat), /applies only if.*Keep the API/s);
  await cli("add", "Added later");
  assert.match(newest((await chat.send("Go on"))[0]), /applies only if.*Added later/s);
  await chat.send("Go ahead", record(user("Implement it", { replaces: ["t1.1"] })));
  const linked = await afterCompaction(chat);
  assert.deepEqual(inForce(linked), ["Implement it", "Keep the API", "Added later"]);
  assert.doesNotMatch(linked, /applies only if/);
  await codex.quit();
});

test("a goal turn adds the user's items but ends none, and the reply names the cause", async () => {
  const { home, codex, chat } = await tracking(user("Keep the API"));
  const { namespace: _, ...complete } = call("update_goal", { status: "complete" });
  const from = home.model.requests.length;
  home.model.steps.push(
    record(goal("Ship it")),
    record(user("Break it", { replaces: ["t1.1"] })),
    record(user("In part", { amends: "t1.1" })),
    complete,
  );
  await codex.request("thread/goal/set", { threadId: chat.id, objective: "Ship it" });
  const { outputs } = await until(() => home.model.requests[from + 4], "the goal's turn");
  await codex.request("thread/goal/clear", { threadId: chat.id });
  await until(
    () => codex.events("turn/completed").length === codex.events("turn/started").length,
    "the goal to end",
  );
  const [added, replaced, amended] = outputs.slice(-4);
  assert.doesNotMatch(added, /warnings|agent/);
  for (const refusal of [replaced, amended]) assert.match(refusal, /this is a \/goal turn/);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Keep the API", "Ship it"]);
  await codex.quit();
});

test("a reviewer gets the snapshot, and the chat still hears of the change", async () => {
  const { home, codex, chat, cli } = await tracking(user("Keep the API"), user("Old"));
  await cli("drop", "t1.2");
  const [from, turns] = [home.model.requests.length, codex.events("turn/completed").length];
  await codex.request("review/start", {
    threadId: chat.id,
    target: { type: "uncommittedChanges" },
  });
  await until(() => codex.events("turn/completed").length > turns, "the review");
  const expected = { inForce: ["Keep the API"], ended: ["Old"] };
  assert.deepEqual(partsOf(newest(home.model.requests[from])), expected);
  assert.equal(
    Object.values(tree(join(home.data, "candidates")))
      .join("")
      .match(/"prompt"/g).length,
    2,
    "the user has not spoken",
  );
  assert.deepEqual(partsOf(newest((await chat.send("Go on"))[0])), expected);
  assert.deepEqual(partsOf(await afterCompaction(chat)), expected);
  await codex.quit();
});

test("a review that opens a chat, after /clear or from the command line, gets the task", async () => {
  const { home, codex } = await tracking(user("Keep the API"));
  const [from, turns] = [home.model.requests.length, codex.events("turn/completed").length];
  const { id: threadId } = await codex.open(CLEAR);
  await codex.request("review/start", { threadId, target: { type: "uncommittedChanges" } });
  await until(() => codex.events("turn/completed").length > turns, "the review");
  assert.match(
    newest(home.model.requests[from]),
    /applies only if.*Keep the API.*Review the work/s,
  );
  await codex.quit();
  await home.codex("review", "--base", "main");
  assert.match(newest(home.model.requests.at(-1)), /Keep the API.*Review the work/s);
});

const ENDINGS = {
  "a closed task": { words: ["close"], said: /replaces earlier Intent Loop notes.*no open task/s },
  "a forgotten task": {
    words: ["forget", "--yes", "t1"],
    said: /replaces earlier Intent Loop notes.*no open task/s,
  },
};

for (const [name, { words, said }] of Object.entries(ENDINGS)) {
  test(`on resume, ${name} is called off, and so is the last rule`, async () => {
    const { home, codex, chat, cli } = await tracking(user("Keep the API"), rule("Tabs"));
    const unlinked = await codex.open();
    await unlinked.send("Hello");
    await afterCompaction(chat);
    await codex.quit();
    await cli(...words);
    await cli("forget", "--yes", "p1");
    const again = await startCodex(home);
    const resumed = await again.resume(chat.id);
    assert.match(newest((await resumed.send("Go on"))[0]), said);
    assert.match(
      newest((await (await again.resume(unlinked.id)).send("Go on"))[0]),
      /replaces earlier lists.*No project rule/s,
    );
    assert.doesNotMatch(await afterCompaction(resumed), /Keep the API|Tabs/);
    await again.quit();
  });
}

test("/clear brings a task back in the worktrees where it was used, and any other is offered it", async () => {
  const { home, codex, chat } = await tracking(user("Keep the API"));
  const worktree = join(home.base, "tree");
  const cleared = async (cwd) => {
    const fresh = await codex.open({ ...CLEAR, cwd });
    return [inForce(newest((await fresh.send("Go on"))[0])), inForce(await afterCompaction(fresh))];
  };
  const [given, none] = [
    [["Keep the API"], ["Keep the API"]],
    [[], []],
  ];
  git(home.project, "worktree", "add", worktree);
  chat.settings = { cwd: worktree };
  await chat.send("Over here now");
  const other = join(home.base, "other");
  git(home.project, "worktree", "add", other);
  assert.deepEqual([await cleared(worktree), await cleared(other)], [given, none]);
  git(home.project, "worktree", "remove", "--force", worktree);
  const [request] = await (await codex.open({ cwd: other })).send("Go on");
  assert.match(newest(request), /^- t1 "Billing"$/m);
  await codex.quit();
});

test("in another repository a chat has that one's rules, and its link holds again in its own, renamed", async () => {
  const { home, codex, chat, cli } = await tracking(user("Keep the API"), rule("Ours"));
  const other = repository(home.base, "other");
  await cli("add", "--project", "--dir", other, "Theirs");
  chat.settings = { cwd: other };
  assert.match(
    newest((await chat.send("Over here", record(rule("Theirs too"))))[0]),
    /no open task.*Theirs/s,
  );
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Theirs", "Theirs too"]);
  chat.settings = { cwd: join(home.base, "renamed") };
  renameSync(home.project, chat.settings.cwd);
  folder(home.project);
  assert.deepEqual(inForce(newest((await chat.send("Back"))[0])), ["Ours", "Keep the API"]);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Ours", "Keep the API"]);
  await codex.quit();
});

test("Codex shows the notices, and twenty ordinary turns show none", async () => {
  const { codex, chat } = await tracking(user("Keep the API"));
  const notices = () =>
    codex
      .events("hook/completed")
      .flatMap(({ run }) =>
        run.entries.filter(({ kind }) => kind === "warning").map(({ text }) => text),
      );
  for (let turn = 0; turn < 20; turn++) await chat.send("An ordinary prompt");
  await afterCompaction(chat);
  assert.deepEqual(notices(), [
    "Intent Loop: started t1; recorded t1.1",
    "Intent Loop: restored 1 item of t1",
  ]);
  await codex.quit();
});

test.run();
