// Plants each kind of fault at seeded places in whole maps, finds it there, and repairs it where that can be done.
import { readFileSync } from 'node:fs';
import { listRules, openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { hasRealMaps, realMaps } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

const PLACES = 2;
const rules = listRules()
  .map(({ id }) => id)
  .filter((id) => id.startsWith('laneway:link.'));
const flipped = (contact) => (contact === 'start' ? 'end' : 'start');

/** Lists the connections that lead one driving lane into a junction, with the elements around that place. */
function placesIn(document) {
  const roads = new Map(document.children('/OpenDRIVE', 'road').map((road) => [road.attributes.id, road]));
  const endOf = (road, contact, id) => {
    const name = contact === 'start' ? 'predecessor' : 'successor';
    const s = contact === 'start' ? 0 : Number(road.attributes.length);
    const lane = document.laneElement({ road: road.attributes.id, lane: Number(id), s });
    return {
      road,
      lane,
      link: document.element(`${road.xpath}/link/${name}`),
      laneLink: lane && document.element(`${lane.xpath}/link/${name}`),
    };
  };
  return document.children('/OpenDRIVE', 'junction').flatMap((junction) =>
    document.children(junction.xpath, 'connection').flatMap((connection, _, siblings) => {
      const { incomingRoad, connectingRoad, contactPoint } = connection.attributes;
      const [listed, second] = document.children(connection.xpath, 'laneLink');
      const uses = siblings.filter(({ attributes }) => attributes.connectingRoad === connectingRoad);
      if (!listed || second || uses.length > 1 || !roads.has(connectingRoad)) return [];
      const inner = endOf(roads.get(connectingRoad), contactPoint, listed.attributes.to);
      if (contactPoint !== 'start' || inner.lane?.attributes.type !== 'driving' || !inner.laneLink) return [];
      const outer = endOf(roads.get(incomingRoad), inner.link.attributes.contactPoint, listed.attributes.from);
      const far = [...roads.values()].find(
        ({ attributes }) => ![junction.attributes.id, '-1'].includes(attributes.junction),
      );
      return [{ junction, connection, listed, inner, outer, far }];
    }),
  );
}

function shift(document, xpath, name, by) {
  document.setAttribute(xpath, name, Number(document.element(xpath).attributes[name]) + by);
}
const parentOf = ({ xpath }) => xpath.slice(0, xpath.lastIndexOf('/'));
const double = (document, element) => document.addElement(parentOf(element), document.xmlOf(element.xpath));

/** Each fault has its rule, whether it can be repaired, and an edit that returns the element on or in which it is found. */
const FAULTS = {
  'a moved road': [
    'gap',
    false,
    (document, { inner }) => {
      const { xpath, attributes } = document.element(`${inner.road.xpath}/planView/geometry`);
      shift(document, xpath, 'x', 0.4 * Math.cos(attributes.hdg));
      shift(document, xpath, 'y', 0.4 * Math.sin(attributes.hdg));
      return inner.lane;
    },
  ],
  'a raised lane': [
    'step',
    false,
    (document, { inner }) => {
      for (const { xpath } of document.children(inner.lane.xpath, 'height').toReversed()) document.removeElement(xpath);
      document.addElement(inner.lane.xpath, '<height sOffset="0" inner="0.3" outer="0.3"/>');
      return inner.lane;
    },
  ],
  'a turned road': [
    'kink',
    false,
    (document, { inner }) => {
      shift(document, `${inner.road.xpath}/planView/geometry`, 'hdg', 0.06);
      return inner.lane;
    },
  ],
  'a wider lane': [
    'width_change',
    false,
    (document, { inner }) => {
      shift(document, `${inner.lane.xpath}/width`, 'a', 0.6);
      return inner.lane;
    },
  ],
  'a road of the other hand': [
    'opposed',
    false,
    (document, { inner }) => {
      document.setAttribute(inner.road.xpath, 'rule', 'LHT');
      return inner.lane;
    },
  ],
  'a link to no road': [
    'unknown_target',
    false,
    (document, { inner }) => {
      document.setAttribute(inner.link.xpath, 'elementId', 'nowhere');
      return inner.link;
    },
  ],
  'a link to no lane': [
    'unknown_target',
    false,
    (document, { listed }) => {
      document.setAttribute(listed.xpath, 'to', -40);
      return listed;
    },
  ],
  'a link to another junction': [
    'contradictory',
    false,
    (document, { inner, outer, far }) => {
      document.setAttribute(outer.link.xpath, 'elementId', far.attributes.junction);
      return inner.link;
    },
  ],
  'a road of another junction': [
    'foreign_road',
    false,
    (document, { connection, far }) => {
      document.setAttribute(connection.xpath, 'connectingRoad', far.attributes.id);
      return connection;
    },
  ],
  'a copied road': [
    'duplicate_id',
    false,
    (document, { inner }) => {
      double(document, inner.road);
      return document.children('/OpenDRIVE', 'road').at(-1);
    },
  ],
  'no link to a junction': [
    'one_sided',
    true,
    (document, { outer }) => {
      document.removeElement(outer.link.xpath);
      return { xpath: '/OpenDRIVE/road' };
    },
  ],
  'no link of a connecting road': [
    'one_sided',
    true,
    (document, { inner, connection }) => {
      document.removeElement(inner.link.xpath);
      return connection;
    },
  ],
  'no link of a lane': [
    'one_sided',
    true,
    (document, { inner, listed }) => {
      document.removeElement(inner.laneLink.xpath);
      return listed;
    },
  ],
  'no connection': [
    'missing',
    true,
    (document, { junction, connection }) => {
      document.removeElement(connection.xpath);
      return junction;
    },
  ],
  'no laneLink': [
    'missing',
    true,
    (document, { connection, listed }) => {
      document.removeElement(listed.xpath);
      return connection;
    },
  ],
  "a link's contact point": [
    'contact_point',
    true,
    (document, { inner }) => {
      document.setAttribute(inner.link.xpath, 'contactPoint', flipped(inner.link.attributes.contactPoint));
      return inner.link;
    },
  ],
  "a connection's contact point": [
    'contact_point',
    true,
    (document, { connection }) => {
      document.setAttribute(connection.xpath, 'contactPoint', flipped(connection.attributes.contactPoint));
      return connection;
    },
  ],
  'a doubled connection': [
    'doubled',
    true,
    (document, { junction, connection }) => {
      double(document, connection);
      return document.children(junction.xpath, 'connection').at(-1);
    },
  ],
  'a doubled lane link': [
    'doubled',
    true,
    (document, { inner }) => {
      double(document, inner.laneLink);
      return { xpath: `${inner.laneLink.xpath}[2]` };
    },
  ],
};

const summary = (findings) => findings.map(({ rule, message }) => `${rule} ${message}`).toSorted();

async function plantIn(source, seed) {
  const document = await openDocument(source);
  document.fix({ rules });
  const sound = summary(await document.check({ rules }));
  const places = placesIn(document);
  const random = seeded(seed);
  for (const [name, [rule, isFixable, plant]] of Object.entries(FAULTS)) {
    for (let i = 0; i < PLACES; i++) {
      const place = places[Math.floor(random() * places.length)];
      const label = `${name} at ${place.connection.xpath}`;
      const { xpath } = document.transaction(() => plant(document, place));
      const findings = await document.check({ rules });
      const found = findings.find(
        (each) => each.rule === `laneway:link.${String(rule)}` && each.xpath.startsWith(xpath),
      );
      expect(found?.fixable, label).toBe(isFixable);
      if (isFixable) {
        expect(document.fix({ rules }).fixed, label).toContainEqual(found);
        expect(summary(await document.check({ rules })), label).toEqual(sound);
        const { revision } = document;
        document.fix({ rules });
        expect(document.revision, label).toBe(revision);
        document.undo();
      }
      document.undo();
    }
  }
}

test('the sample town is clean', async () =>
  expect(await (await openDocument(sampleTown())).check({ rules })).toEqual([]));

describe('planted faults are found and repaired', () => {
  test('in the sample town', () => plantIn(sampleTown(), 1));

  test.skipIf(!hasRealMaps).each(['carla/Town01.xodr', 'esmini/multi_intersections.xodr'])(
    'in %s (needs ../shared)',
    (name) => plantIn(readFileSync(new URL(name, realMaps)), 2),
  );
});
