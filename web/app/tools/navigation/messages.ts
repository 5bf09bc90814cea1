// Says in the user's words what the walker has found, and what has failed.
import { messageOf } from '../../shell/errors.ts';
import { distance } from '../../shell/kit/units.ts';
import { type Area, MAX_SIDE, sidesOf } from './area.ts';
import { t } from './chinese.ts';
import { withLabels } from './settings.ts';
import type { Walk } from './walk.ts';

const sizeOf = (area: Area): string => Object.values(sidesOf(area)).map(distance).join(' × ');

export function outcomeText({ outcome, part }: Walk): string | undefined {
  if (!outcome) return undefined;
  if (outcome.kind === 'tooFar')
    return t('The start and the goal are too far apart. At most {} is built in each direction.', distance(MAX_SIDE));
  if (outcome.kind === 'complete') return t('{} m on foot.', outcome.path.length.toFixed(1));
  if (outcome.kind === 'noStart') return t('Nobody can stand near that start.');
  return outcome.kind === 'beyond' && part
    ? t('No path was found in the {} that were built. There may be one outside that part.', sizeOf(part))
    : t('The goal cannot be reached. The path ends as near as it gets.');
}

export function failureText({ failure }: Walk): string {
  if (!failure) return '';
  const { error, isRefusal } = failure;
  const advice = isRefusal && t('The earlier settings stay in force.');
  return [withLabels(messageOf(error)), advice].filter(Boolean).join(' ');
}

/** These notes say what the mesh leaves out. */
export function meshNotes({ built, part, obstacles }: Walk): string {
  if (!built) return '';
  const { mesh, source } = built;
  return [
    source.file && t('The mesh is that of {}, and paths keep to it.', source.file.name),
    part && t('Only {} of the map are built. More is built as a path needs it.', sizeOf(part)),
    mesh.mode !== 'dynamic' &&
      obstacles.length > 0 &&
      t('The obstacles are set aside until the mesh is dynamic again.'),
    ...mesh.report.warnings.map((warning) => withLabels(messageOf(warning))),
  ]
    .filter(Boolean)
    .join(' ');
}
