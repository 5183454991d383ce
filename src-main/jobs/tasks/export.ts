import type { ExportRequest, ExportSummary } from '../../../src-shared/contract/exports.ts';
import { WRITERS } from '../../../src-shared/formats/writers.ts';
import { bracketFigureOf } from '../../../src-shared/layout/bracket-figure.ts';
import { figureOf, USUAL_LOOK } from '../../../src-shared/layout/figure.ts';
import { bracketProtocolOf } from '../../../src-shared/treebank/layer-shape.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import { writeText } from '../../files/write.ts';
import { getCorpus } from '../../store/corpora.ts';
import { layerOf } from '../../store/corrections.ts';
import { correctedLayerId, layerSentences, viewedSentences } from '../../store/layer-sentences.ts';
import { positionsWithTree } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { TaskContext } from '../task.ts';

export type ExportInput = ExportRequest & { path: string };

export function exportSize(workspace: Workspace, { view, positions }: ExportRequest): number {
  return positions?.length ?? partSize(getCorpus(workspace, view.corpusId), view.split);
}

/** A layer goes out with its corrections, unless they are what it is being compared with. */
function exportedView(workspace: Workspace, { view, uncorrected }: ExportRequest) {
  const corrected = correctedLayerId(workspace, view.corpusId, view.layerId);
  if (!uncorrected && corrected !== view.referenceId) return { ...view, layerId: corrected };
  const layer = layerOf(workspace, view.corpusId, corrected);
  return { ...view, layerId: layer?.baseLayerId ?? corrected };
}

export function exportText(
  workspace: Workspace,
  request: ExportRequest,
  onSentence = () => {},
): AsyncIterable<string> {
  const { positions, remarks, look = USUAL_LOOK } = request;
  const view = exportedView(workspace, request);
  const { write, draw, needsBrackets } = WRITERS[request.format];
  const counting = <Item>(item: Item) => (onSentence(), item);
  function* sentences() {
    for (const sentence of layerSentences(workspace, view, view.layerId, { positions, remarks }))
      yield counting(sentence);
  }
  function* figures() {
    const layers = [view.layerId, view.referenceId].map((id) =>
      layerOf(workspace, view.corpusId, id),
    );
    const [name = '', referenceName] = layers.map((layer) => layer?.name);
    const protocol = bracketProtocolOf(view, ...layers) ?? (needsBrackets && 'induction');
    for (const { sentence, mask, shown, reference } of viewedSentences(
      workspace,
      view,
      positions,
    )) {
      const below = referenceName === undefined ? undefined : { ...reference, name: referenceName };
      const above = { ...shown, name };
      yield counting(
        protocol
          ? bracketFigureOf(sentence, mask, protocol, above, below)
          : figureOf(sentence, mask, above, below),
      );
    }
  }
  return draw ? draw(figures(), look) : write(sentences());
}

function summaryOf(workspace: Workspace, request: ExportRequest): ExportSummary {
  const view = exportedView(workspace, request);
  const layer = layerOf(workspace, view.corpusId, view.layerId);
  const own = new Set(layer?.kind === 'corrections' ? positionsWithTree(workspace, layer.id) : []);
  const positions = request.positions?.filter((position) => own.has(position)) ?? [...own];
  const corrected = [...viewedSentences(workspace, view, positions)].filter(
    ({ split }) => !view.split || split === view.split,
  );
  const outdated = corrected.filter(({ outdatedDeps }) => outdatedDeps.length > 0);
  return { corrected: corrected.length, outdatedDeps: outdated.length };
}

export async function exportLayer({ workspace, progress }: TaskContext, input: ExportInput) {
  const total = exportSize(workspace, input);
  let written = 0;
  await writeText(
    input.path,
    exportText(workspace, input, () => progress('Writing', written++ / total)),
  );
  return summaryOf(workspace, input);
}
