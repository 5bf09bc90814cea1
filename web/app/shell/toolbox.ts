// Fetches each tool when it is first needed, and hands it button presses, files, its part of a link, and changes of map.
import type { Card } from './card.ts';
import { t, translate } from './language.ts';
import { embeddedLink } from './links/embedded.ts';
import type { SharedState } from './links/format.ts';
import { type Owner, SideSlot, type Slot } from './slot.ts';
import type { Panel, Registration, Shell, Tool } from './tool.ts';
import { addToolButton } from './tool-button.ts';

/** The part of the shell that is the same for every tool. */
type Services = Pick<Shell, 'viewer' | 'shown' | 'places' | 'noteChange'>;
/** `tool` is set once its code has been fetched. An exported page has only some of the tools. */
type Entry = Owner & { registration: Registration; isAvailable: boolean; tool?: Tool };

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

  #shellFor(entry: Entry): Shell {
    const { viewer } = this.#services;
    return {
      ...this.#services,
      requireMap: (): ReturnType<Shell['requireMap']> => {
        const { map, layer } = viewer;
        if (!map || !layer) throw new Error(t('No map is open.'));
        return { map, layer };
      },
      showCard: (make): void => this.#card.show(entry, make),
      showBeside: (make): void => this.#side.show(entry, make),
      isCardOpen: () => !!this.#card.panel,
      closeCard: (): void => this.#card.close(),
      showError: (title, error): void => this.#card.showError(title, error),
      setExclusive: (isExclusive): void => {
        for (const { button } of this.#entries) if (button && button !== entry.button) button.disabled = isExclusive;
      },
    };
  }

  async #fetch(entry: Entry): Promise<Tool> {
    const { createTool, whenReady } = await entry.registration.load();
    await whenReady?.();
    return (entry.tool ??= createTool(this.#shellFor(entry)));
  }

  /** Gives a tool a job. If the fetch or the job fails, the card says why under `title`. */
  #run(entry: Entry, job: (tool: Tool) => void | Promise<void>, title: string = entry.label()): void {
    this.#fetch(entry)
      .then(job)
      .then(this.#services.noteChange, (error: unknown): void => this.#card.showError(title, error));
  }

  #toggle(entry: Entry): void {
    this.#run(entry, (tool) => {
      const slot = this.#slots.find(({ owner }) => owner === entry);
      return slot ? slot.close() : tool.open?.();
    });
  }

  /** A panel stays open only if the map is the same and the panel has caught up with it, so that none shows stale results. */
  #followMap(isReload: boolean): void {
    const failures: { title: string; error: unknown }[] = [];
    for (const slot of this.#slots) {
      try {
        if (isReload && slot.panel?.onReload) slot.panel.onReload();
        else slot.close();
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

  /** Hands a file to the first tool that takes its type. Returns false if none does. */
  offerFile(file: File): boolean {
    const entry = this.#entries.find(
      ({ registration, isAvailable }) => isAvailable && registration.files?.pattern.test(file.name),
    );
    if (entry) this.#run(entry, (tool) => tool.openFile?.(file), file.name);
    return !!entry;
  }

  /** Adds each tool's part to a state. */
  saveInto(state: SharedState): void {
    for (const { registration, tool } of this.#entries) {
      const saved = tool?.save?.();
      if (!registration.state || saved === undefined) continue;
      for (const field of registration.state.replaces ?? []) delete state[field];
      state[registration.state.field] = saved;
    }
  }

  /** Hands each tool its part of a state whose map is shown. */
  restore(state: SharedState): void {
    const { shown } = this.#services;
    const { origin } = shown;
    for (const entry of this.#entries) {
      const part = entry.registration.state;
      if (!part || part.makesMap || state[part.field] === undefined || state[part.field] === null) continue;
      // Another map may be opened while the tool is fetched.
      if (entry.isAvailable)
        this.#run(entry, (tool) => (shown.origin === origin ? tool.restore?.(state[part.field], state) : undefined));
      else if (part.whenAbsent) this.#card.showError(entry.label(), translate(part.whenAbsent));
    }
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
