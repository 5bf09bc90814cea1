import { readTrace } from 'laneway/geo';
import { expect, test } from 'vitest';
import { near } from '../support/maps.mjs';

const PLAIN = 'time,x,y,heading\n0,1.5,-2.25,0.5\n0.1,2.5,-2,0.5\n';
const EXPECTED = {
  coordinates: 'map',
  points: [near({ time: 0, x: 1.5, y: -2.25, heading: 0.5 }), near({ time: 0.1, x: 2.5, y: -2, heading: 0.5 })],
};
const european = PLAIN.replaceAll(',', ';').replaceAll('.', ',');

test.each(
  Object.entries({
    plain: PLAIN,
    'semicolons and decimal commas': european,
    'quoted decimal commas': european.replaceAll(/[^;\n]+/g, '"$&"').replaceAll(';', ','),
    tabs: PLAIN.replaceAll(',', '\t'),
    spaces: PLAIN.replaceAll(',', '  '),
    'a title above the header': `Drive 7; x, then "y\n\n${european}`.replace(', then "y', ' and y'),
    "Excel's separator line": `sep=;\n${european}`,
    'empty rows, and CRLF': `\n${PLAIN.replaceAll('\n', '\r\n,,,\r\n\r\n')}`,
    'upper case, spaces and a BOM': `\uFEFF${PLAIN.toUpperCase().replaceAll(',', ' , ')}`,
    'units, and other columns':
      'Speed,Y [m],Time (ms),X [m],Yaw (deg)\n9,-2.25,0,1.5,28.64788976\n9,-2,100,2.5,28.64788976',
    comments: PLAIN.replaceAll('\n', '\n# GPS lost!\n'),
    'a trailing delimiter': PLAIN.replaceAll('\n', ',\n'),
    'UTF-16 bytes': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le'),
    'Latin-1 bytes': Buffer.from(`Straße\n${PLAIN}`, 'latin1'),
  }),
)('CSV with %s', (_, source) => expect(readTrace(source)).toEqual(EXPECTED));

const GEO = {
  coordinates: 'geo',
  points: [near({ lon: 11.5, lat: 48.25, alt: 520, bearing: 90, time: 1_700_000_000.5 }), { lon: 11.6, lat: 48.26 }],
};

test('CSV in degrees, with dates or a count since 1970', () => {
  for (const time of [
    '2023-11-14T22:13:20.5Z',
    '2023-11-14 23:13:20,5+01:00',
    '2023-11-14 22:13:20.500',
    '1700000000500',
  ]) {
    expect(
      readTrace(`Latitude;Longitude;Altitude;Heading;Timestamp\n48,25;11,5;520;90;${time}\n48,26;11,6;;;`),
    ).toEqual(GEO);
  }
});

test('GPX, from all its segments', () => {
  const first =
    '<g:trkpt lon="11.5" lat="48.25"><g:ele>520</g:ele><g:time>2023-11-14T22:13:20.5Z</g:time><g:extensions><course>90</course></g:extensions></g:trkpt>';
  const gpx = `\n<?xml version="1.0"?><g:gpx xmlns:g="urn:gpx"><g:wpt lat="0" lon="0"/><g:trk><g:trkseg>${first}</g:trkseg><g:trkseg><g:trkpt lat='48.26' lon='11.6'/></g:trkseg></g:trk></g:gpx>`;
  expect(readTrace(gpx)).toEqual(GEO);
});

test('GPX with a DOCTYPE, comments, CDATA, references, capitals and an undeclared prefix', () => {
  const point = '<RTEPT LAT="4&#56;" lon="11"><Ele><![CDATA[5]]>2<!-- 9 -->0</Ele><x:name>A &amp; B</x:name></RTEPT>';
  expect(readTrace(`<!DOCTYPE gpx [<!ENTITY unused "a">]><GPX><rte>${point}</rte></GPX>`).points).toEqual([
    { lon: 11, lat: 48, alt: 520 },
  ]);
});

test('a long GPX keeps every point, wherever its chunks end', () => {
  const points = Array.from({ length: 8000 }, (_, i) => ({ lon: i / 1000, lat: 48, alt: 1e6 + i }));
  const tags = points.map(
    ({ lon, alt }) => `<trkpt lon="${lon}" lat="48"><name>道路🚗</name><ele>${alt}</ele></trkpt>`,
  );
  expect(readTrace(`<gpx>${tags.join('')}</gpx>`).points).toEqual(points);
});

test('a GPX that is nested without end is refused', () => {
  expect(() => readTrace(`<gpx>${'<a>'.repeat(1e6)}`)).toThrow(
    expect.objectContaining({ code: 'invalid-trace', message: 'The GPX is nested too deeply.' }),
  );
});

test.each([
  ['ambiguous-trace', '1,2\n3,4', /header/],
  ['ambiguous-trace', 'x,y\n1,5,2,5', /Line 2.*decimal commas/],
  ['ambiguous-trace', 'x,y,X\n1,2,3', /"x" and "X"/],
  ['ambiguous-trace', 'x,y,lat,lon\n1,2,3,4', /both/],
  ['ambiguous-trace', 'x;y\n1.234,5;2', /thousands/],
  ['invalid-trace', 'title\nx,y\n1,2\n\n3,north', /Line 5.*"north".*"y"/],
  ['invalid-trace', 'x,y\n1,2\n#DIV/0!,2', /Line 3.*#DIV/],
  ['invalid-trace', 'x,y\n1,', /empty/],
  ['invalid-trace', 'lat,lon\n5800000,600000', /degrees/],
  ['invalid-trace', 'x,y\n', /no points/],
  ['invalid-trace', ' ', /empty/],
  ['invalid-trace', '<kml/>', /not GPX/],
  ['invalid-trace', '<gpx>\n<trk>', /Line 2.*malformed/],
  ['invalid-trace', '\n\n<?xml version="1.0"?>\n<gpx></trk>', /Line 4.*malformed/],
  ['invalid-trace', '<!DOCTYPE gpx [<!ENTITY a "1">]>\n<gpx><wpt lat="&a;" lon="2"/></gpx>', /Line 2.*&a;/],
  ['invalid-trace', '<!DOCTYPE gpx SYSTEM "absent.dtd">\n<gpx>&a;<wpt lat="1" lon="2"/></gpx>', /Line 2.*&a;/],
  ['invalid-trace', '<!DOCTYPE gpx [<!ATTLIST wpt lat CDATA "1">]><gpx><wpt lon="2"/></gpx>', /degrees/],
  ['invalid-trace', '<gpx>\n<trk>\n\n', /Line 2.*malformed/],
  ['invalid-trace', '<gpx>\n<!-- open\n<trk/>\n</gpx>', /Line 2.*Comment/],
  ['invalid-trace', '<gpx>\n<![CDATA[\n<trk/>\n</gpx>', /Line 2.*CData/],
  ['invalid-trace', '<gpx/>', /no points/],
])('%s: %j', (code, source, message) => {
  expect(() => readTrace(source)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

test('of two pairs of coordinates, the one that is asked for', () => {
  expect(['map', 'geo'].map((coordinates) => readTrace('x,y,lat,lon\n1,2,3,4', { coordinates }).points)).toEqual([
    [{ x: 1, y: 2 }],
    [{ lon: 4, lat: 3 }],
  ]);
});
