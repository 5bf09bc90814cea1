// Parses the brackets of WKT. proj4's own reader drops what it does not know, so its result cannot be checked.
import { decimal } from './proj-words.ts';
import { Unusable } from './system.ts';

/** The keyword is in capitals. `values` are the texts, numbers and bare words, in their order. */
export type WktNode = { keyword: string; values: string[]; children: WktNode[] };

export function parseWkt(text: string): WktNode[] {
  const top: WktNode = { keyword: '', values: [], children: [] };
  const open = [top];
  const token = /[\s,]*(?:"((?:[^"]|"")*)"|(\w+)\s*[[(]|([\])])|([^\s,"[\]()]+))/y;
  while (token.lastIndex < text.length) {
    const at = token.lastIndex;
    const [found, quoted, keyword, close, bare] = token.exec(text) ?? [];
    const parent = open[open.length - 1];
    if (!found || (parent === top && !keyword))
      throw new Unusable(`The WKT is malformed at "${text.slice(at, at + 40)}".`);
    if (close) open.pop();
    else if (keyword) {
      const node: WktNode = { keyword: keyword.toUpperCase(), values: [], children: [] };
      parent.children.push(node);
      open.push(node);
    } else parent.values.push(quoted ?? bare);
  }
  if (open.length > 1) throw new Unusable(`The WKT ends before ${open[open.length - 1].keyword} is closed.`);
  return top.children;
}

export function childrenOf(node: WktNode | undefined, ...keywords: string[]): WktNode[] {
  return node?.children.filter(({ keyword }) => keywords.includes(keyword)) ?? [];
}

export function childOf(node: WktNode | undefined, ...keywords: string[]): WktNode | undefined {
  return childrenOf(node, ...keywords)[0];
}

export function requiredChild(node: WktNode, ...keywords: string[]): WktNode {
  const child = childOf(node, ...keywords);
  if (!child) throw new Unusable(`The WKT's ${node.keyword} has no ${keywords.join(' or ')}.`);
  return child;
}

export function nameOf(node: WktNode): string {
  return node.values[0] ?? '';
}

export function numberAt(node: WktNode, index: number): number {
  const value = decimal(node.values[index] ?? '');
  if (!Number.isFinite(value)) throw new Unusable(`The WKT's ${node.keyword} "${nameOf(node)}" has no usable number.`);
  return value;
}

/** Gives the metres, radians or ratio of a node's own unit. */
export function unitOf(node: WktNode | undefined): number | undefined {
  const unit = childOf(node, 'UNIT', 'LENGTHUNIT', 'ANGLEUNIT', 'SCALEUNIT');
  if (unit && numberAt(unit, 1) <= 0) throw new Unusable(`The WKT's unit "${nameOf(unit)}" has no usable number.`);
  return unit && numberAt(unit, 1);
}

/** Writers round the radians of a degree to as few as seven digits, which would move a place by metres. */
export function inDegrees(value: number, radians: number | undefined): number {
  const factor = radians === undefined ? 1 : (radians * 180) / Math.PI;
  return value * (Math.abs(factor - 1) < 1e-5 ? 1 : factor);
}
