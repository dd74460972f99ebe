// Announces each turn of a siege over the map: a declaration, a session, the banner, the result.

const herald = document.getElementById("herald");
const cards = () => [...document.querySelectorAll("#scores [data-headline]")];
const read = () => new Map(cards().map(({ dataset }) => [dataset.siege, dataset.headline]));
let told = read();

document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (!detail.message.includes('id="scores"')) return;
  const before = told;
  told = read();
  // Sieges share their session times, so of several turns at once only the first is told: the player's own.
  const [, news] = [...told].find(([siege, headline]) => before.get(siege) !== headline) ?? [];
  if (news) herald.replaceChildren(Object.assign(document.createElement("strong"), { textContent: news }));
});
