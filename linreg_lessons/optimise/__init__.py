"""What the chapters on optimisation derive: objectives, gradient descent, Newton's methods."""

from .descent import gradient_descent
from .newton_methods import global_newton, newton
from .objectives import Objective, pseudo_huber_loss, squared_loss
from .trace import Trace
