// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Playground: '算法实验',
  'Your code': '您的代码',
  'By hand': '手动驾驶',
  'Built-in follower': '内置跟随器',
  'Driven by': '驾驶方式',
  Example: '示例',
  'Lane keeping': '车道保持',
  'Adaptive cruise': '自适应巡航',
  'Following a route': '沿路线行驶',
  Seed: '随机种子',
  Vehicles: '车辆数',
  Run: '运行',
  Step: '单步',
  Reset: '重置',
  'Save CSV': '保存 CSV',
  Left: '左转',
  Right: '右转',
  Reverse: '倒车',
  Brake: '刹车',
  Throttle: '油门',
  'Speed, m/s': '速度，m/s',
  'Lateral error, m': '横向误差，m',
  'Gap, m': '车距，m',
  'This map has no driving lane.': '此地图没有行车道。',
  'Only {} vehicles fit on this map.': '此地图只能容纳 {} 辆车。',
  '{} s · collisions: {} · state {}': '{} 秒 · 碰撞：{} · 状态 {}',
  'The controller gave no answer within {} s. Is there an endless loop?': '控制器在 {} 秒内没有响应。是否存在死循环？',
  'This code came with the link. It runs, without network or access to this page, when you press Run.':
    '此代码来自链接。按“运行”后才会执行，且无法访问网络或本页面。',
  'It was made with another version of the simulation, so this replay may differ.':
    '它由另一版本的仿真生成，回放结果可能不同。',
  Pedestrians: '行人',
  'Preparing the pavements…': '正在准备人行道…',
  'There is no pavement for pedestrians.': '没有可供行人行走的人行道。',
  Pause: '暂停',
  Speed: '速度',
  'The map has changed under the start or the goal, so the run has new ones.':
    '地图的变更影响了起点或终点，已重新选择。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
