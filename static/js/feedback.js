// Refusals, confirmations and copy buttons.
(() => {
  const DOUBLE_PRESS_MS = 500;
  const toast = document.getElementById("toast");
  const dialog = document.getElementById("confirm");
  let toastTimer;
  let lastPress = { at: -Infinity, dialog: null };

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
  document.addEventListener("htmx:responseError", ({ detail }) => {
    const ours = detail.xhr.getResponseHeader("X-Refused");
    showProblem(detail.elt, ours ? detail.xhr.responseText : toast.dataset.unreachable);
  });
  // A response can say {"toast": "..."} in its HX-Trigger header.
  document.addEventListener("toast", ({ detail }) => showToast(detail.value, detail.bad));

  document.addEventListener("htmx:confirm", (event) => {
    const { question, issueRequest } = event.detail;
    if (!question) return;
    event.preventDefault();
    document.getElementById("confirm-question").textContent = question;
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue === "yes" && issueRequest(true);
    dialog.showModal();
  });

  // The second half of a double click would land on whatever the first half put in the button's place:
  // another button, a dialog that it opened, or the page under a dialog that it closed.
  document.addEventListener("click", (event) => {
    if (!event.detail) return; // By a key, or by a script.
    const press = { at: event.timeStamp, dialog: event.target.closest("dialog") };
    const isSecond = event.detail > 1 && press.at - lastPress.at < DOUBLE_PRESS_MS;
    if (isSecond && (press.dialog !== lastPress.dialog || event.target.closest("[data-once]"))) {
      event.stopPropagation();
      event.preventDefault();
      press.dialog = lastPress.dialog;
    }
    lastPress = press;
  }, true);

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
