"""Forward, backward and best-subset selection, on data and on tables alike."""

from exactsubset.selection.assessment import Assessment, criterion
from exactsubset.selection.best import Among, BestSubsets, best_subsets
from exactsubset.selection.choices import Choice, Choices, Family
from exactsubset.selection.choosing import Chosen
from exactsubset.selection.comparison import Comparison, compare
from exactsubset.selection.conventions import (
    CONVENTIONS,
    convention_named,
    conventions_of,
    criterion_named,
)
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.greedy import Greedy, Step, backward, forward
from exactsubset.selection.search import Search, Space, lacking
from exactsubset.selection.selecting import Selection, select
from exactsubset.selection.stepping import Stepwise, stepwise
from exactsubset.selection.symbols import Basis

__all__ = [
    "CONVENTIONS",
    "Among",
    "Assessment",
    "Basis",
    "BestSubsets",
    "Choice",
    "Choices",
    "Chosen",
    "Comparison",
    "Criterion",
    "Family",
    "Greedy",
    "Search",
    "Selection",
    "Space",
    "Step",
    "Stepwise",
    "backward",
    "best_subsets",
    "compare",
    "convention_named",
    "conventions_of",
    "criterion",
    "criterion_named",
    "forward",
    "lacking",
    "select",
    "stepwise",
]
