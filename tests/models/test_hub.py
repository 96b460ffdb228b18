import threading

import huggingface_hub
import pytest

from core.errors import ModelUnavailable, NotMeasured
from core.models import hub
from core.models.running import run_options


def test_offline_says_so(no_models):
    with pytest.raises(ModelUnavailable, match=r"owner/name cannot be downloaded: HF_HUB_OFFLINE"):
        hub.fetch("owner/name")


def test_a_hub_that_never_answers_is_given_up_on(no_models, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(hub, "ANSWER_SECONDS", 0.05)
    monkeypatch.setattr(huggingface_hub, "model_info", lambda *_, **__: released.wait(30))
    with pytest.raises(ModelUnavailable, match="cannot be reached"):
        hub.fetch("owner/name")
    released.set()


def test_the_policy_can_forbid_a_download(no_models):
    with run_options(live=False), pytest.raises(NotMeasured):
        hub.fetch("owner/name")
    with run_options(download=False), pytest.raises(ModelUnavailable, match="prefetch"):
        hub.fetch("owner/name")


def test_only_one_copy_of_the_weights_and_no_code_is_fetched():
    files = ["config.json", "model.py", "pytorch_model.bin", "model.safetensors", "onnx/config.json"]
    files += ["2_Dense/config.json", "2_Dense/pytorch_model.bin", "training_args.bin"]
    assert hub._wanted(files) == (
        ["config.json", "2_Dense/config.json"],
        ["model.safetensors", "2_Dense/pytorch_model.bin"],
    )


def test_a_download_that_stopped_before_the_weights_is_not_a_copy(no_models, tmp_path):
    repository = tmp_path / "hub" / "models--owner--name"
    snapshot = repository / "snapshots" / "abc"
    snapshot.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("abc")
    (snapshot / "tokenizer.json").touch()
    assert hub.revision("owner/name") is None
    (snapshot / "model.safetensors").touch()
    assert hub.revision("owner/name") == "abc"
