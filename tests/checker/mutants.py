"""Small mechanical changes to a reference solution, and to the helpers that it calls."""

import ast
import copy
import inspect
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np

OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
}
CONFUSED = {
    "mean": ["sum", "max"],
    "sum": ["mean", "max"],
    "max": ["min"],
    "min": ["max"],
    "maximum": ["minimum"],
    "minimum": ["maximum"],
    "argmax": ["argmin"],
    "argmin": ["argmax"],
    "std": ["var"],
    "var": ["std"],
    "nanmean": ["mean", "nanmedian"],
    "ceil": ["floor"],
    "floor": ["ceil"],
    "any": ["all"],
    "all": ["any"],
}
FORGOTTEN = {"abs", "sqrt", "sign", "exp", "log", "sort", "sorted", "unique", "clip", "ceil"}
EITHER = {"max", "min", "maximum", "minimum"}
ENDLESS = 500  # passes of a `while`, after which a mutant counts as stopped by the checker


def mutants(solution, cases):
    """Pairs of a description and a context, inside which one has the changed solution."""
    # A change in one function can make another's loop endless, so all are rebuilt.
    unchanged = bounded(solution)
    with swapped(solution, unchanged):
        solution(*copy.deepcopy(cases[0]))  # or every mutant would die of the rebuilding
    for function in unchanged:
        tree = copy.deepcopy(definition(function))
        for change in edits(tree):
            mutant = unchanged | {function: rebuilt(function, tree)}
            yield change, partial(swapped, solution, mutant)
    for place, name in enumerate(list(inspect.signature(solution).parameters)[: len(cases[0])]):
        yield (
            f"{name} -> always that of the first case",
            partial(deaf, solution, unchanged, place, cases[0]),
        )


def bounded(solution):
    """The solution and its helpers as they are, except that no loop is endless."""
    return {function: rebuilt(function, definition(function)) for function in reached(solution)}


@contextmanager
def swapped(solution, replacements):
    """Put other code into the functions themselves, so that all their callers meet it."""
    parts = ("__code__", "__defaults__", "__kwdefaults__")
    originals = {(f, part): getattr(f, part) for f in replacements for part in parts}
    try:
        for function, part in originals:
            setattr(function, part, getattr(replacements[function], part))
        yield solution
    finally:
        for (function, part), original in originals.items():
            setattr(function, part, original)


@contextmanager
def deaf(solution, unchanged, place, first):
    with swapped(solution, unchanged):
        yield lambda *case: solution(*case[:place], copy.deepcopy(first[place]), *case[place + 1 :])


def reached(solution):
    """The solution, and every function in its folder that it can come to by name."""
    found, waiting = [], [solution]
    while waiting:
        item = waiting.pop(0)
        if isinstance(item, partial):
            waiting += [item.func, *item.args, *item.keywords.values()]
        elif not inspect.isfunction(item) or item in found:
            continue
        elif not found or folder(item) == folder(found[0]):
            found.append(item)
            names = [n.id for n in ast.walk(definition(item)) if isinstance(n, ast.Name)]
            waiting += map(scope(item).get, names)
    return found


def folder(function):
    return Path(function.__code__.co_filename).parent


def scope(function):
    return function.__globals__ | inspect.getclosurevars(function).nonlocals


@cache
def functions_in(file):
    nodes = ast.walk(ast.parse(Path(file).read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]


def definition(function):
    """The function's source as a `def`, even if it is a lambda."""
    code = function.__code__
    found = [
        node
        for node in functions_in(code.co_filename)
        if node.lineno == code.co_firstlineno
        and tuple(a.arg for a in node.args.args) == code.co_varnames[: code.co_argcount]
    ]
    assert len(found) == 1, f"Give the function at line {code.co_firstlineno} a line of its own."
    if isinstance(found[0], ast.FunctionDef):
        return found[0]
    source = f"def solution({ast.unparse(found[0].args)}): return {ast.unparse(found[0].body)}"
    return ast.parse(source).body[0]


def rebuilt(function, tree):
    """`tree`, compiled with the same free variables as `function`, and with no endless loop."""
    tree, free = ast.parse(ast.unparse(tree)).body[0], function.__code__.co_freevars
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While)]:
        loop.body.insert(0, ast.parse("next(_fuel)").body[0])
    tree.body.insert(0, ast.parse(f"_fuel = iter(range({ENDLESS}))").body[0])
    if free:
        tree.body.insert(0, ast.Nonlocal(list(free)))
    outer = ast.parse(f"def outer({', '.join(free)}): return {tree.name}")
    outer.body[0].body.insert(0, tree)
    names = scope(function)
    exec(compile(ast.fix_missing_locations(outer), "<mutant>", "exec"), names)
    return names["outer"](*[names[name] for name in free])


