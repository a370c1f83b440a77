# tensorflow: 2.15
"""Loss of a single-shot detector: objectness everywhere, boxes on positive anchors."""

import numpy as np
import tensorflow as tf

NUM_ANCHORS = 6


def smooth_l1(error, delta=1.0):
    error = tf.abs(error)
    return tf.where(error < delta, 0.5 * error**2, error - 0.5)


class DetectionLoss(tf.keras.losses.Loss):
    def __init__(self, box_weight=2.0):
        super().__init__(name="detection_loss")
        self._box_weight = box_weight

    def _box_loss(self, true_boxes, boxes, positive):
        num_positive = tf.reduce_sum(positive)
        if num_positive > 0:
            per_anchor = tf.reduce_sum(smooth_l1(true_boxes - boxes), axis=-1)
            loss = tf.reduce_sum(per_anchor * positive) / num_positive
        else:
            loss = tf.constant(0.0)
        return loss

    def call(self, y_true, y_pred):
        positive = y_true[..., 4]
        objectness = tf.nn.sigmoid_cross_entropy_with_logits(positive, y_pred[..., 4])
        box = self._box_loss(y_true[..., :4], y_pred[..., :4], positive)
        return tf.reduce_mean(objectness) + self._box_weight * box


def build_detector():
    image = tf.keras.Input((16, 16, 3))
    x = tf.keras.layers.Conv2D(8, 3, strides=2, activation="relu")(image)
    x = tf.keras.layers.GlobalMaxPooling2D()(x)
    x = tf.keras.layers.Dense(NUM_ANCHORS * 5)(x)
    return tf.keras.Model(image, tf.keras.layers.Reshape((NUM_ANCHORS, 5))(x))


images = np.random.rand(16, 16, 16, 3).astype("float32")
targets = np.random.rand(16, NUM_ANCHORS, 5).astype("float32")
targets[..., 4] = targets[..., 4] > 0.8

detector = build_detector()
detector.compile(optimizer=tf.keras.optimizers.SGD(0.01, momentum=0.9), loss=DetectionLoss())
detector.fit(images, targets, batch_size=4, verbose=2)
