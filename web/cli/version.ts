import { readFileSync } from 'node:fs';

/** Every built script lies in dist/lib. */
export function packageVersion(): string {
  const text = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(text) as { version: string }).version;
}
