// The late part for road users: their models, lamps and labels, and the light on objects that the user adds.
import type { Camera, WebGLRenderer } from 'three';
import type { LayerLook } from '../../brand-types.ts';
import type { LateHost, LatePart } from '../../late-parts.ts';
import { lookOf } from '../look.ts';
import { BodyColors } from './body-colors.ts';
import { Fleet } from './fleet.ts';
import { Labels } from './labels.ts';
import { FLASH_MS } from './lamps.ts';
import { ObjectLight } from './object-light.ts';
import { Shading } from './shading.ts';

/** At low quality, these are the finest levels of the actors and of the ego. */
const LOW_LEVELS = [2, 1];

class Vehicles implements LatePart {
  readonly #host: LateHost;
  readonly #shading: Shading;
  /** These are the actors, and the ego. */
  readonly #fleets: Fleet[];
  readonly #light: ObjectLight;
  readonly #bodies: BodyColors;
  #labels?: Labels;
  #look?: LayerLook;
  #nextFlash?: ReturnType<typeof setTimeout>;

  constructor(host: LateHost) {
    this.#host = host;
    this.#shading = new Shading(host.materials);
    this.#fleets = [host.actors, host.ego.actors].map((actors) => new Fleet(actors, host, this.#shading));
    this.#light = new ObjectLight(host);
    this.#bodies = new BodyColors(host);
    this.onStyle();
  }

  get #isLow(): boolean {
    return (this.#host.style as { quality?: string }).quality === 'low';
  }

  update(_: WebGLRenderer, camera: Camera): void {
    const { style, materials, onChange } = this.#host;
    const now = performance.now();
    const isLow = this.#isLow;
    const isNight = style.theme === 'dark';
    const isFlashOn = now % (2 * FLASH_MS) < FLASH_MS;
    this.#bodies.update();
    for (const [index, fleet] of this.#fleets.entries()) {
      const finest = isLow ? LOW_LEVELS[index] : 0;
      fleet.update({ share: materials.frame.z, isNight, isFlashOn, finest, hasBeams: isNight && !isLow }, camera);
    }
    const labelled = this.#fleets.flatMap((fleet) => fleet.labelled);
    if (labelled.length && typeof OffscreenCanvas === 'function') this.#labels ??= new Labels(this.#host);
    this.#labels?.show(labelled, camera);
    this.#light.update();
    // One frame is asked for when the lamps next change. Only that frame can ask for another.
    if (this.#fleets.some(({ isFlashing }) => isFlashing))
      this.#nextFlash ??= setTimeout(
        (): void => {
          this.#nextFlash = undefined;
          onChange();
        },
        Math.ceil(FLASH_MS - (now % FLASH_MS)) + 1,
      );
  }

  onStyle(): void {
    const look = lookOf(this.#host.style);
    this.#shading.setQuality(this.#isLow);
    this.#shading.setLook(look);
    if (look !== this.#look) this.#light.dispose();
    this.#look = look;
  }

  dispose(): void {
    clearTimeout(this.#nextFlash);
    for (const part of [...this.#fleets, this.#labels, this.#light]) part?.dispose();
  }
}

export function createVehicles(host: LateHost): LatePart {
  return new Vehicles(host);
}
