import pytest

from eagereye.frameworks import table
from eagereye.frameworks.symbols import (
    SymbolKind,
    bases,
    canonical,
    has_member,
    keras_of,
    kind_of,
    parameters,
)
from eagereye.source.release import target_for
from eagereye.source.target import NEWEST_KERAS, NEWEST_TENSORFLOW, Keras, Target

NAMES = {
    "tensorflow": "tf",
    "tensorflow.compat.v2": "tf",
    "tensorflow.compat.v1": "tf.compat.v1",
    "tensorflow.math.reduce_sum": "tf.reduce_sum",
    "tensorflow.math.softmax": "tf.nn.softmax",
    "tensorflow.autodiff.GradientTape": "tf.GradientTape",
    "tensorflow.double": "tf.float64",
    "tensorflow.data.experimental.AUTOTUNE": "tf.data.AUTOTUNE",
    "tensorflow.data.Dataset.from_tensor_slices": "tf.data.Dataset.from_tensor_slices",
    "tensorflow.compat.v1.matmul": "tf.matmul",
    "tensorflow.compat.v1.argmax": "tf.compat.v1.argmax",
    "tensorflow.compat.v2.compat.v1.placeholder": "tf.compat.v1.placeholder",
    "tensorflow.placeholder": "tf.compat.v1.placeholder",
    "tensorflow.Session.run": "tf.compat.v1.Session.run",
    "tensorflow.log": "tf.math.log",
    "tensorflow.losses.softmax_cross_entropy": "tf.compat.v1.losses.softmax_cross_entropy",
    "tensorflow.contrib.eager.Variable": "tf.contrib.eager.Variable",
    "tensorflow.python.ops.array_ops.concat": "tf.concat",
    "tensorflow.python.ops.nn_ops.dropout": "tf.compat.v1.nn.dropout",
    "tensorflow.python.framework.ops.Tensor": "tf.Tensor",
    "tensorflow.keras.layers": "keras.layers",
    "tensorflow.compat.v2.keras.layers.Dense": "keras.layers.Dense",
    "tensorflow.python.keras.engine.training.Model": "keras.Model",
    "tensorflow.optimizers.Adam": "keras.optimizers.Adam",
    "tensorflow.keras.optimizers.legacy.Adam": "keras.optimizers.legacy.Adam",
    "tensorflow.keras.optimizers.experimental.Adam": "keras.optimizers.Adam",
    "tensorflow.metrics.mse": "keras.losses.mean_squared_error",
    "tensorflow.keras.layers.experimental.preprocessing.Rescaling": "keras.layers.Rescaling",
    "tf_keras.models.Sequential": "keras.Sequential",
    "keras.src.layers.Dense": "keras.layers.Dense",
    "keras.layers.Input": "keras.Input",
    "keras.Layer": "keras.layers.Layer",
    "keras.ops.numpy.mean": "keras.ops.mean",
    "keras.backend.mean": "keras.backend.mean",
    "keras.engine.topology.Layer": "keras.layers.Layer",
    "keras.engine.training.Model.fit": "keras.Model.fit",
    "keras.layers.merge.concatenate": "keras.layers.concatenate",
    "tensorflow.not_a.thing": "tf.not_a.thing",
    "keras_tuner.Hyperband": "keras_tuner.Hyperband",
    "numpy.mean": "numpy.mean",
}


@pytest.mark.parametrize(("path", "name"), NAMES.items())
def test_each_object_has_one_name(path, name):
    assert canonical(path) == name


@pytest.mark.parametrize(
    ("path", "target", "expected"),
    [
        ("keras.Model", Target(), Keras.KERAS_3),
        ("tensorflow.optimizers.Adam", Target(), Keras.KERAS_3),
        ("tensorflow.keras.Model", target_for((2, 15)), Keras.KERAS_2),
        ("tensorflow.keras.Model", Target(legacy_keras=True), Keras.TF_KERAS),
        ("keras.Model", Target(legacy_keras=True), Keras.KERAS_3),
        ("tf_keras.Model", Target(), Keras.TF_KERAS),
        ("tensorflow.python.keras.Model", target_for((2, 0)), Keras.KERAS_2),
        ("tensorflow.python.keras.Model", target_for((2, 15)), Keras.STALE_COPY),
        ("tensorflow.reduce_sum", Target(), None),
        ("keras_tuner.Hyperband", Target(), None),
    ],
)
def test_which_keras_a_path_leads_into(path, target, expected):
    assert keras_of(path, target) is expected


def test_kinds():
    names = ["tf.data", "tf.data.Dataset", "keras.Input", "tf.float32", "tf.nothing"]
    assert [kind_of(name) for name in names] == [*SymbolKind, None]


@pytest.mark.parametrize(
    ("name", "nearest", "root"),
    [
        ("keras.layers.LSTM", "keras.layers.RNN", "keras.layers.Layer"),
        ("keras.Sequential", "keras.Model", "keras.layers.Layer"),
        ("keras.metrics.AUC", "keras.metrics.Metric", "keras.metrics.Metric"),
        (
            "keras.optimizers.legacy.SGD",
            "keras.optimizers.legacy.Optimizer",
            "keras.optimizers.Optimizer",
        ),
        ("tf.data.TFRecordDataset", "tf.data.Dataset", "tf.data.Dataset"),
    ],
)
def test_ancestors_come_nearest_first(name, nearest, root):
    assert bases(name)[0] == nearest
    assert root in bases(name)


def test_parameters_follow_the_release_and_the_implementation():
    compile_ = "keras.Sequential.compile"
    assert parameters(compile_, Target())[2] == "loss_weights"
    assert parameters(compile_, target_for((2, 13)))[2] == "metrics"
    assert parameters(compile_, Target(), Keras.TF_KERAS)[2] == "metrics"
    assert parameters("keras.layers.Dense.add_weight", Target())[0] == "shape"
    assert parameters("tf.data.Dataset.from_tensor_slices", Target()) == ("tensors", "name")
    assert parameters("keras.Model", Target())[:2] == ("inputs", "outputs")
    assert parameters("numpy.mean", Target()) is None


def test_members_include_inherited_former_and_instance_attributes():
    assert has_member("keras.Sequential", "add_weight")
    assert has_member("keras.Model", "fit_generator")
    assert has_member("keras.Model", "history")
    assert has_member("tf.Tensor", "numpy")
    assert not has_member("keras.Model", "encoder")


def test_the_newest_releases_are_the_newest_tables():
    assert table.load("tensorflow", "names").releases[-1] == NEWEST_TENSORFLOW
    assert table.load("keras", "names").releases[-1] == NEWEST_KERAS
