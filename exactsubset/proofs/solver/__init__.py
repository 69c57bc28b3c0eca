"""Three ways to put a problem to z3. Each gives the steps of a proof, if it finds one."""

from exactsubset.proofs.solver.any_count import for_any_count
from exactsubset.proofs.solver.cases import by_coordinates
from exactsubset.proofs.solver.lemmas import from_lemmas
from exactsubset.proofs.solver.rows import Counterexample

__all__ = ["Counterexample", "by_coordinates", "for_any_count", "from_lemmas"]
