import json


def test_json_lists_every_claim(swaplens, no_models):
    claims = json.loads(swaplens("paper", "--json").out)["claims"]
    assert all({"section", "claim", "paper", "measured", "verdict"} <= claim.keys() for claim in claims)
    assert {claim["verdict"] for claim in claims} == {"holds", "differs", "not measured"}


def test_the_text_names_the_paper_and_says_that_it_was_withdrawn(swaplens, no_models):
    run = swaplens("paper")
    assert run.code == 0
    assert "Entity Swap Paradox" in run.out
    assert "withdrawn" in run.out
