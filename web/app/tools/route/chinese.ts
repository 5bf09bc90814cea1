// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Route: '路线',
  'Change lanes': '允许变道',
  Fastest: '最快',
  'Click the start.': '请点击起点。',
  'Click the goal.': '请点击终点。',
  'Click the new start.': '请点击新的起点。',
  'Click the new goal.': '请点击新的终点。',
  'Move start': '移动起点',
  'Move goal': '移动终点',
  Undo: '撤销',
  Clear: '清除',
  'No route leads there. Click another goal, or move the start.': '没有可到达的路线。请点击其他终点，或移动起点。',
  'There is no driving lane near the start any more. Click a new one.': '起点附近已没有行车道。请点击新的起点。',
  'There is no driving lane near the goal any more. Click a new one.': '终点附近已没有行车道。请点击新的终点。',
  'This route was made with other options. Any change works it out afresh.':
    '此路线是用其他选项规划的。任何更改都会重新规划。',
  'This route was saved by a newer Laneway, as version {}.': '此路线由更新版本的 Laneway 保存（版本 {}）。',
  'The saved route is damaged.': '保存的路线已损坏。',
  'There is no driving lane near that spot.': '该位置附近没有行车道。',
  'Change to the left lane': '向左变道',
  'Change to the right lane': '向右变道',
  'At the roundabout, take exit {} into {}': '进入环岛，从第 {} 个出口驶入{}',
  'Exit on the left into {}': '从左侧出口驶入{}',
  'Exit on the right into {}': '从右侧出口驶入{}',
  'Turn left into {}': '左转进入{}',
  'Turn right into {}': '右转进入{}',
  'Make a U-turn into {}': '掉头进入{}',
  '{} s': '{} 秒',
  '{} min {} s': '{} 分 {} 秒',
  '{} at the speed limits': '按限速行驶需 {}',
  '{} at an assumed 50 km/h, since the map gives no limits here': '地图未给出此处的限速，假定按 50 km/h 行驶需 {}',
  '{} at an assumed 130 km/h, since there is no limit here': '此处不限速，假定按 130 km/h 行驶需 {}',
  '{}, assuming {}': '{}，其中假定{}',
  '{} and {}': '{}，{}',
  '50 km/h where the map gives no limit': '地图未给出限速处为 50 km/h',
  '130 km/h where the road is unrestricted': '不限速路段为 130 km/h',
  'road {}': '道路 {}',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
