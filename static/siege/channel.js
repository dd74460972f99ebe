// The chosen channel. The chat tab and the line under the map both speak in it, and it outlasts a reload.
import { openTab } from "./drawer.js";

const byId = (id) => document.getElementById(id);
const [form, addressee, message, label] = ["chat-form", "addressee", "message", "line-channel"].map(byId);
const key = `siege-channel:${location.pathname}:${byId("game").dataset.me}`;

function show() {
  const radio = form.querySelector("[name=verb]:checked");
  const isPrivate = radio.value === "/msg";
  addressee.hidden = addressee.disabled = !isPrivate;
  byId("console").elements.channel.value = radio.value;
  byId("console").elements.addressee.value = addressee.value;
  label.textContent = isPrivate && addressee.value.trim() ? `→ ${addressee.value}` : radio.parentElement.textContent.trim();
  label.className = radio.parentElement.id;
}

const [channel, to] = JSON.parse(localStorage.getItem(key) ?? '["/g", ""]');
form.elements.verb.value = channel;
addressee.value = to;
show();

form.addEventListener("input", ({ target }) => {
  if (target === message) return;
  show();
  localStorage.setItem(key, JSON.stringify([form.elements.verb.value, addressee.value]));
});
label.addEventListener("click", () => {
  openTab("tab-chat");
  byId("channels").scrollIntoView({ block: "nearest" });
});

// The field empties at once, so that the next line can be typed, and a refused line comes back.
form.addEventListener("pressed", () => (message.value = ""));
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) message.value ||= [detail.requestConfig.parameters.word].flat().at(-1);
});
