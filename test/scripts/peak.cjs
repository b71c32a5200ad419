// Prints the process's peak resident memory in kB. On Linux, maxRSS would include what the parent had before exec.
const { existsSync, readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  writeSync(2, status.match(/VmHWM:\s+(\d+)/)?.[1] ?? `${process.resourceUsage().maxRSS}`);
});
