"""The TensorFlow ops that do what a NumPy or `math` function does, with the same arguments."""

_SAME_NAME = {
    "tensorflow": "abs sqrt square exp sin cos tan tanh sign maximum minimum matmul add subtract "
    "multiply divide where stack reshape transpose squeeze expand_dims tile zeros_like ones_like "
    "argmax argmin cumsum floor round pow",
    "tensorflow.math": "log log1p expm1 ceil",
}
_RENAMED = {
    **{name: f"reduce_{name}" for name in ("sum", "mean", "max", "min", "prod", "any", "all")},
    "amax": "reduce_max",
    "amin": "reduce_min",
    "std": "math.reduce_std",
    "var": "math.reduce_variance",
    "absolute": "abs",
    "fabs": "abs",
    "power": "pow",
    "clip": "clip_by_value",
    "isnan": "math.is_nan",
    "linalg.norm": "norm",
    "array": "convert_to_tensor",
    "asarray": "convert_to_tensor",
}
_PATHS = {
    **{name: f"{module}.{name}" for module, names in _SAME_NAME.items() for name in names.split()},
    **{name: f"tensorflow.{path}" for name, path in _RENAMED.items()},
}
SHARED_KEYWORDS = frozenset({"axis", "keepdims"})


def tensorflow_equivalent(name: str) -> str | None:
    """The path of the op for `numpy.mean` or `math.sqrt`."""
    return _PATHS.get(name.partition(".")[2])
