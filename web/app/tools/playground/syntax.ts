// Finds the first syntax error of a controller, and says in plain words what is wrong. It only parses, and runs nothing.
import { getLineInfo, type Options, parse, type Token, tokenizer } from 'acorn';
import { type Phrase, t } from './chinese.ts';
import type { Wording } from './wording.ts';

/** `from` and `to` are offsets in the code, and lines count from 1. */
export type SyntaxFault = { from: number; to: number; line: number; wording: Wording };

/** The sandbox evaluates the code as the body of a function. */
const OPTIONS: Options = { ecmaVersion: 'latest', allowReturnOutsideFunction: true };
const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}', '${': '}' };
const CLOSING = new Set([')', ']', '}']);

/** Acorn's messages in plain words. A {} takes the text at which the error lies. */
const PLAIN_WORDS: [RegExp, Phrase][] = [
  [/^Unterminated (string|template)/, 'This text has no closing quote.'],
  [/^Unterminated comment/, 'This comment has no closing */.'],
  [/^Unterminated regular/, 'This / has no value before it, or starts a pattern that is never closed.'],
  [/^Unexpected character/, '“{}” is not a character of JavaScript. Use plain ASCII punctuation.'],
  [/already been declared/, '“{}” is already declared. Choose another name, or leave out let or const.'],
  [/^Shorthand property/, 'Inside { }, write a colon between a name and its value, and not =.'],
  [/^Assigning to rvalue/, 'This cannot be given a value. To compare, write ===.'],
  [/^Identifier directly after number/, 'A name cannot follow a number. Is a * missing?'],
  [/'import' and 'export'/, 'A controller is one plain script, without import or export.'],
  [/^Unexpected/, '“{}” is not expected here. Is something missing before it?'],
];

/** Gives the tokens up to the first one that cannot be read. */
function tokensOf(code: string): Token[] {
  const tokens: Token[] = [];
  try {
    for (const token of tokenizer(code, OPTIONS)) tokens.push(token);
  } catch {
    // The parser reports this error too.
  }
  return tokens;
}

/** Gives the text of an offset's line that comes before it. */
const lineBefore = (code: string, offset: number): string =>
  code.slice(code.slice(0, offset).lastIndexOf('\n') + 1, offset);

/**
 * Gives the first bracket without a partner. A lost closing bracket makes the later ones pair up wrongly, so the indentation
 * decides: a bracket whose partner starts a line further left than its own line is the likely one.
 */
function loneBracket(code: string, tokens: Token[]): Token | undefined {
  const indentOf = ({ start }: Token): number => lineBefore(code, start + 1).search(/\S/);
  const count = (labels: (label: string) => boolean): number => tokens.filter(({ type }) => labels(type.label)).length;
  const hasSpareCloser = count((label) => CLOSING.has(label)) > count((label) => !!CLOSERS[label]);
  const open: Token[] = [];
  let suspect: Token | undefined;
  for (const token of tokens) {
    const { label } = token.type;
    if (CLOSERS[label]) open.push(token);
    if (!CLOSING.has(label)) continue;
    const opener = open.pop();
    if (!opener) return token;
    if (CLOSERS[opener.type.label] !== label) return hasSpareCloser ? token : opener;
    if (!lineBefore(code, token.start).trim() && indentOf(token) < indentOf(opener)) suspect ??= opener;
  }
  return open.length ? (suspect ?? open.pop()) : undefined;
}

export function findSyntaxFault(code: string): SyntaxFault | undefined {
  try {
    parse(code, OPTIONS);
    return undefined;
  } catch (error) {
    const { message, pos = 0 } = error as SyntaxError & { pos?: number };
    return explain(code, message.replace(/ \(\d+:\d+\)$/, ''), pos);
  }
}

function explain(code: string, message: string, offset: number): SyntaxFault {
  const faultAt = (from: number, to: number, wording: Wording): SyntaxFault => ({
    from,
    to,
    line: getLineInfo(code, from).line,
    wording,
  });
  const tokens = tokensOf(code);
  const bracket = message.startsWith('Unexpected token') ? loneBracket(code, tokens) : undefined;
  // A bracket that comes after the parser's error is not its cause.
  if (bracket && bracket.start <= offset) {
    const { label } = bracket.type;
    const closer = CLOSERS[label];
    return faultAt(bracket.start, bracket.end, () =>
      closer
        ? t('This {} is never closed. A {} is missing.', label, closer)
        : t('This {} has nothing to close.', label),
    );
  }
  const end = code.trimEnd().length;
  if (offset >= end) return faultAt(Math.max(0, end - 1), end, () => t('The code ends in the middle of a statement.'));
  const to = tokens.find(({ start }) => start === offset)?.end ?? offset + 1;
  const phrase = PLAIN_WORDS.find(([pattern]) => pattern.test(message))?.[1];
  return faultAt(offset, to, () =>
    phrase ? t(phrase, code.slice(offset, to)) : t('This is not valid JavaScript: {}.', message),
  );
}
