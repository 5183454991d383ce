import { SaxesParser } from 'saxes';
import { LineError } from '../errors.ts';
import { MAX_NESTING, MAX_XML_ELEMENT_CHARACTERS } from '../limits.ts';
import { counted } from '../wording.ts';
import type { TextChunks } from './lines.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  /** Filled only inside a wanted element, so that a large file is never held whole. */
  children: XmlElement[];
  parent?: XmlElement;
  line: number;
}

export function childrenNamed(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

/** Streams the outermost elements that are wanted. Entities that a file declares are not expanded. */
export async function* xmlElements(
  text: TextChunks,
  isWanted: (element: XmlElement) => boolean,
): AsyncGenerator<XmlElement> {
  const parser = new SaxesParser();
  const found: XmlElement[] = [];
  let open: XmlElement | undefined;
  let wanted: XmlElement | undefined;
  let depth = 0;
  let lastEnd = 0;
  parser.on('error', ({ message }) => {
    const cause = message
      .replace(/^\d+:\d+: |\.$/g, '')
      .replace(/\s+/g, ' ')
      .slice(0, 200);
    throw new LineError(parser.line, `its XML is damaged (${cause}). Export it again.`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_NESTING) {
      throw new LineError(parser.line, `XML may nest at most ${counted(MAX_NESTING, 'level')}.`);
    }
    const element = { name, attributes, text: '', children: [], parent: open, line: parser.line };
    if (wanted) open?.children.push(element);
    else if (isWanted(element)) wanted = element;
    open = element;
  });
  const addText = (piece: string) => void (wanted && open && (open.text += piece));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    depth--;
    if (wanted && open === wanted) {
      found.push(wanted);
      wanted = undefined;
    }
    if (!wanted) lastEnd = parser.position;
    open = open?.parent;
  });
  let hasBegun = false;
  for await (const chunk of text) {
    // Blank lines before the declaration are not XML, but they are harmless.
    const piece: string = hasBegun ? chunk : chunk.trimStart();
    if (!hasBegun)
      parser.line += chunk.slice(0, chunk.length - piece.length).split('\n').length - 1;
    hasBegun ||= piece !== '';
    parser.write(piece);
    if (parser.position - lastEnd > MAX_XML_ELEMENT_CHARACTERS) {
      const limit = counted(MAX_XML_ELEMENT_CHARACTERS, 'character');
      throw new LineError(parser.line, `a phrase or annotation may have at most ${limit} of XML.`);
    }
    yield* found.splice(0);
  }
  if (hasBegun) parser.close();
}
