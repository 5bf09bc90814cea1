// Reads a glTF or GLB file with three.js's loader, which is fetched only now.
import { LoadingManager, type Object3D } from 'three';
import { invalidArgument } from '../../../../core/arguments.ts';
import { LanewayError, messageOf } from '../../../../core/errors.ts';
import { openSource } from '../../../../core/source.ts';
import type { ModelSource } from '../../../types.ts';
import { checkBytes, checkTriangles, invalidModel } from './limits.ts';

/** These are the parts of a file's JSON that are looked at before it is loaded. */
type Json = {
  asset?: { version?: string };
  extensionsUsed?: string[];
  accessors?: { count: number }[];
  buffers?: { uri?: string; byteLength: number }[];
  images?: { uri?: string }[];
};

/** Each of these needs a decoder of its own. */
const COMPRESSIONS = /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_texture_basisu)$/;
/** A GLB file has its own length and that of its JSON at these bytes, and the JSON from the third on. */
const [FILE_LENGTH_AT, JSON_LENGTH_AT, JSON_AT] = [8, 12, 20];

function addressOf(source: string | URL, base: string): URL {
  try {
    return new URL(source, base);
  } catch {
    throw new LanewayError('fetch-failed', `${JSON.stringify(source)} is not a valid address.`);
  }
}

async function readBytes(source: URL | Blob | ArrayBuffer | Uint8Array): Promise<ArrayBuffer> {
  const { chunks, total = 0 } = await openSource(source);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    checkBytes(Math.max(total, (length += chunk.length)));
    parts.push(chunk.slice());
  }
  return new Blob(parts).arrayBuffer();
}

function jsonOf(bytes: ArrayBuffer): Json {
  const textOf = (from: number, length: number): string => new TextDecoder().decode(bytes.slice(from, from + length));
  const view = new DataView(bytes);
  const isBinary = textOf(0, 4) === 'glTF';
  if (isBinary && (bytes.byteLength < JSON_AT || bytes.byteLength < view.getUint32(FILE_LENGTH_AT, true)))
    throw invalidModel('Its file has been cut short.');
  let json: Json | null = null;
  try {
    json = JSON.parse(isBinary ? textOf(JSON_AT, view.getUint32(JSON_LENGTH_AT, true)) : textOf(0, Infinity)) as Json;
  } catch {
    // It is refused below, like any other file that is no model.
  }
  if (!json || !String(json.asset?.version).startsWith('2')) throw invalidModel('It is no glTF 2 or GLB file.');
  return json;
}

/** Refuses what cannot be loaded, before any memory is taken for it. */
function checkJson(
  { extensionsUsed = [], accessors = [], buffers = [], images = [] }: Json,
  hasAddress: boolean,
): void {
  const compression = extensionsUsed.find((name) => COMPRESSIONS.test(name));
  if (compression)
    throw invalidModel(
      `It is compressed with ${compression}. Save it without that, or load it yourself and pass the object.`,
    );
  checkBytes(buffers.reduce((sum, { byteLength }) => sum + byteLength, 0));
  for (const { count } of accessors) checkTriangles(count / 3);
  const outside = [...buffers, ...images].find(({ uri }) => uri && !uri.startsWith('data:'))?.uri;
  if (outside && !hasAddress)
    throw invalidModel(
      `It needs the file ${outside.slice(0, 200)}. Pass the model's address, or save it as one GLB file.`,
    );
}

export async function readGltf(source: Exclude<ModelSource, Object3D>, base: string): Promise<Object3D> {
  const given = typeof source === 'string' || source instanceof URL ? addressOf(source, base) : source;
  const address = given instanceof URL ? given : undefined;
  if (!source || (!address && !('byteLength' in Object(source)) && !('arrayBuffer' in Object(source))))
    throw invalidArgument('The model', 'an Object3D, an address, a Blob, bytes or null', source);
  const [bytes, { GLTFLoader }] = await Promise.all([
    readBytes(given),
    import('three/addons/loaders/GLTFLoader.js').catch((cause: unknown): never => {
      throw new LanewayError('engine-unavailable', 'The code that reads models could not be fetched.', { cause });
    }),
  ]);
  // The loader goes on without a picture that it cannot read, and tells only its manager.
  let unread: string | undefined;
  const manager = new LoadingManager(undefined, undefined, (url): void => void (unread ??= url));
  const unreadError = (url: string): LanewayError =>
    invalidModel(
      /^(blob|data):/.test(url)
        ? 'A picture or buffer in it is damaged, or a content security policy blocks it.'
        : `Its file ${url.slice(0, 200)} could not be read.`,
    );
  try {
    const hasFolder = !!address && !/^(blob|data):/.test(address.protocol);
    checkJson(jsonOf(bytes), hasFolder);
    const { scene } = await new GLTFLoader(manager).parseAsync(bytes, hasFolder ? new URL('.', address).href : '');
    if (unread) throw unreadError(unread);
    if (!scene) throw invalidModel('It has no triangles.');
    return scene;
  } catch (cause) {
    if (cause instanceof LanewayError) throw cause;
    throw unread ? unreadError(unread) : invalidModel(`The glTF loader says: ${messageOf(cause)}`, cause);
  }
}
