// The actors' labels, at a constant size over all else, in one draw call. Where two would overlap, one gives way.
import { BufferAttribute, BufferGeometry, type Camera, Color, DoubleSide, Matrix4, Mesh, ShaderMaterial } from 'three';
import fragmentShader from '../../../../shaders/late/label.frag.glsl';
import vertexShader from '../../../../shaders/late/label.vert.glsl';
import type { LayerLook } from '../../brand-types.ts';
import type { LateHost } from '../../late-parts.ts';
import { lookOf } from '../look.ts';
import type { Labelled } from './fleet.ts';
import { type Caption, LABEL_HEIGHT, LabelAtlas } from './label-atlas.ts';
import { TONES } from './model.ts';
import type { Entry } from './roster.ts';

const MAX_LABELS = 64;
/** Only this many of the nearest are tried, which bounds the work in a crowd. */
const MAX_TRIED = 400;
const RENDER_ORDER = 1000;
/** A label's tip is this many CSS pixels above its actor. */
const GAP = 3;
/** On a colour of more luminance than this, dark text stands out more than white. */
const BRIGHT = 0.25;

/** x and y are the tip's place in CSS pixels, from the bottom left. */
type Placed = { entry: Entry; x: number; y: number; width: number };

export class Labels {
  readonly #host: LateHost;
  readonly #atlas: LabelAtlas = new LabelAtlas();
  readonly #corners: BufferAttribute = new BufferAttribute(new Float32Array(12 * MAX_LABELS), 3);
  readonly #uvs: BufferAttribute = new BufferAttribute(new Float32Array(8 * MAX_LABELS), 2);
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;
  #look?: LayerLook;

  constructor(host: LateHost) {
    this.#host = host;
    const quads = Array.from({ length: MAX_LABELS }, (_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
    this.#mesh = new Mesh(
      new BufferGeometry().setAttribute('position', this.#corners).setAttribute('uv', this.#uvs).setIndex(quads.flat()),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms: { picture: { value: null } },
        side: DoubleSide,
        forceSinglePass: true,
        transparent: true,
        depthTest: false,
        depthWrite: false,
      }),
    );
    // Without a program it is in no pick, and in no image of depth or lane ids.
    Object.assign(this.#mesh, { name: 'labels', frustumCulled: false, renderOrder: RENDER_ORDER, raycast(): void {} });
    host.placement.frame.add(this.#mesh);
  }

  /** A web font may still be on its way, so the labels are drawn again once it is here. */
  #followLook(): void {
    const look = lookOf(this.#host.style);
    if (look === this.#look) return;
    const { labelWeight, labelPixels, family } = (this.#look = look).font;
    const font = `${labelWeight} ${labelPixels}px ${family}`;
    const redraw = (faces: FontFace[]): void => {
      if (!faces.length || look !== this.#look) return;
      this.#atlas.setFont(font);
      this.#host.onChange();
    };
    this.#atlas.setFont(font);
    // If it fails to load, the next family in the list stays.
    globalThis.document?.fonts.load(font).then(redraw, (): void => {});
  }

  #captionOf({ actor, mark }: Entry): Caption {
    const { labels, vehicles } = lookOf(this.#host.style);
    const text = String(actor.label);
    if (!mark) return { text, color: labels.text, background: labels.background, border: labels.border };
    const color = TONES[mark] === 'warning' ? new Color(vehicles.warning) : this.#host.materials.uniforms.accent.value;
    const luminance = 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b;
    const background = color.getStyle();
    return { text, color: luminance > BRIGHT ? labels.darkText : labels.lightText, background, border: background };
  }

  /** Warnings have the first claim to a place, then other highlights, and then the nearest. */
  #place(labelled: Labelled[], camera: Camera, across: number, high: number): Placed[] {
    const toView = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, this.#host.placement.mapToScene());
    const nearest = camera.reversedDepth ? 0 : -1;
    // A camera on a street map bends the map, and so projects points itself.
    const toScreen = camera.userData.toScreen as
      | ((point: Labelled['top'], foot: number) => Labelled['top'])
      | undefined;
    const onScreen = labelled.filter(({ top, foot }) => {
      const { x, y, z } = toScreen?.(top, foot) ?? top.applyMatrix4(toView).applyMatrix4(camera.projectionMatrix);
      return Math.abs(x) <= 1 && Math.abs(y) <= 1 && z >= nearest && z <= 1;
    });
    // From above, a label stands beside its actor, which it would otherwise cover.
    const downwards = (toView.elements[10] / toView.getMaxScaleOnAxis()) ** 4;
    const placed: Placed[] = [];
    onScreen.sort((a, b) => b.entry.mark - a.entry.mark || a.pixel - b.pixel);
    for (const { entry, top, shown } of onScreen.slice(0, MAX_TRIED)) {
      const { text, width } = this.#atlas.fit(String(entry.actor.label));
      // It stays whole at the edges of the view.
      const x = Math.min(Math.max(((top.x + 1) * across) / 2, width / 2), across - width / 2);
      const y = Math.min(((top.y + 1) * high) / 2 + GAP + (downwards * shown) / 2, high - LABEL_HEIGHT);
      const isCovered = placed.some(
        (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < LABEL_HEIGHT - GAP,
      );
      if (text && !isCovered && placed.push({ entry, x, y, width }) === MAX_LABELS) break;
    }
    return placed;
  }

  /** It uses up the list, whose points it moves. */
  show(labelled: Labelled[], camera: Camera): void {
    const { x: pixelsHigh, y: ratio } = this.#host.materials.frame;
    const { elements } = camera.projectionMatrix;
    const high = pixelsHigh / ratio;
    const across = high * Math.abs(elements[5] / elements[0]);
    this.#followLook();
    const placed = this.#place(labelled, camera, across, high);
    // The spare cells keep the labels of other views, and those that come back soon.
    this.#atlas.reserve(Math.min(2 * placed.length, MAX_LABELS));
    // A label starts on a whole pixel, which keeps its text sharp.
    const snapped = (pixels: number): number => Math.round(pixels * ratio) / ratio;
    for (const [index, { entry, x, y }] of placed.entries()) {
      const { width, left, right, top, bottom } = this.#atlas.cellOf(this.#captionOf(entry));
      const [x0, x1] = [0, width].map((offset) => (2 * (snapped(x - width / 2) + offset)) / across - 1);
      const [y0, y1] = [0, LABEL_HEIGHT].map((offset) => (2 * (snapped(y) + offset)) / high - 1);
      this.#corners.set([x0, y0, 0, x1, y0, 0, x1, y1, 0, x0, y1, 0], 12 * index);
      this.#uvs.set([left, bottom, right, bottom, right, top, left, top], 8 * index);
    }
    this.#mesh.visible = this.#corners.needsUpdate = this.#uvs.needsUpdate = placed.length > 0;
    this.#mesh.geometry.setDrawRange(0, 6 * placed.length);
    this.#mesh.material.uniforms.picture.value = this.#atlas.texture;
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    for (const part of [this.#mesh.geometry, this.#mesh.material, this.#atlas]) part.dispose();
  }
}
