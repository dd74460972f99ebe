// The owner's own picture behind the sample. It is only an aid to placing, so it stays in this browser.
const KEY = "portrait-backdrop";
const [WIDTH, HEIGHT] = [540, 960];
const [backdrop, chooser, unreadable, back] = ["backdrop", "own-picture", "unreadable", "sample-stage"].map((id) => document.getElementById(id));
const sampleStage = backdrop.src;

function draw() {
  backdrop.src = localStorage.getItem(KEY) ?? sampleStage;
  back.hidden = localStorage.getItem(KEY) === null;
}

function cropped(picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const scale = Math.max(WIDTH / picture.width, HEIGHT / picture.height);
  const [wide, tall] = [picture.width * scale, picture.height * scale];
  canvas.getContext("2d").drawImage(picture, (WIDTH - wide) / 2, (HEIGHT - tall) / 2, wide, tall);
  return canvas.toDataURL("image/jpeg");
}

chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  if (!file) return;
  const picture = await createImageBitmap(file).catch(() => null);
  chooser.value = "";
  unreadable.hidden = picture !== null;
  if (picture) localStorage.setItem(KEY, cropped(picture));
  draw();
});
back.addEventListener("click", () => {
  localStorage.removeItem(KEY);
  draw();
});
draw();
