"""The likely cause of a wrong number. A cause is named only if it gives the number stated."""

from collections.abc import Iterator
from itertools import islice

from exactsubset.claims.diagnosis import digits, mix_ups, rounding
from exactsubset.claims.diagnosis.mistake import Mistake
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.relations import Link

MOST_CAUSES = 3


def diagnose(ev: Evaluation, link: Link) -> Iterator[str]:
    """Causes for a false comparison. Early rounding explains much, so it is the last resort."""
    if link.relation not in ("=", "≈"):
        return iter(())
    mistake = Mistake.of(ev, link)
    causes = [*digits.slips(mistake), *islice(mix_ups.found(mistake), MOST_CAUSES)]
    return iter(dict.fromkeys(causes)) if causes else islice(rounding.too_early(mistake), 1)
