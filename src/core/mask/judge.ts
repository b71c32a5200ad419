// Decides whether a value is a credential, from its shape and from the words near it.
import {
  CONDITION,
  FOR,
  IS,
  KEY,
  LOGIN,
  PASSWORD,
  type Pattern,
  PLAINLY_PASSWORD,
  pattern,
  SECRET,
} from "./cues.ts";
import {
  describes,
  isFileOrAddress,
  isHex,
  isLong,
  isMessage,
  isName,
  isOpaque,
  isPhrase,
  isQuantity,
  isReference,
  passwordLikeness,
} from "./shapes.ts";

export interface Suspect {
  value: string;
  isQuoted: boolean;
  /** The few words on each side of it. */
  before: string;
  after: string;
}

/**
 * Quotes and emphasis between a name and its sign, and the end of a name such as SECRET_KEY_BASE.
 */
const CLOSING = `(?:_[a-z\\d]{1,16}){0,3}["'\`*]{0,2} ?`;
const assignedTo = (cue: string): Pattern => pattern(`(?:${cue})(${CLOSING})(?::=|=>|=) ?$`);
const labelledBy = (cue: string): Pattern => pattern(`(?:${cue})${CLOSING}[:：]\\*{0,2} ?$`);
/** "The password is", or "the password for staging is". */
const statedBy = (cue: string): Pattern =>
  pattern(`(?:${cue})(?: (?:${FOR})(?: [^ ,;:]{1,30}){1,4})? ?(?:${IS}):? ?$`);
/** In the same sentence. */
const near = (cue: string): Pattern => pattern(`(?:${cue})(?:[^.;。]|\\.(?! )){0,80}$`);

const PASSWORD_IS = {
  assigned: assignedTo(PASSWORD),
  labelled: labelledBy(PASSWORD),
  stated: statedBy(PASSWORD),
  near: near(PLAINLY_PASSWORD),
};
const PASSWORD_IS_ADJACENT = pattern(`(?:${PASSWORD}) $`);
const SECRET_IS = {
  assigned: assignedTo(SECRET),
  labelled: labelledBy(SECRET),
  stated: statedBy(SECRET),
  near: near(`${SECRET}|credentials?`),
};
const KEY_IS = { assigned: assignedTo(KEY), near: near(KEY) };
const LOGIN_IS_NEAR = near(LOGIN);

const PASSWORD_FLAG = pattern(`(?:^| )--?[a-z-]{0,12}(?:${PLAINLY_PASSWORD}|pass) $`);
const SECRET_FLAG = pattern(`--(?:[a-z]{1,12}-)?(?:${SECRET}) $`);
const SHORT_FLAG = / -[apPw] $/;
/** A label that opens its clause is a form's field, not the end of a sentence about passwords. */
const FIELD = pattern(`(?:^|[,;({"'*_] ?)(?:${PASSWORD})${CLOSING}[:：]\\*{0,2} ?$`);
/** "admin / " or "admin:", before the password of a pair. */
const USER_NAME = /(?:^| )[\w.@-]{2,40}(?: ?\/ ?|:)$/;
const PASSWORD_FOLLOWS = pattern(`^ ?(?:[\\p{L}']{1,8} ){1,3}(?:${PLAINLY_PASSWORD})`);
const NAMES_A_CUE = pattern(`${PASSWORD}|${SECRET}|key$`);
const ABOUT_COMMITS = /\b(?:commits?|sha|hash|revision|revert|rebase|cherry-pick|bisect)\b/i;

const ANYTHING_IS = pattern(`(?: (?:${IS})|:) $`);
const IS_AN_ID = near(
  "\\bids?\\b|hash|checksum|digest|integrity|fingerprint|sha-?\\d|public|base64|://[^ ]{1,60}",
);
const IS_A_CONDITION = near(CONDITION);
const IS_NO_VERB = /(?: to|[—–>-]) ?$/;

