// The repair loop keeps its promises, whichever rule offers the repair.
import { openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { cubic, document as xodr, lane, road, section } from '../support/maps.mjs';

const rules = ['laneway:link.missing'];
const textOf = (document) => Buffer.from(document.save()).toString();
/** Makes a road of unlinked sections, whose right lanes have these heights. A link across a step would be a new finding. */
const unlinked = (id, heights) =>
  road({
    id,
    y: 20 * id,
    lanes: heights
      .map((height, i) => {
        const inner = `<height sOffset="0" inner="${height}" outer="${height}"/>`;
        return section({ s: 20 * i, right: [lane(-1, { width: cubic('width', 4), inner })] });
      })
      .join('\n'),
  });

test('repairs of one element take turns, and are one step to undo', async () => {
  const file = xodr(unlinked(1, [0, 0, 0]));
  const document = await openDocument(file);
  const findings = await document.check({ rules });
  expect(findings).toHaveLength(4);
  expect(document.fix({ rules })).toEqual({ fixed: findings, refused: [] });
  const middle = '/OpenDRIVE/road/lanes/laneSection[2]/right/lane';
  expect(document.children(middle, 'link')).toHaveLength(1);
  expect(document.children(`${middle}/link`).map(({ name }) => name)).toEqual(['predecessor', 'successor']);
  expect(document.undo()).toBe(true);
  expect(textOf(document)).toBe(file);
  expect(document.canUndo).toBe(false);
});

test('a repair that would add a finding of a rule that is not chosen is refused, and the others are made', async () => {
  const document = await openDocument(xodr(...Array.from({ length: 12 }, (_, i) => unlinked(i, [0, i % 5 ? 0 : 0.1]))));
  const { fixed, refused } = document.fix({ rules });
  expect(refused.map(({ road: id, xpath }) => [id, xpath.includes('right')])).toEqual([
    ['0', true],
    ['5', true],
    ['10', true],
  ]);
  expect(fixed).toHaveLength(21);
  expect(await document.check({ rules: ['laneway:link.step'] })).toEqual([]);
  const { revision } = document;
  expect(document.fix({ rules }).fixed).toEqual([]);
  expect(document.revision).toBe(revision);
  expect(document.fix({ rules, tolerances: { step: 0.2 } }).fixed).toHaveLength(3);
});

test('only the findings that are named are repaired', async () => {
  const document = await openDocument(xodr(unlinked(1, [0, 0, 0])));
  const findings = await document.check({ rules });
  for (const only of [[], [{ ...findings[3], message: 'Another.' }], [{ ...findings[3], xpath: '/OpenDRIVE/road[7]' }]])
    expect(document.fix({ only })).toEqual({ fixed: [], refused: [] });
  expect(document.fix({ rules, severities: { [rules[0]]: 'off' } }).fixed).toEqual([]);
  expect(document.canUndo).toBe(false);
  expect(document.fix({ only: [findings[3]] })).toEqual({ fixed: [findings[3]], refused: [] });
  expect((await document.check({ rules })).map(({ xpath }) => xpath)).toEqual(
    findings.slice(0, 3).map(({ xpath }) => xpath),
  );
});

test.each([
  [{ only: [{ rule: 'laneway:none', xpath: '/OpenDRIVE' }] }, 'unknown-rule'],
  [{ only: [{ rule: rules[0], xpath: '//road' }] }, 'invalid-argument'],
  [{ only: [null] }, 'invalid-argument'],
  [{ only: 'all' }, 'invalid-argument'],
  [{ tolerances: { gap: -1 } }, 'invalid-argument'],
])('the options %j are refused, and change nothing', async (options, code) => {
  const document = await openDocument(xodr(unlinked(1, [0, 0])));
  expect(() => document.fix(options)).toThrow(expect.objectContaining({ code }));
  expect(document.revision).toBe(0);
});

test('repairs that pass the limit on bytes change nothing', async () => {
  const file = xodr(unlinked(1, [0, 0, 0]));
  const document = await openDocument(file, { limits: { bytes: file.length + 200 } });
  expect(() => document.fix({ rules })).toThrow(expect.objectContaining({ code: 'limit-bytes' }));
  expect(textOf(document)).toBe(file);
});
