/** Every failure that Laneway reports. `code` is stable; docs/diagnostics.md lists the values. */
export class LanewayError extends Error {
  override readonly name: string = 'LanewayError';
  readonly code: string;
  /** In the map's XML, from 1, where the failure has a place. */
  declare readonly line?: number;
  declare readonly column?: number;

  constructor(code: string, message: string, details: { line?: number; column?: number; cause?: unknown } = {}) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.code = code;
    if (details.line) this.line = details.line;
    if (details.column) this.column = details.column;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
