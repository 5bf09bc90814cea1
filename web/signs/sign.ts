// What is known of a sign, and the form of the tables that draw it.
import type { Face } from '../core/engine.ts';
import type { Picture } from './frames.ts';

export type Meaning = Face['meaning'];

export type Sign = Pick<Face, 'meaning' | 'unit' | 'aspect'> & {
  /** This is `de`, `us`, `cn` or `se`, and anything else for the rest of the world. */
  country: string;
  /** This is the type and subtype as the catalogue spells them, or empty if they did not give the meaning. */
  code: string;
  /** It holds any of l, s, r and u, for left, straight on, right and back. */
  directions: string;
  /** This is its speed or value as it would be written, or empty. */
  number: string;
  text: string;
};

export type Design = (sign: Sign) => Picture;

/**
 * These are a country's own designs. A code's key is the start of the codes that it serves, and the longest wins. As in
 * the catalogue, a digit may follow only if the key ends in a star. What is in neither table looks as it does in Europe.
 */
export type Designs = { byCode: Record<string, Design>; byMeaning: Partial<Record<Meaning, Design>> };

/** Gives the sign's number with its unit, or with the usual one if the file names none. */
export function measure({ number, unit }: Sign, usual: string): string {
  return number && `${number} ${unit || usual}`;
}
