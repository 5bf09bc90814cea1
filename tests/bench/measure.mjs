// Timing and reporting for the benchmark.

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs the contenders in turn, round after round, so that drift hits all alike. Gives each one's median in ms. */
export async function race(contenders, rounds, warmUps = 3) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -warmUps; round < rounds; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      globalThis.gc?.();
      const start = performance.now();
      await contender();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

export const figure = (value) =>
  value >= 100 || Number.isInteger(value) ? Math.round(value).toLocaleString('en') : value.toPrecision(3);

/** Prints one column for each map, from its rows by label. */
export function printTable(columns) {
  const labels = [...new Set(Object.values(columns).flatMap(Object.keys))];
  const cell = (value) => (typeof value === 'number' ? figure(value) : (value ?? ''));
  const lines = [
    ['', ...Object.keys(columns)],
    ...labels.map((label) => [label, ...Object.values(columns).map((rows) => cell(rows[label]))]),
  ];
  const widths = lines[0].map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  for (const line of lines)
    console.log(line.map((text, i) => (i ? text.padStart(widths[i]) : text.padEnd(widths[i]))).join('  '));
}
