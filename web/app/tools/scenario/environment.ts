// Puts a scenario's weather and time of day in a line.
import type { Environment } from 'laneway/scenario';
import { distance } from '../../shell/kit/units.ts';
import { t } from './chinese.ts';

/** One who sees this many metres has no fog to speak of. */
const CLEAR_RANGE = 10_000;

/** Gives an empty text if the scenario says nothing of it. */
export function environmentText(environment: Environment): string {
  const { dateTime, precipitation, precipitationIntensity: intensity, cloudCover, visualRange, friction } = environment;
  const falling = precipitation && t(({ dry: 'Dry', rain: 'Rain', snow: 'Snow' } as const)[precipitation]);
  return [
    dateTime?.replace(/T(\d\d:\d\d).*/, ' $1'),
    falling && intensity && precipitation !== 'dry' ? t('{}, {} mm/h', falling, Number(intensity.toFixed(1))) : falling,
    cloudCover !== null && (cloudCover ? t('{}% cloud', Math.round(100 * cloudCover)) : t('Clear sky')),
    visualRange !== null && visualRange < CLEAR_RANGE && t('Visibility {}', distance(visualRange)),
    friction !== 1 && t('Grip × {}', Number(friction.toFixed(2))),
  ]
    .filter(Boolean)
    .join(' · ');
}
