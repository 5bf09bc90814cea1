// Moves and deletes the selected signal or object. Its handle is a button over the map, so that a finger works as a mouse does.
import type { Point } from 'laneway';
import type { MapDocument, Placement } from 'laneway/document';
import { create, withAttributes } from '../../shell/dom.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import type { Bench, Part } from './bench.ts';
import { t } from './chinese.ts';
import { elementOf, featureAt, placedOf, select } from './selection.ts';

/** A press becomes a drag once it has moved this far. */
const DRAG_PIXELS = 5;

/** Makes an edit that gives the path of a signal or an object, and selects that once it is shown. */
export function editAndSelect(bench: Bench, done: string, edit: (document: MapDocument) => string): void {
  const { viewer, requireMap } = bench.shell;
  let xpath = '';
  bench.edit(
    done,
    (document): void => void (xpath = edit(document)),
    (document): void => select(viewer, featureAt(requireMap().map, document, xpath)),
  );
}

export function placedForm(bench: Bench, title: string): Part {
  const { viewer } = bench.shell;
  const handle = withAttributes(create('button'), {
    id: 'edit-handle',
    'aria-label': t('Drag to move'),
    tabindex: '-1',
  });
  const pathIn = (document: MapDocument): string => {
    const element = elementOf(document, viewer.selected);
    if (!element) throw new Error(t('This element is no longer in the file.'));
    return element.xpath;
  };
  const moveTo = ({ x, y }: Point): void => {
    const place: Placement = { x, y };
    editAndSelect(bench, t('It is moved.'), (document) => document.moveElement(pathIn(document), place));
  };
  const putAt = (clientX: number, clientY: number): void => {
    const { left, top, width, height } = viewer.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    handle.style.visibility = x < 0 || y < 0 || x > width || y > height ? 'hidden' : '';
    handle.style.transform = `translate(${x}px, ${y}px)`;
  };
  /** The handle stands on the road below a sign, since a drop is read as a point of the ground. */
  const footOf = (): { clientX: number; clientY: number } | null => {
    const placed = placedOf(viewer.selected);
    if (!placed || !viewer.map) return null;
    const s = Math.max(0, Math.min(placed.s, viewer.map.road(placed.road).length));
    return viewer.toClient({ ...placed.position, z: viewer.map.roadPoint({ ...placed, s }).z });
  };
  const place = (): void => {
    const foot = footOf();
    handle.hidden = !foot;
    if (foot) putAt(foot.clientX, foot.clientY);
  };

  handle.addEventListener('pointerdown', (start): void => {
    const foot = footOf();
    if (!foot || !start.isPrimary || start.button) return;
    const drag = new AbortController();
    // The handle keeps its distance from the pointer, so that it does not jump under a finger.
    const target = ({ clientX, clientY }: PointerEvent): [number, number] => [
      foot.clientX + clientX - start.clientX,
      foot.clientY + clientY - start.clientY,
    ];
    const drop = async (event: PointerEvent): Promise<void> => {
      const hasMoved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= DRAG_PIXELS;
      const isOnMap = handle.style.visibility !== 'hidden';
      const point = hasMoved && isOnMap && (await viewer.pointAt(...target(event)).catch((): null => null));
      if (point) moveTo(point);
      place();
    };
    handle.setPointerCapture(start.pointerId);
    handle.addEventListener('pointermove', (event): void => putAt(...target(event)), drag);
    handle.addEventListener('pointerup', (event): void => void drop(event), drag);
    handle.addEventListener('pointercancel', place, drag);
    handle.addEventListener('lostpointercapture', (): void => drag.abort(), drag);
  });

  const move = textButton(t('Move to…'), (): void =>
    bench.pick(t('Click its place on the map.'), ({ point }) => {
      if (point) moveTo(point);
      return !!point;
    }),
  );
  const remove = textButton(t('Delete'), (): void =>
    bench.edit(t('It is deleted.'), (document): void => document.deleteElement(pathIn(document))),
  );
  const resizing = new ResizeObserver(place);
  return {
    element: create(
      'div',
      create('h3', title),
      create('p', t('Drag its ring on the map to move it.')),
      row(move, remove),
    ),
    draw(): void {
      viewer.after(handle);
      viewer.addEventListener('camerachange', place);
      resizing.observe(viewer);
      place();
    },
    erase(): void {
      handle.remove();
      viewer.removeEventListener('camerachange', place);
      resizing.disconnect();
    },
  };
}
