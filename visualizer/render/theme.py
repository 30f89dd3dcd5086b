"""Every colour, by its role. The pages are given the same table."""

from collections.abc import Iterable

Theme = dict[str, str]

# tint0 and tint1 are equally bright. wrong0 and wrong1 are the rims of hollow points, and the
# colours of words about a class.
LIGHT = {
    "paper": "#ffffff",
    "ink": "#1b2330",
    "muted": "#586272",
    "frame": "#aeb6c2",
    "grid": "#cdd3dc",
    "tint0": "#ebf3fc",
    "tint1": "#fcf1e2",
    "class0": "#5b9fd8",
    "wrong0": "#00579b",
    "class1": "#f0a43c",
    "wrong1": "#a85200",
    "alert": "#c2185b",
    "pocket": "#007a58",
    "cone": "#d5efe3",
    "truth": "#1560c4",
    "learner": "#8229b8",
    "truth_tint": "#cfe4ff",
    "learner_tint": "#efd9fb",
    "both_tint": "#eeeffc",
}
DARK = {
    "paper": "#12161d",
    "ink": "#f0f3f8",
    "muted": "#a8b2c1",
    "frame": "#596374",
    "grid": "#3c4554",
    "tint0": "#172536",
    "tint1": "#2c2216",
    "class0": "#4f93cf",
    "wrong0": "#a9dbff",
    "class1": "#d18d2c",
    "wrong1": "#ffd48f",
    "alert": "#ff5c9d",
    "pocket": "#45d6a3",
    "cone": "#16392f",
    "truth": "#72b2ff",
    "learner": "#d69cff",
    "truth_tint": "#173860",
    "learner_tint": "#41255a",
    "both_tint": "#202238",
}
# Greys only, for a photocopier.
PRINT = {
    **dict.fromkeys(("paper", "tint0"), "#ffffff"),
    **dict.fromkeys(("ink", "wrong0", "wrong1", "alert", "learner"), "#000000"),
    **dict.fromkeys(("muted", "truth"), "#4d4d4d"),
    **dict.fromkeys(("tint1", "both_tint"), "#f3f3f3"),
    **dict.fromkeys(("cone", "truth_tint", "learner_tint"), "#dcdcdc"),
    "frame": "#999999",
    "grid": "#cccccc",
    "class0": "#929292",
    "class1": "#444444",
    "pocket": "#6a6a6a",
}


def mixed(ink: str, ground: str, share: float) -> str:
    pairs = zip(bytes.fromhex(ink[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


def shades(theme: Theme, in_colour: bool = True) -> Theme:
    """The inks of images. Most are shades that edges have anyway, so a GIF gains few colours."""
    greys = [mixed(theme["ink"], theme["paper"], eighths / 8) for eighths in range(9)]
    negative, positive = (
        [mixed(theme[f"class{c}"], theme[f"tint{c}"], quarters / 4) for quarters in range(1, 5)]
        + [theme[f"wrong{c}"]]
        for c in "01"
    )
    votes = [*reversed(negative), theme["paper"], *positive]
    if not in_colour:  # only brightness can tell the signs apart
        votes = [mixed(theme["ink"], theme["paper"], tenths / 10) for tenths in range(11)]
    named = ("grey", greys), ("vote", votes)
    return {f"{name}{n}": code for name, codes in named for n, code in enumerate(codes)}


LIGHT |= shades(LIGHT)
DARK |= shades(DARK)
PRINT |= shades(PRINT, in_colour=False)
# Classes 2 to 9, from Matthew Petroff's sequence of ten colours for colour-blind viewers (2021).
MORE_CLASSES = "#bd1f01 #832db6 #92dadd #717581 #e76300 #b9ac70 #a96b59 #94a4a2"
LIGHTENED = "#c74932 #8e41bd #b8e4e8 #7e828d #eb9d63 #cac199 #a96b59 #94a4a2"
CLASS_ROLES = ("class", "wrong", "tint")


def add_classes(theme: Theme, colours: Iterable[str]) -> None:
    for label, colour in enumerate(colours, 2):
        inks = colour, mixed(colour, theme["ink"], 0.65), mixed(colour, theme["paper"], 0.14)
        theme |= {f"{role}{label}": ink for role, ink in zip(CLASS_ROLES, inks, strict=True)}


add_classes(LIGHT, MORE_CLASSES.split())
add_classes(DARK, LIGHTENED.split())
add_classes(PRINT, ("#181818", "#b0b0b0", "#6c6c6c", "#2c2c2c") * 2)
THEMES = {"light": LIGHT, "dark": DARK, "print": PRINT}
