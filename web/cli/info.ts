import type { RoadMap } from '../core/index.ts';
import type { Command } from './command.ts';
import { GEO_FLAGS, geoOptions, MAP_FLAGS, openMap } from './input.ts';
import { print } from './terminal.ts';

/** Metres of centre line, by type, longest first. */
function laneLengths(map: RoadMap): Record<string, number> {
  const lengths = new Map<string, number>();
  for (let key = 1; key <= map.laneCount; key++) {
    const { type, length } = map.lane(key);
    lengths.set(type, (lengths.get(type) ?? 0) + length);
  }
  return Object.fromEntries([...lengths].toSorted((a, b) => b[1] - a[1]));
}

const kilometres = (metres: number): string => `${(metres / 1000).toFixed(2)} km`;

export const info: Command = {
  summary: 'Describe a map',
  operands: ['FILE'],
  flags: { ...MAP_FLAGS, ...GEO_FLAGS },
  async run(flags): Promise<number> {
    const { findGeoreference } = await import('../geo/georeference.ts');
    const map = await openMap(flags.operands[0], flags);
    const { georeference, explanation } = findGeoreference(map, geoOptions(flags));
    const { header, bounds } = map;
    const { min, max } = bounds;
    const count = (severity: string): number => map.diagnostics.filter((found) => found.severity === severity).length;
    const facts = {
      header,
      bounds,
      center: georeference?.toLonLat({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }) ?? null,
      georeference: explanation,
      roads: map.roadIds.length,
      junctions: map.junctionIds.length,
      lanes: map.laneCount,
      signals: map.signals.length,
      objects: map.objects.length,
      roadLength: map.roadIds.reduce((sum, id) => sum + map.road(id).length, 0),
      laneLengths: laneLengths(map),
      diagnostics: { error: count('error'), warning: count('warning'), info: count('info') },
    };
    if (flags.has('json')) return print(facts);
    const rows = {
      Name: header.name,
      Vendor: header.vendor,
      OpenDRIVE: header.version,
      Roads: `${facts.roads}, ${kilometres(facts.roadLength)}`,
      Junctions: facts.junctions,
      Lanes: [
        facts.lanes,
        ...Object.entries(facts.laneLengths).map(([type, length]) => `${type} ${kilometres(length)}`),
      ].join(', '),
      Signals: facts.signals,
      Objects: facts.objects,
      Bounds: (['x', 'y', 'z'] as const)
        .map((axis) => `${axis} ${min[axis].toFixed(1)} to ${max[axis].toFixed(1)}`)
        .join(', '),
      Place: [
        facts.center
          ? `latitude ${facts.center.lat.toFixed(6)}, longitude ${facts.center.lon.toFixed(6)}.`
          : facts.georeference.reason,
        ...facts.georeference.warnings,
      ].join(' '),
      Problems: Object.entries(facts.diagnostics)
        .map(([severity, number]) => `${severity} ${number}`)
        .join(', '),
    };
    return print(Object.entries(rows).flatMap(([name, value]) => (value === '' ? [] : [`${name.padEnd(11)}${value}`])));
  },
};
