// The world's clock, and the <time> elements that follow it. The practice world's runs fast and can jump.

const language = document.documentElement.lang;
const locale = language === "en" ? "en-GB" : language;
const relative = new Intl.RelativeTimeFormat(locale);
const hourAndMinute = { hour: "2-digit", minute: "2-digit" };
const STYLES = {
  time: hourAndMinute,
  "day-time": { weekday: "long", ...hourAndMinute },
  "date-time": { weekday: "short", day: "numeric", month: "short", ...hourAndMinute },
  date: { dateStyle: "long" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const amounts = UNITS.map(([unit]) => new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }));
const formats = new Map();

let told = { now: Number(document.querySelector("[data-world-now]").dataset.worldNow), speed: 1, at: performance.now() };
const now = () => told.now + (performance.now() - told.at) * told.speed;
const secondsTo = (moment) => Math.max(0, Math.ceil((Number(moment) - now()) / 1000));
const two = (number) => String(number).padStart(2, "0");

function wording({ in: awaited, left, at, style, zone }) {
  if (left) return `${two(Math.floor(secondsTo(left) / 60))}:${two(secondsTo(left) % 60)}`;
  if (awaited) {
    // Two units: "in 3 days", said of 67 hours, would have a player come a day late.
    const seconds = secondsTo(awaited);
    const place = UNITS.findIndex(([, length]) => Math.max(1, seconds) >= length);
    const [[unit, length], [, smaller] = [, 1]] = UNITS.slice(place);
    const rest = Math.floor((seconds % length) / smaller);
    return relative.format(Math.floor(seconds / length), unit) + (rest ? ` ${amounts[place + 1].format(rest)}` : "");
  }
  if (style === "recent") style = new Date(Number(at)).toDateString() === new Date(now()).toDateString() ? "time" : "date-time";
  const key = `${style} ${zone}`;
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { ...STYLES[style], timeZone: zone }));
  return formats.get(key).format(at === "now" ? now() : Number(at));
}

function tick() {
  for (const element of document.querySelectorAll('time:empty, time[data-in], time[data-left], time[data-at="now"]')) {
    const text = wording(element.dataset);
    if (element.textContent !== text) element.textContent = text;
  }
}

// Socket messages are HTML for HTMX to swap in, or JSON, which is announced as a "siege:data" event.
document.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!event.detail.message.startsWith("{")) return;
  event.preventDefault();
  const data = JSON.parse(event.detail.message);
  if ("now" in data) told = { ...data, at: performance.now() };
  document.dispatchEvent(new CustomEvent("siege:data", { detail: data }));
});

document.addEventListener("htmx:wsAfterMessage", tick);
document.addEventListener("htmx:afterSwap", tick);
setInterval(tick, 250);
tick();
