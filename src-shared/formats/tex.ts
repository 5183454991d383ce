// Users' text in LaTeX, and the document round it.

const ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '|': '\\textbar{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '"': '\\textquotedbl{}',
  '`': '\\textasciigrave{}',
  '&': '\\char38{}',
  '≠': '$\\neq$',
  ...Object.fromEntries([...'%$#_{}'].map((character) => [character, `\\${character}`])),
  // Braces end the ligatures that would turn -- into a dash, or '' into a quotation mark.
  ...Object.fromEntries([..."-',[]"].map((character) => [character, `{${character}}\\kern0pt{}`])),
};

/** What pdfLaTeX can set by itself. */
const WESTERN =
  /^[ -~\u00a0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e\u0218-\u021b–—‘’‚“”„…€•‹›≠]*$/u;

const SCRIPTS = [
  ...['Hebrew', 'Arabic', 'Syriac', 'Armenian', 'Georgian', 'Coptic', 'Gothic', 'Ethiopic', 'Thai'],
  ...[
    'Lao',
    'Khmer',
    'Myanmar',
    'Devanagari',
    'Bengali',
    'Gujarati',
    'Gurmukhi',
    'Tamil',
    'Telugu',
  ],
  ...['Kannada', 'Malayalam', 'Sinhala'],
];
/** The first whose letters occur in a text, and the font and its options for it. */
const FONTS: [RegExp, string, string][] = [
  ...SCRIPTS.map((script): [RegExp, string, string] => [
    new RegExp(`\\p{sc=${script}}`, 'u'),
    `Noto Sans ${script}`,
    `Script=${script}`,
  ]),
  [/\p{sc=Hangul}/u, 'Noto Serif CJK KR', ''],
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, 'Noto Serif CJK JP', ''],
  [/[\p{sc=Han}\u3000-\u30ff\uff00-\uffef]/u, 'Noto Serif CJK SC', ''],
];

/** In braces, since a cell that starts with `[` or `|` would be read as options. */
export function texText(given: string): string {
  const text = given.normalize().replace(/[\p{Cc}\u00ad]/gu, '');
  const escaped = [...text].map((character) => ESCAPES[character] ?? character).join('');
  if (WESTERN.test(text)) return `{${escaped}}`;
  const [, font, options] = FONTS.find(([letters]) => letters.test(text)) ?? [
    /./,
    'Noto Serif',
    '',
  ];
  return `{\\infont{${font}}{${options}}${escaped}}`;
}

/** Each `environment` becomes a page of its own size. */
export function texOpening(environment: string, preamble: string[]): string {
  return [
    '% Compile with xelatex. For Western European text, pdflatex works too.',
    `\\documentclass[multi=${environment},border=6pt]{standalone}`,
    '\\usepackage{iftex}',
    '\\iftutex',
    '  \\usepackage{fontspec}',
    '  % After a "Missing character" error, install the font that the log names, or replace both #1',
    '  % in the next line with a font of yours.',
    '  \\newcommand{\\infont}[2]{\\IfFontExistsTF{#1}{\\fontspec{#1}[#2]}%',
    // TeX would otherwise leave a blank for each letter that its own font lacks, and succeed.
    '    {\\PackageWarning{coppice}{The font #1 is not installed}\\tracinglostchars=3 }}',
    '\\else',
    '  \\usepackage[T1]{fontenc}',
    '  \\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}',
    '  \\newcommand{\\infont}[2]{\\PackageError{coppice}{This script needs xelatex}{}}',
    '\\fi',
    ...preamble,
    '\\begin{document}\n',
  ].join('\n');
}

export const TEX_CLOSING = '\\end{document}\n';
