# tensorflow: 2.22
import tensorflow as tf


class MGUCell(tf.Module):
  """Minimal gated unit: a GRU with one gate."""

  def __init__(self, input_size, units, name=None):
    super().__init__(name=name)
    self.units = units
    init = tf.initializers.GlorotUniform()
    self.w_f = tf.Variable(init([input_size + units, units]))
    self.w_h = tf.Variable(init([input_size + units, units]))
    self.b_f = tf.Variable(tf.ones([units]))

  def initial_state(self, batch_size):
    return tf.zeros([batch_size, self.units])

  def __call__(self, x, h):
    f = tf.sigmoid(tf.concat([x, h], -1) @ self.w_f + self.b_f)
    candidate = tf.tanh(tf.concat([x, f * h], -1) @ self.w_h)
    return (1. - f) * h + f * candidate


def unroll(cell, sequence):
  batch_size, steps = tf.shape(sequence)[0], tf.shape(sequence)[1]
  state = cell.initial_state(batch_size)
  outputs = tf.TensorArray(tf.float32, size=steps)
  for t in range(steps):
    state = cell(sequence[:, t], state)
    outputs = outputs.write(t, state)
  return tf.transpose(outputs.stack(), [1, 0, 2])


class Forecaster(tf.Module):

  def __init__(self, units):
    super().__init__()
    self.cell = MGUCell(1, units)
    self.readout = tf.Variable(tf.random.normal([units, 1], stddev=.1))

  def __call__(self, sequence):
    return unroll(self.cell, sequence) @ self.readout


model = Forecaster(8)


@tf.function(input_signature=[tf.TensorSpec([4, None, 1])])
def sgd_step(wave):
  with tf.GradientTape() as tape:
    loss = tf.reduce_mean(tf.square(model(wave[:, :-1]) - wave[:, 1:]))
  for v, g in zip(model.trainable_variables, tape.gradient(loss, model.trainable_variables)):
    v.assign_sub(.1 * g)
  return loss


for length in (10, 14, 12):
  phase = tf.random.uniform([4, 1, 1], 0., 6.)
  print(sgd_step(tf.sin(phase + tf.linspace(0., 3., length)[None, :, None])).numpy())
