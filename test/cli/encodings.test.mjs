// Short files give the least to go on when their encoding has to be guessed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../src/cli/import/decode.ts";
import { put, scratch } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { texts, World } from "../support/world.mjs";

const PUNCTUATION = { "€": 0x80, "…": 0x85, "’": 0x92, "“": 0x93, "”": 0x94, "–": 0x96 };
const windows1252 = (text) =>
  Buffer.from([...text].map((char) => PUNCTUATION[char] ?? char.charCodeAt(0)));
const file = (content) => put(join(scratch(), "rules.md"), content);

const LINES = [
  "Ask José",
  "“Fix bugs”",
  "5 €",
  "Pages 3–5…",
  "Größe nicht ändern",
  "Keine Änderungen an der Datenbank ohne Rückfrage",
  "Écrire les tests d’abord",
  "¿Está listo? Pregunta antes de la migración",
  "Não alterar a configuração",
];

test("a one-line file is read in each encoding, and only Windows-1252 counts as a guess", () => {
  for (const text of LINES.flatMap((line) => [`- ${line}`, `- ${line}\n`])) {
    const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
    for (const bytes of [
      Buffer.from(text),
      Buffer.from(`\ufeff${text}`),
      utf16(),
      utf16().swap16(),
    ])
      assert.deepEqual(decodeText(bytes), { text, guessed: undefined });
    assert.deepEqual(decodeText(windows1252(text)), { text, guessed: "Windows-1252" });
  }
});

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, the preview names Windows-1252`, async () => {
    const world = new World({ runtime });
    const path = file(windows1252(LINES.map((line) => `- ${line}\r\n`).join("")));
    assert.match(await world.ok("import", "--project", "--yes", path), /read as Windows-1252/);
    assert.deepEqual(texts((await world.ok("show", "--json")).rules), LINES);
  });
}

test("export --into never leaves a file with two encodings", async () => {
  const world = new World();
  await world.ok("add", "--project", "Ask José");
  for (const bytes of [windows1252("Größe\n"), Buffer.from("No mark\n", "utf16le")]) {
    const path = file(bytes);
    assert.match((await world.cli(["export", "--into", path])).stderr, /Save it as UTF-8/);
    assert.deepEqual(readFileSync(path), bytes);
  }
});

test("an accent that comes late in a long file is read rightly", () => {
  const text = `${"- Plain words\n".repeat(9000)}- Ask José\n`;
  for (const bytes of [Buffer.from(text), windows1252(text)])
    assert.equal(decodeText(bytes).text, text);
});

test.run();
