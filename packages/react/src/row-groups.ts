/** The most lines in one `<tbody>`. A large page lays out each only when it is near the window. */
export const groupRows = 50;
