// Ranks a map's things against a query, which may name their kind in either language.
import type { RoadMap } from 'laneway';
import { type Entry, laneEntries, type Listed } from './entries.ts';
import { squashed } from './typed-text.ts';

const ROAD = 'roads?|道路|路段|路(?= ?\\d)';
const LANE = 'lanes?|车道|車道';
const KINDS: [Entry['kind'], string][] = [
  ['junction', 'junctions?|intersections?|交叉路口|交叉口|路口'],
  ['road', ROAD],
  ['signal', 'signals?|signs?|信号|信號|交通标志|标志'],
  ['object', 'objects?|物体|物件|对象'],
];
/** This may stand between a kind and an id, as in "road #42" and "road id=42". */
const GAP = '(?![a-z]) ?(?:(?:id|no\\.|编号)(?![a-z]) ?)?[#:=]? ?';
const LANE_ID = '(?<lane>[+-]?\\d+)';
const AT_S = '(?:,? s ?[=:]? ?(?<s>\\d+\\.?\\d*)(?: ?m)?)?';
/** These read "road 42 lane -1", "lane -1 of road 42", the inspector's "42 / -1", and "lane -1" on any road. */
const LANE_QUERIES = [
  `(?:(?:${ROAD})${GAP})?(?<road>.+?),? ?(?:${LANE})${GAP}${LANE_ID}`,
  `(?:${LANE})${GAP}${LANE_ID},? ?(?:of |on |in )?(?:${ROAD})${GAP}(?<road>.+?)`,
  `(?:(?:${LANE}|${ROAD})${GAP})?(?<road>.+?) ?/ ?${LANE_ID}`,
  `(?:${LANE})${GAP}${LANE_ID}`,
].map((pattern) => new RegExp(`^${pattern}${AT_S}$`));
const KIND_QUERIES = KINDS.map(([kind, words]) => ({
  kind,
  // The kind may also come last, as in "stop sign" and "42号道路".
  patterns: [new RegExp(`^(?:${words})${GAP}(.*)$`), new RegExp(`^(.+?)(?: |号|(?![a-z]))(?:${words})$`)],
}));

/** Whole ids rank first, then whole names and meanings, and then parts of each. Gives Infinity for no match. */
function ranker(text: string): (item: Listed) => number {
  // A plural finds the same, as "traffic lights" does.
  const spellings = [squashed(text), squashed(text).replace(/(?<=[a-z]{3})s$/, '')].filter(Boolean);
  // A number must be whole, so that a limit of 5 does not find those of 50.
  const parts = /\d$/.test(text) ? [] : spellings;
  return ({ id, name, terms }) => {
    const criteria = [
      id === text,
      name === text,
      terms.some((term) => spellings.includes(term)),
      id.startsWith(text),
      name.includes(text),
      terms.some((term) => parts.some((part) => term.includes(part))),
    ];
    return criteria.includes(true) ? criteria.indexOf(true) : Infinity;
  };
}

function lanesMatching(map: RoadMap, items: Listed[], query: string): Entry[] {
  const groups: Partial<Record<string, string>> | undefined = LANE_QUERIES.map((pattern) => pattern.exec(query)).find(
    Boolean,
  )?.groups;
  if (!groups) return [];
  const { road, lane, s } = groups;
  return items
    .filter(({ entry, id, name }) => entry.kind === 'road' && (road === undefined || road === id || road === name))
    .flatMap(({ entry }) => laneEntries(map, entry.id, Number(lane), s === undefined ? undefined : Number(s)));
}

/** Takes what `plainText` gave. A thing of another kind still matches the whole query, such as a junction called "Road 12". */
export function matching(map: RoadMap, items: Listed[], query: string): Entry[] {
  const whole = ranker(query);
  const narrowed = KIND_QUERIES.flatMap(({ kind, patterns }) =>
    patterns.flatMap((pattern) => {
      const text = pattern.exec(query)?.[1];
      // A kind alone lists all of that kind.
      return text === undefined ? [] : { kind, rank: text ? ranker(text.trim()) : (): number => 1 };
    }),
  );
  const ranked = items.flatMap((item) => {
    const ranks = narrowed.filter(({ kind }) => kind === item.entry.kind).map(({ rank }) => rank(item));
    const rank = Math.min(whole(item), ...ranks);
    return rank < Infinity ? { entry: item.entry, rank } : [];
  });
  return [...lanesMatching(map, items, query), ...ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry)];
}
