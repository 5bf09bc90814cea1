// Downloads the map in a format for other tools. Several files come as one zip.
import { zipSync } from 'fflate';
import type { RoadMap } from 'laneway';
import { exportMap, type ExportOptions } from 'laneway/export';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { form, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import { showNotice } from '../../shell/notice.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { readChoices, writeChoices } from './choices.ts';
import { type OptionFields, optionFields, withLabel } from './options.ts';

const BYTES_PER_MB = 1e6;

/** Exports and downloads the map, and gives a report for the user. */
async function save(map: RoadMap, options: ExportOptions): Promise<string> {
  const { files, origin, warnings } = await exportMap(map, options);
  if (options.signal?.aborted) throw new DOMException('The export was cancelled.', 'AbortError');
  const zipped = (): Uint8Array<ArrayBuffer> =>
    zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 0 });
  const { name, bytes } = files.length > 1 ? { name: `${options.name}.zip`, bytes: zipped() } : files[0];
  download(new Blob([bytes]), name);
  const shift = origin && (origin.x || origin.y) ? [t('Its origin is at {}, {} in the map.', origin.x, origin.y)] : [];
  return [t('Saved {} MB.', (bytes.length / BYTES_PER_MB).toFixed(2)), ...shift, ...warnings.map(messageOf)].join(' ');
}

function exportPanel(shell: Shell, fields: OptionFields, note: string): CardPanel {
  const status = Object.assign(statusLine(), { textContent: note });
  const button = textButton(t('Download'), (): void => void start(), 'primary');
  let running: AbortController | undefined;

  const finish = (message: string): void => {
    running = undefined;
    status.textContent = message;
    button.disabled = false;
  };
  const start = async (): Promise<void> => {
    const { signal } = (running = new AbortController());
    const onProgress: ExportOptions['onProgress'] = ({ loaded, total = 1 }): void => {
      if (!signal.aborted) status.textContent = t('Exporting… {}%', Math.floor((100 * loaded) / total));
    };
    button.disabled = true;
    try {
      finish(await save(shell.requireMap().map, { ...fields.read(), name: shell.shown.fileName, signal, onProgress }));
    } catch (error) {
      if (!signal.aborted) finish(withLabel(messageOf(error)));
    }
  };
  return {
    body: form(...fields.elements, Object.assign(row(button, status), { className: 'row actions' })),
    /** The options stay. An export that is under way, and the report of the last one, belong to the old map. */
    onReload(): void {
      running?.abort();
      finish(running ? t('The map was reloaded, which stopped the export.') : '');
    },
    close(): void {
      if (running) showNotice(t('Closing the card stopped the export.'));
      running?.abort();
    },
  };
}

export function createTool(shell: Shell): Tool {
  let fields: OptionFields | undefined;
  const makePanel = (): CardPanel => {
    const { choices, isNewer } = readChoices(shell);
    fields = optionFields(shell.places, choices, (changed): void => writeChoices(shell, changed));
    return exportPanel(
      shell,
      fields,
      isNewer ? t('A newer Laneway kept your options, so these are the usual ones.') : '',
    );
  };
  shell.places.onChange((): void => fields?.showGeoMode());
  return { open: (): void => shell.showCard(makePanel) };
}
