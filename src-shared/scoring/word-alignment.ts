// Pairs the words of two tokenisations of one text, by the rules of the CoNLL 2018 shared task.

export interface PlacedWord {
  form: string;
  /** The characters of its token, counted over the whole text without spaces. */
  start: number;
  end: number;
  isInMultiword: boolean;
}

type Pair = [gold: number, predicted: number];

/** A longest common subsequence of forms. Of equal ones, it keeps that which skips gold first. */
function commonForms(gold: PlacedWord[], predicted: PlacedWord[]): Pair[] {
  const isSame = (g: number, p: number) =>
    gold[g].form.toLowerCase() === predicted[p].form.toLowerCase();
  const longest = Array.from(
    { length: gold.length + 1 },
    () => new Int32Array(predicted.length + 1),
  );
  for (let g = gold.length - 1; g >= 0; g--) {
    for (let p = predicted.length - 1; p >= 0; p--) {
      longest[g][p] = isSame(g, p)
        ? longest[g + 1][p + 1] + 1
        : Math.max(longest[g + 1][p], longest[g][p + 1]);
    }
  }
  const pairs: Pair[] = [];
  for (let g = 0, p = 0; g < gold.length && p < predicted.length;) {
    if (isSame(g, p)) pairs.push([g++, p++]);
    else if (longest[g][p] === longest[g + 1][p]) g++;
    else p++;
  }
  return pairs;
}

/** Plain tokens pair where they cover the same characters; round multiword tokens, forms decide. */
export function alignWords(gold: PlacedWord[], predicted: PlacedWord[]): Pair[] {
  const pairs: Pair[] = [];
  let [g, p] = [0, 0];
  const goldIsNext = () =>
    g < gold.length && (p >= predicted.length || gold[g].start <= predicted[p].start);
  while (g < gold.length && p < predicted.length) {
    const [ours, theirs] = [gold[g], predicted[p]];
    if (!ours.isInMultiword && !theirs.isInMultiword) {
      if (ours.start === theirs.start && ours.end === theirs.end) pairs.push([g++, p++]);
      else if (goldIsNext()) g++;
      else p++;
      continue;
    }
    let { end } = ours.isInMultiword ? ours : theirs;
    if (!theirs.isInMultiword && theirs.start < ours.start) p++;
    if (!ours.isInMultiword && ours.start < theirs.start) g++;
    const isInside = (word?: PlacedWord) =>
      word && (word.isInMultiword ? word.start < end : word.end <= end);
    const [firstGold, firstPredicted] = [g, p];
    while (isInside(gold[g]) || isInside(predicted[p])) {
      const word = goldIsNext() ? gold[g++] : predicted[p++];
      if (word.isInMultiword) end = Math.max(end, word.end);
    }
    for (const pair of commonForms(gold.slice(firstGold, g), predicted.slice(firstPredicted, p))) {
      pairs.push([firstGold + pair[0], firstPredicted + pair[1]]);
    }
  }
  return pairs;
}
