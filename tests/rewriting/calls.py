"""Rewrites that spell a call in another way, or pass a value through a temporary."""

import ast
import itertools
import re
from collections import Counter

from tests.rewriting.program import (
    DEFINITIONS,
    dotted_name,
    expand_statements,
    imported_names,
    nodes_of,
    parse_statement,
)

# Leading parameters that have the same names in every release.
FUNCTIONS = {
    r"tensorflow\.function": "func",
    r"tensorflow\.Variable": "initial_value",
    r"tensorflow\.GradientTape": "persistent",
    r"tensorflow\.(constant|convert_to_tensor)": "value dtype",
    r"tensorflow\.(ones|zeros|TensorSpec)": "shape dtype",
    r"tensorflow\.random\.(normal|uniform)": "shape",
    r"tensorflow\.(square|abs|sqrt|exp|round|floor)": "x",
    r"tensorflow\.(shape|size|identity|stop_gradient|zeros_like|argmax)": "input",
    r"tensorflow\.reduce_(sum|mean|max|min|any|all)": "input_tensor axis",
    r"tensorflow\.cast": "x dtype",
    r"tensorflow\.reshape": "tensor shape",
    r"tensorflow\.(concat|stack)": "values axis",
    r"tensorflow\.matmul": "a b",
    r"tensorflow\.cond": "pred true_fn false_fn",
    r"tensorflow\.while_loop": "cond body loop_vars",
    r"tensorflow\.map_fn": "fn elems",
    r"tensorflow\.(py|numpy)_function": "func inp Tout",
    r"tensorflow\.TensorArray": "dtype size",
    r"tensorflow\.data\.Dataset\.from_tensor(s|_slices)": "tensors",
    r".*keras\.(layers\.)?Input": "shape",
    r".*keras\.(models\.)?Sequential": "layers",
    r".*keras\.(models\.)?Model": "inputs outputs",
    r".*keras\.models\.load_model": "filepath",
    r".*keras\.layers\.Dense": "units activation",
    r".*keras\.layers\.Dropout": "rate",
    r".*keras\.layers\.Lambda": "function",
    r".*keras\.layers\.Activation": "activation",
    r"(tensorflow\.)?keras\.optimizers\.(SGD|Adam|RMSprop)": "learning_rate",
    r".*keras\.callbacks\.ModelCheckpoint": "filepath",
    r".*keras\.callbacks\.EarlyStopping": "monitor",
}
METHODS = {
    "gradient|jacobian": "target sources",
    "watch": "tensor",
    "apply_gradients": "grads_and_vars",
    "assign": "value",
    "compile": "optimizer loss",
    "fit|evaluate|train_on_batch": "x y",
    "predict|predict_on_batch": "x",
    "save_weights|load_weights": "filepath",
    "map|flat_map": "map_func",
    "filter": "predicate",
    "batch": "batch_size drop_remainder",
    "shuffle": "buffer_size seed reshuffle_each_iteration",
    "take|skip|repeat": "count",
}


def keyword_arguments(tree):
    imports, own = imported_names(tree), _own_signatures(tree)
    for call in nodes_of(tree, ast.Call):
        if name := dotted_name(call.func, imports):
            parameters = _look_up(FUNCTIONS, name)
        elif ast.unparse(call.func).endswith("].assign"):
            parameters = []  # A variable's slice has an `assign` with another signature.
        elif isinstance(call.func, ast.Attribute):
            parameters = own.get(f".{call.func.attr}", _look_up(METHODS, call.func.attr))
        else:
            parameters = own.get(ast.unparse(call.func), [])
        is_starred = any(isinstance(argument, ast.Starred) for argument in call.args)
        if len(call.args) <= len(parameters) and not is_starred:
            call.keywords[:0] = map(ast.keyword, parameters, call.args)
            call.args = []


def _look_up(table, name):
    return next((row.split() for key, row in table.items() if re.fullmatch(key, name)), [])


def _own_signatures(tree):
    """By "function", "Class" or ".method"; empty where the name may mean something else."""
    imports = imported_names(tree)
    rows = []
    for parent in ast.walk(tree):
        for node in ast.iter_child_nodes(parent):
            if not isinstance(node, ast.FunctionDef):
                continue
            is_plain = not node.args.posonlyargs and all(
                _is_tf_function(decorator, imports) for decorator in node.decorator_list
            )
            parameters = [each.arg for each in node.args.args] if is_plain else []
            if not isinstance(parent, ast.ClassDef):
                rows.append((node.name, parameters))
            elif node.name == "__init__":
                rows.append((parent.name, parameters[1:]))
            else:
                # A framework's object may have a method of the same name.
                is_distinct = not (parent.bases or _look_up(METHODS, node.name))
                rows.append((f".{node.name}", parameters[1:] if is_distinct else []))
    bindings = Counter(name for name, _ in rows)
    bindings.update(node.id for node in nodes_of(tree, ast.Name) if isinstance(node.ctx, ast.Store))
    return {name: parameters if bindings[name] == 1 else [] for name, parameters in rows}


def _is_tf_function(decorator, imports):
    callee = decorator.func if isinstance(decorator, ast.Call) else decorator
    return dotted_name(callee, imports) == "tensorflow.function"


def decorator_as_call(tree):
    """`@tf.function` becomes `step = tf.function(step)`."""
    imports = imported_names(tree)

    def expand(statement, parent):
        decorators = getattr(statement, "decorator_list", [])
        if not (decorators and _is_tf_function(decorators[0], imports)):
            return [statement]
        decorator = decorators.pop(0)
        call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
        call.args.insert(0, ast.Name(statement.name))
        return [statement, parse_statement(f"{statement.name} = {ast.unparse(call)}", statement)]

    expand_statements(tree, expand)


def temporary_results(tree):
    """What is assigned, returned, tested or looped over is first given a name."""
    fields = {ast.If: "test", ast.For: "iter"}
    fields |= dict.fromkeys([ast.Assign, ast.AugAssign, ast.Return], "value")

    def hoist(statement, name_of):
        if (field := fields.get(type(statement))) and (value := getattr(statement, field)):
            setattr(statement, field, name_of(value))

    _through_temporaries(tree, hoist)


def temporary_arguments(tree):
    """Each argument of a statement's outermost call is first given a name."""

    def hoist(statement, name_of):
        call = getattr(statement, "value", None)
        # AutoGraph wants `set_loop_options` to come first in its loop.
        if isinstance(call, ast.Call) and "set_loop_options" not in ast.unparse(call.func):
            call.args = [name_of(argument) for argument in call.args]
            for keyword in call.keywords:
                keyword.value = name_of(keyword.value)

    _through_temporaries(tree, hoist)


def _through_temporaries(tree, hoist):
    numbers = itertools.count()

    def expand(statement, parent):
        before = []

        def name_of(value):
            if isinstance(value, (ast.Name, ast.Starred)):
                return value
            name = f"held{next(numbers)}"
            before.append(parse_statement(f"{name} = {ast.unparse(value)}", statement))
            return ast.Name(name, ast.Load())

        if not isinstance(parent, ast.ClassDef) and not isinstance(statement, DEFINITIONS):
            hoist(statement, name_of)
        return [*before, statement]

    expand_statements(tree, expand)
