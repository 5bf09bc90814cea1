// The layers panel and the theme's button. They show the viewer's attributes, so a link that sets those sets the controls too.
import type { LanewayViewer } from 'laneway/element';
import { laneLegend, type Theme } from 'laneway/three';
import { find, swatch } from '../dom.ts';
import { isPhrase, onLanguage, t } from '../language.ts';
import { roadTexture } from '../links/embedded.ts';

export function setUpLayers(viewer: LanewayViewer): void {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const theme = (): Theme =>
    viewer.theme === 'dark' || (viewer.theme === 'auto' && prefersDark.matches) ? 'dark' : 'light';
  const box = (id: string): HTMLInputElement => find(`#${id}`, HTMLInputElement);
  const layers = [...document.querySelectorAll<HTMLInputElement>('#layers input[name]')];
  const view = find('#view', HTMLSelectElement);
  const arrows = find('#layers [name=arrows]', HTMLInputElement);
  /** Until the user chooses, arrows come and go with the view, as they do by default. */
  let hasChosenArrows = false;
  const show = (): void => {
    document.documentElement.dataset.theme = theme();
    for (const layer of layers) layer.checked = viewer.layers.split(' ').includes(layer.name);
    arrows.checked &&= viewer.view === 'free' || viewer.hasAttribute('layers');
    box('by-type').checked = viewer.laneColors === 'types';
    box('temporary').checked = viewer.laneLayer === 'temporary';
    find('#temporary-choice', HTMLElement).hidden =
      !box('temporary').checked && !viewer.map?.diagnostics.some(({ code }) => code === 'temporary-layer');
    view.value = viewer.view;
    const entries = laneLegend(theme(), viewer.laneColors).map(({ label, color }) =>
      swatch(color, isPhrase(label) ? t(label) : label),
    );
    find('#legend', HTMLElement).replaceChildren(...entries);
  };
  find('#layers', HTMLElement).addEventListener('change', ({ target }): void => {
    hasChosenArrows ||= target === arrows;
    if (target === view && !hasChosenArrows) arrows.checked = view.value === 'free';
    viewer.laneColors = box('by-type').checked ? 'types' : 'natural';
    viewer.laneLayer = box('temporary').checked ? 'temporary' : 'permanent';
    viewer.stats = box('stats').checked;
    viewer.roadTexture = box('texture').checked ? roadTexture.url : '';
    viewer.layers = layers.flatMap(({ name, checked }) => (checked ? [name] : [])).join(' ');
    if (view.value) viewer.view = view.value;
    if (!hasChosenArrows && viewer.layers === (viewer.view === 'free' ? 'marks arrows objects' : 'marks objects'))
      viewer.removeAttribute('layers');
  });
  find('#theme', HTMLElement).addEventListener(
    'click',
    (): void => void (viewer.theme = theme() === 'dark' ? 'light' : 'dark'),
  );
  new MutationObserver(show).observe(viewer, { attributes: true });
  prefersDark.addEventListener('change', show);
  viewer.addEventListener('load', show);
  onLanguage(show);
  show();
}
