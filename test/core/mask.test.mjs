import { mask, mayHoldSecret } from "../../src/core/mask/mask.ts";
import { assert, test } from "../support/suite.mjs";

// Made up, and put together here so that secret scanners pass over this file.
const BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const PREFIXES = [
  "sk-",
  "sk-proj-",
  "sk-ant-api03-",
  "ghp_",
  "github_pat_",
  "glpat-",
  "xoxb-",
  "AIza",
  "sk_live_",
  "npm_",
  "hf_",
];

const SECRETS = [
  ...PREFIXES.map((prefix) => ["Use @ for staging", prefix + BODY]),
  ["Use @.", `AKIA${"Q7".repeat(8)}`],
  ["Send @ along", `eyJ${BODY}.eyJ${BODY}.${BODY}`],
  ["Send Authorization: Bearer @.", BODY],
  ["Send Authorization: Basic @", "dXNlcjpwYXNzd29yZA=="],
  ["Connect to postgres://admin:~@db.example/app", "p@ss:word"],
  ["Connect to redis://:~@cache", "swordfish"],
  ["Set DB_PASSWORD=@ in .env", "swordfish"],
  ["Set AWS_SECRET_ACCESS_KEY = @", `${BODY}/+x`],
  ["Call /hook?token=@", "abc123"],
  ['Use {"apiKey": "@"} there', "lettersonlyvalue"],
  ["Set password='@' there", "two words"],
  ["Log in with password: @", "swordfish"],
  ["The password is @, do not change it", "hunter2"],
  ["Run it with --password @ always", "hunter2"],
  ["The API key for staging is @", "0123456789abcdef0123456789abcdef"],
  ["Use the token @", "123e4567-e89b-12d3-a456-426614174000"],
  ...["the shared box", "SharePoint", "staging.example.com"].map((place) => [
    `Use this token for ${place}: @`,
    BODY,
  ]),
  ...["OPENAI_KEY", "SECRET_KEY_BASE", "DB_PASSWORD_PROD", "API_TOKEN_STAGING", "PASS"].map(
    (name) => [`Set ${name}=@ there`, BODY],
  ),
  ["Use Server=db;Uid=sa;Pwd=@;", "Tr0ub4dor3x"],
  ["Set DB_PASSWORD=@", "xK9(mQ2vLp7z"],
  ['Set DB_PASSWORD="@"', "{x9Kq2mLp7z"],
  ["Always use this password for staging: @", "Tr0ub4dor&3"],
  ["**Password:** @", "Tr0ub4dor&3"],
  ["Send Bearer `@`", BODY],
  ["Run curl -s -u admin:@ there", "swordfish"],
  ["Run mysql -u root -p@ shop", "swordfish"],
  ["Clone https://~@git.example/r.git", BODY],
  ["Connect to amqp://app:~@queue", "ab/cd+ef"],
  ["The key for staging is @", BODY],
  ["The admin password for the router is @", "Tr1cky#Horse"],
  ["Sign in as qa@example.com / ~", "Qa2025test"],
  ["Test account: demo/@", "Demo1234"],
  ["Run sshpass -p @ ssh box", "s3cr3tPw"],
  ["Run keytool -storepass @ -list", "changeit99"],
  ["La contraseña del servidor es @", "Verano2025"],
  ["A senha é @", "Brasil123"],
  ["Пароль от базы: @", "Zima2025!"],
  ["비밀번호는 @ 입니다", "Seoul2025!"],
  ["测试环境的密码为@，别写进代码", "Qwe987654"],
  ["Mot de passe : @", "Azerty123"],
  ["The PIN is @", "482913"],
  ["Take @ as the password", "Otter2025!"],
  ["Set <passphrase>@</passphrase>", "Xk2vv91q"],
  ['Keep <wsse:Password Type="text"> @ </wsse:Password>', "swordfish"],
  ["Keep <server><dbPassword><![CDATA[@]]></dbPassword></server>", "two words"],
  ["Keep `<client_secret>@</client_secret>`", BODY],
  ['Keep <property name="db.password">@</property>', "hunter2"],
  ['Keep <add key="ApiKey" value="@"/>', BODY],
  ["Keep <key>Password</key> <string>@</string>", "hunter2"],
  ...["test-token-123", "abc123def456", "XK2VV91QZ7PL"].map((token) => ["Send Bearer @", token]),
  ["Sign with @", `${["-----BEGIN OPENSSH PRIVATE", "KEY-----"].join(" ")} ${BODY}`],
];

