// Reads exported files with three.js's loaders, and looks for points on them.
import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { DoubleSide, Mesh, Raycaster, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { realMaps } from './maps.mjs';

export const text = ({ bytes }) => new TextDecoder().decode(bytes);

export async function gltfFaults({ bytes }) {
  return (await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity < 2);
}

/** Node cannot decode images, so this loader gives each material an empty texture in place of its own. */
export function gltfLoader() {
  return new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => new Texture() }));
}

export async function readBack(file) {
  let object;
  if (file.name.endsWith('.glb')) object = (await gltfLoader().parseAsync(file.bytes.slice().buffer, '')).scene;
  else if (file.name.endsWith('.obj')) object = new OBJLoader().parse(text(file));
  else {
    const loader = new PLYLoader();
    loader.setCustomPropertyNameMapping({ key: ['key'] });
    object = new Mesh(loader.parse(file.bytes.slice().buffer));
  }
  object.updateMatrixWorld(true);
  return object;
}

const FRAMES = {
  map: ({ x, y, z }) => new Vector3(x, y, z),
  'y-up': ({ x, y, z }) => new Vector3(x, z, -y),
  unreal: ({ x, y, z }) => new Vector3(x, -y, z).multiplyScalar(100),
};

/** The surfaces within half a metre above or below a point of the map, each with its `rise` in metres, and its key. */
export function surfacesAt(object, point, { origin, frame, isTwoSided = false }) {
  const up = FRAMES[frame]({ x: 0, y: 0, z: 1 });
  const from = FRAMES[frame]({ x: point.x - origin.x, y: point.y - origin.y, z: point.z - origin.z + 0.5 });
  object.traverse(({ material = [] }) =>
    [material].flat().forEach((each) => (each.side = isTwoSided ? DoubleSide : 0)),
  );
  return new Raycaster(from, up.clone().negate().normalize(), 0, up.length())
    .intersectObject(object)
    .map(({ distance, object: mesh, face }) => {
      const { key, _feature_id_0: id } = mesh.geometry.attributes;
      const material = [mesh.material].flat()[Array.isArray(mesh.material) ? face.materialIndex : 0].name;
      return { rise: 0.5 - distance / up.length(), key: (key ?? id)?.getX(face.a), material };
    });
}

/** Some of the lane centres that are published with a real map. */
export function referencePoints(name, count) {
  const [head, ...rows] = readFileSync(new URL(`${name}.points.csv`, realMaps), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows
    .filter((_, i) => i % Math.ceil(rows.length / count) === 0)
    .map((row) => Object.fromEntries(head.map((title, i) => [title, title === 'road' ? row[i] : Number(row[i])])));
}
