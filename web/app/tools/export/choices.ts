// What the user has chosen in the export card, and how the browser keeps it.
import { type ExportFormat, type ExportFrame, type ExportLayer, exportLayers } from 'laneway/export';
import type { Shell } from '../../shell/tool.ts';

/** `layers` has those formats whose ticks were changed. An empty field is undefined. Lengths are in metres. */
export type Choices = {
  format: ExportFormat;
  layers: Partial<Record<ExportFormat, ExportLayer[]>>;
  tolerance?: number;
  simplify?: number;
  frame?: ExportFrame;
  projection: string;
};
/** A projection belongs to one map, so it counts only for the entry of recent work that `workId` names. */
type StoredChoices = Choices & { version: number; workId?: string };

const VERSION = 1;
const FORMATS: ExportFormat[] = ['glb', 'obj', 'recast', 'ply', 'geojson', '3dtiles'];
const FRAMES: ExportFrame[] = ['map', 'y-up', 'unreal'];
/** Meshes stay within this many metres of the exact surface, unless the user asks for another tolerance. */
export const USUAL_TOLERANCE = 0.01;

const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** `isNewer` says that a newer release wrote the draft, so that the choices are the usual ones. */
export function readChoices({ draft, shown }: Shell): { choices: Choices; isNewer: boolean } {
  const stored = (draft.read() ?? {}) as Partial<StoredChoices>;
  const { format, layers, tolerance, simplify, frame, projection, workId } =
    stored.version === VERSION ? stored : ({ tolerance: USUAL_TOLERANCE } as Partial<StoredChoices>);
  const choices: Choices = {
    format: FORMATS.find((name) => name === format) ?? 'glb',
    layers: {},
    tolerance: numberOf(tolerance),
    simplify: numberOf(simplify),
    frame: FRAMES.find((name) => name === frame),
    projection: typeof projection === 'string' && workId === shown.origin?.workId ? projection : '',
  };
  for (const name of FORMATS) {
    const ticked = layers?.[name];
    if (Array.isArray(ticked)) choices.layers[name] = exportLayers(name).all.filter((layer) => ticked.includes(layer));
  }
  return { choices, isNewer: (stored.version ?? VERSION) > VERSION };
}

export function writeChoices({ draft, shown }: Shell, choices: Choices): void {
  const workId = choices.projection ? shown.origin?.workId : undefined;
  draft.write({ version: VERSION, ...choices, workId } satisfies StoredChoices);
}
