// Why a document cannot be opened, edited or checked.
import type { Dictionary } from './templates.ts';

export const DOCUMENT: Dictionary = {
  'There are more than {} findings. Choose fewer rules, or crop the map.':
    '发现的问题超过 {} 个。请减少所选规则，或裁剪地图。',
  'A tolerance must be a number that is not negative.': '容差必须是非负数。',
  'There is no rule "{}".': '不存在规则“{}”。',
  'The document has changed during its check.': '文档在检查期间发生了变化。',
  'Two edits overlap.': '两处编辑相互重叠。',
  'The document has no road "{}".': '文档中没有道路“{}”。',
  'The path "{}" is not understood. Write one like /OpenDRIVE/road[@id="7"]/lanes/laneSection[2].':
    '无法理解路径“{}”。请写成 /OpenDRIVE/road[@id="7"]/lanes/laneSection[2] 的形式。',
  'The document has no element {}.': '文档中没有元素 {}。',
  "The XML must start with an element's tag.": 'XML 必须以元素的标签开头。',
  'The edit would write a number that is not finite.': '此编辑会写入非有限的数值。',
  'The root element cannot be removed.': '不能删除根元素。',
  'XML cannot hold the character with the code {}.': 'XML 不能包含编码为 {} 的字符。',
  '"{}" is not a name for an attribute.': '“{}”不能用作属性名。',
  'The root element must be <OpenDRIVE>.': '根元素必须是 <OpenDRIVE>。',
  'Each of rules': 'rules 的每一项',
  'Each of severities': 'severities 的每一项',
  'A tolerance': '容差',
  'The document has been disposed.': '文档已被释放。',
  'a function that is not asynchronous': '非异步函数',
  'an object with a road, a lane and an s': '含有 road、lane 和 s 的对象',
  'a whole number of at least 0': '不小于 0 的整数',
  'a string without NUL characters': '不含 NUL 字符的字符串',
  "The file's bytes could not be written back as {}. Save it as UTF-8.":
    '文件的字节无法按 {} 原样写回。请将其另存为 UTF-8。',
};
