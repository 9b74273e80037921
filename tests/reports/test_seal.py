import asyncio
import stat
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter

from reports.pdf import html_to_pdf
from reports.seal.checking import BrokenSeal, attachment, check_seal, read_certificates
from reports.seal.keys import deployment_identity
from reports.seal.signing import seal
from tco.problems import BadInput


@pytest.fixture(scope="module")
def identity(tmp_path_factory):
    return deployment_identity(tmp_path_factory.mktemp("deployment"))


@pytest.fixture(scope="module")
def trusted(identity):
    return read_certificates(identity.certificate_path)


@pytest.fixture(scope="module")
def unsealed():
    return html_to_pdf("<p>Report</p>", b'{"format": 1}')


@pytest.fixture(scope="module")
def sealed(unsealed, identity):
    return seal(unsealed, identity, reason="Test")


def test_racing_first_uses_agree_on_one_private_identity(tmp_path):
    def pair(_):
        made = deployment_identity(tmp_path)
        return made.key_path.read_bytes(), made.certificate_path.read_bytes()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(pair, range(3)))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["signing"]
    assert stat.S_IMODE((tmp_path / "signing/key.pem").stat().st_mode) == 0o600


def test_a_lost_key_is_never_silently_replaced(tmp_path):
    deployment_identity(tmp_path).key_path.unlink()
    with pytest.raises(BadInput, match="Restore it from a backup"):
        deployment_identity(tmp_path)


def test_a_sealed_file_verifies_and_keeps_its_attachment(sealed, trusted):
    assert check_seal(sealed, trusted).signer.startswith("Quotient deployment")
    assert attachment(sealed, "quotient.json") == b'{"format": 1}'


def test_a_flipped_byte_is_refused_anywhere_even_inside_the_signature(sealed, trusted):
    signature = sealed.index(b"/Contents <3082")
    for place in [*range(0, len(sealed), 151), *range(signature, signature + 130, 3), len(sealed) - 1]:
        altered = bytearray(sealed)
        altered[place] ^= 1
        with pytest.raises(BrokenSeal):
            check_seal(bytes(altered), trusted)


@pytest.mark.parametrize("tail", [b"\n", b" ", b"\0", b"% note\n", b"x" * 5000])
def test_appended_bytes_are_refused(sealed, trusted, tail):
    with pytest.raises(BrokenSeal, match="after it was sealed"):
        check_seal(sealed + tail, trusted)


def test_an_appended_revision_is_refused(sealed, trusted):
    writer, revised = IncrementalPdfFileWriter(BytesIO(sealed)), BytesIO()
    writer.set_info(generic.DictionaryObject({generic.pdf_name("/Title"): generic.pdf_string("Other")}))
    writer.write(revised)
    with pytest.raises(BrokenSeal, match="doesn't cover the whole file"):
        check_seal(revised.getvalue(), trusted)


def test_other_files_are_refused_with_their_reason(sealed, unsealed, trusted, tmp_path):
    foreign = seal(unsealed, deployment_identity(tmp_path), reason="Test")
    reasons = {b"": "not a PDF", unsealed: "no seal", sealed[:-900]: "cut off", foreign: "--trust"}
    for content, reason in reasons.items():
        with pytest.raises(BrokenSeal, match=reason):
            check_seal(content, trusted)


def test_sealing_works_where_an_event_loop_runs(unsealed, identity, trusted):
    async def both():
        return check_seal(seal(unsealed, identity, reason="Test"), trusted)

    assert asyncio.run(both()).signer.startswith("Quotient deployment")


def test_a_key_is_not_a_certificate(identity):
    with pytest.raises(BadInput, match="Not a certificate"):
        read_certificates(identity.key_path)


def test_rendering_reads_no_local_file(tmp_path):
    picture = tmp_path / "picture.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(BaseException, match="picture") as refusal:
        html_to_pdf(f'<img src="{picture.as_uri()}">', b"{}")
    assert refusal.typename == "FatalURLFetchingError"