def edits(parent):
    """Make each change in place, yield its description, and undo it."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns") or isinstance(parent, ast.Raise):
            continue
        for index, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST):
                continue
            put = partial(setattr, parent, field)
            if isinstance(value, list):
                put = partial(value.__setitem__, index)
            # A lone constant is described with what surrounds it.
            wide = isinstance(node, ast.Constant)
            before = heading(parent if wide else node)
            for changed in changes(node):
                put(changed)
                yield f"{before} -> {heading(parent if wide else changed)}"
            put(node)
            yield from edits(node)


def heading(node):
    return ast.unparse(node).strip().partition("\n")[0].removesuffix(":")


def but(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def expression(text):
    return ast.parse(text, mode="eval").body


def changes(node):
    """What might stand in the place of this node."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (expression(str(value + step)) for step in (1, -1))
        case ast.Constant(value=float(value)):
            near = (1.2 * value, 0.8 * value) if value else (0.01, -0.01)
            yield from (expression(f"{number:g}") for number in near)
        case ast.BinOp() | ast.BoolOp():
            yield from node.values if isinstance(node, ast.BoolOp) else (node.left, node.right)
            if type(node.op) in OPERATORS:
                yield but(node, op=OPERATORS[type(node.op)]())
        case ast.UnaryOp():
            yield node.operand
        case ast.Compare():
            yield from comparisons(node)
        case ast.If() | ast.IfExp():
            yield from (but(node, test=ast.Constant(always)) for always in (True, False))
        case ast.Call():
            yield from calls(node)
        case ast.For():
            for passes in (1, 3, 10):
                yield but(node, iter=expression(f"list({ast.unparse(node.iter)})[:{passes}]"))
        case ast.While():
            for passes in (1, 3, 10, 30):
                stop = ast.parse(
                    f"for _ in range({passes}):\n if not ({heading(node.test)}): break"
                )
                yield but(stop.body[0], body=stop.body[0].body + node.body)
        case ast.AugAssign() | ast.Assign(targets=[ast.Subscript()]) | ast.Break() | ast.Continue():
            yield ast.Pass()


def comparisons(node):
    for place, operator in enumerate(node.ops):
        for other in COMPARISONS.get(type(operator), []):
            yield but(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])
    last = node.comparators[-1]
    if type(node.ops[-1]) in (ast.Lt, ast.LtE, ast.Gt, ast.GtE) and not hasattr(last, "value"):
        for factor in (0.8, 1.2):  # a rule that switches at the wrong point
            moved = ast.BinOp(ast.Constant(factor), ast.Mult(), last)
            yield but(node, comparators=[*node.comparators[:-1], moved])


def calls(node):
    field = "attr" if isinstance(node.func, ast.Attribute) else "id"
    name = getattr(node.func, field, None)
    for other in CONFUSED.get(name, []):
        yield but(node, func=but(node.func, **{field: other}))
    if name in FORGOTTEN:
        yield from node.args[:1]
    if name in EITHER and len(node.args) == 2:
        yield from node.args
    for keyword in node.keywords:
        if keyword.arg != "dtype":
            yield but(node, keywords=[other for other in node.keywords if other is not keyword])


def variants(case, rng):
    """The case with one argument scaled, negated, or rounded to make ties and zeros."""
    distortions = [np.round, np.negative, lambda a: 0 * a, lambda a: a / 1000, lambda a: a * 30]
    for place, value in enumerate(case):
        if isinstance(value, float) or getattr(value, "dtype", None) == np.float64:
            # A number that is not negative is taken for a strength or a step, and keeps its sign.
            distort = distortions[rng.integers(len(distortions))]
            if np.ndim(value) or value < 0 or distort is not np.negative:
                yield (*case[:place], distort(value), *case[place + 1 :])
