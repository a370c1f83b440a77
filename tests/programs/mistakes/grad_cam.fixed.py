# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow.keras.layers import Conv2D, Dense, GlobalAveragePooling2D, Input
from tensorflow.keras.models import Model


class GradCAM:
    def __init__(self, model, classIdx, layerName=None):
        self.model = model
        self.classIdx = classIdx
        self.layerName = layerName or self.findTargetLayer()

    def findTargetLayer(self):
        # the last layer with a 4D output
        for layer in reversed(self.model.layers):
            if len(layer.output.shape) == 4:
                return layer.name
        raise ValueError("Could not find a 4D layer")

    def computeHeatmap(self, image, eps=1e-8):
        gradModel = Model(
            inputs=self.model.input,
            outputs=[self.model.get_layer(self.layerName).output, self.model.output])

        with tf.GradientTape() as tape:
            inputs = tf.cast(image, tf.float32)
            (convOutputs, predictions) = gradModel(inputs)

            # score of the class that we want explained
            score = predictions[:, self.classIdx]
        grads = tape.gradient(score, convOutputs)

        weights = tf.reduce_mean(grads[0], axis=(0, 1))
        cam = tf.reduce_sum(weights * convOutputs[0], axis=-1).numpy()
        cam = np.maximum(cam, 0)
        return (255 * cam / (cam.max() + eps)).astype("uint8")


def buildNet():
    inputs = Input(shape=(24, 24, 3))
    x = Conv2D(8, (3, 3), activation="relu")(inputs)
    x = Conv2D(8, (3, 3), strides=2, activation="relu")(x)
    x = GlobalAveragePooling2D()(x)
    return Model(inputs, Dense(5, activation="softmax")(x))


print("[INFO] loading model...")
net = buildNet()
image = np.random.rand(1, 24, 24, 3)
i = np.argmax(net.predict(image, verbose=0)[0])

cam = GradCAM(net, i)
heatmap = cam.computeHeatmap(image)
print("[INFO] class {}, heatmap {}".format(i, heatmap.shape))
