// The bundler inlines these files as strings.
declare module '*.glsl' {
  const text: string;
  export default text;
}
declare module '*.css' {
  const text: string;
  export default text;
}
/** sim.wasm in base64. */
declare module 'laneway:sim-wasm' {
  const text: string;
  export default text;
}
