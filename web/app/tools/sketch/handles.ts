// Shows the control points as buttons over the map, so that a finger, a mouse and the keyboard all work on them.
import type { LanewayViewer } from 'laneway/element';
import type { Place, Terrain } from 'laneway/terrain';
import { create, withAttributes } from '../../shell/dom.ts';
import { t } from './chinese.ts';
import { type Edit, isEnd, joinedTo, type Roads, rounded, type Spot, spotsOf } from './edits.ts';
import './sketch.css';

export type HandleHooks = {
  onPress: (spot: Spot) => void;
  /** `isFirst` is true for the first move of a drag, and for every step by key. */
  onMove: (spots: Spot[], to: Place, isFirst: boolean) => void;
};
type Client = { clientX: number; clientY: number };

/** A press becomes a drag once it has moved this far. */
const DRAG_PIXELS = 4;
/** A dragged end snaps to another within this distance. */
const SNAP_PIXELS = 16;
/** A road can be closed into a loop only if it has at least this many points. */
const MIN_LOOP_POINTS = 4;
/** An arrow key moves a point by a metre, as the camera sees it, or with Shift by this many. */
const LONG_STEP = 10;
const STEPS: Record<string, { right: number; ahead: number } | undefined> = {
  ArrowLeft: { right: -1, ahead: 0 },
  ArrowRight: { right: 1, ahead: 0 },
  ArrowUp: { right: 0, ahead: 1 },
  ArrowDown: { right: 0, ahead: -1 },
};
const SVG = 'http://www.w3.org/2000/svg';

const pixelsBetween = (a: Client, b: Client): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Handles {
  readonly #viewer: LanewayViewer;
  readonly #hooks: HandleHooks;
  readonly #element: HTMLElement = Object.assign(create('div'), { id: 'handles' });
  readonly #polygon: SVGPathElement = document.createElementNS(SVG, 'path');
  readonly #buttons: HTMLButtonElement[] = [];
  readonly #closing: AbortController = new AbortController();
  #terrain?: Terrain;
  #roads: Roads = [];

  constructor(viewer: LanewayViewer, hooks: HandleHooks) {
    this.#viewer = viewer;
    this.#hooks = hooks;
    this.#element.appendChild(document.createElementNS(SVG, 'svg')).append(this.#polygon);
    viewer.after(this.#element);
    document.body.classList.add('sketching');
    viewer.addEventListener('camerachange', (): void => this.#place(), this.#closing);
    addEventListener('resize', (): void => this.#place(), this.#closing);
  }

  #clientOf({ x, y }: Place): Client | null {
    const height = this.#terrain?.heightAt(x, y) ?? 0;
    return this.#viewer.toClient({
      x,
      y,
      z: Number.isNaN(height) ? (this.#viewer.getCamera()?.target.z ?? 0) : height,
    });
  }

  #place(): void {
    const places = this.#roads.map((points) => points.map((point) => this.#clientOf(point)));
    for (const [i, place] of places.flat().entries()) {
      this.#buttons[i].hidden = !place;
      if (place) this.#buttons[i].style.transform = `translate(${place.clientX}px, ${place.clientY}px)`;
    }
    const steps = places.flatMap((road) =>
      road.map((place, i) => (place ? `${road[i - 1] ? 'L' : 'M'}${place.clientX} ${place.clientY}` : '')),
    );
    this.#polygon.setAttribute('d', steps.join(''));
  }

  /** If a free end is dragged near another end, gives the place of that one. */
  #snapped(moving: Spot[], at: Client): Place | undefined {
    const roads = this.#roads;
    const [own] = moving;
    if (moving.length > 1 || !isEnd(roads, own)) return undefined;
    const isTarget = (spot: Spot): boolean =>
      isEnd(roads, spot) &&
      (spot.road !== own.road || (spot.index !== own.index && roads[own.road].length >= MIN_LOOP_POINTS));
    return spotsOf(roads)
      .filter(isTarget)
      .map(({ road, index }) => roads[road][index])
      .find((point) => pixelsBetween(this.#clientOf(point) ?? { clientX: NaN, clientY: NaN }, at) < SNAP_PIXELS);
  }

  #drag(button: HTMLElement, spot: Spot, start: PointerEvent, onDrag: () => void): void {
    const moving = joinedTo(this.#roads, spot);
    const done = new AbortController();
    let latest: PointerEvent | undefined;
    let isBusy = false;
    let isFirst = true;
    // Finding the ground under the pointer takes time, so one search runs at a time, always for the latest position.
    const follow = async (): Promise<void> => {
      for (isBusy = true; latest && !this.#closing.signal.aborted;) {
        const at = latest;
        latest = undefined;
        const to =
          this.#snapped(moving, at) ?? (await this.#viewer.pointAt(at.clientX, at.clientY).catch((): null => null));
        if (!to || this.#closing.signal.aborted) continue;
        this.#hooks.onMove(moving, rounded(to), isFirst);
        isFirst = false;
      }
      isBusy = false;
    };
    button.setPointerCapture(start.pointerId);
    button.addEventListener('lostpointercapture', (): void => done.abort(), done);
    button.addEventListener(
      'pointermove',
      (event): void => {
        if (isFirst && pixelsBetween(event, start) < DRAG_PIXELS) return;
        onDrag();
        latest = event;
        if (!isBusy) void follow();
      },
      done,
    );
  }

  #createButton(place: number): HTMLButtonElement {
    const button = create('button');
    const spot = (): Spot => spotsOf(this.#roads)[place];
    let wasDragged = false;
    button.addEventListener('pointerdown', (event): void => {
      wasDragged = false;
      if (event.isPrimary && !event.button) this.#drag(button, spot(), event, (): void => void (wasDragged = true));
    });
    button.addEventListener('click', ({ detail }): void => {
      // A click by keyboard has a `detail` of 0, and is never the end of a drag.
      if (!wasDragged || !detail) this.#hooks.onPress(spot());
    });
    button.addEventListener('keydown', (event): void => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const { road, index } = spot();
      const { x, y } = this.#roads[road][index];
      const metres = event.shiftKey ? LONG_STEP : 1;
      const heading = this.#viewer.getCamera()?.heading ?? 0;
      const cos = metres * Math.cos(heading);
      const sin = metres * Math.sin(heading);
      this.#hooks.onMove(
        joinedTo(this.#roads, spot()),
        rounded({ x: x + step.ahead * cos + step.right * sin, y: y + step.ahead * sin - step.right * cos }),
        true,
      );
    });
    return this.#element.appendChild(button);
  }

  show(terrain: Terrain, { roads, selected }: Edit): void {
    const spots = spotsOf(roads);
    this.#terrain = terrain;
    this.#roads = roads;
    for (const button of this.#buttons.splice(spots.length)) button.remove();
    for (const [i, spot] of spots.entries()) {
      withAttributes((this.#buttons[i] ??= this.#createButton(i)), {
        'aria-label': t('Road {}, point {}', spot.road + 1, spot.index + 1),
        'aria-pressed': String(spot.road === selected?.road && spot.index === selected.index),
        className: isEnd(roads, spot) ? 'end' : '',
      });
    }
    this.#place();
  }

  dispose(): void {
    this.#closing.abort();
    this.#element.remove();
    document.body.classList.remove('sketching');
  }
}
