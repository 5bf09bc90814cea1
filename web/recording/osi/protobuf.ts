// Reads protocol buffers strictly. OSI's messages do not say what they are, so a wrong type of field is the only sign.
import { PbfReader } from 'pbf';

const VARINT = 0;
const DOUBLE = 1;
const DELIMITED = 2;

export type Triple = [number, number, number];

/** Each method that takes an `end` keeps within the message that ends at that byte. Any fault throws a RangeError. */
export class Fields extends PbfReader {
  /** Gives the number of the next field, or 0 at the end. A field that was not read is passed over. */
  next(end: number): number {
    const field = this.nextField(end);
    if (!field && this.pos !== end) throw new RangeError('overrun');
    return field;
  }

  /** Steps into the field, which must be a message or a string, and gives its end. */
  enter(end: number): number {
    this.#expect(DELIMITED);
    const inner = this.readVarint() + this.pos;
    if (!(inner <= end)) throw new RangeError('overrun');
    return inner;
  }

  whole(isSigned: boolean = false): number {
    this.#expect(VARINT);
    return this.readVarint(isSigned);
  }

  double(): number {
    this.#expect(DOUBLE);
    return this.readDouble();
  }

  text(end: number): string {
    const start = this.pos;
    this.enter(end);
    this.pos = start;
    return this.readString();
  }

  /** Reads a message of three doubles, such as a vector, a dimension or an orientation. One that is left out is 0. */
  triple(outer: number): Triple {
    const end = this.enter(outer);
    const triple: Triple = [0, 0, 0];
    for (let field = this.next(end); field; field = this.next(end)) if (field <= 3) triple[field - 1] = this.double();
    return triple;
  }

  /** Reads an identifier. One that is too large for a number is given as its digits. */
  identifier(outer: number): string | number {
    const end = this.enter(outer);
    let id: string | number = 0;
    for (let field = this.next(end); field; field = this.next(end)) {
      if (field !== 1) continue;
      const start = this.pos;
      id = this.whole();
      if (Number.isSafeInteger(id)) continue;
      const digits = this.buf.subarray(start, this.pos);
      id = String(digits.reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n));
    }
    return id;
  }

  #expect(type: number): void {
    if (this.type !== type) throw new RangeError('type');
  }
}
