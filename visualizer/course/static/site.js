// Each still plays its animation on request, and stops on request.

for (const figure of document.querySelectorAll("figure")) {
  const [image, link] = [figure.querySelector("img"), figure.querySelector("a.play")];
  if (!image || !(link instanceof HTMLAnchorElement)) continue;
  const still = image.src;
  const button = Object.assign(document.createElement("button"), { className: "play", textContent: "Play" });
  button.onclick = () => {
    const starting = image.src === still;
    image.src = starting ? link.href : still;
    button.textContent = starting ? "Stop" : "Play";
  };
  link.replaceWith(button);
  addEventListener("beforeprint", () => {
    if (image.src !== still) button.click();
  });
}
