"""A model behind an OpenAI-compatible server."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...errors import ModelUnavailable
from ...models.addresses import Address, parse_address
from ...models.cache import Missing, versioned
from ...models.running import current_options, run_options
from ...models.sending import Outgoing, announce, before_sending
from ...pairs.pair_set import Pair
from ..records import Records
from ..scorer import Can
from ..vectors import Vectors, VectorScorer


def _texts_needed(work: Callable[[], object]) -> list[str]:
    try:
        with run_options(live=False):
            work()
    except Missing as missing:
        return missing.texts
    return []


class EndpointScorer(VectorScorer, method="endpoint"):
    """The cosine of a server's vectors. Each is cached, since it may have been paid for."""

    capabilities = Can.VECTORS | Can.SEND
    worth_caching = 1

    @property
    def address(self) -> Address:
        """Its name on the server, and the server's URL."""
        return parse_address(self.name)

    @property
    def settings(self) -> str:
        """A server tells no revision, so its address stands for one."""
        address = self.address
        return versioned(repr((address.model, address.url, address.label, self.spec.prefix)), self.version)

    def measure(self, pairs: Sequence[Pair]) -> Records:
        """Pairs that take several blocks are announced once, with the count of all their unsent texts."""
        work = partial(super().measure, pairs)
        if len(pairs) <= self.block or not current_options().live:
            return work()
        needed = _texts_needed(work)
        parts = (
            partial(self.vectors, needed[at : at + self.block]) for at in range(0, len(needed), self.block)
        )
        announce(Outgoing(self.address.url, [text for part in parts for text in _texts_needed(part)]))
        with before_sending(lambda _: None):
            return work()

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Vectors]]:
        """Say what is about to be sent, and send it."""
        announce(Outgoing(self.address.url, texts))
        from ...models.endpoint import Endpoint

        with Endpoint(self.address) as server:
            for positions, vectors in server.embed([self.spec.prefix + text for text in texts]):
                self._check_width(vectors.shape[1])
                yield positions, vectors

    def _check_width(self, width: int) -> None:
        with run_options(progress=None, recording=None):
            before = self.cache.json("width", [], lambda: width)
        if width != before:
            raise ModelUnavailable(
                f"{self.name} gave vectors of width {before:,} before, and now of {width:,}. If the server "
                "has another model now, end the URL with a new label, such as #2, to start afresh."
            )
