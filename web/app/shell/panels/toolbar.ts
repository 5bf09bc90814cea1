// The toolbar's own buttons, which move the camera and open the panels beside it.
import type { LanewayViewer } from 'laneway/element';
import { find } from '../dom.ts';
import './toolbar.css';

/** Tilts are radians from straight down. A camera that is tilted by less than the first counts as a plan view. */
const MAX_PLAN_TILT = 0.05;
const PERSPECTIVE_TILT = 0.95;
/** With this heading, +y points up the screen. */
const PLAN_HEADING = Math.PI / 2;

/** One panel is open at a time. */
function setUpPanels(): void {
  const buttons = [...document.querySelectorAll('[aria-controls]')];
  const show = (chosen?: Element): void => {
    for (const button of buttons) {
      button.setAttribute('aria-expanded', String(button === chosen));
      find(`#${button.getAttribute('aria-controls')}`, HTMLElement).hidden = button !== chosen;
    }
    document.body.classList.toggle('has-panel', !!chosen);
  };
  for (const button of buttons)
    button.addEventListener('click', (): void =>
      show(button.getAttribute('aria-expanded') === 'true' ? undefined : button),
    );
}

export function setUpToolbar(viewer: LanewayViewer): void {
  find('#fit', HTMLElement).addEventListener('click', (): void => viewer.fit());
  find('#tilt', HTMLElement).addEventListener('click', (): void => {
    const view = viewer.getCamera();
    if (!view) return;
    const isPlan = view.tilt <= MAX_PLAN_TILT;
    viewer.flyTo(isPlan ? { ...view, tilt: PERSPECTIVE_TILT } : { ...view, tilt: 0, heading: PLAN_HEADING });
  });
  setUpPanels();
  find('nav', HTMLElement).classList.add('ready');
}

/** Fetches and sets up a panel's code when its button is first pressed. The panel stays empty until then. */
export function onFirstOpening(id: string, setUp: () => Promise<void>, onError: (error: unknown) => void): void {
  const panel = find(`#${id}`, HTMLElement);
  panel.style.visibility = 'hidden';
  const start = (): void => void setUp().then((): void => void (panel.style.visibility = ''), onError);
  find(`[aria-controls=${id}]`, HTMLElement).addEventListener('click', start, { once: true });
}
