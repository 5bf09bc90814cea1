// Plants each kind of fault at a seeded place in whole maps, and expects a new finding on the element that has it.
import { readFileSync } from 'node:fs';
import { openDocument } from 'laneway/document';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, hasRealMaps, realMaps, section } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

const ROUNDS = 2;
const REAL = ['carla/Town01', 'esmini/multi_intersections', 'maliput/12_map_integration', 'tencent/circle_cross'];

/** Gives the first section's first right lane of each ordinary road, where that is a long driving lane of one width. */
function sitesIn(document) {
  return document.children('/OpenDRIVE', 'road').flatMap(({ xpath: road, attributes }) => {
    const [first, next] = document.children(`${road}/lanes`, 'laneSection');
    const lane = document.element(`${first.xpath}/right/lane[@id="-1"]`);
    const length = Number(next?.attributes.s ?? attributes.length);
    if (attributes.junction !== '-1' || attributes.rule === 'LHT' || lane?.attributes.type !== 'driving' || length < 12)
      return [];
    const widths = document.children(lane.xpath, 'width');
    if (widths.length !== 1 || Number(widths[0].attributes.b) !== 0) return [];
    const geometries = document.children(`${road}/planView`, 'geometry').map(({ xpath }) => xpath);
    return [{ road, lane: lane.xpath, width: widths[0].xpath, geometries, length }];
  });
}

/** Gives the edits from which faults are made. Each returns the path of the element that it has changed or added. */
function toolsFor(document) {
  const number = (xpath, name) => Number(document.element(xpath)?.attributes[name] ?? 0);
  const set = (xpath, name, value) => {
    document.setAttribute(xpath, name, value);
    return xpath;
  };
  const append = (parent, xml) => {
    document.addElement(parent, xml, document.children(parent).length);
    return document.children(parent).at(-1).xpath;
  };
  const clear = (parent, name) => {
    for (const { xpath } of document.children(parent, name).toReversed()) document.removeElement(xpath);
  };
  const appendIn = (road, list, xml) =>
    append(document.element(`${road}/${list}`)?.xpath ?? append(road, `<${list}/>`), xml);
  const profile = (road, list, ...records) => {
    clear(road, list);
    return records.map((xml) => appendIn(road, list, xml)).at(-1);
  };
  const shift = (xpath, name, by) => set(xpath, name, number(xpath, name) + by);
  const copy = (xpath) => append('/OpenDRIVE', document.xmlOf(xpath));
  return { number, set, shift, append, appendIn, clear, profile, copy };
}

const signal = (s, inner = '', more = '') =>
  `<signal id="planted" s="${s}" t="-5" zOffset="2" orientation="+" dynamic="no" country="DE" type="206" ${more}>${inner}</signal>`;
const from5 = (name, a) => cubic(name, a, 0, 0, 0, 5);

