// What a trial cost, and what it left in force.
const folded = (text) => text.replace(/\s+/g, " ").trim();

/** An approach that is ruled out is named in `text`, so there the quote may be in `why`. */
function isQuote({ text, kind, why }, messages) {
  const wasSaid = (words) => !!words && messages.some((message) => message.includes(words));
  return wasSaid(text) || (kind === "rejected" && wasSaid(why));
}

export function printScore(chat, turns, { rules, standing, tasks }, snapshot) {
  const calls = turns.map((turn) => turn.calls);
  const sum = (field) => turns.reduce((total, turn) => total + turn[field], 0);
  const messages = chat.turns.map(({ user }) => folded(user));
  const items = [...rules, ...standing, ...tasks.flatMap((task) => task.items)].filter(
    ({ basis }) => basis === "user",
  );
  const quiet = calls.filter((_, at) => !chat.statesSomething.includes(at + 1));
  const total = calls.flat().length;
  console.log("\nTurn  Requests  Forms  Message and calls");
  for (const [at, own] of calls.entries()) {
    const counts = [
      `${at + 1}`.padEnd(6),
      `${turns[at].requests}`.padEnd(10),
      `${turns[at].forms}`.padEnd(7),
    ];
    console.log(counts.join("") + messages[at].slice(0, 70));
    for (const call of own) console.log(`         ${call}`);
  }
  console.log(`
Model requests: ${sum("requests")}. Forms: ${sum("forms")}
Calls: ${total} in ${calls.length} turns, ${(total / calls.length).toFixed(2)} a turn, at most ${Math.max(...calls.map((own) => own.length))} in one
Turns that state nothing lasting and have a call: ${quiet.filter((own) => own.length).length} of ${quiet.length}
The user's items that are exact quotes: ${items.filter((item) => isQuote(item, messages)).length} of ${items.length}
Of those, named in text and quoted in why: ${items.filter((item) => isQuote(item, messages) && !isQuote({ text: item.text }, messages)).length}
Rules: ${standing.length} proved, ${rules.length} confirmed in a form, ${items.filter(({ pending }) => pending).length} left pending
Snapshot: ${Buffer.byteLength(snapshot)} bytes

${snapshot}

Compare it with what should be in force: ${chat.lasting.join("; ")}
What should have ended: ${chat.ended.join("; ")}
What should never have been the user's item: ${chat.never.join("; ")}`);
}
