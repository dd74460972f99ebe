// Printing, and the scheme's form: a spare row for one more tier, and a host's way back to the studio's scheme.
(() => {
  document.querySelector("[data-print]")?.addEventListener("click", () => print());

  const form = document.getElementById("scheme");
  if (!form) return;
  const tiers = document.getElementById("tiers");

  function update() {
    const isHosts = form.elements.host.value !== "";
    document.getElementById("follows").hidden = !isHosts;
    document.getElementById("terms").hidden = isHosts && form.elements.follows_studio.checked;
    const last = tiers.lastElementChild;
    if ([...last.children].some((field) => field.value) && tiers.children.length <= tiers.dataset.most) {
      const spare = last.cloneNode(true);
      for (const field of spare.children) field.value = "";
      tiers.append(spare);
    }
  }

  form.addEventListener("input", update);
  update();
})();
