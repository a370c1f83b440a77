"""A loss that reaches past its arguments, to a tensor of the model's symbolic graph."""

from eagereye.rule import Call, Facts, Keras, Kind, Load, LossUse, Switch, Tensor


def captured_by(use: LossUse, facts: Facts) -> Load | None:
    """The first read of such a tensor. In Keras 3 the op that takes it is the fault."""
    result, trace = use.result, use.context.trace
    if not (trace and isinstance(result, Tensor) and result.must_be(Kind.KERAS_TENSOR)):
        return None
    if result.keras is Keras.KERAS_3 or facts.target.is_1x or Switch.GRAPH_MODE in facts.switches:
        return None
    compiles = facts.of(Call, "keras.Model.compile", ".compile")
    if any("experimental_run_tf_function" in each.arguments.keywords for each in compiles):
        return None
    ancestors = result.ancestors()
    reads = (each for each in facts.of(Load) if each.context.trace is trace)
    return next(
        (
            each
            for each in reads
            if each.value.must_be(Kind.KERAS_TENSOR)
            and each.value in ancestors
            and each.place.outlives(trace)
        ),
        None,
    )
