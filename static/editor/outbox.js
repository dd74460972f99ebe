// Sends changes one at a time, in the order they were made, and redraws only once none is left on its way.
// So an answer can never show the card as it was before something that the host has already done.

const RETRY_MS = 1000;
const editor = document.getElementById("editor");
const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
const waiting = [];
let stale = false;
let held = false;
let retrying = false;
let running = null;

const tell = (name, detail) => editor.dispatchEvent(new CustomEvent(name, { detail }));

export const unsent = () => waiting.length;
export const isRetrying = () => retrying;
export const settled = () => running ?? Promise.resolve();

// Resolves with nothing once the change is stored, or with the reason why it was refused.
export function send(change) {
  return new Promise((resolve) => {
    waiting.push({ change, resolve });
    tell("editor:sending");
    redraw();
  });
}

export function redraw() {
  stale = true;
  running ??= run().finally(() => (running = null));
}

// A row that is being dragged must not be redrawn under the pointer.
export function holdRedraws(hold) {
  held = hold;
  if (!hold) redraw();
}

async function run() {
  while (waiting.length || (stale && !held)) {
    if (waiting.length) await deliver(waiting[0]);
    else await fetchSteps();
  }
}

async function deliver({ change, resolve }) {
  let refusal = await post(change);
  if (refusal?.code === "confirm_first") {
    refusal = (await ask(refusal.message)) ? await post({ ...change, confirmed: true }) : null;
  }
  waiting.shift();
  stale = true;
  resolve(refusal?.message);
}

async function post(change) {
  const { code, text } = await request(editor.dataset.changes, { method: "POST", body: JSON.stringify(change), keepalive: true });
  return code ? { code, message: text } : null;
}

async function fetchSteps() {
  stale = false;
  const { code, text } = await request(editor.dataset.steps, { method: "GET" });
  if (code === "not_found" || code === "unauthorized") location.reload();
  else if (waiting.length || held) stale = true;
  else if (!code) tell("editor:steps", text);
}

// Outlasts a restart of the server, a dropped network and a full disk.
async function request(url, options) {
  for (;;) {
    try {
      const response = await fetch(url, { ...options, headers });
      const [code, text] = [response.headers.get("X-Refused"), await response.text()];
      if (response.ok || (code && code !== "storage_failed")) {
        retrying = false;
        return { code, text };
      }
      tell("editor:trouble", code && text);
    } catch {
      // The page's banner already says that the server is lost.
    }
    retrying = true;
    tell("editor:sending");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function ask(question) {
  const dialog = document.getElementById("confirm");
  document.getElementById("confirm-question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
