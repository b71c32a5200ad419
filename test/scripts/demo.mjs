// `npm start`: the same long chat in the real Codex CLI, without the plugin and with it.
import { startTrusted } from "../codex/app.mjs";
import { createHome } from "../codex/home.mjs";
import { call } from "../codex/model.mjs";
import { user } from "../support/events.mjs";

const REQUIREMENT = "Keep the public API of billing/ unchanged";
const LOG = Array.from(
  { length: 900 },
  (_, n) => `worker ${n % 7}: retrying invoice ${1000 + n} after a timeout`,
).join("\n");

async function play(withPlugin) {
  const home = await createHome();
  if (withPlugin) await home.install();
  const codex = await startTrusted(home);
  const chat = await codex.open();
  const steps = withPlugin
    ? [call("intent_start", { title: "Billing migration", items: [user(REQUIREMENT)] })]
    : [];
  await chat.send(`Track this task: migrate billing. ${REQUIREMENT}.`, ...steps);
  for (let paste = 0; paste < 3; paste++) await chat.send(`Here is another log:\n${LOG}`);
  await chat.compact();
  const [request] = await chat.send("Now finish the migration.");
  await codex.quit();
  const isPresent = request.all.includes(REQUIREMENT);
  console.log(
    `${withPlugin ? "With" : "Without"} Intent Loop, the requirement is ${isPresent ? "PRESENT in" : "MISSING from"} the model's request.`,
  );
  for (const note of request.notes) console.log(`\n${note.replace(/^/gm, "    ")}`);
  return isPresent;
}

console.log(`This runs the real Codex CLI in a throwaway home, with no account. The model is scripted: it records when told to,
and its summary leaves the requirement out. A real model's summary may or may not keep it.

  1. The user says: "${REQUIREMENT}."
  2. They paste three logs of ${Math.round(LOG.length / 1000)} kB.
  3. Codex compacts the chat.
  4. They say: "Now finish the migration."
`);
const [without, withIt] = [await play(false), await play(true)];
if (without || !withIt) {
  console.error("\nThat is not the expected result. Run `npm test` to find out why.");
  process.exit(1);
}
