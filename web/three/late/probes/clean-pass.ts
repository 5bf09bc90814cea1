// Drawing off screen with a renderer that belongs to someone else.
import { Color, type WebGLRenderer } from 'three';

/** Runs `draw` with the renderer set up for a clean pass, and puts everything back. */
export function withCleanRenderer(renderer: WebGLRenderer, draw: () => void): void {
  const { autoClear, autoClearColor, autoClearDepth, info, xr } = renderer;
  const target = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  const clear = [renderer.getClearColor(new Color()), renderer.getClearAlpha()] as const;
  const { calls, triangles, points, lines } = info.render;
  const wasInXr = xr.enabled;
  try {
    renderer.autoClear = renderer.autoClearColor = renderer.autoClearDepth = true;
    xr.enabled = false;
    renderer.setClearColor(0, 0);
    draw();
  } finally {
    Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth });
    if (info.autoReset) Object.assign(info.render, { calls, triangles, points, lines });
    xr.enabled = wasInXr;
    renderer.setRenderTarget(...target);
    renderer.setClearColor(...clear);
  }
}
