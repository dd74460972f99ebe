// Moves and sizes the layers. A layer's form holds its place, and saves it when the hand lets go.
const [WIDTH, HEIGHT] = [1080, 1920];
const SNAP = 12; // So that centring a layer is easy.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const phone = document.getElementById("phone");
const saved = document.getElementById("saved");
const within = (value, most) => Math.round(Math.max(0, Math.min(value, most)));

function arrange(form) {
  const { layer, width, height } = form.dataset;
  const { x, y, percent, on } = form.elements;
  const handle = phone.querySelector(`[data-layer="${layer}"]`);
  const size = () => [(width * percent.value) / 100, (height * percent.value) / 100];
  let isSetAside = "onRequest" in form.dataset;
  const save = () => htmx.trigger(form, "placed");

  function moveTo(left, top) {
    const [wide, tall] = size();
    x.value = within(left, WIDTH - wide);
    y.value = within(top, HEIGHT - tall);
    handle.hidden = !on.checked || isSetAside;
    handle.classList.toggle("on-the-right", x.value > WIDTH / 2);
    form.querySelector("output").value = `${percent.value}%`;
    Object.assign(handle.style, {
      left: `${(100 * x.value) / WIDTH}%`,
      top: `${(100 * y.value) / HEIGHT}%`,
      width: `${(100 * wide) / WIDTH}%`,
      height: `${(100 * tall) / HEIGHT}%`,
      zIndex: Math.round(100 - (100 * wide * tall) / (WIDTH * HEIGHT)), // A large layer must not bury a small one.
    });
    const drawn = phone.querySelector("iframe").contentDocument?.getElementById(`layer-${layer}`);
    drawn?.toggleAttribute("hidden", isSetAside);
    drawn?.style.setProperty("transform", `translate(${x.value}px, ${y.value}px) scale(${percent.value / 100})`);
  }

  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const [left, top, [wide]] = [Number(x.value), Number(y.value), size()];
    const before = [x.value, y.value, percent.value].join();
    const pixels = WIDTH / phone.clientWidth;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      const [across, downwards] = [(clientX - down.clientX) * pixels, (clientY - down.clientY) * pixels];
      const centred = (WIDTH - wide) / 2;
      if (down.target.matches(".corner")) {
        percent.value = Math.round((100 * (wide + across)) / width);
        moveTo(left, top);
      } else {
        moveTo(Math.abs(left + across - centred) < SNAP ? centred : left + across, top + downwards);
      }
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      if ([x.value, y.value, percent.value].join() !== before) save();
    };
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    const [across, downwards] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 40 : 8));
    event.preventDefault();
    moveTo(Number(x.value) + across, Number(y.value) + downwards);
    save();
  });

  // A large layer that is seldom on air would hide the rest, so it is drawn only from when its own row is reached.
  for (const reached of "onRequest" in form.dataset ? ["pointerover", "focusin"] : []) {
    form.closest("ul").addEventListener(reached, ({ target }) => {
      isSetAside = !form.closest("li").contains(target);
      moveTo(x.value, y.value);
    });
  }
  phone.querySelector("iframe").addEventListener("load", () => moveTo(x.value, y.value));
  form.addEventListener("input", () => moveTo(x.value, y.value));
  form.addEventListener("change", save);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("pointerenter", () => handle.classList.add("pointed"));
  form.addEventListener("pointerleave", () => handle.classList.remove("pointed"));
  form.addEventListener("htmx:beforeRequest", () => (saved.textContent = ""));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    saved.textContent = detail.successful ? saved.dataset.saved : saved.dataset.failed;
    saved.classList.toggle("failed", !detail.successful);
  });
  moveTo(x.value, y.value);
}

document.querySelectorAll("form[data-layer]").forEach(arrange);
