// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Format: '格式',
  'OBJ for Recast': '用于 Recast 的 OBJ',
  Lanes: '车道',
  Kerbs: '路缘',
  'Road marks': '道路标线',
  Objects: '物体',
  Signals: '信号',
  'Crosswalk areas': '人行横道区域',
  'Centre lines': '中心线',
  'Lane borders': '车道边界',
  'Speed limits': '限速',
  'Lane links': '车道连接',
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
  'The map was reloaded, which stopped the export.': '地图已重新加载，导出已中止。',
  'Closing the card stopped the export.': '卡片已关闭，导出已中止。',
  'Longitude and latitude are as in CARLA, as chosen under Layers.': '已按“图层”中的选择，以 CARLA 方式计算经纬度。',
  'A newer Laneway kept your options, so these are the usual ones.':
    '您的选项由较新版本的 Laneway 保存，因此这里使用默认值。',
  '“{}” must be a number.': '“{}”必须是数字。',
  'Saved {} MB.': '已保存 {} MB。',
  'Its origin is at {}, {} in the map.': '其原点位于地图的 {}, {}。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
