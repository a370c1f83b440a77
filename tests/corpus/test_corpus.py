"""On maintained packages, eagereye reports the listed faults and nothing else loud."""

import pytest

from scripts.corpus import check_package, read_reasons
from scripts.devcache import corpus_packages


@pytest.mark.slow
@pytest.mark.parametrize("package", corpus_packages(), ids=lambda package: package.name)
def test_errors_and_warnings_are_those_listed(package):
    result = check_package(package)
    assert result.files
    assert result.problems == []
    listed = sorted(entry for entry in read_reasons() if entry.package == package.name)
    assert result.entries == listed, "see `python -m scripts.check_corpus --help`"


def test_each_listed_finding_has_a_package_and_a_reason():
    names = {package.name for package in corpus_packages()}
    reasons = read_reasons()
    assert not [entry for entry in reasons if entry.package not in names or not reasons[entry]]
