// The errors of reading a trace from GPX or CSV.
import type { Dictionary } from './templates.ts';

export const TRACES: Dictionary = {
  'The trace file is empty.': '轨迹文件是空的。',
  'The trace has no points.': '轨迹中没有点。',
  'The trace has no points: each position is empty, or is marked as having no fix.':
    '轨迹中没有点：每个位置要么为空，要么被标记为未定位。',
  'The file has {} vehicles: {}. Say which vehicle to read.': '文件中有 {} 辆车：{}。请指定要读取哪一辆。',
  '{}, as if the file had several vehicles. Name them in a column "vehicle".':
    '{~}，文件中似乎有多辆车。请用“vehicle”列标明各车辆。',
  'The time starts again at another place': '时间在另一个位置重新开始',
  'The trace takes turns between places': '轨迹在几个位置之间来回跳动',
  'The trace is in two places at once': '轨迹在同一时刻位于两个位置',
  '{}, {} is not a longitude and latitude in degrees.': '{}, {} 不是以度为单位的经纬度。',

  // These concern GPX.
  'The GPX is nested too deeply.': 'GPX 的嵌套层次过深。',
  'The GPX is malformed: {}.': 'GPX 有格式错误：{~}。',
  'This is XML, but not GPX: its root element is <{}>.': '这是 XML，但不是 GPX：其根元素为 <{}>。',

  // These concern tables.
  'No header row names the columns. It needs "x" and "y", or "longitude" and "latitude".':
    '没有标明各列的表头行。表头需要包含“x”和“y”，或“longitude”和“latitude”。',
  'The header has more than {} pairs of coordinates.': '表头中的坐标列超过 {} 对。',
  'The file has both x and y, and longitude and latitude. Keep one pair, or say which to use.':
    '文件同时含有 x、y 和经纬度。请只保留一对，或指定使用哪一对。',
  'The row has more cells than the header.': '该行的单元格比表头多。',
  'If its numbers have decimal commas, quote them, or separate the columns with semicolons.':
    '如果其中的数字以逗号作小数点，请为其加上引号，或改用分号分隔各列。',
  '"{}" seems to have separators for thousands. Save the numbers without them.':
    '“{}”似乎带有千位分隔符。请去掉分隔符后再保存。',
  '"{}" in the column "{}" cannot be read.': '无法读取“{2}”列中的“{1}”。',
  'The column "{}" is in "{}", which is no unit of {}.': '“{}”列的单位是“{}”，但这不是{~}的单位。',
  'The column "{}" is too large for degrees. Name its unit, as in "course (cdeg)".':
    '“{}”列的数值过大，不可能以度为单位。请注明单位，例如“course (cdeg)”。',
  'The columns "{}" and "{}" both could be {}, and they differ. Keep one.':
    '“{}”列和“{}”列都可能是{~}，但两者的值不同。请只保留一列。',
  'the longitude': '经度',
  'the latitude': '纬度',
  'the time': '时间',
};
