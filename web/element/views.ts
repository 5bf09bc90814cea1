// The views on the canvas: their panes, and their cameras, which all move in step.
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import type { MapLayer } from '../three/index.ts';
import type { CameraRig } from './camera-rig.ts';
import { createPart } from './dom.ts';
import { Follower, type Subject } from './follow.ts';
import type { ViewName } from './types.ts';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** As shares of the canvas, from its top left. */
export type Pane = { name: ViewName; camera: ViewCamera; x: number; y: number; width: number; height: number };

/** The free camera has this distance while it rides with the ego. The element keeps it, so it outlasts a canvas. */
export type Zoom = { distance: number };

const MAIN_SHARE = 0.64;
/** The free camera's distance at which the others have their usual size. */
export const USUAL_DISTANCE = 60;
/** A longer pause between frames is the viewer standing still, not a slow frame. */
const MAX_FRAME_SECONDS = 0.5;

export function createCamera(name: ViewName): ViewCamera {
  return name === 'top' ? new OrthographicCamera() : new PerspectiveCamera();
}

export class Views {
  /** The frames round the panes. */
  readonly element: HTMLElement = Object.assign(document.createElement('div'), { className: 'panes' });
  panes: Pane[] = [];
  readonly #rig: CameraRig;
  readonly #chosen: Zoom;
  readonly #follower: Follower = new Follower();
  readonly #calm: MediaQueryList = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #at: Vector3 = new Vector3();
  #layout: string = '';
  #subject?: Subject;
  #zoom: number = 1;
  #isCatchingUp: boolean = false;
  #lastTime: number = 0;

  constructor(rig: CameraRig, chosen: Zoom) {
    this.#chosen = chosen;
    this.#rig = rig;
  }

  /** The first view is the largest. The others stand beside it, or under it on a tall canvas. */
  arrange(view: string, isTall: boolean): void {
    if (this.#layout === `${view} ${isTall}`) return;
    this.#layout = `${view} ${isTall}`;
    const names = view.split(' ') as ViewName[];
    const others = names.length - 1;
    this.panes = names.map((name, i): Pane => {
      const [along, length, across, breadth] = i
        ? [MAIN_SHARE, 1 - MAIN_SHARE, (i - 1) / others, 1 / others]
        : [0, others ? MAIN_SHARE : 1, 0, 1];
      const camera = name === 'free' ? this.#rig.camera : createCamera(name);
      return isTall
        ? { name, camera, x: across, y: along, width: breadth, height: length }
        : { name, camera, x: along, y: across, width: length, height: breadth };
    });
    const frames = this.panes.slice(1).map(({ x, y, width, height }) => {
      const frame = createPart('div', 'pane');
      frame.style.inset = [y, 1 - x - width, 1 - y - height, x].map((share) => `${100 * share}%`).join(' ');
      return frame;
    });
    this.element.replaceChildren(...frames);
    // What lies over the largest pane reads its size from these.
    this.element.parentElement?.style.setProperty('--main-width', `${100 * this.panes[0].width}%`);
    this.element.parentElement?.style.setProperty('--main-height', `${100 * this.panes[0].height}%`);
  }

  get #hasFreePane(): boolean {
    for (const { name } of this.panes) if (name === 'free') return true;
    return false;
  }

  /** With an ego and no free pane, the free camera rides along, and only its distance is the user's: the zoom. */
  tie(ego: Subject | undefined): void {
    const isTied = !!ego && !this.#hasFreePane;
    const view = this.#rig.view;
    if (view && this.#rig.isTied) this.keepZoom(view.distance);
    if (view && ego && isTied) {
      const { distance } = this.#chosen;
      const hasMoved = view.distance !== distance || Math.hypot(view.target.x - ego.x, view.target.y - ego.y) > 1e-6;
      if (hasMoved) this.#rig.jumpTo({ target: ego, distance, heading: ego.heading, tilt: 0.9 });
    }
    this.#rig.isTied = isTied && !!view;
  }

  /** A distance that is set for following views outlasts the ego's coming and going. */
  keepZoom(distance: number): void {
    if (!this.#hasFreePane) this.#chosen.distance = distance;
  }

  /** Call it before each frame. Gives whether the cameras need another. */
  advance(layer: MapLayer, ego: Subject | undefined, now: number): boolean {
    this.#rig.advance();
    if (this.panes.length === 1 && this.#hasFreePane && !this.#rig.isTied) {
      this.#subject = undefined;
      return false;
    }
    return this.#follow(layer, ego, now);
  }

  #follow(layer: MapLayer, ego: Subject | undefined, now: number): boolean {
    this.tie(ego);
    const view = this.#rig.view;
    if (!view) return false;
    const subject = ego ?? { ...view.target, heading: view.heading, grade: 0, speed: 0, isVehicle: false };
    const jumps = !ego || !this.#subject?.isVehicle || this.#calm.matches;
    const seconds = this.#isCatchingUp ? Math.min((now - this.#lastTime) / 1000, MAX_FRAME_SECONDS) : 1 / 60;
    this.#isCatchingUp = this.#follower.advance(subject, jumps ? Infinity : seconds);
    this.#lastTime = now;
    this.#subject = subject;
    this.#zoom = ego && this.#hasFreePane ? 1 : view.distance / USUAL_DISTANCE;
    this.#at.copy(layer.toScene(subject));
    return this.#isCatchingUp;
  }

  /** Makes sure that `aim` can serve a view that has no pane. */
  catchUp(layer: MapLayer, ego: Subject | undefined): void {
    if (!this.#subject) this.#follow(layer, ego, performance.now());
  }

  /** Gives the distance at which things have faded out. */
  aim(name: ViewName, camera: ViewCamera, aspect: number): number {
    if (name === 'free' || !this.#subject)
      return camera instanceof PerspectiveCamera ? this.#rig.aim(camera, aspect) : Infinity;
    return this.#follower.aim(name, camera, aspect, this.#subject, this.#at, this.#zoom);
  }
}
