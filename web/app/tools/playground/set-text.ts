// The panel is brought up to date many times a second, mostly with what it shows already.

/** Leaves a text that is the same alone, since a screen reader would announce it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
