// A short message at the foot of the map, which needs no answer and goes by itself.
import { find } from './dom.ts';
import './notice.css';

const SHOWN_MS = 8000;
let timer: ReturnType<typeof setTimeout> | undefined;

export function showNotice(text: string): void {
  const notice = find('#notice', HTMLElement);
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout((): void => notice.replaceChildren(), SHOWN_MS);
}
