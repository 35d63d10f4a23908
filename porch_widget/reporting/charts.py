"""The lab's charts: matplotlib's figures, or plain SVG where there is none, as in a browser."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING or find_spec("matplotlib"):
    from .matplotlib_charts import counts_chart, rates_chart
else:
    from .svg_charts import counts_chart, rates_chart

__all__ = ["counts_chart", "rates_chart"]