for (const [pattern, secret] of SECRETS) {
  const fill = (value) => pattern.replace(pattern.includes("~") ? "~" : "@", () => value);
  test(`masks ${fill(secret.slice(0, 8))}`, () => {
    assert.equal(mask(fill(secret)), fill("[masked]"));
    assert.equal(mask(fill("[masked]")), fill("[masked]"));
  });
}

const ORDINARY = [
  "Revert commit 3f2a9c1e8b7d6054a3f2a9c1e8b7d6054a3f2a9c",
  "The token bug came in commit: 3f2a9c1e8b7d6054a3f2a9c1e8b7d6054a3f2a9c",
  "Keep the password reset flow; the password is required and the token is short-lived",
  "Use Bearer authentication, not basic authentication",
  "Set max_tokens=4096 and keep the task-management-and-planning-module",
  "Prefer sk-learn-compatible-estimators and npm_config_registry_override",
  "Read API_KEY=$STAGING_KEY or token = process.env.TOKEN, and type it as password: string",
  "The secret: keep functions small",
  "See https://example.com:8080/a@b and git@example.com:team/repo.git",
  "The token is src/auth/token2.ts",
  "Ensure the password is 12-64 characters",
  "The token is base64-encoded and the password is argon2id-hashed",
  "The primary key is customerAddressLine2",
  "Set max_token=4096, pad_token=eos_token and eos_token='</s>'",
  "Use pypi-publish-workflow-v2 and hf_hub_download_with_retry2",
  "Use token = await getToken()",
  "Deprecate --password entirely.",
  "Send the Bearer accessToken header",
  "Revert the api key change: 3f2a9c1e8b7d6054a3f2a9c1e8b7d6054a3f2a9c",
  "Keep SORT_KEY=name, TOKEN_TTL=3600, PWD=/srv/app and PASSWORD_FILE=/run/secrets/db1",
  "Check that token == null first",
  "The signing key is Ed25519, and the encryption key is ChaCha20-Poly1305",
  "Use PBKDF2-HMAC-SHA512 for the password",
  "The login page is at /auth/login2",
  "Set PASSWORD_MIN_LENGTH=12 and token_ttl=3600s",
  "The password regex is ^[A-Za-z0-9]{8,}$",
  'The label above the password is "Your secret phrase"',
  "The tests must pass in ubuntu2204, so pin lodash@4.17.21",
  'Read the password from os.environ["DB_PASSWORD"]',
  "Connect with connect(user=user, password=db_password)",
  ...["OpenID1.0", "OAuth2.0", "RFC6750-style", "JWT-RS256", "oauth2-access", "Macaroon2.1"].map(
    (name) => `Send Bearer ${name} tokens`,
  ),
  "Use <password>$DB_PASSWORD</password> and <passwordMinLength>12</passwordMinLength>",
  "Keep <key>CFBundleVersion</key><string>build42x</string> and <token>NUMBER</token>",
  'Keep <label name="password">Your password</label> and <Password>Enter it here</Password>',
  "Run login <password> and show <b>Wrong1</b>",
  "密码必须使用SHA256加盐",
];

for (const text of ORDINARY) test(`leaves alone: ${text}`, () => assert.equal(mask(text), text));

test("a toss-up keeps its words and is flagged, and plain prose is not", () => {
  for (const text of ["Prompt for the password: again", "The password is blue-horse-42"]) {
    assert.deepEqual([mask(text), mayHoldSecret(text)], [text, true], text);
  }
  assert.equal(mayHoldSecret("The token is a JWT signed with RS256"), false);
});

test.run();
