from exactsubset.proofs import Projector, equal, scalar, square, theorem, unequal, vector


@theorem("The RSS stays the same exactly when z'r = 0")
def equality(proof):
    """Adding x leaves the RSS as it was if and only if z'r = 0.

    For any number of rows, any y and x, and any model S, of any rank. The case z = 0 is included.
    """
    P, y, x, v, a = Projector("S"), vector("y"), vector("x"), vector("v"), scalar("a")
    r = proof.let("r", y - P(y))
    z = proof.let("z", x - P(x))
    objective, within = square(y - P(v) - a * x), square(P(y - v - a * x))

    with proof.case(equal(z @ r, 0)):
        proof.minimum(objective, square(r), within + square(a * z), at={v: y, a: 0})

    with proof.case(equal(z, 0)):
        proof.show(equal(z @ r, 0), "so the first case applies")

    with proof.case(unequal(z, 0)):
        alpha = proof.let("α̂", (z @ r) / square(z))
        after = proof.let("RSS(S, x)", square(r - alpha * z))
        excess = within + square((a - alpha) * z)
        proof.minimum(objective, after, excess, at={v: y - alpha * x, a: alpha})
        with proof.case(equal(after, square(r))):
            proof.show(equal(z @ r, 0), "the converse")
