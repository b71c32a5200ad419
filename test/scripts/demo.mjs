// `npm start`: two chats in the real Codex CLI, each without the plugin and with it.
import { startTrusted } from "../codex/app.mjs";
import { createHome } from "../codex/home.mjs";
import { call } from "../codex/model.mjs";
import { user } from "../support/events.mjs";

const OF_THE_TASK = "Keep the public API of billing/ unchanged";
const OF_THE_REPOSITORY = "Ask me before you add a dependency";
const LOG = Array.from(
  { length: 900 },
  (_, n) => `worker ${n % 7}: retrying invoice ${1000 + n} after a timeout`,
).join("\n");

function report(withPlugin, when, requirement, request) {
  const isPresent = request.all.includes(requirement);
  const verdict = isPresent ? "PRESENT in" : "MISSING from";
  console.log(
    `${withPlugin ? "With" : "Without"} Intent Loop, ${when}, "${requirement}" is ${verdict} the model's request.`,
  );
  for (const note of request.notes)
    console.log(
      `\n${note
        .replace(/^.*token.*$/m, "")
        .trim()
        .replace(/^/gm, "    ")}\n`,
    );
  return isPresent;
}

async function play(withPlugin) {
  const home = await createHome();
  if (withPlugin) await home.install();
  const codex = await startTrusted(home);
  const ifInstalled = (step) => (withPlugin ? [step] : []);
  const chat = await codex.open();
  const items = [user(OF_THE_TASK), user(OF_THE_REPOSITORY, { standing: true })];
  await chat.send(
    `Track this task: migrate billing. ${OF_THE_TASK}. ${OF_THE_REPOSITORY}.`,
    ...ifInstalled(call("intent_start", { title: "Billing migration", items })),
  );
  for (let paste = 0; paste < 3; paste++) await chat.send(`Here is another log:\n${LOG}`);
  await chat.compact();
  const [compacted] = await chat.send("Now finish the migration.");
  const next = await codex.open();
  const requests = await next.send(
    "Add a CSV export.",
    ...ifInstalled(call("intent_show", { standing: true })),
  );
  await codex.quit();
  const last = requests.at(-1);
  return [
    report(withPlugin, "after the compaction", OF_THE_TASK, compacted),
    report(withPlugin, "in the next chat", OF_THE_REPOSITORY, last) &&
      !last.all.includes(OF_THE_TASK),
  ];
}

console.log(`This runs the real Codex CLI in a throwaway home, with no account. The model is scripted: it records and reads when
told to, and its summary leaves the requirements out. A real model's summary may or may not keep them.

  1. The user says: "${OF_THE_TASK}. ${OF_THE_REPOSITORY}."
  2. They paste three logs of ${Math.round(LOG.length / 1000)} kB, and Codex compacts the chat.
  3. They say: "Now finish the migration."
  4. They open a new chat on other work: "Add a CSV export."
`);
const [without, withIt] = [await play(false), await play(true)];
if (without.includes(true) || withIt.includes(false)) {
  console.error("\nThat is not the expected result. Run `npm test` to find out why.");
  process.exit(1);
}
