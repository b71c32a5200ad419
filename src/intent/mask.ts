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
const URL_PASSWORD = /(:\/\/[^\s/:]{0,128}:)(?!\d{1,5}\/)([^\s/]{1,256}|[^\s@]{1,128})(?=@)/g;
const URL_TOKEN = /(:\/\/)([\w-]{20,256})(?=@)/g;
const COMMAND_PASSWORD = /(\bcurl\b.{0,120}? (?:-u|--user) ?["']?[^\s:]{1,64}:|\bmysql\w{0,8}\b.{0,120}? -p)([^\s"']{3,256})/g;
const AUTHORIZATION = /\b((?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) ["'`]?)([\w.~+/=-]{7,}[\w=])/gi;

const PASSWORD = "pass(?:word|wd|phrase)";
const NAME = `${PASSWORD}|secret|token|(?:api|access|secret|private|signing|encryption|account)[ _-]?key`;
const VALUE = `"[^"]{1,512}"|'[^']{1,512}'|\`[^\`]{1,512}\`|“[^”]{1,512}”|\\S{1,4096}`;

/** Names a secret without being one: a variable, a placeholder, a call, a type or a switch. */
const REFERENCE =
  /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z0-9_]*$|<.*>$|[<{]\D*$|%\w+%|\[masked\]|process\.env|os\.environ|[A-Za-z_.]+\(|\*+$)/;
const PLAIN_WORD =
  /^(?:true|false|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged|await|new|bcrypt|argon2i?d?)$/i;
const FILE_OR_URL = /^(?:https?:|[.~]{0,2}\/)|\.[a-z]{2,4}$/;
/** Such as "base64-encoded". */
const ADJECTIVE = /-(?:[a-z]{2,12}ed|safe|only|bit)$/;
const ABOUT_COMMITS = /\b(?:commits?|sha|hash|revision|revert|rebase|cherry-pick|bisect)\b/i;

const isWord = (part: string): boolean => /^(?:[A-Z]?[a-z]{1,14}\d?|[A-Z]{1,8})$/.test(part);
const isMixed = (value: string): boolean => /\d/.test(value) && /[A-Za-z]/.test(value);
const isHex = (value: string): boolean => /^[\da-f-]{32,}$/i.test(value);
const isLong = (value: string): boolean => value.length >= 16 && isMixed(value) && (/[A-Za-z0-9]{12}/.test(value) || isHex(value));
/** Letters and digits alternate more often than they do in an identifier. */
const isRandom = (value: string): boolean =>
  isLong(value) && (isHex(value) || (value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).length > value.length / 3.5);

/** A value that follows words which may announce a secret. */
interface Suspect {
  lead: string;
  value: string;
  quoted: boolean;
  /** Whether it ends its clause. */
  last: boolean;
  /** The words just before it. */
  context: string;
}

const isProse = ({ value }: Suspect): boolean => FILE_OR_URL.test(value) || ADJECTIVE.test(value);
const isCommit = ({ value, context }: Suspect): boolean => /^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(context);
const looksLikePassword = ({ value, last }: Suspect): boolean =>
  value.length > 3 && /[\d!@#$%^&*]/.test(value) && (last || !/^[\d+-]+$/.test(value));
/** Up to 60 characters of the same sentence, then a colon or "is". */
const LATER = "\\b(?:(?:[^.:=]|\\.(?! )){0,60}?(?::| is))? ";

/** The surer the lead, the less the value has to look like a secret. */
const LEADS: [lead: string, isSecret: (suspect: Suspect) => boolean][] = [
  [`(?:${PASSWORD}|(?<![a-z])(?:pass|pwd))["']? ?(?::=|=>|=) ?`, ({ lead, value }) => !/^pwd/i.test(lead) || !FILE_OR_URL.test(value)],
  [`(?:${NAME})["']? ?(?::=|=>|=) ?`, ({ value }) => !/^(?:\d{1,6}|[a-z_.]{0,40}(?:token|key))$/i.test(value)],
  [`(?:${NAME}|_key)(?:_[a-z\\d]{1,16}){0,3}=`, (suspect) => suspect.value.length >= 8 && isMixed(suspect.value) && !isProse(suspect)],
  [
    `${PASSWORD}["'*]{0,2} ?[:：]\\*{0,2} ?`,
    (suspect) => !isProse(suspect) && (suspect.quoted || suspect.last || looksLikePassword(suspect)),
  ],
  [`(?:${PASSWORD} is|--password) `, (suspect) => !isProse(suspect) && (suspect.quoted || looksLikePassword(suspect))],
  [`${PASSWORD}${LATER}`, (suspect) => suspect.value.length >= 8 && isMixed(suspect.value) && !isProse(suspect) && !isCommit(suspect)],
  [
    `(?:(?:${NAME})["'*]{0,2} ?(?::\\*{0,2}| is ) ?|--(?:token|api-key) )`,
    (suspect) =>
      suspect.value.length >= 8 && !isProse(suspect) && (isMixed(suspect.value) || (suspect.quoted && suspect.lead.includes(":"))),
  ],
  [`(?:${NAME}|credentials?)${LATER}`, (suspect) => isLong(suspect.value) && !isProse(suspect) && !isCommit(suspect)],
  [`\\bkey${LATER}`, (suspect) => isRandom(suspect.value) && !isProse(suspect) && !isCommit(suspect)],
];
const PATTERNS = LEADS.map(([lead, isSecret]) => ({ pattern: new RegExp(`(${lead})(?=(${VALUE}))`, "gi"), isSecret }));

/** Splits trailing punctuation, which belongs to the sentence, from an unquoted value. */
function withoutPunctuation(value: string): string {
  let end = value.length;
  while (end > 0 && ".,;)}\"'`".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

function maskAfterLeads(text: string, { pattern, isSecret }: (typeof PATTERNS)[number]): string {
  let result = "";
  let copied = 0;
  for (const match of text.matchAll(pattern)) {
    const [, lead = "", raw = ""] = match;
    const quoted = raw.length > 2 && /^(?:""|''|``|“”)$/.test(raw.charAt(0) + raw.slice(-1));
    const value = quoted ? raw.slice(1, -1) : withoutPunctuation(raw);
    const start = match.index + lead.length + (quoted ? 1 : 0);
    if (start < copied || !value || value.startsWith("=") || REFERENCE.test(value) || PLAIN_WORD.test(value)) continue;
    const last = value !== raw || start + value.length === text.length;
    if (!isSecret({ lead, value, quoted, last, context: text.slice(Math.max(0, start - 80), start) })) continue;
    result += text.slice(copied, start) + MASK;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

/** Replaces the credentials it recognises and keeps the sentence around them. Expects folded whitespace. */
export function mask(text: string): string {
  const keepingLead =
    (isSecret: (value: string) => boolean) =>
    (all: string, lead: string, value: string): string =>
      isSecret(value) && !REFERENCE.test(value) ? lead + MASK : all;
  const [always, ifOpaque] = [keepingLead(() => true), keepingLead((value) => /[\d=]|\w{20}/.test(value))];
  const known = text
    .replace(PRIVATE_KEY, MASK)
    .replace(JWT, MASK)
    .replace(AWS_KEY, MASK)
    .replace(PROVIDER_KEY, (all, _, body: string) => (body.split(/[_-]/).every(isWord) ? all : MASK))
    .replace(WEBHOOK, always)
    .replace(URL_PASSWORD, always)
    .replace(COMMAND_PASSWORD, always)
    .replace(URL_TOKEN, ifOpaque)
    .replace(AUTHORIZATION, ifOpaque);
  return PATTERNS.reduce(maskAfterLeads, known);
}
