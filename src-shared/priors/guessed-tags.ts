/** Added to a preset where the tags are guesses, which deserve less trust than nearness does. */
export const FOR_GUESSED_TAGS = `
* > * far if not verb-final : -0.15 # Guessed tags are unsure, so arcs stay shorter still
* > * before adjacent if verb-final : 2 # Guessed tags are unsure, and a head tends to be the next word
`;
