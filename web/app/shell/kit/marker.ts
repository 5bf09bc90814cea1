// Flies to a problem, and rings it.
import type { Diagnostic, Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { find } from '../dom.ts';
import './marker.css';

/** The camera looks at a problem from this many metres away, and this many radians from straight down. */
const CLOSE_UP = { distance: 60, tilt: 0.5 };

/** The ring stands in the middle of the screen, so it goes as soon as the view may move. */
function hide(): void {
  find('#marker', HTMLElement).hidden = true;
}

/** A problem without a position only takes the last ring away. */
export function flyToProblem(
  viewer: LanewayViewer,
  { severity, position }: { severity: Diagnostic['severity']; position?: Point },
): void {
  const marker = find('#marker', HTMLElement);
  marker.hidden = !position;
  marker.className = severity;
  for (const animation of marker.getAnimations()) animation.play();
  if (position) viewer.flyTo({ ...CLOSE_UP, target: position, heading: viewer.getCamera()?.heading });
  // The same listener is added only once.
  for (const name of ['load', 'pointerdown', 'wheel', 'keydown'])
    viewer.addEventListener(name, hide, { passive: true });
  find('nav', HTMLElement).addEventListener('click', hide);
}
