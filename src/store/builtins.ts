// One statement per name, so that each bundle opens with exactly the built-ins it uses.
// biome-ignore-all assist/source/organizeImports: merged statements would carry unused names into the hooks
export { createHash } from "node:crypto";
export { createHmac } from "node:crypto";
export { randomBytes } from "node:crypto";
export { closeSync } from "node:fs";
export { existsSync } from "node:fs";
export { fsyncSync } from "node:fs";
export { linkSync } from "node:fs";
export { mkdirSync } from "node:fs";
export { mkdtempSync } from "node:fs";
export { openSync } from "node:fs";
export { read } from "node:fs";
export { readdirSync } from "node:fs";
export { readFileSync } from "node:fs";
export { readSync } from "node:fs";
export { realpathSync } from "node:fs";
export { renameSync } from "node:fs";
export { rmSync } from "node:fs";
export { statSync } from "node:fs";
export { unlinkSync } from "node:fs";
export { writeFileSync } from "node:fs";
export { writeSync } from "node:fs";
export { basename } from "node:path";
export { dirname } from "node:path";
export { isAbsolute } from "node:path";
export { join } from "node:path";
export { resolve } from "node:path";
