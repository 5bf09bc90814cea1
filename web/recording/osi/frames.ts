// Adds one stream of OSI messages to a draft.
import { type Draft, isTime } from '../draft.ts';
import { decodeFrame, type Frame, type MessageType } from './decode.ts';
import { TrafficLights } from './lamps.ts';

const hasObjects = (frame: Frame | undefined): boolean => !!frame?.objects.some(({ x }) => !Number.isNaN(x));

export class OsiStream {
  readonly draft: Draft;
  readonly #lights = new TrafficLights();
  #type: MessageType | undefined;
  #hasStationary = false;

  /** Without a type, the first message with a moving object tells it. */
  constructor(draft: Draft, type?: MessageType) {
    this.draft = draft;
    this.#type = type;
  }

  /** `loggedAt` is the time of a message that has no timestamp. */
  add(bytes: Uint8Array, loggedAt: number = 0): void {
    const frame = this.#type ? decodeFrame(bytes, this.#type) : this.#decodeEitherWay(bytes);
    const { draft } = this;
    const time = frame?.time ?? loggedAt;
    if (!frame || !bytes.length || !isTime(time))
      return draft.warnings.add('recording-damaged', 'A message cannot be read, and is left out.');
    draft.setTime(time);
    for (const object of frame.objects) draft.add(object);
    this.#lights.update(frame.lamps, draft);
    this.#describe(frame);
  }

  #decodeEitherWay(bytes: Uint8Array): Frame | undefined {
    const view = decodeFrame(bytes, 'SensorView');
    const truth = decodeFrame(bytes, 'GroundTruth');
    if (hasObjects(view)) this.#type = 'SensorView';
    else if (hasObjects(truth)) this.#type = 'GroundTruth';
    if (this.#type) return this.#type === 'SensorView' ? view : truth;
    // Both types keep their time in the same field, but a view's sensor would pass for the host.
    const isView = view && (view.lamps.length || view.georeference || view.mapReference);
    const frame = isView ? view : (truth ?? view);
    return frame && { ...frame, host: undefined, objects: [], stationaryCount: 0 };
  }

  /** Many tools describe the map in their first message only. */
  #describe({ host, objects, stationaryCount, georeference, mapReference, offset }: Frame): void {
    const { draft } = this;
    draft.layout = this.#type ?? '';
    if (host !== undefined) draft.host ??= objects.find(({ osiId }) => osiId === host)?.id ?? null;
    draft.map.georeference ??= georeference?.trim() || null;
    draft.map.offset ??= offset ?? null;
    const reference = mapReference?.trim() ?? '';
    // esmini has put a projection here, and other tools put the whole map.
    if (reference.startsWith('<')) draft.map.text ??= reference;
    else if (reference && !reference.startsWith('+')) draft.map.name ??= reference;
    if (stationaryCount && !this.#hasStationary) {
      this.#hasStationary = true;
      draft.warnings.add('recording-left-out', 'Stationary objects are not shown.', undefined, stationaryCount);
    }
  }
}
