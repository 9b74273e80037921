import re

import pytest

from core.languages import update

HOLE = re.compile(r"\{\w+\}|%\(\w+\)s")


@pytest.fixture(scope="module")
def wanted():
    return list(update.messages())


@pytest.mark.parametrize("path", update.CATALOGS, ids=lambda path: path.parts[-3])
def test_every_message_is_translated_with_all_its_values(path, wanted):
    catalog, faults = update.read(path), []
    for message in wanted:
        entry = catalog.get(message.id, message.context)
        if not entry or not entry.string or not all(entry.string):
            faults.append(message.id)
            continue
        pairs = zip(entry.id, entry.string, strict=True) if entry.pluralizable else [(entry.id, entry.string)]
        for english, own in pairs:
            # A template's own text is not escaped, and may stand in an attribute.
            markup = set(own) - set(english) & set('<>"')
            if markup or sorted(HOLE.findall(english)) != sorted(HOLE.findall(own)):
                faults.append(own)
    assert faults == [], "Run python -m core.languages.update, and fill the blanks in."


def test_only_marked_text_is_a_message():
    source = """
log.info("Not this one.")
reason = say("{0} is late.", say("{0} ({1})", a, b))
days = counted(3, "day")
field = About("Weight", "kg", help="Of one unit.")
mode: str = advanced("Travels by", help="From the factory.", default="by_air")
Kind = Literal["used_hour"]
"""
    found = {(each.id, each.context) for each in update.in_python(source, "source.py")}
    assert found == {
        ("{0} is late.", None),
        (("{0} day", "{0} days"), None),
        ("Weight", None),
        ("kg", None),
        ("Of one unit.", None),
        ("Travels by", None),
        ("From the factory.", None),
        ("used hour", "choice"),
    }


def test_text_that_the_catalogs_could_not_hold_is_refused():
    with pytest.raises(ValueError, match=r"source\.py, line 1"):
        list(update.in_python("say(offer.vendor)", "source.py"))


def test_a_templates_messages_are_found_in_tags_filters_and_plurals():
    source = """<p title="{% translate "Tip" %}">Unmarked {{ site|default:_("No site") }}
    {% blocktranslate with who=a|default:_("Nobody") count n=n %}{{ n }} offer{% plural %}{{ n }} offers{% endblocktranslate %}"""  # noqa: E501
    found = {each.id for each in update.in_template(source)}
    assert found == {"Tip", "No site", "Nobody", ("%(n)s offer", "%(n)s offers")}


def test_every_form_that_posts_tells_its_language():
    bare = [
        path.name
        for path in (update.ROOT / "templates").rglob("*.html")
        if "{% csrf_token" in path.read_text()
    ]
    assert bare == []
