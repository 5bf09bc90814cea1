// The contract between the shell and its tools. The shell knows a tool only through these types.
import type { RoadMap } from 'laneway';
import type { LanewayViewer, ViewerEventDetails, ViewerState } from 'laneway/element';
import type { MapLayer } from 'laneway/three';
import type { Label, Phrase } from './language.ts';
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
    /** The button is hidden while the tool has no result. This suits a tool that starts from a file. */
    needsResult?: boolean;
  };
  /** A file whose name matches goes to `Tool.openFile`. The noun completes "Drop a map, or …". */
  files?: { pattern: RegExp; noun: Label };
  /** The tool's part of a link, an exported page, and the work that the browser keeps. */
  state?: {
    /** `Tool.save` fills this field of the shared state. A link that has it fetches the tool and calls `Tool.restore`. */
    field: string;
    /** A link that has only this part of the viewer's state fetches the tool too. `Tool.restore` is then given undefined. */
    viewerField?: keyof ViewerState;
    /** The field holds one of the user's files, so it stays out of the address bar until they press Share. */
    isPrivate?: boolean;
    /** The field is only a part of the view, and nothing that the user made, so it is no reason to keep a record. */
    isView?: boolean;
    /** These parts of the viewer's state are left out of a link that has the field. */
    replaces?: (keyof ViewerState)[];
    /** The field describes a map, so its links hold no other, and `Tool.restore` must open it. */
    makesMap?: boolean;
    /** An exported page that has the field, but not the tool, shows this message. */
    whenAbsent?: Phrase;
  };
  /** Whether `Tool.showProblems` adds to the problems panel. */
  findsProblems?: boolean;
  /** Whether its panel goes to `Shell.showBeside`, and not into the card. */
  standsBeside?: boolean;
  /** Whether the tool's code and styles are built into every exported page. There it can fetch nothing. */
  inExportedPage?: boolean;
  /** Imports `./NAME/tool.ts`. If the tool uses an entry point that has `whenReady`, that file exports it too. */
  load: () => Promise<{ createTool: (shell: Shell) => Tool; whenReady?: () => Promise<void> }>;
};

/**
 * A tool is created when it is first needed, and lives as long as the page. It owns its results, and its panel only shows
 * and changes them: they stay on the map when the panel closes, until the user clears them or opens another map.
 * The shell shows the user whatever these functions throw.
 */
export type Tool = {
  /** Shows the panel, with the results that there are. */
  open?(): void | Promise<void>;
  openFile?(file: File): Promise<void>;
  /** Takes files that belong together, each named by its path, and opens the map that is among them itself. */
  openFiles?(files: File[]): Promise<void>;
  /** Opens what a link names in place of a map, and the map that comes with that. */
  openAddress?(address: string, state?: SharedState): Promise<void>;
  /** Opens a recording with the files that describe it, or only those. With `hasMap`, the user has given its map too. */
  openRecording?(file: File | undefined, meta: File[], hasMap: boolean): Promise<void>;
  /** Is called once, when the problems panel is first opened. The element is the tool's from then on. */
  showProblems?(host: HTMLElement): void;
  /**
   * Is called whenever a map has been shown, and before the panel hears of it. The old `RoadMap` and its layer are disposed
   * by then, and its lane keys mean nothing. After a reload of the same map, the tool must work out and draw its results
   * afresh. For another map it forgets them, since the shell has kept what `save` gave.
   */
  onMap?(isReload: boolean): void;
  /**
   * Gives the tool's results and options on this map as JSON data, whether or not its panel is open. Gives undefined if the
   * user has made nothing. It is called after every change, so it must be quick.
   */
  save?(): unknown;
  /**
   * Takes what `save` gave, once the map and the view are shown. It leaves the panel closed, and the shell then calls `open`
   * if the panel was open. Anyone can write a link, so check the value.
   */
  restore?(saved: unknown, state: SharedState): void | Promise<void>;
};

/** What a tool keeps from map to map and from visit to visit, such as code. It never enters a link. */
export type Draft = {
  /** Read it each time the panel opens, since opening recent work replaces it. An older release may have written it. */
  read: () => unknown;
  /** Takes JSON data, or undefined to forget it. Write it at every change, and give it a version. */
  write: (value: unknown) => void;
};

/** What a tool shows while it is open. The shell closes it when another map is opened. */
export type Panel = {
  body: HTMLElement;
  /** Is called after `Tool.onMap` when the same map has been loaded again. Without this the panel is closed. */
  onReload?(): void;
  /** Stops the panel's work, and removes what only makes sense while it is open, such as handles. Results stay. */
  close(): void;
};

/** A panel in the card under the header. Escape and a change of language close it too. */
export type CardPanel = Panel & {
  /** The tool's label by default. */
  title?: string;
  /** Takes the clicks on the map, which then select nothing. */
  onClick?(click: ViewerEventDetails['mapclick']): void;
  /** May use an Escape for something smaller than closing, and then returns true. */
  onEscape?(): boolean;
  /** May take the files that the user gives while it is open, and then returns true. */
  onFiles?(files: File[]): boolean;
};

/** What the shell offers one tool. */
export type Shell = {
  viewer: LanewayViewer;
  shown: ShownMap;
  places: Places;
  draft: Draft;
  /** Gives the map and its layer, which both change with every load. Throws a message for the user if there is no map. */
  requireMap: () => { map: RoadMap; layer: MapLayer };
  /** Closes the panel that is in the card, and then makes and shows this one. */
  showCard: (make: () => CardPanel) => void;
  /** Does the same for the place beside the map. The body's own styles position it, except on a phone, where it is a sheet. */
  showBeside: (make: () => Panel) => void;
  isCardOpen: () => boolean;
  closeCard: () => void;
  closeBeside: () => void;
  /** Hands a file to the tool whose registration takes its name. */
  openFile: (file: File) => void;
  showError: (title: string, error: unknown) => void;
  /** Disables the buttons of all other tools, or enables them again. */
  setExclusive: (isExclusive: boolean) => void;
  /** Puts a dot on the tool's button while it has a result, or takes that away. */
  showResult: (hasResult: boolean) => void;
  /** Whether another tool has something that the user made on this map. */
  hasOtherWork: () => boolean;
  /** Whether the work on this map would stay under Recent work, if another map were opened and the page then left. */
  isKept: () => Promise<boolean>;
  /** Says that `Tool.save` would give something new. Clicks, keys and form changes say so by themselves. */
  noteChange: () => void;
  /** The listener hears of every such change, of any tool and of the camera, so it must be quick. */
  onChange: (listener: () => void) => void;
};
