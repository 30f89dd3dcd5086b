// Keeps in `canvas.words` each text now on a canvas, with the box of its ink in canvas pixels.
{
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = pen;

  pen.clearRect = function (...box) {
    this.canvas.words = [];
    clearRect.apply(this, box);
  };

  pen.fillText = function (text, x, y, ...rest) {
    const ink = this.measureText(text);
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner));
    const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    (this.canvas.words ??= []).push([text, ...box]);
    fillText.call(this, text, x, y, ...rest);
  };
}