const FAULTS = {
  'geometry.gap': ({ geometries }, { shift }) => shift(geometries[1], 'x', 0.5),
  'geometry.kink': ({ geometries }, { shift }) => shift(geometries[1], 'hdg', 0.3),
  'geometry.s_mismatch': ({ geometries }, { shift }) => shift(geometries[1], 's', 3),
  'road.length_mismatch': ({ road }, { shift }) => shift(road, 'length', 2),
  'record.order': ({ lane }, { append }) => append(lane, from5('width', 3)) && append(lane, cubic('width', 3)),
  'record.out_of_range': ({ lane, length }, { append }) => append(lane, cubic('width', 3, 0, 0, 0, length + 1)),
  'lane.negative_width': ({ width }, { set }) => set(width, 'a', -1),
  'lane.too_wide': ({ width }, { set }) => set(width, 'a', 35),
  'lane.too_narrow': ({ width }, { set }) => set(width, 'a', 0.8),
  'lane.width_jump': ({ lane, width }, { append, number }) => append(lane, from5('width', number(width, 'a') + 1)),
  'lane.numbering': ({ lane }, { set }) => set(lane, 'id', -40),
  'lane.folds_over'({ road, lane }, { profile, clear }) {
    clear(`${road}/lanes`, 'laneOffset');
    profile(road, 'planView', '<geometry s="0" x="0" y="0" hdg="0" length="3"><arc curvature="-1"/></geometry>');
    return lane;
  },
  'road.offset_jump'({ road }, { append, clear }) {
    clear(`${road}/lanes`, 'laneOffset');
    return append(`${road}/lanes`, from5('laneOffset', 1));
  },
  'road.elevation_jump': ({ road }, { profile }) =>
    profile(road, 'elevationProfile', cubic('elevation', 1), from5('elevation', 2)),
  'road.too_steep': ({ road }, { profile }) => profile(road, 'elevationProfile', cubic('elevation', 0, 0.8)),
  'road.banking_jump': ({ road }, { profile }) => profile(road, 'lateralProfile', from5('superelevation', 0.1)),
  'road.too_banked': ({ road }, { profile }) => profile(road, 'lateralProfile', cubic('superelevation', 0.6)),
  'road.overlap'({ road }, { copy, set, clear }) {
    const twin = set(copy(road), 'id', 'twin');
    clear(twin, 'link');
    return twin;
  },
  'lane.dead_end': (site, tools) => cutOff(site, tools).first,
  'lane.unreachable': (site, tools) => cutOff(site, tools).second,
  'speed.implausible': ({ lane }, { append }) => append(lane, '<speed sOffset="5" max="400" unit="km/h"/>'),
  'speed.wrong_unit': ({ lane }, { append }) => append(lane, '<speed sOffset="5" max="80"/>'),
  'id.duplicate': ({ road }, { copy }) => copy(road),
  'id.dangling_reference': ({ road }, { appendIn }) =>
    appendIn(road, 'signals', '<signalReference id="absent" s="5" t="0" orientation="+"/>'),
  'placement.beyond_road': ({ road }, { appendIn, number }) =>
    appendIn(road, 'signals', signal(number(road, 'length') + 1)),
  'validity.absent_lane': ({ road }, { appendIn }) =>
    `${appendIn(road, 'signals', signal(5, '<validity fromLane="-30" toLane="-30"/>'))}/validity`,
  'signal.faces_away': ({ road }, { appendIn }) => appendIn(road, 'signals', signal(5, '', 'hOffset="3.14"')),
  'arrow.against_traffic'({ road }, { appendIn, clear }) {
    clear(`${road}/lanes`, 'laneOffset');
    return appendIn(
      road,
      'objects',
      '<object id="planted" type="roadMark" subtype="arrowStraight" s="5" t="-1" hdg="3.14"/>',
    );
  },
};

/** Gives the road two sections of one lane each, with no link between them. */
function cutOff({ road }, { clear, append }) {
  clear(`${road}/lanes`, 'laneSection');
  for (const s of [0, 5]) append(`${road}/lanes`, section({ s, left: [] }));
  return { first: `${road}/lanes/laneSection[1]/right/lane`, second: `${road}/lanes/laneSection[2]/right/lane` };
}

async function plantAll(source, seed) {
  const document = await openDocument(source);
  onTestFinished(() => document.dispose());
  const random = seeded(seed);
  const sites = sitesIn(document);
  const tools = toolsFor(document);
  const before = await document.check({ rules: Object.keys(FAULTS).map((rule) => `laneway:${rule}`) });
  for (const [name, plant] of Object.entries(FAULTS)) {
    const rule = `laneway:${name}`;
    const known = before.filter((finding) => finding.rule === rule);
    const fit = sites.filter(
      ({ road, geometries }) =>
        (geometries.length > 1 || !name.startsWith('geometry')) &&
        !known.some(({ xpath }) => `${xpath}/`.startsWith(`${road}/`)),
    );
    // Only a map whose roads each have one geometry record has no place for a fault between two.
    if (!fit.length && name.startsWith('geometry')) continue;
    for (let round = 0; round < ROUNDS; round++) {
      const site = fit[Math.floor(random() * fit.length)];
      const planted = document.transaction(() => plant(site, tools));
      const found = await document.check({ rules: [rule] });
      expect(
        found.map(({ xpath }) => xpath),
        rule,
      ).toContain(document.element(planted).xpath);
      document.undo();
    }
  }
}

test('every fault that is planted in the sample town is found', () => plantAll(sampleTown(), 1));

test.skipIf(!hasRealMaps).each(REAL)('every fault that is planted in %s is found', (name) =>
  plantAll(readFileSync(new URL(`${name}.xodr`, realMaps)), name.length),
);
