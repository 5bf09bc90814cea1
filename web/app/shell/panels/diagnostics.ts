// The badge that counts the problems in the file. Their list is fetched when its panel is first opened.
import type { LanewayViewer } from 'laneway/element';
import { create, find } from '../dom.ts';
import { t } from '../language.ts';
import { firstOf } from '../lists.ts';
import { onFirstOpening } from './toolbar.ts';
import './diagnostics.css';

const MAX_BADGE_COUNT = 99;

/** `addFindings` has the tools fill an element above the loader's list. */
export function setUpDiagnostics(viewer: LanewayViewer, addFindings: (host: HTMLElement) => void): void {
  const badge = find('#problem-count', HTMLElement);
  viewer.addEventListener('load', (): void => {
    const serious = viewer.map?.diagnostics.filter(({ severity }) => severity !== 'info') ?? [];
    badge.hidden = !serious.length;
    badge.className = firstOf(serious)?.severity ?? '';
    badge.textContent = serious.length > MAX_BADGE_COUNT ? `${MAX_BADGE_COUNT}+` : String(serious.length);
  });
  onFirstOpening(
    'diagnostics',
    async () => (await import('./problem-list.ts')).setUpProblemList(viewer, addFindings),
    (): void => {
      find('#problems', HTMLElement).append(create('li', t('A part of the app could not be fetched')));
      find('#diagnostics', HTMLElement).style.visibility = '';
    },
  );
}
