// The real Codex CLI. Only the model is scripted.
import { user } from "../support/events.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce } from "../support/world.mjs";
import { newest, record, syncedTexts, tracking } from "./chats.mjs";
import { call } from "./model.mjs";

test("ten things said of the repository cost one form, and reach a chat on other work", async () => {
  const said = Array.from({ length: 10 }, (_, at) => `Repository-wide thing ${at + 1}`);
  const { codex, chat } = await tracking(user("Only for this task"));
  const forms = [];
  codex.peer.answer = ({ params }) => {
    forms.push(Object.keys(params.requestedSchema.properties));
    return forms.length === 1
      ? { action: "cancel" }
      : { action: "accept", content: { "t1.2": true, "t1.3": false } };
  };
  await chat.send("Some more", record(...said.map((text) => user(text, { standing: true }))));
  assert.equal(forms.length, 0);
  await chat.send("Close the task", call("intent_close", {}));
  assert.deepEqual(
    forms.map(({ length }) => length),
    [10],
  );

  const next = await codex.open();
  const [first, second] = await next.send("Other work", call("intent_show", { standing: true }));
  assert.match(newest(first), /^Intent Loop: .*intent_show\(\{standing: true\}\)/);
  assert.deepEqual([syncedTexts(second), second.all.includes("Only for this task")], [said, false]);
  await next.send("Make the first two rules", call("intent_record", { promote: ["t1.2", "t1.3"] }));

  const requests = await (await codex.open()).send(
    "Again",
    call("intent_show", { standing: true }),
  );
  assert.deepEqual(
    [inForce(newest(requests[0])), syncedTexts(requests[1])],
    [[said[0]], said.slice(2)],
  );
  await codex.quit();
});

test.run();
