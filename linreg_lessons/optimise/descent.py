"""Gradient descent with a fixed learning rate."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import as_count, as_number
from ..numerics.stopping import blown_up, little_to_gain, past_the_limit
from ..numerics.walk import Walk
from .objectives import Objective
from .trace import Trace


def gradient_descent(
    objective: Objective,
    start: ArrayLike,
    learning_rate: float,
    *,
    tol: float = 1e-8,
    max_steps: int = 10_000,
) -> Trace:
    """Repeat θ ← θ − αg. The trace's status is one of:

    - "converged": ‖g‖ ≤ tol. Tiny units make g small everywhere, so the run goes on while
      there is plainly more to gain.
    - "diverged": the value blew up, or it is rising on a quadratic with α > 2/μ_max.
    - "max_steps": neither happened in time.
    """
    alpha = as_number(learning_rate, "learning_rate", above=0)
    tol, max_steps = as_number(tol, "tol", at_least=0), as_count(max_steps, "max_steps")
    with np.errstate(all="ignore"):  # overflow is reported in the status
        walk = Walk(objective, start)
        while not (walk.g_norm <= tol and little_to_gain(walk, alpha, tol)):
            if walk.steps == max_steps:
                rising = past_the_limit(walk, alpha)
                return Trace(*walk.record(), "diverged" if rising else "max_steps")
            if not walk.move(walk.theta - alpha * walk.g, alpha) or blown_up(walk, alpha):
                return Trace(*walk.record(), "diverged")
        return Trace(*walk.record(), "converged")
