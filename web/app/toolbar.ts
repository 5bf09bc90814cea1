// The buttons beside the map, and the layers panel.
import type { LanewayViewer } from 'laneway/element';
import { laneLegend, type Theme } from 'laneway/three';
import { find, swatch } from './dom.ts';

const PERSPECTIVE_TILT = 0.95;

function setUpPanels(): void {
  const buttons = [...document.querySelectorAll('nav [aria-controls]')];
  for (const clicked of buttons) {
    clicked.addEventListener('click', (): void => {
      for (const button of buttons) {
        const opens = button === clicked && button.ariaExpanded !== 'true';
        button.ariaExpanded = String(opens);
        find(`#${button.getAttribute('aria-controls')}`, HTMLElement).hidden = !opens;
      }
    });
  }
}

function setUpStyle(viewer: LanewayViewer): void {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const theme = (): Theme =>
    viewer.theme === 'dark' || (viewer.theme === 'auto' && prefersDark.matches) ? 'dark' : 'light';
  const apply = (): void => {
    document.documentElement.style.colorScheme = theme();
    viewer.laneColors = find('#by-type', HTMLInputElement).checked ? 'types' : 'natural';
    viewer.stats = find('#stats', HTMLInputElement).checked;
    viewer.hide = [...document.querySelectorAll<HTMLInputElement>('#layers [name]:not(:checked)')]
      .map(({ name }) => name)
      .join(' ');
    const entries = laneLegend(theme(), viewer.laneColors).map(({ label, color }) => swatch(color, label));
    find('#legend', HTMLElement).replaceChildren(...entries);
  };
  find('#theme', HTMLElement).addEventListener('click', (): void => {
    viewer.theme = theme() === 'dark' ? 'light' : 'dark';
    apply();
  });
  find('#layers', HTMLElement).addEventListener('change', apply);
  prefersDark.addEventListener('change', apply);
  apply();
}

function setUpTemporaryLanes(viewer: LanewayViewer): void {
  const box = find('#temporary', HTMLInputElement);
  box.addEventListener('change', (): void => void (viewer.laneLayer = box.checked ? 'temporary' : 'permanent'));
  viewer.addEventListener('load', ({ detail: map }): void => {
    find('label:has(#temporary)', HTMLElement).hidden =
      !box.checked && !map.diagnostics.some(({ code }) => code === 'temporary-layer');
  });
}

export function setUpToolbar(viewer: LanewayViewer): void {
  find('#fit', HTMLElement).addEventListener('click', (): void => viewer.fit());
  find('#tilt', HTMLElement).addEventListener('click', (): void => {
    const view = viewer.getCamera();
    if (view)
      viewer.flyTo(view.tilt > 0.05 ? { ...view, tilt: 0, heading: Math.PI / 2 } : { ...view, tilt: PERSPECTIVE_TILT });
  });
  setUpPanels();
  setUpStyle(viewer);
  setUpTemporaryLanes(viewer);
}
