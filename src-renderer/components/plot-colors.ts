/** Told apart with any kind of colour vision, and legible on light and dark. */
export const SERIES_COLORS = ['#1f9577', '#d9731a', '#3d8fd1', '#c86fa5', '#8a8f8c'];
