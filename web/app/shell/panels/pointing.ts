// Fetches the inspector and the colours of lane links when the first thing is pointed at.
import type { LanewayViewer } from 'laneway/element';
import type { Feature } from 'laneway/three';
import { find } from '../dom.ts';
import type { Places } from '../places.ts';

/** Gives a function that fetches them at once. */
export function setUpPointing(
  viewer: LanewayViewer,
  places: Places,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let hovered: Feature | null = null;
  let fetching: Promise<void> | undefined;
  const fetchParts = (): Promise<void> =>
    (fetching ??= import('./inspector.ts').then(
      ({ setUpInspector }): void => setUpInspector(viewer, places, hovered),
      (error: unknown): void => {
        fetching = undefined; // The next use tries again.
        onError(error);
      },
    ));
  for (const name of ['hover', 'select'] as const) {
    viewer.addEventListener(name, ({ detail }): void => {
      hovered = detail;
      if (detail) void fetchParts();
    });
  }
  find('#connectivity', HTMLElement).addEventListener('change', (): void => void fetchParts());
  return fetchParts;
}
