import { rule, user } from "../support/events.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf } from "../support/world.mjs";
import { afterCompaction, newest, record, sync, syncedTexts, tracking } from "./chats.mjs";
import { call } from "./model.mjs";

test("a rewind over several turns and a replacement undoes them; outside changes and rules stay", async () => {
  const { codex, chat, cli } = await tracking(user("Plan only"), user("Keep the API"));
  await chat.send("Drop it", record(user("Drop the old table", { replaces: ["t1.1"] })));
  await cli("add", "From the command line");
  const other = await codex.open();
  await other.send(
    "Join",
    call("intent_start", { task: "t1", items: [user("From another chat")] }),
  );
  await chat.send(
    "More",
    call("intent_record", {
      items: [rule("Tabs")],
      updates: [{ id: "t1.2", status: "dropped", basis: "user" }],
    }),
  );
  await chat.rewind(2);
  await other.send("Meanwhile", record(user("During the rewind")));
  const [asked, answered] = await chat.send("Something else", sync);
  assert.match(newest(asked), /intent_sync/);
  assert.doesNotMatch(asked.all, /Drop the old table/);
  const expected = [
    "Plan only",
    "Keep the API",
    "From the command line",
    "From another chat",
    "During the rewind",
  ];
  assert.deepEqual(syncedTexts(answered), expected);
  assert.deepEqual(partsOf(await afterCompaction(chat)), {
    inForce: ["Tabs", ...expected],
    ended: [],
  });
  assert.deepEqual(inForce(newest((await other.send("Go on"))[0])), ["Tabs", ...expected]);
  assert.match(await cli("show", "--history"), /Drop the old table \[undone by a rewind/);
  await codex.quit();
});

test.run();
