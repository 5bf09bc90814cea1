// What a model is made of, in the terms that shaders/late/vehicle.*.glsl share with the code.
import type { BufferGeometry, Texture } from 'three';
import { knownKind } from '../../actor-list.ts';

/** A tone says how a face is shaded. `plain` and `paint` take the actor's colour, and the rest that of their name. */
export const TONES = [
  'plain',
  'paint',
  'glass',
  'trim',
  'tyre',
  'rim',
  'skin',
  'panel',
  'cloth',
  'own',
  'headlamp',
  'tailLamp',
  'brakeLamp',
  'indicator',
  'reversingLamp',
  'litHeadlamp',
  'litTailLamp',
  'litBrakeLamp',
  'litIndicator',
  'litReversingLamp',
  'lead',
  'warning',
  'stale',
  'shade',
  'sky',
  'daylight',
] as const;
export type Tone = (typeof TONES)[number];

/** These two tones lie on the road. They are negative, which keeps them out of picks and of the ego's ghost. */
export const SHADOW = -1;
export const BEAM = -2;

/** These are the corners and the middle of the shadow, which the shader spreads out on the road. */
export const SHADOW_POINTS = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0, 0, 0, 0];
export const SHADOW_TRIANGLES = [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4];

/** A joint says how a part moves about its pivot. */
export const JOINTS = ['fixed', 'wheel', 'steered', 'thigh', 'shin', 'arm', 'pedal'] as const;
export type Joint = (typeof JOINTS)[number];
export const JOINT_STEP = 32;

export const roleOf = (tone: Tone, joint: Joint): number => TONES.indexOf(tone) + JOINT_STEP * JOINTS.indexOf(joint);

/** These are the bits of the lamps that are lit. */
export const LAMPS = { head: 1, tail: 2, brake: 4, left: 8, right: 16, reverse: 32 } as const;
/** This bit beside them says that the actor was given a colour, which then covers an own model's paint. */
export const HAS_COLOR = 64;
/** This one says that its data is old, which turns it grey. */
export const IS_STALE = 128;

/** The headlamps light the road for this many metres. */
export const BEAM_METRES = 16;

/** Every model has this many levels of detail, from the finest. */
export const LEVELS = 4;

/** An own model goes by the name of a stock kind, whichever of that kind's names it was given, or else by its own. */
export const modelName = (word: string): string => knownKind(word.toLowerCase()) ?? word.toLowerCase();

/** A group of an own model has one texture. Below `cutoff` its opacity makes a hole; if that is negative, it blends. */
export type Surface = { picture: Texture | null; cutoff: number };

/** A level is a stretch of a geometry's indices. The geometry is shared, and never drawn itself. */
export type Level = { geometry: BufferGeometry; start: number; count: number };

/** A model fills a box of one metre that stands on z = 0, and faces +x. */
export type Model = {
  level(index: number): Level;
  /** An own model has one of these for each group of its geometry. */
  surfaces?: readonly Surface[];
};
