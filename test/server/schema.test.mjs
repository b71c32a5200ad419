import { toJsonSchema } from "@valibot/to-json-schema";
import { listTools, TOOLS } from "../../src/server/protocol/call-tool.ts";
import { assert, test } from "../support/suite.mjs";

/** Every request carries the schemas, so they leave out what an error message explains better. */
const LEFT_OUT = ["$schema", "pattern", "minLength", "minimum", "maxLength"];
const comparable = (schema) =>
  JSON.parse(
    JSON.stringify(schema, (name, value) => (LEFT_OUT.includes(name) ? undefined : value)),
  );

for (const [index, { name, input }] of TOOLS.entries()) {
  test(`the schema of ${name} is what valibot's own converter gives`, () => {
    const expected = toJsonSchema(input, { errorMode: "ignore", typeMode: "input" });
    assert.deepEqual(comparable(listTools()[index].inputSchema), comparable(expected));
  });
}

test.run();
