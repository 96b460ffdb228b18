import json


def test_the_example_as_json_and_as_a_report(swaplens, no_models, tmp_path):
    run = swaplens("audit", "example", "--threshold", 0.9, "--json", "--report", tmp_path / "audit.html")
    found = json.loads(run.out)
    assert found["collisions"][0].keys() >= {"text_a", "text_b", "score", "difference", "suspect"}
    standing = [collision["suspect"] for collision in found["collisions"]]
    assert standing == sorted(standing, reverse=True)
    assert set(standing) == {True, False}
    assert min(collision["score"] for collision in found["collisions"]) >= 0.9
    assert "The decision" in (tmp_path / "audit.html").read_text(encoding="utf-8")


def test_a_report_on_pairs_can_include_an_audit(swaplens, no_models, tmp_path):
    assert swaplens("report", "paper", "--audit", "example", "--out", tmp_path / "r.html").code == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(f"<h2>{title}</h2>" in page for title in ("Verdict", "The decision", "Models and versions"))


def test_a_column_of_a_table_with_no_verifier(swaplens, tmp_path):
    (tmp_path / "log.csv").write_text("id,q,note\n1,Ann paid Bo,x\n2,Bo paid Ann,y\n")
    run = swaplens("audit", tmp_path / "log.csv", "--column", "q", "--verifier", "none")
    assert "1 pair of the 2 distinct texts: 1 not verified" in run.out
    assert "reordering" in run.out


def test_an_empty_file(swaplens, tmp_path):
    (tmp_path / "log.txt").touch()
    run = swaplens("audit", tmp_path / "log.txt")
    assert run.code == 2
    assert "empty" in run.err
