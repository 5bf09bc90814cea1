// The one document of the map that is shown. It is opened on demand, and each change to it is shown as a reload of that map.
import { type MapDocument, openDocument } from 'laneway/document';
import type { Feature } from 'laneway/three';
import type { Origin } from '../../shell/maps/shown-map.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { sameFeature, select } from './selection.ts';

type Session = {
  document: MapDocument;
  /** This is the file as it was opened, with what was known of it then. */
  first: { source: Blob; origin: Origin };
  /** The viewer shows this document while its source is one of these. */
  sources: WeakSet<Blob>;
  isGzipped: boolean;
  shownRevision: number;
  /** The user has a file of this revision. It is undefined for edits that an earlier page left unsaved. */
  savedRevision?: number;
};

/** A change that waits for its picture. */
type Unshown = { takeBack: () => void; resolve: () => void; reject: (error: unknown) => void };

async function isGzipped(source: Blob): Promise<boolean> {
  const [first, second] = new Uint8Array(await source.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

/** Gives the part of an origin that changes with the document. */
function factsOf({ document, first, savedRevision, isGzipped: wasGzipped }: Session): Partial<Origin> {
  const { address, isInLink, isSupplied, isEdited } = first.origin;
  const isUnsaved = document.revision !== savedRevision;
  if (!document.revision && !isUnsaved) return { address, isInLink, isSupplied, isEdited, isUnsaved };
  return { address: undefined, isInLink: undefined, isSupplied: undefined, isEdited: true, isUnsaved, wasGzipped };
}

export class Editing {
  readonly #shell: Shell;
  readonly #listeners: (() => void)[] = [];
  #session?: Session;
  #opening?: { source: Blob; session: Promise<Session> };
  readonly #unshown: Unshown[] = [];
  /** The viewer lets go of its selection just before it announces a map. */
  #dropped: Feature | null = null;

  constructor(shell: Shell) {
    const { viewer, shown } = shell;
    this.#shell = shell;
    let selected = viewer.selected;
    viewer.addEventListener('select', ({ detail }): void => {
      this.#dropped = selected;
      selected = detail;
      queueMicrotask((): void => void (this.#dropped = null));
    });
    viewer.addEventListener('error', ({ detail }): void => this.#takeBackUnshown(detail));
    // The viewer fires no event for a load that is cancelled. While it loads, its only button is the one that does so.
    viewer.addEventListener('click', (event): void => {
      if (event.composedPath().some((target) => target instanceof HTMLButtonElement))
        this.#takeBackUnshown(new Error(t('The edit was cancelled.')));
    });
    // The browser keeps an edit only once it is shown.
    addEventListener('beforeunload', (event): void => {
      if (!shown.isShowingEdit) return;
      event.preventDefault();
      Object.assign(event, { returnValue: true }); // Chrome before 119 asks only for this.
    });
  }

  get #current(): Session | undefined {
    const { source } = this.#shell.viewer;
    return source && this.#session?.sources.has(source) ? this.#session : undefined;
  }

  /** It is undefined until `open` has resolved for the map that is shown. */
  get document(): MapDocument | undefined {
    return this.#current?.document;
  }

  /** The listener is called when the document's text has changed, before the picture has. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  async #read(source: Blob, origin: Origin): Promise<Session> {
    const document = await openDocument(source, { limits: this.#shell.viewer.limits });
    return {
      document,
      first: { source, origin },
      sources: new WeakSet([source]),
      isGzipped: !!origin.wasGzipped || (await isGzipped(source)),
      shownRevision: 0,
      savedRevision: origin.isUnsaved ? undefined : 0,
    };
  }

  /** Gives the document of the map that is shown when it resolves. Rejects with a message for the user. */
  async open(): Promise<MapDocument> {
    const { viewer, shown } = this.#shell;
    while (!this.#current) {
      const { source } = viewer;
      if (!source || !shown.origin) throw new Error(t('No map is open.'));
      if (this.#opening?.source !== source)
        this.#opening = { source, session: this.#read(source, { ...shown.origin }) };
      const session = await this.#opening.session;
      if (viewer.source === source) this.#session = session;
      else session.document.dispose();
    }
    return this.#current.document;
  }

  /** Call it whenever a map has been shown. It says whether that is still the open document's. */
  followMap(): boolean {
    if (this.#current) return true;
    this.#session?.document.dispose();
    this.#session = undefined;
    if (this.#opening?.source !== this.#shell.viewer.source) this.#opening = undefined;
    for (const { resolve } of this.#endWaiting()) resolve();
    return false;
  }

  #endWaiting(): Unshown[] {
    this.#shell.shown.isShowingEdit = false;
    return this.#unshown.splice(0);
  }

  /** A text that gives no map must not stay in the document, since nothing could open it again. */
  #takeBackUnshown(error: unknown): void {
    const unshown = this.#endWaiting().reverse();
    if (!unshown.length) return;
    for (const { takeBack } of unshown) takeBack();
    for (const listener of this.#listeners) listener();
    for (const { reject } of unshown) reject(error);
  }

  #show(session: Session, takeBack: () => void): Promise<void> {
    const { viewer, shown } = this.#shell;
    const { document, first } = session;
    const origin = shown.origin ?? first.origin;
    if (!origin.isUnsaved && !shown.isShowingEdit) session.savedRevision = session.shownRevision;
    const { revision } = document;
    const source = revision ? new Blob([document.save()]) : first.source.slice();
    session.sources.add(source);
    const onShown = (): void => {
      const { map } = viewer;
      session.shownRevision = revision;
      // The file may have been saved while its picture was made.
      if (shown.origin) shown.origin.isUnsaved = revision !== session.savedRevision;
      this.#shell.noteChange();
      if (this.#dropped && map) select(viewer, sameFeature(map, this.#dropped));
      for (const { resolve } of this.#endWaiting()) resolve();
    };
    const options = { onShown, facts: factsOf(session) };
    const waiting = new Promise<void>(
      (resolve, reject): void => void this.#unshown.push({ takeBack, resolve, reject }),
    );
    shown.isShowingEdit = true;
    // A sketch cannot hold an edit, so the edited map is new work, and the sketch stays under Recent work.
    if (origin.isMadeByTool) {
      const state = { ...viewer.getState(), selection: undefined };
      shown.open(source, { name: origin.name }, { ...options, state });
    } else shown.open(source, origin, options);
    for (const listener of this.#listeners) listener();
    return waiting;
  }

  #require(): Session {
    if (!this.#current) throw new Error(t('The file is still being read.'));
    return this.#current;
  }

  /**
   * Makes edits at once, as one step to undo, and throws if they fail. The promise resolves when they are shown. If the result
   * cannot be loaded, they are undone, and it rejects.
   */
  change(edits: (document: MapDocument) => void): Promise<void> {
    const { document } = this.#require();
    const { revision } = document;
    document.transaction((): void => edits(document));
    return this.showSince(revision);
  }

  /** Shows one step that was made on the document directly, if its revision is no longer this one. */
  showSince(revision: number): Promise<void> {
    const session = this.#require();
    const { document } = session;
    return document.revision === revision ? Promise.resolve() : this.#show(session, (): void => void document.undo());
  }

  async undo(): Promise<void> {
    const session = this.#current;
    if (session?.document.undo()) await this.#show(session, (): void => void session.document.redo());
  }

  async redo(): Promise<void> {
    const session = this.#current;
    if (session?.document.redo()) await this.#show(session, (): void => void session.document.undo());
  }

  /** Gives the file as it is now, and a function to call once the user has it. */
  async file(): Promise<{ content: Blob; markSaved: () => void }> {
    await this.open();
    const session = this.#require();
    const { document, first } = session;
    const { revision } = document;
    const markSaved = (): void => {
      const { shown, noteChange } = this.#shell;
      session.savedRevision = revision;
      if (this.#current !== session || !shown.origin) return;
      if (shown.origin.isEdited) shown.origin.isUnsaved = session.shownRevision !== revision;
      noteChange();
    };
    if (!revision && !first.origin.isEdited) return { content: first.source, markSaved };
    const xml = new Blob([document.save()]);
    const stream = session.isGzipped && xml.stream().pipeThrough(new CompressionStream('gzip'));
    return { content: stream ? await new Response(stream).blob() : xml, markSaved };
  }
}
