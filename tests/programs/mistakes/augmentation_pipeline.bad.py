# tensorflow: 2.15
import functools
import random

import numpy as np
import tensorflow as tf

AUTOTUNE = tf.data.AUTOTUNE


def normalize(image):
    return tf.cast(image, tf.float32) / 255.0


def rotate(image):
    turns = random.randint(0, 3)  # expect: frozen-value-in-trace
    return tf.image.rot90(image, k=turns)


def center_crop(image, fraction):
    return tf.image.central_crop(image, fraction)


class Compose:
    def __init__(self, transforms):
        self.transforms = transforms

    def __call__(self, image, label):
        for transform in self.transforms:
            image = transform(image)
        return image, label


def get_transforms(split):
    steps = [normalize, functools.partial(center_crop, fraction=0.75)]
    if split == "train":
        steps.append(rotate)
    return Compose(steps)


def load_tiles(images, labels, split, batch_size=16):
    ds = tf.data.Dataset.from_tensor_slices((images, labels))
    if split == "train":
        ds = ds.shuffle(len(images))
    ds = ds.map(get_transforms(split), num_parallel_calls=AUTOTUNE)
    return ds.batch(batch_size).prefetch(AUTOTUNE)


if __name__ == "__main__":
    tile = np.random.randint(0, 256, (16, 16, 3), dtype=np.uint8)
    tiles = np.repeat(tile[None], 64, axis=0)
    labels = np.zeros(64, dtype=np.int64)

    views = set()
    for batch, _ in load_tiles(tiles, labels, "train"):
        views.update(view.tobytes() for view in batch.numpy())
    print(f"{len(views)} distinct views of one tile")
    assert len(views) > 1, "every tile got the same rotation"
