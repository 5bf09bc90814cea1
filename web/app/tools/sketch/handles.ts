// Shows the control points as buttons over the map, so that a finger, a mouse and the keyboard all work on them.
import type { LanewayViewer } from 'laneway/element';
import type { Place, Terrain } from 'laneway/terrain';
import { create, withAttributes } from '../../shell/dom.ts';
import { t } from './chinese.ts';
import { type Edit, isEnd, joinedTo, type Roads, rounded, type Spot, spotsOf } from './edits.ts';
import './sketch.css';

export type HandleHooks = {
  onPress: (spot: Spot) => void;
  onDragStart: () => void;
  /** `isFirst` is true for the first move of a drag, and for every step by key. */
  onMove: (spots: Spot[], to: Place, isFirst: boolean) => void;
};
type Client = { clientX: number; clientY: number };

/** A press becomes a drag once it has moved this far. A finger slips further than a mouse. */
const DRAG_PIXELS = { mouse: 4, finger: 10 };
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
  /** Each crossing has its number beside it, as in the card. */
  readonly #labels: HTMLElement[] = [];
  readonly #closing: AbortController = new AbortController();
  #terrain?: Terrain;
  #roads: Roads = [];
  #crossings: Place[] = [];
  /** It is set while a point is dragged. Aborting it stops the drag. */
  #dragging?: AbortController;
  readonly #resizing: ResizeObserver = new ResizeObserver((): void => this.#place());

  constructor(viewer: LanewayViewer, hooks: HandleHooks) {
    this.#viewer = viewer;
    this.#hooks = hooks;
    this.#element.appendChild(document.createElementNS(SVG, 'svg')).append(this.#polygon);
    viewer.after(this.#element);
    document.body.classList.add('sketching');
    viewer.addEventListener('camerachange', (): void => this.#place(), this.#closing);
    // On a phone, the map also changes its size with the card.
    this.#resizing.observe(viewer);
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
    const { top, right, bottom, left } = this.#viewer.getBoundingClientRect();
    this.#element.style.clipPath = `inset(${top}px calc(100% - ${right}px) calc(100% - ${bottom}px) ${left}px)`;
    const places = this.#roads.map((points) => points.map((point) => this.#clientOf(point)));
    for (const [i, place] of places.flat().entries()) {
      this.#buttons[i].hidden = !place;
      if (place) this.#buttons[i].style.transform = `translate(${place.clientX}px, ${place.clientY}px)`;
    }
    for (const [i, crossing] of this.#crossings.entries()) {
      const place = this.#clientOf(crossing);
      this.#labels[i].hidden = !place;
      if (place) this.#labels[i].style.transform = `translate(${place.clientX}px, ${place.clientY}px)`;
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

  /** Buttons overlap where points are close, so a press is for the nearest point. Of joined ends it is for `own`. */
  #nearest(own: Spot, at: Client): Spot {
    const pixelsTo = ({ road, index }: Spot): number => {
      const client = this.#clientOf(this.#roads[road][index]);
      return client ? pixelsBetween(client, at) : Infinity;
    };
    return spotsOf(this.#roads).reduce((best, spot) => (pixelsTo(spot) < pixelsTo(best) ? spot : best), own);
  }

  #drag(button: HTMLElement, spot: Spot, start: PointerEvent, onDrag: () => void): void {
    const moving = joinedTo(this.#roads, spot);
    const centre = this.#clientOf(this.#roads[spot.road][spot.index]) ?? start;
    const slack = start.pointerType === 'mouse' ? DRAG_PIXELS.mouse : DRAG_PIXELS.finger;
    const released = new AbortController();
    const drag = new AbortController();
    const isStopped = (): boolean => drag.signal.aborted || this.#closing.signal.aborted;
    let latest: Client | undefined;
    let isBusy = false;
    let isFirst = true;
    // Finding the ground under the pointer takes time, so one search runs at a time, always for the latest position.
    const follow = async (): Promise<void> => {
      for (isBusy = true; latest && !isStopped();) {
        const at = latest;
        latest = undefined;
        const to =
          this.#snapped(moving, at) ?? (await this.#viewer.pointAt(at.clientX, at.clientY).catch((): null => null));
        if (!to || isStopped()) continue;
        this.#hooks.onMove(moving, rounded(to), isFirst);
        isFirst = false;
      }
      isBusy = false;
    };
    const onMove = (event: PointerEvent): void => {
      if (isStopped() || (this.#dragging !== drag && pixelsBetween(event, start) < slack)) return;
      if (this.#dragging !== drag) this.#hooks.onDragStart();
      this.#dragging = drag;
      onDrag();
      // The point keeps its distance from the pointer, so that it does not jump under a finger.
      latest = {
        clientX: centre.clientX + event.clientX - start.clientX,
        clientY: centre.clientY + event.clientY - start.clientY,
      };
      if (!isBusy) void follow();
    };
    const onRelease = (): void => {
      released.abort();
      this.#dragging = undefined;
    };
    button.setPointerCapture(start.pointerId);
    button.addEventListener('lostpointercapture', onRelease, released);
    button.addEventListener('pointermove', onMove, released);
  }

  /** Stops the drag that is under way, and says whether there was one. */
  stopDrag(): boolean {
    const drag = this.#dragging;
    this.#dragging = undefined;
    drag?.abort();
    return !!drag;
  }

  #createButton(place: number): HTMLButtonElement {
    const button = create('button');
    const spot = (): Spot => spotsOf(this.#roads)[place];
    let wasDragged = false;
    button.addEventListener('pointerdown', (event): void => {
      wasDragged = false;
      if (event.isPrimary && !event.button)
        this.#drag(button, this.#nearest(spot(), event), event, (): void => void (wasDragged = true));
    });
    button.addEventListener('click', (event): void => {
      // A click by keyboard has a `detail` of 0, and is never the end of a drag.
      if (!event.detail) this.#hooks.onPress(spot());
      else if (!wasDragged) this.#hooks.onPress(this.#nearest(spot(), event));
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

  show(terrain: Terrain, { roads, selected }: Edit, crossings: Place[]): void {
    const spots = spotsOf(roads);
    this.#terrain = terrain;
    this.#roads = roads;
    this.#crossings = crossings;
    for (const label of this.#labels.splice(crossings.length)) label.remove();
    for (let i = this.#labels.length; i < crossings.length; i++)
      this.#labels.push(
        this.#element.appendChild(withAttributes(create('span', String(i + 1)), { 'aria-hidden': 'true' })),
      );
    for (const button of this.#buttons.splice(spots.length)) button.remove();
    for (const [i, spot] of spots.entries()) {
      withAttributes((this.#buttons[i] ??= this.#createButton(i)), {
        'aria-label': t('Road {}, point {}', spot.road + 1, spot.index + 1),
        'aria-pressed': String(spot.road === selected?.road && spot.index === selected.index),
        class: isEnd(roads, spot) ? 'end' : '',
      });
    }
    this.#place();
  }

  dispose(): void {
    this.#closing.abort();
    this.#resizing.disconnect();
    this.#element.remove();
    document.body.classList.remove('sketching');
  }
}
