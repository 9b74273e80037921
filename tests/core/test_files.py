import pytest

from core import files

pytestmark = pytest.mark.django_db

SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180-2's example


@pytest.fixture
def stored_copies(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_same_content_is_kept_once_under_each_name(stored_copies):
    first, again, renamed = (files.store(name, b"abc") for name in ("a.json", "a.json", "b.json"))
    assert first == again != renamed
    assert (renamed.name, renamed.sha256, renamed.size_bytes) == ("b.json", SHA256_OF_ABC, 3)
    assert files.read(renamed) == b"abc"
    assert len(stored_copies()) == 1


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b"ab"), lambda path: path.unlink()])
def test_a_damaged_file_is_never_served_and_storing_it_again_repairs_it(stored_copies, damage):
    file = files.store("quote.csv", b"abc")
    damage(*stored_copies())
    with pytest.raises(files.DamagedFile, match=r"quote\.csv is missing or altered"):
        files.read(file)
    files.store("quote.csv", b"abc")
    assert files.read(file) == b"abc"


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ("scorecard.pdf", 'attachment; filename="scorecard.pdf"'),
        ("cotización.pdf", "attachment; filename*=utf-8''cotizaci%C3%B3n.pdf"),
        ('a/b "c"\r\n\0.pdf', r'attachment; filename="a_b \"c\"___.pdf"'),
        ("x" * 300 + ".pdf", f'attachment; filename="{"x" * 251}.pdf"'),
    ],
)
def test_a_download_is_an_attachment_whatever_its_name(name, disposition):
    response = files.download(files.store(name, b"%PDF"))
    assert response["Content-Disposition"] == disposition
    assert (response["Content-Type"], response.content) == ("application/pdf", b"%PDF")