const endsClause = ({ after }: Suspect): boolean =>
  /^(?:$|[,.;)"']| ?[。，(—–-]| (?:and|but|so|for|on|if)\b)/.test(after);

/** Whether a plain word at this place could be a password. */
export const followsPasswordIs = (before: string): boolean => PASSWORD_IS.stated.test(before);

/** Such as `password=password` or `pad_token=eos_token`. */
const isVariable = ({ value, isQuoted }: Suspect): boolean =>
  !isQuoted && /^[A-Za-z_]+$/.test(value) && NAMES_A_CUE.test(value);

/** "The password is letmein" gives one. "If the password is wrong" and "it is hashed" do not. */
function isWordGiven(suspect: Suspect, isLabelled: boolean): boolean {
  const { value, before } = suspect;
  if (!/^[A-Za-z]{4,}!?$/.test(value) || isName(value) || describes(value)) return false;
  if (isLabelled)
    return (
      !isVariable(suspect) &&
      (endsClause(suspect) || FIELD.test(before) || LOGIN_IS_NEAR.test(before))
    );
  if (PASSWORD_FLAG.test(before) || IS_A_CONDITION.test(before)) return false;
  return endsClause(suspect) && !IS_NO_VERB.test(before);
}

function isPassword(suspect: Suspect): boolean {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const isPin = /^\d{4,}$/.test(value) && (isQuoted || endsClause(suspect));
  const assigned = PASSWORD_IS.assigned.exec(before);
  // PASSWORD_MIN_LENGTH and its like are settings, so after an ending the value must convince.
  if (assigned?.[1]?.startsWith("_")) return likeness > 0;
  if (assigned) return isPin || !(isVariable(suspect) || isQuantity(value));
  const isLabelled = PASSWORD_IS.labelled.test(before);
  if (isLabelled || PASSWORD_IS.stated.test(before) || PASSWORD_FLAG.test(before)) {
    if (likeness || isPin || isPhrase(value)) return true;
    if (isQuoted) return !(isMessage(value) || NAMES_A_CUE.test(value) || isName(value));
    return isWordGiven(suspect, isLabelled);
  }
  const isAdjacent = PASSWORD_IS_ADJACENT.test(before);
  if (isAdjacent && (likeness === 2 || isPin)) return true;
  const isNear = PASSWORD_IS.near.test(before);
  if (isPhrase(value) && endsClause(suspect))
    return isNear && (isAdjacent || ANYTHING_IS.test(before));
  if (!likeness) return false;
  if (isNear || PASSWORD_FOLLOWS.test(suspect.after)) return true;
  const isInLogin = LOGIN_IS_NEAR.test(before) || / -[uU] /.test(before);
  if (SHORT_FLAG.test(before)) return isInLogin || likeness === 2;
  return isInLogin && (likeness === 2 || USER_NAME.test(before));
}

function isKey({ value, isQuoted, before }: Suspect): boolean {
  const likeness = passwordLikeness(value);
  const assigned = SECRET_IS.assigned.exec(before);
  const isLabelled = SECRET_IS.labelled.test(before);
  if (assigned || isLabelled || SECRET_IS.stated.test(before) || SECRET_FLAG.test(before)) {
    const isOpaqueWord = /^[A-Za-z]{8,}$/.test(value) && !isName(value) && !NAMES_A_CUE.test(value);
    const isGiven = (assigned && !assigned[1]?.startsWith("_")) || (isLabelled && isQuoted);
    return isLong(value) || likeness > 0 || (isOpaqueWord && isGiven);
  }
  if (isLong(value) && (SECRET_IS.near.test(before) || KEY_IS.near.test(before))) return true;
  if (isOpaque(value)) return !IS_AN_ID.test(before + value.slice(0, 7));
  return likeness === 2 && KEY_IS.assigned.test(before);
}

/** In doubt it is one: a word that was masked can be given again, and a leak cannot be undone. */
export function isCredential(suspect: Suspect): boolean {
  const { value, before } = suspect;
  if (isReference(value) || (isFileOrAddress(value) && !isHex(value))) return false;
  if (/^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(before)) return false;
  return isPassword(suspect) || isKey(suspect);
}
