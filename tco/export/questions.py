"""Answers a list of questions, for the command line and the API alike."""

import datetime
from typing import Any

from tco.case.export_rules import RulePack
from tco.export.classification import Chip, classify
from tco.export.decision import decide
from tco.export.transaction import Transaction
from tco.numbers import exact
from tco.problems import BadInput, Problem
from tco.words import say

MAX_QUESTIONS = 10_000


def answers(
    pack: RulePack, asked: object, today: datetime.date, limit: int = MAX_QUESTIONS
) -> list[dict[str, Any]]:
    """One with a `destination` is a transaction. One with no `date` is asked as of `today`."""
    if not isinstance(asked, list):
        raise BadInput("", say('Must be a JSON list of objects, such as [{"tpp": 15840}].'))
    if len(asked) > limit:
        raise BadInput("", say("Holds {0} questions. The limit is {1}.", exact(len(asked)), exact(limit)))
    found: list[dict[str, Any]] = []
    problems: list[Problem] = []
    for index, question in enumerate(asked):
        try:
            if not isinstance(question, dict):
                raise BadInput("", say("Must be a set of keys and values."))
            data = {key: None if value == "" else value for key, value in question.items()}
            data["date"] = data.get("date") or today
            if "destination" in data or "parent_hq" in data:
                found.append(decide(pack, Transaction.load(data)).summary())
            else:
                found.append(classify(pack, Chip.load(data)).model_dump(mode="json"))
        except BadInput as error:
            problems += error.within(str(index)).problems
    if problems:
        raise BadInput.of(problems[:50])
    return found
