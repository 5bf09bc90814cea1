import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import type { Trace } from './trace.ts';
import { checkDegrees, invalidTrace, readClock, readNumber } from './trace-values.ts';

const localName = (element: XmlElement): string => element.name.replace(/^.*:/, '').toLowerCase();

function* descendants(element: XmlElement): Generator<XmlElement> {
  for (const child of element.children) {
    if (!(child instanceof XmlElement)) continue;
    yield child;
    yield* descendants(child);
  }
}

function parse(text: string): XmlElement | null {
  const skipped = text.slice(0, text.indexOf('<')).split('\n').length - 1;
  try {
    return parseXml(text.trimStart()).root;
  } catch (error) {
    throw error instanceof XmlError
      ? invalidTrace(`The GPX is malformed: ${error.message.split(' (line')[0]}.`, error.line + skipped)
      : invalidTrace('The GPX is nested too deeply.');
  }
}

/** Track points, or else route points, or else waypoints. */
export function readGpx(text: string): Trace {
  const root = parse(text);
  if (!root || localName(root) !== 'gpx')
    throw invalidTrace(`This is XML, but not GPX: its root element is <${root?.name}>.`);
  const all = [...descendants(root)];
  const elements = ['trkpt', 'rtept', 'wpt']
    .map((name) => all.filter((element) => localName(element) === name))
    .find((found) => found.length);
  const points = (elements ?? []).map((element) => {
    const children = new Map([...descendants(element)].map((child) => [localName(child), child.text]));
    const attributes = new Map(Object.entries(element.attributes).map(([name, value]) => [name.toLowerCase(), value]));
    const [lon, lat] = ['lon', 'lat'].map((name) => readNumber(attributes.get(name) ?? ''));
    checkDegrees(lon, lat);
    const optional = {
      alt: readNumber(children.get('ele') ?? ''),
      bearing: readNumber(children.get('course') ?? ''),
      time: readClock(children.get('time') ?? ''),
    };
    return { lon, lat, ...Object.fromEntries(Object.entries(optional).filter(([, value]) => !Number.isNaN(value))) };
  });
  return { coordinates: 'geo', points };
}
