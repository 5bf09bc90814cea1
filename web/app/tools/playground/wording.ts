// Messages are kept as functions, so that they can be worded again when the language changes.

export type Wording = () => string;

/** Makes an error whose message is in the language of the moment at which it is read. */
export function wordedError(wording: Wording, Kind: new (message: string) => Error = Error): Error {
  return Object.defineProperty(new Kind('worded'), 'message', { get: wording });
}
