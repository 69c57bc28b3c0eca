"""What the heading of a table's column says that it holds."""

import re

from exactsubset.leastsquares import Measure, measure_named
from exactsubset.leastsquares.measures import plain

_SIZE = re.compile(r"(?:model|subset)?size|vars|(?:number|no|num|n)(?:of)?(?:predictors|variables)")
_COUNT = re.compile(r"[dkmnps]|no|number|index|rank|step|(?:model|subset)(?:no|number|id)|.*df.*")
_MEMBERS = re.compile(r".*(?:predictor|variable|regressor|covariate|feature|term|subset|formula).*")
_CHANGE = re.compile(r".*(?:added|enter|remov|dropp|delet|omit|exclud).*|add|drop|move|action")
# SSE(p), R² (%), 100R², R²_p, training RSS
_ORNAMENTS = re.compile(r"^100|^training|[ _(]*[pk]\)?$|\(?%\)?$", re.IGNORECASE)
_SPELT_OUT = {
    "residualsumofsquares": "RSS",
    "errorsumofsquares": "RSS",
    "sumofsquarederrors": "RSS",
    "sumofsquaredresiduals": "RSS",
}


def measure_of(heading: str) -> Measure | None:
    bare = _ORNAMENTS.sub("", heading.strip())
    return measure_named(heading) or measure_named(_SPELT_OUT.get(plain(bare), bare))


def is_size(heading: str) -> bool:
    """The number of predictors, beyond doubt: p and k may count coefficients."""
    return bool(_SIZE.fullmatch(plain(heading)))


def is_count(heading: str) -> bool:
    """A size, degrees of freedom or a model's number."""
    return is_size(heading) or heading.strip() == "#" or bool(_COUNT.fullmatch(plain(heading)))


def is_change(heading: str) -> bool:
    """A predictor that is added or removed, which is not the whole model."""
    return bool(_CHANGE.fullmatch(plain(heading)))


def names_members(heading: str) -> bool:
    return bool(_MEMBERS.fullmatch(plain(heading)))
