from hypothesis.internal.conjecture import providers


def repeat_by_seed():
    """Hypothesis also draws constants from whichever modules are loaded, so a seed alone repeats nothing."""
    providers._get_local_constants = lambda: providers._local_constants
