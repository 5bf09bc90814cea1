// Draws one tile behind everything else, whatever its height, so that it can hide no road.
import {
  type BufferGeometry,
  DoubleSide,
  Mesh,
  ShaderMaterial,
  SRGBColorSpace,
  Texture,
  UniformsLib,
  UniformsUtils,
} from 'three';

export type TileMesh = Mesh<BufferGeometry, ShaderMaterial>;

/** Tiles are drawn before the map, and the finer over the coarser. */
const FIRST_ORDER = -100;
const ANISOTROPY = 4;

/** Its depth serves only to cut off what is nearer than half a metre. No far plane cuts it, since it reaches beyond the map. */
const VERTEX = `
#include <fog_pars_vertex>
out vec2 vUv;
void main() {
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  vUv = uv;
  gl_Position = projectionMatrix * mvPosition;
  gl_Position.z = gl_Position.w - 1.0;
  #include <fog_vertex>
}`;

const FRAGMENT = `
#include <fog_pars_fragment>
uniform sampler2D picture;
in vec2 vUv;
void main() {
  vec4 texel = texture(picture, vUv);
  if (texel.a < 0.5) discard;
  gl_FragColor = vec4(texel.rgb, 1.0);
  #include <colorspace_fragment>
  #include <fog_fragment>
}`;

/** The mesh takes the picture over. */
export function createTileMesh(geometry: BufferGeometry, level: number, picture?: ImageBitmap): TileMesh {
  const texture =
    picture &&
    Object.assign(new Texture(picture), {
      colorSpace: SRGBColorSpace,
      anisotropy: ANISOTROPY,
      flipY: false,
      needsUpdate: true,
    });
  const material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), picture: { value: texture ?? null } },
    fog: true,
    side: DoubleSide,
    depthTest: false,
    depthWrite: false,
  });
  const mesh = new Mesh(geometry, material);
  return Object.assign(mesh, { name: 'base', renderOrder: FIRST_ORDER + level, raycast: (): void => {} });
}

export function disposeTileMesh({ geometry, material }: TileMesh): void {
  const texture = material.uniforms.picture.value as Texture<ImageBitmap> | null;
  for (const part of [geometry, material, texture]) part?.dispose();
  texture?.image.close();
}
