// Cropping keeps whole roads, and leaves no reference dangling.
import { openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document as xodr, open, road } from '../support/maps.mjs';
import { dangling } from '../support/references.mjs';

const idsOf = (document) => document.children('/OpenDRIVE', 'road').map(({ attributes }) => attributes.id);
const box = (x0, y0, x1, y1) => ({ box: { min: { x: x0, y: y0 }, max: { x: x1, y: y1 } } });

test('a box keeps the roads that reach into it, and the bounds follow', async () => {
  const document = await openDocument(xodr(road(), road({ id: 2, y: 50 })));
  document.setAttribute('/OpenDRIVE/header', 'north', 54);
  expect(() => document.crop(box(0, 5, 10, 45))).toThrow('No road would be left.');
  expect(() => document.crop({ roads: ['1', '3'] })).toThrow('no road "3"');
  document.crop(box(0, 3, 10, 45));
  expect(idsOf(document)).toEqual(['1']);
  const { north, south } = document.element('/OpenDRIVE/header').attributes;
  expect([Number(north), south]).toEqual([expect.closeTo(4, 1), undefined]);
});

test.each([2, 3, 7])('one road in %i of the town is a whole map', async (step) => {
  const document = await openDocument(sampleTown());
  const roads = idsOf(document).filter((_, i) => i % step === 0);
  document.crop({ roads });
  expect([idsOf(document), dangling(document.save())]).toEqual([roads, []]);
  await open(document.save());
});
