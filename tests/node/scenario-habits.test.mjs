// What scenarios in use rely on, although the standard leaves it open or forbids it.
import { loadMap } from 'laneway';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { near } from '../support/maps.mjs';
import {
  changeLane,
  firing,
  act,
  at,
  byEntity,
  catalog,
  distribution,
  dynamics,
  event,
  from,
  GROUND,
  group,
  kept,
  load,
  onLane,
  parameter,
  play,
  reference,
  refusal,
  scenario,
  speed,
  start,
  story,
  tag,
  teleport,
  vehicle,
  world,
} from '../support/scenarios.mjs';

const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message);
const withOther = (position, pace) => ({ Ego: start(onLane(100), 10), Other: start(position, pace) });

describe('a file', () => {
  test('whose story has no action, and that has no stop trigger, plays on', async () => {
    const { at: when, run } = await play({ stories: story(group([])), stop: '' });
    expect(when(5)).toMatchObject(near({ x: 150 }));
    expect(run.finished).toBe(false);
  });

  test('with an empty action plays, and says so', async () => {
    const { historyOf, loaded } = await play({ events: [event('e', 1, '')] });
    expect(historyOf('e')).toEqual(['start 1', 'end 1']);
    expect(messagesOf(loaded)).toEqual(['<Action> is empty.']);
  });

  test("with a catalog's parameter of the wrong type fails only where a number is needed", async () => {
    const declared = [parameter('mode', 'double', 'position')];
    const loading = (length) => [
      { objects: { Ego: reference('cars', 'car') } },
      { files: { 'catalogs/cars.xosc': catalog('cars', vehicle({ declared, length })) } },
    ];
    expect(messagesOf(await load(...loading(5)))).toEqual(['The value of mode must be a number, and not "position".']);
    expect((await refusal(...loading('$mode'))).code).toBe('invalid-scenario');
  });

  test("may use a catalog's lorry and its trailer twice", async () => {
    const inner = tag('Trailer', tag('Trailer', { name: 'box' }, vehicle({ category: 'trailer' })));
    const lorry = reference('cars', 'car');
    const { run } = await play(
      { init: withOther(onLane(200), 0), objects: { Ego: lorry, Other: lorry } },
      { files: { 'catalogs/cars.xosc': catalog('cars', vehicle({ inner })) } },
    );
    expect(run.entities.map(({ name, x }) => [name, Math.round(x)])).toEqual([
      ['Ego', 100],
      ['Ego+', 95],
      ['Other', 200],
      ['Other+', 195],
    ]);
  });

  test('whose first variations break a constraint opens at a later one, unless one of those is asked for', async () => {
    const constraint = tag('ConstraintGroup/ValueConstraint', { rule: 'greaterThan', value: 500 });
    const files = { 'base.xosc': scenario({ parameters: parameter('s', 'double', 600, constraint) }) };
    const variations = distribution(
      tag(
        'Deterministic/DeterministicSingleParameterDistribution',
        { parameterName: 's' },
        tag('DistributionRange', { stepWidth: 1 }, tag('Range', { lowerLimit: 0, upperLimit: 999 })),
      ),
    );
    const opened = (await load(variations, { files })).distribution;
    expect([opened.count, opened.variation > 500]).toEqual([1000, true]);
    expect((await refusal(variations, { files, variation: 0 })).code).toBe('parameter-constraint');
  });

  test('is told when a world position misses the roads of a map with an offset', async () => {
    const files = { 'ground.xodr': GROUND.replace('</header>', '<offset x="5000" y="0" z="0" hdg="0"/></header>') };
    const said = async (position) => messagesOf((await play({ init: { Ego: start(position) } }, { files })).run);
    expect(await said(world(100, -2))).toEqual([]);
    expect(await said(world(5100, -2))).toEqual([expect.stringContaining("without the header's <offset>")]);
  });
});

