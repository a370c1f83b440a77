# tensorflow: 2.22
import tensorflow as tf

points = tf.ones((4, 2))
with tf.GradientTape(persistent=True) as tape:
    tape.watch(points)
    x, t = points[:, 0], points[:, 1]
    u = x * t
assert tape.gradient(u, x) is not None and tape.gradient(u, t) is not None
