// Says how one frame of the street map sees the map. A matrix is exact at the view's centre, and a bend adds the rest.
import { Matrix4, type PerspectiveCamera, Plane, Ray, Vector3 } from 'three';
import type { Point } from '../core/index.ts';
import type { Georeference } from '../geo/index.ts';
import { Bend } from './bend.ts';
import { type Frame, viewOf } from './projection.ts';

export type Standing = {
  /** The matrix is exact at this point of the map. */
  anchor: Point;
  /** The anchor is drawn this many metres above the sea. */
  altitude: number;
  /** The bend takes its samples this many metres apart. */
  step: number;
};

/** Each round of finding a point under the bend gains at least two digits. */
const ROUNDS = 4;

/** Its view space is the camera's, in metres. Its local space is the map's, less the anchor. */
export class StreetView {
  readonly anchor: Vector3;
  readonly bend: Bend;
  /** This is one metre upwards, in view space. */
  readonly up: Vector3;
  readonly localToView: Matrix4;
  readonly viewToLocal: Matrix4;
  readonly projection: Matrix4;
  readonly near: number;
  readonly far: number;
  /** The camera is this many metres above the anchor. Behind the globe, that is negative. */
  readonly eyeHeight: number;

  constructor(frame: Frame, centre: { lng: number; lat: number }, georeference: Georeference, standing: Standing) {
    const { anchor, altitude, step } = standing;
    const { lon, lat } = georeference.toLonLat(anchor);
    const toView = viewOf(frame, centre, lon);
    const up = toView(lon, lat, altitude + 1).sub(toView(lon, lat, altitude));
    const metre = up.length();
    this.anchor = new Vector3().copy(anchor);
    this.up = up.divideScalar(metre);
    this.bend = new Bend((x, y) => {
      const place = georeference.toLonLat({ x: anchor.x + x, y: anchor.y + y });
      return toView(place.lon, place.lat, altitude).divideScalar(metre);
    }, step);
    this.localToView = new Matrix4().makeBasis(this.bend.alongX, this.bend.alongY, up).setPosition(this.bend.centre);
    this.viewToLocal = this.localToView.clone().invert();
    this.projection = new Matrix4().fromArray(frame.projectionMatrix);
    this.projection.elements[14] /= metre;
    this.near = frame.nearZ / metre;
    this.far = frame.farZ / metre;
    this.eyeHeight = this.viewToLocal.elements[14];
  }

  /**
   * Puts the camera in map coordinates, and gives the matrix for the layer. A camera can only turn and move, so that
   * matrix holds the slight stretch between the map's projection and MapLibre's.
   */
  aim(camera: PerspectiveCamera): Matrix4 {
    const north = this.up.clone().cross(this.bend.alongX).normalize();
    const turn = new Matrix4().makeBasis(north.clone().cross(this.up), north, this.up).transpose();
    camera.quaternion.setFromRotationMatrix(turn);
    camera.position.setFromMatrixPosition(this.viewToLocal).add(this.anchor);
    camera.updateMatrixWorld();
    const { 0: across, 5: down } = this.projection.elements;
    Object.assign(camera, { near: this.near, far: this.far, aspect: down / across });
    camera.fov = (Math.atan(1 / down) * 360) / Math.PI;
    const toLocal = new Matrix4().makeTranslation(this.anchor.clone().negate());
    return camera.matrixWorld.clone().multiply(this.localToView).multiply(toLocal);
  }

  /** Turns a point of the map into the screen's x, y and z, in place, after lowering `level` to the anchor's height. */
  toScreen(point: Vector3, level: number): Vector3 {
    const rest = this.bend.rest(point.x - this.anchor.x, point.y - this.anchor.y);
    point.set(point.x - this.anchor.x, point.y - this.anchor.y, point.z - level);
    return point.applyMatrix4(this.localToView).add(rest).applyMatrix4(this.projection);
  }

  /** Nothing in view is further from the anchor than this, in metres. */
  get reach(): number {
    const lens = this.projection.elements;
    const corner = Math.hypot(1, (1 + Math.abs(lens[8])) / lens[0], (1 + Math.abs(lens[9])) / lens[5]);
    return this.bend.centre.length() + this.far * corner;
  }

  /** Gives a projection of the same scale, which also holds all that is within `margin` metres of the view. */
  widened(margin: number): Matrix4 {
    const wide = this.projection.clone();
    const { elements } = wide;
    const back = margin * Math.hypot(1, Math.max(elements[0], elements[5]));
    const far = this.far + back + margin;
    elements[10] = (far + this.near) / (this.near - far);
    elements[14] = (2 * far * this.near) / (this.near - far);
    return wide.multiply(new Matrix4().makeTranslation(0, 0, -back));
  }

  /**
   * Gives the ray through a point of the screen, in map coordinates, and where it meets the anchor's level. It is
   * aimed so that it meets that level exactly where the bent map shows it. In the sky it meets nothing.
   */
  sight(ndc: { x: number; y: number }): { ray: Ray; ground: Vector3 | null } {
    const lens = this.projection.elements;
    const eye = new Vector3().setFromMatrixPosition(this.viewToLocal);
    const ahead = new Vector3((ndc.x + lens[8]) / lens[0], (ndc.y + lens[9]) / lens[5], -1);
    const ray = new Ray(eye.clone(), ahead.transformDirection(this.viewToLocal));
    const level = new Plane(new Vector3(0, 0, 1));
    let ground = ray.intersectPlane(level, new Vector3());
    for (let round = 0; ground && round < ROUNDS; round++) {
      ray.origin.copy(this.bend.rest(ground.x, ground.y).negate().applyMatrix4(this.viewToLocal));
      ground = ray.intersectPlane(level, ground);
    }
    ray.origin.copy(eye);
    if (ground) ray.lookAt(ground);
    ray.origin.add(this.anchor);
    return { ray, ground: ground && ground.add(this.anchor) };
  }
}
