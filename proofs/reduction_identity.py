from exactsubset.proofs import Projector, equal, scalar, square, theorem, unequal, vector


@theorem("The reduction identity")
def reduction_identity(proof):
    """Adding x lowers the RSS by (z'r)²/‖z‖². Its coefficient is α̂, and the residual is r - α̂z.

    For any number of rows, any y, any model S of any rank, and any x outside that model. Every
    fit of the larger model is P v + a x, for some vector v and number a.
    """
    P, y, x, v, a = Projector("S"), vector("y"), vector("x"), vector("v"), scalar("a")
    r = proof.let("r", y - P(y), "the current residual")
    z = proof.let("z", x - P(x), "what S does not explain of x")
    proof.assume(unequal(z, 0))
    alpha = proof.let("α̂", (z @ r) / square(z))
    proof.minimum(
        square(y - P(v) - a * x),
        square(r) - (z @ r) ** 2 / square(z),
        square(P(y - v - a * x)) + (a - alpha) ** 2 * square(z),
        at={v: y - alpha * x, a: alpha},
    )
    proof.show(equal(y - P(y - alpha * x) - alpha * x, r - alpha * z), "the updated residual")
