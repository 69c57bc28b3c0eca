"""The plots' typeface. An SVG carries it, so that its text fits wherever it is shown."""

import io
from base64 import b64encode
from html import unescape

from fontTools import subset, ttLib  # type: ignore[import-untyped]
from matplotlib.font_manager import findfont

FAMILY = "STIXGeneral"


def with_font(svg: bytes) -> bytes:
    """Embed just the letters that are used."""
    subsetter = subset.Subsetter(subset.Options(drop_tables=["FFTM"], hinting=False))
    subsetter.populate(text=unescape(svg.decode()))
    with ttLib.TTFont(str(findfont(FAMILY)), recalcTimestamp=False) as font, io.BytesIO() as file:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
        source = f"url(data:font/woff;base64,{b64encode(file.getvalue()).decode()})"
    rule = f"@font-face{{font-family:{FAMILY};src:{source}}}</style>"
    return svg.replace(b"</style>", rule.encode(), 1)
