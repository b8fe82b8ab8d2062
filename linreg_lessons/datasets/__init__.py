"""The course's data sets, `load("hprice1")`, and `prepare` for a table of your own.

README.md in this folder credits each data set.
"""

from ..tables._prepare import prepare
from ..tables._results import Results
from ._dataset import load

__all__ = ["Results", "load", "prepare"]
