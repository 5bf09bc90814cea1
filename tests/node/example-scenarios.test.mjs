// The example scenarios do what they say, and the braking example passes them and Euro NCAP's rear tests.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { loadScenario } from 'laneway/scenario';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { findXmllint } from '../../scripts/xmllint.mjs';
import { controllerOf } from '../support/demos.mjs';
import { realMaps } from '../support/maps.mjs';
import { serve } from '../support/server.mjs';

const BRAKING = readFileSync(join(root, 'examples/controllers/emergency-braking.js'), 'utf8');
const BUILT = join(root, 'dist/app/scenarios');
const SCHEMA = new URL('../schemas/OpenSCENARIOv1.3.xsd', realMaps);
const NCAP = new URL('../scenarios/ncap/OpenSCENARIO/NCAP/AEB_C2C_2023/Variations/', realMaps);
const scenariosIn = (folder, options) => readdirSync(folder, options).filter((name) => name.endsWith('.xosc'));

async function open(url) {
  const scenario = await loadScenario(url);
  onTestFinished(() => scenario.dispose());
  return scenario;
}

/** Gives the names of those whom the ego hits, with the braking example or without a driver. */
function hitsIn(scenario, controls) {
  const demo = scenario.createDemo({ controls });
  const control = controllerOf(BRAKING, 1);
  while (!demo.isOver) demo.advance(controls === 'none' ? undefined : control(demo.observe()));
  expect([demo.run.finished, demo.run.diagnostics]).toEqual([true, []]);
  const hits = demo.simulation.score.events.filter(({ kind }) => kind === 'collision');
  demo.run.dispose();
  return hits.map(({ other }) => demo.nameOf(other.id));
}

/** Gives a function that shows an entity at a time, and the run. */
async function played(name) {
  const run = (await open(pathToFileURL(join(BUILT, name)))).createRun();
  onTestFinished(() => run.dispose());
  const at = (time, entity) => (run.seek(time), run.entities.find((each) => each.name === entity));
  return { at, run };
}

test('each plays over HTTP without diagnostics, and ends in a collision that the braking example avoids', async () => {
  const server = await serve(join(root, 'dist/app'));
  onTestFinished(server.close);
  const hits = {};
  for (const name of scenariosIn(BUILT)) {
    const scenario = await open(new URL(`${server.origin}/scenarios/${name}`));
    expect(scenario.diagnostics).toEqual([]);
    hits[name] = hitsIn(scenario, 'none');
    expect(hitsIn(scenario, 'all')).toEqual([]);
  }
  expect(hits).toEqual({
    'braking-lead-variations.xosc': ['Lead'],
    'braking-lead.xosc': ['Lead'],
    'cut-in.xosc': ['Other'],
    'pedestrian-steps-out.xosc': ['Pedestrian'],
    'red-light-runner.xosc': ['Runner'],
  });
});

test('the lead car starts at its gap, and brakes after two seconds', async () => {
  const { at } = await played('braking-lead.xosc');
  expect(at(0, 'Lead').lane.s - at(0, 'Ego').lane.s - 4.5).toBeCloseTo(20);
  expect(at(1.9, 'Lead').speed).toBeCloseTo(12.5);
  expect(at(3, 'Lead')).toMatchObject({ acceleration: expect.closeTo(-6), lights: { brakeLights: 'on' } });
  expect(at(5, 'Lead').speed).toBe(0);
});

test('the pedestrian waits, and then crosses', async () => {
  const { at } = await played('pedestrian-steps-out.xosc');
  expect(at(2, 'Pedestrian')).toMatchObject({ speed: 0, lane: { lane: -4 } });
  expect(at(9, 'Pedestrian').y - at(5, 'Pedestrian').y).toBeCloseTo(6);
});

test("the other car changes to the ego's lane", async () => {
  const { at } = await played('cut-in.xosc');
  expect([2, 6].map((time) => at(time, 'Other').lane.lane)).toEqual([-1, -2]);
});

test('the runner crosses on red', async () => {
  const { at, run } = await played('red-light-runner.xosc');
  expect([0, 10].map((time) => at(time, 'Runner').lane.road)).toEqual(['4', '7']);
  expect(at(10, 'Ego').lane.road).toBe('2');
  expect(run.signals).toMatchObject({ 25: 'red', 30: 'green' });
});

test.skipIf(!existsSync(SCHEMA))('they are valid', async () => {
  const cwd = join(root, 'examples/scenarios');
  const words = ['--noout', '--nonet', '--schema', fileURLToPath(SCHEMA), ...scenariosIn(cwd, { recursive: true })];
  const { status, stderr } = spawnSync(await findXmllint(), words, { cwd, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});

test.skipIf(!existsSync(NCAP))(
  "the braking example avoids every collision of NCAP's car-to-car rear variations",
  async () => {
    let count = 0;
    for (const name of scenariosIn(NCAP).filter((each) => each.includes('_CCR'))) {
      const first = await open(new URL(name, NCAP));
      for (let variation = 0; variation < first.distribution.count; variation++, count++) {
        const scenario = await first.vary({ variation });
        expect([hitsIn(scenario, 'none'), hitsIn(scenario, 'all')], `${name} ${variation}`).toEqual([['GVT'], []]);
        scenario.dispose();
      }
    }
    expect(count).toBe(137);
  },
  180_000,
);
