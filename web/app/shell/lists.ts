// The ends of a list that may be empty. The oldest supported browsers lack `at`.

export function firstOf<Item>(items: readonly Item[]): Item | undefined {
  return items[0];
}

export function lastOf<Item>(items: readonly Item[]): Item | undefined {
  return items[items.length - 1];
}
