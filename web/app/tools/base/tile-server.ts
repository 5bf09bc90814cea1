// Tiles from a server, in Web Mercator.
import type { RoadMap } from 'laneway';
import type { Georeference } from 'laneway/geo';
import { t } from './chinese.ts';
import { MissingTile, type Source, type Tile } from './source.ts';
import type { Template } from './template.ts';

const TILE_PIXELS = 256;
/** The base reaches at least this many metres beyond the map. */
const MARGIN = 1500;
const MAX_TILE_MIB = 8;
const MAX_TILE_SIDE = 1024;
const TIMEOUT_SECONDS = 30;
const RADIANS = Math.PI / 180;

/** Gives the box about the map in the world's square, which runs from 0 to 1. Across longitude 180, x leaves that range. */
function areaOf({ min, max }: RoadMap['bounds'], georeference: Georeference): { xs: number[]; ys: number[] } {
  const corners = [min.x - MARGIN, max.x + MARGIN].flatMap((x) =>
    [min.y - MARGIN, max.y + MARGIN].map((y) => georeference.toLonLat({ x, y })),
  );
  const xs = corners.map(({ lon }) => 0.5 + lon / 360 - Math.round((lon - corners[0].lon) / 360));
  const ys = corners.map(({ lat }) => 0.5 - Math.asinh(Math.tan(lat * RADIANS)) / (2 * Math.PI));
  return { xs: [Math.min(...xs), Math.max(...xs)], ys: [Math.min(...ys), Math.max(...ys)] };
}

/** Gives up to four tiles that hold the area. */
function rootsOf({ xs, ys }: ReturnType<typeof areaOf>, maxZoom: number): Tile[] {
  const fitting = Math.floor(-Math.log2(Math.max(xs[1] - xs[0], ys[1] - ys[0])));
  const level = Math.max(Math.min(fitting, maxZoom), 0);
  const indices = (range: number[]): number[] => [...new Set(range.map((value) => Math.floor(value * 2 ** level)))];
  return indices(ys)
    .filter((y) => y >= 0 && y < 2 ** level)
    .flatMap((y) => indices(xs).map((x) => ({ level, x, y })));
}

/** Gives undefined as soon as the body is past the limit. */
async function bodyOf({ body }: Response): Promise<Blob | undefined> {
  const reader = body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    parts.push(next.value);
    size += next.value.length;
    if (size > MAX_TILE_MIB * 2 ** 20) return reader?.cancel().then(() => undefined);
  }
  return new Blob(parts);
}

async function download(address: string, host: string, signal: AbortSignal): Promise<[Response, Blob | undefined]> {
  const controller = new AbortController();
  signal.addEventListener('abort', (): void => controller.abort());
  const timer = setTimeout((): void => controller.abort(), 1000 * TIMEOUT_SECONDS);
  try {
    const response = await fetch(address, { credentials: 'omit', signal: controller.signal });
    return [response, await bodyOf(response)];
  } catch (cause) {
    // A browser does not tell a page which of the two has happened.
    const message = controller.signal.aborted
      ? t('{} did not answer within {} seconds.', host, TIMEOUT_SECONDS)
      : t('{} cannot be reached, or does not let other sites read its tiles (CORS).', host);
    // Optional: an older browser ignores the cause.
    throw new Error(message, { cause });
  } finally {
    clearTimeout(timer);
  }
}

async function fetchTile(template: Template, tile: Tile, signal: AbortSignal): Promise<ImageBitmap> {
  const { host } = template;
  const [{ ok, status }, body] = await download(template.addressOf(tile), host, signal);
  if (status === 404 || status === 204)
    throw new MissingTile(
      t('{} has no tile here at zoom {} (HTTP {}). Check the address and the highest zoom.', host, tile.level, status),
    );
  if (status === 401 || status === 403)
    throw new Error(t('{} refuses its tiles (HTTP {}). It may need a key in the address.', host, status));
  if (!ok) throw new Error(t('{} answered with HTTP {}.', host, status));
  const picture =
    body &&
    (await createImageBitmap(body, { premultiplyAlpha: 'none' }).catch((): never => {
      throw new Error(t('{} sent something that is not a picture. Vector tiles cannot be shown.', host));
    }));
  if (picture && Math.max(picture.width, picture.height) <= MAX_TILE_SIDE) return picture;
  picture?.close();
  throw new Error(t('A tile may have at most {} pixels a side, and {} MiB.', MAX_TILE_SIDE, MAX_TILE_MIB));
}

export function serverSource(template: Template, maxZoom: number, map: RoadMap, georeference: Georeference): Source {
  const roots = rootsOf(areaOf(map.bounds, georeference), maxZoom);
  if (!roots.length) throw new Error(t('The map lies nearer to a pole than tiles reach.'));
  return {
    roots,
    maxLevel: maxZoom,
    tilePixels: TILE_PIXELS,
    has: () => true,
    place({ level, x, y }, u, v): ReturnType<Source['place']> {
      const turns = (x + u) / 2 ** level - 0.5;
      const lat = Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + v)) / 2 ** level))) / RADIANS;
      return georeference.fromLonLat({ lon: 360 * (turns - Math.round(turns)), lat });
    },
    load: (tile, signal) => fetchTile(template, tile, signal),
  };
}
