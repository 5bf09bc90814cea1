import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { loadMap, loadTranslator } from 'laneway';
import { exportMap } from 'laneway/export';
import { explainGeoreference, readTrace } from 'laneway/geo';
import { describe, expect, test } from 'vitest';
import { chineseTerm } from '../../web/app/shell/panels/chinese-terms.ts';
import { CHINESE_HEADINGS } from '../../web/app/shell/panels/diagnostic-headings.ts';
import { FOREIGN } from '../../web/core/messages/chinese-foreign.ts';
import { OWN } from '../../web/core/messages/chinese.ts';
import { document, failureOf, hasRealMaps, open, realMaps, road } from '../support/maps.mjs';
import { sourceTexts } from '../support/messages.mjs';

/** These files hold tables, file formats or words that are translated elsewhere. */
const WITHOUT_MESSAGES = [
  // These are drawings, and the words that the signs bear.
  /^web\/signs\//,
  /^web\/brand\/presets\//,
  /^web\/core\/(check-browser|support)\.ts/,
  /^web\/document\/reports\//,
  /^web\/element\/(text|unsupported)\.ts/,
  /^web\/export\/(obj|ply)\.ts/,
  /^web\/geo\/(epsg-tables|trace-loggers)\.ts/,
  /^web\/surfaces\/frames\.ts/,
  /^web\/three\/(palette|late\/world\/stop-plates)\.ts/,
  /^xodr\/src\/(catalog\/(codes|names)|model\/vocabulary)\.c/,
  /^xodr\/src\/(check\/validity\/table_\w+|document\/order)\.c/,
];
/** Only a program that calls the library wrongly meets the messages of these files. */
const FOR_PROGRAMS = [
  /^web\/geometry\//,
  /^web\/surfaces\/user-mesh\.ts/,
  /^web\/three\/(checks|map-layer|materials|overlays|passes|picker|placement|ribbon)\.ts/,
  /^xodr\/src\/(geom|guide|query)\//,
  /^xodr\/src\/(mesh\/mesher|route\/(junction_parts|motion|permissions|route)|sim\/simulation|xml\/writer)\.c/,
];
/** These texts look like messages, but no user meets them. */
const UNSEEN = new Set([
  'arrows marks objects',
  'There is no such cell.',
  'There is no such section.',
  'The name and the georeference may be empty, but not NULL.',
  'no limit',
  'version https://git-lfs',
  '<!doctype html',
  'unexpected end of file',
  'marks arrows objects',
  'proj units to_meter axis vunits vto_meter geoidgrids geoid_crs no_defs wktext type title',
  'west and south',
  'none,solid,broken,solid solid,solid broken,broken solid,broken broken,botts dots,grass,curb',
  '[object Object]',
  'lamp glow',
  '#define MATT',
  '[object URL]',
  '<OpenDRIVE><header revMajor="1" revMinor="7"/></OpenDRIVE>',
]);

const texts = sourceTexts('xodr/src', 'web');
const translate = await loadTranslator('zh-CN');
/** Prose has two words in a row, or is a sentence. */
const isProse = (text) => /[a-z]{2} [a-z]|\b[aA] [a-z]{2}|[a-z] .*\.$/i.test(text);
/** OpenSCENARIO's reader lists the standard's names and choices in strings, with spaces between them. */
const isListOfNames = ({ file, text }) =>
  file.startsWith('xodr/src/scenario/read/') && /^[A-Za-z][\w |]*$/.test(text) && !/ (a|an|in|of|to) /.test(text);

