// A map as a custom layer of MapLibre GL.
import type { CustomRenderMethodInput, Map as MapLibreMap, Subscription } from 'maplibre-gl';
import { type Object3D, PerspectiveCamera, Scene, type Vector3 } from 'three';
import { finite, having, invalidArgument, oneOf, optional, optionsOf } from '../core/arguments.ts';
import { engineOf } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { LanePosition, Point, RoadMap } from '../core/index.ts';
import type { Georeference } from '../geo/index.ts';
import { type Actor, createMapLayer, type Feature, type MapLayer, type MapStyle } from '../three/index.ts';
import { BentMaterials } from './bent-materials.ts';
import { Footing } from './footing.ts';
import { drawWithShortEdges } from './long-edges.ts';
import { mount } from './mount.ts';
import { pickFeature, type Picking, pickLane, type Sight } from './picks.ts';
import { SharedRenderer } from './shared-renderer.ts';
import { StreetView } from './street-view.ts';
import type { CanvasPoint, StreetLayer, StreetLayerOptions } from './types.ts';

/** The street map has its own sky, ground and buildings. */
const STREET_STYLE = { sky: false, ground: false, objects: false, arrows: false } as Partial<MapStyle>;

/** The layer's meshes of these names would be mere smears on a flat map. */
const NEED_HEIGHT = ['shadows', 'halos', 'lenses', 'supports'];

/** The ids of each street map's layers, of which MapLibre knows nothing until its style has loaded. */
const takenIds = new WeakMap<MapLibreMap, Set<string>>();

class Layer implements StreetLayer {
  readonly id: string;
  readonly georeference: Georeference;
  readonly bounds: StreetLayer['bounds'];
  readonly #street: MapLibreMap;
  readonly #map: RoadMap;
  readonly #footing: Footing;
  readonly #layer: MapLayer;
  readonly #heights: StreetLayerOptions['heights'];
  readonly #heightOffset: number;
  readonly #scene: Scene = new Scene();
  readonly #camera: PerspectiveCamera = new PerspectiveCamera();
  readonly #materials: BentMaterials = new BentMaterials();
  readonly #subscriptions: Subscription[];
  readonly #unmount: () => void;
  /** These wait for the street map's next frame. */
  readonly #waiting: (() => void)[] = [];
  #shared?: SharedRenderer;
  /** This is how the last frame saw the map. There is none while the layer is not drawn, as behind the globe. */
  #drawn?: { view: StreetView; isFlat: boolean };
  #hasMoved: boolean = true;
  #hasRendered: boolean = false;
  #actors: readonly Actor[] = [];
  #isRemoved: boolean = false;

  readonly setEgoVehicle: MapLayer['setEgoVehicle'] = (...given) => this.#layer.setEgoVehicle(...given);
  readonly getActorPose: MapLayer['getActorPose'] = (...given) => this.#layer.getActorPose(...given);
  readonly getEgoPose: MapLayer['getEgoPose'] = (...given) => this.#layer.getEgoPose(...given);
  readonly setModel: MapLayer['setModel'] = (...given) => this.#layer.setModel(...given);
  readonly setHighlight: MapLayer['setHighlight'] = (...given) => this.#layer.setHighlight(...given);
  readonly setLaneTints: MapLayer['setLaneTints'] = (...given) => this.#layer.setLaneTints(...given);
  readonly setLaneValues: MapLayer['setLaneValues'] = (...given) => this.#layer.setLaneValues(...given);
  readonly setSignalStates: MapLayer['setSignalStates'] = (...given) => this.#layer.setSignalStates(...given);
  readonly setStyle: MapLayer['setStyle'] = (...given) => this.#layer.setStyle(...given);
  readonly addLine: MapLayer['addLine'] = (...given) => this.#layer.addLine(...given);
  readonly addMarker: MapLayer['addMarker'] = (...given) => this.#layer.addMarker(...given);
  readonly addPoints: MapLayer['addPoints'] = (...given) => this.#layer.addPoints(...given);
  readonly addBoxes: MapLayer['addBoxes'] = (...given) => this.#layer.addBoxes(...given);

