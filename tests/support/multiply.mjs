// Makes a large map from a small one, by laying copies of it side by side.

const IDS =
  /(?<=<(?:road|junction|signal|signalReference|object|controller|bridge|tunnel)\b[^>]*? id=")|(?<= (?:elementId|incomingRoad|connectingRoad|linkedRoad|signalId|junction)=")(?!-1")/g;

/** `size` is the original's extent in x and y. */
export function multiply(xml, copies, size) {
  const start = xml.indexOf('<road ');
  const end = xml.lastIndexOf('</OpenDRIVE>');
  const columns = Math.ceil(Math.sqrt(copies));
  const parts = Array.from({ length: copies }, (_, copy) => {
    const shift = { x: (copy % columns) * (size.x + 50), y: Math.floor(copy / columns) * (size.y + 50) };
    const moved = (tag) =>
      tag.replaceAll(
        / ([xy])="([^"]*)"/g,
        (__, axis, value) => ` ${axis}="${(Number(value) + shift[axis]).toExponential(16)}"`,
      );
    return xml
      .slice(start, end)
      .replaceAll(IDS, `${copy}.`)
      .replaceAll(/<geometry [^>]*/g, moved);
  });
  return Buffer.concat([xml.slice(0, start), ...parts, xml.slice(end)].map((part) => Buffer.from(part)));
}
