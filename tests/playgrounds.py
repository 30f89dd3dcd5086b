"""Reading the playground's page, and typing into it."""

import re


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d[\d.]*(?:e−?\d+)?", text)]


def shown_w(text):
    return numbers(text.strip().splitlines()[-1])[-2:]


def edit(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")