  constructor(street: MapLibreMap, map: RoadMap, options: StreetLayerOptions) {
    const [id, before] = [options.id ?? 'laneway', options.before ?? undefined];
    const { heights, memoryBudget, onError } = options;
    const ids = takenIds.get(street) ?? new Set();
    if (typeof id !== 'string' || !id) throw invalidArgument('id', 'a string', id);
    if (ids.has(id) || street.getLayer(id)) throw invalidArgument('id', 'one that no other layer has', id);
    if (typeof (before ?? '') !== 'string') throw invalidArgument('before', 'a string', before);
    this.#heights = (heights ?? undefined) === undefined ? undefined : oneOf('heights', heights, ['flat', 'real']);
    this.#heightOffset = optional('heightOffset', options.heightOffset, 0);
    this.#footing = new Footing(map, options.geo ?? undefined);
    this.id = id;
    this.georeference = this.#footing.georeference;
    this.bounds = this.#footing.degrees();
    this.#street = street;
    this.#map = map;
    const style = { ...STREET_STYLE, ...optionsOf(options.style, 'style') };
    const onChange = (): void => street.triggerRepaint();
    this.#layer = createMapLayer(map, { up: 'z', style, memoryBudget, onError, onChange });
    this.#layer.object.matrixAutoUpdate = false;
    this.#scene.add(this.#layer.object);
    takenIds.set(street, ids.add(id));
    this.#subscriptions = [
      street.on('move', (): void => void (this.#hasMoved = true)),
      street.on('render', this.#endFrame),
    ];
    this.#unmount = mount(street, { id, before, render: this.#render, onRemoved: (): void => this.remove() });
  }

  #createRenderer(gl: WebGL2RenderingContext): SharedRenderer {
    const shared = new SharedRenderer(this.#street, gl);
    const { renderer } = shared;
    const draw = renderer.renderBufferDirect.bind(renderer);
    // Here every material passes, also one that a pass swaps in.
    renderer.renderBufferDirect = (camera, scene, geometry, material, object: Object3D, group): void => {
      if (this.#drawn?.isFlat && NEED_HEIGHT.includes(object.name)) return;
      if (camera === this.#camera) this.#materials.bend(material, geometry);
      draw(camera, scene, geometry, material, object, group);
    };
    return shared;
  }

  readonly #render = (gl: WebGL2RenderingContext, frame: CustomRenderMethodInput): void => {
    if (engineOf(this.#map).isDisposed) return queueMicrotask((): void => this.remove());
    const centre = this.#street.getCenter();
    const isFlat = this.#heights ? this.#heights === 'flat' : !this.#street.getTerrain();
    const anchor = this.#footing.anchorFor(centre);
    const altitude = isFlat ? 0 : (this.georeference.toLonLat(anchor).alt ?? 0) + this.#heightOffset;
    const view = new StreetView(frame, centre, this.georeference, { anchor, altitude, step: this.#footing.step });
    const isBehindGlobe = view.eyeHeight <= 0 && (isFlat || frame.defaultProjectionData.projectionTransition > 0);
    if (isBehindGlobe) return;
    this.#drawn = { view, isFlat };
    this.#hasRendered = true;
    const camera = this.#camera;
    const { object } = this.#layer;
    object.matrix.copy(view.aim(camera));
    object.updateMatrixWorld(true);
    // What the layer places on the screen itself, such as a label, must be bent too.
    camera.userData.toScreen = (point: Vector3, foot: number): Vector3 =>
      view.toScreen(point, isFlat ? foot : anchor.z);
    const heights = isFlat ? this.#footing.heightsAbout(anchor, view.reach) : undefined;
    this.#materials.follow(view, heights);
    // The layer chooses what to draw before it is pressed flat, so it must look beyond the view by the relief.
    const wide = view.widened(heights ? Math.max(heights.high - anchor.z, anchor.z - heights.low) : 0);
    this.#shared ??= this.#createRenderer(gl);
    this.#shared.use((renderer): void => {
      camera.projectionMatrix.copy(wide);
      this.#layer.update(renderer, camera);
      camera.projectionMatrix.copy(view.projection);
      camera.projectionMatrixInverse.copy(view.projection).invert();
      drawWithShortEdges(object, (): void => {
        renderer.render(this.#scene, camera);
        this.#layer.drawOutline(renderer, camera);
      });
      camera.projectionMatrix.copy(wide);
    });
  };

  readonly #endFrame = (): void => {
    if (!this.#hasRendered) this.#drawn = undefined;
    this.#hasMoved = this.#hasRendered = false;
    for (const resolve of this.#waiting.splice(0)) resolve();
  };

  async #nextFrame(): Promise<void> {
    if (this.#isRemoved) return;
    this.#street.triggerRepaint();
    await new Promise<void>((resolve) => void this.#waiting.push(resolve));
  }

  #checkAlive(): void {
    if (this.#isRemoved) throw new LanewayError('disposed', 'The layer has been disposed.');
  }

  async settled(): Promise<void> {
    do await this.#nextFrame();
    while (!this.#isRemoved && !this.#street.getLayer(this.id));
    if (!this.#drawn || !this.#shared) return;
    await this.#layer.prepare(this.#shared.renderer, this.#camera).catch((error: unknown): void => {
      if (!this.#isRemoved) throw error;
    });
    await this.#nextFrame();
  }

  setActors(actors: readonly Actor[]): void {
    this.#layer.setActors(actors);
    this.#actors = actors.map((actor) => ({ ...actor }));
  }

  async #pick<Found>(
    point: CanvasPoint,
    find: (picking: Picking, sight: Sight) => Promise<Found | null>,
  ): Promise<Found | null> {
    this.#checkAlive();
    const given = Object(point) as Record<string, unknown>;
    const x = finite('point.x', given.x ?? given[0]);
    const y = finite('point.y', given.y ?? given[1]);
    if (this.#hasMoved || !this.#drawn) await this.#nextFrame();
    if (!this.#drawn || !this.#shared) return null;
    const { view, isFlat } = this.#drawn;
    const { clientWidth, clientHeight } = this.#street.getCanvas();
    const ndc = { x: (2 * x) / clientWidth - 1, y: 1 - (2 * y) / clientHeight };
    if (!(Math.abs(ndc.x) <= 1 && Math.abs(ndc.y) <= 1)) return null;
    const picking = { map: this.#map, layer: this.#layer, renderer: this.#shared.renderer, actors: this.#actors };
    return find(picking, { ...view.sight(ndc), isFlat });
  }

  pick(point: CanvasPoint): Promise<(LanePosition & Point) | null> {
    return this.#pick(point, pickLane);
  }

  pickFeature(point: CanvasPoint): Promise<Feature | null> {
    return this.#pick(point, pickFeature);
  }

  remove(): void {
    if (this.#isRemoved) return;
    this.#isRemoved = true;
    this.#hasRendered = false;
    this.#endFrame();
    for (const subscription of this.#subscriptions) subscription.unsubscribe();
    takenIds.get(this.#street)?.delete(this.id);
    this.#unmount();
    this.#layer.dispose();
    this.#shared?.dispose();
    this.#shared = undefined;
  }
}

/**
 * Draws a map on a MapLibre GL map, as a custom layer that stays through changes of style. The layer only borrows the
 * map, and removes itself once that is disposed. Throws `no-georeference` for a map that has no place on the globe.
 *
 * @example
 * ```js
 * const lanes = addToMapLibre(street, map);
 * street.fitBounds(lanes.bounds);
 * street.on('click', async ({ point }) => console.log(await lanes.pick(point)));
 * ```
 */
export function addToMapLibre(street: MapLibreMap, map: RoadMap, options: StreetLayerOptions = {}): StreetLayer {
  engineOf(map);
  return new Layer(having('street', street, 'triggerRepaint', 'a MapLibre map'), map, optionsOf(options));
}
