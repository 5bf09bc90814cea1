// The errors of street maps.
import type { Dictionary } from './templates.ts';

export const STREET_MAPS: Dictionary = {
  'The layer has been disposed.': '图层已被释放。',
  'one that no other layer has': '一个未被其他图层使用的值',
  'a MapLibre map': 'MapLibre 地图',
  'The line needs a lane, a stretch and a tolerance.': '生成线条需要车道、区间和容差。',
  'There is no such lane.': '没有这条车道。',
};
