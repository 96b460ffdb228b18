from pages.widgets import visitor


def test_belongings_expire_unless_they_are_used(monkeypatch):
    now = [0]
    monkeypatch.setattr(visitor, "_visitors", {})
    monkeypatch.setattr(visitor.time, "time", lambda: now[0])
    used, left = visitor.admit(None), visitor.admit(None)
    for _ in range(2):
        now[0] += visitor.HOURS * 3600 - 1
        assert visitor.admit(used.token) is used
    assert visitor.admit(left.token) is not left


def test_a_token_that_the_server_did_not_give_is_not_taken_up():
    assert visitor.admit("chosen").token != "chosen"


def test_a_crowd_of_onlookers_pushes_nobodys_pairs_out(monkeypatch):
    monkeypatch.setattr(visitor, "_visitors", {})
    presenter = visitor.admit(None)
    presenter.kept["a", "b"] = ""
    for _ in range(2 * visitor._MOST_VISITORS):
        visitor.admit(None)
    assert len(visitor._visitors) == visitor._MOST_VISITORS
    assert visitor.admit(presenter.token) is presenter
