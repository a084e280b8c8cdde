"""Query DATR lexicons, induce them from tables of forms, and inflect unseen words.

>>> import datr
>>> datr.parse("Walk: <past> == walk ed.").query("Walk:<past>")
('walk', 'ed')
"""

from ._errors import DatrError, DatrWarning, Diagnostic, NoValueError
from ._learning import Guess, Inflector, Rules, learn
from ._native import VERSION as __version__
from ._results import Analysis, Entropy, LemmaGuess, Suspect, Token
from ._table import Table
from ._theory import Row, Theory, audit, extend, induce, load, parse

__all__ = [
    "Analysis",
    "DatrError",
    "DatrWarning",
    "Diagnostic",
    "Entropy",
    "Guess",
    "Inflector",
    "LemmaGuess",
    "NoValueError",
    "Row",
    "Rules",
    "Suspect",
    "Table",
    "Theory",
    "Token",
    "__version__",
    "audit",
    "extend",
    "induce",
    "learn",
    "load",
    "parse",
]
