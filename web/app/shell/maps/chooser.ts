// Lists files for the user to choose one.
import { create } from '../dom.ts';
import '../kit/card-parts.css';

export function fileChooser(files: File[], onChoice: (file: File) => void): HTMLElement {
  const itemFor = (file: File): HTMLElement => {
    const size = `${Math.ceil(file.size / 1000).toLocaleString('en')} kB`;
    const button = create('button', create('span', file.name), create('small', size));
    button.addEventListener('click', (): void => onChoice(file));
    return create('li', button);
  };
  return create('ul', ...files.map(itemFor));
}
