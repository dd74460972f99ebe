// Redraws the editor's steps without disturbing the host, and says whether all is saved.
import { commitAll, isProtected, refusedControl, toast, unsavedControls, waitsForEnter } from "./fields.js";
import { isTypingHost } from "./hosts.js";
import { isRetrying, redraw, send, settled, unsent } from "./outbox.js";
import "./picker.js";
import "./rows.js";
import "./undo.js";

const editor = document.getElementById("editor");
const saveState = document.getElementById("save-state");

function showSaveState() {
  let state = "saved";
  if (unsent() && isRetrying()) state = "retrying";
  else if (refusedControl()) state = "refused";
  else if (unsent()) state = "saving";
  else if (unsavedControls().length) state = unsavedControls().some(waitsForEnter) ? "typing" : "saving";
  if (saveState.dataset.state === state) return;
  saveState.dataset.state = state;
  saveState.textContent = saveState.dataset[state];
}

const BY_TYPING = ["value", "data-clipped", "aria-expanded", "aria-activedescendant"];

function showSteps(html) {
  const focused = document.activeElement;
  const rowBefore = focused.closest(".slot-row")?.previousElementSibling;
  const top = focused.getBoundingClientRect().top;
  editor.redrawing = true; // Moving a row can blur its field, which is not the host leaving it.
  Idiomorph.morph(editor, html, {
    ignoreActiveValue: false,
    callbacks: {
      beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
      beforeAttributeUpdated: (name, element) => !(BY_TYPING.includes(name) && (isProtected(element) || isTypingHost(element))),
    },
  });
  if (document.activeElement === document.body && focused !== document.body) {
    const heir = focused.isConnected ? focused : (rowBefore?.querySelector(".handle") ?? document.getElementById("add-slot"));
    heir.focus({ preventScroll: true });
  }
  editor.redrawing = false;
  // What the host is using stays under the pointer, so that Add Slot can be pressed again and again.
  if (focused.closest("#steps") && top > 0 && top < innerHeight) scrollBy(0, focused.getBoundingClientRect().top - top);
  showSaveState();
  editor.dispatchEvent(new CustomEvent("editor:redrawn"));
}

// Waits for all that was typed. If some of it is refused, the host is taken to that field.
async function allStored() {
  commitAll();
  await settled();
  const refused = refusedControl();
  (refused?.querySelector("input") ?? refused)?.focus();
  return !refused;
}

async function keep(button) {
  if (!(await allStored())) return;
  const refusal = await send({ type: "keep" });
  toast(refusal ?? button.dataset.done, Boolean(refusal));
}

editor.addEventListener("editor:steps", ({ detail }) => showSteps(detail));
editor.addEventListener("editor:sending", showSaveState);
editor.addEventListener("editor:trouble", ({ detail }) => detail && toast(detail, true));
editor.addEventListener("click", ({ target }) => target.closest("#keep") && keep(target.closest("#keep")));
document.addEventListener("htmx:wsAfterMessage", redraw);

document.getElementById("bright").addEventListener("change", ({ target }) => {
  document.getElementById("preview").classList.toggle("bright", target.checked);
});

// A link waits for what is still on its way.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey) return;
  commitAll();
  if (!unsent() || isRetrying()) return;
  event.preventDefault();
  if (await allStored()) location.assign(link.href);
});

// One last change outlives the page by itself. More than that needs the browser's own warning.
addEventListener("beforeunload", (event) => {
  commitAll();
  if (unsent() > 1 || (unsent() && isRetrying())) event.preventDefault();
});
addEventListener("pagehide", commitAll);
document.getElementById("workbench").inert = false;
redraw();
