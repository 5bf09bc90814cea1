// Parameters, expressions, catalogs and distributions; what is refused, and what is reported.
import { loadTranslator } from 'laneway';
import { describe, expect, test } from 'vitest';
import {
  act,
  at,
  byEntity,
  byValue,
  catalog,
  changeLane,
  COUNT,
  distribution,
  environment,
  event,
  follow,
  group,
  kept,
  lineOf,
  load,
  modify,
  onLane,
  parameter,
  play,
  polyline,
  reference,
  refusal,
  route,
  scenario,
  set,
  speed,
  start,
  story,
  tag,
  teleport,
  trajectory,
  variable,
  vehicle,
} from '../support/scenarios.mjs';

const translate = await loadTranslator('zh-CN');
const valuesOf = ({ parameters }) => Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
const KNOWN = [parameter('a', 'double', 3), parameter('yes', 'boolean', true), parameter('word', 'string', 'car')];
const withExpression = (text) => ({ parameters: [...KNOWN, parameter('it', 'string', `\${${text}}`)] });
const withAction = (action) => scenario({ events: [event('e', 1, action)] });
const startingAt = (position) => scenario({ init: { Ego: start(position) } });

/** The error or diagnostic has the line on which the piece stands, and a translation. */
function expectFault(fault, code, text, piece, words) {
  expect(fault).toMatchObject({ code, line: lineOf(text, piece), message: expect.stringContaining(words) });
  expect(translate(fault.message)?.replaceAll(/“[^”]*”|：[\w |]+$/g, '')).not.toMatch(/\b[a-z]+ [a-z]+ [a-z]+\b/);
}

