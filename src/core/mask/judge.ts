// Decides whether a value is a credential, from its shape and from the words near it.
import {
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
  isCompound,
  isFileOrAddress,
  isHex,
  isLong,
  isMessage,
  isName,
  isQuantity,
  isRandom,
  isReference,
  passwordLikeness,
} from "./shapes.ts";

/** `unsure` keeps the words, with a warning. */
export type Verdict = "secret" | "unsure" | "plain";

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
const statedBy = (cue: string): Pattern => pattern(`(?:${cue}) ?(?:${IS}):? ?$`);
/** In the same sentence. */
const near = (cue: string): Pattern => pattern(`(?:${cue})(?:[^.;。]|\\.(?! )){0,60}$`);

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

const endsClause = ({ after }: Suspect): boolean => /^(?:$|[,;)"']| ?[。，])/.test(after);

/** Such as `password=password` or `pad_token=eos_token`. */
const isVariable = ({ value, isQuoted }: Suspect): boolean =>
  !isQuoted && /^[A-Za-z_]+$/.test(value) && NAMES_A_CUE.test(value);

function judgeAsPassword(suspect: Suspect): Verdict {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const isPin =
    /^\d{4,}$/.test(value) && (isQuoted || endsClause(suspect) || suspect.after.startsWith("."));
  const assigned = PASSWORD_IS.assigned.exec(before);
  if (assigned) {
    // PASSWORD_MIN_LENGTH and its like are settings, so after an ending the value must convince.
    if (assigned[1]?.startsWith("_")) return likeness ? "secret" : "plain";
    return isPin || !(isVariable(suspect) || isQuantity(value)) ? "secret" : "plain";
  }
  const isLabelled = PASSWORD_IS.labelled.test(before);
  if (isLabelled || PASSWORD_IS.stated.test(before) || PASSWORD_FLAG.test(before)) {
    if (likeness || isPin) return "secret";
    if (isQuoted)
      return isMessage(value) || NAMES_A_CUE.test(value) || isName(value) ? "plain" : "secret";
    if (isCompound(value))
      return /\d/.test(value) && !/[A-Z]{2}|^\d|ed$/.test(value) ? "unsure" : "plain";
    const isLoneWord =
      isLabelled && /^[A-Za-z]{4,}$/.test(value) && !isName(value) && !isVariable(suspect);
    if (!isLoneWord) return "plain";
    const isField = FIELD.test(before) || LOGIN_IS_NEAR.test(before);
    return isField && endsClause(suspect)
      ? "secret"
      : isField || endsClause(suspect)
        ? "unsure"
        : "plain";
  }
  if (!likeness) return "plain";
  if (PASSWORD_IS.near.test(before) || PASSWORD_FOLLOWS.test(suspect.after)) {
    return likeness === 2 || /(?::| is) $/.test(before) ? "secret" : "unsure";
  }
  if (likeness === 2 && PASSWORD_IS_ADJACENT.test(before)) return "secret";
  const isInLogin = LOGIN_IS_NEAR.test(before) || / -[uU] /.test(before);
  if (SHORT_FLAG.test(before)) return isInLogin || likeness === 2 ? "secret" : "plain";
  return isInLogin && USER_NAME.test(before) ? "secret" : "plain";
}

function judgeAsKey(suspect: Suspect): Verdict {
  const { value, isQuoted, before } = suspect;
  const likeness = passwordLikeness(value);
  const assigned = SECRET_IS.assigned.exec(before);
  const isLabelled = SECRET_IS.labelled.test(before);
  if (assigned || isLabelled || SECRET_IS.stated.test(before) || SECRET_FLAG.test(before)) {
    if (isLong(value) || likeness === 2 || (likeness && (assigned || isQuoted))) return "secret";
    const isOpaqueWord = /^[A-Za-z]{8,}$/.test(value) && !isName(value) && !NAMES_A_CUE.test(value);
    const isGiven = (assigned && !assigned[1]?.startsWith("_")) || (isLabelled && isQuoted);
    if (isOpaqueWord && isGiven) return "secret";
    return likeness ? "unsure" : "plain";
  }
  if (isLong(value) && SECRET_IS.near.test(before)) return "secret";
  if (KEY_IS.assigned.test(before) && (isLong(value) || likeness === 2)) return "secret";
  if (!isLong(value) || !KEY_IS.near.test(before)) return "plain";
  return isRandom(value) ? "secret" : "unsure";
}

export function judge(suspect: Suspect): Verdict {
  const { value, before } = suspect;
  if (isReference(value) || (isFileOrAddress(value) && !isHex(value))) return "plain";
  if (/^[\da-f]{7,64}$/.test(value) && ABOUT_COMMITS.test(before)) return "plain";
  const verdicts = [judgeAsPassword(suspect), judgeAsKey(suspect)];
  return verdicts.includes("secret") ? "secret" : verdicts.includes("unsure") ? "unsure" : "plain";
}
