# tensorflow: 2.22
# Burgers' equation  u_t + u u_x = nu u_xx  on [-1, 1] x [0, 1]
import numpy as np
import tensorflow as tf

DTYPE = 'float32'
nu = 0.01/np.pi
N_0, N_r = 20, 100

x_0 = tf.random.uniform((N_0,1), -1, 1, dtype=DTYPE)
t_0 = tf.zeros((N_0,1), dtype=DTYPE)
u_0 = -tf.sin(np.pi*x_0)
x_r = tf.random.uniform((N_r,1), -1, 1, dtype=DTYPE)
t_r = tf.random.uniform((N_r,1), 0, 1, dtype=DTYPE)

def init_model(depth=3, width=12):
    model = tf.keras.Sequential([tf.keras.Input((2,))])
    for _ in range(depth):
        model.add(tf.keras.layers.Dense(width, activation='tanh'))
    model.add(tf.keras.layers.Dense(1))
    return model

def residual(model, t, x):
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(t)
        tape.watch(x)
        u = model(tf.concat([t, x], axis=1))
        u_x = tape.gradient(u, x)
    u_t = tape.gradient(u, t)
    u_xx = tape.gradient(u_x, x)
    del tape
    return u_t + u*u_x - nu*u_xx

def compute_loss(model):
    loss = tf.reduce_mean(tf.square(residual(model, t_r, x_r)))
    loss += tf.reduce_mean(tf.square(u_0 - model(tf.concat([t_0, x_0], axis=1))))
    return loss

def get_grad(model):
    with tf.GradientTape() as tape:
        loss = compute_loss(model)
    return loss, tape.gradient(loss, model.trainable_variables)

model = init_model()
lr = tf.keras.optimizers.schedules.PiecewiseConstantDecay([10], [1e-2, 1e-3])
optim = tf.keras.optimizers.Adam(learning_rate=lr)

hist = []
for i in range(5):
    loss, g = get_grad(model)
    optim.apply_gradients(zip(g, model.trainable_variables))
    hist.append(loss.numpy())
    print('It {:05d}: loss = {:10.8e}'.format(i, hist[-1]))
