// In XML, a value's name is a tag or an attribute. Each such value is judged as if it were assigned.
import { isCredential } from "./judge.ts";
import { MASK } from "./patterns.ts";
import { isMessage } from "./shapes.ts";

const NAME = String.raw`(?<name>[\p{L}\d_:.-]{1,60})`;
const NAMING_ATTRIBUTE = String.raw`\b(?:name|key)=["']${NAME}["']`;
const CONTENT = String.raw` ?(?:<!\[CDATA\[)?(?<value>[^<]{3,500}?)(?:\]\]>)? ?(?=</)`;

const FORMS = [
  // <password>…</password>
  `<${NAME}(?: [^<>]{0,120})?>${CONTENT}`,
  // <property name="password">…</property>
  `${NAMING_ATTRIBUTE}[^<>]{0,120}>${CONTENT}`,
  // <key>password</key><string>…</string>
  `<(?:key|name)>${NAME}</(?:key|name)> ?<(?:string|value)>${CONTENT}`,
  // <add key="password" value="…"/>
  `${NAMING_ATTRIBUTE} value=["'](?<value>[^"']{3,500})(?=["'])`,
];

function maskValue(all: string, ...rest: unknown[]): string {
  const { name, value } = rest.at(-1) as { name: string; value: string };
  const isSecret = isCredential({ value, isQuoted: false, before: `${name}=`, after: "" });
  // A form's label stands between tags too.
  const isLabel = isMessage(value) || value.toLowerCase() === name.toLowerCase();
  if (!isSecret || isLabel) return all;
  const start = all.lastIndexOf(value);
  return all.slice(0, start) + MASK + all.slice(start + value.length);
}

let forms: RegExp[] | undefined;

export function maskTagged(text: string): string {
  if (!text.includes("<")) return text;
  forms ??= FORMS.map((form) => new RegExp(form, "giu"));
  return forms.reduce((masked, form) => masked.replace(form, maskValue), text);
}
