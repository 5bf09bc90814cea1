// These are the rules about a file's validity against its version of OpenDRIVE, and their findings.
import type { Dictionary } from './templates.ts';

export const VALIDITY: Dictionary = {
  'The file is well-formed XML.': '文件是格式正确的 XML。',
  'The root element is <OpenDRIVE>.': '根元素是 <OpenDRIVE>。',
  'The file has a <header>.': '文件含有 <header>。',
  'The header states the version of OpenDRIVE in revMajor and revMinor.':
    '文件头用 revMajor 和 revMinor 注明 OpenDRIVE 的版本。',
  "Elements, attributes, values, order and ids are as the schema of the file's version demands.":
    '元素、属性、取值、顺序和 id 符合文件所属版本的模式。',

  'A comment or white space stands before the XML declaration, which must come first in the file.':
    'XML 声明之前有注释或空白，而声明必须位于文件开头。',
  'The root element is <{}>, but must be <OpenDRIVE>.': '根元素是 <{}>，但必须是 <OpenDRIVE>。',
  'The file has no <header>, so its validity cannot be checked.': '文件没有 <header>，因此无法检查其有效性。',
  "The header lacks {}, so the file's validity cannot be checked.": '文件头缺少 {}，因此无法检查文件的有效性。',
  'The header\'s {} is "{}" and no version number, so the file\'s validity cannot be checked.':
    '文件头的 {} 是“{}”，不是版本号，因此无法检查文件的有效性。',
  "Laneway does not know OpenDRIVE {}.{}, so the file's validity cannot be checked.":
    'Laneway 不认识 OpenDRIVE {}.{}，因此无法检查文件的有效性。',
  'The table of validity has no row for {}.': '有效性表中没有 {} 这一行。',

  '<{}> is put in the namespace "{}", but OpenDRIVE 1.{} has none.':
    '<{}> 被放入命名空间“{}”，但 OpenDRIVE 1.{} 没有命名空间。',
  '<{}> has the attribute {}, which OpenDRIVE 1.{} has, but this file is 1.{}.':
    '<{}> 的属性 {} 属于 OpenDRIVE 1.{}，但此文件的版本是 1.{}。',
  '<{}> has the attribute {}, which is probably a slip for {}.': '<{}> 的属性 {} 可能是 {} 的笔误。',
  '<{}> has the attribute {}, which OpenDRIVE 1.{} does not allow here.':
    '<{}> 带有属性 {}，而 OpenDRIVE 1.{} 不允许在此使用。',
  '<{}> lacks the attribute {}, which OpenDRIVE 1.{} requires.': '<{}> 缺少属性 {}，而 OpenDRIVE 1.{} 要求有此属性。',
  '<{}> holds the text "{}", but may hold no text.': '<{}> 含有文本“{}”，但不得含有文本。',
  '<{}> holds the text "{}", but must hold one of these: {}.': '<{}> 含有文本“{}”，但必须是以下之一：{}。',
  '<{}> holds white space, but must be quite empty in OpenDRIVE 1.{}.':
    '<{}> 含有空白，但在 OpenDRIVE 1.{} 中必须完全为空。',
  '<{}> holds <{}>, which OpenDRIVE 1.{} allows, but this file is 1.{}.':
    '<{}> 含有 <{}>，OpenDRIVE 1.{} 允许这样，但此文件的版本是 1.{}。',
  '<{}> holds <{}>, which is probably a slip for <{}>.': '<{}> 中的 <{}> 可能是 <{}> 的笔误。',
  '<{}> holds <{}>, which OpenDRIVE 1.{} does not allow here.': '<{}> 含有 <{}>，而 OpenDRIVE 1.{} 不允许在此使用。',
  '<{}> may not hold both <{}> and <{}>.': '<{}> 不得同时含有 <{}> 和 <{}>。',
  '<{}> may hold no more than {} of <{}>.': '<{}> 最多只能含有 {} 个 <{}>。',
  '<{}> needs at least {} of <{}>, but has {}.': '<{}> 至少需要 {} 个 <{}>，但只有 {} 个。',
  '<{}> needs one of these elements: {}.': '<{}> 需要以下元素之一：{}。',
  '<{}> lacks <{}>, which OpenDRIVE 1.{} requires.': '<{}> 缺少 <{}>，而 OpenDRIVE 1.{} 要求有此元素。',
  'Within <{}>, <{}> must stand before <{}>.': '在 <{}> 中，<{}> 必须位于 <{}> 之前。',
  'Within <{}>, <{}> must stand after <{}>.': '在 <{}> 中，<{}> 必须位于 <{}> 之后。',

  'The attribute {} of <{}> is "{}", which must be written "{}".': '<{2}> 的属性 {1} 是“{3}”，必须写作“{4}”。',
  'The attribute {} of <{}> is "{}", which OpenDRIVE 1.{} has, but this file is 1.{}.':
    '<{2}> 的属性 {1} 是“{3}”，该值属于 OpenDRIVE 1.{4}，但此文件的版本是 1.{5}。',
  'The attribute {} of <{}> is "{}", which is probably a slip for "{}".':
    '<{2}> 的属性 {1} 是“{3}”，可能是“{4}”的笔误。',
  'The attribute {} of <{}> is "{}", but must be one of these: {}.':
    '<{2}> 的属性 {1} 是“{3}”，但必须是以下之一：{4}。',
  'The attribute {} of <{}> is "{}", but must be {}, or one of these: {}.':
    '<{2}> 的属性 {1} 是“{3}”，但必须是{~4}，或以下之一：{5}。',
  'The attribute {} of <{}> is "{}", but must be {}.': '<{2}> 的属性 {1} 是“{3}”，但必须是{~4}。',
  'a number that is not negative': '非负数',
  'a number greater than zero': '大于零的数',
  'a number between 0 and 1': '介于 0 和 1 之间的数',
  'a number with one digit and two decimals': '有一位整数和两位小数的数',
  'a country code of two or three capitals': '由两个或三个大写字母组成的国家代码',
  'a country code of three capitals': '由三个大写字母组成的国家代码',
  'an integer that fits 32 bits': '不超过 32 位的整数',
  'an integer from {} up': '不小于 {} 的整数',
  'an integer from {} down': '不大于 {} 的整数',
  'an integer': '整数',

  '<{}> has the {} "{}", which an earlier one has too.': '<{}> 的 {} 是“{}”，与前面的同类元素重复。',
  'The attribute {} of <{}> is "{}", but no <{}> has that id.': '<{2}> 的属性 {1} 是“{3}”，但没有 <{4}> 使用该 id。',

  'Since version 1.8, an object of the type {} must repeat with a distance of 0.':
    '自 1.8 版起，类型为 {} 的物体重复时，间距必须为 0。',
  'Since version 1.8, an object of the type {} must repeat with a distance above 0.':
    '自 1.8 版起，类型为 {} 的物体重复时，间距必须大于 0。',
  'Since version 1.8, <{}> needs either the attribute {} or at least two of <cornerReference>, and not both.':
    '自 1.8 版起，<{}> 需要属性 {} 或至少两个 <cornerReference>，且二者不可兼有。',
  'Since version 1.8, an object has either a radius, or both a width and a length, or none.':
    '自 1.8 版起，物体要么有半径，要么同时有宽度和长度，要么都没有。',
  'Since version 1.8, an object of the type {} may not have a radius.': '自 1.8 版起，类型为 {} 的物体不得有半径。',
  'Since version 1.8, an object of the type {} may not hold <{}>.': '自 1.8 版起，类型为 {} 的物体不得含有 <{}>。',
  'Since version 1.8, a multiBoard must be dynamic, and hold <staticBoard> and <vmsBoard>.':
    '自 1.8 版起，multiBoard 必须是动态的，并含有 <staticBoard> 和 <vmsBoard>。',
  'Since version 1.8, a road may not have both <{}> and <{}>.': '自 1.8 版起，道路不得同时有 <{}> 和 <{}>。',
  'Since version 1.9, a lane section may have a length, but not in the permanent layer.':
    '自 1.9 版起，车道段可以有长度，但永久层中的车道段除外。',
};
