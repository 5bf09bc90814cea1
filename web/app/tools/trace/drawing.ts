// Draws a matched trace and its vehicle on the map.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { MapLayer, Marker, Overlay } from 'laneway/three';
import { TIME_SLACK } from '../../shell/timeline/playhead.ts';
import { indexAt, type Sample, stretchesOf } from './samples.ts';

const RAW_LINE = { color: '#e69f00', width: 0.1, minPixels: 2 };
const MATCHED_LINE = { width: 1.2, minPixels: 6, opacity: 0.8, chevrons: true };
const VEHICLE = { size: 3.4, minPixels: 26 };
/**
 * The first view spans the trace, or at least `minSpan` metres, from `distance` times that span. It counts on no more of
 * a wide window than `maxAspect` times its height, since cards cover the rest.
 */
const OVERVIEW = { minSpan: 30, distance: 1.8, maxAspect: 1.2, tilt: 0.4 };

const flat = (points: Point[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

function rangeOf(values: number[]): { middle: number; size: number } {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return { middle: (low + high) / 2, size: high - low };
}

export class Drawing {
  readonly samples: Sample[];
  readonly #lines: Overlay[];
  readonly #vehicle: Marker;

  /** At least one of the samples must be matched. */
  constructor(layer: MapLayer, samples: Sample[]) {
    const centres = samples.flatMap(({ match }) => match?.centre ?? []);
    this.samples = samples;
    this.#lines = [
      layer.addLine(flat(samples), RAW_LINE),
      ...stretchesOf(centres).map((stretch) => layer.addLine(flat(stretch), MATCHED_LINE)),
    ];
    this.#vehicle = layer.addMarker(samples[0], VEHICLE);
  }

  /** Puts the vehicle where it was at a time. */
  showMoment(time: number): void {
    const sample = this.samples[indexAt(this.samples, time + TIME_SLACK)];
    this.#vehicle.moveTo(sample.match?.centre ?? sample);
  }

  flyToWhole(viewer: LanewayViewer): void {
    const matches = this.samples.flatMap(({ match }) => match ?? []);
    const x = rangeOf(matches.map((match) => match.x));
    const y = rangeOf(matches.map((match) => match.y));
    const aspect = Math.min(viewer.clientWidth / viewer.clientHeight || 1, OVERVIEW.maxAspect);
    viewer.flyTo({
      target: { x: x.middle, y: y.middle, z: matches[0].z },
      distance: OVERVIEW.distance * Math.max(x.size / aspect, y.size, OVERVIEW.minSpan),
      tilt: OVERVIEW.tilt,
    });
  }

  remove(): void {
    for (const overlay of [...this.#lines, this.#vehicle]) overlay.remove();
  }
}
