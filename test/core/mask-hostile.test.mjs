import { mask } from "../../src/core/mask/mask.ts";
import { assert, test } from "../support/suite.mjs";

const BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

// There is no clock here: at two megabytes, a quadratic pattern would run into the suite's
// time-out.
test("hostile text is masked to its end", () => {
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
    "密码a1",
    ".",
  ];
  for (const unit of units) {
    for (const lead of ["", "token=", "Bearer ", "key "]) {
      assert.ok(
        mask(`${lead}${unit.repeat(2_000_000 / unit.length)} ; ghp_${BODY}`).endsWith("[masked]"),
        unit,
      );
    }
  }
});

test.run();
