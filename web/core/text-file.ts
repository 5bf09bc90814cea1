// Reads the small text files that people make: traces, meshes and settings.

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('latin1').decode(bytes);
  }
}

/** UTF-8, UTF-16 with a byte order mark, or else Latin-1. */
export function textOf(source: string | Uint8Array | ArrayBuffer): string {
  return (typeof source === 'string' ? source : decode(new Uint8Array(source))).replace(/^\uFEFF/, '');
}
