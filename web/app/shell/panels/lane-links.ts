// Colours the selected lane's predecessors and successors, and on request every dead end and unreachable lane.
import type { LanewayViewer } from 'laneway/element';
import { find, swatch } from '../dom.ts';
import { counted, onLanguage, t } from '../language.ts';

/** These come from Okabe and Ito's palette, which people with colour blindness can tell apart. */
export const LINK_COLORS = { predecessor: '#e69f00', successor: '#009e73', deadEnd: '#d55e00', unreachable: '#cc79a7' };

export function setUpLaneLinks(viewer: LanewayViewer): void {
  const toggle = find('#connectivity', HTMLInputElement);
  let faults: [number, string][] = [];

  const paint = (): void => {
    const lane = viewer.selected?.type === 'lane' ? viewer.map?.lane(viewer.selected.key) : undefined;
    const governed = viewer.selected?.type === 'signal' ? viewer.selected.signal.lanes : [];
    const tinted = (keys: number[] | undefined, color: string): [number, string][] =>
      keys?.map((key) => [key, color]) ?? [];
    viewer.layer?.setLaneTints([
      ...faults,
      ...tinted(lane?.predecessors, LINK_COLORS.predecessor),
      ...tinted(lane?.successors ?? governed, LINK_COLORS.successor),
    ]);
  };
  const survey = (): void => {
    const { deadEnds = [], unreachable = [] } = (toggle.checked && viewer.map?.connectivity()) || {};
    faults = [
      ...unreachable.map((key): [number, string] => [key, LINK_COLORS.unreachable]),
      ...deadEnds.map((key): [number, string] => [key, LINK_COLORS.deadEnd]),
    ];
    const legend = find('#connectivity-legend', HTMLElement);
    legend.hidden = !toggle.checked;
    legend.replaceChildren(
      swatch(LINK_COLORS.deadEnd, counted(deadEnds.length, 'dead end')),
      swatch(LINK_COLORS.unreachable, t('{} unreachable', unreachable.length.toLocaleString('en'))),
    );
    paint();
  };
  toggle.addEventListener('change', survey);
  viewer.addEventListener('load', survey);
  onLanguage(survey);
  viewer.addEventListener('select', paint);
  survey();
}
