# tensorflow: 2.22
"""Reads keyword-spotting clips from TFRecords and turns them into spectrograms."""

import pathlib
import tempfile

import numpy as np
from tensorflow import data, io, signal, train
import tensorflow as tf

SAMPLE_RATE = 800


def write_clips(path, count=8):
    with io.TFRecordWriter(str(path)) as writer:
        for i in range(count):
            wave = np.sin(np.arange(SAMPLE_RATE) * (i + 1) / 20)
            feature = {
                "audio": train.Feature(float_list=train.FloatList(value=wave)),
                "rate": train.Feature(int64_list=train.Int64List(value=[SAMPLE_RATE])),
                "label": train.Feature(int64_list=train.Int64List(value=[i % 2])),
            }
            writer.write(train.Example(features=train.Features(feature=feature)).SerializeToString())


class ClipReader:
    schema = {
        "audio": io.FixedLenFeature([SAMPLE_RATE], tf.float32),
        "rate": io.FixedLenFeature([], tf.int64),
        "label": io.FixedLenFeature([], tf.int64),
    }

    def __init__(self, frame_length=64):
        if frame_length <= 0:
            raise ValueError("frame_length must be positive")
        self.frame_length = frame_length

    @staticmethod
    def _validate(example):
        if example["rate"] != SAMPLE_RATE:
            raise ValueError("resample the clips first")  # expect: raise-in-tensor-branch

    def _decode(self, record):
        example = io.parse_single_example(record, self.schema)
        self._validate(example)
        spectrum = signal.stft(example["audio"], self.frame_length, self.frame_length // 2)
        return tf.math.log(tf.abs(spectrum) + 1e-6), example["label"]

    def __call__(self, path, batch_size):
        return data.TFRecordDataset(str(path)).map(self._decode).batch(batch_size)


with tempfile.TemporaryDirectory() as folder:
    clips = pathlib.Path(folder) / "clips.tfrecord"
    write_clips(clips)
    reader = ClipReader()
    for spectrograms, labels in reader(clips, batch_size=4):
        print(spectrograms.shape, labels.numpy())
