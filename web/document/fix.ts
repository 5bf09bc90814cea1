// Repairs a document.
import { arrayOf, having, isAbsent, optionsOf } from '../core/arguments.ts';
import { collect } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { checkOptionsOf, findingOf } from './check.ts';
import type { Fixing, FixOptions, FixResult, FixTarget } from './fix-types.ts';
import { type Holder, textOf } from './module.ts';

function targetOf(target: FixTarget): c.FixTarget {
  const { rule, xpath, message } = having('Each of only', target, 'rule', 'an object with a rule and an xpath');
  return { rule: textOf('rule', rule), path: textOf('xpath', xpath), message: textOf('message', message ?? '') };
}

export function fixing(hold: Holder): Fixing {
  return {
    fix(given: FixOptions = {}): FixResult {
      const { wasm, document } = hold();
      const options = optionsOf(given);
      const settings = checkOptionsOf(wasm, options);
      const targets = isAbsent(options.only) ? undefined : arrayOf('only', options.only as FixTarget[]).map(targetOf);
      const result: FixResult = { fixed: [], refused: [] };
      if (!settings || targets?.length === 0) return result;
      const repairs = c.fixDocument(wasm, { document, options: settings, targets: targets ?? [] });
      try {
        for (const { finding, isFixed } of collect((index) => c.getRepair(wasm, { repairs, index })))
          (isFixed ? result.fixed : result.refused).push(findingOf(finding, options));
        return result;
      } finally {
        c.repairsFree(wasm, { repairs });
      }
    },
  };
}
