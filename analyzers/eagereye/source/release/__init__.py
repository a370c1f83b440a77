"""Finding the user's releases of TensorFlow and Keras by reading files."""

from eagereye.source.release.finder import Assumption, ReleaseFinder
from eagereye.source.release.versions import parse_release, target_for

__all__ = ["Assumption", "ReleaseFinder", "parse_release", "target_for"]
