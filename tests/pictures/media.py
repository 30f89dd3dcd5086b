"""From each kind of output to a Picture."""

import io
import re
from base64 import b64decode, b64encode
from itertools import groupby, product
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from scipy.ndimage import maximum_filter1d

from pictures import look
from pictures.reading import Picture, Word

WIDTH = 960  # of the default animation
LIGATURE = re.compile("f[fil]")  # matplotlib joins these letters, and a PDF does not
RECORD_TEXT = Path(__file__).with_name("record-text.js")


def pdf_page(path, width, index=0):
    """A page as an image of this width, and its words."""
    with pypdfium2.PdfDocument(path) as document:
        page = document[index % len(document)]
        scale, height, text = width / page.get_width(), page.get_height(), page.get_textpage()

        def piece(n):
            return bytes(pypdfium2.raw.FPDFText_GetTextObject(text, n))

        words = []
        written = [n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()]
        for _, group in groupby(written, piece):
            letters = list(group)
            boxes = np.array([text.get_charbox(n) for n in letters])
            (left, bottom), (right, top) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
            box = scale * np.array([left, height - top, right, height - bottom])
            said = text.get_text_range(letters[0], letters[-1] + 1 - letters[0])
            words.append(Word(said, *box.tolist()))
        # PDFium rounds the size up, so a hair too much would add a row of pixels.
        return page.render(scale * (1 - 1e-5)).to_pil().convert("RGB"), words


def blurred(image, radius):
    return np.asarray(image.filter(ImageFilter.BoxBlur(radius)), np.int16)


def mismatch(word, page, image):
    """From 0 to 255, for the worst letter. Each may have been moved a little, to whole pixels."""
    box = np.add(word[1:], (-3, -3, 3, 3)).tolist()
    wanted, shown = (blurred(i.crop(box).convert("L"), image.width / WIDTH) for i in (page, image))
    shifts = product(range(-2, 3), repeat=2)
    apart = [abs(wanted - np.roll(shown, by, (0, 1)))[2:-2, 2:-2].max(axis=0) for by in shifts]
    return maximum_filter1d(apart, size=len(wanted) // 3).min(axis=0).max()


def with_words_of(pdf, image):
    """An image has no text to extract, so it borrows the words of a PDF that looks the same."""
    page, words = pdf_page(pdf, image.width)
    comparable = [word for word in words if not LIGATURE.search(word.text)]
    assert [word.text for word in comparable if mismatch(word, page, image) > 75] == []
    return Picture(image, words)


def gif_frame(path, index):
    with Image.open(path) as gif:
        gif.seek(index % gif.n_frames)
        return gif.convert("RGB")


def svg_image(browser, path, size):
    source = f"data:image/svg+xml;base64,{b64encode(path.read_bytes()).decode()}"
    with browser.new_page(viewport={"width": size[0], "height": size[1]}) as page:
        page.set_content(f'<body style="margin:0"><img src="{source}" style="width:100vw">')
        return Image.open(io.BytesIO(page.screenshot()))


def canvas_picture(page, selector):
    """The page must have run RECORD_TEXT before its own scripts."""
    page.wait_for_function("() => document.querySelector('#counter')?.textContent")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    address, words = page.eval_on_selector(selector, "c => [c.toDataURL(), c.words ?? []]")
    drawn = Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", drawn.size, look.COLOURS["paper"]), drawn)
    return Picture(image, [Word(*word) for word in words], page.inner_text("body"))
