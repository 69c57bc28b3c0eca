"""Nice data is dear, so what one template turns down is offered to the others."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator

from exactsubset.claims import Line
from exactsubset.counterexamples import Data

MOST_ON_OFFER = 100


class Supply:
    def __init__(self) -> None:
        self._streams: dict[Hashable, Iterator[Data | None]] = {}
        #: For each sort, the data that no variant has, and the draws that have seen it.
        self._offers: dict[Hashable, deque[tuple[Data, set[Line]]]] = defaultdict(
            lambda: deque(maxlen=MOST_ON_OFFER)
        )
        self._last: tuple[Hashable, tuple[Data, set[Line]]] | None = None

    def offer(
        self, sort: Hashable, draw: Line, start: Callable[[], Iterator[Data | None]]
    ) -> Data | None:
        """Data of this sort that is new to this draw, or None if an attempt at it fails."""
        offers = self._offers[sort]
        offer = next((each for each in offers if draw not in each[1]), None)
        if offer is None:
            if sort not in self._streams:
                self._streams[sort] = start()
            if (data := next(self._streams[sort])) is None:
                return None
            offers.append(offer := (data, set()))
        offer[1].add(draw)
        self._last = sort, offer
        return offer[0]

    def withdraw_last(self, shown: bool) -> None:
        """A variant has it, so that no other question may."""
        if self._last:
            (sort, offer), self._last = self._last, None
            self._offers[sort].remove(offer)
            if shown:  # data in one stream shares its predictors, which would show
                del self._offers[sort], self._streams[sort]
