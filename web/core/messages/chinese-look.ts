// The errors of the look and its styles.
import type { Dictionary } from './templates.ts';

export const LOOK: Dictionary = {
  'A key of {}': '{} 的键',
  'one from laneway/brand': '来自 laneway/brand 的对象',
  'a colour, as #rrggbb, rgb(r, g, b) or a CSS name': '颜色（#rrggbb、rgb(r, g, b) 或 CSS 颜色名）',
  'an opaque colour': '不透明的颜色',
  'a list of font families, as in CSS': 'CSS 形式的字体列表',
  "a preset's name or an address": '预设名称或地址',
  'The brand {} could not be fetched (HTTP {}).': '无法获取品牌样式 {}（HTTP {}）。',
  'The brand {} did not arrive within {} s.': '品牌样式 {} 未在 {} 秒内送达。',
  'The brand {} is no JSON file ({}).': '品牌样式 {} 不是 JSON 文件（{}）。',
};
