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
  'Examples…': '示例…',
  'Your own code': '您自己的代码',
  'Your code until {}': '您在 {} 之前的代码',
  'Your earlier code is kept in the menu of examples.': '您之前的代码已保存在示例菜单中。',
  'Your code was kept by a newer Laneway, and cannot be shown here.':
    '您的代码由更新版本的 Laneway 保存，无法在此显示。',
  'Your edits wait for the next Run, which starts again from 0 s.':
    '您的修改将在下次“运行”时生效，届时从 0 秒重新开始。',
  'Run to {} s': '运行到 {} 秒',
  'The recorded driving is replayed until you take over.': '将回放已记录的驾驶操作，直到您接管为止。',
  'This replay differs from the stored run. Has the map changed, or does the code use the clock?':
    '此次回放与保存的运行不一致。地图是否已更改，或代码是否使用了时钟？',
  'The demo was made by a newer Laneway, as version {}.': '此演示由更新版本的 Laneway 生成（版本 {}）。',
  'The demo’s time must be from 0 to {} s.': '演示的时间必须在 0 到 {} 秒之间。',
  'The demo’s record of driving by hand is damaged.': '演示中的手动驾驶记录已损坏。',
  'Seed must be a whole number of at most 15 digits.': '随机种子必须是不超过 15 位的整数。',
  '{} must be a whole number from 0 to {}.': '{}必须是 0 到 {} 之间的整数。',
  'The follower needs a route. Make one with “Find a route”.': '跟随器需要一条路线。请用“规划路线”创建。',
  'There is no route, so the code sees an empty one. Make one with “Find a route”.':
    '当前没有路线，代码得到的 route 为空。请用“规划路线”创建。',
  'This run starts on a lane that is not for driving.': '此次运行的起点不在行车道上。',
  'Press Run, and drive with the arrows or W (throttle), S (brake), A and D. R reverses.':
    '按“运行”后，用方向键或 W（油门）、S（刹车）、A、D 驾驶，R 为倒车。',
  'The page that runs your code, sandbox.html, could not be fetched or is blocked. Check the connection, and press Run again.':
    '用于运行代码的页面 sandbox.html 无法获取或已被拦截。请检查网络连接，然后再按“运行”。',
  'The browser did not start the worker that runs your code.': '浏览器未能启动用于运行代码的后台线程。',
  'The code must define a function control(observation).': '代码必须定义函数 control(observation)。',
  'control returned {}: {}, but that must be a finite number.': 'control 返回了 {}: {}，但该值必须是有限的数字。',
  'control returned {}. It must return an object, such as { throttle: 1, steering: 0 }.':
    'control 返回了 {}。它必须返回对象，例如 { throttle: 1, steering: 0 }。',
  'control returned {}, which the car ignores. It knows throttle, brake, steering and reverse.':
    'control 返回的 {} 会被车辆忽略。可用的名称是 throttle、brake、steering 和 reverse。',
  nothing: '空值',
  'Line {}: {}': '第 {} 行：{}',
  'This {} is never closed. A {} is missing.': '此处的 {} 没有闭合，缺少 {}。',
  'This {} has nothing to close.': '此处的 {} 没有对应的左括号。',
  'The code ends in the middle of a statement.': '代码在语句中途结束。',
  'This text has no closing quote.': '此字符串缺少结束引号。',
  'This comment has no closing */.': '此注释缺少结尾的 */。',
  'This / has no value before it, or starts a pattern that is never closed.':
    '此处的 / 前面缺少值，或是正则表达式没有闭合。',
  '“{}” is not a character of JavaScript. Use plain ASCII punctuation.':
    '“{}”不是 JavaScript 的字符。请使用半角英文标点。',
  '“{}” is already declared. Choose another name, or leave out let or const.':
    '“{}”已经声明过。请换一个名称，或去掉 let、const。',
  'Inside { }, write a colon between a name and its value, and not =.': '在 { } 中，名称和值之间应使用冒号，而不是 =。',
  'This cannot be given a value. To compare, write ===.': '此处不能赋值。如需比较，请写 ===。',
  'A name cannot follow a number. Is a * missing?': '数字后面不能紧跟名称。是否缺少 *？',
  'A controller is one plain script, without import or export.': '控制器是单个普通脚本，不能使用 import 或 export。',
  '“{}” is not expected here. Is something missing before it?': '此处不应出现“{}”。它前面是否缺少内容？',
  'This is not valid JavaScript: {}.': '这不是有效的 JavaScript：{}。',
  'List of points': '点的列表',
  'List of echoes': '回波的列表',
  'm ahead': '向前，米',
  'm to the left': '向左，米',
  'rad to the left': '向左，弧度',
  'm/s, or null': '米/秒，或 null',
  'm from the bumper': '距保险杠，米',
  'm/s away': '远离速度，米/秒',
  '0 to 1': '0 到 1',
  's since the start': '已运行时间，秒',
  'm/s': '米/秒',
  'rad/s': '弧度/秒',
  'Place in the lane, or null': '在车道中的位置，或 null',
  'The lane’s borders': '车道边界',
  'm to what is ahead, or null': '前方距离，米，或 null',
  '-1 to 1, positive to the left': '-1 到 1，向左为正',
  'true or false': 'true 或 false',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
