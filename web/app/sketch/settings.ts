// The editor's fields for the road and the terrain.
import { create } from '../dom.ts';
import { field, fileButton, numberInput, row, textButton } from '../fields.ts';
import { type Phrase, t } from './chinese.ts';
import { blankDrawing, type Drawing } from './document.ts';
import { keepFile, keptFile } from './kept-files.ts';
import { type Landscape, landscapeFromFile, landscapeOf } from './landscape.ts';
import { decodePicture } from './road-picture.ts';

export type SettingsHooks = {
  drawing: () => Drawing;
  /** Both show a failure, and then change nothing. */
  change: (make: () => Partial<Drawing> | Promise<Partial<Drawing>>) => void;
  changeLandscape: (make: () => Promise<Landscape>) => void;
};

const ROAD_FIELDS = [
  ['lanes', 'Lanes', 1, 16, 1],
  ['laneWidth', 'Lane width, m', 1, 10, 'any'],
  ['pavementWidth', 'Pavements, m', 0, 10, 'any'],
  ['tileLength', 'Texture length, m', 0.1, 1000, 'any'],
] as const;

export function settingsFields({ drawing, change, changeLandscape }: SettingsHooks): {
  elements: HTMLElement[];
  show: () => void;
} {
  const shows: (() => void)[] = [];
  /** `read` gives null to hide it. */
  const numberField = (
    label: Phrase,
    [min, max, step]: [number, number, number | 'any'],
    read: (from: Drawing) => number | undefined | null,
    write: (value: number) => void,
  ): HTMLElement => {
    const input = Object.assign(numberInput(0, step), {
      min: String(min),
      max: String(max),
      required: label !== 'Cell size, m',
    });
    const element = field(t(label), input);
    input.addEventListener('change', (): void => (input.reportValidity() ? write(input.valueAsNumber) : undefined));
    shows.push((): void => {
      element.hidden = read(drawing()) === null;
      input.value = String(read(drawing()) ?? '');
    });
    return element;
  };
  const hillField = (label: Phrase, name: 'seed' | 'relief', max: number): HTMLElement =>
    numberField(
      label,
      [0, max, 1],
      ({ terrain }) => (terrain.kind === 'hills' ? terrain[name] : null),
      (value): void => changeLandscape(() => landscapeOf({ ...drawing().terrain, [name]: value })),
    );
  const fileField = (label: Phrase, name: 'cellSize' | 'top'): HTMLElement =>
    numberField(
      label,
      [0.01, 10_000, 'any'],
      ({ terrain }) =>
        terrain.kind === 'file' && (name === 'cellSize' || /\.png$/i.test(terrain.name)) ? terrain[name] : null,
      (value): void =>
        changeLandscape(async () => {
          const { terrain } = drawing();
          const file = terrain.kind === 'file' && (await keptFile(terrain.key));
          if (!file) throw new Error(t('Open the height file again first.'));
          return landscapeFromFile(file, terrain.name, { ...terrain, [name]: value || undefined }, terrain.key);
        }),
    );
  const openHeights = (file: File): void => {
    const { terrain } = drawing();
    changeLandscape(() =>
      landscapeFromFile(file, file.name, terrain.kind === 'file' && terrain.name === file.name ? terrain : undefined),
    );
  };
  const openPicture = (file: File): void =>
    change(async () => {
      (await decodePicture(file)).close();
      return { texture: await keepFile(file) };
    });
  const road = create(
    'details',
    create('summary', t('Road')),
    ...ROAD_FIELDS.map(([name, label, min, max, step]) =>
      numberField(
        label,
        [min, max, step],
        (from) => from[name],
        (value): void => change(() => ({ [name]: value })),
      ),
    ),
    row(
      fileButton(t('Own texture'), openPicture, 'image/*'),
      textButton(t('Usual texture'), (): void => change(() => ({ texture: undefined }))),
    ),
  );
  const land = create(
    'details',
    create('summary', t('Terrain')),
    hillField('Seed', 'seed', 1e9),
    hillField('Height of the hills, m', 'relief', 1000),
    fileField('Cell size, m', 'cellSize'),
    fileField('Height of white, m', 'top'),
    row(
      fileButton(t('PNG or GeoTIFF'), openHeights, '.png,.tif,.tiff'),
      textButton(t('Hills'), (): void => changeLandscape(() => landscapeOf(blankDrawing().terrain))),
    ),
  );
  return { elements: [road, land], show: (): void => shows.forEach((show): void => show()) };
}
