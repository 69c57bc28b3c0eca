from exactsubset.proofs import Projector, equal, scalar, square, theorem, vector


@theorem("The cost of dropping a predictor")
def cost_of_dropping(proof):
    """Dropping x raises the RSS by b²‖z‖², where b is its coefficient in the larger model.

    For any number of rows, any y and x, any model S of any rank that remains, and any
    least-squares solution. Where z = 0, b is arbitrary and the cost is 0.
    """
    P, y, x, v, b = Projector("S"), vector("y"), vector("x"), vector("v"), scalar("b")
    e = proof.let("e", y - P(v) - b * x, "the larger model's residual")
    proof.assume(equal(P(e), 0), "the normal equations for S")
    proof.assume(equal(x @ e, 0), "the normal equation for x")
    r = proof.let("r", y - P(y), "the residual without x")
    z = proof.let("z", x - P(x), "what S does not explain of x")
    proof.show(equal(r, e + b * z))
    proof.show(equal(square(r) - square(e), b**2 * square(z)))
