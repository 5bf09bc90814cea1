// A user's program, for a bundler.
const { cubicValue } = await import('laneway/geometry');
window.result = cubicValue({ a: 1, b: 2, c: 0, d: 0 }, 3);
