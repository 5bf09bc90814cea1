// The app's road texture: grey noise that repeats, as KTX2 with mipmaps and no compression, so it needs no transcoder.
import { createDefaultContainer, VK_FORMAT_R8_UNORM, write } from 'ktx-parse';
import { seeded } from './town/furniture.mjs';

const SIZE = 256;
/** Each octave's cells across the texture, and its strength. */
const OCTAVES = [
  [256, 0.3],
  [128, 0.16],
  [32, 0.06],
  [6, 0.07],
];

/** @returns {Uint8Array<ArrayBuffer>} */
function finestLevel() {
  const random = seeded(11);
  const texels = new Float64Array(SIZE * SIZE).fill(1);
  for (const [cells, strength] of OCTAVES) {
    const grid = Array.from({ length: cells * cells }, () => strength * (2 * random() - 1));
    for (let i = 0; i < texels.length; i++) {
      const x = ((i % SIZE) * cells) / SIZE;
      const y = (Math.floor(i / SIZE) * cells) / SIZE;
      for (const [right, up] of [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ]) {
        const weight = (right ? x % 1 : 1 - (x % 1)) * (up ? y % 1 : 1 - (y % 1));
        texels[i] += weight * grid[((Math.floor(y) + up) % cells) * cells + ((Math.floor(x) + right) % cells)];
      }
    }
  }
  return Uint8Array.from(texels, (value) => 128 * value);
}

/** @returns {Uint8Array} */
export function asphalt() {
  const levels = [finestLevel()];
  for (let size = SIZE / 2; size >= 1; size /= 2) {
    const finer = levels[levels.length - 1];
    levels.push(
      Uint8Array.from({ length: size * size }, (_, i) => {
        const at = 4 * size * Math.floor(i / size) + 2 * (i % size);
        return Math.round((finer[at] + finer[at + 1] + finer[at + 2 * size] + finer[at + 2 * size + 1]) / 4);
      }),
    );
  }
  const container = createDefaultContainer();
  Object.assign(container, {
    vkFormat: VK_FORMAT_R8_UNORM,
    pixelWidth: SIZE,
    pixelHeight: SIZE,
    levelCount: levels.length,
  });
  container.levels = levels.map((levelData) => ({ levelData, uncompressedByteLength: levelData.length }));
  const red = {
    bitOffset: 0,
    bitLength: 7,
    channelType: 0,
    samplePosition: [0, 0, 0, 0],
    sampleLower: 0,
    sampleUpper: 255,
  };
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 1,
    transferFunction: 1,
    bytesPlane: [1, 0, 0, 0, 0, 0, 0, 0],
    samples: [red],
  });
  return write(container);
}
