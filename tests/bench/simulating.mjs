// Vehicle-steps a second, against SUMO on the same map, and as the number of vehicles grows.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadMap } from 'laneway';
import { createSimulation } from 'laneway/sim';
import { seeded } from '../../scripts/town/furniture.mjs';
import { which } from '../../scripts/toolchain/shell.mjs';
import { median, race } from './measure.mjs';

const [TICK, SECONDS, VEHICLES, ROUNDS] = [0.1, 300, 150, 3];

/** Reads every pose after every step, as a display would. */
function ourRate(map, vehicles, seconds) {
  const simulation = createSimulation(map, { seed: 1, vehicles, tick: TICK });
  simulation.step(20);
  const start = performance.now();
  let updates = 0;
  for (let step = 0; step < seconds / TICK; step++) {
    simulation.step(TICK);
    updates += simulation.vehicles.count;
  }
  const rate = (1000 * updates) / (performance.now() - start);
  simulation.dispose();
  return { rate, placed: simulation.placed };
}

/** Random walks over SUMO's own edges, long enough to last the run. */
function routesFor(net) {
  const onward = new Map();
  for (const [, from, to] of net.matchAll(/<connection from="([^:"][^"]*)" to="([^"]*)"/g))
    onward.set(from, [...(onward.get(from) ?? []), to]);
  const random = seeded(1);
  const any = (list) => list[Math.floor(random() * list.length)];
  const vehicles = Array.from({ length: VEHICLES }, (_, id) => {
    const edges = [any([...onward.keys()])];
    while (edges.length < 200 && onward.has(edges.at(-1))) edges.push(any(onward.get(edges.at(-1))));
    return `<vehicle id="${id}" type="car" depart="0" departPos="random_free" departLane="free"><route edges="${edges.join(' ')}"/></vehicle>`;
  });
  return `<routes><vType id="car" carFollowModel="IDM"/>${vehicles.join('')}</routes>`;
}

/** Gives a function that runs SUMO. Its "UPS" is vehicle-steps a second, without loading. */
function prepareSumo(folder, bytes) {
  const run = (program, ...args) =>
    execFileSync(program, ['--xml-validation', 'never', '--no-warnings', ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  writeFileSync(join(folder, 'map.xodr'), bytes);
  run('netconvert', '--opendrive-files', 'map.xodr', '-o', 'map.net.xml');
  writeFileSync(join(folder, 'map.rou.xml'), routesFor(readFileSync(join(folder, 'map.net.xml'), 'utf8')));
  const settings = `-n map.net.xml -r map.rou.xml --step-length ${TICK} --end ${SECONDS} --no-step-log --duration-log.statistics --ignore-route-errors`;
  return () => {
    const report = run('sumo', ...settings.split(' '));
    return { rate: Number(/UPS: ([\d.]+)/.exec(report)[1]), running: Number(/Running: (\d+)/.exec(report)[1]) };
  };
}

function againstSumo(map, bytes) {
  const folder = mkdtempSync(join(tmpdir(), 'laneway-sumo-'));
  try {
    const sumo = which('sumo') && which('netconvert') ? prepareSumo(folder, bytes) : undefined;
    // The engine compiles the hot code during these rounds, which do not count.
    for (let round = 0; round < ROUNDS; round++) ourRate(map, VEHICLES, SECONDS);
    const rounds = Array.from({ length: ROUNDS }, () => [ourRate(map, VEHICLES, SECONDS), sumo?.()]);
    const rateOf = (side) => median(rounds.map((round) => round[side].rate));
    return {
      [`${VEHICLES} vehicles: million steps a second`]: rateOf(0) / 1e6,
      '  times the rate of SUMO': sumo ? rateOf(0) / rateOf(1) : 'SUMO is absent',
      "  SUMO's vehicles at the end": rounds[0][1]?.running,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function measureSimulating(bytes) {
  const map = await loadMap(bytes);
  const rows = againstSumo(map, bytes);
  const rounds = Array.from({ length: ROUNDS }, () => [ourRate(map, 1000, 60), ourRate(map, 10_000, 60)]);
  const cost = (side) => median(rounds.map((round) => round[side].placed / round[side].rate));
  if (rounds[0][1].placed === 10_000) rows['10,000 vehicles: cost against 1,000'] = cost(1) / cost(0);
  map.dispose();
  return rows;
}

/** Makes a map of separate roads, each with one light. */
function roadsWithLights(count) {
  const lanes = `<lanes><laneSection s="0"><center><lane id="0"/></center><right><lane id="-1" type="driving">
    <width sOffset="0" a="4" b="0" c="0" d="0"/></lane></right></laneSection></lanes>`;
  const roads = Array.from(
    { length: count },
    (_, id) => `<road id="${id}" length="100" junction="-1"><planView>
      <geometry s="0" x="${120 * (id % 70)}" y="${20 * Math.floor(id / 70)}" hdg="0" length="100"><line/></geometry>
      </planView>${lanes}<signals><signal id="${id}" s="50" t="-5" orientation="+" dynamic="yes" type="1000001"/></signals></road>`,
  );
  return loadMap(`<OpenDRIVE><header revMajor="1" revMinor="7"/>${roads.join('')}</OpenDRIVE>`);
}

export async function measureSettingUp() {
  const maps = await Promise.all([500, 5000].map(roadsWithLights));
  const [few, many] = maps.map((map) => () => createSimulation(map, { seed: 1, vehicles: 100 }).dispose());
  const times = await race({ few, many }, ROUNDS, 1);
  for (const map of maps) map.dispose();
  return { 'Setting up 5,000 lights, against 500': times.many / times.few };
}
