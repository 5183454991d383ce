/** Input past these is refused at once. They lie far above real use. */
export const MAX_SENTENCE_WORDS = 1000;
export const MAX_LINE_CHARACTERS = 1_000_000;
/** Comments, multiword ranges and empty nodes of one sentence. */
export const MAX_SENTENCE_LINES = 10_000;
/** Of a sentence of plain text, or a Toolbox record. */
export const MAX_SENTENCE_CHARACTERS = 50_000;
export const MAX_NESTING = 1000;
export const MAX_XML_ELEMENT_CHARACTERS = 5_000_000;

/** A smaller corpus is read faster than anyone notices, so it is not indexed ahead of its use. */
export const LARGE_CORPUS_WORDS = 100_000;
