// A report as plain text: headings, each with indented facts below it. A release is kept if all its facts still hold.

/** @typedef {Map<string, string[]>} Facts The facts by heading. */

/**
 * @param {Facts} facts
 * @returns {string}
 */
export function writeFacts(facts) {
  return [...facts].map(([heading, lines]) => `${[heading, ...lines].join('\n  ')}\n`).join('\n');
}

/**
 * Describes each fact of a report that no longer holds.
 * @param {string} report
 * @param {Facts} facts
 * @returns {string[]}
 */
export function missingFacts(report, facts) {
  return report
    .trim()
    .split('\n\n')
    .filter(Boolean)
    .flatMap((section) => {
      const [heading, ...lines] = section.split('\n  ');
      const present = facts.get(heading);
      if (!present) return [`${heading} is gone`];
      return lines.filter((line) => !present.includes(line)).map((line) => `${heading} has lost "${line}"`);
    });
}
