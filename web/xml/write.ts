// Hands a tree of elements to the one XML writer, which is in C.
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';

export type XmlElement = {
  name: string;
  /** An attribute that is undefined is left out. Numbers are rounded to 13 digits. */
  attributes: Record<string, string | number | undefined>;
  /** This is either the child elements, or the element's text. */
  content: XmlElement[] | string;
};

/** A NUL would end the string in C, and XML forbids the other two. They become spaces, as control characters do in the writer. */
const UNWRITABLE = /[\0\ufffe\uffff]/g;

function event(kind: c.XmlEventKind, name: string, value: string | number = ''): c.XmlEvent {
  return typeof value === 'number'
    ? { kind, name, text: '', number: value }
    : { kind, name, text: value.replaceAll(UNWRITABLE, ' '), number: 0 };
}

function* eventsOf({ name, attributes, content }: XmlElement): Generator<c.XmlEvent> {
  yield event('open', name);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined) yield event(typeof value === 'number' ? 'number' : 'attribute', key, value);
  if (typeof content === 'string') yield event('text', '', content);
  else for (const child of content) yield* eventsOf(child);
  yield event('close', name);
}

export function writeXml(root: XmlElement): string {
  return new TextDecoder().decode(c.xmlWrite(createInstance(), { events: [...eventsOf(root)] }));
}
