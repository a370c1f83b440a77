"""Programs that reach `probe()` by each way into a trace and out of one, and how it then runs.

The three modes of each row are for TensorFlow 2.0, 2.15 and 2.22; `None` makes no claim.
"""

import textwrap

E, T, C = "eager", "traced", "converted"

PRELUDE = """
def body(x, *rest):
    probe()
    return x

def keeps(x):
    probe()
    return True

def key(x):
    probe()
    return tf.constant(0, tf.int64)

def score(y_true, y_pred):
    probe()
    return tf.square(y_true - y_pred)

class Probed(keras.Model):
    def call(self, x):
        probe()
        return x

def linear(*layers, **options):
    return keras.Sequential([keras.layers.Dense(1, **options), *layers])

x = tf.ones((2, 1))
data = tf.data.Dataset.from_tensor_slices(x)

def fit(model, optimizer="sgd", loss="mse", callbacks=None, **options):
    model.compile(optimizer=optimizer, loss=loss, **options)
    model.fit(x, x, callbacks=callbacks, verbose=0)
"""


def traced(code):
    return f"@tf.function\ndef step(x):\n{textwrap.indent(code, '    ')}\nstep(x)"


def subclass(base, method, result, use, others=""):
    members = f"def {method}:\n    probe()\n    return {result}\n{others}"
    return f"class Own({base}):\n{textwrap.indent(members, '    ')}\n{use}"


LAYER = "keras.layers.Layer"
METRIC = "keras.metrics.Metric"
IDENTITY = "def call(self, x):\n    return x"

