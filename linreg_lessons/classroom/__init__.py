"""Progress from saved notebooks, and assignments for nbgrader."""

from .marking import find_problem, mark, mark_problem, own_exercise, your_numbers
from .reports import progress

__all__ = ["find_problem", "mark", "mark_problem", "own_exercise", "progress", "your_numbers"]