describe('parameters', () => {
  test('expressions follow the ranks of their operators', async () => {
    const cases = Object.entries({
      '1 + 2 * 3': '7',
      '(1 + 2) * 3': '9',
      '10 - 4 - 3': '3',
      '12 / 3 / 2': '2',
      '1 / 4': '0.25',
      '-$a * -2': '6',
      '2 - -1': '3',
      '7 % 3': '1',
      '-7 % 3': '-1',
      '1.5e2+1e-1': '150.1',
      'round(2.6) + floor(-1.5) + ceil(1.2)': '3',
      'sqrt(16) + pow(2, $a)': '12',
      'max(1, min(5, $a)) * sign(-4) * abs(-2)': '-6',
      'sin(0) + cos(0) + tan(0) + asin(0) + acos(1) + atan(0)': '1',
      'not $yes': 'false',
      'true or false and false': 'true',
      'not false and false': 'false',
      '$a < 4': 'true',
      '$word + _ + $a': 'car_3',
    });
    const declared = cases.map(([text], i) => parameter(`p${i}`, 'string', `\${${text}}`));
    const { parameters } = await load({ parameters: [...KNOWN, ...declared] });
    expect(parameters.slice(KNOWN.length).map(({ value }, i) => [cases[i][0], value])).toEqual(cases);
  });

  test.each([
    ['1 / 0', 'no finite value'],
    ['sqrt(-1)', 'no finite value'],
    ['1 +', 'incomplete'],
    ['(1', 'incomplete'],
    ['1,5', 'from ",5" on'],
    ['$b + 1', 'No parameter b'],
    ['$word * 2', 'word is neither'],
    ['log(2)', 'log is neither'],
  ])('the expression %s is refused', async (expression, words) => {
    const text = scenario(withExpression(expression));
    expectFault(await refusal(text), 'invalid-scenario', text, 'name="it"', words);
  });

  test('a given value reaches those that depend on it, and the entities', async () => {
    const parameters = [parameter('kmh', 'double', 36), parameter('pace', 'double', '${$kmh / 3.6}')];
    const played = await play({ parameters, init: { Ego: start(onLane(0), '$pace') } }, { parameters: { kmh: 72 } });
    expect(played.loaded.parameters[0]).toEqual({ name: 'kmh', type: 'double', value: '72', declared: '36' });
    expect(played.at(1).x).toBeCloseTo(20);
    expect(valuesOf(kept(await played.loaded.vary({ parameters: { kmh: 18 } })))).toEqual({ kmh: '18', pace: '5' });
    await expect(played.loaded.vary({ parameters: { mph: 1 } })).rejects.toMatchObject({ code: 'unknown-parameter' });
  });

  test.each([
    ['double', 'fast'],
    ['double', '1,5'],
    ['double', 'true'],
    ['int', '1.5'],
    ['int', 'inf'],
    ['boolean', 'yes'],
    ['dateTime', '2024-13-01T00:00:00'],
  ])('a %s cannot be %s', async (type, value) => {
    const text = scenario({ parameters: parameter('it', type, value) });
    expectFault(await refusal(text), 'invalid-scenario', text, 'name="it"', `not "${value}"`);
  });

  test('one group of constraints must hold as a whole', async () => {
    const must = (rule, value) => tag('ValueConstraint', { rule, value });
    const groups = [[must('greaterThan', 0), must('lessOrEqual', 10)], [must('equalTo', 99)]];
    const loaded = await load({
      parameters: parameter(
        'it',
        'double',
        5,
        groups.map((all) => tag('ConstraintGroup', all)),
      ),
    });
    const outcome = (it) =>
      loaded.vary({ parameters: { it } }).then(
        (other) => !!kept(other),
        ({ code }) => code,
      );
    const broken = 'parameter-constraint';
    expect(await Promise.all([0, 10, 11, 99].map(outcome))).toEqual([broken, true, broken, true]);
  });

  test('variables and monitors are set and modified, in the order of the file', async () => {
    const { run } = await play({
      variables: [variable('x', 'double', 1.5), variable('word', 'string', 'a'), variable('flag', 'boolean', false)],
      monitors: tag('MonitorDeclaration', { name: 'safe', value: true }),
      events: [
        event('e', 1, [
          modify('x', 'AddValue', 1),
          modify('x', 'MultiplyByValue', 3),
          set('word', 'b'),
          set('flag', true),
          tag('GlobalAction/SetMonitorAction', { monitorRef: 'safe', value: false }),
        ]),
      ],
    });
    expect(run.variables).toEqual({ count: 0, x: 1.5, word: 'a', flag: false, safe: true });
    run.step(1);
    expect(run.variables).toEqual({ count: 0, x: 7.5, word: 'b', flag: true, safe: false });
  });
});

describe('catalogs', () => {
  const cars = catalog(
    'Cars',
    vehicle({ name: 'van', category: 'van', length: '$size', declared: parameter('size', 'double', 6) }),
  );

  test("an entry's parameters are its own, and a reference assigns them from its own scope", async () => {
    const objects = { Ego: reference('Cars', 'van'), Long: reference('Cars', 'van', { size: '${$size + 1}' }) };
    const { entities, diagnostics } = await load(
      { parameters: parameter('size', 'double', 8), objects },
      { files: { 'catalogs/any.xosc': cars } },
    );
    expect(entities.map(({ length, category }) => [length, category])).toEqual([
      [6, 'van'],
      [9, 'van'],
    ]);
    expect(diagnostics).toEqual([]);
  });

  test('a maneuver takes a trajectory from another catalog', async () => {
    const slide = follow(reference('Lines', 'line'));
    const files = {
      'catalogs/Moves.xosc': catalog('Moves', tag('Maneuver', { name: 'slide' }, event('e', 0, slide))),
      'catalogs/Lines.xosc': catalog('Lines', trajectory(polyline([100, -6], [200, -6]))),
    };
    const played = await play({ stories: story(group([], { maneuver: reference('Moves', 'slide') })) }, { files });
    expect(played.at(2)).toMatchObject({ x: expect.closeTo(120), y: -6 });
    expect(played.loaded.storyboard.at(-1)).toMatchObject({ name: 'e0', type: 'action', file: 'catalogs/Moves.xosc' });
  });

  test('a fault names the file that has it', async () => {
    const files = { 'catalogs/Cars.xosc': cars };
    const unknown = await refusal({ objects: { Ego: reference('Cars', 'bus') } }, { files });
    expect(unknown.message).toMatch(/^scenario.xosc, line \d+: The catalog "Cars" has no entry "bus"/);
    const negative = await refusal({ objects: { Ego: reference('Cars', 'van', { size: -1 }) } }, { files });
    expect(negative.message).toContain(`catalogs/Cars.xosc, line ${lineOf(cars, '<Dimensions')}: `);
  });
});

