import codecs

import pytest

from eagereye.source.document import Document, SourceError
from eagereye.source.files import SourceFile, read_document


@pytest.mark.parametrize(
    ("data", "character"),
    [
        ("old = 'é'\r\n\f\rb\n\tc".encode(), "é"),
        (codecs.BOM_UTF8 + "old = 'é'\n".encode(), "é"),
        ("# -*- coding: latin-1 -*-\nold = 'é'\n".encode("latin-1"), "é"),
        ("# é\r# vim: fileencoding=cp1252\rold = '€'\r".encode("cp1252"), "€"),
        ("# coding: utf-8-unix\nold = 'é'\n".encode(), "é"),
        (b"# coding: cp932\nold = 1\nb = '\x87\x90'\n", "≒"),
    ],
)
def test_an_edit_changes_no_other_byte(tmp_path, data, character):
    path = tmp_path / "entraîné.py"
    path.write_bytes(data)
    file = SourceFile.read(path)
    text = file.document.text_of(None)
    assert character in text
    assert not text.startswith("\ufeff")
    changed = Document.from_text(path, text.replace("old", "new"))
    assert file.encode(changed) == data.replace(b"old", b"new")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a\nb = '\xe9'", r"not valid UTF-8 \(byte 0xe9 on line 2\).*coding"),
        (b"a\n# coding: latin-1\n'\xe9'", "not valid UTF-8"),
        (b"# coding: klingon\n", "unknown encoding, `klingon`"),
        (b"# coding: hex\n", "unknown encoding"),
        ("a".encode("utf-16"), "UTF-16"),
        (b"\x7fELF\0\0", "binary data"),
    ],
)
def test_unreadable_bytes_are_named(tmp_path, data, cause):
    with pytest.raises(SourceError, match=cause):
        SourceFile.from_bytes(tmp_path / "a.py", data)


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "a.py").open("wb") as file:
        file.truncate(100_000_000)
    with pytest.raises(SourceError, match="too large"):
        read_document(tmp_path / "a.py")


def test_what_is_no_file_is_named(tmp_path):
    with pytest.raises(SourceError, match="cannot be read"):
        read_document(tmp_path / "missing.py")
    with pytest.raises(SourceError, match="not a regular file"):
        read_document(tmp_path)


def test_text_that_the_encoding_cannot_hold_is_refused(tmp_path):
    file = SourceFile.from_bytes(tmp_path / "a.py", b"# coding: ascii\n")
    with pytest.raises(SourceError, match="cannot be saved as ascii"):
        file.encode(Document.from_text(file.document.path, "é"))
