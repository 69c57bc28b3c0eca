"""Forward, backward and best-subset selection, on data and on tables alike."""

from exactsubset.selection.best import Among, BestSubsets, best_subsets
from exactsubset.selection.choices import Choice, Choices, Family
from exactsubset.selection.comparison import Comparison, compare
from exactsubset.selection.greedy import Greedy, Step, backward, forward
from exactsubset.selection.search import Search, Space, lacking

__all__ = [
    "Among",
    "BestSubsets",
    "Choice",
    "Choices",
    "Comparison",
    "Family",
    "Greedy",
    "Search",
    "Space",
    "Step",
    "backward",
    "best_subsets",
    "compare",
    "forward",
    "lacking",
]
