"""When an optimizer makes its variables."""

from eagereye.rule import Call, Facts, Keras, Method, Object, Wrapper


def applications(optimizer: Object, facts: Facts) -> list[Call]:
    """The calls that make an optimizer's slots, if it has none yet."""
    return facts.calls_on(optimizer, "apply_gradients", "apply", "minimize", "build")


def has_slots(optimizer: Object) -> bool:
    if optimizer.is_a("tf.compat.v1.train.GradientDescentOptimizer"):
        return False
    is_plain_descent = optimizer.is_a("keras.optimizers.SGD") and not optimizer.arguments.constant(
        "momentum"
    )
    return not (is_plain_descent and optimizer.keras is Keras.KERAS_3)


def makes_variables(optimizer: Object, facts: Facts) -> bool:
    """Newer optimizers make a step counter at once; older ones wait until they are applied."""
    name = optimizer.api or ""
    is_old = ".legacy." in name or name.startswith("tf.") or facts.target.tensorflow < (2, 11)
    return has_slots(optimizer) and bool(applications(optimizer, facts)) if is_old else True


def is_traced_already(call: Call, optimizer: Object, facts: Facts) -> bool:
    function = call.receiver
    assert isinstance(function, Wrapper)
    if isinstance(call.callee, Method):  # Each instance has traces of its own.
        return False
    if any(
        loop not in function.context.loops
        for loop in optimizer.birth.context.loops
        if not loop.is_unrolled
    ):
        return True
    return any(
        earlier.receiver is function
        and earlier.time < call.start
        and not earlier.context.excludes(call.context)
        for earlier in facts.of(Call, "tf.function.__call__")
    )
