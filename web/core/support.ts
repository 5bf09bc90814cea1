// Tells whether the browser is recent enough, and says which ones are.
// This file runs in browsers of any age, so it keeps to the syntax of ES5, and asks before it uses anything newer.

/** This is a wasm module with one function, which makes a vector of zeros and drops it. */
var USES_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];

/** SIMD came with the oldest supported Chrome and Safari, and CompressionStream just before the oldest Firefox. */
export function isSupportedBrowser(): boolean {
  return (
    typeof WebAssembly === 'object' &&
    typeof CompressionStream === 'function' &&
    WebAssembly.validate(new Uint8Array(USES_SIMD))
  );
}

/** Gives the message for a browser that is not supported: in Chinese for a language tag `zh…`, or else in English. */
export function unsupportedMessage(language: string): string {
  return /^zh\b/i.test(language)
    ? '此浏览器版本过旧或已关闭 WebAssembly，无法显示地图。需要 Chrome 或 Android WebView 91、Firefox 115、Safari 16.4 或更新版本。'
    : 'The map cannot be shown, because this browser is too old or has WebAssembly turned off. It needs at least Chrome or Android WebView 91, Firefox 115 or Safari 16.4.';
}
