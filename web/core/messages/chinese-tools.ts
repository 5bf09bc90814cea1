// The errors and warnings of exports, sketches, terrains and simulations.
import type { Dictionary } from './templates.ts';

export const TOOLS: Dictionary = {
  // These concern exports.
  'simplify needs a ratio or an error.': '简化（simplify）需要给出比例或误差。',
  '{} lies on the globe, and takes no frame or origin.': '{} 使用地理坐标，不能指定坐标系或原点。',
  '{} needs a place on the globe. {} You can give a projection yourself, such as "+proj=tmerc +lat_0=49 +lon_0=8".':
    '{} 需要地图的地理位置。{~}您可以自行指定投影，例如“+proj=tmerc +lat_0=49 +lon_0=8”。',
  'The map has nothing in the chosen layers.': '地图在所选图层中没有任何内容。',
  'No mesh is in the chosen layers.': '所选图层中没有网格。',
  'There is not enough memory for a result this large. Ask for less of the map, or for less detail.':
    '内存不足，无法生成这么大的结果。请缩小地图范围，或降低精细程度。',
  'With its dashes and repeated objects, the map counts as more than {} triangles, which is the limit "triangles".':
    '算上虚线和重复的物体，地图的三角形超过 {} 个的上限（triangles）。',

  // These concern sketches.
  'Road {}': '道路 {}',
  'Road {} {} near {}, {}.': '道路 {1} 在 ({3}, {4}) 附近{~2}。',
  'climbs by {}': '的纵坡达 {}',
  'leans by {}': '的横坡达 {}',
  'is {} m off the ground in OpenDRIVE, which is smooth along and straight across,':
    '与地面相差 {} m，因为 OpenDRIVE 的路面纵向平滑、横向平直',
  'overlaps a road without a junction or a bridge': '与另一条道路重叠，却没有路口或桥梁',
  'meets two or more ends, which would need a junction and are not linked,':
    '与两个或更多道路端点相接；这需要路口，因此未建立连接',
  'loses its last {} m, which are too short for an arm of the junction,':
    '的最后 {} m 太短，不足以成为路口的分支，已被截去',
  'gets no bridge, as each ramp needs {} m without an end, a junction or an underpass,':
    '无法架桥：每侧引道需要 {} m，其间不能有端点、路口或下穿段',
  'gets no junction, as the one-way roads all lead in or all lead out,': '无法生成路口：单行道全部驶入或全部驶出',
  'gets no junction, as crossings, bends or ends are too close together,': '无法生成路口：交叉点、弯道或端点相距太近',
  'meets a road at too sharp an angle for a junction or a bridge': '与道路相交的角度太小，无法生成路口或桥梁',
  'The roads meet in over {} places.': '道路相交之处超过 {} 个。',
  'Bridges need the option for junctions.': '桥梁需要启用路口选项。',
  'A bridge must name two of the roads.': '桥梁必须指明其中的两条道路。',
  "A bridge's place must be finite.": '桥梁位置的坐标必须是有限的数字。',
  'the indices of two roads': '两条道路的索引',
  '0 or 1': '0 或 1',
  'Road {} bends more tightly than its half width of {} m, near {}, {}. Move the points there apart.':
    '道路 {1} 在 ({3}, {4}) 附近的转弯半径小于其半宽 {2} m。请将该处的点拉开一些。',
  'The edge of road {} leaves the terrain near {}, {}. Move it inwards.':
    '道路 {} 的边缘在 ({}, {}) 附近超出了地形。请将其向内移动。',
  'A point of road {}, at {}, {}, is off the terrain.': '道路 {} 位于 ({}, {}) 的点在地形之外。',
  'Road {} has the point {}, {} twice in a row. Delete one.': '道路 {} 连续两次经过点 ({}, {})。请删除其中一个。',
  'The roads are too long: they need over {} quads.': '道路过长：所需的四边形超过 {} 个。',
  'The roads cover too much of this terrain: they need over {} triangles.':
    '道路覆盖的地形过多：所需的三角形超过 {} 个。',
  'There must be from 1 to 16 lanes.': '车道数必须在 1 至 16 之间。',
  'The options must be finite.': '各选项必须是有限的数字。',
  'The lane width, the tile length and the greatest grade must be positive.':
    '车道宽度、瓦片长度和最大坡度必须为正数。',
  "The pavement's width must be at least 0.": '人行道宽度不能小于 0。',
  'A road needs at least two points.': '一条道路至少需要两个点。',
  "A road's points must be finite.": '道路各点的坐标必须是有限的数字。',

  // These concern terrains.
  'The height file cannot be read: {}.': '无法读取高程文件：{~}。',
  'it is empty': '文件是空的',
  'it is cut short': '文件不完整',
  'it is cut short or damaged': '文件不完整或已损坏',
  'it is neither a PNG nor a TIFF': '它既不是 PNG 也不是 TIFF',
  'it has {} bits a pixel, and needs 8 or 16': '它每像素 {} 位，而需要的是 8 位或 16 位',
  'it is in colour, and a height map must be grey': '它是彩色图像，而高度图必须是灰度图',
  'it is a colour picture, and not a grid of heights': '它是彩色图片，而不是高程网格',
  'its grid is rotated; warp it to north-up first': '其网格带有旋转，请先重投影为正北朝上',
  'its pixel size is not usable': '其像素尺寸不可用',
  'The height file is too large: {} MiB are allowed.': '高程文件过大：最多允许 {} MiB。',
  'A terrain of {} by {} heights is too large: {} million are allowed. Crop it, or make it coarser.':
    '{} × {} 个高程点的地形过大：最多允许 {} 百万个。请裁剪，或降低分辨率。',
  'A terrain needs at least 2 columns and 2 rows.': '地形至少需要 2 列 2 行。',
  'The terrain has no data at all.': '地形中没有任何数据。',
  'The terrain has been disposed.': '地形已被释放。',
  'heights[{}] must be within 1,000 km of zero, or NaN for no data, not {}.':
    'heights[{}] 必须在 ±1,000 km 以内，或用 NaN 表示无数据，而不是 {}。',
  'The cell size must be positive.': '单元尺寸必须为正数。',
  'The cell size must be positive, or 0.': '单元尺寸必须为正数或 0。',
  'The size, the cell size and the spacing must be positive.': '尺寸、单元尺寸和间距必须为正数。',
  'The origin must be finite.': '原点必须是有限的数字。',
  'The relief must be finite.': '起伏高度必须是有限的数字。',
  'The relief must be from 0 to 100,000.': '起伏高度必须在 0 至 100,000 之间。',

  // These concern simulations and routes.
  'No route leads from the start to the goal.': '从起点到终点没有可行的路线。',
  'The demo has no ego.': '此演示没有自车。',
  'This simulation has no ego. Give one in the option "ego".': '此仿真没有自车。请通过选项“ego”指定。',
  'The simulation has been disposed.': '仿真已被释放。',
  'A control must not be NaN.': '控制量不能是 NaN。',
  'A line to follow needs at least two points, all finite.': '要跟随的线至少需要两个点，且坐标都是有限的数字。',
  '{} must be from {} to {}, not {}.': '{~} 必须在 {} 至 {} 之间，而不是 {}。',
  'The route is not one of this map.': '此路线不属于这张地图。',
  'The distance must be finite.': '距离必须是有限的数字。',
  'The route has no steps.': '此路线不含任何路段。',
  'A fix must be finite, and its accuracy and distance at least 0.':
    '定位点必须是有限的数字，且其精度和距离不能小于 0。',
};
