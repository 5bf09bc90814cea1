// Click a start and a goal to see the route.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { checkbox, create } from '../../shell/dom.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { describeRoute } from './directions.ts';
import { bestRoute, type Choices, endsOf, lanesAt } from './finding.ts';

/** What to say while there is no route, by the number of ends that have been clicked. */
const PROMPTS: Phrase[] = [
  'Click the start.',
  'Click the goal.',
  'No route leads there. Click to choose another start.',
];
const START_MARKER = { size: 3 };
const GOAL_MARKER = { size: 3, color: '#d55e00' };

function routePanel(viewer: LanewayViewer): CardPanel {
  const result = create('div');
  const changes = checkbox(t('Change lanes'), true);
  const fastest = checkbox(t('Fastest'), false);
  const settings = Object.assign(create('div', changes.label, fastest.label), { className: 'row' });
  /** The start and then the goal. They are points and not lanes, so that they still mean something after a reload. */
  let clicks: Point[] = [];
  /** A route that was there already, as from a link, is shown as it is until a click or a reload. These are its ends. */
  const givenEnds = viewer.route ? endsOf(viewer.route) : [];
  let markers: Overlay[] = [];

  const say = (phrase: Phrase): void => result.replaceChildren(create('p', t(phrase)));
  const clear = (): void => {
    for (const marker of markers.splice(0)) marker.remove();
    viewer.setRoute(null);
  };
  const refresh = (): void => {
    const { map, layer } = viewer;
    if (!map || !layer) return say(PROMPTS[0]);
    const lanes = clicks.map((point) => lanesAt(map, point));
    if (lanes.some(({ length }) => !length)) {
      // A reload has taken the road from under an end. The clicks are kept, since the next one may bring it back.
      clear();
      return say('There is no driving lane near that spot.');
    }
    const choices: Choices = { laneChanges: changes.input.checked, cost: fastest.input.checked ? 'time' : 'distance' };
    const best = bestRoute(map, lanes[0] ?? [], lanes[1] ?? [], choices);
    for (const marker of markers) marker.remove();
    // The start's marker is an arrow along its lane. The goal's has no heading, and so is a dot.
    markers = (best?.ends ?? lanes.map(([nearest]) => nearest)).map((end, i) =>
      i === 0
        ? layer.addMarker(map.lanePoint(end), START_MARKER)
        : layer.addMarker({ ...map.lanePoint(end), heading: undefined }, GOAL_MARKER),
    );
    viewer.setRoute(best?.route ?? null);
    if (best) result.replaceChildren(...describeRoute(viewer, map, best.route));
    else say(PROMPTS[clicks.length]);
  };

  settings.addEventListener('change', (): void => {
    if (clicks.length) refresh();
  });
  if (viewer.map && viewer.route) result.replaceChildren(...describeRoute(viewer, viewer.map, viewer.route));
  else say(PROMPTS[0]);
  return {
    title: t('Route'),
    body: create('div', settings, result),
    onClick({ point }): void {
      const { map } = viewer;
      if (!map || !point || !lanesAt(map, point).length) return say('There is no driving lane near that spot.');
      const hasStart = clicks.length === 1 && lanesAt(map, clicks[0]).length > 0;
      clicks = hasStart ? [clicks[0], point] : [point];
      refresh();
    },
    onReload(): void {
      if (!clicks.length) clicks = givenEnds;
      if (clicks.length) refresh();
    },
    close: clear,
  };
}

export function createTool(shell: Shell): Tool {
  const open = (): void => shell.showCard(() => routePanel(shell.viewer));
  return {
    open,
    /** The viewer itself stores and restores the route. An error about the link, if the card shows one, must stay in sight. */
    restore(): void {
      if (shell.viewer.route && !shell.isCardOpen()) open();
    },
  };
}
