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
  'Click the ground, or a free end, to start another road.': '点击地面或未连接的端点，开始另一条道路。',
  'Click a point to select it, or the ground to start another road.': '点击一个点将其选中，或点击地面开始另一条道路。',
  'Click to add a point, and drag to move one.': '点击添加点，拖动移动点。',
  'Click the free end to join.': '请点击要连接的端点。',
  'Roads can meet only at a free end, since a sketch has no junctions.':
    '草图没有交叉口，道路只能在未连接的端点处相接。',
  'Close loop': '闭合成环',
  Join: '连接',
  'New sketch': '新草图',
  'A sketch is a map of its own, and takes the place of {}.': '草图是一张独立的地图，将取代 {}。',
  'It stays under Recent work, with your work on it.': '该地图及您在其上的工作会保留在“最近的工作”中。',
  'This browser has not kept it, so share any work on it first.': '此浏览器未保存该地图，如有工作成果请先分享。',
  'Continue my sketch': '继续我的草图',
  'Start a sketch': '开始绘制',
  Cancel: '取消',
  'Edit the sketch': '编辑草图',
  'Road {} is left out of this map, but is still in the sketch.': '道路 {} 未包含在此地图中，但仍保留在草图里。',
  'Roads {} are left out of this map, but are still in the sketch.': '道路 {} 未包含在此地图中，但仍保留在草图里。',
  'The pencil now brings back this sketch. Your earlier one is under Recent work.':
    '铅笔按钮此后将打开这张草图。您先前的草图在“最近的工作”中。',
  'The finished map stays under Recent work, with your results on it.':
    '已完成的地图及其上的结果保留在“最近的工作”中。',
  'This browser does not have the chosen texture, so the usual one is shown.':
    '此浏览器没有自选纹理，因此显示默认纹理。',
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
  'The sketch is damaged.': '草图已损坏。',
  'The sketch has more than {} points.': '草图的点数超过 {}。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
