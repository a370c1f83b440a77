# tensorflow: 2.15
"""One trunk and a head for each task, trained on the tasks in turn."""
import itertools

import tensorflow as tf
from tensorflow.keras import layers, losses, optimizers

TASKS = {
    'price': dict(units=1, loss=losses.MeanSquaredError()),
    'category': dict(units=3, loss=losses.CategoricalCrossentropy(from_logits=True)),
}


class MultiTask(tf.keras.Model):

    def __init__(self, tasks):
        super(MultiTask, self).__init__()
        self.trunk = layers.Dense(16, activation='relu')
        self.heads = {name: layers.Dense(spec['units']) for name, spec in tasks.items()}

    def call(self, x):
        shared = self.trunk(x)
        return {name: head(shared) for name, head in self.heads.items()}


def clip_and_pair(grads, variables, max_norm):
    # The heads of the other tasks get no gradient.
    pairs = []
    for grad, var in zip(grads, variables):
        if not grad:  # expect: gradient-as-bool
            continue
        pairs.append((tf.clip_by_norm(grad, max_norm), var))
    return pairs


def fake_batch(task):
    x = tf.random.normal((8, 5))
    if task == 'price':
        return x, tf.reduce_sum(x, 1, keepdims=True)
    return x, tf.one_hot(tf.argmax(x[:, :3], 1), 3)


def train(steps=4, max_norm=1.0):
    model = MultiTask(TASKS)
    optimizer = optimizers.legacy.Adam()
    for step, task in zip(range(steps), itertools.cycle(TASKS)):
        x, y = fake_batch(task)
        with tf.GradientTape() as tape:
            loss = TASKS[task]['loss'](y, model(x)[task])
        grads = tape.gradient(loss, model.trainable_variables)
        optimizer.apply_gradients(clip_and_pair(grads, model.trainable_variables, max_norm))
        print('%d %s %.3f' % (step, task, loss))


train()
