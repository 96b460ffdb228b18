"""Plotly figures, as plain dicts. They know nothing of the dashboard."""

from .audit import by_difference, decision_chart, replay_chart, stress_chart
from .claims import verdicts_by_model
from .comparisons import auc_heat_map, bars, intervals
from .distributions import among_categories, by_model
from .errors import error_curves, score_spreads
from .layers import by_layer, by_length, cosines, predicted_against_observed, token_heat_map, token_moves
from .map import sentence_map, true_distances
from .pair_points import model_against_model, overlap_chart
from .remedies import accuracy_against_cost, scoreboard
from .style import Figure

__all__ = [
    "Figure",
    "accuracy_against_cost",
    "among_categories",
    "auc_heat_map",
    "bars",
    "by_difference",
    "by_layer",
    "by_length",
    "by_model",
    "cosines",
    "decision_chart",
    "error_curves",
    "intervals",
    "model_against_model",
    "overlap_chart",
    "predicted_against_observed",
    "replay_chart",
    "score_spreads",
    "scoreboard",
    "sentence_map",
    "stress_chart",
    "token_heat_map",
    "token_moves",
    "true_distances",
    "verdicts_by_model",
]
