// Takes files from the picker and from drag and drop. Each goes to the tool for its type, or else is opened as a map.
import { find } from '../dom.ts';
import { onLanguage, t } from '../language.ts';
import { firstOf } from '../lists.ts';
import type { Toolbox } from '../toolbox.ts';
import './files.css';
import type { Opener } from './opener.ts';

export function setUpFiles(toolbox: Toolbox, opener: Opener): void {
  const button = find('#open', HTMLElement);
  const overlay = find('#drop', HTMLElement);
  const open = (file: File): void => {
    if (!toolbox.offerFile(file)) void opener.openFile(file);
  };
  onLanguage((): void => {
    const others = toolbox.fileNouns.map((noun) => t(', or {}', noun)).join('');
    button.title = t('Open an OpenDRIVE map{}', others);
    overlay.textContent = t('Drop a map{}. The file stays on your machine.', others);
  });

  const input = find('#file', HTMLInputElement);
  button.addEventListener('click', (): void => input.click());
  input.addEventListener('change', (): void => {
    if (input.files?.length) open(input.files[0]);
    input.value = ''; // This lets the same file be chosen again.
  });

  addEventListener('dragover', (event): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  addEventListener('dragleave', (event): void => {
    if (!event.relatedTarget) overlay.hidden = true;
  });
  addEventListener('drop', (event): void => {
    event.preventDefault();
    overlay.hidden = true;
    const files = [...(event.dataTransfer?.files ?? [])];
    const file = files.find(({ name }) => /\.xodr/i.test(name)) ?? firstOf(files);
    if (file) open(file);
  });
}
