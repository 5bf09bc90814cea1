// Writes small OpenSCENARIO files for tests. They play on tests/fixtures/scenarios/ground.xodr, whose lanes are 4 m wide:
//
// - Road "1" runs 1,000 m along x from the origin, with lanes 1, -1, -2 and -3, and the lights "a" and "b" at s = 500.
// - It ends in a junction. "1-2" goes 20 m straight on to road "2", and "1-3" turns right, with a radius of 20 m, to road "3".
// - "bend" turns left about (0, 300) with a radius of 100 m, from (0, 200). "hill" climbs by 10% along x from (0, -200).
import { readFileSync } from 'node:fs';
import { loadScenario } from 'laneway/scenario';
import { expect, onTestFinished } from 'vitest';

export const scenarioFixture = (name) =>
  readFileSync(new URL(`../fixtures/scenarios/${name}`, import.meta.url), 'utf8');
export const GROUND = scenarioFixture('ground.xodr');

/** Writes an element, each on a line of its own. A name such as `A/B` nests, and the attributes, if any, are the last one's. */
export function tag(path, ...parts) {
  const [name, ...inner] = path.split('/');
  if (inner.length) return tag(name, tag(inner.join('/'), ...parts));
  const attributes = Object.entries(parts[0]?.constructor === Object ? parts.shift() : {})
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${String(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;')}"`)
    .join('');
  const children = parts.flat(Infinity).filter(Boolean);
  return children.length ? `<${name}${attributes}>\n${children.join('\n')}\n</${name}>` : `<${name}${attributes}/>`;
}

/** Gives the line on which this piece first stands. */
export const lineOf = (text, piece) => text.slice(0, text.indexOf(piece)).split('\n').length;

// ---- Positions

export const at = (kind, attributes, ...inner) => tag(`Position/${kind}Position`, attributes, inner);
export const onLane = (s, laneId = -1, more = {}, ...inner) => at('Lane', { roadId: 1, laneId, s, ...more }, inner);
export const world = (x, y, more) => at('World', { x, y, ...more });
export const turned = (h, type = 'relative') => tag('Orientation', { h, type });
export const route = (...positions) =>
  tag(
    'Route',
    { name: 'route', closed: false },
    positions.map((position) => tag('Waypoint', { routeStrategy: 'shortest' }, position)),
  );
export const trajectory = (shape, closed = false) => tag('Trajectory', { name: 'line', closed }, tag('Shape', shape));
/** Each point is x, y and perhaps a time. */
export const polyline = (...points) =>
  tag(
    'Polyline',
    points.map(([x, y, time]) => tag('Vertex', { time }, world(x, y))),
  );

// ---- Actions

export const act = (path, ...parts) => tag(`PrivateAction/${path}`, ...parts);
export const teleport = (position) => act('TeleportAction', position);
export const dynamics = (dynamicsShape, dynamicsDimension, value) => ({ dynamicsShape, dynamicsDimension, value });
export const STEP = dynamics('step', 'time', 0);
/** A target is a number, or the attributes of a relative one. */
const target = (kind, given) =>
  given.constructor === Object ? tag(`RelativeTarget${kind}`, given) : tag(`AbsoluteTarget${kind}`, { value: given });
export const speed = (to, how = STEP) =>
  act('LongitudinalAction/SpeedAction', tag('SpeedActionDynamics', how), tag('SpeedActionTarget', target('Speed', to)));
export const changeLane = (to, how = STEP, more = {}) =>
  act(
    'LateralAction/LaneChangeAction',
    more,
    tag('LaneChangeActionDynamics', how),
    tag('LaneChangeTarget', target('Lane', to)),
  );
export const offset = (to, how, continuous = false) =>
  act(
    'LateralAction/LaneOffsetAction',
    { continuous },
    tag('LaneOffsetActionDynamics', how),
    tag('LaneOffsetTarget', target('LaneOffset', to)),
  );
export const follow = (line, timing, more = {}) =>
  act(
    'RoutingAction/FollowTrajectoryAction',
    more,
    tag('TrajectoryRef', line),
    tag('TimeReference', timing ? tag('Timing', { scale: 1, offset: 0, ...timing }) : tag('None')),
    tag('TrajectoryFollowingMode', { followingMode: 'position' }),
  );
export const modify = (variableRef, rule, value) =>
  tag('GlobalAction/VariableAction', { variableRef }, tag(`ModifyAction/Rule/${rule}`, { value }));
export const set = (variableRef, value) =>
  tag('GlobalAction/VariableAction', { variableRef }, tag('SetAction', { value }));
/** This adds 1 to the variable `count`, which every scenario here has. */
export const COUNT = modify('count', 'AddValue', 1);
export const environment = (...parts) => tag('GlobalAction/EnvironmentAction/Environment', { name: 'sky' }, parts);
export const reference = (catalogName, entryName, values = {}) =>
  tag(
    'CatalogReference',
    { catalogName, entryName },
    tag(
      'ParameterAssignments',
      Object.entries(values).map(([parameterRef, value]) => tag('ParameterAssignment', { parameterRef, value })),
    ),
  );

// ---- Conditions

const condition = ({ edge = 'none', delay = 0 }, inner) =>
  tag('Condition', { name: 'if', conditionEdge: edge, delay }, inner);
export const byValue = (kind, attributes, options = {}) =>
  condition(options, tag(`ByValueCondition/${kind}Condition`, attributes));
export const refs = (names) => names.map((entityRef) => tag('EntityRef', { entityRef }));
export const byEntity = (kind, attributes, { who = ['Ego'], rule = 'any', inner, ...options } = {}) =>
  condition(
    options,
    tag(
      'ByEntityCondition',
      tag('TriggeringEntities', { triggeringEntitiesRule: rule }, refs(who)),
      tag(`EntityCondition/${kind}Condition`, attributes, inner),
    ),
  );
export const from = (value, options) => byValue('SimulationTime', { value, rule: 'greaterOrEqual' }, options);
/** Each group is a condition, or a list of them. */
export const trigger = (kind, ...groups) =>
  tag(
    `${kind}Trigger`,
    groups.map((group) => tag('ConditionGroup', group)),
  );

// ---- Storyboards and files

/** `when` is a time, a condition, or a list of groups. The actions are named as the event, with their numbers after it. */
export const event = (name, when, actions, more) =>
  tag(
    'Event',
    { name, priority: 'parallel', ...more },
    [actions].flat().map((action, i) => tag('Action', { name: `${name}${i}` }, action)),
    trigger('Start', ...[typeof when === 'number' ? from(when) : when].flat()),
  );
export const group = (events, { actors = ['Ego'], selects = false, runs = 1, maneuver } = {}) =>
  tag(
    'ManeuverGroup',
    { name: 'group', maximumExecutionCount: runs },
    tag('Actors', { selectTriggeringEntities: selects }, refs(actors)),
    maneuver ?? tag('Maneuver', { name: 'maneuver' }, events),
  );
export const story = (...parts) => tag('Story', { name: 'story' }, tag('Act', { name: 'act' }, parts));
export const parameter = (name, parameterType, value, ...inner) =>
  tag('ParameterDeclaration', { name, parameterType, value }, inner);
export const variable = (name, variableType, value) => tag('VariableDeclaration', { name, variableType, value });

/** Its box reaches from 1 m behind the reference point to 4 m ahead of it, and 1 m to each side. */
export const vehicle = ({ name = 'car', length = 5, category = 'car', limits, declared, inner } = {}) =>
  tag(
    'Vehicle',
    { name, vehicleCategory: category },
    declared && tag('ParameterDeclarations', declared),
    tag('BoundingBox', tag('Center', { x: 1.5, y: 0, z: 0.75 }), tag('Dimensions', { length, width: 2, height: 1.5 })),
    tag('Performance', { maxSpeed: 70, maxAcceleration: 50, maxDeceleration: 50, ...limits }),
    inner,
  );
/** Gives the Init's actions for an entity that starts there at this speed. */
export const start = (position, pace = 0) => [teleport(position), speed(pace)];

export const file = (...parts) =>
  tag(
    'OpenSCENARIO',
    tag('FileHeader', { revMajor: 1, revMinor: 3, date: '2024-01-01T00:00:00', author: '', description: 'A test' }),
    parts,
  );
export const catalog = (name, ...entries) => file(tag('Catalog', { name }, entries));
export const distribution = (inner, filepath = 'base.xosc') =>
  file(tag('ParameterValueDistribution', tag('ScenarioFile', { filepath }), inner));

/** `init` has each entity's actions by its name. An entity is the usual vehicle, unless `objects` has another. */
export function scenario({
  init = { Ego: start(onLane(100), 10) },
  objects = {},
  events = [],
  stories = events.length ? story(group(events)) : '',
  stop = from(60),
  map = 'ground.xodr',
  catalogs = 'catalogs',
  ...more
} = {}) {
  return file(
    tag('ParameterDeclarations', more.parameters),
    tag('VariableDeclarations', variable('count', 'int', 0), more.variables),
    more.monitors && tag('MonitorDeclarations', more.monitors),
    tag('CatalogLocations/VehicleCatalog/Directory', { path: catalogs }),
    tag('RoadNetwork', map && tag('LogicFile', { filepath: map }), more.signals && tag('TrafficSignals', more.signals)),
    tag(
      'Entities',
      Object.keys({ ...init, ...objects }).map((name) => tag('ScenarioObject', { name }, objects[name] ?? vehicle())),
      more.selections,
    ),
    tag(
      'Storyboard',
      tag(
        'Init/Actions',
        more.globals,
        Object.entries(init).map(([entityRef, actions]) => tag('Private', { entityRef }, actions)),
      ),
      stories,
      stop && trigger('Stop', stop),
    ),
  );
}

// ---- Playing

/** Disposes of something when the test ends. */
export function kept(thing) {
  onTestFinished(() => thing.dispose());
  return thing;
}

/** Takes a file, or the parts of a scenario. */
export const load = async (given, { files, ...options } = {}) =>
  kept(
    await loadScenario(typeof given === 'string' ? given : scenario(given), {
      files: { 'ground.xodr': GROUND, ...files },
      ...options,
    }),
  );

export const refusal = (...given) =>
  load(...given).then(
    () => expect.unreachable('the scenario loaded'),
    (error) => error,
  );

export const entityOf = (run, name = 'Ego') => run.entities.find((entity) => entity.name === name);

export async function play(given, options) {
  const loaded = await load(given, options);
  const run = kept(loaded.createRun());
  const indexOf = (name) => loaded.storyboard.findIndex((element) => element.name === name);
  return {
    loaded,
    run,
    /** Gives an entity as it is at this time. */
    at: (time, name) => {
      run.seek(time);
      return entityOf(run, name);
    },
    stateAt: (time, name) => {
      run.seek(time);
      return run.states[indexOf(name)];
    },
    /** Gives the transitions that an act or an event makes up to this time, such as "start 1.5". */
    historyOf: (name, until = 20) => {
      run.seek(until);
      return run.transitions
        .filter(({ element }) => element === indexOf(name))
        .map(({ kind, time }) => `${kind} ${Number(time.toFixed(2))}`);
    },
  };
}

/** Gives the time at which a trigger first fires within 20 s, or null. */
export async function firing(when, { events = [], ...parts } = {}) {
  const played = await play({ ...parts, events: [...events, event('probe', when, COUNT)] });
  const [first] = played.historyOf('probe');
  return first ? Number(first.split(' ')[1]) : null;
}
