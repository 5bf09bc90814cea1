// The check behind `npm run api` must find real breaks, and let additions pass.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { missingFacts, writeFacts } from '../../scripts/api/facts.mjs';
import { breaksBetween } from '../../scripts/api/type-breaks.mjs';

const RELEASED = readFileSync(new URL('../api/0.1.0/types.d.ts', import.meta.url), 'utf8');

/** Each edit is a text of the released report, and what replaces it. */
function breaksAfter(edits) {
  for (const [text] of edits) expect(RELEASED).toContain(text);
  return breaksBetween(
    RELEASED,
    edits.reduce((report, [text, replacement]) => report.replace(text, replacement), RELEASED),
  );
}

test('a name that goes, or a signature that narrows, is found', () => {
  const edits = [
    ['        readLines,\n', '', /^laneway\.readLines is gone/],
    ['        Neighbour,\n', '', /^laneway\.Neighbour is gone/],
    ['    junctionConflicts(id: string): Conflict[];\n', '', /junctionConflicts is gone/],
    ['    laneChanges?: boolean;\n', '', /laneChanges is gone/],
    ["cost?: 'distance' | 'time'", "cost?: 'distance'", /cost no longer admits "time"/],
    ['    tick?: number;', '    tick: number;', /tick no longer admits undefined/],
    ['type HillOptions = {', 'type HillOptions = { octaves: number;', /octaves is new, and must be optional/],
    ['open(source: Blob | URL | string)', 'open(source: Blob | string)', /open\(source\) no longer admits URL/],
    ['setActors(actors: readonly Actor[])', 'setActors(actors: Actor[])', /setActors\(actors\) has changed/],
    ['step(seconds: number)', 'step(seconds: number, exact: boolean)', /step\(exact\) is new/],
    ['hash(): string', 'hash(): string | null', /hash\(\) may now be null/],
    ['readonly laneCount: number', 'readonly laneCount: bigint', /laneCount has changed from number to bigint/],
    ['    set hud(value: boolean);\n', '', /hud has become read-only/],
    ['    offroute: EgoStatus;\n', '', /offroute is gone/],
    ["| 'giveWay' ", '', /no longer admits "giveWay"/],
    ['Promise<NavMesh>', 'Promise<NavMesh | undefined>', /NavMesh\(\) may now be undefined/],
  ];
  expect(breaksAfter(edits)).toEqual(expect.arrayContaining(edits.map((edit) => expect.stringMatching(edit[2]))));
});

test('additions and widenings pass', () => {
  expect(
    breaksAfter([
      ['        readLines,\n', '        readLines,\n        readLines as readRows,\n'],
      ['    junctionConflicts(id: string): Conflict[];\n', '$&    crop(): RoadMap;\n'],
      ['    laneChanges?: boolean;\n', '$&    avoid?: number[];\n'],
      ["cost?: 'distance' | 'time'", "$& | 'fuel'"],
      ['type Lane = {', '$& area: number;'],
      ['step(seconds: number)', 'step(seconds: number | bigint, exact?: boolean)'],
      ["| 'giveWay' ", "$&| 'roundabout' "],
      ['    offroute: EgoStatus;\n', '$&    arrive: EgoStatus;\n'],
      ['fit(): void', 'fit(): Promise<void>'],
    ]),
  ).toEqual([]);
});

test('a fact of a plain report may be added, but not changed or dropped', () => {
  const report = writeFacts(new Map(Object.entries({ 'a.h': ['one', 'two'], 'b.h': ['three'] })));
  const after = (facts) => missingFacts(report, new Map(Object.entries(facts)));
  expect(after({ 'a.h': ['two', 'new', 'one'], 'b.h': ['three'], 'c.h': [] })).toEqual([]);
  expect(after({ 'a.h': ['one', 'too'] })).toEqual(['a.h has lost "two"', 'b.h is gone']);
});
