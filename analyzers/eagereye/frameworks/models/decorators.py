"""The decorators and wrappers of Python's standard library, and others that change nothing."""

from eagereye.frameworks.models import making
from eagereye.frameworks.models.registry import Invocation, on_call, on_enter, on_wrapped_call
from eagereye.frameworks.models.tracing import inside
from eagereye.semantics.arguments import Arguments
from eagereye.semantics.callables import Class, Wrapper
from eagereye.semantics.context import Context
from eagereye.semantics.kinds import Kind
from eagereye.semantics.machine import Machine
from eagereye.semantics.objects import Container, Object
from eagereye.semantics.values import (
    UNKNOWN,
    Symbol,
    Value,
)
from eagereye.syntax.sites import Site

_KEEP_THEIR_ARGUMENT = (
    "abc.abstractmethod",
    "typing.final",
    "typing.override",
    "typing.overload",
    "typing_extensions.final",
    "typing_extensions.override",
    "tf.Module.with_name_scope",
    "gin.configurable",
    "gin.register",
    "typeguard.typechecked",
)
_MAKE_NEUTRAL_DECORATORS = (
    "functools.wraps",
    "keras.utils.register_keras_serializable",
    "check_shapes.check_shapes",
)


@on_call(*_KEEP_THEIR_ARGUMENT)
def keep(call: Invocation) -> Value:
    if call[0].may_be(Kind.FUNCTION | Kind.CLASS):
        return call[0]
    return Wrapper("identity()", UNKNOWN, call.site, call.machine.context)


@on_call(*_MAKE_NEUTRAL_DECORATORS)
def neutral_decorator(call: Invocation) -> Value:
    return Wrapper("identity()", UNKNOWN, call.site, call.machine.context)


@on_wrapped_call("identity()")
def decorate_neutrally(
    machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site
) -> Value:
    return arguments.value(0) or UNKNOWN


@on_call("builtins.property", "builtins.staticmethod", "builtins.classmethod")
@on_call("functools.cached_property", "contextlib.contextmanager")
def wrap(call: Invocation) -> Value:
    return Wrapper(
        call.name, call[0], call.site, call.machine.context, setter=call.arguments.value(1)
    )


@on_call("builtins.property.setter")
def add_setter(call: Invocation) -> Value | None:
    old = call.receiver
    if not isinstance(old, Wrapper):
        return None
    return Wrapper(old.name, old.function, call.site, old.context, setter=call[0])


@on_call("functools.lru_cache", "functools.cache")
def memoise(call: Invocation) -> Value:
    name = "functools.cache" if call[0].must_be(Kind.FUNCTION) else "functools.cache()"
    return Wrapper(name, call[0], call.site, call.machine.context)


@on_wrapped_call("functools.cache()")
def decorate_cached(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    return Wrapper("functools.cache", arguments.value(0) or UNKNOWN, site, machine.context)


@on_wrapped_call("functools.cache", "functools.cached_property")
def call_cached(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    context = machine.context._replace(runs_once=True, is_converted=False)
    return machine.call(wrapper.function, arguments, site, context)


@on_wrapped_call("builtins.staticmethod", "builtins.classmethod")
def call_through(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    return machine.call(wrapper.function, arguments, site)


@on_wrapped_call("builtins.property")
def call_getter(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    return machine.call(
        wrapper.function, arguments, site, machine.context._replace(is_converted=False)
    )


@on_call("functools.partial")
def bind_arguments(call: Invocation) -> Value:
    return Wrapper(
        call.name, call[0], call.site, call.machine.context, call.arguments.without_first()
    )


@on_wrapped_call("functools.partial")
def call_partial(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    bound = wrapper.arguments
    merged = Arguments(
        bound.positional + arguments.positional,
        {**bound.keywords, **arguments.keywords},
        bound.is_open or arguments.is_open,
        unplaced=bound.unplaced + arguments.unplaced,
    )
    return machine.call(wrapper.function, merged, site)


@on_wrapped_call("contextlib.contextmanager")
def make_manager(machine: Machine, wrapper: Wrapper, arguments: Arguments, site: Site) -> Value:
    machine.context_at_yield = None
    yielded = machine.call(wrapper.function, arguments, site)
    with inside(machine, machine.context_at_yield or machine.context):
        manager = making.outside_object(machine, wrapper.name, site)
    if isinstance(yielded, Container):
        manager.slots["<entered>"] = machine.contents(yielded).element
    return manager


@on_enter("contextlib.contextmanager")
def resume(context: Context, manager: Object) -> Context:
    """The block runs where the generator is suspended."""
    at_yield = manager.birth.context
    return at_yield._replace(
        is_converted=context.is_converted,
        frame=context.frame,
        blocks=context.blocks,
        loops=context.loops,
        arms=context.arms,
        handled=context.handled | at_yield.handled,
    )


@on_call("dataclasses.dataclass", "attr.s", "attr.define", "attrs.define")
def make_record(call: Invocation) -> Value:
    if isinstance(cls := call[0], Class):
        cls.is_record = True
        return cls
    return Symbol(call.name, call.name, None)