WAYS_IN = {
    "decorator": (traced("probe()"), C, C, C),
    "call of tf.function": ("tf.function(body)(x)", C, C, C),
    "lambda": ("step = tf.function(lambda x: body(x))\nstep(x)", C, C, C),
    "partial": ("tf.function(functools.partial(body, x))()", C, C, C),
    "concrete function": ("tf.function(body).get_concrete_function(x)", C, C, C),
    "no AutoGraph": ("tf.function(body, autograph=False)(x)", T, T, T),
    "own wrapper": ("def fast(f):\n    return tf.function(f)\nfast(body)(x)", C, C, C),
    "own decorator without AutoGraph": (
        "def fast(**options):\n"
        "    options.setdefault('autograph', False)\n"
        "    return lambda f: tf.function(f, **options)\n"
        "@fast()\n"
        "def step(x):\n"
        "    probe()\n"
        "step(x)",
        *(T, T, T),
    ),
    "map": ("data.map(body)", C, C, C),
    "filter": ("data.filter(keeps)", C, C, C),
    "flat_map": ("data.flat_map(lambda x: data.take(key(x)))", C, C, C),
    "interleave": ("data.interleave(lambda x: data.take(key(x)), 2)", C, C, C),
    "reduce": ("data.reduce(0.0, body)", C, C, C),
    "scan": ("data.scan(0.0, lambda state, x: (body(state), x))", None, C, C),
    "take_while": ("data.take_while(keeps)", None, C, C),
    "group_by_window": ("data.group_by_window(key, lambda _, group: group, 2)", None, T, T),
    "bucket_by_sequence_length": (
        "def length(x):\n    probe()\n    return tf.shape(x)[0]\n"
        "data.bucket_by_sequence_length(length, [2], [1, 1])",
        *(None, T, T),
    ),
    "call under fit": ("fit(linear(Probed()))", T, C, T),
    "call under predict": ("Probed().predict(x, verbose=0)", T, C, T),
    "call under predict_on_batch": ("Probed().predict_on_batch(x)", T, C, T),
    "call on an Input": ("Probed()(keras.Input((1,)))", None, C, T),
    "call from tf.function": ("model = Probed()\n" + traced("model(x)"), C, C, T),
    "train_step": (
        subclass("keras.Model", "train_step(self, data)", "{}", "fit(Own())", IDENTITY),
        None,
        T,
        T,
    ),
    "train_step with XLA": (
        subclass(
            "keras.Model", "train_step(self, data)", "{}", "fit(Own(), jit_compile=True)", IDENTITY
        ),
        *(None, C, T),
    ),
    "test_step": (
        subclass(
            "keras.Model",
            "test_step(self, data)",
            "{}",
            "model = Own()\nmodel.compile()\nmodel.evaluate(x, x)",
            IDENTITY,
        ),
        *(None, T, T),
    ),
    "predict_step": (
        subclass("keras.Model", "predict_step(self, data)", "data", "Own().predict(x)", IDENTITY),
        None,
        T,
        T,
    ),
    "update_step": (
        subclass(
            "keras.optimizers.SGD", "update_step(self, *given)", "None", "fit(linear(), Own())"
        ),
        *(None, T, T),
    ),
    "loss function": ("fit(linear(), loss=score)", T, C, T),
    "loss from a factory": (
        "def weighted(weight):\n"
        "    def loss(y_true, y_pred):\n"
        "        probe()\n"
        "        return weight * tf.square(y_true - y_pred)\n"
        "    return loss\n"
        "fit(linear(), loss=weighted(2.0))",
        *(T, C, T),
    ),
    "Loss.call": (
        subclass("keras.losses.Loss", "call(self, a, b)", "a - b", "fit(linear(), loss=Own())"),
        T,
        C,
        T,
    ),
    "metric function": ("fit(linear(), metrics=[score])", T, C, T),
    "Metric.result": (
        subclass(
            METRIC,
            "result(self)",
            "tf.ones(())",
            "fit(linear(), metrics=[Own()])",
            "def update_state(self, a, b, sample_weight=None):\n    pass",
        ),
        *(T, C, T),
    ),
    "Metric.update_state": (
        subclass(
            METRIC,
            "update_state(self, a, b, sample_weight=None)",
            "None",
            "fit(linear(), metrics=[Own()])",
            "def result(self):\n    return tf.ones(())",
        ),
        *(C, C, T),
    ),
    "Lambda": ("fit(linear(keras.layers.Lambda(body)))", T, T, T),
    "activation": ("fit(linear(activation=body))", T, T, T),
    "regulariser": ("fit(linear(kernel_regularizer=lambda w: tf.norm(body(w))))", T, T, T),
    "constraint": ("fit(linear(kernel_constraint=body))", T, T, T),
    "rate schedule": (
        subclass(
            "keras.optimizers.schedules.LearningRateSchedule",
            "__call__(self, step)",
            "0.1",
            "fit(linear(), keras.optimizers.SGD(Own()))",
        ),
        *(T, T, T),
    ),
    "build in a trace": (
        subclass(
            LAYER, "build(self, shape)", "None", "layer = Own()\n" + traced("layer(x)"), IDENTITY
        ),
        E,
        E,
        T,
    ),
    "build on an Input": (
        subclass(LAYER, "build(self, shape)", "None", "Own()(keras.Input((1,)))", IDENTITY),
        E,
        E,
        E,
    ),
    "cond": (
        "def arm():\n    return body(x)\n" + traced("tf.cond(x[0, 0] > 0, arm, arm)"),
        T,
        T,
        T,
    ),
    "cond, written inside": (
        traced("def arm():\n    return body(x)\ntf.cond(x[0, 0] > 0, arm, arm)"),
        C,
        C,
        C,
    ),
    "switch_case": (
        "def arm():\n    return body(x)\n" + traced("tf.switch_case(tf.size(x), [arm, arm])"),
        T,
        T,
        T,
    ),
    "while_loop": (
        "def more(x):\n    return x[0, 0] > 1\n" + traced("tf.while_loop(more, body, [x])"),
        T,
        T,
        T,
    ),
    "tf.scan": (traced("tf.scan(body, x)"), T, T, T),
    "foldl": (traced("tf.foldl(body, x)"), T, T, T),
    "custom_gradient": (
        "@tf.custom_gradient\ndef own(x):\n    return body(x), lambda dy: dy\n" + traced("own(x)"),
        *(T, T, T),
    ),
    "recompute_grad": (traced("tf.recompute_grad(body)(x)"), T, T, T),
    "map_fn": (traced("tf.map_fn(body, x)"), T, C, C),
    "vectorized_map": ("tf.vectorized_map(body, x)", T, T, T),
    "strategy.run": (
        "strategy = tf.distribute.OneDeviceStrategy('/cpu:0')\n"
        + traced("strategy.run(body, args=(x,))"),
        None,
        C,
        C,
    ),
    "helper": (traced("body(x)"), C, C, C),
    "generator": ("def items(x):\n    probe()\n    yield x\n" + traced("list(items(x))"), T, T, T),
    "constructor": (
        "class Box:\n    def __init__(self):\n        probe()\n" + traced("Box()"),
        T,
        T,
        T,
    ),
    "property": (
        "class Box:\n    @property\n    def size(self):\n        probe()\nbox = Box()\n"
        + traced("box.size"),
        T,
        T,
        T,
    ),
    "do_not_convert": (
        "plain = tf.autograph.experimental.do_not_convert(body)\n" + traced("plain(x)"),
        T,
        T,
        T,
    ),
    "map_structure": (traced("tf.nest.map_structure(body, [x])"), T, T, T),
}

