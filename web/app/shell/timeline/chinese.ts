// The timeline's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../language.ts';

const CHINESE = {
  Timeline: '时间轴',
  Time: '时间',
  Play: '播放',
  Pause: '暂停',
  Step: '单步',
  'Step back': '后退一步',
  'Previous event': '上一个事件',
  'Next event': '下一个事件',
  Speed: '速度',
  Loop: '循环',
  Follow: '跟随',
  Actor: '交通参与者',
  'No actor': '未选择参与者',
  '{} / {} s': '{} / {} 秒',
  'Road {}, lane {}': '道路 {}，车道 {}',
  'Beside the lanes': '不在车道上',
  'Not there now': '此刻不在场',
  'Behind {}': '前方为 {}',
  Gap: '间距',
  'Time to collision': '碰撞时间',
  'Save as': '另存为',
  'Table (CSV)': '表格（CSV）',
  'Trace (OSI)': '轨迹（OSI）',
  'Video from here': '从此处录制视频',
  'Saving, {}%': '正在保存，{}%',
  Cancel: '取消',
  'Recording a video': '正在录制视频',
  'Stop and save': '停止并保存',
  'This browser cannot record a video of the map. Use a screen recorder, or another browser.':
    '此浏览器无法录制地图视频。请使用录屏软件或其他浏览器。',
  'The video is empty. Let it play for longer, with the page in sight.': '视频为空。请保持页面可见，并播放更长时间。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
