// The table of validity gives the verdicts of ASAM's schemas, as xmllint reads them.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { openDocument } from 'laneway/document';
import { afterAll, describe, expect, test } from 'vitest';
import { realMaps } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';
import { complaintsOfXmllint, hasSchemas, MINORS, nodesOf, richDocument, xmlOf } from '../support/schemas.mjs';

const RULE = 'asam.net:xodr:1.0.0:xml.valid_schema';
/** A longer run finds more: set LANEWAY_MUTATIONS. */
const MUTATIONS = Number(process.env.LANEWAY_MUTATIONS ?? 400);
const PICKS = [0, 1, 2, 3, 4, 7];
const VALUES = [
  '',
  'x',
  '0',
  '-0.0',
  '-1',
  '2',
  '+01',
  '0.5',
  '-0.5',
  '1e2',
  ' 1.5 ',
  '1,5',
  'INF',
  '4000000000',
  'DE',
  'de',
];

const folder = mkdtempSync(join(tmpdir(), 'laneway-validity-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives the first finding that is not from an assertion of XSD 1.1, or '' if there is none. */
async function complaintOf(bytes, minor) {
  const document = await openDocument(bytes).catch((error) => error);
  if (document instanceof Error) return document.message;
  const findings = await document.check({ rules: [RULE] });
  document.dispose();
  const isAsserted = (message) => minor >= 8 && /^Since version|^<connection> has the id/.test(message);
  return findings.find(({ message }) => !isAsserted(message))?.message ?? '';
}

/** Takes pairs of a label and a text in Latin-1. Gives the number of valid ones. */
async function expectSameVerdicts(minor, cases) {
  const theirs = await complaintsOfXmllint(
    folder,
    minor,
    cases.map(([, xml]) => xml),
  );
  const differences = [];
  for (const [i, [label, xml]] of cases.entries()) {
    const ours = await complaintOf(Buffer.from(xml, 'latin1'), minor);
    if (!ours !== !theirs[i]) differences.push(`${label}: ${ours || theirs[i]}`);
  }
  expect(differences.join('\n')).toBe('');
  return theirs.filter((complaint) => !complaint).length;
}

const copyOf = (node) => ({ ...node, attributes: { ...node.attributes }, children: node.children.map(copyOf) });

/** Makes one change. Names and words come from `donors`, which are elements of all versions. */
function mutate(root, donors, random) {
  const any = (list) => list[Math.floor(random() * list.length)];
  const parent = any(nodesOf(root).flatMap((node) => node.children.map(() => node)));
  const at = Math.floor(random() * parent.children.length);
  const node = parent.children[at];
  const donor = any(donors.filter(({ name }) => name === node.name));
  const key = any(Object.keys(donor.attributes).filter((name) => !name.startsWith('rev'))) ?? 'id';
  const guest = copyOf(
    random() < 0.2 ? any(donors) : (any(donor.children) ?? any(donors.filter(({ name }) => name === 'userData'))),
  );
  const changes = {
    duplicate: () => parent.children.splice(at, 0, copyOf(node)),
    swap: () => parent.children.splice(at + 1, 0, ...parent.children.splice(at, 1)),
    [`add ${guest.name}`]: () => node.children.splice(Math.floor(random() * (node.children.length + 1)), 0, guest),
    [`drop @${key}`]: () => delete node.attributes[key],
    [`corrupt @${key}`]: () => (node.attributes[key] = any(VALUES)),
    [`vary @${key}`]: () => (node.attributes[key] = any(donor.words[key] ?? []) ?? any(VALUES)),
    fill: () => (node.text = any([' ', 'x', '<!-- -->'])),
    // Without a header there is no version, which is the matter of another rule.
    ...(node.name !== 'header' && { drop: () => parent.children.splice(at, 1) }),
  };
  const [label, change] = any(Object.entries(changes));
  change();
  return `${label} at ${parent.name}/${node.name}`;
}

describe.skipIf(!hasSchemas)('xmllint agrees (needs ../shared)', () => {
  test.each(MINORS)('on rich documents of 1.%i, and on changes to them', async (minor) => {
    const rich = PICKS.map((pick) => richDocument(minor, pick));
    expect(
      await expectSameVerdicts(
        minor,
        rich.map((root) => ['rich', xmlOf(root)]),
      ),
    ).toBe(rich.length);
    const donors = MINORS.flatMap((other) => PICKS.flatMap((pick) => nodesOf(richDocument(other, pick)).slice(1)));
    const random = seeded(minor);
    const cases = Array.from({ length: MUTATIONS }, (_, i) => {
      const root = copyOf(rich[i % rich.length]);
      return [mutate(root, donors, random), xmlOf(root)];
    });
    const validCount = await expectSameVerdicts(minor, cases);
    expect(Math.min(validCount, MUTATIONS - validCount)).toBeGreaterThan(MUTATIONS / 5);
  });

  test.each(MINORS)('on real maps, examples and fixtures of 1.%i', async (minor) => {
    const cases = [realMaps, new URL('../rules/', realMaps), new URL('../fixtures/', import.meta.url)].flatMap((root) =>
      readdirSync(root, { recursive: true })
        .filter((name) => /\.xodr(z|\.gz)?$/.test(name) && !/(root_tag|valid_xml|fileheader).*negative/.test(name))
        .flatMap((name) => {
          const bytes = readFileSync(new URL(name, root));
          const xml = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString('latin1');
          const header = /<header\s[^>]*/.exec(xml)?.[0] ?? '';
          return header.includes('revMajor="1"') && header.includes(`revMinor="${minor}"`) ? [[name, xml]] : [];
        }),
    );
    expect(cases.length).toBeGreaterThan(0);
    await expectSameVerdicts(minor, cases);
  });

  test.each(MINORS)('that an added element of 1.%i goes where it belongs', async (minor) => {
    const results = [];
    for (const pick of PICKS) {
      const rich = richDocument(minor, pick);
      const document = await openDocument(Buffer.from(xmlOf(rich)));
      const visit = (parent, path) => {
        for (const child of parent.children) {
          if (parent.children.some((other) => other !== child && other.name === child.name)) continue;
          if (parent.children.length > 1 && child.name !== 'header') {
            document.removeElement(`${path}/${child.name}`);
            document.addElement(path, xmlOf(child));
          }
          visit(child, `${path}/${child.name}`);
        }
      };
      visit(rich, '/OpenDRIVE');
      results.push(Buffer.from(document.save()).toString());
      document.dispose();
    }
    expect(await complaintsOfXmllint(folder, minor, results)).toEqual(results.map(() => ''));
  });
});
