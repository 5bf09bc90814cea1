// Checks on the three.js objects and colours that callers pass in.
import type { Camera, ColorRepresentation, WebGLRenderer } from 'three';
import { finite, having, invalidArgument } from '../core/arguments.ts';

export function checkedRenderer(renderer: WebGLRenderer): WebGLRenderer {
  return having('renderer', renderer, 'capabilities', 'a WebGLRenderer');
}

export function checkedCamera(camera: Camera): Camera {
  return having('camera', camera, 'isCamera', 'a Camera');
}

export function checkedColor(name: string, color: ColorRepresentation): ColorRepresentation {
  return typeof color === 'string' || typeof color === 'number' ? color : having(name, color, 'isColor', 'a colour');
}

/** Takes a flat array of x, y and z, and gives the number of its points. */
export function checkedCount(xyz: ArrayLike<number>): number {
  if (having('xyz', xyz, 'length', 'an array of numbers').length % 3 !== 0)
    throw invalidArgument("The points' length", 'a multiple of 3', xyz.length);
  for (let i = 0; i < xyz.length; i++) finite('xyz'[i % 3], xyz[i]);
  return xyz.length / 3;
}
