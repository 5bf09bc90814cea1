// Keeps hold of the element that the user is looking at, while edits change the paths of elements.
import type { MapDocument } from 'laneway/document';
import { HEADER, parentOf, pathById, ROOT, topOf } from './selection.ts';

/** `top` is the child of the root that holds the element, and `nextId` the id of the next of its name. */
export type Focus = { xpath: string; top?: { name: string; id?: string; nextId?: string } };

export function focusOn(document: MapDocument, xpath: string): Focus {
  const top = document.element(topOf(xpath));
  if (!top) return { xpath };
  const position = Number(/\[(\d+)\]$/.exec(top.xpath)?.[1] ?? 1);
  const next = document.element(`${ROOT}/${top.name}[${position + 1}]`);
  return { xpath, top: { name: top.name, id: top.attributes.id, nextId: next?.attributes.id } };
}

/** Finds the element after an edit. If it is gone, the focus goes to its nearest ancestor, or from a deleted road to the header. */
export function refound(document: MapDocument, { xpath, top }: Focus): Focus {
  const topPath = topOf(xpath);
  const inPlace = document.element(topPath);
  let path = xpath;
  if (top?.id !== undefined && inPlace?.attributes.id !== top.id) {
    const moved = pathById(document, top.name, top.id);
    // An element with a new id still stands before the same neighbour.
    const isRenamed = inPlace && focusOn(document, topPath).top?.nextId === top.nextId;
    if (moved) path = moved + xpath.slice(topPath.length);
    else if (!isRenamed) path = HEADER;
  }
  while (parentOf(path) && !document.element(path)) path = parentOf(path);
  return focusOn(document, path);
}
