// The hooks of an older release cannot read what this one writes, so nothing is written under them.
import { basename, join } from "../../base/builtins.ts";
import { namesIn, readText } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { FORMAT } from "./checksum.ts";

/** Every hook names the newest format that it reads. */
const formatOf = (plugin: string): number =>
  Number(readText(`${plugin}/dist/hooks/stop.mjs`).match(/FORMAT = (\d+)/)?.[1] ?? 1);

/** Codex keeps a plugin in `cache/MARKETPLACE/PLUGIN/VERSION`, beside `data/PLUGIN-MARKETPLACE`. */
export function requireCurrentPlugin(data: string): void {
  const marketplace = basename(data).replace(/^intent-loop-/, "");
  const cache = join(data, "..", "..", "cache", marketplace, "intent-loop");
  const versions = (bestEffort(() => namesIn(cache)) ?? []).filter((name) => /^\d/.test(name));
  const isOlder = (version: string): boolean =>
    !!bestEffort(() => formatOf(join(cache, version)) < FORMAT);
  if (!versions.length || !versions.every(isOlder)) return;
  throw new Refusal(
    "older_plugin",
    `Codex still has Intent Loop ${versions.at(-1)}, which could not read what ${VERSION} writes, so nothing was changed.`,
    "Run `intent-loop install` first.",
  );
}
