// The errors and warnings of navigation meshes and their files.
import type { Dictionary } from './templates.ts';

export const NAVIGATION: Dictionary = {
  'Nothing is walkable. {}': '没有可行走的区域。{~}',
  'There is no pavement or crosswalk, and the carriageway is forbidden.': '没有人行道或人行横道，而车行道又禁止通行。',
  'No surface is as level as agentSlope. Check which axis is up.':
    '所有表面的坡度都超过了最大坡度（agentSlope）。请检查哪个轴朝上。',
  'No surface lies within the bounds.': '指定范围内没有任何表面。',
  'No surface is wide enough for agentRadius, with room for agentHeight above it. Check the scale.':
    '没有任何表面既容得下行人半径（agentRadius），上方又留有行人高度（agentHeight）的空间。请检查比例。',
  'Recast ran out of memory. Use tiles, or raise cellSize.':
    'Recast 内存不足。请使用瓦片，或增大单元尺寸（cellSize）。',
  'Recast failed at the stage "{}": the ground is too intricate. Try smaller tiles, a larger cellSize or another partition.':
    'Recast 在“{}”阶段失败：地面过于复杂。请尝试更小的瓦片、更大的单元尺寸（cellSize）或其他分区方式。',
  'Recast could not be started: {}': '无法启动 Recast：{~}',
  'The mesh has more polygons than Detour can number. Build a part of it with bounds, or raise cellSize.':
    '网格的多边形数量超出 Detour 的编号范围。请用 bounds 只构建一部分，或增大单元尺寸（cellSize）。',
  'A solo mesh of {} cells is too large. Use a tiled one, or raise cellSize.':
    '单块网格有 {} 个单元，规模过大。请使用瓦片网格，或增大单元尺寸（cellSize）。',
  'This needs more than {} tiles. {} or tileSize.': '所需的瓦片超过 {} 个。{~}或瓦片尺寸（tileSize）。',
  'Build a part of it with bounds, or raise cellSize': '请用 bounds 只构建一部分，或增大单元尺寸（cellSize）',
  'The ground spans {} m of height, which is too much for this cellHeight. Raise it, or use smaller tiles.':
    '地面高差达 {} m，对当前的单元高度（cellHeight）而言过大。请增大该值，或使用更小的瓦片。',
  'A tile has more pieces than Detour can hold. Build the mesh with a smaller tileSize.':
    '有一个瓦片的碎片数量超出 Detour 的容量。请减小瓦片尺寸（tileSize）后重新构建。',
  'There is not enough memory for this crowd.': '内存不足，无法容纳这么多行人。',
  'The navigation mesh has been disposed.': '导航网格已被释放。',
  'A {} mesh takes no obstacles. Build it with the mode "dynamic".':
    '{} 模式的网格不支持障碍物。请使用动态（dynamic）模式构建。',
  'The mesh has no obstacle {}.': '网格中没有障碍物 {}。',
  'A {} mesh does not use {}.': '{} 模式的网格不使用 {}。',
  'The areas may have {} different costs at most.': '各区域最多只能有 {} 种不同的代价。',
  'bounds.min must be less than bounds.max, in x and y.': 'bounds.min 的 x 和 y 都必须小于 bounds.max。',
  'areas must have a number from 0 to 4 for each of {} triangles.':
    'areas 必须为 {} 个三角形各给出一个 0 至 4 的数字。',

  // These concern navigation files.
  'This is no navigation file: it starts with neither MSET nor TSET.':
    '这不是导航文件：其开头既不是 MSET 也不是 TSET。',
  'The navigation file was made by a newer Laneway, as version {}.': '此导航文件由更新版本的 Laneway 生成（版本 {}）。',
  'The navigation file has version {}, and only version 1 can be read.':
    '此导航文件的版本为 {}，而目前只能读取版本 1。',
  'The navigation file is damaged: {}.': '导航文件已损坏：{~}。',
  'it is cut short, at {} bytes': '文件不完整，只有 {} 字节',
  'its header has impossible values': '文件头中有不可能的取值',
  'it has {} tiles, and room for {}': '它有 {} 个瓦片，但容量只有 {} 个',
  'it needs 64-bit references': '它需要 64 位引用',
  'other bytes follow its last tile': '最后一个瓦片之后还有多余的字节',
  'Detour refuses one of its tiles': 'Detour 拒绝了其中一个瓦片',
  'a tile is shorter than its header': '有一个瓦片比其头部还短',
  'a tile is not one of Detour 7': '有一个瓦片不是 Detour 7 格式',
  "a tile's length is wrong, or it has 64-bit references": '有一个瓦片的长度有误，或使用了 64 位引用',
  "a tile's index names a polygon that is not there": '瓦片的索引引用了不存在的多边形',
  "a layer's header is wrong": '有一层的头部有误',
  'a layer cannot be decompressed': '有一层无法解压',
  'a polygon has {} corners': '有一个多边形有 {} 个角点',
  'a polygon names a vertex that is not there': '多边形引用了不存在的顶点',
  'a polygon names triangles that are not there': '多边形引用了不存在的三角形',
  'a polygon names a neighbour or a point that is not there': '多边形引用了不存在的相邻多边形或点',
  'a connection names a polygon that is not there': '连接引用了不存在的多边形',
  'a coordinate is not a number': '有一个坐标不是数字',

  // These concern OBJ files.
  'This is no OBJ file, or it has no faces.': '这不是 OBJ 文件，或其中没有面。',
  'Line {} of the OBJ file: {}': 'OBJ 文件第 {} 行：{~}',
  'a vertex needs three numbers with decimal points, and "{}" is none.': '顶点需要三个以点作小数点的数字，而“{}”不是。',
  'a face needs three corners.': '一个面至少需要三个角点。',
  'a face names a vertex that is not among the {}.': '面引用的顶点不在已有的 {} 个顶点之中。',
};
