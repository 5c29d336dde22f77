"""The test of fairness, on throws that no campaign holds."""

from projections.luck.fairness import Faces


def fairness(throws, among=1):
    faces = Faces()
    for thrown in throws:
        faces.add(thrown)
    return faces.judged(among)
