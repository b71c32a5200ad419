import * as v from "valibot";
import { badArguments } from "../../base/refusal.ts";

/** valibot's own messages quote the input, so these are built from the schema alone. */
function explain(issue: v.BaseIssue<unknown>): string {
  if (issue.path?.at(-1)?.origin === "key" && issue.expected !== "never") return "is required";
  if (issue.expected === "never") return "is not a known field; remove it";
  return issue.kind === "schema" ? `must be ${issue.expected?.toLowerCase()}` : issue.message;
}

function pathOf(issue: v.BaseIssue<unknown>): string {
  const steps = (issue.path ?? []).map(({ key }) =>
    typeof key === "number" ? `[${key}]` : `.${/^\w{1,24}$/.test(`${key}`) ? key : "?"}`,
  );
  return steps.join("").replace(/^\./, "");
}

/** Validates input at a boundary. `subject` names the whole input in the error. */
export function validate<T extends v.GenericSchema>(
  schema: T,
  input: unknown,
  subject: string,
): v.InferOutput<T> {
  const result = v.safeParse(schema, input, { abortEarly: true, message: "is out of range" });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = pathOf(issue);
  throw badArguments(`${subject}${path && `: ${path}`} ${explain(issue)}.`);
}
