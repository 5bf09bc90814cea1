// Runs the rules on one file. A file that cannot be checked, wholly or in part, gets a finding that says so.
import { pathToFileURL } from 'node:url';
import { type Diagnostic, LanewayError, type RoadMap } from '../../core/index.ts';
import { type CheckOptions, type Finding, type MapDocument, openDocument, type Rule } from '../../document/index.ts';
import type { Flags } from '../command.ts';
import { diagnosticOf, diagnosticsIn, readMap } from '../input.ts';
import { reasonOf } from '../terminal.ts';
import { entriesOf } from './baseline.ts';
import type { Entry } from './matching.ts';

const WELL_FORMED: Rule = {
  id: 'asam.net:xodr:1.0.0:xml.valid_xml_document',
  severity: 'error',
  description: 'The file is well-formed XML.',
};
const ROOT: Rule = {
  id: 'asam.net:xodr:1.0.0:xml.root_tag_is_opendrive',
  severity: 'error',
  description: 'The root element is <OpenDRIVE>.',
};
const READABLE: Rule = {
  id: 'laneway:file.readable',
  severity: 'error',
  description: 'The file can be read and loaded, so that every rule can run.',
};
/** These apply whichever rules are chosen, and neither a configuration nor a baseline can silence them. */
export const REFUSAL_RULES: Rule[] = [WELL_FORMED, ROOT, READABLE];

const NOT_WELL_FORMED = ['empty-file', 'truncated', 'not-xml', 'malformed-xml', 'zip-archive', 'git-lfs-pointer'];
const OTHER_ROOT = ['not-opendrive', 'openscenario', 'html-page'];

export type Examined = {
  diagnostics: Diagnostic[];
  /** These are what the rules found. */
  findings: Finding[];
  /** There is one for each of those, if they were asked for. */
  entries: Entry[];
  /** This says why some rules or all could not run. */
  obstacle?: Finding;
  refused: boolean;
  /** The caller disposes of it. */
  map?: RoadMap;
};

function obstacleOf({ id }: Rule, { line = 1 }: LanewayError, message: string): Finding {
  return { rule: id, severity: 'error', message, line, xpath: '', fixable: false };
}

function refusalOf(error: LanewayError): Examined {
  const rule = NOT_WELL_FORMED.includes(error.code) ? WELL_FORMED : OTHER_ROOT.includes(error.code) ? ROOT : READABLE;
  const reason = reasonOf(error);
  const message = error.code === 'read-failed' ? `The file cannot be read: ${reason.replace(/\.$/, '')}.` : reason;
  const obstacle = obstacleOf(rule, error, message);
  return { diagnostics: [diagnosticOf(error)], findings: [], entries: [], obstacle, refused: true };
}

/** Loads the document's bytes, since a pipe cannot be read twice. */
export async function loaded(
  file: string,
  flags: Flags,
  document: MapDocument,
): Promise<Pick<Examined, 'diagnostics' | 'map' | 'obstacle'>> {
  try {
    const map = await readMap(file, flags, document.save());
    return { map, diagnostics: diagnosticsIn(map) };
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    const message = `The map does not load, so the rules that need its geometry did not run. ${error.message}`;
    return { diagnostics: [diagnosticOf(error)], obstacle: obstacleOf(READABLE, error, message) };
  }
}

export async function examine(file: string, flags: Flags, options: CheckOptions): Promise<Examined> {
  let document: MapDocument | undefined;
  try {
    document = await openDocument(pathToFileURL(file));
    const findings = await document.check(options);
    const entries = flags.has('baseline') || flags.has('write-baseline') ? entriesOf(document, findings) : [];
    return { findings, entries, refused: false, ...(await loaded(file, flags, document)) };
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    return refusalOf(error);
  } finally {
    document?.dispose();
  }
}
