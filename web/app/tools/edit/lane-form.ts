// Changes the selected lane over a range of s, which is drawn on the map.
import type { Lane, LanePosition } from 'laneway';
import type { LaneRange, MapDocument, NewLane } from 'laneway/document';
import type { Overlay } from 'laneway/three';
import { checkbox, create, withAttributes } from '../../shell/dom.ts';
import { row, selectOf, textButton } from '../../shell/kit/fields.ts';
import { type Bench, type NumberField, numberField, type Part, RANGE_LINE, rounded } from './bench.ts';
import { t } from './chinese.ts';
import { courseOf, lineAlong } from './lane-course.ts';
import { pathById } from './selection.ts';

/** These are the words that every version of OpenDRIVE knows. Any other can be typed as an attribute. */
const LANE_TYPES =
  'driving biking sidewalk parking shoulder border median restricted stop entry exit onRamp offRamp tram rail none';
const MARK_TYPES = 'none,solid,broken,solid solid,solid broken,broken solid,broken broken,botts dots,grass,curb';
const MARK_COLORS = 'standard white yellow red blue green';
/** Each unit is this many m/s. */
const SPEED_UNITS: Record<string, number> = { 'km/h': 1 / 3.6, mph: 0.44704, 'm/s': 1 };
/** The fields show s to the millimetre, so a value this near a section's end means that end. */
const SNAP = 0.001;

/** A limit that is a whole number only in mph was meant in those. */
function unitOf(limit: number | null): string {
  const isWhole = (unit: string): boolean => Number.isInteger(rounded((limit ?? 0) / SPEED_UNITS[unit]));
  return isWhole('mph') && !isWhole('km/h') ? 'mph' : 'km/h';
}

function wordSelect(label: string, words: string[], value: string): HTMLSelectElement {
  const options = Object.fromEntries([...words, value].map((word) => [word, word]));
  return withAttributes(selectOf(options, value), { 'aria-label': label });
}

class LaneForm implements Part {
  readonly element: HTMLElement;
  readonly #bench: Bench;
  readonly #road: string;
  readonly #from: ReturnType<typeof numberField>;
  readonly #to: ReturnType<typeof numberField>;
  #line?: Overlay;

  /** These two serve for a new width, and for a new lane. */
  readonly #width: NumberField;
  readonly #taper: NumberField = numberField(t('Taper (m)'), 0);

  constructor(bench: Bench, position: LanePosition) {
    const { sStart, sEnd } = bench.shell.requireMap().map.lane(position.key);
    this.#bench = bench;
    this.#road = position.road;
    this.#from = numberField(t('From s'), rounded(sStart));
    this.#to = numberField(t('To s'), rounded(sEnd));
    this.#width = numberField(t('Width (m)'), rounded(bench.shell.requireMap().map.lanePoint(position).width));
    const range = row(
      this.#from.label,
      this.#to.label,
      textButton(t('Pick'), (): void => this.#pickRange()),
      textButton(t('Whole lane'), (): void => this.#setRange(this.#course.flatMap((lane) => [lane.sStart, lane.sEnd]))),
    );
    range.addEventListener('input', (): void => this.draw());
    const title = create('h3', t('Road {}, lane {}', position.road, position.lane));
    this.element = create('div', title, range, ...this.#propertyRows(position), ...this.#structureRows(position));
  }

  /** Keys change with every edit, so the lane is always taken from the selection. */
  get #course(): Lane[] {
    const { map, selected } = this.#bench.shell.viewer;
    return map && selected?.type === 'lane' ? courseOf(map, selected.key) : [];
  }

  #setRange(values: number[]): void {
    this.#from.input.value = String(rounded(Math.min(...values)));
    this.#to.input.value = String(rounded(Math.max(...values)));
    this.draw();
  }

  #pickRange(first?: number): void {
    this.#bench.pick(
      t(first === undefined ? 'Click where the range starts.' : 'Click where it ends.'),
      ({ feature }) => {
        if (feature?.type !== 'lane' || feature.position.road !== this.#road) return false;
        if (first === undefined) this.#pickRange(feature.position.s);
        else this.#setRange([first, feature.position.s]);
        return true;
      },
    );
  }

