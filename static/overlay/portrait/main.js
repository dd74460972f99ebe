// Keeps the portrait overlay in step with the server: the card as on the small overlay, and around it the layers.
import { drawSoon } from "../beat.js";
import { adoptCard, receiveCard } from "../card.js";
import { openStage, replaceBrokenPictures, stage } from "../stage.js";
import { fitChangedText, refitAllText } from "../text.js";
import { layers } from "./layers.js";

const boxOf = (name) => document.getElementById(`layer-${name}`);
const heard = new Set();
const undrawnViews = new Map();

const HANDLERS = {
  look({ look, art }) {
    document.getElementById("look").className = `show style-${look.style} frame-${look.frame}${look.motion ? " motion" : ""}`;
    document.getElementById("art").innerHTML = art;
    refitAllText(stage);
  },
  boxes({ boxes }) {
    for (const { name, size, place } of boxes) {
      const box = boxOf(name);
      box.classList.toggle("off", !place.on);
      box.style.cssText = `width: ${size[0]}px; height: ${size[1]}px; transform: translate(${place.x}px, ${place.y}px) scale(${place.scale})`;
    }
    refitAllText(stage);
    stage.classList.add("settled");
  },
  view({ layer, html }) {
    undrawnViews.set(layer, html);
    if (layers.has(layer)) drawViews(); // Its script is about to look at it.
    else drawSoon(drawViews);
  },
  data({ layer, data, now }) {
    const isFirst = !heard.has(layer);
    heard.add(layer);
    layers.get(layer)?.receive(boxOf(layer), data, { now, isFirst });
    fitChangedText();
  },
};

function drawViews() {
  for (const [layer, html] of undrawnViews) {
    undrawnViews.delete(layer);
    Idiomorph.morph(boxOf(layer), html, { morphStyle: "innerHTML" });
    refitAllText(boxOf(layer));
    replaceBrokenPictures(boxOf(layer));
  }
}

function receive(message) {
  if (message.type) HANDLERS[message.type](message);
  else receiveCard(boxOf("card"), message);
}

adoptCard();
openStage(receive, () => heard.clear());
