// Fetches each tool when it is first needed, and hands it button presses, files, its part of a link, and changes of map.
import type { Card } from './card.ts';
import { t, translate } from './language.ts';
import { embeddedLink } from './links/embedded.ts';
import type { SharedState } from './links/format.ts';
import { type Owner, SideSlot, type Slot } from './slot.ts';
import type { Draft, Panel, Registration, Shell, Tool } from './tool.ts';
import { addToolButton } from './tool-button.ts';

/** The part of the shell that is the same for every tool. `drafts` resolves once the browser's storage has been read. */
type Services = Pick<Shell, 'viewer' | 'shown' | 'places' | 'noteChange' | 'onChange' | 'isKept'> & {
  drafts: () => Promise<(tool: Registration) => Draft>;
};
type Entry = Owner & {
  registration: Registration;
  /** An exported page has only some of the tools. */
  isAvailable: boolean;
  /** It is set once its code has been fetched. */
  tool?: Tool;
  /** What the tool has been given to restore, and has not yet. Meanwhile this is saved in its place, so that it is not lost. */
  pending?: { saved: unknown; isOpen: boolean };
};

export class Toolbox {
  readonly #services: Services;
  readonly #card: Card;
  readonly #side: SideSlot = new SideSlot();
  readonly #slots: Slot<Panel>[];
  readonly #entries: Entry[];

  constructor(registrations: Registration[], card: Card, services: Services) {
    this.#services = services;
    this.#card = card;
    this.#slots = [this.#side, card];
    this.#entries = registrations.map((registration): Entry => {
      const isAvailable = !embeddedLink || !!registration.inExportedPage;
      const button = isAvailable ? addToolButton(registration) : undefined;
      const entry: Entry = { registration, isAvailable, button, label: () => translate(registration.label) };
      button?.addEventListener('click', (): void => this.#toggle(entry));
      return entry;
    });
    services.shown.onLoad(({ isReload }): void => this.#followMap(isReload));
  }

