// Writes a generated network as OpenDRIVE 1.7. The package must be built first, since the XML writer is in wasm.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../project.mjs';
import { group, tag } from './elements.mjs';

/** @typedef {import('./elements.mjs').XmlElement} XmlElement */
/** @typedef {import('./network.mjs').Road} Road */
/** @typedef {import('./network.mjs').Lane} Lane */

/** @type {typeof import('../../web/xml/write.ts')} */
const { writeXml } = await import(pathToFileURL(join(root, 'dist/tools/write-xml.js')).href);

/** Painted lines are this wide, in metres. */
const MARK_WIDTH = 0.14;
/** A road that sets no speed limit has this one, in km/h. */
const TOWN_SPEED = 50;

/** @type {(name: string, terms: number[]) => XmlElement} */
const cubic = (name, [s, a, b = 0, c = 0, d = 0]) => tag(name, { [name === 'width' ? 'sOffset' : 's']: s, a, b, c, d });

/**
 * Returns the cubic from `s` that eases from one value to another.
 * @type {(s: number, length: number, from: number, to: number) => number[]}
 */
export const eased = (s, length, from, to) => [
  s,
  from,
  0,
  (3 * (to - from)) / length ** 2,
  (2 * (from - to)) / length ** 3,
];

/**
 * @param {import('./paths.mjs').Segment} segment
 * @returns {XmlElement}
 */
function geometry({ s, x, y, heading, length, from, to, cubic: terms }) {
  let shape = from === 0 ? tag('line', {}) : tag('arc', { curvature: from });
  if (from !== to) shape = tag('spiral', { curvStart: from, curvEnd: to });
  if (terms) {
    const [bU, cU, dU, cV, dV] = terms;
    shape = tag('paramPoly3', { aU: 0, bU, cU, dU, aV: 0, bV: 0, cV, dV, pRange: 'normalized' });
  }
  return tag('geometry', { s, x, y, hdg: heading, length }, [shape]);
}

/**
 * @param {string | undefined} description a type, which "yellow " may precede
 * @param {Road} road whose lines stop short of its crosswalks
 * @returns {import('./elements.mjs').Children}
 */
function roadMarks(description, { crosswalks, path }) {
  if (!description) return [];
  const type = description.replace('yellow ', '');
  const color = type === description ? 'standard' : 'yellow';
  const laneChange = type === 'broken' ? 'both' : 'none';
  return [
    crosswalks.start && tag('roadMark', { sOffset: 0, type: 'none', color, laneChange: 'none' }),
    tag('roadMark', { sOffset: crosswalks.start, type, color, width: MARK_WIDTH, laneChange }),
    crosswalks.end &&
      tag('roadMark', { sOffset: path.length - crosswalks.end, type: 'none', color, laneChange: 'none' }),
  ];
}

/**
 * @param {Road} road
 * @param {Lane} lane
 * @param {number} id
 * @returns {XmlElement}
 */
function laneXml(road, { type, width, endWidth = width, height, mark, predecessor, successor }, id) {
  return tag('lane', { id, type, level: String(Boolean(height)) }, [
    predecessor !== undefined &&
      group('link', [tag('predecessor', { id: predecessor }), tag('successor', { id: successor })]),
    cubic('width', eased(0, road.path.length, width, endWidth)),
    ...roadMarks(mark, road),
    height !== undefined && tag('height', { sOffset: 0, inner: height, outer: height }),
  ]);
}

/**
 * @param {Road} road
 * @returns {XmlElement}
 */
function roadXml(road) {
  const { id, name, junction, path, predecessor, successor } = road;
  const section = tag('laneSection', { s: 0 }, [
    group('left', road.left.map((lane, i) => laneXml(road, lane, i + 1)).toReversed()),
    group('center', [tag('lane', { id: 0, type: 'none' }, roadMarks(road.centreMark, road))]),
    group(
      'right',
      road.right.map((lane, i) => laneXml(road, lane, -i - 1)),
    ),
  ]);
  return tag('road', { id, name, junction, length: path.length, rule: 'RHT' }, [
    group('link', [predecessor && tag('predecessor', predecessor), successor && tag('successor', successor)]),
    tag('type', { s: 0, type: 'town' }, [tag('speed', { max: road.kmh ?? TOWN_SPEED, unit: 'km/h' })]),
    group('planView', path.segments.map(geometry)),
    group(
      'elevationProfile',
      road.elevations.map((terms) => cubic('elevation', terms)),
    ),
    group(
      'lateralProfile',
      road.bankings.map((terms) => cubic('superelevation', terms)),
    ),
    group('lanes', [section]),
    group(
      'objects',
      road.objects.toSorted((a, b) => Number(a.name === 'bridge') - Number(b.name === 'bridge')),
    ),
    group('signals', road.signals),
  ]);
}

/**
 * @param {import('./network.mjs').Junction} junction
 * @returns {XmlElement}
 */
function junctionXml({ id, name, connections, controllers }) {
  return tag('junction', { id, name }, [
    ...connections.map(({ incoming, connecting, from }, index) =>
      tag(
        'connection',
        { id: index, incomingRoad: incoming.id, connectingRoad: connecting.id, contactPoint: 'start' },
        [tag('laneLink', { from, to: -1 })],
      ),
    ),
    ...controllers.map((controller, sequence) => tag('controller', { id: controller, sequence })),
  ]);
}

/**
 * @param {import('./network.mjs').Network} network
 * @param {string} name
 * @returns {string}
 */
export function networkXml({ roads, junctions, controllers }, name) {
  const projection = '+proj=tmerc +lat_0=48 +lon_0=11 +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs';
  return writeXml(
    tag('OpenDRIVE', {}, [
      tag('header', { revMajor: 1, revMinor: 7, name, vendor: 'Laneway' }, [
        { name: 'geoReference', attributes: {}, content: projection },
      ]),
      ...roads.map(roadXml),
      ...controllers.map(({ id, signals }) =>
        tag(
          'controller',
          { id },
          signals.map((signalId) => tag('control', { signalId })),
        ),
      ),
      ...junctions.map(junctionXml),
    ]),
  );
}
