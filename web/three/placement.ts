// Where the layer stands in its scene: between map coordinates and the scene's.
import { type Camera, Group, Matrix4, Ray, Vector3 } from 'three';
import { checkedPoint, finite, invalidArgument } from '../core/arguments.ts';
import type { Point } from '../core/index.ts';

export class Placement {
  /** Its own space is map coordinates less the origin. */
  readonly frame: Group = new Group();
  readonly origin: Vector3;
  readonly #matrix: Matrix4 = new Matrix4();
  readonly #shift: Matrix4 = new Matrix4();

  constructor(up: 'y' | 'z', origin: Point) {
    if (up !== 'y' && up !== 'z') throw invalidArgument('up', '"y" or "z"', up);
    const { x, y, z } = checkedPoint('origin', origin);
    this.origin = new Vector3(x, y, z);
    this.#shift.makeTranslation(-x, -y, -z);
    this.frame.matrixAutoUpdate = false;
    if (up === 'y') this.frame.matrix.set(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
    this.frame.matrixWorldNeedsUpdate = true;
  }

  /** Valid until the next call on this. */
  mapToScene(): Matrix4 {
    this.frame.updateWorldMatrix(true, false);
    return this.#matrix.multiplyMatrices(this.frame.matrixWorld, this.#shift);
  }

  #sceneToFrame(): Matrix4 {
    this.frame.updateWorldMatrix(true, false);
    return this.#matrix.copy(this.frame.matrixWorld).invert();
  }

  toScene(point: Point): Vector3 {
    this.frame.updateWorldMatrix(true, false);
    return new Vector3().subVectors(checkedPoint('point', point), this.origin).applyMatrix4(this.frame.matrixWorld);
  }

  fromScene(vector: Vector3): Point {
    const { x, y, z } = new Vector3()
      .copy(checkedPoint('vector', vector))
      .applyMatrix4(this.#sceneToFrame())
      .add(this.origin);
    return { x, y, z };
  }

  /** In map coordinates, from the camera's near plane. */
  rayThrough(camera: Camera, ndc: { x: number; y: number }): Ray {
    camera.updateWorldMatrix(true, false);
    const toMap = this.#sceneToFrame().multiply(camera.matrixWorld);
    const toView = camera.projectionMatrix.clone().invert();
    const near = new Vector3(
      finite('ndc.x', ndc?.x),
      finite('ndc.y', ndc.y),
      camera.reversedDepth ? 1 : -1,
    ).applyMatrix4(toView);
    const direction = new Vector3(ndc.x, ndc.y, 0.5).applyMatrix4(toView).sub(near).transformDirection(toMap);
    return new Ray(near.applyMatrix4(toMap).add(this.origin), direction);
  }
}
