/** These codes are public: tool replies and `--json` carry them. */
export type ErrorCode =
  | "ambiguous"
  | "bad_arguments"
  | "bad_file"
  | "bad_path"
  | "bad_revision"
  | "bad_status"
  | "closed"
  | "codex_failed"
  | "credential"
  | "damaged"
  | "exists"
  | "failed"
  | "has_data"
  | "mismatch"
  | "needs_user"
  | "newer_format"
  | "no_chat"
  | "no_package"
  | "no_program"
  | "no_project"
  | "no_task"
  | "not_confirmed"
  | "not_erased"
  | "not_found"
  | "not_installed"
  | "not_ours"
  | "not_saved"
  | "older_format"
  | "partly_saved"
  | "subagent"
  | "too_many_items"
  | "unreadable";

/**
 * A request that was turned down or could not be saved. The message says what to do next and
 * never quotes the user's text.
 */
export class Refusal extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, ...sentences: string[]) {
    super(sentences.filter(Boolean).join(" "));
    this.code = code;
  }

  /** Keeps the error that led to it. */
  from(cause: unknown): this {
    this.cause = cause;
    return this;
  }
}

export const badArguments = (...sentences: string[]): Refusal =>
  new Refusal("bad_arguments", ...sentences, "Nothing was changed.");

export function isRefusal(error: unknown, code: ErrorCode): error is Refusal {
  return error instanceof Refusal && error.code === code;
}

/** The result of an action, or the refusal that it threw. */
export function orRefusal<T>(action: () => T): T | Refusal {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Runs a step that a request can succeed without. If it is refused, gives a warning. */
export const warningFrom = (consequence: string, action: () => unknown): string[] =>
  orWarning(consequence, action).warnings;

export type Attempt<T> = { result?: T; warnings: string[] };

/** Like `warningFrom`, for a step whose result is wanted if there is one. */
export function orWarning<T>(consequence: string, action: () => T): Attempt<T> {
  const result = orRefusal(action);
  if (result instanceof Refusal) return { warnings: [`${consequence} ${result.message}`] };
  return { result, warnings: [] };
}

/** Runs the rest of a request that spans two files, once the first has been written. */
export function afterSaving<T>(saved: string, rest: () => T): T {
  const result = orRefusal(rest);
  if (!(result instanceof Refusal)) return result;
  throw new Refusal(
    "partly_saved",
    `${saved}, but the rest was not. Repeating the request is safe.`,
    `The cause: ${result.message}`,
  ).from(result);
}
