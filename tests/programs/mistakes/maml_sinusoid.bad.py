# tensorflow: 2.22
"""Model-agnostic meta-learning on sine waves."""
import numpy as np
import tensorflow as tf

INNER_LR = 0.01
rng = np.random.RandomState(0)


def sample_task(k=10):
    amplitude, phase = rng.uniform(0.1, 5.0), rng.uniform(0, np.pi)

    def draw():
        x = rng.uniform(-5, 5, (k, 1)).astype(np.float32)
        return x, (amplitude * np.sin(x + phase)).astype(np.float32)

    return draw(), draw()


def init_params(hidden=20):
    return [
        tf.Variable(tf.random.normal([1, hidden], stddev=0.1)),
        tf.Variable(tf.zeros([hidden])),
        tf.Variable(tf.random.normal([hidden, 1], stddev=0.1)),
        tf.Variable(tf.zeros([1])),
    ]


def task_loss(params, x, y):
    w1, b1, w2, b2 = params
    prediction = tf.matmul(tf.nn.relu(tf.matmul(x, w1) + b1), w2) + b2
    return tf.reduce_mean(tf.square(prediction - y))


def adapt(params, support):
    with tf.GradientTape() as inner:
        loss = task_loss(params, *support)
    grads = inner.gradient(loss, params)
    return [tf.Variable(p - INNER_LR * g) for p, g in zip(params, grads)]  # expect: gradient-cut


def meta_train(iterations=3, tasks_per_batch=2):
    params = init_params()
    optimizer = tf.keras.optimizers.Adam(1e-3)
    for iteration in range(iterations):
        with tf.GradientTape() as outer:
            losses = []
            for _ in range(tasks_per_batch):
                support, query = sample_task()
                losses.append(task_loss(adapt(params, support), *query))
            meta_loss = tf.reduce_mean(losses)
        optimizer.apply_gradients(zip(outer.gradient(meta_loss, params), params))
        print(iteration, meta_loss.numpy())
    return params


meta_train()
