"""Fixes that turn a Python test of a graph tensor into an op."""

import libcst as cst

from eagereye.rule import Editor, Entry, Facts, Fix, Site, Store, TruthTest, Wrapper, blocks


def graph_equivalents(test: TruthTest, facts: Facts) -> list[Fix]:
    if test.name == "assert":
        return [Fix.unsafe("Use `tf.debugging.Assert`", use_assert, test.site)]
    if test.name in ("max", "min"):
        return [Fix.unsafe(f"Use `tf.{test.name}imum`", use_extreme, test.site, test.name)]
    fixes = []
    trace = test.context.trace
    wrapper = trace.key if trace and not test.context.layers else None
    if isinstance(wrapper, Wrapper) and (option := wrapper.arguments.get("autograph")):
        fixes.append(Fix.unsafe("Turn AutoGraph back on", Editor.remove_argument, option.site))
    if test.name == "ternary":
        fixes.append(Fix.unsafe("Use `tf.cond`", choose_expression, test.site))
    if test.name == "if":
        fixes.append(
            Fix.unsafe("Use `tf.cond`", choose_statement, test.site, _bound_before(test, facts))
        )
    return fixes if test.name in ("if", "while", "ternary", "and", "or", "not") else []


def _bound_before(test: TruthTest, facts: Facts) -> set[str | None]:
    frame = test.context.frame
    stores = [
        each for each in facts.of(Store) if each.context.frame is frame and each.time < test.time
    ]
    parameters = {
        name
        for entry in facts.of(Entry)
        if entry.context.frame is frame
        for name in entry.arguments
    }
    return {each.name for each in stores if not each.place.is_attribute} | parameters


def assert_in_graph(
    editor: Editor, statement: Site, template: str, test: Site, message: Site | None
) -> None:
    text = message or '"{}"'.format(" ".join(test.text.replace("\\", "").replace('"', "'").split()))
    editor.replace(
        statement, f"{{tensorflow.debugging.Assert}}({template}, [{{text}}])", test=test, text=text
    )


def use_assert(editor: Editor, test: Site) -> None:
    node = test.statement.node
    if not isinstance(node, cst.Assert) or node.test is not test.node:
        raise editor.decline("it is only a part of the condition")
    assert_in_graph(editor, test.statement, "{test}", test, test.at(node.msg) if node.msg else None)


def use_extreme(editor: Editor, call: Site, name: str) -> None:
    node = call.node
    if (
        not isinstance(node, cst.Call)
        or len(node.args) != 2
        or any(each.keyword or each.star for each in node.args)
    ):
        raise editor.decline("it does not compare two values")
    editor.replace(call.at(node.func), f"{{tensorflow.{name}imum}}")


_COND = "{tensorflow.cond}({test}, lambda: {yes}, lambda: {no})"


def choose_expression(editor: Editor, test: Site) -> None:
    whole = test.parent
    if whole is None or not isinstance(whole.node, cst.IfExp):
        raise editor.decline()
    editor.replace(
        whole, _COND, test=test, yes=whole.at(whole.node.body), no=whole.at(whole.node.orelse)
    )


def _only_statement(editor: Editor, block: Site) -> tuple[str, Site]:
    """The `x =` or `return` of a block's single statement, and its value."""
    first, *others = blocks.body_of(block)
    node = first.node
    if not others and isinstance(node, cst.Return) and node.value:
        return "return", first.at(node.value)
    if not others and isinstance(node, cst.Assign) and isinstance(node.targets[0].target, cst.Name):
        return f"{node.targets[0].target.value} =", first.at(node.value)
    raise editor.decline("a branch does more than give one value")


def choose_statement(editor: Editor, test: Site, bound: set[str | None]) -> None:
    statement, node = test.statement, test.statement.node
    is_elif = statement.parent is not None and isinstance(statement.parent.node, cst.If)
    if (
        not isinstance(node, cst.If)
        or node.test is not test.node
        or is_elif
        or isinstance(node.orelse, cst.If)
    ):
        raise editor.decline("it is not a plain `if`")
    start, yes = _only_statement(editor, statement)
    no: Site | str = start.removesuffix(" =")
    if node.orelse:
        other_start, no = _only_statement(editor, statement.at(node.orelse))
        if other_start != start:
            raise editor.decline("the branches do different things")
    elif start == "return":
        siblings = blocks.body_of(blocks.block_owner(statement) or statement)
        following = siblings[siblings.index(statement) + 1 :] if statement in siblings else []
        if not (following and isinstance(last := following[0].node, cst.Return) and last.value):
            raise editor.decline("the other path does more than return")
        no = following[0].at(last.value).outer_text
        editor.delete(following[0])
    elif no not in bound:
        raise editor.decline("the other path has no value")
    editor.replace(statement, f"{start} {_COND}", test=test, yes=yes, no=no)
