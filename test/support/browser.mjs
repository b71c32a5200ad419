import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

/** The system's Chromium, if it has one. CHROMIUM names another. */
export const CHROMIUM =
  process.env.CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);

export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  const offline = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--no-first-run", ...offline],
  });
}
