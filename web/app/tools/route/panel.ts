// The route's card: its options, its directions, and the buttons that change it.
import type { ViewerEventDetails } from 'laneway/element';
import { checkbox, create } from '../../shell/dom.ts';
import { row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { describeRoute } from './directions.ts';
import { USUAL_CHOICES } from './plan.ts';
import type { Planner } from './planner.ts';
import { snap } from './snapping.ts';
import './route.css';

type EndName = 'start' | 'goal';

function promptOf({ plan, route, stranded }: Planner, moving: EndName | undefined): Phrase | undefined {
  if (moving) return `Click the new ${moving}.`;
  if (!plan.start) return 'Click the start.';
  if (stranded) return `There is no driving lane near the ${stranded} any more. Click a new one.`;
  if (!plan.goal) return 'Click the goal.';
  if (!route) return 'No route leads there. Click another goal, or move the start.';
  return plan.choices ? undefined : 'This route was made with other options. Any change works it out afresh.';
}

export function routePanel({ viewer }: Shell, planner: Planner): CardPanel {
  /** The user has asked to move this end with the next click. */
  let moving: EndName | undefined;
  let isFinger = false;
  const changes = checkbox(t('Change lanes'), true);
  const fastest = checkbox(t('Fastest'), false);
  const settings = row(changes.label, fastest.label);
  const status = statusLine();
  const directions = create('div');

  const act = (action: () => void, next?: EndName): void => {
    action();
    moving = next;
    render();
  };
  const toggleMoving = (end: EndName): void => {
    moving = moving === end ? undefined : end;
    render();
  };
  const movers = (['start', 'goal'] as const).map((end) => ({
    end,
    button: textButton(t(`Move ${end}`), (): void => toggleMoving(end)),
  }));
  const undo = textButton(t('Undo'), (): void => act((): void => planner.undo()));
  const clear = textButton(t('Clear'), (): void => act((): void => planner.change({ choices: planner.plan.choices })));
  const actions = create('div', ...movers.map(({ button }) => button), undo, clear);
  actions.className = 'row actions route-actions';

  const render = (): void => {
    const { plan, route } = planner;
    const { laneChanges, cost } = plan.choices ?? USUAL_CHOICES;
    const prompt = promptOf(planner, moving);
    Object.assign(changes.input, { checked: !!plan.choices && laneChanges, indeterminate: !plan.choices });
    Object.assign(fastest.input, { checked: cost === 'time', indeterminate: !plan.choices });
    status.textContent = prompt ? t(prompt) : '';
    directions.replaceChildren(...(route && viewer.map ? describeRoute(viewer, viewer.map, route) : []));
    for (const { end, button } of movers) {
      button.disabled = !plan[end];
      button.setAttribute('aria-pressed', String(moving === end));
    }
    undo.disabled = !planner.canUndo;
    clear.disabled = !plan.start;
    actions.hidden = !plan.start && !planner.canUndo;
  };
  const place = (click: ViewerEventDetails['mapclick']): void => {
    const end = viewer.map && snap(viewer, viewer.map, click, isFinger);
    const name = moving ?? planner.stranded ?? (planner.plan.start ? 'goal' : 'start');
    if (end) act((): void => planner.change({ ...planner.plan, [name]: end }));
    else status.textContent = t('There is no driving lane near that spot.');
  };
  const notePointer = ({ pointerType }: PointerEvent): void => void (isFinger = pointerType === 'touch');

  settings.addEventListener('change', (): void => {
    const laneChanges = changes.input.indeterminate ? USUAL_CHOICES.laneChanges : changes.input.checked;
    const cost = fastest.input.checked ? 'time' : 'distance';
    act((): void => planner.change({ ...planner.plan, choices: { laneChanges, cost } }), moving);
  });
  viewer.addEventListener('pointerdown', notePointer, { capture: true });
  render();
  return {
    title: t('Route'),
    body: create('div', settings, status, directions, actions),
    /** Once there is a route, a click selects as it does without the card, unless the user has asked to move an end. */
    get onClick(): CardPanel['onClick'] {
      return moving || !planner.route ? place : undefined;
    },
    onEscape(): boolean {
      const wasMoving = !!moving;
      moving = undefined;
      render();
      return wasMoving;
    },
    onReload: render,
    close: (): void => viewer.removeEventListener('pointerdown', notePointer, { capture: true }),
  };
}