  /** Throws a message for the user unless the lane runs all along the range. */
  #range(): Required<LaneRange> {
    const course = this.#course;
    const ends = course.flatMap((lane) => [lane.sStart, lane.sEnd]);
    const [sStart, sEnd] = [this.#from, this.#to]
      .map(({ read }) => read())
      .map((s) => ends.find((end) => Math.abs(end - s) < SNAP) ?? s);
    const first = course.find((lane) => lane.sStart <= sStart && sStart < lane.sEnd);
    const last = Math.max(...ends);
    if (!(sStart < sEnd)) throw new Error(t('The range must end after it starts.'));
    if (!first || sEnd > last) throw new Error(t('This lane runs from s = {} to {}.', rounded(ends[0]), rounded(last)));
    return { road: this.#road, lane: first.lane, sStart, sEnd };
  }

  #button(text: string, done: string, edit: (document: MapDocument, range: Required<LaneRange>) => void): HTMLElement {
    return textButton(text, (): void => this.#bench.edit(done, (document): void => edit(document, this.#range())));
  }

  #propertyRows(position: LanePosition): HTMLElement[] {
    const { map } = this.#bench.shell.requireMap();
    const { speedLimit, leftMark, rightMark } = map.laneProperties(position);
    const usualUnit = unitOf(speedLimit);
    const limit = speedLimit && Number.isFinite(speedLimit) ? speedLimit / SPEED_UNITS[usualUnit] : undefined;
    const speed = numberField(t('Speed limit'), limit && Number(limit.toFixed(1)));
    const unit = wordSelect(t('Unit'), Object.keys(SPEED_UNITS), usualUnit);
    const allLanes = checkbox(t('All lanes'), false);
    const type = wordSelect(t('Lane type'), LANE_TYPES.split(' '), map.lane(position.key).type);
    const [width, taper] = [this.#width, this.#taper];
    const outer = position.lane > 0 ? leftMark : rightMark;
    const mark = wordSelect(t('Road mark'), MARK_TYPES.split(','), outer?.type ?? 'none');
    const color = wordSelect(t('Colour'), MARK_COLORS.split(' '), outer?.color ?? 'standard');
    const border = withAttributes(selectOf({ outer: t('Outer mark'), inner: t('Inner mark') }), {
      'aria-label': t('Border'),
    });
    const setSpeed = this.#button(t('Set limit'), t('The speed limit is set.'), (document, range): void => {
      const lane = allLanes.input.checked ? undefined : range.lane;
      document.setSpeedLimit({ ...range, lane }, speed.read() * SPEED_UNITS[unit.value]);
    });
    const setType = this.#button(t('Set type'), t('The type is set.'), (document, range): void =>
      document.setLaneType(range, type.value),
    );
    const setWidth = this.#button(t('Set width'), t('The width is set.'), (document, range): void =>
      document.setLaneWidth(range, width.read(), { taper: taper.read() }),
    );
    const setMark = this.#button(t('Set mark'), t('The mark is set.'), (document, range): void => {
      // A lane's inner border is the outer one of its neighbour.
      const lane = border.value === 'inner' ? range.lane - Math.sign(range.lane) : range.lane;
      document.setRoadMark({ ...range, lane }, { type: mark.value, color: color.value });
    });
    const rows = [
      row(speed.label, unit, allLanes.label, setSpeed),
      row(create('label', t('Lane type'), type), setType),
      row(width.label, taper.label, setWidth),
      row(border, mark, color, setMark),
    ];
    for (const each of rows) each.classList.add('setting');
    return rows;
  }

  #pickLink(isLinking: boolean): void {
    const { edit, pick, shell } = this.#bench;
    pick(t('Click the other lane.'), ({ feature }) => {
      const { selected } = shell.viewer;
      if (feature?.type !== 'lane' || selected?.type !== 'lane' || feature.key === selected.key) return false;
      edit(t(isLinking ? 'The lanes are linked.' : 'The link is removed.'), (document): void =>
        document[isLinking ? 'linkLanes' : 'unlinkLanes'](selected.position, feature.position),
      );
      return true;
    });
  }

  #structureRows({ road }: LanePosition): HTMLElement[] {
    const { edit, focus, shell } = this.#bench;
    const { junction } = shell.requireMap().map.road(road);
    const shape = (): NewLane => ({ width: this.#width.read(), taper: this.#taper.read() });
    const added = t('The lane is added.');
    const lanes = row(
      this.#button(t('Add a lane inside'), added, (document, range): void => document.addLane(range, shape())),
      this.#button(t('Add a lane outside'), added, (document, range): void =>
        document.addLane({ ...range, lane: range.lane + Math.sign(range.lane) }, shape()),
      ),
      this.#button(t('Remove the lane'), t('The lane is removed.'), (document, range): void =>
        document.removeLane(range),
      ),
    );
    const deleteRoad = (): void => {
      const { roadIds } = shell.requireMap().map;
      let others = 0;
      const done = (): string =>
        others > 0
          ? t('Road {} is deleted. So are the connecting roads that needed it: {}.', road, others)
          : t('Road {} is deleted.', road);
      edit(done, (document): void => {
        document.deleteRoad(road);
        others = roadIds.length - 1 - document.children('/OpenDRIVE', 'road').length;
      });
    };
    const links = row(
      textButton(t('Link to…'), (): void => this.#pickLink(true)),
      textButton(t('Unlink from…'), (): void => this.#pickLink(false)),
      textButton(t('Delete the road'), deleteRoad),
    );
    if (junction !== null) {
      const show = (document: MapDocument): void => focus(pathById(document, 'junction', junction) ?? '');
      links.append(textButton(t('Junction {}', junction), (): void => this.#bench.read(show)));
    }
    return [lanes, links];
  }

  draw(): void {
    const { map, layer } = this.#bench.shell.requireMap();
    const points = lineAlong(map, this.#course, this.#from.input.valueAsNumber, this.#to.input.valueAsNumber);
    this.erase();
    if (points.length) this.#line = layer.addLine(points, RANGE_LINE);
  }

  erase(): void {
    this.#line?.remove();
    this.#line = undefined;
  }
}

export const laneForm = (bench: Bench, position: LanePosition): Part => new LaneForm(bench, position);
