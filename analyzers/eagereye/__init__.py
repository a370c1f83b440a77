"""Finds TensorFlow and Keras mistakes in Python source."""
