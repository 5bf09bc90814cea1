// What the playground keeps in the browser: the user's own set-up, the code that it has replaced, and the latest demo.
import type { Draft } from '../../shell/tool.ts';
import type { SweepData } from '../scenario/sweep.ts';
import type { KeptBatch } from './batch.ts';
import { isSupplied, membersOf, readSetup, type Setup, USUAL_SETUP } from './setup.ts';

const VERSION = 1;

/** `time` is the `Date.now()` at which the code was put aside. */
export type EarlierCode = { code: string; time: number };
/** `demo` is what a link would hold. It belongs to the kept work with the id `work`, and so to one map. */
export type LatestDemo = { work: string; demo: unknown; isFromLink: boolean; batch?: KeptBatch; sweep?: SweepData };
type Pages = { own: Setup; earlier: EarlierCode[]; latest?: LatestDemo };

const isEarlierCode = (stored: unknown): stored is EarlierCode =>
  typeof membersOf(stored).code === 'string' && typeof membersOf(stored).time === 'number';

/** It reads the draft at each use, since opening or removing recent work replaces that. */
export class Notebook {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** A newer release's draft is not read, and is replaced only once the user sets up something here. */
  get isNewer(): boolean {
    return Number(membersOf(this.#draft.read()).version) > VERSION;
  }

  read(): Pages {
    const { own, earlier, latest } = membersOf(this.isNewer ? undefined : this.#draft.read());
    return {
      own: own ? readSetup(own) : USUAL_SETUP,
      earlier: Array.isArray(earlier) ? earlier.filter(isEarlierCode) : [],
      latest: latest ? (latest as LatestDemo) : undefined,
    };
  }

  #write(change: Partial<Pages>): void {
    this.#draft.write({ version: VERSION, ...this.read(), ...change });
  }

  keepOwn(own: Setup): void {
    this.#write({ own });
  }

  keepLatest(latest: LatestDemo | undefined): void {
    if (!this.isNewer) this.#write({ latest });
  }

  /** Puts the user's code aside before `next` replaces it, and says whether there was any. An example needs no keeping. */
  putAside(next: string): boolean {
    const { own, earlier } = this.read();
    const isWorthKeeping = own.code !== next && !!own.code.trim() && !isSupplied(own.code);
    const others = earlier.filter(({ code }) => code !== next && code !== own.code);
    this.#write({ earlier: isWorthKeeping ? [{ code: own.code, time: Date.now() }, ...others] : others });
    return isWorthKeeping;
  }
}
