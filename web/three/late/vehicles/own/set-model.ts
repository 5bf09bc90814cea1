// Takes a user's model for a kind of actor. This folder is fetched with the first such model.
import type { Object3D } from 'three';
import { invalidArgument, isAbsent, oneOf, optionsOf } from '../../../../core/arguments.ts';
import type { OwnModels } from '../../../own-models.ts';
import type { ModelOptions, ModelSource } from '../../../types.ts';
import { modelName } from '../model.ts';
import { bakeModel } from './bake.ts';
import { readGltf } from './read-gltf.ts';

function checkedAxes(options: ModelOptions | undefined): Required<ModelOptions> {
  const given = optionsOf(options);
  const up = oneOf('up', isAbsent(given.up) ? '+y' : given.up, ['+y', '+z']);
  const level = up === '+y' ? (['+z', '-z', '+x', '-x'] as const) : (['+x', '-x', '+y', '-y'] as const);
  return { up, forward: oneOf('forward', isAbsent(given.forward) ? level[0] : given.forward, level) };
}

const isObject = (source: ModelSource): source is Object3D => 'isObject3D' in Object(source);

export async function setModel(
  { byKind, turns }: OwnModels,
  kind: string,
  source: ModelSource | null,
  options: ModelOptions | undefined,
  base: string,
): Promise<void> {
  if (typeof kind !== 'string' || !kind) throw invalidArgument('kind', 'a string', kind);
  const axes = checkedAxes(options);
  const name = modelName(kind);
  const turn = turns.get(name) ?? { begun: 0, shown: 0 };
  const own = ++turn.begun;
  turns.set(name, turn);
  const model =
    source === null || source === undefined
      ? null
      : bakeModel(isObject(source) ? source : await readGltf(source, base), axes);
  if (own < turn.shown) return;
  turn.shown = own;
  if (model) byKind.set(name, model);
  else byKind.delete(name);
}
