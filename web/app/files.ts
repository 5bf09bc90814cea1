// The file picker, and drag and drop.
import { find } from './dom.ts';

export function watchFiles(open: (file: File) => void): void {
  const input = find('#file', HTMLInputElement);
  find('#open', HTMLElement).addEventListener('click', (): void => input.click());
  input.addEventListener('change', (): void => {
    if (input.files?.length) open(input.files[0]);
    input.value = ''; // so that the same file can be chosen again
  });

  const overlay = find('#drop', HTMLElement);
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
    const file = files.find(({ name }) => /\.xodr/i.test(name)) ?? files.at(0);
    if (file) open(file);
  });
}
