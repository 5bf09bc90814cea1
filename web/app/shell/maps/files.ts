// Takes files from the picker and from drag and drop.
import { find } from '../dom.ts';
import { onLanguage, t } from '../language.ts';
import type { Toolbox } from '../toolbox.ts';
import { type FilePickers, handles } from './disk-files.ts';
import './files.css';

async function fileOf(handle: FileSystemFileHandle): Promise<File> {
  // Optional: only a browser with a file picker gives handles.
  const file = await handle.getFile();
  handles.set(file, handle);
  return file;
}

/** `open` is also given the entries of a drop that has a folder in it. */
export function setUpFiles(
  toolbox: Toolbox,
  open: (files: File[], entries?: (FileSystemEntry | null)[]) => void,
): void {
  const button = find('#open', HTMLElement);
  const overlay = find('#drop', HTMLElement);
  onLanguage((): void => {
    const others = toolbox.fileNouns.map((noun) => t(', or {}', noun)).join('');
    button.title = t('Open an OpenDRIVE map{}', others);
    overlay.textContent = t('Drop a map{}. The file stays on your machine.', others);
  });

  const input = find('#file', HTMLInputElement);
  button.addEventListener('click', (): void => {
    const picking = (window as FilePickers).showOpenFilePicker?.({ multiple: true });
    if (!picking) return input.click();
    picking
      .then((chosen) => Promise.all(chosen.map(fileOf)))
      // A frame of another site is refused the picker. An AbortError means that the user has cancelled.
      .then(open, ({ name }: Error): void => (name === 'AbortError' ? undefined : input.click()));
  });
  input.addEventListener('change', (): void => {
    if (input.files?.length) open([...input.files]);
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
    const entries = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
    if (files.length) open(files, entries.some((entry) => entry?.isDirectory) ? entries : undefined);
  });
}
