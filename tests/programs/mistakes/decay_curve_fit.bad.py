# tensorflow: 2.22
#!/usr/bin/env python
"""Fit  counts = amplitude * exp(-t / lifetime) + background  by Poisson likelihood."""
import numpy
import tensorflow


def simulate(amplitude=120.0, lifetime=2.5, background=8.0):
    t = numpy.linspace(0, 10, 60).astype("float32")
    expected = amplitude * numpy.exp(-t / lifetime) + background
    return t, numpy.random.poisson(expected).astype("float32")


def initial_guess():
    return {
        "amplitude": tensorflow.Variable(100.0),
        "lifetime": tensorflow.Variable(2.0),
        "background": tensorflow.Variable(5),  # expect: integer-source
    }


def rate(t, amplitude, lifetime, background):
    return amplitude * tensorflow.exp(-t / lifetime) + tensorflow.cast(background, t.dtype)


def negative_log_likelihood(params, t, counts):
    mu = rate(t, **params)
    return tensorflow.reduce_mean(mu - counts * tensorflow.math.log(mu))


def fit(t, counts, steps=30, step_size=0.05):
    params = initial_guess()
    for _ in range(steps):
        with tensorflow.GradientTape() as tape:
            nll = negative_log_likelihood(params, t, counts)
        slopes = tape.gradient(nll, params)
        for name in params:
            params[name].assign_sub(step_size * slopes[name])
    return {name: float(value.numpy()) for name, value in params.items()}


if __name__ == "__main__":
    times, counts = simulate()
    for name, value in fit(times, counts).items():
        print(name.ljust(12), round(value, 2))
