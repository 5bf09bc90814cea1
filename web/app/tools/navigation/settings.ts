// The fields for a build. An empty one takes its default.
import { NAV_DEFAULTS, type NavOptions, type NavSettings } from 'laneway/nav';
import { field, numberInput, selectOf } from '../../shell/kit/fields.ts';
import { type Phrase, t } from './chinese.ts';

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

export function settingsFields(given: NavOptions): { elements: HTMLElement[]; read: () => NavOptions } {
  const mode = selectOf({ dynamic: t('Dynamic'), tiled: t('Tiled'), solo: t('Solo') }, given.mode);
  const partition = selectOf(
    { watershed: t('Watershed'), monotone: t('Monotone'), layers: t('Layers') },
    given.partition,
  );
  const carriageway = selectOf({ forbidden: t('Forbidden'), costly: t('Costly') }, given.carriageway);
  const numbers = (Object.keys(LABELS) as (keyof NavSettings)[]).map((name) => {
    // The slope is shown in degrees, and built with in radians.
    const unit = name === 'agentSlope' ? Math.PI / 180 : 1;
    const input = Object.assign(numberInput(given[name] && given[name] / unit), {
      placeholder: String(NAV_DEFAULTS[name] / unit),
    });
    return { name, unit, input };
  });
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
        ...Object.fromEntries(
          numbers.flatMap(({ name, unit, input }) => (input.value ? [[name, input.valueAsNumber * unit]] : [])),
        ),
      }) as NavOptions,
  };
}
