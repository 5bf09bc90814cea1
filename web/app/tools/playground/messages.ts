// Says what the user should know about the run as it stands.
import { messageOf } from '../../shell/errors.ts';
import { t } from './chinese.ts';
import type { Workbench } from './workbench.ts';

/** Gives what has gone wrong, or will surprise, as one text. */
export function warningsOf(bench: Workbench): string {
  const { player, setup, notes, isCodeUnasked, startsOffRoad } = bench;
  const { runner, failure } = player;
  if (player.isPreparing) return t('Preparing the pavements…');
  const { placed = Infinity, pedestrians } = runner?.demo.simulation ?? {};
  const ignored = player.isStale ? [] : (runner?.ignored ?? []);
  return [
    failure && !player.isStale && messageOf(failure.error),
    ignored.length > 0 &&
      t(
        'control returned {}, which the car ignores. It knows throttle, brake, steering and reverse.',
        ignored.map((name) => `“${name}”`).join(', '),
      ),
    player.lacksRoute && t('The follower needs a route. Make one with “Find a route”.'),
    !runner?.demo.route &&
      runner?.setup.driver === 'code' &&
      /\broute\b/.test(setup.code) &&
      t('There is no route, so the code sees an empty one. Make one with “Find a route”.'),
    player.missedMark &&
      t('This replay differs from the stored run. Has the map changed, or does the code use the clock?'),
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
  if (player.runner?.hands?.isReplaying) return t('The recorded driving is replayed until you take over.');
  if (setup.driver !== 'code') return '';
  // After a Run that a syntax error has stopped, the warning says the same.
  if (fault)
    return player.runner && player.failure && !player.isStale ? '' : t('Line {}: {}', fault.line, fault.wording());
  const hasBegun = player.isPlaying || !!player.runner?.time;
  return player.isStale && hasBegun ? t('Your edits wait for the next Run, which starts again from 0 s.') : '';
}

export function factsOf({ player: { runner } }: Workbench): string {
  if (!runner) return '';
  return t(
    '{} s · collisions: {} · state {}',
    runner.time.toFixed(1),
    runner.collisions,
    runner.demo.simulation.hash(),
  );
}
