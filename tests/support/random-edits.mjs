// Makes up edits of every kind for a document.

/** Yields each kind's name and a function that makes it, `rounds` times. `random` gives numbers from 0 to 1. */
export function* randomEdits(document, random, rounds) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const roads = () => document.children('/OpenDRIVE', 'road');
  const ids = () => roads().map(({ attributes }) => attributes.id);
  const range = () => {
    const { id, length } = pick(roads()).attributes;
    const sStart = pick([0, (random() * length) / 3]);
    return {
      road: id,
      lane: pick([-1, -1, 1, -2]),
      sStart,
      sEnd: pick([Number(length), (length * (2 + random())) / 3]),
    };
  };
  const place = () => {
    const { road, sStart } = range();
    return { road, s: sStart, t: random() * 10 - 5 };
  };
  const relink = (linksAgain) => {
    const { xpath, attributes } = pick(roads());
    const next = document.element(`${xpath}/link/predecessor[@elementType="road"]`)?.attributes;
    if (!next) return;
    const atEnd = next.contactPoint === 'end';
    const s = atEnd ? Number(document.element(`/OpenDRIVE/road[@id="${next.elementId}"]`).attributes.length) : 0;
    const lanes = [
      { road: attributes.id, lane: -1, s: 0 },
      { road: next.elementId, lane: atEnd ? -1 : 1, s },
    ];
    document.transaction(() => {
      document.unlinkLanes(...lanes);
      if (linksAgain) document.linkLanes(...lanes);
    });
  };
  const item = () =>
    pick(
      roads().flatMap(({ xpath }) => [
        ...document.children(`${xpath}/signals`, 'signal'),
        ...document.children(`${xpath}/objects`, 'object'),
      ]),
    )?.xpath ?? '/none';
  const edits = {
    roadLimit: () => document.setSpeedLimit({ ...range(), lane: undefined }, 5 + random() * 30),
    laneLimit: () => document.setSpeedLimit(range(), 5 + random() * 30),
    type: () => document.setLaneType(range(), pick(['biking', 'parking'])),
    width: () => document.setLaneWidth(range(), 2 + random(), { taper: random() / 1000 }),
    mark: () => document.setRoadMark(range(), { type: pick(['solid', 'broken']), color: 'yellow' }),
    addLane: () => document.addLane({ ...range(), lane: pick([-1, 1]) }),
    removeLane: () => document.removeLane(range()),
    link: () => relink(true),
    unlink: () => relink(false),
    addSignal: () => document.addSignal(place(), { type: '206', country: 'DE' }),
    addObject: () => document.addObject(place(), { type: 'pole' }),
    move: () => document.moveElement(item(), place()),
    deleteElement: () => document.deleteElement(item()),
    georeference: () => document.setGeoreference(`+proj=utm +zone=${pick([31, 32, 33])}`),
  };
  for (let round = 0; round < rounds; round++) yield* Object.entries(edits);
  yield ['deleteRoad', () => document.deleteRoad(pick(ids()))];
  yield ['crop', () => document.crop({ roads: ids().filter(() => random() < 0.7) })];
}
