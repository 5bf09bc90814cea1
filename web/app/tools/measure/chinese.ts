// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Undo: '撤销',
  Clear: '清除',
  'A measurement has at most {} points.': '一次测量最多 {} 个点。',
  'This measurement was saved by a newer Laneway, as version {}.': '此测量由更新版本的 Laneway 保存（版本 {}）。',
  'The saved measurement is damaged.': '保存的测量已损坏。',
  Distance: '距离',
  'In plan': '水平距离',
  Rise: '高差',
  'Click the next point.': '请点击下一个点。',
  'Click the first point.': '请点击第一个点。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
