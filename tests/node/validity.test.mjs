// The rules about a file's validity against its version.
import { loadTranslator } from 'laneway';
import { listRules, openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { cubic, road } from '../support/maps.mjs';

const PREFIX = 'asam.net:xodr:1.0.0:xml.';
const rules = listRules().flatMap(({ id }) => (id.startsWith(PREFIX) ? id : []));
const translate = await loadTranslator('zh-CN');

async function findingsOf(text) {
  const document = await openDocument(Buffer.from(text));
  const findings = await document.check({ rules });
  document.dispose();
  for (const { message } of findings) expect(translate(message), message).toBeDefined();
  return findings;
}

const messagesOf = async (text) => (await findingsOf(text)).map(({ message }) => message);
const ROAD = road().replace('<lane id="0">', '<lane id="0" type="none">');
const file = (minor, body = ROAD) => `<OpenDRIVE>\n<header revMajor="1" revMinor="${minor}"/>\n${body}\n</OpenDRIVE>`;
const changed = (from, to) => ROAD.replace(from, to);
const withTail = (tail) => changed('</road>', `${tail}</road>`);
const withObject = (attributes, inner = '') =>
  withTail(`<objects><object id="1" s="0" t="0" zOffset="0" ${attributes}>${inner}</object></objects>`);
const withSignal = (attributes, inner = '') =>
  withTail(`<signals><signal id="1" orientation="+" subtype="" ${attributes}>${inner}</signal></signals>`);
const junction = (type, inner) => `${ROAD}<junction id="9" type="${type}">${inner}</junction>`;
const repeat = (distance) =>
  `<repeat s="0" length="9" distance="${distance}" tStart="0" tEnd="0" heightStart="1" heightEnd="1" zOffsetStart="0" zOffsetEnd="0"/>`;

describe('the file', () => {
  test('has five rules', () => expect(rules).toHaveLength(5));

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])('of version 1.%i can be valid', async (minor) =>
    expect(await messagesOf(`\uFEFF<?xml version="1.0"?><!-- a --><?xml-stylesheet a?>${file(minor)}`)).toEqual([]),
  );

  test.each([
    ['valid_xml_document', `<!-- a --><?xml version="1.0"?>${file(7)}`],
    ['valid_xml_document', `\n<?xml version="1.0"?>${file(7)}`],
    ['fileheader_is_present', `<OpenDRIVE>${ROAD}</OpenDRIVE>`],
    ['version_is_defined', file('seven')],
    ['version_is_defined', file('7.0')],
    ['version_is_defined', file(7).replace('revMajor="1"', '')],
    ['valid_schema', file(10)],
  ])('breaks %s alone (%#)', async (name, text) =>
    expect((await findingsOf(text)).map(({ rule }) => rule)).toEqual([PREFIX + name]),
  );
});

