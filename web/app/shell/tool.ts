// The contract between the shell and its tools. The shell knows a tool only through these types.
import type { RoadMap } from 'laneway';
import type { LanewayViewer, ViewerEventDetails, ViewerState } from 'laneway/element';
import type { MapLayer } from 'laneway/three';
import type { Label } from './language.ts';
import type { SharedState } from './links/format.ts';
import type { ShownMap } from './maps/shown-map.ts';
import type { Places } from './places.ts';

/** What the shell must know of a tool before its code is fetched. It is part of the first download, so keep it small. */
export type Registration = {
  /** The tool's folder in `tools/`. */
  name: string;
  /** Names the tool on its button, its card and its errors. */
  label: Label;
  /** A toolbar button, which calls `Tool.open`, or closes the tool's panel if that is open. */
  button?: {
    /** SVG shapes in a square of 24 units. They are drawn as strokes. */
    icon: string;
    /** A value of `KeyboardEvent.key` that presses the button, unless the user is typing. */
    key?: string;
    /** The button stands with the tools at the top, or for `output`, after Share. */
    group?: 'output';
    /** The id of the button's element, which is the tool's name by default. */
    id?: string;
  };
  /** A file whose name matches goes to `Tool.openFile`. The noun completes "Drop a map, or …". */
  files?: { pattern: RegExp; noun: Label };
  /** The tool's part of a link or an exported page. */
  state?: {
    /** `Tool.save` fills this field of the shared state. A link that has it fetches the tool and calls `Tool.restore`. */
    field: string;
    /** These parts of the viewer's state are left out of a link that has the field. */
    replaces?: (keyof ViewerState)[];
    /** The field describes a map, so its links hold no other, and `Tool.restore` must open it. */
    makesMap?: boolean;
    /** An exported page that has the field, but not the tool, shows this message. */
    whenAbsent?: Label;
  };
  /** Whether the tool's code and styles are built into every exported page. There it can fetch nothing. */
  inExportedPage?: boolean;
  /** Imports `./NAME/tool.ts`. If the tool uses an entry point that has `whenReady`, that file exports it too. */
  load: () => Promise<{ createTool: (shell: Shell) => Tool; whenReady?: () => Promise<void> }>;
};

/**
 * A tool is created when it is first needed, and lives as long as the page, so it can keep work that outlasts its panel.
 * The shell shows the user whatever `open`, `openFile` or `restore` throws.
 */
export type Tool = {
  open?(): void | Promise<void>;
  openFile?(file: File): Promise<void>;
  /** Gives the tool's part of the shared state as JSON data, or undefined if it has nothing to share. */
  save?(): unknown;
  /** Takes what `save` gave, once the link's map and view are shown. Anyone can write a link, so check the value. */
  restore?(saved: unknown, state: SharedState): void | Promise<void>;
};

/** What a tool shows while it is open. The shell closes it when another map is opened. */
export type Panel = {
  body: HTMLElement;
  /**
   * Is called when the same map has been loaded again, perhaps with changes. The old `RoadMap` and its layer are disposed by
   * then, and its lane keys mean nothing, so the panel must work out and draw its results afresh. Without this it is closed.
   */
  onReload?(): void;
  /** Removes all that the panel has put on the map, and stops its work. */
  close(): void;
};

/** A panel in the card under the header. Escape and a change of language close it too. */
export type CardPanel = Panel & {
  /** The tool's label by default. */
  title?: string;
  /** Takes the clicks on the map, which then select nothing. */
  onClick?(click: ViewerEventDetails['mapclick']): void;
};

/** What the shell offers one tool. */
export type Shell = {
  viewer: LanewayViewer;
  shown: ShownMap;
  places: Places;
  /** Gives the map and its layer, which both change with every load. Throws a message for the user if there is no map. */
  requireMap: () => { map: RoadMap; layer: MapLayer };
  /** Closes the panel that is in the card, and then makes and shows this one. */
  showCard: (make: () => CardPanel) => void;
  /** Does the same for the place beside the map. The body is added to the page as it is, and its own styles position it. */
  showBeside: (make: () => Panel) => void;
  isCardOpen: () => boolean;
  closeCard: () => void;
  showError: (title: string, error: unknown) => void;
  /** Disables the buttons of all other tools, or enables them again. */
  setExclusive: (isExclusive: boolean) => void;
  /** Tells the address bar that `Tool.save` would give something new. Clicks, keys and form changes do so by themselves. */
  noteChange: () => void;
};
