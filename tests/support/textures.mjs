// A road texture that needs Basis Universal's transcoder.
import { createDefaultContainer, KHR_DF_MODEL_UASTC, write } from 'ktx-parse';

/** This is UASTC's five-bit code for a block of one colour, which follows it as RGBA. */
const SOLID_MODE = 0x17n;

function solidBlock(grey) {
  const block = new BigUint64Array(2);
  block[0] = SOLID_MODE | ((BigInt(grey) * 0x01_01_01n + 0xff_00_00_00n) << 5n);
  return [...new Uint8Array(block.buffer)];
}

/** It is 16 pixels square, in stripes of light and dark, with all its mipmaps. */
export function basisTexture() {
  const container = Object.assign(createDefaultContainer(), { pixelWidth: 16, pixelHeight: 16, levelCount: 5 });
  container.levels = [16, 4, 1, 1, 1].map((count) => {
    const levelData = Uint8Array.from(Array.from({ length: count }, (_, i) => solidBlock(i % 2 ? 40 : 220)).flat());
    return { levelData, uncompressedByteLength: levelData.length };
  });
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 0xff_ff_ff_ff,
      },
    ],
  });
  return write(container);
}
