// The viewer's camera: where it looks, how it answers the pointer and keys, and how it flies.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { checkedPoint, having, optional, positive } from '../core/arguments.ts';
import type { Point, RoadMap } from '../core/index.ts';
import type { Terrain } from '../terrain/types.ts';
import type { MapLayer } from '../three/index.ts';
import { turnBetween } from './follow.ts';
import type { CameraOptions } from './types.ts';

/** `heading` is the direction looked along. A `tilt` of 0 looks straight down. */
export type CameraView = { target: Point; distance: number; heading: number; tilt: number };

const FIELD_OF_VIEW = 40;
const MAX_TILT = 1.54;
const MIN_TILT = 1e-6; // straight down has no heading
const OPENING_TILT = 0.6;
const EYE_HEIGHT = 1;
const FLIGHT_MS = 600;
/** These are the controls' zoom speeds. At 1, the map follows a pinch exactly, and at 2 one on a touchpad. */
const ZOOM_SPEEDS = { touch: 1, touchpad: 2, mouse: 2.5 };

export function completeView(options: CameraOptions): CameraView {
  const { target, distance, heading, tilt } = having('options', options, 'target', 'an object with a target');
  positive('distance', distance);
  return {
    target: checkedPoint('target', target),
    distance,
    heading: optional('heading', heading, Math.PI / 2),
    tilt: optional('tilt', tilt, 0),
  };
}

function mixViews(from: CameraView, to: CameraView, share: number): CameraView {
  const turn = turnBetween(from.heading, to.heading);
  const distance = from.distance * (to.distance / from.distance) ** share;
  // Moving in step with the distance keeps the goal on screen while zooming in.
  const travelled =
    Math.abs(to.distance - from.distance) > 1 ? (distance - from.distance) / (to.distance - from.distance) : share;
  return {
    target: new Vector3().copy(from.target).lerp(to.target, travelled),
    distance,
    heading: from.heading + turn * share,
    tilt: MathUtils.lerp(from.tilt, to.tilt, share),
  };
}

