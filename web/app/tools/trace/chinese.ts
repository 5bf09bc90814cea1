// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  '{} point': '{} 个点',
  '{} points': '{} 个点',
  '{} on lanes': '{} 个位于车道上',
  '{} row without a fix was skipped.': '已跳过 {} 行无定位的数据。',
  '{} rows without a fix were skipped.': '已跳过 {} 行无定位的数据。',
  'Vehicle, of {}': '车辆（共 {} 辆）',
  Time: '时间',
  Play: '播放',
  Pause: '暂停',
  Speed: '速度',
  Follow: '跟随',
  Confidence: '置信度',
  'none near': '附近没有',
  '{} of {} s': '{} / {} 秒',
  'The trace is in degrees, which cannot be placed on this map. {}': '轨迹使用经纬度，无法放置在此地图上。{}',
  "None of the trace's points lies near a lane of this map.": '轨迹中没有任何点靠近此地图的车道。',
  Road: '道路',
  Lane: '车道',
  s: 's',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
