import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, launchBrowser } from "../support/browser.mjs";
import { agent, goal, rule, user } from "../support/events.mjs";
import { put } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const MARKUP = `</span><img src="http://127.0.0.1:9/x"><script>document.title="owned"</script>&amp;`;

async function writeReport() {
  const world = new World();
  const chat = await world.tracking([rule("Tabs"), user("Plan only"), agent("A guess")], {
    title: "<h1>Billing</h1>",
  });
  await chat.record(
    user(MARKUP, { why: MARKUP, replaces: ["t1.1"] }),
    user("x".repeat(500), { kind: "goal" }),
  );
  await chat.updateWith({ id: "t1.4", status: "done", basis: "agent", note: MARKUP });
  const path = join(world.base, "report.html");
  await world.ok("report", "--out", path);
  return { world, path };
}

test("a report replaces an earlier report, and no other file", async () => {
  const { world, path } = await writeReport();
  await world.ok("add", "Added later");
  await world.ok("report", "--out", path);
  assert.match(readFileSync(path, "utf8"), /Added later/);
  put(path, "<html>Mine");
  assert.deepEqual(
    [(await world.cli(["report", "--out", path])).status, readFileSync(path, "utf8")],
    [1, "<html>Mine"],
  );
});

function luminance(colour) {
  const [r, g, b] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
}

(CHROMIUM ? test : test.skip)(
  "in Chromium, light and dark, markup stays text and nothing is requested",
  async () => {
    const url = pathToFileURL((await writeReport()).path).href;
    const browser = await launchBrowser();
    try {
      for (const colorScheme of ["light", "dark"]) {
        const page = await browser.newPage({ colorScheme, viewport: { width: 400, height: 800 } });
        const seen = [];
        page
          .on("request", (request) => seen.push(request.url()))
          .on("console", (message) => seen.push(message.text()));
        await page.goto(url, { waitUntil: "networkidle" });
        assert.deepEqual(
          [seen, await page.locator("img, script, h2 h1").count(), await page.title()],
          [[url], 0, "Intent Loop: project"],
        );
        const task = page.locator("section.task", { hasText: "<h1>Billing</h1>" });
        assert.deepEqual(await task.locator("ul").first().locator(".words").allTextContents(), [
          MARKUP,
          "x".repeat(500),
        ]);
        assert.deepEqual(
          await task.locator("ol .words").allTextContents(),
          ["Plan only"],
          "the timeline does not repeat the list",
        );
        assert.match(
          await task.locator("ol li").first().textContent(),
          /marked done by the agent/,
          "it is newest first",
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
        const card = luminance(
          await task.evaluate((element) => getComputedStyle(element).backgroundColor),
        );
        assert.equal(card > 0.5, colorScheme === "light");
        for (const ink of await task
          .locator("*")
          .evaluateAll((all) => all.map((element) => getComputedStyle(element).color))) {
          assert.ok(Math.max(card / luminance(ink), luminance(ink) / card) >= 4.5, ink);
        }
      }
    } finally {
      await browser.close();
    }
  },
);

test("a report lists what needs the user, and each command in it settles its entry", async () => {
  const world = new World();
  const items = [
    user("Broken"),
    goal("Done"),
    agent("A guess"),
    agent("Which?", { kind: "question" }),
    rule("Pending"),
  ];
  const chat = await world.tracking(items, { elicits: false });
  await chat.ok("record", {
    updates: [
      { id: "t1.1", check: "broken", note: "line 3" },
      { id: "t1.2", status: "done" },
    ],
  });
  const needs = async () => {
    await world.cli(["report", "--out", "report.html"], {
      runtime: "node",
      env: { TZ: "Asia/Kolkata" },
    });
    const page = readFileSync(join(world.project, "report.html"), "utf8");
    assert.match(page, /Times are local \(Asia\/(Kolkata|Calcutta)\)/);
    return page.match(/<section id="needs".*?<\/section>/s)[0];
  };
  const headings = (part) =>
    [...part.matchAll(/<h3>(.*?) \(/g)].map(([, heading]) => heading.replace("&#39;", "'"));
  const first = await needs();
  assert.deepEqual(headings(first), [
    "Found broken",
    "Not checked",
    "Awaiting your acceptance",
    "Pending: meant as rules",
    "The agent's guesses",
    "Open questions",
  ]);
  for (const row of first.split("<li>")) {
    const command = row.match(/<code>intent-loop (.*?)<\/code>/)?.[1];
    if (command) await world.ok(...command.replace(/&#34;.*/, "Answer").split(" "));
  }
  assert.deepEqual(headings(await needs()), ["Not checked"]);
});

test.run();
