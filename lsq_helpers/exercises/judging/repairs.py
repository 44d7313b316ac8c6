"""Slips of Python, found by mending them.

Each rule proposes small changes to a learner's function. A slip is named only when its change
makes the function right, so the cause is never a guess.
"""

import ast
import builtins
import copy
import inspect
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from lsq_helpers.exercises.definition import Function
from lsq_helpers.exercises.judging.source import syntax_tree
from lsq_helpers.exercises.judging.verdict import Sentence, say
from lsq_helpers.exercises.values import as_numbers
from lsq_helpers.language import N_

# A message, the code that it quotes, and what to put in the node's place.
Change = tuple[str, ast.AST, Any]
Rule = Callable[[ast.AST], Iterator[Change]]
Repair = tuple[list[Change], Any]
_MOST_REPAIRS = 300
_MOST_SECONDS = 1.5

_MATRIX_PRODUCT = N_("In `{code}`, * multiplies entry by entry. A matrix product needs @.")
_BRACKETS = N_("Python needs brackets round `{code}`, to work that out first.")
_SIGN = N_("The sign is wrong in `{code}`.")
_OTHER_OPERATORS: dict[type, list[tuple[type, str]]] = {
    ast.Mult: [(ast.MatMult, _MATRIX_PRODUCT)],
    ast.MatMult: [(ast.Mult, N_("In `{code}`, @ is a matrix product. Here you need *."))],
    ast.FloorDiv: [(ast.Div, N_("In `{code}`, // rounds down. Ordinary division is /."))],
}
_OPPOSITES: dict[type, list[tuple[type, str]]] = {
    ast.Add: [(ast.Sub, _SIGN)],
    ast.Sub: [(ast.Add, _SIGN)],
    ast.Mult: [(ast.Div, N_("`{code}` multiplies where it should divide."))],
    ast.Div: [(ast.Mult, N_("`{code}` divides where it should multiply."))],
}


def find_slip(function: Function, is_right: Callable[[Function], bool]) -> Sentence | None:
    """Name the slip, or up to three of one kind, without which the function would be right."""
    if not (tree := syntax_tree(function)):
        return None
    names = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    inputs = [argument.arg for argument in tree.args.args]
    sizes = partial(_typed_size, inputs)
    repeated: list[Rule] = [partial(_operator, _OTHER_OPERATORS), _grouping, sizes]
    repeated += [_own_attribute] if inputs[:1] == ["self"] else []
    single: list[Rule] = [_calls, _statements, _order, partial(_operator, _OPPOSITES)]
    searches = [(rule, 1) for rule in repeated + single]
    searches += [(rule, 2) for rule in repeated]
    # Another name is the likeliest change to be right by chance, so it comes after the brackets.
    searches += [(partial(_other_name, function.__code__.co_varnames, names), 1)]
    searches += [(rule, 3) for rule in repeated]
    repairs = chain.from_iterable(_repairs(tree, rule, count) for rule, count in searches)
    deadline = time.process_time() + _MOST_SECONDS
    for changes, mended in islice(repairs, _MOST_REPAIRS):
        if time.process_time() > deadline:
            break
        if (candidate := _compiled(mended, names)) and is_right(candidate):
            return _in_words(changes, mended)
    return None


def _in_words(changes: list[Change], mended: ast.AST) -> Sentence:
    # Brackets that a later change moved again were only a step on the way.
    final = {ast.unparse(node) for node in ast.walk(mended)}
    first, *others = dict.fromkeys(
        say(text, code=ast.unparse(code), new=getattr(new, "id", ""))
        for text, code, new in changes
        if text != _BRACKETS or ast.unparse(code) in final
    )
    return first.then(*others)


def _repairs(tree: ast.AST, rule: Rule, count: int) -> Iterator[Repair]:
    seen = {ast.dump(tree)}
    for earlier, partly in _repairs(tree, rule, count - 1) if count > 1 else [([], tree)]:
        for change, mended in _applied(partly, rule):
            if (form := ast.dump(mended)) not in seen:
                seen.add(form)
                yield [*earlier, change], mended


def _applied(node: Any, rule: Rule) -> Iterator[tuple[Change, Any]]:
    """Yield each copy of a tree, or of a list of trees, that has one of the rule's changes."""
    if isinstance(node, list):
        for i, item in enumerate(node):
            for change, new in _applied(item, rule):
                yield (
                    change,
                    [*node[:i], *(new if isinstance(new, list) else [new]), *node[i + 1 :]],
                )
    elif isinstance(node, ast.AST):
        yield from ((change, change[2]) for change in rule(node))
        for name, part in ast.iter_fields(node):
            for change, new in _applied(part, rule):
                yield change, _with(node, **{name: new})


