// Streams the elements of one of SUMO's files, which keep all in their attributes.
import { LanewayError } from '../../core/errors.ts';
import { openXmlStream, type XmlEvent } from '../../xml/stream.ts';
import { type Input, textBytesOf } from '../input.ts';

/** Gives the value of an attribute, which is empty if there is none. */
export type Attributes = (name: string) => string;
/** The file ends too soon, or is not well formed at this line. */
export type XmlFault = { isCut: boolean; reason: string; line: number };

const OPENING_BRACKET = 0x3c;
const LINE_FEED = 0x0a;

/** Calls `take` with each element, in the file's order. Gives the fault at which it stopped, if any. */
export async function readElements(
  input: Input,
  take: (name: string, attributes: Attributes) => void,
): Promise<XmlFault | undefined> {
  const xml = await openXmlStream();
  // An element's attributes follow it in the same batch.
  const takeAll = (events: XmlEvent[]): void => {
    let start = 0;
    const attributes = (name: string): string => {
      for (let i = start + 1; events[i]?.kind === 'attribute'; i++) if (events[i].name === name) return events[i].text;
      return '';
    };
    for (; start < events.length; start++) if (events[start].kind === 'open') take(events[start].name, attributes);
  };
  let hasBegun = false;
  let skippedLines = 0;
  let isCut = false;
  try {
    for await (const chunk of textBytesOf(input)) {
      // XML allows no blank lines before its declaration.
      const start: number = hasBegun ? 0 : chunk.indexOf(OPENING_BRACKET);
      if (!hasBegun) skippedLines += chunk.subarray(0, start < 0 ? undefined : start).filter(isLineFeed).length;
      hasBegun = start >= 0;
      if (hasBegun) for (const events of xml.read(chunk.subarray(start))) takeAll(events);
    }
    isCut = hasBegun;
    takeAll(xml.end());
    return undefined;
  } catch (error) {
    if (!(error instanceof LanewayError && ['malformed-xml', 'limit-nesting'].includes(error.code))) throw error;
    return { isCut, reason: error.message.replace(/\.$/, ''), line: (error.line ?? 1) + skippedLines };
  }
}

function isLineFeed(byte: number): boolean {
  return byte === LINE_FEED;
}
