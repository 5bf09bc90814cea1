// Compares two reports of the types, and finds what would stop a program that was written for the first.
//
// Assignability alone would miss most breaks: it lets a method's parameter narrow, and an optional field vanish.
// So this walks both types side by side, and keeps track of the way in which each value travels.
import { join } from 'node:path';
// TypeScript 7 has no API for this. API Extractor brings a TypeScript 6 of its own.
import ts from '../../node_modules/@microsoft/api-extractor/node_modules/typescript/lib/typescript.js';
import { root } from '../project.mjs';
import { COMPILER_OPTIONS } from './type-report.mjs';

/**
 * A value goes `in` from the user to the library, or comes `out`. For a type that is only `named`, nothing may go.
 * @typedef {'in' | 'out' | 'named'} Flow
 */

/** @type {Record<Flow, Flow>} */
const REVERSED = { in: 'out', out: 'in', named: 'named' };
// These files exist only in memory. Their place lets them import three.js and React.
const OLD_FILE = join(root, 'old-report.d.ts');
const NEW_FILE = join(root, 'new-report.d.ts');

/** @type {(symbol: ts.Symbol) => boolean} */
const isOptional = (symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;

/** @type {(symbol: ts.Symbol) => boolean} */
const isReadonly = ({ flags, valueDeclaration }) =>
  (!!(flags & ts.SymbolFlags.GetAccessor) && !(flags & ts.SymbolFlags.SetAccessor)) ||
  (!!valueDeclaration && (ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Readonly) !== 0);

/** @type {(symbol: ts.Symbol | undefined) => boolean} */
const isForeign = (symbol) =>
  !!symbol?.declarations?.every((node) => ![OLD_FILE, NEW_FILE].includes(node.getSourceFile().fileName));

/** @type {(type: ts.Type) => boolean} */
const isInterface = (type) =>
  ((type.getSymbol()?.flags ?? 0) & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class)) !== 0;

/** @type {(type: ts.Type) => readonly ts.Type[]} */
const membersOf = (type) => (type.isUnion() ? type.types : [type]);

class Comparison {
  /** @type {ts.TypeChecker} */
  #checker;
  /** @type {Map<ts.Type, Map<ts.Type, Partial<Record<Flow, string[]>>>>} */
  #known = new Map();

  /** @param {ts.TypeChecker} checker */
  constructor(checker) {
    this.#checker = checker;
  }

  /**
   * Compares the exports of two modules or namespaces.
   * @param {ts.Symbol} before
   * @param {ts.Symbol} after
   * @returns {string[]} Each break, as a path followed by what happened there. So it is for all methods.
   */
  modules(before, after) {
    const checker = this.#checker;
    /** @type {(symbol: ts.Symbol) => ts.Symbol} */
    const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    return checker.getExportsOfModule(before).flatMap((symbol) => {
      const other = checker.tryGetMemberInModuleExports(symbol.name, after);
      const breaks = other ? this.#exported(resolved(symbol), resolved(other)) : [' is gone'];
      return breaks.map((text) => `.${symbol.name}${text}`);
    });
  }

