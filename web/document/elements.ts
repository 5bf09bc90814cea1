// Reads and edits any element of a document.
import { finite, invalidArgument, isAbsent, having } from '../core/arguments.ts';
import { known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { type Holder, textOf } from './module.ts';
import type { DocumentElement, ElementEdits } from './types.ts';

const described = ({ name, path, line, attributes, text }: c.Element): DocumentElement => ({
  name,
  xpath: path,
  line,
  attributes: Object.fromEntries(attributes.map((attribute) => [attribute.name, attribute.value])),
  text,
});

export function elementEdits(hold: Holder): ElementEdits {
  const at = (xpath: string): { document: ReturnType<Holder>['document']; path: string } => ({
    document: hold().document,
    path: textOf('xpath', xpath),
  });
  const indexOf = (xpath: string): number => c.findElement(hold().wasm, at(xpath));
  const read = (index: number): c.Element | undefined => c.getElement(hold().wasm, { ...hold(), index });
  const describe = (index: number): DocumentElement | null => (index === c.NONE ? null : described(known(read(index))));
  return {
    element: (xpath) => describe(indexOf(xpath)),
    children(xpath, name): DocumentElement[] {
      const children: DocumentElement[] = [];
      if (!isAbsent(name)) textOf('name', name);
      for (let child = read(read(indexOf(xpath))?.firstChild ?? c.NONE); child; child = read(child.nextSibling))
        if (isAbsent(name) || child.name === name) children.push(described(child));
      return children;
    },
    laneElement(address): DocumentElement | null {
      const { road, lane, s } = having('address', address, 'road', 'an object with a road, a lane and an s');
      const place = { road: textOf('road', road), lane: finite('lane', lane), s: finite('s', s) };
      return describe(c.laneElement(hold().wasm, { ...hold(), ...place }));
    },
    xmlOf(xpath): string | null {
      const index = indexOf(xpath);
      return index === c.NONE ? null : c.elementXml(hold().wasm, { ...hold(), index });
    },
    positionOf: (xpath) => c.elementPosition(hold().wasm, { ...hold(), index: indexOf(xpath) }) ?? null,
    setAttribute(xpath, name, value): void {
      const text = typeof value === 'number' ? String(finite('value', value)) : textOf('value', value);
      c.setAttribute(hold().wasm, { ...at(xpath), name: textOf('name', name), value: text });
    },
    removeAttribute: (xpath, name): void =>
      c.removeAttribute(hold().wasm, { ...at(xpath), name: textOf('name', name) }),
    addElement(xpath, xml, position): void {
      if (!isAbsent(position) && !(Number.isInteger(position) && Number(position) >= 0))
        throw invalidArgument('position', 'a whole number of at least 0', position);
      const place = Math.min(position ?? c.NONE, isAbsent(position) ? c.NONE : c.NONE - 1);
      c.addElement(hold().wasm, { ...at(xpath), xml: textOf('xml', xml), position: place });
    },
    removeElement: (xpath): void => c.removeElement(hold().wasm, at(xpath)),
    replaceElement: (xpath, xml): void => c.replaceElement(hold().wasm, { ...at(xpath), xml: textOf('xml', xml) }),
  };
}
