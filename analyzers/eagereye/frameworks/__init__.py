"""What TensorFlow, Keras and NumPy names mean: generated tables and small models."""