def _with(node: Any, **parts: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(parts)
    return changed


def _compiled(tree: Any, names: dict[str, Any]) -> Function | None:
    scope = dict(names)
    try:
        if isinstance(tree, ast.Lambda):
            return eval(ast.unparse(tree), scope)
        exec(ast.unparse(tree), scope)
    except Exception:  # The change made no valid function.
        return None
    return scope[tree.name]


def _code(template: str, *nodes: ast.AST) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(n)})" for n in nodes)), mode="eval").body


def _operator(others: dict[type, list[tuple[type, str]]], node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator, text in others.get(type(node.op), []):
            yield text, node, _with(node, op=operator())


def _grouping(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.BinOp(ast.BinOp() as left, _, right):
            inner = _with(node, left=left.right, right=right)
            yield _BRACKETS, inner, _with(left, right=inner)
    match node:
        case ast.BinOp(_, _, ast.BinOp() as right):
            inner = _with(node, right=right.left)
            yield _BRACKETS, inner, _with(right, left=inner)
        case ast.BinOp(_, _, ast.Call(ast.Attribute() as method) as call):
            inner = _with(node, right=method.value)
            yield _BRACKETS, inner, _with(call, func=_with(method, value=inner))
        case ast.List([ast.BinOp() as only]):
            yield N_("`{code}` is a list. To group a calculation, use round brackets."), node, only


def _typed_size(inputs: list[str], node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for name in inputs if node.value not in (0, 1) else []:
            text = N_(
                "Where you typed {code}, the function needs the size of its input, which differs "
                "from one input to the next. `len(a)` counts the entries or rows of an array a."
            )
            yield text, node, _code(f"len({name})")


def _own_attribute(node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        text = N_("`{code}` belongs to the object, so inside a method it is written `self.{code}`.")
        yield text, node, _code(f"self.{node.id}")


def _other_name(own: tuple[str, ...], outer: dict[str, Any], node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        is_tool = hasattr(builtins, node.id) or as_numbers(outer.get(node.id, 0)) is None
        if node.id in own or not is_tool:
            for name in own:
                yield N_("You wrote `{code}` where you need `{new}`."), node, _with(node, id=name)
            text = N_("You wrote `{code}` where you need its number of entries, `len({code})`.")
            yield text, node, _code(f"len({node.id})")


def _calls(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Call(ast.Attribute(_, "sum") as method):
            text = N_("`{code}` is a total, where you need a mean.")
            yield text, node, _with(node, func=_with(method, attr="mean"))
        case ast.Call(ast.Attribute(_, "mean") as method):
            text = N_("`{code}` is a mean, where you need a total.")
            yield text, node, _with(node, func=_with(method, attr="sum"))
        case ast.Call(left, [right], []):
            text = N_("Python reads `{code}` as a call. Write * before the bracket to multiply.")
            yield text, node, ast.BinOp(left, ast.Mult(), right)
            text = N_(
                "Python reads `{code}` as a call. A matrix product needs @ before the bracket."
            )
            yield text, node, ast.BinOp(left, ast.MatMult(), right)
        case ast.BinOp(left, ast.Mult(), ast.Constant(2)):
            text = N_("`{code}` doubles. A square is written ** 2, with two stars.")
            yield text, node, _with(node, op=ast.Pow())
        case ast.BinOp(left, ast.MatMult(), _):
            text = N_("In `{code}`, the matrix on the left faces the wrong way. Look at its `.T`.")
            yield text, node, _with(node, left=_code("{}.T", left))


def _statements(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Assign(value=ast.Call() as call) | ast.Return(value=ast.Call() as call):
            text = N_("`{code}` gives many results, and you need only the last. Add `[-1]`.")
            yield text, call, _with(node, value=_code("{}[-1]", call))
        case ast.For(body=[_, *_, ast.Return() as last] as body):
            text = N_("`{code}` is inside the loop, so it ends the first round. Move it out.")
            yield text, last, [_with(node, body=body[:-1]), last]


def _order(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Call(args=arguments):
            for i in range(len(arguments) - 1):
                swapped = [*arguments[:i], arguments[i + 1], arguments[i], *arguments[i + 2 :]]
                text = N_("The inputs are in the wrong order in `{code}`.")
                yield text, node, _with(node, args=swapped)
        case ast.BinOp(left, ast.Sub(), right):
            text = N_("`{code}` subtracts the wrong way round, which flips its sign.")
            yield text, node, _with(node, left=right, right=left)
        case ast.BinOp(left, ast.Div() | ast.MatMult(), right):
            text = N_("The two sides of `{code}` are the wrong way round.")
            yield text, node, _with(node, left=right, right=left)