// Each row has a version, a faulty body, a part of its only message, and a near miss, which is another body or version.
const FAULTS = [
  [4, changed('junction=', 'rule="LHT" junction='), 'rule, which OpenDRIVE 1.5 has, but this file is 1.4', 5],
  [5, changed(' hdg="0"', ''), '<geometry> lacks the attribute hdg', 4],
  [7, changed('length=', 'lenght='), 'lenght, which is probably a slip for length', ROAD],
  [7, changed('junction=', 'owner="a" junction='), 'owner, which OpenDRIVE 1.7 does not allow', 3],
  [
    7,
    changed('junction=', 'xmlns="urn:a" junction='),
    'namespace "urn:a"',
    changed('junction=', 'xmlns:a="urn:a" junction='),
  ],
  [7, changed(/planView/g, 'planview'), '<planview>, which is probably a slip for <planView>', ROAD],
  [
    7,
    withTail('<notes/>'),
    '<notes>, which OpenDRIVE 1.7 does not allow',
    withTail('<userData code="a"><notes/></userData>'),
  ],
  [
    6,
    changed('<lanes>', '<link/><lanes>'),
    '<link> must stand before <planView>',
    changed('<planView>', '<link/><planView>'),
  ],
  [7, changed('<planView>', '<userData code="a"/><link/><planView>'), '<userData> must stand after <lanes>', 3],
  [
    8,
    withTail('<lanes><laneSection s="0"><center><lane id="0"/></center></laneSection></lanes>'),
    'no more than 1 of <lanes>',
    9,
  ],
  [7, changed('<line/>', '<line/><arc curvature="1"/>'), 'not hold both <line> and <arc>', ROAD],
  [8, changed('</lane>', `${cubic('border', 4)}</lane>`), 'not hold both <width> and <border>', 7],
  [4, changed(cubic('width', 4), ''), '<lane> needs one of these elements: width, border', 6],
  [6, changed(/<center>.*<\/center>/, ''), '<laneSection> lacks <center>', 5],
  [7, changed('<line/>', '<line>\n</line>'), '<line> holds white space', 8],
  [7, changed('<lanes>', '<lanes>a'), 'holds the text "a"', changed('<lanes>', '<lanes><!-- a -->')],
  [2, changed('x="0"', 'x="east"'), 'is "east", but must be a number.', changed('x="0"', 'x=" -.5E+3 "')],
  [7, changed('s="0"', 's="-1e-9"'), 'a number that is not negative', changed('s="0"', 's="-0.0e1"')],
  [7, changed('length="100"', 'length="0"'), 'a number greater than zero', 5],
  [5, changed('id="-1"', 'id="2"'), 'an integer from -1 down', 4],
  [7, changed('driving', 'walking'), '"walking", which OpenDRIVE 1.8 has', 8],
  [7, changed('driving', 'drivng'), 'a slip for "driving"', changed('driving', '&#100;riving')],
  [7, changed('junction=', 'rule="left" junction='), 'one of these: RHT, LHT.', ROAD],
  [5, changed('<planView>', '<type s="0" type="town" country="DE"/><planView>'), 'code of three capitals', 6],
  [5, ROAD + ROAD, '<road> has the id "1", which an earlier one has too', 4],
  [7, changed('</left>', '<lane id="01" type="none"/></left>'), '<lane> has the id "1"', 8],
  [
    7,
    junction('default', '<connection id="0" incomingRoad="2"/>'),
    'no <road> has that id',
    junction('default', '<connection id="0" incomingRoad="1"/>'),
  ],
  [
    8,
    junction('default', '<connection id="0" linkedRoad="1"/>'),
    'linkedRoad',
    junction('direct', '<connection id="0" linkedRoad="1"/>'),
  ],
  [
    8,
    junction('default', '<connection id="0"/><connection id="0"/>'),
    '<connection> has the id "0"',
    junction('default', '<connection id="0"/>'),
  ],
  [8, junction('crossing', ''), 'lacks <roadSection>', junction('virtual', '')],
  [8, withObject('width="1"'), 'either a radius, or both', withObject('width="1" length="1"')],
  [8, withObject('type="barrier" radius="1"'), 'barrier may not have a radius', withObject('type="pole" radius="1"')],
  [8, withObject('type="tree"', '<material/>'), 'tree may not hold <material>', 7],
  [8, withObject('type="barrier"', repeat(2)), 'a distance of 0', withObject('type="barrier"', repeat(0))],
  [9, withObject('type="pole"', repeat(0)), 'a distance above 0', withObject('type="pole"', repeat(2))],
  [
    8,
    withObject('', '<borders><border width="1" type="curb" outlineId="0"/></borders>'),
    'needs either the attribute useCompleteOutline',
    withObject('', '<borders><border width="1" type="curb" outlineId="0" useCompleteOutline="true"/></borders>'),
  ],
  [
    8,
    withObject('', '<outline><cornerLocal u="0" v="0" z="0" height="0"/></outline>'),
    'at least 2 of <cornerLocal>, but has 1',
    7,
  ],
  [
    8,
    withSignal('type="multiBoard" dynamic="yes"', '<staticBoard/>'),
    'a multiBoard must',
    withSignal('type="multiBoard" dynamic="yes"', '<staticBoard/><vmsBoard/>'),
  ],
  [
    8,
    changed('<lanes>', `<lanes>${cubic('laneOffset', 1)}`).replace(cubic('width', 4), cubic('border', 4)),
    'both <laneOffset> and <border>',
    7,
  ],
  [8, withObject('temporary="true"'), 'temporary, which OpenDRIVE 1.9 has', 9],
  [
    9,
    changed('<lanes><laneSection', '<lanes layer="permanent"><laneSection length="5"'),
    'not in the permanent layer',
    changed('<lanes><laneSection', '<lanes layer="temporary"><laneSection length="5"'),
  ],
  [
    9,
    withSignal(
      'type="1" dynamic="no"',
      '<semantics><prohibited><vehicle><type>ship</type></vehicle></prohibited></semantics>',
    ),
    '"ship", but must hold one of these: car',
    withSignal(
      'type="1" dynamic="no"',
      '<semantics><prohibited><vehicle><type>car</type></vehicle></prohibited></semantics>',
    ),
  ],
].map(([minor, body, message, miss]) => ({ minor, body, message, miss }));

describe('valid_schema', () => {
  test.each(FAULTS)('says of 1.$minor: $message', async ({ minor, body, message, miss }) => {
    expect(await messagesOf(file(minor, body))).toEqual([expect.stringContaining(message)]);
    expect(await messagesOf(typeof miss === 'number' ? file(miss, body) : file(minor, miss))).toEqual([]);
  });

  test('reports each occurrence on its own element', async () => {
    const findings = await findingsOf(file(7, ROAD.replaceAll('<width', '\n<width q="1"')));
    expect(findings).toMatchObject([
      { line: 4, road: '1', xpath: expect.stringContaining('/left/lane/width'), severity: 'error' },
      { line: 5, road: '1', xpath: expect.stringContaining('/right/lane/width'), severity: 'error' },
    ]);
  });

  test.each([
    ['x="0"', 'x="1,5"', true],
    ['x="0"', 'x="0,125"', true],
    ['x="0"', 'x="1,500"', false],
    ['x="0"', 'x="1,234.5"', false],
    ['s="0"', 's="-1,5"', false],
    ['driving', 'Driving', true],
    ['driving', 'drivng', false],
    ['<lanes>', '<link/><lanes>', true],
    ['<line/>', '<line> </line>', true],
    ['<line/>', '<line> <!-- a --> </line>', false],
  ])('for %s as %s, offers a repair: %s', async (from, to, fixable) =>
    expect(await findingsOf(file(7, changed(from, to)))).toMatchObject([{ fixable }]),
  );

  test('cuts a long value between two characters', async () =>
    expect(await messagesOf(file(7, changed('x="0"', `x="${'路'.repeat(999)}"`)))).toEqual([
      `The attribute x of <geometry> is "${'路'.repeat(26)}", but must be a number.`,
    ]));
});
