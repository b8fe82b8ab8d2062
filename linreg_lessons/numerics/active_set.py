"""The exact solver behind the lasso, the elastic net and the adaptive lasso.

It minimises L(w) + l1‖w‖₁ + (l2/2)‖w‖². Once we know which coefficients are not zero (the
active set) and their signs, |wⱼ| is signⱼ·wⱼ, the objective is a quadratic, and one Newton step
lands on its minimum. So: guess the signs, solve, and mend the guess until the optimality
conditions hold. Every move goes downhill, so no guess comes back and the search ends.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..arrays import Array, Indices
from ..wording import say
from .gradient_steps import long_stride
from .homotopy import follow_path, is_narrow
from .line_search import Ray, line_search, newton_step
from .optimality import worst_violation
from .quadratic import Quadratic, out_of_steps
from .rounds import NEAR
from .stretches import Stretches
from .updated_inverse import UpdatedInverse

MAX_STEPS = 10_000
STRIDE = 0.3  # With more features than rows, guesses are poor unless λ comes down in such stages.
MANY = 160  # From so many active features on, updating an inverse is quicker than solving afresh.
MIN_BATCH = 12  # With fewer values of λ than this, a lasso's path is not worth following.

Step = tuple[Array, Callable[[Array], Array]]


def solve_lasso(loss: Quadratic, lam: float) -> Array:
    """The lasso's coefficients for one λ > 0."""
    return solve_path(loss, np.array([lam]), 1.0)[0]


def solve_path(loss: Quadratic, lams: Array, rho: float) -> Array:
    """A row of the elastic net's coefficients for each λ > 0.

    Goes down from λ_max, where w = 0. The path is nearly straight between its kinks, so the line
    through the last two fits is a very good guess at the next.
    """
    order, coefs = np.argsort(-lams), np.zeros((len(lams), loss.n))
    lams, violation = lams[order], np.full(len(lams), np.inf)
    lam = float(np.abs(loss.gradient_at_zero).max() / rho)
    w, slope, last_stride = np.zeros(loss.n), np.zeros(loss.n), 0.0
    inverse, stretches, tried = UpdatedInverse(loss), Stretches(loss, rho), 0
    loss.expect_gradients(len(lams))
    if rho == 1 and len(lams) >= MIN_BATCH and is_narrow(loss):
        with np.errstate(all="ignore"):  # What overflows is merely not optimal.
            W = follow_path(loss, lams)
            optimal = worst_violation(loss, W, loss.gradients(W), lams[: len(W), None]) <= 1
        coefs[order[: len(W)]], violation[: len(W)] = W, np.where(optimal, 0, np.inf)
        if not violation.any():
            return coefs
    for k, (row, wanted) in enumerate(zip(order.tolist(), lams.tolist(), strict=True)):
        if rho < 1 and k >= tried and stretches.pays(w, lam, lams[k:]):
            with np.errstate(all="ignore"):
                W, worst = stretches.solve(w, slope, lam, lams[k:])
            tried = k + len(W)
            coefs[order[k:tried]], violation[k:tried] = W, worst
        guess = coefs[row] if violation[k] < NEAR else None
        if guess is None and wanted < lam / 2:
            guess = long_stride(loss, w, wanted * rho, wanted * (1 - rho))
        while lam > wanted:
            next_lam = max(wanted, STRIDE * lam) if guess is None and loss.n >= loss.m else wanted
            stride = lam - next_lam
            new = _extrapolate(w, min(stride, last_stride) * slope) if guess is None else guess
            if not violation[k] <= 1:
                new = _solve(loss, next_lam * rho, next_lam * (1 - rho), new, inverse)
            w, slope, lam, last_stride = new, (new - w) / stride, next_lam, stride
        coefs[row] = w
    return coefs


def _extrapolate(w: Array, change: Array) -> Array:
    """w + change, but a coefficient stops at zero."""
    guess = w + change
    guess[guess * w <= 0] = 0.0
    return guess


