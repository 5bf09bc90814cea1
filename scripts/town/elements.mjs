// Builds the tree of XML elements that describes a generated map.

/** @typedef {import('../../web/xml/write.ts').XmlElement} XmlElement */
/** @typedef {(XmlElement | false | 0 | undefined)[]} Children Those that are not elements are left out. */

/**
 * @param {string} name
 * @param {XmlElement['attributes']} attributes
 * @param {Children} [children]
 * @returns {XmlElement}
 */
export function tag(name, attributes, children = []) {
  return { name, attributes, content: children.filter((child) => typeof child === 'object') };
}

/**
 * Returns an element without attributes, or false if it would be empty.
 * @type {(name: string, children: Children) => XmlElement | false}
 */
export const group = (name, children) => children.some(Boolean) && tag(name, {}, children);
