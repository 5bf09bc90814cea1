// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Format: '格式',
  Objects: '对象',
  Duration: '时长',
  Frames: '帧数',
  'Recorded on': '录制所用地图',
  'Meta files': '元数据文件',
  '{} s': '{} 秒',
  '{} appears': '{} 出现',
  '{} leaves': '{} 离开',
  '{} times': '共 {} 次',
  'first on line {}': '首次出现于第 {} 行',
  'Reading…': '正在读取…',
  Clear: '清除',
  'Open as a trace': '作为轨迹打开',
  'Show all': '显示全部',
  'How to read the file': '文件读取方式',
  'Read again': '重新读取',
  'Name the columns that cannot be told. A unit may follow in brackets, as in "stamp (ms)".':
    '请指定无法自动识别的列。可在括号中注明单位，例如“stamp (ms)”。',
  'The file has: {}': '文件中的列：{}',
  Automatic: '自动',
  Time: '时间',
  Frame: '帧',
  'Frames a second': '每秒帧数',
  Object: '对象标识',
  x: 'x',
  y: 'y',
  z: 'z',
  Heading: '航向',
  Speed: '速度',
  Length: '长度',
  Width: '宽度',
  Height: '高度',
  Kind: '类型',
  Topic: '话题',
  'Shift in x, m': 'x 方向平移（米）',
  'Shift in y, m': 'y 方向平移（米）',
  '{}% of the positions miss the lanes of this map. Drop the map that it was recorded on, or shift it.':
    '{}% 的位置不在此地图的车道上。请拖放录制时所用的地图，或平移记录。',
  'The recording is too large for a link or an HTML file. This browser keeps it.':
    '记录过大，无法放入链接或 HTML 文件。此浏览器会保留它。',
  'The recording is too large for a link or an HTML file, and to be kept. Open it again after a reload.':
    '记录过大，无法放入链接或 HTML 文件，也无法保留。刷新页面后请重新打开。',
  '{} was too large to be kept here. Open that file to play it.': '{} 过大，未能保存在此处。请打开该文件以播放。',
  'This recording was saved by a newer Laneway, as version {}.': '此记录由更新版本的 Laneway 保存（版本 {}）。',
  'The saved recording is damaged.': '保存的记录已损坏。',
  'These files only describe a recording. Open them together with it.': '这些文件只是记录的说明。请与记录一起打开。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
