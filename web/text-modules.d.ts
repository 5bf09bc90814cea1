// The bundler inlines these files as strings.
declare module '*.glsl' {
  const text: string;
  export default text;
}
declare module '*.css' {
  const text: string;
  export default text;
}
/** One of the modules that wasm/CMakeLists.txt builds, in base64. */
declare module 'laneway:wasm/*' {
  const text: string;
  export default text;
}
declare module '*?raw' {
  const text: string;
  export default text;
}

/** This is a fingerprint of the engine and of the code that feeds it. scripts/bundle.mjs makes it. */
declare module 'laneway:build' {
  const fingerprint: string;
  export default fingerprint;
}
