import copy
import datetime
import json
import pickle
from decimal import Decimal

import pytest

from core.forms.numbers import read_number, typed_number
from core.languages import speaking
from core.models import Notification, User
from tco import numbers
from tco.checks import Check
from tco.problems import BadInput
from tco.words import STORING, as_shipped, country_name, joined, listed, long_date, say, spelled

NETWORK = say("Network")


@pytest.mark.parametrize(
    ("words", "english", "portuguese"),
    [
        (numbers.money(1250.5, "USD", places=2), "USD\xa01,250.50", "USD\xa01.250,50"),
        (numbers.percent(-0.125), "−12.5%", "−12,5%"),
        (numbers.counted(1200, "unit"), "1,200 units", "1.200 unidades"),
        (numbers.counted(1, "day"), "1 day", "1 dia"),
        (numbers.counted(0, "day"), "0 days", "0 dias"),
        (numbers.exact_price(Decimal("14500.5")), "14,500.50", "14.500,50"),
        (numbers.fixed(2.0625, 3), "2.063", "2,063"),
        (long_date(datetime.date(2026, 12, 25)), "25 December 2026", "25 de dezembro de 2026"),
        (country_name("DE"), "Germany", "Alemanha"),
        (listed([NETWORK.lower(), "Network", "12.4"]), "network, Network and 12.4", "rede, Network e 12.4"),
        (say("{0} ({1})", "Jordan", 2027), "Jordan (2027)", "Jordan (2027)"),
        (NETWORK + ": " + "{0} %s", "Network: {0} %s", "Rede: {0} %s"),
        (say("{0} and {1}", "{1}", "{0}"), "{1} and {0}", "{1} e {0}"),
        (spelled("purchase"), "purchase", "compra"),
        (as_shipped("Import duty"), "Import duty", "Imposto de importação"),
        (as_shipped("Network"), "Network", "Network"),
    ],
)
def test_our_words_take_the_readers_language_and_their_values_never_do(words, english, portuguese):
    with speaking("pt-br"):
        assert str(words) == portuguese
        assert words == f"{words}" == json.loads(json.dumps(words)) == english
        assert str(pickle.loads(pickle.dumps(words))) == str(copy.deepcopy(words)) == portuguese
    assert str(words) == english


def test_spanish_has_both_decimal_marks():
    shown = []
    for code in ("es", "es-mx"):
        with speaking(code):
            shown.append(str(joined([NETWORK, numbers.fixed(1250.5, 2)])))
    assert shown == ["Red, 1.250,50", "Red, 1,250.50"]


def test_a_figure_in_a_fixed_sentence_takes_the_readers_marks():
    shown = []
    for code in ("es", "es-mx", "pt-br"):
        with speaking(code):
            shown.append(str(joined([say("under 0.1%"), as_shipped("[[1.5]]")])))
    assert shown == ["menos de 0,1%, [[1.5]]", "menos de 0.1%, [[1.5]]", "menos de 0,1%, [[1.5]]"]


def test_a_record_keeps_words_only_while_it_is_stored():
    check = Check.passed(listed([NETWORK, "Network"]))
    assert check.dump()["reason"] == "Network and Network"
    stored = Check.load(json.loads(check.model_dump_json(context=STORING)))
    with speaking("es"):
        assert str(stored.reason) == "Red y Network"


@pytest.mark.parametrize("typed", ["Network", 'Network\x1ewords\x1e["say","Network"]', "\x1e"])
def test_a_column_keeps_words_and_typed_text_apart(db, typed):
    Notification.objects.create(user=User.objects.create(username="lead"), subject=NETWORK, body=typed)
    note = Notification.objects.get()
    with speaking("es"):
        assert (str(note.subject), str(note.body)) == ("Red", typed)


@pytest.mark.parametrize(
    ("typed", "number"),
    [("2,5", "2.5"), ("2.5", "2.5"), ("1.250,50", "1250.5"), ("1.250.000", "1250000"), ("1 250", "1250"),
     ("1,375", "1.375"), ("0,5B", "500000000"), ("12,5%", "0.125"), ("1,250.50", "1250.5")],
)  # fmt: skip
def test_numbers_are_typed_with_a_decimal_comma(typed, number):
    with speaking("pt-br"):
        assert read_number(typed, percent=True) == Decimal(number)
        assert read_number(typed_number(number)) == Decimal(number)


@pytest.mark.parametrize(
    ("language", "typed", "advice"),
    [
        ("es", "60.000", ("60000", "60")),
        ("es", "1.375", ("1375", "1,375")),
        ("es", "410,000", ("410000", "410")),
        ("pt-br", "1.500k", ("1500k", "1,5k")),
        ("es-mx", "60.000", ("60000", "60")),
        ("en", "410.500", ("410500", "410.5")),
    ],
)
def test_a_number_that_could_mean_two_things_gets_advice_that_works(language, typed, advice):
    with speaking(language):
        with pytest.raises(BadInput) as refusal:
            read_number(typed)
        assert str(refusal.value.problems[0].message).split()[-3::2] == [advice[0], f"{advice[1]}."]
        assert read_number(advice[0]) == 1000 * read_number(advice[1])
