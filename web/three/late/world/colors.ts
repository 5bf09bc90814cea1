// The colours of the world's late parts. The ground's and the haze's are in palette.ts, since the first frame needs them.
import type { Theme } from '../../palette.ts';

type Paint = [color: string, opacity: number];

export type WorldColors = {
  zenith: string;
  shadow: Paint;
  /** The ground darkens beside a road. */
  verge: Paint;
  /** A lamp casts this light on the road, and has this halo. */
  pool: Paint;
  halo: Paint;
  /** The plates at stop lines have these colours, in the order that shaders/late/stop-line.frag.glsl reads them. */
  plates: Record<'ink' | 'stop' | 'wait' | 'go' | 'bar' | 'off', string>;
};

const PLATES: WorldColors['plates'] = {
  ink: '#161616',
  stop: '#e71c1c',
  wait: '#ffc400',
  go: '#19dd81',
  bar: '#ffffff',
  off: '#595959',
};

export const WORLD_COLORS: Record<Theme, WorldColors> = {
  light: {
    zenith: '#7fb2e8',
    shadow: ['#16263f', 0.3],
    verge: ['#4c6b50', 0.42],
    pool: ['#ffffff', 0],
    halo: ['#ffffff', 0],
    plates: PLATES,
  },
  dark: {
    zenith: '#070c1a',
    shadow: ['#02040a', 0.36],
    verge: ['#04080c', 0.45],
    pool: ['#ffe7ba', 0.48],
    halo: ['#ffedc9', 1],
    plates: PLATES,
  },
};
