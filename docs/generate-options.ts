// Writes options.md from the models' schemas: npm run docs
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { describeRange, type OptionSpec } from '../src-shared/options.ts';
import { MODELS } from '../src-main/models/registry.ts';

export const OPTIONS_PAGE = join(import.meta.dirname, 'options.md');

const INTRODUCTION = `# Options

Set an option in the training form, or with \`--set KEY=VALUE\`. Letter case, \`-\` and \`_\` in a key make
no difference. \`npm run docs\` writes this page from the models' schemas.`;

function rowOf(key: string, spec: OptionSpec): string {
  const models = MODELS.filter(({ options }) => options[key] === spec).map(({ name }) => name);
  const cells = [
    `\`${key}\``,
    spec.default === '' ? '' : `\`${spec.default}\``,
    describeRange(spec),
    models.join(', '),
    `${spec.label}. ${spec.help}`,
  ];
  return `| ${cells.join(' | ')} |`;
}

export function optionsPage(): Promise<string> {
  // Models share a spec where they share an option. Under one key, two may also differ.
  const keyOf = new Map(
    MODELS.flatMap(({ options }) => Object.entries(options).map(([key, spec]) => [spec, key])),
  );
  const sections = [...Map.groupBy(keyOf, ([spec]) => spec.group ?? 'Main options')].map(
    ([group, options]) =>
      [
        `## ${group}\n`,
        '| Key | Default | Values | Models | Meaning |\n|---|---|---|---|---|',
        ...options.map(([spec, key]) => rowOf(key, spec)),
      ].join('\n'),
  );
  return format([INTRODUCTION, ...sections].join('\n\n'), { parser: 'markdown' });
}

if (import.meta.main) writeFileSync(OPTIONS_PAGE, await optionsPage());