describe('an entity', () => {
  test('that is placed by ds faces along s, in any lane', async () => {
    const oncoming = (along) => at('RelativeLane', { entityRef: 'Ego', dLane: 1, [along]: 20 });
    const headingBy = async (along) => (await play({ init: withOther(oncoming(along), 0) })).at(0, 'Other').heading;
    expect([await headingBy('ds'), Math.abs(await headingBy('dsLane'))]).toEqual([0, Math.PI]);
  });

  test("keeps its rate while the other's speed changes", async () => {
    const init = {
      Other: [...start(onLane(300), 12), speed(30, dynamics('linear', 'rate', 1))],
      Ego: start(onLane(100), 10),
    };
    const target = { entityRef: 'Other', value: 0, speedTargetValueType: 'delta', continuous: false };
    const { at: when } = await play({ init, events: [event('e', 0, speed(target, dynamics('linear', 'rate', 2)))] });
    expect([1, 1.9, 5].map((time) => when(time).speed)).toEqual(
      [12, 13.8, 14].map((value) => expect.closeTo(value, 1)),
    );
  });

  test('settles in its gap without swinging, within a limit on jerk', async () => {
    const limits = { maxAcceleration: 4, maxDeceleration: 4, maxAccelerationRate: 1, maxDecelerationRate: 1 };
    const gap = {
      entityRef: 'Other',
      distance: 20,
      freespace: false,
      continuous: true,
      displacement: 'trailingReferencedEntity',
    };
    const keeping = act('LongitudinalAction/LongitudinalDistanceAction', gap, tag('DynamicConstraints', limits));
    const { at: when } = await play({ init: withOther(onLane(160), 10), events: [event('e', 0, keeping)] });
    const gaps = Array.from({ length: 50 }, (_, time) => when(time, 'Other').x - when(time).x);
    expect(Math.min(...gaps)).toBeGreaterThan(19);
    expect(gaps.at(-1)).toBeCloseTo(20, 1);
  });

  test('that meets a dead end says so, unless the scenario waits for that and sends it on', async () => {
    const init = { Ego: start(onLane(10, 1), 10) };
    const { at: stuck, run } = await play({ init });
    expect(stuck(3)).toMatchObject(near({ x: 0, speed: 0 }));
    expect(messagesOf(run)).toEqual([expect.stringMatching(/^"Ego" stops at the start of its road/)]);

    const sent = await play({
      init,
      events: [event('e', byEntity('EndOfRoad', { duration: 0 }), teleport(onLane(500)))],
    });
    expect(sent.at(3)).toMatchObject(near({ x: 520, speed: 10 }, 0));
    expect(messagesOf(sent.run)).toEqual([]);
  });

  test('does not skid at the end of a lane change', async () => {
    const skids = byEntity('Speed', { value: -0.5, rule: 'lessThan', direction: 'lateral' });
    expect(await firing(skids, { events: [event('e', 1, changeLane(-2, dynamics('linear', 'time', 2)))] })).toBe(null);
  });

  test('that is hitched cannot steer', async () => {
    const objects = { Ego: vehicle({ inner: tag('Trailer', tag('Trailer', { name: 'Box' }, vehicle())) }) };
    const stories = story(group([event('e', 1, changeLane(-2, dynamics('linear', 'time', 2)))], { actors: ['Box'] }));
    const { historyOf, run } = await play({ objects, stories });
    expect(historyOf('e')).toEqual(['start 1', 'end 1']);
    expect(messagesOf(run)).toEqual(['"Box" is hitched, and so cannot steer.']);
  });

  test('meets no light that the scenario has not set, unless there is background traffic', async () => {
    const town = sampleTown();
    const map = kept(await loadMap(town));
    const { road, lane, sStart } = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).find(
      ({ type }) => type === 'driving',
    );
    const init = { Ego: start(onLane(sStart + 1, lane, { roadId: road })) };
    const loaded = await load({ map: 'town.xodr', init, stop: from(1) }, { files: { 'town.xodr': town } });
    const lightsWith = (vehicles) => Object.keys(kept(loaded.createDemo({ vehicles }).run).signals).length;
    expect([lightsWith(0), lightsWith(5) > 0]).toEqual([0, true]);
  });
});
