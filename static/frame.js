// Whether the page is inside a frame.
export const EMBEDDED = window.parent !== window;
