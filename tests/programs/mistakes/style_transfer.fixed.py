# tensorflow: 2.22
import argparse

import tensorflow as tf

STYLE_LAYERS = ["conv1", "conv2"]
CONTENT_LAYER = "conv3"


def feature_extractor():
    x = image = tf.keras.Input((None, None, 3))
    outputs = {}
    for i, filters in enumerate([4, 8, 8], start=1):
        x = tf.keras.layers.Conv2D(filters, 3, padding="same", activation="relu")(x)
        outputs[f"conv{i}"] = x
    net = tf.keras.Model(image, outputs)
    net.trainable = False
    return net


def gram_matrix(features):
    _, height, width, channels = tf.unstack(tf.shape(features), num=4)
    flat = tf.reshape(features, (height * width, channels))
    return tf.matmul(flat, flat, transpose_a=True) / tf.cast(height * width, tf.float32)


def stylize(content, style, args):
    extractor = feature_extractor()
    style_features = extractor(style)
    style_targets = {name: gram_matrix(style_features[name]) for name in STYLE_LAYERS}
    content_target = extractor(content)[CONTENT_LAYER]
    canvas = tf.Variable(content)
    optimizer = tf.keras.optimizers.Adam(args.lr)

    def total_loss(features):
        style_loss = tf.add_n(
            [tf.reduce_mean((gram_matrix(features[n]) - style_targets[n]) ** 2) for n in STYLE_LAYERS]
        )
        content_loss = tf.reduce_mean((features[CONTENT_LAYER] - content_target) ** 2)
        return args.style_weight * style_loss + content_loss

    @tf.function
    def step():
        with tf.GradientTape() as tape:
            loss = total_loss(extractor(canvas))
        optimizer.apply_gradients([(tape.gradient(loss, canvas), canvas)])
        canvas.assign(tf.clip_by_value(canvas, 0.0, 1.0))
        return loss

    for i in range(args.steps):
        print(f"step {i}: {step():.5f}")
    return canvas.numpy()[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Neural style transfer")
    parser.add_argument("--steps", type=int, default=3)
    parser.add_argument("--lr", type=float, default=0.02)
    parser.add_argument("--style-weight", type=float, default=100.0)
    stylize(tf.random.uniform((1, 16, 16, 3)), tf.random.uniform((1, 20, 20, 3)), parser.parse_args())
