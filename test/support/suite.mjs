import { test } from "uvu";
import { closePeers } from "./peer.mjs";

// uvu ignores a rejection that no test awaits, and a child left running would keep the process
// alive.
process.on("unhandledRejection", (error) => {
  console.error(error);
  process.exit(1);
});
test.after.each(closePeers);

export { default as assert } from "node:assert/strict";
export { test };
