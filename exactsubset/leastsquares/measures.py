"""What a printed table may give for each model. Within a size, each orders models as RSS does."""

import re
import unicodedata
from dataclasses import dataclass

from exactsubset.numbers import Number


@dataclass(frozen=True)
class Measure:
    """`nested` if adding a predictor cannot make it worse. `top` is set if higher is better."""

    name: str
    spellings: str
    nested: bool = False
    top: int | None = None
    #: Whether a score below 0 is possible.
    signed: bool = False

    def score(self, figure: Number) -> Number:
        """Lower is better: the RSS itself, 1 − R², or minus the log-likelihood."""
        return figure if self.top is None else self.top - figure

    def figure(self, score: Number) -> Number:
        return self.score(score)


RSS = Measure("RSS", "rss sse ssr ssres ssrres ssresidual residualss sserror", nested=True)
R2 = Measure("R2", "r2 rsq rsquare rsquared", nested=True, top=1)
LOG_LIKELIHOOD = Measure("logLik", "loglik loglikelihood ll logl", nested=True, top=0, signed=True)
ADJUSTED_R2 = Measure(
    "adjR2",
    "adjr2 adjrsq adjrsquare adjrsquared adjustedr2 adjustedrsquare adjustedrsquared "
    "r2adj r2a rsqadj",
    top=1,
)
MSE = Measure("MSE", "mse msres")
RSE = Measure("RSE", "rse rmse rootmse residualse residualstandarderror")
AIC = Measure("AIC", "aic", signed=True)
BIC = Measure("BIC", "bic sbc", signed=True)
CP = Measure("Cp", "cp mallowscp", signed=True)

#: Those that say most come first.
MEASURES = RSS, R2, LOG_LIKELIHOOD, ADJUSTED_R2, MSE, RSE, AIC, BIC, CP
#: Those from which, with n, the RSS follows; and those from which RSS/TSS does.
IN_UNITS, UNITLESS = (RSS, MSE, RSE), (R2, ADJUSTED_R2)
_BY_SPELLING = {spelling: m for m in MEASURES for spelling in m.spellings.split()}


def measure_named(text: str) -> Measure | None:
    return _BY_SPELLING.get(plain(text))


def plain(text: str) -> str:
    """A name without its case, spaces and punctuation: `Adj. R²` is adjr2."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