def _solve(loss: Quadratic, l1: float, l2: float, w: Array, inverse: UpdatedInverse) -> Array:
    """Improve w, in place, until it meets the optimality conditions to rounding error."""
    for steps in range(MAX_STEPS):
        gradient = loss.gradient(w) + l2 * w if l2 else loss.gradient(w)
        signs, zero = np.sign(w), w == 0
        violation = np.abs(gradient + l1 * signs) - l1 * zero
        violated = violation > loss.gradient_error(w)
        if not np.count_nonzero(violated):
            return w
        active = signs.nonzero()[0]
        entering = (violated & zero).nonzero()[0]
        if entering.size:
            rivals = (violated & ~zero).nonzero()[0]
            entering = _most_promising(loss, entering, rivals, violation, active.size, l2)
            signs[entering] = -np.sign(gradient[entering])
            active = np.concatenate([active, entering])
        # While features still enter, a rough step will do. If the search drags on, the updated
        # inverse may have lost its accuracy, and every later step is solved afresh.
        tolerance = 1e-3 if entering.size else 1e-10
        newton = partial(_newton, loss, l2, inverse if steps < 50 else None, tolerance)
        signs = signs[active]
        gradient = gradient[active] + l1 * signs
        w[active] = _minimise_with_signs(newton, active, w[active], signs, gradient)
    raise out_of_steps(say("The active-set solver"), MAX_STEPS)


def _most_promising(
    loss: Quadratic, entering: Indices, rivals: Indices, violation: Array, n_active: int, l2: float
) -> Indices:
    """The features to let in together: many, but not so many that most must leave again."""
    limit = max(n_active, 16)
    if l2 and len(entering) <= limit:
        return entering
    if l2:
        return entering[(-violation[entering] / loss.scale[entering]).argsort()[:limit]]
    # Twin columns tie. Letting in only the first, and none that ties with an active rival, keeps
    # one of them, as coordinate descent does. Single precision stops rounding from breaking a tie.
    features = np.concatenate([rivals, entering])
    gain = violation[features] / loss.scale[features]
    gain = (gain / gain.max()).astype(np.float32)
    order = (-gain).argsort(kind="stable")
    order = order[np.concatenate([[True], gain[order[1:]] != gain[order[:-1]]])]
    room = max((loss.m - n_active) // 2, 2)  # A lasso fit needs fewer than m features.
    return features[order[order >= len(rivals)][: min(limit, room)]]


def _minimise_with_signs(
    newton: Callable[[Indices, Array], Step],
    active: Indices,
    w: Array,
    signs: Array,
    gradient: Array,
) -> Array:
    """Take Newton steps on the active features, dropping those whose sign would change."""
    result, kept = np.zeros(len(w)), np.arange(len(w))
    while kept.size:
        step, hessian_product = newton(active[kept], gradient)
        end = w + step
        crossing = signs * end <= 0
        if not np.count_nonzero(crossing):
            result[kept] = end
            break
        # With the signs fixed the penalty is straight, and `gradient` includes it. The first length
        # at which a coefficient reaches zero is sure to go downhill, and a later one may be better.
        breakpoints = np.where(crossing, np.abs(w) / np.maximum(np.abs(step), 1e-300), np.inf)
        lengths = sorted({*breakpoints[crossing].tolist()} - {1.0})
        trials = np.array([*lengths[:: 1 + len(lengths) // 4], 1.0])
        ray = Ray(w, step, 0.0, breakpoints)
        w, length, gradient = line_search(ray, trials, hessian_product, gradient)
        stay = breakpoints > length
        w, gradient = w[stay], gradient[stay]
        kept, signs = kept[stay], signs[stay]
    return result


def _newton(
    loss: Quadratic,
    l2: float,
    inverse: UpdatedInverse | None,
    tolerance: float,
    active: Indices,
    gradient: Array,
) -> Step:
    """Newton's step, and a function that multiplies rows by the Hessian it came from."""
    if len(active) > 1.5 * loss.m and l2 > 1e-6 * loss.curvature[active].max():
        # With more features than rows, Woodbury's identity gives an m × m system instead.
        X = loss.X.take(active, 1)
        small = X @ X.T
        small.flat[:: loss.m + 1] += l2 / 2
        step = (np.linalg.solve(small, X @ gradient) @ X - gradient) / l2
        return step, lambda moves: 2 * (moves @ X.T) @ X + l2 * moves
    if inverse and len(active) >= MANY and inverse.move_to(active, l2):
        step = -inverse.solve(active, gradient, l2, tolerance)
        return step, lambda moves: loss.hessian_product(moves, active) + l2 * moves
    hessian = loss.hessian(active, active)
    if l2:
        hessian.ravel()[:: len(active) + 1] += l2
    return newton_step(hessian, gradient, loss.precision), lambda moves: moves @ hessian
