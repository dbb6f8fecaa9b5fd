/** Something that stops a review from starting. The message is for the user. */
export class ReviewError extends Error {}
