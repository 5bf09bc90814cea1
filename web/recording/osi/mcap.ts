// Reads the OSI messages and the map of an MCAP file.
import type { TypedMcapRecord } from '@mcap/core';
import { invalidArgument } from '../../core/arguments.ts';
import { Draft } from '../draft.ts';
import { invalidRecording, loaded } from '../faults.ts';
import type { Input } from '../input.ts';
import type { RecordingOptions } from '../types.ts';
import { decodeMap, type MessageType } from './decode.ts';
import { OsiStream } from './frames.ts';
import { readRecords } from './mcap-records.ts';

type Channel = { topic: string; schema: string };

const MESSAGE_TYPES = new Map<string, MessageType>([
  ['osi3.GroundTruth', 'GroundTruth'],
  ['osi3.SensorView', 'SensorView'],
]);
const MAP_SCHEMA = /^osi3\.MapAsamOpenDrive$/i;
/** On this topic, omega-prime may keep its lanes as a GroundTruth of their own. */
const MAP_TOPIC = /^\/?ground_truth_map$/;
/** A message names at most this many channels, and no more than that are tried at once. */
const MAX_LISTED = 8;

const listOf = (texts: string[]): string =>
  [...new Set(texts)]
    .slice(0, MAX_LISTED)
    .map((text) => JSON.stringify(text.slice(0, 60)))
    .join(', ');

/** Follows every OSI topic until one has a moving object, and from then on that one alone. */
class Topics {
  readonly channels = new Map<number, Channel>();
  chosen: string | undefined;
  map: { reference: string; text: string } | undefined;
  attachedMap: { name: string; data: Uint8Array } | undefined;
  readonly streams = new Map<string, OsiStream>();
  readonly #schemas = new Map<number, string>();
  readonly #model: Draft;

  constructor(model: Draft, topic: string | undefined) {
    this.#model = model;
    this.chosen = topic;
  }

  take(record: TypedMcapRecord): void {
    if (record.type === 'Schema' && record.encoding === 'protobuf') this.#schemas.set(record.id, record.name);
    else if (record.type === 'Channel')
      this.channels.set(record.id, { topic: record.topic, schema: this.#schemas.get(record.schemaId) ?? '' });
    else if (record.type === 'Attachment' && /\.xodr$/i.test(record.name)) this.attachedMap ??= record;
    else if (record.type === 'Message') {
      const channel = this.channels.get(record.channelId);
      if (channel) this.#addMessage(channel, record.data, Number(record.publishTime || record.logTime) / 1e9);
    }
  }

  #addMessage({ topic, schema }: Channel, bytes: Uint8Array, loggedAt: number): void {
    if (MAP_SCHEMA.test(schema)) this.map ??= decodeMap(bytes);
    const type = MESSAGE_TYPES.get(schema);
    if (!type || topic !== (this.chosen ?? topic)) return;
    if (!this.streams.has(topic) && this.streams.size < MAX_LISTED)
      this.streams.set(topic, new OsiStream(new Draft(this.#model.shift, this.#model.warnings), type));
    const stream = this.streams.get(topic);
    stream?.add(bytes, loggedAt);
    if (stream?.draft.poses.count) this.chosen = topic;
  }
}

export async function readMcap(input: Input, model: Draft, { topic }: RecordingOptions): Promise<Draft> {
  const { warnings } = model;
  const topics = new Topics(model, topic);
  await readRecords(input, warnings, (record) => topics.take(record));
  const channels = [...topics.channels.values()];
  const playable = channels.filter((each) => MESSAGE_TYPES.has(each.schema)).map((each) => each.topic);
  if (topic !== undefined && playable.length && !playable.includes(topic))
    throw invalidArgument('topic', `one that the file has (${listOf(playable)})`, topic);
  if (channels.length && !playable.length) {
    const found = listOf(channels.map((each) => each.schema || each.topic));
    throw invalidRecording(`The file has no channel of OSI GroundTruth or SensorView, but only ${found}.`);
  }
  const draft = topics.chosen === undefined ? undefined : topics.streams.get(topics.chosen)?.draft;
  if (!draft) return model;
  const others = playable.filter((each) => each !== topics.chosen && !MAP_TOPIC.test(each));
  if (topic === undefined && others.length)
    warnings.add(
      'recording-left-out',
      `The topic ${listOf([topics.chosen ?? ''])} is played, and not ${listOf(others)}.`,
    );
  if (topics.map?.text) {
    draft.map.text = topics.map.text;
    draft.map.name = topics.map.reference || draft.map.name;
  } else if (topics.attachedMap) {
    const { textOf } = await loaded(import('../../text/text-file.ts'));
    draft.map.text = textOf(topics.attachedMap.data);
    draft.map.name = topics.attachedMap.name;
  }
  return draft;
}
