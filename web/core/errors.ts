/** Laneway reports every failure as this error. Its `message` is for people, and its `code` for programs. */
export class LanewayError extends Error {
  override readonly name: string = 'LanewayError';
  /** The code is stable, such as `malformed-xml`. The manual's page on diagnostics lists the values. */
  readonly code: string;
  /** If the failure has a place in a file, it is on this line, counted from 1. */
  declare readonly line?: number;
  /** The failure is in this column of that line, counted from 1. */
  declare readonly column?: number;

  constructor(code: string, message: string, details: { line?: number; column?: number; cause?: unknown } = {}) {
    super(message);
    // Older browsers ignore a cause that is given to the constructor.
    if ('cause' in details)
      Object.defineProperty(this, 'cause', { value: details.cause, writable: true, configurable: true });
    this.code = code;
    if (details.line) this.line = details.line;
    if (details.column) this.column = details.column;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
