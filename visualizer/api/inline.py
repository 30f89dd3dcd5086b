"""What the API returns when it is given no path."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape

from ..text import printable


@dataclass(frozen=True, repr=False)
class Inline:
    """A picture or a page that shows itself in Jupyter."""

    content: bytes
    media_type: str
    description: str

    def __repr__(self) -> str:
        return f"<{self.media_type}: {printable(self.description)}>"

    def _repr_html_(self) -> str:
        about = escape(printable(self.description))
        if self.media_type == "text/html":
            page = escape(self.content.decode())
            style = "width:100%;height:680px;border:0"
            frame = f'title="{about}" allow="fullscreen" style="{style}"'
            return f'<iframe {frame} srcdoc="{page}"></iframe>'
        source = f"data:{self.media_type};base64,{b64encode(self.content).decode()}"
        return f'<img alt="{about}" src="{source}" style="max-width:min(100%,960px)">'

    def _repr_png_(self) -> bytes | None:
        return self.content if self.media_type == "image/png" else None
