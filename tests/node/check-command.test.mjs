// `laneway check` with rules: its choices, its baseline and its outputs.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import { cubic, document, lane, road, section } from '../support/maps.mjs';

const MIXED = 'asam.net:xodr:1.7.0:road.lane.access.no_mix_of_deny_or_allow';
const ACCESS =
  '<access sOffset="0" rule="allow" restriction="bus"/><access sOffset="0" rule="deny" restriction="taxi"/>';
const faulty = (id, lanes = [-1]) =>
  road({
    id,
    y: 20 * id,
    lanes: section({ right: [-1, -2].map((each) => lane(each, { inner: lanes.includes(each) ? ACCESS : '' })) }),
  });
const MAP = document(faulty(1), faulty(2));
const config = (fields) => JSON.stringify({ version: 1, ...fields });
const json = async (result) => JSON.parse((await result).out);

test('each file gains findings, and only with a flag that asks for them', async () => {
  const { run } = workspace({ 'a.xodr': MAP });
  expect(Object.keys((await json(run('check a.xodr --json'))).files[0])).toEqual(['file', 'diagnostics']);
  expect(await json(run(`check a.xodr --rules ${MIXED} --json`))).toMatchObject({
    passed: false,
    files: [{ file: 'a.xodr', diagnostics: [], findings: [{ rule: MIXED, line: 2, road: '1' }, { line: 3 }] }],
  });
  const { status, out } = await run('check a.xodr --rules *no_mix* --fail-on never');
  expect([status, out]).toEqual([
    0,
    expect.stringMatching(/^a.xodr:2: error: .*allow]\n.*\nChecked 1 file: error 2, /),
  ]);
});

test('no refusal passes in silence, whichever rules are chosen', async () => {
  const { run, folder } = workspace({
    'broken.xodr': '<OpenDRIVE>\n<road>\n</OpenDRIVE>',
    'other.xodr': '<OpenSCENARIO/>',
    'long.xodr': document(road({ length: 2e6 })),
    'off.json': config({ rules: MIXED, severities: { quality: 'off' } }),
  });
  const { status, out } = await run(
    'check broken.xodr other.xodr missing.xodr long.xodr --config off.json --json --write-baseline b.json',
  );
  expect(JSON.parse(out).files.map(({ findings }) => findings.map(({ rule, line }) => `${rule} ${line}`))).toEqual([
    ['asam.net:xodr:1.0.0:xml.valid_xml_document 3'],
    ['asam.net:xodr:1.0.0:xml.root_tag_is_opendrive 1'],
    ['laneway:file.readable 1'],
    ['laneway:file.readable 2'],
  ]);
  expect([status, existsSync(join(folder, 'b.json'))]).toEqual([1, false]);
});

test('a configuration chooses rules, severities and tolerances', async () => {
  const { run } = workspace({
    'a.xodr': MAP,
    'wide.xodr': document(road({ lanes: section({ right: [lane(-1, { width: cubic('width', 5.125) })] }) })),
    'mild.json': `\uFEFF${config({ rules: ['*.access.*'], severities: { all: 'warning', '*no_mix*': 'info' } })}`,
    'narrow.json': config({ rules: ['!asam'], tolerances: { maxWidth: 5 } }),
  });
  const findingsOf = async (words) => (await json(run(`check ${words} --json`))).files[0].findings;
  expect((await findingsOf('a.xodr --config mild.json')).map(({ severity }) => severity)).toEqual(['info', 'info']);
  const usual = await findingsOf('wide.xodr --rules quality');
  expect(await findingsOf('wide.xodr --config narrow.json')).toHaveLength(usual.length + 1);
  const { rules } = await json(run('check --list-rules --config mild.json --rules *no_mix* --json'));
  expect(rules).toEqual([{ id: MIXED, severity: 'info', description: expect.any(String) }]);
});

