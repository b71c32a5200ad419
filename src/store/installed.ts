// The hooks of an older release cannot read what this one writes, so nothing is written under them.
import { basename, join } from "../base/builtins.ts";
import { namesIn } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { ifPossible } from "../base/retry.ts";

/** The releases that cannot read format 3. */
const OLDER_RELEASE = /^0\.[12]\./;

/** Codex keeps a plugin in `cache/MARKETPLACE/PLUGIN/VERSION`, beside `data/PLUGIN-MARKETPLACE`. */
export function requireCurrentPlugin(data: string): void {
  const marketplace = basename(data).replace(/^intent-loop-/, "");
  const cache = join(data, "..", "..", "cache", marketplace, "intent-loop");
  const versions = (ifPossible(() => namesIn(cache)) ?? []).filter((name) => /^\d/.test(name));
  if (!versions.length || !versions.every((version) => OLDER_RELEASE.test(version))) return;
  throw new Refusal(
    "older_plugin",
    `Codex still has Intent Loop ${versions.at(-1)}, which could not read what ${VERSION} writes, so nothing was changed.`,
    "Run `intent-loop install` first.",
  );
}
