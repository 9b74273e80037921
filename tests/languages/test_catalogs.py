import pytest

from core.languages.messages import HOLE, translations
from core.languages.update import CATALOGS, messages


@pytest.fixture(scope="module")
def wanted():
    return {message for own in messages().values() for message in own}


@pytest.mark.parametrize("catalog", CATALOGS)
def test_every_message_is_translated_with_all_its_values(catalog, wanted):
    known = translations(catalog)
    assert sorted(wanted - known.keys()) == [], "Run python -m core.languages.update, and fill the blanks in."
    assert [old for old, new in known.items() if sorted(HOLE.findall(old)) != sorted(HOLE.findall(new))] == []
