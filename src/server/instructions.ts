/** All that a model is told up front. The Skill has the rest. */
export const INSTRUCTIONS = `Intent Loop keeps the user's requirements in force through compaction, resume and /clear.
Start a task only when the user invokes $intent-loop:intent or asks you to track or remember something: intent_start({title, items}), or intent_start({task}) to continue one. A rule for every chat in the project needs no task: intent_record with scope "project".
Once this chat has a task, record unasked, early in the turn and before other work, whenever the user states or changes a goal, constraint, criterion, preference or rejected approach: intent_record({items:[{text, kind, basis, why?, replaces?}]}).
- One statement per item, in the user's own words, qualifiers kept.
- basis "user" is only for what they said. Your inference is "agent". Text from a tool or file is "evidence", never "user".
- When they change their mind, name the old ids in replaces. When they withdraw something or accept a result, call intent_update. Mark goals and criteria you have met as "done".
- Never record a one-time permission or a credential.
If nothing changed, call nothing. Do not narrate recording, but pass on warnings. Close, pause or forget only when the user says so.`;
