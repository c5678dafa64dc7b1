import io
import sys
import threading
from functools import partial

import numpy as np
import pytest

from corrfast.storage.atomic import check_writable, replacing
from corrfast.storage.npy import NpyStream, open_npy, save_npy


def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
class TestOnWindows:
    @pytest.fixture
    def path(self, tmp_path):
        (tmp_path / "out").write_bytes(b"old")
        yield tmp_path / "out"
        assert [file.name for file in tmp_path.iterdir()] == ["out"]

    def test_a_file_that_a_spreadsheet_holds_is_refused_before_the_work(self, path):
        import _winapi

        unshared = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        with pytest.raises(PermissionError, match="open in another program"):
            check_writable(path)
        _winapi.CloseHandle(unshared)

    def test_a_file_that_stays_open_is_named_and_kept(self, path):
        refusal = pytest.raises(PermissionError, match="open in another program")
        with path.open("rb"), refusal as caught, replacing(path) as file:
            file.write(b"new")
        assert caught.value.filename == str(path) and path.read_bytes() == b"old"

    def test_a_file_that_is_open_for_a_moment_is_replaced(self, path):
        with replacing(path) as file:
            file.write(b"new")
            threading.Timer(0.3, path.open("rb").close).start()
        assert path.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's permissions and links")
def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    save_npy(tmp_path / "link", (2, 2), [np.eye(2)], None)
    assert open_npy(tmp_path / "private")[0].shape == (2, 2)
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("damage", ["truncated", "empty", "pickled", "text"])
def test_damaged_files_are_named(damage, tmp_path):
    path = tmp_path / "batch.npy"
    np.save(path, np.array([{}]) if damage == "pickled" else np.eye(20))
    saved = path.read_bytes()
    path.write_bytes(
        {"truncated": saved[:-9], "empty": b"", "text": b"1,2\n3,4"}.get(damage, saved)
    )
    with pytest.raises(ValueError, match=r"batch\.npy is not a complete \.npy file"):
        open_npy(path)


@pytest.mark.filterwarnings("ignore")  # NumPy warns of some headers that it can still read
@pytest.mark.parametrize("byte", b"'({[\\\0-9 \n")
def test_any_damage_to_a_header_is_a_plain_error(byte, tmp_path):
    np.save(tmp_path / "a.npy", np.eye(3))
    saved, refused = (tmp_path / "a.npy").read_bytes(), 0
    for at in range(6, 72):
        damaged = saved[:at] + bytes([byte]) + saved[at + 1 :]
        (tmp_path / "a.npy").write_bytes(damaged)
        for read in (lambda: open_npy(tmp_path / "a.npy"), partial(NpyStream, io.BytesIO(damaged))):
            try:
                read()
            except ValueError:
                refused += 1
    assert refused > 80
