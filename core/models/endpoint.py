"""Getting vectors from an OpenAI-compatible server."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import openai
from numpy.typing import NDArray

from ..errors import ModelUnavailable
from .addresses import KEYS_VARIABLE, Address, key_for, origin, takes_openai_settings
from .given_vectors import quote, unit_vectors

BATCH = 128
RETRIES = 4
TIMEOUT = openai.Timeout(300, connect=5)
_TOO_MUCH = {400, 413, 422, 500}
"""How servers refuse too many texts, or too long a text."""
_HEADERS = {"accept": "application/json", "content-type": "application/json", "user-agent": "swaplens"}
_MOST_REPEATED = 300
_TELLING_RUN = 6


def _no_retry_if_too_much(response: Any) -> None:
    """The client would retry a 500, which is how llama.cpp refuses a long text."""
    if response.status_code in _TOO_MUCH:
        response.headers["x-should-retry"] = "false"


def _message(body: object) -> str:
    """The words in an error's body, however they are wrapped."""
    if isinstance(body, dict):
        inner = next(filter(None, map(body.get, ("error", "message", "detail", "msg"))), None)
        return _message(inner) if inner else json.dumps(body, ensure_ascii=False)
    return "; ".join(map(_message, body)) if isinstance(body, list) else str(body or "")


class Endpoint:
    """A connection to one model's server, for use in a `with` block."""

    def __init__(self, address: Address) -> None:
        self.address, self._key = address, key_for(address.url)
        self._client = openai.OpenAI(
            base_url=address.url,
            api_key="unused",  # Or it would read one from the environment.
            max_retries=RETRIES,
            timeout=TIMEOUT,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,  # The texts go where they were said to go, and so does the key.
                trust_env=urlsplit(address.url).hostname not in {"localhost", "127.0.0.1", "::1"},  # Proxies.
                event_hooks={"response": [_no_retry_if_too_much]},
            ),
        )

    def __enter__(self) -> "Endpoint":
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        """Yield unit vectors batch by batch, with the positions of their texts.

        A refused batch is halved, which finds both the server's limit and a text that it cannot take.
        """
        start, size = 0, BATCH
        while some := texts[start : start + size]:
            try:
                reply = self._post(some)
            except openai.APIStatusError as error:
                if error.status_code not in _TOO_MUCH or len(some) == 1:
                    raise ModelUnavailable(self._refusal(error, some[0])) from None
                size = (len(some) + 1) // 2
                continue
            yield list(range(start, start + len(some))), self._vectors(reply, some)
            start += len(some)

    def _headers(self) -> dict[str, str | openai.Omit]:
        """Without those that the client takes from the environment, and would send to any host."""
        kept = {"openai-organization", "openai-project"} if takes_openai_settings(self.address.url) else set()
        dropped = {
            name.lower(): openai.omit for name in self._client.default_headers if name.lower() not in kept
        }
        return {**dropped, **_HEADERS, "authorization": f"Bearer {self._key}" if self._key else openai.omit}

    def _post(self, texts: Sequence[str]) -> bytes:
        """Not `embeddings.create`, which always names an encoding: some servers refuse either one."""
        body = {"model": self.address.model, "input": list(texts)}
        try:
            return self._client.post(
                "/embeddings", cast_to=bytes, body=body, options={"headers": self._headers()}
            )
        except openai.APITimeoutError:
            raise ModelUnavailable(f"{self.address.url} did not answer in time.") from None
        except openai.APIConnectionError as error:
            cause = self._repeat(str(error.__cause__ or ""))
            raise ModelUnavailable(f"{self.address.url} cannot be reached. Is it running?{cause}") from None

    def _repeat(self, body: object) -> str:
        """What came back, to end an error with. A word that holds any telling part of the key is left out."""
        key, words = self._key, _message(body).split()[:_MOST_REPEATED]
        parts = [key[at : at + _TELLING_RUN] for at in range(max(len(key) - _TELLING_RUN, 0) + 1) if key]
        said = " ".join("[key]" if any(part in word for part in parts) else word for word in words)
        return f" ({said[:_MOST_REPEATED]}{'…' * (len(said) > _MOST_REPEATED)})" if said else ""

    def _refusal(self, error: openai.APIStatusError, text: str) -> str:
        url, status = self.address.url, error.status_code
        answered, said = f"{url} answered {status}", self._repeat(error.body)
        if status in {401, 403} and self._key:  # The body may show the ends of the key.
            return f"{answered}: it does not accept the key, or not for {self.address.model}."
        if status in {401, 403}:
            usual = (
                "OPENAI_API_KEY" if takes_openai_settings(url) else f"{KEYS_VARIABLE} to {origin(url)}=KEY"
            )
            return f"{answered}, and no key is set for it. Set {usual}."
        if status < 400:
            target = self._repeat(
                re.sub(r"[?#].*|(?<=//).*@", "", error.response.headers.get("location", ""))
            )
            return f"{answered}, a redirect{target}. None is followed: name the final URL."
        if status in {404, 405}:
            return f"{answered}{said}. Check the model's name and the URL, which usually ends in /v1."
        if status in _TOO_MUCH:
            return f"{answered}{said} to the text {quote(text)}."
        if status in {429, 503}:
            return f"{answered}{said}: it is busy, or a quota is spent. A later run goes on from here."
        return f"{answered}{said}."

    def _vectors(self, reply: bytes, texts: Sequence[str]) -> NDArray[np.float32]:
        url = self.address.url
        try:
            body = json.loads(reply)
        except ValueError:
            said = self._repeat(reply.decode(errors="replace"))
            raise ModelUnavailable(f"The reply of {url} is not JSON{said}. Check the URL.") from None
        data = body.get("data") if isinstance(body, dict) else None
        if not isinstance(data, list) or not all(isinstance(item, dict) for item in data):
            raise ModelUnavailable(f"The reply of {url} has no embeddings under “data”{self._repeat(body)}.")
        if len(data) != len(texts):
            raise ModelUnavailable(f"{url} was sent a batch of {len(texts)}, and gave back {len(data)}.")
        rows = {str(item.get("index", at)): item.get("embedding") for at, item in enumerate(data)}
        if set(rows) != set(order := [str(at) for at in range(len(texts))]):
            raise ModelUnavailable(f"The indexes in the reply of {url} do not say whose vector is whose.")
        return unit_vectors(
            [rows[at] for at in order], lambda at: f"The vector that {url} gave for {quote(texts[at])}"
        )
