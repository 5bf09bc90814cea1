// `laneway run` gives the library's scores, survives any controller, and writes links that it can run again.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { buildNavMesh } from 'laneway/nav';
import { createDemo, DEMO_VERSIONS, demoNavOptions, suggestTrip } from 'laneway/sim';
import { XmlDocument } from 'libxml2-wasm';
import { expect, test } from 'vitest';
import { Hands } from '../../web/app/tools/playground/hands.ts';
import { USUAL_SETUP } from '../../web/app/tools/playground/setup.ts';
import { workspace } from '../support/command.mjs';
import { controllerOf } from '../support/demos.mjs';
import { document, lane, open, released, road, section } from '../support/maps.mjs';

const ROAD = document(road({ length: 200, lanes: section({ right: [lane(-1), lane(-2, { type: 'sidewalk' })] }) }));
const START = { road: '1', lane: -1, s: 5 };
const TRIP = '--from 1:-1:5 --to 45,-2 --vehicles 0';
const STRAIGHT = 'const control = () => ({ throttle: 0.5 });';
/** It keeps a count in a global, so a run that inherited anything would go differently. */
const WANDERING = `globalThis.calls ??= 0;
async function control() { return { throttle: Math.random() + ++calls / 1000, steering: Math.sin(calls) / 100 }; }`;

const packed = (data) => gzipSync(data).toString('base64url');
const linkTo = (demo, map = `file=${packed(ROAD)}`) =>
  `https://example.org/app/#v=1&${map}&state=${packed(JSON.stringify({ version: 1, demo }))}`;
const stateOf = (link) => JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url')));
const DEMO = { version: 2, seed: 4, vehicles: 0, start: START, timeLimit: 2, versions: DEMO_VERSIONS };

test('runs are those of the library, with the defaults of the playground, in shared and separate processes', async () => {
  const { run } = workspace({ 'road.xodr': ROAD, 'c.js': `\uFEFF${WANDERING.replaceAll('\n', '\r\n')}` });
  const words = 'run road.xodr --controller c.js --seed 7 --seeds 3 --time-limit 3 --pedestrians 4 --json --jobs 2';
  const map = await open(ROAD);
  const setup = { ...suggestTrip(map), vehicles: USUAL_SETUP.vehicles, pedestrians: 4, timeLimit: 3 };
  const mesh = await buildNavMesh(map, demoNavOptions(map, setup));
  const expected = [];
  for (const seed of [7, 8, 9]) {
    const demo = createDemo(map, { ...setup, seed }, mesh);
    delete globalThis.calls;
    const control = controllerOf(WANDERING, seed);
    while (!demo.isOver) demo.advance(await control(demo.observe()));
    const { score, measures } = demo.simulation.score;
    expected.push({ seed, score, measures, time: 3, finish: 'timeLimit', hash: demo.simulation.hash() });
    demo.simulation.dispose();
  }
  const { status, out } = await run(words);
  const report = JSON.parse(out);
  expect(status).toBe(1);
  expect(report).toMatchObject({ version: 1, passed: false, passMark: 90, setup, runs: expected });
  const { demo } = stateOf(report.runs[1].link);
  expect(demo).toMatchObject({ ...setup, version: 3, seed: 8, code: WANDERING, time: 3, hash: expected[1].hash });
});

test('the follower passes, even a mark of 100', async () => {
  const { status, out } = await workspace({ 'road.xodr': ROAD }).run(
    `run road.xodr --follower ${TRIP} --pass-mark 100`,
  );
  expect(status).toBe(0);
  expect(out).toMatch(/^seed +score +completion +time +events +result\n +1 +100\.0 +100\.0% +[\d.]+ s +none +pass\n/);
  expect(out).toContain('1 of 1 passed the mark of 100');
});

test('a failed run lists its events and its link, and hostile text stays text', async () => {
  const code = `function control({ time }) {
    if (!time) console.log('</system-out>]]>&\\x1b[2J\\0\\ud800\\uffff');
    return { throttle: 0.5, steering: 0.2, throtle: 1 };
  }`;
  const { run, folder } = workspace({ 'a&<b>.xodr': ROAD, 'c.js': code });
  const { status, out, err } = await run(`run a&<b>.xodr --controller c.js ${TRIP} --time-limit 8 -o r.xml -o r.json`);
  const [{ link, output }] = JSON.parse(readFileSync(join(folder, 'r.json'), 'utf8')).runs;
  expect(status).toBe(1);
  expect(out).toMatch(/^seed 1: The score of [\d.]+ is below 90\..*\n {2}[\d.]+ s: offRoad for [\d.]+ s; at /);
  expect(out).toContain(`  ${link}\n`);
  expect(out).toContain("laneway view 'a&<b>.xodr' --port");
  expect(output).toContain('\x1b[2J');
  expect(err).toContain('seed 1 printed: </system-out>]]>&\\u001b[2J');
  expect(err).toContain('could not be used: throtle.');
  const xml = XmlDocument.fromBuffer(readFileSync(join(folder, 'r.xml')));
  const suite = '/testsuites/testsuite[@name="c.js on a&<b>.xodr" and @tests=1 and @failures=1 and @errors=0]';
  expect(xml.get(`${suite}/testcase[@name="seed 1"]/failure`).content).toContain(link);
  expect(xml.get('//system-out').content).toContain('</system-out>]]>&\\u001b[2J');
  xml.dispose();
});

