"""`swaplens train`: fit a bi-encoder, measure it before and after, and save it with a model card."""

import copy
import json
from collections.abc import Mapping
from pathlib import Path

from ..analyses.stats import Estimate
from ..config import library_versions
from ..errors import InputError
from ..models.facts import revision
from ..models.loading import bi_encoder
from ..models.policy import report
from ..models.registry import ModelSpec, resolve
from ..models.weights import FORMAT, write_weights
from ..pairs.pair_set import SAME, PairSet
from ..pairs.suites import all_suites
from .folder import check_target, replacing
from .results import unseen_results

ADAPTER = "swaplens-adapter.safetensors"
Results = Mapping[str, Estimate | None]


def _labelled(pairs: PairSet | None) -> list[tuple[str, str, bool]]:
    if pairs is None:
        return []
    found = [
        (a, b, label == SAME)
        for (a, b), label in zip(pairs.pairs, pairs.frame["label"], strict=True)
        if label
    ]
    if not found:
        raise InputError(
            f"{pairs.name} has no pair that is labelled same or different, so it can teach nothing."
        )
    return found


def _card(base: str, record: Mapping[str, object], before: Results, after: Results, seen: int) -> str:
    def cell(found: Estimate | None) -> str:
        return found.as_number() if found else "–"

    rows = "\n".join(f"| {name} | {cell(before[name])} | {cell(after[name])} |" for name in before)
    leak = (
        f"\n**{seen} of the user's pairs share a sentence with the suites, which flatters these figures.**\n"
    )
    taught = f"{record['user_pairs']:,} labelled pairs of the user's, for {record['steps']:,} steps"
    return f"""---
library_name: sentence-transformers
pipeline_tag: sentence-similarity
---
# {base}, trained on who does what to whom

Fine-tuned by `swaplens train`, with its architecture and pooling unchanged, on model-written English
sentences and {taught} at seed {record["seed"]}.
Load it with `SentenceTransformer(folder)`. Its vectors are not comparable with the base model's: embed
everything again and choose the threshold anew.

| Measure (95% interval, n) | Before | After |
|---|---|---|
{rows}
{leak if seen else ""}
`roles` and `paper` are swaplens's bundled suites. The held-out rows are triplet accuracy on passives made of
unseen words, and on constructions that training never shows. All are model-written and model-labelled.
"""


def train(
    base: ModelSpec, out: Path, pairs: PairSet | None, seed: int, steps: int | None
) -> tuple[Results, Results]:
    """Returns the results before and after."""
    if base.method != "bi-encoder":
        raise InputError(f"{base.name} is not a plain bi-encoder, so it cannot be trained.")
    check_target(out)
    labelled = _labelled(pairs)
    model = copy.deepcopy(bi_encoder(base).model)
    if model.transformers_model is None:
        raise InputError(f"{base.name} has no transformer, so it cannot learn word order.")
    from .fit import STEPS, fit

    before, steps = unseen_results(base), steps or STEPS
    record = {"swaplens_format": FORMAT, "base": base.name, "base_revision": revision(base), "seed": seed}
    record |= {"steps": steps, "user_pairs": len(labelled), "libraries": library_versions()}
    report("Training", 0, steps)
    adapter = fit(
        model,
        seed=seed,
        steps=steps,
        prefix=base.prefix,
        pairs=labelled,
        progress=lambda *at: report("Training", *at),
    )
    prompts = {"similarity": base.prefix, "query": base.query_prefix, "document": base.document_prefix}
    model.prompts |= {name: text for name, text in prompts.items() if text}
    model.default_prompt_name = "similarity" if base.prefix else None
    bundled = {text for pair in all_suites().pairs for text in pair}
    seen = sum(a in bundled or b in bundled for a, b, _ in labelled)
    with replacing(out) as draft:
        model.save(str(draft), create_model_card=False)
        write_weights(adapter, draft / ADAPTER)
        (draft / "swaplens.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        after = unseen_results(resolve(str(draft)))
        (draft / "README.md").write_text(_card(base.name, record, before, after, seen), encoding="utf-8")
    return before, after
