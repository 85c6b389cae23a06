import pytest


@pytest.fixture
def file(tmp_path):
    """Write text or bytes to a file, with its line ends as given."""

    def write(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write
