// The card that describes what is under the cursor, or else what is selected.
import type { LanewayViewer } from 'laneway/element';
import type { Feature } from 'laneway/three';
import { definitions, find } from '../dom.ts';
import { onLanguage, t } from '../language.ts';
import type { Places } from '../places.ts';

export function setUpInspector(viewer: LanewayViewer, places: Places, onError: (error: unknown) => void): void {
  const card = find('#inspector', HTMLElement);
  let hovered: Feature | null = null;
  /** The descriptions are fetched when the first thing is pointed at. */
  let descriptions: typeof import('./descriptions.ts') | undefined;
  const show = (): void => {
    const feature = hovered ?? viewer.selected;
    if (!descriptions) {
      const take = (loaded: typeof descriptions): void => {
        descriptions = loaded;
        show();
      };
      if (feature) import('./descriptions.ts').then(take, onError);
      return;
    }
    const { degreeRows, describe, linkRows } = descriptions;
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
  onLanguage(show);
  places.onChange(show);
  show();
}
