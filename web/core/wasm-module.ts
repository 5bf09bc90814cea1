// Fetches and compiles the engine, once.
import { assetUrls } from './assets.ts';
import { LanewayError, messageOf } from './errors.ts';
import { isSupportedBrowser, unsupportedMessage } from './support.ts';

let compiled: Promise<WebAssembly.Module> | undefined;

/** Node's file system, reached without an import, which a bundler for browsers would try to resolve. */
export function nodeFiles(): typeof import('node:fs') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:fs');
}

async function compile(): Promise<WebAssembly.Module> {
  // Bundlers find the file by this exact form.
  const url = assetUrls.wasm
    ? new URL(assetUrls.wasm, globalThis.location?.href)
    : new URL('./laneway.wasm', import.meta.url);
  try {
    const files = url.protocol === 'file:' ? nodeFiles() : undefined;
    if (files) return await WebAssembly.compile(files.readFileSync(url));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const canStream = response.headers.get('content-type') === 'application/wasm';
    return await (canStream
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  } catch (cause) {
    compiled = undefined;
    if (typeof document === 'object' && !isSupportedBrowser())
      throw new LanewayError('unsupported-browser', unsupportedMessage('en'), { cause });
    throw new LanewayError(
      'engine-unavailable',
      `The engine could not be loaded from ${url.href.slice(0, 200)}: ${messageOf(cause)}`,
      { cause },
    );
  }
}

export function wasmModule(): Promise<WebAssembly.Module> {
  return (compiled ??= Promise.resolve().then(compile));
}
