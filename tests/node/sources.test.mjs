import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { LanewayError, loadMap, readLines } from 'laneway';
import { describe, expect, onTestFinished, test } from 'vitest';
import { document, failureOf, fixture, gzipMembers, open, road, trickle } from '../support/maps.mjs';

const bytes = fixture('furniture');
const text = bytes.toString();
const MEMBERS = gzipMembers(bytes);

async function serve(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}/map.xodr`);
}

async function summary(source) {
  const map = await open(source);
  const withoutLine = (item) => ({ ...item, line: 0 });
  return {
    road: withoutLine(map.road('1')),
    signals: map.signals.map(withoutLine),
    objects: map.objects.map(withoutLine),
    rules: map.laneProperties({ road: '1', lane: -2, s: 20 }),
    mesh: map.buildMesh(),
    codes: map.diagnostics.map(({ code }) => code),
  };
}

describe('every kind of source gives the same map', () => {
  test.each(
    Object.entries({
      text: () => text,
      'a view into a larger buffer': () => new Uint8Array([1, 2, ...bytes, 3]).subarray(2, -1),
      ArrayBuffer: () => Uint8Array.from(bytes).buffer,
      Blob: () => new Blob([bytes]),
      Response: () => new Response(bytes),
      'a stream of small chunks': () => trickle(bytes, 7),
      gzip: () => gzipSync(bytes),
      'gzip, byte by byte': () => trickle(gzipSync(bytes), 1),
      'gzip of several members': () => MEMBERS,
      'gzip of several members, byte by byte': () => trickle(MEMBERS, 1),
      'gzip with zeros after it': () => trickle(Buffer.concat([MEMBERS, Buffer.alloc(700)]), 512),
      'a file URL': () => new URL('../fixtures/furniture.xodr', import.meta.url),
      'an HTTP URL': () => serve((_, response) => response.end(bytes)),
    }),
  )('%s', async (_, make) => expect(await summary(await make())).toEqual(await summary(bytes)));
});

describe('files as people save them give the same map', () => {
  const utf16 = (source) => Buffer.from(source.replace('UTF-8', 'UTF-16'), 'utf16le');
  test.each(
    Object.entries({
      'a BOM': () => `\uFEFF${text}`,
      'UTF-16 LE': () => utf16(`\uFEFF${text}`),
      'UTF-16 BE': () => utf16(`\uFEFF${text}`).swap16(),
      'UTF-16 without a BOM': () => utf16(text),
      'gzipped UTF-16': () => gzipSync(utf16(`\uFEFF${text}`)),
      'UTF-8 that declares UTF-16': () => text.replace('UTF-8', 'UTF-16'),
      CRLF: () => text.replaceAll('\n', '\r\n'),
      'blank lines first': () => `\n \r\n\t${text}`,
      'one line': () => text.replaceAll(/\n\s*/g, ''),
      'a default namespace': () => text.replace('<OpenDRIVE>', '<OpenDRIVE xmlns="urn:opendrive">'),
      'a prefix': () =>
        text.replaceAll(/<(\/?)(?=\w)/g, '<$1od:').replace('<od:OpenDRIVE', '<od:OpenDRIVE xmlns:od="urn:opendrive"'),
      'comments, CDATA and userData': () =>
        text.replaceAll(
          '<lanes>',
          '<!-- <road> --><lanes><![CDATA[<lane/>]]><userData><laneSection s="5"/></userData>',
        ),
      'a DOCTYPE': () => text.replace('<OpenDRIVE>', '<!DOCTYPE OpenDRIVE SYSTEM "absent.dtd"><OpenDRIVE>'),
      'a DOCTYPE that declares elements and a notation': () =>
        text.replace(
          '<OpenDRIVE>',
          '<!DOCTYPE OpenDRIVE [<!ELEMENT OpenDRIVE (header, road*)><!NOTATION png SYSTEM "a">]><OpenDRIVE>',
        ),
      'a namespace that is no address': () => text.replace('<OpenDRIVE>', '<OpenDRIVE xmlns="a b" xmlns:c="//[">'),
      'reversed attributes': () =>
        text.replaceAll(
          /<(\w+)((?: \w+="[^"]*")+)/g,
          (_, name, all) =>
            `<${name}${all
              .match(/ \w+="[^"]*"/g)
              .toReversed()
              .join('')}`,
        ),
      'the plan view last': () => text.replace(/(<planView>[^]*<\/planView>)([^]*)(<\/road>)/, '$2$1$3'),
      'upper-case values': () =>
        text.replaceAll(
          /(type|color|rule|restriction|unit|dynamic|laneChange|side|max)="(driving|sidewalk|town|solid|yellow|allow|bus|mph|yes|none|tree|building|left|no limit)"/g,
          (_, name, value) => `${name}="${value.toUpperCase()}"`,
        ),
      'spaces around numbers': () => text.replaceAll(/ (a|s|t|length|sOffset)="([^"]*)"/g, ' $1=" $2 "'),
    }),
  )('%s', async (_, make) => expect(await summary(Buffer.from(make()))).toEqual(await summary(bytes)));

  test('a decimal comma, with one warning', async () => {
    const commas = text.replaceAll(/ (t|width|radius)="(-?\d+)\.(\d+)"/g, ' $1="$2,$3"');
    const clean = await summary(bytes);
    expect(await summary(commas)).toEqual({ ...clean, codes: ['odd-number', ...clean.codes] });
  });

  test.each([
    ['ISO-8859-1', [0x53, 0x74, 0x72, 0x61, 0xdf, 0x65], 'Straße', []],
    ['GBK', [0xb5, 0xc0, 0xc2, 0xb7], '道路', []],
    ['Shift_JIS', [0x93, 0xb9, 0x98, 0x48], '道路', []],
    ['UTF-8', [0x53, 0x74, 0x72, 0x61, 0xdf, 0x65], 'Straße', ['invalid-encoding']],
  ])('names in a file that declares %s', async (encoding, name, expected, codes) => {
    const [before, after] =
      `<?xml version="1.0" encoding="${encoding}"?>${document(road({ attributes: 'name="@"' }))}`.split('@');
    const map = await open(trickle(Buffer.concat([before, name, after].map((part) => Buffer.from(part))), 1));
    expect(map.road('1').name).toBe(expected);
    expect(map.diagnostics.map(({ code }) => code)).toEqual(codes);
  });

  test('text is never decoded twice', async () => {
    const map = await open(
      `<?xml version="1.0" encoding="ISO-8859-1"?>${document(road({ attributes: 'name="Straße &amp; &quot;\\"' }))}`,
    );
    expect(map.road('1').name).toBe('Straße & "\\');
  });
});

describe('what is not a map is refused by name', () => {
  test.each([
    ['empty-file', '', /empty/],
    ['empty-file', ' \n ', /empty/],
    ['not-xml', 'hello', /not XML/],
    ['not-xml', '{"roads":[]}', /JSON/],
    ['zip-archive', 'PK\u0003\u0004rest', /zip/],
    ['html-page', '<!DOCTYPE html><html><body><p>Not found<br></body>', /HTML/],
    ['git-lfs-pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n', /LFS/],
    ['openscenario', '<?xml version="1.0"?><OpenSCENARIO><FileHeader/></OpenSCENARIO>', /OpenSCENARIO/],
    [
      'apollo-dialect',
      document('<road id="1"><lanes><laneSection><boundaries/></laneSection></lanes></road>'),
      /Apollo/,
    ],
    ['not-opendrive', '<svg/>', /<svg>/],
    ['truncated', text.slice(0, 3000), /cut short/],
    ['malformed-xml', document('<road>', '</junction>'), /line 3/],
    ['corrupt-gzip', gzipSync(bytes).subarray(0, 500), /gzip/],
    ['corrupt-gzip', MEMBERS.subarray(0, -1), /gzip/],
    ['corrupt-gzip', MEMBERS.with(MEMBERS.length - 6, MEMBERS.at(-6) ^ 1), /gzip/],
    ['corrupt-gzip', Buffer.concat([MEMBERS, Buffer.from('more')]), /gzip/],
    ['unsupported-encoding', '<?xml version="1.0" encoding="klingon"?><OpenDRIVE/>', /klingon/],
    [
      'dtd-declaration',
      '<!DOCTYPE OpenDRIVE [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><OpenDRIVE name="&b;"/>',
      /entities/,
    ],
    [
      'dtd-declaration',
      '<!DOCTYPE OpenDRIVE [<!ENTITY other SYSTEM "other.xml">]><OpenDRIVE>&other;</OpenDRIVE>',
      /entities/,
    ],
  ])('%s', async (code, content, message) => {
    const error = await failureOf(Buffer.from(content));
    expect(error).toBeInstanceOf(LanewayError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('lines count from the very start of the file', async () => {
    expect(await failureOf(`\n\n${document('<road id=1/>')}`)).toMatchObject({ line: 4, column: 10 });
  });

  test('a path in a string, a missing file, a server error and a broken stream', async () => {
    expect((await failureOf('maps/town.xodr')).message).toMatch(/URL/);
    expect((await failureOf(new URL('absent.xodr', import.meta.url))).code).toBe('read-failed');
    expect(await failureOf(await serve((_, response) => response.writeHead(404).end()))).toMatchObject({
      code: 'fetch-failed',
      message: expect.stringMatching(/404/),
    });
    expect((await failureOf(new ReadableStream({ pull: (stream) => stream.error(new Error('lost')) }))).code).toBe(
      'read-failed',
    );
    expect((await failureOf(42)).code).toBe('invalid-argument');
  });
});

describe('while loading', () => {
  test('progress counts the bytes of the source, which stay as they were', async () => {
    const packed = gzipSync(bytes);
    const seen = [];
    await open(packed, { onProgress: (progress) => seen.push(progress) });
    expect(seen.at(-1)).toEqual({ stage: 'index', loaded: packed.length, total: packed.length });
    expect(packed).toEqual(gzipSync(bytes));
  });

  test('an abort ends a read that is stalled, and cancels the stream', async () => {
    const controller = new AbortController();
    let isCancelled = false;
    const stalled = new ReadableStream({
      start: (stream) => stream.enqueue(bytes.subarray(0, 2000)),
      cancel: () => void (isCancelled = true),
    });
    const loading = loadMap(stalled, {
      signal: controller.signal,
      onProgress: () => setTimeout(() => controller.abort()),
    });
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
    expect(isCancelled).toBe(true);
  });
});

test('readLines numbers lines as diagnostics do', async () => {
  const source = gzipMembers(`\r\n${document(road(), road({ x: '1,5' }))}`);
  const { line } = (await open(source)).diagnostics[0];
  expect(await readLines(source, line)).toEqual([road({ x: '1,5' })]);
  expect(await readLines(source, line + 1, line + 9)).toEqual(['</OpenDRIVE>']);
});
