"""The shapes of common open models."""

import re
from functools import cache

from catalog.builtin import seed
from formats.measurements.model_config import read_config
from tco.case.shapes import ModelShape
from tco.records import changed

_SEED = "shapes.yaml"
_TUNING = re.compile(r"meta|nvidia|openai|google|instruct|chat|it|base|hf")
_PRECISION = re.compile(r"(nv|mx)?fp\d+|bf16|int\d|w\da\d+|awq|gptq|kv|dynamic|quanti[sz]ed")


def find_shape(model: str) -> ModelShape | None:
    """By the whole name, less its publisher, tuning and precision. A near miss is another model."""
    shape = builtin_shapes().get(_key(model))
    if shape and any(map(_PRECISION.fullmatch, _words(model))):
        # The name says that this is not the checkpoint whose size is on record.
        return changed(shape, quantisation=None, checkpoint_bytes=None)
    return shape


@cache
def builtin_shapes() -> dict[str, ModelShape]:
    shapes = {}
    for entry in seed(_SEED):
        about = {"source": f"config.json of {entry['repository']} on Hugging Face"}
        if not entry["checked"]:
            about = {"source": about["source"] + ", unconfirmed", "grade": "estimated"}
        for name in entry["names"]:
            if shape := read_config(_SEED, entry["config"], None, name=name, **about).shape:
                shapes[_key(name)] = shape
    return shapes


def builtin_names() -> list[str]:
    return sorted(shape.name for shape in builtin_shapes().values() if shape.name)


def _words(model: str) -> list[str]:
    name = re.split("/|--", model.lower().rstrip("/"))[-1]
    return re.findall(r"[a-z0-9]+(?:\.\d+)?", name)


def _key(model: str) -> str:
    words = (word for word in _words(model) if not _TUNING.fullmatch(word) and not _PRECISION.fullmatch(word))
    # A mark stays between digits, so that Llama 3 18B is not Llama 31 8B.
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))
