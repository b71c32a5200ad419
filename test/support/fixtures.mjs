// Each folder in fixtures/ was written by the built server and hooks of one release, and is never
// regenerated. expected.json is what they listed. Formats 1 and 2 are of a project at "/". Later ones
// know a project by its folder's inode, so they are relinked.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.mjs";

const fixture = (format, name) => join(ROOT, "test", "fixtures", `format-${format}`, name);

export const expectedOf = (format) =>
  JSON.parse(readFileSync(fixture(format, "expected.json"), "utf8"));

export function copyFixture(world, format) {
  rmSync(world.data, { recursive: true, force: true });
  cpSync(fixture(format, "data"), world.data, { recursive: true });
  if (format < 3) world.project = "/";
}

/** Gives a fixture's project to the world's folder, as a user would after a move. */
export const claimFixture = (world, format) =>
  format < 3
    ? world.ok("show")
    : world.ok("relink", "--yes", readdirSync(join(world.data, "store", "projects"))[0]);

/** One of a fixture's chats, or a new one. */
export const chatNamed = async (world, id) =>
  Object.assign(await world.chat({ hooks: false }), { id, transcript: undefined });