test('each fault of a controller ends only its own run', async () => {
  const faults = [
    ['null.x', /^c\.js:2: TypeError/],
    ['({ throttle: NaN })', /throttle: NaN, but that must be a finite number/],
    ['undefined', /control returned nothing/],
    ['{ console.log("last words"); for (;;); }', /no answer within 1 s/],
    ['new Promise(() => {})', /no answer within 1 s/],
    ['new Promise(() => setTimeout(() => null.y))', /^c\.js:7: TypeError/],
    ['process.exit(0)', /process\.exit\(0\)/],
    ['process.kill(process.pid, "SIGKILL")', /ended with SIGKILL/],
  ];
  // A controller can tell its seed only by its first random number.
  const firsts = faults.map((_, i) => controllerOf('const control = Math.random;', i + 1)());
  const code = `const fault = [
${faults.map(([body]) => `() => ${body},`).join('\n')}
][${JSON.stringify(firsts)}.indexOf(Math.random())];
const control = ({ time }) => (fault && time > 0.25 ? fault() : (process.stdout.write('{'), { throttle: 0.5 }));`;
  const { run, folder } = workspace({ 'road.xodr': ROAD, 'c.js': code });
  const words = `${TRIP} --seeds 9 --jobs 2 --answer-limit 1 --json -o r.xml`;
  const { status, out } = await run(`run road.xodr --controller c.js ${words}`);
  const { runs, summary } = JSON.parse(out);
  expect(status).toBe(1);
  expect(runs.map(({ error }) => error)).toEqual([
    ...faults.map(([, message]) => expect.stringMatching(message)),
    null,
  ]);
  expect(runs[3]).toMatchObject({ time: 0.3, finish: 'error', output: expect.stringContaining('last words\n') });
  expect(summary).toMatchObject({ runs: 9, passed: 1, errors: 8 });
  expect(readFileSync(join(folder, 'r.xml'), 'utf8')).toContain('tests="9" failures="0" errors="8"');
});

test.each([
  ['function control() {\n  return {', /^c\.js:2: SyntaxError: Unexpected end/],
  ['\nexport function control() {}', /^c\.js:2: .* one plain script/],
  [`${STRAIGHT}\nmodule.exports = control;`, /^c\.js:2: .* one plain script/],
  ['const all = []; for (;;) all.push(new Array(1e6).fill(0.5));', /memory/],
])('the file %j fails whatever the pass mark, and is told why', async (code, message) => {
  const { run } = workspace({ 'road.xodr': ROAD, 'c.js': code });
  const { status, out } = await run(`run road.xodr --controller c.js ${TRIP} --pass-mark 0 --answer-limit 60 --json`);
  expect([status, JSON.parse(out).runs[0].error]).toEqual([1, expect.stringMatching(message)]);
});

test("a link's code runs only when it is trusted", async () => {
  const code = `process.getBuiltinModule('fs').writeFileSync('ran', '');\n${STRAIGHT}`;
  const link = linkTo({ ...DEMO, code });
  const { run, folder } = workspace({ 'c.js': STRAIGHT });
  const refusal = await run(`run ${link}`);
  expect(refusal).toMatchObject({ status: 2, err: expect.stringMatching(/your rights.*--show-code.*--trust-code/) });
  expect(await run(`run ${link} --show-code`)).toMatchObject({ status: 0, out: code });
  expect(await run(`run ${link} --controller c.js`)).toMatchObject({ status: 0 });
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  expect(await run(`run ${link} --trust-code`)).toMatchObject({ status: 0 });
  expect(existsSync(join(folder, 'ran'))).toBe(true);
});

