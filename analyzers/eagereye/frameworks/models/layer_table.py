"""What Keras's own layers hold and give."""

import re

from eagereye.semantics.objects import Object
from eagereye.source.target import Keras

_WITH_WEIGHTS = re.compile(
    r"Dense|EinsumDense|(Separable|Depthwise)?Conv(olution)?\dD(Transpose)?|ConvLSTM\dD|Embedding"
    r"|(Batch|Layer|Group|RMS)Normalization|(LSTM|GRU|SimpleRNN)(Cell)?|PReLU|MultiHeadAttention"
    r"|Group(ed)?QueryAttention|LocallyConnected\dD"
)
_NOISY = re.compile(r"(Alpha|Gaussian|Spatial)?Dropout(\dD)?|GaussianNoise")
_AUGMENTING = re.compile(r"Random[A-Z]\w+")
_UNKNOWN_OUTPUT = re.compile(
    r"\w*Cell|StackedRNNCells|Layer|Wrapper|Lambda|Identity|Pipeline|TFSMLayer|TextVectorization"
    r"|\w+Lookup|Hashing|HashedCrossing|CategoryEncoding|Discretization|TimeDistributed|InputLayer"
    r"|Rand\w+|CutMix|MixUp|AugMix|Resizing|CenterCrop|MaxNumBoundingBoxes"
)

NEEDS_NO_ARGUMENTS = re.compile(
    r"Add|Average|Concatenate|Maximum|Minimum|Multiply|Subtract|Flatten|(Additive)?Attention"
    r"|Global\w+|(Batch|Layer|Unit)Normalization|(Leaky|P)?ReLU|ELU|Softmax|UpSampling\dD"
    r"|MaxPooling\dD|ZeroPadding\dD"
)


def only_computes(layer: Object) -> bool:
    """Whether its `call` is all there is to it: nothing to build, mask or regularize."""
    is_plain = stock_name(layer) in ("Resizing", "Rescaling", "CenterCrop")
    return is_plain and layer.arguments.get("activity_regularizer") is None


def depends_on_training(layer: Object) -> bool:
    name = stock_name(layer)
    is_noisy = _NOISY.fullmatch(name) is not None and layer.arguments.constant(0) != 0
    return is_noisy or name == "BatchNormalization"


def stock_name(layer: Object) -> str:
    """`Dense` for an instance of `keras.layers.Dense`; empty for the project's own classes."""
    is_stock = layer.cls is None and (layer.api or "").startswith("keras.layers.")
    return layer.class_name if is_stock else ""


def has_weights(layer: Object) -> bool:
    """Whether it is one of Keras's own layers or models, and makes weights when first called."""
    is_application = (layer.api or "").startswith("keras.applications.")
    return is_application or _WITH_WEIGHTS.fullmatch(stock_name(layer)) is not None


def holds_seed(layer: Object) -> bool:
    """Whether its constructor makes a variable for its random numbers."""
    name = stock_name(layer)
    if _AUGMENTING.fullmatch(name):
        return layer.keras is Keras.KERAS_3 or layer.keras is Keras.KERAS_2
    strength = layer.arguments.constant(0)
    return layer.keras is Keras.KERAS_3 and bool(_NOISY.fullmatch(name)) and strength != 0


def gives_one_tensor(layer: Object) -> bool:
    name = (layer.api or "").rpartition(".")[2]
    if _UNKNOWN_OUTPUT.fullmatch(name) or not (layer.api or "").startswith("keras.layers."):
        return False
    if name == "Bidirectional":
        inner = layer.setting("layer")
        is_merged = layer.arguments.constant("merge_mode", "concat") is not None
        return is_merged and isinstance(inner, Object) and gives_one_tensor(inner)
    options = layer.base_arguments
    is_recurrent = re.search("LSTM|GRU|RNN", name) is not None
    return not is_recurrent or bool(options and not options.constant("return_state", False))