  #shellFor(entry: Entry, draft: Draft): Shell {
    const { viewer } = this.#services;
    return {
      ...this.#services,
      draft,
      hasOtherWork: () =>
        this.#entries.some(
          ({ registration: { state }, tool }) => tool !== entry.tool && !state?.isView && tool?.save?.(),
        ),
      showResult: (hasResult): void => this.#showResult(entry, hasResult),
      requireMap: (): ReturnType<Shell['requireMap']> => {
        const { map, layer } = viewer;
        if (!map || !layer) throw new Error(t('No map is open.'));
        return { map, layer };
      },
      showCard: (make): void => this.#card.show(entry, make),
      showBeside: (make): void => this.#side.show(entry, make),
      isCardOpen: () => !!this.#card.panel,
      closeCard: (): void => this.#card.close(),
      closeBeside: (): void => this.#side.close(),
      openFile: (file): void => this.openFile(file),
      showError: (title, error): void => this.#card.showError(title, error),
      setExclusive: (isExclusive): void => {
        for (const { button } of this.#entries) if (button && button !== entry.button) button.disabled = isExclusive;
      },
    };
  }

  #showResult({ button, registration }: Entry, hasResult: boolean): void {
    button?.classList.toggle('has-result', hasResult);
    if (button && registration.button?.needsResult) button.hidden = !hasResult;
  }

  async #fetch(entry: Entry): Promise<Tool> {
    const [{ createTool, whenReady }, draftOf] = await Promise.all([
      entry.registration.load(),
      this.#services.drafts(),
    ]);
    await whenReady?.();
    return (entry.tool ??= createTool(this.#shellFor(entry, draftOf(entry.registration))));
  }

  /** Gives a tool a job. If the fetch or the job fails, the card says why under `title`. */
  #run(entry: Entry, job: (tool: Tool) => void | Promise<void>, title: string = entry.label()): void {
    this.#fetch(entry)
      .then(job)
      .then(this.#services.noteChange, (error: unknown): void => this.#card.showError(title, error));
  }

  #slotOf(entry: Entry): Slot<Panel> | undefined {
    return this.#slots.find(({ owner }) => owner === entry);
  }

  #toggle(entry: Entry): void {
    this.#run(entry, (tool) => {
      const slot = this.#slotOf(entry);
      return slot ? slot.close() : tool.open?.();
    });
  }

  /** A panel stays open only if the map is the same and the panel has caught up with it, so that none shows stale results. */
  #followMap(isReload: boolean): void {
    const failures: { title: string; error: unknown }[] = [];
    for (const slot of this.#slots) if (!isReload || !slot.panel?.onReload) slot.close();
    for (const entry of this.#entries) {
      if (!isReload) entry.pending = undefined;
      try {
        entry.tool?.onMap?.(isReload);
      } catch (error) {
        failures.push({ title: entry.label(), error });
      }
    }
    for (const slot of this.#slots) {
      try {
        slot.panel?.onReload?.();
      } catch (error) {
        failures.push({ title: slot.owner?.label() ?? '', error });
        slot.close();
      }
    }
    for (const { title, error } of failures) this.#card.showError(title, error);
  }

  /** The kinds of file that tools take, in the user's language. */
  get fileNouns(): string[] {
    return this.#entries.flatMap(({ registration: { files }, isAvailable }) =>
      files && isAvailable ? translate(files.noun) : [],
    );
  }

  #takerOf({ name }: { name: string }): Entry | undefined {
    return this.#entries.find(({ registration, isAvailable }) => isAvailable && registration.files?.pattern.test(name));
  }

  takes(file: { name: string }): boolean {
    return !!this.#takerOf(file);
  }

  /** Hands a file to the first tool that takes its type. */
  openFile(file: File): void {
    const entry = this.#takerOf(file);
    if (entry) this.#run(entry, (tool) => tool.openFile?.(file), file.name);
  }

  /** Gives a job to the tool of this name. */
  use(name: string, job: (tool: Tool) => void | Promise<void>): void {
    for (const entry of this.#entries) if (entry.registration.name === name) this.#run(entry, job);
  }

  /** Hands a part of the problems panel to the tool that finds problems. */
  showProblems(host: HTMLElement): void {
    for (const entry of this.#entries)
      if (entry.isAvailable && entry.registration.findsProblems) this.#run(entry, (tool) => tool.showProblems?.(host));
  }

  /** Adds each tool's part to a state, and the names of those whose panels are open. */
  saveInto(state: SharedState): void {
    state.panels = [];
    for (const entry of this.#entries) {
      const { name, state: part } = entry.registration;
      const saved = entry.tool?.save?.() ?? entry.pending?.saved;
      if (!part || saved === undefined) continue;
      if (entry.pending?.isOpen || this.#slotOf(entry)) state.panels.push(name);
      for (const field of part.replaces ?? []) delete state[field];
      state[part.field] = saved;
    }
  }

  /** Hands each tool its part of a state whose map is shown. */
  restore(state: SharedState): void {
    const { panels, leftOut } = state;
    for (const entry of this.#entries) {
      const { name, state: part } = entry.registration;
      if (!part || part.makesMap) continue;
      if (Array.isArray(leftOut) && leftOut.includes(part.field))
        this.#card.showError(entry.label(), t('The link leaves this out. Ask its sender to use the Share button.'));
      const saved = state[part.field] ?? undefined;
      if (saved === undefined && !(part.viewerField && state[part.viewerField])) continue;
      // The first release's links do not say which panels were open.
      const pending = (entry.pending = { saved, isOpen: !Array.isArray(panels) || panels.includes(name) });
      if (entry.isAvailable) this.#run(entry, (tool) => this.#restore(entry, tool, pending, state));
      else if (part.whenAbsent) this.#card.showError(entry.label(), t(part.whenAbsent));
    }
  }

  async #restore(entry: Entry, tool: Tool, pending: Required<Entry>['pending'], state: SharedState): Promise<void> {
    // Another map may be opened while the tool is fetched, or while it restores.
    if (entry.pending === pending) await tool.restore?.(pending.saved, state);
    if (entry.pending !== pending) return;
    entry.pending = undefined;
    // A message about the link must stay in sight.
    const isCovering = this.#card.isShowingError && !entry.registration.standsBeside;
    if (pending.isOpen && !isCovering && !this.#slotOf(entry)) await tool.open?.();
  }

  /** If a tool makes the map of this state, gives a function that has it do so. */
  mapMakerFor(state: SharedState): (() => Promise<void>) | undefined {
    for (const entry of this.#entries) {
      const part = entry.registration.state;
      if (entry.isAvailable && part?.makesMap && state[part.field])
        return async () => (await this.#fetch(entry)).restore?.(state[part.field], state);
    }
    return undefined;
  }
}
