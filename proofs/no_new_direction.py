from exactsubset.proofs import Projector, equal, scalar, square, theorem, vector


@theorem("Where z = 0, nothing changes")
def no_new_direction(proof):
    """If the model explains all of x, then adding x leaves the RSS as it was, at any coefficient.

    For any number of rows, any y, and any model S, of any rank.
    """
    P, y, x = Projector("S"), vector("y"), vector("x")
    v, a, c = vector("v"), scalar("a"), scalar("c")
    r = proof.let("r", y - P(y))
    z = proof.let("z", x - P(x))
    proof.assume(equal(z, 0))
    proof.minimum(
        square(y - P(v) - a * x), square(r), square(P(y - v - a * x)), at={v: y - c * x, a: c}
    )
