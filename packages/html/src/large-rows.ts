/** From this many rows, a page lays out only what is near the window. */
export const largeRows = 3000;
