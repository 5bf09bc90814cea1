// Writes sketched roads as OpenDRIVE 1.8.
import type { Chain } from './chains.ts';
import type { Profile, Span } from './sketch-records.ts';

export type Layout = { lanes: number; laneWidth: number; pavementWidth: number; name: string; geoReference?: string };
/** Lines of XML. */
type Lines = string[];
type Neighbours = Record<'predecessor' | 'successor', number | undefined>;

/** XML cannot hold control characters at all. */
const escaped = (text: string): string =>
  text.replaceAll(/\p{Cc}/gu, ' ').replaceAll(/[<>&"]/g, (char) => `&#${char.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number> = {}, ...children: Lines[]): Lines {
  const written = (value: string | number): string | number =>
    typeof value === 'string' ? escaped(value) : Number(value.toPrecision(13));
  const start = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${written(value)}"`)].join(' ');
  const inner = children.flat();
  return inner.length ? [`<${start}>`, ...inner.map((line) => `  ${line}`), `</${name}>`] : [`<${start}/>`];
}

function links(
  neighbours: Neighbours,
  attributesOf: (end: keyof Neighbours, road: number) => Record<string, string | number>,
): Lines {
  const ends = (['predecessor', 'successor'] as const).flatMap((end) =>
    neighbours[end] === undefined ? [] : element(end, attributesOf(end, neighbours[end])),
  );
  return ends.length ? element('link', {}, ends) : [];
}

function mark(type: 'solid' | 'broken'): Lines {
  return element('roadMark', {
    sOffset: 0,
    type,
    weight: 'standard',
    color: 'standard',
    width: 0.12,
    laneChange: type === 'solid' ? 'none' : 'both',
  });
}

function lanesOf({ lanes, laneWidth, pavementWidth }: Layout, neighbours: Neighbours): Lines {
  const [left, right] = [Math.floor(lanes / 2), Math.ceil(lanes / 2)];
  const side = (sign: number, driving: number): Lines[] =>
    Array.from({ length: driving + (pavementWidth ? 1 : 0) }, (_, i) => {
      const id = sign * (i + 1);
      const width = element('width', { sOffset: 0, a: i < driving ? laneWidth : pavementWidth, b: 0, c: 0, d: 0 });
      return element(
        'lane',
        { id, type: i < driving ? 'driving' : 'walking', level: 'false' },
        links(neighbours, () => ({ id })),
        width,
        i < driving ? mark(i + 1 < driving ? 'broken' : 'solid') : [],
      );
    });
  const leftLanes = side(1, left).toReversed();
  const section = element(
    'laneSection',
    { s: 0 },
    leftLanes.length ? element('left', {}, ...leftLanes) : [],
    element(
      'center',
      {},
      element('lane', { id: 0, type: 'none', level: 'false' }, mark(lanes === 2 ? 'broken' : 'solid')),
    ),
    element('right', {}, ...side(-1, right)),
  );
  // The spline is the middle of the road, also with an odd lane.
  return element(
    'lanes',
    {},
    left < right ? element('laneOffset', { s: 0, a: laneWidth / 2, b: 0, c: 0, d: 0 }) : [],
    section,
  );
}

function roadOf(spans: Span[], profiles: Profile[], layout: Layout, neighbours: Neighbours): Lines {
  const [{ road, s: start }] = spans;
  const geometry = ({ s, x, y, hdg, length, bU, cU, dU, bV, cV, dV }: Span): Lines =>
    element(
      'geometry',
      { s: s - start, x, y, hdg, length },
      element('paramPoly3', { aU: 0, bU, cU, dU, aV: 0, bV, cV, dV, pRange: 'normalized' }),
    );
  return element(
    'road',
    {
      id: road + 1,
      name: `Road ${road + 1}`,
      length: spans.reduce((sum, { length }) => sum + length, 0),
      junction: -1,
      rule: 'RHT',
    },
    links(neighbours, (end, other) => ({
      elementType: 'road',
      elementId: other + 1,
      contactPoint: end === 'successor' ? 'start' : 'end',
    })),
    element('planView', {}, spans.flatMap(geometry)),
    element(
      'elevationProfile',
      {},
      profiles.flatMap(({ s, a, b, c, d }) => element('elevation', { s: s - start, a, b, c, d })),
    ),
    element(
      'lateralProfile',
      {},
      profiles.flatMap(({ s, rollA: a, rollB: b, rollC: c, rollD: d }) =>
        element('superelevation', { s: s - start, a, b, c, d }),
      ),
    ),
    lanesOf(layout, neighbours),
  );
}

export function writeOpenDrive(chains: Chain[], spans: Span[], profiles: Profile[], layout: Layout): string {
  const roads = chains.flatMap(({ roads: chain, isClosed }) =>
    chain.flatMap(({ road }, i) => {
      const [before, after] = [i - 1, i + 1].map(
        (at) => chain[isClosed ? (at + chain.length) % chain.length : at] as Chain['roads'][number] | undefined,
      );
      const isOwn = (record: { road: number }): boolean => record.road === road;
      return roadOf(spans.filter(isOwn), profiles.filter(isOwn), layout, {
        predecessor: before?.road,
        successor: after?.road,
      });
    }),
  );
  const place = layout.geoReference ? [`<geoReference>${escaped(layout.geoReference)}</geoReference>`] : [];
  const header = element('header', { revMajor: 1, revMinor: 8, name: layout.name, vendor: 'Laneway' }, place);
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...element('OpenDRIVE', {}, header, roads), ''].join('\n');
}
