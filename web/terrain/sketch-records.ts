// The records of xodr/src/terrain/sketch.h, by the names of their doubles.

const SPAN = ['road', 's', 'length', 'x', 'y', 'hdg', 'bU', 'cU', 'dU', 'bV', 'cV', 'dV'] as const;
const PROFILE = ['road', 's', 'a', 'b', 'c', 'd', 'rollS', 'rollA', 'rollB', 'rollC', 'rollD'] as const;
const PROBLEM = ['kind', 'road', 'value', 'x', 'y', 'z'] as const;

export type Span = Record<(typeof SPAN)[number], number>;
export type Profile = Record<(typeof PROFILE)[number], number>;
export type Problem = Record<(typeof PROBLEM)[number], number>;

function records<Name extends string>(buffer: ArrayBuffer, names: readonly Name[]): Record<Name, number>[] {
  const doubles = new Float64Array(buffer);
  return Array.from(
    { length: doubles.length / names.length },
    (_, i) => Object.fromEntries(names.map((name, j) => [name, doubles[i * names.length + j]])) as Record<Name, number>,
  );
}

export function readRecords([spans, profiles, problems]: ArrayBuffer[]): {
  spans: Span[];
  profiles: Profile[];
  problems: Problem[];
} {
  return { spans: records(spans, SPAN), profiles: records(profiles, PROFILE), problems: records(problems, PROBLEM) };
}
