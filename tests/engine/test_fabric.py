import pytest

from formats.reading import read_path
from tco.problems import BadInput
from tests.engine.small import option

GIB = 2**30


def collective(name="all_reduce", busbw=360, ranks=16, hosts=2, size=GIB, **more):
    points = [
        {"size_bytes": 1024, "time_us": 30, "busbw_gb_s": 0.1},
        {"size_bytes": size, "time_us": 5000, "busbw_gb_s": busbw},
        {"size_bytes": 8 * GIB, "time_us": 40000, "busbw_gb_s": busbw * 1.1},
    ]
    return {"collective": name, "ranks": ranks, "hosts": hosts, "grade": "measured", "points": points} | more


def assessed(fabric, **changes):
    found = option(training=True, offer={"fabric": {"link_gbit_s": 400} | fabric} | changes)
    card = found.fabric
    return card, {answer.id: answer for answer in card.answers}, " ".join(found.warnings)


def test_silence_has_no_score():
    assert option().fabric is None
    card, answers, _ = assessed({})
    assert (card.score, card.best_possible) == (None, None)
    assert {answer.basis for answer in answers.values()} == {"unanswered"}
    assert sum(answer.weight for answer in answers.values()) == 100


@pytest.mark.parametrize(
    ("test", "share"),
    [
        (collective(), "90%"),  # eight links of 50 GB/s leave each server
        (collective(ranks=8, hosts=1), "80%"),  # NVLink 4 carries 450 GB/s each way
        (collective("all_to_all", 75), "80%"),  # 8 of a rank's 15 peers are remote: 50 × 15 / 8
        (collective(size=GIB - 1024), "90%"),
    ],
)
def test_share_of_the_link_rate(test, share):
    answer = assessed({"tests": [test]})[1][test["collective"]]
    assert (answer.basis, answer.text) == ("measured", share)


@pytest.mark.parametrize(
    ("log", "chip", "share"),
    [
        ("nccl_h100_10node_80gpu_five_collectives.log", "h100-sxm", "86.2%"),  # 344.9 of 400 GB/s
        ("rccl_mi300x_2node_all_reduce.extract.log", "mi300x", "85.2%"),  # 340.8 of 400 GB/s
    ],
)
def test_real_logs(shared, log, chip, share):
    tests = [test.dump() for test in read_path(shared / "samples/other/collectives" / log).tests]
    named = [test | {"collective": test.get("collective") or "all_reduce"} for test in tests]
    answers = assessed({"tests": named}, system={"accelerator": chip, "accelerators": 8})[1]
    assert answers["all_reduce"].text == share


def test_the_score_on_paper():
    card, answers, _ = assessed(
        {
            "tests": [collective(busbw=rate) for rate in (100, 240, 390)],  # median 60%: 50 points × 20
            "oversubscription": 2,  # 50 points × 10, claimed
            "latency_p99_us": 100,  # 50 points × 10
            "scheduling": "automatic",  # 100 points × 5
            "link_recovery_s": 0,  # 100 points × 5, claimed
            "measured": ["latency", "scheduling", "telemetry"],
        }
    )
    assert card.score == pytest.approx(10 + 2.5 + 5 + 5 + 2.5)
    assert card.best_possible == pytest.approx(100 - 10 - 5 - 5)
    bases = [answers[key].basis for key in ("latency", "oversubscription", "telemetry")]
    assert bases == ["measured", "claimed", "unanswered"]


@pytest.mark.parametrize(
    ("fabric", "says"),
    [
        ({"tests": [collective(failed=True)]}, "stopped early"),
        ({"tests": [collective(None)]}, "does not name its collective"),
        ({"tests": [collective(accelerator="B200")]}, "ran on B200"),
        ({"tests": [collective(size=GIB // 2)]}, "No test includes"),
        ({"tests": [collective(hosts=None)]}, "not known"),
        ({"tests": [collective()], "link_gbit_s": None}, "not known"),
        ({"tests": [collective()], "link_gbit_s": 50}, "cannot carry"),
    ],
)
def test_a_test_that_proves_nothing_earns_nothing(fabric, says):
    card, answers, warnings = assessed(fabric)
    assert card.score is None
    assert says in warnings + answers["all_reduce"].note


def test_one_server_does_not_speak_for_a_cluster():
    card, answers, _ = assessed({"tests": [collective(ranks=8, hosts=1)]}, units=16)
    assert card.score is None and "spans 128" in answers["all_reduce"].note
    assert "tested on 16 accelerators" in assessed({"tests": [collective()]}, units=16)[2]


def test_a_promise_stays_a_claim():
    assert assessed({"all_reduce_share": 0.9, "grade": "measured"})[0].score == pytest.approx(10)


def test_inference_is_not_asked_about_checkpoints():
    card = option(offer={"fabric": {"oversubscription": 1}}).fabric
    assert card.score == pytest.approx(100 * 5 / 90)


def test_latencies_must_be_in_order():
    with pytest.raises(BadInput, match="below the median"):
        assessed({"latency_p50_us": 20, "latency_p99_us": 10})
