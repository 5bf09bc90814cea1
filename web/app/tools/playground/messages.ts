// Says what the user should know about the run as it stands.
import { messageOf } from '../../shell/errors.ts';
import { t } from './chinese.ts';
import type { Workbench } from './workbench.ts';

/** Says what is wrong with the names that a controller has returned in vain. */
function ignoredWarnings(ignored: string[]): (string | false)[] {
  const unknown = ignored.filter((name) => name !== 'plot' && name !== 'draw');
  return [
    unknown.length > 0 &&
      t(
        'control returned {}, which the car ignores. It knows throttle, brake, steering, reverse, plot and draw.',
        unknown.map((name) => `“${name}”`).join(t(', ')),
      ),
    ignored.includes('plot') &&
      t(
        'Some of plot is not shown. It takes up to 8 numbers with names of up to 40 characters, such as { error: 0.2 }.',
      ),
    ignored.includes('draw') &&
      t(
        'Some of draw is not shown as given. It takes a list of up to 32 lines and 2,000 points, such as [{ points: [{ x: 0, y: 0 }, { x: 9, y: 1 }], color: "red" }].',
      ),
  ];
}

/** Gives what has gone wrong, or will surprise, as one text. */
export function warningsOf(bench: Workbench): string {
  const { player, setup, notes, isCodeUnasked, startsOffRoad } = bench;
  const { runner, failure } = player;
  if (player.isPreparing) return t('Preparing the pavements…');
  const { placed = Infinity, pedestrians } = runner?.demo.simulation ?? {};
  const ignored = player.isStale ? [] : (runner?.ignored ?? []);
  return [
    failure && !player.isStale && messageOf(failure.error),
    ...ignoredWarnings(ignored),
    setup.passMark !== bench.passMark && t('The pass mark must be from 0 to 100, so {} is used.', bench.passMark),
    player.lacksRoute && t('The follower needs a route. Make one with “Find a route”.'),
    !bench.staged &&
      !runner?.demo.route &&
      runner?.setup.driver === 'code' &&
      /\broute\b/.test(setup.code) &&
      t('There is no route, so the code sees an empty one. Make one with “Find a route”.'),
    player.missedMark &&
      (bench.otherVersions
        ? t('This replay differs from the stored run, which another version of the simulation made.')
        : t('This replay differs from the stored run. Has the map changed, or does the code use the clock?')),
    startsOffRoad && t('This run starts on a lane that is not for driving.'),
    placed < setup.vehicles && t('Only {} vehicles fit on this map.', placed),
    setup.pedestrians > 0 && pedestrians?.count === 0 && t('There is no pavement for pedestrians.'),
    isCodeUnasked &&
      setup.driver === 'code' &&
      t('This code came with the link. It runs, without network or access to this page, when you press Run.'),
    ...notes.map((wording) => wording()),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Gives the line under the editor: a syntax error, or else what the next Run will do. */
export function hintOf({ player, editor: { fault }, setup }: Workbench): string {
  const { runner } = player;
  if (runner?.hands && (runner.hands.isReplaying || runner.isInPast))
    return t('The recorded driving is replayed until you take over.');
  if (setup.driver !== 'code') return '';
  // After a Run that a syntax error has stopped, the warning says the same.
  if (fault) return runner && player.failure && !player.isStale ? '' : t('Line {}: {}', fault.line, fault.wording());
  const hasBegun = player.isPlaying || !!runner?.log.lastStep;
  if (player.isStale && hasBegun) return t('Your edits wait for the next Run, which starts again from 0 s.');
  return runner?.step && runner.step <= runner.drawings.droppedUpTo
    ? t('The lines of this moment are no longer kept.')
    : '';
}

export function factsOf({ player: { runner } }: Workbench): string {
  if (!runner) return '';
  return t(
    '{} s · collisions: {} · state {}',
    runner.time.toFixed(1),
    runner.log.columns.collisions[runner.step],
    runner.demo.simulation.hash(),
  );
}
