// What a link holds of the playground. docs/playground.md gives the format.
import { DEMO_VERSIONS, type DemoSetup } from 'laneway/sim';
import { t } from './chinese.ts';

export type StoredDemo = DemoSetup & { code: string; versions: typeof DEMO_VERSIONS };

/** Tells the receiver of a link what its code may do, and whether the run may differ from the sender's. */
export function explain({ versions }: StoredDemo): string {
  const isSame = versions?.model === DEMO_VERSIONS.model && versions.observation === DEMO_VERSIONS.observation;
  const notes = [
    t('This code came with the link. It runs, without network or access to this page, when you press Run.'),
  ];
  if (!isSame) notes.push(t('It was made with another version of the simulation, so this replay may differ.'));
  return notes.join(' ');
}
