"""Put a page together as one file: template, styles, scripts and data."""

import re
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..errors import require
from ..export.atomic import check_writable
from ..log.scoring import ROUNDING
from ..render.marks import LAYERS
from ..render.symbols import INRADIUS, POLYGONS
from ..render.theme import DARK, LIGHT, Theme
from ..story.catalogue import messages, say, spoken
from ..views.layers import CROSS, CROSS_INK, CROSS_WIDTH, SHAPES

IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
SHARED = {
    "rounding": ROUNDING,
    "polygons": POLYGONS,
    "layers": LAYERS,
    "inradius": INRADIUS,
    "shapes": SHAPES,
    "cross": {"size": CROSS, "ink": CROSS_INK, "width": CROSS_WIDTH},
}


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=lambda name: bool(name and name.endswith(".html")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.globals.update(say=say, styles=styles, script=script)
    return environment


def static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


def script(entry: str) -> Markup:
    """A module and all that it imports, as one script, since file:// cannot load modules."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = static(name)
        for needed in IMPORT.findall(source):
            if needed not in modules:
                add(needed)
        modules[name] = re.sub(r"(?m)^export ", "", IMPORT.sub("", source))

    add(entry)
    return Markup("\n".join(modules.values()))


def variables(theme: Theme, scheme: str) -> str:
    return f"color-scheme:{scheme};" + "".join(f"--{k}:{colour};" for k, colour in theme.items())


def styles(*names: str) -> Markup:
    light, dark = variables(LIGHT, "light"), variables(DARK, "dark")
    return Markup(
        f":root{{{light}}}"
        f"@media screen{{:root[data-theme=dark]{{{dark}}}}}"
        "@media screen and (prefers-color-scheme:dark)"
        f"{{:root:not([data-theme=light]){{{dark}}}}}\n" + "\n".join(map(static, names))
    )


def render(template: str, data: dict[str, Any], **context: Any) -> str:
    return templates().get_template(template).render(data=SHARED | wording() | data, **context)


def wording() -> dict[str, Any]:
    """The present language, for format.js."""
    tag, _, decimal, group, forms = spoken.get()
    return {"messages": messages(), "tag": tag, "marks": {".": decimal, ",": group}, "forms": forms}


def check_page_path(name: str | None) -> None:
    if name is not None:
        require(Path(name).suffix.lower() in (".html", ".htm"), "a page's name must end in .html")
    check_writable(Path(name or "page.html"))


def free_name(path: Path) -> Path:
    """The path, or a numbered one beside it: a name that we chose never replaces a file."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(candidate for candidate in numbered if not candidate.exists())
