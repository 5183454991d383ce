import { median } from './median.ts';
import { chromium, type Browser, type Page } from '@playwright/test';
import { findChromium } from '../../bin/programs.js';

const PATIENCE_MS = 120_000;

/** A condition on the page, as a script. */
export type Sign = string;
export const shows = (text: string | RegExp, within = 'body'): Sign =>
  `text(${JSON.stringify(within)}).${typeof text === 'string' ? `includes(${JSON.stringify(text)})` : `match(${text})`}`;
export const has = (selector: string): Sign =>
  `document.querySelector(${JSON.stringify(selector)})`;
export const changes = (selector: string): Sign => `changed(${JSON.stringify(selector)})`;
const WORDS = '[id^=word-]';
export const HAS_TREE = has(WORDS);
export const TREE_CHANGES = `${changes(WORDS)} && ${HAS_TREE}`;

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium() });

/** Times in the page itself, since Playwright's own waiting is too coarse. */
export class TimedWindow {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  static async open(browser: Browser): Promise<TimedWindow> {
    return new TimedWindow(await browser.newPage({ viewport: { width: 1400, height: 900 } }));
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true }).first();
  }

  /** Milliseconds from the user's first event in `act` to the frame that shows the sign. */
  async time(act: () => Promise<unknown>, sign: Sign): Promise<number> {
    await this.page.evaluate(`{
      const text = (selector) => document.querySelector(selector)?.textContent.replace(/\\s+/g, ' ') ?? '';
      const before = {};
      const changed = (selector) => {
        const now = [...document.querySelectorAll(selector)].map((each) => each.ariaLabel + each.textContent).join();
        return now !== (before[selector] ??= now);
      };
      // A first look, for \`changed\` to compare with.
      ${sign};
      let began = 0;
      for (const type of ['click', 'keydown', 'input', 'hashchange']) {
        addEventListener(type, (event) => (began ||= event.timeStamp), { capture: true, once: true });
      }
      window.timing = (async () => {
        const armed = performance.now();
        do {
          const waited = performance.now() - armed;
          if (waited > ${PATIENCE_MS}) throw new Error(${JSON.stringify(`The page never showed: ${sign}`)});
          // Looking at every frame would slow a long job down.
          await new Promise(waited < 2000 ? requestAnimationFrame : (end) => setTimeout(end, 50));
        } while (!(${sign}));
        await new Promise((end) => setTimeout(end));
        return performance.now() - (began || armed);
      })();
      undefined;
    }`);
    await act();
    return this.page.evaluate('timing');
  }

  /** `place` is what follows the # in the address. */
  go(place: string, sign: Sign): Promise<number> {
    return this.time(() => this.page.evaluate(`location.hash = ${JSON.stringify(place)}`), sign);
  }

  click(name: string | RegExp, sign: Sign): Promise<number> {
    return this.time(() => this.button(name).click(), sign);
  }

  press(key: string, sign: Sign): Promise<number> {
    return this.time(() => this.page.keyboard.press(key), sign);
  }
}

export async function medianOf(count: number, measure: () => Promise<number>): Promise<number> {
  const values = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
