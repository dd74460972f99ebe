// Refusals, toasts and copy buttons.
(() => {
  const toast = document.getElementById("toast");
  let toastTimer;

  function showToast(text, bad) {
    toast.textContent = text;
    toast.className = bad ? "bad" : "";
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.hidden = true), bad ? 7000 : 2000);
  }

  const problemNear = (element) => element.closest("form, [data-problems]")?.querySelector(".problem");

  function showProblem(element, text) {
    const problem = element.isConnected && !element.closest("dialog:not([open])") && problemNear(element);
    if (!problem) return showToast(text, true);
    problem.textContent = text;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const problem = problemNear(detail.elt);
    if (problem) problem.hidden = true;
  });
  document.addEventListener("htmx:sendError", ({ detail }) => showProblem(detail.elt, toast.dataset.unreachable));
  // A toast, since the next queued request would hide a problem at once.
  document.addEventListener("htmx:timeout", () => showToast(toast.dataset.unanswered, true));
  document.addEventListener("htmx:responseError", ({ detail }) => {
    const ours = detail.xhr.getResponseHeader("X-Refused");
    showProblem(detail.elt, ours ? detail.xhr.responseText : toast.dataset.unreachable);
  });
  // A response can say {"toast": "..."} in its HX-Trigger header.
  document.addEventListener("toast", ({ detail }) => showToast(detail.value, detail.bad));

  // The clipboard API is missing on plain HTTP from another device.
  function copyBySelecting(text) {
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    const text = document.getElementById(button.dataset.copy).value;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      copyBySelecting(text);
    }
    showToast(toast.dataset.copied, false);
  });
})();