const range = (lowerLimit, upperLimit) => tag('Range', { lowerLimit, upperLimit });
const single = (parameterName, inner) => tag('DeterministicSingleParameterDistribution', { parameterName }, inner);
const stepped = (name, low, high, stepWidth) => single(name, tag('DistributionRange', { stepWidth }, range(low, high)));
const drawn = (inner, more) =>
  tag(
    'Stochastic',
    { numberOfTestRuns: 2000, randomSeed: 7, ...more },
    tag('StochasticDistribution', { parameterName: 'a' }, inner),
  );
const BASE = { files: { 'base.xosc': scenario({ parameters: KNOWN }) } };

describe('distributions', () => {
  test('a deterministic one has every combination, and its last parameter changes fastest', async () => {
    const assign = (parameterRef, value) => tag('ParameterAssignment', { parameterRef, value });
    const sets = [
      [true, 'x'],
      [false, 'y'],
    ].map(([yes, word]) => tag('ParameterValueSet', assign('yes', yes), assign('word', word)));
    const inner = [
      stepped('a', 0.1, 0.3, 0.1),
      tag('DeterministicMultiParameterDistribution/ValueSetDistribution', sets),
    ];
    const loaded = await load(distribution(tag('Deterministic', inner)), { ...BASE, variation: 5 });
    const all = Array.from({ length: loaded.distribution.count }, (_, i) =>
      Object.values(loaded.distribution.valuesOf(i)).join(),
    );
    expect(all).toEqual(['0.1,true,x', '0.1,false,y', '0.2,true,x', '0.2,false,y', '0.3,true,x', '0.3,false,y']);
    expect(valuesOf(loaded)).toEqual({ a: '0.3', yes: 'false', word: 'y' });
    await expect(loaded.vary({ variation: 6 })).rejects.toMatchObject({ code: 'invalid-argument' });
  });

  test('it opens with a variation that keeps its constraints, unless one is asked for', async () => {
    const positive = tag('ConstraintGroup/ValueConstraint', { rule: 'greaterThan', value: 0 });
    const files = { 'base.xosc': scenario({ parameters: parameter('a', 'double', 1, positive) }) };
    const text = distribution(tag('Deterministic', stepped('a', -2, 2, 1)));
    expect((await load(text, { files })).distribution.variation).toBe(3);
    expect((await refusal(text, { files, variation: 0 })).code).toBe('parameter-constraint');
  });

  test('the last of a thousand million variations is reached without the others', async () => {
    const words = single(
      'word',
      tag(
        'DistributionSet',
        ['x', 'y'].map((value) => tag('Element', { value })),
      ),
    );
    const loaded = await load(distribution(tag('Deterministic', stepped('a', 1, 5e8, 1), words)), {
      ...BASE,
      variation: 1e9 - 1,
    });
    expect(valuesOf(loaded)).toMatchObject({ a: '500000000', word: 'y' });
  });

  const weighted = (value, weight) => tag('Element', { value, weight });
  test.each([
    ['uniform', tag('UniformDistribution', range(2, 8)), 5, 3],
    ['normal', tag('NormalDistribution', { expectedValue: 10, variance: 4 }), 10, 4],
    [
      'half a normal',
      tag('NormalDistribution', { expectedValue: 0, variance: 1 }, range(0, 99)),
      Math.sqrt(2 / Math.PI),
      1 - 2 / Math.PI,
    ],
    [
      'log-normal',
      tag('LogNormalDistribution', { expectedValue: 0, variance: 0.04 }),
      Math.exp(0.02),
      Math.expm1(0.04) * Math.exp(0.04),
    ],
    ['Poisson', tag('PoissonDistribution', { expectedValue: 4 }), 4, 4],
    ['weighted', tag('ProbabilityDistributionSet', weighted(0, 3), weighted(4, 1), weighted(99, 0)), 1, 3],
    [
      'histogram',
      tag('Histogram', tag('Bin', { weight: 3 }, range(0, 1)), tag('Bin', { weight: 1 }, range(4, 5))),
      1.5,
      3 + 1 / 12,
    ],
  ])('a %s one has its mean and variance', async (_name, inner, mean, variance) => {
    const { count, valuesOf: valuesAt } = (await load(distribution(drawn(inner)), BASE)).distribution;
    const values = Array.from({ length: count }, (_, i) => Number(valuesAt(i).a));
    const meanOf = (term) => values.reduce((sum, value) => sum + term(value), 0) / count;
    expect(Math.abs(meanOf(Number) - mean)).toBeLessThan(4 * Math.sqrt(variance / count));
    expect(Math.abs(meanOf((value) => (value - mean) ** 2) / variance - 1)).toBeLessThan(0.15);
  });

  test('the seed alone decides the draws', async () => {
    const draw = async (randomSeed) =>
      (
        await load(distribution(drawn(tag('UniformDistribution', range(0, 1)), { randomSeed })), BASE)
      ).distribution.valuesOf(9).a;
    const [first, again, other] = await Promise.all([1, 1, 2].map(draw));
    expect([again === first, other === first]).toEqual([true, false]);
  });

  test.each([
    ['<Range', 'lower limit', tag('Deterministic', stepped('a', 2, 1, 1))],
    ['<DistributionRange', 'is empty', tag('Deterministic', stepped('a', 1, 2, 0))],
    ['<UserDefined', 'is not played', drawn(tag('UserDefinedDistribution', { type: 'mine' }))],
    ['<Stochastik', 'is not played', tag('Stochastic', { numberOfTestRuns: 2 }, tag('StochastikDistribution'))],
  ])('%s is refused: %s', async (piece, words, inner) => {
    const text = distribution(inner);
    expectFault(await refusal(text, BASE), 'invalid-scenario', text, piece, words);
  });
});

