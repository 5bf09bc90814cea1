// The fields that choose an export's format and options. Those that do not apply to the format are hidden, and do not count.
import {
  type ExportFormat,
  type ExportFrame,
  type ExportLayer,
  exportLayers,
  type ExportOptions,
} from 'laneway/export';
import { create, tickBox } from '../../shell/dom.ts';
import { field, numberInput, row, selectOf } from '../../shell/kit/fields.ts';
import type { Places } from '../../shell/places.ts';
import { type Phrase, t } from './chinese.ts';
import { type Choices, USUAL_TOLERANCE } from './choices.ts';

const LAYERS: Record<ExportLayer, Phrase> = {
  lanes: 'Lanes',
  ground: 'Kerbs',
  marks: 'Road marks',
  objects: 'Objects',
  signals: 'Signals',
  crosswalks: 'Crosswalk areas',
  centerlines: 'Centre lines',
  borders: 'Lane borders',
  limits: 'Speed limits',
  links: 'Lane links',
};
const OPTION_LABELS: Record<string, Phrase> = { tolerance: 'Tolerance, m', 'simplify.error': 'Simplify within, m' };

export type OptionFields = {
  elements: HTMLElement[];
  /** Throws a message for the user if a field that is shown holds no number. */
  read: () => ExportOptions;
  /** Says afresh how degrees will be worked out, which is chosen in the layers panel. */
  showGeoMode: () => void;
};

/** The engine's messages name options, and the user knows only the fields. */
export const withLabel = (message: string): string =>
  message.replace(/\b(?:tolerance|simplify\.error)\b/, (name) => `“${t(OPTION_LABELS[name])}”`);

function numberIn(input: HTMLInputElement, label: Phrase): number | undefined {
  if (input.validity.badInput) throw new Error(t('“{}” must be a number.', t(label)));
  return input.value ? input.valueAsNumber : undefined;
}

/** The fields start with `given`, and tell `onChange` of each change. */
export function optionFields(places: Places, given: Choices, onChange: (choices: Choices) => void): OptionFields {
  const format = selectOf(
    {
      glb: 'GLB',
      obj: 'OBJ',
      recast: t('OBJ for Recast'),
      ply: 'PLY',
      geojson: 'GeoJSON',
      '3dtiles': '3D Tiles',
    } satisfies Record<ExportFormat, string>,
    given.format,
  );
  const frame = selectOf({ '': t('Usual'), map: t('z up'), 'y-up': t('y up'), unreal: 'Unreal' }, given.frame);
  const tolerance = Object.assign(numberInput(given.tolerance), { placeholder: String(USUAL_TOLERANCE) });
  const simplify = numberInput(given.simplify);
  const projection = Object.assign(create('input'), { placeholder: t("The file's own"), value: given.projection });
  const layers = row();
  const frameField = field(t('Axes'), frame);
  const simplifyField = field(t('Simplify within, m'), simplify);
  const projectionField = field(t('Projection'), projection);
  const carlaNote = create('p', t('Longitude and latitude are as in CARLA, as chosen under Layers.'));
  let ticked = given.layers;

  const chosenFormat = (): ExportFormat => format.value as ExportFormat;
  const chosenFrame = (): ExportFrame | undefined => (frame.value || undefined) as ExportFrame | undefined;
  const chosenLayers = (): ExportLayer[] =>
    [...layers.querySelectorAll('input')].flatMap(({ name, checked }) => (checked ? [name as ExportLayer] : []));
  const showGeoMode = (): void => void (carlaNote.hidden = !!projectionField.hidden || places.mode !== 'carla');
  const showFormat = (): void => {
    const { all, usual } = exportLayers(chosenFormat());
    const shown = ticked[chosenFormat()] ?? usual;
    layers.replaceChildren(
      ...all.map((name) => create('label', Object.assign(tickBox(shown.includes(name)), { name }), t(LAYERS[name]))),
    );
    projectionField.hidden = !['geojson', '3dtiles'].includes(format.value);
    frameField.hidden = !projectionField.hidden || format.value === 'recast';
    simplifyField.hidden = format.value === 'geojson';
    showGeoMode();
  };
  const report = (): void =>
    onChange({
      format: chosenFormat(),
      layers: ticked,
      tolerance: tolerance.value ? tolerance.valueAsNumber : undefined,
      simplify: simplify.value ? simplify.valueAsNumber : undefined,
      frame: chosenFrame(),
      projection: projection.value,
    });
  const read = (): ExportOptions => {
    const error = simplifyField.hidden ? undefined : numberIn(simplify, 'Simplify within, m');
    return {
      format: chosenFormat(),
      layers: chosenLayers(),
      tolerance: numberIn(tolerance, 'Tolerance, m') ?? USUAL_TOLERANCE,
      frame: frameField.hidden ? undefined : chosenFrame(),
      simplify: error === undefined ? undefined : { error },
      geo: projectionField.hidden ? undefined : { definition: projection.value.trim() || undefined, mode: places.mode },
    };
  };

  format.addEventListener('change', showFormat);
  layers.addEventListener('change', (): void => void (ticked = { ...ticked, [format.value]: chosenLayers() }));
  for (const control of [format, layers, frame]) control.addEventListener('change', report);
  for (const control of [tolerance, simplify, projection]) control.addEventListener('input', report);
  showFormat();
  const elements = [
    field(t('Format'), format),
    layers,
    field(t('Tolerance, m'), tolerance),
    simplifyField,
    frameField,
    projectionField,
    carlaNote,
  ];
  return { elements, read, showGeoMode };
}
