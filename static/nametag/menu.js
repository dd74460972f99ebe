// Enter in the name field makes a room only when there is none to join.
document.querySelector(".name-field").addEventListener("keydown", (event) => {
  const join = document.querySelector("#rooms .primary") ?? document.querySelector("#rooms button");
  if (event.key !== "Enter" || !join) return;
  event.preventDefault();
  document.getElementById("which-room").hidden = false;
  join.focus();
  join.scrollIntoView({ block: "center" });
});
