// Holds the map's georeference. proj4 is fetched only for a map that has one, and after that map is on screen.
import type { LanewayViewer } from 'laneway/element';
import type { GeoOptions, Georeference } from 'laneway/geo';
import { find } from './dom.ts';
import { messageOf } from './errors.ts';
import { t } from './language.ts';

/** CARLA's way needs the latitude of the map's origin. */
const fitsCarla = (geoReference?: string | null): boolean => !!geoReference?.includes('lat_0');

export class Places {
  /** It is null until it has loaded, and for a map that has no usable one. */
  georeference: Georeference | null = null;
  readonly #viewer: LanewayViewer;
  readonly #listeners: (() => void)[] = [];
  readonly #carla: HTMLInputElement = find('#carla', HTMLInputElement);

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
    const refresh = (): void => {
      this.georeference = null;
      this.#carla.checked = viewer.geoMode === 'carla';
      find('#geo-notes', HTMLElement).replaceChildren();
      find('#carla-choice', HTMLElement).hidden = !fitsCarla(viewer.map?.header.geoReference);
      // After two frames the first picture has been drawn. A failed fetch is reported when a tool asks for the georeference.
      if (viewer.map?.header.geoReference)
        requestAnimationFrame(() => requestAnimationFrame((): void => void this.load().catch((): void => {})));
    };
    viewer.addEventListener('load', refresh);
    this.#carla.addEventListener('change', (): void => {
      viewer.geoMode = this.mode;
    });
    // A link sets the attribute after its map has loaded.
    new MutationObserver(refresh).observe(viewer, { attributeFilter: ['geo-mode'] });
  }

  /** The listener is called whenever the georeference has been worked out. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** The way of converting to degrees that the user has chosen in the layers panel. The choice counts only while it is in sight. */
  get mode(): Required<GeoOptions>['mode'] {
    return this.#carla.checked && fitsCarla(this.#viewer.map?.header.geoReference) ? 'carla' : 'proj';
  }

  /** Gives the georeference, or the reason why there is none, in the user's language. */
  async load(): Promise<Georeference | string> {
    const { createGeoreference, explainGeoreference, showNotes } = await import('./georeference.ts');
    const { map } = this.#viewer;
    if (!map) return t('No map is open.');
    const options: GeoOptions = { mode: this.mode };
    const { reason, warnings } = explainGeoreference(map, options);
    showNotes(reason ? [reason, ...warnings] : warnings);
    this.georeference = createGeoreference(map, options);
    for (const listener of this.#listeners) listener();
    return this.georeference ?? messageOf(reason ?? '');
  }
}
