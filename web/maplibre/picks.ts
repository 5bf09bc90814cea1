// Finds what the street map shows at a point, by asking the layer along a ray through the unbent map.
import { PerspectiveCamera, Ray, Vector3, type WebGLRenderer } from 'three';
import type { LanePosition, Point, RoadMap } from '../core/index.ts';
import type { Actor, Feature, MapLayer } from '../three/index.ts';

/** `ray` and `ground` are as `StreetView.sight` gives them. */
export type Sight = { ray: Ray; ground: Vector3 | null; isFlat: boolean };
export type Picking = { map: RoadMap; layer: MapLayer; renderer: WebGLRenderer; actors: readonly Actor[] };

const MIDDLE = { x: 0, y: 0 };
/** A ray for an actor starts this many metres above its foot unless it is taller, and so below any bridge over it. */
const HEADROOM = 4.5;
/** An actor that is further than this from a ray, in metres, is not tried. That allows for its length and its glide. */
const ACTOR_REACH = 30;
const MAX_TRIED_ACTORS = 8;
/** The camera of a pick sees this far, in metres. */
const FAR = 1e7;

function cameraAlong(layer: MapLayer, ray: Ray): PerspectiveCamera {
  const camera = new PerspectiveCamera(undefined, 1, undefined, FAR);
  camera.position.copy(layer.toScene(ray.origin));
  const direction = layer.toScene(ray.at(1, new Vector3())).sub(camera.position).normalize();
  camera.quaternion.setFromUnitVectors(new Vector3(0, 0, -1), direction);
  camera.updateMatrixWorld();
  return camera;
}

export async function pickLane(picking: Picking, sight: Sight): Promise<(LanePosition & Point) | null> {
  const { layer, renderer } = picking;
  if (!sight.isFlat) return layer.pick(renderer, cameraAlong(layer, sight.ray), MIDDLE);
  return sight.ground && layer.pickAt(renderer, { x: sight.ground.x, y: sight.ground.y });
}

/** Gives the heights at which an actor may stand. */
function levelsOf(map: RoadMap, { x, y, z }: Actor): number[] {
  if (Number.isFinite(z)) return [z as number];
  const lanes = map.locateAll({ x, y });
  return [...new Set((lanes.length ? lanes : map.nearestLanes({ x, y })).map((lane) => lane.z))];
}

/** Each actor has been lowered by its own height, so the ray is raised by that for each that is near it. */
async function pickFlatActor(
  { map, layer, renderer, actors }: Picking,
  ray: Ray,
  ground: Vector3,
): Promise<Feature | null> {
  const onGround = ({ x, y }: Actor): Vector3 => new Vector3(x, y, ground.z);
  const tries = actors
    .map((actor) => ({ actor, miss: ray.distanceToPoint(onGround(actor)) }))
    .filter(({ miss }) => miss < ACTOR_REACH)
    .sort((a, b) => a.miss - b.miss)
    .slice(0, MAX_TRIED_ACTORS)
    .map(({ actor }) => actor)
    .sort((a, b) => onGround(a).distanceTo(ray.origin) - onGround(b).distanceTo(ray.origin))
    .flatMap((actor) =>
      levelsOf(map, actor).map(async (z) => {
        const back = Math.max(HEADROOM, (actor.height ?? 0) + 1) / ray.direction.z;
        const raised = new Ray(new Vector3(ground.x, ground.y, z), ray.direction).recast(back);
        const found = await layer.pickFeature(renderer, cameraAlong(layer, raised), MIDDLE);
        return found?.type === 'actor' && found.actor.id === actor.id ? found : null;
      }),
    );
  return (await Promise.all(tries)).find(Boolean) ?? null;
}

export async function pickFeature(picking: Picking, sight: Sight): Promise<Feature | null> {
  const { layer, renderer } = picking;
  const { ray, ground, isFlat } = sight;
  if (!isFlat) return layer.pickFeature(renderer, cameraAlong(layer, ray), MIDDLE);
  const [actor, position] = await Promise.all([
    ground && pickFlatActor(picking, ray, ground),
    pickLane(picking, sight),
  ]);
  return actor ?? (position && { type: 'lane', key: position.key, position });
}
