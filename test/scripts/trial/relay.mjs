// The answering side of a trial: one command for each step. It knows nothing but what Codex sent.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

const USAGE = `Usage: node relay.mjs FOLDER STEP
  read [PAGE]   show the waiting request, or another page of it
  exec          call Codex's exec tool with the JavaScript on stdin, and show the next request
  say           end the turn with the message on stdin, and show the next request`;
const PAGE_CHARACTERS = 24_000;

const [folder = "", step, page = "1"] = process.argv.slice(2);
const file = (name) => join(folder, name);

async function waitingRequest() {
  while (!existsSync(file("request.txt")) || existsSync(file("answer.json"))) {
    if (!existsSync(folder)) return "The conversation is over.";
    await delay(50);
  }
  return readFileSync(file("request.txt"), "utf8");
}

function show(text, number) {
  const pages = Math.ceil(text.length / PAGE_CHARACTERS);
  console.log(text.slice((number - 1) * PAGE_CHARACTERS, number * PAGE_CHARACTERS));
  if (number < pages)
    console.log(`\n(Page ${number} of ${pages}. Before you answer: read ${number + 1})`);
}

if (!["read", "exec", "say"].includes(step) || !folder) {
  console.error(USAGE);
  process.exit(2);
}
if (step !== "read" && existsSync(folder)) {
  writeFileSync(file("answer.tmp"), JSON.stringify({ step, text: readFileSync(0, "utf8").trim() }));
  renameSync(file("answer.tmp"), file("answer.json"));
}
// A handover is shown once, to whoever has just answered.
const request = await waitingRequest();
const isHandover = step !== "read" && existsSync(file("handover"));
show(isHandover ? "The conversation is over." : request, Number(page));
