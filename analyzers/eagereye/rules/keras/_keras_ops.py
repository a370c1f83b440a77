"""The `keras.ops` functions that do just what a TensorFlow or backend function does."""

from typing import NamedTuple


class Equivalent(NamedTuple):
    name: str
    parameters: dict[str, str]
    """Those that both have, in the order in which both take them, with their new names."""
    last_axis_by_default: bool = False
    """The original works on the last axis unless told otherwise, and the equivalent does not."""


def _same(names: str, parameters: str, last_axis_by_default: bool = False) -> dict[str, Equivalent]:
    """Words of the form `old=new` are renamed, and the others kept."""

    def renames(words: str) -> dict[str, str]:
        return {word.partition("=")[0]: word.rpartition("=")[2] for word in words.split()}

    return {
        old: Equivalent(new, renames(parameters), last_axis_by_default)
        for old, new in renames(names).items()
    }


_REDUCTIONS = "reduce_mean=mean reduce_sum=sum reduce_max=max reduce_min=min reduce_prod=prod"

FOR_TENSORFLOW = {
    **_same(f"{_REDUCTIONS} reduce_std=std reduce_variance=var", "input_tensor=x axis keepdims"),
    **_same("abs square sqrt rsqrt exp log log1p sin cos tanh sigmoid sign negative", "x"),
    **_same("relu relu6 elu selu silu softplus softsign", "features=x"),
    **_same("softmax log_softmax", "logits=x axis"),
    **_same("add subtract multiply divide maximum minimum pow=power", "x=x1 y=x2"),
    **_same("equal not_equal less less_equal greater greater_equal", "x=x1 y=x2"),
    **_same("matmul", "a=x1 b=x2"),
    **_same("concat=concatenate", "values=xs axis"),
    **_same("stack", "values=x axis"),
    **_same("expand_dims squeeze", "input=x axis"),
    **_same("zeros_like ones_like", "input=x dtype"),
    **_same("transpose", "a=x perm=axes"),
    **_same("clip_by_value=clip", "t=x clip_value_min=x_min clip_value_max=x_max"),
    **_same("cast", "x dtype"),
}
"""By the last part of a name in `tf`, `tf.math`, `tf.nn` or `tf.linalg`."""

FOR_BACKEND = {
    **_same("mean sum max min prod std var", "x axis keepdims"),
    **_same("abs square exp log sin cos tanh sigmoid sign relu softplus softsign", "x"),
    **_same("softmax squeeze", "x axis"),
    **_same("maximum minimum equal not_equal less greater", "x=x1 y=x2"),
    **_same("pow=power", "x=x1 a=x2"),
    **_same("stack", "x axis"),
    **_same("concatenate", "tensors=xs axis", last_axis_by_default=True),
    **_same("expand_dims", "x axis", last_axis_by_default=True),
    **_same("permute_dimensions=transpose", "x pattern=axes"),
    **_same("clip", "x min_value=x_min max_value=x_max"),
    **_same("cast", "x dtype"),
}


def equivalent_of(name: str) -> Equivalent | None:
    module, _, last = name.rpartition(".")
    if module in ("tf", "tf.math", "tf.nn", "tf.linalg"):
        return FOR_TENSORFLOW.get(last)
    return FOR_BACKEND.get(last) if module == "keras.backend" else None
