// Draws the players. The server sends only the numbers of those who changed, so a step costs a few bytes.

const FULL_HEALTH = 20;
const SIZES = [1, 0.7, 0.52, 0.42]; // by how many stand abreast in one cell
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Figures {
  #all = new Map();
  #target = "";

  constructor(layer, template, myName) {
    Object.assign(this, { layer, template, myName });
  }

  get(name) {
    return this.#all.get(name);
  }

  names() {
    return [...this.#all.keys()];
  }

  // Without `gone`, `changed` is everyone there is.
  update(changed, gone) {
    for (const name of gone ?? this.names()) {
      this.#all.get(name)?.element.remove();
      this.#all.delete(name);
    }
    for (const [name, cell, health, colour, sides] of changed) {
      const before = this.#all.get(name);
      const element = before?.element ?? this.#create(name);
      const leapt = !before || cell.some((axis, i) => Math.abs(axis - before.cell[i]) > 4);
      if (before && health < before.health) flinch(element, before.health - health);
      this.#all.set(name, { name, cell, health, colour, sides, element, leapt });
    }
    this.#drawAll();
  }

  markTarget(name) {
    if (name === this.#target) return;
    this.#target = name;
    this.#drawAll();
  }

  #drawAll() {
    const mySides = new Map(this.#all.get(this.myName)?.sides);
    const byCell = new Map();
    for (const figure of this.#all.values()) {
      const opposed = figure.sides.filter(([siege, side]) => mySides.has(siege) && mySides.get(siege) !== side);
      figure.feuds = figure.health > 0 ? opposed.map(([siege]) => siege) : [];
      const key = String([figure.cell, figure.health > 0]); // the fallen lie under the living
      if (!byCell.has(key)) byCell.set(key, []);
      byCell.get(key).push(figure);
    }
    for (const company of byCell.values()) {
      const [x, y] = company[0].cell;
      const crowded = company.length > 1 || byCell.has(String([x, y + 1, true])); // a name hangs into the cell below
      company.forEach((figure, place) => this.#draw(figure, place, company.length, crowded));
    }
  }

  #draw(figure, place, company, crowded) {
    const { name, cell, health, colour, sides, element } = figure;
    const states = {
      "is-me": name === this.myName,
      "is-enemy": figure.feuds.length > 0,
      "is-target": name === this.#target,
      "is-dead": health === 0,
      "is-hurt": health < FULL_HEALTH,
      "is-crowded": crowded,
      "has-leapt": figure.leapt,
    };
    const classes = ["figure", `nation-${colour ?? "none"}`, ...Object.keys(states).filter((state) => states[state])];
    if (sides.length) classes.push("is-soldier", `side-${sides[0][1]}`);
    const looks = String([classes, place, company]);
    if (figure.looks === looks) return;
    figure.looks = looks;
    figure.leapt = false;

    // Those who share a cell stand in a small square within it.
    const abreast = Math.min(SIZES.length, Math.ceil(Math.sqrt(company)));
    const rows = Math.min(abreast, Math.ceil(company / abreast));
    const x = cell[0] + ((place % abreast) - (abreast - 1) / 2) / abreast;
    const y = cell[1] + ((Math.floor(place / abreast) % abreast) - (rows - 1) / 2) / abreast;
    element.className = classes.join(" ");
    Object.assign(element.dataset, { cell, health });
    element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
    element.style.setProperty("--size", SIZES[abreast - 1]);
    element.style.setProperty("--health", health / FULL_HEALTH);
  }

  #create(name) {
    const element = this.template.content.firstElementChild.cloneNode(true);
    element.dataset.name = name;
    element.querySelector(".figure-name").textContent = name;
    element.querySelector(".figure-initial").textContent = [...name][0].toUpperCase();
    this.layer.append(element);
    return element;
  }
}

function flinch(element, damage) {
  if (stillness.matches) return;
  const [body, number] = [".figure-body", ".figure-damage"].map((part) => element.querySelector(part));
  element.animate({ zIndex: [5, 5] }, 850); // or a neighbour would hide the number
  number.textContent = `−${damage}`;
  number.animate({ opacity: [1, 1, 0], transform: ["translateY(-150%)", "translateY(-260%)"] }, { duration: 850, easing: "ease-out" });
  body.animate({ opacity: [1, 0.35, 1], transform: ["none", "rotate(-18deg) scale(0.88)", "none"] }, 280);
}
