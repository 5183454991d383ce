type Parameters = Record<string, string | number | undefined>;

/** The address of a view, such as `#trees?corpus=2&layer=5`. */
export function linkTo(view: string, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([key, value]) => [key, `${value}`])).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/** Where the user is. It lives in the address, so Back and a reload keep the place. */
class Route {
  address = $state(location.hash);
  view = $derived(this.address.slice(1).split('?')[0]);
  #query = $derived(new URLSearchParams(this.address.split('?')[1]));

  constructor() {
    addEventListener('hashchange', () => (this.address = location.hash));
  }

  text(key: string): string | undefined {
    return this.#query.get(key) ?? undefined;
  }

  number(key: string): number | undefined {
    const value = Number(this.text(key));
    return Number.isFinite(value) ? value : undefined;
  }

  go(view: string, parameters?: Parameters): void {
    this.address = location.hash = linkTo(view, parameters);
  }

  /** Changes some parameters of this view, without a step in the history. */
  update(change: Parameters): void {
    this.address = linkTo(this.view, { ...Object.fromEntries(this.#query), ...change });
    history.replaceState(null, '', this.address);
  }
}

export const route = new Route();
