"""Tiny random models, for loading paths that need no real weights."""

import json
import string

WORDS = "the dog cat man bit chased saw query passage alice bob paid".split()  # noqa: SIM905
VOCABULARY = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"),
    *WORDS,
    *string.ascii_lowercase + string.digits + string.punctuation,
    *(f"##{letter}" for letter in string.ascii_lowercase + string.digits),
]
SIZE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def _save(folder, auto_class, model_type, seed=0, **config):
    import torch
    import transformers

    torch.manual_seed(seed)
    settings = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=len(VOCABULARY),
        max_position_embeddings=130,
        initializer_range=0.2,
        **SIZE | config,
    )
    getattr(transformers, auto_class).from_config(settings).save_pretrained(folder)
    vocabulary = {token: index for index, token in enumerate(VOCABULARY)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=64).save_pretrained(folder)


def bi_encoder(folder, pooling="mean", model_type="bert", half=False, seed=0, **library):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    plain = folder.with_name(f"{folder.name}-plain")
    _save(plain, "AutoModel", model_type, seed)
    model = SentenceTransformer(
        modules=[Transformer(str(plain)), Pooling(32, pooling)], device="cpu", **library
    )
    (model.half() if half else model).save(str(folder), create_model_card=False)
    return folder


def cross_encoder(folder, labels, model_type="bert"):
    names = {"id2label": dict(enumerate(labels)), "label2id": {label: i for i, label in enumerate(labels)}}
    _save(folder, "AutoModelForSequenceClassification", model_type, **names)
    return folder


def bare(folder, auto_class, model_type="bert", **config):
    """A network as transformers saves it, with no modules."""
    _save(folder, auto_class, model_type, **config)
    return folder


def causal(folder, template=None, answers=("yes", "no")):
    import transformers

    spare = [token for token in VOCABULARY if token not in ("~", "|")]
    _save(folder, "AutoModelForCausalLM", "llama", pad_token_id=0)
    vocabulary = {token: index for index, token in enumerate([*spare, *answers])}
    tokenizer = transformers.BertTokenizer(vocab=vocabulary, model_max_length=64)
    tokenizer.model_input_names, tokenizer.chat_template = ["input_ids", "attention_mask"], template
    tokenizer.save_pretrained(folder)
    return folder


def saved(model, folder):
    model.save(str(folder), create_model_card=False)
    return folder


def static(source):
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer

    return StaticEmbedding(Tokenizer.from_file(f"{source}/tokenizer.json"), embedding_dim=32)


def router(folder, source, **routing):
    """Queries go through static embeddings, and documents through the bi-encoder in `source`."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Router

    documents = list(SentenceTransformer(source, device="cpu"))
    routes = Router.for_query_document([static(source)], documents, **routing)
    return saved(SentenceTransformer(modules=[routes], device="cpu"), folder)


def edit(file, **changes):
    """Change some keys of one of a model's JSON files."""
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))