test.each([
  ['{', /is not JSON/],
  ['{}', /"version" must be 1, but is missing/],
  [config({ version: 2, later: 1 }), /has version 2, and this Laneway reads only 1/],
  [config({ rule: [] }), /has no field "rule"/],
  [config({ rules: ['no_mix'] }), /No rule matches "no_mix". Did you mean "asam/],
  [config({ rules: [] }), /No rule is left/],
  [config({ severities: { all: 'fatal' } }), /severity of "all" must be .* not "fatal"/],
  [config({ tolerances: { gaps: 1 } }), /no field "gaps". Its fields are gap, /],
  [config({ tolerances: { gap: '1' } }), /"gap" must be a number/],
])('it names the mistake in the configuration %s', async (text, message) => {
  const result = await workspace({ 'a.xodr': MAP, 'c.json': text }).run('check a.xodr --config c.json');
  expect(result).toMatchObject({ status: 2, out: '', err: expect.stringMatching(message) });
});

test('a baseline follows ids, and accepts each occurrence once', async () => {
  const { run, folder } = workspace({ 'a.xodr': MAP });
  expect((await run(`check a.xodr --rules ${MIXED} --write-baseline b.json`)).status).toBe(0);
  const after = async (map, rules = MIXED) => {
    writeFileSync(join(folder, 'a.xodr'), map);
    const { passed, baseline, files } = await json(run(`check ./a.xodr --rules ${rules} --baseline b.json --json`));
    return { passed, ...baseline, roads: files[0].findings.map((finding) => finding.road) };
  };
  const reordered = document('\n', faulty(3, []), faulty(2), faulty(1));
  expect(await after(reordered)).toEqual({ passed: true, accepted: 2, gone: 0, roads: [] });
  expect(await after(document(faulty(3), faulty(2, [-1, -2])))).toEqual({
    passed: false,
    accepted: 1,
    gone: 1,
    roads: ['3', '2'],
  });
  expect(await after(document(faulty(1), faulty(1), faulty(2)))).toMatchObject({ accepted: 2, roads: ['1'] });
  expect(await after(MAP, '*geometry.elem_asc_order')).toEqual({ passed: true, accepted: 0, gone: 0, roads: [] });
});

test('a baseline knows a fault between two roads from either side, but not once it has grown', async () => {
  const linked = (id, x, end, other, contact, y = 0) => {
    const link = `<link><${end} id="-1"/></link>`;
    const inner = `<link><${end} elementType="road" elementId="${other}" contactPoint="${contact}"/></link>`;
    return road({ id, x, y, inner, lanes: section({ left: [], right: [lane(-1, { inner: link })] }) });
  };
  const first = linked(1, 0, 'successor', 2, 'start');
  const second = (y) => linked(2, 100, 'predecessor', 1, 'end', y);
  const { run } = workspace({
    'a.xodr': document(first, second(0.5)),
    'swapped.xodr': document(second(0.5), first),
    'grown.xodr': document(second(0.9), first),
  });
  await run('check a.xodr --rules laneway:link.gap --write-baseline b.json');
  const after = async (file) =>
    (await json(run(`check ${file} --rules laneway:link.gap --baseline b.json --json`))).baseline;
  expect(await after('swapped.xodr')).toEqual({ accepted: 1, gone: 0 });
  expect(await after('grown.xodr')).toEqual({ accepted: 0, gone: 1 });
});

test('one run writes several reports, and none replaces an input', async () => {
  const { run, folder } = workspace({ 'a.xodr': MAP });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const { status, out } = await run(`check a.xodr --rules ${MIXED} -o r.html -o r.xqar -o r.sarif.json`);
  expect([status, out]).toEqual([1, expect.stringContaining('Wrote r.xqar')]);
  expect([read('r.html').match(/<circle/g).length, read('r.xqar').match(/<Issue /g).length]).toEqual([2, 2]);
  expect((await run(`check a.xodr --rules ${MIXED} --format sarif`)).out).toBe(read('r.sarif.json'));
  expect((await run('check a.xodr --format text -o a.xodr')).status).toBe(2);
  expect(read('a.xodr')).toBe(MAP);
});

test('a slow pipe gets all of a large result', async () => {
  const { shell } = workspace({ 'a.xodr': document(...Array.from({ length: 400 }, (_, id) => faulty(id))) });
  const { out } = await shell(`laneway check a.xodr --rules ${MIXED} --json | (sleep 1; cat)`);
  expect(JSON.parse(out).files[0].findings).toHaveLength(400);
});
