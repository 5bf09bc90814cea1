// Stands in for built-ins that the oldest supported browsers lack. A library must not add them to its host's globals.

/** Does the work of `Object.hasOwn`. */
export function hasOwn(object: object, key: PropertyKey): boolean {
  return Object.prototype.hasOwnProperty.call(object, key);
}

/** Does the work of `items.at(0)`, whose type admits that the list may be empty. */
export function firstOf<Item>(items: ArrayLike<Item>): Item | undefined {
  return items[0];
}

/** Does the work of `items.at(-1)`. */
export function lastOf<Item>(items: ArrayLike<Item>): Item | undefined {
  return items[items.length - 1];
}

/** Does the work of `items.toSorted(compare)`. */
export function sorted<Item>(items: Iterable<Item>, compare: (a: Item, b: Item) => number): Item[] {
  return [...items].sort(compare);
}

/** Does the work of `items.toReversed()`. */
export function reversed<Item>(items: Iterable<Item>): Item[] {
  return [...items].reverse();
}

/** Does the work of `signal.reason`. Where signals have none, it is the error that `fetch` would throw. */
export function abortReason(signal: AbortSignal): unknown {
  const given: { aborted: boolean; reason?: unknown } = signal;
  return 'reason' in given ? given.reason : new DOMException('The operation was aborted.', 'AbortError');
}

/** Does the work of `signal?.throwIfAborted()`. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortReason(signal);
}
