// The edits that need no selection: new signals and objects, the georeference, and cropping.
import type { Point } from 'laneway';
import type { MapDocument, NewAttributes, Placement } from 'laneway/document';
import type { Overlay } from 'laneway/three';
import { create, withAttributes } from '../../shell/dom.ts';
import { row, selectOf, textButton } from '../../shell/kit/fields.ts';
import { type Bench, numberField, type Part, RANGE_LINE, rounded } from './bench.ts';
import { type Phrase, t } from './chinese.ts';
import { editAndSelect } from './placed-form.ts';

/** The signs have the German codes, as the standard's own catalogue does. Sizes are in metres. */
const SIGN = { country: 'DE', subtype: '-1', zOffset: 2, width: 0.6, height: 0.6 };
const SIGNALS = {
  'Stop sign': { ...SIGN, type: '206' },
  'Give way sign': { ...SIGN, type: '205' },
  'Speed limit sign': { ...SIGN, type: '274', value: 50, unit: 'km/h' },
  'Traffic light': { ...SIGN, type: '1000001', dynamic: 'yes', width: 0.3, height: 0.9 },
} satisfies Partial<Record<Phrase, NewAttributes>>;
const OBJECTS = {
  Pole: { type: 'pole', radius: 0.06, height: 3 },
  Tree: { type: 'tree', radius: 2, height: 7 },
  Barrier: { type: 'barrier', length: 4, width: 0.4, height: 0.8 },
  Obstacle: { type: 'obstacle', length: 1, width: 1, height: 1 },
  Building: { type: 'building', length: 12, width: 8, height: 8 },
} satisfies Partial<Record<Phrase, NewAttributes>>;

type Adder = (document: MapDocument, place: Placement, attributes: NewAttributes) => string;

function addingRow(
  bench: Bench,
  kinds: Record<string, NewAttributes>,
  texts: [Phrase, Phrase],
  add: Adder,
): HTMLElement {
  const options = Object.fromEntries(Object.keys(kinds).map((name) => [name, t(name as Phrase)]));
  const kind = selectOf(options);
  const button = textButton(t(texts[1]), (): void =>
    bench.pick(t('Click its place on the map.'), ({ point }) => {
      if (!point) return false;
      const { x, y } = point;
      editAndSelect(bench, t('It is added.'), (document) => add(document, { x, y }, kinds[kind.value]));
      return true;
    }),
  );
  return Object.assign(row(create('label', t(texts[0]), kind), button), { className: 'row setting' });
}

function georeferencePart({ edit, shell }: Bench): Part {
  const input = withAttributes(create('textarea'), { 'aria-label': t('Georeference'), spellcheck: 'false', rows: '2' });
  input.placeholder = '+proj=tmerc +lat_0=49 +lon_0=8 +ellps=WGS84';
  const set = textButton(t('Set georeference'), (): void => {
    const definition = input.value.trim();
    edit(t(definition ? 'The georeference is set.' : 'The georeference is removed.'), (document): void =>
      document.setGeoreference(definition || null),
    );
  });
  let shown: string | undefined;
  return {
    element: Object.assign(row(input, set), { className: 'row setting' }),
    draw(): void {
      // What the user is typing stays through other edits.
      const definition = shell.viewer.map?.header.geoReference ?? '';
      if (definition !== shown) input.value = shown = definition;
    },
    erase(): void {},
  };
}

function cropPart({ edit, pick, shell }: Bench): Part {
  const fields = ['x₁', 'y₁', 'x₂', 'y₂'].map((name) => numberField(name));
  let outline: Overlay | undefined;
  /** The outline is drawn at this height. */
  let z: number | undefined;
  const erase = (): void => {
    outline?.remove();
    outline = undefined;
  };
  const draw = (): void => {
    const { map, layer } = shell.requireMap();
    const [x1, y1, x2, y2] = fields.map(({ input }) => input.valueAsNumber);
    const height = z ?? map.bounds.min.z;
    const points = [x1, y1, height, x2, y1, height, x2, y2, height, x1, y2, height, x1, y1, height];
    erase();
    if (points.every(Number.isFinite)) outline = layer.addLine(points, RANGE_LINE);
  };
  const setBox = (values: number[]): void => {
    for (const [i, { input }] of fields.entries()) input.value = values.length ? String(rounded(values[i])) : '';
    draw();
  };
  const pickCorner = (first?: Point): void =>
    pick(t(first ? 'Click the opposite corner.' : 'Click a corner of the box.'), ({ point }) => {
      if (!point) return false;
      z = Math.max(point.z, first?.z ?? -Infinity);
      if (first) setBox([first.x, first.y, point.x, point.y]);
      else pickCorner(point);
      return true;
    });
  const crop = (document: MapDocument): void => {
    const [x1, y1, x2, y2] = fields.map(({ read }) => read());
    const min = { x: Math.min(x1, x2), y: Math.min(y1, y2) };
    document.crop({ box: { min, max: { x: Math.max(x1, x2), y: Math.max(y1, y2) } } });
  };
  const corners = row(...fields.map(({ label }) => label));
  corners.addEventListener('input', draw);
  const buttons = row(
    textButton(t('Pick a box'), (): void => pickCorner()),
    textButton(t('Crop'), (): void =>
      edit(t('The roads that reach into the box are kept.'), crop, (): void => setBox([])),
    ),
  );
  return { element: create('div', corners, buttons), draw, erase };
}

export function mapForm(bench: Bench): Part {
  const parts = [georeferencePart(bench), cropPart(bench)];
  return {
    element: create(
      'div',
      addingRow(bench, SIGNALS, ['Signal', 'Add a signal'], (document, ...rest) => document.addSignal(...rest)),
      addingRow(bench, OBJECTS, ['Object', 'Add an object'], (document, ...rest) => document.addObject(...rest)),
      ...parts.map(({ element }) => element),
    ),
    draw(): void {
      for (const part of parts) part.draw();
    },
    erase(): void {
      for (const part of parts) part.erase();
    },
  };
}
