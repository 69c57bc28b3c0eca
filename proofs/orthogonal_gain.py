from exactsubset.proofs import Projector, equal, square, theorem, vector


@theorem("An orthogonal predictor's gain is fixed")
def orthogonal_gain(proof):
    """If x is orthogonal to S after centring, it lowers the RSS of S as much as it lowers the TSS.

    For any number of rows, any y and x, and any block S of any rank. C holds the intercept, or
    nothing. By the reduction identity, the fall depends only on z'r and ‖z‖².
    """
    centre, P, y, x = Projector("C"), Projector("C", "S"), vector("y"), vector("x")
    xc = proof.let("xc", x - centre(x), "centred")
    yc = proof.let("yc", y - centre(y), "centred")
    proof.assume(equal(P(xc), 0), "orthogonal after centring")
    r = proof.let("r", y - P(y))
    z = proof.let("z", x - P(x))
    proof.show(equal(square(z), square(xc)))
    proof.show(equal(z @ r, xc @ yc))
