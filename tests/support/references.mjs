// Finds a file's dangling references, without the engine's help.
const attributesOf = (tag) =>
  Object.fromEntries(Array.from(tag.matchAll(/(\w+)\s*=\s*(["'])(.*?)\2/gs), ([, name, , value]) => [name, value]));

function treeOf(xml) {
  const open = [{ children: [] }];
  for (const [tag, closes, name] of xml.replaceAll(/<!--.*?-->|<!\[CDATA.*?]]>/gs, '').matchAll(/<(\/?)(\w+)[^>]*>/g)) {
    const node = { attributes: attributesOf(tag), name, children: [] };
    if (closes) open.pop();
    else open.at(-1).children.push(node);
    if (!closes && !tag.endsWith('/>')) open.push(node);
  }
  return open[0].children[0];
}

const under = (node, ...names) =>
  names.reduce(
    (nodes, name) =>
      nodes.flatMap((each) => each?.children.filter((child) => name.split('|').includes(child.name)) ?? []),
    [node],
  );
const lanesOf = (section) => under(section, 'left|right', 'lane');
const sectionsOf = (road) => under(road, 'lanes', 'laneSection');
const endOf = (road, contact) => sectionsOf(road).at(contact === 'end' ? -1 : 0);
const hasLane = (section, id) => lanesOf(section).some((lane) => Number(lane.attributes.id) === Number(id));

/** Returns a line for each reference that names nothing. */
export function dangling(bytes) {
  const root = treeOf(Buffer.from(bytes).toString());
  const byId = (...names) => new Map(under(root, ...names).map((node) => [node.attributes.id, node]));
  const ids = {
    road: byId('road'),
    junction: byId('junction'),
    controller: byId('controller'),
    signal: byId('road', 'signals', 'signal'),
    object: byId('road', 'objects', 'object'),
  };
  const found = [];
  const need = (kind, id) => id === undefined || id === '-1' || ids[kind]?.has(id) || found.push(`${kind} ${id}`);
  for (const road of under(root, 'road')) {
    need('junction', road.attributes.junction);
    for (const [name, step] of [
      ['predecessor', -1],
      ['successor', 1],
    ]) {
      const link = under(road, 'link', name)[0]?.attributes ?? {};
      need(link.elementType, link.elementId);
      const beyond =
        link.elementType === 'road' && link.contactPoint && endOf(ids.road.get(link.elementId), link.contactPoint);
      for (const [i, section] of sectionsOf(road).entries()) {
        const next = sectionsOf(road)[i + step] ?? beyond;
        for (const { attributes } of under(section, 'left|right', 'lane', 'link', name))
          if (next && !hasLane(next, attributes.id)) found.push(`${name} lane on road ${road.attributes.id}`);
      }
    }
  }
  for (const connection of under(root, 'junction', 'connection')) {
    const { incomingRoad, connectingRoad, linkedRoad, contactPoint } = connection.attributes;
    for (const id of [incomingRoad, connectingRoad, linkedRoad]) need('road', id);
    for (const { attributes } of under(connection, 'laneLink')) {
      const comes = ['start', 'end'].some((end) => hasLane(endOf(ids.road.get(incomingRoad), end), attributes.from));
      if (!comes || !hasLane(endOf(ids.road.get(connectingRoad ?? linkedRoad), contactPoint), attributes.to))
        found.push(`lane link from road ${incomingRoad}`);
    }
  }
  for (const { attributes } of under(root, 'junction', 'controller')) need('controller', attributes.id);
  for (const { attributes } of under(root, 'controller', 'control')) need('signal', attributes.signalId);
  for (const { attributes } of under(root, 'road', 'signals', 'signalReference')) need('signal', attributes.id);
  for (const { attributes } of under(root, 'road', 'objects', 'objectReference')) need('object', attributes.id);
  for (const { attributes } of under(root, 'junctionGroup', 'junctionReference')) need('junction', attributes.junction);
  return found;
}
