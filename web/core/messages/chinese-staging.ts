// The errors of staging a simulation: its actors, its lights and its saved states.
import type { Dictionary } from './templates.ts';

export const STAGING: Dictionary = {
  'The actor': '交通参与者',
  'An actor': '交通参与者',
  "an actor's id": '交通参与者的 id',
  'one with a lane': '带有 lane 的对象',
  'left out beside x, y, z or heading': '空值（已给出 x、y、z 或 heading 时）',
  "An actor's kind must be an xodr_actor_kind.": '交通参与者的类型必须是 xodr_actor_kind。',
  "An actor's offset must be from -100 to 100 m.": '交通参与者的横向偏移必须在 -100 至 100 m 之间。',
  'An actor needs a heading, and a position within 1e9 m of the origin.':
    '交通参与者需要有朝向，且位置须在距原点 1e9 m 以内。',
  "An actor's speed must be from -1000 to 1000 m/s.": '交通参与者的速度必须在 -1000 至 1000 m/s 之间。',
  "An actor's length, width and height must be from 0 to 100 m.": '交通参与者的长、宽、高必须在 0 至 100 m 之间。',
  'There is no actor with the id {}.': '没有 id 为 {} 的交通参与者。',
  'A run holds at most {} actors.': '一次运行最多容纳 {} 个交通参与者。',
  "The shares of the traffic's mix must add up to at most 1.": '各类车辆的比例之和不能超过 1。',

  'The signal must be a light.': '该信号必须是信号灯。',
  'The map has no light with the id "{}".': '地图中没有 id 为“{}”的信号灯。',
  'The state must be an xodr_light.': '状态必须是 xodr_light。',
  'red, yellow, green or null': 'red、yellow、green 或 null',

  'The state': '状态',
  'one that the matching save() gave': '由对应的 save() 返回的值',
  'The saved state is damaged.': '保存的状态已损坏。',
  'The state was saved by a run with another map or other options.': '此状态来自使用其他地图或其他选项的运行。',
};
