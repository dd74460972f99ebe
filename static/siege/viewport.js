// Pans and zooms the map by drag, pinch, wheel and button, and tells a tap from a drag.

export const SIZE = 48;
const LARGEST_CELL = 96;
const SHORE = 2; // cells of sea kept in view
const TAP_SLOP = 8;

export class Viewport {
  #pointers = new Map();
  #travelled = 0;
  #x = SIZE / 2; // the point of the map at the centre of the frame, in cells
  #y = SIZE / 2;

  constructor(frame, board, { onTap, onDrag }) {
    Object.assign(this, { frame, board, onTap, onDrag });
    this.cellSize = this.usualSize = frame.clientWidth < 600 ? 32 : 44;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  centreOn([x, y], glide = true) {
    [this.#x, this.#y] = [x + 0.5, y + 0.5];
    this.#draw(glide);
  }

  keepInView([x, y]) {
    const reach = (pixels) => (pixels / this.cellSize) * 0.28;
    const across = Math.abs(x + 0.5 - this.#x) > reach(this.frame.clientWidth);
    if (across || Math.abs(y + 0.5 - this.#y) > reach(this.frame.clientHeight)) this.centreOn([x, y]);
  }

  zoomIn() {
    this.zoom(Math.max(1, this.usualSize / this.cellSize));
  }

  // `anchor`, in pixels from the frame's centre, stays where it is.
  zoom(factor, anchor = [0, 0]) {
    const { clientWidth, clientHeight } = this.frame;
    const smallest = Math.min(clientWidth, clientHeight) / (SIZE + 2 * SHORE);
    const size = Math.min(LARGEST_CELL, Math.max(smallest, this.cellSize * factor));
    this.#x += anchor[0] / this.cellSize - anchor[0] / size;
    this.#y += anchor[1] / this.cellSize - anchor[1] / size;
    this.cellSize = size;
    this.#draw();
  }

  #draw(glide = false) {
    const { clientWidth, clientHeight } = this.frame;
    const held = (centre, pixels) => {
      const edge = Math.min(SIZE / 2, pixels / this.cellSize / 2 - SHORE);
      return Math.min(SIZE - edge, Math.max(edge, centre));
    };
    [this.#x, this.#y] = [held(this.#x, clientWidth), held(this.#y, clientHeight)];
    const left = Math.round(clientWidth / 2 - this.#x * this.cellSize);
    const top = Math.round(clientHeight / 2 - this.#y * this.cellSize);
    this.board.classList.toggle("is-gliding", glide);
    this.board.classList.toggle("is-distant", this.cellSize < 22);
    this.board.style.setProperty("--cell", `${this.cellSize}px`);
    this.board.style.transform = `translate(${left}px, ${top}px)`;
  }

  #fromCentre({ clientX, clientY }) {
    const box = this.frame.getBoundingClientRect();
    return [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  }

  #press(event) {
    if (event.button !== 0) return;
    this.#travelled = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, this.#fromCentre(event));
    this.pressed = event.target;
    this.frame.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#fromCentre(event);
    this.#pointers.set(event.pointerId, to);
    this.#travelled += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (this.#travelled < TAP_SLOP) return;

    this.#x -= (to[0] - from[0]) / this.cellSize / this.#pointers.size;
    this.#y -= (to[1] - from[1]) / this.cellSize / this.#pointers.size;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (point) => Math.max(1, Math.hypot(point[0] - other[0], point[1] - other[1]));
    if (other) this.zoom(apart(to) / apart(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    else this.#draw();
    this.onDrag();
  }

  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#travelled >= TAP_SLOP) return;
    const box = this.board.getBoundingClientRect(); // where it is now, even in mid-glide
    const cell = [event.clientX - box.left, event.clientY - box.top].map((px) => Math.floor(px / this.cellSize));
    if (cell.every((axis) => axis >= 0 && axis < SIZE)) this.onTap(cell, this.pressed);
  }

  #wheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 500), this.#fromCentre(event));
  }
}
