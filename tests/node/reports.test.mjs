// The reports of a check: ASAM's result format, SARIF and the HTML page.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { reportOf } from 'laneway/document';
import { XmlDocument } from 'libxml2-wasm';
import { expect, onTestFinished, test } from 'vitest';
import { document, open, realMaps, road } from '../support/maps.mjs';

const SCHEMA = fileURLToPath(new URL('../schemas/xqar_result_format.xsd', realMaps));
const canValidate = existsSync(SCHEMA) && !spawnSync('xmllint', ['--version']).error;
const rules = [
  { id: 'laneway:a', severity: 'error', description: 'A <lane> is whole.' },
  { id: 'laneway:b', severity: 'info', description: 'Nothing is odd.' },
];
const MESSAGE = 'Road "<script>&\u0001\uFFFF" is odd.';
const FOUND = {
  rule: 'laneway:a',
  severity: 'warning',
  message: MESSAGE,
  line: 2,
  xpath: '/OpenDRIVE/road[1]',
  road: '1',
  position: { x: 500_050.125, y: 5_000_000, z: 0 },
  fixable: true,
};
const REFUSAL = { rule: 'laneway:c', severity: 'error', message: 'It is empty.', line: 1, xpath: '', fixable: false };
const FILES = [
  { file: 'maps/a #1.xodr', findings: [FOUND] },
  { file: '/b.xodr', findings: [REFUSAL], refused: true },
];

test('XQAR has each issue under its rule, with its level and places', async () => {
  const xml = XmlDocument.fromString(await reportOf(FILES, 'xqar', { rules }));
  onTestFinished(() => xml.dispose());
  const values = (xpath) => xml.find(xpath).map(({ content }) => content);
  expect(values('//Param[@name="InputFile"]/@value')).toEqual(['maps/a #1.xodr', '/b.xodr']);
  expect(values('//Checker/@status')).toEqual(['completed', 'completed', 'skipped', 'skipped', 'completed']);
  expect([values('//Issue/@issueId'), values('//Issue/@level')]).toEqual([
    ['0', '1'],
    ['2', '1'],
  ]);
  expect(values('//Checker[@checkerId="laneway:a"]//@row | //@xpath | //@x')).toEqual(['2', FOUND.xpath, '500050.125']);
});

test.skipIf(!canValidate)("XQAR is valid against ASAM's schema (needs ../shared and xmllint)", async () => {
  const input = await reportOf(FILES, 'xqar', { rules });
  expect(spawnSync('xmllint', ['--noout', '--schema', SCHEMA, '-'], { input, encoding: 'utf8' }).stderr).toBe(
    '- validates\n',
  );
});

test('SARIF points at rules by index, and at files by URI', async () => {
  const { version, runs } = JSON.parse(await reportOf(FILES, 'sarif', { rules, version: '1.2.3' }));
  const [{ tool, results }] = runs;
  expect([version, tool.driver.version, tool.driver.rules[1].defaultConfiguration.level]).toEqual([
    '2.1.0',
    '1.2.3',
    'note',
  ]);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(['laneway:a', 'laneway:c']);
  expect(results[0]).toMatchObject({ level: 'warning', message: { text: MESSAGE } });
  expect(results.map(({ locations }) => locations[0].physicalLocation)).toEqual([
    { artifactLocation: { uri: 'maps/a%20%231.xodr' }, region: { startLine: 2 } },
    { artifactLocation: { uri: 'file:///b.xodr' }, region: { startLine: 1 } },
  ]);
});

test('the page draws the lanes at each place, once, and keeps text as text', async () => {
  const map = await open(document(road({ x: 500_000, y: 5_000_000 }), road({ id: 2, x: 500_000, y: 4_999_000 })));
  const pageOf = (findings) => reportOf([{ file: '<a>', findings, map }, FILES[1]], 'html', { rules });
  const page = await pageOf([FOUND]);
  expect(page).not.toMatch(/<script|<a>|<lane>|https?:|src=/);
  expect(page).toContain('Road &quot;&lt;script&gt;&amp;');
  expect(page).toContain('The file could not be opened');
  // The road is 100 m by 8 m in decimetres from the map's top left corner, and the spot is in its middle.
  const paths = [...page.matchAll(/<path class="drive" d="([^"]*)"/g)].map(([, path]) => path);
  const [, x, y] = /<circle cx="(\d+)" cy="(\d+)"/.exec(page).map(Number);
  expect(paths).toEqual([`M${x - 501} ${y}l1000 0 0 40-1000 0zM${x - 501} ${y - 40}l1000 0 0 40-1000 0z`]);
  const many = await pageOf(Array.from({ length: 1001 }, () => ({ ...FOUND })));
  expect(many.match(/<circle/g)).toHaveLength(1001);
  expect((many.length - page.length) / 1000).toBeLessThan(400);
});

test('it refuses wrong arguments', async () => {
  await expect(reportOf(FILES, 'pdf')).rejects.toThrow(/format must be one of xqar, sarif, html/);
  await expect(reportOf([FOUND], 'html')).rejects.toThrow(/file must be a string/);
});
