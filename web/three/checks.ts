// Checks on the three.js objects and colours that callers pass in.
import type { Camera, ColorRepresentation, WebGLRenderer } from 'three';
import { having } from '../core/arguments.ts';

export function checkedRenderer(renderer: WebGLRenderer): WebGLRenderer {
  return having('renderer', renderer, 'capabilities', 'a WebGLRenderer');
}

export function checkedCamera(camera: Camera): Camera {
  return having('camera', camera, 'isCamera', 'a Camera');
}

export function checkedColor(name: string, color: ColorRepresentation): ColorRepresentation {
  return typeof color === 'string' || typeof color === 'number' ? color : having(name, color, 'isColor', 'a colour');
}
