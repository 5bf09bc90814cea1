// Loads a map for the viewer, and keeps its bytes so that lines of it can be shown later.
import { type LoadOptions, loadMap, type RoadMap } from '../core/index.ts';
import { fetchMap } from '../core/source.ts';

export async function loadWithSource(
  source: Blob | URL,
  options: LoadOptions,
): Promise<{ map: RoadMap; source: Blob | null }> {
  if (!(source instanceof URL)) return { map: await loadMap(source, options), source };
  // The copy would read on after the parser has refused the file.
  const failure = new AbortController();
  const response = await fetchMap(source, AbortSignal.any([failure.signal, options.signal ?? failure.signal]));
  const copy = response
    .clone()
    .blob()
    .catch((): null => null);
  try {
    return { map: await loadMap(response, options), source: await copy };
  } catch (error) {
    failure.abort();
    throw error;
  }
}
