// ASAM's rules: what each asks for, and then what their findings say.
import type { Dictionary } from './templates.ts';

export const ASAM: Dictionary = {
  "A road's geometry records are in ascending order of s.": '道路的几何记录按 s 升序排列。',
  "A paramPoly3 starts at its record's position and in its heading.": 'paramPoly3 起始于其记录的位置和航向。',
  'A normalized paramPoly3 is as long as its record says.': '归一化的 paramPoly3 的长度与其记录一致。',
  'A normalized paramPoly3 covers its length as p runs from 0 to 1.':
    '归一化的 paramPoly3 在 p 从 0 到 1 时走完其长度。',
  'A paramPoly3 by arc length covers its length as p runs from 0 to that length.':
    '按弧长取值的 paramPoly3 在 p 从 0 到其长度时走完该长度。',
  'No record only repeats the one before it.': '记录不应只是重复前一条。',
  "A lane's border does not cross that of a lane further in.": '车道的边界不与内侧车道的边界相交。',
  "A lane's access records at one place all allow or all deny.": '车道在同一位置的通行记录要么全为允许，要么全为禁止。',
  'A road whose lanes have borders has no lane offset.': '车道使用边界的道路没有车道偏移。',
  'A road with a cross section surface has no shape and no superelevation.': '带横断面曲面的道路没有 shape 和超高。',
  'Outside junctions, the reference lines of linked roads meet.': '在路口之外，相连道路的参考线彼此相接。',
  'Outside junctions, at most one road links to each end of a road.': '在路口之外，道路的每一端至多被一条道路连接。',
  'Lanes that continue each other are linked in both directions.': '彼此延续的车道双向连接。',
  'No link leads to a lane where it opens from a width of zero.': '连接不应指向车道从零宽度展开之处。',
  'A lane that starts without width has no predecessor.': '起点宽度为零的车道没有前驱。',
  'A lane that ends without width has no successor.': '终点宽度为零的车道没有后继。',
  'All lanes outside a level lane are level, and so are those linked to it.':
    '水平车道外侧的车道以及与其相连的车道都是水平的。',
  'Linked drivable lanes, and the pieces of a reference line, meet in plan.':
    '相连的可行驶车道以及参考线的各段在平面上相接。',
  "A connection's incoming road lies outside all junctions.": '连接的驶入道路位于所有路口之外。',
  'Each connecting road has only one connection.': '每条连接道路只有一个连接。',
  'A connecting road has one connection for each incoming road, whose lane links lead into the junction.':
    '连接道路对每条驶入道路只有一个连接，其车道连接通向路口内部。',
  "A connection at a road's start comes from that road's predecessor.": '位于道路起点的连接来自该道路的前驱。',
  "A connection at a road's end comes from that road's successor.": '位于道路终点的连接来自该道路的后继。',
  'A priority names both its roads.': '优先级须指明两条道路。',
  'An object states the direction for which it is valid.': '物体须注明其适用的方向。',
  'An object has a radius, or a length and a width, but not both.': '物体要么有半径，要么有长度和宽度，不可兼有。',
  'An object has only the parts that its type allows.': '物体只包含其类型允许的部分。',
  'An outline has at least two corners of one kind, or a curve.': '轮廓至少有两个同类角点，或一条曲线。',
  'An outline in road coordinates has at least two corners.': '使用道路坐标的轮廓至少有两个角点。',
  'An outline in local coordinates has at least two corners.': '使用局部坐标的轮廓至少有两个角点。',
  "A skeleton's polyline has at least two vertices of one kind.": '骨架的折线至少有两个同类顶点。',
  'A polyline in road coordinates has at least two vertices.': '使用道路坐标的折线至少有两个顶点。',
  'A polyline in local coordinates has at least two vertices.': '使用局部坐标的折线至少有两个顶点。',
  "A marking refers only to corners of its object's outlines.": '标线只引用其物体轮廓的角点。',
  'A border along a whole outline refers to no corners.': '沿整个轮廓的边框不引用角点。',
  'A border along part of an outline refers to at least two corners.': '沿部分轮廓的边框至少引用两个角点。',
  'A signal reference names a signal.': '信号引用须指向信号。',
  'A multi board has a static board and a variable message board.': '组合标志板须有静态标志板和可变信息板。',
  'A multi board is dynamic.': '组合标志板须为动态。',

  'This geometry starts at s = {}, though the road has already reached s = {}.':
    '此几何记录始于 s = {}，但道路此前已到达 s = {}。',
  'The curve has aU = {}, aV = {}, bV = {} and bU = {}. The first three must be 0, and the last positive.':
    '该曲线的 aU = {}、aV = {}、bV = {}、bU = {}。前三者必须为 0，最后一个必须为正。',
  'The curve measures {} m from p = 0 to {}, but its length is given as {} m.':
    '该曲线从 p = 0 到 {2} 的实际长度为 {1} 米，但给出的长度为 {3} 米。',
  'The <{}> at {} = {} only continues the one at {}.': '<{}>（{} = {}）只是延续了位于 {} 的记录。',
  'The line at s = {} has the same heading as the line before it.': 's = {} 处的直线与前一条直线航向相同。',
  'Lane {} has access records that allow and others that deny at sOffset = {}.':
    '车道 {} 在 sOffset = {} 处同时有允许和禁止通行的记录。',
  'The border of lane {} lies {} m inside that of lane {} at s = {}.':
    '在 s = {4} 处，车道 {1} 的边界位于车道 {3} 的边界内侧 {2} 米。',
  'The road has a lane offset at s = {}, though its lanes are given by borders.':
    '该道路的车道由边界定义，却在 s = {} 处有车道偏移。',
  'A <{}> cannot be combined with a <crossSectionSurface>.': '<{}> 不能与 <crossSectionSurface> 同时使用。',
  'The geometry at s = {} starts {} m from the end of the one before it.':
    's = {} 处几何记录的起点与前一段的终点相距 {} 米。',
  'An edge of lane {} misses lane {} of road "{}" by {} m.': '车道 {1} 的一条边缘与道路“{3}”的车道 {2} 相差 {4} 米。',
  'The reference line misses that of road "{}" by {} m.': '参考线与道路“{}”的参考线相差 {} 米。',
  'Road "{}" also links to this end of road "{}", so a junction is needed.':
    '道路“{}”也连接到道路“{}”的这一端，因此需要路口。',
  'Lane {} links to lane {} of road "{}", which does not have it as its {}.':
    '车道 {1} 连接到道路“{3}”的车道 {2}，但对方未将其列为{~4}。',
  'Lane {} links to lane {} of road "{}", which has no width there.':
    '车道 {1} 连接到道路“{3}”的车道 {2}，但对方在该处宽度为零。',
  'Lane {} links to lane {} of road "{}", but only one of them is level.':
    '车道 {1} 连接到道路“{3}”的车道 {2}，但二者中只有一条是水平的。',
  'Lane {} is not level, though it lies outside the level lane {}.': '车道 {} 位于水平车道 {} 的外侧，却不是水平的。',
  'Lane {} starts without width, but has a predecessor.': '车道 {} 的起点宽度为零，却有前驱。',
  'Lane {} ends without width, but has a successor.': '车道 {} 的终点宽度为零，却有后继。',
  'The connection comes from road "{}", but the {} of road "{}" is road "{}".':
    '该连接来自道路“{1}”，但道路“{3}”的{~2}是道路“{4}”。',
  'The incoming road "{}" is itself a connecting road of junction "{}".': '驶入道路“{}”本身是路口“{}”的连接道路。',
  'The connecting road "{}" also has the connection "{}".': '连接道路“{}”还有连接“{}”。',
  'The connection "{}" already leads from road "{}" to road "{}".': '连接“{}”已从道路“{}”通向道路“{}”。',
  'The link from lane {} of road "{}" to lane {} of road "{}" runs against the traffic.':
    '从道路“{2}”的车道 {1} 到道路“{4}”的车道 {3} 的连接与行车方向相反。',
  'The priority names no road in its attribute {}.': '该优先级的属性 {} 未指明道路。',
  'An object of the type {} cannot have a radius.': '{} 类型的物体不能有半径。',
  'An object of the type {} cannot repeat at a distance of {} m.': '{} 类型的物体不能以 {} 米的间距重复。',
  'An object of the type {} cannot contain <{}>.': '{} 类型的物体不能包含 <{}>。',
  'The object "{}" has no orientation.': '物体“{}”没有 orientation。',
  'The object "{}" has a radius of {} m, and also a length or a width.': '物体“{}”的半径为 {} 米，同时又有长度或宽度。',
  'The <{}> has only one <{}>.': '<{}> 只有一个 <{}>。',
  'The <{}> has neither two <{}> nor two <{}>.': '<{}> 既没有两个 <{}>，也没有两个 <{}>。',
  'The marking refers to the corner "{}", which is in no outline of its object.':
    '该标线引用了角点“{}”，但其物体的轮廓中没有此角点。',
  'The border follows its whole outline, but also refers to corners.': '该边框沿整个轮廓，却又引用了角点。',
  'The border follows part of its outline, but refers to fewer than two corners.':
    '该边框沿部分轮廓，但引用的角点少于两个。',
  'The multi board "{}" contains no <{}>.': '组合标志板“{}”不含 <{}>。',
  'The multi board "{}" is not dynamic.': '组合标志板“{}”不是动态的。',
  'The reference names "{}", which is no signal.': '该引用指向“{}”，但它不是信号。',
};
