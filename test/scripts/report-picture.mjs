// Redraws docs/report.png from a made-up project.
// Usage: node test/scripts/report-picture.mjs [dark] [OUT.png]
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../support/browser.mjs";
import { agent, rule, user } from "../support/events.mjs";
import { folder, ROOT } from "../support/files.mjs";
import { closePeers } from "../support/peer.mjs";
import { World } from "../support/world.mjs";

const world = new World();
world.project = folder(world.base, "shop");
const items = [
  rule("Never force-push"),
  user("Keep the public API of billing/ unchanged"),
  user("Plan only, no edits"),
  user("The invoice tests pass", { kind: "criterion" }),
];
const chat = await world.tracking(items, { title: "Billing migration" });
world.hoursAhead = 0.4;
await chat.connect();
await chat.record(
  user("Implement the plan", { kind: "goal", replaces: ["t1.2"] }),
  user("Polling for status", { kind: "rejected", why: "it drains the battery" }),
  agent("Old invoices stay in the same table"),
);
world.hoursAhead = 1.3;
await chat.connect();
await chat.ok("record", {
  updates: [
    { id: "t1.3", status: "done", check: "met", note: "npm test: 41 passed" },
    { id: "t1.1", check: "broken", note: "billing/index.ts no longer exports refund()" },
    { id: "t1.5", check: "met", note: "status arrives by webhook" },
    { id: "p1", check: "met", note: "no forced update in the reflog" },
  ],
});
await closePeers();

const file = join(world.base, "report.html");
await world.ok("report", "--out", file);
const browser = await launchBrowser();
const page = await browser.newPage({
  colorScheme: process.argv.includes("dark") ? "dark" : "light",
  viewport: { width: 1000, height: 600 },
});
await page.goto(pathToFileURL(file).href);
await page.screenshot({
  path: process.argv.find((arg) => arg.endsWith(".png")) ?? join(ROOT, "docs", "report.png"),
  fullPage: true,
});
await browser.close();
