// The 640x720 overlay: the card, and nothing else.
import { adoptCard, receiveCard } from "./card.js";
import { openStage, stage } from "./stage.js";

openStage((message) => receiveCard(stage, message));
adoptCard();
stage.classList.add("settled");
