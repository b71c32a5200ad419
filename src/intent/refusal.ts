/** A request that was turned down or could not be saved. The message says what to do next and never quotes the user's text. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
