"""Hypothesis's settings, the same inside the engine and outside it."""

from hypothesis import HealthCheck, settings


def make_repeatable():
    """Try the same examples in every run, and never fail for being slow."""
    settings.register_profile(
        "repeatable",
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("repeatable")
