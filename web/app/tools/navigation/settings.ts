// The fields for a build. An empty one takes its default.
import { NAV_DEFAULTS, type NavSettings } from 'laneway/nav';
import { field, numberInput, selectOf } from '../../shell/kit/fields.ts';
import { type Phrase, t } from './chinese.ts';
import type { Settings } from './stored.ts';

const LABELS: Record<keyof NavSettings, Phrase> = {
  cellSize: 'Cell size, m',
  cellHeight: 'Cell height, m',
  agentHeight: 'Agent height, m',
  agentRadius: 'Agent radius, m',
  agentClimb: 'Step, m',
  agentSlope: 'Slope, degrees',
  regionMinSize: 'Smallest region, m',
  regionMergeSize: 'Merged region, m',
  edgeMaxLength: 'Longest edge, m',
  edgeMaxError: 'Edge error, m',
  verticesPerPolygon: 'Corners of a polygon',
  detailDistance: 'Detail spacing, m',
  detailMaxError: 'Detail error, m',
  tileSize: 'Tile size, m',
};

const NAMES = Object.keys(LABELS) as (keyof NavSettings)[];
const MAX_SLOPE_DEGREES = 90;
/** A value is shown to this many digits, which hides what turning degrees into radians and back adds. */
const DIGITS = 12;

/** The engine's messages name options, and the user knows only the fields. */
export const withLabels = (message: string): string =>
  message.replaceAll(new RegExp(NAMES.join('|'), 'g'), (name) => `“${t(LABELS[name as keyof NavSettings])}”`);

/** `read` throws a message for the user if a field holds no number, or no slope. */
export function settingsFields(given: Settings): { elements: HTMLElement[]; read: () => Settings } {
  const mode = selectOf({ dynamic: t('Dynamic'), tiled: t('Tiled'), solo: t('Solo') }, given.mode);
  const partition = selectOf(
    { watershed: t('Watershed'), monotone: t('Monotone'), layers: t('Layers') },
    given.partition,
  );
  const carriageway = selectOf({ forbidden: t('Forbidden'), costly: t('Costly') }, given.carriageway);
  const numbers = NAMES.map((name) => {
    // The slope is shown in degrees, and built with in radians.
    const unit = name === 'agentSlope' ? Math.PI / 180 : 1;
    const input = Object.assign(numberInput(given[name] && Number((given[name] / unit).toPrecision(DIGITS))), {
      placeholder: String(NAV_DEFAULTS[name] / unit),
    });
    return { name, unit, input };
  });
  const readNumber = ({ name, unit, input }: (typeof numbers)[number]): [string, number][] => {
    const value = input.valueAsNumber;
    if (input.validity.badInput) throw new Error(withLabels(t('{} must be a number.', name)));
    if (name === 'agentSlope' && (value < 0 || value > MAX_SLOPE_DEGREES))
      throw new Error(withLabels(t('{} must be from 0 to {}, not {}.', name, MAX_SLOPE_DEGREES, value)));
    return input.value ? [[name, value * unit]] : [];
  };
  const showMode = (): void => void (partition.disabled = mode.value === 'dynamic');
  mode.addEventListener('change', showMode);
  showMode();
  return {
    elements: [
      field(t('Mesh'), mode),
      field(t('Partitioning'), partition),
      field(t('Carriageway'), carriageway),
      ...numbers.map(({ name, input }) => field(t(LABELS[name]), input)),
    ],
    read: () =>
      ({
        mode: mode.value,
        partition: partition.disabled ? undefined : partition.value,
        carriageway: carriageway.value,
        ...Object.fromEntries(numbers.flatMap(readNumber)),
      }) as Settings,
  };
}
