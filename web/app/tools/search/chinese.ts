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
  Object: '物体',
  Lane: '车道',
  '{} of road {}': '{}（道路 {}）',
  Clear: '清除',
  'Show more, of {}': '显示更多（共 {} 个）',
  '{} from a lane': '距车道 {}',
  'x {}, y {} lies {} outside the map, which spans x {} to {} and y {} to {}.':
    'x {}、y {} 位于地图之外 {}。地图范围为 x {} 至 {}，y {} 至 {}。',
  'Latitude {}, longitude {} lies far from this map, which is at latitude {}, longitude {}.':
    '纬度 {}、经度 {} 远离此地图。地图位于纬度 {}、经度 {}。',
  'This map has no usable georeference, so it cannot place a latitude and longitude.':
    '此地图没有可用的地理参考，无法定位经纬度。',
  'These are no valid degrees. A latitude goes up to 90°, a longitude to 180°, and minutes and seconds stay below 60.':
    '经纬度无效。纬度最大为 90°，经度最大为 180°，分和秒须小于 60。',
  'This search was saved by a newer Laneway, as version {}.': '此搜索由更新版本的 Laneway 保存（版本 {}）。',
  'The saved search is damaged.': '保存的搜索已损坏。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