describe('the dictionary', () => {
  test('has every message that a user can meet', () => {
    const missing = texts
      .filter(({ file }) => ![...WITHOUT_MESSAGES, ...FOR_PROGRAMS].some((pattern) => pattern.test(file)))
      .filter((found) => !isListOfNames(found))
      .filter(({ text }) => isProse(text) && !text.startsWith('<road ') && !(text in OWN) && !UNSEEN.has(text))
      .map(({ file, text }) => `${file}: ${text}`);
    expect(missing.join('\n'), 'Add these to web/core/messages').toBe('');
  });

  test('has nothing that the source lacks', () => {
    const known = new Set(texts.map(({ text }) => text));
    const stale = [...Object.keys(OWN), ...UNSEEN].filter((english) => !known.has(english));
    expect(stale.join('\n'), 'Reword or remove these').toBe('');
  });

  test('finds each template again, and keeps each of its values once', () => {
    const wrong = Object.entries({ ...OWN, ...FOREIGN }).flatMap(([english, chinese]) => {
      const values = [];
      const message = english.replaceAll('{}', () => `v${values.push(`v${values.length + 1}.5`)}.5`);
      let next = 0;
      const expected = chinese.replaceAll(/\{~?(\d?)\}/g, (_, place) => values[place ? place - 1 : next++]);
      const isWhole = (expected.match(/v\d\.5|undefined/g) ?? []).sort().join() === values.join();
      return isWhole && translate(message) === expected ? [] : `${english} gives ${translate(message)}`;
    });
    expect(wrong.join('\n')).toBe('');
  });

  test('has a heading for each code, and a term for each word of the standard', () => {
    const wordsIn = (path) => texts.filter(({ file }) => file.endsWith(path)).map(({ text }) => text);
    const codes = wordsIn('base/diagnostics.h').filter((text) => !text.endsWith('.h'));
    expect(new Set(Object.keys(CHINESE_HEADINGS))).toEqual(new Set(codes));
    const vocabulary = readFileSync(new URL('../../xodr/src/model/vocabulary.c', import.meta.url), 'utf8');
    const tables = {
      lane: 'LANE_TYPES',
      mark: 'MARK_TYPES',
      color: 'MARK_COLORS',
      road: 'ROAD_TYPES',
      object: 'OBJECT_TYPES',
      user: 'RESTRICTIONS',
    };
    for (const [group, table] of Object.entries(tables)) {
      const words = new RegExp(`${table}\\[\\] = [^;]*`).exec(vocabulary)[0].match(/(?<=")\w[\w ]*(?=")/g);
      expect(words.filter((word) => !chineseTerm(group, word))).toEqual([]);
    }
  });
});

describe('a translation', () => {
  test.each([
    [
      'The road\'s successor is road "successor", but that road\'s predecessor is road "a. B" at its other end. Both links are used.',
      '该道路的后继是道路“successor”，但对方的前驱却是道路“a. B”的另一端。两个连接均被使用。',
    ],
    ['The attribute {} of <$&> is not read.', '<$&> 的属性 {} 未被读取。'],
    [
      'The saved selection cannot be restored: The map has no road "1.5". Ids are strings. The saved camera cannot be restored: tilt must be a finite number, not "a number".',
      '无法恢复保存的选中对象：地图中没有道路 "1.5"。id 应为字符串。无法恢复保存的视角：tilt 必须是有限的数字，而不是 "a number"。',
    ],
    ['Road 2 climbs by 18% near -5, 40.', '道路 2 在 (-5, 40) 附近的纵坡达 18%。'],
    ['The XML is malformed on line 1, column 2: Something rare.', 'XML 在第 1 行第 2 列有格式错误：Something rare。'],
    ['Road 7 is news to the dictionary.', undefined],
    ['constructor', undefined],
    ['', undefined],
  ])('of %j keeps the values, and translates the parts', (english, chinese) =>
    expect(translate(english)).toBe(chinese),
  );

  test('exists only for Chinese', async () => {
    expect((await loadTranslator('zh'))('The file is empty.')).toBe('文件是空的。');
    expect((await loadTranslator('de'))('The file is empty.')).toBeUndefined();
  });

  // A matcher that backtracks, or recurses without bound, would not finish these.
  test.each(['" is road "', 'Line 1: ', '. A', ' must be , not ', ', ', 'The saved a cannot be restored: b. '])(
    'survives an id that repeats %j',
    (piece) => {
      const id = piece.repeat(100_000);
      expect(translate(`Road "${id}" has no section 3.`) === `道路“${id}”没有车道段 3。`).toBe(true);
      expect(() => translate(id)).not.toThrow();
    },
  );
});

