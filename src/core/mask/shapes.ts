// What a value looks like, whatever the words around it.

/** Names a secret without being one: a variable, a placeholder, a call or a member of an object. */
const REFERENCES = [
  /^\$[{(]|^\$[A-Za-z_]+$|^\$[A-Z_][A-Z0-9_]*$|^\$env:|^%\w+%/,
  /^<.*>$|<\/|^[<{]\D*$|^\[masked|^\[[A-Z_]+\]?$|^[*x.]+$/,
  /^[A-Za-z_.]+[([]|^(?:[A-Za-z_]+\.)+[A-Za-z_]\w*$/,
];

/** What code and forms put where a value would go. */
const KEYWORD =
  /^(?:true|false|yes|no|null|nil|none|undefined|string|str|required|optional|empty|hidden|hashed|unchanged|await|new)$/i;

const FILE_OR_ADDRESS = /^(?:https?:|[.~]{0,2}\/|\.\w+\/|[A-Z]:\\)|\.[a-z]{2,4}$/;

/** A number or a range, with a unit if any: 100%, 30min, 12-64, 128k. */
const QUANTITY = /^[<>~]?\d{1,6}(?:[.,-]\d{1,6})*(?:%|\+|-?[A-Z]?[a-z]{1,12}|[A-Z]{1,3})?$/;

/** Standards that are spelled like passwords. Those in capitals need no list. */
const STANDARD =
  /^(?:argon2|base|bcrypt|blake|chacha|curve|ed|hmac|md|oauth|pbkdf|pkcs|poly|rsa|aes|scrypt|secp|sha|tls|utf|uuidv?|x)\d{0,5}(?:[a-z]{1,3}\d?)?$/i;
const ACRONYM = /^[A-Z]{1,8}v?\d{1,5}[A-Za-z]?$/;
const CAMEL_CASE = /^[A-Za-z][a-z]+(?:[A-Z][a-z]+){2,}\d{0,2}$|^[a-z]+[A-Z][a-z]+\d?$/;

/** What can be said of a password: a participle, an adjective by its ending, or a short one. */
const DESCRIPTION =
  /(?:[^e]ed|[ai]ble|ive|ory|ary|ous|less|ful|[ae]nt|ial|valid|secure|correct|safe|text)$|^(?:wrong|right|weak|strong|long|short|blank|missing|private|public|unique|random|known|shown|given|fine|there|here|below|above)$/i;

/** A long word is several words run together, whatever it ends in. */
export const describes = (value: string): boolean =>
  DESCRIPTION.test(value) && !/[a-z]{15}/i.test(value);

export const isReference = (value: string): boolean =>
  KEYWORD.test(value) || REFERENCES.some((pattern) => pattern.test(value));

export const isFileOrAddress = (value: string): boolean => FILE_OR_ADDRESS.test(value);

export const isQuantity = (value: string): boolean => QUANTITY.test(value);

export const isWord = (part: string): boolean => /^(?:[A-Z]?[a-z]{1,14}\d?|[A-Z]{1,8})$/.test(part);

const isPartOfName = (part: string): boolean =>
  /^(?:(?:[A-Z]?[a-z]{1,16}|[A-Z]{1,10}){1,2}\d{0,5}|\d{1,5}[a-z]{0,3})$/.test(part) ||
  STANDARD.test(part);

/** Words and numbers joined as in AES-256-GCM, user_id_v2 or exports/2024/01. */
export function isCompound(value: string): boolean {
  const parts = value.split(/[-_./:+]|@(?=\d+\.)/);
  return parts.length > 1 && parts.every(isPartOfName);
}

/** The name of an algorithm, a standard or something in code. */
export function isName(value: string): boolean {
  return STANDARD.test(value) || ACRONYM.test(value) || CAMEL_CASE.test(value) || isCompound(value);
}

/**
 * Such as OAuth2.0, OpenID1.0 or RFC6750-style: a name that opens with a standard, has an acronym
 * or ends in a version. "test-token-123" is a name too, but is given as a token.
 */
export function isProtocol(value: string): boolean {
  const parts = value.split(/[-_./+]/);
  const isMarked = STANDARD.test(parts[0] ?? "") || /[A-Z]{2}|\d\.\d$/.test(value);
  return (
    isMarked && value.length <= 24 && parts.every((part) => isName(part) || isPartOfName(part))
  );
}

/** Such as "Invalid credentials". */
export const isMessage = (value: string): boolean =>
  /^\p{Lu}\p{Ll}*,? \p{L}/u.test(value) || / .*[.?!]$/.test(value);

const isMixed = (value: string): boolean => /\d/.test(value) && /[A-Za-z]/.test(value);
export const isHex = (value: string): boolean => /^[\da-f-]{32,}$/i.test(value);

export function isLong(value: string): boolean {
  return (
    isHex(value) ||
    (value.length >= 16 && isMixed(value) && /[A-Za-z0-9]{10}/.test(value) && !isName(value))
  );
}

/** Capitals, small letters and digits, which alternate more often than they do in a name. */
export function isOpaque(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const hasEachKind = [/[A-Z]/, /[a-z]/, /\d/].every((kind) => kind.test(value));
  return /^[\w+/~.-]{24,}=*$/.test(value) && hasEachKind && runs.length > value.length / 2.5;
}

/** Words that a person has strung together, such as blue-horse-42 or walnut-ferry-orbit. */
export const isPhrase = (value: string): boolean =>
  isCompound(value) &&
  !isProtocol(value) &&
  !describes(value) &&
  (isMixed(value) || value.split("-").length > 2);

/**
 * How much a value looks like a password that a person chose: 0 not at all, 1 a word with a digit
 * or two, 2 unmistakably.
 */
export function passwordLikeness(value: string): 0 | 1 | 2 {
  if (value.length < 5 || !/[A-Za-z]/.test(value)) return 0;
  if (isReference(value) || isFileOrAddress(value) || isQuantity(value) || isName(value)) return 0;
  // Code and patterns have brackets and comparisons in them.
  if (/[<>=[\]{}|\\]/.test(value) && !isLong(value)) return 0;
  const hasSymbol = /[A-Za-z\d][!@#$%^&*]+[A-Za-z\d]|[A-Za-z\d][@#$%^&*]$|\d[!?]$/.test(value);
  if (!isMixed(value) && !hasSymbol) return 0;
  return value.length >= 7 &&
    (hasSymbol || /\d{3}|[A-Za-z]\d+[A-Za-z]{2}|\d[A-Za-z]+\d/.test(value))
    ? 2
    : 1;
}