  /** @type {(before: ts.Symbol, after: ts.Symbol) => string[]} */
  #exported(before, after) {
    const checker = this.#checker;
    if (before.flags & ts.SymbolFlags.Module) return this.modules(before, after);
    const ofValue =
      before.flags & ts.SymbolFlags.Value
        ? this.#types(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(after), 'out')
        : [];
    const ofType =
      before.flags & ts.SymbolFlags.Type
        ? this.#types(checker.getDeclaredTypeOfSymbol(before), checker.getDeclaredTypeOfSymbol(after), 'named')
        : [];
    return [...ofValue, ...ofType];
  }

  /**
   * Remembers its answers, which also ends the walk through a type that contains itself.
   * @type {(before: ts.Type, after: ts.Type, flow: Flow) => string[]}
   */
  #types(before, after, flow) {
    if (before === after) return [];
    const partners = this.#known.get(before) ?? new Map();
    const answers = partners.get(after) ?? {};
    this.#known.set(before, partners.set(after, answers));
    if (!answers[flow]) {
      answers[flow] = [];
      answers[flow] = this.#compare(before, after, flow);
    }
    return answers[flow];
  }

  /** @type {(before: ts.Type, after: ts.Type, flow: Flow) => string[]} */
  #compare(before, after, flow) {
    const checker = this.#checker;
    const both = [before, after];
    const changed = () => [` has changed from ${checker.typeToString(before)} to ${checker.typeToString(after)}`];
    if (flow !== 'out' && after.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return [];
    if (both.some((type) => type.isUnion())) return this.#unions(before, after, flow);
    if (both.every((type) => type.flags & ts.TypeFlags.IndexedAccess)) {
      const [old, now] = /** @type {ts.IndexedAccessType[]} */ (both);
      return this.#types(old.objectType, now.objectType, flow);
    }
    if (both.every((type) => type.isTypeParameter())) {
      const [old, now] = both.map((type) => type.getConstraint() ?? checker.getUnknownType());
      return this.#types(old, now, 'in');
    }
    if (!both.every((type) => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) {
      const fits =
        flow === 'out' ? checker.isTypeAssignableTo(after, before) : checker.isTypeAssignableTo(before, after);
      return fits && !(after.flags & ts.TypeFlags.Any) ? [] : changed();
    }
    if (both.some((type) => checker.isTupleType(type) || (isInterface(type) && isForeign(type.symbol))))
      return this.#foreign(before, after, flow) ?? changed();
    // Only the library implements its interfaces and classes, so they may gain members even where they are passed in.
    return this.#objects(before, after, isInterface(before) ? 'out' : flow);
  }

  /**
   * Compares arrays, promises and other types that are not ours by their arguments. Gives undefined if they are unlike.
   * @type {(before: ts.Type, after: ts.Type, flow: Flow) => string[] | undefined}
   */
  #foreign(before, after, flow) {
    const checker = this.#checker;
    const [old, now] = /** @type {ts.TypeReference[]} */ ([before, after]);
    const [source, target] = flow === 'out' ? [now, old] : [old, now];
    const isLooserArray = checker.isArrayType(source) && target.symbol?.name === 'ReadonlyArray';
    if (!old.target || (old.target !== now.target && !isLooserArray))
      return checker.isTypeAssignableTo(source, target) ? [] : undefined;
    const others = checker.getTypeArguments(now);
    const count = old.target.typeParameters?.length;
    return checker
      .getTypeArguments(old)
      .slice(0, count)
      .flatMap((type, i) => this.#types(type, others[i], flow));
  }

  /** @type {(before: ts.Type, after: ts.Type, flow: Flow) => string[]} */
  #unions(before, after, flow) {
    const olds = membersOf(before);
    const nows = membersOf(after);
    /** @type {(old: ts.Type, now: ts.Type) => boolean} */
    const fits = (old, now) => !this.#types(old, now, flow).length;
    // A result may stop being null, but no name goes. A list of names may grow, wherever it is used.
    const lost = olds.filter((old) => (flow !== 'out' || old.isStringLiteral()) && !nows.some((now) => fits(old, now)));
    const isNames = olds.some((old) => old.isStringLiteral());
    const gained = nows.filter(
      (now) => flow === 'out' && !(isNames && now.isStringLiteral()) && !olds.some((old) => fits(old, now)),
    );
    // Where each side is one object that may be missing, the fault inside it says more.
    const [old, now] = [before, after].map((type) => type.getNonNullableType());
    if (!old.isUnion() && !now.isUnion() && [...lost, ...gained].some((type) => type === old || type === now))
      return this.#types(old, now, flow);
    return [
      ...lost.map((type) => ` no longer admits ${this.#checker.typeToString(type)}`),
      ...gained.map((type) => ` may now be ${this.#checker.typeToString(type)}`),
    ];
  }

  /** @type {(before: ts.Type, after: ts.Type, flow: Flow) => string[]} */
  #objects(before, after, flow) {
    const checker = this.#checker;
    const nows = new Map(after.getProperties().map((symbol) => [symbol.escapedName, symbol]));
    const kept = before.getProperties().flatMap((old) => {
      const now = nows.get(old.escapedName);
      nows.delete(old.escapedName);
      return (now ? this.#properties(old, now, flow) : [' is gone']).map((text) => `.${old.name}${text}`);
    });
    const required = flow === 'in' ? [...nows.values()].filter((symbol) => !isOptional(symbol)) : [];
    const indexed = checker.getIndexInfosOfType(before).flatMap(({ keyType, type }) => {
      const other = checker.getIndexInfosOfType(after).find((info) => info.keyType === keyType);
      return other ? this.#types(type, other.type, flow) : [' can no longer be indexed'];
    });
    const called = [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) =>
      checker.getSignaturesOfType(before, kind).flatMap((old, index) => {
        const tries = checker.getSignaturesOfType(after, kind).map((now) => this.#signatures(old, now, flow));
        return tries.find((breaks) => !breaks.length) ?? tries[index] ?? [' has lost a signature'];
      }),
    );
    return [...kept, ...required.map(({ name }) => `.${name} is new, and must be optional`), ...indexed, ...called];
  }

  /** @type {(before: ts.Symbol, after: ts.Symbol, flow: Flow) => string[]} */
  #properties(before, after, flow) {
    if (isForeign(before) && isForeign(after)) return []; // Both inherit it, as the element does from HTMLElement.
    if (flow !== 'in' && !isReadonly(before) && isReadonly(after)) return [' has become read-only'];
    const [old, now] = [before, after].map((symbol) => this.#checker.getTypeOfSymbol(symbol));
    // A setter may take more than its getter gives.
    const [oldSet, nowSet] = [before, after].map((symbol) => {
      const setter = symbol.declarations?.find(ts.isSetAccessor);
      return setter && this.#checker.getTypeAtLocation(setter.parameters[0]);
    });
    return [...this.#types(old, now, flow), ...(oldSet ? this.#types(oldSet, nowSet ?? now, 'in') : [])];
  }

  /** @type {(before: ts.Signature, after: ts.Signature, flow: Flow) => string[]} */
  #signatures(before, after, flow) {
    const checker = this.#checker;
    const taken = before.parameters.flatMap((old, i) => {
      const now = after.parameters.at(i);
      const breaks = now
        ? this.#types(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now), REVERSED[flow])
        : [' is gone'];
      return breaks.map((text) => `(${old.name})${text}`);
    });
    const required = (flow === 'out' ? after.parameters.slice(before.parameters.length) : []).filter(
      ({ valueDeclaration: node }) => node && ts.isParameter(node) && !node.questionToken && !node.dotDotDotToken,
    );
    const wasVoid = flow === 'out' && before.getReturnType().flags & ts.TypeFlags.Void;
    const given = wasVoid ? [] : this.#types(before.getReturnType(), after.getReturnType(), flow);
    return [
      ...taken,
      ...required.map(({ name }) => `(${name}) is new, and must be optional`),
      ...given.map((text) => `()${text}`),
    ];
  }
}

/**
 * @param {string} before A report of a release.
 * @param {string} after Today's report.
 * @returns {string[]} A sentence for each break, with the shortest path that leads to it.
 */
export function breaksBetween(before, after) {
  const texts = new Map([
    [OLD_FILE, before],
    [NEW_FILE, after],
  ]);
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, root);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const program = ts.createProgram([...texts.keys()], options, host);
  const checker = program.getTypeChecker();
  const [old, now] = [...texts.keys()].map((path) => {
    const module = checker.getSymbolAtLocation(/** @type {ts.SourceFile} */ (program.getSourceFile(path)));
    if (!module) throw new Error('A report of the types is empty.');
    return module;
  });
  const breaks = new Comparison(checker).modules(old, now).map((text) => text.slice(1));
  /** @type {(text: string) => string} */
  const lastStepOf = (text) => text.slice(text.lastIndexOf('.', text.indexOf(' ')));
  const longestFirst = breaks.toSorted((a, b) => b.length - a.length);
  return [...new Map(longestFirst.map((text) => [lastStepOf(text), text])).values()].toSorted();
}
