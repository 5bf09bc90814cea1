// The fields that choose an export's format and options. Those that do not apply to the format are hidden.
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

const LAYERS: Record<ExportLayer, Phrase> = {
  lanes: 'Lanes',
  ground: 'Kerbs',
  marks: 'Road marks',
  objects: 'Objects',
  signals: 'Signals',
  crosswalks: 'Crosswalk areas',
  centerlines: 'Centre lines',
};
/** Meshes stay within this many metres of the exact surface, unless the user asks for another tolerance. */
const USUAL_TOLERANCE = 0.01;

export function optionFields(places: Places): { elements: HTMLElement[]; read: () => ExportOptions } {
  const format = selectOf({
    glb: 'GLB',
    obj: 'OBJ',
    recast: t('OBJ for Recast'),
    ply: 'PLY',
    geojson: 'GeoJSON',
    '3dtiles': '3D Tiles',
  } satisfies Record<ExportFormat, string>);
  const frame = selectOf({ '': t('Usual'), map: t('z up'), 'y-up': t('y up'), unreal: 'Unreal' });
  const tolerance = numberInput(USUAL_TOLERANCE);
  const error = numberInput(undefined);
  const projection = Object.assign(create('input'), { placeholder: t("The file's own") });
  const layers = row();
  const frameField = field(t('Axes'), frame);
  const errorField = field(t('Simplify within, m'), error);
  const projectionField = field(t('Projection'), projection);

  const showFormat = (): void => {
    const { all, usual } = exportLayers(format.value as ExportFormat);
    layers.replaceChildren(
      ...all.map((name) => create('label', Object.assign(tickBox(usual.includes(name)), { name }), t(LAYERS[name]))),
    );
    projectionField.hidden = !['geojson', '3dtiles'].includes(format.value);
    frameField.hidden = !projectionField.hidden || format.value === 'recast';
    errorField.hidden = format.value === 'geojson';
  };
  format.addEventListener('change', showFormat);
  showFormat();
  return {
    elements: [
      field(t('Format'), format),
      layers,
      field(t('Tolerance, m'), tolerance),
      errorField,
      frameField,
      projectionField,
    ],
    read: () => ({
      format: format.value as ExportFormat,
      layers: [...layers.querySelectorAll('input')].flatMap(({ name, checked }) => (checked ? [name] : [])),
      tolerance: tolerance.valueAsNumber,
      frame: frameField.hidden || !frame.value ? undefined : (frame.value as ExportFrame),
      simplify: error.value ? { error: error.valueAsNumber } : undefined,
      geo: { definition: projection.value.trim() || undefined, mode: places.mode },
    }),
  };
}
