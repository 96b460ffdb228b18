"""The model card of an exported folder."""

from ..config import DATA
from ..scoring.facts import revision
from ..scoring.scorer import Can, Scorer
from .names import model_name, scale_title

_APART = """from sentence_transformers import SentenceTransformer

model = SentenceTransformer(folder)
score = model.similarity(model.encode(text_a), model.encode(text_b))"""
_TOGETHER = """from sentence_transformers import CrossEncoder

model = CrossEncoder(folder)
forward, backward = model.predict([(text_a, text_b), (text_b, text_a)]{how})"""


def _usage(model: Scorer) -> str:
    if not model.can(Can.DIRECTIONS):
        return _APART
    labels = model.network().model.config.id2label
    if len(labels) == 1:
        return f"{_TOGETHER.format(how='')}\nscore = forward"
    same = model.network().same_class  # type: ignore[attr-defined]
    score = "min(forward, backward)" if model.can(Can.ENTAILMENT) else "forward"
    return f"{_TOGETHER.format(how=', apply_softmax=True')}[:, {same}]  # {labels[same]!r}\nscore = {score}"


def export_card(model: Scorer) -> str:
    """What the model is, where it comes from, and how to get swaplens's scores from it."""
    spec = model.spec
    about = (DATA / spec.adapter).with_suffix(".md").read_text(encoding="utf-8") if spec.adapter else ""
    return f"""---
library_name: sentence-transformers
pipeline_tag: {"text-ranking" if model.can(Can.DIRECTIONS) else "sentence-similarity"}
---
# {model_name(model)}

Exported by swaplens from `{spec.source}`, at revision `{revision(model)}`, in float32. That model's licence
and limits apply.{f" Its pooling is changed to {spec.pooling}." if model.variant_of else ""}

{about}
```python
{_usage(model)}
```

`score` is what `swaplens score` gives, on the scale "{scale_title(model.scale)}". The usual threshold is
{model.threshold:g}. It is only a starting point: check it on your own pairs with `swaplens evaluate`.
"""