describe('faults', () => {
  const remove = tag('GlobalAction/EntityAction', { entityRef: 'Ego' }, tag('DeleteEntityAction'));
  const inRoute = at(
    'Route',
    {},
    tag('RouteRef', route(onLane(0), onLane(50))),
    tag('InRoutePosition/FromRoad', { pathS: 1, t: 0 }),
  );
  test.each([
    ['roadId="7"', 'no road "7"', startingAt(onLane(1, -1, { roadId: 7 }))],
    ['s="1,5"', 'must be a number, and not "1,5"', startingAt(onLane('1,5'))],
    ['<LanePosition', 'needs the attribute s', startingAt(onLane())],
    ['<MoonPosition', 'is no position', startingAt(at('Moon', {}))],
    ['"Nobody"', 'no entity "Nobody"', withAction(speed({ entityRef: 'Nobody', value: 1 }))],
    ['"wavy"', 'cannot be "wavy"', withAction(speed(1, { dynamicsShape: 'wavy' }))],
    ['"lost"', 'no variable lost', withAction(set('lost', 1))],
    ['<Route ', 'at least two', withAction(act('RoutingAction/AssignRouteAction', route(onLane(1))))],
    ['<FileHeader', 'OpenSCENARIO 0.3', scenario().replace('revMajor="1"', 'revMajor="0"')],
    [
      '<Condition ',
      'no element "gone"',
      scenario({
        stop: byValue('StoryboardElementState', {
          storyboardElementType: 'event',
          storyboardElementRef: 'gone',
          state: 'endTransition',
        }),
      }),
    ],
    // A misspelt choice must not pass for one of the others.
    ['<AddEntity/', '<AddEntity>', withAction(remove.replace('DeleteEntityAction', 'AddEntity'))],
    ['<Add ', '<Add>', withAction(modify('count', 'Add', 2))],
    ['<Modify ', '<Modify>', withAction(set('count', 2).replace('SetAction', 'Modify'))],
    [
      '<RelativeSpeed',
      '<RelativeSpeed>',
      withAction(speed({ entityRef: 'Ego', value: 1 }).replace('RelativeTargetSpeed', 'RelativeSpeed')),
    ],
    ['<FromRoad ', '<FromRoad>', startingAt(inRoute)],
  ])('%s is refused', async (piece, words, text) => {
    const error = await refusal(text);
    expectFault(error, 'invalid-scenario', text, piece, words);
    expect(error.message).toContain(`scenario.xosc, line ${error.line}: `);
  });

  test('XML that is cut short, and a file of another kind', async () => {
    const errors = await Promise.all(
      [scenario().slice(0, 500), '<OpenDRIVE/>', catalog('Cars')].map((text) => refusal(text)),
    );
    expect(errors.map(({ code }) => code)).toEqual(['malformed-xml', 'not-openscenario', 'not-openscenario']);
  });

  const traffic = (kind) => withAction(tag(`GlobalAction/TrafficAction/Traffic${kind}Action`));
  test.each([
    ...['Source', 'Sink', 'Swarm', 'Area', 'Stop'].map((kind) => ['<TrafficAction', traffic(kind)]),
    ['<CustomCommandAction', withAction(tag('UserDefinedAction/CustomCommandAction', { type: 'shell' }))],
    ['<AnimationAction', withAction(act('AppearanceAction/AnimationAction'))],
    ['<OverrideControllerValueAction', withAction(act('ControllerAction/OverrideControllerValueAction'))],
    [
      '<UserDefinedLight',
      withAction(
        act('AppearanceAction/LightStateAction', tag('LightType/UserDefinedLight'), tag('LightState', { mode: 'on' })),
      ),
    ],
    ['<SensorReferenceSet', withAction(act('VisibilityAction', tag('SensorReferenceSet')))],
    ['<Wind', withAction(environment(tag('Weather/Wind', { speed: 3 })))],
    ['<UserDefinedValueCondition', scenario({ stop: byValue('UserDefinedValue', { name: 'x' }) })],
    ['<MoodCondition', scenario({ stop: byEntity('Mood', {}) })],
    ['<ExternalObjectReference', scenario({ objects: { Tree: tag('ExternalObjectReference', { name: 'tree' }) } })],
    ['<Wings', scenario({ objects: { Ego: vehicle({ inner: tag('Wings') }) } })],
  ])('%s is reported, and the rest plays', async (piece, text) => {
    const played = await play(text);
    expect(played.loaded.diagnostics).toMatchObject([{ severity: 'warning', file: 'scenario.xosc' }]);
    expectFault(played.loaded.diagnostics[0], 'scenario-unsupported', text, piece, `${piece}>`);
    expect(played.at(2).x).toBeCloseTo(120);
  });

  test.each([
    ['scenario-unread', 'ofset', 'ofset of <LanePosition>', startingAt(onLane(1, -1, { ofset: 1 }))],
    ['scenario-impossible', '<LanePosition', 'no s of 1200', startingAt(onLane(1200))],
    ['scenario-impossible', '<LanePosition', 'no lane -7', startingAt(onLane(1, -7))],
    [
      'scenario-impossible',
      '<Action ',
      'has no actor',
      scenario({ stories: story(group(event('e', 1, speed(1)), { actors: [] })) }),
    ],
    ['scenario-ambiguous', '<ScenarioObject', 'no position yet', scenario({ init: { Ego: speed(1) } })],
    [
      'scenario-signal',
      'name="z"',
      'no signal "z"',
      scenario({ stop: byValue('TrafficSignal', { name: 'z', state: 'red' }) }),
    ],
  ])('%s is reported at %s: %s', async (code, piece, words, text) =>
    expectFault((await load(text)).diagnostics[0], code, text, piece, words),
  );

  test('what cannot be done is reported when its time comes', async () => {
    const text = withAction(changeLane(-4));
    const { run } = await play(text);
    expect(run.diagnostics).toEqual([]);
    run.step(1);
    expectFault(run.diagnostics[0], 'scenario-impossible', text, '<LaneChangeAction', 'cannot change to lane -4');
  });
});

