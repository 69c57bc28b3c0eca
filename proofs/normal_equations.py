from exactsubset.proofs import Projector, equal, square, theorem, vector


@theorem("The normal equations give the minimum")
def normal_equations(proof):
    """A fit whose residual is orthogonal to the model has the least RSS, and it is Py.

    For any number of rows, any y, and any model S, of any rank. Every fit of S is P v for some v.
    """
    P, y, u, v = Projector("S"), vector("y"), vector("u"), vector("v")
    fit = proof.let("f", P(u), "some fit")
    proof.assume(equal(P(y - fit), 0), "the normal equations")
    proof.minimum(square(y - P(v)), square(y - fit), square(fit - P(v)), at={v: u})
    proof.show(equal(fit, P(y)), "so the fitted values are unique")


@theorem("The normal equations have a solution")
def projection_solves_them(proof):
    """The residual of Py is orthogonal to the model, so the least RSS is ‖y - Py‖².

    For any number of rows, any y, and any model S, of any rank.
    """
    P, y, v = Projector("S"), vector("y"), vector("v")
    r = proof.let("r", y - P(y))
    proof.show(equal(P(r), 0))
    proof.minimum(square(y - P(v)), square(r), square(P(y) - P(v)), at={v: y})
