/** The most characters that a comment or a verdict's comment may have. */
export const maxCommentLength = 20_000;

/** How many characters on each side of a quote are kept, to tell it from its twins. */
export const surroundingLength = 80;
