"""What follows from some refinements in every bounded lattice. The normal form asks this module
which crisp partitions are equal, and a branch asks it which refine which.

Each partition that is no meet gets a bit, and a mask stands for the meet of its bits. The closure
of a mask adds every partition that this meet is known to refine, and serves as its key.

>>> from exactpart.claims.parser import parse
>>> p, q = parse("p"), parse("q")
>>> lattice = Lattice([(p, q)])  # p refines q
>>> lattice.key(parse("p & q")) == lattice.key(p), lattice.refines(q, p)
(True, False)
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_

from exactpart.claims.tree import Node, is_word
from exactpart.kernel.terms import ONE_BLOCK, SINGLETONS, N, ground_set, unfolded

TOP, BOTTOM = 1, 2  # the bits of one_block and of singletons


class Lattice:
    def __init__(self, refinements: Iterable[tuple[Node, Node]]) -> None:
        self.bits: dict[Node, int] = {ONE_BLOCK: TOP, SINGLETONS: BOTTOM}
        self.edges: list[tuple[int, int]] = [(BOTTOM, TOP)]  # (finer, coarser)
        self.joins: list[tuple[int, list[int]]] = []
        self.closures: dict[int, int] = {}
        for fine, coarse in refinements:
            self.edges.append((self.mask(fine), self.mask(coarse)))
        self._saturate()

    def mask(self, partition: Node) -> int:
        node = unfolded(partition)
        if is_word(node, "meet"):
            return reduce(or_, map(self.mask, node.args))
        if node not in self.bits:
            joined = node.args if is_word(node, "join") else ()
            parts = [self.mask(part) for part in joined]
            bit = self.bits[node] = 1 << len(self.bits)
            self.edges += [(part, bit) for part in parts]
            if ground_set(node) is N:
                self.edges += [(BOTTOM, bit), (bit, TOP)]
            if parts:
                self.joins.append((bit, parts))
            self._saturate()
        return self.bits[node]

    def _saturate(self) -> None:
        """A join refines whatever all of its parts refine."""
        self.closures.clear()
        for bit, parts in self.joins:
            if (common := reduce(and_, map(self.closure, parts))) & ~self.closure(bit):
                self.edges.append((bit, common))
                return self._saturate()
        return None

    def closure(self, mask: int) -> int:
        """The mask of every partition that this meet is known to refine."""
        if mask not in self.closures:
            closed, before = mask, 0
            while closed != before:
                before = closed
                for fine, coarse in self.edges:
                    if not fine & ~closed:
                        closed |= coarse
            self.closures[mask] = closed
        return self.closures[mask]

    def key(self, partition: Node) -> int:
        """Partitions with the same key are equal."""
        return self.closure(self.mask(partition))

    def refines(self, fine: Node, coarse: Node) -> bool:
        return not self.mask(coarse) & ~self.key(fine)

    def is_one_block(self, key: int) -> bool:
        return key == self.closure(TOP)

    def is_singletons(self, key: int) -> bool:
        return bool(key & BOTTOM)
