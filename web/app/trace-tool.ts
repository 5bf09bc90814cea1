// Matches a GPX or CSV trace to the lanes, and replays it on a timeline.
import type { Fix, Match, MatchedTrace, Point, RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { MapLayer } from 'laneway/three';
import { checkbox, counted, create, definitions } from './dom.ts';
import { t } from './language.ts';
import type { Places } from './places.ts';
import type { Tool, ToolCard } from './tool-card.ts';

type Sample = Point & { time: number; match: Match | null };

/** For a file without times. */
const USUAL_INTERVAL = 0.1;
/** Metres between the points of the matched line. */
const [MIN_STEP, MAX_STEP] = [2.5, 60];
const SPEEDS = [1, 2, 5, 20];

/** Fixes off the lanes are drawn at the height of the last one on them. */
function samplesOf(fixes: (Fix & { time?: number })[], { positions }: MatchedTrace): Sample[] {
  const isTimed =
    fixes.every(({ time }, i) => time !== undefined && time >= (fixes[i - 1]?.time ?? time)) &&
    fixes[0].time !== fixes.at(-1)?.time;
  let z = positions.find(Boolean)?.z ?? 0;
  return fixes.map(({ x, y, time = 0 }, i) => ({
    x,
    y,
    z: (z = positions[i]?.z ?? z),
    time: isTimed ? time - (fixes[0].time ?? 0) : i * USUAL_INTERVAL,
    match: positions[i],
  }));
}

/** Thins points out, since noise makes them step back and forth, and starts a new stretch at each jump. */
function stretchesOf(points: Point[]): Point[][] {
  const stretches: Point[][] = [];
  for (const point of points) {
    const last = stretches.at(-1)?.at(-1);
    const step = last ? Math.hypot(point.x - last.x, point.y - last.y) : Infinity;
    if (step > MAX_STEP) stretches.push([point]);
    else if (step > MIN_STEP) stretches[stretches.length - 1].push(point);
  }
  return stretches;
}

function showWhole(viewer: LanewayViewer, matches: Match[]): void {
  const [x, y] = (['x', 'y'] as const).map((axis) =>
    matches.reduce(
      ([low, high], match) => [Math.min(low, match[axis]), Math.max(high, match[axis])],
      [Infinity, -Infinity],
    ),
  );
  const span = Math.max((x[1] - x[0]) / Math.min(innerWidth / innerHeight, 1.2), y[1] - y[0], 30);
  viewer.flyTo({
    target: { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2, z: matches[0].z },
    distance: 1.8 * span,
    tilt: 0.4,
  });
}

function replayTool(viewer: LanewayViewer, map: RoadMap, layer: MapLayer, name: string, samples: Sample[]): Tool {
  const matches = samples.flatMap(({ match }) => match ?? []);
  const flat = (points: Point[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);
  const centreOf = (match: Match): Point & { heading: number } => map.lanePoint({ ...match, offset: 0 });
  const lines = [
    layer.addLine(flat(samples), { color: '#e69f00', width: 0.1, minPixels: 2 }),
    ...stretchesOf(matches.map(centreOf)).map((stretch) =>
      layer.addLine(flat(stretch), { width: 1.2, minPixels: 6, opacity: 0.8, chevrons: true }),
    ),
  ];
  const vehicle = layer.addMarker(samples[0], { size: 3.4, minPixels: 26 });
  const end = samples[samples.length - 1].time;
  const timeline = Object.assign(create('input'), {
    type: 'range',
    min: '0',
    max: String(end),
    step: 'any',
    value: '0',
    ariaLabel: t('Time'),
  });
  const play = Object.assign(create('button', t('Play')), { className: 'plain' });
  const speed = Object.assign(create('select', ...SPEEDS.map((factor) => new Option(`${factor}×`, String(factor)))), {
    ariaLabel: t('Speed'),
  });
  const [followLabel, follow] = checkbox('Follow', false);
  const facts = create('dl');
  let frame = 0;

  const show = (): void => {
    const sample = samples.findLast(({ time }) => time <= timeline.valueAsNumber + 1e-9) ?? samples[0];
    const { match } = sample;
    const target = match ? centreOf(match) : sample;
    vehicle.moveTo(target);
    const view = viewer.getCamera();
    if (follow.checked && view) viewer.setCamera({ ...view, target, distance: Math.min(view.distance, 150) });
    const lane = match
      ? {
          Road: match.road,
          Lane: match.lane,
          s: `${match.s.toFixed(1)} m`,
          Confidence: `${Math.round(100 * match.confidence)}%`,
        }
      : { Lane: t('none near') };
    facts.replaceChildren(...definitions({ Time: t('{} of {} s', sample.time.toFixed(1), end.toFixed(1)), ...lane }));
  };
  const stop = (): void => {
    cancelAnimationFrame(frame);
    frame = 0;
    play.textContent = t('Play');
  };
  const advance = (before: number): void => {
    frame = requestAnimationFrame((now): void => {
      const time = timeline.valueAsNumber + (Math.max(now - before, 0) / 1000) * Number(speed.value);
      timeline.valueAsNumber = time;
      show();
      if (time >= end) stop();
      else advance(now);
    });
  };
  play.addEventListener('click', (): void => {
    if (frame) return stop();
    if (timeline.valueAsNumber >= end - 1e-6) timeline.valueAsNumber = 0;
    play.textContent = t('Pause');
    advance(performance.now());
  });
  for (const input of [timeline, follow]) input.addEventListener('input', show);
  show();
  showWhole(viewer, matches);
  const summary = create(
    'p',
    `${counted(samples.length, 'point')}, ${t('{} on lanes', matches.length.toLocaleString('en'))}`,
  );
  return {
    title: name,
    body: create(
      'div',
      summary,
      timeline,
      Object.assign(create('div', play, speed, followLabel), { className: 'row' }),
      facts,
    ),
    close(): void {
      stop();
      for (const overlay of [...lines, vehicle]) overlay.remove();
    },
  };
}

async function readFixes(file: File, places: Places): Promise<(Fix & { time?: number })[]> {
  const { readTrace } = await import('laneway/geo');
  const trace = readTrace(await file.arrayBuffer());
  if (trace.coordinates === 'map') return trace.points;
  const georeference = await places.load();
  if (typeof georeference === 'string')
    throw new Error(t('The trace is in degrees, which cannot be placed on this map. {}', georeference));
  // A receiver's altitude is seldom on the map's datum, and would mislead the choice between levels.
  return trace.points.map((point) => ({ ...georeference.fromLonLat({ ...point, alt: undefined }), time: point.time }));
}

export async function openTrace(file: File, viewer: LanewayViewer, places: Places, card: ToolCard): Promise<void> {
  try {
    const fixes = await readFixes(file, places);
    const { map, layer } = viewer;
    if (!map || !layer) throw new Error(t('No map is open.'));
    const matched = map.matchTrace(fixes, { accuracy: 1 });
    if (!matched.positions.some(Boolean))
      throw new Error(t("None of the trace's points lies near a lane of this map."));
    card.show(() => replayTool(viewer, map, layer, file.name, samplesOf(fixes, matched)));
  } catch (error) {
    card.showError(file.name, error);
  }
}
