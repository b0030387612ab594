// A scrolling list of any length whose rows have any height. Only rows near the view exist.
//
// The scroll position, from 0 to 1, picks the row at that fraction of the list and puts it at that
// fraction of the view. So the first and last rows meet the edges without any height being known.
import { element, fill } from "./dom.js";

const TYPICAL_ROW_PX = 40;
const TALLEST_PX = 8_000_000; // browsers cap an element's height not far above this
const ROWS_AROUND = 40;

/** @template Row */
export class VirtualList {
  #scroller;
  #list;
  #track;
  #draw;
  #pageSize;
  #count = 0;
  #fetch;
  /** @type {Map<number, Row[]>} */
  #pages = new Map();
  /** @type {Map<number, { shown: HTMLElement, row: Row }>} */
  #drawn = new Map();
  #fetching = false;

  /**
   * @param {HTMLElement} scroller
   * @param {number} pageSize
   * @param {(row: Row) => HTMLElement} draw
   * @param {(start: number, stop: number) => Promise<Row[] | undefined>} fetch
   */
  constructor(scroller, pageSize, draw, fetch) {
    this.#scroller = scroller;
    this.#pageSize = pageSize;
    this.#draw = draw;
    this.#fetch = fetch;
    this.#list = element("ul");
    this.#track = element("div", { className: "track" }, this.#list);
    fill(scroller, this.#track);
    scroller.addEventListener("scroll", () => this.refresh());
    scroller.addEventListener("focusin", ({ target }) => this.#followFocus(target));
    new ResizeObserver(() => this.refresh()).observe(scroller);
  }

  /**
   * @param {string} label
   * @param {number} count
   * @param {Row[]} firstPage
   */
  reset(label, count, firstPage) {
    this.#list.ariaLabel = label;
    this.#count = count;
    this.#pages = new Map([[0, firstPage]]);
    this.#drawn.clear();
    fill(this.#list);
    this.#track.classList.toggle("virtual", this.#isVirtual);
    const height = Math.min(count * TYPICAL_ROW_PX, TALLEST_PX);
    this.#track.style.height = this.#isVirtual ? `${height}px` : "";
    if (this.#isVirtual) this.refresh();
    else this.#drawRange(0, count);
  }

  refresh() {
    const { scrollTop, clientHeight } = this.#scroller;
    if (!this.#isVirtual || !clientHeight) return;
    const fraction = Math.min(1, Math.max(0, scrollTop / this.#scrollRange));
    const position = fraction * this.#count;
    const anchor = Math.min(Math.floor(position), this.#count - 1);
    const start = Math.max(0, anchor - ROWS_AROUND);
    const stop = Math.min(this.#count, anchor + ROWS_AROUND);

    const needed = [start, stop - 1].map((index) => Math.floor(index / this.#pageSize));
    const missing = needed.find((page) => !this.#pages.has(page));
    if (missing !== undefined) return void this.#load(missing, needed);
    this.#drawRange(start, stop);
    const row = /** @type {HTMLElement} */ (this.#drawn.get(anchor)?.shown);
    const point = row.offsetTop + (position - anchor) * row.offsetHeight;
    this.#list.style.top = `${Math.round(scrollTop + fraction * clientHeight - point)}px`;
  }

  /** @param {(shown: HTMLElement, row: Row) => void} visit */
  forEachDrawn(visit) {
    for (const { shown, row } of this.#drawn.values()) visit(shown, row);
  }

  get #isVirtual() {
    return this.#count > this.#pageSize;
  }

  get #scrollRange() {
    return this.#track.offsetHeight - this.#scroller.clientHeight;
  }

  /**
   * One request at a time, so a fast scroll builds no queue.
   * @param {number} page
   * @param {number[]} needed
   */
  async #load(page, needed) {
    if (this.#fetching) return;
    this.#fetching = true;
    const pages = this.#pages;
    const rows = await this.#fetch(page * this.#pageSize, (page + 1) * this.#pageSize);
    this.#fetching = false;
    for (const kept of pages.keys()) if (Math.abs(kept - needed[0]) > 5) pages.delete(kept);
    if (rows) pages.set(page, rows);
    if (rows || pages !== this.#pages) this.refresh();
  }

  /**
   * Rows that stay are left in place, so they keep the focus.
   * @param {number} start
   * @param {number} stop
   */
  #drawRange(start, stop) {
    for (const [index, { shown }] of this.#drawn) {
      if (index >= start && index < stop) continue;
      shown.remove();
      this.#drawn.delete(index);
    }
    for (let index = stop - 1; index >= start; index--) {
      if (this.#drawn.has(index)) continue;
      const page = /** @type {Row[]} */ (this.#pages.get(Math.floor(index / this.#pageSize)));
      const row = page[index % this.#pageSize];
      const shown = this.#draw(row);
      Object.assign(shown, { ariaPosInSet: index + 1, ariaSetSize: this.#count });
      this.#list.insertBefore(shown, this.#drawn.get(index + 1)?.shown ?? null);
      this.#drawn.set(index, { shown, row });
    }
  }

  /**
   * The browser's own scroll to a focused row assumes true heights.
   * @param {EventTarget | null} target
   */
  #followFocus(target) {
    if (!this.#isVirtual || !(target instanceof Element) || !target.matches(":focus-visible"))
      return;
    const index = Number(target.closest("li")?.ariaPosInSet) - 1;
    if (index >= 0) this.#scroller.scrollTop = (index / (this.#count - 1)) * this.#scrollRange;
    this.refresh();
  }
}
