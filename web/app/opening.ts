// The ways to open a map: #map=URL, the file picker, and drag and drop.
import type { LanewayViewer } from 'laneway/element';
import { counted, find } from './dom.ts';

const SAMPLE = './sample-town.xodr';

/** The address may be percent-encoded or not; unlike in a form, a plus sign in it stays one. */
function linkedMap(): string | undefined {
  const value = /^#(?:.*?&)?map=(.+)$/.exec(location.hash)?.[1];
  // An address that is written out keeps its own escapes and query.
  if (!value || value.includes('/')) return value;
  try {
    return decodeURIComponent(value.split('&')[0]);
  } catch {
    return value;
  }
}

function watchDrops(open: (file: File) => void): void {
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

export function setUpOpening(viewer: LanewayViewer, openTrace: (file: File) => void): void {
  let opening: File | string = SAMPLE;
  const open = (source: File | string): void => {
    if (source instanceof File && /\.(gpx|csv|tsv|txt)$/i.test(source.name)) return openTrace(source);
    opening = source;
    viewer.open(source);
  };
  const openLinked = (): void => open(linkedMap() ?? SAMPLE);

  viewer.addEventListener('load', ({ detail: map }): void => {
    const fileName = opening instanceof File ? opening.name : (opening.split(/[?#]/)[0].split('/').at(-1) ?? '');
    const name = opening === SAMPLE ? map.header.name : fileName;
    // The link would no longer describe what is shown.
    if (opening instanceof File) history.replaceState(null, '', location.pathname + location.search);
    document.title = `${name} · Laneway`;
    find('#map-name', HTMLElement).textContent = name;
    const facts = [
      `OpenDRIVE ${map.header.version}`,
      counted(map.roadIds.length, 'road'),
      counted(map.junctionIds.length, 'junction'),
    ];
    find('#map-facts', HTMLElement).textContent = facts.join(' · ');
  });

  const input = find('#file', HTMLInputElement);
  find('#open', HTMLElement).addEventListener('click', (): void => input.click());
  input.addEventListener('change', (): void => {
    if (input.files?.length) open(input.files[0]);
    input.value = ''; // so that the same file can be chosen again
  });
  watchDrops(open);
  addEventListener('hashchange', openLinked);
  openLinked();
}
