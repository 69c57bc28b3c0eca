from exactsubset.proofs import Projector, square, theorem, vector


@theorem("The nested inequality")
def nested_inequality(proof):
    """Adding predictors never raises the RSS.

    For any number of rows, any y, any model S and any added block T, each of any rank. Both models
    are fitted to the same rows. The intercept, if there is one, is a column of S.
    """
    P, Q, y = Projector("S"), Projector("S", "T"), vector("y")
    before = proof.let("RSS(S)", square(y - P(y)))
    after = proof.let("RSS(S, T)", square(y - Q(y)))
    proof.show(after <= before, excess=square(Q(y) - P(y)))
