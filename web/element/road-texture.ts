// Loads the optional road texture. Its loader, and Basis's transcoder, are fetched only when one is asked for.
import {
  DefaultLoadingManager,
  LinearMipmapLinearFilter,
  LoadingManager,
  RepeatWrapping,
  REVISION,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { LanewayError, messageOf } from '../core/errors.ts';

const ANISOTROPY = 8;
const TIMEOUT_MS = 30_000;
/** From this revision of three.js on, the loader knows where its transcoder is. Before, it looks beside the page. */
const FINDS_TRANSCODER = 185;

/** Leads the loader to the copy of the transcoder that lies beside the library. */
function managerWithTranscoder(): LoadingManager {
  // Bundlers find the files by this exact form.
  const copies = new Map([
    ['basis_transcoder.js', new URL('./basis/basis_transcoder.js', import.meta.url)],
    ['basis_transcoder.wasm', new URL('./basis/basis_transcoder.wasm', import.meta.url)],
  ]);
  return new LoadingManager().setURLModifier((url) => copies.get(url)?.href ?? DefaultLoadingManager.resolveURL(url));
}

export async function loadRoadTexture(renderer: WebGLRenderer, url: string): Promise<Texture> {
  let loader;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
    loader = new KTX2Loader(Number(REVISION) < FINDS_TRANSCODER ? managerWithTranscoder() : undefined).detectSupport(
      renderer,
    );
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
