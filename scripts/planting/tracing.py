"""Faults in code that is traced."""

import ast
import builtins
import re
from collections.abc import Iterator

from scripts.planting.fault import Fault, after, instead_of
from scripts.planting.sites import Module, always_run, callee, graph_tensors, nodes_of

# Each is a fault on any graph tensor `{x}`: the kind, the lines to add, and the fitting rules.
MISUSES = [
    (".numpy() on a tensor", ["{x} = {x}.numpy()"], ["numpy-in-trace"]),
    ("NumPy call on a tensor", ["{x} = np.clip({x}, -1, 1)"], ["numpy-in-trace"]),
    ("assert on a tensor", ["assert tf.reduce_max({x}) < 10000"], ["tensor-as-bool"]),
    ("tensor iterated", ["{x} = tf.stack([row * 2 for row in {x}])"], ["tensor-iteration"]),
    ("item assigned", ["{x}[0] = 0"], ["tensor-item-assignment"]),
    ("Python random number", ["{x} = {x} * np.random.randint(1, 3)"], ["frozen-value-in-trace"]),
    ("variable created", ["{x} = {x} * tf.Variable(1.0)"], ["variable-in-trace"]),
    ("tensor printed", ["print('value:', {x})"], ["side-effect-in-trace"]),
    ("tensor as a key", ["labels = {{{x}: 'latest'}}"], ["unhashable-tensor"]),
    (
        "raise on a tensor's value",
        ["if tf.reduce_max({x}) > 10000:", "    raise ValueError('overflow')"],
        ["raise-in-tensor-branch", "tensor-as-bool"],
    ),
]
LAYER_WITH_WEIGHTS = re.compile(
    r"(\w+\.)*(tf_)?keras\.layers\.(Dense|EinsumDense|Conv\dD\w*|DepthwiseConv2D|Embedding|LSTM|GRU"
    r"|(Batch|Layer|Group)Normalization|MultiHeadAttention)"
)
MAKES_VARIABLE = ("tf.Variable", "self.add_weight")
OPERATOR_OF = {"assign": "", "assign_add": "+", "assign_sub": "-"}


def misused_tensors(module: Module) -> Iterator[Fault]:
    for function, statement, name in graph_tensors(module):
        for kind, templates, rules in MISUSES:
            lines = [template.format(x=name) for template in templates]
            if "np." in templates[0] and "np" not in module.global_names:
                lines.insert(0, "import numpy as np")
            yield Fault(kind, tuple(rules), module, function, (after(statement, *lines),))


def dropped_results(module: Module) -> Iterator[Fault]:
    """`x = tf.reshape(x, ...)` loses its `x =`."""
    for function, statement, name in graph_tensors(module):
        match statement.value:
            case ast.Call(args=[ast.Name(first), *_]) if first == name:
                change = instead_of(statement, ast.unparse(statement.value))
                yield Fault("result dropped", ("result-discarded",), module, function, (change,))


def dropped_writes(module: Module) -> Iterator[Fault]:
    """`array = array.write(...)` loses its `array =`."""
    for function in module.traced:
        assignments = nodes_of(function, ast.Assign)
        made = [each for each in assignments if callee(each.value) == "tf.TensorArray"]
        arrays = {ast.unparse(each.targets[0]) for each in made}
        for statement in assignments:
            name = ast.unparse(statement.targets[0])
            if name in arrays and callee(statement.value) == f"{name}.write":
                change = instead_of(statement, ast.unparse(statement.value))
                rules = ("tensorarray-write-dropped",)
                yield Fault("TensorArray write dropped", rules, module, function, (change,))


def rebound_variables(module: Module) -> Iterator[Fault]:
    """`self.x.assign(e)` becomes `self.x = e`, where the class makes `self.x` a variable."""
    for function, parent in module.functions.items():
        if not isinstance(parent, ast.ClassDef) or function.name in ("__init__", "build"):
            continue
        variables = {
            ast.unparse(each.targets[0])
            for each in nodes_of(parent, ast.Assign)
            if callee(each.value) in MAKES_VARIABLE
        }
        for statement in nodes_of(function, ast.Expr):
            match statement.value:
                case ast.Call(ast.Attribute(ast.Attribute() as owner, method), [argument]) if (
                    method in OPERATOR_OF and (name := ast.unparse(owner)) in variables
                ):
                    value = ast.unparse(argument)
                    if operator := OPERATOR_OF[method]:
                        value = f"{name} {operator} ({value})"
                    change = instead_of(statement, f"{name} = {value}")
                    rules = ("variable-rebound",)
                    yield Fault("assign turned into =", rules, module, function, (change,))


def moved_layers(module: Module) -> Iterator[Fault]:
    """A layer's construction moves from `__init__` or `build` to just before its use in `call`."""
    for function, way in module.traced.items():
        if way != "Keras":
            continue
        for construction in _movable_constructions(module, function):
            name = ast.unparse(construction.targets[0])
            for use in always_run(function.body):
                if callee(getattr(use, "value", use)) == name:
                    moved = instead_of(use, ast.unparse(construction), ast.unparse(use))
                    changes = (moved, instead_of(construction, "pass"))
                    rules = ("variable-in-trace",)
                    yield Fault("layer made in call", rules, module, function, changes)
                    break


def _movable_constructions(module: Module, call: ast.FunctionDef) -> Iterator[ast.Assign]:
    """Those whose arguments are in reach from another method."""
    in_reach = {"self", *module.global_names, *dir(builtins)}
    for name, method in module.siblings(call).items():
        for statement in method.body if name in ("__init__", "build") else []:
            if (
                isinstance(statement, ast.Assign)
                and LAYER_WITH_WEIGHTS.fullmatch(callee(statement.value))
                and {each.id for each in nodes_of(statement, ast.Name)} <= in_reach
                and ast.unparse(method).count(ast.unparse(statement.targets[0])) == 1
            ):
                yield statement


PLANTERS = [misused_tensors, dropped_results, dropped_writes, rebound_variables, moved_layers]
