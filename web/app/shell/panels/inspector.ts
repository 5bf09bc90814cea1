// The card that describes what is under the cursor, or else what is selected.
import type { LanewayViewer } from 'laneway/element';
import type { Feature } from 'laneway/three';
import { definitions, find } from '../dom.ts';
import { onLanguage, t } from '../language.ts';
import type { Places } from '../places.ts';
import { degreeRows, describe, linkRows } from './descriptions.ts';
import { setUpLaneLinks } from './lane-links.ts';
import './inspector.css';

/** `first` is what the cursor is over by now. */
export function setUpInspector(viewer: LanewayViewer, places: Places, first: Feature | null): void {
  const card = find('#inspector', HTMLElement);
  let hovered = first;
  const show = (): void => {
    const feature = hovered ?? viewer.selected;
    card.hidden = !feature;
    // While it follows the cursor, the cursor must be able to pass under it.
    card.classList.toggle('pinned', Boolean(viewer.selected));
    if (!feature || !viewer.map) return;
    const { title, rows } = describe(viewer.map, feature);
    find('#inspector summary', HTMLElement).textContent = title;
    const links =
      feature.type === 'lane' && feature.key === viewer.selected?.key ? linkRows(viewer.map, feature.key) : {};
    find('#inspector dl', HTMLElement).replaceChildren(
      ...definitions({ ...rows, ...degreeRows(places, feature), ...links }, t),
    );
  };
  for (const name of ['hover', 'select'] as const) {
    viewer.addEventListener(name, ({ detail }): void => {
      hovered = detail;
      show();
    });
  }
  setUpLaneLinks(viewer);
  onLanguage(show);
  places.onChange(show);
  show();
}
