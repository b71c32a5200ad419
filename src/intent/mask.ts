export const MASK = "[masked]";

// Every pattern takes linear time: a quantifier is bounded, or what it consumes is never scanned from a second start.

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g;
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const PROVIDER_PREFIXES = [
  "sk-|xai-|gsk_|hf_|r8_|AIza|ya29\\.|GOCSPX-|[sr]k_(?:live|test)_|whsec_|xox[abeprs]-|xapp-|SG\\.[\\w-]{16,32}\\.",
  "gh[pousr]_|github_pat_|glpat-|npm_|pypi-|dop_v1_|dckr_pat_|shp(?:at|ss)_|lin_api_|hvs\\.",
].join("|");
const PROVIDER_KEY = new RegExp(`(?<![A-Za-z0-9])(${PROVIDER_PREFIXES})([\\w-]{16,})`, "g");
const AWS_KEY = /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]{20,})/g;
const URL_PASSWORD = /(:\/\/[^\s/:]{0,128}:)([^\s/]{1,256})(?=@)/g;
const AUTHORIZATION = /\b(Bearer |Authorization["']?: ?["']?(?:Basic|Token) )([\w.~+/=-]{7,}[\w=])/gi;

const NAME = "pass(?:word|wd|phrase)|(?<=_)(?:pass|pwd)|secret|token|(?:api|access|secret|private|signing|encryption|account)[ _-]?key";
const VALUE = `"[^"]{1,512}"|'[^']{1,512}'|\`[^\`]{1,512}\`|\\S{1,4096}`;
const ASSIGNMENT = new RegExp(`((?:${NAME})["']? ?(?::=|=>|=|:| is ) ?|--(?:password|token|api-key) )(?=(${VALUE}))`, "gi");
/** "the token for staging: VALUE" and "the password VALUE": only a value that looks random is taken. */
const MENTION = new RegExp(
  `((?:${NAME}|\\bkey|credentials?)\\b(?:[^.:=]{0,40}?(?::| is))? ["'\`]?)([\\w+/=-]{16,}(?:\\.[\\w+/=-]{8,})*)`,
  "gi",
);

/** Names a secret without being one: a variable, a placeholder, a type or a switch. */
const REFERENCE = /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z0-9_]*$|[<{]|%\w+%|\[masked\]|process\.env|os\.environ|[\w.]+\(|\*+$)/;
const PLAIN_WORD = /^(?:true|false|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged)$/i;
const FILE_OR_URL = /^(?:https?:|[.~]{0,2}\/)|\.[a-z]{2,4}$/;

const isMixed = (value: string): boolean => /\d/.test(value) && /[A-Za-z]/.test(value);
const isRandom = (value: string): boolean => isMixed(value) && (/[A-Za-z0-9]{12}/.test(value) || /^[\da-f-]{32,}$/i.test(value));

/** Whether the value after a secret's name is one. `=` is code; after `:` or `is`, it may be an ordinary sentence. */
function isAssignedSecret(lead: string, value: string, quoted: boolean, last: boolean): boolean {
  if (!value || value.startsWith("=") || REFERENCE.test(value) || PLAIN_WORD.test(value)) return false;
  if (lead.includes("=")) return true;
  if (FILE_OR_URL.test(value)) return false;
  if (/^(?:--)?pass/i.test(lead)) return quoted || (/[\d!@#$%^&*]/.test(value) && value.length > 3) || (last && !/ is /i.test(lead));
  return value.length >= 8 && (isMixed(value) || (quoted && lead.includes(":")));
}

/** Splits trailing punctuation, which belongs to the sentence, from an unquoted value. */
function withoutPunctuation(value: string): string {
  let end = value.length;
  while (end > 0 && ".,;)}\"'`".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

function maskAssignments(text: string): string {
  let result = "";
  let copied = 0;
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [, lead = "", raw = ""] = match;
    const quoted = raw.length > 2 && "\"'`".includes(raw.charAt(0)) && raw.endsWith(raw.charAt(0));
    const value = quoted ? raw.slice(1, -1) : withoutPunctuation(raw);
    const start = match.index + lead.length + (quoted ? 1 : 0);
    const last = value !== raw || start + value.length === text.length;
    if (start < copied || !isAssignedSecret(lead, value, quoted, last)) continue;
    result += text.slice(copied, start) + MASK;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

/** Replaces the credentials it recognises and keeps the sentence around them. Expects folded whitespace. */
export function mask(text: string): string {
  const known = text
    .replace(PRIVATE_KEY, MASK)
    .replace(JWT, MASK)
    .replace(AWS_KEY, MASK)
    .replace(PROVIDER_KEY, (all, _, body: string) => (/[\dA-Z]|[a-z]{20}/.test(body) ? MASK : all))
    .replace(WEBHOOK, `$1${MASK}`)
    .replace(URL_PASSWORD, (all, lead: string, value: string) => (REFERENCE.test(value) ? all : lead + MASK))
    .replace(AUTHORIZATION, (all, lead: string, value: string) => (/[\d=]|[a-z][A-Z]|\w{20}/.test(value) ? lead + MASK : all));
  return maskAssignments(known).replace(MENTION, (all, lead: string, value: string) =>
    isRandom(value) && !/\b(?:commit|sha|hash|revision)/i.test(lead) ? lead + MASK : all,
  );
}
