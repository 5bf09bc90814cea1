// Finds a road, junction, signal or coordinate, and flies there.
import type { Overlay } from 'laneway/three';
import { create, withAttributes } from '../../shell/dom.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { coordinateEntries, entriesOf, type Entry, matching } from './entries.ts';
import './search.css';

const MAX_RESULTS = 12;
const MARKER = { color: '#d55e00', size: 1 };
const KIND_NAMES: Record<Entry['kind'], Phrase> = {
  road: 'Road',
  junction: 'Junction',
  signal: 'Signal',
  place: 'Place',
  point: 'Point',
};

function searchPanel({ viewer, places }: Shell): CardPanel {
  const input = withAttributes(create('input'), {
    type: 'search',
    class: 'search-field',
    placeholder: t('Road, junction, signal, or x, y'),
    'aria-label': t('Search'),
  });
  const list = create('ol');
  let entries = entriesOf(viewer.map);
  let marker: Overlay | undefined;

  const itemFor = ({ kind, id, name, locate }: Entry): HTMLElement => {
    const button = create('button', create('span', `${t(KIND_NAMES[kind])} ${id}`), create('small', name));
    button.addEventListener('click', (): void => {
      const place = locate();
      if (!place) return;
      marker?.remove();
      marker = place.feature ? undefined : viewer.layer?.addMarker(place.target, MARKER);
      viewer.selected = place.feature ?? null;
      viewer.dispatchEvent(new CustomEvent('select', { detail: viewer.selected }));
      viewer.flyTo({ ...viewer.getCamera(), ...place });
    });
    return create('li', button);
  };
  const search = (): void => {
    const { map } = viewer;
    const query = input.value.trim();
    const found = map && query ? [...coordinateEntries(map, places, query), ...matching(entries, query)] : [];
    list.replaceChildren(
      ...(query && !found.length ? [create('li', t('Nothing matches.'))] : found.slice(0, MAX_RESULTS).map(itemFor)),
    );
  };

  input.addEventListener('input', search);
  input.addEventListener('keydown', ({ key }): void => {
    if (key === 'Enter') list.querySelector('button')?.click();
  });
  // The field can take the focus only once the shell has put it on the page.
  queueMicrotask((): void => input.focus());
  return {
    body: create('div', input, list),
    onReload(): void {
      marker = undefined; // It went with the old map's layer.
      entries = entriesOf(viewer.map);
      search();
      // A query in degrees can be answered only when the new map's georeference has loaded.
      if (viewer.map?.header.geoReference) places.load().then(search, (): void => {});
    },
    close: (): void => marker?.remove(),
  };
}

export function createTool(shell: Shell): Tool {
  return { open: (): void => shell.showCard(() => searchPanel(shell)) };
}
