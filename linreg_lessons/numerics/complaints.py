"""The sentences among which an input check chooses. Each is whole, so it can be translated."""

from ..wording import mark

# By the limits that are set.
WITHIN = {
    "": mark("Pass one finite number."),
    "at_least": mark("Pass one finite number at least {at_least:g}."),
    "above": mark("Pass one finite number above {above:g}."),
    "at_most": mark("Pass one finite number at most {at_most:g}."),
    "below": mark("Pass one finite number below {below:g}."),
    "at_least at_most": mark(
        "Pass one finite number at least {at_least:g} and at most {at_most:g}."
    ),
    "at_least below": mark("Pass one finite number at least {at_least:g} and below {below:g}."),
    "above at_most": mark("Pass one finite number above {above:g} and at most {at_most:g}."),
    "above below": mark("Pass one finite number above {above:g} and below {below:g}."),
}
OVERFLOW = {
    "predictions for X": mark("The predictions for X would overflow (beyond 1e308)."),
    "predictions for x": mark("The predictions for x would overflow (beyond 1e308)."),
    "coefficients": mark("The coefficients would overflow (beyond 1e308)."),
    "powers": mark("The powers of X up to degree {degree} would overflow (beyond 1e308)."),
    "scaling": mark("Scaling X would overflow (beyond 1e308)."),
    "errors": mark("The squared errors would overflow (beyond 1e308)."),
    "means": mark("The means of the columns would overflow (beyond 1e308)."),
    "squares": mark("Sums of squares of X and y would overflow (beyond 1e308)."),
    "sums": mark("Sums over X and y would overflow (beyond 1e308)."),
    "column": mark("{name} would overflow (beyond 1e308)."),
}
# In a vector, and in a table.
BAD_ENTRY = {
    "nan": (
        mark("{name} has a missing value (NaN) in row {row} (counting from 0)."),
        mark("{name} has a missing value (NaN) in row {row}, column {column} (counting from 0)."),
    ),
    "inf": (
        mark("{name} has an infinite value in row {row} (counting from 0)."),
        mark("{name} has an infinite value in row {row}, column {column} (counting from 0)."),
    ),
    "other": (
        mark("{name} has {entry} ({kind}) in row {row} (counting from 0)."),
        mark("{name} has {entry} ({kind}) in row {row}, column {column} (counting from 0)."),
    ),
}
