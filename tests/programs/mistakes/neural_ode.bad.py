# tensorflow: 2.22
"""Fit the dynamics of a damped oscillator through a Runge-Kutta solver."""
import numpy as onp
import tensorflow.compat.v2 as tf


def rk4(f, y, dt):
    k1 = f(y)
    k2 = f(y + dt * k1 / 2)
    k3 = f(y + dt * k2 / 2)
    k4 = f(y + dt * k3)
    return y + dt * (k1 + 2 * k2 + 2 * k3 + k4) / 6


def odeint(f, y0, ts, method=rk4):
    n = tf.size(ts)
    path = tf.TensorArray(y0.dtype, size=n, element_shape=y0.shape).write(0, y0)
    y = y0
    for i in tf.range(1, n):
        y = method(f, y, ts[i] - ts[i - 1])
        path.write(i, y)  # expect: tensorarray-write-dropped
    return path.stack()


class LinearField(tf.Module):
    def __init__(self, matrix):
        self.matrix = tf.Variable(matrix, dtype=tf.float32)

    def __call__(self, y):
        return tf.linalg.matvec(self.matrix, y)


ts = tf.linspace(0.0, 2.0, 12)
y0 = tf.constant([1.0, 0.0])
observed = odeint(LinearField([[-0.1, 1.0], [-1.0, -0.1]]), y0, ts)
field = LinearField(onp.zeros((2, 2)))


@tf.function
def loss_and_grad():
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(odeint(field, y0, ts) - observed))
    return loss, tape.gradient(loss, field.matrix, unconnected_gradients="zero")


losses = []
for _ in range(20):
    loss, grad = loss_and_grad()
    field.matrix.assign_sub(0.1 * grad)
    losses.append(float(loss))

print(onp.round(field.matrix.numpy(), 2))
assert losses[-1] < 0.9 * losses[0], "the fit does not improve"
