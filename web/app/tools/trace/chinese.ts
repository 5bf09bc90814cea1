// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  '{} point': '{} 个点',
  '{} points': '{} 个点',
  '{} on lanes': '{} 个位于车道上',
  '{} row without a fix was skipped.': '已跳过 {} 行无定位的数据。',
  '{} rows without a fix were skipped.': '已跳过 {} 行无定位的数据。',
  'The clock passes midnight, and counts on.': '时间跨过午夜，已连续计时。',
  'The clock passes midnight {} times, and counts on.': '时间 {} 次跨过午夜，已连续计时。',
  '{} points were put in order of time.': '已将 {} 个点按时间重新排序。',
  '{} point has no time, and was timed by its neighbours.': '{} 个点没有时间，已按相邻点推算。',
  '{} points have no time, and were timed by their neighbours.': '{} 个点没有时间，已按相邻点推算。',
  '{} time is out of order, and was estimated from its neighbours.': '{} 个时间顺序有误，已按相邻点推算。',
  '{} times are out of order, and were estimated from their neighbours.': '{} 个时间顺序有误，已按相邻点推算。',
  '{} point repeats the time before it, and was moved later.': '{} 个点与前一点时间相同，已顺延。',
  '{} points repeat the time before them, and were spread out.': '{} 个点与前一点时间相同，已均匀展开。',
  'The clock jumps once. The replay runs on without a gap.': '时钟跳变 1 次，回放已连续衔接。',
  'The clock jumps {} times. The replay runs on without gaps.': '时钟跳变 {} 次，回放已连续衔接。',
  'The trace has no usable times, so its points replay {} s apart.': '轨迹没有可用的时间，各点按 {} 秒的间隔回放。',
  'All points have the same time, so they replay {} s apart.': '所有点的时间相同，各点按 {} 秒的间隔回放。',
  "Not kept: {} of the file's traces. Open the file to choose among all.":
    '文件中另有 {} 条轨迹未保存。请打开原文件以选择全部轨迹。',
  'The file has both x and y, and longitude and latitude. Choose which to use.':
    '文件中既有 x、y，也有经纬度。请选择使用哪一种。',
  'This trace was saved by a newer Laneway, as version {}.': '此轨迹由更新版本的 Laneway 保存（版本 {}）。',
  'The saved trace is damaged.': '保存的轨迹已损坏。',
  Coordinates: '坐标',
  'Choose…': '请选择…',
  'x and y': 'x 和 y',
  'Longitude and latitude': '经纬度',
  Clear: '清除',
  'Back to {}': '返回 {}',
  'Vehicle, of {}': '车辆（共 {} 辆）',
  Time: '时间',
  'Near no lane': '附近没有车道',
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
