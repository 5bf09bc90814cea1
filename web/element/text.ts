// The element's own words, in English and Simplified Chinese.
import type { Feature } from '../three/index.ts';

const ENGLISH = {
  language: 'en',
  canvas: 'Road map. The arrow keys pan, plus and minus zoom, and Enter selects what is in the middle.',
  read: 'Reading the map…',
  index: 'Linking lanes…',
  mesh: 'Building the scene…',
  loading: 'Loading',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  /** This goes before a message of the engine that has no translation. */
  failed: '',
  line: 'Line {}: ',
  noWebgl:
    'The map cannot be drawn, because this browser offers no WebGL 2. Turn on hardware acceleration, or try another browser.',
  lost: 'The graphics device was reset. Restoring the map…',
  lane: 'Road {}, lane {}',
  signal: 'Signal {}',
  object: 'Object {}',
  actor: 'Actor {}',
  limit: 'Speed limit',
  stale: 'Vehicle data is out of date',
  offRoute: 'Off the route',
  ahead: 'Continue to the destination',
  arrived: 'You have arrived',
  'turn left': 'Turn left',
  'turn right': 'Turn right',
  'turn back': 'Make a U-turn',
  'change left': 'Change to the left lane',
  'change right': 'Change to the right lane',
  'exit left': 'Exit on the left',
  'exit right': 'Exit on the right',
  'changes left': 'Move {} lanes to the left',
  'changes right': 'Move {} lanes to the right',
  roundabout: 'Take the {} exit at the roundabout',
  /** These follow the numbers 1, 2 and 3, and all others. */
  ordinals: 'st nd rd th',
  now: 'Now',
  within: 'Within {}',
  following: 'Then {}',
  lanes: 'Lanes ahead: {}',
  recommended: '{} (take this)',
  left: 'left',
  straight: 'straight on',
  right: 'right',
  back: 'U-turn',
  ends: 'ends',
  nextLimit: 'Speed limit {} in {}',
  limitEnds: 'The speed limit ends in {}',
  light: 'Traffic light in {}',
  red: 'red',
  redYellow: 'red and yellow',
  yellow: 'yellow',
  green: 'green',
  off: 'off',
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  language: 'zh',
  canvas: '道路地图。方向键平移，加号和减号缩放，回车键选择画面中心的对象。',
  read: '正在读取地图…',
  index: '正在连接车道…',
  mesh: '正在构建场景…',
  loading: '正在加载',
  cancel: '取消',
  dismiss: '关闭',
  failed: '操作失败。',
  line: '第 {} 行：',
  noWebgl: '此浏览器不支持 WebGL 2，无法绘制地图。请开启硬件加速，或换用其他浏览器。',
  lost: '图形设备已重置，正在恢复地图…',
  lane: '道路 {}，车道 {}',
  signal: '信号 {}',
  object: '物体 {}',
  actor: '交通参与者 {}',
  limit: '限速',
  stale: '车辆数据已过期',
  offRoute: '已偏离路线',
  ahead: '继续前往目的地',
  arrived: '已到达目的地',
  'turn left': '左转',
  'turn right': '右转',
  'turn back': '掉头',
  'change left': '向左变道',
  'change right': '向右变道',
  'exit left': '从左侧出口驶出',
  'exit right': '从右侧出口驶出',
  'changes left': '向左变 {} 条车道',
  'changes right': '向右变 {} 条车道',
  roundabout: '进入环岛，从第 {} 个出口驶出',
  ordinals: '',
  now: '现在',
  within: '{} 内',
  following: '随后{}',
  lanes: '前方车道：{}',
  recommended: '{}（推荐）',
  left: '左转',
  straight: '直行',
  right: '右转',
  back: '掉头',
  ends: '车道终止',
  nextLimit: '限速 {}，距离 {}',
  limitEnds: '{} 后解除限速',
  light: '{} 后有信号灯',
  red: '红灯',
  redYellow: '红黄灯',
  yellow: '黄灯',
  green: '绿灯',
  off: '熄灭',
};

/** By the nearest `lang`, or else the browser's language. */
export function wordsFor(element: Element): Words {
  return /^zh\b/i.test(element.closest('[lang]')?.getAttribute('lang') || navigator.language) ? CHINESE : ENGLISH;
}

export function filled(text: string, ...values: (string | number)[]): string {
  return text.replaceAll('{}', () => String(values.shift()));
}

export function nameOf(feature: Feature, words: Words): string {
  if (feature.type === 'lane') return filled(words.lane, feature.position.road, feature.position.lane);
  const { id } = feature.type === 'actor' ? feature.actor : feature.type === 'signal' ? feature.signal : feature.object;
  return filled(words[feature.type], id);
}
