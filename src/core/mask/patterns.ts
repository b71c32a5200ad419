// Credentials that their own structure gives away. Every pattern takes linear time: a quantifier
// is bounded, or what it consumes is never scanned from a second start.
import { isProtocol, isReference, isWord } from "./shapes.ts";

export const MASK = "[masked]";

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g;
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const PROVIDER_PREFIXES = [
  "sk-|xai-|gsk_|hf_|r8_|AIza|ya29\\.|GOCSPX-|[sr]k_(?:live|test)_|whsec_|xox[abeprs]-|xapp-",
  "SG\\.[\\w-]{16,32}\\.|gh[pousr]_|github_pat_|glpat-|npm_|pypi-|dop_v1_|dckr_pat_",
  "shp(?:at|ss)_|lin_api_|hvs\\.",
].join("|");
const PROVIDER_KEY = new RegExp(`(?<![A-Za-z0-9])(${PROVIDER_PREFIXES})([\\w-]{16,})`, "g");
const AWS_KEY = /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]{20,})/g;
const URL_PASSWORD = /(:\/\/[^\s/:]{0,128}:)(?!\d{1,5}\/)([^\s/]{1,256}|[^\s@]{1,128})(?=@)/g;
const URL_TOKEN = /(:\/\/)([\w-]{20,256})(?=@)/g;
const CURL_PASSWORD = /(\bcurl\b.{0,120}? (?:-u|--user) ?["']?[^\s:]{1,64}:)([^\s"']{3,256})/g;
/** Digits around a colon are a port mapping. */
const MYSQL_PASSWORD = /(\bmysql\w{0,8}\b.{0,120}? -p["']?)(?!\d{1,5}:\d)([^\s"']{3,256})/g;
/** A name, a colon, and a value with a capital, a digit and a sign, as password rules demand. */
const LOGIN_PAIR =
  /((?<![^\s("'`])[\w.@-]{2,40}:)(?=\S{0,30}[A-Z])(?=\S{0,30}\d)(\w{1,30}[!@#$%^&*][\w!@#$%^&*]{0,30})(?![\w/]|\.\w)/g;
const AUTHORIZATION =
  /\b((?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) ["'`]?)([\w.~+/=-]{7,}[\w=])/gi;

const keepingLead =
  (isSecret: (value: string) => boolean) =>
  (all: string, lead: string, value: string): string =>
    isSecret(value) && !isReference(value) ? lead + MASK : all;
const always = keepingLead(() => true);
const ifOpaque = keepingLead((value) => /[\d=]|\w{20}/.test(value) && !isProtocol(value));

export function maskByStructure(text: string): string {
  return text
    .replace(PRIVATE_KEY, MASK)
    .replace(JWT, MASK)
    .replace(AWS_KEY, MASK)
    .replace(PROVIDER_KEY, (all, _, body: string) =>
      body.split(/[_-]/).every(isWord) ? all : MASK,
    )
    .replace(WEBHOOK, always)
    .replace(URL_PASSWORD, always)
    .replace(CURL_PASSWORD, always)
    .replace(MYSQL_PASSWORD, always)
    .replace(LOGIN_PAIR, always)
    .replace(URL_TOKEN, ifOpaque)
    .replace(AUTHORIZATION, ifOpaque);
}
