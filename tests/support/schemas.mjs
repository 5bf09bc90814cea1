// Reads ASAM's schemas where they are at hand, writes documents that use all they allow, and asks xmllint about files.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findXmllint } from '../../scripts/xmllint.mjs';
import { realMaps } from './maps.mjs';

const schemas = new URL('../schemas/', realMaps);
export const hasSchemas = existsSync(schemas);
/** These are the minor versions whose schemas are at hand. */
export const MINORS = [4, 5, 6, 7, 8];

/** Reads tidy XML as a tree of `{ name, attributes, children }`, without its text and the prefixes of its elements. */
function treeOf(xml) {
  const open = [{ children: [] }];
  for (const [, end, name, rest] of xml.matchAll(/<!--[^]*?-->|<(\/?)(?:\w+:)?(\w+)((?:"[^"]*"|[^">])*)>/g)) {
    if (end) open.pop();
    if (end || !name) continue;
    const pairs = [...rest.matchAll(/([\w:]+)="([^"]*)"/g)].map(([, key, value]) => [key, value]);
    const node = { name, attributes: Object.fromEntries(pairs), children: [] };
    open.at(-1).children.push(node);
    if (!rest.endsWith('/')) open.push(node);
  }
  return open[0].children[0];
}

export function xmlOf({ name, attributes, children, text = '' }) {
  const tag = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${value}"`)].join(' ');
  const inner = text + children.map((child) => `\n${xmlOf(child)}`).join('');
  return inner ? `<${tag}>${inner}</${name}>` : `<${tag}/>`;
}

export const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

/** Gives each file of a version's schema by name. 1.8 demands a child of an abstract type, which no file can have. */
function sourcesOf(minor) {
  const folder = new URL(`${readdirSync(schemas).find((name) => name.startsWith(`opendrive-1.${minor}`))}/`, schemas);
  const read = (name) => readFileSync(new URL(name, folder), 'utf8');
  return readdirSync(folder).map((name) => [
    name,
    read(name).replaceAll(/<xs:element m[^>]*"_OpenDriveElement"\/>/g, ''),
  ]);
}

/** Says by xsi:type what the alternatives of XSD 1.1 would choose, since xmllint knows only XSD 1.0. */
function withChosenTypes(xml) {
  let junction;
  return xml.replaceAll(/<!--[^]*?-->|<(junction|connection|segment)(?=[\s/>])([^>]*)>/g, (tag, name, rest) => {
    const type = /\stype=["'](\w*)["']/.exec(rest)?.[1];
    if (name === 'junction') junction = ['virtual', 'direct', 'crossing'].includes(type) ? type : 'common';
    const chosen = {
      junction,
      connection: junction === 'virtual' && `connection_virtual${type === 'virtual' ? '' : '_default'}`,
      segment: ['lane', 'joint'].includes(type) && `boundary_segment_${type}`,
    }[name];
    return chosen
      ? `<${name} xmlns:i="http://www.w3.org/2001/XMLSchema-instance" i:type="t_junction_${chosen}"${rest}>`
      : tag;
  });
}

/** Gives xmllint's first complaint about each document, or '' for one that is valid. It works in the given folder. */
export async function complaintsOfXmllint(folder, minor, documents) {
  const own = join(folder, String(minor));
  mkdirSync(own, { recursive: true });
  const sources = sourcesOf(minor);
  for (const [name, source] of sources)
    writeFileSync(
      join(own, name),
      source.replaceAll(/<xs:(assert|alternative)\s("[^"]*"|[^">/])*(\/>|>[^]*?<\/xs:\1>)/g, ''),
    );
  const names = documents.map((_, i) => `${i}.xodr`);
  documents.forEach((xml, i) => writeFileSync(join(own, names[i]), minor < 8 ? xml : withChosenTypes(xml), 'latin1'));
  const [main] = sources.find(([name]) => /core/i.test(name)) ?? sources[0];
  const options = { cwd: own, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { stderr } = spawnSync(await findXmllint(), ['--noout', '--nonet', '--schema', main, ...names], options);
  if (stderr.includes('failed to compile')) throw new Error(stderr);
  const verdicts = new Map();
  for (const [, name, rest] of stderr.matchAll(/^(\d+\.xodr)(.*)/gm))
    if (!verdicts.has(name)) verdicts.set(name, rest === ' validates' ? '' : rest);
  return names.map((name) => verdicts.get(name) ?? 'no verdict');
}

const SAMPLES = { 'xs:negativeInteger': '-1', t_header_Version: '1.00', e_countryCode: 'DEU' };
const partsOf = (node, name) => node.children.filter((child) => child.name === name);

/**
 * Writes a valid document with every element and attribute that the schema allows together. Where there is a choice, it takes
 * the one at `pick`. Each node has `words`, which are those that the schema lists for its attributes.
 */
export function richDocument(minor, pick) {
  const tops = sourcesOf(minor).flatMap(([, source]) => treeOf(source).children);
  const definitions = new Map(
    tops.filter(({ name }) => /Type$|^group$/.test(name)).map((top) => [top.attributes.name, top]),
  );
  let groupCount = pick;
  const wordsOf = (type) =>
    (type ? nodesOf(type) : []).flatMap(({ name, attributes }) =>
      name === 'enumeration'
        ? attributes.value
        : (attributes.memberTypes?.split(' ') ?? []).flatMap((member) => wordsOf(definitions.get(member))),
    );

  function fill(node, { name, attributes, children }) {
    if (name === 'attribute') {
      const words = wordsOf(definitions.get(attributes.type));
      node.words[attributes.name] = words;
      node.attributes[attributes.name] = attributes.fixed ?? SAMPLES[attributes.type] ?? words[0] ?? '1';
    } else if (name === 'element') {
      for (let i = 0; i < Math.max(1, attributes.minOccurs ?? 1); i++)
        node.children.push(elementOf({ attributes, children }));
    } else if (name === 'choice') {
      const options = children.filter((child) => child.name !== 'annotation');
      fill(node, options[pick % options.length]);
    } else if (name !== 'annotation') {
      // Extras are the same everywhere, so a document has them only here and there.
      if (attributes.ref && groupCount++ % 5) return;
      const base = definitions.get(attributes.base ?? attributes.ref);
      for (const part of base ? [base, ...children] : children) fill(node, part);
    }
  }

  function elementOf(declaration) {
    const node = { name: declaration.attributes.name, attributes: {}, children: [], words: {} };
    const alternatives = partsOf(declaration, 'alternative');
    const { type, test } = (
      alternatives[(node.name === 'junction' ? pick : pick >> 2) % alternatives.length] ?? declaration
    ).attributes;
    fill(node, definitions.get(type) ?? partsOf(declaration, 'complexType')[0] ?? { attributes: {}, children: [] });
    if (test) node.attributes.type = test.split("'")[1];
    if (node.name === 'header') Object.assign(node.attributes, { revMajor: '1', revMinor: String(minor) });
    return node;
  }

  return elementOf(tops.find(({ name, attributes }) => name === 'element' && attributes.name === 'OpenDRIVE'));
}
