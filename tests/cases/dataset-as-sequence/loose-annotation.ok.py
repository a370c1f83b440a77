# tensorflow: 2.22
import tensorflow as tf


def steps_of(episode: tf.data.Dataset):
    return episode["steps"]


assert len(steps_of({"steps": tf.data.Dataset.range(3)})) == 3
