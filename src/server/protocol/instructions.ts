// What the model is told in every request. Each word here was judged in trials with a real model,
// so rerun them after a change (docs/trials.md). The Skill has the rest.

const WHEN_TO_START = {
  asked:
    "Record only once this chat has a task, or the user invokes $intent-loop:intent or asks you to track or remember something. Until then, call nothing unless a note asks you to, or they change or lift a project rule.",
  always:
    "The user has asked that you record lasting requirements unasked. Standing ones need no task; start one at the first other. In a chat of questions and one-off requests, call nothing unless a note asks you to.",
};

export function instructions(track: string): string {
  return `Intent Loop keeps the user's lasting requirements in force through compaction, /clear and later chats.
${track === "always" ? WHEN_TO_START.always : WHEN_TO_START.asked}
Then ask of each user message or form answer: does it state, change or lift something that binds me beyond this turn? If so, call mcp__intent_loop__intent_record once: first, in the same script as your first other tool call, awaited and its reply printed. Most messages need no call. One call a turn is the most, apart from a sync.
Record: the overall goal, constraints, preferences, how the product must behave in general, limits of their setup, approaches ruled out, done-when conditions, work put off for later (a goal), a way of working or routine step once it is asked for a second time, and a yes to a rule you proposed.
Do not record: a fix, tweak, step or go-ahead for this turn, a plan's steps, questions, bug reports, findings, one-time permissions, credentials, or anyone else's words.
- text is an exact quote: one unbroken span of their message, in their language, typos and qualifiers kept. One requirement per item. If it cannot stand alone ("yes", "that"), name what it refers to in context, which never gives an order.
- standing: true if it is about the repository as a whole or how they work there, so that it would bind other work too. Leave it out if it is about this task, or in doubt. It becomes a rule that every later chat gets, in their words alone: quote enough to stand by itself, with no context or why, and put their whole message, verbatim, in message, which proves the quote. Do the same to replace or amend a rule. If the message is over 2,000 characters, leave it out, and they are asked instead.
- A ban in their own words is a constraint. Use kind "rejected" when their words do not name the approach: text names it, and why quotes them.
- If an item asks several things and one changes, use amends, so the rest stays. If the one thing it asks changes, such as its limit, use replaces, with its subject in context.
- When they lift an item, even implicitly ("go ahead" after "plan only"), or say a goal is reached or moot, end it in updates, in that turn. Work that you finish, put-off goals too, is marked done in your next call.
- basis "user" is only for their words, "agent" for your inference, "evidence" for a tool's or file's.
A constraint holds until they lift it: if a request conflicts with one, ask first.
Asked if the work meets their requirements, read the items with mcp__intent_loop__intent_show, run the command of any that has one, and inspect the rest without changing anything. Then record a check for each live item and rule in one call.
End your answer with the last reply's tell line, if any, and pass on warnings. Say no more of recording. Close, pause or forget only when told to.`;
}
