// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Route: '路线',
  'Change lanes': '允许变道',
  Fastest: '最快',
  'Click the start.': '请点击起点。',
  'Click the goal.': '请点击终点。',
  'No route leads there. Click to choose another start.': '没有可到达的路线。请点击选择其他起点。',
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
  'road {}': '道路 {}',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
