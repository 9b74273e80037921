from decimal import Decimal

import pytest

from core.forms.numbers import read_number, typed_number
from core.languages import LANGUAGES, from_python, from_templates, speaking
from core.languages.translator import Translator
from tco.problems import BadInput

MESSAGES = {
    "Network": "Rede",
    "{0} units": "{0} unidades",
    "{0} and {1}": "{0} e {1}",
    "{0} at {1}": "{0} em {1}",
    "{0} is the cheapest, at {1}.": "A {1}, {0} é a mais barata.",
    "No price is given for {0}.": "Falta o preço de {0}.",
    "Support": "Suporte",
    "Rate of one unit was": "A taxa de uma unidade era",
    "{0} was:": "{0} foi:",
    "{0} from {1}": "{0} de {1}",
    "Rate {0}": "Avaliar {0}",
    "Rate of one unit": "Taxa de uma unidade",
    "Hours assume autoscaling: none is idle.": "As horas presumem autoescala: nenhuma fica ociosa.",
    "{0} Only legal can clear {1}.": "{0} Só o jurídico pode liberar {1}.",
}
portuguese = Translator(LANGUAGES["pt-br"], MESSAGES)


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("USD 1,250.50", "USD 1.250,50"),
        ("−12.5%", "−12,5%"),
        ("1,200 units", "1.200 unidades"),
        ("Unlisted: USD\xa01,250.5 or so, 2.5% up", "Unlisted: USD\xa01.250,5 or so, 2,5% up"),
        ("14.3 kW", "14,3 kW"),
        ("25 December 2026", "25 de dezembro de 2026"),
        ("Rate of one unit was:", "A taxa de uma unidade era:"),
        ("Network (USD)", "Rede (USD)"),
        ("Germany (DE)", "Alemanha (DE)"),
        ("Acme Inc. is the cheapest, at USD 1.381.", "A USD 1,381, Acme Inc. é a mais barata."),
        ("No price is given for network and support. Other.", "Falta o preço de rede e suporte. Other."),
        ("buy-1 from Acme Systems de México", "buy-1 de Acme Systems de México"),
        ("Rate of one unit (kW)", "Taxa de uma unidade (kW)"),
        (
            "a-1: Hours assume autoscaling: none is idle.",
            "a-1: As horas presumem autoescala: nenhuma fica ociosa.",
        ),
        ("Network. Only legal can clear support.", "Rede. Só o jurídico pode liberar suporte."),
        ("Network: 15 CFR 742.6(a); 743.10", "Rede: 15 CFR 742.6(a); 743.10"),
        ("Llama 3.3 70B is the cheapest, at 2.5.", "A 2,5, Llama 3.3 70B é a mais barata."),
    ],
)
def test_sentences_their_values_and_figures_are_translated(english, expected):
    assert portuguese(english) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Llama 3.1 8B",
        "3A090.a",
        "0.10.2",
        "Our new hall at Santa Rosa",
        "2026-12-25",
        "example.com/network",
        "put at risk and support",
        '{"rate": 0.985}',
    ],
)
def test_names_and_versions_are_left_alone(text):
    assert portuguese(text) == text


def test_mexico_keeps_the_decimal_point():
    assert Translator(LANGUAGES["es-mx"], {})("USD 1,250.50") == "USD 1,250.50"


@pytest.mark.parametrize(
    ("typed", "number"),
    [("2,5", "2.5"), ("2.5", "2.5"), ("1.250,50", "1250.5"), ("1.250.000", "1250000"), ("1 250", "1250"),
     ("1,375", "1.375"), ("0,5B", "500000000"), ("12,5%", "0.125"), ("1,250.50", "1250.5")],
)  # fmt: skip
def test_numbers_are_typed_with_a_decimal_comma(typed, number):
    with speaking("pt-br"):
        assert read_number(typed, percent=True) == Decimal(number)
        assert read_number(typed_number(number)) == Decimal(number)


@pytest.mark.parametrize("typed", ["1.375", "410.000", "410,000", "1.500k"])
def test_a_number_that_could_mean_two_things_is_refused_there_too(typed):
    with speaking("es"), pytest.raises(BadInput, match="could mean two things"):
        read_number(typed)


def test_each_wording_in_the_source_is_a_message():
    source = '''def f(n):\n    """Not this."""\n    return f"{n} gate{'' if n == 1 else 's'} failed."'''
    assert [text for text, _ in from_python.texts(source)] == ["\0 gate failed.", "\0 gates failed."]
    template = '<p title="Tip">{{ n }} offer{{ n|pluralize }}{% if late %}, late{% endif %}</p>'
    found = {text for text, _ in from_templates.texts(template) if text}
    assert found == {"Tip", "\0 offer", "\0 offers", "\0 offer, late", "\0 offers, late"}
