from exactsubset.proofs import Projector, equal, scalar, square, theorem, vector


@theorem("Idle apart, idle together")
def idle_together(proof):
    """If neither of two predictors lowers the RSS alone, they do not lower it together.

    For any number of rows, any y, any model S of any rank, and any predictors x and w. A
    predictor leaves the RSS as it was exactly when it is orthogonal to the residual.
    """
    P, y, x, w = Projector("S"), vector("y"), vector("x"), vector("w")
    v, a, b = vector("v"), scalar("a"), scalar("b")
    r = proof.let("r", y - P(y))
    proof.assume(equal(x @ r, 0))
    proof.assume(equal(w @ r, 0))
    fit = P(v) + a * x + b * w
    proof.minimum(square(y - fit), square(r), square(P(y) - fit), at={v: y, a: 0, b: 0})
