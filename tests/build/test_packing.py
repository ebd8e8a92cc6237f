from livecells.packing import distribution


def test_packing_again_gives_the_same_files(tmp_path, monkeypatch):
    """Files are named by their hashes, so otherwise each deployment would be a new download."""
    packed = distribution.distribution()
    monkeypatch.setattr(distribution, "PACKED", tmp_path)
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    again = distribution.distribution()
    assert again.folder != packed.folder
    assert again.description == packed.description
