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

/** Sets attributes, and gives the element back. Properties such as `role` and `ariaLabel` do nothing in older browsers. */
export function withAttributes<Target extends Element>(element: Target, attributes: Record<string, string>): Target {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Writing the same text again would make a screen reader repeat it, and the page lay itself out. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
