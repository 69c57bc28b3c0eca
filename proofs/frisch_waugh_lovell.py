from exactsubset.proofs import Projector, equal, square, theorem, vector


@theorem("Frisch–Waugh–Lovell")
def frisch_waugh_lovell(proof):
    """Regressing y on S and T gives T the same coefficients, and leaves the same residual, as
    regressing what S leaves of y on what S leaves of T.

    For any number of rows, any y, and any blocks S and T, of any rank. Write t for T times its
    coefficients. For every t, the best fit over S leaves just the residual of the second
    regression. So the two have the same solutions, be there one or many.
    """
    P, y, t, v = Projector("S"), vector("y"), vector("t"), vector("v")
    my = proof.let("My", y - P(y), "what S leaves of y")
    mt = proof.let("Mt", t - P(t), "what S leaves of t")
    proof.minimum(square(y - t - P(v)), square(my - mt), square(P(y - t - v)), at={v: y - t})
    proof.show(equal(y - t - P(y - t), my - mt), "the same residual")