/** Gives the messages that have no translation, lose a number, or keep a run of English words outside quotes. */
function faultsIn(messages) {
  const numbers = (text) => text.match(/\d+(\.\d+)?/g) ?? [];
  return [...new Set(messages)].filter((english) => {
    const chinese = translate(english);
    if (!chinese || numbers(english).some((number) => !chinese.includes(number))) return true;
    return /\b[a-z]+ [a-z]{2,}\b/.test(chinese.replaceAll(/“[^”]*”|"[^"]*"/g, ''));
  });
}

async function messagesOfMaps(folder) {
  const messages = [];
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => /\.xodrz?(\.gz)?$/.test(each))) {
    try {
      const map = await loadMap(new URL(name, folder));
      const { reason, warnings } = explainGeoreference(map);
      messages.push(...map.diagnostics.map(({ message }) => message), ...(reason ? [reason] : []), ...warnings);
      map.dispose();
    } catch (error) {
      messages.push(error.message);
    }
  }
  expect(messages.length).toBeGreaterThan(20);
  return messages;
}

describe('what really comes out is wholly translated', () => {
  test('for the fixtures', async () =>
    expect(faultsIn(await messagesOfMaps(new URL('../fixtures/', import.meta.url)))).toEqual([]));

  test.skipIf(!hasRealMaps)('for real maps (needs ../shared)', async () =>
    expect(faultsIn(await messagesOfMaps(realMaps))).toEqual([]),
  );

  test('for XML that is not well formed', async () => {
    const slips = [
      '<a></b>',
      '<a b=1/>',
      '<a b/>',
      '<a b="1" b="2"/>',
      '<a b="1"c="2"/>',
      '<a b="1/><c/>',
      '<a <b/>',
      'a & b',
      'a &b c',
      '&nbsp;',
      '1 < 2',
      '&#xZ;',
      '&#1;',
      '\u0001',
      '\0',
      ']]>',
      '<!-- a -- b -->',
      '<!-- a',
      '<![CDATA[ a',
      '<?xml version="1.0"?>',
      '<? ?>',
      '<a></a b>',
      '</OpenDRIVE><a/>',
      '<a b="\u0001"/>',
    ];
    const heads = [
      '<?xml?>',
      '<?xml version=1.0?>',
      '<?xml version="1.0">',
      '<?xml version="2.0"?>',
      '<?xml version="1.0"encoding="UTF-8"?>',
    ];
    const files = [
      ...slips.map((slip) => `<OpenDRIVE>${slip}</OpenDRIVE>`),
      ...heads.map((head) => `${head}<OpenDRIVE></OpenDRIVE>`),
      '<OpenDRIVE><road',
      gzipSync('<OpenDRIVE/>').subarray(0, 15),
    ];
    const errors = await Promise.all(files.map((file) => failureOf(file)));
    expect(faultsIn(errors.map(({ message }) => message))).toEqual([]);
  });

  test('for the georeferences of many systems', async () => {
    const map = await open(document(road()));
    const definitions = [
      'EPSG:4326',
      'EPSG:1',
      'EPSG:31467',
      'EPSG:2263',
      '+proj=longlat',
      '+proj=utm',
      '+proj=robin',
      '+proj=tmerc +ellps=bessel +zone=3',
      '+proj=tmerc +datum=WGS84 +towgs84=1,2,3',
      'GEOGCS["a"]',
      'PROJCS["a"',
      'PROJCS["a"]',
      'x',
    ];
    const messages = definitions.flatMap((definition) => {
      const { reason, warnings } = explainGeoreference(map, { definition });
      return reason ? [reason, ...warnings] : warnings;
    });
    const exports = [{ format: 'geojson' }, { format: 'glb', layers: [] }, { format: 'glb', simplify: { ratio: 7 } }];
    for (const options of exports) messages.push(await exportMap(map, options).catch(({ message }) => message));
    expect(faultsIn(messages)).toEqual([]);
  });

  test('for faulty traces', async () => {
    const files = [
      '',
      'a,b\n1,2',
      'x,y\n1,q',
      'x,y\n1,2,3,4',
      'lon,lat\n500,2',
      'x (s),y\n1,2',
      'x,y',
      '<kml/>',
      '<gpx><a></gpx>',
      '<gpx>&nbsp;</gpx>',
    ];
    const errors = await Promise.all(files.map((file) => (async () => readTrace(file))().catch((error) => error)));
    expect(faultsIn(errors.map(({ message }) => message))).toEqual([]);
  });
});
