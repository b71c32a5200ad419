// @hook-section What the model is told

export const HOW_TO_READ = `The quoted lines are what the user has asked for.
A constraint holds until the user lifts it: if a new request conflicts with one, ask first.`;
export const HOW_TO_RECORD = "Record lasting requirements with mcp__intent_loop__intent_record.";
export const PASS_ON = "Pass any change on to the subagents that you have started.";
export const CONDITION = "The task applies only if the user continues that work.";

export const SYNC_REQUEST = `Intent Loop: this chat was rewound or forked. Only you can see where.
Before anything else, call mcp__intent_loop__intent_sync({revision}) and read its reply.
Pass the highest revision that you can still see in an Intent Loop note or reply, or {} if none.`;
export const MISSED_SYNC = `After a rewind or a fork, the newest items may come from removed turns.
Ask the user before acting on them, then call mcp__intent_loop__intent_sync({}).`;
