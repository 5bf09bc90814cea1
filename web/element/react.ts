// Types alone: `import type {} from 'laneway/element/react'` makes <laneway-viewer> known to React's JSX.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { Brand, ResolvedBrand } from '../brand/types.ts';
import type { ViewerAttributes } from './attributes.ts';
import type { LanewayViewer, ViewerEventDetails } from './index.ts';

type Properties = Partial<
  Omit<ViewerAttributes, keyof HTMLElement> & Pick<LanewayViewer, 'map' | 'limits' | 'signs'>
> & { brand?: Brand | ResolvedBrand | string | null };
/** React 19 listens for the event that follows `on`, in exactly that case. */
type Listeners = {
  [Name in keyof ViewerEventDetails as `on${Name}`]?: (event: CustomEvent<ViewerEventDetails[Name]>) => void;
};

/** These are the props of `<laneway-viewer>` in JSX. A listener is `on` and the name of its event, as in `onselect`. */
export type ViewerProps = DetailedHTMLProps<HTMLAttributes<LanewayViewer>, LanewayViewer> & Properties & Listeners;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'laneway-viewer': ViewerProps;
    }
  }
}
