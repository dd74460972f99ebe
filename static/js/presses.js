// A press does what it showed, once: whatever the page becomes while a question is open or a request waits its turn.
(() => {
  const DOUBLE_PRESS_MS = 500;
  const SAME_SPOT_PX = 24;
  const ANSWER_WITHIN_MS = 60_000; // Unless `hx-request` says otherwise.
  const ONCE = '[data-once], form[hx-post] button:not([type="button"], [hx-post], [hx-get])';
  const dialog = document.getElementById("confirm");
  const queuedValues = new WeakMap(); // By the event that asked for the request.
  const lastSubmitted = new WeakMap(); // By form.
  let lastClick = { at: -Infinity };

  // Lets `handle` see, change or cancel the request that `issue` starts.
  function intercept(issue, handle) {
    addEventListener("htmx:configRequest", handle, true);
    issue(true);
    removeEventListener("htmx:configRequest", handle, true);
  }

  // HTMX reads a request's values only as it leaves. By then an update may have put someone else in the row.
  function ask({ elt, verb, path, question, issueRequest }) {
    let values;
    intercept(issueRequest, (trial) => {
      trial.preventDefault();
      trial.stopPropagation();
      values = trial.detail.formData;
    });
    if (!values) return;
    document.getElementById("confirm-question").textContent = question;
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue !== "yes") return;
      if (elt.isConnected && elt.closest("[hx-confirm]")?.getAttribute("hx-confirm") === question) {
        intercept(issueRequest, ({ detail }) => (detail.parameters = values));
      } else htmx.ajax(verb, path, { source: document.body, swap: "none", values });
    };
    dialog.showModal();
  }

  // A form that queues its requests sends what it held when it was pressed. It may empty itself on "pressed".
  function keepValues({ elt, triggeringEvent }) {
    if (queuedValues.has(triggeringEvent)) return;
    queuedValues.set(triggeringEvent, htmx.values(elt));
    htmx.trigger(elt, "pressed");
  }

  function isRepeat({ elt, triggeringEvent }) {
    const unanswered = elt.classList.contains("htmx-request");
    if (triggeringEvent.type !== "submit") return unanswered && elt.matches("[data-once]");
    const before = lastSubmitted.get(elt);
    const press = { at: triggeringEvent.timeStamp, values: JSON.stringify(htmx.values(elt)) };
    if (before?.values === press.values && (unanswered || press.at - before.at < DOUBLE_PRESS_MS)) return true;
    lastSubmitted.set(elt, press);
    return false;
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, question, triggeringEvent } = event.detail;
    if (question) {
      event.preventDefault();
      if (!dialog.open) ask(event.detail);
    } else if (verb === "get" || !triggeringEvent) return;
    else if (elt.matches("form[data-queues]")) keepValues(event.detail);
    else if (isRepeat(event.detail)) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (queuedValues.has(detail.triggeringEvent)) Object.assign(detail, { parameters: queuedValues.get(detail.triggeringEvent), errors: [] });
    const uploads = [...detail.formData.values()].some((value) => value instanceof File);
    if (!uploads) detail.timeout ||= ANSWER_WITHIN_MS;
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || lastSubmitted.delete(detail.elt));

  // The second half of a double click would land on whatever the first half put in the button's place:
  // another button, a dialog that it opened, or the page under a dialog that it closed.
  document.addEventListener("click", (event) => {
    if (!event.detail) return; // By a key, or by a script.
    const click = { at: event.timeStamp, x: event.clientX, y: event.clientY, dialog: event.target.closest("dialog") };
    // Not every phone counts taps in `detail`.
    const tappedAgain = event.pointerType === "touch" && Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < SAME_SPOT_PX;
    const isSecond = (event.detail > 1 || tappedAgain) && click.at - lastClick.at < DOUBLE_PRESS_MS;
    if (isSecond && (click.dialog !== lastClick.dialog || event.target.closest(ONCE))) {
      event.stopPropagation();
      event.preventDefault();
      click.dialog = lastClick.dialog;
    }
    lastClick = click;
  }, true);

  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("input, button")) event.preventDefault();
  }, true);
})();
