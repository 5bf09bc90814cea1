// The list of problems in the file. A click flies to the spot and shows the XML there.
import { type Diagnostic, readLines } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { create, find } from '../dom.ts';
import { isChinese, isPhrase, onLanguage, t } from '../language.ts';
import { firstOf } from '../lists.ts';
import './diagnostics.css';

/** An excerpt has this many lines before and after the problem's, and cuts each at this many characters. */
const CONTEXT_LINES = 2;
const SHOWN_CHARACTERS = 400;
const LINE_NUMBER_WIDTH = 6;
const MAX_BADGE_COUNT = 99;
/** The camera looks at a problem from this many metres away, and this many radians from straight down. */
const CLOSE_UP = { distance: 60, tilt: 0.5 };

async function excerpt(source: Blob | null, line: number): Promise<HTMLElement> {
  const first = Math.max(line - CONTEXT_LINES, 1);
  // A file that has changed on disk can no longer be read.
  const lines = source ? await readLines(source, first, line + CONTEXT_LINES).catch((): string[] => []) : [];
  if (!lines.length) return create('pre', create('span', t('The file can no longer be read. Open it again.')));
  return create(
    'pre',
    ...lines.map((text, i) =>
      create(
        first + i === line ? 'mark' : 'span',
        `${String(first + i).padEnd(LINE_NUMBER_WIDTH)} ${text.trim().slice(0, SHOWN_CHARACTERS)}`,
      ),
    ),
  );
}

export function setUpDiagnostics(viewer: LanewayViewer): void {
  const list = find('#problems', HTMLElement);
  const badge = find('#problem-count', HTMLElement);
  const marker = find('#marker', HTMLElement);
  let chosen: Diagnostic | undefined;

  const choose = async (diagnostic: Diagnostic, item: HTMLElement): Promise<void> => {
    chosen = diagnostic;
    marker.hidden = !diagnostic.position;
    marker.className = diagnostic.severity;
    for (const animation of marker.getAnimations()) animation.play();
    if (diagnostic.position)
      viewer.flyTo({ ...CLOSE_UP, target: diagnostic.position, heading: viewer.getCamera()?.heading });
    const lines = await excerpt(viewer.source, diagnostic.line);
    if (chosen !== diagnostic) return;
    list.querySelector('pre')?.remove();
    item.append(lines);
    lines.scrollIntoView({ block: 'nearest' });
  };

  const itemFor = (diagnostic: Diagnostic): HTMLElement => {
    const { severity, code, message, line, count, road } = diagnostic;
    const facts = [
      t(severity),
      code,
      t('line {}', line),
      road !== undefined && t('road {}', road),
      count > 1 && t('{} times', count),
    ];
    const heading = isChinese() ? [create('b', isPhrase(code) ? t(code) : code)] : [];
    const button = create(
      'button',
      ...heading,
      Object.assign(create('span', message), { lang: 'en' }),
      create('small', facts.filter(Boolean).join(' · ')),
    );
    const item = create('li', button);
    button.className = severity;
    button.addEventListener('click', (): void => void choose(diagnostic, item));
    return item;
  };

  const refresh = (): void => {
    const diagnostics = viewer.map?.diagnostics ?? [];
    const serious = diagnostics.filter(({ severity }) => severity !== 'info');
    list.replaceChildren(...(diagnostics.length ? diagnostics.map(itemFor) : [create('li', t('None found.'))]));
    badge.hidden = !serious.length;
    badge.className = firstOf(serious)?.severity ?? '';
    badge.textContent = serious.length > MAX_BADGE_COUNT ? `${MAX_BADGE_COUNT}+` : String(serious.length);
  };
  viewer.addEventListener('load', refresh);
  onLanguage(refresh);
  // The marker stands in the middle of the screen, so it goes as soon as the view may move.
  for (const name of ['load', 'pointerdown', 'wheel', 'keydown'])
    viewer.addEventListener(name, (): void => void (marker.hidden = true), { passive: true });
  find('nav', HTMLElement).addEventListener('click', (): void => void (marker.hidden = true));
}
