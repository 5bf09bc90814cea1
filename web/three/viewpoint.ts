// What a camera sees of the map, and how finely, in map coordinates.
import { type Box3, type Camera, Frustum, Matrix4, Vector3, Vector4, type WebGLRenderer } from 'three';

/** Of a road that rises towards the camera's line of sight. */
const MAX_SLOPE = 0.1;

const matrix = new Matrix4();
const toMap = new Matrix4();
const viewport = new Vector4();

/** `height` is in drawn pixels. Detail is chosen by CSS pixels, so that a dense screen costs no more draw calls. */
export type Canvas = { height: number; pixelRatio: number };

export class Viewpoint {
  /** The camera stands here, in map coordinates. */
  readonly eye: Vector3 = new Vector3();
  readonly #canvas: Canvas = { height: 1, pixelRatio: 1 };
  readonly #frustum: Frustum = new Frustum();
  /** Metres to a CSS pixel: at a distance of one metre, or everywhere for an orthographic camera. */
  #pixel: number = 0;
  #isPerspective: boolean = true;

  /** What the renderer is about to draw on. Valid until the next call. */
  measure(renderer: WebGLRenderer): Canvas {
    const target = renderer.getRenderTarget();
    this.#canvas.pixelRatio = target ? 1 : renderer.getPixelRatio();
    this.#canvas.height = target?.viewport.w ?? renderer.getViewport(viewport).w * this.#canvas.pixelRatio;
    return this.#canvas;
  }

  /** `mapToScene` is the layer's whole transform. */
  set({ height, pixelRatio }: Canvas, camera: Camera, mapToScene: Matrix4): void {
    camera.updateWorldMatrix(true, false);
    toMap.copy(mapToScene).invert();
    this.eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(toMap);
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(mapToScene);
    this.#frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
    const { elements } = camera.projectionMatrix;
    this.#isPerspective = elements[11] !== 0;
    this.#pixel = (2 * pixelRatio) / Math.abs(elements[5] * height);
    if (!this.#isPerspective) this.#pixel *= toMap.getMaxScaleOnAxis();
  }

  sees(box: Box3): boolean {
    return this.#frustum.intersectsBox(box);
  }

  /** The metres that a CSS pixel covers, at the box's nearest point. */
  pixelAt(box: Box3): number {
    return this.#isPerspective ? this.#pixel * box.distanceToPoint(this.eye) : this.#pixel;
  }

  /** The same for something flat on the road, which a grazing view shortens. */
  flatPixelAt(box: Box3): number {
    const distance = box.distanceToPoint(this.eye);
    if (!this.#isPerspective || !distance) return this.pixelAt(box);
    const height = Math.max(this.eye.z - box.min.z, 0) + MAX_SLOPE * distance;
    return this.#pixel * distance * Math.max(distance / height, 1);
  }
}
