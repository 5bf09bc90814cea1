// The one place that chooses a file's encoding. A file that states none is UTF-8, and C reads any stray byte as Latin-1.

/** An encoding must be stated within this many bytes, which leaves room for a licence before the declaration. */
export const HEAD_BYTES = 8192;

/** XML files declare these labels, which TextDecoder knows only by other names. */
const ALIASES = new Map(Object.entries({ 'latin-1': 'latin1', ansi: 'latin1', cp932: 'shift_jis', cp936: 'gbk' }));

/** Returns the label of an encoding other than UTF-8, if the first bytes show one or an XML declaration names one. */
export function statedEncoding(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  // UTF-16 starts with a byte order mark, or with XML's first character, which has a zero for its other byte.
  if (head.startsWith('\xFF\xFE') || (/[<\s]/.test(head[0]) && head[1] === '\0')) return 'utf-16le';
  if (head.startsWith('\xFE\xFF') || (head[0] === '\0' && /[<\s]/.test(head[1]))) return 'utf-16be';
  const declared = /^(?:\s|<!--(?:(?!-->)[^])*-->)*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']+)["']/.exec(head)?.[1];
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
  return declared && !/^(utf|ucs|unicode|(us-)?ascii)/i.test(declared) ? declared : undefined;
}

/** Returns undefined if there is no label, or if the platform does not know it. */
export function decoderFor(label: string | undefined): TextDecoder | undefined {
  try {
    return label ? new TextDecoder(ALIASES.get(label.toLowerCase()) ?? label) : undefined;
  } catch {
    return undefined;
  }
}
