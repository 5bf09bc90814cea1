// Loads the optional road texture. Its loader, and Basis's transcoder, are fetched only when one is asked for.
import { LinearMipmapLinearFilter, RepeatWrapping, type Texture, type WebGLRenderer } from 'three';
import { LanewayError, messageOf } from '../core/errors.ts';

const ANISOTROPY = 8;
const TIMEOUT_MS = 30_000;

export async function loadRoadTexture(renderer: WebGLRenderer, url: string): Promise<Texture> {
  let loader;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
    loader = new KTX2Loader().detectSupport(renderer);
    // The loader never hears of a transcoder that could not start.
    const silence = new Promise<never>((_, reject): void => {
      timer = setTimeout(
        reject,
        TIMEOUT_MS,
        new Error('it took too long. A content security policy may block its transcoder.'),
      );
    });
    const texture = await Promise.race([loader.loadAsync(url), silence]);
    if (texture.mipmaps.length < 2) throw new Error('it has no mipmaps');
    return Object.assign(texture, {
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      minFilter: LinearMipmapLinearFilter,
      anisotropy: ANISOTROPY,
    });
  } catch (cause) {
    throw new LanewayError(
      'invalid-texture',
      `The road texture ${url.slice(0, 200)} cannot be used: ${messageOf(cause)}`,
      { cause },
    );
  } finally {
    clearTimeout(timer);
    loader?.dispose();
  }
}