test('a staged run replays from its link, in a wrapped file or a page, and a difference is told', async () => {
  const actors = [{ kind: 'car', lane: { ...START, s: 20 } }];
  const staged = { ...DEMO, version: 3, code: WANDERING, egoSpeed: 9, actors, passMark: 55, task: 'brake' };
  const { run, folder } = workspace({});
  const first = JSON.parse((await run(`run ${linkTo(staged)} --trust-code --json`)).out);
  const [{ link, hash, events }] = first.runs;
  expect([first.passed, events[0].kind]).toEqual([true, 'collision']);
  expect(stateOf(link).demo).toMatchObject(staged);
  writeFileSync(join(folder, 'link.txt'), `\uFEFF${link.replaceAll(/.{70}/g, '$&\r\n')}`, 'utf16le');
  const page = `<!doctype html><script type="text/plain" id="laneway-link">${link.split('#')[1]}</script>`;
  writeFileSync(join(folder, 'page.html'), page);
  for (const file of ['link.txt', 'page.html'])
    expect(JSON.parse((await run(`run ${file} --trust-code --json`)).out).replay).toMatchObject({
      matches: true,
      hash,
    });
  const other = linkTo({ ...stateOf(link).demo, hash: 'other', versions: { model: 0 } });
  const { err } = await run(`run ${other} --trust-code`);
  expect(err).toContain('another version of the simulation');
  expect(err).toContain(`at 2 s its state is ${hash}, and not other`);
});

test("a drive by hand comes to the playground's state, even past the run's end", async () => {
  const inputs = [
    [15, 0, 100, 0, 0],
    [6, -60, 40, 0, 0],
    [9, 30, 0, 20, 100],
  ];
  const demo = createDemo(await open(ROAD), DEMO);
  const hands = new Hands(inputs);
  for (let step = 0; step < 30; step++) demo.advance(hands.control(demo.observe().speed));
  const link = linkTo({ ...DEMO, driver: 'hand', inputs, time: 3, hash: demo.simulation.hash() });
  const { replay, runs } = JSON.parse((await workspace({}).run(`run ${link} --json`)).out);
  expect([replay.matches, runs[0].time]).toEqual([true, 2]);
});

test("the first release's link runs on the sample town", async () => {
  const { run } = workspace({ 'link.txt': released('demo-link.txt') });
  const { setup, runs } = JSON.parse(
    (await run('run link.txt --trust-code --pedestrians 0 --time-limit 1 --json')).out,
  );
  expect(setup).toMatchObject({ map: 'sample-town.xodr', seed: 42 });
  expect(runs[0]).toMatchObject({ error: null, link: expect.stringContaining('&map=sample-town.xodr&') });
});

test('a long link is printed once, and a map that cannot fit is served or named', async () => {
  const padded = (outputLength) => `${ROAD}<!-- ${createHash('shake256', { outputLength }).digest('hex')} -->`;
  const { run } = workspace({ 'medium.xodr': padded(10_000), 'large.xodr': padded(50_000) });
  const words = `--follower ${TRIP} --time-limit 1 --jobs 1 --app https://example.org/app/`;
  const medium = await run(`run medium.xodr --seeds 2 ${words}`);
  expect(medium.out.match(/https:\/\/example\.org\/app\/#v=1&file=/g)).toHaveLength(1);
  expect(medium.out).toContain('is printed if seed 2 is run by itself');
  const { out } = await run(`run large.xodr ${words}`);
  expect(out).toMatch(/too large for a link.*laneway view large\.xodr --port 8642/);
  const [link] = /http:\/\/127\.0\.0\.1:8642\/#v=1&map=watched%2Fmap&\S+/.exec(out);
  expect((await run(`run ${link} --map large.xodr`)).err).toContain("has the link's state at 1 s");
  expect((await run(`run large.xodr ${words} --map-url maps/a.xodr`)).out).toContain('/app/#v=1&map=maps%2Fa.xodr&');
});

test.each([
  ['road.xodr', 2, 'Say who drives'],
  ['road.xodr --follower --seeds 1.5', 2, '--seeds must be a whole number from 1 to 1000'],
  ['road.xodr --controller c.js -o c.js --format json', 2, 'would replace the input'],
  ['road.xodr --follower -o r.json -o none/r.xml', 1, 'none/r.xml could not be written'],
  ['road.xodr --follower --from 1:-1:50 --to 1:-1:5', 1, 'No route'],
  ['short.txt', 1, 'cut short'],
  ['newer.txt', 1, 'newer Laneway, as version 4'],
  ['remote.txt', 2, 'fetches nothing'],
])('run %s is refused, and writes nothing', async (words, status, message) => {
  const files = {
    'c.js': STRAIGHT,
    'newer.txt': linkTo({ ...DEMO, version: 4 }),
    'remote.txt': linkTo({ ...DEMO, driver: 'follower' }, 'map=maps%2Fa.xodr'),
    'road.xodr': ROAD,
    'short.txt': linkTo(DEMO).slice(0, -9),
  };
  const { run, folder } = workspace(files);
  expect(await run(`run ${words}`)).toEqual({ status, out: '', err: expect.stringContaining(message) });
  expect(readdirSync(folder).toSorted()).toEqual(Object.keys(files));
});
