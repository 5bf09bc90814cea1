// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Search: '搜索',
  Place: '地点',
  Point: '点',
  'Road, junction, signal, or x, y': '道路、路口、信号，或 x, y',
  'Nothing matches.': '没有匹配的结果。',
  'latitude {}, longitude {}': '纬度 {}，经度 {}',
  Road: '道路',
  Junction: '路口',
  Signal: '信号',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
