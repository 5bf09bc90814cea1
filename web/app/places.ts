// The map's georeference. proj4 is fetched only for a map that has one, and after that map is on screen.
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { GeoOptions, Georeference } from 'laneway/geo';
import { create, find } from './dom.ts';
import { t } from './language.ts';

export class Places {
  /** Null until it has loaded, and where the map has none that is usable. */
  georeference: Georeference | null = null;
  readonly #viewer: LanewayViewer;
  readonly #carla: HTMLInputElement = find('#carla', HTMLInputElement);

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
    const refresh = (): void => {
      this.georeference = null;
      this.#carla.checked = viewer.geoMode === 'carla';
      find('#geo-notes', HTMLElement).replaceChildren();
      find('label:has(#carla)', HTMLElement).hidden = !viewer.map?.header.geoReference?.includes('lat_0');
      // Two frames on, the first picture has been drawn.
      if (viewer.map?.header.geoReference)
        requestAnimationFrame(() => requestAnimationFrame((): void => void this.load().catch((): void => {})));
    };
    viewer.addEventListener('load', refresh);
    this.#carla.addEventListener('change', (): void => {
      viewer.geoMode = this.#carla.checked ? 'carla' : 'proj';
      refresh();
    });
  }

  /** Gives the georeference, or the reason why there is none. */
  async load(): Promise<Georeference | string> {
    const { createGeoreference, explainGeoreference } = await import('laneway/geo');
    const map: RoadMap | null = this.#viewer.map;
    if (!map) return t('No map is open.');
    const options: GeoOptions = {
      mode: this.#carla.checked && map.header.geoReference?.includes('lat_0') ? 'carla' : 'proj',
    };
    const { reason, warnings } = explainGeoreference(map, options);
    find('#geo-notes', HTMLElement).replaceChildren(
      ...[...(reason ? [reason] : []), ...warnings].map((text) => create('li', t('Georeference: {}', text))),
    );
    this.georeference = createGeoreference(map, options);
    return this.georeference ?? reason ?? '';
  }
}
