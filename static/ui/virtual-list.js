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
  #isDrawing = false;
  /** Presses of Tab that wait for rows to be fetched. Those with Shift count backwards. */
  #waitingTabs = 0;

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
    scroller.addEventListener("keydown", (event) => this.#holdTab(event));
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
    this.#waitingTabs = 0;
    this.#drawn.clear();
    fill(this.#list);
    this.#track.classList.toggle("virtual", this.#isVirtual);
    const height = Math.min(count * TYPICAL_ROW_PX, TALLEST_PX);
    this.#track.style.height = this.#isVirtual ? `${height}px` : "";
    this.renew(firstPage);
  }

  /**
   * The same rows have new content. Each stays until that is here, and so does the focus.
   * @param {Row[]} firstPage
   */
  renew(firstPage) {
    this.#pages = new Map([[0, firstPage]]);
    if (this.#isVirtual) this.refresh();
    else this.#drawRange(0, this.#count);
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
    this.#moveByWaitingTabs();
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
      const page = /** @type {Row[]} */ (this.#pages.get(Math.floor(index / this.#pageSize)));
      const row = page[index % this.#pageSize];
      const old = this.#drawn.get(index);
      if (old?.row === row) continue;
      const shown = this.#draw(row);
      Object.assign(shown, { ariaPosInSet: index + 1, ariaSetSize: this.#count });
      this.#list.insertBefore(shown, this.#drawn.get(index + 1)?.shown ?? null);
      this.#drawn.set(index, { shown, row });
      if (!old) continue;
      const focused = focusedAmong(controlsIn(old.shown));
      old.shown.remove();
      this.#isDrawing = true; // the focus has not moved, so the list must not scroll
      controlsIn(shown)[focused]?.focus({ preventScroll: true });
      this.#isDrawing = false;
    }
  }

  /**
   * The browser's own scroll to a focused row assumes true heights.
   * @param {EventTarget | null} target
   */
  #followFocus(target) {
    if (this.#isDrawing || !(target instanceof Element)) return;
    if (this.#isVirtual && target.matches(":focus-visible")) this.#scrollToFocus();
  }

  #scrollToFocus() {
    const index = focusedRow();
    if (index >= 0) this.#scroller.scrollTop = (index / (this.#count - 1)) * this.#scrollRange;
    this.refresh();
  }

  /**
   * The keys can outrun the fetching of rows, and the browser would then leave the list.
   * @param {KeyboardEvent} event
   */
  #holdTab(event) {
    if (event.key !== "Tab" || event.ctrlKey || event.altKey || event.metaKey) return;
    const step = event.shiftKey ? -1 : 1;
    if (!this.#waitingTabs && (this.#controlAt(step) || !this.#hasRowAt(step))) return;
    event.preventDefault();
    this.#waitingTabs += step;
    this.#scrollToFocus();
    this.#moveByWaitingTabs();
  }

  #moveByWaitingTabs() {
    while (this.#waitingTabs) {
      const step = Math.sign(this.#waitingTabs);
      const next = this.#controlAt(step);
      if (!next && this.#hasRowAt(step)) return;
      this.#waitingTabs = next ? this.#waitingTabs - step : 0;
      next?.focus({ preventScroll: true });
    }
  }

  /** The drawn control after or before the focus. @param {number} step */
  #controlAt(step) {
    const controls = controlsIn(this.#list);
    const focused = focusedAmong(controls);
    return focused < 0 ? undefined : controls[focused + step];
  }

  /** Whether the list goes on after or before the focused row. @param {number} step */
  #hasRowAt(step) {
    const index = focusedRow() + step;
    return this.#list.contains(document.activeElement) && index >= 0 && index < this.#count;
  }
}

/** @param {Element} parent @returns {HTMLElement[]} */
function controlsIn(parent) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("input, button")]);
}

/** @param {Element[]} controls */
function focusedAmong(controls) {
  return controls.findIndex((each) => each === document.activeElement);
}

function focusedRow() {
  return Number(document.activeElement?.closest("li")?.ariaPosInSet) - 1;
}
