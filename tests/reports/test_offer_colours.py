from reports.charts.palette import offer_colour


def test_no_two_offers_share_a_colour():
    assert len({offer_colour(position) for position in range(200)}) == 200
