"""`print` of a graph tensor, and its replacement."""

import libcst as cst

from eagereye.rule import Call, Editor, Kind, Site, Value, dotted_name, leaves


def printed_tensor(call: Call) -> bool:
    return any(
        _shows_tensor(leaf) for each in call.arguments.positional for leaf in leaves(each.value)
    )


def _shows_tensor(value: Value) -> bool:
    if value.must_be(Kind.STRING) and value.step:
        return any(map(_shows_tensor, value.step.inputs))
    return value.must_be(Kind.GRAPH_TENSORS | Kind.VARIABLE)


def use_tf_print(editor: Editor, call: Site) -> None:
    node = cst.ensure_type(call.node, cst.Call)
    if any(each.keyword and each.keyword.value not in ("sep", "end") for each in node.args):
        raise editor.decline("`tf.print` has no such option")
    values = [each.value for each in node.args]
    if len(values) == 1 and isinstance(text := values[0], cst.FormattedString):
        parts = [_piece(call, text, part) for part in text.parts]
        editor.replace(call, '{tensorflow.print}({parts}, sep="")', parts=parts)
    elif any(map(_is_formatted, values)):
        raise editor.decline("the text is put together in Python")
    else:
        editor.replace(call.at(node.func), "{tensorflow.print}")


def _piece(call: Site, text: cst.FormattedString, part: cst.CSTNode) -> str:
    if isinstance(part, cst.FormattedStringExpression):
        return call.at(part.expression).text
    literal = cst.ensure_type(part, cst.FormattedStringText).value
    return text.end + literal.replace("{{", "{").replace("}}", "}") + text.end


def _is_formatted(node: cst.BaseExpression) -> bool:
    if isinstance(node, cst.Call):
        return (
            dotted_name(node.func) in ("str", "repr")
            or getattr(getattr(node.func, "attr", None), "value", "") == "format"
        )
    is_on_text = isinstance(node, cst.BinaryOperation) and isinstance(node.left, cst.BaseString)
    return is_on_text or isinstance(node, cst.FormattedString | cst.ConcatenatedString)
