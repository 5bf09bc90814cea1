// These are the descriptions and the findings of the rules about links.
import type { Dictionary } from './templates.ts';

export const LINKS: Dictionary = {
  'Linked lanes meet in plan.': '相连的车道在平面上相接。',
  'Linked lanes meet at one height.': '相连的车道在同一高度相接。',
  'Linked lanes meet with one heading.': '相连的车道在相接处航向一致。',
  'Linked lanes meet with one width.': '相连的车道在相接处宽度一致。',
  'A link is stated on both its sides.': '连接在两侧都有声明。',
  'Roads and lanes that plainly continue each other are linked.': '明显相互延续的道路和车道之间有连接。',
  'No link or connection is stated twice.': '连接和路口连接均不重复声明。',
  'A contact point names the end at which the roads meet.': '接触点指明道路实际相接的一端。',
  'The two sides of a link name each other.': '连接的两侧互相指向对方。',
  'Traffic keeps its direction across a link.': '连接两侧的行驶方向一致。',
  'A connecting road belongs to the junction that uses it.': '连接道路属于使用它的路口。',
  'Each road, junction and lane that is named exists.': '被引用的道路、路口和车道都存在。',
  'Roads, junctions and the connections of a junction have ids of their own.':
    '道路、路口以及同一路口内的连接各有唯一的 id。',

  'The attribute {} names the {} "{}", which does not exist.': '属性 {} 指向的{~}“{}”不存在。',
  'An earlier <{}> has the id "{}" too.': '前面已有一个 <{}> 使用 id“{}”。',
  'The <{}> names lane {} of road "{}", which has no such lane there.':
    '<{1}> 指向道路“{3}”的车道 {2}，但该道路在此处没有这条车道。',

  'The road has a second {}, which differs from the first in its {}.': '该道路有第二个{~}，其 {} 与第一个不同。',
  'The road names "{}" as its {} twice.': '该道路两次将“{}”声明为{~}。',
  'The contactPoint should be "{}", since road "{}" meets road "{}" with that end.':
    'contactPoint 应为“{}”，因为道路“{}”以这一端与道路“{}”相接。',
  'Road "{}" names road "{}" as its {}, but that has no {}.': '道路“{}”将道路“{}”声明为{~}，但对方没有{~}。',
  'Road "{}" names road "{}" as its {}, but the {} of that is the {} "{}".':
    '道路“{}”将道路“{}”声明为{~}，但对方的{~}却是{~}“{}”。',
  'Road "{}" names junction "{}" as its {}, but nothing in that joins it there.':
    '道路“{}”将路口“{}”声明为{~}，但路口中没有任何道路在此与它相连。',
  'Road "{}" has no {}, though road "{}" continues it there.': '道路“{}”没有{~}，但道路“{}”在此处是它的延续。',

  'A connection of junction "{}" joins road "{}", but that has no {}.':
    '路口“{}”的一个连接接入道路“{}”，但该道路没有{~}。',
  'The connection comes from road "{}", but the {} of road "{}" is the {} "{}".':
    '该连接来自道路“{1}”，但道路“{3}”的{~2}却是{~4}“{5}”。',
  'Junction "{}" connects by road "{}", whose attribute junction is "{}".':
    '路口“{}”以道路“{}”作为连接道路，但其 junction 属性为“{}”。',
  'Road "{}" leads into road "{}", but junction "{}" has no connection for that.':
    '道路“{}”通向道路“{}”，但路口“{}”没有相应的连接。',
  'The connection from road "{}" to road "{}" is stated twice.': '从道路“{}”到道路“{}”的连接声明了两次。',
  'The connection has no <laneLink> from lane {} to lane {}, though one continues the other.':
    '该连接没有从车道 {} 到车道 {} 的 <laneLink>，但两者相互延续。',

  'Lane {} has no {}, though lane {} of road "{}" continues it there.':
    '车道 {1} 没有{~2}，但道路“{4}”的车道 {3} 在此处是它的延续。',
  'The link from lane {} to lane {} is stated twice.': '从车道 {} 到车道 {} 的连接声明了两次。',
  'Lane {} is linked to lane {} of road "{}", but that has no {}.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但对方没有{~4}。',
  'Lane {} is linked to lane {} of road "{}", but the {} of that is another lane.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但对方的{~4}是另一条车道。',
  'Lane {} is linked to lane {} of road "{}", whose traffic runs the other way.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但两者行驶方向相反。',
  'Lane {} is linked to lane {} of road "{}" across a gap of {} m.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但两者相距 {4} m。',
  'Lane {} is linked to lane {} of road "{}" across a step of {} m.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但两者高差为 {4} m。',
  'Lane {} is linked to lane {} of road "{}" with a kink of {} degrees.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但两者之间有 {4} 度的折角。',
  'Lane {} is linked to lane {} of road "{}", and the width jumps from {} m to {} m.':
    '车道 {1} 与道路“{3}”的车道 {2} 相连，但宽度从 {4} m 突变为 {5} m。',

  'Each of only': 'only 的每一项',
  'an object with a rule and an xpath': '带有 rule 和 xpath 的对象',
};
