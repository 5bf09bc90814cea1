// Names the map in the header and in the page's title.
import type { LanewayViewer } from 'laneway/element';
import type { Changes } from '../changes.ts';
import { find } from '../dom.ts';
import { counted, onLanguage } from '../language.ts';
import type { ShownMap } from '../maps/shown-map.ts';
import './header.css';

export function setUpHeader(viewer: LanewayViewer, shown: ShownMap, changes: Changes): void {
  const describe = (): void => {
    const { map } = viewer;
    if (!map) return;
    document.title = `${shown.name} · Laneway`;
    find('#map-name', HTMLElement).textContent = shown.name;
    const facts = [
      `OpenDRIVE ${map.header.version}`,
      counted(map.roadIds.length, 'road'),
      counted(map.junctionIds.length, 'junction'),
    ];
    find('#map-facts', HTMLElement).textContent = facts.join(' · ');
  };
  shown.onLoad(describe);
  onLanguage(describe);
  const mark = find('#unsaved', HTMLElement);
  changes.listen((): void => void mark.toggleAttribute('hidden', !shown.origin?.isUnsaved));
}