export class CameraRig {
  readonly camera: PerspectiveCamera = new PerspectiveCamera(FIELD_OF_VIEW);
  ground?: Terrain;
  /** Whether the whole map is to be shown, but the canvas had no size to fit it to. */
  awaitsSize: boolean = false;
  readonly #canvas: HTMLCanvasElement;
  readonly #controls: MapControls;
  readonly #onChange: () => void;
  #shown?: { map: RoadMap; layer: MapLayer };
  #flight?: { from: CameraView; to: CameraView; start: number };

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.camera.position.set(0, 100, 1);
    this.#controls = Object.assign(new MapControls(this.camera, canvas), {
      zoomToCursor: true,
      maxPolarAngle: MAX_TILT,
      keyPanSpeed: 40,
      keyRotateSpeed: 10,
    });
    const chooseSpeed = ({ pointerType, ctrlKey }: Partial<PointerEvent>): void => {
      this.#controls.zoomSpeed = ZOOM_SPEEDS[pointerType === 'touch' ? 'touch' : ctrlKey ? 'touchpad' : 'mouse'];
    };
    for (const name of ['pointerdown', 'wheel'] as const)
      canvas.addEventListener(name, chooseSpeed, { capture: true, passive: true });
    this.#controls.listenToKeyEvents(canvas);
    this.#controls.addEventListener('change', onChange);
    this.#controls.addEventListener('start', (): void => {
      this.#flight = undefined;
      this.#seatTarget();
    });
    canvas.addEventListener('keydown', (event): void => {
      const factor = ({ '+': 0.7, '=': 0.7, '-': 1 / 0.7 } as Record<string, number | undefined>)[event.key];
      const view = this.view;
      if (!this.#controls.enabled || !view || event.ctrlKey || event.metaKey) return;
      if (event.key === 'Home') {
        event.preventDefault();
        this.fit();
      } else if (factor)
        this.jumpTo({ ...view, distance: MathUtils.clamp(view.distance * factor, 1, this.#controls.maxDistance) });
    });
  }

  show(shown: { map: RoadMap; layer: MapLayer } | undefined): void {
    this.#shown = shown;
    this.isTied = false;
    this.#flight = undefined;
  }

  get view(): CameraView | undefined {
    if (!this.#shown) return undefined;
    const { target } = this.#controls;
    return {
      target: this.#shown.layer.fromScene(target),
      distance: this.camera.position.distanceTo(target),
      heading: Math.PI - MathUtils.euclideanModulo(Math.PI / 2 - this.#controls.getAzimuthalAngle(), 2 * Math.PI),
      tilt: this.#controls.getPolarAngle(),
    };
  }

  /** Of the map, or of the ground where that is all there is. */
  get #bounds(): RoadMap['bounds'] | undefined {
    return (this.#shown?.map.laneCount ? undefined : this.ground?.bounds) ?? this.#shown?.map.bounds;
  }

  /** Takes two points of the scene, and gives where the line from one through the other meets the ground. */
  groundAlong(from: Vector3, through: Vector3): Point | null | undefined {
    const [start, end] = [from, through].map((point) => this.#shown?.layer.fromScene(point));
    return start && end && this.ground?.raycast(start, new Vector3().subVectors(end, start));
  }

  get #mapSize(): number {
    const bounds = this.#bounds;
    return bounds ? new Vector3().subVectors(bounds.max, bounds.min).length() : 0;
  }

  #place({ target, distance, heading, tilt }: CameraView): void {
    if (!this.#shown) return;
    const controls = this.#controls;
    controls.target.copy(this.#shown.layer.toScene(target));
    controls.minDistance = Math.min(1, distance);
    controls.maxDistance = Math.max(8 * this.#mapSize, 500, distance);
    controls.maxPolarAngle = Math.max(MAX_TILT, tilt);
    this.camera.position
      .setFromSphericalCoords(distance, Math.max(tilt, MIN_TILT), heading - Math.PI / 2)
      .add(controls.target);
    controls.update();
    this.#onChange();
  }

  jumpTo(view: CameraView): void {
    this.awaitsSize = false;
    this.#flight = undefined;
    this.#place(view);
  }

  flyTo(to: CameraView): void {
    const from = this.view;
    if (!from || matchMedia('(prefers-reduced-motion: reduce)').matches) return this.jumpTo(to);
    this.awaitsSize = false;
    this.#flight = { from, to, start: performance.now() };
    this.#onChange();
  }

  /** Flies to where the whole map is in view, from the present direction. */
  fit(): void {
    const { view } = this;
    if (!view || this.isTied) return;
    if (this.#hasSize) this.flyTo(this.fitted(view.heading, Math.min(view.tilt, OPENING_TILT)));
    else this.showAll();
  }

  get #hasSize(): boolean {
    return !!this.#canvas.clientWidth && !!this.#canvas.clientHeight;
  }

  /** Jumps to the view with which a map opens. */
  showAll(): void {
    this.jumpTo(this.fitted());
    this.awaitsSize = !this.#hasSize;
  }

  /** The view from which the whole map just fits. */
  fitted(heading: number = Math.PI / 2, tilt: number = OPENING_TILT): CameraView {
    const { min, max } = this.#bounds ?? { min: new Vector3(), max: new Vector3() };
    const target = new Vector3().addVectors(min, max).multiplyScalar(0.5);
    const back = new Vector3(-Math.cos(heading) * Math.sin(tilt), -Math.sin(heading) * Math.sin(tilt), Math.cos(tilt));
    const right = new Vector3(Math.sin(heading), -Math.cos(heading), 0);
    const up = new Vector3().crossVectors(back, right);
    const slope = 0.92 * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    let distance = 10;
    for (let corner = 0; corner < 8; corner++) {
      const offset = new Vector3(
        (corner & 1 ? max : min).x,
        (corner & 2 ? max : min).y,
        (corner & 4 ? max : min).z,
      ).sub(target);
      const reach = Math.max(Math.abs(offset.dot(right)) / this.camera.aspect, Math.abs(offset.dot(up)));
      distance = Math.max(distance, offset.dot(back) + reach / slope);
    }
    return { target, distance, heading, tilt };
  }

  /** Slides the point that the camera turns about along the line of sight, to the ground or the road's height there. */
  #seatTarget(): void {
    const view = this.view;
    if (!this.#shown || !view || this.isTied) return;
    const { map } = this.#shown;
    const lane = map.locate(view.target, { maxDistance: this.ground ? 0 : Math.min(view.distance, 300) });
    const seat = lane
      ? map.lanePoint({ ...lane, offset: 0 })
      : this.groundAlong(this.camera.position, this.#controls.target);
    if (!seat) return;
    const drop = view.target.z - seat.z;
    const distance = view.distance + drop / Math.cos(view.tilt);
    if (Math.abs(drop) < 0.3 || distance < Math.max(view.distance / 3, 1) || distance > 3 * view.distance) return;
    this.#controls.target.lerp(this.camera.position, 1 - distance / view.distance);
  }

  /** Call it before each frame. */
  advance(): void {
    const flight = this.#flight;
    if (flight) {
      const share = (performance.now() - flight.start) / FLIGHT_MS;
      if (share >= 1) this.jumpTo(flight.to);
      else this.#place(mixViews(flight.from, flight.to, MathUtils.smootherstep(share, 0, 1)));
    }
    const eye = this.ground && this.#shown?.layer.fromScene(this.camera.position);
    const depth = eye && this.ground ? this.ground.heightAt(eye.x, eye.y) - eye.z : NaN;
    if (!(depth > 0)) return;
    // From below, the ground cannot be seen.
    this.camera.position.y += depth + EYE_HEIGHT;
    this.#controls.update();
  }

  /** Gives this view to `camera`, which may be the rig's own. Returns the distance at which things have faded out. */
  aim(camera: PerspectiveCamera, aspect: number): number {
    const distance = this.camera.position.distanceTo(this.#controls.target);
    camera.position.copy(this.camera.position);
    camera.quaternion.copy(this.camera.quaternion);
    camera.fov = FIELD_OF_VIEW;
    camera.aspect = aspect;
    camera.near = distance / 60;
    camera.far = 10 * distance + 900;
    camera.updateProjectionMatrix();
    return camera.far;
  }

  get isFlying(): boolean {
    return !!this.#flight;
  }

  /** While it is tied to the ego, the user can only zoom. */
  get isTied(): boolean {
    return !this.#controls.enablePan;
  }
  set isTied(isTied: boolean) {
    this.#controls.enablePan = this.#controls.enableRotate = this.#controls.zoomToCursor = !isTied;
  }

  set isEnabled(isEnabled: boolean) {
    this.#controls.enabled = isEnabled;
  }

  dispose(): void {
    this.#controls.dispose();
  }
}
