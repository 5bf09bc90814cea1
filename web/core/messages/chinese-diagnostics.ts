// The diagnostics of a map.
import type { Dictionary } from './templates.ts';

export const DIAGNOSTICS: Dictionary = {
  'More of this kind follow; they are counted here, not listed.': '还有更多同类问题，此处只计数，不再逐条列出。',

  // These words are values in other messages.
  road: '道路',
  junction: '路口',
  signal: '信号',
  object: '物体',
  controller: '控制器',
  predecessor: '前驱',
  successor: '后继',
  first: '前者',
  second: '后者',

  // Reading the XML gives these.
  'The file holds bytes that are not UTF-8, and does not declare another encoding. They are read as Latin-1.':
    '文件含有非 UTF-8 的字节，且未声明其他编码。这些字节已按 Latin-1 读取。',
  'A comment stands before the XML declaration, which other programs may refuse. Move it below.':
    'XML 声明之前有注释，其他程序可能因此拒绝读取。请将注释移到声明之后。',
  'The file has no roads.': '文件中没有道路。',
  '<{}> refers to another file, which is not read. What it holds is missing from the map.':
    '<{}> 引用了另一个文件，该文件不会被读取，地图中缺少其内容。',
  '<{}> in <{}> is not read.': '<{2}> 中的 <{1}> 未被读取。',
  'The attribute {} of <{}> is not read.': '<{2}> 的属性 {1} 未被读取。',
  '<{}> stands apart from the others of its parent, and is not read.': '<{}> 与其父元素下的同类元素不相邻，未被读取。',
  '<{}> has {}="{}", which the standard does not define. It is read as "{}".':
    '<{}> 的 {}="{}" 不是标准定义的取值，已按“{}”读取。',
  '<{}> has {}="{}", which is not a usable number. It is treated as absent.':
    '<{}> 的 {}="{}" 不是可用的数字，已视为未提供。',
  '<{}> has {}="{}", which is not a legal number. It is read as {}.':
    '<{}> 的 {}="{}" 不是规范的数字写法，已按 {} 读取。',
  '<{}> has no {}. It is read as 0.': '<{}> 缺少 {}，已按 0 读取。',
  '<{}> has a {} of {} m. It is treated as absent.': '<{}> 的 {} 为 {} m，已视为未提供。',
  '<{}> has a negative {} of {}.': '<{}> 的 {} 为负值 {}。',
  '<{}> lies {} m past the end of its road.': '<{}> 超出所在道路的终点 {} m。',
  '<{}> at s = {} follows one at s = {}. They are read in order of s.':
    's = {2} 处的 <{1}> 排在了 s = {3} 处的记录之后，已按 s 的顺序读取。',

  // These concern roads.
  'A road has no id. It is loaded as "{}".': '有一条道路没有 id，已以“{}”为 id 加载。',
  'An earlier road has the same id, and links lead to that one. This one is loaded as "{}".':
    '前面已有 id 相同的道路，连接均指向那一条。本道路已以“{}”为 id 加载。',
  'The road has a second <{}>. Only the first is used.': '该道路有第二个 <{}>，仅使用第一个。',
  '<strip> has id {}, which is not 1, 2, -1 or -2. It is skipped.':
    '<strip> 的 id 为 {}，不是 1、2、-1 或 -2，已跳过。',
  '<geometry> has a length of {}. It is skipped.': '<geometry> 的长度为 {}，已跳过。',
  '<geometry> {}. It is read as a line.': '<geometry> {~}，已按直线读取。',
  'has coefficients that describe no usable curve': '的系数无法构成可用的曲线',
  'names no known kind of curve': '未指明任何已知的曲线类型',
  'The reference line jumps by {} m at s = {}.': '参考线在 s = {2} 处有 {1} m 的跳变。',
  'The reference line has a kink of {} degrees at s = {}.': '参考线在 s = {2} 处有 {1} 度的折角。',
  'The road has no positive length. That of its geometry, {} m, is used.':
    '该道路的长度不是正数，已改用其几何长度 {} m。',
  'The road is {} m long, but its geometry runs from s = {} to {}. The length is used.':
    '该道路声明的长度为 {} m，但其几何从 s = {} 延伸到 {}。以声明的长度为准。',
  '<paramPoly3> is declared {} m long, but measures {} m. Its s is stretched to fit.':
    '<paramPoly3> 声明的长度为 {} m，实际长度为 {} m。已按比例伸缩其 s。',
  'The road has no geometry with a length. It is skipped, with everything on it.':
    '该道路没有长度大于零的几何，已连同其上的全部内容一并跳过。',
  '<{}> from s = {} reaches {}, beyond the {} that is accepted. It is held constant.':
    '自 s = {2} 起的 <{1}> 达到 {3}，超出允许的 {4}，已按常数处理。',
  'The road has a <crossSectionSurface>, so its shape and superelevation are ignored.':
    '该道路含有 <crossSectionSurface>，因此其横断面形状（shape）和超高（superelevation）被忽略。',

  // These concern lanes.
  'The road has temporary lanes. The permanent ones are loaded, unless the temporary layer is asked for.':
    '该道路含有临时车道。除非选用临时车道层，否则加载的是永久车道。',
  'Lane {} has type "{}", which the standard does not define. The name is kept, and the lane carries no traffic.':
    '车道 {} 的类型“{}”不是标准定义的类型。已保留该名称，此车道不通行车辆。',
  'A left or right lane has id 0, or none. It is skipped.': '左侧或右侧有一条车道的 id 为 0 或缺少 id，已跳过。',
  'Lane {} is listed on the wrong side. The sign of its id decides where it lies.':
    '车道 {} 被列在了错误的一侧。其位置以 id 的正负号为准。',
  '<height> is beyond {} m. It is skipped.': '<height> 超过 {} m，已跳过。',
  'The travelDir in lane {}\'s <userData> opposes the direction that the standard gives it, which is used. If traffic keeps left, give the road rule="LHT".':
    '车道 {} 的 <userData> 中，travelDir 与标准规定的行驶方向相反，以标准为准。如果是靠左行驶，请为道路设置 rule="LHT"。',
  'Lane {} has both <width> and <border>. The width is used.':
    '车道 {} 同时含有 <width> 和 <border>，以 <width> 为准。',
  'Lane {} has neither <width> nor <border>, so it has no width.':
    '车道 {} 既没有 <width> 也没有 <border>，因此宽度为零。',
  'The section has a second lane {}. It is skipped.': '该车道段中车道 {} 重复出现，重复者已跳过。',
  "The section's lane ids skip a number. The lanes lie side by side all the same.":
    '该车道段的车道 id 不连续。各车道仍按相邻排列。',
  'Lane {} has a width of {} m at s = {}. There it lies on the other side of its inner border.':
    '车道 {1} 在 s = {3} 处的宽度为 {2} m，在该处它位于其内侧边界的另一边。',
  'The right lanes have positive borders, which would put them on the left. The signs are reversed.':
    '右侧车道的边界为正值，这会使它们落到左侧。已将正负号取反。',
  'Lane {} lies outside a level lane, so it is level too.': '车道 {} 位于水平车道（level）的外侧，因此也按水平处理。',
  'A <{}> of lane {} starts {} m past the end of its section.':
    '车道 {2} 有一条 <{1}> 的起点超出所在车道段的终点 {3} m。',
  'The first section starts at s = {}. It is extended back to the start of the road.':
    '第一个车道段从 s = {} 才开始，已将其延伸到道路起点。',
  '<laneSection> has no length.': '<laneSection> 的长度为零。',
  'The road has no lane section.': '该道路没有车道段。',

  // These concern links and junctions.
  'An earlier junction has the same id. This one is loaded as "{}".':
    '前面已有 id 相同的路口。本路口已以“{}”为 id 加载。',
  'A junction has no id. It is loaded as "{}".': '有一个路口没有 id，已以“{}”为 id 加载。',
  'The road belongs to junction "{}", which is not in the file.': '该道路属于路口“{}”，但文件中没有这个路口。',
  'The road\'s {} is {} "{}", which is not in the file. The link is dropped.':
    '该道路的{~}是{~}“{}”，但它不在文件中。已丢弃此连接。',
  'The {} "{}" that is named here is not in the file.': '此处引用的{~}“{}”不在文件中。',
  'A {} has no id, so nothing can refer to it.': '有一个{~}没有 id，因此无法被引用。',
  'An earlier {} has the id "{}" too. References lead to that one.': '前面已有{~}使用 id“{}”，引用均指向那一个。',
  'Lane {} is linked to lane {} of road "{}", whose traffic runs the other way. The link is dropped.':
    '车道 {1} 连接到道路“{3}”的车道 {2}，但两者行驶方向相反。已丢弃此连接。',
  'Lane {} is linked to lane {} of road "{}", but they are {} m apart.':
    '车道 {1} 连接到道路“{3}”的车道 {2}，但两者相距 {4} m。',
  'Lane {} has the {} {}, but road "{}" has no such lane there. The link is dropped.':
    '车道 {} 的{~}是车道 {}，但道路“{}”在该处没有这条车道。已丢弃此连接。',
  'Lane {} has the {} {} in road "{}", which does not link back. The link is used.':
    '车道 {1} 的{~2}是道路“{4}”的车道 {3}，但对方没有反向连接。仍使用此连接。',
  'Lane {} meets lane {} of road "{}", but no link joins them, so no route passes there.':
    '车道 {1} 与道路“{3}”的车道 {2} 首尾相接，但两者之间没有连接，因此路线无法经过该处。',
  'A link to a road has no contactPoint. The nearer end is used.':
    '指向道路的连接缺少 contactPoint，已使用较近的一端。',
  'The road\'s {} is road "{}", which does not link back. The link is used.':
    '该道路的{~}是道路“{}”，但对方没有反向连接。仍使用此连接。',
  'The road\'s {} is road "{}", but that road\'s {} is {} "{}"{}. Both links are used.':
    '该道路的{~}是道路“{}”，但对方的{~}却是{~}“{}”{~}。两个连接均被使用。',
  'at its other end': '的另一端',
  'A connection of junction "{}" names road "{}", which is not in the file. It is dropped.':
    '路口“{}”的一个连接引用了道路“{}”，但文件中没有这条道路。已丢弃此连接。',
  'A junction links lane {} to lane {} of road "{}", but the {} does not exist. The link is dropped.':
    '路口将车道 {1} 连接到道路“{3}”的车道 {2}，但{~4}不存在。已丢弃此连接。',
  'A <crossPath> links its lane {} to lane {} of road "{}", but one does not exist. The link is dropped.':
    '<crossPath> 将其车道 {1} 连接到道路“{3}”的车道 {2}，但其中一条不存在。已丢弃此连接。',
  "A junction's <boundary> {}. It is skipped.": '路口的 <boundary> {~}，已跳过。',
  'is too long': '过长',
  'names a road that is not in the file': '引用了文件中不存在的道路',
  '<elevationGrid> needs a gridSpacing, and a <planView> in its junction. It is skipped.':
    '<elevationGrid> 需要 gridSpacing，且所在路口须有 <planView>。已跳过。',
  'A height of an <elevationGrid> is not a usable number. Its list ends there.':
    '<elevationGrid> 中有一个高度不是可用的数字，该列表读到此处为止。',

  // These concern objects and signals.
  '<{}> has {} corners, where 2 to {} are accepted. It is skipped.':
    '<{}> 有 {} 个角点，而允许的数量为 2 至 {} 个。已跳过。',
  'A <border> names outline {}, which its object does not have.': '<border> 引用了轮廓 {}，但所属物体没有这个轮廓。',
  "Only an object's first {} outlines can be holes or have borders.":
    '一个物体只有前 {} 个轮廓可以作为孔洞或带有边框。',
  'A speed sign depends on signal "{}", whose meaning is not known. It is taken to hold for everyone.':
    '有一个限速标志依赖于信号“{}”，但后者含义未知。该限速按适用于所有车辆处理。',
  'Signal "{}" may be misread: {}.': '信号“{}”可能被误读：{~}。',
  'Signal "{}" is read as {} km/h, but {}.': '信号“{}”已按 {} km/h 读取，但{~}。',
  'it is dynamic, but neither its code nor a controller says that it is a light':
    '它是动态信号，但其编码和控制器都未表明它是信号灯',
  'neither its value nor its subtype gives a speed': '其 value 和 subtype 都未给出速度',
  'until 2017 its subtype meant 100 km/h, and it has no countryRevision':
    '其 subtype 在 2017 年之前表示 100 km/h，而它又没有 countryRevision',
  'its subtype stands for another speed': '其 subtype 表示的是另一个速度',
  'its value has no unit, and could be m/s': '其 value 没有单位，也可能是 m/s',
  'its value can only be m/s, though its unit says otherwise': '其 value 只可能以 m/s 为单位，与所写的 unit 不符',
  'No catalogue has the type "{}" for the country "{}", so the signal {}.':
    '标志目录中没有国家“{2}”的类型“{1}”，因此该信号{~3}。',
  'sets no speed': '不设定限速',
  'has no effect': '不起作用',
  'Signal "{}" names lanes on a side of the road that has none. Those on the other side are used.':
    '信号“{}”所指定的道路一侧没有车道，已改用另一侧的车道。',
  'Signal "{}" governs no lane: none fits its orientation, its validity and its road users.':
    '信号“{}”不作用于任何车道：没有车道同时符合其朝向、有效范围和适用对象。',
  'Signal "{}" faces {} degrees away from the lanes that it governs. It is turned towards them.':
    '信号“{}”的朝向偏离其所控制的车道 {} 度，已将其转向这些车道。',
};
