"""The group lasso's solver: block coordinate descent, with Newton steps on the groups kept."""

import math

import numpy as np

from .checks import Array, Indices
from .corners import LONGEST, Ray, line_search, newton_step
from .quadratic import Quadratic, out_of_steps

MAX_STEPS = 5_000


def solve(loss: Quadratic, members: list[Indices], lam: float) -> Array:
    """The w that minimises L + λ Σ √(size of g) ‖w_g‖₂, for the columns of each group."""
    blocks = [_Block(loss, columns, lam) for columns in members if loss.curvature[columns].any()]
    w = np.zeros(loss.n)
    for _ in range(MAX_STEPS):
        pull, noise = loss.pull(w), 10 * loss.rounding(w)
        unsettled = [block for block in blocks if not block.is_optimal(w, pull, noise)]
        if not unsettled:
            return w
        for block in unsettled:
            w[block.columns] = 0.0
            w[block.columns] = block.minimise(loss.pull_on(block.columns, w), noise)
        # A step cut short by a group reaching zero is finished before a sweep can bring it back.
        before = math.inf
        while 0 < len(kept := [block for block in blocks if w[block.columns].any()]) < before:
            _newton(loss, kept, w)
            before = len(kept)
    raise out_of_steps("The group lasso", MAX_STEPS)


class _Block:
    """One group's columns, with the axes along which its part of the loss separates."""

    def __init__(self, loss: Quadratic, columns: Indices, lam: float) -> None:
        self.weight = lam * np.sqrt(len(columns))
        # Largest column first keeps the SVD accurate when units differ. Constant ones stay at 0.
        columns = columns[np.argsort(-loss.curvature[columns])]
        self.columns = columns[loss.curvature[columns] > 0]
        triangle = np.linalg.qr(loss.X[:, self.columns], mode="r")
        _, singular_values, self.axes = np.linalg.svd(triangle, full_matrices=False)
        self.curvatures = 2 * singular_values**2

    def is_optimal(self, w: Array, pull: Array, noise: Array) -> bool:
        """The pull is weight · w_g/‖w_g‖ for a kept group, and at most weight for a dropped one."""
        w, pull, noise = w[self.columns], pull[self.columns], noise[self.columns]
        if w.any():
            return bool((np.abs(pull - self.weight / np.sqrt(w @ w) * w) <= noise).all())
        return self._too_weak(pull, noise)

    def minimise(self, pull: Array, noise: Array) -> Array:
        """The best w_g with the other groups held still, given the pull on it at w_g = 0."""
        noise = noise[self.columns]
        if self._too_weak(pull, noise / 2):
            return np.zeros(len(pull))
        pull = self.axes @ pull
        pull[np.abs(pull) <= np.abs(self.axes) @ noise / 100] = 0.0  # or a tiny λ would blow it up
        # Along the axes, w = r·u with u = pull/(curvature·r + weight), and r = ‖w‖ makes ‖u‖ = 1.
        # 1/‖u‖ is concave in r, so Newton's method climbs from below and never overshoots.
        r = max(math.hypot(*pull) - self.weight, 0.0) / self.curvatures[0]
        for _ in range(MAX_STEPS):
            stiffness = self.curvatures * r + self.weight
            u = pull / stiffness
            length = math.hypot(*u)
            if length <= 1 + 1e-14:
                return (r * u) @ self.axes
            r += (length - 1) / ((u / length) ** 2 @ (self.curvatures / stiffness))
        raise out_of_steps("The group lasso", MAX_STEPS)

    def _too_weak(self, pull: Array, noise: Array) -> bool:
        return math.hypot(*np.maximum(np.abs(pull) - noise, 0.0)) <= self.weight


def _newton(loss: Quadratic, kept: list[_Block], w: Array) -> None:
    """Move the kept groups together, in place. Away from w_g = 0 the penalty is smooth."""
    free = np.concatenate([block.columns for block in kept])
    group = np.repeat(np.arange(len(kept)), [len(block.columns) for block in kept])
    same_group = (group[:, None] == group).astype(float)
    weights = np.array([block.weight for block in kept])[group]
    norms = np.sqrt(w[free] ** 2 @ same_group)
    u = w[free] / norms
    hessian, pull = loss.hessian(free), loss.pull(w)[free]
    with_penalty = hessian + weights / norms * (np.eye(len(u)) - np.outer(u, u) * same_group)
    step = newton_step(with_penalty, pull - weights * u, with_penalty.diagonal())
    shares = weights / same_group.sum(axis=0)  # each column carries its share of its group's cost

    def cost(points: Array) -> Array:
        return np.sqrt(points**2 @ same_group) @ shares

    inward = -(u * step) @ same_group
    reach = np.divide(norms, inward, out=np.full(len(u), np.inf), where=inward > norms / LONGEST)
    ray = Ray(w[free], step, 0.0, reach)
    w[free], _, _ = line_search(ray, ray.many_lengths(), lambda moves: moves @ hessian, pull, cost)
