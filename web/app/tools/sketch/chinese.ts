// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  Sketch: '草图',
  'New road': '新道路',
  'Delete point': '删除点',
  Undo: '撤销',
  Redo: '重做',
  Done: '完成',
  'Download .xodr': '下载 .xodr',
  'Road {}, point {}': '道路 {}，点 {}',
  'Click the ground to start a road.': '点击地面开始绘制道路。',
  'Click the ground, or the end of a road, to start another.': '点击地面或道路端点，开始另一条道路。',
  'Click to add a point, and drag to move one. Click an end to join it.':
    '点击添加点，拖动移动点。点击端点可与之相连。',
  '{} of road. Its OpenDRIVE surface is within {} cm of the ground.':
    '道路长 {}。其 OpenDRIVE 路面与地面相差不超过 {} 厘米。',
  'And {} more.': '另有 {} 处。',
  'That spot is off the terrain.': '该位置不在地形范围内。',
  Road: '道路',
  Lanes: '车道数',
  'Lane width, m': '车道宽度（米）',
  'Pavements, m': '人行道宽度（米）',
  'Texture length, m': '纹理长度（米）',
  'Own texture': '自选纹理',
  'Usual texture': '默认纹理',
  Terrain: '地形',
  Seed: '随机种子',
  'Height of the hills, m': '山丘高度（米）',
  'Cell size, m': '单元尺寸（米）',
  'Height of white, m': '白色对应高度（米）',
  'PNG or GeoTIFF': 'PNG 或 GeoTIFF',
  Hills: '山丘',
  'Open the height file again first.': '请先重新打开高程文件。',
  'That file is no picture that this browser can read.': '此浏览器无法读取该图片文件。',
  'This browser does not have {}, so the terrain is a coarse copy. Open that file to get all of it.':
    '此浏览器没有 {}，地形为粗略副本。打开该文件可获得完整地形。',
  '{} heights had no data, and were filled in.': '{} 个高程点没有数据，已自动填补。',
  'The sketch was made by a newer Laneway.': '该草图由较新版本的 Laneway 创建。',
  'The sketch in the link is damaged.': '链接中的草图已损坏。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
