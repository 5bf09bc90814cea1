// Downloads the map in a format for other tools. Several files come as one zip.
import { zipSync } from 'fflate';
import type { LanewayViewer } from 'laneway/element';
import {
  type ExportFormat,
  type ExportFrame,
  type ExportLayer,
  exportLayers,
  exportMap,
  type ExportOptions,
} from 'laneway/export';
import { messageOf } from '../../core/errors.ts';
import { create, download, find, tickBox } from '../dom.ts';
import { field, form, numberInput, row, selectOf, statusLine, textButton } from '../fields.ts';
import type { Opener } from '../opening.ts';
import type { Tool } from '../tool-card.ts';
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

export function exportTool(viewer: LanewayViewer, opener: Opener): Tool {
  const format = selectOf({
    glb: 'GLB',
    obj: 'OBJ',
    recast: t('OBJ for Recast'),
    ply: 'PLY',
    geojson: 'GeoJSON',
    '3dtiles': '3D Tiles',
  } satisfies Record<ExportFormat, string>);
  const frame = selectOf({ '': t('Usual'), map: t('z up'), 'y-up': t('y up'), unreal: 'Unreal' });
  const [tolerance, error] = [numberInput(0.01), numberInput(undefined)];
  const projection = Object.assign(create('input'), { placeholder: t("The file's own") });
  const [layers, status, closing] = [row(), statusLine(), new AbortController()];
  const [frameField, errorField, projectionField] = [
    field(t('Axes'), frame),
    field(t('Simplify within, m'), error),
    field(t('Projection'), projection),
  ];

  const showFormat = (): void => {
    const { all, usual } = exportLayers(format.value as ExportFormat);
    layers.replaceChildren(
      ...all.map((name) => create('label', Object.assign(tickBox(usual.includes(name)), { name }), t(LAYERS[name]))),
    );
    projectionField.hidden = !['geojson', '3dtiles'].includes(format.value);
    frameField.hidden = !projectionField.hidden || format.value === 'recast';
    errorField.hidden = format.value === 'geojson';
  };
  const chosen = (): ExportOptions => ({
    format: format.value as ExportFormat,
    name: opener.fileName,
    layers: [...layers.querySelectorAll('input')].flatMap(({ name, checked }) => (checked ? [name] : [])),
    tolerance: tolerance.valueAsNumber,
    frame: frameField.hidden || !frame.value ? undefined : (frame.value as ExportFrame),
    simplify: error.value ? { error: error.valueAsNumber } : undefined,
    geo: {
      definition: projection.value.trim() || undefined,
      mode: find('#carla', HTMLInputElement).checked ? 'carla' : 'proj',
    },
    signal: closing.signal,
    onProgress: ({ loaded, total = 1 }): void =>
      void (status.textContent = t('Exporting… {}%', Math.floor((100 * loaded) / total))),
  });
  const save = async (): Promise<string> => {
    if (!viewer.map) return t('No map is open.');
    const options = chosen();
    const { files, origin, warnings } = await exportMap(viewer.map, options);
    const zipped = (): Uint8Array<ArrayBuffer> =>
      zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 0 });
    const { name, bytes } = files.length > 1 ? { name: `${options.name}.zip`, bytes: zipped() } : files[0];
    download(new Blob([bytes]), name);
    const shift =
      origin && (origin.x || origin.y) ? [t('Its origin is at {}, {} in the map.', origin.x, origin.y)] : [];
    return [t('Saved {} MB.', (bytes.length / 1e6).toFixed(2)), ...shift, ...warnings].join(' ');
  };
  const button = textButton(
    t('Download'),
    (): void => {
      button.disabled = true;
      void save()
        .catch(messageOf)
        .then((message): void => {
          status.textContent = message;
          button.disabled = false;
        });
    },
    'primary',
  );

  format.addEventListener('change', showFormat);
  showFormat();
  return {
    title: t('Export'),
    body: form(
      field(t('Format'), format),
      layers,
      field(t('Tolerance, m'), tolerance),
      errorField,
      frameField,
      projectionField,
      row(button),
      status,
    ),
    close: (): void => closing.abort(),
  };
}
