"""What the chapters derive: fits, penalties, features and validation."""

from .fit import Fit
from .groups import group_lasso
from .linear import least_squares
from .nonconvex import mcp, penalised_least_squares, scad
from .penalised import adaptive_lasso, elastic_net, elastic_net_path, lambda_max, lasso, ridge
from .penalties import Penalty, soft_threshold
from .polynomial import fit_polynomial, polynomial_features
from .scaling import Scaler
from .validation import cross_validate, k_folds
