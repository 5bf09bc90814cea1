import { translator } from '../language.ts';

const CHINESE = {
  Export: '导出',
  Format: '格式',
  'OBJ for Recast': '用于 Recast 的 OBJ',
  Lanes: '车道',
  Kerbs: '路缘',
  'Road marks': '道路标线',
  Objects: '物体',
  Signals: '信号',
  'Crosswalk areas': '人行横道区域',
  'Centre lines': '中心线',
  'Tolerance, m': '容差（米）',
  'Simplify within, m': '简化误差（米）',
  Axes: '坐标轴',
  Usual: '默认',
  'z up': 'z 轴向上',
  'y up': 'y 轴向上',
  Projection: '投影',
  "The file's own": '使用文件自带的',
  Download: '下载',
  'Exporting… {}%': '正在导出… {}%',
  'Saved {} MB.': '已保存 {} MB。',
  'Its origin is at {}, {} in the map.': '其原点位于地图的 {}, {}。',
  'No map is open.': '尚未打开地图。',
} as const;

export type Phrase = keyof typeof CHINESE;
export const t: (phrase: Phrase, ...values: (string | number)[]) => string = translator(CHINESE);
