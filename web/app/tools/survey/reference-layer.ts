// Draws every reference line in the colours of its geometry records, with a dot where each starts, and names the roads in view.
import type { Point, RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { BufferGeometry, Color, Float32BufferAttribute, LineBasicMaterial, LineSegments } from 'three';
import { create, swatch } from '../../shell/dom.ts';
import { addOwned } from '../../shell/kit/drawing.ts';
import { linePoints, recordStretches, stationsBetween } from './road-line.ts';

/** These come from Okabe and Ito's palette, made lighter to stand out on asphalt. */
export const RECORD_COLORS: Record<string, string> = {
  line: '#56c8ff',
  arc: '#ffb000',
  spiral: '#2fe0a0',
  poly3: '#ff7a45',
  paramPoly3: '#ff8fd0',
};
/** Lines have a point every so many metres, or on a larger map, about this many points in all. */
const FINEST_STEP = 1;
const MAX_POINTS = 200_000;
const DOT = { color: '#1d232b', size: 0.4, minPixels: 3 };
/** A label keeps others out of a box of about this size around it, in pixels. */
const LABEL_CELL = { width: 72, height: 44 };
/** A road may be named at a place every so many metres. */
const LABEL_SPACING = 60;
/** Labels are placed once the camera has rested for this long. */
const REST_MS = 120;

type Anchor = Point & { text: string };

export class ReferenceLayer {
  isShown: boolean = false;
  readonly #viewer: LanewayViewer;
  /** The viewer shows its children over the map. */
  readonly #labels: HTMLElement = Object.assign(create('div'), { id: 'reference-labels' });
  #overlays: Overlay[] = [];
  #anchors: Anchor[] = [];

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onMove = (): void => {
      if (!this.isShown) return;
      for (const label of this.#labels.querySelectorAll('b')) label.remove();
      clearTimeout(timer);
      timer = setTimeout((): void => this.#label(), REST_MS);
    };
    viewer.addEventListener('camerachange', onMove);
    new ResizeObserver(onMove).observe(viewer);
  }

  /** Draws the map that is shown now, or removes the layer. */
  show(isShown: boolean): void {
    this.isShown = isShown;
    for (const overlay of this.#overlays.splice(0)) overlay.remove();
    this.#anchors = [];
    this.#labels.remove();
    if (!isShown || !this.#viewer.map) return;
    this.#draw(this.#viewer.map);
    this.#viewer.append(this.#labels);
    this.#label();
  }

  #draw(map: RoadMap): void {
    const { layer } = this.#viewer;
    const roads = map.roadIds.map((id) => map.road(id)).sort((a, b) => b.length - a.length);
    const step = Math.max(roads.reduce((sum, { length }) => sum + length, 0) / MAX_POINTS, FINEST_STEP);
    const origin = map.bounds.min;
    const offsets = [origin.x, origin.y, origin.z];
    const [positions, colors, starts]: number[][] = [[], [], []];
    for (const road of roads) {
      for (const { from, to, type } of recordStretches(road)) {
        const points = linePoints(map, road.id, stationsBetween(from, to, step));
        const color = new Color(RECORD_COLORS[type]).toArray();
        starts.push(...points.slice(0, 3));
        for (let at = 0; at + 3 < points.length; at += 3) {
          positions.push(...points.slice(at, at + 6).map((value, i) => value - offsets[i % 3]));
          colors.push(...color, ...color);
        }
      }
      const places = stationsBetween(0, road.length, LABEL_SPACING * step);
      // The middle comes first, so that it is chosen where it is in view.
      for (const s of [road.length / 2, ...places.slice(1, -1)])
        this.#anchors.push({ ...map.roadPoint({ road: road.id, s, t: 0 }), text: road.id });
    }
    const geometry = new BufferGeometry();
    geometry
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
    const lines = new LineSegments(
      geometry,
      new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
    );
    if (layer && starts.length) this.#overlays = [addOwned(layer, lines, origin), layer.addPoints(starts, DOT)];
  }

  /** Longer roads are named first, each once, and never beside another label. */
  #label(): void {
    const { left, top, width, height } = this.#viewer.getBoundingClientRect();
    const [taken, named] = [new Set<string>(), new Set<string>()];
    const labels: HTMLElement[] = [];
    for (const anchor of this.#anchors) {
      const spot = named.has(anchor.text) ? null : this.#viewer.toClient(anchor);
      const [x, y] = spot ? [spot.clientX - left, spot.clientY - top] : [-1, -1];
      const cellAt = (dx: number, dy: number): string =>
        `${Math.floor((2 * x) / LABEL_CELL.width) + dx} ${Math.floor((2 * y) / LABEL_CELL.height) + dy}`;
      if (x < 0 || y < 0 || x > width || y > height || taken.has(cellAt(0, 0))) continue;
      for (const dx of [-1, 0, 1]) for (const dy of [-1, 0, 1]) taken.add(cellAt(dx, dy));
      named.add(anchor.text);
      const label = create('b', anchor.text);
      Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
      labels.push(label);
    }
    const legend = create('p', ...Object.entries(RECORD_COLORS).map(([type, color]) => swatch(color, type)));
    this.#labels.replaceChildren(legend, ...labels);
  }
}
