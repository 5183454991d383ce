import { UserError } from '../../../src-shared/errors.ts';
import { NO_HEAD } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { mostAccurateTree } from '../arc-parser.ts';
import { addInto } from '../vectors.ts';
import { withCues } from '../cues/cue.ts';
import type { Parser, Snapshot, TrainingContext } from '../model.ts';
import { wordCount } from '../training-set.ts';
import { Adjustment } from './adjustment.ts';
import { ArcFeatures } from './features.ts';
import { Labeller, type SavedLabeller } from './labeller.ts';
import { insistOn, type Supervision } from './supervision.ts';
import type { SavedWeights } from './weights.ts';

export const CORRECTION_EPOCHS = 4;
const RATE = 0.12;
/** A handful of arcs is mostly accident, so it is learned from gently. */
const HALF_RATE_ARCS = 200;
const STAGE = 'Learning from corrections';

/** A semi-supervised run: any model that scores arcs, plus what the corrections taught. */
interface SavedCorrected {
  base: Snapshot;
  adjustment: SavedWeights;
  labeller: SavedLabeller;
}

type AdjustableParser = Parser & Required<Pick<Parser, 'arcProbabilities' | 'priors'>>;

function adjustable(parser: Parser): AdjustableParser {
  if (parser.arcProbabilities && parser.priors) return parser as AdjustableParser;
  throw new UserError('This model cannot learn from corrections. Choose rnng-vae, dmv or priors.');
}

function read({ priors }: AdjustableParser, sentence: Token[]) {
  const tokens = withCues(priors.retag(sentence), priors.saved.typology);
  return { tokens, features: new ArcFeatures(tokens) };
}

function correctedParser(
  base: AdjustableParser,
  adjustment: Adjustment,
  labeller: Labeller,
): Parser {
  return {
    ...base,
    arcProbabilities: (sentences, bonuses) =>
      base.arcProbabilities(
        sentences,
        sentences.map((tokens, k) =>
          addInto(adjustment.scores(read(base, tokens).features), bonuses?.[k]),
        ),
      ),
    parse(sentences) {
      const readings = sentences.map((tokens) => read(base, tokens));
      const scores = readings.map(({ features }) => adjustment.scores(features));
      return base.arcProbabilities(sentences, scores).map((probabilities, k) => {
        const { tokens, features } = readings[k];
        const tree = mostAccurateTree(probabilities, tokens.length);
        return { ...tree, labels: labeller.label(tokens, features, tree.heads) };
      });
    },
    save: (): SavedCorrected => ({
      base: base.save(),
      adjustment: adjustment.save(),
      labeller: labeller.save(),
    }),
  };
}

/** Raises the probability of the corrected arcs under a trained model, which itself stays as it is. */
export function learnCorrections(
  trained: Parser,
  supervision: Supervision[],
  { random, progress }: Pick<TrainingContext, 'random' | 'progress'>,
): Parser {
  const base = adjustable(trained);
  const examples = supervision.map((example) => ({
    ...example,
    ...read(base, example.tokens),
    given: example.tokens,
  }));
  const adjustment = new Adjustment();
  const arcs = wordCount(supervision.map(({ heads }) => heads.filter((head) => head !== NO_HEAD)));
  const rate = (RATE * arcs) / (arcs + HALF_RATE_ARCS);
  for (let epoch = 0; epoch < CORRECTION_EPOCHS; epoch++) {
    random.shuffled(examples).forEach(({ given, heads, features }, index) => {
      const done = (epoch + index / examples.length) / CORRECTION_EPOCHS;
      progress(STAGE, done);
      const scores = adjustment.scores(features);
      const [corrected, marginals] = base.arcProbabilities(
        [given, given],
        [addInto(insistOn(heads), scores), scores],
      );
      adjustment.addDifference(features, corrected, marginals);
      adjustment.ascend(rate * (1 - done));
    });
  }
  const labeller = new Labeller();
  labeller.train(examples, random);
  return correctedParser(base, adjustment, labeller);
}

const isCorrected = (snapshot: Snapshot): snapshot is SavedCorrected => 'adjustment' in snapshot;

/** The unsupervised model within a snapshot. New corrections are learned over it, with the old ones. */
export function withoutCorrections(snapshot: Snapshot): Snapshot {
  return isCorrected(snapshot) ? snapshot.base : snapshot;
}

/** Any run's snapshot as a parser. `load` is its model's own. */
export function loadWithCorrections(snapshot: Snapshot, load: (base: Snapshot) => Parser): Parser {
  const base = load(withoutCorrections(snapshot));
  if (!isCorrected(snapshot)) return base;
  return correctedParser(
    adjustable(base),
    new Adjustment(snapshot.adjustment),
    new Labeller(snapshot.labeller),
  );
}