WAYS_OUT = {
    "plain call": ("body(x)", E, E, E),
    "call of a class that is not Keras's": (
        subclass("object", "call(self, x)", "x", "Own().call(x)"),
        E,
        E,
        E,
    ),
    "eager control flow": (
        "tf.cond(x[0, 0] > 0, lambda: body(x), lambda: x)\ntf.map_fn(body, x)",
        E,
        E,
        E,
    ),
    "init_scope": (traced("with tf.init_scope():\n    probe()"), E, E, E),
    "py_function": (traced("tf.py_function(body, [x], tf.float32)"), E, E, E),
    "numpy_function": (traced("tf.numpy_function(body, [x], tf.float32)"), E, E, E),
    "from_generator": (
        "def items():\n"
        "    probe()\n"
        "    yield 1\n"
        "list(tf.data.Dataset.from_generator(items, tf.int32))",
        E,
        E,
        E,
    ),
    "callback": (
        subclass(
            "keras.callbacks.Callback",
            "on_epoch_end(self, epoch, logs=None)",
            "None",
            "fit(linear(), callbacks=[Own()])",
        ),
        E,
        E,
        E,
    ),
    "Dataset.apply": ("data.apply(body)", E, E, E),
    "eager layer": ("Probed()(x)", E, E, E),
    "eager module": (subclass("tf.Module", "__call__(self, x)", "x", "Own()(x)"), E, E, E),
    "run_eagerly": (
        "model = Probed()\nmodel.compile(run_eagerly=True)\nmodel.predict(x)",
        T,
        E,
        None,
    ),
    "run_eagerly, with a decorated call": (
        "class Own(keras.layers.Layer):\n"
        "    @tf.function\n"
        "    def call(self, x):\n"
        "        return body(x)\n"
        "model = linear(Own())\nmodel(x)\nfit(model, run_eagerly=True)",
        *(C, C, C),
    ),
    "run_functions_eagerly": (
        "tf.config.run_functions_eagerly(True)\n" + traced("probe()"),
        None,
        E,
        E,
    ),
    "experimental_run_functions_eagerly": (
        "tf.config.experimental_run_functions_eagerly(True)\n" + traced("probe()"),
        E,
        E,
        E,
    ),
    "run_functions_eagerly, with map": (
        "tf.config.run_functions_eagerly(True)\ndata.map(body)",
        None,
        C,
        C,
    ),
    "debug mode": ("tf.data.experimental.enable_debug_mode()\ndata.map(body)", None, C, C),
    "dynamic layer": (
        subclass(
            LAYER,
            "call(self, x)",
            "x",
            "fit(linear(Own(dynamic=True)))",
            "def compute_output_shape(self, shape):\n    return shape",
        ),
        *(E, E, None),
    ),
    "executing_eagerly": (
        "def either():\n    if tf.executing_eagerly():\n        probe()\neither()\n"
        + traced("either()"),
        *(E, E, E),
    ),
}
