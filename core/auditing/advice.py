"""What the replay says, and the one thing to do about it."""

from dataclasses import dataclass

import pandas as pd

from ..analyses.stats import Estimate, percent
from ..analyses.verdict import DEFAULT_BUDGET
from .collisions import Collisions
from .replay import Outcome, Replay

_LIMIT = percent(DEFAULT_BUDGET)


@dataclass(frozen=True)
class Advice:
    action: str
    reason: str
    code: str
    threshold: float | None
    """None if only exact repeats should be served."""
    verify: bool


def _result(one: Outcome) -> str:
    said = f"{percent(one.hit_rate)} of queries hit"
    if one.wrong:
        return f"{said}, and {one.wrong.as_percent()} of the hits are from another group"
    if one.conflicting:
        return f"{said}, and the verifier calls {one.conflicting.as_percent()} of the hits conflicts"
    return said


def replay_headline(played: Replay) -> str:
    alone, checked = (played.at_threshold(verified=verified) for verified in (False, True))
    assert alone is not None
    said = f"As a cache at {played.threshold:g}, {_result(alone)}."
    return f"{said} With the verifier, {_result(checked)}." if checked and alone.hits else said


def replay_table(played: Replay) -> pd.DataFrame:
    """For people: a row for each threshold."""
    rows: dict[float, dict[str, str]] = {}
    for one in sorted(played.outcomes, key=lambda one: one.verified):
        cells, way = (
            rows.setdefault(one.threshold, {"threshold": f"{one.threshold:g}"}),
            ", verified" * one.verified,
        )
        cells[f"hit{way}"] = f"{one.hit_rate:.1%}"
        for name, share in (("wrong", one.wrong), ("conflicts", one.conflicting)):
            if share:
                cells[name + way] = f"{share.value:.1%}"
    return pd.DataFrame(rows.values()).fillna("–")


def replay_remarks(played: Replay) -> list[str]:
    said = ["The log is played in its order. A miss is stored, and a hit is not."]
    if not played.grouped:
        said.append(
            "To measure wrong hits, name a column whose groups want the same answer, such as an intent."
        )
    if played.at_threshold(verified=True):
        said.append("With the verifier, a hit is served only if its verdict is “same”.")
    else:
        said.append("The hits at this threshold were not verified: that takes a verifier and enough budget.")
    return said


def _serve(model: str, verifier: str | None, threshold: float, reason: str) -> Advice:
    cosine = f"score(pair, {model!r})['score'][0]"
    checked = [
        f"    if {cosine} < {threshold:g}:",
        "        return False",
        f"    return verify(pair, {verifier!r}) == ['same']",
    ]
    lines = [
        f"from swaplens.core import score{', verify' if verifier else ''}",
        "",
        "def is_hit(query: str, nearest: str) -> bool:",
        "    pair = [(query, nearest)]",
        *(checked if verifier else [f"    return {cosine} >= {threshold:g}"]),
    ]
    how = f"and have {verifier} check each hit" if verifier else "with no verifier"
    return Advice(
        f"Use a threshold of {threshold:g}, {how}.", reason, "\n".join(lines), threshold, bool(verifier)
    )


def _exact(reason: str) -> Advice:
    code = "def is_hit(query: str, nearest: str) -> bool:\n    return query == nearest"
    return Advice("Serve only exact repeats.", reason, code, None, False)


def _by_groups(played: Replay, model: str, verifier: str, edits_through: Estimate | None) -> Advice | None:
    """The audit's threshold alone if that will do, and otherwise what hits most. It is never lowered."""
    options = [one for one in played.outcomes if one.threshold >= played.threshold]
    alone = played.at_threshold(verified=False)
    if alone is None or alone.wrong is None:
        return None
    if fitting := [one for one in options if one.wrong and one.wrong.high <= DEFAULT_BUDGET]:
        best = alone if alone in fitting else max(fitting, key=lambda one: (one.hits, not one.verified))
        reason = f"That way {_result(best)}, which is within {_LIMIT}."
    elif likely := [o for o in options if (o.wrong.value <= DEFAULT_BUDGET if o.wrong else o.verified)]:
        best = max(likely, key=lambda one: (one.verified, one.hits))
        reason = f"That way {_result(best)}. These are too few hits to promise {_LIMIT}: audit a longer log."
    else:
        return _exact(f"At every threshold tried, over {_LIMIT} of the hits are from another group.")
    if best is not alone:
        reason += f" At {alone.threshold:g} with no verifier, {_result(alone)}."
    if not best.verified and edits_through:
        reason += " A swap or a negation can still get through: verify if one such answer is costly."
    return _serve(model, verifier if best.verified else None, best.threshold, reason)


def advise(
    found: Collisions, played: Replay, model: str, verifier: str, edits_through: Estimate | None
) -> Advice:
    """`edits_through` is the share of meaning-changing edits that cosine alone lets through."""
    if advice := _by_groups(played, model, verifier, edits_through):
        return advice
    if 2 * (unreadable := found.rows["reason"].isin(["language", "characters"]).sum()) > len(found.rows):
        return _exact(
            f"{verifier} cannot read {unreadable:,} of the {len(found.rows):,} near pairs, so nothing here "
            "shows that a threshold is safe. Audit a model for their language, with a column of groups."
        )
    alone, checked = (played.at_threshold(verified=verified) for verified in (False, True))
    doubt = alone.unconfirmed if alone else None
    if doubt and doubt.high <= DEFAULT_BUDGET:
        reason = f"The verifier would stop only {doubt.as_percent()} of the hits, which is within {_LIMIT}."
        return _serve(model, None, played.threshold, reason)
    if doubt and doubt.value > DEFAULT_BUDGET:
        reasons = [f"With cosine alone, {doubt.as_percent()} of the hits are not confirmed to mean the same."]
    else:
        reasons = [f"Too few hits were checked to show that cosine alone keeps wrong ones within {_LIMIT}."]
    if edits_through:
        reasons.append(
            f"Cosine lets through {percent(edits_through.value)} of edits that change the meaning."
        )
    if checked and checked.hits:
        reasons.append(f"With the verifier, {_result(checked)}.")
    return _serve(model, verifier, played.threshold, " ".join(reasons))
