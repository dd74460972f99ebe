// The tabs beside the map, and the chat within them.

const LINES_KEPT = 200;
const tabs = [...document.querySelectorAll('[role="tab"]')];
const chatTab = document.getElementById("tab-chat");
const lines = document.getElementById("chat-lines");
let lastLine = null;
let readingBack = false;

export function openTab(id) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab.id === id);
    tab.tabIndex = tab.id === id ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab.id !== id;
  }
  sessionStorage.setItem("siege-tab", id);
  if (id === chatTab.id) {
    chatTab.classList.remove("has-news");
    lines.scrollTop = lines.scrollHeight;
  }
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => openTab(tab.id));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs.at((index + step) % tabs.length);
    openTab(next.id);
    next.focus();
  });
});
openTab(sessionStorage.getItem("siege-tab") ?? (document.getElementById("coach") ? "tab-war" : "tab-me"));

lines.addEventListener("scroll", () => (readingBack = lines.scrollHeight - lines.scrollTop > lines.clientHeight + 40));
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (!detail.message.includes('id="chat-inbox"')) return;
  const inbox = document.getElementById("chat-inbox");
  if ("fromTheStart" in inbox.dataset) lines.replaceChildren();
  lines.append(...inbox.children);
  const newest = lines.lastElementChild?.dataset.line ?? "";
  if (lastLine !== null && newest !== lastLine && chatTab.tabIndex < 0) chatTab.classList.add("has-news");
  lastLine = newest;
  while (lines.children.length > LINES_KEPT) lines.firstElementChild.remove();
  if (!readingBack) lines.scrollTop = lines.scrollHeight;
});
