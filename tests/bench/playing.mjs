// What it costs to play a long scenario and to seek in it, in yardsticks of a map.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadScenario } from 'laneway/scenario';
import { XmlDocument } from 'libxml2-wasm';
import { root, shared } from '../../scripts/project.mjs';
import { race } from './measure.mjs';

const ALKS = join(shared, 'scenarios/alks/concrete_scenarios/alks_scenario_4_1_3_side_vehicle_template.xosc');
const OWN = join(root, 'examples/scenarios/cut-in.xosc');
const [ROUNDS, PLACES, LONGEST] = [15, 24, 3600];

function finish(run) {
  const { entities } = run;
  run.dispose();
  return entities;
}

/** The scenario is ALKS 4.1_3 where ../shared has it. Each contender reads the entities, as a player would. */
export async function measurePlaying(mapBytes) {
  const scenario = await loadScenario(pathToFileURL(existsSync(ALKS) ? ALKS : OWN));
  const played = scenario.createRun({ tick: 0.01 });
  played.step(LONGEST);
  const end = played.time;
  // The places are spread evenly, and each is far from the one before it.
  const places = Array.from({ length: PLACES }, (_, i) => (end * (((i * 11) % PLACES) + 0.99)) / PLACES);
  const seekTo = (time) => () => (played.seek(time), played.entities);
  const times = await race(
    {
      dom: () => XmlDocument.fromBuffer(mapBytes).dispose(),
      play() {
        const run = scenario.createRun({ tick: 0.01 });
        run.step(LONGEST);
        finish(run);
      },
      ahead() {
        const run = scenario.createRun({ tick: 0.01 });
        run.seek(end);
        finish(run);
      },
      ...Object.fromEntries(places.map((time, i) => [`seek ${i}`, seekTo(time)])),
    },
    ROUNDS,
  );
  played.dispose();
  scenario.dispose();
  return {
    [`a scenario of ${Math.round(end)} s: playing it, in yardsticks`]: times.play / times.dom,
    '  seeking its end in a new run': times.ahead / times.dom,
    '  the slowest seek in a played run': Math.max(...places.map((_, i) => times[`seek ${i}`])) / times.dom,
  };
}
