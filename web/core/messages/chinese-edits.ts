// The refusals of the edits that know OpenDRIVE.
import type { Dictionary } from './templates.ts';

export const EDITS: Dictionary = {
  // Values
  '"{}" needs OpenDRIVE 1.{}, and this file is older.': '“{}”需要 OpenDRIVE 1.{}，而此文件的版本更早。',
  'OpenDRIVE has no value "{}" for this {}.': 'OpenDRIVE 不允许将“{}”用作此处的 {}。',
  'A speed limit must be above 0.': '限速必须大于 0。',
  "A mark's width must be above 0.": '标线宽度必须大于 0。',
  'A width and a taper must be numbers of at least 0.': '宽度和渐变段长度必须是不小于 0 的数。',
  'The tapers take {} m, and the range has only {} m.': '渐变段共需 {} 米，而该范围只有 {} 米。',
  'The <{}> in line {} lacks its {}.': '<{}>（第 {} 行）缺少 {}。',

  // Lanes
  'This edit needs a lane.': '此编辑需要指定车道。',
  'The centre lane can only have marks.': '中心车道只能设置标线。',
  'The range from {} to {} m is no part of road "{}", which is {} m long.':
    '{} 至 {} 米的范围不在道路“{}”上，该道路长 {} 米。',
  'Road "{}" has no lane {} at s = {} m.': '道路“{}”没有车道 {}（s = {} 米处）。',
  'The lane sections of road "{}" are not in the order of their s.': '道路“{}”的车道段未按 s 排序。',
  'Road "{}" has sections for a single side, whose lanes this edit cannot follow.':
    '道路“{}”含有单侧车道段，此编辑无法跟踪其中的车道。',
  'Road "{}" has several layers of lanes, which this edit cannot renumber.':
    '道路“{}”有多个车道层，此编辑无法为其重新编号。',
  'Lane {} of road "{}" is given by borders, and this edit needs widths.':
    '车道 {}（道路“{}”）由边界定义，而此编辑需要宽度。',
  'The new lane would leave a gap. The outermost id that it can take is {}.':
    '新车道会使编号不连续。可用的最外侧编号是 {}。',
  'This is the only lane of road "{}" at s = {} m.': '这是道路“{}”在 s = {} 米处唯一的车道。',
  'The <{}> "{}" holds only for lane {}. Change or delete it first.': '<{}>“{}”仅适用于车道 {}。请先修改或删除它。',
  'The <{}> in line {} needs this lane. Change or delete it first.': '<{}>（第 {} 行）需要此车道。请先修改或删除它。',
  'The speed sign "{}" governs lane {} of road "{}" at s = {} m. Change or delete it first.':
    '限速标志“{}”决定了车道 {}（道路“{}”，s = {} 米处）的限速。请先修改或删除它。',

  // Links
  'These lanes have no ends within {} m of each other.': '这两条车道没有相距 {} 米以内的端点。',
  'The traffic on these lanes runs in opposite directions.': '这两条车道的行驶方向相反。',
  'Lane {} of road "{}" is linked to lane {} there already. Unlink them first.':
    '车道 {}（道路“{}”）在该处已连接到车道 {}。请先断开连接。',
  'The <{}> of road "{}" is "{}" already. A further link there needs a connecting road in a junction.':
    '<{}>（道路“{}”）已经是“{}”。要在该处增加连接，需要路口内的连接道路。',
  'The file has no link between these lanes.': '文件中没有这两条车道之间的连接。',

  // Signals and objects
  'This edit needs a signal or an object.': '此编辑需要指定信号或物体。',
  'No road lies near ({}, {}).': '({}, {}) 附近没有道路。',
  'Road "{}" is {} m long, and has no s = {} m.': '道路“{}”长 {} 米，没有 s = {} 米的位置。',
  'The place gives s and t, and the attributes may not.': 's 和 t 由位置给出，不能在属性中指定。',
  'The id "{}" is not free.': '编号“{}”不可用。',
  'The <{}> in line {} would lie beyond the end of the road.': '<{}>（第 {} 行）将超出道路的端点。',
  "The new place has none of the lanes that the element's <validity> names.":
    '新位置没有该元素的 <validity> 所指定的任何车道。',

  // The whole map
  'No road would be left.': '这样将不剩任何道路。',
  "The box's min must not exceed its max.": '范围框的 min 不得大于 max。',
  'an object with a road': '含有 road 的对象',
  'an object with an x and a y': '含有 x 和 y 的对象',
  'an object with a type': '含有 type 的对象',
  'an object with either a box or roads': '含有 box 或 roads 之一的对象',
  'an object with a min and a max': '含有 min 和 max 的对象',
  'The file has no <header>.': '文件没有 <header>。',
};
