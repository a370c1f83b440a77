# tensorflow: 2.22
import tensorflow as tf

hooks = {}


def watch_outputs(name, tape):
    hooks.setdefault(name, lambda value: tape.watch(value))


x = tf.constant(3.0)
with tf.GradientTape(watch_accessed_variables=False) as tape:
    watch_outputs("input", tape)
    for hook in globals()["hooks"].values():
        hook(x)
    y = x * x
assert tape.gradient(y, x) == 6.0
