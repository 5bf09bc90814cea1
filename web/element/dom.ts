/** An element of the shadow tree. Its name is both its class and the part that pages may style. */
export function createPart<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = name;
  element.part.add(name);
  element.append(...children);
  return element;
}

/** Writing the same text again would make a screen reader repeat it, and the page lay itself out. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
