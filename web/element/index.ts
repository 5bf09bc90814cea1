// Importing this module defines <laneway-viewer>, unless the page has it already.
import './unsupported.ts';
import { LanewayViewer } from './viewer.ts';

export type { Statistics } from './statistics.ts';
export type {
  CameraOptions,
  EgoPose,
  EgoStatus,
  Instruction,
  Playback,
  Selectable,
  Staleness,
  ViewerEventDetails,
  ViewName,
} from './types.ts';
export type { ViewerState } from './state.ts';
export { LanewayViewer } from './viewer.ts';

declare global {
  interface HTMLElementTagNameMap {
    'laneway-viewer': LanewayViewer;
  }
}

if (globalThis.customElements && !customElements.get('laneway-viewer'))
  customElements.define('laneway-viewer', LanewayViewer);
