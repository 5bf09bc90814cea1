// The paths of a scenario's files. They have slashes, and count from one folder, which they may leave by leading dots.

/** Gives the shortest spelling. Files that were written on Windows have backslashes. */
export function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length && parts[parts.length - 1] !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + parts.join('/');
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
export const isAddress = (path: string): boolean => /^[a-z][a-z\d+.-]+:/i.test(path);

/** Gives an address's path as people write it. One with a stray percent sign stays as it is. */
export function pathOf({ pathname }: URL): string {
  try {
    return decodeURIComponent(pathname);
  } catch {
    return pathname;
  }
}

/** Gives the path that a file in this folder means. */
export function pathFrom(folder: string, written: string): string {
  if (isAddress(written)) return written;
  return tidyPath(folder && !/^([a-z]:)?[\\/]/i.test(written) ? `${folder}/${written}` : written);
}

export const isScenarioFile = (path: string): boolean => /\.xosc$/i.test(path);
export const isMapFile = (path: string): boolean => /\.xodr(z|\.gz)?$/i.test(path);
