import { LIMITS } from "../../src/core/items/schema.ts";
import { mask } from "../../src/core/mask/mask.ts";
import { assert, test } from "../support/suite.mjs";

const BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

test("hostile text of the greatest length that is accepted is masked to its end", () => {
  const units = [
    "a",
    "eyJ",
    "eyJaaaaaaaa.",
    "sk-",
    "://a:",
    "://",
    "token",
    "token=$",
    "token=<",
    'token:"',
    "token ",
    "key ",
    "Bearer ",
    "-----BEGIN ",
    "curl ",
    "password ",
    "_key_a",
    "a:",
    "<password>",
    '<a name="pin" ',
    "密码a1",
    ".",
  ];
  for (const unit of units) {
    for (const lead of ["", "token=", "Bearer ", "key "]) {
      assert.ok(
        mask(`${lead}${unit.repeat(LIMITS.raw / unit.length)} ; ghp_${BODY}`).endsWith("[masked]"),
        unit,
      );
    }
  }
});

test.run();
