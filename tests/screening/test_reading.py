import json

import pytest
from click.testing import CliRunner

from formats.reading import read_file, read_path
from quotient.cli import main
from tco.problems import BadInput
from tests.screening.lists import ENTITY_LIST, NAMES, csl

SDN = b'7,"VELMORA, S.A.",-0- ,"CUBA",' + b"-0- ," * 7 + b"\"a.k.a. 'VLMR'.\"\r\n\x1a"
ALT = b'7,1,"aka","TRAVESSA NORTE",-0- \r\n\x1a'
ROW = {"source": ENTITY_LIST, "name": " Velmora  SA", "alt_names": ["A1", "and B2"], "programs": None}


def screen(*arguments):
    return CliRunner().invoke(main, ["screen", *map(str, arguments)])


def test_json_rows_of_one_party_become_one_entry():
    rows = [ROW | {"addresses": [{"country": country}]} for country in ("MX", None, "BR")]
    whole = {"total": 3, "search_performed_at": "2026-07-31T05:00:00+00:00", "results": rows}
    reading = read_file("list.json", json.dumps(whole).encode())
    assert reading.entries == (("Velmora SA", ENTITY_LIST, ("A1", "B2"), ("BR", "MX"), ""),)
    assert reading.summary()["date"] == "2026-07-31"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Is empty"),
        (csl([]), "no entries"),
        (b'{"results": []}', "no entries"),
        (csl()[:-10], "line 3: Has fewer cells"),
        (csl()[:-35], "never closed"),
        (csl([""]), "no name"),
        (json.dumps({"results": [ROW]}).encode()[:-9], "cut off"),
        (json.dumps({"total": 9, "results": [ROW]}).encode(), "1 of the 9"),
        (json.dumps({"results": [ROW, ROW | {"alt_names": 3}]}).encode(), "entry 2: Its alt_names"),
        (b"x" + SDN[:-1] + SDN, "line 1: Is not a row"),
        (SDN[:-1] + b'8,"OTHER",-0- ', "line 2: The row stops"),
    ],
)
def test_refuses(content, cause):
    with pytest.raises(BadInput, match=cause):
        read_file("list", content)


def test_command_joins_ofac_files_and_refuses_a_mismatched_pair(tmp_path):
    sdn, alt = tmp_path / "sdn.csv", tmp_path / "alt.csv"
    sdn.write_bytes(SDN)
    alt.write_bytes(ALT)
    done = screen("Travessa Norte Ltda", "VLMR", "Other", "--list", sdn, "--list", alt, "--json")
    found = [[m["name"] for m in json.loads(line)["matches"]] for line in done.stdout.splitlines()]
    assert found == [["VELMORA, S.A."], ["VELMORA, S.A."], []]
    assert "Ownership is not checked" in done.stderr
    assert "only aliases" in screen("x", "--list", alt).stderr
    alt.write_bytes(ALT.replace(b"7,", b"9,"))
    assert "entry 9" in screen("x", "--list", tmp_path).stderr


def test_command_gives_the_best_match_first(tmp_path):
    (tmp_path / "list.csv").write_bytes(csl(["Zorvantek Peru", *NAMES]))
    matches = json.loads(screen(NAMES[0], "--list", tmp_path / "list.csv", "--json").stdout)["matches"]
    assert [match["name"] for match in matches] == [NAMES[0], "Zorvantek Peru"]
    assert (matches[0]["score"], matches[0]["source"]) == (1, ENTITY_LIST)


def test_public_ofac_files(shared):
    folder = shared / "samples/screening"
    assert read_path(folder / "ofac_sdn_2021_organisations.csv").summary()["entries"] == 150
    assert read_path(folder / "ofac_alt_2021_organisations.csv").summary()["aliases"] == 129
