// An exported page carries its files, and its link, as text in script elements. The app on a server has none.

/** The link of an exported page follows this tag. scripts/pages.mjs writes it. */
export const LINK_TAG = '<script type="text/plain" id="laneway-link">';

export function embedded(name: string): string | undefined {
  return document.getElementById(`laneway-${name}`)?.textContent;
}

/** It is defined only in an exported page. */
export const embeddedLink: string | undefined = embedded('link');
/** In an exported page, `useEmbeddedFiles` replaces it. */
export const roadTexture: { url: string } = { url: './asphalt.ktx2' };

/** Finds the link in the HTML of an exported page. Gives undefined for any other page. */
export function linkInPage(html: string): string | undefined {
  return new RegExp(`${LINK_TAG}([^<]+)<`).exec(html)?.[1];
}