describe('limits', () => {
  const along = (name) => at('Trajectory', { s: 0 }, tag('TrajectoryRef', reference('Lines', name)));
  const line = (name, position, count) =>
    tag('Trajectory', { name }, tag('Shape/Polyline', Array(count).fill(tag('Vertex', position))));
  const lines = (...entries) => [
    { init: { Ego: teleport(along('0')) } },
    { files: { 'Lines.xosc': catalog('Lines', entries) } },
  ];
  const bomb = Array.from({ length: 12 }, (_, i) => line(i, i < 11 ? along(i + 1) : onLane(1), 10));
  const ahead = tag('Clothoid', { curvature: 0, length: 1e6 }, at('RelativeObject', { entityRef: 'Ego', dx: 1 }));
  const spiral = tag('Clothoid', { curvature: 1, length: 1e9 }, onLane(1));
  test.each(
    [
      ['nested too deeply', withExpression(`${'('.repeat(100)}1${')'.repeat(100)}`)],
      ['nested too deeply', withExpression(`${'-'.repeat(3000)}1`)],
      ['characters in an expression', withExpression(`${'1+'.repeat(3000)}1`)],
      ['catalog references within each other', ...lines(line(0, along(0), 1))],
      ['positions', ...lines(...bomb)],
      [
        'too large',
        ...lines(line(0, along(1), 300), line(1, along(2), 300), line(2, onLane(`\${${'0+'.repeat(2000)}1}`), 1)),
      ],
      ['variations', distribution(tag('Deterministic', stepped('a', 0, 1, 1e-300))), BASE],
      ['variations', distribution(tag('Deterministic', Array(40).fill(stepped('a', 0, 1, 1)))), BASE],
      ['variations', distribution(drawn(tag('UniformDistribution', range(0, 1)), { numberOfTestRuns: 4e9 })), BASE],
      ['entities', { objects: Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [i, vehicle()])) }],
      ['points in trajectories', { init: { Ego: follow(trajectory(spiral)) } }],
      [
        'points in trajectories',
        ...lines(line(0, along(1), 5000), tag('Trajectory', { name: 1 }, tag('Shape', ahead))),
      ],
      ['elements in the storyboard', { events: [event('e', 1, Array(20_000).fill(COUNT))] }],
    ].map(([words, ...given]) => ({ words, given })),
  )('$words', async ({ words, given }) =>
    expect(await refusal(...given)).toMatchObject({ code: 'limit-scenario', message: expect.stringContaining(words) }),
  );

  test('deep XML, and entities that expand', async () => {
    expect((await refusal(`<OpenSCENARIO>${'<a>'.repeat(200)}`)).code).toBe('limit-nesting');
    const entities = `<!DOCTYPE a [<!ENTITY b "c">]>${scenario().replace('A test', '&b;')}`;
    expect((await refusal(entities)).code).toBe('malformed-xml');
  });
});
