// The control points, as buttons over the map: so a finger, a mouse and the keyboard all work on them.
import type { LanewayViewer } from 'laneway/element';
import type { Place, Terrain } from 'laneway/terrain';
import { create } from '../dom.ts';
import { t } from './chinese.ts';
import { type Edit, isEnd, joinedTo, type Roads, rounded, type Spot, spotsOf } from './edits.ts';
import './sketch.css';

export type HandleHooks = {
  onPress: (spot: Spot) => void;
  /** `isFirst` begins a drag, or is a step by key. */
  onMove: (spots: Spot[], to: Place, isFirst: boolean) => void;
};
type Client = { clientX: number; clientY: number };

const [DRAG_PIXELS, SNAP_PIXELS] = [4, 16];
const STEPS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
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
      if (place) this.#buttons[i].style.translate = `${place.clientX}px ${place.clientY}px`;
    }
    const steps = places.flatMap((road) =>
      road.map((place, i) => (place ? `${road[i - 1] ? 'L' : 'M'}${place.clientX} ${place.clientY}` : '')),
    );
    this.#polygon.setAttribute('d', steps.join(''));
  }

  /** A free end snaps to another. */
  #snapped(moving: Spot[], at: Client): Place | undefined {
    const [roads, [own]] = [this.#roads, moving];
    if (moving.length > 1 || !isEnd(roads, own)) return undefined;
    const isTarget = (spot: Spot): boolean =>
      isEnd(roads, spot) && (spot.road !== own.road || (spot.index !== own.index && roads[own.road].length > 3));
    return spotsOf(roads)
      .filter(isTarget)
      .map(({ road, index }) => roads[road][index])
      .find((point) => pixelsBetween(this.#clientOf(point) ?? { clientX: NaN, clientY: NaN }, at) < SNAP_PIXELS);
  }

  #drag(button: HTMLElement, spot: Spot, start: PointerEvent, onDrag: () => void): void {
    const [moving, done] = [joinedTo(this.#roads, spot), new AbortController()];
    let [latest, isBusy, isFirst]: [PointerEvent | undefined, boolean, boolean] = [undefined, false, true];
    // One at a time, always for the latest position.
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
    const [button, spot] = [create('button'), (): Spot => spotsOf(this.#roads)[place]];
    let wasDragged = false;
    button.addEventListener('pointerdown', (event): void => {
      wasDragged = false;
      if (event.isPrimary && !event.button) this.#drag(button, spot(), event, (): void => void (wasDragged = true));
    });
    button.addEventListener('click', ({ detail }): void => {
      if (!wasDragged || !detail) this.#hooks.onPress(spot());
    });
    button.addEventListener('keydown', (event): void => {
      const [step, { road, index }] = [STEPS[event.key], spot()];
      if (!step) return;
      event.preventDefault();
      const [{ x, y }, metres, heading] = [
        this.#roads[road][index],
        event.shiftKey ? 10 : 1,
        this.#viewer.getCamera()?.heading ?? 0,
      ];
      const [cos, sin] = [metres * Math.cos(heading), metres * Math.sin(heading)];
      this.#hooks.onMove(
        joinedTo(this.#roads, spot()),
        rounded({ x: x + step[1] * cos + step[0] * sin, y: y + step[1] * sin - step[0] * cos }),
        true,
      );
    });
    return this.#element.appendChild(button);
  }

  show(terrain: Terrain, { roads, selected }: Edit): void {
    const spots = spotsOf(roads);
    [this.#terrain, this.#roads] = [terrain, roads];
    for (const button of this.#buttons.splice(spots.length)) button.remove();
    for (const [i, spot] of spots.entries()) {
      Object.assign((this.#buttons[i] ??= this.#createButton(i)), {
        ariaLabel: t('Road {}, point {}', spot.road + 1, spot.index + 1),
        ariaPressed: String(spot.road === selected?.road && spot.index === selected.index),
        className: isEnd(roads, spot) ? 'end' : '',
      });
    }
    this.#place();
  }

  dispose(): void {
    this.#closing.abort();
    this.#element.remove();
  }
}
