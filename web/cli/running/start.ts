// Decides what `laneway run` was given, and has that run and reported.
import { type Flags, UsageError } from '../command.ts';
import { PLACE_FLAGS } from '../queries.ts';
import { print, printVerbatim } from '../terminal.ts';
import { invalidLink } from './link-format.ts';
import { PoseFiles } from './pose-files.ts';
import { deliver, reportsWanted } from './reports.ts';
import { reportOnDemos } from './run-demos.ts';
import { driverOf, numbersOf } from './settings.ts';
import { holdsScenario, mapOf, readSource } from './source.ts';
import { readDemo } from './stored-demo.ts';

const FOR_MAPS = ['from', 'to', 'pedestrians', ...Object.keys(PLACE_FLAGS)];
const FOR_SCENARIOS = ['scenario', 'entity', 'controls', 'param', 'variation', 'sample', 'shard', 'tick'];

function refuseMisplaced(flags: Flags, isScenario: boolean): void {
  const misplaced = (isScenario ? FOR_MAPS : FOR_SCENARIOS).find((name) => flags.has(name));
  if (misplaced)
    throw new UsageError(
      `--${misplaced} is for ${isScenario ? 'a map, and not a scenario' : 'a scenario, and not a map'}.`,
    );
}

export async function startRuns(flags: Flags): Promise<number> {
  const destinations = reportsWanted(flags);
  const source = await readSource(flags);
  const isScenario = holdsScenario(source);
  refuseMisplaced(flags, isScenario);
  const demo = source.link?.state.demo;
  const stored = source.link && (demo || !isScenario) ? readDemo(demo, isScenario) : undefined;
  if (flags.has('show-code'))
    return flags.has('json') ? print({ code: stored?.code ?? '' }) : printVerbatim(stored?.code ?? '');
  const numbers = numbersOf(flags, stored, isScenario);
  const driver = await driverOf(flags, stored);
  if (driver?.kind === 'hand' && !driver.inputs.length)
    throw invalidLink('The demo is for driving by hand, and holds no drive. Pass --controller FILE or --follower.');
  const inputs = [source.file, ...['map', 'scenario', 'controller', 'signs'].map((name) => flags.text(name))];
  const common = { flags, numbers, stored, poseFiles: new PoseFiles(flags, inputs) };

  if (isScenario) {
    const { scenarioIn } = await import('./scenario-source.ts');
    const { reportOnScenario } = await import('./run-scenario.ts');
    const given = { ...common, driver, source: await scenarioIn(source, flags) };
    return deliver(destinations, inputs, () => reportOnScenario(given));
  }
  if (!driver) throw new UsageError('Say who drives, with --controller FILE or --follower.');
  const map = await mapOf(source, flags);
  const isTemporary = source.link?.state.laneLayer === 'temporary';
  return deliver(destinations, inputs, () => reportOnDemos({ ...common, map, driver, isTemporary }));
}
